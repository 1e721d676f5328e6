/* Converts WgLines to a data table. */
#pragma once

#include "charts/types/listing/lines.h"

/* Returns a table with the columns of @lines and no rows. */
WgDataTable *wg_lines_create_data_table (const WgLines *lines);
/* Adds the cells of the line @index to such a @table. */
void wg_data_table_add_line (WgDataTable *table, const WgLines *lines, guint index);
