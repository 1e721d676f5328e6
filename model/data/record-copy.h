/* Copies selected records of a table. */
#pragma once

#include "model/data/table.h"

/* Returns a table with the records of @table whose indices (guint) are in @records. An index may repeat. */
WgTable *wg_table_copy_records (const WgTable *table, const GArray *records);
/* Adds the dimensions @names of @source to @table. The code i of @key has the values of record @records[i] of
 * @source, or of record i if @records is NULL. */
void wg_table_copy_dimensions (WgTable *table, WgKey key, const WgTable *source, const guint *records,
                               const char *const *names);
