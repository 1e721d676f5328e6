/* From top to bottom, the timeline has rows of CPU ranges, of GPU counters, of busy time, and the lanes of
 * launches. */
#pragma once

#include "charts/types/timeline/lanes.h"
#include "charts/types/timeline/range-index.h"
#include "model/query/filter.h"

/* Launches or ranges within this many pixels are binned. */
#define WG_TIMELINE_BIN_WIDTH 3.0
/* The height of a row that has labels, in em. */
#define WG_TIMELINE_ROW_HEIGHT 1.25

typedef enum
{
  WG_REGION_LAUNCH,
  WG_REGION_LAUNCH_BIN, /* the index is the first launch of the bin */
  WG_REGION_FAMILY,
  WG_REGION_RANGE,     /* the index is the record */
  WG_REGION_RANGE_BIN, /* the index is the first record of the bin */
  WG_REGION_IDLE_GAP,  /* the index is device count × the busy interval after the gap + the device */
  WG_REGION_BUSY_ROW,  /* the index is the device */
  WG_REGION_COUNTER,   /* the index is counter count × the column + the counter */
} WgTimelineRegion;

typedef struct
{
  WgValue device;
  GArray *intervals; /* WgBusyInterval */
} WgBusyRow;

/* The samples of one metric of one GPU. */
typedef struct
{
  char *label;
  const WgMetric *metric;
  GArray *samples; /* WgPoint: the time, and the sum of the values up to this sample */
  double max_value;
} WgCounterRow;

typedef struct
{
  WgTimeChart time;
  WgLanes *lanes;
  gboolean is_by_template, is_by_rank;
  const char *range_mode; /* the option "ranges" */
  WgRangeIndex *ranges;   /* NULL, or @cached_ranges if they are displayed */
  GArray *counters;       /* WgCounterRow */

  /* No filter changes these, so they are retained until another run is displayed. */
  WgRangeIndex *cached_ranges;
  const WgTable *busy_table;
  GArray *busy_rows; /* WgBusyRow */

  /* As of the last layout. */
  WgBand *range_bands;  /* for each row of @ranges; empty if the row is not visible */
  WgFilter *own_filter; /* the selected range on @busy_table, or NULL */
} WgTimelineChart;

/* timeline-launches.c */
const char *wg_timeline_get_family_label (const WgTimelineChart *self, guint rank);
double wg_timeline_draw_legend (const WgTimelineChart *self, WgScene *scene);
char *wg_timeline_format_lane_label (const WgTimelineChart *self, const WgLane *lane);
void wg_timeline_draw_lane (const WgTimelineChart *self, WgScene *scene, const WgLane *lane);
void wg_timeline_draw_highlight (WgChart *chart, const WgRegion *region, WgScene *scene);
WgTimeRange wg_timeline_find_start_range (WgTimeChart *time, const WgRegion *region);
void wg_timeline_draw_selected_links (WgTimelineChart *self, WgScene *scene);
char *wg_timeline_get_launch_tooltip (const WgTimelineChart *self, const WgRegion *region);
WgTimeRange wg_timeline_get_selection_bounds (const WgTimelineChart *self);
WgDataTable *wg_timeline_list_visible_launches (const WgTimelineChart *self);
/* Returns a predicate for the legend entry @rank. */
WgPredicate *wg_timeline_create_family_predicate (const WgTimelineChart *self, guint rank);

/* timeline-ranges.c */
/* Adds the option "ranges" and indexes the ranges of @run, if it has any. */
void wg_timeline_load_ranges (WgTimelineChart *self, WgValue run);
/* Returns the height that the ranges need to be labeled. */
double wg_timeline_measure_ranges (const WgTimelineChart *self, double em);
/* Draws the ranges at the top of the plot, in at most @max_height. Returns their height. */
double wg_timeline_draw_ranges (WgTimelineChart *self, WgScene *scene, double max_height);
/* Returns the box of the range @record. Its height is 0 if its row is not visible. */
WgRect wg_timeline_get_range_box (const WgTimelineChart *self, guint record);
char *wg_timeline_get_range_tooltip (const WgTimelineChart *self, const WgRegion *region);
WgDataTable *wg_timeline_list_visible_ranges (const WgTimelineChart *self);

/* timeline-devices.c */
/* Computes the busy time of @launches, which may be NULL, and reads the counters of @run. */
void wg_timeline_load_devices (WgTimelineChart *self, const WgTable *launches, WgValue run);
void wg_timeline_clear_busy_rows (WgTimelineChart *self);
/* Returns the natural height of the rows of counters and busy time. */
double wg_timeline_measure_devices (const WgTimelineChart *self, double em);
void wg_timeline_draw_devices (const WgTimelineChart *self, WgScene *scene, WgBand band);
char *wg_timeline_get_device_tooltip (const WgTimelineChart *self, const WgRegion *region);

/* timeline-link.c */
/* Outlines the API call of the @record of @lane and the ranges around it, and connects it to @launch_box. */
void wg_timeline_draw_link (const WgTimelineChart *self, WgScene *scene, const WgLane *lane, guint record,
                            WgRect launch_box);
/* Appends lines that name the API call, operator, range and source line of the @record of @lane. */
void wg_timeline_append_origin (GString *text, const WgLane *lane, guint record);
