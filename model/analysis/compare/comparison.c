/* Resolves the dimension, the two values, the filter and the metric of a comparison. */
#include <glib/gi18n.h>

#include "model/analysis/catalog.h"
#include "model/analysis/compare/comparison-private.h"
#include "model/analysis/factors.h"
#include "model/analysis/glossary.h"
#include "model/base/error.h"
#include "model/gpu/count-metrics.h"
#include "model/gpu/dimension-registry.h"
#include "model/query/baseline.h"
#include "model/study/selection-source.h"

/* The metrics of a launch that measure its time, in order of preference. */
static const char *const *const time_metrics = WG_NAMES (WG_METRIC_DURATION, "gpu_sim_cycle");

const WgComparedRate wg_compared_rates[] = {
  { "sdc_rate", WG_NAMES ("sdc") },       { "unacceptable_rate", WG_NAMES ("unacceptable") },
  { "due_rate", WG_NAMES ("due") },       { "failure_rate", WG_NAMES ("sdc", "due") },
  { "masked_rate", WG_NAMES ("masked") }, { NULL },
};

/* A value of the compared dimension. */
typedef struct
{
  WgValue value;
  WgTableFlags table_flags; /* of the tables that have this value and another */
  double duration;          /* of a kernel; otherwise 0 */
} Candidate;

#define get_candidate(candidates, i) (&g_array_index (candidates, Candidate, i))

const WgComparedRate *
wg_find_compared_rate (const char *metric)
{
  for (const WgComparedRate *rate = wg_compared_rates; rate->metric != NULL; rate++)
    if (g_str_equal (rate->metric, metric))
      return rate;
  return NULL;
}

const char *
wg_basis_to_text (WgBasis basis)
{
  static const char *const names[] = { [WG_BASIS_TOTAL] = "total",
                                       [WG_BASIS_PER_LAUNCH] = "per-launch",
                                       [WG_BASIS_MATCHED_TOTAL] = "matched-total" };

  return names[basis];
}

WgBasis
wg_basis_from_text (const char *text)
{
  for (WgBasis basis = WG_BASIS_TOTAL; basis <= WG_BASIS_PER_LAUNCH; basis++)
    if (g_strcmp0 (text, wg_basis_to_text (basis)) == 0)
      return basis;
  return WG_BASIS_DEFAULT;
}

WgSelection *
wg_comparison_copy_filter (const WgComparison *self, WgTableFlags table_flag)
{
  WgSelection *where = wg_selection_copy (self->where);

  if (table_flag == WG_TABLE_HAS_LAUNCHES && !g_str_equal (self->dimension, WG_DIMENSION_KIND))
    g_ptr_array_add (where->predicates,
                     wg_predicate_new_equal (NULL, WG_DIMENSION_KIND, wg_value_from_text ("kernel")));
  return where;
}

/* Groups the filtered tables of @table_flag by the compared dimension. @metric may be NULL. */
static WgResult *
query_values (const WgComparison *self, WgTableFlags table_flag, const char *metric)
{
  g_autoptr (WgSelection) where = wg_comparison_copy_filter (self, table_flag);

  return wg_query_run (
      &(WgQuery){ WG_NAMES (self->dimension), WG_NAMES (metric), where, .table_flags = table_flag },
      self->study);
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const Candidate *first = a, *second = b;
  int order = (first->table_flags == WG_TABLE_HAS_OUTCOMES) - (second->table_flags == WG_TABLE_HAS_OUTCOMES);

  if (order == 0)
    order = (first->duration < second->duration) - (first->duration > second->duration);
  return order != 0 ? order : wg_value_compare (first->value, second->value);
}

static void
add_durations (const WgComparison *self, GArray *candidates, const WgTuples *values)
{
  g_autoptr (WgResult) result = query_values (self, WG_TABLE_HAS_LAUNCHES, WG_METRIC_DURATION);

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      guint index = wg_tuples_find (values, wg_result_get_group (result, row));

      if (index != WG_NOT_FOUND)
        get_candidate (candidates, index)->duration = fmax (wg_result_get_value (result, 0, row), 0);
    }
}

