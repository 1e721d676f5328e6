#include "charts/core/scope.h"

#include <glib/gi18n.h>

#include "charts/core/rates.h"
#include "model/analysis/compare/comparison.h"
#include "model/base/number-format.h"
#include "model/gpu/dimension-registry.h"
#include "model/query/partitions.h"
#include "model/query/scope-tables.h"
#include "model/study/predicate-format.h"

#define MAX_SIDE_BY_SIDE_RUNS 4

static gboolean
applies_to_any_table (const WgPredicate *predicate, const GPtrArray *tables, const WgStudy *study)
{
  for (guint i = 0; i < tables->len; i++)
    if (wg_predicate_applies_to_table (predicate, tables->pdata[i], study))
      return TRUE;
  return FALSE;
}

char *
wg_study_format_filter_label (const WgStudy *study, const WgPredicate *predicate)
{
  gboolean has_severity = wg_predicate_constrains_dimension (predicate, WG_DIMENSION_SEVERITY);

  return wg_predicate_format_label_full (predicate, has_severity ? wg_study_get_sdc_label (study) : NULL);
}

/* Takes ownership of @text. */
static void
add_filter_label (WgChart *chart, char *text)
{
  const char *filter_label = wg_intern_text (text);

  g_free (text);
  if (!g_ptr_array_find (chart->filter_labels, filter_label, NULL))
    g_ptr_array_add (chart->filter_labels, (gpointer) filter_label);
}

static void
add_scope_predicate (WgChart *chart, WgSelection *scope, WgPredicate *predicate)
{
  add_filter_label (chart, wg_study_format_filter_label (chart->study, predicate));
  g_ptr_array_add (scope->predicates, wg_predicate_ref (predicate));
}

static void
set_count_label (WgChart *chart, const char *label)
{
  g_ptr_array_remove (chart->filter_labels, (gpointer) chart->count_label);
  chart->count_label = wg_intern_text (label);
  g_ptr_array_insert (chart->filter_labels, 0, (gpointer) chart->count_label);
}

void
wg_chart_set_injection_count (WgChart *chart, double count)
{
  g_autofree char *label = wg_study_format_injection_count (chart->study, count);

  set_count_label (chart, label);
}

static double
count_launches (const WgStudy *study, const WgSelection *where)
{
  g_autoptr (WgResult) result =
      wg_query_run (&(WgQuery){ NULL, WG_NAMES (WG_METRIC_LAUNCHES), where }, study);

  return wg_result_get_row_count (result) > 0 ? fmax (wg_result_get_value (result, 0, 0), 0) : 0;
}

static WgSelection *
copy_run_filters (const WgSelection *scope)
{
  WgSelection *filters = wg_selection_new ();

  for (guint i = 0; i < wg_selection_get_count (scope); i++)
    {
      WgPredicate *predicate = wg_selection_get_predicate (scope, i);

      if (wg_predicate_constrains_dimension (predicate, WG_DIMENSION_RUN))
        g_ptr_array_add (filters->predicates, wg_predicate_ref (predicate));
    }
  return filters;
}

/* States how many launches of the displayed runs are in @scope, unless all are. */
static void
set_launch_count (WgChart *chart, const WgSelection *scope)
{
  g_autoptr (WgSelection) run_filters = copy_run_filters (scope);
  g_autofree char *count_text = NULL, *total_text = NULL, *label = NULL;
  double count, total;

  if (wg_selection_get_count (run_filters) == wg_selection_get_count (scope))
    return;
  count = count_launches (chart->study, scope);
  total = count_launches (chart->study, run_filters);
  if (count >= total)
    return;
  count_text = wg_format_fixed (count, 0);
  total_text = wg_format_fixed (total, 0);
  label = g_strdup_printf (
      ngettext ("%1$s of %2$s launch", "%1$s of %2$s launches", (gulong) MIN (total, G_MAXINT)), count_text,
      total_text);
  set_count_label (chart, label);
}

