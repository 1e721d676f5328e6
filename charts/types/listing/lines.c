#include "charts/types/listing/lines.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/core/scope.h"

#include "charts/core/campaigns.h"
#include "model/analysis/compare/line-changes.h"
#include "model/gpu/count-metrics.h"

#define MAX_ACCESSES_PER_WARP 32

static const char *const *const annotation_metrics =
    WG_NAMES ("transactions_per_access", "bank_conflict_ways", "warp_divergence", "cycles_per_instruction");

/* The result of one query, before it is merged into the columns. */
typedef struct
{
  WgResult *result;
  guint n_groups;
  WgTuples *files;     /* set only in a baseline comparison */
  guint *line_indexes; /* line index of each group; NULL if it equals the group index */
} PartialResult;

static void
clear_partial_result (PartialResult *partial)
{
  g_clear_pointer (&partial->result, wg_result_free);
  g_clear_pointer (&partial->files, wg_tuples_free);
  g_free (partial->line_indexes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PartialResult, clear_partial_result)

/* Returns TRUE if the description and the data table columns of WgOutcomes include the metric @name. */
static gboolean
is_outcome_metric (const char *name)
{
  const WgOutcomeRate *rate = wg_outcome_rate_find (name);

  return g_str_equal (name, WG_METRIC_INJECTIONS) || g_strv_contains (wg_outcome_count_metrics, name)
         || (rate != NULL && rate->color_severity < WG_N_SEVERITIES);
}

static void
add_column (WgLines *lines, const char *name)
{
  const WgStudyMetric *study_metric = wg_study_find_metric (lines->study, name);
  WgLineColumn column = { &study_metric->metric,
                          .is_fault_metric = (study_metric->table_flags & WG_COST_TABLES) == 0 };

  column.is_outcome_metric = column.is_fault_metric && is_outcome_metric (name);
  column.is_additive =
      study_metric->metric.aggregation == WG_AGGREGATION_SUM && wg_count_metric_find (name) == NULL;
  g_array_append_val (lines->columns, column);
}

/* Returns the name of the interval bound metric of @column with @suffix ("_low" or "_high"), or NULL. */
static const char *
find_bound_metric (const WgLines *lines, guint column, const char *suffix)
{
  const WgLineColumn *rate = wg_lines_get_column (lines, column);
  g_autofree char *name = g_strconcat (rate->metric->name, suffix, NULL);
  const WgStudyMetric *study_metric = wg_study_find_metric (lines->study, name);

  return study_metric != NULL && rate->is_fault_metric ? study_metric->metric.name : NULL;
}

static void
add_auxiliary_column (WgLines *lines, const char *name)
{
  if (name != NULL && wg_study_find_metric (lines->study, name) != NULL
      && wg_lines_find_column (lines, name) == NULL)
    add_column (lines, name);
}

static void
add_columns (WgLines *lines, const WgLinesQuery *query)
{
  for (const char *const *name = query->metrics; *name != NULL; name++)
    add_column (lines, *name);
  lines->n_columns = lines->columns->len;

  for (const char *const *name = annotation_metrics; query->attributes != NULL && *name != NULL; name++)
    add_auxiliary_column (lines, *name);
  for (guint i = 0; i < lines->n_columns; i++)
    {
      add_auxiliary_column (lines, find_bound_metric (lines, i, "_low"));
      add_auxiliary_column (lines, find_bound_metric (lines, i, "_high"));
    }
  if ((wg_code_level_get_table_flags (lines->level, lines->study) & WG_FAULT_TABLES) == 0)
    return;
  lines->first_count_column = lines->columns->len;
  for (const char *const *name = wg_outcome_count_metrics; *name != NULL; name++)
    add_column (lines, *name);
}

/* Considers the first @column_count columns. */
static GPtrArray *
list_metrics (const WgLines *lines, gboolean is_fault_metric, guint column_count)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < column_count; i++)
    if (wg_lines_get_column (lines, i)->is_fault_metric == is_fault_metric)
      g_ptr_array_add (names, (gpointer) wg_lines_get_column (lines, i)->metric->name);
  return names;
}

