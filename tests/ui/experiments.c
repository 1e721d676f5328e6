/* Window tests of parameters, the formula editor and refreshing. */
#include "model/import/loader.h"
#include "tests/support/study-factory.h"
#include "tests/ui/driver.h"

static char *
write_log (const char *name, guint cycle_count)
{
  g_autofree char *text = g_strdup_printf (
      "kernel_name = k\nkernel_launch_uid = 1\ngpu_sim_cycle = %u\ngpu_sim_insn = 64\n", cycle_count);
  g_autofree char *path = write_scratch_file (name, text);

  return g_path_get_dirname (path);
}

/* Returns the directory. */
static char *
write_sweep (void)
{
  g_free (write_log ("sweep/gemm-naive-n2.log", 800));
  g_free (write_log ("sweep/gemm-naive-n4.log", 3100));
  return write_log ("sweep/gemm-tiled-n4.log", 1300);
}

static const WgStudy *
get_study (WgWindow *window)
{
  return wg_state_get_study (wg_window_get_state (window));
}

static GtkWindow *
open_parameters_dialog (WgWindow *window)
{
  GtkWindow *dialog;

  g_action_group_activate_action (G_ACTION_GROUP (window), "parameters", NULL);
  dialog = driver_focus_window ("Parameters");
  driver_wait_until (driver_find_label (dialog, "tiled") != NULL);
  return dialog;
}

