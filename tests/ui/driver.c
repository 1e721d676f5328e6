#include "tests/ui/driver.h"

#include "model/study/predicate-format.h"
#include "ui/application/application.h"
#include "ui/chart/chart-view-private.h"
#include "ui/session/locations.h"

#define MAX_DIALOG_WIDTH 1024
/* Leaves 32 pixels for the panel of the desktop. */
#define MAX_DIALOG_HEIGHT 568
#define POLL_INTERVAL_US 2000
/* Long enough to draw a frame and to receive the events of the X server. */
#define EVENT_DELAY_MS 120

static GtkApplication *application;

void
driver_init (int *argc, char ***argv)
{
  g_test_init (argc, argv, NULL);
  application = wg_application_new ();
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
}

void
driver_iterate_main_loop (gint64 deadline, const char *condition_text)
{
  if (g_get_monotonic_time () > deadline)
    g_error ("Timeout while waiting for: %s", condition_text);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (POLL_INTERVAL_US);
}

static void
process_pending_events (void)
{
  gint64 end_time = g_get_monotonic_time () + EVENT_DELAY_MS * G_TIME_SPAN_MILLISECOND;
  /* On a slow machine, the next frame of an animation is always pending. */
  gint64 max_end_time = end_time + 3 * G_TIME_SPAN_SECOND;

  gdk_display_sync (gdk_display_get_default ());
  driver_wait_until (g_get_monotonic_time () > (g_main_context_pending (NULL) ? max_end_time : end_time));
}

void
driver_run_xdotool (const char *format, ...)
{
  g_autoptr (GString) command = g_string_new ("xdotool ");
  g_autoptr (GSubprocess) process = NULL;
  g_auto (GStrv) argv = NULL;
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (command, format, arguments);
  va_end (arguments);
  g_assert_true (g_shell_parse_argv (command->str, NULL, &argv, NULL));
  process = g_subprocess_newv ((const char *const *) argv, G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL);
  g_assert_nonnull (process);
  driver_wait_until (g_subprocess_get_identifier (process) == NULL);
  process_pending_events ();
}

GtkWindow *
driver_find_window (const char *title)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *item = windows; item != NULL; item = item->next)
    if (gtk_widget_get_mapped (item->data) && gtk_window_get_title (item->data) != NULL
        && g_str_has_suffix (gtk_window_get_title (item->data), title))
      return item->data;
  return NULL;
}

GtkWindow *
driver_focus_window (const char *title)
{
  g_autofree char *pattern = g_regex_escape_string (title, -1);
  GtkWindow *window;

  driver_wait_until ((window = driver_find_window (title)) != NULL);
  driver_run_xdotool ("search --sync --onlyvisible --name '%s$' windowfocus --sync", pattern);
  if (!WG_IS_WINDOW (window) && !GTK_IS_FILE_CHOOSER (window))
    {
      g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window)), <=, MAX_DIALOG_WIDTH);
      g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (window)), <=, MAX_DIALOG_HEIGHT);
    }
  return window;
}

WgWindow *
driver_open_window (const char *path)
{
  g_autoptr (GFile) location = path != NULL ? g_file_new_for_commandline_arg (path) : NULL;
  g_autoptr (GPtrArray) locations = location != NULL ? wg_locations_new (location) : NULL;
  WgWindow *window = wg_window_new (application, locations);

  gtk_window_present (GTK_WINDOW (window));
  driver_wait_until (path == NULL || wg_state_get_study (wg_window_get_state (window)) != NULL);
  driver_focus_window ("Warpglass");
  return window;
}

static gboolean
has_entry_text (GtkWindow *dialog, const char *path)
{
  GtkWidget *focus = gtk_window_get_focus (dialog);

  return GTK_IS_EDITABLE (focus) && g_str_equal (gtk_editable_get_text (GTK_EDITABLE (focus)), path);
}

/* The dialog autocompletes typed names, and ignores Enter until it has listed the directory. */
void
driver_choose_file (const char *title, const char *path)
{
  GtkWindow *dialog = driver_focus_window (title);

  if (!GTK_IS_EDITABLE (gtk_window_get_focus (dialog)))
    driver_run_xdotool ("key ctrl+l");
  driver_wait_until (GTK_IS_EDITABLE (gtk_window_get_focus (dialog)));
  gtk_editable_set_text (GTK_EDITABLE (gtk_window_get_focus (dialog)), path);
  process_pending_events ();
  g_assert_true (has_entry_text (dialog, path));
  driver_wait_until (driver_find_window (title) == NULL
                     || (driver_run_xdotool ("key Return"), process_pending_events (), FALSE));
}

static GtkWidget *
find_widget (GtkWidget *widget, gboolean (*match_func) (GtkWidget *, const char *), const char *search_text)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (match_func (widget, search_text))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_widget (child, match_func, search_text);
  return found;
}

static gboolean
is_label_with_text (GtkWidget *widget, const char *text)
{
  return GTK_IS_LABEL (widget) && g_str_equal (gtk_label_get_text (GTK_LABEL (widget)), text);
}

static gboolean
is_view_of_chart (GtkWidget *widget, const char *chart_name)
{
  return WG_IS_CHART_VIEW (widget) && WG_CHART_VIEW (widget)->chart != NULL
         && g_str_equal (WG_CHART_VIEW (widget)->chart->type->name, chart_name);
}

