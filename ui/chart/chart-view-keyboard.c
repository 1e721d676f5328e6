/* Keyboard navigation and accessible descriptions of WgChartView. */
#include <glib/gi18n.h>
#include <math.h>

#include "ui/chart/chart-view-private.h"
#include "ui/widgets/widgets.h"

#define ZOOM_PER_KEY 1.5
#define PAN_PER_KEY 80

void
wg_chart_view_update_accessible_text (WgChartView *self)
{
  const WgRegion *region =
      gtk_widget_is_focus (GTK_WIDGET (self)) ? wg_chart_view_find_region (self, &self->focused) : NULL;
  g_autofree char *text = region != NULL ? self->chart->type->get_tooltip (self->chart, region) : NULL;
  const char *default_description = self->chart->message != NULL
                                        ? self->chart->message
                                        : _ ("Arrow keys navigate the chart, and Enter selects");

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, self->chart->title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text != NULL ? text : default_description, -1);
}

static const WgRegion *
find_adjacent_region (const WgScene *scene, const WgRegion *current_region, int direction)
{
  guint index = current_region - wg_scene_get_region (scene, 0) + direction;

  return index < scene->regions->len ? wg_scene_get_region (scene, index) : NULL;
}

/* Returns the nearest region entirely above or below @current_region. Callers set @same_kind_only for a chart
 * that scrolls. */
static const WgRegion *
find_vertical_neighbor (const WgScene *scene, const WgRegion *current_region, int direction,
                        gboolean same_kind_only)
{
  const WgRegion *nearest = NULL;
  double min_distance = INFINITY;

  for (guint i = 0; i < scene->regions->len; i++)
    {
      const WgRegion *region = wg_scene_get_region (scene, i);
      double gap = direction > 0 ? region->box.y - (current_region->box.y + current_region->box.height)
                                 : current_region->box.y - (region->box.y + region->box.height);
      double distance =
          4 * gap + fabs (wg_region_get_center (region).x - wg_region_get_center (current_region).x);

      if (gap > -1 && region != current_region && distance < min_distance
          && (!same_kind_only || region->kind == current_region->kind))
        {
          nearest = region;
          min_distance = distance;
        }
    }
  return nearest;
}

static gboolean
can_scroll (const WgChart *chart, int direction)
{
  return direction < 0 ? chart->scroll_offset >= 1
                       : chart->scroll_offset + chart->scroll_page_size <= chart->scroll_extent - 1;
}

static void
focus_region (WgChartView *self, const WgRegion *region)
{
  double overflow_height;

  if (region == NULL)
    return;
  self->focused = wg_region_ref_create (region);
  overflow_height = region->box.y + region->box.height - self->scene->height;
  if (overflow_height > 0 && can_scroll (self->chart, 1))
    wg_chart_view_scroll_by (self, overflow_height);
  gtk_window_set_focus_visible (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), TRUE);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  wg_chart_view_update_accessible_text (self);
}

static gboolean
are_in_same_row (const WgRegion *first, const WgRegion *second)
{
  return first->index == second->index && first->box.y == second->box.y
         && first->box.height == second->box.height;
}

/* Returns the first region with the kind of the middle region (normally the most frequent kind), or the first
 * region in its row, so that the focus starts on data and not on a legend or a button. */
static const WgRegion *
find_initial_region (const WgScene *scene)
{
  guint index = 0;

  if (scene->regions->len == 0)
    return NULL;
  while (wg_scene_get_region (scene, index)->kind
         != wg_scene_get_region (scene, scene->regions->len / 2)->kind)
    index++;
  while (index > 0
         && are_in_same_row (wg_scene_get_region (scene, index - 1), wg_scene_get_region (scene, index)))
    index--;
  return wg_scene_get_region (scene, index);
}

/* If the focused region is no longer visible, focuses the region that is now at its position. */
static void
ensure_focus_visible (WgChartView *self)
{
  if (self->focused.is_set && wg_chart_view_find_region (self, &self->focused) == NULL && self->scene != NULL)
    focus_region (self, wg_scene_find_region_at (self->scene, wg_region_get_center (&self->focused.region)));
}

static gboolean
scroll_view (WgChartView *self, double distance)
{
  wg_chart_view_scroll_by (self, distance);
  ensure_focus_visible (self);
  return TRUE;
}

static gboolean
move_focus_to_end (WgChartView *self, int direction)
{
  const WgRegion *last = NULL;

  scroll_view (self, direction * self->chart->scroll_extent);
  for (const WgRegion *region = wg_chart_view_find_region (self, &self->focused); region != NULL;
       region = find_adjacent_region (self->scene, region, direction))
    if (region->kind == self->focused.region.kind)
      last = region;
  focus_region (self, last);
  return TRUE;
}