/* Returns the row of @result, which is grouped by @dimension, that contains @run, or WG_NOT_FOUND. */
static guint
find_run_row (const WgStudy *study, const WgResult *result, const char *dimension, const WgRun *run)
{
  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);

      if (table->n_records > 0
          && wg_dimension_get_value (wg_table_find_dimension (table, WG_DIMENSION_RUN), 0) == run->name)
        return wg_tuples_find (result->groups, &(WgValue){ wg_dimension_get_value (
                                                   wg_table_find_dimension (table, dimension), 0) });
    }
  return WG_NOT_FOUND;
}

/* Removes from @runs, which is grouped by run, the rows that @query cannot display, unless that is all of
 * them.
 */
static void
remove_undisplayable_runs (WgResult *runs, const WgQuery *query, const WgStudy *study)
{
  g_autoptr (GPtrArray) tables = wg_query_list_displayable_tables (query, study);
  g_autoptr (WgTuples) displayable_runs = wg_tables_list_values (tables, WG_DIMENSION_RUN);
  g_autoptr (WgTuples) retained_runs = wg_tuples_new (1);

  for (guint row = 0; row < wg_result_get_row_count (runs); row++)
    if (wg_tuples_find (displayable_runs, wg_result_get_group (runs, row)) != WG_NOT_FOUND)
      wg_tuples_add (retained_runs, wg_result_get_group (runs, row));
  if (retained_runs->length == 0)
    return;
  wg_tuples_free (runs->groups);
  runs->groups = g_steal_pointer (&retained_runs);
}

/* @conditions has the injection count of each condition. Returns the row of the default baseline of a
 * comparison if its count equals that of @best_row, otherwise @best_row. */
static guint
prefer_baseline_condition (const WgStudy *study, const WgResult *conditions, guint best_row)
{
  g_autoptr (WgComparison) comparison = NULL;
  guint tied_count = 0, row;

  for (row = 0; row < wg_result_get_row_count (conditions); row++)
    tied_count += wg_result_get_value (conditions, 0, row) == wg_result_get_value (conditions, 0, best_row);
  if (tied_count < 2)
    return best_row;
  comparison = wg_comparison_new (study, &(WgComparisonRequest){ WG_DIMENSION_CONDITION }, NULL);
  row = comparison != NULL ? wg_tuples_find (conditions->groups, &comparison->values[WG_SIDE_BASELINE])
                           : WG_NOT_FOUND;
  return row != WG_NOT_FOUND
                 && wg_result_get_value (conditions, 0, row) == wg_result_get_value (conditions, 0, best_row)
             ? row
             : best_row;
}

WgValue
wg_get_default_partition_value (const WgStudy *study, const WgQuery *query, const char *dimension)
{
  WgQuery partition_query = { WG_NAMES (dimension), WG_NAMES (WG_METRIC_INJECTIONS), query->where };
  gboolean is_campaign_dimension = wg_dimension_get_info (dimension)->is_campaign_partition
                                   || g_str_equal (dimension, WG_DIMENSION_REGISTER_TYPE);
  const WgRun *baseline = wg_study_get_baseline (study);
  g_autoptr (WgResult) result = NULL;
  guint best_row, skipped_row = WG_NOT_FOUND;

  /* Result groups are in the order of the study's tables. */
  if (!is_campaign_dimension)
    partition_query = (WgQuery){ partition_query.group_by, query->metrics, query->where,
                                 .table_flags = query->table_flags };
  result = wg_query_run (&partition_query, study);
  if (g_str_equal (dimension, WG_DIMENSION_RUN))
    remove_undisplayable_runs (result, query, study);
  if (baseline != NULL && g_str_equal (dimension, WG_DIMENSION_CONDITION))
    skipped_row = find_run_row (study, result, dimension, baseline);
  best_row = skipped_row == 0 && wg_result_get_row_count (result) > 1;
  for (guint row = 1; row < wg_result_get_row_count (result) && is_campaign_dimension; row++)
    if (row != skipped_row
        && wg_result_get_value (result, 0, row) > wg_result_get_value (result, 0, best_row))
      best_row = row;
  if (skipped_row == WG_NOT_FOUND && g_str_equal (dimension, WG_DIMENSION_CONDITION))
    best_row = prefer_baseline_condition (study, result, best_row);
  /* Skip the baseline, so that there is a run to compare with it. */
  if (wg_result_get_row_count (result) > 1 && baseline != NULL && g_str_equal (dimension, WG_DIMENSION_RUN)
      && wg_result_get_group (result, 0)[0] == baseline->name)
    best_row = 1;
  return wg_result_get_row_count (result) > 0 ? wg_result_get_group (result, best_row)[0] : WG_VALUE_MISSING;
}