static GArray *
list_candidates (const WgComparison *self)
{
  GArray *candidates = g_array_new (FALSE, TRUE, sizeof (Candidate));
  g_autoptr (WgTuples) values = wg_tuples_new (1);

  for (const WgTableFlags *table_flag = wg_compared_table_flags; *table_flag != 0; table_flag++)
    {
      g_autoptr (WgResult) result = query_values (self, *table_flag, NULL);
      guint missing_row = wg_tuples_find (result->groups, &(WgValue){ WG_VALUE_MISSING });
      guint row_count = wg_result_get_row_count (result);

      for (guint row = 0; row < row_count && row_count - (missing_row != WG_NOT_FOUND) > 1; row++)
        if (row != missing_row)
          {
            guint index = wg_tuples_add (values, wg_result_get_group (result, row));

            g_array_set_size (candidates, values->length);
            get_candidate (candidates, index)->value = wg_result_get_group (result, row)[0];
            get_candidate (candidates, index)->table_flags |= *table_flag;
          }
    }
  if (wg_dimension_get_info (self->dimension)->is_kernel_name)
    add_durations (self, candidates, values);
  g_array_sort (candidates, compare_candidates);
  return candidates;
}

static const Candidate *
find_candidate (const GArray *candidates, WgValue value)
{
  for (guint i = 0; i < candidates->len; i++)
    if (get_candidate (candidates, i)->value == value)
      return get_candidate (candidates, i);
  return NULL;
}

static gboolean
can_compare (const Candidate *first, const Candidate *second)
{
  return first != NULL && second != NULL && first != second
         && (first->table_flags & second->table_flags) != 0;
}

/* Returns the length of the common prefix of the names. */
static guint
measure_similarity (WgValue first, WgValue second)
{
  const char *first_text = wg_value_to_text (first), *second_text = wg_value_to_text (second);
  guint length = 0;

  while (first_text[length] != '\0' && first_text[length] == second_text[length])
    length++;
  return length;
}

/* Returns the first candidate that can be compared with @candidate. Of runs and kernels, it is the one with
 * the most similar name. */
static const Candidate *
find_counterpart (const WgComparison *self, const GArray *candidates, const Candidate *candidate)
{
  gboolean uses_names = g_str_equal (self->dimension, WG_DIMENSION_RUN)
                        || wg_dimension_get_info (self->dimension)->is_kernel_name;
  const Candidate *best = NULL;

  for (const Candidate *other = get_candidate (candidates, 0);
       other < get_candidate (candidates, candidates->len); other++)
    if (can_compare (candidate, other)
        && (best == NULL
            || (uses_names
                && measure_similarity (candidate->value, other->value)
                       > measure_similarity (candidate->value, best->value))))
      best = other;
  return best;
}

static void
set_sides (WgComparison *self, const Candidate *baseline, const Candidate *other)
{
  const WgTableFlags *table_flag = wg_compared_table_flags;

  while ((*table_flag & baseline->table_flags & other->table_flags) == 0 && table_flag[1] != 0)
    table_flag++;
  self->table_flag = *table_flag;
  self->values[WG_SIDE_BASELINE] = baseline->value;
  self->values[WG_SIDE_OTHER] = other->value;
}

/* Returns TRUE if both sides have records and, unless @metric is NULL, a value of it. */
static gboolean
has_both_sides (const WgComparison *self, const char *metric)
{
  g_autoptr (WgResult) result = query_values (self, self->table_flag, metric);

  for (guint side = 0; side < WG_N_SIDES; side++)
    {
      guint row = wg_tuples_find (result->groups, &self->values[side]);

      if (row == WG_NOT_FOUND || (metric != NULL && isnan (wg_result_get_value (result, 0, row))))
        return FALSE;
    }
  return TRUE;
}

static const char *
select_result_column (const WgComparison *self)
{
  g_autoptr (GArray) factors = wg_study_list_factors (self->study, self->table_flag, WG_NAMES (NULL));
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < self->study->metrics->len; i++)
    {
      const WgStudyMetric *metric = wg_study_get_metric (self->study, i);
      const char *name = metric->metric.name;
      gboolean is_key = g_str_equal (name, self->dimension) || wg_dimension_is_repetition (name);

      for (guint j = 0; j < factors->len; j++)
        is_key |= g_array_index (factors, WgFactor, j).name == name;
      if (!is_key && (metric->table_flags & self->table_flag) != 0 && wg_count_metric_find (name) == NULL
          && has_both_sides (self, name))
        g_ptr_array_add (names, (gpointer) name);
    }
  return names->len > 0 ? wg_study_select_result_metric (self->study, (const char *const *) names->pdata)
                        : WG_METRIC_RECORDS;
}

