/* Marks draw data values. Bars and error bars run along a value scale of either orientation, and are clamped
 * to its range. A returned rectangle is the extent of the mark, for a region or a label. */
#pragma once

#include "charts/plot/plot.h"
#include "model/query/observations.h"

/* Draws a bar from 0 to @value, or from the start of a log scale. A nonzero value is at least one pixel long;
 * an undefined value has a length of 0. */
WgRect wg_draw_bar (WgScene *scene, const WgScale *scale, WgBand band, double value, WgFill fill);

/* A stacked bar. Positive and negative segments stack separately, from 0. */
typedef struct
{
  const WgScale *scale;
  WgBand band;
  double min_length;         /* of a nonzero segment, in pixels */
  gboolean is_pixel_aligned; /* rounds the ends of segments: sharper for small marks, but less exact */
  /* Updated by wg_stack_draw_segment (); index 0 is for positive segments, index 1 for negative ones. */
  double totals[2], lengths[2];
} WgStack;

WgRect wg_stack_draw_segment (WgStack *stack, WgScene *scene, double value, WgFill fill);

/* Draws an error bar at @position in the other direction, with caps that extend @cap_size to each side. Omits
 * the cap at an end outside @scale, and draws nothing for an interval shorter than a pixel. */
WgRect wg_draw_error_bar (WgScene *scene, const WgScale *scale, double position, WgInterval interval,
                          double cap_size, WgColor color);

/* Connects @values, which are in data coordinates. An undefined value leaves a gap. Lines and points are not
 * clamped: use wg_scene_begin_clip () if they can exceed the range of an axis. */
void wg_draw_line (WgScene *scene, const WgPlot *plot, const WgPoint *values, guint count, WgColor color,
                   WgDash dash);
/* Fills the area between @intervals, which are centered on the x coordinates of @values. An undefined
 * interval leaves a gap. */
void wg_draw_error_band (WgScene *scene, const WgPlot *plot, const WgPoint *values,
                         const WgInterval *intervals, guint count, WgColor color);
/* Draws a box with its median and whiskers. */
WgRect wg_draw_box (WgScene *scene, const WgScale *scale, WgBand band, const WgBoxStatistics *box,
                    WgFill fill);
/* Draws nothing for an undefined @value. */
WgRect wg_draw_point (WgScene *scene, const WgPlot *plot, WgPoint value, WgMarker marker, WgColor color);
/* Draws a line across @band at @value, such as a baseline or a threshold. Returns its position on @scale. */
double wg_draw_reference_line (WgScene *scene, const WgScale *scale, WgBand band, double value, WgColor color,
                               WgDash dash);
