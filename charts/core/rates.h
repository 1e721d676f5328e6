/* Outcome counts of a set of injections and the derived rates, as numbers, text and data table columns. */
#pragma once

#include "charts/core/data-table.h"
#include "model/base/statistics.h"
#include "model/gpu/outcome.h"
#include "model/query/query.h"

/* A severity mask has one bit per WgSeverity. */
#define WG_SEVERITY_BIT(severity) (1U << (severity))
#define WG_SDC_SEVERITIES (WG_SEVERITY_BIT (WG_SEVERITY_SDC) | WG_SEVERITY_BIT (WG_SEVERITY_UNACCEPTABLE))
#define WG_RATED_SEVERITIES (WG_SEVERITY_BIT (WG_N_RATED_SEVERITIES) - 1)
#define WG_ALL_SEVERITIES (WG_SEVERITY_BIT (WG_N_SEVERITIES) - 1)

typedef struct
{
  double counts[WG_N_SEVERITIES];
  double sum_of_squares; /* sum of the squared weights if the rated counts are weighted; otherwise 0 */
} WgOutcomes;

/* A rate metric that charts can derive from WgOutcomes. */
typedef struct
{
  const char *metric;
  guint severities;
  WgSeverity color_severity; /* WG_N_SEVERITIES if the rate combines outcomes of different colors */
} WgOutcomeRate;

/* In menu order, and terminated by an entry whose metric is NULL. */
extern const WgOutcomeRate wg_outcome_rates[];
/* The names of the count metrics, in the order of WgSeverity and NULL-terminated. */
extern const char *const wg_outcome_count_metrics[];

/* Returns NULL if @metric is not in wg_outcome_rates. */
const WgOutcomeRate *wg_outcome_rate_find (const char *metric);

/* Converts the @values of wg_outcome_count_metrics, in which "sdc" includes "unacceptable". NAN counts as 0.
 */
WgOutcomes wg_outcomes_from_metric_values (const double values[WG_N_SEVERITIES]);
void wg_outcomes_add (WgOutcomes *sum, const WgOutcomes *outcomes);
/* Returns the count of @severities. Weighted counts are scaled to Kish's effective sample size. */
double wg_outcomes_count (const WgOutcomes *outcomes, guint severities);
/* Returns the count of @severities as a fraction of the rated injections; NAN if there are none. */
double wg_outcomes_get_rate (const WgOutcomes *outcomes, guint severities);
WgInterval wg_outcomes_get_interval (const WgOutcomes *outcomes, guint severities);
gboolean wg_outcomes_is_small_sample (const WgOutcomes *outcomes);
/* Returns the number of additional injections that bring the margin of error of the masked, SDC, unacceptable
 * and DUE rates within @margin, a fraction. */
double wg_outcomes_count_required_injections (const WgOutcomes *outcomes, double margin);

/* Returns an interned string such as "n = 1,163". */
const char *wg_outcomes_format_sample_size (const WgOutcomes *outcomes);
/* These functions append a newline before each line. */
void wg_outcomes_append_description (GString *text, const WgOutcomes *outcomes);
void wg_outcomes_append_change_description (GString *text, const WgOutcomes *outcomes,
                                            const WgOutcomes *baseline);

/* Rates are percentages, and "sdc" includes "unacceptable". A NULL @outcomes gives empty cells. */
void wg_data_table_add_outcome_columns (WgDataTable *table, const char *prefix);
void wg_data_table_add_outcomes (WgDataTable *table, const WgOutcomes *outcomes);
/* The outcomes of @baseline, and the differences from it. */
void wg_data_table_add_change_columns (WgDataTable *table);
void wg_data_table_add_changes (WgDataTable *table, const WgOutcomes *outcomes, const WgOutcomes *baseline);

/* Returns the label of the segment of @severity. "SDC" always means all SDCs, so the segment beside the
 * unacceptable ones is "SDC, acceptable". */
const char *wg_severity_get_segment_label (WgSeverity severity, gboolean has_unacceptable);
/* Returns the label of the severity SDC, which excludes the unacceptable results if @study has any. */
const char *wg_study_get_sdc_label (const WgStudy *study);
