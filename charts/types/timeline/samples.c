#include "charts/types/timeline/samples.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/core/scope.h"
#include "model/analysis/busy-time.h"
#include "model/analysis/glossary.h"
#include "model/analysis/step-times.h"
#include "model/base/number-format.h"

static const WgSampleAxis cycle_axis = { "cycle", WG_METRIC_CYCLES, "cycle", WG_DIMENSION_LAUNCH };
static const WgSampleAxis time_axis = { WG_METRIC_SAMPLE_TIME, WG_METRIC_SAMPLE_INTERVAL, "s",
                                        WG_DIMENSION_ID };

/* Returns NULL unless @table has samples with a start and a length. */
static const WgSampleAxis *
find_table_axis (const WgTable *table)
{
  if (!wg_table_has_flag (table, WG_TABLE_HAS_SAMPLES) || table->n_records == 0)
    return NULL;
  if (wg_table_find_values (table, cycle_axis.start) != NULL)
    return &cycle_axis;
  return wg_table_find_values (table, time_axis.length) != NULL ? &time_axis : NULL;
}

static const WgSampleAxis *
find_run_axis (const WgStudy *study, WgValue run)
{
  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);

      if (find_table_axis (table) != NULL && wg_table_get_run_name (table) == run)
        return find_table_axis (table);
    }
  return &cycle_axis;
}

gboolean
wg_table_has_samples (const WgTable *table)
{
  return find_table_axis (table) != NULL;
}

static void
clear_row (gpointer row)
{
  g_free (((WgSampleRow *) row)->values);
}

/* Reads all samples of the run, so that a filter leaves gaps instead of changing the axis. */
static void
read_sample_times (WgSampleChart *self)
{
  WgQuery query = { WG_NAMES (WG_DIMENSION_RECORD, self->axis->launch),
                    WG_NAMES (self->axis->start, self->axis->length), .table_flags = WG_TABLE_HAS_SAMPLES };
  g_autoptr (WgSelection) where = wg_selection_new ();
  g_autoptr (WgResult) result = NULL;
  g_autofree guint *order = NULL;

  wg_selection_set_predicate (where, wg_predicate_new_equal (NULL, WG_DIMENSION_RUN, self->run));
  query.where = where;
  result = wg_query_run (&query, self->time.chart.study);
  order = wg_tuples_get_sorted_indices (result->groups);

  self->records = wg_tuples_new (1);
  self->samples = g_array_new (FALSE, FALSE, sizeof (WgSample));
  self->rows = g_array_new (FALSE, FALSE, sizeof (WgSampleRow));
  g_array_set_clear_func (self->rows, clear_row);
  for (guint i = 0; i < wg_result_get_row_count (result); i++)
    {
      const WgValue *group = wg_result_get_group (result, order[i]);
      double start = wg_result_get_value (result, 0, order[i]);
      WgSample sample = { { start, start + wg_result_get_value (result, 1, order[i]) }, group[1] };

      if (isfinite (sample.range.high) && wg_tuples_add (self->records, group) == self->samples->len)
        g_array_append_val (self->samples, sample);
    }
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  return wg_value_compare (((const WgSampleRow *) a)->part_id, ((const WgSampleRow *) b)->part_id);
}

static void
add_row (WgSampleChart *self, WgSampleRow row)
{
  row.values = g_new (double, self->samples->len);
  for (guint i = 0; i < self->samples->len; i++)
    row.values[i] = NAN;
  g_array_append_val (self->rows, row);
}

void
wg_sample_chart_add_rows (WgSampleChart *self, const char *metric, const char *part_dimension)
{
  WgQuery query = { WG_NAMES (WG_DIMENSION_RECORD), WG_NAMES (metric), .table_flags = WG_TABLE_HAS_SAMPLES };
  g_autoptr (WgSelection) scope = wg_chart_build_scope (&self->time.chart, &query);
  g_autoptr (WgResult) result =
      wg_query_run (&(WgQuery){ WG_NAMES (WG_DIMENSION_RUN, WG_DIMENSION_RECORD, part_dimension),
                                query.metrics, scope, .table_flags = WG_TABLE_HAS_SAMPLES },
                    self->time.chart.study);
  g_autoptr (WgTuples) part_ids = wg_tuples_new (1);
  guint first_row;

  if (wg_result_get_row_count (result) == 0)
    return;
  if (self->samples == NULL)
    {
      self->run = wg_result_get_group (result, 0)[0];
      self->axis = find_run_axis (self->time.chart.study, self->run);
      read_sample_times (self);
    }
  first_row = self->rows->len;
  for (guint i = 0; i < wg_result_get_row_count (result); i++)
    {
      const WgValue *group = wg_result_get_group (result, i);
      WgValue part_id = part_dimension != NULL ? group[2] : WG_VALUE_MISSING;
      guint row = first_row + wg_tuples_add (part_ids, &part_id),
            sample = wg_tuples_find (self->records, &group[1]);

      if (row == self->rows->len)
        add_row (self, (WgSampleRow){ result->series[0].metric, part_dimension, part_id });
      if (group[0] == self->run && sample != WG_NOT_FOUND)
        wg_sample_chart_get_row (self, row)->values[sample] = wg_result_get_value (result, 0, i);
    }
  g_array_sort (self->rows, compare_rows);
  if (wg_metric_get_caveat (&result->series[0].metric) != NULL)
    wg_chart_add_footnote (&self->time.chart, "%s", wg_metric_get_caveat (&result->series[0].metric));
}

