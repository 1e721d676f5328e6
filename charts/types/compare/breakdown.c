/* The change of each kernel or matched pair of runs, or the rate differences of campaigns. */
#include <glib/gi18n.h>

#include "charts/core/kernel-label.h"
#include "charts/types/compare/change-list.h"
#include "model/analysis/glossary.h"
#include "model/base/number-format.h"

#define ALL_BREAKDOWNS "all"

typedef struct
{
  WgChangeList list;
  GArray *rate_changes; /* NULL unless campaigns are compared */
} BreakdownChart;

/* Two kernels in two runs are usually one pair, which the headline describes. */
static gboolean
is_available (const WgStudy *study)
{
  g_autoptr (GPtrArray) dimensions = wg_study_list_compared_dimensions (study);
  g_autoptr (WgTuples) pairs = wg_tuples_new (2);

  if (dimensions->len == 0 || wg_study_has_values (study, WG_TABLE_HAS_OUTCOMES, WG_DIMENSION_RUN))
    return dimensions->len > 0;
  for (guint i = 0; i < study->tables->len && pairs->length <= WG_N_SIDES; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);
      const WgDimension *kernel = wg_table_find_dimension (table, WG_DIMENSION_KERNEL);

      for (guint code = 0; kernel != NULL && table->n_records > 0 && code < kernel->key.n_codes
                           && pairs->length <= WG_N_SIDES;
           code++)
        if (kernel->values[code] != WG_VALUE_MISSING)
          wg_tuples_add (pairs, (WgValue[]){ wg_dimension_get_value (
                                                 wg_table_find_dimension (table, WG_DIMENSION_RUN), 0),
                                             kernel->values[code] });
    }
  return dimensions->len > 1 && (pairs->length == 0 || (pairs->length > WG_N_SIDES && study->runs->len > 1));
}

const WgChartType *
wg_compare_chart_find_redundant_type (const WgChart *headline)
{
  const WgComparison *comparison = ((const WgCompareChart *) headline)->comparison;

  /* A click on a row narrows the headline to that row, while the breakdown retains the others. */
  if (headline->message != NULL || wg_comparison_has_campaigns (comparison)
      || wg_chart_get_own_predicate (headline) != NULL)
    return NULL;
  return wg_comparison_get_breakdown (comparison)->len <= 1 ? &wg_compare_breakdown_chart : NULL;
}

static WgPredicate *
create_match_predicate (const WgChangeList *list, const WgChangeRow *row)
{
  const WgComparison *comparison = list->base.comparison;
  const WgMatch *match = wg_matches_get_at (wg_comparison_get_breakdown (comparison), row->index);

  return wg_match_has_both_sides (match)
             ? wg_comparison_create_predicate (comparison, match, list->base.chart.type->selection_source)
             : NULL;
}

static WgPredicate *
create_rate_predicate (const WgChangeList *list, const WgChangeRow *row)
{
  const WgRateChange *change =
      wg_rate_changes_get_at (((const BreakdownChart *) list)->rate_changes, row->index);

  return g_str_equal (change->dimension, WG_RATE_DIMENSION)
             ? NULL
             : wg_predicate_new_equal (list->base.chart.type->selection_source, change->dimension,
                                       change->value);
}

static double
compute_log_ratio (double ratio)
{
  return ratio > 0 && isfinite (ratio) ? log (ratio) : NAN;
}

static void
add_match_rows (BreakdownChart *self)
{
  const WgComparison *comparison = self->list.base.comparison;
  const GArray *matches = wg_comparison_get_breakdown (comparison);
  g_autofree char *subject = wg_comparison_format_breakdown (comparison);
  WgPolarity polarity = wg_get_change_polarity (comparison->metric);

  self->list.create_predicate = create_match_predicate;
  self->list.base.chart.heading = wg_intern_text (subject);
  wg_compare_chart_set_title (&self->list.base, subject);
  for (guint i = 0; i < matches->len; i++)
    {
      const WgMatch *match = wg_matches_get_at (matches, i);

      wg_change_list_add_row (
          &self->list, g_strdup (match->is_kernel ? wg_abbreviate_name (match->label) : match->label),
          wg_format_value_pair (comparison->metric, match->values),
          wg_match_format_change (match, comparison), NULL,
          compute_log_ratio (match->values[WG_SIDE_OTHER] / match->values[WG_SIDE_BASELINE]),
          { compute_log_ratio (match->ratio_interval.low), compute_log_ratio (match->ratio_interval.high) },
          polarity, .index = i);
    }
}