static const char *
select_metric (const WgComparison *self, const char *requested_name)
{
  const WgStudyMetric *metric =
      requested_name != NULL ? wg_study_find_metric (self->study, requested_name) : NULL;

  if (wg_comparison_has_campaigns (self))
    return metric != NULL && wg_find_compared_rate (requested_name) != NULL ? requested_name
                                                                            : wg_compared_rates[0].metric;
  if (metric != NULL && (metric->table_flags & self->table_flag) != 0)
    return requested_name;
  if (self->table_flag == WG_TABLE_HAS_MEASUREMENTS)
    return select_result_column (self);
  for (const char *const *name = time_metrics; *name != NULL; name++)
    if (wg_study_find_metric (self->study, *name) != NULL && has_both_sides (self, *name))
      return *name;
  return wg_study_suggest_metric (self->study, self->table_flag);
}

static void
clear_matches (WgComparison *self)
{
  g_clear_pointer (&self->key_dimensions, g_ptr_array_unref);
  g_clear_pointer (&self->strata, g_array_unref);
  g_clear_pointer (&self->kernels, g_array_unref);
  g_clear_pointer (&self->stratum_result, wg_result_free);
  g_clear_pointer (&self->kernel_result, wg_result_free);
  for (guint side = 0; side < WG_N_SIDES; side++)
    g_clear_pointer (&self->scopes[side], wg_selection_unref);
}

static void
compute_matches (WgComparison *self, const char *metric, WgBasis basis)
{
  clear_matches (self);
  self->metric = &wg_study_find_metric (self->study, select_metric (self, metric))->metric;
  if (wg_comparison_has_campaigns (self))
    wg_comparison_match_campaigns (self);
  else
    wg_comparison_match_records (self, basis);
}

/* Unless the names tell, the baseline is the slower or more vulnerable side. */
static const Candidate *
select_default_baseline (WgComparison *self, const GArray *candidates, const Candidate **other)
{
  const Candidate *first = get_candidate (candidates, 0), *second;
  int order;

  for (guint i = candidates->len; i-- > 0;)
    if (wg_value_names_baseline (get_candidate (candidates, i)->value))
      first = get_candidate (candidates, i);
  second = find_counterpart (self, candidates, first);
  order = wg_infer_order_from_names (first->value, second->value);
  if (order == 0)
    {
      set_sides (self, first, second);
      compute_matches (self, NULL, WG_BASIS_DEFAULT);
      if ((wg_metric_is_elapsed_time (self->metric)
           || wg_metric_get_polarity (self->metric) == WG_POLARITY_LOWER_IS_BETTER)
          && self->overall.values[WG_SIDE_OTHER] > self->overall.values[WG_SIDE_BASELINE])
        order = -1;
    }
  *other = order < 0 ? first : second;
  return order < 0 ? second : first;
}

static void
select_sides (WgComparison *self, const GArray *candidates, const WgComparisonRequest *request)
{
  WgBaseline study_baseline = wg_study_get_baseline_value (self->study);
  const Candidate *baseline = find_candidate (candidates, request->values[WG_SIDE_BASELINE]);
  const Candidate *other = find_candidate (candidates, request->values[WG_SIDE_OTHER]), *default_other = NULL;

  if (baseline == NULL)
    {
      if (g_strcmp0 (study_baseline.dimension, self->dimension) == 0)
        baseline = find_candidate (candidates, study_baseline.value);
      if (baseline == NULL)
        baseline = select_default_baseline (self, candidates, &default_other);
      if (other != NULL && !can_compare (baseline, other))
        baseline = find_counterpart (self, candidates, other);
    }
  if (!can_compare (baseline, other))
    other = default_other != NULL ? default_other : find_counterpart (self, candidates, baseline);
  set_sides (self, baseline, other);
  for (guint side = 0; side < WG_N_SIDES; side++)
    {
      self->labels[side] = wg_value_get_label (self->dimension, self->values[side]);
      for (guint i = 0; i < candidates->len; i++)
        if (side == WG_SIDE_BASELINE
            || (get_candidate (candidates, i)->table_flags & baseline->table_flags) != 0)
          g_array_append_val (self->choices[side], get_candidate (candidates, i)->value);
    }
}

