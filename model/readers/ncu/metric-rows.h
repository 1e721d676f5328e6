/* Tables with one row per launch and metric, used by both the CSV and the text format of the details page. */
#pragma once

#include "model/readers/ncu/launches.h"

/* Cell indices within a row; -1 if the table has no such column. */
typedef struct
{
  int name, unit, value, min, max;
} WgNcuMetricCells;

/* Fills @cells. Returns FALSE if @header has no metric name, unit or value column. */
gboolean wg_ncu_find_metric_cells (const WgRow *header, WgNcuMetricCells *cells);

/* Returns a builder whose first metric slot is the one that wg_ncu_read_metric_values() fills. */
WgBuilder *wg_ncu_metric_rows_new (WgDialect dialect);
gboolean wg_ncu_read_metric_values (WgBuilder *builder, const WgRow *row, const WgNcuMetricCells *cells);

/* Frees @builder, and returns a table with one record per launch. */
WgTable *wg_ncu_metric_rows_finish (WgReadContext *context, WgBuilder *builder);
