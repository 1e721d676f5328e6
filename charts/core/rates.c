#include "charts/core/rates.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/number-format.h"
#include "model/gpu/count-metrics.h"

const char *const wg_outcome_count_metrics[] = { "masked", "sdc", "unacceptable", "due", "inactive",
                                                 "other",  NULL };

const WgOutcomeRate wg_outcome_rates[] = {
  { "sdc_rate", WG_SDC_SEVERITIES, WG_SEVERITY_SDC },
  { "unacceptable_rate", WG_SEVERITY_BIT (WG_SEVERITY_UNACCEPTABLE), WG_SEVERITY_UNACCEPTABLE },
  { "due_rate", WG_SEVERITY_BIT (WG_SEVERITY_DUE), WG_SEVERITY_DUE },
  { "failure_rate", WG_SDC_SEVERITIES | WG_SEVERITY_BIT (WG_SEVERITY_DUE), WG_N_SEVERITIES },
  { "masked_rate", WG_SEVERITY_BIT (WG_SEVERITY_MASKED), WG_SEVERITY_MASKED },
  { NULL },
};

const WgOutcomeRate *
wg_outcome_rate_find (const char *metric)
{
  for (const WgOutcomeRate *rate = wg_outcome_rates; rate->metric != NULL; rate++)
    if (g_str_equal (rate->metric, metric))
      return rate;
  return NULL;
}

WgOutcomes
wg_outcomes_from_metric_values (const double values[WG_N_SEVERITIES])
{
  WgOutcomes outcomes = { 0 };

  for (guint severity = 0; severity < WG_N_SEVERITIES; severity++)
    outcomes.counts[severity] = fmax (values[severity], 0);
  /* With weighted counts, the difference can be negative by a rounding error. */
  outcomes.counts[WG_SEVERITY_SDC] =
      fmax (outcomes.counts[WG_SEVERITY_SDC] - outcomes.counts[WG_SEVERITY_UNACCEPTABLE], 0);
  return outcomes;
}

static guint
get_severities (gsize metric_index)
{
  return wg_count_metric_find (wg_outcome_count_metrics[metric_index])->severities;
}

void
wg_outcomes_add (WgOutcomes *sum, const WgOutcomes *outcomes)
{
  for (guint severity = 0; severity < WG_N_SEVERITIES; severity++)
    sum->counts[severity] += outcomes->counts[severity];
  sum->sum_of_squares += outcomes->sum_of_squares;
}

static double
sum_counts (const WgOutcomes *outcomes, guint severities)
{
  double count = 0;

  for (guint severity = 0; severity < WG_N_SEVERITIES; severity++)
    if ((severities & WG_SEVERITY_BIT (severity)) != 0)
      count += outcomes->counts[severity];
  return count;
}

double
wg_outcomes_count (const WgOutcomes *outcomes, guint severities)
{
  double scale = outcomes->sum_of_squares > 0
                     ? sum_counts (outcomes, WG_RATED_SEVERITIES) / outcomes->sum_of_squares
                     : 1;

  return sum_counts (outcomes, severities & WG_RATED_SEVERITIES) * scale
         + sum_counts (outcomes, severities & ~WG_RATED_SEVERITIES);
}

double
wg_outcomes_get_rate (const WgOutcomes *outcomes, guint severities)
{
  double sample_size = sum_counts (outcomes, WG_RATED_SEVERITIES);

  return sample_size > 0 ? sum_counts (outcomes, severities) / sample_size : NAN;
}

WgInterval
wg_outcomes_get_interval (const WgOutcomes *outcomes, guint severities)
{
  return wg_compute_wilson_interval (wg_outcomes_count (outcomes, severities),
                                     wg_outcomes_count (outcomes, WG_RATED_SEVERITIES));
}

gboolean
wg_outcomes_is_small_sample (const WgOutcomes *outcomes)
{
  return wg_sample_is_small (wg_outcomes_count (outcomes, WG_RATED_SEVERITIES));
}

double
wg_outcomes_count_required_injections (const WgOutcomes *outcomes, double margin)
{
  double n_required = 0;

  for (gsize i = 0; i < WG_N_RATED_SEVERITIES; i++)
    n_required =
        fmax (n_required,
              wg_estimate_additional_injections (wg_outcomes_count (outcomes, get_severities (i)),
                                                 wg_outcomes_count (outcomes, WG_RATED_SEVERITIES), margin));
  return n_required;
}

