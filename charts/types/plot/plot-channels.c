/* Assigns the groups and metrics of the plot chart to panels, slots and colors. */
#include <glib/gi18n.h>

#include "charts/core/rates.h"
#include "charts/types/plot/plot-chart-private.h"

#define MAX_CATEGORICAL_MARKS 50000
#define MAX_COLORS 100
#define MAX_PANELS 100

static void
collect_channel_values (WgPlotChart *self, const WgTuples *groups)
{
  guint column = 0;

  for (guint channel = 0; channel < WG_N_CHANNELS; channel++)
    {
      const char *dimension = self->options.dimensions[channel];
      g_autoptr (WgTuples) values = wg_tuples_new (1);

      if (dimension == NULL)
        wg_tuples_add (values, &(WgValue){ WG_VALUE_MISSING });
      for (guint i = 0; dimension != NULL && i < groups->length; i++)
        wg_tuples_add (values, &wg_tuples_get (groups, i)[column]);
      column += dimension != NULL;
      self->data.values[channel] = dimension != NULL ? wg_study_sort_values (self->chart.study, dimension,
                                                                             values, self->options.baseline)
                                                     : g_steal_pointer (&values);
    }
}

static gboolean
metrics_share_axis (const WgPlotChart *self)
{
  for (guint i = 1; i < self->options.n_metrics; i++)
    if (self->options.mark == WG_MARK_CELL
        || !g_str_equal (wg_plot_chart_get_y_unit (self, i), wg_plot_chart_get_y_unit (self, 0)))
      return FALSE;
  return TRUE;
}

static WgValueStyle
get_metric_style (const WgPlotChart *self, guint index)
{
  const WgMetric *metric = self->options.metrics[index];
  const WgOutcomeRate *rate = wg_outcome_rate_find (metric->name);
  guint palette_index = self->options.metric_palette_indices[index];
  WgValueStyle style = { wg_value_from_text (metric->name), wg_plot_chart_get_metric_label (self, metric),
                         wg_get_plot_color (palette_index), palette_index };

  if (rate != NULL && rate->color_severity != WG_N_SEVERITIES && self->data.n_color_metrics > 1)
    {
      /* In grayscale, the usual color of masked runs equals that of SDCs. */
      style.color = wg_color_mix (wg_get_severity_color (rate->color_severity), 0xffffffff,
                                  rate->color_severity == WG_SEVERITY_MASKED ? 0.62 : 0);
      if (self->options.mark == WG_MARK_STACK
          && wg_study_find_value_label (self->chart.study, WG_METRIC_STYLE_DIMENSION, style.value) == NULL)
        style.label = wg_severity_get_label (rate->color_severity);
    }
  style.color =
      wg_study_get_value_color (self->chart.study, WG_METRIC_STYLE_DIMENSION, style.value, style.color);
  return style;
}

static void
assign_colors (WgPlotChart *self)
{
  WgPlotData *data = &self->data;
  const char *series =
      wg_plot_chart_has_series_axis (self) ? NULL : self->options.dimensions[WG_CHANNEL_SERIES];

  if (series != NULL && data->n_color_metrics == 1)
    {
      data->colors = wg_study_list_value_styles (self->chart.study, series, data->values[WG_CHANNEL_SERIES],
                                                 self->options.baseline);
      for (guint i = 0; i < data->colors->len; i++)
        wg_value_styles_get_at (data->colors, i)->label =
            wg_plot_chart_get_legend_label (self, WG_CHANNEL_SERIES, i);
      return;
    }
  data->colors = g_array_new (FALSE, FALSE, sizeof (WgValueStyle));
  for (guint i = 0; i < (series != NULL ? data->series_labels->len : 1) * data->n_color_metrics; i++)
    {
      WgValueStyle style = get_metric_style (self, i % data->n_color_metrics);
      g_autofree char *label = series != NULL
                                   ? g_strconcat (wg_plot_chart_get_legend_label (self, WG_CHANNEL_SERIES,
                                                                                  i / data->n_color_metrics),
                                                  " · ", style.label, NULL)
                                   : NULL;

      if (series != NULL)
        style = (WgValueStyle){ style.value, wg_intern_text (label), wg_get_plot_color (i), i };
      g_array_append_val (data->colors, style);
    }
}

