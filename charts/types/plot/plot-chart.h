/* The general chart: maps dimensions to x, series and facets, and draws metrics with one kind of mark. */
#pragma once

#include "charts/core/chart.h"

extern const WgChartType wg_plot_chart;
