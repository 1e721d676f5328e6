/* The units and aggregations of the metrics of Nsight Compute. */
#pragma once

#include "model/data/metric-definition.h"

/* Returns the definition of @name: a raw name such as "dram__bytes.sum.per_second", or a label of the details
 * page. @unit is in any notation of Nsight Compute, and the scale converts from it. If @unit is NULL, as in a
 * binary report, it follows from the raw name, and a time is in nanoseconds. */
WgMetricDefinition wg_ncu_define_metric (const char *name, const char *unit);

/* Distinguishes the metrics of instructions from those of source lines, if an export has both. */
#define WG_NCU_SASS_SUFFIX " (SASS)"

/* Defines a column of the source page, which aggregates over instructions. */
WgMetricDefinition wg_ncu_define_line_metric (const char *name, const char *unit);
