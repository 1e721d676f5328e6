/* Internal interface of the plot chart. "x" is the axis of the first dimension and "y" that of the metrics,
 * even if the bars are horizontal. */
#pragma once

#include "charts/core/value-style.h"
#include "charts/plot/marks.h"
#include "charts/types/plot/plot-chart.h"
#include "model/query/baseline.h"
#include "model/query/summary.h"

#define WG_MAX_PLOT_METRICS 24

typedef enum
{
  WG_MARK_LINE,
  WG_MARK_POINT,
  WG_MARK_BAR,
  WG_MARK_STACK,
  WG_MARK_BOX,
  WG_MARK_CELL
} WgMarkType;

typedef enum
{
  WG_CHANNEL_X,
  WG_CHANNEL_SERIES,
  WG_CHANNEL_FACET,
  WG_N_CHANNELS
} WgChannel;

typedef enum
{
  WG_LEGEND_AUTO, /* labels at the ends of lines if they fit, else at the top */
  WG_LEGEND_TOP,
  WG_LEGEND_BOTTOM,
  WG_LEGEND_RIGHT,
  WG_LEGEND_NONE
} WgLegendPosition;

typedef enum
{
  WG_BAR_DIRECTION_AUTO, /* vertical unless only horizontal bars leave space for the labels */
  WG_BAR_DIRECTION_VERTICAL,
  WG_BAR_DIRECTION_HORIZONTAL
} WgBarDirection;

typedef enum
{
  WG_PLOT_REGION_DATUM,
  WG_PLOT_REGION_LEGEND,  /* the index is a color */
  WG_PLOT_REGION_POINT,   /* of a scatter plot */
  WG_PLOT_REGION_SCATTER, /* the area of a scatter plot; the index is a panel */
} WgPlotRegion;

typedef struct
{
  gboolean is_log;
  double min, max;   /* NAN if automatic */
  const char *title; /* NULL if automatic */
} WgPlotAxisOptions;

/* The effective options. Strings are interned. */
typedef struct
{
  WgMarkType mark;
  WgTableFlags table_flags;
  const char *dimensions[WG_N_CHANNELS]; /* NULL for an unused channel */
  const WgMetric *x_metric;              /* of a scatter plot, which has no x dimension; else NULL */
  const WgMetric *metrics[WG_MAX_PLOT_METRICS];
  guint metric_palette_indices[WG_MAX_PLOT_METRICS]; /* their indices before the user's order applies */
  guint n_metrics;
  WgAggregationMode aggregation_mode;
  WgBaseline baseline; /* without a dimension unless the values are normalized */
  WgSummary summary;
  gboolean has_intervals;
  WgBarDirection direction;
  WgLegendPosition legend_position;
  WgPlotAxisOptions x_axis, y_axis;
} WgPlotOptions;

/* The position of a mark in the chart. */
typedef struct
{
  guint indices[WG_N_CHANNELS]; /* into the values of each channel; for a summary, x is the value count */
  guint metric;
  guint panel, slot, color; /* a slot is one of the marks that are side by side at one x */
} WgPlotKey;

typedef struct
{
  WgPlotKey key;
  double value, raw_value; /* after and before normalization */
  WgInterval interval;
  double sample_size;
  const GArray *observations; /* of a box, sorted and not normalized; else NULL */
} WgPlotDatum;

typedef struct
{
  double low, high, min_positive;
} WgPlotRange;

typedef struct
{
  guint32 observation;
  guint16 x, y; /* the position within the ranges of the data, from 0 to G_MAXUINT16 */
  guint16 panel, color;
} WgPlotPoint;

typedef struct
{
  WgTuples *values[WG_N_CHANNELS]; /* in display order; one missing value for an unused channel */
  guint n_panels, n_slots;
  guint n_y_axes;        /* 1, or the metric count if each metric has its own panels */
  guint n_color_metrics; /* the metric count if metrics have different colors, else 1 */
  GArray *colors;        /* WgValueStyle */
  GPtrArray *x_labels;   /* NULL if x is a numeric axis */
  GPtrArray *series_labels;
  GArray *data;          /* WgPlotDatum, sorted by panel and then in drawing order */
  GPtrArray *box_values; /* owns the observations of the data */
  WgPlotRange x_range, y_ranges[WG_MAX_PLOT_METRICS];

  const WgObservations *observations; /* of a scatter plot: the y metrics, then the x metric */
  GArray *group_keys;                 /* WgPlotKey of each group of the observations */
  GArray *points;                     /* WgPlotPoint */
  GArray *panel_scales;               /* the x and y WgScale of each panel, as of the last layout */
} WgPlotData;

