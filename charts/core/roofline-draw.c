/* Draws the roofline. The plot is in FLOP/B and in TFLOP/s or GFLOP/s. */
#include <glib/gi18n.h>

#include "charts/core/roofline.h"
#include "charts/plot/label-placer.h"
#include "charts/plot/marks.h"
#include "model/base/number-format.h"

#define ASPECT_RATIO 0.66
#define LABEL_SCALE 0.88
#define MAX_LABELED_POINTS 30
#define ROOF_WIDTH 1.75
#define ARROW_WIDTH 1.25
#define MIN_TEXT_CONTRAST 0.65

typedef struct
{
  const WgRoofline *roofline;
  WgScene *scene;
  gboolean emphasizes_first_point;
  WgPlot plot;
  double rate_unit;    /* in FLOP/s */
  double bandwidth;    /* the slope of the DRAM roof in plot units, or NAN */
  double highest_roof; /* in plot units, or NAN */
  WgLabelPlacer *placer;
} Layout;

static const struct
{
  guint color;
  WgMarker marker;
} precision_styles[WG_N_PRECISIONS] = {
  { WG_COMPUTE_COLOR, WG_MARKER_CIRCLE },
  { 2, WG_MARKER_SQUARE },
  { 4, WG_MARKER_TRIANGLE_UP },
  { 3, WG_MARKER_DIAMOND },
};

static WgTextStyle
get_label_style (const WgScene *scene, WgFace face, WgColor color, WgAlign align)
{
  return wg_scene_get_text_style (scene, face, LABEL_SCALE,
                                  wg_theme_ensure_contrast (&scene->theme, color, MIN_TEXT_CONTRAST), align);
}

/* The ranges contain every point and the corner of every roof, with space for the labels. */
static void
set_up_axes (Layout *layout)
{
  const WgRoofline *roofline = layout->roofline;
  double min_intensity = NAN, max_intensity = NAN, min_rate = NAN, max_rate = NAN, highest_roof = NAN;

  for (guint i = 0; i < WG_N_PRECISIONS; i++)
    {
      highest_roof = fmax (highest_roof, roofline->peak_rates[i]);
      min_rate = fmin (min_rate, roofline->peak_rates[i]);
      min_intensity = fmin (min_intensity, roofline->peak_rates[i] / roofline->peak_bandwidth);
    }
  max_rate = highest_roof;
  max_intensity = 25 * highest_roof / roofline->peak_bandwidth;
  min_intensity = fmin (min_intensity / 2, highest_roof / roofline->peak_bandwidth / 50);
  for (guint i = 0; i < roofline->points->len; i++)
    {
      const WgRooflinePoint *point = wg_roofline_get_point (roofline, i);

      min_intensity = fmin (min_intensity, point->intensity / 1.5);
      max_intensity = fmax (max_intensity, 2 * point->intensity);
      min_rate = fmin (min_rate, point->rate);
      max_rate = fmax (max_rate, point->rate);
    }
  min_intensity = pow (10, floor (log10 (min_intensity)));
  min_rate = pow (10, floor (log10 (fmin (min_rate / 1.5, min_intensity * roofline->peak_bandwidth))));
  layout->rate_unit = max_rate >= 1e12 && min_rate >= 1e9 ? 1e12 : 1e9;
  layout->bandwidth = roofline->peak_bandwidth / layout->rate_unit;
  layout->highest_roof = highest_roof / layout->rate_unit;
  layout->plot = (WgPlot){
    .x = { { min_intensity, pow (10, ceil (log10 (max_intensity))), WG_SCALE_LOG },
           .title = _ ("Arithmetic intensity (FLOP/byte)"),
           .has_exact_range = TRUE,
           .has_line = TRUE },
    .y = { { min_rate / layout->rate_unit,
             max_rate * pow (max_rate / min_rate, 0.14) * 1.1 / layout->rate_unit, WG_SCALE_LOG },
           .title = layout->rate_unit == 1e12 ? "TFLOP/s" : "GFLOP/s",
           .has_exact_range = TRUE,
           .has_line = TRUE },
  };
}

