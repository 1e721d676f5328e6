/* Measures the latency of the application window from a gesture to the painted frame.
 * Usage: window start | window click PATH | window scroll PATH PAGE CHART | window stalls PATH
 *        | window control PATH | window pages PATH */
#include <time.h>

#include "app/startup.h"
#include "model/import/loader.h"
#include "tests/benchmark/frames.h"
#include "tests/benchmark/samples.h"
#include "ui/application/application.h"
#include "ui/chart/chart-pane-private.h"
#include "ui/chart/chart-view-private.h"
#include "ui/figures/figures-page-private.h"
#include "ui/session/locations.h"
#include "ui/window/window.h"

/* Longer than one frame, so that GTK starts the next frame immediately. */
#define PAUSE_MS 20
/* Longer than AUTOSAVE_DELAY_MS. */
#define LONG_PAUSE_MS 600
#define SCROLL_STEPS 40
#define SCROLL_PIXELS 54
#define CONTROL_ROUNDS 7

static void
collect_mapped_widgets (GtkWidget *widget, GType type, GPtrArray *widgets)
{
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type) && gtk_widget_get_mapped (widget))
    g_ptr_array_add (widgets, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    collect_mapped_widgets (child, type, widgets);
}

static GPtrArray *
list_views (GtkWidget *window)
{
  GPtrArray *views = g_ptr_array_new ();

  collect_mapped_widgets (window, WG_TYPE_CHART_VIEW, views);
  return views;
}

/* Returns NULL if no widget of @type is visible. */
static gpointer
find_mapped_widget (GtkWidget *window, GType type)
{
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();

  collect_mapped_widgets (window, type, widgets);
  return widgets->len > 0 ? widgets->pdata[0] : NULL;
}

/* Returns the names of the pages that have data. */
static GStrv
list_pages (GtkWidget *window)
{
  g_autoptr (GListModel) pages =
      G_LIST_MODEL (adw_view_stack_get_pages (find_mapped_widget (window, ADW_TYPE_VIEW_STACK)));
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < g_list_model_get_n_items (pages); i++)
    {
      g_autoptr (AdwViewStackPage) page = g_list_model_get_item (pages, i);

      if (gtk_widget_get_visible (adw_view_stack_page_get_child (page)))
        g_strv_builder_add (names, adw_view_stack_page_get_name (page));
    }
  return g_strv_builder_end (names);
}

/* The chart of a view is NULL while its queries run on a worker thread. */
static gboolean
are_charts_painted (GtkWidget *window)
{
  g_autoptr (GPtrArray) views = list_views (window);

  for (guint i = 0; i < views->len; i++)
    if (WG_CHART_VIEW (views->pdata[i])->chart == NULL
        || WG_CHART_VIEW (views->pdata[i])->render_node == NULL)
      return FALSE;
  return views->len > 0 || find_mapped_widget (window, WG_TYPE_FIGURES_PAGE) != NULL;
}