GtkWidget *
driver_find_label (gpointer root, const char *text)
{
  return find_widget (root, is_label_with_text, text);
}

static WgChartView *
find_view (WgWindow *window, const char *chart_name)
{
  return (WgChartView *) find_widget (GTK_WIDGET (window), is_view_of_chart, chart_name);
}

/* Without a window manager, every window is at the screen origin. */
static WgPoint
compute_screen_point (GtkWidget *widget, WgPoint point)
{
  GtkNative *native = gtk_widget_get_native (widget);
  GdkSurface *surface = gtk_native_get_surface (native);
  graphene_point_t window_point;
  WgPoint offset;

  g_assert_true (gtk_widget_compute_point (widget, GTK_WIDGET (native),
                                           &GRAPHENE_POINT_INIT (point.x, point.y), &window_point));
  gtk_native_get_surface_transform (native, &offset.x, &offset.y);
  if (GDK_IS_POPUP (surface))
    offset = (WgPoint){ offset.x + gdk_popup_get_position_x (GDK_POPUP (surface)),
                        offset.y + gdk_popup_get_position_y (GDK_POPUP (surface)) };
  return (WgPoint){ window_point.x + offset.x, window_point.y + offset.y };
}

gboolean
driver_move_pointer (GtkWidget *widget, WgPoint point)
{
  WgPoint target = compute_screen_point (widget, point), current;

  /* Moves in two steps, because GTK receives no motion event if the pointer is already at the target. */
  driver_run_xdotool ("mousemove %d %d mousemove_relative 1 0", (int) target.x - 1, (int) target.y);
  current = compute_screen_point (widget, point);
  return current.x == target.x && current.y == target.y
         && (gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_PRELIGHT) != 0;
}

void
driver_click_point (GtkWidget *widget, WgPoint point, const char *modifier)
{
  g_autofree char *command = modifier != NULL
                                 ? g_strdup_printf ("xdotool keydown %s click 1 keyup %s", modifier, modifier)
                                 : g_strdup ("xdotool click 1");

  /* A newly mapped widget has no allocation until the next frame. */
  process_pending_events ();
  driver_wait_until (driver_move_pointer (widget, point));
  /* The main loop does not run meanwhile, so the widget cannot move before the click arrives. */
  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, NULL, NULL));
  process_pending_events ();
}

void
driver_click_widget (GtkWidget *widget)
{
  driver_wait_until (gtk_widget_get_width (widget) > 0);
  driver_click_point (
      widget, (WgPoint){ gtk_widget_get_width (widget) / 2.0, gtk_widget_get_height (widget) / 2.0 }, NULL);
}

void
driver_click_label (gpointer root, const char *text)
{
  GtkWidget *label;

  driver_wait_until ((label = driver_find_label (root, text)) != NULL);
  driver_click_widget (label);
}

WgChartPane *
driver_get_pane (WgWindow *window, const char *chart_name)
{
  driver_wait_until (find_view (window, chart_name) != NULL);
  return WG_CHART_PANE (
      gtk_widget_get_ancestor (GTK_WIDGET (find_view (window, chart_name)), WG_TYPE_CHART_PANE));
}

WgChart *
driver_get_chart (WgWindow *window, const char *chart_name)
{
  driver_wait_until (find_view (window, chart_name) != NULL);
  return find_view (window, chart_name)->chart;
}

gboolean
driver_chart_has_text (WgWindow *window, const char *chart_name, const char *text)
{
  const WgChartView *view = find_view (window, chart_name);

  return view != NULL && view->scene != NULL && view->render_node != NULL
         && find_text_shape (view->scene, text) != NULL;
}

void
driver_click_region (WgWindow *window, const char *chart_name, const char *tooltip_prefix,
                     const char *modifier)
{
  g_autoptr (GString) tooltip_titles = g_string_new (NULL);
  WgChartView *view;

  driver_wait_until ((view = find_view (window, chart_name)) != NULL && view->render_node != NULL);
  for (guint i = 0; i < view->scene->regions->len; i++)
    {
      const WgRegion *region = wg_scene_get_region (view->scene, i);
      g_autofree char *tooltip = view->chart->type->get_tooltip (view->chart, region);

      if (tooltip != NULL && g_str_has_prefix (tooltip, tooltip_prefix))
        {
          driver_click_point (GTK_WIDGET (view), wg_region_get_center (region), modifier);
          return;
        }
      if (tooltip != NULL)
        g_string_append_printf (tooltip_titles, "\n%.*s", (int) strcspn (tooltip, "\n"), tooltip);
    }
  g_error ("“%s” has nothing called “%s”, only:%s", chart_name, tooltip_prefix, tooltip_titles->str);
}

const char *
driver_get_selection_text (WgWindow *window)
{
  const WgSelection *selection = wg_state_get_selection (wg_window_get_state (window));
  g_autoptr (GString) selection_text = g_string_new (NULL);

  for (guint i = 0; i < wg_selection_get_count (selection); i++)
    {
      g_autofree char *text = wg_predicate_to_text (wg_selection_get_predicate (selection, i));

      g_string_append_printf (selection_text, "%s%s", i > 0 ? ";" : "", text);
    }
  return wg_intern_text (selection_text->str);
}