static WgInterval
get_change_interval (const WgOutcomes *outcomes, const WgOutcomes *baseline, guint severities)
{
  return wg_compute_difference_interval (
      wg_outcomes_count (outcomes, severities), wg_outcomes_count (outcomes, WG_RATED_SEVERITIES),
      wg_outcomes_count (baseline, severities), wg_outcomes_count (baseline, WG_RATED_SEVERITIES));
}

static gboolean
is_change_significant (const WgOutcomes *outcomes, const WgOutcomes *baseline, guint severities)
{
  return wg_rates_differ_significantly (
      wg_outcomes_count (outcomes, severities), wg_outcomes_count (outcomes, WG_RATED_SEVERITIES),
      wg_outcomes_count (baseline, severities), wg_outcomes_count (baseline, WG_RATED_SEVERITIES));
}

static double
get_change (const WgOutcomes *outcomes, const WgOutcomes *baseline, guint severities)
{
  return wg_outcomes_get_rate (outcomes, severities) - wg_outcomes_get_rate (baseline, severities);
}

const char *
wg_outcomes_format_sample_size (const WgOutcomes *outcomes)
{
  g_autofree char *sample_size = wg_format_fixed (wg_outcomes_count (outcomes, WG_RATED_SEVERITIES), 0);
  /* Translators: the size of a sample, and the effective size of a weighted one. */
  g_autofree char *label =
      g_strdup_printf (outcomes->sum_of_squares > 0 ? _ ("n ≈ %s") : _ ("n = %s"), sample_size);

  return wg_intern_text (label);
}

const char *
wg_severity_get_segment_label (WgSeverity severity, gboolean has_unacceptable)
{
  return severity == WG_SEVERITY_SDC && has_unacceptable ? _ ("SDC, acceptable")
                                                         : wg_severity_get_label (severity);
}

const char *
wg_study_get_sdc_label (const WgStudy *study)
{
  g_autoptr (WgResult) result =
      wg_query_run (&(WgQuery){ WG_NAMES (WG_DIMENSION_SEVERITY), WG_NAMES (WG_METRIC_INJECTIONS) }, study);
  guint row = wg_tuples_find (result->groups, &(WgValue){ wg_severity_to_value (WG_SEVERITY_UNACCEPTABLE) });

  return wg_severity_get_segment_label (WG_SEVERITY_SDC,
                                        row != WG_NOT_FOUND && wg_result_get_value (result, 0, row) > 0);
}

static const char *
get_severities_label (const WgOutcomes *outcomes, guint severities)
{
  return wg_severity_get_segment_label (g_bit_nth_lsf (severities, -1),
                                        severities != WG_SDC_SEVERITIES
                                            && outcomes->counts[WG_SEVERITY_UNACCEPTABLE] > 0);
}

static void
append_rate_description (GString *text, const WgOutcomes *outcomes, guint severities)
{
  WgInterval interval = wg_outcomes_get_interval (outcomes, severities);
  g_autofree char *count = wg_format_fixed (wg_outcomes_count (outcomes, severities), 0);
  g_autofree char *rate = wg_format_quantity (100 * wg_outcomes_get_rate (outcomes, severities), "%");
  g_autofree char *low = wg_format_fixed (100 * interval.low, 1);
  g_autofree char *high = wg_format_quantity (100 * interval.high, "%");

  g_string_append_c (text, '\n');
  /* Translators: "Masked: 205, or 6.8% (6.0–7.8%)". */
  g_string_append_printf (text, _ ("%1$s: %2$s, or %3$s (%4$s–%5$s)"),
                          get_severities_label (outcomes, severities), count, rate, low, high);
}

void
wg_outcomes_append_description (GString *text, const WgOutcomes *outcomes)
{
  gboolean has_rates = wg_outcomes_count (outcomes, WG_RATED_SEVERITIES) > 0;
  gboolean has_unacceptable = outcomes->counts[WG_SEVERITY_UNACCEPTABLE] > 0;

  g_string_append_c (text, '\n');
  g_string_append_printf (text,
                          !has_rates ? "%s"
                          : wg_outcomes_is_small_sample (outcomes)
                              ? _ ("%s, a small sample; 95%% intervals in brackets")
                              : _ ("%s; 95%% intervals in brackets"),
                          wg_outcomes_format_sample_size (outcomes));
  for (guint severity = 0; severity < WG_N_RATED_SEVERITIES && has_rates; severity++)
    {
      if (severity != WG_SEVERITY_UNACCEPTABLE || has_unacceptable)
        append_rate_description (text, outcomes, WG_SEVERITY_BIT (severity));
      if (severity == WG_SEVERITY_UNACCEPTABLE && has_unacceptable)
        append_rate_description (text, outcomes, WG_SDC_SEVERITIES);
    }
  for (guint severity = WG_N_RATED_SEVERITIES; severity < WG_N_SEVERITIES; severity++)
    if (outcomes->counts[severity] > 0)
      {
        g_autofree char *count = wg_format_fixed (outcomes->counts[severity], 0);

        g_string_append_c (text, '\n');
        g_string_append_printf (text, _ ("%1$s: %2$s, not counted in n"), wg_severity_get_label (severity),
                                count);
      }
}

