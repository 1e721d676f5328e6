#include "model/data/metric.h"

#include "model/base/number-format.h"
#include "model/data/standard-names.h"
#include "model/data/value.h"

static const struct
{
  const char *name;
  WgAggregation aggregation;
} standard_columns[] = {
  { WG_METRIC_DURATION, WG_AGGREGATION_SUM },
  { WG_METRIC_LAUNCHES, WG_AGGREGATION_SUM },
  { WG_METRIC_START, WG_AGGREGATION_MIN },
  { "Min", WG_AGGREGATION_MIN },
  { "Max", WG_AGGREGATION_MAX },
  { "Med", WG_AGGREGATION_MEDIAN },
  { "Avg", WG_AGGREGATION_MEAN },
  { "StdDev", WG_AGGREGATION_MEAN },
};

static const char *const aggregation_names[] = { "sum", "mean",    "time-mean", "median", "min",
                                                 "max", "formula", "ratio",     "last" };

WgMetric
wg_metric_intern (WgMetric metric)
{
  metric.name = wg_intern_text (metric.name);
  metric.alias = wg_intern_text (metric.alias);
  metric.unit = wg_intern_text (metric.unit != NULL ? metric.unit : "");
  metric.description = wg_intern_text (metric.description);
  metric.formula = wg_intern_text (metric.formula);
  metric.denominator = wg_intern_text (metric.denominator);
  return metric;
}

const char *
wg_metric_get_display_unit (const WgMetric *metric)
{
  return !metric->has_binary_prefixes      ? metric->unit
         : g_str_equal (metric->unit, "B") ? WG_BINARY_BYTES
                                           : WG_BINARY_BYTES "/s";
}

WgAggregation
wg_infer_aggregation (const char *name, const char *unit)
{
  for (gsize i = 0; i < G_N_ELEMENTS (standard_columns); i++)
    if (g_ascii_strcasecmp (name, standard_columns[i].name) == 0)
      return standard_columns[i].aggregation;
  if (g_str_equal (unit, "level"))
    return WG_AGGREGATION_MEDIAN;
  if (wg_text_matches_any_glob (unit, WG_NAMES ("%", "Hz", "*/s", "*/cycle")))
    return WG_AGGREGATION_TIME_WEIGHTED_MEAN;
  return g_strv_contains (WG_NAMES ("s", "B", "cycle", "inst", "sector", "sectors", "request", "branches"),
                          unit)
             ? WG_AGGREGATION_SUM
             : WG_AGGREGATION_MEAN;
}

const char *
wg_aggregation_to_text (WgAggregation aggregation)
{
  return aggregation_names[aggregation];
}

gboolean
wg_aggregation_from_text (const char *text, WgAggregation *aggregation)
{
  for (gsize i = 0; i < G_N_ELEMENTS (aggregation_names); i++)
    if (g_strcmp0 (text, aggregation_names[i]) == 0)
      {
        *aggregation = (WgAggregation) i;
        return TRUE;
      }
  return FALSE;
}
