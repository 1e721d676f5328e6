/* The type of the plot chart, and its part in the linked selection. */
#include <glib/gi18n.h>

#include "charts/types/plot/plot-chart-private.h"
#include "model/query/result-keys.h"

static gboolean
matches_term (const WgPlotChart *self, const WgPredicate *predicate, const WgCondition *term,
              const guint *indices)
{
  for (guint channel = 0; channel < WG_N_CHANNELS; channel++)
    {
      guint column = wg_find_name (predicate->dimensions, self->options.dimensions[channel]);
      WgValue value;

      if (column == WG_NOT_FOUND || indices[channel] >= self->data.values[channel]->length)
        continue;
      value = wg_tuples_get (self->data.values[channel], indices[channel])[0];
      if ((term[column].kind == WG_CONDITION_EQUAL && term[column].value != value)
          || (term[column].kind == WG_CONDITION_RANGE
              && !(wg_value_to_number (value) >= term[column].low
                   && wg_value_to_number (value) <= term[column].high)))
        return FALSE;
    }
  return TRUE;
}

/* An index that is out of range matches any value. */
static gboolean
is_dimmed (const WgPlotChart *self, const guint *indices)
{
  const WgPredicate *predicate = wg_chart_get_own_predicate (&self->chart);

  for (guint i = 0; predicate != NULL && i < predicate->n_terms; i++)
    if (matches_term (self, predicate, wg_predicate_get_term (predicate, i), indices))
      return FALSE;
  return predicate != NULL;
}

gboolean
wg_plot_chart_is_datum_dimmed (const WgPlotChart *self, const WgPlotDatum *datum)
{
  return is_dimmed (self, datum->key.indices);
}

static WgPlotKey
get_color_key (const WgPlotChart *self, guint color)
{
  return (WgPlotKey){
    { WG_NOT_FOUND, wg_plot_chart_has_series_axis (self) ? WG_NOT_FOUND : color / self->data.n_color_metrics,
      WG_NOT_FOUND }
  };
}

gboolean
wg_plot_chart_is_color_dimmed (const WgPlotChart *self, guint color)
{
  WgPlotKey key = get_color_key (self, color);

  return is_dimmed (self, key.indices);
}

/* Every predicate has all dimensions of the plot, so that Ctrl+click can combine marks and legend entries. */
static WgPredicate *
create_key_predicate (const WgPlotChart *self, const WgPlotKey *key)
{
  const char *dimensions[WG_N_CHANNELS + 1] = { NULL };
  WgCondition term[WG_N_CHANNELS];
  gboolean is_constrained = FALSE;
  WgPredicate *predicate;

  for (guint channel = 0, width = 0; channel < WG_N_CHANNELS; channel++)
    {
      const WgTuples *values = self->data.values[channel];

      if (self->options.dimensions[channel] == NULL)
        continue;
      dimensions[width] = self->options.dimensions[channel];
      term[width++] = key->indices[channel] < values->length
                          ? WG_EQUAL (wg_tuples_get (values, key->indices[channel])[0])
                          : WG_ANY;
      is_constrained |= key->indices[channel] < values->length;
    }
  if (!is_constrained)
    return NULL;
  predicate = wg_predicate_new (self->chart.type->selection_source, dimensions);
  wg_predicate_add_term (predicate, term);
  return predicate;
}

static WgCondition
get_dragged_range (const WgScale *scale, double from_position, double to_position)
{
  double from = wg_scale_to_value (scale, from_position), to = wg_scale_to_value (scale, to_position);

  return WG_RANGE (fmin (from, to), fmax (from, to));
}

/* A predicate cannot test a formula. */
static WgPredicate *
create_range_predicate (const WgPlotChart *self, guint panel, const WgGesture *gesture)
{
  const WgMetric *x = self->options.x_metric, *y = self->options.metrics[panel % self->data.n_y_axes];
  const WgScale *scales = &g_array_index (self->data.panel_scales, WgScale, 2 * (gsize) panel);
  WgPredicate *predicate;

  if (x->formula != NULL || y->formula != NULL || x == y || self->data.n_color_metrics > 1)
    return NULL;
  predicate = wg_predicate_new (self->chart.type->selection_source, WG_NAMES (x->name, y->name));
  wg_predicate_add_term (
      predicate, (WgCondition[]){ get_dragged_range (&scales[0], gesture->start.x, gesture->point.x),
                                  get_dragged_range (&scales[1], gesture->start.y, gesture->point.y) });
  return predicate;
}

