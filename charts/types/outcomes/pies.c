/* Fault outcomes grouped by instruction or by another dimension of the campaigns. */
#include <glib/gi18n.h>

#include "charts/types/outcomes/outcomes.h"
#include "charts/types/outcomes/panel.h"
#include "model/gpu/dimension-registry.h"
#include "model/study/dimension-labels.h"
#include "model/study/selection-source.h"

/* Listed first, in order of preference. */
static const char *const preferred_dimensions[] = {
  WG_DIMENSION_OPCODE, WG_DIMENSION_CATEGORY, WG_DIMENSION_TYPE,  WG_DIMENSION_KERNEL,    WG_DIMENSION_APP,
  WG_DIMENSION_RUN,    WG_DIMENSION_MODEL,    WG_DIMENSION_GROUP, WG_DIMENSION_CONDITION, NULL
};
/* Dimensions that are equivalent to the outcome or are used only by other charts. */
static const char *const excluded_dimensions[] = { WG_DIMENSION_OUTCOME,
                                                   WG_DIMENSION_CLASS,
                                                   WG_DIMENSION_SEVERITY,
                                                   WG_DIMENSION_VERDICT,
                                                   WG_DIMENSION_RECORD,
                                                   WG_DIMENSION_FAMILY,
                                                   WG_DIMENSION_VARIANT,
                                                   WG_DIMENSION_SYMBOL,
                                                   WG_DIMENSION_PARAMETERS,
                                                   WG_DIMENSION_KIND,
                                                   "ptx",
                                                   WG_DIMENSION_BIT,
                                                   WG_DIMENSION_FIELD,
                                                   NULL };

static gboolean
is_available (const WgStudy *study)
{
  return wg_study_find_metric (study, WG_METRIC_INJECTIONS) != NULL;
}

static void
add_dimension_value (const WgStudy *study, WgChartOption *option, const char *dimension)
{
  if (wg_study_has_user_column (study, WG_TABLE_HAS_OUTCOMES, dimension)
      && wg_chart_option_find_value (option, dimension) < 0)
    wg_chart_option_add_value (option, dimension, dimension);
  else if (!g_strv_contains (excluded_dimensions, dimension))
    wg_chart_option_add_dimension (option, dimension);
}

/* Returns the first preferred dimension with more than one value, or NULL. */
static const char *
find_varying_dimension (const WgStudy *study)
{
  for (const char *const *dimension = preferred_dimensions; *dimension != NULL; dimension++)
    if (wg_campaigns_has_dimension (study, *dimension)
        && wg_study_has_multiple_values (study, WG_CAMPAIGN_TABLES, *dimension))
      return *dimension;
  return NULL;
}

static const char *
add_group_by_option (WgChart *chart)
{
  WgChartOption *option =
      wg_chart_add_option (chart, "by", _ ("Group By"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_HEADER);
  g_autoptr (GPtrArray) available_dimensions = wg_study_list_dimensions (chart->study, WG_CAMPAIGN_TABLES);

  for (const char *const *dimension = preferred_dimensions; *dimension != NULL; dimension++)
    if (wg_campaigns_has_dimension (chart->study, *dimension))
      add_dimension_value (chart->study, option, *dimension);
  for (guint i = 0; i < available_dimensions->len; i++)
    add_dimension_value (chart->study, option, available_dimensions->pdata[i]);
  return wg_chart_resolve_option (chart, option, find_varying_dimension (chart->study));
}

static void
add_groups (WgPanel *panel, WgTuples *values, const WgResult *result, gboolean is_baseline)
{
  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      guint index = wg_tuples_add (values, wg_result_get_group (result, row));
      WgPanelGroup *group;

      g_array_set_size (panel->groups, values->length);
      group = wg_panel_get_group (panel, index);
      group->values[0] = wg_result_get_group (result, row)[0];
      *(is_baseline ? &group->baseline : &group->outcomes) = wg_result_get_outcomes (result, row);
      panel->is_numeric &= group->values[0] == WG_VALUE_MISSING || wg_value_is_integer (group->values[0]);
    }
}

/* Sorts integers in ascending order, text values by descending sample size, and the missing value last. */
static int
compare_groups (gconstpointer a, gconstpointer b, gpointer data)
{
  const WgPanel *panel = data;
  const WgPanelGroup *first = a, *second = b;
  double count_difference = wg_outcomes_count (&second->outcomes, WG_RATED_SEVERITIES)
                            - wg_outcomes_count (&first->outcomes, WG_RATED_SEVERITIES);

  if (panel->is_numeric || count_difference == 0 || first->values[0] == WG_VALUE_MISSING
      || second->values[0] == WG_VALUE_MISSING)
    return wg_value_compare (first->values[0], second->values[0]);
  return count_difference > 0 ? 1 : -1;
}

static int
compare_rates (gconstpointer a, gconstpointer b, gpointer severities)
{
  const WgPanelGroup *first = a, *second = b;
  /* fmax () replaces the NaN of a group without rated injections. */
  double first_rate = fmax (wg_outcomes_get_rate (&first->outcomes, GPOINTER_TO_UINT (severities)), -1);
  double second_rate = fmax (wg_outcomes_get_rate (&second->outcomes, GPOINTER_TO_UINT (severities)), -1);

  return (first_rate < second_rate) - (first_rate > second_rate);
}

/* Returns the SDC rate of @group if its 95% interval is above @overall_rate, otherwise 0. */
static double
get_elevated_rate (const WgPanelGroup *group, double overall_rate)
{
  return wg_outcomes_get_interval (&group->outcomes, WG_SDC_SEVERITIES).low > overall_rate
             ? wg_outcomes_get_rate (&group->outcomes, WG_SDC_SEVERITIES)
             : 0;
}

