/* Pivots a long-format table (one row per kernel and metric) to wide format (one record per kernel). */
#pragma once

#include "model/data/metric-definition.h"
#include "model/parse/read-context.h"

/* The dimensions that identify the metric of a row. Only WG_PIVOT_METRIC is required; a row without it is
 * skipped. All other dimensions except "launches" identify a kernel or launch and are copied to the
 * result. */
#define WG_PIVOT_METRIC "metric name"
#define WG_PIVOT_UNIT "metric unit" /* in any notation: the values are already in base units */
#define WG_PIVOT_SECTION "metric section"
#define WG_PIVOT_ITEM "metric item" /* a subdivision of the section */
#define WG_PIVOT_DESCRIPTION "metric description"

/* The value columns. For any other column, a record takes the value of its first row. */
#define WG_PIVOT_VALUE                                                                                       \
  "metric value"                      /* the value of one launch, or the mean; missing bounds default to it  \
                                       */
#define WG_PIVOT_TOTAL "metric total" /* the total over all launches, if the file has it */

/* A row is merged into the latest record with equal dimensions, unless that record already has its metric. An
 * integer dimension "launches" becomes a column, and summed metrics then store totals. Duplicate metric names
 * get a distinguishing suffix: "Memory Throughput (%)". Frees @builder. If a size limit is exceeded, sets the
 * error of @context and returns an empty table. */
WgTable *wg_pivot_table (WgReadContext *context, WgBuilder *builder, WgDefineMetricFunc define_metric);

/* Adds the dimension "entry", which numbers the summary rows with equal symbol and device. Such rows are
 * different kernels whose names the profiler truncated. */
void wg_add_entry_dimension (WgTable *table);
