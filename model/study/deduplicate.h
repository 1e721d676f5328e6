/* Prevents double counting of results that a tool has written to several files. */
#pragma once

#include "model/study/file.h"

/* Replaces each element of @files that summarizes or duplicates a more detailed file with a copy that omits
 * those records and has a note about them. */
void wg_deduplicate_files (GPtrArray *files);
/* Restores the records that are no longer duplicates. Call it after removing elements from @files. */
void wg_recompute_deduplication (GPtrArray *files);
