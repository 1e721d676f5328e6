/* The ranges, ticks and titles of the axes of the plot chart. */
#include <glib/gi18n.h>

#include "charts/types/plot/plot-chart-private.h"
#include "model/base/number-format.h"

#define PADDING 0.05          /* of the range, at an end that is not a limit */
#define SUMMARY_HEADROOM 1.25 /* for the value label above a summary bar */
/* An axis of lines or points starts at 0 if their minimum is below this fraction of their maximum. */
#define ZERO_FRACTION 0.5
#define MAX_NORMALIZED_NAME_LENGTH 40
#define MAX_SWEEP_TICKS 12 /* on a linear scale */

const char *
wg_plot_chart_get_y_unit (const WgPlotChart *self, guint metric)
{
  return self->options.baseline.dimension != NULL
             ? ""
             : wg_metric_get_display_unit (self->options.metrics[metric]);
}

WgInterval
wg_plot_range_apply_limits (WgPlotRange range, const WgPlotAxisOptions *options)
{
  double low = !isnan (options->min) ? options->min : options->is_log ? range.min_positive : range.low;
  double high = !isnan (options->max) ? options->max : range.high;

  if (!isfinite (low + high) || (options->is_log && high <= 0))
    return (WgInterval){ 1, 1 };
  return isnan (options->min) ? (WgInterval){ fmin (low, high), high }
                              : (WgInterval){ low, fmax (low, high) };
}

/* Returns the unit for the title of an axis. The ticks of a log scale have their own prefixes. */
static char *
format_axis_unit (const char *unit, WgPlotRange range, const WgPlotAxisOptions *options, double *factor)
{
  WgInterval limits = wg_plot_range_apply_limits (range, options);

  *factor = 0;
  return options->is_log
             ? NULL
             : wg_format_prefixed_unit (fmax (fabs (limits.low), fabs (limits.high)), unit, factor);
}

static const char *
format_title (const char *name, const char *unit, WgPlotRange range, const WgPlotAxisOptions *options)
{
  double factor;
  g_autofree char *unit_label = format_axis_unit (unit, range, options, &factor);
  g_autofree char *title = NULL;

  if (g_str_equal (name, unit))
    return wg_intern_text (unit_label != NULL && unit_label[0] != '\0' ? unit_label : name);
  if (name[0] == '\0')
    return unit_label != NULL && unit_label[0] != '\0' ? wg_intern_text (unit_label) : NULL;
  /* Omit a unit that the name already states, as in "Cycles". */
  title = wg_format_name_with_unit (name, unit);
  if (unit_label != NULL
      && (factor != 1 || g_strv_contains (WG_NAMES ("s", "B", "Hz", "%", "B/s"), unit_label)))
    {
      g_free (title);
      title = g_strdup_printf ("%s (%s)", name, unit_label);
    }
  return wg_intern_text (title);
}

const char *
wg_plot_chart_get_x_title (const WgPlotChart *self)
{
  const WgPlotOptions *options = &self->options;

  if (options->x_axis.title != NULL)
    return options->x_axis.title[0] != '\0' ? options->x_axis.title : NULL;
  if (options->x_metric != NULL)
    return format_title (wg_plot_chart_get_metric_title (self, options->x_metric),
                         wg_metric_get_display_unit (options->x_metric), self->data.x_range,
                         &options->x_axis);
  /* Names explain themselves, but numbers do not. */
  return wg_values_are_numbers (self->data.values[WG_CHANNEL_X])
             ? wg_plot_chart_get_dimension_title (self, WG_CHANNEL_X)
             : NULL;
}

const char *
wg_plot_chart_get_y_title (const WgPlotChart *self, guint axis)
{
  const WgPlotOptions *options = &self->options;
  const char *name = self->data.n_color_metrics == 1
                         ? wg_plot_chart_get_metric_title (self, options->metrics[axis])
                     : options->table_flags == WG_TABLE_HAS_OUTCOMES ? _ ("Injections")
                                                                     : "";
  g_autofree char *title = NULL;
  const char *baseline;

  if (options->y_axis.title != NULL && self->data.n_y_axes == 1)
    return options->y_axis.title[0] != '\0' ? options->y_axis.title : NULL;
  if (options->baseline.dimension == NULL)
    return format_title (name, wg_plot_chart_get_y_unit (self, axis), self->data.y_ranges[axis],
                         &options->y_axis);
  /* The title of the chart also names the metric. */
  if (self->data.n_y_axes == 1 && g_utf8_strlen (name, -1) > MAX_NORMALIZED_NAME_LENGTH)
    name = "";
  baseline = wg_chart_get_value_label (&self->chart, options->baseline.dimension, options->baseline.value);
  if (name[0] == '\0')
    title = g_strdup_printf (_ ("Relative to %s"), baseline);
  else
    /* Translators: as in "IPC relative to base". */
    title = g_strdup_printf (_ ("%1$s relative to %2$s"), name, baseline);
  return wg_intern_text (title);
}

