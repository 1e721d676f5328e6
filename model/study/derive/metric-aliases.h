/* Makes the names and aliases that different files give to one metric denote one metric of the study. */
#pragma once

#include "model/study/study.h"

/* A per-instruction metric may have, as its alias, the name of its total in a launch table. A query would add
 * the two. Removes these aliases, and returns the WgMetric of each as it was. */
GArray *wg_detach_line_aliases (WgStudy *study);
/* Sets line_metric_name on the totals of @line_metrics, the result of wg_detach_line_aliases(). */
void wg_link_line_metrics (WgStudy *study, const GArray *line_metrics);

/* If @metric, of @table, is a metric of @study under another name, registers that name and makes the study's
 * name the alias. */
void wg_unify_metric_names (WgStudy *study, const WgTable *table, WgMetric *metric);

/* Registers the names of the duration that profilers use in other files than those of @study. */
void wg_add_duration_synonyms (WgStudy *study);
