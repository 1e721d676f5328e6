/* Tests that the charts of the Kernel and Compare pages follow their choosers. */
#include "tests/ui/driver.h"

static void
test_profile_opens_on_kernel_page (void)
{
  g_autofree char *path = write_scratch_file (
      "details.csv",
      "ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n"
      "0,copy,Duration,us,10\n0,copy,Compute (SM) Throughput,%,12\n0,copy,Memory Throughput,%,91\n"
      "1,solve,Duration,us,90\n1,solve,Compute (SM) Throughput,%,85\n1,solve,Memory Throughput,%,7\n");
  WgWindow *window = driver_open_window (path);
  GtkWidget *chooser_label;

  driver_wait_until (driver_chart_has_text (window, "utilization", "85.0%"));
  driver_wait_until (driver_find_label (window, "Hover over a bar to see what it measures.") != NULL);
  driver_wait_until ((chooser_label = driver_find_label (driver_get_pane (window, "diagnosis"), "solve"))
                     != NULL);
  gtk_widget_activate_action (chooser_label, "option.kernel", "s", "copy");
  driver_wait_until (driver_chart_has_text (window, "utilization", "91.0%"));
  g_assert_cmpstr (driver_get_selection_text (window), ==, "family|kernel=copy|copy");
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_status_names_every_displayed_run (void)
{
  const char *header = "ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n";
  g_autofree char *slow_csv = g_strconcat (header, "0,k,Duration,us,90\n0,k,Memory Throughput,%,7\n", NULL);
  g_autofree char *fast_csv = g_strconcat (header, "0,k,Duration,us,10\n0,k,Memory Throughput,%,91\n", NULL);
  g_autofree char *path = write_scratch_file ("pair/slow.csv", slow_csv);
  g_autofree char *directory = g_path_get_dirname (path);
  WgWindow *window;

  g_free (write_scratch_file ("pair/fast.csv", fast_csv));
  window = driver_open_window (directory);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.page", "s", "explore");
  driver_wait_until (driver_find_label (window, "Showing run: fast; slow."));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_cpu_trace_with_table_opens_on_timeline (void)
{
  g_autofree char *path = write_scratch_file (
      "cpu/trace.json", "{\"traceEvents\": [{\"ph\": \"X\", \"cat\": \"cpu_op\", \"name\": \"aten::mm\", "
                        "\"pid\": 1, \"tid\": 1, \"ts\": 10, \"dur\": 50}]}");
  g_autofree char *directory = g_path_get_dirname (path);
  WgWindow *window;

  g_free (write_scratch_file ("cpu/notes.csv", "size,time\n1,2\n2,5\n"));
  window = driver_open_window (directory);
  driver_wait_until (driver_chart_has_text (window, "timeline", "aten::mm"));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_compare_panes_follow_choosers (void)
{
  WgWindow *window = driver_open_window (get_fixture_path ("experiments/simulator"));

  driver_wait_until (driver_find_label (window, "Compare") != NULL);
  driver_click_label (window, "Compare");
  driver_wait_until (driver_chart_has_text (window, "compare-breakdown", "bfs"));
  gtk_widget_activate_action (GTK_WIDGET (driver_get_pane (window, "compare")), "option.with", "s", "gto");
  driver_wait_until (driver_chart_has_text (window, "compare-breakdown", "1.47x lower"));
  driver_click_label (window, "Swap");
  driver_wait_until (driver_chart_has_text (window, "compare-breakdown", "1.47x higher"));
  driver_click_region (window, "compare-breakdown", "bfs", NULL);
  driver_wait_until (driver_chart_has_text (window, "compare", "Cycles: base is 1.47x higher than gto"));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_single_row_breakdown_is_hidden (void)
{
  WgWindow *window = driver_open_window (NULL);
  GtkWidget *headline, *breakdown;

  driver_click_label (window, "Sample Study");
  driver_wait_until (driver_chart_has_text (window, "bars", "12,595"));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.page", "s", "compare");
  driver_wait_until (driver_chart_has_text (window, "compare-breakdown", "transposeNaive<32>"));
  headline = GTK_WIDGET (driver_get_pane (window, "compare"));
  breakdown = GTK_WIDGET (driver_get_pane (window, "compare-breakdown"));
  gtk_widget_activate_action (headline, "option.by", "s", "kernel");
  driver_wait_until (!gtk_widget_get_mapped (breakdown));
  gtk_widget_activate_action (headline, "option.by", "s", "run");
  driver_wait_until (gtk_widget_get_mapped (breakdown));
  gtk_window_destroy (GTK_WINDOW (window));
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/window/profile-opens-on-kernel-page", test_profile_opens_on_kernel_page);
  g_test_add_func ("/window/status-names-every-displayed-run", test_status_names_every_displayed_run);
  g_test_add_func ("/window/cpu-trace-with-table-opens-on-timeline",
                   test_cpu_trace_with_table_opens_on_timeline);
  g_test_add_func ("/window/compare-panes-follow-choosers", test_compare_panes_follow_choosers);
  g_test_add_func ("/window/single-row-breakdown-is-hidden", test_single_row_breakdown_is_hidden);
  return g_test_run ();
}
