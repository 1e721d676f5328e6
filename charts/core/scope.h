/* Derives the filter of a chart's queries from the selection. */
#pragma once

#include "charts/core/chart.h"
#include "model/study/selection-source.h"

/* Returns the selection to run @query with; the "where" field of @query is ignored.
 * - The chart's own predicate is omitted. A predicate that applies to none of the tables of @query is omitted
 * with a footnote, as is one of another view that selects only records of another program.
 * - Each partition dimension that @query does not group by is restricted to one value: the first device or
 * timing run (excluding the baseline), or the most frequent fault model, instruction group, condition or
 * number format.
 * - Every predicate of the result is added to the chart's filter labels, as are the pooled partitions and the
 * injection count. */
WgSelection *wg_chart_build_scope (WgChart *chart, const WgQuery *query);
/* Like wg_chart_build_scope (), with @selection instead of the chart's selection. */
WgSelection *wg_chart_build_scope_from (WgChart *chart, const WgSelection *selection, const WgQuery *query);

/* Sets the filter label that states how many of the study's injections @chart displays. A chart that displays
 * only a part of its scope calls this after building that scope. */
void wg_chart_set_injection_count (WgChart *chart, double count);

/* Returns the value to which the partition @dimension is restricted for @query if no predicate selects
 * one. */
WgValue wg_get_default_partition_value (const WgStudy *study, const WgQuery *query, const char *dimension);

/* Returns TRUE if @study consists of a few profiles, which the bar chart compares until one is selected. */
gboolean wg_study_shows_runs_side_by_side (const WgStudy *study);

/* Returns the baseline run, or NULL. */
const WgRun *wg_study_get_baseline (const WgStudy *study);

char *wg_study_format_filter_label (const WgStudy *study, const WgPredicate *predicate);
