#include "charts/types/compare/lines.h"

#include <glib/gi18n.h>

#include "model/analysis/catalog.h"

#define MAX_RANKED_ROWS 20
/* The approximate width of a character, in pixels. */
#define PAN_PER_COLUMN 8
#define MAX_FIRST_COLUMN 1000

static gboolean
is_available (const WgStudy *study)
{
  return (wg_study_has_values (study, WG_TABLE_HAS_LINES, WG_DIMENSION_SOURCE_LINE)
          || wg_study_has_values (study, WG_TABLE_HAS_LINES, WG_DIMENSION_LINE))
         && wg_compare_chart_is_available (study);
}

static void
run_queries (WgChart *chart)
{
  WgLinesChart *self = (WgLinesChart *) chart;
  g_auto (GStrv) metrics = NULL;
  g_autofree char *subject = NULL;
  const WgComparison *comparison;
  gboolean uses_assembly;

  if (!wg_compare_chart_run_queries (&self->base))
    return;
  comparison = self->base.comparison;
  if (self->default_metric == NULL)
    self->default_metric = wg_study_suggest_metric (chart->study, WG_TABLE_HAS_LINES);
  metrics = wg_chart_add_metric_option (chart, _ ("Metric"), WG_CHART_OPTION_METRIC, WG_TABLE_HAS_LINES,
                                        WG_NAMES (self->default_metric));
  uses_assembly =
      wg_chart_add_flag_option (chart, "assembly", _ ("Show Assembly"), WG_OPTION_LOCATION_MENU, FALSE);
  self->changes = wg_comparison_query_line_changes (comparison, metrics[0], uses_assembly);
  if (self->changes == NULL)
    {
      chart->message = _ ("Both sides need values of this metric for lines");
      return;
    }
  wg_chart_add_option (chart, "next", _ ("Next Change"), WG_CHART_OPTION_BUTTON, WG_OPTION_LOCATION_HEADER);
  self->largest_rows = wg_line_changes_list_largest (self->changes, MAX_RANKED_ROWS);
  self->current_rank = 0;
  self->needs_scrolling = TRUE;
  subject = wg_line_changes_format_title (self->changes);
  wg_compare_chart_set_title (&self->base, subject);
  if (comparison->kernels->len > 1 || comparison->strata->len > 1)
    wg_chart_add_footnote (chart, "%s", wg_comparison_get_main_match (comparison)->label);
  if (self->changes->listings[WG_SIDE_BASELINE] == NULL || self->changes->listings[WG_SIDE_OTHER] == NULL)
    wg_chart_add_footnote (chart, "%s", _ ("Without both texts, lines are matched by number"));
}

static void
clear_results (WgChart *chart)
{
  g_clear_pointer (&((WgLinesChart *) chart)->changes, wg_line_changes_free);
  g_clear_pointer (&((WgLinesChart *) chart)->largest_rows, g_array_unref);
  wg_compare_chart_clear_results (chart);
}

static void
clear_study_cache (WgChart *chart)
{
  ((WgLinesChart *) chart)->default_metric = NULL;
}

static char *
get_tooltip (WgChart *chart, const WgRegion *region)
{
  const WgLineChanges *changes = ((WgLinesChart *) chart)->changes;
  const WgLineChange *row = wg_line_changes_get_row (changes, region->index);
  g_autofree char *lines = wg_line_change_format_lines (row);
  g_autofree char *values = wg_format_value_pair (changes->metric, row->values);
  g_autofree char *change = wg_format_change (changes->metric, row->values);
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("Line %s"), lines);
  if (!isnan (row->values[WG_SIDE_BASELINE]) || !isnan (row->values[WG_SIDE_OTHER]))
    g_string_append_printf (text, "\n%s", values);
  if (!isnan (row->values[WG_SIDE_BASELINE] + row->values[WG_SIDE_OTHER]))
    g_string_append_printf (text, " · %s", change);
  for (guint side = row->pair.is_equal; side < WG_N_SIDES; side++)
    {
      WgSpan code = wg_span_trim (wg_line_changes_get_text (changes, row, side));

      if (code.length > 0)
        g_string_append_printf (text, "\n%s%.*s",
                                row->pair.is_equal         ? ""
                                : side == WG_SIDE_BASELINE ? "− "
                                                           : "+ ",
                                (int) code.length, code.text);
    }
  return g_string_free (text, FALSE);
}

static gboolean
handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  WgLinesChart *self = (WgLinesChart *) chart;

  if (gesture->kind == WG_GESTURE_PAN)
    self->first_column = CLAMP (self->first_column + gesture->amount / PAN_PER_COLUMN, 0, MAX_FIRST_COLUMN);
  else if (gesture->kind == WG_GESTURE_COMMAND && g_str_equal (gesture->command, "next")
           && self->largest_rows != NULL)
    {
      self->current_rank = self->current_rank + 1 < self->largest_rows->len ? self->current_rank + 1 : 0;
      self->needs_scrolling = TRUE;
    }
  else
    return FALSE;
  return TRUE;
}

/* Has the rows with a value or an edit. */
static WgDataTable *
get_data_table (WgChart *chart)
{
  const WgLinesChart *self = (WgLinesChart *) chart;
  WgDataTable *table =
      wg_compare_chart_create_table (WG_NAMES ("baseline_file", "baseline_line", "baseline_text", "file",
                                               "line", "text", "metric", WG_COMPARE_VALUE_COLUMNS));

  for (guint i = 0; i < self->changes->rows->len; i++)
    {
      const WgLineChange *row = wg_line_changes_get_row (self->changes, i);

      if (row->pair.is_equal && isnan (row->values[WG_SIDE_BASELINE]) && isnan (row->values[WG_SIDE_OTHER]))
        continue;
      wg_compare_chart_begin_row (&self->base, table);
      for (guint side = 0; side < WG_N_SIDES; side++)
        {
          g_autofree char *text = wg_span_copy (wg_line_changes_get_text (self->changes, row, side));

          wg_data_table_add_value (table, self->changes->files[side]);
          wg_data_table_add_value (table, row->pair.lines[side] > 0
                                              ? wg_value_from_integer (row->pair.lines[side])
                                              : WG_VALUE_MISSING);
          wg_data_table_add_text (table, text);
        }
      wg_data_table_add_text (table, self->changes->metric->name);
      wg_data_table_add_side_values (table, row->values);
    }
  return table;
}

const WgChartType wg_compare_lines_chart = {
  .name = "compare-lines",
  .heading = N_ ("Lines"),
  .page_area = "compare-code",
  .instance_size = sizeof (WgLinesChart),
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .clear_study_cache = clear_study_cache,
  .lay_out = wg_lines_chart_lay_out,
  .get_tooltip = get_tooltip,
  .handle_gesture = handle_gesture,
  .get_data_table = get_data_table,
  .depends_on_own_predicate = TRUE,
  .option_source = &wg_compare_chart,
  .shared_options = WG_NAMES (WG_COMPARE_SIDE_OPTIONS),
  WG_COMPARE_CHART_MEMBERS,
};
