/* The aggregated values of one metric. */
#pragma once

#include "model/base/statistics.h"
#include "model/data/metric.h"

typedef enum
{
  WG_AGGREGATION_MODE_DEFAULT,    /* each metric uses its own WgAggregation */
  WG_AGGREGATION_MODE_PER_LAUNCH, /* like the default, but sums are divided by the launch count */
  WG_AGGREGATION_MODE_TOTAL,
  WG_AGGREGATION_MODE_MEAN,
  WG_AGGREGATION_MODE_MIN,
  WG_AGGREGATION_MODE_MAX,
} WgAggregationMode;

/* The value of one metric in each group; NAN where it is missing. */
typedef struct
{
  WgMetric metric;
  double *values;
  double *minima, *maxima;                     /* of single launches or records; see WgQuery.with_extrema */
  gboolean is_time_weighted, is_ratio_of_sums; /* how the mean of any group is weighted */
  /* NULL until wg_result_add_intervals () is called; NAN where there is no interval. */
  WgInterval *intervals;
  double *sample_sizes;
} WgSeries;