static int
compare_elevated_rates (gconstpointer a, gconstpointer b, gpointer overall_rate)
{
  double first_rate = get_elevated_rate (a, *(double *) overall_rate);
  double second_rate = get_elevated_rate (b, *(double *) overall_rate);

  return (first_rate < second_rate) - (first_rate > second_rate);
}

/* The last groups are merged into "other" if space is short, so the vulnerable ones must come first. */
static void
move_vulnerable_groups_first (WgPanel *panel)
{
  WgOutcomes total = { 0 };
  double overall_rate;

  for (guint i = 0; i < panel->groups->len; i++)
    wg_outcomes_add (&total, &wg_panel_get_group (panel, i)->outcomes);
  overall_rate = wg_outcomes_get_rate (&total, WG_SDC_SEVERITIES);
  g_array_sort_with_data (panel->groups, compare_elevated_rates, &overall_rate);
}

/* The sort is stable, so groups with equal rates keep the order of compare_groups (). */
static void
apply_sort_option (WgPanel *panel)
{
  WgChartOption *option = wg_chart_add_option (&panel->chart, "sort", _ ("Sort By"), WG_CHART_OPTION_ENUM,
                                               WG_OPTION_LOCATION_MENU);
  gboolean uses_old_defaults = wg_chart_add_defaults_option (&panel->chart);
  guint severities;

  wg_chart_option_add_value (option, "auto", panel->is_numeric ? _ ("Value") : _ ("Sample size"));
  if (!panel->is_numeric && panel->shows_total)
    wg_chart_option_add_value (option, "vulnerable", _ ("Vulnerable first"));
  wg_chart_option_add_value (option, "sdc", _ ("SDC rate"));
  wg_chart_option_add_value (option, "due", _ ("DUE rate"));
  wg_chart_resolve_option (
      &panel->chart, option,
      uses_old_defaults || g_str_equal (panel->dimensions[0], WG_DIMENSION_RUN) ? NULL : "vulnerable");
  if (g_str_equal (option->value, "vulnerable"))
    move_vulnerable_groups_first (panel);
  if (g_strv_contains (WG_NAMES ("auto", "vulnerable"), option->value))
    return;
  severities = g_str_equal (option->value, "sdc") ? WG_SDC_SEVERITIES : WG_SEVERITY_BIT (WG_SEVERITY_DUE);
  g_array_sort_with_data (panel->groups, compare_rates, GUINT_TO_POINTER (severities));
  panel->is_numeric = FALSE;
}

/* Uses the study's baseline run if it is one of the groups, otherwise the first group. */
static void
set_baseline_run (WgPanel *panel)
{
  const WgRun *baseline = wg_study_get_baseline (panel->chart.study);
  const WgPanelGroup *reference = wg_panel_get_group (panel, 0);

  for (guint i = 0; i < panel->groups->len && baseline != NULL; i++)
    if (wg_panel_get_group (panel, i)->values[0] == baseline->name)
      reference = wg_panel_get_group (panel, i);
  panel->baseline = reference->values[0];
  for (guint i = 0; i < panel->groups->len; i++)
    wg_panel_get_group (panel, i)->baseline = reference->outcomes;
}

static void
run_queries (WgChart *chart)
{
  WgPanel *panel = (WgPanel *) chart;
  const char *group_by = add_group_by_option (chart);
  g_autoptr (WgResult) baseline = NULL;
  g_autoptr (WgResult) result = wg_panel_count_outcomes (panel, WG_NAMES (group_by), &baseline);
  g_autoptr (WgTuples) values = wg_tuples_new (1);
  g_autofree char *title =
      g_strdup_printf (_ ("Fault outcomes by %s"),
                       wg_study_get_dimension_label (chart->study, WG_TABLE_HAS_OUTCOMES, group_by));
  guint missing_index;

  chart->title = wg_intern_text (title);
  panel->dimensions[0] = group_by;
  panel->dimensions[1] = WG_DIMENSION_SEVERITY;
  panel->shows_legend = panel->is_numeric = TRUE;
  add_groups (panel, values, result, FALSE);
  if (baseline != NULL)
    add_groups (panel, values, baseline, TRUE);
  panel->shows_total = !panel->spans_partitions && panel->groups->len > 1;

  missing_index = wg_tuples_find (values, &(WgValue){ WG_VALUE_MISSING });
  if (missing_index != WG_NOT_FOUND
      && g_strv_contains (WG_NAMES (WG_DIMENSION_OPCODE, WG_DIMENSION_CATEGORY), group_by))
    wg_campaigns_add_missing_value_footnote (
        chart, wg_outcomes_count (&wg_panel_get_group (panel, missing_index)->outcomes, WG_ALL_SEVERITIES),
        WG_DIMENSION_OPCODE);
  g_array_sort_with_data (panel->groups, compare_groups, panel);
  if (g_str_equal (group_by, WG_DIMENSION_RUN) && panel->groups->len > 1)
    set_baseline_run (panel);
  apply_sort_option (panel);
  wg_panel_finish (panel);
}

const WgChartType wg_pies_chart = {
  .name = "pies",
  .heading = N_ ("Fault outcomes"),
  .selection_source = WG_SELECTION_SOURCE_OUTCOMES,
  .page_area = "outcomes",
  .supports_baseline = TRUE,
  .has_versioned_defaults = TRUE,
  .instance_size = sizeof (WgPanel),
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = wg_panel_clear_results,
  .lay_out = wg_panel_lay_out,
  .get_tooltip = wg_panel_get_tooltip,
  .handle_gesture = wg_panel_handle_gesture,
  .get_data_table = wg_panel_get_data_table,
};
