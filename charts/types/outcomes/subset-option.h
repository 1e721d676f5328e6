/* Option of a chart that shows one subset of the campaigns at a time, such as a kernel or a register type. */
#pragma once

#include "charts/core/campaigns.h"

typedef struct
{
  const char *dimension, *label;
  int (*get_priority) (WgValue value); /* sort key that takes precedence over the sample size; may be NULL */
  const char *all_label; /* label of the option value "all", which is then the default; may be NULL */
} WgSubsetOption;

/* Adds a header option with the values of the first dimension of @result and their sample sizes, and returns
 * the selected values. The default is the value in the chart's predicate, otherwise the most frequent one. If
 * @result has several dimensions, rows without a value for the last are ignored. */
GArray *wg_chart_add_subset_option (WgChart *chart, const WgResult *result,
                                    const WgSubsetOption *subset_option);
