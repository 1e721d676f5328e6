/* Describes a comparison. All strings are translated plain text. */
#pragma once

#include "model/analysis/compare/line-changes.h"
#include "model/analysis/compare/metric-changes.h"
#include "model/analysis/compare/rate-changes.h"

/* Returns a sentence such as "tiled is 19.7x faster than naive". */
char *wg_comparison_format_headline (const WgComparison *comparison);
/* Returns the statements of what was compared and how. */
GStrv wg_comparison_list_details (const WgComparison *comparison);
/* Returns a heading such as "Duration per launch, by kernel". */
char *wg_comparison_format_breakdown (const WgComparison *comparison);
/* Like wg_format_change (), or names the only side that has @match. */
char *wg_match_format_change (const WgMatch *match, const WgComparison *comparison);
/* Returns a heading such as "Samples by line of gemm.cu". */
char *wg_line_changes_format_title (const WgLineChanges *changes);
/* Returns "41 → 43". */
char *wg_line_change_format_lines (const WgLineChange *row);
/* Returns what the values of @changes describe, such as "gemm, per launch". */
char *wg_metric_changes_format_scope (const WgMetricChanges *changes, const WgComparison *comparison);

/* Returns "628 µs → 31.9 µs". */
char *wg_format_value_pair (const WgMetric *metric, const double values[WG_N_SIDES]);
/* Returns "19.7x faster", "2.10x higher", "to zero" or, for a percentage, "+12.0 points". */
char *wg_format_change (const WgMetric *metric, const double values[WG_N_SIDES]);

/* These return "40.4% → 16.0%", "−24.4 points", "95% CI −26.5 to −22.2", "2.52x lower" and "p < 0.001". */
char *wg_rate_change_format_rates (const WgRateChange *change);
char *wg_rate_change_format_difference (const WgRateChange *change);
char *wg_rate_change_format_interval (const WgRateChange *change);
char *wg_rate_change_format_factor (const WgRateChange *change);
char *wg_rate_change_format_p_value (const WgRateChange *change);
/* Returns the heading of the changes of the dimension of @change. */
char *wg_rate_change_format_heading (const WgRateChange *change);
const char *wg_get_rate_method_text (void);
