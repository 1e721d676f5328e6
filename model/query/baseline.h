/* Normalization of a query result to a baseline, which is one value of any dimension. */
#pragma once

#include "model/query/query.h"

typedef struct
{
  const char *dimension; /* interned; NULL if there is no baseline */
  WgValue value;
} WgBaseline;

/* Returns the baseline in WG_SETTING_BASELINE, which is either the key of a run or "DIM=VALUE". */
WgBaseline wg_study_get_baseline_value (const WgStudy *study);
/* Returns a copy of @study whose baseline is @text: a run name or "DIM=VALUE". Fails with WG_ERROR_USAGE,
 * listing the valid values, if @study has no such value. */
WgStudy *wg_study_copy_with_baseline (const WgStudy *study, const char *text, GError **error);
/* Returns the interned text that wg_study_copy_with_baseline () accepts, or NULL if there is no baseline. */
const char *wg_baseline_to_text (WgBaseline baseline);

/* Returns for each row of @result the row that has the value of @baseline and the same other values of
 * @group_by, or WG_NOT_FOUND unless there is exactly one. Free the array with g_free (). */
guint *wg_result_find_baseline_rows (const WgResult *result, const char *const *group_by,
                                     WgBaseline baseline);
/* Returns @value / @baseline_value, or NAN if @baseline_value is 0. */
double wg_compute_baseline_ratio (double value, double baseline_value);
/* Adds the relative errors of two independent estimates in quadrature, on a log scale. The bounds are NAN
 * unless both estimates are positive and have an interval. */
WgInterval wg_series_compute_ratio_interval (const WgSeries *series, guint row, guint baseline_row);
/* Divides each value by that of its baseline row, and combines the confidence intervals of both. Returns the
 * number of rows that have no baseline row; their values become missing. */
guint wg_result_normalize (WgResult *result, const char *const *group_by, WgBaseline baseline);

/* Returns TRUE if a lower value of @metric means a faster program. */
gboolean wg_metric_is_elapsed_time (const WgMetric *metric);
/* Formats @factor with about three significant digits: "1.25", "19.7". */
char *wg_format_factor (double factor);
/* Formats the @ratio of @metric to its baseline: "19.7x faster" for an elapsed time, otherwise "×0.62". */
char *wg_format_baseline_ratio (double ratio, const WgMetric *metric);
