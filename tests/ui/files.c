/* Window tests for invalid files, saving, closing, reloading and recovery. */
#include <glib/gstdio.h>

#include "model/import/loader.h"
#include "model/store/autosave/directory-lock.h"
#include "model/store/autosave/recovery.h"
#include "tests/support/study-factory.h"
#include "tests/ui/driver.h"
#include "ui/session/locations.h"

static char *
copy_campaign (const char *name, const char *extra_rows)
{
  g_autofree char *rows = NULL, *text = NULL;

  g_assert_true (g_file_get_contents (get_fixture_path ("window/campaign.csv"), &rows, NULL, NULL));
  text = g_strconcat (rows, extra_rows, NULL);
  return write_scratch_file (name, text);
}

/* The records equal those of copy_campaign () except for the application and the kernels, so the campaign is
 * neither a copy nor another condition. */
static char *
write_campaign_of_other_application (const char *name)
{
  g_autofree char *rows = NULL;
  g_autoptr (GString) text = NULL;

  g_assert_true (g_file_get_contents (get_fixture_path ("window/campaign.csv"), &rows, NULL, NULL));
  text = g_string_new (rows);
  g_string_replace (text, "demo,scale", "other,shift", 0);
  g_string_replace (text, "demo,sum", "other,max", 0);
  return write_scratch_file (name, text->str);
}

