/* Groups the injections by site and item. */
#include <glib/gi18n.h>

#include "charts/types/protection/protection-private.h"
#include "model/gpu/dimension-registry.h"

#define DIMENSION_PC "pc"
#define DIMENSION_SITE "site"
#define SITE_WIDTH (G_N_ELEMENTS (wg_protection_site_dimensions) - 1)

const char *const wg_protection_site_dimensions[] = {
  WG_DIMENSION_KERNEL,
  WG_DIMENSION_FILE,
  WG_DIMENSION_LINE,
  DIMENSION_PC,
  DIMENSION_SITE,
  WG_DIMENSION_OPCODE,
  NULL,
};

/* In order of preference. */
static const char *const default_item_dimensions[] = {
  WG_DIMENSION_SOURCE_LINE, WG_DIMENSION_LINE,   DIMENSION_PC, DIMENSION_SITE,
  WG_DIMENSION_OPCODE,      WG_DIMENSION_KERNEL, NULL,
};

static const char *
find_default_item_dimension (const WgStudy *study)
{
  const char *const *name = default_item_dimensions;

  while (*name != NULL && !wg_study_has_multiple_values (study, WG_CAMPAIGN_TABLES, *name))
    name++;
  return *name;
}

gboolean
wg_protection_is_available (const WgStudy *study)
{
  return find_default_item_dimension (study) != NULL;
}

static void
add_unique_name (GPtrArray *names, const char *name)
{
  if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
    g_ptr_array_add (names, (gpointer) name);
}

static void
add_custom_dimensions (GPtrArray *names, const WgStudy *study, gboolean numeric_only)
{
  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);

      for (guint j = 0; wg_table_has_flag (table, WG_CAMPAIGN_TABLES) && j < table->dimensions->len; j++)
        {
          const WgDimension *dimension = wg_table_get_dimension (table, j);

          if (!dimension->is_derived && dimension->key.n_codes > 1
              && wg_dimension_get_info (dimension->name)->name == NULL
              && !g_strv_contains (WG_NAMES (WG_DIMENSION_VERDICT, WG_DIMENSION_ENTRY, WG_DIMENSION_LAUNCH),
                                   dimension->name)
              && (!numeric_only
                  || (!g_strv_contains (wg_protection_site_dimensions, dimension->name)
                      && (wg_study_get_numeric_dimension_flags (study, dimension->name) & WG_CAMPAIGN_TABLES)
                             != 0)))
            add_unique_name (names, dimension->name);
        }
    }
}

GPtrArray *
wg_protection_list_numeric_columns (const WgStudy *study)
{
  GPtrArray *names = g_ptr_array_new ();

  add_custom_dimensions (names, study, TRUE);
  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);

      for (guint j = 0; wg_table_has_flag (table, WG_CAMPAIGN_TABLES) && j < table->columns->len; j++)
        {
          const WgMetric *metric = &wg_table_get_column (table, j)->metric;

          if (metric->aggregation == WG_AGGREGATION_MEAN
              && !g_strv_contains (WG_NAMES ("time", WG_METRIC_ERROR), metric->name))
            add_unique_name (names, metric->name);
        }
    }
  return names;
}

/* Precedes @dimension with the dimensions within which its values are unique. */
static void
set_item_dimensions (WgProtection *self, const char *dimension)
{
  self->item_width = 0;
  if (g_str_equal (dimension, WG_DIMENSION_SOURCE_LINE))
    self->item_dimensions[self->item_width++] = WG_DIMENSION_SOURCE_FILE;
  else if (!g_strv_contains (WG_NAMES (WG_DIMENSION_OPCODE, WG_DIMENSION_CATEGORY, WG_DIMENSION_KERNEL),
                             dimension)
           && wg_campaigns_has_dimension (self->chart.study, WG_DIMENSION_KERNEL))
    self->item_dimensions[self->item_width++] = WG_DIMENSION_KERNEL;
  if (g_str_equal (dimension, WG_DIMENSION_LINE))
    self->item_dimensions[self->item_width++] = WG_DIMENSION_FILE;
  self->item_dimensions[self->item_width++] = dimension;
  self->item_dimensions[self->item_width] = NULL;
}

void
wg_protection_add_item_option (WgProtection *self)
{
  const WgStudy *study = self->chart.study;
  WgChartOption *option = wg_chart_add_option (&self->chart, "by", _ ("Protect"), WG_CHART_OPTION_ENUM,
                                               WG_OPTION_LOCATION_HEADER);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (const char *const *name = default_item_dimensions; *name != NULL; name++)
    add_unique_name (names, *name);
  add_unique_name (names, WG_DIMENSION_CATEGORY);
  add_unique_name (names, WG_DIMENSION_REGISTER);
  add_custom_dimensions (names, study, FALSE);
  for (guint i = 0; i < names->len; i++)
    if (wg_campaigns_has_dimension (study, names->pdata[i]))
      wg_chart_option_add_dimension (option, names->pdata[i]);
  set_item_dimensions (self,
                       wg_chart_resolve_option (&self->chart, option, find_default_item_dimension (study)));
}