/* Takes ownership of @result. */
static PartialResult
join_result (WgLines *lines, WgResult *result)
{
  PartialResult partial = { result };

  partial.n_groups = wg_result_get_row_count (partial.result);
  if (lines->keys->length == 0)
    {
      /* The first result is typically by far the largest, so take over its groups without copying. */
      WgTuples *empty = lines->keys;

      lines->keys = partial.result->groups;
      partial.result->groups = empty;
      return partial;
    }
  /* Runs of one program usually list the same lines in the same order, which needs no hashing. */
  if (partial.n_groups == lines->keys->length
      && memcmp (result->groups->values, lines->keys->values,
                 (gsize) partial.n_groups * lines->keys->width * sizeof (WgValue))
             == 0)
    return partial;
  partial.line_indexes = g_new (guint, partial.n_groups);
  wg_tuples_add_all (lines->keys, result->groups->values, partial.n_groups, partial.line_indexes);
  return partial;
}

static guint
get_line_index (const PartialResult *partial, guint group)
{
  return partial->line_indexes != NULL ? partial->line_indexes[group] : group;
}

/* Returns the values of @series in @partial, one per line; NAN for lines that @partial does not have. */
static double *
take_values (const WgLines *lines, PartialResult *partial, guint series)
{
  double **series_values, *values;

  g_assert (partial->result != NULL);
  series_values = &partial->result->series[series].values;

  if (partial->line_indexes == NULL && partial->n_groups == lines->keys->length)
    return g_steal_pointer (series_values);
  values = g_new (double, lines->keys->length);
  for (guint i = 0; i < lines->keys->length; i++)
    values[i] = NAN;
  for (guint i = 0; i < partial->n_groups; i++)
    values[get_line_index (partial, i)] = (*series_values)[i];
  return values;
}

static WgTuples *
list_files (const WgTuples *keys)
{
  WgTuples *files = wg_tuples_new (1);

  for (guint i = 0; i < keys->length; i++)
    if (i == 0 || wg_tuples_get (keys, i)[0] != wg_tuples_get (keys, i - 1)[0])
      wg_tuples_add (files, wg_tuples_get (keys, i));
  return files;
}

/* In files that occur in both runs, sets an additive value to 0 if it is missing in only one run. Other files
 * are not compared. */
static void
zero_missing_values (WgLines *lines, const PartialResult *costs, const PartialResult *baseline)
{
  for (guint j = 0; j < lines->n_columns; j++)
    {
      const WgLineColumn *column = wg_lines_get_column (lines, j);

      for (guint i = 0; column->baselines != NULL && column->is_additive && i < lines->keys->length; i++)
        {
          const WgValue *key = wg_tuples_get (lines->keys, i);

          if (isnan (column->values[i]) != isnan (column->baselines[i])
              && (key[0] == WG_VALUE_MISSING
                  || (wg_tuples_find (costs->files, key) != WG_NOT_FOUND
                      && wg_tuples_find (baseline->files, key) != WG_NOT_FOUND)))
            (isnan (column->values[i]) ? column->values : column->baselines)[i] = 0;
        }
    }
}

static void
compute_column_statistics (const WgLines *lines, WgLineColumn *column)
{
  const double *addends = column->baselines != NULL ? column->baselines : column->values;

  /* Use a fixed scale: if scaled to their own maximum, optimal accesses would all be red. */
  if (g_strv_contains (WG_NAMES ("transactions_per_access", "bank_conflict_ways"), column->metric->name))
    column->scale_max = MAX_ACCESSES_PER_WARP;

  for (guint i = 0; i < lines->keys->length; i++)
    {
      double magnitude = fabs (wg_line_column_get_value (column, i));

      column->total += isnan (addends[i]) ? 0 : addends[i];
      if (magnitude > column->scale_max && wg_lines_get_line_number (lines, i) > 0)
        column->scale_max = magnitude;
    }
}

/* Runs @query for @baseline under the same selection. Returns an empty result if it is not comparable with
 * @costs. */
