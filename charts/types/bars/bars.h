/* Internal interface of the bar chart: groups of rows, each row with one bar per metric and series. */
#pragma once

#include <math.h>

#include "charts/types/bars/facet.h"
#include "model/query/baseline.h"

#define WG_MAX_BAR_KEY_WIDTH (3 * WG_MAX_FACET_WIDTH)
#define WG_MAX_PANELS 4
#define WG_MAX_SERIES 24

typedef enum
{
  WG_REGION_BAR,
  WG_REGION_ROW,
  WG_REGION_EXPANDER, /* the arrow before a group label; the index is the group's row */
  WG_REGION_SERIES,
} WgBarRegion;

typedef struct
{
  WgMetric metric;
  WgTableFlags table_flags; /* of the tables that the metric is read from */
  guint panel;
  gboolean is_rate; /* an outcome rate in percent, whose confidence bounds are separate metrics */
  gboolean is_time_weighted, is_ratio_of_sums;
} WgBarMetric;

typedef struct
{
  guint row, metric, series;
  double value;
  double low, high;   /* the range over launches, or the 95% interval of a rate; else NAN */
  double sample_size; /* the number of launches or rated injections; else NAN */
  double baseline_value, baseline_sample_size; /* NAN if there is no baseline, and for the baseline itself */
  double share; /* in percent of the total of its series, if the chart has shares */
} WgBar;

/* A row or a group of rows. The bars of a group are the aggregates that it displays when collapsed. */
typedef struct
{
  const WgValue *key;
  const char *label;             /* NULL until wg_bars_get_label () is called */
  guint group;                   /* row index of the group; for a group, its own index */
  guint first_member, n_members; /* a range of display_order */
  guint n_displayed_members;     /* the members within the limit; @other_row replaces the rest */
  guint other_row;
  guint first_omitted, n_omitted; /* of a row "other": the range of display_order that it replaces */
  guint first_bar, n_bars;
  guint n_slots;          /* height, in bars */
  double sort_value;      /* the key for sorting by value */
  gboolean is_expanded;   /* as of the last layout */
  const char *full_label; /* set by wg_bars_shorten_labels (), else NULL */
} WgBarRow;

typedef struct
{
  double low, high, min_positive, error_bar_min, error_bar_max;
  const WgBar *longest_bar;
  gboolean has_error_bars;
} WgBarRange;

typedef struct
{
  gboolean is_sweep;             /* the kernels are mostly instantiations that the user compares */
  gboolean has_numbered_kernels; /* kernels with equal names, which only their numbers distinguish */
} WgKernelSummary;

/* The results of wg_bars_run_queries (). */
typedef struct
{
  WgFacet groups, rows, series;
  const char *dimensions[WG_MAX_BAR_KEY_WIDTH + 1]; /* of a key: those of the three facets, concatenated */
  GArray *metrics;                                  /* WgBarMetric */
  guint n_panels;                                   /* each has its own axis */
  WgAggregationMode aggregation_mode;
  gboolean is_stacked, is_log, has_spread, has_copies, can_collapse;
  gboolean has_multi_slot_rows; /* of more than one slot */
  gboolean has_totals;          /* the bars of different rows can be added */
  gboolean has_shares;
  gboolean omits_copies;             /* the selection has memory copies, which have no bars */
  double copy_totals[WG_MAX_SERIES]; /* by series: the total of the memory copies that have no bars */
  gboolean uses_old_defaults;
  WgKernelSummary kernels;
  gboolean has_baseline;
  WgBaseline baseline;

  WgTuples *group_keys, *row_keys, *series_keys;
  GArray *all_rows;                    /* WgBarRow: the groups, their members, then the rows "other" */
  GArray *bars;                        /* WgBar, sorted by row, metric and series */
  guint *display_order;                /* row indices: the groups, then the members of each group */
  guint n_groups;                      /* without a group facet, one group contains all rows */
  guint n_displayed_groups, other_row; /* as in WgBarRow */
  WgPredicate *checked_predicate;      /* the predicate for which @matches_any_bar was computed */
  gboolean matches_any_bar;
  WgPredicate *revealed_predicate; /* the predicate that was last scrolled into view */

  GArray *lines; /* WgBarLine, for the current expansion state */
  double extent; /* total height of the lines, in slots */
  WgBarRange ranges[WG_MAX_PANELS];
} WgBarData;

typedef struct
{
  WgChart chart;
  WgBarData data;
} WgBars;

/* A row that is not hidden by a collapsed group. @top is in slots; a slot is the height available to one
 * bar. */
typedef struct
{
  guint row;
  double top;
} WgBarLine;

#define wg_bars_get_metric(data, i) (&g_array_index ((data)->metrics, WgBarMetric, i))
#define wg_bars_get_row(data, i) (&g_array_index ((data)->all_rows, WgBarRow, i))
#define wg_bars_get_bar(data, i) (&g_array_index ((data)->bars, WgBar, i))
#define wg_bars_get_member(data, group, i) ((data)->display_order[(group)->first_member + (i)])
/* Returns the length of display_order, which omits the rows "other". */
#define wg_bars_count_ordered_rows(data) ((data)->n_groups + (data)->row_keys->length)

extern const WgChartType wg_bars_chart;