static WgPoint
to_position (const Layout *layout, double intensity, double rate)
{
  return wg_plot_to_position (&layout->plot, (WgPoint){ intensity, rate });
}

/* Returns the end of the DRAM roof. */
static WgPoint
get_ridge_position (const Layout *layout)
{
  double rate = fmin (isnan (layout->highest_roof) ? layout->plot.y.scale.high : layout->highest_roof,
                      layout->plot.x.scale.high * layout->bandwidth);

  return to_position (layout, rate / layout->bandwidth, rate);
}

/* Tints the attainable area: memory-bound to the left of the ridge, and compute-bound to its right. */
static void
draw_attainable_area (const Layout *layout)
{
  WgRect area = layout->plot.area;
  WgPoint start =
      to_position (layout, layout->plot.x.scale.low, layout->plot.x.scale.low * layout->bandwidth);
  WgPoint ridge = get_ridge_position (layout);
  double right = area.x + area.width, bottom = area.y + area.height;
  WgColor background = layout->scene->theme.background;

  wg_scene_add_polygon (layout->scene, (WgPoint[]){ { area.x, bottom }, start, ridge, { ridge.x, bottom } },
                        4, wg_color_mix (background, wg_get_series_color (WG_MEMORY_COLOR), 0.08));
  wg_scene_add_rect (layout->scene, (WgRect){ ridge.x, ridge.y, right - ridge.x, bottom - ridge.y }, 0,
                     WG_FILL (wg_color_mix (background, wg_get_series_color (WG_COMPUTE_COLOR), 0.08)));
}

static void
draw_line (const Layout *layout, WgPoint from, WgPoint to, double width, WgColor color)
{
  guint step_count = (guint) CLAMP (hypot (to.x - from.x, to.y - from.y) / 5, 1, 400);

  wg_scene_add_line (layout->scene, (WgPoint[]){ from, to }, 2, width, color, WG_DASH_SOLID);
  for (guint i = 0; i <= step_count; i++)
    wg_label_placer_add_obstacle (layout->placer,
                                  (WgRect){ from.x + (to.x - from.x) * i / step_count - 1,
                                            from.y + (to.y - from.y) * i / step_count - 1, 2, 2 },
                                  WG_OBSTACLE_SOFT);
}

static void
draw_roof_label (const Layout *layout, WgPoint position, const char *name, double peak, const char *unit,
                 const WgTextStyle *style)
{
  g_autofree char *value = wg_format_quantity (peak, unit), *text = g_strjoin (": ", name, value, NULL);

  wg_scene_add_text (layout->scene, position.x, position.y, text, style);
  wg_label_placer_add_obstacle (layout->placer,
                                wg_scene_get_shape (layout->scene, layout->scene->shapes->len - 1)->box,
                                WG_OBSTACLE_HARD);
}

static void
draw_memory_roof (const Layout *layout)
{
  WgPoint start =
      to_position (layout, layout->plot.x.scale.low, layout->plot.x.scale.low * layout->bandwidth);
  WgPoint end = get_ridge_position (layout);
  WgColor color = wg_get_series_color (WG_MEMORY_COLOR);
  WgTextStyle style = get_label_style (layout->scene, WG_FACE_REGULAR, color, WG_ALIGN_CENTER);
  double angle = atan2 (start.y - end.y, end.x - start.x), offset = 0.95 * style.font.size;

  style.angle = angle * 180 / G_PI;
  style.max_width = hypot (end.x - start.x, end.y - start.y);
  draw_line (layout, start, end, ROOF_WIDTH, color);
  draw_roof_label (
      layout,
      (WgPoint){ (start.x + end.x) / 2 - offset * sin (angle), (start.y + end.y) / 2 - offset * cos (angle) },
      _ ("DRAM"), layout->roofline->peak_bandwidth, "B/s", &style);
}

