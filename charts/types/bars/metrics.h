/* A chart that lists all metrics of one kernel. */
#pragma once

#include "charts/core/chart.h"

extern const WgChartType wg_metrics_chart;
