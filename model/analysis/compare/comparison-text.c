#include "model/analysis/compare/comparison-text.h"

#include <glib/gi18n.h>

#include "model/analysis/glossary.h"
#include "model/base/number-format.h"
#include "model/gpu/dimension-registry.h"
#include "model/query/baseline.h"
#include "model/study/predicate-format.h"

/* A smaller factor rounds to 1.00. */
#define MIN_FACTOR 1.005
#define MIN_P_VALUE 0.001

static void add_detail (GStrvBuilder *details, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
add_detail (GStrvBuilder *details, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_strv_builder_add (details, text);
}

static char *
format_pair (const double values[WG_N_SIDES], double scale, const char *unit)
{
  g_autofree char *baseline = wg_format_quantity (scale * values[WG_SIDE_BASELINE], unit);
  g_autofree char *other = wg_format_quantity (scale * values[WG_SIDE_OTHER], unit);

  return g_strjoin (" → ", baseline, other, NULL);
}

char *
wg_format_value_pair (const WgMetric *metric, const double values[WG_N_SIDES])
{
  return format_pair (values, 1, wg_metric_get_display_unit (metric));
}

/* Returns the ratio of the larger value to the smaller, or NAN unless both are positive. */
static double
compute_factor (const double values[WG_N_SIDES])
{
  return values[0] > 0 && values[1] > 0 ? fmax (values[0], values[1]) / fmin (values[0], values[1]) : NAN;
}

static char *
format_ratio (const double values[WG_N_SIDES])
{
  double factor = compute_factor (values);
  gboolean is_lower = values[WG_SIDE_OTHER] < values[WG_SIDE_BASELINE];
  g_autofree char *number = wg_format_factor (factor);

  if (values[0] == values[1] || factor < MIN_FACTOR)
    return g_strdup (_ ("unchanged"));
  if (values[0] == 0 || values[1] == 0)
    return g_strdup (values[WG_SIDE_OTHER] == 0 ? _ ("to zero") : _ ("from zero"));
  if (isnan (factor))
    return g_strdup (is_lower ? _ ("lower") : _ ("higher"));
  return g_strdup_printf (is_lower ? _ ("%sx lower") : _ ("%sx higher"), number);
}

static char *
format_points (double points)
{
  g_autofree char *number = wg_format_percentage_points (points);

  /* Translators: a difference of percentages. */
  return g_strdup_printf (_ ("%s points"), number);
}

char *
wg_format_change (const WgMetric *metric, const double values[WG_N_SIDES])
{
  if (g_str_equal (metric->unit, "%"))
    return format_points (values[WG_SIDE_OTHER] - values[WG_SIDE_BASELINE]);
  return wg_metric_is_elapsed_time (metric) && compute_factor (values) >= MIN_FACTOR
             ? wg_format_baseline_ratio (values[WG_SIDE_OTHER] / values[WG_SIDE_BASELINE], metric)
             : format_ratio (values);
}

char *
wg_rate_change_format_rates (const WgRateChange *change)
{
  return format_pair (change->rates, 100, "%");
}

char *
wg_rate_change_format_difference (const WgRateChange *change)
{
  return format_points (100 * change->difference);
}

static char *
format_interval (char *low, char *high)
{
  char *text = g_strdup_printf (_ ("95%% CI %1$s to %2$s"), low, high);

  g_free (low);
  g_free (high);
  return text;
}

char *
wg_rate_change_format_interval (const WgRateChange *change)
{
  return format_interval (wg_format_percentage_points (100 * change->difference_interval.low),
                          wg_format_percentage_points (100 * change->difference_interval.high));
}

char *
wg_rate_change_format_factor (const WgRateChange *change)
{
  return format_ratio (change->rates);
}

char *
wg_rate_change_format_p_value (const WgRateChange *change)
{
  g_autofree char *number = wg_format_fixed (fmax (change->adjusted_p_value, MIN_P_VALUE), 3);

  return g_strconcat (change->adjusted_p_value < MIN_P_VALUE ? "p < " : "p = ", number, NULL);
}

char *
wg_rate_change_format_heading (const WgRateChange *change)
{
  return g_str_equal (change->dimension, WG_RATE_DIMENSION)
             ? g_strdup (_ ("Other rates"))
             : g_strdup_printf (_ ("By %s"), wg_dimension_get_label (change->dimension));
}

const char *
wg_get_rate_method_text (void)
{
  return _ ("Fisher’s exact test, Holm-adjusted within each breakdown; unadjusted 95% Newcombe intervals");
}

/* Returns "n = 128" for a number, which would be unclear without its dimension. */
static char *
format_side (const WgComparison *comparison, WgSide side)
{
  return wg_value_is_number (comparison->values[side]) ? g_strjoin (
             " = ", wg_dimension_get_label (comparison->dimension), comparison->labels[side], NULL)
                                                       : g_strdup (comparison->labels[side]);
}

char *
wg_comparison_format_headline (const WgComparison *comparison)
{
  const double *values = comparison->overall.values;
  const char *metric = wg_metric_get_label (comparison->metric);
  g_autofree char *baseline = format_side (comparison, WG_SIDE_BASELINE);
  g_autofree char *other = format_side (comparison, WG_SIDE_OTHER);
  g_autofree char *factor = wg_format_factor (compute_factor (values));
  g_autofree char *pair = wg_format_value_pair (comparison->metric, values);
  gboolean is_lower = values[WG_SIDE_OTHER] < values[WG_SIDE_BASELINE];

  if (wg_comparison_has_campaigns (comparison)
      && !wg_comparison_summarize_rates (comparison).overall.is_significant)
    return g_strdup_printf (_ ("%1$s: no significant difference between %2$s and %3$s"), metric, other,
                            baseline);
  if (values[0] == values[1] || compute_factor (values) < MIN_FACTOR)
    return g_strdup_printf (_ ("%1$s: %2$s is within 0.5%% of %3$s"), metric, other, baseline);
  if (isnan (compute_factor (values)))
    return g_strdup_printf (_ ("%1$s from %2$s to %3$s: %4$s"), metric, baseline, other, pair);
  if (wg_metric_is_elapsed_time (comparison->metric))
    return g_strdup_printf (is_lower ? _ ("%1$s is %2$sx faster than %3$s")
                                     : _ ("%1$s is %2$sx slower than %3$s"),
                            other, factor, baseline);
  return g_strdup_printf (is_lower ? _ ("%1$s: %2$s is %3$sx lower than %4$s")
                                   : _ ("%1$s: %2$s is %3$sx higher than %4$s"),
                          metric, other, factor, baseline);
}

static char *
format_metric (const WgComparison *comparison)
{
  const char *label = wg_metric_get_label (comparison->metric);

  if (comparison->basis == WG_BASIS_DEFAULT)
    return g_strdup (label);
  return g_strdup_printf (comparison->basis == WG_BASIS_PER_LAUNCH ? _ ("%s per launch") : _ ("%s in total"),
                          label);
}

static char *
format_matched_keys (const WgComparison *comparison)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < comparison->key_dimensions->len; i++)
    if ((comparison->matched_keys >> i & 1) != 0)
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "",
                              wg_dimension_get_label (comparison->key_dimensions->pdata[i]));
  if (text->len == 0)
    g_string_append (text, wg_dimension_get_label (WG_DIMENSION_RUN));
  return g_string_free (text, FALSE);
}

