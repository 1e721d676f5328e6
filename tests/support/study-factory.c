#include "tests/support/study-factory.h"

#include <math.h>
#include <sqlite3.h>

#include "model/store/sql.h"
#include "model/store/study-file.h"

static void
add_dimension_column (WgTable *table, const char *name, GStrv *rows, guint column)
{
  g_autofree WgValue *values = g_new (WgValue, table->n_records);

  for (guint i = 0; i < table->n_records; i++)
    values[i] = wg_value_from_text (rows[i][column]);
  wg_table_set_values (table, name, values);
}

static void
add_metric_column (WgTable *table, GStrv header_fields, GStrv *rows, guint column)
{
  WgMetric metric = { header_fields[0], .unit = header_fields[2] };
  gboolean has_bounds = FALSE;
  double *arrays[3];

  g_assert_true (wg_aggregation_from_text (header_fields[1], &metric.aggregation));
  for (guint j = 0; j < 3; j++)
    arrays[j] = wg_table_take_block (table, g_new (double, table->n_records + 1));
  for (guint i = 0; i < table->n_records; i++)
    {
      g_auto (GStrv) numbers = g_strsplit (rows[i][column], "/", 3);

      for (guint j = 0; j < 3; j++)
        arrays[j][i] = j < g_strv_length (numbers) ? g_ascii_strtod (numbers[j], NULL) : NAN;
      has_bounds |= g_strv_length (numbers) > 1;
    }
  wg_table_set_column (
      table, (WgColumn){ metric, arrays[0], has_bounds ? arrays[1] : NULL, has_bounds ? arrays[2] : NULL });
}

WgTable *
make_table_from_text (const WgTableSchema *schema, const char *text)
{
  g_auto (GStrv) lines = g_strsplit_set (text, "\n", -1);
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  WgTable *table = wg_table_new (schema, g_strv_length (lines) - 1);
  GStrv header;

  for (char **line = lines; *line != NULL; line++)
    {
      g_autofree char *padded = g_strconcat (*line, ";", NULL);

      g_ptr_array_add (rows, g_strsplit_set (padded, ";", -1));
    }
  header = rows->pdata[0];
  for (guint column = 0; header[column][0] != '\0'; column++)
    {
      g_auto (GStrv) header_fields = g_strsplit (header[column], ":", 3);

      if (header_fields[1] == NULL)
        add_dimension_column (table, header_fields[0], (GStrv *) rows->pdata + 1, column);
      else
        add_metric_column (table, header_fields, (GStrv *) rows->pdata + 1, column);
    }
  return table;
}

WgFile *
make_file_from_table (const char *name, WgTable *table)
{
  WgFile *file = wg_file_new (name, NULL);

  file->format = "made";
  g_ptr_array_add (file->commands, NULL);
  if (table != NULL)
    g_ptr_array_add (file->tables, table);
  return file;
}

WgStudy *
make_study_from_files (WgFile *first_file, ...)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_file_unref);
  va_list arguments;

  va_start (arguments, first_file);
  for (WgFile *file = first_file; file != NULL; file = va_arg (arguments, WgFile *))
    g_ptr_array_add (files, file);
  va_end (arguments);
  return wg_study_new (files, NULL);
}

WgStudy *
make_study_from_text (const WgTableSchema *schema, const char *text)
{
  return make_study_from_files (make_file_from_table ("made.txt", make_table_from_text (schema, text)), NULL);
}

GFile *
get_scratch_location (const char *name)
{
  g_autofree char *path = write_scratch_file (name, "");
  GFile *location = g_file_new_for_path (path);

  g_assert_true (g_file_delete (location, NULL, NULL));
  return location;
}

GFile *
save_scratch_study (const WgStudy *study, const char *name)
{
  GFile *location = get_scratch_location (name);
  g_autoptr (GError) error = NULL;

  wg_study_save (study, location, NULL, &error);
  g_assert_no_error (error);
  return location;
}

GBytes *
read_file_bytes (GFile *location)
{
  g_autoptr (GError) error = NULL;
  GBytes *bytes = g_file_load_bytes (location, NULL, NULL, &error);

  g_assert_no_error (error);
  return bytes;
}

guint
count_directory_entries (GFile *directory)
{
  g_autoptr (GDir) children = g_dir_open (g_file_peek_path (directory), 0, NULL);
  guint count = 0;

  while (children != NULL && g_dir_read_name (children) != NULL)
    count++;
  return count;
}

char *
run_sql_as_csv (GFile *study, const char *sql)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgSqlResult) result = wg_sql_execute (study, sql, G_MAXUINT, NULL, &error);
  GString *text = g_string_new (NULL);

  g_assert_no_error (error);
  wg_sql_result_append_csv (text, result);
  return g_string_free (g_string_erase (text, 0, strcspn (text->str, "\n") + 1), FALSE);
}

void
edit_database (GFile *location, const char *sql)
{
  sqlite3 *database = NULL;
  char *message = NULL;

  g_assert_cmpint (sqlite3_open (g_file_peek_path (location), &database), ==, SQLITE_OK);
  sqlite3_exec (database, "PRAGMA synchronous = OFF", NULL, NULL, NULL);
  sqlite3_exec (database, sql, NULL, NULL, &message);
  g_assert_cmpstr (message, ==, NULL);
  sqlite3_close (database);
}
