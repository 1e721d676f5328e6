/* The chart types that explain what limits a kernel. */
#pragma once

#include "charts/core/chart.h"

/* Returns TRUE if @study is one run with the sections of an Nsight Compute report. */
gboolean wg_study_is_single_profile (const WgStudy *study);

/* Returns a sentence with the profiler options that collect the data of @type, or NULL if it is not one of
 * the types below. */
const char *wg_get_profiling_hint (const WgChartType *type, const WgStudy *study);

extern const WgChartType wg_diagnosis_chart, wg_utilization_chart, wg_occupancy_chart, wg_roofline_chart,
    wg_advice_chart, wg_stalls_chart, wg_instructions_chart;
