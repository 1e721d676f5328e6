/* Chooses what to plot when the user has not. */
#include <glib/gi18n.h>

#include "charts/types/plot/plot-chart-private.h"
#include "model/analysis/catalog.h"
#include "model/analysis/factors.h"
#include "model/gpu/count-metrics.h"
#include "model/gpu/dimension-registry.h"

#define MAX_DEFAULT_SERIES 20
#define MAX_DEFAULT_FACETS 9

WgTableFlags
wg_plot_select_tables (const WgStudy *study, WgTableFlags candidates, const char *const *dimensions)
{
  static const WgTableFlags preferred[] = { WG_TABLE_HAS_MEASUREMENTS, WG_TABLE_HAS_LAUNCHES,
                                            WG_TABLE_HAS_OUTCOMES,     WG_TABLE_HAS_LINES,
                                            WG_TABLE_HAS_RANGES,       WG_TABLE_HAS_SAMPLES };
  WgTableFlags best_flag = 0;
  guint best_score = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (preferred); i++)
    {
      guint score =
          (candidates & preferred[i]) != 0 && wg_study_has_values (study, preferred[i], WG_DIMENSION_RUN);

      for (guint j = 0; j < WG_N_CHANNELS && score > 0; j++)
        score += dimensions[j] != NULL && wg_study_has_values (study, preferred[i], dimensions[j]);
      if (score > best_score)
        {
          best_flag = preferred[i];
          best_score = score;
        }
    }
  return best_flag;
}

gboolean
wg_values_are_exponential (const WgTuples *values)
{
  gboolean are_powers_of_two = TRUE, has_constant_factor = TRUE;
  double first, factor;

  if (values->length < 3 || !wg_values_are_numbers (values))
    return FALSE;
  first = wg_value_to_number (wg_tuples_get (values, 0)[0]);
  factor = wg_value_to_number (wg_tuples_get (values, 1)[0]) / first;
  for (guint i = 0; i < values->length && (are_powers_of_two || has_constant_factor); i++)
    {
      double number = wg_value_to_number (wg_tuples_get (values, i)[0]);

      are_powers_of_two &= number > 0 && log2 (number) == round (log2 (number));
      has_constant_factor &=
          number > 0 && factor >= 2 && fabs (number / (first * pow (factor, i)) - 1) < 0.01;
    }
  return are_powers_of_two || has_constant_factor;
}

gboolean
wg_plot_is_continuous (const WgStudy *study, WgTableFlags table_flags, const char *name)
{
  g_autoptr (WgTuples) values = wg_study_list_values (study, table_flags, name, WG_MAX_DISCRETE_VALUES + 1);

  return wg_study_find_metric (study, name) != NULL
         && (values->length == 0 || values->length > WG_MAX_DISCRETE_VALUES);
}

/* A numeric sweep is best on the x axis. Configurations are best as series, so that they are side by side. */
static int
get_x_priority (const WgFactor *candidate)
{
  if (candidate->is_numeric && candidate->n_values != 2)
    return 2;
  return !g_str_equal (candidate->name, "config") || candidate->n_values > MAX_DEFAULT_SERIES;
}

/* Orders by priority, and then by descending number of values. */
static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const WgFactor *first = a, *second = b;
  int difference = get_x_priority (second) - get_x_priority (first);

  return difference != 0 ? difference : (int) second->n_values - (int) first->n_values;
}

void
wg_plot_chart_add_aggregation_footnotes (WgPlotChart *self, const WgQuery *query, guint n_groups)
{
  g_autoptr (GArray) keys = wg_study_list_factors (self->chart.study, query->table_flags, query->metrics);

  for (guint i = 0; i < keys->len; i++)
    {
      const WgFactor *key = &g_array_index (keys, WgFactor, i);
      const char *dimensions[WG_N_CHANNELS + 2] = { key->name };
      WgQuery finer_query = { dimensions, WG_NAMES (WG_METRIC_RECORDS), query->where,
                              .table_flags = query->table_flags };
      g_autoptr (WgResult) result = NULL;

      if (key->n_values > WG_MAX_DISCRETE_VALUES || g_strv_contains (query->group_by, key->name))
        continue;
      for (guint j = 0; query->group_by[j] != NULL; j++)
        dimensions[j + 1] = query->group_by[j];
      result = wg_query_run (&finer_query, self->chart.study);
      if (wg_result_get_row_count (result) > n_groups)
        wg_chart_add_footnote (&self->chart, _ ("Aggregated over %s"),
                               wg_plot_get_dimension_label (query->table_flags, key->name));
    }
}

/* A wide table has one column per series, all with the same unit. Otherwise a time is the main result. */
static void
add_result_columns (GPtrArray *names, const WgStudy *study, const char *const *dimensions)
{
  const WgMetric *first_metric = NULL;
  gboolean is_wide = dimensions[WG_CHANNEL_SERIES] == NULL;

  for (guint i = 0; i < study->metrics->len; i++)
    {
      const WgStudyMetric *study_metric = wg_study_get_metric (study, i);
      const WgMetric *metric = &study_metric->metric;
      gboolean is_key = wg_dimension_is_repetition (metric->name);

      for (guint j = 0; j < WG_N_CHANNELS; j++)
        is_key |= g_strcmp0 (dimensions[j], metric->name) == 0;
      if (is_key || (study_metric->table_flags & WG_TABLE_HAS_MEASUREMENTS) == 0
          || wg_count_metric_find (metric->name) != NULL)
        continue;
      first_metric = first_metric != NULL ? first_metric : metric;
      is_wide &= g_str_equal (metric->unit, first_metric->unit);
      g_ptr_array_add (names, (gpointer) metric->name);
    }
  if (first_metric == NULL || (is_wide && names->len <= MAX_DEFAULT_SERIES))
    return;
  names->pdata[0] = (gpointer) wg_study_select_result_metric (study, (const char *const *) names->pdata);
  g_ptr_array_set_size (names, 1);
}

