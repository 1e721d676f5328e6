/* Runs the query of the plot chart, with its normalization and summary. */
#include <glib/gi18n.h>

#include "charts/core/campaigns.h"
#include "charts/types/plot/plot-chart-private.h"

static const WgPlotRange empty_range = { INFINITY, -INFINITY, INFINITY };

void
wg_plot_range_add (WgPlotRange *range, double value)
{
  if (!isfinite (value))
    return;
  range->low = MIN (range->low, value);
  range->high = MAX (range->high, value);
  range->min_positive = value > 0 ? MIN (range->min_positive, value) : range->min_positive;
}

/* Returns TRUE if @dimension differs between runs, but not within one. */
static gboolean
varies_only_between_runs (const WgStudy *study, WgTableFlags table_flags, const char *dimension)
{
  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);
      const WgDimension *column = wg_table_find_dimension (table, dimension);

      if (wg_table_has_flag (table, table_flags) && column != NULL && column->key.n_codes > 1)
        return FALSE;
    }
  return wg_study_has_multiple_values (study, table_flags, dimension);
}

/* The single run that the other views display does not limit a plot that compares runs. */
static WgSelection *
build_scope (WgPlotChart *self, const WgQuery *query)
{
  g_autoptr (WgSelection) selection =
      (self->options.table_flags & WG_CAMPAIGN_TABLES) != 0
          ? wg_campaigns_remove_outcome_filters (&self->chart, self->chart.selection)
          : wg_selection_copy (self->chart.selection);
  const WgPredicate *runs = wg_selection_find_predicate (selection, WG_SELECTION_SOURCE_RUNS);
  gboolean is_single_run = runs != NULL && runs->n_terms == 1;

  for (const char *const *dimension = query->group_by; is_single_run && *dimension != NULL; dimension++)
    if (varies_only_between_runs (self->chart.study, query->table_flags, *dimension))
      wg_selection_remove_predicate (selection, WG_SELECTION_SOURCE_RUNS);
  return wg_chart_build_scope_from (&self->chart, selection, query);
}

/* Appends one datum per row and metric of @result, including the missing values. */
static void
add_data (WgPlotChart *self, const WgResult *result, gboolean is_summary)
{
  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      WgPlotKey key = wg_plot_chart_find_key (self, wg_result_get_group (result, row));

      if (is_summary)
        key.indices[WG_CHANNEL_X] = self->data.values[WG_CHANNEL_X]->length;
      for (guint i = 0; i < result->n_series; i++)
        {
          const WgSeries *series = &result->series[i];
          WgPlotDatum datum = { wg_plot_chart_set_metric (self, key, i), series->values[row],
                                is_summary ? NAN : series->values[row],
                                series->intervals != NULL ? series->intervals[row] : (WgInterval){ NAN, NAN },
                                series->sample_sizes != NULL ? series->sample_sizes[row] : NAN };

          g_array_append_val (self->data.data, datum);
        }
    }
}

static WgPlotDatum *
get_result_datum (const WgPlotChart *self, guint row, guint metric)
{
  return wg_plot_data_get_datum (&self->data, row * self->options.n_metrics + metric);
}

/* Replaces the values of @result and of its data by medians. */
static void
add_boxes (WgPlotChart *self, WgResult *result, const WgQuery *query)
{
  g_autoptr (WgObservations) observations = wg_query_list_observations (query, self->chart.study);

  self->data.box_values = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < result->n_series; i++)
    {
      GPtrArray *groups = wg_observations_sort_by_group (observations, i);

      g_ptr_array_add (self->data.box_values, groups);
      for (guint row = 0; row < wg_result_get_row_count (result); row++)
        {
          guint group = wg_tuples_find (observations->groups, wg_result_get_group (result, row));
          WgPlotDatum *datum = get_result_datum (self, row, i);

          datum->observations = group != WG_NOT_FOUND ? groups->pdata[group] : NULL;
          datum->sample_size = datum->observations != NULL ? datum->observations->len : 0;
          result->series[i].values[row] = datum->value = datum->raw_value =
              datum->sample_size > 0 ? wg_compute_box_statistics (datum->observations).median : NAN;
        }
    }
  if (observations->has_summary_records)
    wg_chart_add_footnote (&self->chart, _ ("A summary of several launches counts as one value"));
}