static void
wait_for_charts (GtkWidget *window)
{
  do
    wait_for_frame (window);
  while (!are_charts_painted (window));
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

static void
run_main_loop (guint duration_ms)
{
  gboolean has_elapsed = FALSE;

  g_timeout_add_once (duration_ms, set_flag, &has_elapsed);
  while (!has_elapsed)
    g_main_context_iteration (NULL, TRUE);
}

/* Runs the main loop until the charts are painted and the process uses at most 50% of one core during
 * @interval_ms. */
static void
wait_until_idle (GtkWidget *window, guint interval_ms)
{
  clock_t start_cpu_time;

  do
    {
      start_cpu_time = clock ();
      run_main_loop (interval_ms);
    }
  while (!are_charts_painted (window)
         || (clock () - start_cpu_time) * 1000.0 / CLOCKS_PER_SEC > interval_ms / 2.0);
}

static void
measure_clicks (GtkWidget *window, WgChartView *view)
{
  WgState *state = wg_window_get_state (WG_WINDOW (window));
  const char *name = view->chart->type->name;

  for (guint click_index = 0;
       click_index < CLICKS_PER_CHART && wg_chart_view_get_scene (view)->regions->len > 0; click_index++)
    {
      const WgScene *scene = wg_chart_view_get_scene (view);
      WgRegion region =
          *wg_scene_get_region (scene, get_click_region_index (click_index, scene->regions->len));
      gint64 start_time = g_get_monotonic_time ();

      if (wg_chart_view_send_gesture (view, (WgGesture){ WG_GESTURE_CLICK, &region }, 0))
        {
          wait_for_frame (window);
          print_elapsed_time ("response", name, start_time);
          if (!are_charts_painted (window))
            wait_for_charts (window);
          print_elapsed_time ("click", name, start_time);
        }
      wg_state_clear_selection (state);
      wait_until_idle (window, 3 * PAUSE_MS);
    }
}

/* If the chart does not scroll, measures zooming in from its full extent instead. */
static void
measure_scrolling (GtkWidget *window, WgChartView *view)
{
  GtkWidget *widget = GTK_WIDGET (view);
  const char *name = view->chart->type->name;

  for (guint step = 0; step < SCROLL_STEPS; step++)
    {
      const WgChart *chart = view->chart;
      WgGesture zoom_gesture = { WG_GESTURE_ZOOM, .point = { gtk_widget_get_width (widget) / 2.0 },
                                 .amount = 1.2 };
      double scroll_distance = chart->scroll_extent * step / SCROLL_STEPS - chart->scroll_offset;
      gint64 start_time = g_get_monotonic_time ();

      if (chart->scroll_extent > chart->scroll_page_size)
        wg_chart_view_scroll_by (view, step % 2 == 0 ? scroll_distance : SCROLL_PIXELS);
      else if (!wg_chart_view_send_gesture (view, zoom_gesture, 0))
        return;
      wait_for_charts (window);
      print_elapsed_time ("frame", name, start_time);
      wait_until_idle (window, PAUSE_MS);
    }
}

/* Measures showing each page, and then clicking and scrolling each of its charts. */
static void
measure_pages (GtkWidget *window)
{
  g_auto (GStrv) pages = list_pages (window);

  for (char **page = pages; *page != NULL; page++)
    {
      gint64 start_time = g_get_monotonic_time ();
      g_autoptr (GPtrArray) views = NULL;

      gtk_widget_activate_action (window, "win.page", "s", *page);
      gtk_widget_queue_draw (window);
      wait_for_charts (window);
      print_elapsed_time ("page", *page, start_time);
      wait_until_idle (window, LONG_PAUSE_MS);
      views = list_views (window);
      for (guint i = 0; i < views->len; i++)
        if (gtk_widget_get_mapped (views->pdata[i]))
          {
            measure_clicks (window, views->pdata[i]);
            measure_scrolling (window, views->pdata[i]);
          }
    }
}

/* Measures changes to the options of the first figure. @window must open on the Figures page. */
static void
measure_controls (GtkWidget *window)
{
  static const char *const changes[][2] = { { "option.mark", "point" },
                                            { "option.mark", "bar" },
                                            { "option.summary", "geomean" },
                                            { "option.summary", "none" } };
  WgFiguresPage *page;

  do
    run_main_loop (LONG_PAUSE_MS);
  while ((page = find_mapped_widget (window, WG_TYPE_FIGURES_PAGE)) == NULL);
  for (guint i = 0; i < CONTROL_ROUNDS * G_N_ELEMENTS (changes); i++)
    {
      const char *const *change = changes[i % G_N_ELEMENTS (changes)];
      gint64 start_time = g_get_monotonic_time ();

      if (!gtk_widget_activate_action (GTK_WIDGET (page->option_bar), change[0], "s", change[1]))
        g_error ("The figure has no action %s", change[0]);
      wait_for_frame (window);
      print_elapsed_time ("control", change[1], start_time);
      run_main_loop (5 * PAUSE_MS);
    }
}

/* Records the maximum interval between two iterations of the main loop. */
typedef struct
{
  gint64 last_tick_time, max_interval;
} StallMonitor;

static gboolean
on_monitor_tick (gpointer data)
{
  StallMonitor *monitor = data;
  gint64 now = g_get_monotonic_time ();

  monitor->max_interval = MAX (monitor->max_interval, now - monitor->last_tick_time);
  monitor->last_tick_time = now;
  return G_SOURCE_CONTINUE;
}

/* Waits until the process is idle, then prints and resets the maximum stall since the previous call. */
static void
print_max_stall (GtkWidget *window, StallMonitor *monitor, const char *gesture, const char *subject)
{
  g_autofree char *name = g_strconcat (gesture, "-", subject, NULL);

  wait_until_idle (window, 5 * PAUSE_MS);
  print_elapsed_time ("stall", name, g_get_monotonic_time () - monitor->max_interval);
  monitor->max_interval = 0;
}

static void
close_dialogs (GtkWidget *window)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *item = windows; item != NULL; item = item->next)
    if (gtk_window_get_transient_for (item->data) == GTK_WINDOW (window))
      gtk_window_destroy (item->data);
}

