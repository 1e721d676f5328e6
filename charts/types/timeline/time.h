/* Base of the charts with a time axis: zoom, pan and range selection. */
#pragma once

#include "charts/core/chart.h"
#include "charts/plot/scale.h"

#define WG_SELECTION_SOURCE_TIME "time"

typedef struct
{
  double low, high;
} WgTimeRange;

typedef struct
{
  WgChart chart;
  const char *metric, *unit; /* of the start time of a record */
  WgTimeRange full_range;
  WgTimeRange initial_range; /* the view without an explicit option; if empty, that is the full range */
  const char *initial_scope; /* interned; describes @initial_range in the axis title */
  WgTimeRange drag_range;    /* empty unless the user is dragging */
  WgRect plot;               /* as of the last layout */
  WgScale scale;
  double lanes_offset; /* the height of the rows that are above the lanes */
} WgTimeChart;

/* Returns the start times of the first and the last record of @region. */
typedef WgTimeRange (*WgTimeRangeFunc) (WgTimeChart *self, const WgRegion *region);

extern const WgChartType wg_timeline_chart, wg_series_chart, wg_cores_chart;

/* Returns the smallest range that contains @a and @b. Ignores a range of NAN. */
WgTimeRange wg_time_range_merge (WgTimeRange a, WgTimeRange b);

/* Adds the option "view" and the zoom and pan buttons. Call it from run_queries (). */
void wg_time_chart_add_options (WgTimeChart *self, const char *metric, const char *unit);
/* Returns the visible time range. */
WgTimeRange wg_time_chart_get_view (const WgTimeChart *self);
/* Returns TRUE if the view is the initial range, and that is only a part of the full range. */
gboolean wg_time_chart_shows_initial_range (const WgTimeChart *self);
/* Shows @range with a margin. */
gboolean wg_time_chart_zoom_to (WgTimeChart *self, WgTimeRange range);
gboolean wg_time_chart_handle_gesture (WgTimeChart *self, const WgGesture *gesture,
                                       WgGestureResponse *response, WgTimeRangeFunc find_start_range);
/* Returns the predicate with the selected time ranges, or NULL. */
const WgPredicate *wg_time_chart_get_selected_ranges (const WgTimeChart *self);
/* Returns TRUE if time ranges are selected and none of them overlaps @range, a range of start times. */
gboolean wg_time_chart_is_dimmed (const WgTimeChart *self, WgTimeRange range);

/* Lays out the plot from @top_left, at most @max_height tall, and draws the axis below it. If the scene
 * height is 0, sets it to fit a plot of @natural_height. */
void wg_time_chart_draw_axis (WgTimeChart *self, WgScene *scene, WgPoint top_left, double natural_height,
                              double max_height);
/* Draws the selected ranges and the drag range. Call it after drawing the marks. */
void wg_time_chart_draw_selected_ranges (const WgTimeChart *self, WgScene *scene);
/* Returns the box of @range in @lane of @n_lanes: pixel-aligned, at least one pixel wide, and clipped to the
 * plot. */
WgRect wg_time_chart_get_box (const WgTimeChart *self, WgTimeRange range, guint lane, guint n_lanes);
/* Draws @label to the left of the plot. If lanes are shorter than the text, only every nth label is drawn. */
void wg_time_chart_draw_lane_label (const WgTimeChart *self, WgScene *scene, guint lane, guint n_lanes,
                                    const char *label);
/* Draws @label to the left of @band, if that is as tall as the text. */
void wg_time_chart_draw_row_label (const WgTimeChart *self, WgScene *scene, WgBand band, const char *label,
                                   gboolean is_heading);
/* Returns the time that @width pixels represent. */
double wg_time_chart_get_duration (const WgTimeChart *self, double width);
