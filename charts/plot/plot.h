/* A plot area with two axes. A chart sets the ranges, lays out the plot, draws the axes, and adds marks:
 *
 *   WgPlot plot = { .x = { { 0, n_kernels, WG_SCALE_BAND }, .categories = kernel_names },
 *                   .y = { { 0, max_duration }, .unit = "s", .title = _ ("Duration") } };
 *
 *   wg_plot_lay_out (&plot, scene, bounds);
 *   wg_plot_draw_axes (&plot, scene);
 *   for (guint i = 0; i < n_kernels; i++)
 *     wg_draw_bar (scene, &plot.y.scale, wg_band_shrink (wg_scale_get_band (&plot.x.scale, i), 0.7,
 * INFINITY), durations[i], fill);
 */
#pragma once

#include "charts/plot/axis.h"

typedef struct
{
  WgAxis x, y;
  /* Set by wg_plot_lay_out (). */
  WgRect bounds; /* includes the labels and titles */
  WgRect area;   /* between the axes */
} WgPlot;

/* Computes the ticks, and the largest area that leaves space for the labels and titles within @bounds. */
void wg_plot_lay_out (WgPlot *plot, const WgScene *scene, WgRect bounds);
void wg_plot_draw_axes (const WgPlot *plot, WgScene *scene);

static inline WgPoint
wg_plot_to_position (const WgPlot *plot, WgPoint value)
{
  return (WgPoint){ wg_scale_to_position (&plot->x.scale, value.x),
                    wg_scale_to_position (&plot->y.scale, value.y) };
}
