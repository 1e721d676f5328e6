/* Tests that a click in one view filters the other views. The campaign fixture is small enough to count
 * manually. */
#include "charts/figure/figure.h"
#include "tests/ui/driver.h"
#include "ui/chart/chart-pane-private.h"
#include "ui/chart/chart-view-private.h"
#include "ui/chart/export-dialog.h"

#define assert_selection(window, text)                                                                       \
  driver_wait_until (g_str_equal (driver_get_selection_text (window), text))

static char *
read_export (const char *path)
{
  char *contents = NULL;

  driver_wait_until (g_file_get_contents (path, &contents, NULL, NULL));
  return contents;
}

static void
export_through_dialog (const char *path)
{
  driver_focus_window ("Warpglass");
  driver_run_xdotool ("key ctrl+e");
  driver_focus_window ("Export");
  driver_run_xdotool ("key Return");
  driver_choose_file ("Export Chart", path);
}

static void
test_click_filters_charts_and_export (void)
{
  WgWindow *window = driver_open_window (NULL);
  g_autofree char *png_path = g_build_filename (g_get_home_dir (), "chart.png", NULL);
  g_autofree char *svg_path = g_build_filename (g_get_home_dir (), "chart.svg", NULL);
  g_autofree char *png = NULL, *svg = NULL;
  g_autoptr (GdkTexture) image = NULL;

  driver_run_xdotool ("key ctrl+o");
  driver_choose_file ("Open Files", get_fixture_path ("window/campaign.csv"));
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 15"));
  driver_focus_window ("Warpglass");
  /* 4 of 8 injections into scale<1> and 1 of 7 injections into sum<2> caused an SDC. */
  g_assert_true (driver_chart_has_text (window, "bars", "50.0%")
                 && driver_chart_has_text (window, "bars", "14.3%"));

  driver_click_region (window, "pies", "ld · SDC", NULL);
  assert_selection (window, "opcode|severity=ld|sdc");
  driver_wait_until (driver_chart_has_text (window, "bars", "n = 3")
                     && driver_chart_has_text (window, "bars", "n = 1"));
  g_assert_true (driver_chart_has_text (window, "pies", "n = 15"));
  driver_run_xdotool ("key Escape");
  assert_selection (window, "");

  driver_click_region (window, "bars", "sum<2>", NULL);
  assert_selection (window, "family|kernel=sum|sum<2>");
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 7"));
  g_assert_true (driver_chart_has_text (window, "pies", "n = 5")
                 && driver_chart_has_text (window, "pies", "n = 2")
                 && !driver_chart_has_text (window, "pies", "add"));
  driver_click_label (window, "kernel: sum<2>");
  assert_selection (window, "");

  driver_click_region (window, "code", "demo, line 11", NULL);
  assert_selection (window, "file|line=demo|11");
  driver_wait_until (driver_chart_has_text (window, "bars", "25.0%"));
  g_assert_true (driver_chart_has_text (window, "pies", "n = 4")
                 && !driver_chart_has_text (window, "pies", "ld"));

  export_through_dialog (png_path);
  png = read_export (png_path);
  image = gdk_texture_new_from_filename (png_path, NULL);
  g_assert_cmpint (gdk_texture_get_width (image), ==, 1800);

  export_through_dialog (svg_path);
  svg = read_export (svg_path);
  g_assert_nonnull (strstr (svg, ">add</text>"));
  gtk_window_destroy (GTK_WINDOW (window));
}

/* The entered file name has no extension, so the format selected in the dialog applies. */
static char *
export_in_format (WgExportFormat format)
{
  g_autofree char *entered_path = g_build_filename (g_get_home_dir (), "chosen", NULL);
  g_autofree char *path = g_strconcat (entered_path, ".", wg_export_format_get_extension (format), NULL);
  GtkWindow *dialog;

  driver_focus_window ("Warpglass");
  driver_run_xdotool ("key ctrl+e");
  dialog = driver_focus_window ("Export");
  gtk_drop_down_set_selected (
      GTK_DROP_DOWN (gtk_label_get_mnemonic_widget (GTK_LABEL (driver_find_label (dialog, "Format")))),
      format);
  driver_run_xdotool ("key Return");
  driver_choose_file ("Export Chart", entered_path);
  return read_export (path);
}