static gboolean
handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  const WgPlotChart *self = (WgPlotChart *) chart;
  const WgRegion *region = gesture->region;
  const WgPlotPoint *point = region != NULL && region->kind == WG_PLOT_REGION_POINT
                                 ? &g_array_index (self->data.points, WgPlotPoint, region->index)
                                 : NULL;

  if (region == NULL)
    return FALSE;
  if (gesture->kind == WG_GESTURE_CLICK && region->kind != WG_PLOT_REGION_SCATTER)
    {
      WgPlotKey key = point != NULL ? wg_plot_chart_get_observation_key (self, point->observation)
                      : region->kind == WG_PLOT_REGION_LEGEND
                          ? get_color_key (self, region->index)
                          : wg_plot_data_get_datum (&self->data, region->index)->key;

      response->predicate = create_key_predicate (self, &key);
    }
  else if ((gesture->kind == WG_GESTURE_DRAG || gesture->kind == WG_GESTURE_DROP)
           && (point != NULL || region->kind == WG_PLOT_REGION_SCATTER))
    response->predicate =
        create_range_predicate (self, point != NULL ? point->panel : region->index, gesture);
  return response->predicate != NULL;
}

static gboolean
is_available (const WgStudy *study)
{
  return wg_study_find_metric (study, WG_METRIC_RECORDS) != NULL;
}

static void
clear_results (WgChart *chart)
{
  WgPlotChart *self = (WgPlotChart *) chart;
  WgPlotData *data = &self->data;

  for (guint channel = 0; channel < WG_N_CHANNELS; channel++)
    g_clear_pointer (&data->values[channel], wg_tuples_free);
  g_clear_pointer (&data->colors, g_array_unref);
  g_clear_pointer (&data->x_labels, g_ptr_array_unref);
  g_clear_pointer (&data->series_labels, g_ptr_array_unref);
  g_clear_pointer (&data->data, g_array_unref);
  g_clear_pointer (&data->box_values, g_ptr_array_unref);
  g_clear_pointer (&data->group_keys, g_array_unref);
  g_clear_pointer (&data->points, g_array_unref);
  g_clear_pointer (&data->panel_scales, g_array_unref);
  self->data = (WgPlotData){ 0 };
  self->options = (WgPlotOptions){ 0 };
}

void
wg_plot_chart_clear_cache (WgChart *chart)
{
  WgPlotChart *self = (WgPlotChart *) chart;

  self->cached_fields = NULL;
  g_clear_pointer (&self->cached_scope, wg_selection_unref);
  g_clear_pointer (&self->cached_observations, wg_observations_free);
}

static void
set_value_styles (WgChart *chart, const char *option_name, const char *dimension, GArray *styles,
                  gboolean has_colors)
{
  WgChartOption *option = (WgChartOption *) wg_chart_find_option (chart, option_name);

  option->value_styles = styles;
  option->styled_dimension = wg_intern_text (dimension);
  option->has_value_colors = has_colors;
}

static void
run_queries (WgChart *chart)
{
  const WgPlotChart *self = (WgPlotChart *) chart;
  const WgPlotData *data = &self->data;

  wg_plot_chart_run_queries (chart);
  if (chart->message != NULL)
    return;
  for (WgChannel channel = 0; channel < WG_N_CHANNELS; channel++)
    if (self->options.dimensions[channel] != NULL && (channel != WG_CHANNEL_X || data->x_labels != NULL))
      set_value_styles (chart, WG_NAMES ("x", "series", "facet")[channel], self->options.dimensions[channel],
                        wg_study_list_value_styles (chart->study, self->options.dimensions[channel],
                                                    data->values[channel], self->options.baseline),
                        channel == WG_CHANNEL_SERIES && data->n_color_metrics == 1
                            && !wg_plot_chart_has_series_axis (self));
  if (data->n_color_metrics > 1 && data->colors->len == data->n_color_metrics)
    set_value_styles (chart, "metric", WG_METRIC_STYLE_DIMENSION, g_array_copy (data->colors), TRUE);
}

const WgChartType wg_plot_chart = {
  .name = "plot",
  .heading = N_ ("Plot"),
  .selection_source = "plot",
  .supports_baseline = TRUE,
  .is_excluded_from_reports = TRUE,
  .page_area = "figures",
  .instance_size = sizeof (WgPlotChart),
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .clear_study_cache = wg_plot_chart_clear_cache,
  .lay_out = wg_plot_chart_lay_out,
  .get_tooltip = wg_plot_chart_get_tooltip,
  .handle_gesture = handle_gesture,
  .get_data_table = wg_plot_chart_get_data_table,
};
