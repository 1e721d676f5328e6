/* A rollup of a large table has one record per combination of a few keys, weighted by the count of matching
 * records. The time to count by those keys is then independent of the table size. */
#pragma once

#include "model/data/selection.h"

/* Returns a table whose weights give the same counts as @table for @group_by and @where, or NULL if no such
 * table is much smaller. It is created on demand and owned by @table. */
const WgTable *wg_table_get_rollup (const WgTable *table, const char *const *group_by,
                                    const WgSelection *where);
