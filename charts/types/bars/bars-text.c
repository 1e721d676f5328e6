/* Axis titles, annotations and tooltips of the bar chart. */
#include <glib/gi18n.h>

#include "charts/core/kernel-label.h"
#include "charts/types/bars/bars.h"
#include "model/analysis/glossary.h"
#include "model/base/number-format.h"
#include "model/base/statistics.h"
#include "model/gpu/count-metrics.h"

/* Returns a printf format that names the aggregation of @metric, with %s for the metric name. */
static const char *
get_aggregation_format (const WgBarData *data, const WgBarMetric *metric)
{
  gboolean is_kernel_metric = (metric->table_flags & WG_TABLE_HAS_LAUNCHES) != 0;
  gboolean uses_metric_aggregation = data->aggregation_mode == WG_AGGREGATION_MODE_DEFAULT
                                     || data->aggregation_mode == WG_AGGREGATION_MODE_PER_LAUNCH;
  WgAggregation aggregation = metric->metric.aggregation;

  if (metric->is_rate)
    return data->is_stacked ? _ ("%s, of the classified injections") : _ ("%s with 95%% interval");
  if (wg_count_metric_find (metric->metric.name) != NULL)
    return _ ("%s in total");
  if (data->aggregation_mode == WG_AGGREGATION_MODE_MIN
      || (uses_metric_aggregation && aggregation == WG_AGGREGATION_MIN))
    return _ ("%s, minimum");
  if (data->aggregation_mode == WG_AGGREGATION_MODE_MAX
      || (uses_metric_aggregation && aggregation == WG_AGGREGATION_MAX))
    return _ ("%s, maximum");
  if (aggregation == WG_AGGREGATION_FORMULA)
    return is_kernel_metric && data->aggregation_mode != WG_AGGREGATION_MODE_TOTAL
               ? _ ("%s, from means per launch")
               : _ ("%s, from totals");
  if (data->aggregation_mode == WG_AGGREGATION_MODE_TOTAL
      || (data->aggregation_mode == WG_AGGREGATION_MODE_DEFAULT && aggregation == WG_AGGREGATION_SUM))
    return _ ("%s in total");
  if (uses_metric_aggregation && aggregation == WG_AGGREGATION_MEDIAN)
    return _ ("%s, median");
  if (uses_metric_aggregation && aggregation == WG_AGGREGATION_LAST)
    return _ ("%s, last value");
  if (metric->is_ratio_of_sums && !metric->is_time_weighted)
    return _ ("%s, from totals");
  if (metric->is_time_weighted)
    return _ ("%s, mean weighted by duration");
  if (!is_kernel_metric)
    return _ ("%s, mean");
  return aggregation == WG_AGGREGATION_SUM ? _ ("%s per launch") : _ ("%s, mean over launches");
}

static char *
format_metric_title (const WgBarData *data, const WgBarMetric *metric, const char *label)
{
  g_autofree char *name = wg_format_name_with_unit (label, metric->metric.unit);

  return g_strdup_printf (get_aggregation_format (data, metric), name);
}

char *
wg_bars_format_axis_title (const WgBarData *data, guint panel)
{
  const WgBarMetric *first = NULL;
  gboolean is_shared = FALSE;

  for (guint i = 0; i < data->metrics->len; i++)
    {
      const WgBarMetric *metric = wg_bars_get_metric (data, i);

      if (metric->panel != panel)
        continue;
      is_shared = first != NULL;
      first = first != NULL ? first : metric;
      if (!g_str_equal (get_aggregation_format (data, metric), get_aggregation_format (data, first)))
        return wg_format_name_with_unit (_ ("Values, each with its own aggregation"), metric->metric.unit);
    }
  g_assert (first != NULL);
  return format_metric_title (data, first, is_shared ? _ ("Values") : wg_metric_get_label (&first->metric));
}

const char *
wg_bars_get_series_label (const WgBars *self, guint series)
{
  const WgBarData *data = &self->data;
  g_autofree char *text = NULL;
  const char *label;

  if (data->series.name == NULL)
    return wg_metric_get_label (&wg_bars_get_metric (data, series)->metric);
  label = wg_abbreviate_name (
      wg_facet_get_label (&data->series, &self->chart, wg_tuples_get (data->series_keys, series)));
  text = data->has_baseline && series == 0 && wg_facet_has_name (&data->series, data->baseline.dimension)
             ? g_strdup_printf (_ ("%s (baseline)"), label)
             : g_strdup (label);
  return wg_intern_text (text);
}

WgInterval
wg_bar_compare_rates (const WgBar *bar)
{
  WgInterval interval = wg_compute_difference_interval (
      wg_bar_count_hits (bar), bar->sample_size, wg_bar_count_baseline_hits (bar), bar->baseline_sample_size);

  return (WgInterval){ 100 * interval.low, 100 * interval.high };
}

