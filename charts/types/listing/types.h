/* Chart types that show lines of code. */
#pragma once

#include "charts/core/chart.h"

extern const WgChartType wg_source_chart, wg_code_chart;
