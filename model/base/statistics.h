/* Confidence intervals and significance tests for sampled rates. Rates and margins are fractions from 0 to
 * 1. */
#pragma once

#include <glib.h>

/* Both bounds are NAN if the sample is empty. */
typedef struct
{
  double low, high;
} WgInterval;

/* Returns the 95% Wilson score interval for @hits out of @sample_size. */
WgInterval wg_compute_wilson_interval (double hits, double sample_size);

/* Returns the 95% interval of the first rate minus the second, by Newcombe's hybrid score method. */
WgInterval wg_compute_difference_interval (double hits, double sample_size, double other_hits,
                                           double other_sample_size);

/* Returns the 95% interval of the first rate divided by the second, by Katz's logarithmic method. If a rate
 * is 0, half a hit and half a miss are added to each sample, and the interval is unbounded on that side. */
WgInterval wg_compute_rate_ratio_interval (double hits, double sample_size, double other_hits,
                                           double other_sample_size);

/* Returns the half-width of Student's 95% interval for the mean of @count values, given the sum of their
 * @squared_deviations from that mean. Returns NAN for fewer than two values. */
double wg_compute_mean_margin (double squared_deviations, double count);

/* Returns the one-sided p-value of Fisher's exact test for the hypothesis that the first rate exceeds the
 * second. Fractional counts of weighted samples are rounded. Returns NAN if a sample is empty or has over
 * 2^53 records. */
double wg_compute_fisher_p_value (double hits, double sample_size, double other_hits,
                                  double other_sample_size);

/* Returns twice the smaller one-sided p-value of Fisher's exact test, at most 1. */
double wg_compute_two_sided_p_value (double hits, double sample_size, double other_hits,
                                     double other_sample_size);

/* Replaces @p_values with Holm's adjusted values, which bound the probability of any false positive among
 * them, even if the tests are dependent. */
void wg_adjust_p_values (double *p_values, guint count);

/* Returns TRUE if the first rate exceeds the second by Fisher's exact test. If no true rates differ, the
 * probability that any of @n_comparisons calls returns TRUE is at most 5%. */
gboolean wg_rate_is_significantly_higher (double hits, double sample_size, double other_hits,
                                          double other_sample_size, guint n_comparisons);

/* Returns TRUE if the rates differ in either direction by Fisher's exact test at the 5% level. */
gboolean wg_rates_differ_significantly (double hits, double sample_size, double other_hits,
                                        double other_sample_size);

/* Returns the number of additional injections that reduce the interval's half-width to @margin, assuming a
 * constant rate. */
double wg_estimate_additional_injections (double hits, double sample_size, double margin);

/* Returns TRUE if a rate from @sample_size injections is too uncertain to display with full emphasis. */
gboolean wg_sample_is_small (double sample_size);