/* The user's title does not follow the prefix, so then the ticks state the unit. */
static double
get_unit_factor (const char *unit, WgPlotRange range, const WgPlotAxisOptions *options)
{
  double factor;

  g_free (format_axis_unit (unit, range, options, &factor));
  return options->title != NULL && factor != 1 ? 0 : factor;
}

char *
wg_plot_chart_format_value (const WgPlotChart *self, guint axis, double value)
{
  const char *unit = wg_plot_chart_get_y_unit (self, axis);
  double factor = get_unit_factor (unit, self->data.y_ranges[axis], &self->options.y_axis);

  if (self->options.baseline.dimension != NULL && fabs (value) >= 0.1 && fabs (value) < 10)
    return wg_format_fixed (value, 2);
  return factor > 0 ? wg_format_quantity (value / factor, "") : wg_format_quantity (value, unit);
}

static WgAxis
create_numeric_axis (WgPlotRange range, const WgPlotAxisOptions *options, const char *unit,
                     gboolean starts_at_zero)
{
  WgInterval limits = wg_plot_range_apply_limits (range, options);
  WgAxis axis = { { limits.low, limits.high, options->is_log ? WG_SCALE_LOG : WG_SCALE_LINEAR },
                  unit,
                  .has_exact_range = TRUE,
                  .unit_factor = get_unit_factor (unit, range, options),
                  .has_line = TRUE };
  double padding;

  if (options->is_log)
    {
      padding = limits.high > limits.low ? pow (limits.high / limits.low, PADDING) : 2;
      limits = (WgInterval){ starts_at_zero ? pow (10, floor (log10 (limits.low / padding)))
                                            : limits.low / padding,
                             limits.high * padding };
    }
  else
    {
      if (starts_at_zero)
        limits = (WgInterval){ fmin (limits.low, 0), fmax (limits.high, 0) };
      padding = limits.high > limits.low ? PADDING * (limits.high - limits.low)
                : limits.high != 0       ? fabs (limits.high) / 2
                                         : 1;
      limits = (WgInterval){ limits.low - (starts_at_zero && limits.low == 0 ? 0 : padding),
                             limits.high + padding };
    }
  axis.scale.low = isnan (options->min) ? limits.low : options->min;
  axis.scale.high = isnan (options->max) ? limits.high : options->max;
  return axis;
}

static WgAxis
create_y_axis (const WgPlotChart *self, guint index)
{
  const WgPlotOptions *options = &self->options;
  WgPlotRange range = self->data.y_ranges[index];
  gboolean has_bars = options->mark == WG_MARK_BAR || options->mark == WG_MARK_STACK;
  const char *unit = wg_plot_chart_get_y_unit (self, index);
  gboolean is_percentage = g_str_equal (unit, "%") && range.high <= 100 + 1e-6;
  WgAxis axis;

  if (options->baseline.dimension != NULL)
    wg_plot_range_add (&range, 1);
  for (guint i = 0;
       i < self->data.data->len && options->mark == WG_MARK_BAR && options->summary != WG_SUMMARY_NONE; i++)
    {
      const WgPlotDatum *datum = wg_plot_data_get_datum (&self->data, i);

      if (wg_plot_chart_is_summary (self, datum) && datum->key.panel % self->data.n_y_axes == index)
        wg_plot_range_add (&range, SUMMARY_HEADROOM * fmax (datum->value, datum->interval.high));
    }
  axis = create_numeric_axis (range, &options->y_axis, unit,
                              has_bars
                                  || (!options->y_axis.is_log && options->x_metric == NULL && range.low >= 0
                                      && range.low < ZERO_FRACTION * range.high));
  axis.unit_factor = get_unit_factor (unit, self->data.y_ranges[index], &options->y_axis);
  if (is_percentage && isnan (options->y_axis.max) && axis.scale.low < 100)
    axis.scale.high = fmin (axis.scale.high, 100);
  return axis;
}