/* Returns the precision with the highest roof that is not in @drawn_mask, or WG_N_PRECISIONS. */
static guint
find_highest_roof (const double *peaks, guint drawn_mask)
{
  guint highest = WG_N_PRECISIONS;

  for (guint i = 0; i < WG_N_PRECISIONS; i++)
    if ((drawn_mask >> i & 1) == 0 && peaks[i] > (highest < WG_N_PRECISIONS ? peaks[highest] : 0))
      highest = i;
  return highest;
}

/* A label is above its roof if there is space below the previous roof and label, and otherwise below it. */
static void
draw_compute_roofs (const Layout *layout)
{
  const double *peaks = layout->roofline->peak_rates;
  double free_top = -INFINITY;

  for (guint drawn_mask = 0, i; (i = find_highest_roof (peaks, drawn_mask)) < WG_N_PRECISIONS;
       drawn_mask |= 1U << i)
    {
      double rate = peaks[i] / layout->rate_unit;
      WgPoint start = to_position (layout, fmax (rate / layout->bandwidth, layout->plot.x.scale.low), rate);
      WgPoint end = to_position (layout, layout->plot.x.scale.high, rate);
      WgColor color = wg_get_series_color (precision_styles[i].color);
      WgTextStyle style = get_label_style (layout->scene, WG_FACE_REGULAR, color, WG_ALIGN_END);
      double height = 1.35 * style.font.size;
      double top = end.y - height >= free_top ? end.y - height : fmax (end.y + 1, free_top);

      draw_line (layout, start, end, ROOF_WIDTH, color);
      draw_roof_label (layout, (WgPoint){ end.x - 2, top + height / 2 }, wg_precision_get_label (i), peaks[i],
                       "FLOP/s", &style);
      free_top = fmax (end.y, top + height);
    }
}

static WgRect
get_marker_box (const Layout *layout, guint index)
{
  const WgRooflinePoint *point = wg_roofline_get_point (layout->roofline, index);
  WgPoint center = to_position (layout, point->intensity, point->rate / layout->rate_unit);
  double radius = 0.5 * layout->scene->theme.font_size;

  return (WgRect){ center.x - radius, center.y - radius, 2 * radius, 2 * radius };
}

static gboolean
is_emphasized (const Layout *layout, guint index)
{
  return index == 0 && layout->emphasizes_first_point;
}

/* Draws an arrow from the point @index to the preceding point, unless their markers touch. */
static void
draw_arrow (const Layout *layout, guint index)
{
  WgPoint from = wg_rect_get_center (get_marker_box (layout, index));
  WgPoint to = wg_rect_get_center (get_marker_box (layout, index - 1));
  double size = 0.55 * layout->scene->theme.font_size, length = hypot (to.x - from.x, to.y - from.y);
  WgPoint step = { size * (to.x - from.x) / length, size * (to.y - from.y) / length };
  WgPoint base = { to.x - 2 * step.x, to.y - 2 * step.y };

  if (length < 2.5 * size)
    return;
  draw_line (layout, from, base, ARROW_WIDTH, layout->scene->theme.text);
  wg_scene_add_polygon (layout->scene,
                        (WgPoint[]){ { to.x - step.x, to.y - step.y },
                                     { base.x - 0.45 * step.y, base.y + 0.45 * step.x },
                                     { base.x + 0.45 * step.y, base.y - 0.45 * step.x } },
                        3, layout->scene->theme.text);
}