static const char *
add_breakdown_option (BreakdownChart *self)
{
  WgChart *chart = &self->list.base.chart;
  WgChartOption *option = wg_chart_add_option (chart, "breakdown", _ ("Breakdown"), WG_CHART_OPTION_ENUM,
                                               WG_OPTION_LOCATION_HEADER);

  wg_chart_option_add_value (option, ALL_BREAKDOWNS, _ ("All Breakdowns"));
  for (guint i = 0; i < self->rate_changes->len; i++)
    {
      const WgRateChange *change = wg_rate_changes_get_at (self->rate_changes, i);

      if (wg_chart_option_find_value (option, change->dimension) < 0)
        {
          g_autofree char *heading = wg_rate_change_format_heading (change);

          wg_chart_option_add_value (option, change->dimension, heading);
        }
    }
  return wg_chart_resolve_option (chart, option, ALL_BREAKDOWNS);
}

static void
add_rate_rows (BreakdownChart *self)
{
  WgChart *chart = &self->list.base.chart;
  const WgComparison *comparison = self->list.base.comparison;
  const char *breakdown, *dimension = NULL;
  WgPolarity polarity = wg_get_change_polarity (comparison->metric);

  self->rate_changes = wg_comparison_list_rate_changes (comparison);
  self->list.create_predicate = create_rate_predicate;
  breakdown = add_breakdown_option (self);
  chart->heading = _ ("Rate differences");
  wg_compare_chart_set_title (&self->list.base, wg_metric_get_label (comparison->metric));
  wg_chart_add_footnote (chart, "%s", wg_get_rate_method_text ());
  wg_chart_add_footnote (chart, "%s", _ ("Faded: not significant at 5%"));
  for (guint i = 0; i < self->rate_changes->len; i++)
    {
      const WgRateChange *change = wg_rate_changes_get_at (self->rate_changes, i);
      gboolean is_other_rate = g_str_equal (change->dimension, WG_RATE_DIMENSION);

      if (!g_strv_contains (WG_NAMES (ALL_BREAKDOWNS, change->dimension), breakdown))
        continue;
      if (change->dimension != dimension)
        wg_change_list_add_row (&self->list, wg_rate_change_format_heading (change), .is_heading = TRUE);
      dimension = change->dimension;
      wg_change_list_add_row (
          &self->list, g_strdup (wg_abbreviate_name (change->label)), wg_rate_change_format_rates (change),
          wg_rate_change_format_difference (change), wg_rate_change_format_factor (change),
          change->difference, change->difference_interval,
          is_other_rate ? wg_metric_get_polarity (&(WgMetric){ wg_value_to_text (change->value) }) : polarity,
          .is_dimmed = !change->is_significant, .index = i);
    }
}

static void
run_queries (WgChart *chart)
{
  BreakdownChart *self = (BreakdownChart *) chart;

  if (!wg_change_list_run_queries (&self->list, "40"))
    return;
  if (wg_comparison_has_campaigns (self->list.base.comparison))
    add_rate_rows (self);
  else
    add_match_rows (self);
  if (self->list.rows->len == 0)
    chart->message = _ ("The comparison has no parts");
}

static void
clear_results (WgChart *chart)
{
  g_clear_pointer (&((BreakdownChart *) chart)->rate_changes, g_array_unref);
  wg_change_list_clear_results (chart);
}

