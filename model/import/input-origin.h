/* Records where, and in which state, an input file was found: see WgFileOrigin. */
#pragma once

#include "model/study/study.h"

/* Returns the current state of @location, or that of its archive if it is a member. The URI is NULL unless it
 * is a local file that exists. @input is the opened directory that contains it, or NULL. */
WgFileOrigin wg_location_query_origin (GFile *location, GFile *input);

/* Gives the files of @added, which were loaded by name, the input directory of @base that contains them. A
 * file also gets the directory ID of the saved files beside it, which differs if they were moved. */
void wg_inherit_origins (GPtrArray *added, const WgStudy *base);
