/* Hover, click, drag, scroll and tooltip handling of WgChartView. */
#include <math.h>

#include "ui/chart/chart-view-private.h"

#define DRAG_THRESHOLD 4
#define ZOOM_PER_NOTCH 1.3
#define PIXELS_PER_NOTCH 48
#define TOOLTIP_WIDTH_CHARS 64
#define MAX_TOOLTIP_TITLE_CHARS 400

static void
set_hovered_region (WgChartView *self, WgRegionRef region_ref)
{
  if (region_ref.is_set != self->hovered.is_set || region_ref.region.kind != self->hovered.region.kind
      || region_ref.region.index != self->hovered.region.index)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hovered = region_ref;
}

static const WgRegion *
pick_region (WgChartView *self, double x, double y)
{
  const WgScene *scene = wg_chart_view_get_scene (self);

  return scene != NULL ? wg_scene_find_region_at (scene, (WgPoint){ x, y }) : NULL;
}

static void
on_motion (WgChartView *self, double x, double y)
{
  self->pointer = (WgPoint){ x, y };
  self->has_pointer = TRUE;
  set_hovered_region (self, wg_region_ref_create (pick_region (self, x, y)));
}

static void
on_leave (WgChartView *self)
{
  self->has_pointer = FALSE;
  set_hovered_region (self, wg_region_ref_create (NULL));
}

static void
on_drag_begin (WgChartView *self, double x, double y)
{
  self->pressed = wg_region_ref_create (pick_region (self, x, y));
  self->is_dragging = FALSE;
  if (self->pressed.is_set)
    self->focused = self->pressed;
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static gboolean
send_pointer_gesture (WgChartView *self, WgGestureKind kind, GtkGestureDrag *drag, double dx, double dy)
{
  WgGesture gesture = { kind, self->pressed.is_set ? &self->pressed.region : NULL };

  gtk_gesture_drag_get_start_point (drag, &gesture.start.x, &gesture.start.y);
  gesture.point = (WgPoint){ gesture.start.x + dx, gesture.start.y + dy };
  return wg_chart_view_send_gesture (
      self, gesture, gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (drag)));
}

/* If the chart does not handle the drag, the release is treated as a click. */
static void
on_drag_update (WgChartView *self, double dx, double dy, GtkGestureDrag *drag)
{
  if (self->is_dragging || hypot (dx, dy) >= DRAG_THRESHOLD)
    self->is_dragging |= send_pointer_gesture (self, WG_GESTURE_DRAG, drag, dx, dy);
}

static void
on_drag_end (WgChartView *self, double dx, double dy, GtkGestureDrag *drag)
{
  if (self->is_dragging)
    send_pointer_gesture (self, WG_GESTURE_DROP, drag, dx, dy);
  else if (self->pressed.is_set)
    send_pointer_gesture (self, WG_GESTURE_CLICK, drag, 0, 0);
  self->is_dragging = FALSE;
}

/* Scrolling zooms if Ctrl is pressed or the chart does not scroll, and pans if Shift is pressed. */
static gboolean
on_scroll (WgChartView *self, double dx, double dy, GtkEventControllerScroll *scroll_controller)
{
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll_controller));
  double pixels_per_unit = gtk_event_controller_scroll_get_unit (scroll_controller) == GDK_SCROLL_UNIT_WHEEL
                               ? PIXELS_PER_NOTCH
                               : 1;
  gboolean is_horizontal = fabs (dx) > fabs (dy);

  if (self->chart == NULL)
    return FALSE;
  if (is_horizontal || (modifiers & GDK_SHIFT_MASK) != 0)
    return wg_chart_view_send_gesture (self,
                                       (WgGesture){ WG_GESTURE_PAN, .point = self->pointer,
                                                    .amount = (is_horizontal ? dx : dy) * pixels_per_unit },
                                       0);
  if ((modifiers & (GDK_CONTROL_MASK | GDK_META_MASK)) == 0
      && self->chart->scroll_extent > self->chart->scroll_page_size)
    return FALSE;
  return wg_chart_view_send_gesture (
      self,
      (WgGesture){ WG_GESTURE_ZOOM, .point = self->pointer,
                   .amount = pow (ZOOM_PER_NOTCH, -dy * pixels_per_unit / PIXELS_PER_NOTCH) },
      0);
}

static GtkWidget *
create_tooltip_label (const char *text)
{
  g_auto (GStrv) parts = g_strsplit (text, "\n", 2);
  const char *title = parts[0] != NULL ? parts[0] : "";
  g_autofree char *truncated_title =
      g_utf8_substring (title, 0, MIN (g_utf8_strlen (title, -1), MAX_TOOLTIP_TITLE_CHARS));
  gboolean has_body = parts[0] != NULL && parts[1] != NULL;
  g_autofree char *markup = g_markup_printf_escaped ("<b>%s%s</b>%s%s", truncated_title,
                                                     strlen (truncated_title) < strlen (title) ? "…" : "",
                                                     has_body ? "\n" : "", has_body ? parts[1] : "");

  return g_object_new (GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "max-width-chars", TOOLTIP_WIDTH_CHARS, "xalign", 0.0F, NULL);
}

/* A tooltip allocates the minimum width of its content, which is one character for a wrapping label, so this
 * requests the natural width. */
static void
set_tooltip_content (GtkTooltip *tooltip, const char *text)
{
  GtkWidget *label = create_tooltip_label (text);
  int width;

  gtk_tooltip_set_custom (tooltip, label);
  gtk_widget_measure (label, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  gtk_widget_set_size_request (label, width, -1);
}

static gboolean
on_query_tooltip (WgChartView *self, int x, int y, gboolean is_keyboard_mode, GtkTooltip *tooltip)
{
  const WgRegion *region =
      is_keyboard_mode ? wg_chart_view_find_region (self, &self->focused) : pick_region (self, x, y);
  g_autofree char *text =
      region != NULL && !self->is_dragging ? self->chart->type->get_tooltip (self->chart, region) : NULL;

  if (text == NULL)
    return FALSE;
  set_tooltip_content (tooltip, text);
  /* GTK positions the tooltip below the centre of this area, so the area is kept near the pointer even for a
   * wide row. */
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ is_keyboard_mode ? region->box.x : x - 8,
                                                      region->box.height < 40 ? region->box.y : y - 8, 16,
                                                      region->box.height < 40 ? region->box.height : 16 });
  return TRUE;
}

void
wg_chart_view_add_pointer_controllers (WgChartView *self)
{
  GtkEventController *motion_controller = gtk_event_controller_motion_new ();
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());
  GtkEventController *scroll_controller =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  g_signal_connect_swapped (motion_controller, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion_controller, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (scroll_controller, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), motion_controller);
  gtk_widget_add_controller (GTK_WIDGET (self), drag);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll_controller);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}
