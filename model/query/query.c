#include "model/query/query.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/error.h"
#include "model/data/formula.h"
#include "model/gpu/count-metrics.h"
#include "model/gpu/dimension-registry.h"
#include "model/gpu/unknown-outcomes.h"
#include "model/query/aggregate.h"
#include "model/query/scan.h"

#define MAX_SUGGESTIONS 200
/* For fewer columns, a linear search is faster than building an index. */
#define MIN_INDEXED_COLUMNS 16

/* The columns and count metrics that a query requires after its formulas are expanded. */
typedef struct
{
  GPtrArray *columns;
  WgTableFlags count_metric_flags;
  gboolean has_count_metric, by_severity, uses_dimensions;
} RequiredColumns;

static guint
count_names (const char *const *names)
{
  return names != NULL ? g_strv_length ((char **) names) : 0;
}

static void
add_required_metric (RequiredColumns *required, const WgStudy *study, const char *name)
{
  const WgStudyMetric *study_metric = wg_study_find_metric (study, name);
  const WgCountMetric *count_metric = wg_count_metric_find (name);

  if (count_metric != NULL)
    {
      required->count_metric_flags |=
          count_metric->table_flags != WG_TABLE_ANY ? count_metric->table_flags : 0;
      required->has_count_metric = TRUE;
      required->by_severity |= count_metric->severities != 0;
    }
  else if (study_metric != NULL && study_metric->metric.aggregation == WG_AGGREGATION_FORMULA)
    {
      g_autoptr (WgFormula) formula = wg_formula_parse (study_metric->metric.formula, NULL);

      required->uses_dimensions |= study_metric->uses_dimensions;
      for (guint i = 0; i < formula->operands->len; i++)
        if (wg_study_find_metric (study, formula->operands->pdata[i]) != NULL)
          add_required_metric (required, study, formula->operands->pdata[i]);
    }
  else
    g_ptr_array_add (required->columns, (gpointer) (study_metric != NULL ? study_metric->metric.name : name));
}

static gboolean
has_any_column (const WgTable *table, const RequiredColumns *required)
{
  for (guint i = 0; i < required->columns->len; i++)
    if (wg_table_find_values (table, required->columns->pdata[i]) != NULL)
      return TRUE;
  return FALSE;
}

static GPtrArray *
list_tables (const WgQuery *query, const WgStudy *study, RequiredColumns *required)
{
  GPtrArray *tables = g_ptr_array_new ();

  for (guint i = 0; query->metrics != NULL && query->metrics[i] != NULL; i++)
    add_required_metric (required, study, query->metrics[i]);
  for (guint i = 0; i < study->tables->len; i++)
    {
      WgTable *table = wg_study_get_table (study, i);
      WgTableFlags flags = table->schema->flags;

      if (query->table_flags != 0 && (query->table_flags & flags) == 0)
        continue;
      if ((required->columns->len == 0 && required->count_metric_flags == 0)
          || (required->count_metric_flags & flags) != 0 || has_any_column (table, required))
        g_ptr_array_add (tables, table);
    }
  return tables;
}

GPtrArray *
wg_query_list_tables (const WgQuery *query, const WgStudy *study)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();

  return list_tables (query, study, &(RequiredColumns){ columns });
}

/* Returns TRUE if @query groups by a dimension that lines have and launches do not. */
static gboolean
groups_by_code (const WgQuery *query, const WgStudy *study)
{
  for (guint i = 0; i < count_names (query->group_by); i++)
    if (wg_study_has_values (study, WG_TABLE_HAS_LINES, query->group_by[i])
        && !wg_study_has_values (study, WG_TABLE_HAS_LAUNCHES, query->group_by[i]))
      return TRUE;
  return FALSE;
}

/* Returns the metrics of @query. If it groups by code, a total per launch is replaced by its line metric. */
static const char **
resolve_metric_names (const WgQuery *query, const WgStudy *study)
{
  guint n_metrics = count_names (query->metrics);
  const char **names = g_new0 (const char *, n_metrics + 1);

  for (guint i = 0; i < n_metrics; i++)
    {
      const WgStudyMetric *metric = wg_study_find_metric (study, query->metrics[i]);

      names[i] = metric != NULL && metric->line_metric_name != NULL && groups_by_code (query, study)
                     ? metric->line_metric_name
                     : query->metrics[i];
    }
  return names;
}

static WgResult *
run_resolved_query (const WgQuery *query, const WgStudy *study)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  g_autoptr (GPtrArray) scans = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_scan_free);
  RequiredColumns required = { columns };
  g_autoptr (GPtrArray) tables = list_tables (query, study, &required);
  WgResult *result = g_new0 (WgResult, 1);
  g_autoptr (GHashTable) count_metric_cache = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  WgAggregator aggregator = {
    study, scans, 0, query->aggregation_mode, query->with_extrema, count_metric_cache
  };

  result->groups = wg_tuples_new (count_names (query->group_by));
  if (result->groups->width == 0)
    wg_tuples_add (result->groups, NULL);
  for (guint i = 0; i < tables->len; i++)
    {
      const WgTable *table = tables->pdata[i];
      WgScanFlags flags =
          (required.by_severity && wg_table_has_flag (table, WG_TABLE_HAS_OUTCOMES) ? WG_SCAN_SEVERITIES : 0)
          | (required.uses_dimensions || has_any_column (table, &required) ? WG_SCAN_RECORDS : 0)
          | (required.has_count_metric ? WG_SCAN_COUNTS : 0)
          | (columns->len >= MIN_INDEXED_COLUMNS ? WG_SCAN_COLUMN_INDEX : 0);

      g_ptr_array_add (scans, wg_scan_table (table, query->group_by, query->where, flags, result->groups));
    }

  aggregator.n_groups = result->groups->length;
  result->n_series = count_names (query->metrics);
  result->series = g_new0 (WgSeries, result->n_series);
  for (guint i = 0; i < result->n_series; i++)
    {
      result->series[i] = wg_aggregate_metric (&aggregator, query->metrics[i]);
      /* The count of an empty selection is 0, not missing. */
      if (result->groups->width == 0 && wg_count_metric_find (query->metrics[i]) != NULL
          && isnan (result->series[i].values[0]))
        result->series[i].values[0] = 0;
    }
  return result;
}