char *
wg_bars_format_annotation (const WgBarData *data, const WgBar *bar)
{
  const WgBarMetric *metric = wg_bars_get_metric (data, bar->metric);
  double ratio = wg_compute_baseline_ratio (bar->value, bar->baseline_value);
  g_autofree char *number_text = NULL;

  if (data->has_shares)
    return isnan (bar->share) ? NULL : wg_format_quantity (bar->share, "%");
  if (!metric->is_rate)
    return isnan (ratio) ? NULL : wg_format_baseline_ratio (ratio, &metric->metric);
  if (!isnan (bar->value - bar->baseline_value))
    {
      WgInterval interval = wg_bar_compare_rates (bar);
      g_autofree char *high = wg_format_percentage_points (interval.high);

      number_text = wg_format_percentage_points (interval.low);
      return g_strdup_printf ("Δ %s … %s", number_text, high);
    }
  number_text = wg_format_fixed (bar->sample_size, 0);
  return g_strconcat ("n = ", number_text, NULL);
}

static char *
format_launch_mean (const WgBarData *data, const WgBar *bar)
{
  g_autofree char *mean =
      wg_format_quantity (bar->value / bar->sample_size,
                          wg_metric_get_display_unit (&wg_bars_get_metric (data, bar->metric)->metric));

  return data->has_shares && bar->sample_size > 1 && !isnan (bar->value)
             ? g_strdup_printf (_ ("%s per launch"), mean)
             : NULL;
}

char *
wg_bars_format_launch_mean (const WgBarData *data, const WgBar *bar)
{
  const WgBarRow *row = wg_bars_get_row (data, bar->row);

  return data->rows.is_instantiation && row->n_members == 0 && row->n_omitted == 0
                 && wg_bars_get_row (data, row->group)->n_members > 1
             ? format_launch_mean (data, bar)
             : NULL;
}

/* Returns TRUE if a bar of the current lines shows a range over launches. */
static gboolean
has_visible_spread (const WgBarData *data)
{
  for (guint line = 0; data->has_spread && line < data->lines->len; line++)
    {
      const WgBarRow *row = wg_bars_get_row (data, g_array_index (data->lines, WgBarLine, line).row);

      for (guint i = row->first_bar; i < row->first_bar + row->n_bars; i++)
        {
          const WgBar *bar = wg_bars_get_bar (data, i);

          if (bar->low < bar->high && !wg_bars_get_metric (data, bar->metric)->is_rate)
            return TRUE;
        }
    }
  return FALSE;
}

char *
wg_bars_format_legend_note (const WgBarData *data)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  gboolean has_interval = FALSE, has_small_sample = FALSE;

  for (guint i = 0; i < data->bars->len; i++)
    {
      const WgBar *bar = wg_bars_get_bar (data, i);
      gboolean is_rate = wg_bars_get_metric (data, bar->metric)->is_rate;
      gboolean has_error_bar = bar->low < bar->high && !data->is_stacked;

      has_interval |= has_error_bar && is_rate;
      has_small_sample |= is_rate && bar->sample_size > 0 && wg_sample_is_small (bar->sample_size);
    }
  if (data->has_shares)
    g_ptr_array_add (lines, data->series.name != NULL ? _ ("Percentages are shares of each series’ total")
                                                      : _ ("Percentages are shares of the total"));
  if (has_visible_spread (data))
    g_ptr_array_add (lines, _ ("Error bars show the minimum and maximum over launches"));
  if (has_interval)
    /* xgettext:no-c-format */
    g_ptr_array_add (lines, _ ("Error bars on rates are 95% Wilson intervals"));
  if (has_interval && data->has_baseline)
    g_ptr_array_add (lines,
                     /* xgettext:no-c-format */
                     _ ("Δ is the 95% interval of the difference from the baseline, in percentage points"));
  if (has_small_sample)
    g_ptr_array_add (lines, _ ("Faded colours mark small samples"));
  return lines->len > 0 ? g_strjoinv (" · ", (char **) lines->pdata) : NULL;
}

