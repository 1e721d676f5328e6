/* Draws the time axis, lane labels and selected ranges. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/plot/axis.h"
#include "charts/types/timeline/time.h"
#include "model/base/number-format.h"

#define AXIS_HEIGHT 2.9 /* in em */
/* If the start of the view exceeds its length by this factor, ticks are relative to a round origin. */
#define AXIS_OFFSET_THRESHOLD 1000

static char *
format_axis_title (const WgTimeChart *self, double origin, int exponent)
{
  gboolean is_in_seconds = g_str_equal (self->unit, "s");
  g_autofree char *origin_text = wg_format_fixed (origin, MAX (-exponent, 0));

  if (origin == 0)
    return g_strdup (is_in_seconds ? _ ("Time") : _ ("Time in cycles"));
  return g_strdup_printf (is_in_seconds ? _ ("Time after %s s") : _ ("Cycles after cycle %s"), origin_text);
}

void
wg_time_chart_draw_axis (WgTimeChart *self, WgScene *scene, WgPoint top_left, double natural_height,
                         double max_height)
{
  WgTimeRange view = wg_time_chart_get_view (self);
  int exponent = (int) ceil (log10 (view.high - view.low));
  double origin = view.low > AXIS_OFFSET_THRESHOLD * (view.high - view.low)
                      ? floor (view.low / pow (10, exponent)) * pow (10, exponent)
                      : 0;
  g_autofree char *quantity = format_axis_title (self, origin, exponent);
  g_autofree char *title = g_strjoin (
      " · ", quantity, wg_time_chart_shows_initial_range (self) ? self->initial_scope : NULL, NULL);
  double em = scene->theme.font_size;
  WgRect *plot = &self->plot;
  WgAxis axis = { { view.low - origin, view.high - origin }, self->unit, title, .has_exact_range = TRUE };

  if (scene->height == 0)
    scene->height = ceil (top_left.y + natural_height + AXIS_HEIGHT * em);
  *plot = (WgRect){ round (top_left.x), round (top_left.y),
                    fmax (round (scene->width - top_left.x - 1.2 * em), 1),
                    fmax (floor (fmin (scene->height - top_left.y - AXIS_HEIGHT * em, max_height)), 1) };
  self->scale = (WgScale){ view.low, view.high };
  wg_scale_fit (&self->scale, *plot, WG_HORIZONTAL);
  wg_scale_fit (&axis.scale, *plot, WG_HORIZONTAL);
  wg_axis_compute_ticks (&axis, 7 * em);
  wg_axis_draw (&axis, scene, *plot, (WgRect){ 0, 0, scene->width, scene->height });
}

WgRect
wg_time_chart_get_box (const WgTimeChart *self, WgTimeRange range, guint lane, guint n_lanes)
{
  const WgScale *scale = &self->scale;
  double left = round (fmin (fmax (wg_scale_to_position (scale, range.low), scale->from), scale->to - 1));
  double right = round (fmin (wg_scale_to_position (scale, range.high), scale->to));
  double lanes_top = self->plot.y + self->lanes_offset, lanes_height = self->plot.height - self->lanes_offset;
  double top = floor (lanes_top + lanes_height * lane / n_lanes);
  double bottom = floor (lanes_top + lanes_height * (lane + 1) / n_lanes);

  return (WgRect){ left, top, fmax (right - left, 1), fmax (bottom - top, 1) };
}

double
wg_time_chart_get_duration (const WgTimeChart *self, double width)
{
  return width * (self->scale.high - self->scale.low) / self->plot.width;
}

static void
draw_label (const WgTimeChart *self, WgScene *scene, double y, const char *label, gboolean is_heading)
{
  WgTextStyle style = wg_axis_get_label_style (scene, WG_ALIGN_END);

  style.max_width = self->plot.x - scene->theme.font_size;
  style.ellipsize_middle = TRUE;
  style.color = is_heading ? scene->theme.text : style.color;
  wg_scene_add_text (scene, self->plot.x - 0.5 * scene->theme.font_size, y, label, &style);
}

void
wg_time_chart_draw_row_label (const WgTimeChart *self, WgScene *scene, WgBand band, const char *label,
                              gboolean is_heading)
{
  if (band.size >= scene->theme.font_size)
    draw_label (self, scene, band.start + band.size / 2, label, is_heading);
}

void
wg_time_chart_draw_lane_label (const WgTimeChart *self, WgScene *scene, guint lane, guint n_lanes,
                               const char *label)
{
  double em = scene->theme.font_size, height = fmax (self->plot.height - self->lanes_offset, 1) / n_lanes;
  double offset = (lane + 0.5) * height, y = self->plot.y + self->lanes_offset + offset;
  guint stride = (guint) ceil (1.1 * em / height);

  /* Below other rows, the label is that of the middle lane of each stride, which keeps it clear of theirs. */
  if (lane % stride == (self->lanes_offset > 0 ? stride / 2 : 0)
      && y + 0.2 * em <= self->plot.y + self->plot.height)
    draw_label (self, scene, y, label, FALSE);
}

static void
draw_range (const WgTimeChart *self, WgScene *scene, WgTimeRange range, guint8 opacity)
{
  WgRect box = wg_time_chart_get_box (self, range, 0, 1);
  WgColor color = scene->theme.accent;

  if (range.low >= range.high || range.high < self->scale.low || range.low > self->scale.high)
    return;
  box = (WgRect){ box.x, self->plot.y, box.width, self->plot.height };
  if (opacity > 0)
    wg_scene_add_rect (scene, box, 0, WG_FILL ((color & 0xffffff00) | opacity));
  if (range.low >= self->scale.low)
    wg_scene_add_rect (scene, (WgRect){ box.x, box.y, 1, box.height }, 0, WG_FILL (color));
  if (range.high <= self->scale.high)
    wg_scene_add_rect (scene, (WgRect){ box.x + box.width - 1, box.y, 1, box.height }, 0, WG_FILL (color));
}

void
wg_time_chart_draw_selected_ranges (const WgTimeChart *self, WgScene *scene)
{
  const WgPredicate *ranges = wg_time_chart_get_selected_ranges (self);

  for (guint i = 0; ranges != NULL && i < ranges->n_terms; i++)
    draw_range (
        self, scene,
        (WgTimeRange){ wg_predicate_get_term (ranges, i)->low, wg_predicate_get_term (ranges, i)->high }, 0);
  /* Only the drag range is filled, because a persistent tint would distort the colors of a heatmap. */
  draw_range (self, scene, self->drag_range, 0x30);
}
