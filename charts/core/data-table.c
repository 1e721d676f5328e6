#include "charts/core/data-table.h"

struct WgDataTable
{
  GArray *header, *cells;              /* WgSqlCell */
  GArray *constant_header, *constants; /* WgSqlCell: the trailing columns, which have one value */
  GStringChunk *strings;

  /* Set by wg_data_table_set_source (). */
  WgDataCellFunc get_cell;
  gpointer source;
  guint first_row, n_rows;
};

WgDataTable *
wg_data_table_new (const char *const *column_names)
{
  WgDataTable *table = g_new (WgDataTable, 1);

  *table = (WgDataTable){ g_array_new (FALSE, FALSE, sizeof (WgSqlCell)),
                          g_array_new (FALSE, FALSE, sizeof (WgSqlCell)),
                          g_array_new (FALSE, FALSE, sizeof (WgSqlCell)),
                          g_array_new (FALSE, FALSE, sizeof (WgSqlCell)), g_string_chunk_new (4096) };
  for (; column_names != NULL && *column_names != NULL; column_names++)
    wg_data_table_add_column (table, "%s", *column_names);
  return table;
}

void
wg_data_table_free (WgDataTable *table)
{
  g_array_unref (table->header);
  g_array_unref (table->cells);
  g_array_unref (table->constant_header);
  g_array_unref (table->constants);
  g_string_chunk_free (table->strings);
  g_free (table);
}

static void
append_cell (GArray *cells, WgSqlCell cell)
{
  g_array_append_val (cells, cell);
}

static WgSqlCell
make_text_cell (WgDataTable *table, const char *text)
{
  return text != NULL ? (WgSqlCell){ WG_SQL_CELL_TEXT, .text = g_string_chunk_insert (table->strings, text) }
                      : (WgSqlCell){ WG_SQL_CELL_NULL };
}

void
wg_data_table_add_column (WgDataTable *table, const char *name_format, ...)
{
  g_autofree char *name = NULL;
  va_list arguments;

  va_start (arguments, name_format);
  name = g_strdup_vprintf (name_format, arguments);
  va_end (arguments);
  append_cell (table->header, make_text_cell (table, name));
}

void
wg_data_table_add_number (WgDataTable *table, double number)
{
  append_cell (table->cells, (WgSqlCell){ WG_SQL_CELL_REAL, .real = number });
}

void
wg_data_table_add_value (WgDataTable *table, WgValue value)
{
  append_cell (table->cells, wg_value_is_integer (value)
                                 ? (WgSqlCell){ WG_SQL_CELL_INTEGER, .integer = wg_value_to_integer (value) }
                                 : (WgSqlCell){ WG_SQL_CELL_TEXT, .text = wg_value_to_text (value) });
}

void
wg_data_table_add_text (WgDataTable *table, const char *text)
{
  append_cell (table->cells, make_text_cell (table, text));
}

void
wg_data_table_set_source (WgDataTable *table, WgDataCellFunc get_cell, gpointer source, guint first_row,
                          guint n_rows)
{
  table->get_cell = get_cell;
  table->source = source;
  table->first_row = first_row;
  table->n_rows = n_rows;
}

void
wg_data_table_add_constant_column (WgDataTable *table, const char *name, WgValue value)
{
  for (guint i = 0; i < table->header->len; i++)
    if (g_strcmp0 (g_array_index (table->header, WgSqlCell, i).text, name) == 0)
      return;
  append_cell (table->constant_header, make_text_cell (table, name));
  append_cell (table->constants, make_text_cell (table, wg_value_to_text (value)));
}

static void
append_row (GString *text, const WgSqlCell *cells, guint count, const GArray *constants)
{
  wg_append_csv_row (text, cells, count);
  if (constants->len == 0)
    return;
  text->str[text->len - 1] = ',';
  wg_append_csv_row (text, &g_array_index (constants, WgSqlCell, 0), constants->len);
}

GString *
wg_data_table_to_csv (const WgDataTable *table)
{
  guint n_columns = table->header->len;
  g_autofree WgSqlCell *source_cells = g_new (WgSqlCell, n_columns);
  GString *text = g_string_new (NULL);

  g_assert (table->cells->len % MAX (n_columns, 1) == 0);
  append_row (text, &g_array_index (table->header, WgSqlCell, 0), n_columns, table->constant_header);
  for (guint i = 0; i < table->cells->len; i += n_columns)
    append_row (text, &g_array_index (table->cells, WgSqlCell, i), n_columns, table->constants);
  for (guint row = table->first_row; row < table->first_row + table->n_rows; row++)
    {
      for (guint column = 0; column < n_columns; column++)
        source_cells[column] = table->get_cell (table->source, row, column);
      append_row (text, source_cells, n_columns, table->constants);
    }
  return text;
}
