/* The cost of protecting each item: from the campaign, from line statistics, or from another table. */
#include <glib/gi18n.h>

#include "charts/types/protection/protection-private.h"
#include "model/analysis/catalog.h"
#include "model/analysis/glossary.h"

/* The weighted injection count, which is proportional to the execution count. */
#define COST_EXECUTIONS "estimated_executions"
#define COST_SITES "sites"
#define COST_TABLES (WG_TABLE_HAS_LINES | WG_TABLE_HAS_MEASUREMENTS | WG_TABLE_HAS_LAUNCHES)

/* Reads only dictionaries. */
static WgTuples *
list_values (const WgStudy *study, WgTableFlags table_flags, const char *name)
{
  WgTuples *values = wg_tuples_new (1);

  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);
      const WgDimension *dimension =
          wg_table_has_flag (table, table_flags) ? wg_table_find_dimension (table, name) : NULL;

      for (guint code = 0; dimension != NULL && code < dimension->key.n_codes; code++)
        if (dimension->values[code] != WG_VALUE_MISSING)
          wg_tuples_add (values, &dimension->values[code]);
    }
  return values;
}

static gboolean
shares_value_with_campaign (const WgStudy *study, WgTableFlags table_flags, const char *dimension)
{
  g_autoptr (WgTuples) values = list_values (study, table_flags, dimension);
  g_autoptr (WgTuples) campaign_values =
      values->length > 0 ? list_values (study, WG_CAMPAIGN_TABLES, dimension) : NULL;

  for (guint i = 0; i < values->length; i++)
    if (wg_tuples_find (campaign_values, wg_tuples_get (values, i)) != WG_NOT_FOUND)
      return TRUE;
  return FALSE;
}

gboolean
wg_protection_has_line_statistics (const WgStudy *study)
{
  const WgStudyMetric *metric = wg_study_find_metric (study, WG_LINE_EXECUTIONS);

  return metric != NULL && (metric->table_flags & WG_TABLE_HAS_LINES) != 0
         && shares_value_with_campaign (study, WG_TABLE_HAS_LINES, WG_DIMENSION_FILE);
}

/* Returns the flag of the kind of table that provides the metric @name, among @table_flags; or 0. */
static WgTableFlags
select_table_flag (const WgStudy *study, const char *name, WgTableFlags table_flags)
{
  const WgStudyMetric *metric = wg_study_find_metric (study, name);

  table_flags &= metric != NULL ? metric->table_flags : 0;
  return (table_flags & WG_TABLE_HAS_LINES) != 0 ? WG_TABLE_HAS_LINES : table_flags & -table_flags;
}

/* A CUDA line also executes in instantiations without injections, whose cost must be excluded. */
static WgPredicate *
select_injected_kernels (const WgProtection *self)
{
  WgPredicate *predicate = wg_predicate_new (NULL, WG_NAMES (WG_DIMENSION_KERNEL));

  for (guint site = 0; site < self->sites->length; site++)
    {
      WgValue kernel = wg_tuples_get (self->sites, site)[WG_SITE_KERNEL];

      if (!wg_predicate_matches (predicate, &kernel))
        wg_predicate_add_term (predicate, &WG_EQUAL (kernel));
    }
  return predicate;
}

static WgResult *
query_metric (WgProtection *self, const char *name, const char *const *dimensions, WgTableFlags table_flag)
{
  WgChart *chart = &self->chart;
  WgQuery query = { dimensions, WG_NAMES (name), .table_flags = table_flag };
  const char *count_label = chart->count_label;
  g_autoptr (WgSelection) scope = wg_chart_build_scope_from (chart, self->filters, &query);

  /* The chart states its number of injections, not that of the launches. */
  if (count_label != NULL && chart->count_label != count_label)
    chart->filter_labels->pdata[0] = (gpointer) (chart->count_label = count_label);
  if (table_flag == WG_TABLE_HAS_LINES && wg_study_has_values (chart->study, table_flag, WG_DIMENSION_KERNEL)
      && wg_campaigns_has_dimension (chart->study, WG_DIMENSION_KERNEL))
    g_ptr_array_add (scope->predicates, select_injected_kernels (self));
  query.where = scope;
  return wg_query_run (&query, chart->study);
}

WgResult *
wg_protection_query_line_executions (WgProtection *self)
{
  return query_metric (self, WG_LINE_EXECUTIONS, WG_NAMES (WG_DIMENSION_FILE, WG_DIMENSION_LINE),
                       WG_TABLE_HAS_LINES);
}

/* Joins the metric to the items on the item dimensions that its tables have. Lines without injections become
 * items, because they are a part of the total cost. */
