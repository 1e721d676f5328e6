/* The values of single records in the groups of a query, for confidence intervals, box plots and scatter
 * plots. */
#pragma once

#include "model/query/query.h"

typedef struct
{
  guint n_metrics;
  WgTuples *groups;
  GArray *group_indices;        /* guint32, one per observation */
  GArray *values;               /* double, @n_metrics per observation; NAN where missing */
  gboolean has_summary_records; /* records that represent several launches, and give their mean */
} WgObservations;

/* Tukey's box plot: the whiskers end at the last values within 1.5 interquartile ranges of the box. */
typedef struct
{
  double low_whisker, lower_quartile, median, upper_quartile, high_whisker;
} WgBoxStatistics;

/* Returns one observation per selected record. */
WgObservations *wg_query_list_observations (const WgQuery *query, const WgStudy *study);
void wg_observations_free (WgObservations *observations);

/* Returns for each group a GArray with its finite values of the metric at @metric_index, in ascending order.
 */
GPtrArray *wg_observations_sort_by_group (const WgObservations *observations, guint metric_index);
/* @sorted_values must not be empty. Quartiles are interpolated linearly. */
WgBoxStatistics wg_compute_box_statistics (const GArray *sorted_values);

/* Sets the 95% intervals and the sample sizes of the series of @result, which is the result of @query: the
 * Wilson interval of an outcome rate, or Student's interval of a mean over repeated records. */
void wg_result_add_intervals (WgResult *result, const WgQuery *query, const WgStudy *study);

static inline const double *
wg_observations_get_values (const WgObservations *observations, guint index)
{
  return &g_array_index (observations->values, double, (gsize) index * observations->n_metrics);
}

#define wg_observations_get_count(observations) ((observations)->group_indices->len)
#define wg_observations_get_group_index(observations, i)                                                     \
  g_array_index ((observations)->group_indices, guint32, i)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgObservations, wg_observations_free)