void
wg_outcomes_append_change_description (GString *text, const WgOutcomes *outcomes, const WgOutcomes *baseline)
{
  for (gsize i = 0;
       i < WG_N_RATED_SEVERITIES && !isnan (get_change (outcomes, baseline, WG_RATED_SEVERITIES)); i++)
    {
      guint severities = get_severities (i);
      WgInterval interval = get_change_interval (outcomes, baseline, severities);
      g_autofree char *change =
          wg_format_percentage_points (100 * get_change (outcomes, baseline, severities));
      g_autofree char *low = wg_format_percentage_points (100 * interval.low);
      g_autofree char *high = wg_format_percentage_points (100 * interval.high);

      if (wg_outcomes_count (outcomes, severities) + wg_outcomes_count (baseline, severities) == 0)
        continue;
      g_string_append_c (text, '\n');
      g_string_append_printf (text,
                              is_change_significant (outcomes, baseline, severities)
                                  ? _ ("%1$s: %2$s points (%3$s to %4$s)")
                                  : _ ("%1$s: %2$s points (%3$s to %4$s), not statistically significant"),
                              get_severities_label (outcomes, severities), change, low, high);
    }
}

static void
add_percentages (WgDataTable *table, double fraction, WgInterval interval)
{
  wg_data_table_add_number (table, 100 * fraction);
  wg_data_table_add_number (table, 100 * interval.low);
  wg_data_table_add_number (table, 100 * interval.high);
}

void
wg_data_table_add_outcome_columns (WgDataTable *table, const char *prefix)
{
  wg_data_table_add_column (table, "%sn", prefix);
  for (gsize i = WG_N_RATED_SEVERITIES; i < WG_N_SEVERITIES; i++)
    wg_data_table_add_column (table, "%s%s", prefix, wg_outcome_count_metrics[i]);
  for (gsize i = 0; i < WG_N_RATED_SEVERITIES; i++)
    for (const char *const *suffix = WG_NAMES ("", "_rate", "_low", "_high"); *suffix != NULL; suffix++)
      wg_data_table_add_column (table, "%s%s%s", prefix, wg_outcome_count_metrics[i], *suffix);
}

static double
count_or_nan (const WgOutcomes *outcomes, guint severities)
{
  return outcomes != NULL ? wg_outcomes_count (outcomes, severities) : NAN;
}

void
wg_data_table_add_outcomes (WgDataTable *table, const WgOutcomes *outcomes)
{
  wg_data_table_add_number (table, count_or_nan (outcomes, WG_RATED_SEVERITIES));
  for (guint severity = WG_N_RATED_SEVERITIES; severity < WG_N_SEVERITIES; severity++)
    wg_data_table_add_number (table, count_or_nan (outcomes, WG_SEVERITY_BIT (severity)));
  for (gsize i = 0; i < WG_N_RATED_SEVERITIES; i++)
    {
      guint severities = get_severities (i);

      wg_data_table_add_number (table, count_or_nan (outcomes, severities));
      if (outcomes != NULL)
        add_percentages (table, wg_outcomes_get_rate (outcomes, severities),
                         wg_outcomes_get_interval (outcomes, severities));
      else
        add_percentages (table, NAN, (WgInterval){ NAN, NAN });
    }
}

void
wg_data_table_add_change_columns (WgDataTable *table)
{
  wg_data_table_add_outcome_columns (table, "baseline_");
  for (gsize i = 0; i < WG_N_RATED_SEVERITIES; i++)
    for (const char *const *suffix = WG_NAMES ("", "_low", "_high"); *suffix != NULL; suffix++)
      wg_data_table_add_column (table, "%s_change%s", wg_outcome_count_metrics[i], *suffix);
}

void
wg_data_table_add_changes (WgDataTable *table, const WgOutcomes *outcomes, const WgOutcomes *baseline)
{
  wg_data_table_add_outcomes (table, baseline);
  for (gsize i = 0; i < WG_N_RATED_SEVERITIES; i++)
    add_percentages (table, get_change (outcomes, baseline, get_severities (i)),
                     get_change_interval (outcomes, baseline, get_severities (i)));
}
