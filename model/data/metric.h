/* Metric definitions, and the aggregation of the values of several records. */
#pragma once

#include <glib.h>

typedef enum
{
  WG_AGGREGATION_SUM,                /* additive quantities; a summary row holds the total of its launches */
  WG_AGGREGATION_MEAN,               /* weighted by launch count */
  WG_AGGREGATION_TIME_WEIGHTED_MEAN, /* rates and percentages: weighted by duration if available, otherwise by
                                        launch count */
  WG_AGGREGATION_MEDIAN,             /* levels and launch configuration, which are not additive */
  WG_AGGREGATION_MIN,
  WG_AGGREGATION_MAX,
  WG_AGGREGATION_FORMULA, /* evaluated after its operands are aggregated, so a ratio is a ratio of sums */
  WG_AGGREGATION_RATIO,   /* weighted by its denominator, which gives a ratio of sums; if a record has no
                             denominator, like WG_AGGREGATION_TIME_WEIGHTED_MEAN */
  WG_AGGREGATION_LAST,    /* a running statistic of the whole run: the value of the last record */
} WgAggregation;

/* Every string is interned; all except name and unit may be NULL. */
typedef struct
{
  const char *name;
  const char *alias;       /* the input file's name for a standard metric, such as gputime for duration */
  const char *unit;        /* a base unit ("s", "B", "B/s", "%", "cycle", "level"), or "" */
  const char *description; /* from the input file */
  const char *formula;
  WgAggregation aggregation;
  gboolean has_binary_prefixes; /* the input file prints multiples of 1024 bytes, and so do charts */
  const char *denominator;      /* for WG_AGGREGATION_RATIO: a formula over the columns of the same table */
} WgMetric;

/* Returns @metric with its strings interned. A NULL unit becomes "". */
WgMetric wg_metric_intern (WgMetric metric);

/* Returns the unit with which to format values of @metric for display. */
const char *wg_metric_get_display_unit (const WgMetric *metric);

/* Returns the aggregation of a metric that has no definition: from its @name if that is a standard column
 * such as "duration" or "Min", otherwise from its base @unit. */
WgAggregation wg_infer_aggregation (const char *name, const char *unit);

/* Returns the untranslated name used in saved studies and by the `info` command. */
const char *wg_aggregation_to_text (WgAggregation aggregation);
gboolean wg_aggregation_from_text (const char *text, WgAggregation *aggregation);
