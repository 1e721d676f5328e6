/* The metrics, ranked by how much they changed. */
#include <glib/gi18n.h>

#include "charts/types/compare/change-list.h"
#include "model/analysis/factors.h"
#include "model/analysis/glossary.h"
#include "model/gpu/count-metrics.h"

typedef struct
{
  WgChangeList list;
  WgMetricChanges *changes;
} MetricsChart;

static gboolean
is_available (const WgStudy *study)
{
  guint count = 0;

  /* A single metric is that of the headline. */
  for (guint i = 0; i < study->metrics->len; i++)
    {
      const WgStudyMetric *metric = wg_study_get_metric (study, i);

      count +=
          (metric->table_flags & (WG_TABLE_HAS_LAUNCHES | WG_TABLE_HAS_MEASUREMENTS | WG_TABLE_HAS_LINES))
              != 0
          && wg_count_metric_find (metric->metric.name) == NULL
          && !wg_dimension_is_repetition (metric->metric.name);
    }
  return count > 1 && wg_compare_chart_is_available (study);
}

static void
run_queries (WgChart *chart)
{
  MetricsChart *self = (MetricsChart *) chart;
  const WgComparison *comparison;
  g_autofree char *scope = NULL;
  gboolean includes_counters;

  if (!wg_change_list_run_queries (&self->list, "15"))
    return;
  comparison = self->list.base.comparison;
  if (wg_comparison_has_campaigns (comparison))
    {
      chart->message = _ ("Campaigns have only outcome rates");
      return;
    }
  includes_counters = wg_chart_add_flag_option (chart, "counters", _ ("Include Raw Counters"),
                                                WG_OPTION_LOCATION_MENU, FALSE);
  self->changes = wg_comparison_query_metric_changes (comparison, includes_counters);
  scope = wg_metric_changes_format_scope (self->changes, comparison);
  wg_compare_chart_set_title (&self->list.base, _ ("Largest changes"));
  wg_chart_add_footnote (chart, "%s", scope);
  wg_chart_add_footnote (chart, _ ("Unchanged: %u"), self->changes->unchanged_count);
  for (guint i = 0; i < self->changes->items->len; i++)
    {
      const WgMetricChange *change = wg_metric_changes_get_at (self->changes, i);

      wg_change_list_add_row (&self->list, g_strdup (change->label),
                              wg_format_value_pair (change->metric, change->values),
                              wg_format_change (change->metric, change->values), NULL, change->score,
                              { NAN, NAN }, wg_get_change_polarity (change->metric), .index = i);
    }
  if (self->changes->items->len == 0)
    chart->message = _ ("No metric changed by more than 1%");
}

static void
clear_results (WgChart *chart)
{
  g_clear_pointer (&((MetricsChart *) chart)->changes, wg_metric_changes_free);
  wg_change_list_clear_results (chart);
}

static char *
get_tooltip (WgChart *chart, const WgRegion *region)
{
  const MetricsChart *self = (MetricsChart *) chart;
  const WgMetricChange *change = wg_metric_changes_get_at (self->changes, region->index);
  const char *explanation = wg_metric_get_explanation (change->metric);
  GString *text = wg_change_row_describe (wg_change_list_get_row (&self->list, region->index));

  if (explanation != NULL)
    g_string_append_printf (text, "\n%s", explanation);
  if (change->similar_count > 0)
    g_string_append_printf (g_string_append_c (text, '\n'),
                            ngettext ("%u omitted metric changed by the same factor",
                                      "%u omitted metrics changed by the same factor", change->similar_count),
                            change->similar_count);
  return g_string_free (text, FALSE);
}

static WgDataTable *
get_data_table (WgChart *chart)
{
  const MetricsChart *self = (MetricsChart *) chart;
  WgDataTable *table =
      wg_compare_chart_create_table (WG_NAMES ("metric", "unit", WG_COMPARE_VALUE_COLUMNS, "score"));

  for (guint i = 0; i < self->changes->items->len; i++)
    {
      const WgMetricChange *change = wg_metric_changes_get_at (self->changes, i);

      wg_compare_chart_begin_row (&self->list.base, table);
      wg_data_table_add_text (table, change->metric->name);
      wg_data_table_add_text (table, change->metric->unit);
      wg_data_table_add_side_values (table, change->values);
      wg_data_table_add_number (table, change->score);
    }
  return table;
}

const WgChartType wg_compare_metrics_chart = {
  .name = "compare-metrics",
  .heading = N_ ("Largest changes"),
  .page_area = "compare-causes",
  .instance_size = sizeof (MetricsChart),
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .get_tooltip = get_tooltip,
  .get_data_table = get_data_table,
  .depends_on_own_predicate = TRUE,
  WG_CHANGE_LIST_MEMBERS,
};
