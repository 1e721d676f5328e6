/* Prevents double counting of links, backups, compressed or archived copies, and older versions of a file. */
#pragma once

#include "model/study/file.h"

/* Replaces each element of @files that is a copy of another with a skipped file, whose note names the other.
 * Files with equal records are retained if they can be separate points of an experiment. */
void wg_omit_copies (GPtrArray *files);