static PartialResult
query_baseline (WgLines *lines, WgChart *chart, WgQuery query, PartialResult *costs, const WgRun *baseline)
{
  g_autoptr (WgSelection) scope = wg_selection_new ();
  g_autoptr (GPtrArray) names = list_metrics (lines, FALSE, lines->n_columns);
  g_autoptr (WgResult) result = NULL;
  g_autoptr (WgTuples) files = NULL;
  PartialResult partial;

  /* The auxiliary columns have no baseline. */
  query.metrics = (const char *const *) names->pdata;
  if (costs->n_groups == 0
      || wg_get_default_partition_value (lines->study, &query, WG_DIMENSION_RUN) == baseline->name)
    return (PartialResult){ NULL };
  for (guint i = 0; i < wg_selection_get_count (query.where); i++)
    if (!wg_predicate_constrains_partition (wg_selection_get_predicate (query.where, i)))
      g_ptr_array_add (scope->predicates, wg_predicate_ref (wg_selection_get_predicate (query.where, i)));
  wg_selection_set_predicate (scope, wg_predicate_new_equal (NULL, WG_DIMENSION_RUN, baseline->name));
  query.where = scope;

  result = wg_query_run (&query, lines->study);
  costs->files = list_files (lines->keys);
  files = list_files (result->groups);
  if (wg_result_map_edited_lines (result, lines->study, files, costs->files))
    {
      wg_chart_add_footnote (chart, "%s",
                             _ ("The source was edited: lines are aligned, and deleted lines are omitted"));
      wg_tuples_free (files);
      files = list_files (result->groups);
    }
  if (!wg_files_have_overlap (costs->files, files))
    {
      wg_chart_add_footnote (chart, _ ("Not compared with %s, which has none of these lines"),
                             wg_value_to_text (baseline->name));
      return (PartialResult){ NULL };
    }
  lines->baseline = baseline;
  partial = join_result (lines, g_steal_pointer (&result));
  partial.files = g_steal_pointer (&files);
  return partial;
}

static gboolean
has_exclusive_predicate (const WgSelection *scope, const WgSelection *other_scope)
{
  for (guint i = 0; i < wg_selection_get_count (scope); i++)
    if (!wg_predicate_constrains_partition (wg_selection_get_predicate (scope, i))
        && !g_ptr_array_find (other_scope->predicates, wg_selection_get_predicate (scope, i), NULL))
      return TRUE;
  return FALSE;
}

static void
fill_columns (WgLines *lines, PartialResult *costs, PartialResult *baseline, PartialResult *faults)
{
  guint n_cost_columns = 0;

  for (guint i = 0; i < lines->columns->len; i++)
    {
      WgLineColumn *column = wg_lines_get_column (lines, i);

      column->values = column->is_fault_metric ? take_values (lines, faults, i - n_cost_columns)
                                               : take_values (lines, costs, n_cost_columns);
      if (!column->is_fault_metric && baseline->result != NULL && i < lines->n_columns)
        column->baselines = take_values (lines, baseline, n_cost_columns);
      n_cost_columns += !column->is_fault_metric;
    }
  if (baseline->result != NULL)
    zero_missing_values (lines, costs, baseline);
  for (guint i = 0; i < lines->n_columns; i++)
    {
      WgLineColumn *column = wg_lines_get_column (lines, i);
      const WgLineColumn *low = wg_lines_find_column (lines, find_bound_metric (lines, i, "_low"));
      const WgLineColumn *high = wg_lines_find_column (lines, find_bound_metric (lines, i, "_high"));

      compute_column_statistics (lines, column);
      if (low != NULL && high != NULL)
        {
          column->lower_bounds = low->values;
          column->upper_bounds = high->values;
        }
    }
}