static void
select_dimension (WgComparison *self, const char *requested_name)
{
  self->dimensions = wg_study_list_compared_dimensions (self->study);
  for (guint i = 0; i < 2; i++)
    {
      const char *name = i == 0 ? wg_study_get_baseline_value (self->study).dimension : requested_name;

      if (name == NULL || !wg_study_has_values (self->study, WG_TABLE_ANY, name))
        continue;
      self->dimension = wg_intern_text (name);
      if (!g_ptr_array_find (self->dimensions, self->dimension, NULL))
        g_ptr_array_add (self->dimensions, (gpointer) self->dimension);
    }
  if (self->dimension == NULL)
    self->dimension = self->dimensions->len > 0 ? self->dimensions->pdata[0] : WG_DIMENSION_RUN;
}

static gboolean
applies_to_compared_tables (const WgComparison *self, const WgPredicate *predicate)
{
  for (guint i = 0; i < self->study->tables->len; i++)
    if (wg_table_has_flag (wg_study_get_table (self->study, i), self->table_flag)
        && wg_predicate_applies_to_table (predicate, wg_study_get_table (self->study, i), self->study))
      return TRUE;
  return FALSE;
}

static void
add_view_predicates (WgComparison *self, const WgSelection *selection)
{
  for (guint i = 0; i < wg_selection_get_count (selection); i++)
    {
      WgPredicate *predicate = wg_selection_get_predicate (selection, i);

      if (predicate->source == NULL || !applies_to_compared_tables (self, predicate)
          || wg_predicate_constrains_dimension (predicate, WG_DIMENSION_SEVERITY))
        continue;
      g_ptr_array_add (self->where->predicates, wg_predicate_ref (predicate));
      if (!has_both_sides (self, NULL))
        g_ptr_array_set_size (self->where->predicates, (int) self->where->predicates->len - 1);
    }
}

WgComparison *
wg_comparison_new (const WgStudy *study, const WgComparisonRequest *request, GError **error)
{
  g_autoptr (WgComparison) self = g_new0 (WgComparison, 1);
  g_autoptr (GArray) candidates = NULL;

  self->study = study;
  self->where = wg_selection_new ();
  for (guint side = 0; side < WG_N_SIDES; side++)
    self->choices[side] = g_array_new (FALSE, FALSE, sizeof (WgValue));
  /* The sides do not depend on the predicates of views, so that a click never swaps them. */
  for (guint i = 0; i < wg_selection_get_count (request->where); i++)
    if (wg_selection_get_predicate (request->where, i)->source == NULL)
      g_ptr_array_add (self->where->predicates,
                       wg_predicate_ref (wg_selection_get_predicate (request->where, i)));
  select_dimension (self, request->dimension);
  candidates = list_candidates (self);
  if (candidates->len == 0)
    {
      wg_set_error (error, WG_ERROR_NO_RESULTS, _ ("Nothing to compare: “%s” has fewer than two values"),
                    self->dimension);
      return NULL;
    }
  select_sides (self, candidates, request);
  add_view_predicates (self, request->where);
  compute_matches (self, request->metric, request->basis);
  return g_steal_pointer (&self);
}

gboolean
wg_comparison_check (const WgComparison *self, GError **error)
{
  if (wg_comparison_has_campaigns (self) && !wg_study_check_rates (self->study, error))
    return FALSE;
  return !isnan (self->overall.values[WG_SIDE_BASELINE] + self->overall.values[WG_SIDE_OTHER])
         || wg_set_error (error, WG_ERROR_NO_RESULTS,
                          _ ("“%1$s” and “%2$s” have no corresponding records with the metric “%3$s”"),
                          self->labels[WG_SIDE_BASELINE], self->labels[WG_SIDE_OTHER], self->metric->name);
}

void
wg_comparison_free (WgComparison *self)
{
  clear_matches (self);
  for (guint side = 0; side < WG_N_SIDES; side++)
    g_array_unref (self->choices[side]);
  g_ptr_array_unref (self->dimensions);
  wg_selection_unref (self->where);
  g_free (self);
}
