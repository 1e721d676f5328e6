#pragma once

#include "model/parse/read-context.h"

/* Reads the SQLite export of an Nsight Systems report at the local @path. */
void wg_nsys_read_database (WgReadContext *context, const char *path);
