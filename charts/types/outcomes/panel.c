#include "charts/types/outcomes/panel.h"

#include <glib/gi18n.h>

#include "model/base/number-format.h"
#include "model/query/partitions.h"

/* Returns a predicate for the selected campaigns except @baseline, or NULL if there are none. */
static WgPredicate *
select_non_baseline_campaigns (const WgChart *chart, const WgRun *baseline)
{
  const WgPredicate *selected_campaigns =
      wg_selection_find_predicate (chart->selection, WG_SELECTION_SOURCE_CAMPAIGNS);
  g_autoptr (WgPredicate) other_campaigns =
      wg_predicate_new (WG_SELECTION_SOURCE_CAMPAIGNS, WG_NAMES (WG_DIMENSION_RUN));

  for (guint i = 0; i < chart->study->runs->len; i++)
    {
      const WgRun *run = wg_study_get_run (chart->study, i);

      if (run != baseline && wg_run_is_campaign (run)
          && (selected_campaigns == NULL || wg_predicate_matches (selected_campaigns, &run->name)))
        wg_predicate_add_term (other_campaigns, &WG_EQUAL (run->name));
    }
  return other_campaigns->n_terms > 0 ? g_steal_pointer (&other_campaigns) : NULL;
}

/* If @runs is not NULL, it replaces the predicate that selects the campaigns. */
static WgResult *
count_run_outcomes (WgPanel *panel, const char *const *group_by, WgPredicate *runs)
{
  g_autoptr (WgSelection) selection = wg_selection_copy (panel->chart.selection);
  g_autoptr (WgSelection) scope = NULL;
  g_autoptr (GPtrArray) partitions = NULL;
  gboolean is_by_bit = g_strv_contains (group_by, WG_DIMENSION_BIT);

  if (runs != NULL)
    wg_selection_set_predicate (selection, wg_predicate_ref (runs));
  scope = wg_campaigns_get_scope (&panel->chart, selection, group_by);
  partitions = wg_query_list_required_partitions (&(WgQuery){ NULL, wg_outcome_count_metrics, scope },
                                                  panel->chart.study);
  panel->spans_partitions = partitions->len > 0;
  panel->is_pooled = !panel->spans_partitions && !is_by_bit
                     && wg_campaigns_add_pooled_footnote (&panel->chart, scope, panel->is_weighted);
  return wg_campaigns_count_outcomes (panel->chart.study, group_by, scope, panel->is_weighted);
}

static WgResult *
count_baseline_outcomes (WgPanel *panel, const char *const *group_by)
{
  g_autoptr (WgSelection) selection = wg_selection_copy (panel->chart.selection);
  g_autoptr (WgSelection) scope = NULL;

  /* The baseline usually has another condition than the campaigns that are compared with it. */
  wg_selection_remove_predicate (selection, WG_DIMENSION_CONDITION);
  wg_selection_set_predicate (
      selection, wg_predicate_new_equal (WG_SELECTION_SOURCE_CAMPAIGNS, WG_DIMENSION_RUN, panel->baseline));
  scope = wg_campaigns_get_scope (&panel->chart, selection, group_by);
  /* The chart lists the filters of the other campaigns, so discard those of the baseline query. */
  g_ptr_array_set_size (panel->chart.filter_labels, 0);
  return wg_campaigns_count_outcomes (panel->chart.study, group_by, scope, panel->is_weighted);
}

