/* Tests the window under tests/ui/in-weston. That compositor has no input devices, so the test uses actions.
 */
#include "model/import/loader.h"
#include "tests/ui/driver.h"
#include "ui/chart/chart-pane-private.h"
#include "ui/chart/chart-view-private.h"
#include "ui/session/locations.h"

static void
test_sample_fits_work_area_and_responds (void)
{
  g_autoptr (GFile) sample = wg_sample_get_location ();
  g_autoptr (GPtrArray) locations = wg_locations_new (sample);
  WgWindow *window = wg_window_new (GTK_APPLICATION (g_application_get_default ()), locations);
  GtkWidget *widget = GTK_WIDGET (window);
  int scale = (int) g_ascii_strtoll (g_getenv ("OUTPUT_SCALE"), NULL, 10);
  WgChartView *view;
  WgRegion region;

  wg_window_present_when_loaded (window);
  driver_wait_until (gtk_widget_get_scale_factor (widget) == scale
                     && driver_chart_has_text (window, "pies", "n = 6,000"));
  /* The height depends on whether the shell has created its panel yet. */
  driver_wait_until (gtk_window_is_maximized (GTK_WINDOW (window)) && gtk_widget_get_width (widget) == 1440
                     && gtk_widget_get_height (widget) <= 900);

  view = driver_get_pane (window, "pies")->view;
  region =
      *wg_scene_get_region (wg_chart_view_get_scene (view), wg_chart_view_get_scene (view)->regions->len / 2);
  g_assert_true (wg_chart_view_send_gesture (view, (WgGesture){ WG_GESTURE_CLICK, &region }, 0));
  driver_wait_until (driver_find_label (window, "Clear") != NULL && view->render_node != NULL);

  gtk_widget_activate_action (widget, "win.export", NULL);
  driver_wait_until (driver_find_window ("Export") != NULL);
  gtk_window_close (driver_find_window ("Export"));
  gtk_widget_activate_action (widget, "win.clear", NULL);
  gtk_widget_activate_action (widget, "win.page", "s", "time");
  driver_wait_until (driver_chart_has_text (window, "timeline", "GPU busy"));
  gtk_window_destroy (GTK_WINDOW (window));
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/wayland/sample-fits-work-area-and-responds", test_sample_fits_work_area_and_responds);
  return g_test_run ();
}