void
wg_sample_chart_finish_rows (WgSampleChart *self)
{
  const WgSampleAxis *axis = self->samples != NULL ? self->axis : &cycle_axis;

  wg_time_chart_add_options (&self->time, axis->start, axis->unit);
  if (self->samples == NULL || self->samples->len == 0)
    self->time.chart.message = _ ("No time sample is in the selection");
  else
    self->time.full_range =
        (WgTimeRange){ wg_sample_chart_get_sample (self, 0)->range.low,
                       wg_sample_chart_get_sample (self, self->samples->len - 1)->range.high };
}

void
wg_sample_chart_clear_results (WgChart *chart)
{
  WgSampleChart *self = (WgSampleChart *) chart;

  g_clear_pointer (&self->records, wg_tuples_free);
  g_clear_pointer (&self->samples, g_array_unref);
  g_clear_pointer (&self->rows, g_array_unref);
}

static void
find_visible_samples (const WgSampleChart *self, guint *first, guint *end)
{
  WgTimeRange view = wg_time_chart_get_view (&self->time);

  for (*first = 0;
       *first + 1 < self->samples->len && wg_sample_chart_get_sample (self, *first)->range.high <= view.low;)
    ++*first;
  for (*end = *first + 1;
       *end < self->samples->len && wg_sample_chart_get_sample (self, *end)->range.low < view.high;)
    ++*end;
}

void
wg_sample_chart_bin_samples (WgSampleChart *self, double min_width)
{
  find_visible_samples (self, &self->first, &self->end);
  self->stride = (guint) ceil ((self->end - self->first) * min_width / self->time.plot.width);
  /* Align to the stride, so that the bins are stable during a pan. */
  self->first -= self->first % self->stride;
}

WgSampleColumn
wg_sample_chart_get_column (const WgSampleChart *self, guint row, guint first)
{
  guint end = MIN (first + self->stride, self->samples->len), n_values = 0;
  WgTimeRange first_range = wg_sample_chart_get_sample (self, first)->range,
              last_range = wg_sample_chart_get_sample (self, end - 1)->range;
  WgSampleColumn column = {
    { first_range.low, last_range.high }, { first_range.low, last_range.low }, end - first, 0, NAN, NAN
  };
  const double *values = wg_sample_chart_get_row (self, row)->values;

  for (guint i = first; i < end; i++)
    if (isfinite (values[i]))
      {
        column.mean += values[i];
        column.min = column.min < values[i] ? column.min : values[i];
        column.max = column.max > values[i] ? column.max : values[i];
        n_values++;
      }
  column.mean = n_values > 0 ? column.mean / n_values : NAN;
  return column;
}

void
wg_sample_chart_add_region (const WgSampleChart *self, WgScene *scene, guint row, guint first, WgRect box)
{
  wg_scene_add_region (scene, (WgRegion){ WG_REGION_SAMPLES, row * self->samples->len + first, box });
}

void
wg_sample_chart_draw_overlay (const WgSampleChart *self, WgScene *scene)
{
  const WgRect *plot = &self->time.plot;
  double next_free_x = plot->x;

  for (guint i = self->first + 1; i < self->end; i++)
    if (wg_sample_chart_get_sample (self, i)->launch != wg_sample_chart_get_sample (self, i - 1)->launch)
      {
        double x =
            wg_time_chart_get_box (&self->time, wg_sample_chart_get_sample (self, i)->range, 0, 1).x + 0.5;

        if (x < next_free_x + 1)
          continue;
        wg_scene_add_line (scene, (WgPoint[]){ { x, plot->y }, { x, plot->y + plot->height } }, 2, 1,
                           scene->theme.dim_text, WG_DASH_DASHED);
        next_free_x = x + scene->theme.font_size;
      }
  wg_time_chart_draw_selected_ranges (&self->time, scene);
}