static void
query_values (WgLines *lines, WgChart *chart, const WgLinesQuery *request)
{
  g_autoptr (GPtrArray) cost_names = list_metrics (lines, FALSE, lines->columns->len);
  g_autoptr (GPtrArray) fault_names = list_metrics (lines, TRUE, lines->columns->len);
  WgQuery cost_query = { lines->level->dimensions, (const char *const *) cost_names->pdata,
                         .table_flags = WG_COST_TABLES };
  WgQuery fault_query = { lines->level->dimensions, (const char *const *) fault_names->pdata,
                          .table_flags = WG_FAULT_TABLES };
  const WgSelection *selection = request->selection != NULL ? request->selection : chart->selection;
  g_autoptr (WgSelection) cost_scope =
      cost_names->len > 0 ? wg_chart_build_scope_from (chart, selection, &cost_query) : NULL;
  g_autoptr (WgSelection) fault_scope =
      fault_names->len > 0 ? wg_chart_build_scope_from (chart, selection, &fault_query) : NULL;
  g_auto (PartialResult) costs = { NULL };
  g_auto (PartialResult) baseline = { NULL };
  g_auto (PartialResult) faults = { NULL };

  cost_query.where = cost_scope;
  fault_query.where = fault_scope;
  if (fault_scope != NULL)
    wg_campaigns_annotate_rates (chart, fault_scope);
  if (cost_scope != NULL)
    {
      lines->has_fault_only_filter = has_exclusive_predicate (fault_scope, cost_scope);
      if (request->cost_filter != NULL)
        g_ptr_array_add (cost_scope->predicates, wg_predicate_ref (request->cost_filter));
      costs = join_result (lines, wg_query_run (&cost_query, lines->study));
      if (request->baseline != NULL)
        baseline = query_baseline (lines, chart, cost_query, &costs, request->baseline);
    }
  if (fault_scope != NULL)
    faults = join_result (lines, wg_query_run (&fault_query, lines->study));
  fill_columns (lines, &costs, &baseline, &faults);
}

WgLines *
wg_lines_run_query (WgChart *chart, const WgLinesQuery *query)
{
  WgLines *lines = g_new (WgLines, 1);

  *lines = (WgLines){ chart->study,
                      query->level,
                      wg_tuples_new (2),
                      .columns = g_array_new (FALSE, FALSE, sizeof (WgLineColumn)),
                      .first_count_column = -1,
                      .attributes = query->attributes };
  add_columns (lines, query);
  query_values (lines, chart, query);

  return lines;
}

void
wg_lines_free (WgLines *lines)
{
  for (guint i = 0; i < lines->columns->len; i++)
    {
      g_free (wg_lines_get_column (lines, i)->values);
      g_free (wg_lines_get_column (lines, i)->baselines);
    }
  g_array_unref (lines->columns);
  wg_tuples_free (lines->keys);

  g_free (lines);
}

const WgLineColumn *
wg_lines_find_column (const WgLines *lines, const char *metric)
{
  for (guint i = 0; i < lines->columns->len; i++)
    if (g_strcmp0 (wg_lines_get_column (lines, i)->metric->name, metric) == 0)
      return wg_lines_get_column (lines, i);
  return NULL;
}

gboolean
wg_lines_has_outcomes (const WgLines *lines, guint index)
{
  return lines->first_count_column >= 0
         && !isnan (wg_lines_get_column (lines, lines->first_count_column)->values[index]);
}

WgOutcomes
wg_lines_get_outcomes (const WgLines *lines, guint index)
{
  double values[WG_N_SEVERITIES] = { 0 };

  for (guint i = 0; i < WG_N_SEVERITIES && lines->first_count_column >= 0; i++)
    values[i] = wg_lines_get_column (lines, lines->first_count_column + i)->values[index];
  return wg_outcomes_from_metric_values (values);
}

double
wg_lines_get_rank (const WgLines *lines, const WgLineColumn *column, guint index)
{
  double magnitude = column->lower_bounds != NULL ? column->lower_bounds[index]
                                                  : fabs (wg_line_column_get_value (column, index));
  WgOutcomes outcomes;

  if (!isnan (magnitude) && !lines->has_fault_only_filter)
    return magnitude;
  if (!wg_lines_has_outcomes (lines, index))
    return -INFINITY;
  outcomes = wg_lines_get_outcomes (lines, index);
  /* Lines without a value rank below all others, and among them a lower masked rate ranks higher. */
  return isnan (magnitude)
             ? -fmin (wg_outcomes_get_interval (&outcomes, WG_SEVERITY_BIT (WG_SEVERITY_MASKED)).high, 1)
             : magnitude;
}
