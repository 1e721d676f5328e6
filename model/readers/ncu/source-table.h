/* One table of the source page: its columns, and the functions that split and parse its rows. */
#pragma once

#include "model/parse/builder.h"
#include "model/parse/text/row.h"

typedef struct
{
  char separator;
  gboolean is_all_quoted; /* every cell is quoted, as in exports of the ncu command */
  guint n_cells;
  int line_number_cell, address_cell; /* cell indices, or -1 */
  /* The CUDA and SASS columns are both named "Source". These cell indices are equal unless the table has
   * both. */
  int first_source_cell, last_source_cell;
  GArray *columns;
} WgNcuSourceTable;

gboolean wg_ncu_is_source_header (const WgRow *row);

/* Adds the metrics of @header to @builder, with @suffix appended to their names. */
WgNcuSourceTable *wg_ncu_source_table_new (const WgRow *header, char separator, WgBuilder *builder,
                                           const char *suffix);
void wg_ncu_source_table_free (WgNcuSourceTable *table);

void wg_ncu_source_table_split_row (const WgNcuSourceTable *table, WgSpan line, WgRow *row);
/* Returns the CUDA source text of @row, with its indentation. Free it with g_free(). */
char *wg_ncu_source_table_copy_line (const WgNcuSourceTable *table, const WgRow *row);
/* Returns the SASS text of @row. */
WgSpan wg_ncu_source_table_get_instruction (const WgNcuSourceTable *table, const WgRow *row);

gboolean wg_ncu_source_table_has_values (const WgNcuSourceTable *table, const WgRow *row);
/* Stores the cells of @row in the current record of @builder. */
gboolean wg_ncu_source_table_read_row (const WgNcuSourceTable *table, WgBuilder *builder, const WgRow *row);