static void
measure_view_stalls (GtkWidget *window, StallMonitor *monitor, WgChartView *view)
{
  const char *name = view->chart->type->name;
  const WgScene *scene = wg_chart_view_get_scene (view);

  if (scene->regions->len > 0)
    {
      WgRegion region = *wg_scene_get_region (scene, scene->regions->len / 2);

      wg_chart_view_send_gesture (view, (WgGesture){ WG_GESTURE_CLICK, &region }, 0);
      print_max_stall (window, monitor, "click", name);
      wg_state_clear_selection (wg_window_get_state (WG_WINDOW (window)));
      print_max_stall (window, monitor, "clear", name);
    }
  if (wg_chart_find_option (view->chart, "find") != NULL)
    {
      g_signal_emit_by_name (
          WG_CHART_PANE (gtk_widget_get_ancestor (GTK_WIDGET (view), WG_TYPE_CHART_PANE))->option_bar,
          "command", "find", "ld");
      print_max_stall (window, monitor, "find", name);
    }
  wg_chart_view_scroll_by (view, SCROLL_PIXELS);
  print_max_stall (window, monitor, "scroll", name);
  gtk_widget_activate_action (GTK_WIDGET (view), "pane.export", NULL);
  print_max_stall (window, monitor, "export", name);
  close_dialogs (window);
}

/* Opens @locations in the already visible @window, then exercises every chart on every page. */
static void
measure_stalls (GtkWidget *window, GPtrArray *locations)
{
  StallMonitor monitor = { g_get_monotonic_time () };
  guint source_id = g_timeout_add_full (G_PRIORITY_HIGH, 1, on_monitor_tick, &monitor, NULL);
  g_auto (GStrv) pages = NULL;

  wg_window_open_locations (WG_WINDOW (window), locations);
  wait_until_idle (window, LONG_PAUSE_MS);
  print_max_stall (window, &monitor, "open", "file");
  pages = list_pages (window);
  for (char **page = pages; *page != NULL; page++)
    {
      g_autoptr (GPtrArray) views = NULL;

      gtk_widget_activate_action (window, "win.page", "s", *page);
      print_max_stall (window, &monitor, "show", *page);
      views = list_views (window);
      for (guint i = 0; i < views->len; i++)
        if (gtk_widget_get_mapped (views->pdata[i]))
          measure_view_stalls (window, &monitor, views->pdata[i]);
    }
  g_source_remove (source_id);
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) arguments = wg_init_program (argv);
  g_autoptr (GtkApplication) application = wg_application_new ();
  g_autoptr (GFile) location = argc > 2 ? g_file_new_for_path (arguments[2]) : wg_sample_get_location ();
  g_autoptr (GPtrArray) locations = wg_locations_new (location);
  g_autoptr (GPtrArray) views = NULL;
  g_autoptr (GVariantDict) options = g_variant_dict_new (NULL);
  GtkWidget *window;
  int status;

  /* Reproduces the steps of g_application_run (). */
  g_signal_emit_by_name (application, "handle-local-options", options, &status);
  if (argc < 2 || !g_application_register (G_APPLICATION (application), NULL, NULL))
    return 1;
  if (g_str_equal (arguments[1], "stalls"))
    {
      window = GTK_WIDGET (wg_window_new (application, NULL));
      gtk_window_present (GTK_WINDOW (window));
      wait_for_frame (window);
      measure_stalls (window, locations);
      gtk_window_destroy (GTK_WINDOW (window));
      return 0;
    }
  window = GTK_WIDGET (wg_window_new (application, locations));
  wg_window_check_recovery (WG_WINDOW (window));
  gtk_window_set_default_size (GTK_WINDOW (window), WINDOW_WIDTH, WINDOW_HEIGHT);
  wg_window_present_when_loaded (WG_WINDOW (window));
  if (g_str_equal (arguments[1], "control"))
    {
      measure_controls (window);
      gtk_window_destroy (GTK_WINDOW (window));
      return 0;
    }
  wait_for_charts (window);
  print_elapsed_time ("shown", "window", 0);

  if (argc > 4)
    gtk_widget_activate_action (window, "win.page", "s", arguments[3]);
  if (argc > 2)
    wait_until_idle (window, LONG_PAUSE_MS);
  if (g_str_equal (arguments[1], "pages"))
    measure_pages (window);
  views = list_views (window);
  for (guint i = 0; i < views->len; i++)
    {
      WgChartView *view = views->pdata[i];

      if (g_str_equal (arguments[1], "click"))
        measure_clicks (window, view);
      else if (argc > 4 && g_str_equal (arguments[4], view->chart->type->name))
        {
          gtk_widget_activate_action (GTK_WIDGET (view), "board.maximize", "s", arguments[4]);
          /* The top rows alone need no scrolling. */
          if (view->chart != NULL && wg_chart_find_option (view->chart, "top") != NULL)
            gtk_widget_activate_action (
                GTK_WIDGET (WG_CHART_PANE (gtk_widget_get_ancestor (GTK_WIDGET (view), WG_TYPE_CHART_PANE))
                                ->option_bar),
                "option.top", "s", "all");
          wait_until_idle (window, LONG_PAUSE_MS);
          measure_scrolling (window, view);
        }
    }
  gtk_window_destroy (GTK_WINDOW (window));
  return 0;
}