WgBoxStatistics
wg_plot_datum_get_box (const WgPlotDatum *datum)
{
  WgBoxStatistics box = wg_compute_box_statistics (datum->observations);
  double factor = datum->raw_value != 0 ? datum->value / datum->raw_value : 1;

  return (WgBoxStatistics){ factor * box.low_whisker, factor * box.lower_quartile, factor * box.median,
                            factor * box.upper_quartile, factor * box.high_whisker };
}

/* Returns the index of the stack of @key in @stacks, and adds it if necessary. */
static guint
add_stack (WgTuples *stacks, WgPlotKey key)
{
  return wg_tuples_add (stacks, (WgValue[]){ wg_value_from_integer (key.panel),
                                             wg_value_from_integer (key.indices[WG_CHANNEL_X]),
                                             wg_value_from_integer (key.slot) });
}

/* Divides each segment by the total of the baseline's stack, so that the heights of stacks are comparable. */
static guint
normalize_stacks (const WgPlotChart *self, WgResult *result, const WgQuery *query)
{
  g_autofree guint *baseline_rows =
      wg_result_find_baseline_rows (result, query->group_by, self->options.baseline);
  g_autofree double *totals = g_new0 (double, self->data.data->len);
  g_autofree guint *baseline_stacks = g_new0 (guint, self->data.data->len); /* the index plus 1 */
  g_autoptr (WgTuples) stacks = wg_tuples_new (3);
  guint n_unmatched = 0, n_metrics = result->n_series;

  for (guint i = 0; i < self->data.data->len; i++)
    {
      const WgPlotDatum *datum = wg_plot_data_get_datum (&self->data, i);
      guint stack = add_stack (stacks, datum->key), baseline_row = baseline_rows[i / n_metrics];

      totals[stack] += isnan (datum->value) ? 0 : datum->value;
      if (baseline_row != WG_NOT_FOUND)
        baseline_stacks[stack] =
            add_stack (stacks, get_result_datum (self, baseline_row, i % n_metrics)->key) + 1;
    }
  for (guint i = 0; i < self->data.data->len; i++)
    {
      guint baseline_stack =
          baseline_stacks[add_stack (stacks, wg_plot_data_get_datum (&self->data, i)->key)];
      WgSeries *series = &result->series[i % n_metrics];

      series->values[i / n_metrics] = wg_compute_baseline_ratio (
          series->values[i / n_metrics], baseline_stack > 0 ? totals[baseline_stack - 1] : NAN);
      g_clear_pointer (&series->intervals, g_free);
      n_unmatched += baseline_stack == 0 && i % n_metrics == 0;
    }
  return n_unmatched;
}

static void
normalize_data (WgPlotChart *self, WgResult *result, const WgQuery *query)
{
  guint n_unmatched = self->options.mark == WG_MARK_STACK
                          ? normalize_stacks (self, result, query)
                          : wg_result_normalize (result, query->group_by, self->options.baseline);

  for (guint i = 0; i < result->n_series; i++)
    for (guint row = 0; row < wg_result_get_row_count (result); row++)
      {
        const WgSeries *series = &result->series[i];

        get_result_datum (self, row, i)->value = series->values[row];
        get_result_datum (self, row, i)->interval =
            series->intervals != NULL ? series->intervals[row] : (WgInterval){ NAN, NAN };
      }
  if (n_unmatched == wg_result_get_row_count (result))
    self->chart.message = _ ("The selection does not contain the baseline");
  else if (n_unmatched > 0)
    wg_chart_add_footnote (&self->chart, _ ("Groups without a baseline, not drawn: %u"), n_unmatched);
}

static void
add_summary (WgPlotChart *self, const WgResult *result, const WgQuery *query)
{
  gboolean is_unbalanced;
  g_autoptr (WgResult) summaries =
      wg_result_summarize (result, query->group_by, self->options.summary, &is_unbalanced);

  add_data (self, summaries, TRUE);
  if (is_unbalanced)
    wg_chart_add_footnote (&self->chart,
                           _ ("Some values are missing, so the summaries cover different values of %s"),
                           wg_plot_chart_get_dimension_label (self, WG_CHANNEL_X));
}

