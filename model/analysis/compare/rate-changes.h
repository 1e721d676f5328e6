/* The differences between the outcome rates of two campaigns. Rates are fractions from 0 to 1. */
#pragma once

#include "model/analysis/compare/comparison.h"

typedef struct
{
  const char *dimension; /* "metric" for another rate of all injections; NULL for the overall change */
  WgValue value;
  const char *label;
  double rates[WG_N_SIDES];
  double sample_sizes[WG_N_SIDES]; /* rated injections; Kish's effective size if they are weighted */
  double difference;               /* the other side minus the baseline */
  WgInterval difference_interval;  /* 95%, by Newcombe's method */
  double reduction_factor;    /* the baseline divided by the other side; infinite or NAN for a rate of 0 */
  WgInterval factor_interval; /* 95%, by Katz's method */
  double p_value;             /* two-sided, by Fisher's exact test */
  double adjusted_p_value;    /* by Holm's method, over the changes of @dimension */
  gboolean is_significant;
} WgRateChange;

typedef struct
{
  WgRateChange overall;
  guint app_count;               /* of the applications that are pooled */
  double mean_rates[WG_N_SIDES]; /* over the applications */
  gboolean is_standardized;      /* the sides are weighted to the same mix of applications */
} WgRateSummary;

WgRateSummary wg_comparison_summarize_rates (const WgComparison *comparison);
/* Returns an array of WgRateChange by application, kernel, instruction and bit, preceded by the other rates.
 * Within a dimension, the significant changes are first, by descending magnitude. */
GArray *wg_comparison_list_rate_changes (const WgComparison *comparison);

#define WG_RATE_DIMENSION "metric"
#define wg_rate_changes_get_at(changes, i) (&g_array_index (changes, WgRateChange, i))
