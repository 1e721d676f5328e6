/* The charts that divide the time of a trace. */
#pragma once

#include "charts/core/chart.h"

extern const WgChartType wg_ranges_chart, wg_steps_chart;