char *
wg_comparison_format_breakdown (const WgComparison *comparison)
{
  g_autofree char *metric = format_metric (comparison), *keys = format_matched_keys (comparison);

  return g_strdup_printf (_ ("%1$s, by %2$s"), metric,
                          comparison->strata->len > 1 ? keys : wg_dimension_get_label (WG_DIMENSION_KERNEL));
}

char *
wg_match_format_change (const WgMatch *match, const WgComparison *comparison)
{
  if (wg_match_has_both_sides (match))
    return wg_format_change (comparison->metric, match->values);
  return g_strdup (match->keys[WG_SIDE_OTHER] != NULL ? _ ("added") : _ ("removed"));
}

char *
wg_line_changes_format_title (const WgLineChanges *changes)
{
  return g_strdup_printf (changes->is_per_launch ? _ ("%1$s per launch, by line of %2$s")
                                                 : _ ("%1$s by line of %2$s"),
                          wg_metric_get_label (changes->metric),
                          wg_value_get_label (WG_DIMENSION_FILE, changes->files[WG_SIDE_BASELINE]));
}

char *
wg_line_change_format_lines (const WgLineChange *row)
{
  const char *numbers[WG_N_SIDES];

  for (guint side = 0; side < WG_N_SIDES; side++)
    numbers[side] =
        row->pair.lines[side] > 0 ? wg_value_to_text (wg_value_from_integer (row->pair.lines[side])) : "–";
  return g_strjoin (" → ", numbers[WG_SIDE_BASELINE], numbers[WG_SIDE_OTHER], NULL);
}

