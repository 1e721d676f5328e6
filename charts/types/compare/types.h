/* The charts that compare two runs, kernels or parameter values. */
#pragma once

#include "charts/core/chart.h"

extern const WgChartType wg_compare_chart, wg_compare_breakdown_chart, wg_compare_metrics_chart,
    wg_compare_roofline_chart, wg_compare_lines_chart;

/* Returns the chart type that would only repeat the updated @headline, a wg_compare_chart, or NULL. */
const WgChartType *wg_compare_chart_find_redundant_type (const WgChart *headline);
