#include "model/analysis/compare/rate-changes.h"

#include "model/analysis/compare/comparison-private.h"
#include "model/analysis/glossary.h"
#include "model/gpu/dimension-registry.h"
#include "model/query/partitions.h"

#define SIGNIFICANCE_LEVEL 0.05
/* If an application's share of the injections differs by more between the sides, they are standardized. */
#define MAX_SHARE_DIFFERENCE 0.01

/* The weighted sums over the rated injections of one group. */
typedef struct
{
  double hits[WG_N_SIDES], weights[WG_N_SIDES], squared_weights[WG_N_SIDES];
} Counts;

typedef struct
{
  const WgComparison *comparison;
  WgTuples *apps;
  GArray *app_counts; /* Counts, unweighted; by index in @apps */
  double totals[WG_N_SIDES];
  gboolean is_standardized;
} Mix;

static WgResult *
count_injections (const WgComparison *self, WgSide side, const char *dimension)
{
  return wg_query_run (
      &(WgQuery){ WG_NAMES (dimension), WG_NAMES (WG_METRIC_INJECTIONS), self->scopes[side] }, self->study);
}

static double
find_count (const WgResult *result, const WgValue *value)
{
  guint row = wg_tuples_find (result->groups, value);

  return row != WG_NOT_FOUND ? wg_result_get_value (result, 0, row) : 0;
}

/* Restricts @side to the value of @partition that is most frequent on both sides, or else on @side. */
static void
restrict_partition (WgComparison *self, WgSide side, const char *partition)
{
  g_autoptr (WgResult) result = count_injections (self, side, partition);
  g_autoptr (WgResult) opposite = count_injections (self, !side, partition);
  double best_shared_count = -1, best_count = 0;
  WgValue best_value = WG_VALUE_MISSING;

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      double count = wg_result_get_value (result, 0, row);
      double shared_count = fmin (count, find_count (opposite, wg_result_get_group (result, row)));

      if (shared_count > best_shared_count || (shared_count == best_shared_count && count > best_count))
        {
          best_shared_count = shared_count;
          best_count = count;
          best_value = wg_result_get_group (result, row)[0];
        }
    }
  g_ptr_array_add (self->scopes[side]->predicates, wg_predicate_new_equal (NULL, partition, best_value));
}

/* If the sides share only some values of @dimension, restricts both to those. */
static void
restrict_to_shared_values (WgComparison *self, const char *dimension)
{
  g_autoptr (WgResult) baseline = count_injections (self, WG_SIDE_BASELINE, dimension);
  g_autoptr (WgResult) other = count_injections (self, WG_SIDE_OTHER, dimension);
  g_autoptr (WgPredicate) shared = wg_predicate_new (NULL, WG_NAMES (dimension));

  for (guint row = 0; row < wg_result_get_row_count (baseline); row++)
    if (find_count (other, wg_result_get_group (baseline, row)) > 0)
      wg_predicate_add_term (shared, &WG_EQUAL (wg_result_get_group (baseline, row)[0]));
  if (shared->n_terms > 0
      && shared->n_terms < MAX (wg_result_get_row_count (baseline), wg_result_get_row_count (other)))
    for (guint side = 0; side < WG_N_SIDES; side++)
      g_ptr_array_add (self->scopes[side]->predicates, wg_predicate_ref (shared));
}

void
wg_comparison_match_campaigns (WgComparison *self)
{
  WgRateSummary summary;

  for (guint side = 0; side < WG_N_SIDES; side++)
    {
      self->scopes[side] = wg_selection_copy (self->where);
      g_ptr_array_add (self->scopes[side]->predicates,
                       wg_predicate_new_equal (NULL, self->dimension, self->values[side]));
    }
  for (guint side = 0; side < WG_N_SIDES; side++)
    for (;;)
      {
        g_autoptr (GPtrArray) partitions = wg_query_list_required_partitions (
            &(WgQuery){ NULL, WG_NAMES (WG_METRIC_INJECTIONS), self->scopes[side] }, self->study);

        if (partitions->len == 0)
          break;
        restrict_partition (self, side, partitions->pdata[0]);
      }
  restrict_to_shared_values (self, WG_DIMENSION_APP);
  summary = wg_comparison_summarize_rates (self);
  for (guint side = 0; side < WG_N_SIDES; side++)
    self->overall.values[side] = 100 * summary.overall.rates[side];
}

/* Direct standardization: weights each application of @side to its share of both sides together. */
static double
get_weight (const Mix *mix, WgSide side, WgValue app)
{
  guint index = mix->is_standardized ? wg_tuples_find (mix->apps, &app) : WG_NOT_FOUND;
  const double *sizes;

  if (index == WG_NOT_FOUND)
    return 1;
  sizes = g_array_index (mix->app_counts, Counts, index).weights;
  return sizes[side] > 0
             ? (sizes[0] + sizes[1]) / (mix->totals[0] + mix->totals[1]) / (sizes[side] / mix->totals[side])
             : 0;
}