static char *
format_mean (const WgComparison *comparison)
{
  g_autofree char *keys = format_matched_keys (comparison);
  gboolean are_positive = TRUE;

  for (guint i = 0; i < comparison->strata->len; i++)
    are_positive &= !isnan (compute_factor (wg_matches_get_at (comparison->strata, i)->values));
  return g_strdup_printf (are_positive ? _ ("geometric mean of %1$u pairs, matched by %2$s")
                                       : _ ("mean of %1$u pairs, matched by %2$s"),
                          comparison->strata->len, keys);
}

char *
wg_metric_changes_format_scope (const WgMetricChanges *changes, const WgComparison *comparison)
{
  g_autofree char *subject = changes->kernel != NULL       ? g_strdup (changes->kernel->label)
                             : comparison->strata->len > 1 ? format_mean (comparison)
                             : comparison->table_flag != WG_TABLE_HAS_MEASUREMENTS
                                 ? g_strdup (_ ("all kernels"))
                                 : g_strdup (_ ("mean of the rows"));

  return g_strjoin (", ", subject, changes->is_per_launch ? _ ("per launch") : NULL, NULL);
}

/* The interval is that of the factor in the headline, which is at least 1. */
static void
add_factor_interval (GStrvBuilder *details, WgInterval interval, gboolean is_inverted)
{
  double low = is_inverted ? 1 / interval.high : interval.low,
         high = is_inverted ? 1 / interval.low : interval.high;
  g_autofree char *text =
      format_interval (wg_format_factor (low), isinf (high) ? g_strdup ("∞") : wg_format_factor (high));

  if (!isnan (low + high))
    add_detail (details, _ ("factor: %s"), text);
}

/* Lists the predicates that wg_comparison_new () added to the scopes, after the one on the dimension. */
static void
add_scope_details (GStrvBuilder *details, const WgComparison *comparison)
{
  g_autoptr (GString) baseline = g_string_new (NULL);
  g_autoptr (GString) other = g_string_new (NULL);

  for (guint side = 0; side < WG_N_SIDES; side++)
    for (guint i = wg_selection_get_count (comparison->where) + 1;
         i < wg_selection_get_count (comparison->scopes[side]); i++)
      {
        g_autofree char *label =
            wg_predicate_format_label_full (wg_selection_get_predicate (comparison->scopes[side], i), NULL);
        GString *text = side == WG_SIDE_BASELINE ? baseline : other;

        g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", label);
      }
  if (baseline->len > 0 && g_string_equal (baseline, other))
    g_strv_builder_add (details, baseline->str);
  for (guint side = 0; side < WG_N_SIDES && !g_string_equal (baseline, other); side++)
    if ((side == WG_SIDE_BASELINE ? baseline : other)->len > 0)
      add_detail (details, "%s (%s)", comparison->labels[side],
                  (side == WG_SIDE_BASELINE ? baseline : other)->str);
}

static void
add_rate_details (GStrvBuilder *details, const WgComparison *comparison)
{
  WgRateSummary summary = wg_comparison_summarize_rates (comparison);
  const WgRateChange *change = &summary.overall;
  g_autofree char *rates = wg_rate_change_format_rates (change);
  g_autofree char *difference = wg_rate_change_format_difference (change);
  g_autofree char *interval = wg_rate_change_format_interval (change);
  g_autofree char *p_value = wg_rate_change_format_p_value (change);
  g_autofree char *sizes =
      format_pair ((double[]){ round (change->sample_sizes[0]), round (change->sample_sizes[1]) }, 1, "");
  g_autofree char *means = format_pair (summary.mean_rates, 100, "%");

  add_detail (details, "%s: %s (%s), %s", rates, difference, interval, p_value);
  if (change->is_significant)
    add_factor_interval (details, change->factor_interval, change->difference > 0);
  add_detail (details, summary.is_standardized ? _ ("effective injections: %s") : _ ("rated injections: %s"),
              sizes);
  if (summary.app_count > 1)
    add_detail (details,
                summary.is_standardized
                    ? _ ("pooled over %1$u applications, weighted to the same mix; mean of their rates: %2$s")
                    : _ ("pooled over %1$u applications; mean of their rates: %2$s"),
                summary.app_count, means);
  add_scope_details (details, comparison);
}