static void
move_focus (WgChartView *self, int direction, gboolean is_vertical)
{
  const WgRegion *current_region = wg_chart_view_find_region (self, &self->focused);
  const WgRegion *next_region;

  if (current_region == NULL)
    next_region = find_initial_region (self->scene);
  else if (!is_vertical)
    next_region = find_adjacent_region (self->scene, current_region, direction);
  else
    next_region =
        find_vertical_neighbor (self->scene, current_region, direction, can_scroll (self->chart, direction));

  if (next_region == NULL && current_region != NULL && can_scroll (self->chart, direction))
    {
      wg_chart_view_scroll_by (
          self, direction * MIN (3 * current_region->box.height, self->chart->scroll_page_size / 2));
      current_region = wg_chart_view_find_region (self, &self->focused);
      next_region = current_region != NULL
                        ? find_vertical_neighbor (self->scene, current_region, direction, TRUE)
                        : find_initial_region (self->scene);
    }
  focus_region (self, next_region);
}

static gboolean
activate_focused_region (WgChartView *self, GdkModifierType modifiers)
{
  WgRegionRef region_ref = wg_region_ref_create (wg_chart_view_find_region (self, &self->focused));

  return region_ref.is_set
         && wg_chart_view_send_gesture (self,
                                        (WgGesture){ WG_GESTURE_CLICK, &region_ref.region,
                                                     .point = wg_region_get_center (&region_ref.region) },
                                        modifiers);
}

static gboolean
send_pan_or_zoom (WgChartView *self, WgGestureKind kind, double amount)
{
  WgGesture gesture = { kind, .point = { self->scene->width / 2, self->scene->height / 2 },
                        .amount = amount };

  if (!wg_chart_view_send_gesture (self, gesture, 0))
    return FALSE;
  ensure_focus_visible (self);
  return TRUE;
}

static gboolean
on_key_pressed (WgChartView *self, guint keyval, guint keycode, GdkModifierType modifiers)
{
  if (wg_chart_view_get_scene (self) == NULL || (modifiers & GDK_ALT_MASK) != 0)
    return FALSE;

  switch (keyval)
    {
    case GDK_KEY_Left:
    case GDK_KEY_Right:
      if ((modifiers & WG_PRIMARY_MASK) != 0)
        return send_pan_or_zoom (self, WG_GESTURE_PAN, keyval == GDK_KEY_Left ? -PAN_PER_KEY : PAN_PER_KEY);
      move_focus (self, keyval == GDK_KEY_Left ? -1 : 1, FALSE);
      return TRUE;
    case GDK_KEY_Up:
    case GDK_KEY_Down:
      move_focus (self, keyval == GDK_KEY_Up ? -1 : 1, TRUE);
      return TRUE;
    case GDK_KEY_Page_Up:
    case GDK_KEY_Page_Down:
      return scroll_view (self, (keyval == GDK_KEY_Page_Up ? -0.9 : 0.9) * self->chart->scroll_page_size);
    case GDK_KEY_Home:
    case GDK_KEY_End:
      return move_focus_to_end (self, keyval == GDK_KEY_Home ? -1 : 1);
    case GDK_KEY_plus:
    case GDK_KEY_equal:
    case GDK_KEY_KP_Add:
      return send_pan_or_zoom (self, WG_GESTURE_ZOOM, ZOOM_PER_KEY);
    case GDK_KEY_minus:
    case GDK_KEY_KP_Subtract:
      return send_pan_or_zoom (self, WG_GESTURE_ZOOM, 1 / ZOOM_PER_KEY);
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
    case GDK_KEY_space:
      return activate_focused_region (self, modifiers);
    default:
      return FALSE;
    }
}

/* Focuses an initial region when the view receives the keyboard focus, so that a focus outline is visible. */
static void
on_focus_changed (WgChartView *self)
{
  if (gtk_widget_has_visible_focus (GTK_WIDGET (self))
      && wg_chart_view_find_region (self, &self->focused) == NULL && self->scene != NULL)
    self->focused = wg_region_ref_create (find_initial_region (self->scene));
  if (self->scene != NULL)
    wg_chart_view_update_accessible_text (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
wg_chart_view_add_key_controller (WgChartView *self)
{
  GtkEventController *key_controller = gtk_event_controller_key_new ();

  g_signal_connect_swapped (key_controller, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect (self, "state-flags-changed", G_CALLBACK (on_focus_changed), NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), key_controller);
}
