/* Base of the charts of time samples. Each row has one value per sample. */
#pragma once

#include "charts/types/timeline/time.h"

/* Left edge of the plot, in em. Both charts use it, so that their axes are aligned. */
#define WG_SAMPLE_PLOT_LEFT 6.5

typedef enum
{
  WG_REGION_SAMPLES, /* the index is row × sample count + the first sample of the column */
  WG_REGION_METRIC,  /* the index is the row */
} WgSampleRegion;

typedef struct
{
  WgTimeRange range;
  WgValue launch;
} WgSample;

typedef struct
{
  WgMetric metric;
  const char *part_dimension; /* "core" or "channel"; NULL for a GPU-wide metric */
  WgValue part_id;            /* the core or channel number */
  double *values;
} WgSampleRow;

/* The fields of a table of samples that define its time axis. */
typedef struct
{
  const char *start, *length, *unit, *launch;
} WgSampleAxis;

typedef struct
{
  WgTimeChart time;
  const WgSampleAxis *axis; /* valid if there are @samples */
  WgValue run;
  WgTuples *records; /* indexed like @samples */
  GArray *samples;   /* WgSample, in time order */
  GArray *rows;      /* WgSampleRow */
  /* As of the last layout: the range of visible samples, and the number of samples per column. */
  guint first, end, stride;
} WgSampleChart;

/* Statistics of the samples in one column of a row. They are NAN if no sample has a value. */
typedef struct
{
  WgTimeRange range, start_range;
  guint sample_count;
  double mean, min, max;
} WgSampleColumn;

gboolean wg_table_has_samples (const WgTable *table);

/* Adds one row for @metric, or one per value of @part_dimension if that is not NULL. */
void wg_sample_chart_add_rows (WgSampleChart *self, const char *metric, const char *part_dimension);
/* Call after the last wg_sample_chart_add_rows (). */
void wg_sample_chart_finish_rows (WgSampleChart *self);

/* Bins the visible samples into columns at least @min_width wide. Call it after drawing the axis. */
void wg_sample_chart_bin_samples (WgSampleChart *self, double min_width);
WgSampleColumn wg_sample_chart_get_column (const WgSampleChart *self, guint row, guint first);
void wg_sample_chart_add_region (const WgSampleChart *self, WgScene *scene, guint row, guint first,
                                 WgRect box);
/* Draws the launch boundaries and the selected ranges. */
void wg_sample_chart_draw_overlay (const WgSampleChart *self, WgScene *scene);
/* Returns a title such as "Instructions per sample". */
char *wg_sample_row_format_title (const WgSampleRow *row);

/* WgChartType callbacks. */
void wg_sample_chart_clear_results (WgChart *chart);
char *wg_sample_chart_get_tooltip (WgChart *chart, const WgRegion *region);
gboolean wg_sample_chart_handle_gesture (WgChart *chart, const WgGesture *gesture,
                                         WgGestureResponse *response);
WgDataTable *wg_sample_chart_get_data_table (WgChart *chart);

#define wg_sample_chart_get_sample(self, i) (&g_array_index ((self)->samples, WgSample, i))
#define wg_sample_chart_get_row(self, i) (&g_array_index ((self)->rows, WgSampleRow, i))