static void
test_parameters_dialog (void)
{
  g_autofree char *directory = write_sweep ();
  WgWindow *window = driver_open_window (directory);
  GtkWindow *dialog = open_parameters_dialog (window);

  driver_run_xdotool ("type '\tconfig'");
  driver_wait_until (driver_find_label (dialog, "The parameter name “config” is already in use") != NULL);
  driver_run_xdotool ("type _size");
  driver_run_xdotool ("key Return");
  driver_wait_until (wg_study_find_parameter (get_study (window), "config_size") != NULL);

  dialog = open_parameters_dialog (window);
  driver_run_xdotool ("type '*-{a}-n4.log'");
  driver_wait_until (driver_find_label (dialog, "Runs that match the pattern: 2 of 3") != NULL);
  g_assert_null (wg_study_find_parameter (get_study (window), "a"));
  driver_run_xdotool ("key Return");
  driver_wait_until (wg_study_find_parameter (get_study (window), "a") != NULL);
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_formula_completion (void)
{
  g_autofree char *directory = write_sweep ();
  WgWindow *window = driver_open_window (directory);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.page", "s", "explore");
  gtk_widget_activate_action (GTK_WIDGET (driver_get_pane (window, "bars")), "pane.new-formula", NULL);
  driver_focus_window ("New Formula");
  driver_run_xdotool ("type 'f\tgpu_sim_cy\t / po\tn, 3)\tcpe'");
  driver_run_xdotool ("key Return");
  driver_wait_until (wg_study_find_metric (get_study (window), "f") != NULL);
  g_assert_cmpstr (wg_study_find_metric (get_study (window), "f")->metric.formula, ==,
                   "gpu_sim_cycle / pow(n, 3) [cpe]");
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_sidebar (void)
{
  g_autofree char *directory = write_sweep ();
  WgWindow *window = driver_open_window (directory);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.page", "s", "explore");
  driver_click_label (window, "tiled");
  driver_wait_until (driver_chart_has_text (window, "bars", "1,300"));
  g_assert_cmpstr (driver_get_selection_text (window), ==, "config=tiled");
  driver_click_label (window, "gemm-naive-n4");
  driver_wait_until (driver_chart_has_text (window, "bars", "3,100"));
  g_assert_cmpstr (driver_get_selection_text (window), ==, "run=gemm-naive-n4");
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_short_run_names (void)
{
  g_autofree char *directory = write_log ("runs/results-mode-first-injections.log", 1);
  WgWindow *window;

  g_free (write_log ("runs/results-mode-second-injections.log", 2));
  window = driver_open_window (directory);
  driver_wait_until (driver_find_label (window, "first") != NULL
                     && driver_find_label (window, "second") != NULL);
  gtk_window_destroy (GTK_WINDOW (window));
}

static gboolean
is_marked_as_shown (WgWindow *window, const char *row_label)
{
  GtkWidget *label = driver_find_label (window, row_label);

  return label != NULL && gtk_widget_has_css_class (gtk_widget_get_prev_sibling (label), "shown");
}

/* Writes 96 campaigns of ten injections: 8 applications, 3 instruction groups and 4 fault models. */
static char *
write_campaigns (void)
{
  g_autofree char *directory = NULL;

  for (guint i = 0; i < 96; i++)
    {
      g_autofree char *name =
          g_strdup_printf ("logs/app%u/results-igid%u.bfm%u.10.txt", i / 12, 5 + i / 4 % 3, i % 4);
      g_autoptr (GString) text = g_string_new (NULL);
      g_autofree char *path = NULL;

      for (guint j = 0; j < 10; j++)
        g_string_append_printf (text, "_Z2k%uPi-0-%u-0.25-0.5:00000000000000a0:FFMA:33:23:1.5:%u:\n", i / 12,
                                10 * i + j, j < 3 ? 15 : 1);
      path = write_scratch_file (name, text->str);
      g_free (directory);
      directory = g_path_get_dirname (path);
    }
  return g_path_get_dirname (directory);
}

/* Counts among the 12 listed campaigns, which are those of the first application. */
static guint
count_marked_campaigns (WgWindow *window)
{
  guint count = 0;

  for (guint i = 0; i < 12; i++)
    {
      g_autofree char *label = g_strdup_printf ("app0/igid%u.bfm%u.10", 5 + i / 4, i % 4);

      g_assert_nonnull (driver_find_label (window, label));
      count += is_marked_as_shown (window, label);
    }
  return count;
}

static void
test_sidebar_marks_displayed_campaigns (void)
{
  g_autofree char *directory = write_campaigns ();
  WgWindow *window = driver_open_window (directory);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.page", "s", "explore");
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 80"));
  g_assert_nonnull (driver_find_label (window, "Applications"));
  g_assert_nonnull (driver_find_label (window, "Fault models"));
  g_assert_null (driver_find_label (window, "benchmark"));
  /* One of the 12 combinations of a fault model and an instruction group is displayed. */
  g_assert_cmpuint (count_marked_campaigns (window), ==, 1);
  g_assert_true (is_marked_as_shown (window, "app0") && is_marked_as_shown (window, "app1"));

  driver_click_label (window, "app1");
  driver_wait_until (driver_chart_has_text (window, "pies", "n = 10"));
  g_assert_true (!is_marked_as_shown (window, "app0") && is_marked_as_shown (window, "app1"));
  g_assert_cmpuint (count_marked_campaigns (window), ==, 0);
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_sidebar_does_not_mark_run_without_metric (void)
{
  const char *header = "ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n";
  g_autofree char *timed_text = g_strconcat (header, "0,copy,Duration,us,10\n", NULL);
  g_autofree char *counted_text = g_strconcat (header, "0,solve,Elapsed Cycles,cycle,90\n", NULL);
  g_autofree char *path = write_scratch_file ("profiles/timed.csv", timed_text);
  g_autofree char *directory = g_path_get_dirname (path);
  WgWindow *window;

  g_free (write_scratch_file ("profiles/counted.csv", counted_text));
  window = driver_open_window (directory);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.page", "s", "explore");
  gtk_widget_activate_action (GTK_WIDGET (driver_get_pane (window, "bars")), "board.maximize", "s", "bars");
  gtk_widget_activate_action (GTK_WIDGET (driver_get_pane (window, "bars")), "option.metric", "s",
                              "duration");
  driver_wait_until (driver_chart_has_text (window, "bars", "copy"));
  g_assert_true (is_marked_as_shown (window, "timed"));
  g_assert_false (is_marked_as_shown (window, "counted"));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_sidebar_marks_no_campaign_on_timeline (void)
{
  g_autoptr (GFile) sample = wg_sample_get_location ();
  g_autofree char *uri = g_file_get_uri (sample);
  WgWindow *window = driver_open_window (uri);

  driver_wait_until (is_marked_as_shown (window, "campaign-sum"));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.page", "s", "time");
  driver_wait_until (!is_marked_as_shown (window, "campaign-sum") && is_marked_as_shown (window, "rtx2060"));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_refresh (void)
{
  g_autofree char *directory = write_sweep ();
  g_autoptr (WgStudy) study = load_study_from_path (directory);
  g_autoptr (GFile) location = save_scratch_study (study, "study.warpglass");
  WgWindow *window;

  g_free (write_log ("sweep/gemm-tiled-n2.log", 500));
  window = driver_open_window (g_file_peek_path (location));
  driver_wait_until (driver_find_label (window, "Refresh") != NULL);
  g_assert_cmpuint (get_study (window)->runs->len, ==, 3);
  driver_run_xdotool ("key alt+f");
  driver_wait_until (get_study (window)->runs->len == 4 && driver_find_label (window, "Refresh") == NULL);
  assert_query_result (get_study (window), "config,n", "gpu_sim_cycle", "",
                       "naive,2,800\nnaive,4,3100\ntiled,2,500\ntiled,4,1300\n");
  gtk_window_destroy (GTK_WINDOW (window));
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/experiments/parameters-dialog", test_parameters_dialog);
  g_test_add_func ("/experiments/formula-completion", test_formula_completion);
  g_test_add_func ("/experiments/sidebar", test_sidebar);
  g_test_add_func ("/experiments/short-run-names", test_short_run_names);
  g_test_add_func ("/experiments/refresh", test_refresh);
  g_test_add_func ("/experiments/sidebar-marks-displayed-campaigns", test_sidebar_marks_displayed_campaigns);
  g_test_add_func ("/experiments/sidebar-does-not-mark-run-without-metric",
                   test_sidebar_does_not_mark_run_without_metric);
  g_test_add_func ("/experiments/sidebar-marks-no-campaign-on-timeline",
                   test_sidebar_marks_no_campaign_on_timeline);
  return g_test_run ();
}
