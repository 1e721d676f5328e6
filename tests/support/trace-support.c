#include "tests/support/trace-support.h"

#include <math.h>
#include <sqlite3.h>

#include "model/store/study-file.h"
#include "tests/support/support.h"

char *
write_scratch_database (const char *name, const char *sql)
{
  char *path = write_scratch_file (name, ""), *message = NULL;
  sqlite3 *database;

  g_assert_cmpint (sqlite3_open (path, &database), ==, SQLITE_OK);
  sqlite3_exec (database, "PRAGMA synchronous = OFF", NULL, NULL, NULL);
  sqlite3_exec (database, sql, NULL, NULL, &message);
  g_assert_cmpstr (message, ==, NULL);
  sqlite3_close (database);
  return path;
}

char *
write_fixture_database (const char *name, const char *fixture, const char *extra_sql)
{
  g_autofree char *fixture_sql = NULL, *sql = NULL;

  g_assert_true (g_file_get_contents (get_fixture_path (fixture), &fixture_sql, NULL, NULL));
  sql = g_strconcat (fixture_sql, extra_sql, NULL);
  return write_scratch_database (name, sql);
}

static void
assert_tables_equal (const WgTable *actual, const WgTable *expected)
{
  g_assert_true (actual->schema == expected->schema);
  g_assert_cmpuint (actual->n_records, ==, expected->n_records);
  for (guint record = 0; record < expected->n_records; record++)
    {
      for (guint i = 0; i < expected->dimensions->len; i++)
        {
          const WgDimension *dimension = wg_table_get_dimension (expected, i);

          g_assert_cmpstr (wg_value_to_text (wg_dimension_get_value (
                               wg_table_find_dimension (actual, dimension->name), record)),
                           ==, wg_value_to_text (wg_dimension_get_value (dimension, record)));
        }
      for (guint i = 0; i < expected->columns->len; i++)
        {
          const WgColumn *column = wg_table_get_column (expected, i);
          double value = wg_table_find_values (actual, column->metric.name)[record];

          g_assert_true (value == column->values[record]
                         || (isnan (value) && isnan (column->values[record])));
        }
    }
}

void
assert_saves_without_secrets (const WgStudy *study)
{
  g_autofree char *empty_path = write_scratch_file ("saved/empty", ""), *bytes = NULL;
  g_autofree char *path = g_strconcat (empty_path, ".warpglass", NULL);
  g_autoptr (GFile) location = g_file_new_for_path (path);
  g_autoptr (WgStudy) reopened = NULL;
  g_autoptr (GError) error = NULL;
  gsize length;

  wg_study_save (study, location, NULL, &error);
  g_assert_no_error (error);
  g_assert_true (g_file_get_contents (path, &bytes, &length, NULL));
  g_assert_null (wg_span_find ((WgSpan){ bytes, length }, "secret"));
  g_assert_null (wg_span_find ((WgSpan){ bytes, length }, g_get_home_dir ()));

  reopened = load_study_from_path (path);
  g_assert_cmpuint (reopened->tables->len, ==, study->tables->len);
  for (guint i = 0; i < study->tables->len; i++)
    assert_tables_equal (wg_study_get_table (reopened, i), wg_study_get_table (study, i));
}