static void
test_invalid_file_shows_error (void)
{
  g_autofree char *invalid_path =
      write_scratch_file ("bad/torn.txt", "kernel line : count latency\na.ptx x : 4 5\n");
  WgWindow *window = driver_open_window (get_fixture_path ("window/campaign.csv"));
  GtkWindow *error_dialog;

  driver_run_xdotool ("key ctrl+o");
  driver_choose_file ("Open Files", invalid_path);
  error_dialog = driver_focus_window ("Could Not Open the Files");
  g_assert_nonnull (driver_find_label (
      error_dialog, "torn.txt:2: No record can be read, because the line “x” is not a valid number"));
  driver_run_xdotool ("key Escape");
  driver_wait_until (driver_find_window ("Could Not Open the Files") == NULL);
  g_assert_true (driver_chart_has_text (window, "pies", "n = 15"));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_save_on_close_restores_session (void)
{
  g_autofree char *first_path = copy_campaign ("saving/first.csv", "");
  g_autofree char *second_path = write_campaign_of_other_application ("saving/second.csv");
  g_autofree char *entered_path = g_build_filename (g_get_home_dir (), "both", NULL);
  g_autofree char *saved_path = g_strconcat (entered_path, ".warpglass", NULL);
  WgWindow *window = driver_open_window (first_path);

  driver_run_xdotool ("key ctrl+i");
  driver_choose_file ("Add Files", second_path);
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 30"));
  driver_focus_window ("Warpglass");
  driver_click_region (window, "bars", "sum<2>", NULL);
  driver_run_xdotool ("key ctrl+m");
  driver_wait_until (!driver_chart_has_text (window, "pies", "all"));

  driver_run_xdotool ("key ctrl+w");
  driver_focus_window ("Save the Study?");
  driver_run_xdotool ("key Escape");
  driver_focus_window ("Warpglass");
  driver_run_xdotool ("key ctrl+w");
  driver_focus_window ("Save the Study?");
  driver_run_xdotool ("key Return");
  driver_choose_file ("Save Study", entered_path);
  driver_wait_until (driver_find_window ("Warpglass") == NULL);

  g_assert_true (g_remove (first_path) == 0 && g_remove (second_path) == 0);
  window = driver_open_window (saved_path);
  g_assert_cmpstr (driver_get_selection_text (window), ==, "family|kernel=sum|sum<2>");
  driver_wait_until (driver_chart_has_text (window, "bars", "14.3%"));
  g_assert_false (driver_chart_has_text (window, "pies", "all"));
  driver_run_xdotool ("key ctrl+m");
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 7"));
  driver_run_xdotool ("key ctrl+w");
  driver_wait_until (driver_find_window ("Warpglass") == NULL);
}

static void
test_reload_preserves_selection (void)
{
  g_autofree char *path = copy_campaign ("running/campaign.csv", "");
  WgWindow *window = driver_open_window (path);

  driver_click_region (window, "bars", "sum<2>", NULL);
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 7"));
  g_free (copy_campaign ("running/campaign.csv", "demo,sum<2>,5,20,ld,32,f,%f2,SDC\n"));
  driver_click_label (window, "Reload");
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 8"));
  g_assert_cmpstr (driver_get_selection_text (window), ==, "family|kernel=sum|sum<2>");

  g_free (copy_campaign ("running/campaign.csv", ""));
  driver_click_label (window, "Reload Automatically");
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 7"));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

static void
wait_for_flag (const gboolean *flag)
{
  driver_wait_until (*flag);
}

static void
wait_for_autosave (WgState *state)
{
  gboolean is_autosaved = FALSE;
  gulong handler_id = g_signal_connect_swapped (state, "autosaved", G_CALLBACK (set_flag), &is_autosaved);

  /* Changes the layout to trigger an autosave. */
  wg_state_set_view_option (state, "window", "page", NULL);
  wait_for_flag (&is_autosaved);
  g_signal_handler_disconnect (state, handler_id);
}

static void
crash_with_unsaved_changes (void)
{
  WgState *state = wg_window_get_state (driver_open_window (get_fixture_path ("window/campaign.csv")));

  wg_state_set_setting (state, WG_SETTING_RUN_NAME, wg_study_get_run (wg_state_get_study (state), 0)->key,
                        "my run");
  wait_for_autosave (state);
  _Exit (0);
}

static guint
count_recoveries (void)
{
  g_autoptr (GPtrArray) recoveries = wg_recovery_list ();

  return recoveries->len;
}

static void
test_recovery_restores_unsaved_changes (void)
{
  WgWindow *window;

  if (g_test_subprocess ())
    crash_with_unsaved_changes ();
  g_test_trap_subprocess (NULL, 0, 0);
  g_test_trap_assert_passed ();

  window = driver_open_window (NULL);
  wg_window_check_recovery (window);
  driver_click_label (window, "Recover");
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 15")
                     && driver_find_label (window, "my run") != NULL);
  wait_for_autosave (wg_window_get_state (window));

  driver_run_xdotool ("key ctrl+w");
  driver_focus_window ("Save the Study?");
  driver_run_xdotool ("key alt+d");
  driver_wait_until (driver_find_window ("Warpglass") == NULL);
  g_assert_cmpuint (count_recoveries (), ==, 0);
}

/* A regular file at the path of the autosave root directory makes the autosave fail. */
static void
test_autosave_failure_shows_warning (void)
{
  g_autoptr (GFile) root = wg_directory_lock_get_root ();
  g_autofree char *cache_directory = g_path_get_dirname (g_file_peek_path (root));
  WgWindow *window;

  g_mkdir_with_parents (cache_directory, 0700);
  g_file_delete (root, NULL, NULL);
  g_assert_true (g_file_set_contents (g_file_peek_path (root), "", 0, NULL));
  window = driver_open_window (get_fixture_path ("window/campaign.csv"));
  wg_state_mark_unsaved (wg_window_get_state (window));
  driver_wait_until (
      driver_find_label (
          window,
          "Crash recovery and SQL are unavailable. Cannot write the autosave database to the cache directory: Not a directory")
      != NULL);

  g_assert_true (g_file_delete (root, NULL, NULL));
  driver_click_region (window, "bars", "sum<2>", NULL);
  driver_wait_until (driver_find_label (window, "Save Study") == NULL);
  gtk_window_destroy (GTK_WINDOW (window));
}

static gboolean
has_mapping_dialog_label (const char *text)
{
  GtkWindow *dialog = driver_find_window ("Import Table");

  return dialog != NULL && driver_find_label (dialog, text) != NULL;
}

/* known.csv needs no mapping, input.csv is not a campaign, and one.csv and two.csv share one mapping. */
static void
test_open_directory_prompts_for_mapping (void)
{
  g_autofree char *known_format_path = copy_campaign ("mixed/known.csv", "");
  g_autofree char *directory = g_path_get_dirname (known_format_path);
  WgWindow *window = driver_open_window (NULL);

  g_free (write_scratch_file ("mixed/input.csv", "who,what\nme,this\n"));
  g_free (write_scratch_file ("mixed/notes.txt", "who,what\nme,this\n"));
  g_free (write_scratch_file ("mixed/one.csv", "Ende,Stelle\nSDC,a\nwrong,b\nMasked,c\nodd,d\nweird,e\n"));
  g_free (write_scratch_file ("mixed/two.csv", "Ende,Stelle\nDUE,a\nwrong,b\nodd,c\n"));
  driver_run_xdotool ("key ctrl+shift+o");
  driver_choose_file ("Open Folder", directory);
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 15"));
  driver_wait_until (driver_find_label (window, "3 tables were skipped") != NULL);
  g_assert_null (driver_find_window ("Import Table"));
  driver_click_label (window, "Map Columns…");
  driver_click_label (driver_focus_window ("Import Table"), "Skip");
  driver_wait_until (has_mapping_dialog_label ("one.csv"));
  driver_focus_window ("Import Table");
  driver_run_xdotool ("key space");
  driver_run_xdotool ("key Down Down Down Down Return");
  driver_wait_until (has_mapping_dialog_label ("weird"));
  driver_click_label (driver_focus_window ("Import Table"), "Open");
  driver_wait_until (wg_state_get_study (wg_window_get_state (window))->runs->len == 3);
  assert_query_result (wg_state_get_study (wg_window_get_state (window)), "run", "injections", "",
                       "known,15\none,5\ntwo,3\n");
  g_assert_null (driver_find_window ("Import Table"));
  gtk_window_destroy (GTK_WINDOW (window));
}

static gboolean
has_metric_unit (WgWindow *window, const char *name, const char *unit)
{
  const WgStudy *study = wg_state_get_study (wg_window_get_state (window));
  const WgStudyMetric *metric = study != NULL ? wg_study_find_metric (study, name) : NULL;

  return metric != NULL && g_str_equal (metric->metric.unit, unit);
}

static void
test_pasted_table_is_mapped_with_the_keyboard (void)
{
  WgWindow *window = driver_open_window (NULL);
  const WgStudy *study;

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)),
                          "time\tkernel\tsize\n1.5\tnaive\t64\n2.5\tnaive\t64\n0.5\ttiled\t64");
  driver_run_xdotool ("key ctrl+v");
  driver_wait_until (has_metric_unit (window, "time", ""));
  g_assert_null (driver_find_window ("Import Table"));

  gtk_widget_activate_action (GTK_WIDGET (window), "win.map-columns", "s", "pasted-1");
  driver_focus_window ("Import Table");
  driver_run_xdotool ("key Tab Tab Tab m s");
  driver_wait_until (has_mapping_dialog_label ("500 µs"));
  driver_run_xdotool ("key Return");
  driver_wait_until (has_metric_unit (window, "time", "s"));
  study = wg_state_get_study (wg_window_get_state (window));
  assert_query_result (study, "kernel", "time", "", "naive,0.002\ntiled,0.0005\n");

  gtk_widget_activate_action (GTK_WIDGET (window), "win.page", "s", "data");
  driver_wait_until (driver_find_label (window, "Run") != NULL);
  driver_click_label (window, "Plot");
  driver_click_label (window, "Run");
  driver_wait_until (driver_find_label (window, "Add to Study") != NULL
                     && gtk_widget_is_sensitive (driver_find_label (window, "Add to Study")));
  driver_click_label (window, "Add to Study");
  driver_wait_until (has_metric_unit (window, "highest", ""));
  gtk_window_destroy (GTK_WINDOW (window));
}