WgResult *
wg_query_run (const WgQuery *query, const WgStudy *study)
{
  g_autofree const char **metrics = resolve_metric_names (query, study);
  WgQuery resolved = *query;

  resolved.metrics = metrics;
  return run_resolved_query (&resolved, study);
}

void
wg_result_free (WgResult *result)
{
  for (guint i = 0; i < result->n_series; i++)
    wg_series_clear (&result->series[i]);
  g_free (result->series);
  wg_tuples_free (result->groups);
  g_free (result);
}

static char *
join_names (const GPtrArray *names)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (names->len, MAX_SUGGESTIONS); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", (const char *) names->pdata[i]);
  return g_string_free (g_string_append (text, names->len > MAX_SUGGESTIONS ? ", …" : ""), FALSE);
}

static gboolean
check_dimension (const WgStudy *study, const char *name, GError **error)
{
  g_autoptr (GPtrArray) available_names = NULL;
  g_autofree char *list = NULL;

  if (wg_is_standard_dimension (name) || wg_dimension_get_info (name)->is_partition
      || wg_study_has_values (study, WG_TABLE_ANY, name))
    return TRUE;
  available_names = wg_study_list_dimensions (study, WG_TABLE_ANY);
  list = join_names (available_names);
  return wg_set_error (error, WG_ERROR_USAGE, _ ("Unknown dimension “%s”. Available dimensions: %s"), name,
                       list);
}

static gboolean
check_metric (const WgStudy *study, const char *name, GError **error)
{
  g_autoptr (GPtrArray) available_names = g_ptr_array_new ();
  g_autofree char *list = NULL;

  if (wg_study_find_metric (study, name) != NULL || wg_count_metric_find (name) != NULL
      || g_str_equal (name, WG_METRIC_DURATION) || study->tables->len == 0)
    return TRUE;
  if (study->rate_error != NULL && wg_is_outcome_rate_name (name))
    return wg_study_check_rates (study, error);
  for (guint i = 0; i < study->metrics->len; i++)
    g_ptr_array_add (available_names, (gpointer) wg_study_get_metric (study, i)->metric.name);
  list = join_names (available_names);
  return wg_set_error (error, WG_ERROR_USAGE, _ ("Unknown metric “%s”. Available metrics: %s"), name, list);
}

static gboolean
check_predicate (const WgStudy *study, const WgPredicate *predicate, GError **error)
{
  for (guint position = 0; position < predicate->width; position++)
    {
      const char *name = predicate->dimensions[position];
      const WgStudyMetric *metric =
          !wg_is_standard_dimension (name) ? wg_study_find_metric (study, name) : NULL;
      gboolean is_column = metric != NULL && metric->metric.aggregation != WG_AGGREGATION_FORMULA
                           && wg_count_metric_find (metric->metric.name) == NULL;

      if (!is_column && !check_dimension (study, name, error))
        return FALSE;
      for (guint i = 0; is_column && i < predicate->n_terms; i++)
        if (wg_predicate_get_term (predicate, i)[position].kind == WG_CONDITION_EQUAL
            && (predicate->width == 1 || !wg_study_has_values (study, WG_TABLE_ANY, name)))
          return wg_set_error (error, WG_ERROR_USAGE,
                               _ ("A filter on the metric “%s” requires a range: LOW..HIGH"), name);
    }
  return TRUE;
}

gboolean
wg_query_check (const WgQuery *query, const WgStudy *study, GError **error)
{
  if (count_names (query->group_by) > WG_MAX_QUERY_DIMENSIONS)
    return wg_set_error (error, WG_ERROR_USAGE, _ ("Cannot group by %1$u dimensions; the maximum is %2$d"),
                         count_names (query->group_by), WG_MAX_QUERY_DIMENSIONS);
  for (guint i = 0; i < count_names (query->group_by); i++)
    if (!check_dimension (study, query->group_by[i], error))
      return FALSE;
  for (guint i = 0; i < count_names (query->metrics); i++)
    if (!check_metric (study, query->metrics[i], error))
      return FALSE;
  for (guint i = 0; i < wg_selection_get_count (query->where); i++)
    if (!check_predicate (study, wg_selection_get_predicate (query->where, i), error))
      return FALSE;
  return TRUE;
}

gboolean
wg_aggregation_mode_from_text (const char *text, WgAggregationMode *aggregation_mode)
{
  static const char *const names[] = { "own", "per-launch", "total", "mean", "min", "max" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_strcmp0 (text, names[i]) == 0)
      {
        *aggregation_mode = (WgAggregationMode) i;
        return TRUE;
      }
  return FALSE;
}