static WgPanelMode
add_mode_option (WgChart *chart, gboolean has_baseline)
{
  WgChartOption *option =
      wg_chart_add_option (chart, "form", _ ("Show As"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_MENU);

  wg_chart_option_add_value (option, "pies", _ ("Pies"));
  wg_chart_option_add_value (option, "bars", _ ("Stacked bars"));
  if (has_baseline)
    wg_chart_option_add_value (option, "pairs", _ ("Bars beside the baseline"));
  return wg_chart_option_find_value (option, wg_chart_resolve_option (chart, option, "pairs"));
}

static double
add_margin_option (WgChart *chart)
{
  WgChartOption *option = wg_chart_add_option (chart, "margin", _ ("Target Margin of Error"),
                                               WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_MENU);

  for (const char *const *percentage = WG_NAMES ("1", "2", "3", "5", "10"); *percentage != NULL; percentage++)
    {
      g_autofree char *label = g_strdup_printf (_ ("±%s%%"), *percentage);

      wg_chart_option_add_value (option, *percentage, label);
    }
  return g_ascii_strtod (wg_chart_resolve_option (chart, option, "5"), NULL) / 100;
}

WgResult *
wg_panel_count_outcomes (WgPanel *panel, const char *const *group_by, WgResult **baseline)
{
  WgChart *chart = &panel->chart;
  const WgRun *run = wg_study_get_baseline (chart->study);
  g_autoptr (WgPredicate) other_campaigns =
      run != NULL && wg_run_is_campaign (run) && !g_strv_contains (group_by, WG_DIMENSION_RUN)
          ? select_non_baseline_campaigns (chart, run)
          : NULL;

  panel->groups = g_array_new (FALSE, TRUE, sizeof (WgPanelGroup));
  panel->mode = add_mode_option (chart, other_campaigns != NULL);
  panel->is_weighted = wg_campaigns_add_weight_option (chart);
  /* No margin of error for a weighted sample: the contribution of an additional injection depends on its
   * line. */
  panel->margin_of_error = panel->is_weighted ? 0 : add_margin_option (chart);
  panel->baseline = WG_VALUE_MISSING;
  if (other_campaigns == NULL || panel->mode != WG_PANEL_MODE_PAIRED_BARS)
    return count_run_outcomes (panel, group_by, NULL);

  panel->baseline = run->name;
  *baseline = count_baseline_outcomes (panel, group_by);
  wg_chart_add_footnote (chart, _ ("The narrow bars are the baseline, %s"), wg_value_to_text (run->name));
  return count_run_outcomes (panel, group_by, other_campaigns);
}

static void
add_margin_footnote (WgPanel *panel)
{
  g_autofree char *margin = wg_format_fixed (100 * panel->margin_of_error, 0);
  g_autofree char *count = NULL;
  double n_required = 0;

  for (guint i = 0; i < panel->groups->len; i++)
    n_required += wg_outcomes_count_required_injections (&wg_panel_get_group (panel, i)->outcomes,
                                                         panel->margin_of_error);
  count = wg_format_fixed (n_required, 0);
  wg_chart_add_footnote (&panel->chart, _ ("More injections needed for ±%1$s%% in every group: %2$s"), margin,
                         count);
}

void
wg_panel_finish (WgPanel *panel)
{
  panel->total = (WgPanelGroup){ 0 };
  for (guint i = 0; i < panel->groups->len; i++)
    {
      wg_outcomes_add (&panel->total.outcomes, &wg_panel_get_group (panel, i)->outcomes);
      wg_outcomes_add (&panel->total.baseline, &wg_panel_get_group (panel, i)->baseline);
    }
  wg_campaigns_add_rate_footnotes (&panel->chart, &panel->total.outcomes);
  if (panel->groups->len == 0)
    wg_campaigns_set_empty_message (&panel->chart);
  else if (wg_outcomes_count (&panel->total.outcomes, WG_RATED_SEVERITIES) == 0)
    wg_campaigns_set_no_rates_message (&panel->chart);
  else if (panel->margin_of_error > 0 && wg_chart_get_explicit_option (&panel->chart, "margin") != NULL)
    add_margin_footnote (panel);
}

void
wg_panel_clear_results (WgChart *chart)
{
  g_clear_pointer (&((WgPanel *) chart)->groups, g_array_unref);
}

WgDataTable *
wg_panel_get_data_table (WgChart *chart)
{
  const WgPanel *panel = (WgPanel *) chart;
  WgDataTable *table = wg_data_table_new (NULL);

  for (guint i = 0; i <= panel->group_dimension_index; i++)
    wg_data_table_add_column (table, "%s", panel->dimensions[i]);
  wg_data_table_add_outcome_columns (table, panel->is_weighted ? "effective_" : "");
  if (panel->baseline != WG_VALUE_MISSING)
    wg_data_table_add_change_columns (table);

  for (guint row = 0; row < panel->groups->len; row++)
    {
      const WgPanelGroup *group = wg_panel_get_group (panel, row);

      for (guint i = 0; i <= panel->group_dimension_index; i++)
        wg_data_table_add_value (table, group->values[i]);
      wg_data_table_add_outcomes (table, &group->outcomes);
      if (panel->baseline != WG_VALUE_MISSING)
        wg_data_table_add_changes (table, &group->outcomes, &group->baseline);
    }
  return table;
}
