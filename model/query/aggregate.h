/* Aggregates the values of one metric over the scanned records, per group. */
#pragma once

#include "model/query/series.h"
#include "model/study/study.h"

typedef struct
{
  const WgStudy *study;
  const GPtrArray *scans; /* WgScan */
  guint n_groups;
  WgAggregationMode mode;
  gboolean with_extrema;
  GHashTable *count_metric_cache; /* WgCountMetric → aggregated values, because formulas reference the same
                                     count metrics repeatedly; may be NULL */
} WgAggregator;

WgSeries wg_aggregate_metric (const WgAggregator *aggregator, const char *name);
void wg_series_clear (WgSeries *series);
