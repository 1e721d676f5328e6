/* Converts SQL result rows to text, CSV, or a study for charts. */

#include <math.h>

#include "model/base/number-format.h"
#include "model/gpu/count-metrics.h"
#include "model/gpu/dimension-registry.h"
#include "model/store/sql.h"

WgSqlResult *
wg_sql_result_ref (WgSqlResult *result)
{
  return g_atomic_rc_box_acquire (result);
}

static void
clear_result (gpointer data)
{
  WgSqlResult *result = data;

  g_strfreev (result->column_names);
  g_array_unref (result->cells);
  g_string_chunk_free (result->texts);
}

void
wg_sql_result_unref (WgSqlResult *result)
{
  g_atomic_rc_box_release_full (result, clear_result);
}

void
wg_sql_cell_append_text (GString *text, const WgSqlCell *cell)
{
  if (cell->type == WG_SQL_CELL_INTEGER)
    g_string_append_printf (text, "%" G_GINT64_FORMAT, cell->integer);
  else if (cell->type == WG_SQL_CELL_REAL)
    wg_append_exact_number (text, cell->real);
  else if (cell->type == WG_SQL_CELL_TEXT)
    g_string_append (text, cell->text);
}

void
wg_append_csv_row (GString *text, const WgSqlCell *cells, guint count)
{
  gsize start = text->len;

  for (guint i = 0; i < count; i++)
    {
      if (i > 0)
        g_string_append_c (text, ',');
      if (cells[i].type == WG_SQL_CELL_TEXT)
        wg_append_csv_text (text, cells[i].text);
      else
        wg_sql_cell_append_text (text, &cells[i]);
    }
  /* CSV readers skip empty lines, so write an empty quoted field. */
  g_string_append (text, text->len == start ? "\"\"\n" : "\n");
}

void
wg_sql_result_append_csv (GString *text, const WgSqlResult *result)
{
  for (guint column = 0; column < result->n_columns && result->row_offset == 0; column++)
    {
      wg_append_csv_text (text, result->column_names[column]);
      g_string_append_c (text, column + 1 < result->n_columns ? ',' : '\n');
    }

  for (guint row = 0; row < result->n_rows; row++)
    wg_append_csv_row (text, wg_sql_result_get_cell (result, row, 0), result->n_columns);
}

static gboolean
is_dimension (const WgSqlResult *result, guint column)
{
  for (guint row = 0; row < result->n_rows; row++)
    if (wg_sql_result_get_cell (result, row, column)->type == WG_SQL_CELL_TEXT)
      return TRUE;
  return (column == 0 && result->n_rows > 1 && result->n_columns > 1
          && wg_sql_result_get_cell (result, 0, 0)->type == WG_SQL_CELL_INTEGER)
         || wg_is_standard_dimension (result->column_names[column]);
}

static void
add_dimension (WgTable *table, const char *name, const WgSqlResult *result, guint column)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree WgValue *values = g_new (WgValue, result->n_rows);

  for (guint row = 0; row < result->n_rows; row++)
    {
      wg_sql_cell_append_text (g_string_truncate (text, 0), wg_sql_result_get_cell (result, row, column));
      values[row] = wg_value_from_text (text->str);
    }
  wg_table_set_values (table, name, values);
}

static void
add_row_numbers (WgTable *table)
{
  g_autofree WgValue *values = g_new (WgValue, table->n_records);

  for (guint row = 0; row < table->n_records; row++)
    values[row] = wg_value_from_integer (row + 1);
  wg_table_set_values (table, WG_SQL_ROW_DIMENSION, values);
}

static void
add_metric (WgTable *table, const char *name, const WgSqlResult *result, guint column)
{
  double *values = wg_table_take_block (table, g_new (double, MAX (result->n_rows, 1)));

  for (guint row = 0; row < result->n_rows; row++)
    {
      const WgSqlCell *cell = wg_sql_result_get_cell (result, row, column);

      values[row] = cell->type == WG_SQL_CELL_REAL      ? cell->real
                    : cell->type == WG_SQL_CELL_INTEGER ? (double) cell->integer
                                                        : NAN;
    }
  wg_table_set_column (table, (WgColumn){ { name, .aggregation = WG_AGGREGATION_MEAN }, values });
}

WgFile *
wg_sql_result_to_file (const WgSqlResult *result, const char *file_name)
{
  g_autoptr (GHashTable) used_names = g_hash_table_new (NULL, NULL);
  WgFile *file = wg_file_new (file_name, NULL);
  WgTable *table = wg_table_new (&wg_measurements_schema, result->n_rows);

  for (guint column = 0; column < result->n_columns; column++)
    {
      const char *column_name = result->column_names[column];
      /* Add a suffix to a name that is empty or would be resolved as a built-in count metric. */
      g_autofree char *suffixed_name = wg_count_metric_find (column_name) != NULL || column_name[0] == '\0'
                                           ? g_strconcat (column_name, " (SQL)", NULL)
                                           : NULL;
      const char *name =
          wg_reserve_unique_name (used_names, suffixed_name != NULL ? suffixed_name : column_name);

      (is_dimension (result, column) ? add_dimension : add_metric) (table, name, result, column);
    }
  if (table->dimensions->len == 0)
    add_row_numbers (table);

  file->format = "sql";
  g_ptr_array_add (file->commands, NULL);
  g_ptr_array_add (file->tables, table);
  return file;
}

WgStudy *
wg_study_copy_with_sql_result (const WgStudy *study, const WgSqlResult *result)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_file_unref);
  g_autoptr (GHashTable) used_names = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < study->files->len; i++)
    {
      g_ptr_array_add (files, wg_file_ref (wg_study_get_file (study, i)));
      wg_reserve_unique_name (used_names, wg_study_get_file (study, i)->name);
    }
  g_ptr_array_add (files,
                   wg_sql_result_to_file (result, wg_reserve_unique_name (used_names, WG_SQL_FILE_NAME)));
  return wg_study_new (files, study->settings);
}
