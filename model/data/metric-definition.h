/* A profiler's definition of a metric, which determines its unit and aggregation. Each reader has a table of
 * rules that restates the documentation of its profiler. */
#pragma once

#include "model/data/table.h"

typedef struct
{
  WgAggregation aggregation;
  const char *unit; /* a base unit */
  /* For a ratio: the metrics that can serve as its denominator, in order of preference and separated by "|".
   * An alternative may be "a+b", "a - b" or "a / b". NULL if unknown. */
  const char *denominators;
  double scale; /* converts a value in the file to @unit */
} WgMetricDefinition;

/* An array of rules ends with an element whose patterns is NULL. */
typedef struct
{
  const char *const *patterns;   /* matched against the whole lowercase name; * is a wildcard */
  WgMetricDefinition definition; /* unit and scale are optional, and apply if the file specifies no unit */
} WgMetricRule;

/* Returns the definition of the metric @name, to which the file gives the base unit @unit, or "". */
typedef WgMetricDefinition (*WgDefineMetricFunc) (const char *name, const char *unit);

/* Returns the first of @rules that matches @name, or NULL. */
const WgMetricRule *wg_metric_rules_find (const WgMetricRule *rules, const char *name);

/* Returns the definition in the first of @rules that matches @name. If there is none, the aggregation is that
 * of wg_infer_aggregation(). */
WgMetricDefinition wg_metric_rules_apply (const WgMetricRule *rules, const char *name, const char *unit);

/* Sets the unit, aggregation and denominator of each column of @table from @define_metric, and scales its
 * values. A ratio whose denominator is not in @table is weighted by duration. */
void wg_table_define_metrics (WgTable *table, WgDefineMetricFunc define_metric);
