#include "charts/core/campaigns.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/plot/legend.h"
#include "model/base/number-format.h"
#include "model/gpu/dimension-registry.h"

/* In the order of WgSeverity. */
static const char *const weighted_count_metrics[] = { WG_METRIC_WEIGHTED_MASKED,
                                                      WG_METRIC_WEIGHTED_SDC,
                                                      WG_METRIC_WEIGHTED_UNACCEPTABLE,
                                                      WG_METRIC_WEIGHTED_DUE,
                                                      "inactive",
                                                      "other",
                                                      WG_METRIC_WEIGHTED_SQUARES,
                                                      NULL };

gboolean
wg_campaigns_has_dimension (const WgStudy *study, const char *dimension)
{
  return wg_study_has_values (study, WG_CAMPAIGN_TABLES, dimension);
}

static gboolean
is_foreign_outcome_predicate (const WgChart *chart, const WgPredicate *predicate)
{
  return predicate->source != NULL && predicate != wg_chart_get_own_predicate (chart)
         && wg_predicate_constrains_dimension (predicate, WG_DIMENSION_SEVERITY);
}

static gboolean
is_always_true (const WgPredicate *predicate)
{
  for (guint i = 0; i < predicate->n_terms; i++)
    {
      guint n_wildcards = 0;

      for (guint j = 0; j < predicate->width; j++)
        n_wildcards += wg_predicate_get_term (predicate, i)[j].kind == WG_CONDITION_ANY;
      if (n_wildcards == predicate->width)
        return TRUE;
    }
  return FALSE;
}

WgSelection *
wg_campaigns_remove_outcome_filters (const WgChart *chart, const WgSelection *selection)
{
  WgSelection *filters = wg_selection_new ();

  for (guint i = 0; i < wg_selection_get_count (selection); i++)
    {
      WgPredicate *predicate = wg_selection_get_predicate (selection, i);
      g_autoptr (WgPredicate) filter = is_foreign_outcome_predicate (chart, predicate)
                                           ? wg_predicate_project (predicate, WG_DIMENSION_SEVERITY, FALSE)
                                           : wg_predicate_ref (predicate);

      if (!is_always_true (filter))
        wg_selection_set_predicate (filters, g_steal_pointer (&filter));
    }
  return filters;
}

/* Counts the runs without a recorded injection in a footnote. Unknown outcomes replace the chart with a
 * message. */
static void
check_runs (WgChart *chart, const WgSelection *scope)
{
  g_autoptr (WgResult) result = wg_campaigns_has_dimension (chart->study, WG_DIMENSION_INJECTION)
                                    ? wg_query_run (&(WgQuery){ WG_NAMES (WG_DIMENSION_INJECTION),
                                                                WG_NAMES (WG_METRIC_INJECTIONS), scope },
                                                    chart->study)
                                    : NULL;

  for (guint row = 0; result != NULL && row < wg_result_get_row_count (result); row++)
    if (wg_result_get_group (result, row)[0] == wg_value_from_text (WG_INJECTION_UNRECORDED))
      {
        g_autofree char *count = wg_format_fixed (wg_result_get_value (result, 0, row), 0);

        chart->unrecorded_injection_count = wg_result_get_value (result, 0, row);
        wg_chart_add_footnote (chart, _ ("Runs with no recorded injection: %s"), count);
      }
  if (chart->study->rate_error != NULL)
    chart->message = chart->study->rate_error;
}

WgSelection *
wg_campaigns_get_scope (WgChart *chart, const WgSelection *selection, const char *const *group_by)
{
  g_autoptr (WgSelection) filters = wg_campaigns_remove_outcome_filters (chart, selection);
  WgSelection *scope =
      wg_chart_build_scope_from (chart, filters, &(WgQuery){ group_by, wg_outcome_count_metrics });

  check_runs (chart, scope);
  return scope;
}

/* Adds the outcomes of each program of @result, which is grouped by application and run, to @outcomes. A
 * campaign without an application counts as one program. */
static void
sum_outcomes_by_program (const WgResult *result, GArray *outcomes)
{
  g_autoptr (WgTuples) programs = wg_tuples_new (1);

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      const WgValue *group = wg_result_get_group (result, row);
      WgOutcomes row_outcomes = wg_result_get_outcomes (result, row);
      guint index;

      if (wg_outcomes_count (&row_outcomes, WG_RATED_SEVERITIES) == 0)
        continue;
      index = wg_tuples_add (programs, &group[group[0] == WG_VALUE_MISSING]);
      g_array_set_size (outcomes, programs->length);
      wg_outcomes_add (&g_array_index (outcomes, WgOutcomes, index), &row_outcomes);
    }
}

