/* SDC errors in logarithmic bins. A bin includes its upper edge, because an error equal to the threshold is
 * acceptable. */
#pragma once

#include "charts/core/rates.h"
#include "model/query/query.h"

typedef struct
{
  double low, high;
  WgOutcomes outcomes;
} WgHistogramBin;

/* Returns WgHistogramBin elements that cover all errors, and @threshold unless it is NAN; an empty array if
 * there are no errors. Sets @n_unbinned to the number of SDCs whose error is missing, zero or out of
 * range. */
GArray *wg_histogram_compute_bins (const WgStudy *study, const WgSelection *filter, double threshold,
                                   double *n_unbinned);

/* Returns the number with the fewest significant digits that separates the acceptable from the unacceptable
 * errors of @study, or NAN. */
double wg_histogram_infer_threshold (const WgStudy *study);
/* Returns the next value of the sequence …0.01, 0.03, 0.1, 0.3… above @value if @upwards, otherwise below
 * it. */
double wg_histogram_get_next_edge (double value, gboolean upwards);
double wg_round_to_significant_digits (double value, int n_digits);

#define wg_histogram_get_bin(bins, i) (&g_array_index (bins, WgHistogramBin, i))
