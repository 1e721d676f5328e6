#include "model/gpu/count-metrics.h"

const WgCountMetric wg_count_metrics[] = {
  { WG_METRIC_INJECTIONS, WG_TABLE_HAS_OUTCOMES, TRUE },
  { "masked", WG_TABLE_HAS_OUTCOMES, TRUE, 1U << WG_SEVERITY_MASKED },
  { "sdc", WG_TABLE_HAS_OUTCOMES, TRUE, 1U << WG_SEVERITY_SDC | 1U << WG_SEVERITY_UNACCEPTABLE },
  { "unacceptable", WG_TABLE_HAS_OUTCOMES, TRUE, 1U << WG_SEVERITY_UNACCEPTABLE },
  { "due", WG_TABLE_HAS_OUTCOMES, TRUE, 1U << WG_SEVERITY_DUE },
  { "inactive", WG_TABLE_HAS_OUTCOMES, TRUE, 1U << WG_SEVERITY_INACTIVE },
  { "other", WG_TABLE_HAS_OUTCOMES, TRUE, 1U << WG_SEVERITY_OTHER },
  { WG_METRIC_LAUNCHES, WG_TABLE_HAS_LAUNCHES, TRUE },
  { WG_METRIC_RANGE_COUNT, WG_TABLE_HAS_RANGES, TRUE },
  { WG_METRIC_RECORDS, WG_TABLE_ANY, FALSE },
  { NULL },
};

const WgCountMetric *
wg_count_metric_find (const char *name)
{
  for (const WgCountMetric *count_metric = wg_count_metrics; count_metric->name != NULL; count_metric++)
    if (g_str_equal (count_metric->name, name))
      return count_metric;
  return NULL;
}