static void
append_rate_details (GString *text, const WgRateChange *change)
{
  g_autofree char *interval = wg_rate_change_format_interval (change),
                  *factor = wg_rate_change_format_factor (change);
  g_autofree char *p_value = wg_rate_change_format_p_value (change);
  g_autofree char *baseline_size = wg_format_fixed (change->sample_sizes[WG_SIDE_BASELINE], 0);
  g_autofree char *size = wg_format_fixed (change->sample_sizes[WG_SIDE_OTHER], 0);

  g_string_append_printf (text, " (%s) · %s\n%s: %s\nn = %s → %s", interval, factor,
                          change->is_significant ? _ ("Significant") : _ ("Not significant"), p_value,
                          baseline_size, size);
}

static char *
get_tooltip (WgChart *chart, const WgRegion *region)
{
  const BreakdownChart *self = (BreakdownChart *) chart;
  const WgChangeRow *row = wg_change_list_get_row (&self->list, region->index);
  GString *text = wg_change_row_describe (row);
  const WgMatch *match;

  if (self->rate_changes != NULL)
    {
      append_rate_details (text, wg_rate_changes_get_at (self->rate_changes, row->index));
      return g_string_free (text, FALSE);
    }
  match = wg_matches_get_at (wg_comparison_get_breakdown (self->list.base.comparison), row->index);
  if (match->launch_counts[WG_SIDE_BASELINE] + match->launch_counts[WG_SIDE_OTHER] > 0)
    {
      g_autofree char *counts = wg_format_value_pair (&(WgMetric){ .unit = "" }, match->launch_counts);

      g_string_append_printf (g_string_append_c (text, '\n'), _ ("launches: %s"), counts);
    }
  return g_string_free (text, FALSE);
}

static WgDataTable *
get_data_table (WgChart *chart)
{
  const BreakdownChart *self = (BreakdownChart *) chart;
  const WgComparison *comparison = self->list.base.comparison;
  WgDataTable *table = wg_compare_chart_create_table (
      self->rate_changes != NULL ? WG_NAMES ("metric", "breakdown", "name", WG_COMPARE_RATE_COLUMNS)
                                 : WG_NAMES ("metric", "unit", "name", WG_COMPARE_VALUE_COLUMNS, "ratio_low",
                                             "ratio_high", "basis"));

  for (guint i = 0; i < self->list.rows->len; i++)
    {
      const WgChangeRow *row = wg_change_list_get_row (&self->list, i);
      const WgRateChange *change =
          self->rate_changes != NULL ? wg_rate_changes_get_at (self->rate_changes, row->index) : NULL;
      const WgMatch *match;

      if (row->is_heading)
        continue;
      wg_compare_chart_begin_row (&self->list.base, table);
      wg_data_table_add_text (table, change != NULL && g_str_equal (change->dimension, WG_RATE_DIMENSION)
                                         ? wg_value_to_text (change->value)
                                         : comparison->metric->name);
      wg_data_table_add_text (table, change != NULL ? change->dimension : comparison->metric->unit);
      if (change != NULL)
        {
          wg_data_table_add_text (table, change->label);
          wg_data_table_add_rate_change (table, change);
          continue;
        }
      match = wg_matches_get_at (wg_comparison_get_breakdown (comparison), row->index);
      wg_data_table_add_text (table, match->label);
      wg_data_table_add_side_values (table, match->values);
      wg_data_table_add_number (table, match->ratio_interval.low);
      wg_data_table_add_number (table, match->ratio_interval.high);
      wg_data_table_add_text (table, wg_basis_to_text (comparison->basis));
    }
  return table;
}

const WgChartType wg_compare_breakdown_chart = {
  .name = "compare-breakdown",
  .heading = N_ ("Breakdown"),
  .page_area = "compare-results",
  .instance_size = sizeof (BreakdownChart),
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .get_tooltip = get_tooltip,
  .get_data_table = get_data_table,
  WG_CHANGE_LIST_MEMBERS,
};