typedef struct
{
  WgChart chart;
  WgPlotOptions options;
  WgPlotData data;
  /* The last query of a scatter plot, which most options do not change. */
  const char *cached_fields; /* interned */
  WgSelection *cached_scope;
  WgObservations *cached_observations;
} WgPlotChart;

/* One panel of the layout. */
typedef struct
{
  guint index;
  gboolean is_horizontal;
  WgPlot plot;
} WgPlotPanel;

#define wg_plot_data_get_datum(plot_data, i) (&g_array_index ((plot_data)->data, WgPlotDatum, i))

/* plot-defaults.c */
/* Returns the flags of the tables to plot when no metric is chosen. */
WgTableFlags wg_plot_select_tables (const WgStudy *study, WgTableFlags candidates,
                                    const char *const *dimensions);
/* Stores the default dimension of each channel, or NULL, in @dimensions. */
void wg_plot_select_dimensions (const WgStudy *study, WgTableFlags table_flags, const char *const *metrics,
                                const char **dimensions);
/* Names each parameter or key column that varies within one of the @n_groups groups of @query. */
void wg_plot_chart_add_aggregation_footnotes (WgPlotChart *self, const WgQuery *query, guint n_groups);
/* Returns a NULL-terminated array of metric names. For a campaign, these are all outcomes if @allows_stack.
 */
GPtrArray *wg_plot_list_default_metrics (const WgStudy *study, WgTableFlags table_flags,
                                         const char *const *dimensions, gboolean allows_stack);
/* Returns TRUE if @name has too many values to be grouped by, and is also a metric. */
gboolean wg_plot_is_continuous (const WgStudy *study, WgTableFlags table_flags, const char *name);
/* Returns TRUE if the ascending @values are a sweep over powers of two, or with a constant factor. */
gboolean wg_values_are_exponential (const WgTuples *values);

/* plot-options.c */
/* Adds the options that determine the query. Returns FALSE if there is nothing to plot. */
gboolean wg_plot_chart_add_data_options (WgPlotChart *self);
/* Adds the options whose defaults depend on the result. */
void wg_plot_chart_add_axis_options (WgPlotChart *self);

/* plot-channels.c */
/* Returns FALSE and sets the message if @groups are too many to draw. */
gboolean wg_plot_chart_arrange_channels (WgPlotChart *self, const WgTuples *groups);
WgPlotKey wg_plot_chart_find_key (const WgPlotChart *self, const WgValue *group);
/* Returns @key with the panel, slot and color of @metric. */
WgPlotKey wg_plot_chart_set_metric (const WgPlotChart *self, WgPlotKey key, guint metric);

/* plot-data.c */
void wg_plot_chart_run_queries (WgChart *chart);
void wg_plot_range_add (WgPlotRange *range, double value);
double wg_plot_chart_get_x (const WgPlotChart *self, const WgPlotDatum *datum);
WgBoxStatistics wg_plot_datum_get_box (const WgPlotDatum *datum);

/* plot-axes.c */
/* Lays out the axes of @panel within @bounds. @tick_labels takes ownership of the strings that they use. */
void wg_plot_chart_lay_out_axes (const WgPlotChart *self, WgPlotPanel *panel, const WgScene *scene,
                                 WgRect bounds, GPtrArray *tick_labels);
/* Returns an interned title, or NULL. */
const char *wg_plot_chart_get_x_title (const WgPlotChart *self);
const char *wg_plot_chart_get_y_title (const WgPlotChart *self, guint axis);
/* Returns the range of @range that an axis with @options displays. */
WgInterval wg_plot_range_apply_limits (WgPlotRange range, const WgPlotAxisOptions *options);
const char *wg_plot_chart_get_y_unit (const WgPlotChart *self, guint metric);
/* Formats @value in the unit that the title of the y axis states. */
char *wg_plot_chart_format_value (const WgPlotChart *self, guint axis, double value);

