/* Tests that the autosave database of a window tracks its study, is independent of other windows, and is
 * recoverable after a crash. */
#include "model/store/autosave/autosave.h"

#include <stdio.h>

#include "model/store/autosave/directory-lock.h"
#include "model/store/autosave/recovery.h"
#include "tests/support/study-factory.h"

#define AUTOSAVE_LOOP_OPTION "--work-until-killed"

static const char *program_path;

static WgStudy *
make_study (void)
{
  return make_study_from_text (&wg_kernels_schema, "symbol;t:sum\na;1\nb;2");
}

static void
store_result (GObject *source, GAsyncResult *result, gpointer result_out)
{
  *(GAsyncResult **) result_out = g_object_ref (result);
}

static GAsyncResult *
wait_for_result (GAsyncResult **pending)
{
  while (*pending == NULL)
    g_main_context_iteration (NULL, TRUE);
  return g_steal_pointer (pending);
}

static WgSqlResult *
wait_for_query (GAsyncResult **pending, GError **error)
{
  g_autoptr (GAsyncResult) result = wait_for_result (pending);

  return wg_autosave_query_finish (result, error);
}

static gboolean
update_autosave (WgAutosave *autosave, WgStudy *study, const WgSettings *settings, const char *title,
                 GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;
  GAsyncResult *pending = NULL;

  wg_autosave_update_async (autosave, study, settings, title, TRUE, store_result, &pending);
  result = wait_for_result (&pending);
  return wg_autosave_update_finish (result, error);
}

/* Returns the first cell of the result of @sql, or the error message. */
static char *
query_first_cell (WgAutosave *autosave, const char *sql)
{
  g_autoptr (WgSqlResult) result = NULL;
  g_autoptr (GError) error = NULL;
  GAsyncResult *pending = NULL;
  GString *text = g_string_new (NULL);

  wg_autosave_query_async (autosave, sql, 1, NULL, store_result, &pending);
  result = wait_for_query (&pending, &error);
  if (result != NULL)
    wg_sql_cell_append_text (text, wg_sql_result_get_cell (result, 0, 0));
  else
    g_string_append (text, error->message);
  return g_string_free (text, FALSE);
}

static guint
count_recoveries (void)
{
  g_autoptr (GPtrArray) recoveries = wg_recovery_list ();

  return recoveries->len;
}

static GFile *
find_only_database (void)
{
  g_autoptr (GFile) root = wg_directory_lock_get_root ();
  g_autoptr (GDir) children = g_dir_open (g_file_peek_path (root), 0, NULL);
  g_autoptr (GFile) directory = g_file_get_child (root, g_dir_read_name (children));

  return wg_directory_lock_get_study_file (directory);
}

static void
test_database_tracks_latest_study (void)
{
  g_autoptr (WgAutosave) autosave = wg_autosave_new ();
  g_autoptr (WgStudy) study = make_study ();
  g_autoptr (GFile) database = NULL;

  assert_text (query_first_cell (autosave, "SELECT 1"), "No study is open");
  for (guint i = 0; i <= 50; i++)
    {
      g_autofree char *name = g_strdup_printf ("name %u", i);
      g_autoptr (WgStudy) renamed =
          wg_study_copy_with_setting (study, WG_SETTING_RUN_NAME, wg_study_get_run (study, 0)->key, name);

      wg_autosave_update_async (autosave, renamed, NULL, NULL, TRUE, NULL, NULL);
    }
  assert_text (query_first_cell (autosave, "SELECT run FROM kernels"), "name 50");

  database = find_only_database ();
  g_assert_true (g_file_delete (database, NULL, NULL));
  assert_text (query_first_cell (autosave, "SELECT sum(t) FROM kernels"), "3");
}

/* A table added through a separate connection persists only if the database is not rewritten. */
static void
test_setting_changes_are_written_in_place (void)
{
  g_autoptr (WgAutosave) autosave = wg_autosave_new ();
  g_autoptr (WgStudy) study = make_study ();
  g_autoptr (WgStudy) with_alias = wg_study_copy_with_setting (study, WG_SETTING_ALIAS, "a", "Alpha");
  g_autoptr (WgSettings) settings = wg_settings_new ();
  g_autoptr (GFile) database = NULL;

  g_assert_true (update_autosave (autosave, study, NULL, "title", NULL));
  database = find_only_database ();
  edit_database (database, "CREATE TABLE mark AS SELECT 'kept' AS mark");

  g_assert_true (update_autosave (autosave, with_alias, NULL, "title", NULL));
  assert_text (query_first_cell (autosave, "SELECT value || ' ' || mark FROM choices, mark"), "Alpha kept");
  wg_settings_set (settings, WG_SETTING_SELECTION, "bars", "kernel=a");
  g_assert_true (update_autosave (autosave, with_alias, settings, "title", NULL));
  assert_text (query_first_cell (autosave, "SELECT value || ' ' || mark FROM choices, mark"),
               "kernel=a kept");
}

static void
test_two_instances_are_independent (void)
{
  g_autoptr (GFile) root = wg_directory_lock_get_root ();
  g_autoptr (WgStudy) study = make_study ();
  g_autoptr (WgStudy) other = make_study_from_text (&wg_kernels_schema, "t:sum\n40");
  WgAutosave *first = wg_autosave_new (), *second = wg_autosave_new ();

  g_assert_true (update_autosave (first, study, NULL, "first", NULL));
  g_assert_true (update_autosave (second, other, NULL, "second", NULL));
  assert_text (query_first_cell (first, "SELECT sum(t) FROM kernels"), "3");
  g_assert_cmpuint (count_recoveries (), ==, 0);
  wg_autosave_close (first);
  assert_text (query_first_cell (second, "SELECT sum(t) FROM kernels"), "40");
  g_assert_cmpuint (count_directory_entries (root), ==, 1);
  wg_autosave_close (second);
  g_assert_cmpuint (count_directory_entries (root), ==, 0);
}