static char *
format_sweep_value (WgValue value, gboolean uses_binary_prefix)
{
  double number = wg_value_to_number (value);
  int power = uses_binary_prefix && number >= 1 ? (int) fmin (log2 (number) / 10, 5) : 0;

  if (power == 0)
    return wg_value_is_integer (value) && fabs (number) < 1e4 ? g_strdup (wg_value_to_text (value))
           : number >= 1e4 && fmod (number, 1000) == 0 && number < 1e18
                   && fmod (number, pow (10, floor (log10 (number)) - 2)) == 0
               ? wg_format_compact (number, "")
               : wg_format_full (number, "");
  return g_strdup_printf ("%.0f%c", number / pow (1024, power), " KMGTP"[power]);
}

static void
set_sweep_ticks (WgAxis *axis, const WgTuples *values, GPtrArray *tick_labels)
{
  g_autofree guint *order = wg_tuples_get_sorted_indices (values);
  gboolean uses_binary_prefixes = axis->scale.high > 16384;

  for (guint i = 0; i < values->length; i++)
    uses_binary_prefixes &= fmod (log2 (wg_value_to_number (wg_tuples_get (values, i)[0])), 1) == 0;
  g_ptr_array_set_size (tick_labels, 0);
  for (guint i = 0; i < values->length; i++)
    {
      WgValue value = wg_tuples_get (values, order[i])[0];

      if (wg_value_to_number (value) < axis->scale.low || wg_value_to_number (value) > axis->scale.high)
        continue;
      axis->ticks[axis->n_ticks++] = wg_value_to_number (value);
      g_ptr_array_add (tick_labels, format_sweep_value (value, uses_binary_prefixes));
    }
  axis->has_explicit_ticks = TRUE;
  axis->tick_labels = (const char *const *) tick_labels->pdata;
}

static WgAxis
create_category_axis (const GPtrArray *labels)
{
  return (WgAxis){ { 0, labels->len, WG_SCALE_BAND },
                   .categories = (const char *const *) labels->pdata,
                   .has_line = TRUE };
}

static WgAxis
create_x_axis (const WgPlotChart *self, GPtrArray *tick_labels)
{
  const WgPlotOptions *options = &self->options;
  const WgPlotData *data = &self->data;
  const WgTuples *values = data->values[WG_CHANNEL_X];
  WgAxis axis =
      data->x_labels != NULL
          ? create_category_axis (data->x_labels)
          : create_numeric_axis (
              data->x_range, &options->x_axis,
              options->x_metric != NULL ? wg_metric_get_display_unit (options->x_metric) : "", FALSE);

  axis.hides_grid = options->x_metric == NULL;
  if (options->mark == WG_MARK_STACK && data->n_slots > 1)
    {
      axis.subcategories = (const char *const *) data->series_labels->pdata;
      axis.n_subcategories = data->n_slots;
    }
  if (data->x_labels != NULL || options->x_metric != NULL)
    return axis;
  axis.min_tick_step = wg_value_is_integer (wg_tuples_get (values, values->length - 1)[0])
                       && data->x_range.high - data->x_range.low >= 2;
  if (options->x_axis.is_log ? values->length <= WG_MAX_TICKS
                             : values->length <= MAX_SWEEP_TICKS && !wg_values_are_exponential (values))
    set_sweep_ticks (&axis, values, tick_labels);
  return axis;
}

void
wg_plot_chart_lay_out_axes (const WgPlotChart *self, WgPlotPanel *panel, const WgScene *scene, WgRect bounds,
                            GPtrArray *tick_labels)
{
  gboolean is_cell = self->options.mark == WG_MARK_CELL;
  WgAxis x = create_x_axis (self, tick_labels);
  WgAxis y = is_cell ? create_category_axis (self->data.series_labels)
                     : create_y_axis (self, panel->index % self->data.n_y_axes);

  x.has_line = y.has_line = !is_cell;
  panel->plot = panel->is_horizontal ? (WgPlot){ y, x } : (WgPlot){ x, y };
  wg_plot_lay_out (&panel->plot, scene, bounds);
}
