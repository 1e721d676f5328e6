/* Per-line values: costs, fault outcomes and baseline costs, joined on file and line. */
#pragma once

#include "charts/core/chart.h"
#include "charts/core/rates.h"
#include "charts/types/listing/code-level.h"

typedef struct
{
  const WgMetric *metric;
  gboolean is_fault_metric;
  gboolean is_outcome_metric; /* one of the standard outcome counts or rates, which tooltips and CSV output
                                 already include */
  gboolean is_additive;       /* TRUE if a line's value can be shown as a percentage of the total */
  gboolean is_empty;          /* zero or missing in all lines of the displayed file; set by the heatmap */
  double *values;             /* one per line; NAN if missing */
  double *baselines;          /* baseline value per line; NULL without a baseline comparison */
  const double *lower_bounds, *upper_bounds; /* 95% confidence interval of a rate; otherwise NULL */
  double total;                              /* of the baseline values in a baseline comparison */
  double scale_max; /* colour scale maximum: an upper bound of |wg_line_column_get_value()| for all lines */
} WgLineColumn;

typedef struct
{
  const WgCodeLevel *level;
  const char *const *metrics;         /* names of metrics of the study */
  WgPredicate *cost_filter;           /* additional predicate for the cost query; may be NULL */
  const WgLineAttributes *attributes; /* enables annotations for lines without a listing; may be NULL */
  const WgRun *baseline;              /* a run with cost records, or NULL */
  const WgSelection *selection;       /* overrides the chart's selection; may be NULL */
} WgLinesQuery;

typedef struct
{
  const WgStudy *study;
  const WgCodeLevel *level;
  WgTuples *keys;  /* (file, line); a key's index is the index into all per-line arrays */
  guint n_columns; /* number of requested metrics */
  GArray
      *columns; /* WgLineColumn: the requested metrics, then those for annotations, intervals and outcomes */
  int first_count_column; /* index of the "masked" column, followed by the other outcome counts; or -1 */
  const WgRun *baseline;  /* NULL without a baseline comparison */
  gboolean has_fault_only_filter; /* the selection has a predicate that applies to faults but not to costs */
  const WgLineAttributes *attributes; /* may be NULL */
} WgLines;

/* Runs @query within the selection scope of @chart. */
WgLines *wg_lines_run_query (WgChart *chart, const WgLinesQuery *query);
void wg_lines_free (WgLines *lines);

/* Returns NULL if @lines has no column for @metric. */
const WgLineColumn *wg_lines_find_column (const WgLines *lines, const char *metric);
WgOutcomes wg_lines_get_outcomes (const WgLines *lines, guint index);
gboolean wg_lines_has_outcomes (const WgLines *lines, guint index);
/* Returns a sort key that is greater for a hotter line. A rate is ranked by the lower bound of its
 * interval. */
double wg_lines_get_rank (const WgLines *lines, const WgLineColumn *column, guint index);

static inline WgValue
wg_lines_get_file (const WgLines *lines, guint index)
{
  return wg_tuples_get (lines->keys, index)[0];
}

/* Returns 0 for records without a line. */
static inline gint64
wg_lines_get_line_number (const WgLines *lines, guint index)
{
  WgValue line = wg_tuples_get (lines->keys, index)[1];

  return wg_value_is_integer (line) ? MAX (wg_value_to_integer (line), 0) : 0;
}

/* Returns the value, or its difference from the baseline in a baseline comparison. */
static inline double
wg_line_column_get_value (const WgLineColumn *column, guint index)
{
  return column->values[index] - (column->baselines != NULL ? column->baselines[index] : 0);
}

#define wg_lines_get_column(lines, i) (&g_array_index ((lines)->columns, WgLineColumn, i))