static char *
format_mean_rate (const GArray *outcomes, guint severities)
{
  double sum = 0;

  for (guint i = 0; i < outcomes->len; i++)
    sum += wg_outcomes_get_rate (&g_array_index (outcomes, WgOutcomes, i), severities);
  return wg_format_quantity (100 * sum / outcomes->len, "%");
}

gboolean
wg_campaigns_add_pooled_footnote (WgChart *chart, const WgSelection *scope, gboolean is_weighted)
{
  g_autoptr (GArray) outcomes = g_array_new (FALSE, TRUE, sizeof (WgOutcomes));
  g_autoptr (WgResult) result = NULL;
  g_autofree char *sdc_rate = NULL;
  g_autofree char *due_rate = NULL;

  if (!wg_study_has_multiple_values (chart->study, WG_CAMPAIGN_TABLES, WG_DIMENSION_APP)
      && wg_campaigns_has_dimension (chart->study, WG_DIMENSION_APP))
    return FALSE;
  result = wg_campaigns_count_outcomes (chart->study, WG_NAMES (WG_DIMENSION_APP, WG_DIMENSION_RUN), scope,
                                        is_weighted);
  sum_outcomes_by_program (result, outcomes);
  if (outcomes->len < 2)
    return FALSE;
  sdc_rate = format_mean_rate (outcomes, WG_SDC_SEVERITIES);
  due_rate = format_mean_rate (outcomes, WG_SEVERITY_BIT (WG_SEVERITY_DUE));
  wg_chart_add_footnote (chart,
                         wg_campaigns_has_dimension (chart->study, WG_DIMENSION_APP)
                             ? _ ("Pooled over %1$u applications; mean of their rates: SDC %2$s, DUE %3$s")
                             : _ ("Pooled over %1$u campaigns; mean of their rates: SDC %2$s, DUE %3$s"),
                         outcomes->len, sdc_rate, due_rate);
  return TRUE;
}

guint
wg_predicate_get_severities (const WgPredicate *predicate)
{
  g_autoptr (WgPredicate) projected = wg_predicate_project (predicate, WG_DIMENSION_SEVERITY, TRUE);
  guint severities = 0;

  for (guint severity = 0; severity < WG_N_SEVERITIES; severity++)
    {
      WgValue values[WG_MAX_PREDICATE_WIDTH];

      for (guint i = 0; i < WG_MAX_PREDICATE_WIDTH; i++)
        values[i] = wg_severity_to_value (severity);
      severities |= wg_predicate_matches (projected, values) ? WG_SEVERITY_BIT (severity) : 0;
    }
  return severities;
}

guint
wg_campaigns_get_selected_severities (const WgChart *chart)
{
  guint severities = WG_ALL_SEVERITIES;

  for (guint i = 0; i < wg_selection_get_count (chart->selection); i++)
    if (is_foreign_outcome_predicate (chart, wg_selection_get_predicate (chart->selection, i)))
      severities &= wg_predicate_get_severities (wg_selection_get_predicate (chart->selection, i));
  return severities;
}

WgCondition
wg_condition_make_range (WgValue first, WgValue second)
{
  double from = wg_value_to_integer (first), to = wg_value_to_integer (second);

  return first == second || !wg_value_is_integer (first) || !wg_value_is_integer (second)
             ? WG_EQUAL (first)
             : WG_RANGE (MIN (from, to), MAX (from, to));
}

gboolean
wg_campaigns_add_weight_option (WgChart *chart)
{
  gboolean is_weighted = wg_study_find_metric (chart->study, WG_METRIC_WEIGHTED_SQUARES) != NULL
                         && wg_chart_add_flag_option (chart, "weighted", _ ("Weight by Execution Count"),
                                                      WG_OPTION_LOCATION_MENU, FALSE);

  if (is_weighted)
    wg_chart_add_footnote (
        chart,
        _ ("Weighted by execution count, without the injections that have none; n is the effective size"));
  return is_weighted;
}

WgResult *
wg_campaigns_count_outcomes (const WgStudy *study, const char *const *group_by, const WgSelection *filter,
                             gboolean is_weighted)
{
  return wg_query_run (
      &(WgQuery){ group_by, is_weighted ? weighted_count_metrics : wg_outcome_count_metrics, filter }, study);
}