char *
wg_sample_row_format_title (const WgSampleRow *row)
{
  g_autofree char *name = wg_format_name_with_unit (wg_metric_get_label (&row->metric), row->metric.unit);

  return row->metric.aggregation == WG_AGGREGATION_SUM ? g_strdup_printf (_ ("%s per sample"), name)
                                                       : g_steal_pointer (&name);
}

static char *
format_time (const WgSampleChart *self, double time)
{
  return self->axis == &cycle_axis ? wg_format_fixed (time, 0) : wg_format_full (time, self->axis->unit);
}

static char *
get_column_tooltip (const WgSampleChart *self, guint row_index, guint first)
{
  const WgSampleRow *row = wg_sample_chart_get_row (self, row_index);
  WgSampleColumn column = wg_sample_chart_get_column (self, row_index, first);
  g_autofree char *from = format_time (self, column.range.low), *to = format_time (self, column.range.high);
  g_autofree char *min = wg_format_full (column.min, row->metric.unit),
                  *max = wg_format_full (column.max, row->metric.unit);
  g_autofree char *mean =
      isnan (column.mean) ? g_strdup (_ ("not recorded")) : wg_format_full (column.mean, row->metric.unit);
  GString *text = g_string_new (NULL);

  if (row->part_dimension != NULL)
    g_string_printf (
        text, g_str_equal (row->part_dimension, WG_DIMENSION_CORE) ? _ ("Core %s · ") : _ ("Channel %s · "),
        wg_value_to_text (row->part_id));
  g_string_append_printf (text,
                          self->axis == &cycle_axis ? _ ("Cycles %1$s to %2$s, launch %3$s")
                                                    : _ ("From %1$s to %2$s, launch %3$s"),
                          from, to, wg_value_to_text (wg_sample_chart_get_sample (self, first)->launch));
  g_string_append_printf (text, "\n%s: %s", wg_metric_get_label (&row->metric), mean);
  if (column.sample_count > 1 && !isnan (column.mean))
    g_string_append_printf (g_string_append_c (text, '\n'),
                            ngettext ("The mean of %1$u sample, from %2$s to %3$s",
                                      "The mean of %1$u samples, from %2$s to %3$s", column.sample_count),
                            column.sample_count, min, max);
  return g_string_free (text, FALSE);
}

char *
wg_sample_chart_get_tooltip (WgChart *chart, const WgRegion *region)
{
  WgSampleChart *self = (WgSampleChart *) chart;
  const WgMetric *metric;

  if (region->kind == WG_REGION_SAMPLES)
    return get_column_tooltip (self, region->index / self->samples->len, region->index % self->samples->len);
  metric = &wg_sample_chart_get_row (self, region->index)->metric;
  return g_strjoin ("\n", wg_metric_get_label (metric), wg_metric_get_explanation (metric), NULL);
}

static WgTimeRange
find_start_range (WgTimeChart *time, const WgRegion *region)
{
  WgSampleChart *self = (WgSampleChart *) time;

  return region->kind == WG_REGION_SAMPLES
             ? wg_sample_chart_get_column (self, 0, region->index % self->samples->len).start_range
             : (WgTimeRange){ NAN, NAN };
}

gboolean
wg_sample_chart_handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  return wg_time_chart_handle_gesture ((WgTimeChart *) chart, gesture, response, find_start_range);
}

WgDataTable *
wg_sample_chart_get_data_table (WgChart *chart)
{
  WgSampleChart *self = (WgSampleChart *) chart;
  WgDataTable *table =
      wg_data_table_new (WG_NAMES (self->axis->start, self->axis->length, self->axis->launch));
  guint first, end;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const WgSampleRow *row = wg_sample_chart_get_row (self, i);

      if (row->part_dimension != NULL)
        wg_data_table_add_column (table, "%s %s %s", row->metric.name, row->part_dimension,
                                  wg_value_to_text (row->part_id));
      else
        wg_data_table_add_column (table, "%s", row->metric.name);
    }
  for (find_visible_samples (self, &first, &end); first < end; first++)
    {
      const WgSample *sample = wg_sample_chart_get_sample (self, first);
      double length = sample->range.high - sample->range.low;

      wg_data_table_add_number (table, sample->range.low);
      wg_data_table_add_number (table, self->axis == &time_axis ? wg_round_to_nanoseconds (length) : length);
      wg_data_table_add_value (table, sample->launch);
      for (guint i = 0; i < self->rows->len; i++)
        wg_data_table_add_number (table, wg_sample_chart_get_row (self, i)->values[first]);
    }
  return table;
}