gboolean
wg_study_shows_runs_side_by_side (const WgStudy *study)
{
  for (guint i = 0; i < study->runs->len; i++)
    if ((wg_study_get_run (study, i)->table_flags & WG_TABLE_HAS_LAUNCHES) == 0)
      return FALSE;
  return study->runs->len > 1 && study->runs->len <= MAX_SIDE_BY_SIDE_RUNS
         && !wg_study_pools_partition (study, WG_DIMENSION_RUN)
         && wg_settings_get (study->settings, WG_SETTING_STUDY, WG_SETTING_CHART_DEFAULTS) == NULL;
}

/* While the bars show all runs, a click on a kernel must not leave the other views on a run that lacks it. */
static WgValue
select_partition_value (const WgChart *chart, WgQuery query, const char *dimension)
{
  WgPredicate *kernels = wg_selection_find_predicate (chart->selection, WG_SELECTION_SOURCE_KERNELS);
  WgValue value = wg_get_default_partition_value (chart->study, &query, dimension), kernel_value;
  g_autoptr (WgSelection) kernel_scope = NULL;

  if (kernels == NULL || kernels == wg_chart_get_own_predicate (chart)
      || !wg_study_shows_runs_side_by_side (chart->study))
    return value;
  query.where = kernel_scope = wg_selection_copy (query.where);
  wg_selection_set_predicate (kernel_scope, wg_predicate_ref (kernels));
  kernel_value = wg_get_default_partition_value (chart->study, &query, dimension);
  return kernel_value != WG_VALUE_MISSING ? kernel_value : value;
}

static void
add_default_partitions (WgChart *chart, WgQuery query, WgSelection *scope)
{
  query.where = scope;
  for (;;)
    {
      g_autoptr (GPtrArray) partitions = wg_query_list_required_partitions (&query, chart->study);
      g_autoptr (WgPredicate) predicate = NULL;

      if (partitions->len == 0)
        return;
      predicate = wg_predicate_new_equal (NULL, partitions->pdata[0],
                                          select_partition_value (chart, query, partitions->pdata[0]));
      add_scope_predicate (chart, scope, predicate);
    }
}

/* If only one of several timing runs has @tables, no partition needs a default, but the scope must still name
 * the run. */
static void
add_only_run (WgChart *chart, const WgQuery *query, const GPtrArray *tables, WgSelection *scope)
{
  g_autoptr (GPtrArray) selected_tables = wg_tables_apply_partition_filters (tables, scope, chart->study);
  g_autoptr (WgTuples) runs = wg_tables_list_values (selected_tables, WG_DIMENSION_RUN);
  g_autoptr (WgSelection) run_filters = copy_run_filters (scope);
  g_autoptr (WgPredicate) predicate = NULL;
  guint timing_run_count = 0;

  for (guint i = 0; i < chart->study->runs->len; i++)
    timing_run_count += !wg_run_is_campaign (wg_study_get_run (chart->study, i));
  if (runs->length != 1 || timing_run_count < 2 || wg_selection_get_count (run_filters) > 0
      || (wg_tables_get_flags (tables) & (WG_TABLE_HAS_OUTCOMES | WG_TABLE_HAS_MEASUREMENTS)) != 0
      || (query->group_by != NULL && g_strv_contains (query->group_by, WG_DIMENSION_RUN)))
    return;
  predicate = wg_predicate_new_equal (NULL, WG_DIMENSION_RUN, wg_tuples_get (runs, 0)[0]);
  add_scope_predicate (chart, scope, predicate);
}

