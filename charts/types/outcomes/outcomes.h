/* Chart types for fault-injection campaigns. */
#pragma once

#include "charts/core/chart.h"

extern const WgChartType wg_pies_chart;
extern const WgChartType wg_bits_chart;
extern const WgChartType wg_matrix_chart;
extern const WgChartType wg_threads_chart;
extern const WgChartType wg_errors_chart;
