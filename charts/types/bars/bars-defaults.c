/* Defaults of the bar chart that depend on the data: the metric, the aggregation and the series. */
#include "charts/core/scope.h"
#include "charts/types/bars/bars.h"
#include "model/analysis/catalog.h"
#include "model/analysis/kernel/library-kernels.h"
#include "model/query/scope-tables.h"

WgTableFlags
wg_bars_select_preferred_flag (WgTableFlags table_flags)
{
  static const WgTableFlags preferred[] = { WG_TABLE_HAS_LAUNCHES, WG_TABLE_HAS_LINES,
                                            WG_TABLE_HAS_OUTCOMES };

  for (gsize i = 0; i < G_N_ELEMENTS (preferred); i++)
    if ((table_flags & preferred[i]) != 0)
      return preferred[i];
  return table_flags;
}

/* The predicate on timing runs does not exclude campaigns, but it asks for the data of those runs. */
static WgTableFlags
get_candidate_flags (const WgChart *chart)
{
  return wg_selection_find_predicate (chart->selection, WG_SELECTION_SOURCE_RUNS) != NULL
             ? WG_TABLE_ANY & ~WG_TABLE_HAS_OUTCOMES
             : WG_TABLE_ANY;
}

const char *
wg_bars_get_default_metric (const WgChart *chart, WgTableFlags table_flags)
{
  g_autoptr (GPtrArray) tables = wg_selection_list_tables (
      chart->selection, &(WgQuery){ .table_flags = table_flags & get_candidate_flags (chart) }, chart->study);
  WgQuery query = { .table_flags = wg_bars_select_preferred_flag (wg_tables_get_flags (tables)) };
  g_autoptr (GPtrArray) preferred_tables = wg_selection_list_tables (chart->selection, &query, chart->study);
  g_autoptr (GArray) catalog = wg_study_list_table_metrics (chart->study, preferred_tables);

  return wg_catalog_suggest_metric (catalog);
}

gboolean
wg_bars_is_metric_missing_from_run (const WgChart *chart, const char *const *names)
{
  const WgPredicate *runs = wg_selection_find_predicate (chart->selection, WG_SELECTION_SOURCE_RUNS);
  g_autoptr (GPtrArray) tables = wg_query_list_tables (&(WgQuery){ .metrics = names }, chart->study);
  g_autoptr (GPtrArray) selected_tables =
      wg_tables_apply_partition_filters (tables, chart->selection, chart->study);

  return runs != NULL && selected_tables->len == 0 && wg_tables_get_flags (tables) != WG_TABLE_HAS_OUTCOMES;
}

gboolean
wg_bars_should_show_all_runs (const WgBars *self)
{
  const WgChart *chart = &self->chart;
  const WgBarMetric *metric = wg_bars_get_metric (&self->data, 0);
  g_autoptr (GPtrArray) tables = NULL;
  g_autoptr (WgTuples) runs = NULL;

  if (metric->table_flags != WG_TABLE_HAS_LAUNCHES || !wg_study_shows_runs_side_by_side (chart->study))
    return FALSE;
  tables = wg_selection_list_tables (
      chart->selection,
      &(WgQuery){ .metrics = WG_NAMES (metric->metric.name), .table_flags = WG_TABLE_HAS_LAUNCHES },
      chart->study);
  runs = wg_tables_list_values (tables, WG_DIMENSION_RUN);
  return runs->length == chart->study->runs->len;
}

typedef struct
{
  guint n_instantiations;
  double launch_count;
  gboolean is_sweep;
} TemplateSummary;

/* The rows of @kernels have the dimensions run, family, kernel and entry, and the launch count. */
static void
summarize_templates (const WgResult *kernels, WgTuples *templates, TemplateSummary *summaries)
{
  for (guint row = 0; row < wg_result_get_row_count (kernels); row++)
    {
      const WgValue *key = wg_result_get_group (kernels, row);
      TemplateSummary *summary = &summaries[wg_tuples_add (templates, key)];
      double launch_count = wg_result_get_value (kernels, 0, row);

      if (summary->n_instantiations++ == 0)
        *summary = (TemplateSummary){ 1, launch_count, !wg_kernel_is_from_library (key[2]) };
      summary->is_sweep &= launch_count == summary->launch_count && key[3] == WG_VALUE_MISSING;
    }
}