double
wg_plot_chart_get_x (const WgPlotChart *self, const WgPlotDatum *datum)
{
  guint index = datum->key.indices[WG_CHANNEL_X];

  return self->data.x_labels != NULL
             ? index + 0.5
             : wg_value_to_number (wg_tuples_get (self->data.values[WG_CHANNEL_X], index)[0]);
}

/* Lines are drawn one by one; all other marks from left to right. */
static int
compare_data (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const WgPlotChart *self = user_data;
  const WgPlotDatum *first = a, *second = b;
  double x = wg_plot_chart_get_x (self, first), other_x = wg_plot_chart_get_x (self, second);

  if (first->key.panel != second->key.panel)
    return (int) first->key.panel - (int) second->key.panel;
  if (x != other_x && (self->options.mark != WG_MARK_LINE || first->key.color == second->key.color))
    return x < other_x ? -1 : 1;
  return first->key.slot != second->key.slot ? (int) first->key.slot - (int) second->key.slot
                                             : (int) first->key.color - (int) second->key.color;
}

static void
find_ranges (WgPlotChart *self)
{
  WgPlotData *data = &self->data;
  double stack_totals[2] = { 0 };

  for (guint i = 0; i < data->data->len; i++)
    {
      WgPlotDatum *datum = wg_plot_data_get_datum (data, i);
      WgPlotRange *range = &data->y_ranges[datum->key.panel % data->n_y_axes];

      wg_plot_range_add (&data->x_range, wg_plot_chart_get_x (self, datum));
      if (self->options.mark == WG_MARK_STACK)
        {
          if (i == 0 || !wg_plot_data_are_stacked (datum - 1, datum))
            stack_totals[0] = stack_totals[1] = 0;
          stack_totals[datum->value < 0] += isnan (datum->value) ? 0 : datum->value;
          wg_plot_range_add (range, stack_totals[datum->value < 0]);
        }
      else
        wg_plot_range_add (range, datum->value);
      if (self->options.mark != WG_MARK_CELL)
        {
          wg_plot_range_add (range, datum->value > 0 && datum->interval.low <= 0 ? 0 : datum->interval.low);
          wg_plot_range_add (range, datum->interval.high);
        }
      if (datum->sample_size > 0 && datum->observations != NULL && datum->raw_value != 0)
        for (guint end = 0; end < 2; end++)
          wg_plot_range_add (range,
                             g_array_index (datum->observations, double, end *(datum->observations->len - 1))
                                 * datum->value / datum->raw_value);
    }
}

static void
add_interval_footnote (WgPlotChart *self)
{
  const WgPlotOptions *options = &self->options;

  for (guint i = 0; i < self->data.data->len && options->mark != WG_MARK_CELL; i++)
    {
      const WgPlotDatum *datum = wg_plot_data_get_datum (&self->data, i);

      if (isnan (datum->interval.low))
        continue;
      if (options->mark == WG_MARK_STACK)
        wg_chart_add_footnote (&self->chart, _ ("Error bars: 95%% intervals of %s"),
                               wg_value_styles_get_at (self->data.colors, 0)->label);
      else if (options->table_flags == WG_TABLE_HAS_OUTCOMES && options->baseline.dimension == NULL)
        wg_chart_add_footnote (&self->chart, _ ("With 95%% Wilson intervals"));
      else
        wg_chart_add_footnote (&self->chart, _ ("With 95%% confidence intervals"));
      return;
    }
}

static void
run_grouped_query (WgPlotChart *self, const WgQuery *query)
{
  g_autoptr (WgResult) result = wg_query_run (query, self->chart.study);

  if (!wg_plot_chart_arrange_channels (self, result->groups))
    return;
  if (self->options.has_intervals)
    wg_result_add_intervals (result, query, self->chart.study);
  add_data (self, result, FALSE);
  if (self->options.mark == WG_MARK_BOX)
    add_boxes (self, result, query);
  if (self->options.baseline.dimension != NULL && wg_result_get_row_count (result) > 0)
    normalize_data (self, result, query);
  if (self->options.summary != WG_SUMMARY_NONE)
    add_summary (self, result, query);
  g_array_sort_with_data (self->data.data, compare_data, self);
  find_ranges (self);
  wg_plot_chart_add_aggregation_footnotes (self, query, wg_result_get_row_count (result));
  add_interval_footnote (self);
}

