/* Prevents double counting of the CSV output of charts, queries and SQL that is opened with its inputs. */
#pragma once

#include "model/study/file.h"
#include "model/study/settings.h"

/* Returns the interned first line of @prefix if it can be the header of such output, otherwise NULL. */
const char *wg_find_export_header (WgSpan prefix);

/* Replaces each element of @files that was exported from the others with a skipped file that has a note. */
void wg_omit_own_exports (GPtrArray *files, const WgSettings *settings);