WgKernelSummary
wg_bars_summarize_kernels (const WgChart *chart)
{
  WgQuery query = { WG_NAMES (WG_DIMENSION_RUN, WG_DIMENSION_FAMILY, WG_DIMENSION_KERNEL, WG_DIMENSION_ENTRY),
                    WG_NAMES (WG_METRIC_LAUNCHES), .table_flags = WG_TABLE_HAS_LAUNCHES };
  g_autoptr (WgChart) scratch_chart = wg_chart_new (chart->type);
  g_autoptr (WgSelection) partition_filters = wg_selection_copy_partition_filters (chart->selection);
  g_autoptr (WgSelection) scope = NULL;
  g_autoptr (WgResult) kernels = NULL;
  g_autoptr (WgTuples) templates = wg_tuples_new (2);
  g_autoptr (WgTuples) families = wg_tuples_new (1);
  g_autofree TemplateSummary *summaries = NULL;
  WgKernelSummary result = { 0 };
  guint n_sweep_kernels = 0, max_instantiations = 0;

  /* A click in another view must not change the aggregation, so only partition filters apply. The scratch
   * chart receives the filter labels. */
  wg_chart_set_data (scratch_chart, chart->study, NULL);
  query.where = scope = wg_chart_build_scope_from (scratch_chart, partition_filters, &query);
  wg_bars_exclude_copies (scope);
  kernels = wg_query_run (&query, chart->study);
  summaries = g_new0 (TemplateSummary, wg_result_get_row_count (kernels));
  summarize_templates (kernels, templates, summaries);
  for (guint i = 0; i < templates->length; i++)
    {
      wg_tuples_add (families, wg_tuples_get (templates, i) + 1);
      max_instantiations = MAX (max_instantiations, summaries[i].n_instantiations);
      if (summaries[i].is_sweep && summaries[i].n_instantiations > 1)
        n_sweep_kernels += summaries[i].n_instantiations;
    }
  for (guint row = 0; row < wg_result_get_row_count (kernels); row++)
    result.has_numbered_kernels |= wg_result_get_group (kernels, row)[3] != WG_VALUE_MISSING;
  result.is_sweep = 2 * n_sweep_kernels > wg_result_get_row_count (kernels)
                    || (families->length == 1 && max_instantiations > 1 && !result.has_numbered_kernels);
  return result;
}

/* Returns TRUE if the rows of @facet belong to different runs or devices, whose times do not add up. */
static gboolean
separates_partitions (const WgFacet *facet, const WgStudy *study)
{
  return facet->name != NULL
         && (wg_facet_is_partition (facet) || wg_study_find_parameter (study, facet->name) != NULL);
}

gboolean
wg_bars_has_additive_rows (const WgBars *self)
{
  const WgBarData *data = &self->data;

  for (guint i = 0; i < data->metrics->len; i++)
    if (wg_bars_get_metric (data, i)->metric.aggregation != WG_AGGREGATION_SUM
        || (wg_bars_get_metric (data, i)->table_flags & ~WG_TABLE_HAS_LAUNCHES) != 0)
      return FALSE;
  return !separates_partitions (&data->groups, self->chart.study)
         && !separates_partitions (&data->rows, self->chart.study);
}

gboolean
wg_bars_should_show_totals (const WgBars *self)
{
  const WgBarData *data = &self->data;
  const WgMetric *metric = &wg_bars_get_metric (data, 0)->metric;

  return data->metrics->len == 1 && g_strv_contains (WG_NAMES ("s", "cycle"), metric->unit)
         && wg_bars_has_additive_rows (self) && data->baseline.dimension == NULL
         && !wg_facet_is_ordered (&data->rows)
         && !(data->kernels.is_sweep && g_strv_contains (data->dimensions, WG_DIMENSION_FAMILY));
}