/* Drags @path from a small window at the screen origin to the position of the SQL editor on the Data page. */
static void
drop_file (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GdkContentProvider) content =
      gdk_content_provider_new_typed (GDK_TYPE_FILE_LIST, &(GSList){ file });
  GtkWidget *source_window = g_object_new (GTK_TYPE_WINDOW, "title", "Source", "decorated", FALSE, NULL);
  GtkEventController *drag = g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL);
  gboolean has_ended = FALSE;

  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (set_flag), &has_ended);
  gtk_widget_add_controller (source_window, drag);
  gtk_window_present (GTK_WINDOW (source_window));
  driver_focus_window ("Source");
  driver_run_xdotool ("mousemove 50 50 mousedown 1");
  for (int step = 1; step <= 4; step++)
    driver_run_xdotool ("mousemove %d %d", 100 * step, 200 * step);
  driver_run_xdotool ("mouseup 1");
  wait_for_flag (&has_ended);
  gtk_window_destroy (GTK_WINDOW (source_window));
}

static void
test_drop_opens_and_adds_files (void)
{
  g_autofree char *first_path = copy_campaign ("dropped/first one.csv", ""),
                  *second_path = write_campaign_of_other_application ("dropped/zwölf.csv");
  WgWindow *window = driver_open_window (NULL);

  drop_file (first_path);
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 15"));
  driver_click_label (window, "Data");
  drop_file (second_path);
  driver_wait_until (driver_find_label (window, "30 records") != NULL);
  gtk_window_destroy (GTK_WINDOW (window));
}