/* plot-marks.c */
void wg_plot_chart_draw_marks (const WgPlotChart *self, const WgPlotPanel *panel, WgScene *scene);
WgFill wg_plot_chart_get_fill (const WgPlotChart *self, const WgScene *scene, guint color,
                               gboolean is_dimmed);
WgMarker wg_plot_chart_get_marker (const WgPlotChart *self, guint color);
WgDash wg_plot_chart_get_dash (const WgPlotChart *self, guint color);
/* Returns the values at the ends of the color ramp of cells. */
WgInterval wg_plot_chart_get_color_range (const WgPlotChart *self, guint axis);

/* plot-scatter.c */
/* The result is owned by @self. */
const WgObservations *wg_plot_chart_get_observations (WgPlotChart *self, const WgQuery *query);
void wg_plot_chart_find_scatter_ranges (WgPlotChart *self);
void wg_plot_chart_build_points (WgPlotChart *self);
void wg_plot_chart_draw_scatter (const WgPlotChart *self, const WgPlotPanel *panel, WgScene *scene);

/* plot-layout.c */
void wg_plot_chart_lay_out (WgChart *chart, WgScene *scene);

/* plot-text.c */
const char *wg_plot_get_dimension_label (WgTableFlags table_flags, const char *name);
const char *wg_plot_chart_get_dimension_label (const WgPlotChart *self, WgChannel channel);
/* Like wg_plot_chart_get_dimension_label (), for an axis. */
const char *wg_plot_chart_get_dimension_title (const WgPlotChart *self, WgChannel channel);
const char *wg_plot_chart_get_value_label (const WgPlotChart *self, WgChannel channel, guint index);
/* Like wg_plot_chart_get_value_label (), but a number follows the name of its dimension. */
const char *wg_plot_chart_get_legend_label (const WgPlotChart *self, WgChannel channel, guint index);
const char *wg_plot_chart_get_metric_label (const WgPlotChart *self, const WgMetric *metric);
/* Like wg_plot_chart_get_metric_label (), for an axis. */
const char *wg_plot_chart_get_metric_title (const WgPlotChart *self, const WgMetric *metric);
void wg_plot_chart_set_title (WgPlotChart *self);
char *wg_plot_chart_get_tooltip (WgChart *chart, const WgRegion *region);
WgDataTable *wg_plot_chart_get_data_table (WgChart *chart);

/* plot-chart.c */
void wg_plot_chart_clear_cache (WgChart *chart);
/* Both return TRUE for what the chart's own predicate excludes. */
gboolean wg_plot_chart_is_datum_dimmed (const WgPlotChart *self, const WgPlotDatum *datum);
gboolean wg_plot_chart_is_color_dimmed (const WgPlotChart *self, guint color);

static inline gboolean
wg_plot_chart_is_summary (const WgPlotChart *self, const WgPlotDatum *datum)
{
  return datum->key.indices[WG_CHANNEL_X] == self->data.values[WG_CHANNEL_X]->length;
}

/* Returns TRUE if the series are labeled along an axis, so that colors encode only metrics or values. */
static inline gboolean
wg_plot_chart_has_series_axis (const WgPlotChart *self)
{
  return self->options.mark == WG_MARK_CELL
         || (self->options.mark == WG_MARK_STACK && self->data.n_color_metrics > 1);
}

static inline gboolean
wg_plot_data_are_stacked (const WgPlotDatum *first, const WgPlotDatum *second)
{
  return first->key.panel == second->key.panel && first->key.slot == second->key.slot
         && first->key.indices[WG_CHANNEL_X] == second->key.indices[WG_CHANNEL_X];
}

static inline WgPlotKey
wg_plot_chart_get_observation_key (const WgPlotChart *self, guint index)
{
  return g_array_index (self->data.group_keys, WgPlotKey,
                        wg_observations_get_group_index (self->data.observations, index));
}
