/* The query used by every chart, table and command: filters by a selection, groups by dimensions and
 * aggregates metrics. */
#pragma once

#include "model/data/selection.h"
#include "model/query/series.h"
#include "model/study/study.h"

#define WG_MAX_QUERY_DIMENSIONS (WG_MAX_TUPLE_WIDTH - 8)

typedef struct
{
  const char *const *group_by; /* NULL-terminated; NULL gives one group with all records */
  const char *const
      *metrics; /* NULL-terminated; a metric that is not in the study is missing in every group */
  const WgSelection *where;
  WgAggregationMode aggregation_mode;
  WgTableFlags table_flags; /* of the tables to scan; 0 for all */
  gboolean with_extrema;    /* also compute minima and maxima of sums and formulas, which is slower */
} WgQuery;

typedef struct
{
  WgTuples *groups; /* unordered; see wg_tuples_sort() */
  guint n_series;
  WgSeries *series;
} WgResult;

/* Scans the tables that have one of the metrics of @query, or all tables if it has no metric other than
 * "records". */
WgResult *wg_query_run (const WgQuery *query, const WgStudy *study);
GPtrArray *wg_query_list_tables (const WgQuery *query, const WgStudy *study);

/* Fails with WG_ERROR_USAGE if @query has an unknown dimension or metric. The message lists the available
 * names. */
gboolean wg_query_check (const WgQuery *query, const WgStudy *study, GError **error);

/* Parses "own", "per-launch", "total", "mean", "min" or "max". */
gboolean wg_aggregation_mode_from_text (const char *text, WgAggregationMode *aggregation_mode);

void wg_result_free (WgResult *result);

static inline guint
wg_result_get_row_count (const WgResult *result)
{
  return result->groups->length;
}

static inline const WgValue *
wg_result_get_group (const WgResult *result, guint row)
{
  return wg_tuples_get (result->groups, row);
}

static inline double
wg_result_get_value (const WgResult *result, guint series, guint row)
{
  return result->series[series].values[row];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgResult, wg_result_free)