static void
run_scatter_query (WgPlotChart *self, const WgQuery *query)
{
  WgPlotData *data = &self->data;

  data->observations = wg_plot_chart_get_observations (self, query);
  if (!wg_plot_chart_arrange_channels (self, data->observations->groups))
    return;
  data->group_keys = g_array_new (FALSE, FALSE, sizeof (WgPlotKey));
  for (guint i = 0; i < data->observations->groups->length; i++)
    {
      WgPlotKey key = wg_plot_chart_find_key (self, wg_tuples_get (data->observations->groups, i));

      g_array_append_val (data->group_keys, key);
    }
  wg_plot_chart_find_scatter_ranges (self);
}

static void
add_range_footnotes (WgChart *chart, WgPlotRange range, const WgPlotAxisOptions *options)
{
  if (options->is_log && range.low <= 0)
    wg_chart_add_footnote (chart, _ ("Values of zero or less are not drawn on a log scale"));
  if (range.low < options->min || range.high > options->max)
    wg_chart_add_footnote (chart, _ ("Some values are outside the axis limits"));
}

static void
add_campaign_footnotes (WgChart *chart, const WgSelection *scope)
{
  g_autoptr (WgResult) result = wg_campaigns_count_outcomes (chart->study, NULL, scope, FALSE);
  WgOutcomes total = wg_result_get_outcomes (result, 0);

  wg_campaigns_add_rate_footnotes (chart, &total);
}

void
wg_plot_chart_run_queries (WgChart *chart)
{
  WgPlotChart *self = (WgPlotChart *) chart;
  const WgPlotOptions *options = &self->options;
  WgPlotData *data = &self->data;
  const char *dimensions[WG_N_CHANNELS + 1] = { NULL }, *metric_names[WG_MAX_PLOT_METRICS + 2] = { NULL };
  g_autoptr (WgSelection) scope = NULL;
  gboolean has_values = FALSE;
  WgQuery query;

  if (!wg_plot_chart_add_data_options (self))
    {
      chart->message = _ ("The files contain no data for this chart");
      return;
    }
  for (guint channel = 0, n_dimensions = 0; channel < WG_N_CHANNELS; channel++)
    if (options->dimensions[channel] != NULL)
      dimensions[n_dimensions++] = options->dimensions[channel];
  for (guint i = 0; i < options->n_metrics; i++)
    {
      metric_names[i] = options->metrics[i]->name;
      data->y_ranges[i] = data->x_range = empty_range;
    }
  metric_names[options->n_metrics] = options->x_metric != NULL ? options->x_metric->name : NULL;
  query = (WgQuery){ dimensions, metric_names, NULL, options->aggregation_mode, options->table_flags };
  query.where = scope = build_scope (self, &query);

  data->data = g_array_new (FALSE, FALSE, sizeof (WgPlotDatum));
  data->panel_scales = g_array_new (FALSE, FALSE, sizeof (WgScale));
  (options->x_metric != NULL ? run_scatter_query : run_grouped_query) (self, &query);
  wg_plot_chart_add_axis_options (self);
  wg_plot_chart_set_title (self);
  if ((options->table_flags & WG_CAMPAIGN_TABLES) != 0)
    add_campaign_footnotes (chart, scope);
  add_range_footnotes (chart, data->x_range, &options->x_axis);
  for (guint i = 0; i < data->n_y_axes; i++)
    {
      add_range_footnotes (chart, data->y_ranges[i], &options->y_axis);
      has_values |= data->y_ranges[i].low <= data->y_ranges[i].high;
    }
  if (chart->message == NULL && !has_values)
    chart->message = options->mark == WG_MARK_BOX
                         ? _ ("A box plot requires a metric with a value for each record")
                         : _ ("The selection has no values of this metric");
  if (chart->message == NULL && options->x_metric != NULL)
    wg_plot_chart_build_points (self);
}