/* Returns the site dimensions followed by @dimensions. */
static GPtrArray *
list_group_dimensions (const char *const *dimensions)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (SITE_WIDTH, NULL, TRUE);

  for (const char *const *name = wg_protection_site_dimensions; *name != NULL; name++)
    add_unique_name (names, *name);
  for (; *dimensions != NULL; dimensions++)
    add_unique_name (names, *dimensions);
  return names;
}

void
wg_protection_query_cells (WgProtection *self)
{
  g_autoptr (GPtrArray) group_by = list_group_dimensions (self->item_dimensions);
  g_autoptr (WgResult) result = wg_campaigns_count_outcomes (
      self->chart.study, (const char *const *) group_by->pdata, self->scope, FALSE);
  g_autofree guint *rows = wg_tuples_get_sorted_indices (result->groups);
  guint columns[G_N_ELEMENTS (self->item_dimensions)] = { 0 };
  WgOutcomes total = { 0 };
  double n_without_item = 0;

  self->sites = wg_tuples_new (SITE_WIDTH);
  self->items = wg_tuples_new (self->item_width);
  self->cells = g_array_new (FALSE, FALSE, sizeof (WgProtectionCell));
  for (guint i = 0; i < self->item_width; i++)
    g_ptr_array_find_with_equal_func (group_by, self->item_dimensions[i], g_str_equal, &columns[i]);
  for (guint i = 0; i < wg_result_get_row_count (result); i++)
    {
      const WgValue *group = wg_result_get_group (result, rows[i]);
      WgValue item[G_N_ELEMENTS (columns)], item_value = group[columns[self->item_width - 1]];
      WgProtectionCell cell = { .outcomes = wg_result_get_outcomes (result, rows[i]), .weight = 1 };
      double injections = wg_outcomes_count (&cell.outcomes, WG_RATED_SEVERITIES);

      wg_outcomes_add (&total, &cell.outcomes);
      if (injections == 0 || item_value == WG_VALUE_MISSING
          || (wg_protection_has_line_items (self) && !(wg_value_to_number (item_value) > 0)))
        {
          n_without_item += injections;
          continue;
        }
      for (guint j = 0; j < self->item_width; j++)
        item[j] = group[columns[j]];
      cell.site = wg_tuples_add (self->sites, group);
      cell.item = wg_tuples_add (self->items, item);
      g_array_append_val (self->cells, cell);
    }
  if (wg_result_get_row_count (result) > 0 && wg_outcomes_count (&total, WG_RATED_SEVERITIES) == 0)
    wg_campaigns_set_no_rates_message (&self->chart);
  else if (self->cells->len == 0 && self->chart.message == NULL)
    wg_campaigns_set_empty_message (&self->chart);
  wg_campaigns_add_rate_footnotes (&self->chart, &total);
  wg_campaigns_add_missing_value_footnote (&self->chart, n_without_item,
                                           wg_protection_get_item_dimension (self));
}

double *
wg_protection_query_site_means (const WgProtection *self, const char *name)
{
  gboolean is_dimension = wg_campaigns_has_dimension (self->chart.study, name);
  g_autoptr (GPtrArray) group_by = list_group_dimensions (WG_NAMES (is_dimension ? name : NULL));
  g_autoptr (WgResult) result =
      wg_query_run (&(WgQuery){ (const char *const *) group_by->pdata, WG_NAMES (WG_METRIC_INJECTIONS, name),
                                self->scope, .table_flags = WG_CAMPAIGN_TABLES },
                    self->chart.study);
  g_autofree double *counts = g_new0 (double, self->sites->length);
  double *means = g_new0 (double, self->sites->length);

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      const WgValue *group = wg_result_get_group (result, row);
      guint site = wg_tuples_find (self->sites, group);
      double value = is_dimension ? wg_value_to_number (group[group_by->len - 1]) : NAN;
      double count = wg_result_get_value (result, 0, row);

      /* A column is a metric in the files in which it has fractions. */
      value = isnan (value) ? wg_result_get_value (result, 1, row) : value;
      if (site == WG_NOT_FOUND || !isfinite (value) || value < 0 || !(count > 0))
        continue;
      counts[site] += count;
      means[site] += (value - means[site]) * (count / counts[site]);
    }
  for (guint site = 0; site < self->sites->length; site++)
    means[site] = counts[site] > 0 ? means[site] : NAN;
  return means;
}

double *
wg_protection_count_site_injections (const WgProtection *self)
{
  double *injections = g_new0 (double, self->sites->length);

  for (guint i = 0; i < self->cells->len; i++)
    injections[wg_protection_get_cell (self, i)->site] +=
        wg_outcomes_count (&wg_protection_get_cell (self, i)->outcomes, WG_RATED_SEVERITIES);
  return injections;
}
