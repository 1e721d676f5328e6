#include "model/base/statistics.h"

#include <float.h>
#include <math.h>

/* 95% of a normal distribution lies within this many standard deviations. */
#define Z_95 1.959963984540054
/* Below this size, the interval of a 50% rate is wider than 1/3. */
#define MIN_SAMPLE_SIZE 30
#define SIGNIFICANCE_LEVEL 0.05
/* Above this, adding 1 to a double has no effect. */
#define MAX_EXACT_INTEGER 0x1p53

static double
compute_half_width (double rate, double sample_size)
{
  return Z_95 * sqrt (rate * (1 - rate) * sample_size + Z_95 * Z_95 / 4) / (sample_size + Z_95 * Z_95);
}

static gboolean
is_valid_sample (double hits, double sample_size)
{
  return sample_size > 0 && hits >= 0 && hits <= sample_size;
}

WgInterval
wg_compute_wilson_interval (double hits, double sample_size)
{
  double centre, half_width;

  if (!is_valid_sample (hits, sample_size))
    return (WgInterval){ NAN, NAN };
  centre = (hits + Z_95 * Z_95 / 2) / (sample_size + Z_95 * Z_95);
  half_width = compute_half_width (hits / sample_size, sample_size);
  return (WgInterval){ hits > 0 ? centre - half_width : 0, hits < sample_size ? centre + half_width : 1 };
}

WgInterval
wg_compute_difference_interval (double hits, double sample_size, double other_hits, double other_sample_size)
{
  WgInterval interval = wg_compute_wilson_interval (hits, sample_size),
             other_interval = wg_compute_wilson_interval (other_hits, other_sample_size);
  double rate = hits / sample_size, other_rate = other_hits / other_sample_size;

  return (WgInterval){ rate - other_rate - hypot (rate - interval.low, other_interval.high - other_rate),
                       rate - other_rate + hypot (interval.high - rate, other_rate - other_interval.low) };
}

WgInterval
wg_compute_rate_ratio_interval (double hits, double sample_size, double other_hits, double other_sample_size)
{
  double offset = hits == 0 || other_hits == 0 ? 0.5 : 0;
  double first = hits + offset, first_size = sample_size + 2 * offset;
  double second = other_hits + offset, second_size = other_sample_size + 2 * offset;
  double ratio = first / first_size / (second / second_size);
  double factor = exp (Z_95 * sqrt (1 / first - 1 / first_size + 1 / second - 1 / second_size));

  if (!is_valid_sample (hits, sample_size) || !is_valid_sample (other_hits, other_sample_size))
    return (WgInterval){ NAN, NAN };
  return (WgInterval){ hits > 0 ? ratio / factor : 0, other_hits > 0 ? ratio * factor : INFINITY };
}

/* Returns the 97.5% quantile of Student's distribution, with a relative error below 1e-5. */
static double
compute_t_quantile (double degrees)
{
  static const double quantiles[] = { 12.7062047, 4.3026527, 3.1824463, 2.7764451, 2.5705818,
                                      2.4469119,  2.3646243, 2.3060041, 2.2621572, 2.2281389 };
  const guint n_quantiles = G_N_ELEMENTS (quantiles);

  if (degrees <= n_quantiles)
    return quantiles[(guint) degrees - 1];
  /* The Cornish-Fisher expansion, evaluated at Z_95. */
  return Z_95 + (2.3722712 + (2.8224986 + (2.5558497 + 1.5895341 / degrees) / degrees) / degrees) / degrees;
}

double
wg_compute_mean_margin (double squared_deviations, double count)
{
  return count >= 2 ? compute_t_quantile (count - 1) * sqrt (squared_deviations / (count - 1) / count) : NAN;
}

/* A 2x2 contingency table of integer counts. */
typedef struct
{
  double hits, misses, other_hits, other_misses;
} ContingencyTable;

/* Returns the total probability of the tables that have the margins of @table and more hits in the first
 * sample, as a multiple of the probability of @table. The result is infinite if that ratio overflows. */
static double
sum_upper_tail (ContingencyTable table)
{
  double term = 1, sum = 0;

  /* The hypergeometric distribution is unimodal, so all terms after a negligible one are negligible. */
  while (term > sum * DBL_EPSILON)
    {
      term *= table.misses-- / ++table.hits * (table.other_hits-- / ++table.other_misses);
      sum += term;
    }
  return sum;
}

double
wg_compute_fisher_p_value (double hits, double sample_size, double other_hits, double other_sample_size)
{
  ContingencyTable table = { round (hits), round (sample_size - hits), round (other_hits),
                             round (other_sample_size - other_hits) };
  double upper_tail, lower_tail;

  if (!is_valid_sample (hits, sample_size) || !is_valid_sample (other_hits, other_sample_size)
      || sample_size + other_sample_size > MAX_EXACT_INTEGER)
    return NAN;
  upper_tail = 1 + sum_upper_tail (table);
  lower_tail =
      sum_upper_tail ((ContingencyTable){ table.other_hits, table.other_misses, table.hits, table.misses });
  return 1 / (1 + lower_tail / upper_tail);
}

double
wg_compute_two_sided_p_value (double hits, double sample_size, double other_hits, double other_sample_size)
{
  double p_value = 2
                   * fmin (wg_compute_fisher_p_value (hits, sample_size, other_hits, other_sample_size),
                           wg_compute_fisher_p_value (other_hits, other_sample_size, hits, sample_size));

  return p_value > 1 ? 1 : p_value;
}

static int
compare_referenced_numbers (gconstpointer a, gconstpointer b)
{
  double first = **(double *const *) a, second = **(double *const *) b;

  return (first > second) - (first < second);
}

void
wg_adjust_p_values (double *p_values, guint count)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_sized_new (count);
  double maximum = 0;

  for (guint i = 0; i < count; i++)
    if (!isnan (p_values[i]))
      g_ptr_array_add (sorted, &p_values[i]);
  g_ptr_array_sort (sorted, compare_referenced_numbers);
  for (guint i = 0; i < sorted->len; i++)
    {
      double *p_value = sorted->pdata[i];

      *p_value = maximum = fmax (maximum, fmin (*p_value * (sorted->len - i), 1));
    }
}

gboolean
wg_rate_is_significantly_higher (double hits, double sample_size, double other_hits, double other_sample_size,
                                 guint n_comparisons)
{
  /* Bonferroni correction, which is valid for dependent comparisons too. */
  return wg_compute_fisher_p_value (hits, sample_size, other_hits, other_sample_size)
         <= SIGNIFICANCE_LEVEL / MAX (n_comparisons, 1);
}

gboolean
wg_rates_differ_significantly (double hits, double sample_size, double other_hits, double other_sample_size)
{
  return wg_compute_two_sided_p_value (hits, sample_size, other_hits, other_sample_size)
         <= SIGNIFICANCE_LEVEL;
}

double
wg_estimate_additional_injections (double hits, double sample_size, double margin)
{
  double rate = sample_size > 0 ? hits / sample_size : 0.5;
  double variance = rate * (1 - rate), margin_squared = margin * margin;
  /* compute_half_width () solved for the sample size. */
  double required_size =
      Z_95 * Z_95
      * (variance - 2 * margin_squared + sqrt (variance * variance + margin_squared * (1 - 4 * variance)))
      / (2 * margin_squared);

  return margin > 0 ? MAX (ceil (required_size - sample_size), 0) : NAN;
}

gboolean
wg_sample_is_small (double sample_size)
{
  return sample_size < MIN_SAMPLE_SIZE;
}
