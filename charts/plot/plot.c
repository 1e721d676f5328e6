#include "charts/plot/plot.h"

#include <math.h>

#include "charts/plot/axis-line.h"
#include "charts/plot/category-labels.h"

/* In em. The top and right margins hold half of the last tick label. */
#define TOP_MARGIN 0.5
#define RIGHT_MARGIN 1.0
#define X_TICK_SPACING 4.0
#define DENSE_X_TICK_SPACING 3.0 /* of ticks without a unit */
#define Y_TICK_SPACING 2.0
#define DENSE_Y_TICK_SPACING 1.5 /* of an axis with a line, which is used in small figures */
/* Of the width or height of the bounds. */
#define MAX_MARGIN_FRACTION 0.5
/* Each margin depends on the other, through the length of its axis. */
#define N_LAYOUT_PASSES 3

static WgAxis
fit_axis (WgAxis axis, WgRect area, WgOrientation orientation, double tick_spacing)
{
  wg_scale_fit (&axis.scale, area, orientation);
  wg_axis_compute_ticks (&axis, tick_spacing);
  return axis;
}

static double
measure_overhang (const WgAxis *axis, const WgScene *scene, double max_depth)
{
  WgFont font = wg_axis_get_label_style (scene, WG_ALIGN_END).font;

  return axis->categories != NULL
             ? wg_category_labels_lay_out (&axis->scale, axis->categories, font, max_depth).overhang
             : 0;
}

void
wg_plot_lay_out (WgPlot *plot, const WgScene *scene, WgRect bounds)
{
  const WgPlot request = *plot;
  double em = scene->theme.font_size, overhang = 0;
  double right = floor (bounds.x + bounds.width - RIGHT_MARGIN * em), bottom = bounds.y + bounds.height;
  double max_left_margin = MAX_MARGIN_FRACTION * bounds.width;
  WgRect area = { bounds.x, ceil (bounds.y + TOP_MARGIN * em), bounds.width, bounds.height };

  for (int pass = 0; pass < N_LAYOUT_PASSES; pass++)
    {
      double bottom_margin;

      plot->y = fit_axis (request.y, area, WG_VERTICAL,
                          (request.y.has_line ? DENSE_Y_TICK_SPACING : Y_TICK_SPACING) * em);
      area.x = ceil (bounds.x + fmax (wg_axis_measure_margin (&plot->y, scene, max_left_margin), overhang));
      area.width = fmax (right - area.x, 1);
      plot->x = fit_axis (request.x, area, WG_HORIZONTAL,
                          (request.x.unit_factor > 0 ? DENSE_X_TICK_SPACING : X_TICK_SPACING) * em);
      bottom_margin = wg_axis_measure_margin (&plot->x, scene, MAX_MARGIN_FRACTION * bounds.height);
      area.height = fmax (floor (bottom - bottom_margin - area.y), 1);
      overhang = CLAMP (measure_overhang (&plot->x, scene, bottom_margin), overhang, max_left_margin);
    }
  wg_scale_fit (&plot->y.scale, area, WG_VERTICAL);
  plot->bounds = bounds;
  plot->area = area;
}

void
wg_plot_draw_axes (const WgPlot *plot, WgScene *scene)
{
  wg_axis_draw (&plot->x, scene, plot->area, plot->bounds);
  wg_axis_draw (&plot->y, scene, plot->area, plot->bounds);
  wg_axis_draw_line (&plot->x, scene, plot->area);
  wg_axis_draw_line (&plot->y, scene, plot->area);
}