static void
draw_point (const Layout *layout, guint index)
{
  const WgRooflinePoint *point = wg_roofline_get_point (layout->roofline, index);
  const WgTheme *theme = &layout->scene->theme;
  WgPoint center = wg_rect_get_center (get_marker_box (layout, index));
  WgMarker marker = precision_styles[point->precision].marker;
  double radius = (is_emphasized (layout, index) ? 0.36 : 0.28) * theme->font_size;
  double limit = wg_roofline_point_get_limit (point) / layout->rate_unit;

  if (is_emphasized (layout, index) && !isnan (limit))
    wg_scene_add_line (layout->scene, (WgPoint[]){ center, to_position (layout, point->intensity, limit) }, 2,
                       1, theme->dim_text, WG_DASH_DOTTED);
  wg_scene_add_marker (layout->scene, center, radius + 1.25, marker,
                       is_emphasized (layout, index) ? theme->text : theme->background);
  wg_scene_add_marker (layout->scene, center, radius, marker,
                       wg_get_series_color (precision_styles[point->precision].color));
  if (point->is_baseline)
    wg_scene_add_marker (layout->scene, center, 0.55 * radius, marker, theme->background);
  wg_label_placer_add_obstacle (layout->placer, get_marker_box (layout, index), WG_OBSTACLE_HARD);
}

static void
draw_point_label (const Layout *layout, guint index)
{
  WgTextStyle style =
      get_label_style (layout->scene, is_emphasized (layout, index) ? WG_FACE_BOLD : WG_FACE_REGULAR,
                       layout->scene->theme.text, WG_ALIGN_START);
  const char *label = wg_roofline_get_point (layout->roofline, index)->label;

  style.max_width = 0.5 * layout->plot.area.width;
  style.ellipsize_middle = TRUE;
  if (!wg_label_placer_draw (layout->placer, get_marker_box (layout, index), label, &style, FALSE))
    wg_label_placer_draw (layout->placer, get_marker_box (layout, index), label, &style, TRUE);
}

/* States the efficiency of the emphasized kernel in the lower right corner, which is usually empty. */
static void
draw_efficiency (const Layout *layout)
{
  WgRect area = layout->plot.area;
  g_autofree char *text =
      layout->roofline->points->len == 0 ? g_strdup (_ ("No kernel to plot"))
      : is_emphasized (layout, 0)
          ? wg_roofline_point_format_efficiency (wg_roofline_get_point (layout->roofline, 0))
          : NULL;
  WgTextStyle style =
      get_label_style (layout->scene, WG_FACE_REGULAR, layout->scene->theme.text, WG_ALIGN_END);

  if (text != NULL)
    wg_label_placer_draw (layout->placer,
                          (WgRect){ area.x + area.width - 3, area.y + area.height - style.font.size }, text,
                          &style, TRUE);
}

void
wg_roofline_draw (const WgRoofline *self, WgScene *scene, gboolean emphasizes_first_point)
{
  Layout layout = { self, scene, emphasizes_first_point };
  guint point_count = self->points->len;
  double em = scene->theme.font_size;

  if (scene->height == 0)
    scene->height = ceil (ASPECT_RATIO * scene->width);
  set_up_axes (&layout);
  wg_plot_lay_out (&layout.plot, scene,
                   (WgRect){ 0.5 * em, 0, scene->width - 1.2 * em, scene->height - 0.2 * em });
  layout.placer = wg_label_placer_new (scene, layout.plot.area);
  if (!isnan (layout.bandwidth + layout.highest_roof))
    draw_attainable_area (&layout);
  wg_plot_draw_axes (&layout.plot, scene);
  draw_compute_roofs (&layout);
  if (!isnan (layout.bandwidth))
    draw_memory_roof (&layout);
  for (guint i = 1; i < point_count; i++)
    if (wg_roofline_get_point (self, i)->is_baseline)
      draw_arrow (&layout, i);
  for (guint i = point_count; i > 0; i--)
    draw_point (&layout, i - 1);
  for (guint i = 0; i < point_count; i++)
    wg_scene_add_region (scene, (WgRegion){ 0, i, get_marker_box (&layout, i) });
  for (guint i = 0; i < MIN (point_count, MAX_LABELED_POINTS); i++)
    draw_point_label (&layout, i);
  draw_efficiency (&layout);
  wg_label_placer_free (layout.placer);
}