/* bars-options.c */
void wg_bars_run_queries (WgChart *chart);
/* Returns the selection source of the predicates on @facet, which must be a partition. */
const char *wg_bars_get_partition_source (const WgBarData *data, const WgFacet *facet);

/* bars-defaults.c */
/* Returns the flag in @table_flags whose tables are most informative about kernels. */
WgTableFlags wg_bars_select_preferred_flag (WgTableFlags table_flags);
/* Returns the default metric of the selected runs, among their tables of @table_flags. */
const char *wg_bars_get_default_metric (const WgChart *chart, WgTableFlags table_flags);
/* Returns TRUE if the timing runs that are selected in the sidebar have none of the metrics @names. */
gboolean wg_bars_is_metric_missing_from_run (const WgChart *chart, const char *const *names);
gboolean wg_bars_should_show_all_runs (const WgBars *self);
WgKernelSummary wg_bars_summarize_kernels (const WgChart *chart);
gboolean wg_bars_has_additive_rows (const WgBars *self);
/* Returns TRUE if the default aggregation is the total, as for the time that each kernel takes. */
gboolean wg_bars_should_show_totals (const WgBars *self);

/* bars-ranking.c */
/* As in the profilers, the total includes the memory copies. Does nothing if a value is negative. */
void wg_bars_compute_shares (WgBarData *data);
void wg_bars_add_copies_footnote (WgChart *chart, const WgBarData *data);
/* Returns the maximum number of groups, and of rows in each group. */
guint wg_bars_add_limit_option (WgChart *chart, gboolean is_limited_by_default);
void wg_bars_apply_limit (WgBarData *data, guint limit);

/* bars-rows.c */
void wg_bars_exclude_copies (WgSelection *scope);
/* Orders by row, metric and series. */
int wg_bar_compare (gconstpointer a, gconstpointer b);
void wg_bars_build_rows (WgBars *self, WgSelection *selection);
void wg_bars_sort_rows (WgBarData *data, gboolean by_value);
/* Elides the common prefix and suffix of long labels of one template's instantiations. Call it after
 * sorting. */
void wg_bars_shorten_labels (WgBars *self);
const char *wg_bars_get_label (const WgBars *self, guint row_index);
/* Returns the label without the effect of wg_bars_shorten_labels (). */
const char *wg_bars_get_full_label (const WgBars *self, guint row_index);

/* bars-range.c */
WgBarRange wg_bars_find_range (const WgBarData *data, guint panel);

/* bars-collapse.c */
void wg_bars_add_collapse_options (WgChart *chart, gboolean is_collapsed_by_default);
/* Expands groups to fit a page of @n_slots, reserving @heading_slots above the rows of each for its label.
 * Then updates the lines, the extent and the value ranges. */
void wg_bars_lay_out_lines (WgBars *self, double n_slots, double heading_slots);
void wg_bars_toggle_group (WgBars *self, const WgBarRow *group);

/* bars-select.c */
/* Returns the predicate whose non-matching bars are dimmed, or NULL. */
const WgPredicate *wg_bars_get_highlight (WgBars *self);
gboolean wg_bars_is_selected (const WgBarData *data, const WgPredicate *highlight, guint row_index,
                              guint series);
gboolean wg_bars_handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response);

/* bars-text.c */
/* Returns the axis title of @panel, which names the metric and its aggregation. */
char *wg_bars_format_axis_title (const WgBarData *data, guint panel);
const char *wg_bars_get_series_label (const WgBars *self, guint series);
/* Returns the interval of the difference from the baseline in percentage points; NAN without a baseline. */
WgInterval wg_bar_compare_rates (const WgBar *bar);
/* Returns a share, a comparison with the baseline such as "1.61x faster", the sample size of a rate such as
 * "n = 1,163", or NULL. */
char *wg_bars_format_annotation (const WgBarData *data, const WgBar *bar);
/* Returns a text such as "305 µs per launch" for the total of an instantiation, otherwise NULL. */
char *wg_bars_format_launch_mean (const WgBarData *data, const WgBar *bar);
/* Returns an explanation of the error bars and dimmed bars for exports, which have no tooltips, or NULL if
 * there are none. */
char *wg_bars_format_legend_note (const WgBarData *data);
char *wg_bars_get_tooltip (WgChart *chart, const WgRegion *region);

/* bars-data-table.c */
WgDataTable *wg_bars_get_data_table (WgChart *chart);

/* bars-draw.c */
void wg_bars_lay_out (WgChart *chart, WgScene *scene);

/* Returns TRUE if a panel has several metrics, so that colors encode metrics instead of series. */
static inline gboolean
wg_bars_is_colored_by_metric (const WgBarData *data)
{
  return data->metrics->len > data->n_panels;
}

/* Returns TRUE if a row can have several bars, arranged vertically. */
static inline gboolean
wg_bars_is_clustered (const WgBarData *data)
{
  return data->series_keys->length > 1 || (wg_bars_is_colored_by_metric (data) && !data->is_stacked);
}

static inline double
wg_bar_count_hits (const WgBar *bar)
{
  return fmin (bar->value / 100, 1) * bar->sample_size;
}

static inline double
wg_bar_count_baseline_hits (const WgBar *bar)
{
  return fmin (bar->baseline_value / 100, 1) * bar->baseline_sample_size;
}