static void
test_cancel_and_close_stop_infinite_queries (void)
{
  static const char infinite_query[] =
      "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n";
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (WgStudy) study = make_study ();
  g_autoptr (GError) error = NULL;
  WgAutosave *autosave = wg_autosave_new ();
  GAsyncResult *first = NULL, *second = NULL;

  g_assert_true (update_autosave (autosave, study, NULL, NULL, NULL));
  wg_autosave_query_async (autosave, infinite_query, 1, cancellable, store_result, &first);
  wg_autosave_query_async (autosave, infinite_query, 1, NULL, store_result, &second);
  g_cancellable_cancel (cancellable);
  g_assert_null (wait_for_query (&first, NULL));
  wg_autosave_close (autosave);
  g_assert_null (wait_for_query (&second, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_recovers_from_unavailable_cache_directory (void)
{
  g_autoptr (GFile) blocking_file = g_file_new_build_filename (g_get_user_cache_dir (), "warpglass", NULL);
  g_autoptr (WgAutosave) autosave = wg_autosave_new ();
  g_autoptr (WgStudy) study = make_study ();
  g_autoptr (GError) error = NULL;

  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  g_assert_true (g_file_set_contents (g_file_peek_path (blocking_file), "", 0, NULL));
  g_assert_false (update_autosave (autosave, study, NULL, NULL, &error));
  g_assert_true (g_str_has_prefix (error->message, "Cannot write the autosave database"));

  g_assert_true (g_file_delete (blocking_file, NULL, NULL));
  assert_text (query_first_cell (autosave, "SELECT sum(t) FROM kernels"), "3");
  g_assert_true (update_autosave (autosave, study, NULL, NULL, NULL));
}

static int
run_autosave_loop (void)
{
  g_autoptr (WgAutosave) autosave = wg_autosave_new ();
  g_autoptr (WgStudy) original = make_study ();
  g_autoptr (WgStudy) study = wg_study_copy_with_setting (original, WG_SETTING_FORMULA, "twice", "2 * t");

  for (gboolean is_first = TRUE;; is_first = FALSE)
    {
      if (!update_autosave (autosave, study, NULL, "It's mine", NULL)
          || (is_first && (fputc ('\n', stdout) == EOF || fflush (stdout) != 0)))
        return 1;
    }
}

static void
spawn_and_kill_autosaver (void)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autoptr (GSubprocess) process = NULL;
  char ready;

  g_subprocess_launcher_setenv (launcher, "XDG_CACHE_HOME", g_get_user_cache_dir (), TRUE);
  process = g_subprocess_launcher_spawn (launcher, NULL, program_path, AUTOSAVE_LOOP_OPTION, NULL);
  g_assert_cmpint (g_input_stream_read (g_subprocess_get_stdout_pipe (process), &ready, 1, NULL, NULL), ==,
                   1);
  g_assert_cmpuint (count_recoveries (), ==, 0);
  g_subprocess_force_exit (process);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
}

static void
test_study_is_recoverable_after_crash (void)
{
  g_autoptr (GFile) root = wg_directory_lock_get_root ();
  gint64 start = g_get_real_time () / G_USEC_PER_SEC;

  for (guint i = 0; i < 10; i++)
    {
      g_autoptr (GPtrArray) recoveries = NULL;
      g_autoptr (WgStudy) study = NULL;
      WgRecovery *recovery;

      spawn_and_kill_autosaver ();
      g_assert_cmpuint (count_recoveries (), ==, 1);
      recoveries = wg_recovery_list ();
      g_assert_cmpuint (recoveries->len, ==, 1);
      g_assert_cmpuint (count_recoveries (), ==, 0);

      recovery = recoveries->pdata[0];
      g_assert_cmpstr (recovery->title, ==, "It's mine");
      g_assert_true (recovery->is_unsaved);
      g_assert_cmpint (g_date_time_to_unix (recovery->time), >=, start);
      study = load_study_from_path (g_file_peek_path (recovery->location));
      assert_query_result (study, "kernel", "twice", "", "a,2\nb,4\n");
      wg_recovery_discard (recovery);
      g_assert_cmpuint (count_directory_entries (root), ==, 0);
    }
}

int
main (int argc, char **argv)
{
  if (argc == 2 && g_str_equal (argv[1], AUTOSAVE_LOOP_OPTION))
    return run_autosave_loop ();

  program_path = argv[0];
  init_tests (&argc, &argv);
  g_test_add_func ("/autosave/database-tracks-latest-study", test_database_tracks_latest_study);
  g_test_add_func ("/autosave/setting-changes-are-written-in-place",
                   test_setting_changes_are_written_in_place);
  g_test_add_func ("/autosave/two-instances-are-independent", test_two_instances_are_independent);
  g_test_add_func ("/autosave/cancel-and-close-stop-infinite-queries",
                   test_cancel_and_close_stop_infinite_queries);
  g_test_add_func ("/autosave/recovers-from-unavailable-cache-directory",
                   test_recovers_from_unavailable_cache_directory);
  g_test_add_func ("/autosave/study-is-recoverable-after-crash", test_study_is_recoverable_after_crash);
  return g_test_run ();
}
