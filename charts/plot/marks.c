#include "charts/plot/marks.h"

#include <math.h>

/* In em. */
#define BAR_CORNER_RADIUS 0.15
#define POINT_RADIUS 0.3
#define LINE_WIDTH 0.125
/* In pixels. */
#define DECIMATION_COLUMN_WIDTH 0.5
/* Relative tolerance for a value at the end of a scale. */
#define RANGE_EPSILON 1e-9

/* Returns 1 if the position increases from 0 towards @value, else -1. */
static double
get_direction (const WgScale *scale, double value)
{
  return (scale->to > scale->from) == (value > 0) ? 1 : -1;
}

static gboolean
has_length (const WgScale *scale, double value)
{
  return value != 0 && wg_scale_is_defined_at (scale, value);
}

WgRect
wg_draw_bar (WgScene *scene, const WgScale *scale, WgBand band, double value, WgFill fill)
{
  double base = round (wg_scale_to_clamped_position (scale, 0));
  double length =
      has_length (scale, value) ? fmax (fabs (wg_scale_to_clamped_position (scale, value) - base), 1) : 0;
  WgRect box = wg_scale_make_rect (scale, band, base, base + get_direction (scale, value) * length);

  wg_scene_add_rect (scene, box, BAR_CORNER_RADIUS * scene->theme.font_size, fill);
  return box;
}

WgRect
wg_stack_draw_segment (WgStack *stack, WgScene *scene, double value, WgFill fill)
{
  const WgScale *scale = stack->scale;
  guint side = value < 0;
  double base = round (wg_scale_to_clamped_position (scale, 0)), direction = get_direction (scale, value);
  double previous_length = stack->lengths[side];
  WgRect box;

  if (has_length (scale, value))
    {
      double end = wg_scale_to_clamped_position (scale, stack->totals[side] + value);

      stack->totals[side] += value;
      stack->lengths[side] = fmax (fabs ((stack->is_pixel_aligned ? round (end) : end) - base),
                                   previous_length + stack->min_length);
    }
  box = wg_scale_make_rect (scale, stack->band, base + direction * previous_length,
                            base + direction * stack->lengths[side]);
  wg_scene_add_rect (scene, box, 0, fill);
  return box;
}

static WgPoint
make_point (const WgScale *scale, double position, double cross_position)
{
  return scale->orientation == WG_VERTICAL ? (WgPoint){ cross_position, position }
                                           : (WgPoint){ position, cross_position };
}

WgRect
wg_draw_error_bar (WgScene *scene, const WgScale *scale, double position, WgInterval interval,
                   double cap_size, WgColor color)
{
  double stem = floor (position) + 0.5;
  double low = wg_scale_to_clamped_position (scale, interval.low),
         high = wg_scale_to_clamped_position (scale, interval.high);
  double low_cap = interval.low >= scale->low - RANGE_EPSILON * fabs (scale->low) ? cap_size : 0;
  double high_cap = interval.high <= scale->high + RANGE_EPSILON * fabs (scale->high) ? cap_size : 0;
  WgPoint points[] = { make_point (scale, high, stem - high_cap),
                       make_point (scale, high, stem + high_cap),
                       make_point (scale, high, stem),
                       make_point (scale, low, stem),
                       make_point (scale, low, stem - low_cap),
                       make_point (scale, low, stem + low_cap) };

  if (fabs (high - low) >= 1)
    wg_scene_add_line (scene, points, G_N_ELEMENTS (points), 1, color, WG_DASH_SOLID);
  return wg_scale_make_rect (scale, (WgBand){ stem - 0.5, 1 }, low, high);
}

static gboolean
is_defined (const WgPlot *plot, WgPoint value)
{
  return wg_scale_is_defined_at (&plot->x.scale, value.x) && wg_scale_is_defined_at (&plot->y.scale, value.y);
}

/* Keeps only the first, lowest, highest and last of consecutive @points in one column, which look the same as
 * all of them. Returns the new count. */
