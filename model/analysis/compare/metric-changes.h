/* The metrics of a comparison, ranked by how much they changed. */
#pragma once

#include "model/analysis/compare/comparison.h"

typedef struct
{
  const WgMetric *metric;
  const char *label;
  double values[WG_N_SIDES];
  /* The logarithm of the ratio of the values, after adding an offset to both. The offset lets a change from
   * or to zero rank by its size relative to similar metrics. */
  double score;
  guint similar_count; /* of the omitted metrics that repeat this change */
} WgMetricChange;

typedef struct
{
  GArray *items; /* WgMetricChange, by descending magnitude of the score */
  guint unchanged_count;
  guint counter_count;    /* of the changed raw counters that a profiler's named metrics replace by default */
  const WgMatch *kernel;  /* the described kernel, or NULL for the mean over the strata */
  gboolean is_per_launch; /* for additive metrics */
} WgMetricChanges;

/* @comparison must not have campaigns, and must outlive the result. */
WgMetricChanges *wg_comparison_query_metric_changes (const WgComparison *comparison,
                                                     gboolean includes_counters);
void wg_metric_changes_free (WgMetricChanges *changes);

#define wg_metric_changes_get_at(changes, i) (&g_array_index ((changes)->items, WgMetricChange, i))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgMetricChanges, wg_metric_changes_free)