/* Returns an array of Counts by index in @groups, to which it adds the values of the @dimensions. */
static GArray *
query_counts (const Mix *mix, const WgComparedRate *rate, const char *const dimensions[2], WgTuples *groups)
{
  GArray *all_counts = g_array_new (FALSE, TRUE, sizeof (Counts));

  for (guint side = 0; side < WG_N_SIDES; side++)
    {
      g_autoptr (WgResult) result =
          wg_query_run (&(WgQuery){ WG_NAMES (WG_DIMENSION_APP, dimensions[0], dimensions[1]),
                                    WG_NAMES ("rated_injections", rate->counts[0], rate->counts[1]),
                                    mix->comparison->scopes[side] },
                        mix->comparison->study);

      for (guint row = 0; row < wg_result_get_row_count (result); row++)
        {
          const WgValue *group = wg_result_get_group (result, row);
          double weight = get_weight (mix, side, group[0]),
                 size = fmax (wg_result_get_value (result, 0, row), 0);
          guint index =
              wg_tuples_add (groups, (WgValue[]){ dimensions[0] != NULL ? group[1] : WG_VALUE_MISSING,
                                                  dimensions[1] != NULL ? group[2] : WG_VALUE_MISSING });
          Counts *counts = &g_array_index (g_array_set_size (all_counts, groups->length), Counts, index);

          for (guint i = 1; i < result->n_series; i++)
            counts->hits[side] += weight * fmax (wg_result_get_value (result, i, row), 0);
          counts->weights[side] += weight * size;
          counts->squared_weights[side] += weight * weight * size;
        }
    }
  return all_counts;
}

static Mix
query_mix (const WgComparison *comparison)
{
  Mix mix = { comparison, wg_tuples_new (1) };
  gboolean has_same_apps = TRUE, has_same_shares = TRUE;

  mix.app_counts = query_counts (&mix, wg_find_compared_rate (comparison->metric->name),
                                 WG_NAMES (WG_DIMENSION_APP), mix.apps);
  for (guint i = 0; i < mix.apps->length; i++)
    for (guint side = 0; side < WG_N_SIDES; side++)
      mix.totals[side] += g_array_index (mix.app_counts, Counts, i).weights[side];
  for (guint i = 0; i < mix.apps->length; i++)
    {
      const double *sizes = g_array_index (mix.app_counts, Counts, i).weights;

      has_same_apps &= (sizes[0] > 0) == (sizes[1] > 0);
      has_same_shares &= fabs (sizes[0] / mix.totals[0] - sizes[1] / mix.totals[1]) <= MAX_SHARE_DIFFERENCE;
    }
  mix.is_standardized = has_same_apps && !has_same_shares;
  return mix;
}

