/* The protection plan: coverage against cost, and the items to protect within a budget. */
#pragma once

#include "charts/core/chart.h"

extern const WgChartType wg_protection_chart;
