/* Tests that user SQL is read-only and cancellable, and that its result converts to a table, CSV or a
 * chart. */
#include "model/store/sql.h"

#include "model/base/error.h"
#include "tests/support/study-factory.h"

#define INFINITE_CTE "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "

static GFile *
save_study (void)
{
  g_autoptr (WgStudy) study =
      make_study_from_text (&wg_kernels_schema, "symbol;stream;t:sum\na;1;1\nb;2;2.5\na;2;");

  return save_scratch_study (study, "study.warpglass");
}

static void
assert_sql_fails (GFile *study, const char *sql, const char *reason)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (wg_sql_execute (study, sql, 10, NULL, &error));
  g_assert_error (error, WG_ERROR, WG_ERROR_USAGE);
  if (strstr (error->message, reason) == NULL)
    g_assert_cmpstr (error->message, ==, reason);
}

static void
test_rejects_writes (void)
{
  g_autoptr (GFile) study = save_study ();
  g_autoptr (GFile) directory = g_file_get_parent (study);
  g_autofree char *attach = g_strdup_printf ("ATTACH '%s/other' AS other", g_file_peek_path (directory));
  g_autofree char *vacuum = g_strdup_printf ("VACUUM INTO '%s/copy'", g_file_peek_path (directory));
  g_autoptr (GBytes) before = read_file_bytes (study);
  g_autoptr (GBytes) after = NULL;
  const char *const statements[] = { "DELETE FROM parts",
                                     "UPDATE files SET name = 'x' RETURNING name",
                                     "DROP VIEW kernels",
                                     "CREATE TEMP TABLE t (x)",
                                     "WITH x AS (SELECT 1) INSERT INTO notes SELECT 1, 1, 'x'",
                                     "PRAGMA query_only = OFF",
                                     "PRAGMA database_list",
                                     "BEGIN",
                                     "VACUUM",
                                     "REINDEX",
                                     "SELECT load_extension('x')",
                                     attach,
                                     vacuum };

  for (gsize i = 0; i < G_N_ELEMENTS (statements); i++)
    assert_sql_fails (study, statements[i], "is read-only in SQL");
  after = read_file_bytes (study);
  g_assert_true (g_bytes_equal (before, after));
  g_assert_cmpuint (count_directory_entries (directory), ==, 1);
}

static void
test_reports_invalid_statements (void)
{
  g_autoptr (GFile) study = save_study ();

  assert_sql_fails (study, " -- nothing", "exactly one");
  assert_sql_fails (study, "SELECT 1; SELECT 2", "exactly one");
  assert_sql_fails (study, "SELECT 1; DELETE FROM parts", "is read-only in SQL");
  assert_sql_fails (study, "SELEKT 1", "syntax error");
  assert_sql_fails (study, "SELECT * FROM kernel",
                    "kernels, injections, measurements, lines, samples, ranges");
  assert_sql_fails (study, "SELECT \"tt\" FROM kernels", "no such column");
  assert_sql_fails (study, "SELECT zeroblob(500000000)", "too big");
  assert_text (run_sql_as_csv (study, "SELECT 1; -- done\n"), "1\n");
  assert_text (run_sql_as_csv (study, "PRAGMA table_info(samples)"),
               "0,part,,0,,0\n1,record,,0,,0\n2,run,,0,,0\n");
}

static void
test_formats_result_as_csv (void)
{
  g_autoptr (GFile) study = save_study ();

  assert_text (run_sql_as_csv (
                   study, "SELECT 9223372036854775807, -0.1, NULL, '=1,2', x'00ff', '', CAST(x'ff' AS TEXT)"),
               "9223372036854775807,-0.1,,\"'=1,2\",00ff,,\uFFFD\n");
  assert_text (run_sql_as_csv (study, "SELECT t FROM kernels"), "1\n2.5\n\"\"\n");
}

static void
test_limits_result_size (void)
{
  g_autoptr (GFile) study = save_study ();
  g_autoptr (WgSqlResult) complete = wg_sql_execute (study, "SELECT t FROM kernels", 3, NULL, NULL);
  g_autoptr (WgSqlResult) row_limited = wg_sql_execute (study, INFINITE_CTE "SELECT i FROM n", 5, NULL, NULL);
  g_autoptr (WgSqlResult) size_limited =
      wg_sql_execute (study, INFINITE_CTE "SELECT printf('%10000000d', i) FROM n", 1000, NULL, NULL);

  g_assert_false (complete->is_truncated);
  g_assert_true (row_limited->is_truncated);
  g_assert_cmpuint (row_limited->n_rows, ==, 5);
  g_assert_true (size_limited->is_truncated);
  g_assert_cmpuint (size_limited->n_rows, ==, 27);
}

static gpointer
cancel_after_delay (gpointer cancellable)
{
  g_usleep (20000);
  g_cancellable_cancel (cancellable);
  return NULL;
}

static void
test_query_is_cancellable (void)
{
  g_autoptr (GFile) study = save_study ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  GThread *thread = g_thread_new (NULL, cancel_after_delay, cancellable);

  g_assert_null (wg_sql_execute (study, INFINITE_CTE "SELECT max(i) FROM n", 1, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_thread_join (thread);
}

static WgStudy *
run_sql_as_study (GFile *study, const char *sql)
{
  g_autoptr (WgSqlResult) result = wg_sql_execute (study, sql, 10, NULL, NULL);
  g_autoptr (WgStudy) empty_study = wg_study_new (NULL, NULL);

  return wg_study_copy_with_sql_result (empty_study, result);
}

static void
test_converts_result_to_study (void)
{
  g_autoptr (GFile) study = save_study ();
  g_autoptr (WgStudy) named =
      run_sql_as_study (study, "SELECT kernel, stream, t, t, 5 AS launches FROM kernels");
  g_autoptr (WgStudy) unnamed = run_sql_as_study (study, "SELECT t FROM kernels");
  g_autoptr (WgStudy) empty = run_sql_as_study (study, "SELECT kernel, t FROM kernels LIMIT 0");

  assert_query_result (named, "kernel,stream", "t,t (2),launches (SQL)", "",
                       "a,1,1,1,5\na,2,,,5\nb,2,2.5,2.5,5\n");
  assert_query_result (unnamed, WG_SQL_ROW_DIMENSION, "t", "", "1,1\n2,2.5\n3,\n");
  assert_query_result (empty, "kernel", "t", "", "");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/sql/rejects-writes", test_rejects_writes);
  g_test_add_func ("/sql/reports-invalid-statements", test_reports_invalid_statements);
  g_test_add_func ("/sql/formats-result-as-csv", test_formats_result_as_csv);
  g_test_add_func ("/sql/limits-result-size", test_limits_result_size);
  g_test_add_func ("/sql/query-is-cancellable", test_query_is_cancellable);
  g_test_add_func ("/sql/converts-result-to-study", test_converts_result_to_study);
  return g_test_run ();
}