static void
clear_mix (Mix *mix)
{
  wg_tuples_free (mix->apps);
  g_array_unref (mix->app_counts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Mix, clear_mix)

static WgRateChange
compute_change (const Counts *counts)
{
  WgRateChange change = { NULL };
  double hits[WG_N_SIDES], *sizes = change.sample_sizes;

  for (guint side = 0; side < WG_N_SIDES; side++)
    {
      double scale = counts->weights[side] > 0 ? counts->weights[side] / counts->squared_weights[side] : 0;

      sizes[side] = scale * counts->weights[side];
      hits[side] = fmin (scale * counts->hits[side], sizes[side]);
      change.rates[side] = hits[side] / sizes[side];
    }
  change.difference = change.rates[WG_SIDE_OTHER] - change.rates[WG_SIDE_BASELINE];
  change.difference_interval = wg_compute_difference_interval (hits[1], sizes[1], hits[0], sizes[0]);
  change.reduction_factor = change.rates[WG_SIDE_BASELINE] / change.rates[WG_SIDE_OTHER];
  change.factor_interval = wg_compute_rate_ratio_interval (hits[0], sizes[0], hits[1], sizes[1]);
  change.p_value = change.adjusted_p_value =
      wg_compute_two_sided_p_value (hits[0], sizes[0], hits[1], sizes[1]);
  change.is_significant = change.p_value <= SIGNIFICANCE_LEVEL;
  return change;
}

static WgRateChange
compute_overall_change (const Mix *mix, const WgComparedRate *rate)
{
  g_autoptr (WgTuples) groups = wg_tuples_new (1);
  g_autoptr (GArray) counts = query_counts (mix, rate, WG_NAMES (NULL), groups);
  WgRateChange change = compute_change (&g_array_index (g_array_set_size (counts, 1), Counts, 0));

  change.value = wg_value_from_text (rate->metric);
  change.label = wg_metric_get_label (&(WgMetric){ rate->metric, .unit = "%" });
  return change;
}

WgRateSummary
wg_comparison_summarize_rates (const WgComparison *comparison)
{
  g_auto (Mix) mix = query_mix (comparison);
  WgRateSummary summary = { compute_overall_change (&mix, wg_find_compared_rate (comparison->metric->name)),
                            .is_standardized = mix.is_standardized };

  for (guint side = 0; side < WG_N_SIDES; side++)
    {
      guint app_count = 0;

      for (guint i = 0; i < mix.apps->length; i++)
        {
          const Counts *counts = &g_array_index (mix.app_counts, Counts, i);

          app_count += counts->weights[side] > 0;
          summary.mean_rates[side] +=
              counts->weights[side] > 0 ? counts->hits[side] / counts->weights[side] : 0;
        }
      summary.mean_rates[side] /= MAX (app_count, 1);
      summary.app_count = MAX (summary.app_count, app_count);
    }
  return summary;
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  const WgRateChange *first = a, *second = b;
  int order = second->is_significant - first->is_significant;

  if (order == 0)
    order = (fabs (first->difference) < fabs (second->difference))
            - (fabs (first->difference) > fabs (second->difference));
  return order != 0 ? order : wg_value_compare (first->value, second->value);
}

/* Adjusts the p-values of @family, ranks it and appends it to @changes. */
static void
append_family (GArray *changes, GArray *family, const char *dimension)
{
  g_autofree double *p_values = g_new (double, family->len + 1);

  for (guint i = 0; i < family->len; i++)
    p_values[i] = wg_rate_changes_get_at (family, i)->p_value;
  wg_adjust_p_values (p_values, family->len);
  for (guint i = 0; i < family->len; i++)
    {
      wg_rate_changes_get_at (family, i)->dimension = dimension;
      wg_rate_changes_get_at (family, i)->adjusted_p_value = p_values[i];
      wg_rate_changes_get_at (family, i)->is_significant = p_values[i] <= SIGNIFICANCE_LEVEL;
    }
  g_array_sort (family, compare_changes);
  g_array_append_vals (changes, family->data, family->len);
}

static void
add_other_rates (GArray *changes, const Mix *mix)
{
  g_autoptr (GArray) family = g_array_new (FALSE, FALSE, sizeof (WgRateChange));

  for (const WgComparedRate *rate = wg_compared_rates; rate->metric != NULL; rate++)
    {
      /* The failure rate is the complement of the masked rate. */
      gboolean is_listed =
          rate->counts[1] == NULL && !g_str_equal (rate->metric, mix->comparison->metric->name);
      WgRateChange change = is_listed ? compute_overall_change (mix, rate) : (WgRateChange){ NULL };

      if (change.rates[WG_SIDE_BASELINE] + change.rates[WG_SIDE_OTHER] > 0)
        g_array_append_val (family, change);
    }
  append_family (changes, family, WG_RATE_DIMENSION);
}

/* A bit is identified together with its number format. */
static void
add_dimension (GArray *changes, const Mix *mix, const char *dimension)
{
  const WgComparison *comparison = mix->comparison;
  gboolean has_types =
      g_str_equal (dimension, WG_DIMENSION_BIT)
      && wg_study_has_multiple_values (comparison->study, WG_TABLE_HAS_OUTCOMES, WG_DIMENSION_REGISTER_TYPE);
  g_autoptr (WgTuples) groups = wg_tuples_new (2);
  g_autoptr (GArray) counts =
      query_counts (mix, wg_find_compared_rate (comparison->metric->name),
                    WG_NAMES (dimension, has_types ? WG_DIMENSION_REGISTER_TYPE : NULL), groups);
  g_autoptr (GArray) family = g_array_new (FALSE, FALSE, sizeof (WgRateChange));

  for (guint i = 0; i < groups->length; i++)
    {
      const WgValue *group = wg_tuples_get (groups, i);
      WgRateChange change = compute_change (&g_array_index (counts, Counts, i));
      g_autofree char *label =
          g_strjoin (" · ", wg_value_get_label (dimension, group[0]),
                     has_types ? wg_value_get_label (WG_DIMENSION_REGISTER_TYPE, group[1]) : NULL, NULL);

      change.value = group[0];
      change.label = wg_intern_text (label);
      if (group[0] != WG_VALUE_MISSING && !isnan (change.difference))
        g_array_append_val (family, change);
    }
  /* A single value would repeat the overall change. */
  if (groups->length > 1)
    append_family (changes, family, dimension);
}

GArray *
wg_comparison_list_rate_changes (const WgComparison *comparison)
{
  g_auto (Mix) mix = query_mix (comparison);
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (WgRateChange));

  add_other_rates (changes, &mix);
  for (const char *const *dimension =
           WG_NAMES (WG_DIMENSION_APP, WG_DIMENSION_KERNEL, WG_DIMENSION_OPCODE, WG_DIMENSION_BIT);
       *dimension != NULL; dimension++)
    if (wg_study_has_values (comparison->study, WG_TABLE_HAS_OUTCOMES, *dimension))
      add_dimension (changes, &mix, *dimension);
  return changes;
}