/* Without a channel for them, only one of several tables would be displayed. The columns of a wide table are
 * its series. */
static void
add_run_channel (const WgStudy *study, const char **dimensions)
{
  g_autoptr (WgTuples) runs =
      wg_study_list_values (study, WG_TABLE_HAS_MEASUREMENTS, WG_DIMENSION_RUN, MAX_DEFAULT_SERIES + 1);
  g_autoptr (GPtrArray) columns = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  WgChannel channel;

  if (runs->length < 2 || study->parameters->len > 0
      || g_str_equal (dimensions[WG_CHANNEL_X], WG_DIMENSION_RUN))
    return;
  add_result_columns (columns, study, dimensions);
  channel = dimensions[WG_CHANNEL_SERIES] == NULL && columns->len < 2 ? WG_CHANNEL_SERIES : WG_CHANNEL_FACET;
  if (dimensions[channel] == NULL
      && runs->length <= (channel == WG_CHANNEL_SERIES ? MAX_DEFAULT_SERIES : MAX_DEFAULT_FACETS))
    dimensions[channel] = wg_intern_text (WG_DIMENSION_RUN);
}

void
wg_plot_select_dimensions (const WgStudy *study, WgTableFlags table_flags, const char *const *metrics,
                           const char **dimensions)
{
  g_autoptr (GArray) candidates = wg_study_list_factors (study, table_flags, metrics);
  const char *const *fallbacks =
      table_flags == WG_TABLE_HAS_OUTCOMES
          ? WG_NAMES (WG_DIMENSION_APP, WG_DIMENSION_RUN, WG_DIMENSION_TEMPLATE, WG_DIMENSION_BIT,
                      WG_DIMENSION_OPCODE)
          : WG_NAMES (WG_DIMENSION_TEMPLATE, WG_DIMENSION_RANGE, WG_DIMENSION_LINE, WG_DIMENSION_RUN);
  guint n_dimensions = 0;

  if (table_flags == WG_TABLE_HAS_LAUNCHES && candidates->len == 1)
    wg_factors_add (candidates, study, table_flags, WG_DIMENSION_TEMPLATE);
  g_array_sort (candidates, compare_candidates);
  for (; *fallbacks != NULL && candidates->len == 0; fallbacks++)
    wg_factors_add (candidates, study, table_flags, *fallbacks);

  for (guint i = 0; i < candidates->len && n_dimensions < WG_N_CHANNELS; i++)
    if (i == 0
        || g_array_index (candidates, WgFactor, i).n_values
               <= (n_dimensions == WG_CHANNEL_SERIES ? MAX_DEFAULT_SERIES : MAX_DEFAULT_FACETS))
      dimensions[n_dimensions++] = g_array_index (candidates, WgFactor, i).name;
  if (n_dimensions == 0)
    dimensions[n_dimensions++] = wg_intern_text (WG_DIMENSION_RUN);
  while (n_dimensions < WG_N_CHANNELS)
    dimensions[n_dimensions++] = NULL;
  if (table_flags == WG_TABLE_HAS_MEASUREMENTS)
    add_run_channel (study, dimensions);
}

static const char *
find_latest_formula (const WgStudy *study, WgTableFlags table_flags)
{
  for (guint i = study->settings->len; i-- > 0;)
    {
      const WgSetting *setting = wg_settings_get_at (study->settings, i);
      const WgStudyMetric *metric = g_str_equal (setting->section, WG_SETTING_FORMULA)
                                        ? wg_study_find_metric (study, setting->name)
                                        : NULL;

      if (metric != NULL && (metric->table_flags & table_flags) != 0)
        return setting->name;
    }
  return NULL;
}

GPtrArray *
wg_plot_list_default_metrics (const WgStudy *study, WgTableFlags table_flags, const char *const *dimensions,
                              gboolean allows_stack)
{
  g_autoptr (WgTuples) x_values =
      wg_study_list_values (study, table_flags, dimensions[WG_CHANNEL_X], MAX_DEFAULT_SERIES);
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  const char *formula_name = find_latest_formula (study, table_flags);

  if (formula_name != NULL)
    g_ptr_array_add (names, (gpointer) formula_name);
  else if (table_flags == WG_TABLE_HAS_MEASUREMENTS)
    add_result_columns (names, study, dimensions);
  else if (table_flags == WG_TABLE_HAS_OUTCOMES)
    g_ptr_array_add (names, (gpointer) "sdc_rate");
  if (formula_name == NULL && table_flags == WG_TABLE_HAS_OUTCOMES && allows_stack
      && !wg_values_are_numbers (x_values) && wg_study_get_baseline_value (study).dimension == NULL)
    {
      g_ptr_array_add (names, (gpointer) "due_rate");
      g_ptr_array_add (names, (gpointer) "masked_rate");
    }
  if (names->len == 0)
    g_ptr_array_add (names, (gpointer) wg_study_suggest_metric (study, table_flags));
  return names;
}