WgOutcomes
wg_result_get_outcomes (const WgResult *result, guint row)
{
  double values[WG_N_SEVERITIES];
  WgOutcomes outcomes;

  for (guint severity = 0; severity < WG_N_SEVERITIES; severity++)
    values[severity] = wg_result_get_value (result, severity, row);
  outcomes = wg_outcomes_from_metric_values (values);
  /* fmax() converts the NAN of a group without weights to 0. */
  if (result->n_series > WG_N_SEVERITIES)
    outcomes.sum_of_squares = fmax (wg_result_get_value (result, WG_N_SEVERITIES, row), 0);
  return outcomes;
}

static void
add_excluded_run_footnotes (WgChart *chart, const WgOutcomes *total)
{
  g_autofree char *inactive_text = wg_format_fixed (total->counts[WG_SEVERITY_INACTIVE], 0);
  g_autofree char *other_text = wg_format_fixed (total->counts[WG_SEVERITY_OTHER], 0);

  if (total->counts[WG_SEVERITY_INACTIVE] > 0)
    wg_chart_add_footnote (chart, _ ("Inactive runs, excluded from the rates: %s"), inactive_text);
  if (total->counts[WG_SEVERITY_OTHER] > 0)
    wg_chart_add_footnote (chart, _ ("Unclassified runs, excluded from the rates: %s"), other_text);
}

void
wg_campaigns_add_rate_footnotes (WgChart *chart, const WgOutcomes *total)
{
  double threshold = wg_settings_get_threshold (chart->study->settings);
  g_autofree char *threshold_text = wg_format_full (threshold, "");
  g_autofree char *definition = g_strdup_printf (_ ("unacceptable: error above %s"), threshold_text);

  if (total->sum_of_squares == 0)
    wg_chart_set_injection_count (chart, wg_outcomes_count (total, WG_ALL_SEVERITIES));
  if (!isnan (threshold))
    g_ptr_array_add (chart->filter_labels, (gpointer) wg_intern_text (definition));
  add_excluded_run_footnotes (chart, total);
}

void
wg_campaigns_annotate_rates (WgChart *chart, const WgSelection *scope)
{
  g_autoptr (WgResult) result = wg_campaigns_count_outcomes (chart->study, NULL, scope, FALSE);

  check_runs (chart, scope);
  if (wg_result_get_row_count (result) > 0)
    {
      WgOutcomes total = wg_result_get_outcomes (result, 0);

      add_excluded_run_footnotes (chart, &total);
    }
}

void
wg_campaigns_add_missing_value_footnote (WgChart *chart, double count, const char *dimension)
{
  g_autofree char *count_text = wg_format_fixed (count, 0);

  /* With an equal count, these are the runs of the footnote about unrecorded injections. */
  if (count > 0 && count != chart->unrecorded_injection_count)
    /* Translators: "Runs with no recorded bit: 12". */
    wg_chart_add_footnote (chart, _ ("Runs with no recorded %1$s: %2$s"), wg_dimension_get_label (dimension),
                           count_text);
}

void
wg_campaigns_set_no_rates_message (WgChart *chart)
{
  chart->message =
      chart->study->rate_error != NULL
          ? chart->study->rate_error
          : _ ("No selected injection has the outcome masked, SDC or DUE, so the rates are undefined");
}

void
wg_campaigns_set_empty_message (WgChart *chart)
{
  chart->message = _ ("The selection contains no injections for this chart");
}

double
wg_draw_severity_legend (WgScene *scene, WgRect area, guint severities, guint highlighted_severities,
                         guint region_kind)
{
  WgLegendEntry entries[WG_N_SEVERITIES];
  guint count = 0;

  for (guint severity = 0; severity < WG_N_SEVERITIES; severity++)
    if ((severities & WG_SEVERITY_BIT (severity)) != 0)
      entries[count++] =
          (WgLegendEntry){ wg_severity_get_segment_label (
                               severity, (severities & WG_SEVERITY_BIT (WG_SEVERITY_UNACCEPTABLE)) != 0),
                           wg_scene_get_severity_fill (
                               scene, severity, (highlighted_severities & WG_SEVERITY_BIT (severity)) == 0),
                           severity };
  return wg_legend_draw (scene, area, entries, count, region_kind);
}
