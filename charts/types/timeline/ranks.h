/* The ranks of a distributed job, each of which is one run. */
#pragma once

#include "charts/core/chart.h"

gboolean wg_study_has_ranks (const WgStudy *study);
/* Returns the selection of @chart without the run that the sidebar selects, if the study has ranks. */
WgSelection *wg_chart_copy_selection_for_all_ranks (const WgChart *chart);
/* Appends @run to the heading of @chart, if the study has ranks. */
void wg_chart_add_run_to_heading (WgChart *chart, WgValue run);
