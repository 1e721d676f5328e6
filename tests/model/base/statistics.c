#include <math.h>

#include "model/base/statistics.h"
#include "tests/support/support.h"

/* Half a unit in the last decimal digit of the published values. */
#define PUBLISHED_TOLERANCE 0.00005

/* Newcombe, "Two-sided confidence intervals for the single proportion", Stat. Med. 17 (1998), method 3. */
static void
test_wilson_interval_matches_published_values (void)
{
  static const double cases[][4] = {
    { 81, 263, 0.2553, 0.3662 }, { 15, 148, 0.0624, 0.1605 }, { 0, 20, 0, 0.1611 }, { 1, 29, 0.0061, 0.1718 }
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      WgInterval interval = wg_compute_wilson_interval (cases[i][0], cases[i][1]);

      g_assert_cmpfloat_with_epsilon (interval.low, cases[i][2], PUBLISHED_TOLERANCE);
      g_assert_cmpfloat_with_epsilon (interval.high, cases[i][3], PUBLISHED_TOLERANCE);
    }
  g_assert_cmpfloat (wg_compute_wilson_interval (0, 7).low, ==, 0);
  g_assert_cmpfloat (wg_compute_wilson_interval (7, 7).high, ==, 1);
  g_assert_true (isnan (wg_compute_wilson_interval (0, 0).low)
                 && isnan (wg_compute_wilson_interval (NAN, 5).high));
}

/* Newcombe, "Interval estimation for the difference between independent proportions", same volume, method 10.
 */
static void
test_difference_interval_matches_published_values (void)
{
  static const double cases[][6] = { { 56, 70, 48, 80, 0.0524, 0.3339 }, { 9, 10, 3, 10, 0.1705, 0.8090 },
                                     { 6, 7, 2, 7, 0.0582, 0.8062 },     { 5, 56, 0, 29, -0.0381, 0.1926 },
                                     { 0, 10, 0, 20, -0.1611, 0.2775 },  { 10, 10, 0, 20, 0.6791, 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      WgInterval interval =
          wg_compute_difference_interval (cases[i][0], cases[i][1], cases[i][2], cases[i][3]);

      g_assert_cmpfloat_with_epsilon (interval.low, cases[i][4], PUBLISHED_TOLERANCE);
      g_assert_cmpfloat_with_epsilon (interval.high, cases[i][5], PUBLISHED_TOLERANCE);
    }
}

static void
test_fisher_p_value_matches_exact_fractions (void)
{
  /* The last column is the hypergeometric tail, computed with integer arithmetic. */
  static const double cases[][5] = { { 3, 4, 1, 4, 0.242857142857 },
                                     { 4, 4, 0, 4, 0.0142857142857 },
                                     { 0, 5, 3, 9, 1 },
                                     { 7, 7, 9, 9, 1 },
                                     { 56, 70, 48, 80, 0.0063247111299 },
                                     { 48, 80, 56, 70, 0.99787526845 },
                                     { 5, 30, 115, 5970, 0.000281062289368 },
                                     { 300, 374, 1100, 2626, 7.33427072875e-46 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpfloat_with_epsilon (
        wg_compute_fisher_p_value (cases[i][0], cases[i][1], cases[i][2], cases[i][3]), cases[i][4],
        cases[i][4] * 1e-9);
  g_assert_cmpfloat (wg_compute_fisher_p_value (9e8, 1e9, 1e8, 1e9), ==, 0);
  g_assert_cmpfloat (wg_compute_fisher_p_value (1e8, 1e9, 9e8, 1e9), ==, 1);
  g_assert_cmpfloat_with_epsilon (wg_compute_fisher_p_value (5e8, 1e9, 5e8, 1e9), 0.5, 1e-4);
  g_assert_true (isnan (wg_compute_fisher_p_value (0, 0, 1, 2)));
  g_assert_true (isnan (wg_compute_fisher_p_value (1e300, INFINITY, 1, 2)));
}

static void
test_two_sided_test_is_exact (void)
{
  /* Newcombe's interval excludes 0 here, but the exact two-sided p-value is 0.1. */
  g_assert_cmpfloat (wg_compute_difference_interval (3, 3, 0, 3).low, >, 0);
  g_assert_false (wg_rates_differ_significantly (3, 3, 0, 3));
  g_assert_true (wg_rates_differ_significantly (4, 4, 0, 4));
  g_assert_true (wg_rates_differ_significantly (0, 4, 4, 4));
  g_assert_false (wg_rates_differ_significantly (4, 4, 0, 0));
}

static void
test_corrects_for_multiple_comparisons (void)
{
  g_assert_true (wg_rate_is_significantly_higher (56, 70, 48, 80, 1));
  g_assert_false (wg_rate_is_significantly_higher (56, 70, 48, 80, 20));
  g_assert_false (wg_rate_is_significantly_higher (48, 80, 56, 70, 1));
  g_assert_false (wg_rate_is_significantly_higher (5, 5, 0, 0, 1));
}

static double
compute_margin (double rate, double sample_size)
{
  WgInterval interval = wg_compute_wilson_interval (rate * sample_size, sample_size);

  return (interval.high - interval.low) / 2;
}

static void
test_computes_sample_size_for_margin (void)
{
  /* The normal approximation gives 9,604 for ±1%; the Wilson interval needs z² fewer, because it adds z² to
   * n. */
  g_assert_cmpfloat (wg_estimate_additional_injections (0, 0, 0.01), ==, 9600);
  g_assert_cmpfloat (wg_estimate_additional_injections (500, 1000, 0.05), ==, 0);
  for (int hits = 0; hits <= 40; hits += 5)
    {
      double total = 40 + wg_estimate_additional_injections (hits, 40, 0.02);

      g_assert_cmpfloat (compute_margin (hits / 40.0, total), <=, 0.02);
      g_assert_cmpfloat (compute_margin (hits / 40.0, total - 1), >, 0.02);
    }
  g_assert_true (wg_sample_is_small (29));
  g_assert_false (wg_sample_is_small (30));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/statistics/wilson-interval-matches-published-values",
                   test_wilson_interval_matches_published_values);
  g_test_add_func ("/statistics/difference-interval-matches-published-values",
                   test_difference_interval_matches_published_values);
  g_test_add_func ("/statistics/fisher-p-value-matches-exact-fractions",
                   test_fisher_p_value_matches_exact_fractions);
  g_test_add_func ("/statistics/two-sided-test-is-exact", test_two_sided_test_is_exact);
  g_test_add_func ("/statistics/corrects-for-multiple-comparisons", test_corrects_for_multiple_comparisons);
  g_test_add_func ("/statistics/computes-sample-size-for-margin", test_computes_sample_size_for_margin);
  return g_test_run ();
}