static void
apply_predicates (WgChart *chart, const WgSelection *selection, const GPtrArray *tables,
                  gboolean is_partition, WgSelection *scope)
{
  g_autoptr (GPtrArray) displayed_tables = wg_tables_apply_partition_filters (tables, scope, chart->study);

  for (guint i = 0; i < wg_selection_get_count (selection); i++)
    {
      WgPredicate *predicate = wg_selection_get_predicate (selection, i);
      g_autofree char *description = NULL;
      gboolean is_applicable;

      if (wg_predicate_is_partition_filter (predicate) != is_partition
          || g_strcmp0 (predicate->source, chart->type->selection_source) == 0)
        continue;
      is_applicable = applies_to_any_table (predicate, tables, chart->study);
      if (is_applicable
          && (predicate->source == NULL
              || !wg_predicate_selects_other_program (predicate, displayed_tables, chart->study)))
        add_scope_predicate (chart, scope, predicate);
      else if (is_applicable || predicate->source == NULL || !is_partition)
        {
          description = wg_study_format_filter_label (chart->study, predicate);
          wg_chart_add_footnote (chart, _ ("Not filtered by %s, which does not apply to this data"),
                                 description);
        }
    }
}

static void
add_pooled_labels (WgChart *chart, WgQuery query, const WgSelection *scope)
{
  g_autoptr (GPtrArray) partitions = NULL;

  query.where = scope;
  partitions = wg_query_list_pooled_partitions (&query, chart->study);
  for (guint i = 0; i < partitions->len; i++)
    add_filter_label (chart, wg_format_pooled_label (partitions->pdata[i]));
}

WgSelection *
wg_chart_build_scope_from (WgChart *chart, const WgSelection *selection, const WgQuery *query)
{
  g_autoptr (GPtrArray) tables = wg_query_list_displayable_tables (query, chart->study);
  WgSelection *scope = wg_selection_new ();
  WgTableFlags table_flags = wg_tables_get_flags (tables);

  if (tables->len == 0)
    return scope;
  /* Partitions are resolved first, so that a chart selection does not change a selected run. */
  apply_predicates (chart, selection, tables, TRUE, scope);
  add_default_partitions (chart, *query, scope);
  add_only_run (chart, query, tables, scope);
  add_pooled_labels (chart, *query, scope);
  g_array_append_vals (chart->scopes, &(WgChartScope){ wg_selection_copy (scope), table_flags }, 1);
  apply_predicates (chart, selection, tables, FALSE, scope);
  if (table_flags == WG_TABLE_HAS_OUTCOMES)
    wg_chart_set_injection_count (chart, wg_study_count_injections (chart->study, scope));
  else if ((table_flags & WG_TABLE_HAS_LAUNCHES) != 0)
    set_launch_count (chart, scope);
  return scope;
}

WgSelection *
wg_chart_build_scope (WgChart *chart, const WgQuery *query)
{
  return wg_chart_build_scope_from (chart, chart->selection, query);
}

const WgRun *
wg_study_get_baseline (const WgStudy *study)
{
  const char *key = wg_settings_get (study->settings, WG_SETTING_STUDY, WG_SETTING_BASELINE);

  for (guint i = 0; key != NULL && i < study->runs->len; i++)
    if (g_str_equal (wg_study_get_run (study, i)->key, key))
      return wg_study_get_run (study, i);
  return NULL;
}