#define SQL_STATEMENT "SELECT count(*) || '% ¦ ü' AS n\n  FROM injections -- all"

static GtkTextBuffer *
focus_sql_editor (WgWindow *window)
{
  driver_run_xdotool ("key alt+4");
  driver_click_label (window, "Run");
  driver_wait_until (GTK_IS_TEXT_VIEW (gtk_window_get_focus (GTK_WINDOW (window))));
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (gtk_window_get_focus (GTK_WINDOW (window))));
}

static void
test_sql_statement_is_saved (void)
{
  g_autofree char *saved_path = g_build_filename (g_get_home_dir (), "asked.warpglass", NULL);
  WgWindow *window = driver_open_window (get_fixture_path ("window/campaign.csv"));
  GtkTextBuffer *buffer = focus_sql_editor (window);

  driver_run_xdotool ("key ctrl+a BackSpace");
  gtk_text_buffer_insert_interactive_at_cursor (buffer, SQL_STATEMENT, -1, TRUE);
  g_assert_nonnull (driver_find_window ("• campaign.csv – Warpglass"));
  driver_run_xdotool ("key ctrl+s");
  driver_choose_file ("Save Study", saved_path);
  driver_wait_until (driver_find_window ("asked – Warpglass") != NULL);
  gtk_window_destroy (GTK_WINDOW (window));

  window = driver_open_window (saved_path);
  g_assert_true (g_str_has_prefix (driver_get_chart (window, "sql")->message, "Run the statement"));
  driver_click_label (window, "Run");
  driver_wait_until (driver_chart_has_text (window, "sql", "15% ¦ ü"));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_formula_prompt_validates_input (void)
{
  WgWindow *window = driver_open_window (get_fixture_path ("window/campaign.csv"));
  GtkWindow *prompt;

  driver_click_label (window, "SDC rate");
  driver_wait_until (driver_find_label (window, "New Formula…") != NULL);
  driver_run_xdotool ("key alt+f");
  prompt = driver_focus_window ("New Formula");
  driver_run_xdotool ("type 'odds\tsdc / maskd\n'");
  driver_wait_until (gtk_widget_get_mapped (GTK_WIDGET (prompt))
                     && !wg_state_is_unsaved (wg_window_get_state (window)));
  driver_focus_window ("New Formula");
  driver_run_xdotool ("key End BackSpace e d Return");
  /* sum<2> has 1 SDC and 4 masked injections. */
  driver_wait_until (driver_chart_has_text (window, "bars", "0.25"));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_removed_run_is_restored_by_undo (void)
{
  WgWindow *window = driver_open_window (get_fixture_path ("window/campaign.csv"));
  WgState *state = wg_window_get_state (window);

  for (guint use_key = 0; use_key < 2; use_key++)
    {
      driver_wait_until (driver_chart_has_text (window, "pies", "n = 15"));
      gtk_widget_activate_action (driver_find_label (window, "campaign"), "sidebar.remove-run", "s",
                                  "campaign");
      g_assert_cmpuint (wg_state_get_study (state)->runs->len, ==, 0);
      if (use_key)
        driver_run_xdotool ("key ctrl+z");
      else
        driver_click_label (window, "Undo");
      driver_wait_until (wg_state_get_study (state)->runs->len == 1);
    }
  gtk_window_destroy (GTK_WINDOW (window));
}

/* A load finishes in the main loop, so the first load is still pending at the statements that follow it. */
static void
test_slow_open_preserves_newer_work (void)
{
  g_autoptr (GFile) sample = wg_sample_get_location ();
  g_autoptr (GFile) campaign = g_file_new_for_path (get_fixture_path ("window/campaign.csv"));
  g_autoptr (GPtrArray) slow_locations = wg_locations_new (sample), locations = wg_locations_new (campaign);
  WgWindow *window = driver_open_window (NULL);
  WgState *state = wg_window_get_state (window);

  wg_window_open_locations (window, slow_locations);
  wg_window_open_locations (window, locations);
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 15"));
  wg_window_open_locations (window, slow_locations);
  wg_state_mark_unsaved (state);
  driver_focus_window ("Save the Study?");
  driver_run_xdotool ("key Escape");
  g_assert_cmpuint (wg_state_get_revision (state).open_count, ==, 1);
  g_assert_cmpstr (wg_state_get_title (state), ==, "campaign.csv");
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_save_detects_concurrent_changes (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("window/campaign.csv"));
  g_autoptr (GFile) location = save_scratch_study (study, "shared.warpglass");
  WgWindow *window = driver_open_window (g_file_peek_path (location));

  /* An edit during the save remains unsaved. */
  g_action_group_activate_action (G_ACTION_GROUP (window), "save", NULL);
  wg_state_mark_unsaved (wg_window_get_state (window));
  driver_wait_until (driver_find_label (window, "Study saved") != NULL);
  g_assert_true (wg_state_is_unsaved (wg_window_get_state (window)));

  edit_database (location, "CREATE TABLE addition AS SELECT 7 AS value");
  g_action_group_activate_action (G_ACTION_GROUP (window), "save", NULL);
  gtk_window_destroy (driver_focus_window ("The Study Was Not Saved"));
  assert_text (run_sql_as_csv (location, "SELECT value FROM addition"), "7\n");
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_unmodified_study_is_not_autosaved (void)
{
  g_autoptr (GFile) root = wg_directory_lock_get_root ();
  WgWindow *window = driver_open_window (get_fixture_path ("window/campaign.csv"));
  WgState *state = wg_window_get_state (window);
  g_autoptr (WgStudy) study = wg_study_ref (wg_state_get_study (state));

  driver_click_region (window, "bars", "sum<2>", NULL);
  driver_run_xdotool ("sleep 1");
  g_assert_true (!g_file_query_exists (root, NULL) || count_directory_entries (root) == 0);
  wg_state_mark_unsaved (state);
  wait_for_autosave (state);
  g_assert_cmpuint (count_directory_entries (root), ==, 1);
  wg_state_open_study (state, study, "other", NULL);
  driver_wait_until (count_directory_entries (root) == 0);
  gtk_window_destroy (GTK_WINDOW (window));
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/window/invalid-file-shows-error", test_invalid_file_shows_error);
  g_test_add_func ("/window/save-on-close-restores-session", test_save_on_close_restores_session);
  g_test_add_func ("/window/reload-preserves-selection", test_reload_preserves_selection);
  g_test_add_func ("/window/recovery-restores-unsaved-changes", test_recovery_restores_unsaved_changes);
  g_test_add_func ("/window/autosave-failure-shows-warning", test_autosave_failure_shows_warning);
  g_test_add_func ("/window/pasted-table-is-mapped-with-the-keyboard",
                   test_pasted_table_is_mapped_with_the_keyboard);
  g_test_add_func ("/window/open-directory-prompts-for-mapping", test_open_directory_prompts_for_mapping);
  g_test_add_func ("/window/sql-statement-is-saved", test_sql_statement_is_saved);
  g_test_add_func ("/window/formula-prompt-validates-input", test_formula_prompt_validates_input);
  g_test_add_func ("/window/removed-run-is-restored-by-undo", test_removed_run_is_restored_by_undo);
  g_test_add_func ("/window/slow-open-preserves-newer-work", test_slow_open_preserves_newer_work);
  g_test_add_func ("/window/save-detects-concurrent-changes", test_save_detects_concurrent_changes);
  g_test_add_func ("/window/unmodified-study-is-not-autosaved", test_unmodified_study_is_not_autosaved);
  /* Must be last: the process receives no key events after it has been a drag source. */
  g_test_add_func ("/window/drop-opens-and-adds-files", test_drop_opens_and_adds_files);
  return g_test_run ();
}
