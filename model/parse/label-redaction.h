/* Redacts the paths in the cells of a user's table. */
#pragma once

#include "model/data/table.h"

/* Applies wg_redact_paths() to the values of each dimension of @table. Values that differ only in their
 * directories retain as many of them as distinguish the values, but never a home directory. */
void wg_table_redact_labels (WgTable *table);
