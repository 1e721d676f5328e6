/* One sentence with the result of the comparison, and the choosers of its sides. */
#include <glib/gi18n.h>

#include "charts/types/compare/compare-chart.h"

#define HEADLINE_SCALE 1.3

typedef struct
{
  WgCompareChart base;
  char *headline, *details;
} Headline;

static void
run_queries (WgChart *chart)
{
  Headline *self = (Headline *) chart;
  g_auto (GStrv) details = NULL;

  if (!wg_compare_chart_run_queries (&self->base))
    return;
  wg_compare_chart_set_title (&self->base, _ ("Comparison"));
  details = wg_comparison_list_details (self->base.comparison);
  self->headline = wg_comparison_format_headline (self->base.comparison);
  self->details = g_strjoinv (" · ", details);
}

static void
clear_results (WgChart *chart)
{
  g_clear_pointer (&((Headline *) chart)->headline, g_free);
  g_clear_pointer (&((Headline *) chart)->details, g_free);
  wg_compare_chart_clear_results (chart);
}

static void
lay_out (WgChart *chart, WgScene *scene)
{
  const Headline *self = (Headline *) chart;

  wg_chart_lay_out_statement (chart, scene, self->headline, self->details, HEADLINE_SCALE);
}

static char *
get_tooltip (WgChart *chart, const WgRegion *region)
{
  return g_strjoin ("\n", ((Headline *) chart)->headline, ((Headline *) chart)->details, NULL);
}

static gboolean
handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  const WgComparison *comparison = ((WgCompareChart *) chart)->comparison;

  if (gesture->kind != WG_GESTURE_COMMAND || !g_str_equal (gesture->command, "swap") || comparison == NULL)
    return FALSE;
  wg_chart_set_option (chart, "by", comparison->dimension);
  wg_chart_set_option (chart, "baseline", wg_value_to_text (comparison->values[WG_SIDE_OTHER]));
  wg_chart_set_option (chart, "with", wg_value_to_text (comparison->values[WG_SIDE_BASELINE]));
  return TRUE;
}

static WgDataTable *
get_data_table (WgChart *chart)
{
  const WgComparison *comparison = ((WgCompareChart *) chart)->comparison;
  WgDataTable *table =
      wg_compare_chart_create_table (wg_comparison_has_campaigns (comparison)
                                         ? WG_NAMES ("metric", "unit", WG_COMPARE_RATE_COLUMNS)
                                         : WG_NAMES ("metric", "unit", WG_COMPARE_VALUE_COLUMNS, "basis"));

  wg_compare_chart_begin_row ((WgCompareChart *) chart, table);
  wg_data_table_add_text (table, comparison->metric->name);
  wg_data_table_add_text (table, comparison->metric->unit);
  if (wg_comparison_has_campaigns (comparison))
    {
      WgRateSummary summary = wg_comparison_summarize_rates (comparison);

      wg_data_table_add_rate_change (table, &summary.overall);
      return table;
    }
  wg_data_table_add_side_values (table, comparison->overall.values);
  wg_data_table_add_text (table, wg_basis_to_text (comparison->basis));
  return table;
}

const WgChartType wg_compare_chart = {
  .name = "compare",
  .heading = N_ ("Comparison"),
  .page_area = "compare",
  .instance_size = sizeof (Headline),
  .is_available = wg_compare_chart_is_available,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .lay_out = lay_out,
  .get_tooltip = get_tooltip,
  .handle_gesture = handle_gesture,
  .get_data_table = get_data_table,
  .depends_on_own_predicate = TRUE,
  WG_COMPARE_CHART_MEMBERS,
};
