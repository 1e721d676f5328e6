/* Summarizes a query result over its first dimension, such as a geometric mean over benchmarks. */
#pragma once

#include "model/query/query.h"

typedef enum
{
  WG_SUMMARY_NONE,
  WG_SUMMARY_MEAN,
  WG_SUMMARY_GEOMEAN,
  WG_N_SUMMARIES
} WgSummary;

/* Returns "none", "mean" or "geomean". */
const char *wg_summary_to_text (WgSummary summary);
gboolean wg_summary_from_text (const char *text, WgSummary *summary);

/* Returns one row for each combination of the dimensions after the first of @group_by, whose value is the
 * text of @summary. Rows have equal weights, and missing values are skipped. Sets @is_unbalanced if the rows
 * therefore summarize different values of the first dimension. */
WgResult *wg_result_summarize (const WgResult *result, const char *const *group_by, WgSummary summary,
                               gboolean *is_unbalanced);