static guint
decimate_points (WgPoint *points, guint count)
{
  guint n_retained = 0;

  for (guint first = 0, end = 0; first < count; first = end)
    {
      double column = floor (points[first].x / DECIMATION_COLUMN_WIDTH);
      guint lowest = first, highest = first;

      for (end = first + 1; end < count && floor (points[end].x / DECIMATION_COLUMN_WIDTH) == column; end++)
        {
          lowest = points[end].y < points[lowest].y ? end : lowest;
          highest = points[end].y > points[highest].y ? end : highest;
        }
      for (guint i = first; i < end; i++)
        if (i == first || i == lowest || i == highest || i == end - 1)
          points[n_retained++] = points[i];
    }
  return n_retained;
}

void
wg_draw_line (WgScene *scene, const WgPlot *plot, const WgPoint *values, guint count, WgColor color,
              WgDash dash)
{
  g_autofree WgPoint *positions = g_new (WgPoint, count);
  guint n_positions = 0;

  for (guint i = 0; i <= count; i++)
    if (i < count && is_defined (plot, values[i]))
      positions[n_positions++] = wg_plot_to_position (plot, values[i]);
    else
      {
        wg_scene_add_line (scene, positions, decimate_points (positions, n_positions),
                           LINE_WIDTH * scene->theme.font_size, color, dash);
        n_positions = 0;
      }
}

void
wg_draw_error_band (WgScene *scene, const WgPlot *plot, const WgPoint *values, const WgInterval *intervals,
                    guint count, WgColor color)
{
  g_autofree WgPoint *outline = g_new (WgPoint, 2 * (gsize) count);

  for (guint first = 0, end = 0; first < count; first = end + 1)
    {
      guint n_points = 0;

      for (end = first; end < count && is_defined (plot, values[end]) && !isnan (intervals[end].low); end++)
        ;
      for (guint i = first; i < end; i++)
        outline[n_points++] = (WgPoint){ wg_scale_to_position (&plot->x.scale, values[i].x),
                                         wg_scale_to_clamped_position (&plot->y.scale, intervals[i].high) };
      for (guint i = end; i-- > first;)
        outline[n_points++] = (WgPoint){ outline[i - first].x,
                                         wg_scale_to_clamped_position (&plot->y.scale, intervals[i].low) };
      wg_scene_add_polygon (scene, outline, decimate_points (outline, n_points), color);
    }
}

WgRect
wg_draw_box (WgScene *scene, const WgScale *scale, WgBand band, const WgBoxStatistics *box, WgFill fill)
{
  WgInterval whiskers = { box->low_whisker, box->high_whisker };
  WgRect body = wg_scale_get_box (scale, band, box->lower_quartile, box->upper_quartile);
  gboolean is_thin = (scale->orientation == WG_VERTICAL ? body.height : body.width) < 4;

  wg_draw_error_bar (scene, scale, wg_band_get_center (band), whiskers, band.size / 5, scene->theme.text);
  wg_scene_add_rect (scene, body, 0, fill);
  wg_draw_reference_line (scene, scale, band, box->median,
                          is_thin ? fill.color : wg_color_get_contrasting_text (fill.color), WG_DASH_SOLID);
  return wg_scale_get_box (scale, band, whiskers.low, whiskers.high);
}

WgRect
wg_draw_point (WgScene *scene, const WgPlot *plot, WgPoint value, WgMarker marker, WgColor color)
{
  WgPoint center = wg_plot_to_position (plot, value);
  double radius = POINT_RADIUS * scene->theme.font_size;

  if (!is_defined (plot, value))
    return (WgRect){ 0 };
  /* Center the marker on the stem of a vertical error bar. */
  center.x = floor (center.x) + 0.5;
  wg_scene_add_marker (scene, center, radius, marker, color);
  return (WgRect){ center.x - radius, center.y - radius, 2 * radius, 2 * radius };
}

double
wg_draw_reference_line (WgScene *scene, const WgScale *scale, WgBand band, double value, WgColor color,
                        WgDash dash)
{
  double position = round (wg_scale_to_clamped_position (scale, value)) + 0.5;
  WgPoint ends[] = { make_point (scale, position, band.start),
                     make_point (scale, position, band.start + band.size) };

  wg_scene_add_line (scene, ends, 2, 1, color, dash);
  return position;
}