static void
test_export_writes_pdf_and_csv (void)
{
  WgWindow *window = driver_open_window (get_fixture_path ("window/campaign.csv"));
  g_autofree char *pdf = NULL, *csv = NULL;

  driver_click_region (window, "bars", "sum<2>", NULL);
  pdf = export_in_format (WG_EXPORT_FORMAT_PDF);
  g_assert_true (g_str_has_prefix (pdf, "%PDF-"));
  csv = export_in_format (WG_EXPORT_FORMAT_CSV);
  g_assert_nonnull (strstr (csv, "scale<1>,sdc_rate,%,50,"));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_modifiers_and_history_change_selection (void)
{
  WgWindow *window = driver_open_window (get_fixture_path ("window/campaign.csv"));

  driver_click_region (window, "code", "demo, line 10", NULL);
  driver_click_region (window, "code", "demo, line 21", "ctrl");
  assert_selection (window, "file|line=demo|10,demo|21");
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 6"));

  driver_click_region (window, "code", "demo, line 11", "shift");
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 11"));
  driver_run_xdotool ("key alt+Left");
  assert_selection (window, "file|line=demo|10,demo|21");
  driver_run_xdotool ("key alt+Right");
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 11"));

  driver_run_xdotool ("key Down Return");
  assert_selection (window, "file|line=demo|20");
  driver_run_xdotool ("key Return");
  assert_selection (window, "");
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_sidebar_selects_runs_and_findings (void)
{
  WgWindow *window = driver_open_window (NULL);

  driver_click_label (window, "Sample Study");
  driver_wait_until (driver_chart_has_text (window, "bars", "12,595"));
  driver_click_label (window, "titanx");
  assert_selection (window, "run=titanx");
  driver_wait_until (!driver_chart_has_text (window, "bars", "12,595"));

  driver_click_label (window, "rtx2060");
  driver_wait_until (driver_find_label (window, "32 transactions per warp, 4 ideal") != NULL);
  driver_click_label (window, "Bank conflicts");
  driver_wait_until (driver_find_label (window, "kernel: transposeTiled<32, 0>") != NULL);
  g_assert_nonnull (strstr (driver_get_selection_text (window), "source_file|source_line=tour.cu|27"));
  gtk_window_destroy (GTK_WINDOW (window));
}

/* With this row count, the study is rebuilt and first queried on worker threads. */
static void
test_large_study_updates_asynchronously (void)
{
  g_autoptr (GString) rows = g_string_new ("kernel,opcode,outcome,error\n");
  g_autofree char *path = NULL;
  WgWindow *window;

  for (int i = 0; i < 50000; i++)
    g_string_append (rows, "first,ld,SDC,0.5\nfirst,add,Masked,0\nsecond,ld,DUE,\n");
  path = write_scratch_file ("large.csv", rows->str);
  window = driver_open_window (path);
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 150,000"));
  driver_click_region (window, "bars", "second", NULL);
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 50,000")
                     && !driver_chart_has_text (window, "pies", "add"));

  wg_state_set_setting (wg_window_get_state (window), WG_SETTING_STUDY, WG_SETTING_THRESHOLD, "0.1");
  wg_state_set_setting (wg_window_get_state (window), WG_SETTING_ALIAS, "first", "renamed");
  wg_state_clear_selection (wg_window_get_state (window));
  driver_wait_until (driver_chart_has_text (window, "pies", "SDC, unacceptable")
                     && driver_chart_has_text (window, "bars", "renamed"));
  g_assert_true (driver_chart_has_text (window, "pies", "n = 150,000"));
  gtk_window_destroy (GTK_WINDOW (window));
}

/* For a large study, a pane without measured query durations uses a worker thread. */
static void
start_async_search (WgChartPane *pane, const char *text)
{
  wg_chart_pane_clear_query_durations (pane);
  g_signal_emit_by_name (pane->option_bar, "command", "find", text);
  g_assert_nonnull (pane->worker_chart);
}

/* Asserts that the view retains its render node until the worker has finished. */
static void
wait_for_worker (WgChartPane *pane)
{
  driver_wait_until (pane->worker_chart == NULL || pane->view->render_node == NULL);
  g_assert_null (pane->worker_chart);
}

static void
test_search_runs_on_worker (void)
{
  g_autoptr (GString) rows = g_string_new ("kernel,line,opcode,outcome\n");
  g_autofree char *path = NULL;
  WgChartPane *pane;
  WgWindow *window;

  for (int i = 0; i < 150000; i++)
    g_string_append_printf (rows, "only,%d,%s,SDC\n", i % 500 + 1, i % 100 == 99 ? "rsqrt" : "add");
  path = write_scratch_file ("lines.csv", rows->str);
  window = driver_open_window (path);
  driver_wait_until (driver_chart_has_text (window, "code", "1"));
  pane = driver_get_pane (window, "code");

  start_async_search (pane, "nothing");
  start_async_search (pane, ":400");
  wait_for_worker (pane);
  driver_wait_until (driver_chart_has_text (window, "code", "Match 1 of 1")
                     && driver_chart_has_text (window, "code", "400"));

  /* This search arrives while the queries run, before the new rows are laid out. */
  g_signal_emit_by_name (pane->option_bar, "option-set", "shares", "no");
  start_async_search (pane, "rsqrt");
  wait_for_worker (pane);
  driver_wait_until (driver_chart_has_text (window, "code", "Match 4 of 5"));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
record_current_thread (gpointer thread, GObject *object)
{
  g_atomic_pointer_set ((GThread **) thread, g_thread_self ());
}

/* The worker and the main thread race to release the dialog, so the test repeats 100 times. */
static void
test_export_dialog_is_disposed_on_main_thread (void)
{
  WgWindow *window = driver_open_window (get_fixture_path ("window/campaign.csv"));

  for (int i = 0; i < 100; i++)
    {
      GThread *dispose_thread = NULL;
      GtkWindow *dialog;

      wg_export_dialog_present (GTK_WIDGET (window), driver_get_chart (window, "bars"));
      dialog = driver_find_window ("Export");
      g_object_weak_ref (G_OBJECT (dialog), record_current_thread, &dispose_thread);
      gtk_window_destroy (dialog);
      while (g_atomic_pointer_get (&dispose_thread) == NULL)
        g_main_context_iteration (NULL, TRUE);
      g_assert_true (dispose_thread == g_thread_self ());
    }
  gtk_window_destroy (GTK_WINDOW (window));
}

static gboolean
get_clipboard_value (GdkClipboard *clipboard, GValue *value)
{
  GdkContentProvider *content = gdk_clipboard_get_content (clipboard);

  return content != NULL && gdk_content_provider_get_value (content, value, NULL);
}

static void
test_copy_sets_clipboard (void)
{
  WgWindow *window = driver_open_window (get_fixture_path ("window/campaign.csv"));
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (window));
  g_auto (GValue) image = G_VALUE_INIT;
  g_auto (GValue) text = G_VALUE_INIT;

  g_value_init (&image, GDK_TYPE_TEXTURE);
  g_value_init (&text, G_TYPE_STRING);
  driver_click_region (window, "bars", "sum<2>", NULL);
  driver_run_xdotool ("key ctrl+c");
  driver_wait_until (get_clipboard_value (clipboard, &image));
  g_assert_cmpint (gdk_texture_get_width (g_value_get_object (&image)), ==, 1800);

  gtk_widget_activate_action (gtk_window_get_focus (GTK_WINDOW (window)), "pane.copy-data", NULL);
  driver_wait_until (get_clipboard_value (clipboard, &text));
  g_assert_nonnull (strstr (g_value_get_string (&text), "scale<1>,sdc_rate,%,50,"));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_sidebar_selects_and_pools_conditions (void)
{
  g_autofree char *plain =
      write_scratch_file ("c/plain.csv", "kernel,opcode,outcome\nk,ld,SDC\nk,add,SDC\nk,add,DUE\n");
  g_autofree char *directory = g_path_get_dirname (plain);
  WgWindow *window;

  g_free (write_scratch_file ("c/hardened.csv", "kernel,opcode,outcome\nk,ld,Masked\nk,add,SDC\n"));
  window = driver_open_window (directory);
  driver_wait_until (driver_find_label (window, "Showing condition: plain."));
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 3"));
  driver_focus_window ("Warpglass");
  driver_click_label (window, "hardened");
  driver_wait_until (g_strcmp0 (driver_get_chart (window, "pies")->count_label, "2 of 5 injections") == 0);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.clear", NULL);
  driver_click_label (window, "Pool");
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 5"));
  driver_wait_until (driver_find_label (window, "Showing all data."));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_range_selection_filters_trace (void)
{
  WgWindow *window = driver_open_window (get_fixture_path ("chrome-trace/training.json"));

  driver_wait_until (driver_chart_has_text (window, "timeline", "Stream 9"));
  driver_click_region (window, "ranges", "forward", NULL);
  assert_selection (window, "range_path=ProfilerStep › forward");
  driver_wait_until (driver_chart_has_text (window, "steps", "Not selected")
                     && !driver_chart_has_text (window, "timeline", "Stream 9"));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_slider_sets_protection_budget (void)
{
  g_autofree char *path =
      write_scratch_file ("counts.csv", "opcode,masked,sdc\nld,100,900\nadd,1500,1500\nmov,5400,600\n");
  WgWindow *window = driver_open_window (path);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.page", "s", "faults");
  driver_wait_until (driver_chart_has_text (window, "protection", "SDC coverage 30.0% at 10.0% of the cost"));
  driver_focus_window ("Warpglass");
  gtk_widget_grab_focus (gtk_widget_get_ancestor (
      driver_find_label (driver_get_pane (window, "protection"), "Budget 20%"), GTK_TYPE_SCALE));
  driver_run_xdotool ("key Page_Up Page_Up");
  driver_wait_until (driver_chart_has_text (window, "protection", "SDC coverage 80.0% at 40.0% of the cost"));
  driver_click_label (driver_get_pane (window, "protection"), "Select Plan");
  driver_wait_until (strstr (driver_get_selection_text (window), "add") != NULL);
  g_assert_nonnull (strstr (driver_get_selection_text (window), "ld"));
  g_assert_null (strstr (driver_get_selection_text (window), "mov"));
  gtk_window_destroy (GTK_WINDOW (window));
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/window/click-filters-charts-and-export", test_click_filters_charts_and_export);
  g_test_add_func ("/window/export-writes-pdf-and-csv", test_export_writes_pdf_and_csv);
  g_test_add_func ("/window/modifiers-and-history-change-selection",
                   test_modifiers_and_history_change_selection);
  g_test_add_func ("/window/sidebar-selects-runs-and-findings", test_sidebar_selects_runs_and_findings);
  g_test_add_func ("/window/large-study-updates-asynchronously", test_large_study_updates_asynchronously);
  g_test_add_func ("/window/search-runs-on-worker", test_search_runs_on_worker);
  g_test_add_func ("/window/export-dialog-is-disposed-on-main-thread",
                   test_export_dialog_is_disposed_on_main_thread);
  g_test_add_func ("/window/copy-sets-clipboard", test_copy_sets_clipboard);
  g_test_add_func ("/window/sidebar-selects-and-pools-conditions", test_sidebar_selects_and_pools_conditions);
  g_test_add_func ("/window/range-selection-filters-trace", test_range_selection_filters_trace);
  g_test_add_func ("/window/slider-sets-protection-budget", test_slider_sets_protection_budget);
  return g_test_run ();
}
