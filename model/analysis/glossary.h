/* Labels and explanations of metrics and dimension values. All returned strings are translated and valid
 * until the process exits. */
#pragma once

#include "model/analysis/polarity.h"
#include "model/data/metric.h"
#include "model/data/value.h"

/* Returns the display label, such as "Cycles", or metric->name if the glossary has none. Labels are
 * unique. */
const char *wg_metric_get_label (const WgMetric *metric);
/* Returns the glossary's explanation, else the description from the input file, else NULL. */
const char *wg_metric_get_explanation (const WgMetric *metric);
/* Returns a warning about interpreting @metric, or NULL. */
const char *wg_metric_get_caveat (const WgMetric *metric);
WgPolarity wg_metric_get_polarity (const WgMetric *metric);
/* Returns the label of the metric's group, such as "Time" or "Memory". */
const char *wg_metric_get_group (const WgMetric *metric);
/* Returns a sort key that orders metrics by group, then by descending frequency of use. */
guint wg_metric_get_rank (const WgMetric *metric);

/* Returns the explanation of an outcome, opcode or bit field @value of @dimension, or NULL. */
const char *wg_value_get_explanation (const char *dimension, WgValue value);