static double *
query_table_costs (WgProtection *self, WgTableFlags table_flag)
{
  const char *dimensions[G_N_ELEMENTS (self->item_dimensions)] = { NULL };
  guint columns[G_N_ELEMENTS (dimensions)], width = 0;
  g_autoptr (WgResult) result = NULL;
  double *costs;

  for (guint i = 0; i < self->item_width; i++)
    if (i + 1 == self->item_width
        || shares_value_with_campaign (self->chart.study, table_flag, self->item_dimensions[i]))
      {
        columns[width] = i;
        dimensions[width++] = self->item_dimensions[i];
      }
  result = query_metric (self, self->cost_name, dimensions, table_flag);
  if (table_flag == WG_TABLE_HAS_LINES && width == self->item_width)
    {
      g_autofree guint *rows = wg_tuples_get_sorted_indices (result->groups);

      for (guint i = 0; i < wg_result_get_row_count (result); i++)
        if (wg_result_get_value (result, 0, rows[i]) > 0)
          wg_tuples_add (self->items, wg_result_get_group (result, rows[i]));
    }

  costs = g_new (double, self->items->length);
  for (guint item = 0; item < self->items->length; item++)
    {
      WgValue key[G_N_ELEMENTS (dimensions)];
      guint row;

      for (guint i = 0; i < width; i++)
        key[i] = wg_tuples_get (self->items, item)[columns[i]];
      row = wg_tuples_find (result->groups, key);
      costs[item] = row != WG_NOT_FOUND ? wg_result_get_value (result, 0, row) : NAN;
      costs[item] = costs[item] >= 0 && isfinite (costs[item]) ? costs[item] : NAN;
    }
  return costs;
}

/* Sums @site_costs by item; if it is NULL, each site costs 1. A site with injections in several items is
 * divided among them. */
static double *
sum_site_costs (const WgProtection *self, const double *site_costs)
{
  g_autofree double *injections = wg_protection_count_site_injections (self);
  double *costs = g_new0 (double, self->items->length);

  for (guint i = 0; i < self->cells->len; i++)
    {
      const WgProtectionCell *cell = wg_protection_get_cell (self, i);

      costs[cell->item] +=
          (site_costs != NULL ? site_costs[cell->site] : 1)
          * (wg_outcomes_count (&cell->outcomes, WG_RATED_SEVERITIES) / injections[cell->site]);
    }
  return costs;
}

/* Returns the flags of the tables that have costs for the items. */
static WgTableFlags
find_cost_tables (const WgProtection *self)
{
  WgTableFlags table_flags = 0;

  for (WgTableFlags flag = 1; flag <= COST_TABLES; flag <<= 1)
    if ((flag & COST_TABLES) != 0
        && shares_value_with_campaign (self->chart.study, flag, wg_protection_get_item_dimension (self))
        && (flag != WG_TABLE_HAS_LINES || wg_protection_has_line_statistics (self->chart.study)))
      table_flags |= flag;
  return table_flags;
}

static void
add_cost_value (WgChartOption *option, const char *name, const char *label)
{
  if (wg_chart_option_find_value (option, name) < 0)
    wg_chart_option_add_value (option, name, label);
}

static void
add_cost_option (WgProtection *self, const GPtrArray *columns, WgTableFlags table_flags)
{
  WgChart *chart = &self->chart;
  WgChartOption *option =
      wg_chart_add_option (chart, "metric", _ ("Cost"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_HEADER);
  g_autoptr (GArray) catalog = table_flags != 0 ? wg_study_list_metrics (chart->study, table_flags) : NULL;
  const char *explicit_name = wg_chart_get_explicit_option (chart, "metric");
  const char *default_name = self->executions_name;
  guint first_user_value;

  add_cost_value (option, COST_EXECUTIONS, _ ("Executions (estimated)"));
  add_cost_value (option, COST_SITES, _ ("Static instructions"));
  first_user_value = option->allowed_values->len;
  for (guint i = 0; i < columns->len; i++)
    add_cost_value (option, columns->pdata[i], columns->pdata[i]);
  for (guint i = 0; catalog != NULL && i < catalog->len; i++)
    {
      const WgCatalogEntry *entry = wg_catalog_get_entry (catalog, i);

      if (entry->hidden_reason == WG_HIDDEN_REASON_NONE || g_strcmp0 (entry->name, explicit_name) == 0
          || g_strcmp0 (entry->name, default_name) == 0)
        add_cost_value (option, entry->name, entry->label);
    }
  for (guint i = first_user_value; i < option->allowed_values->len; i++)
    if (g_ascii_strcasecmp (wg_chart_option_get_value_at (option, i)->value, "cost") == 0)
      default_name = wg_chart_option_get_value_at (option, i)->value;
  self->cost_name = wg_chart_resolve_option (chart, option, default_name);
  self->cost_label =
      wg_chart_option_get_value_at (option, wg_chart_option_find_value (option, self->cost_name))->label;
}

double *
wg_protection_query_costs (WgProtection *self)
{
  g_autoptr (GPtrArray) columns = wg_protection_list_numeric_columns (self->chart.study);
  WgTableFlags table_flags = find_cost_tables (self), table_flag;
  g_autofree double *site_costs = NULL;

  add_cost_option (self, columns, table_flags);
  if (g_ptr_array_find_with_equal_func (columns, self->cost_name, g_str_equal, NULL))
    return sum_site_costs (self, site_costs = wg_protection_query_site_means (self, self->cost_name));
  table_flag = select_table_flag (self->chart.study, self->cost_name, table_flags);
  if (table_flag != 0)
    return query_table_costs (self, table_flag);
  return g_str_equal (self->cost_name, COST_SITES) ? sum_site_costs (self, NULL) : NULL;
}