static void append_line (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
append_line (GString *text, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (g_string_append_c (text, '\n'), format, arguments);
  va_end (arguments);
}

static void
append_rate_details (GString *text, const WgBar *bar)
{
  WgInterval difference = wg_bar_compare_rates (bar);
  g_autofree char *low = wg_format_quantity (bar->low, "%"), *high = wg_format_quantity (bar->high, "%");
  g_autofree char *sample_size = wg_format_fixed (bar->sample_size, 0);

  append_line (text, _ ("n = %1$s; 95%% interval %2$s to %3$s"), sample_size, low, high);
  if (wg_sample_is_small (bar->sample_size))
    append_line (text, _ ("Small sample: the rate is imprecise"));
  if (!isnan (difference.low))
    {
      g_autofree char *difference_text = wg_format_percentage_points (bar->value - bar->baseline_value);
      g_autofree char *difference_low = wg_format_percentage_points (difference.low),
                      *difference_high = wg_format_percentage_points (difference.high);

      append_line (text, _ ("%1$s points from the baseline; 95%% interval %2$s to %3$s"), difference_text,
                   difference_low, difference_high);
      if (!wg_rates_differ_significantly (wg_bar_count_hits (bar), bar->sample_size,
                                          wg_bar_count_baseline_hits (bar), bar->baseline_sample_size))
        append_line (text, _ ("This difference is not statistically significant"));
    }
}

static void
append_value_details (GString *text, const WgBarData *data, const WgBar *bar, const char *unit)
{
  g_autofree char *low = wg_format_full (bar->low, unit), *high = wg_format_full (bar->high, unit);
  g_autofree char *sample_size = wg_format_fixed (bar->sample_size, 0),
                  *ratio = wg_bars_format_annotation (data, bar);
  g_autofree char *mean = format_launch_mean (data, bar);

  if (data->has_shares && ratio != NULL)
    append_line (text, _ ("%s of the total"), ratio);
  if (bar->sample_size > 0)
    append_line (text, ngettext ("%s launch", "%s launches", bar->sample_size), sample_size);
  if (mean != NULL && bar->sample_size > 1)
    append_line (text, "%s", mean);
  if (bar->low < bar->high)
    append_line (text, _ ("Single launches range from %1$s to %2$s"), low, high);
  if (ratio != NULL && !data->has_shares)
    append_line (text, _ ("Compared with the baseline: %s"), ratio);
}

static void
append_bar_tooltip (GString *text, const WgBars *self, const WgBar *bar, gboolean include_details)
{
  const WgBarData *data = &self->data;
  const WgBarMetric *metric = wg_bars_get_metric (data, bar->metric);
  const char *label = wg_metric_get_label (&metric->metric);
  g_autofree char *title =
      metric->is_rate ? g_strdup (label) : g_strdup_printf (get_aggregation_format (data, metric), label);
  g_autofree char *value = isnan (bar->value) ? g_strdup (_ ("not recorded"))
                                              : (metric->is_rate ? wg_format_quantity : wg_format_full) (
                                                  bar->value, wg_metric_get_display_unit (&metric->metric));

  if (data->series.name != NULL)
    append_line (text, "%s · %s: %s", wg_bars_get_series_label (self, bar->series), title, value);
  else
    append_line (text, "%s: %s", title, value);
  if (metric->is_rate && bar->sample_size > 0)
    append_rate_details (text, bar);
  else if (include_details && !metric->is_rate)
    append_value_details (text, data, bar, wg_metric_get_display_unit (&metric->metric));
}

static GString *
format_row_name (const WgBars *self, const WgBarRow *row)
{
  const WgBarData *data = &self->data;
  GString *text = g_string_new (
      data->groups.name != NULL ? wg_facet_get_label (&data->groups, &self->chart, row->key) : "");

  if (row->n_members > 0)
    return text;
  if (data->rows.is_instantiation)
    return g_string_assign (
        text, wg_chart_get_value_label (&self->chart, WG_DIMENSION_KERNEL, row->key[data->rows.offset]));
  if (text->len > 0)
    g_string_append (text, " · ");
  if (data->rows.width == 1)
    g_string_append_printf (text, "%s: ", data->rows.label);
  return g_string_append (text, wg_facet_get_label (&data->rows, &self->chart, row->key));
}

static char *
get_series_tooltip (const WgBars *self, guint series)
{
  const WgBarData *data = &self->data;
  const char *explanation = data->series.name == NULL
                                ? wg_metric_get_explanation (&wg_bars_get_metric (data, series)->metric)
                                : NULL;

  if (data->series.name != NULL)
    return g_strdup_printf ("%s: %s", data->series.label, wg_bars_get_series_label (self, series));
  return g_strjoin ("\n", wg_bars_get_series_label (self, series), explanation, NULL);
}

char *
wg_bars_get_tooltip (WgChart *chart, const WgRegion *region)
{
  const WgBars *self = (WgBars *) chart;
  const WgBarData *data = &self->data;
  const WgBarRow *row;
  GString *text;

  if (region->kind == WG_REGION_SERIES)
    return get_series_tooltip (self, region->index);
  row = wg_bars_get_row (data, region->kind == WG_REGION_BAR ? wg_bars_get_bar (data, region->index)->row
                                                             : region->index);
  if (region->kind == WG_REGION_EXPANDER)
    return g_strdup_printf (row->is_expanded ? _ ("Collapse %s") : _ ("Expand %s"),
                            wg_bars_get_label (self, region->index));

  text = row->n_omitted > 0 ? g_string_new (row->label) : format_row_name (self, row);
  if (row->n_members > 1 && row->n_bars > 0)
    append_line (text, ngettext ("%u row combined", "%u rows combined", row->n_members), row->n_members);
  if (region->kind == WG_REGION_BAR)
    append_bar_tooltip (text, self, wg_bars_get_bar (data, region->index), TRUE);
  for (guint i = 0; region->kind == WG_REGION_ROW && i < row->n_bars; i++)
    append_bar_tooltip (text, self, wg_bars_get_bar (data, row->first_bar + i), FALSE);
  if (row->n_omitted > 0)
    append_line (text, _ ("Click to show all rows"));
  return g_string_free (text, FALSE);
}
