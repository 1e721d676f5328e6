/* The data that a chart displays, as named columns of typed cells. */
#pragma once

#include "model/store/sql.h"

typedef struct WgDataTable WgDataTable;

/* Returns an empty table with @column_names, which may be NULL. Add all columns, then the cells row by row.
 */
WgDataTable *wg_data_table_new (const char *const *column_names);
void wg_data_table_free (WgDataTable *table);

void wg_data_table_add_column (WgDataTable *table, const char *name_format, ...) G_GNUC_PRINTF (2, 3);

/* Each adds one cell. NAN, WG_VALUE_MISSING and NULL give an empty cell. @text is copied. */
void wg_data_table_add_number (WgDataTable *table, double number);
void wg_data_table_add_value (WgDataTable *table, WgValue value);
void wg_data_table_add_text (WgDataTable *table, const char *text);

typedef WgSqlCell (*WgDataCellFunc) (gpointer source, guint row, guint column);

/* Instead of storing cells, makes @table read @n_rows rows from @first_row of @source, which must outlive it.
 */
void wg_data_table_set_source (WgDataTable *table, WgDataCellFunc get_cell, gpointer source, guint first_row,
                               guint n_rows);

/* Returns the column names and all rows. Numbers are exact and use the C locale. */
GString *wg_data_table_to_csv (const WgDataTable *table);

/* Appends a column that has @value in every row, unless @table has a column @name. */
void wg_data_table_add_constant_column (WgDataTable *table, const char *name, WgValue value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgDataTable, wg_data_table_free)