static void
add_kernel_details (GStrvBuilder *details, const WgComparison *comparison)
{
  guint matched_count = 0, unmatched_counts[WG_N_SIDES] = { 0 };
  double launch_counts[WG_N_SIDES] = { 0 };
  gboolean includes_unmatched = comparison->basis == WG_BASIS_TOTAL || comparison->basis == WG_BASIS_DEFAULT;
  g_autofree char *launches = NULL;

  for (guint i = 0; i < comparison->kernels->len; i++)
    {
      const WgMatch *match = wg_matches_get_at (comparison->kernels, i);

      if (wg_match_has_both_sides (match))
        matched_count++;
      else
        unmatched_counts[match->keys[WG_SIDE_OTHER] != NULL]++;
      for (guint side = 0; side < WG_N_SIDES; side++)
        launch_counts[side] +=
            includes_unmatched || wg_match_has_both_sides (match) ? match->launch_counts[side] : 0;
    }
  if (matched_count == 1 && !wg_dimension_get_info (comparison->dimension)->is_kernel_name
      && (comparison->kernels->len == 1 || !includes_unmatched))
    g_strv_builder_add (details, wg_comparison_get_main_match (comparison)->label);
  else if (matched_count > comparison->strata->len)
    add_detail (details,
                comparison->basis == WG_BASIS_PER_LAUNCH
                    ? _ ("%u matched kernels, weighted by the baseline’s launches")
                    : _ ("%u matched kernels"),
                matched_count);
  for (guint side = 0; side < WG_N_SIDES; side++)
    if (unmatched_counts[side] > 0)
      add_detail (details,
                  includes_unmatched
                      ? ngettext ("includes %1$u kernel that only %2$s has",
                                  "includes %1$u kernels that only %2$s has", unmatched_counts[side])
                      : ngettext ("excludes %1$u kernel that only %2$s has",
                                  "excludes %1$u kernels that only %2$s has", unmatched_counts[side]),
                  unmatched_counts[side], comparison->labels[side]);
  if (launch_counts[WG_SIDE_BASELINE] > 0)
    add_detail (details, _ ("launches: %s"), launches = format_pair (launch_counts, 1, ""));
  if (!includes_unmatched
      && (launch_counts[0] != launch_counts[1] || unmatched_counts[0] + unmatched_counts[1] > 0))
    {
      g_autofree char *totals = wg_format_value_pair (comparison->metric, comparison->overall.totals);
      g_autofree char *change = wg_format_change (comparison->metric, comparison->overall.totals);

      add_detail (details, _ ("total of all launches: %1$s, %2$s"), totals, change);
    }
}

/* Names the other key dimensions that differ between the sides, or that a single stratum is restricted to. */
static void
add_stratum_details (GStrvBuilder *details, const WgComparison *comparison)
{
  const WgMatch *stratum = wg_matches_get_at (comparison->strata, 0);
  g_autofree char *mean = comparison->strata->len > 1 ? format_mean (comparison) : NULL;

  if (mean != NULL)
    g_strv_builder_add (details, mean);
  for (guint i = 1; i < comparison->key_dimensions->len && mean == NULL; i++)
    {
      const char *dimension = comparison->key_dimensions->pdata[i];
      const char *baseline = wg_value_get_label (dimension, stratum->keys[WG_SIDE_BASELINE][i]);

      if ((comparison->matched_keys >> i & 1) != 0
          && stratum->keys[WG_SIDE_BASELINE][i] == stratum->keys[WG_SIDE_OTHER][i])
        add_detail (details, "%s: %s", wg_dimension_get_label (dimension), baseline);
      else if (stratum->keys[WG_SIDE_BASELINE][i] != stratum->keys[WG_SIDE_OTHER][i]
               && (!g_str_equal (dimension, WG_DIMENSION_RUN)
                   || wg_study_find_parameter (comparison->study, comparison->dimension) == NULL))
        add_detail (details, "%s: %s → %s", wg_dimension_get_label (dimension), baseline,
                    wg_value_get_label (dimension, stratum->keys[WG_SIDE_OTHER][i]));
    }
  if (comparison->unmatched_stratum_count > 0)
    add_detail (details, _ ("excluded for lack of a counterpart: %u"), comparison->unmatched_stratum_count);
}

GStrv
wg_comparison_list_details (const WgComparison *comparison)
{
  g_autoptr (GStrvBuilder) details = g_strv_builder_new ();
  const double *values = comparison->overall.values;
  g_autofree char *metric = format_metric (comparison);
  g_autofree char *pair = wg_format_value_pair (comparison->metric, values);

  if (wg_comparison_has_campaigns (comparison))
    add_rate_details (details, comparison);
  else
    {
      add_detail (details, "%s: %s", metric, pair);
      add_factor_interval (details, comparison->overall.ratio_interval,
                           values[WG_SIDE_OTHER] < values[WG_SIDE_BASELINE]);
      add_stratum_details (details, comparison);
      add_kernel_details (details, comparison);
    }
  return g_strv_builder_end (details);
}