static GPtrArray *
list_labels (const WgPlotChart *self, WgChannel channel, guint count)
{
  GPtrArray *labels = g_ptr_array_sized_new (count);

  for (guint i = 0; i < count; i++)
    g_ptr_array_add (labels, (gpointer) wg_plot_chart_get_value_label (self, channel, i));
  return labels;
}

static gboolean
has_numeric_x_axis (const WgPlotChart *self)
{
  const WgPlotOptions *options = &self->options;

  return options->x_metric != NULL
         || (options->mark <= WG_MARK_POINT && options->summary == WG_SUMMARY_NONE
             && wg_values_are_numbers (self->data.values[WG_CHANNEL_X]));
}

gboolean
wg_plot_chart_arrange_channels (WgPlotChart *self, const WgTuples *groups)
{
  const WgPlotOptions *options = &self->options;
  WgPlotData *data = &self->data;
  guint n_series;

  collect_channel_values (self, groups);
  n_series = data->values[WG_CHANNEL_SERIES]->length;
  data->n_y_axes = metrics_share_axis (self) ? 1 : options->n_metrics;
  data->n_color_metrics = options->n_metrics / data->n_y_axes;
  data->n_panels = data->values[WG_CHANNEL_FACET]->length * data->n_y_axes;
  data->n_slots = wg_plot_chart_has_series_axis (self) ? n_series
                  : options->mark == WG_MARK_STACK     ? 1
                                                       : n_series * data->n_color_metrics;
  if (data->n_panels > MAX_PANELS || (options->mark != WG_MARK_CELL && n_series > MAX_COLORS)
      || (!has_numeric_x_axis (self) && groups->length * options->n_metrics > MAX_CATEGORICAL_MARKS))
    {
      g_autofree char *message = g_strdup_printf (
          _ ("A plot has at most %1$d series, %2$d facets and %3$d bars or cells. Choose other dimensions, or a filter"),
          MAX_COLORS, MAX_PANELS, MAX_CATEGORICAL_MARKS);

      self->chart.message = wg_intern_text (message);
      return FALSE;
    }
  if (!has_numeric_x_axis (self))
    data->x_labels = list_labels (self, WG_CHANNEL_X,
                                  data->values[WG_CHANNEL_X]->length + (options->summary != WG_SUMMARY_NONE));
  data->series_labels = list_labels (self, WG_CHANNEL_SERIES, n_series);
  assign_colors (self);
  return TRUE;
}

WgPlotKey
wg_plot_chart_find_key (const WgPlotChart *self, const WgValue *group)
{
  WgPlotKey key = { 0 };

  for (guint channel = 0; channel < WG_N_CHANNELS; channel++)
    if (self->options.dimensions[channel] != NULL)
      key.indices[channel] = wg_tuples_find (self->data.values[channel], group++);
  return key;
}

WgPlotKey
wg_plot_chart_set_metric (const WgPlotChart *self, WgPlotKey key, guint metric)
{
  const WgPlotData *data = &self->data;
  guint series = key.indices[WG_CHANNEL_SERIES];
  gboolean has_series_axis = wg_plot_chart_has_series_axis (self);

  key.metric = metric;
  key.panel = key.indices[WG_CHANNEL_FACET] * data->n_y_axes + metric % data->n_y_axes;
  key.color = (has_series_axis ? 0 : series * data->n_color_metrics) + metric % data->n_color_metrics;
  key.slot = has_series_axis ? series : self->options.mark == WG_MARK_STACK ? 0 : key.color;
  return key;
}
