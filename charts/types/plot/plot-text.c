/* The labels, title, tooltips and data table of the plot chart. */
#include <glib/gi18n.h>

#include "charts/core/kernel-label.h"
#include "charts/types/plot/plot-chart-private.h"
#include "model/analysis/glossary.h"
#include "model/base/number-format.h"
#include "model/gpu/dimension-registry.h"

#define MIN_WORD_LENGTH 3
#define MAX_TITLE_METRICS 3

const char *
wg_plot_get_dimension_label (WgTableFlags table_flags, const char *name)
{
  /* A user's column or parameter named "variant" is not a template instantiation. */
  if (table_flags == WG_TABLE_HAS_MEASUREMENTS || g_str_equal (name, WG_DIMENSION_VARIANT))
    return name;
  if (g_str_equal (name, WG_DIMENSION_FAMILY))
    return _ ("kernel overload");
  return g_str_equal (name, WG_DIMENSION_TEMPLATE) ? _ ("kernel template") : wg_dimension_get_label (name);
}

const char *
wg_plot_chart_get_dimension_label (const WgPlotChart *self, WgChannel channel)
{
  return wg_plot_get_dimension_label (self->options.table_flags, self->options.dimensions[channel]);
}

/* Returns TRUE if @name starts with a word, and not with a symbol such as "n", "dt" or "nnz". */
static gboolean
starts_with_word (const char *name)
{
  gsize length = strspn (name, "abcdefghijklmnopqrstuvwxyz");

  return length >= MIN_WORD_LENGTH && strchr (" _", name[length]) != NULL
         && strcspn (name, "aeiouy") < length;
}

/* Returns @name with spaces for underscores, unless it is a counter such as "dram__bytes.sum". */
static const char *
format_words (const char *name)
{
  g_autofree char *words = g_strdelimit (g_strdup (name), "_", ' ');

  return strchr (name, '.') == NULL && strstr (name, "__") == NULL ? wg_intern_text (words) : name;
}

/* Returns "Batch size" for "batch_size", and "Time (ms)" for "time_ms". */
static const char *
format_title (const char *name)
{
  static const char *const units[][2] = { { "ms", "ms" }, { "us", "µs" }, { "ns", "ns" }, { "bytes", "B" },
                                          { "kb", "KB" }, { "mb", "MB" }, { "gb", "GB" }, { "pct", "%" } };
  const char *words = format_words (name), *space = strrchr (words, ' ');
  g_autofree char *title = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (units) && space != NULL && title == NULL; i++)
    if (g_str_equal (space + 1, units[i][0]) && strstr (words, " per ") == NULL)
      title = g_strdup_printf ("%.*s (%s)", (int) (space - words), words, units[i][1]);
  if (title == NULL)
    title = g_strdup (words);
  if (starts_with_word (title))
    title[0] = g_ascii_toupper (title[0]);
  return wg_intern_text (title);
}

/* Returns the name of the dimension of @channel within a sentence. */
static const char *
get_dimension_phrase (const WgPlotChart *self, WgChannel channel)
{
  const char *name = self->options.dimensions[channel];
  g_autofree char *phrase = NULL;

  if (g_ascii_strcasecmp (name, "n") != 0 || !wg_values_are_numbers (self->data.values[channel]))
    return format_words (wg_plot_chart_get_dimension_label (self, channel));
  /* Translators: %s is "n" or "N". */
  phrase = g_strdup_printf (_ ("problem size %s"), name);
  return wg_intern_text (phrase);
}

const char *
wg_plot_chart_get_dimension_title (const WgPlotChart *self, WgChannel channel)
{
  if (self->options.table_flags == WG_TABLE_HAS_OUTCOMES
      && g_str_equal (self->options.dimensions[channel], WG_DIMENSION_BIT))
    return _ ("Bit position");
  return format_title (get_dimension_phrase (self, channel));
}

const char *
wg_plot_chart_get_value_label (const WgPlotChart *self, WgChannel channel, guint index)
{
  const WgTuples *values = self->data.values[channel];
  const char *dimension = self->options.dimensions[channel];

  if (dimension == NULL)
    return "";
  if (index == values->length)
    return self->options.summary == WG_SUMMARY_MEAN ? _ ("mean") : _ ("geomean");
  return wg_abbreviate_name (
      wg_chart_get_value_label (&self->chart, dimension, wg_tuples_get (values, index)[0]));
}

const char *
wg_plot_chart_get_legend_label (const WgPlotChart *self, WgChannel channel, guint index)
{
  const char *label = wg_plot_chart_get_value_label (self, channel, index);
  g_autofree char *text = NULL;

  if (!wg_value_is_number (wg_value_from_text (label)))
    return label;
  text = g_strconcat (wg_plot_chart_get_dimension_label (self, channel), " = ", label, NULL);
  return wg_intern_text (text);
}

/* Returns TRUE if @name is @unit without its slashes, as "gflops" is for "GFLOP/s". */
static gboolean
is_name_of_unit (const char *name, const char *unit)
{
  g_autoptr (GString) letters = g_string_new (unit);

  g_string_replace (letters, "/", "", 0);
  return g_ascii_strcasecmp (name, letters->str) == 0;
}

/* Returns TRUE if @text is @unit with a prefix, as in the header "time_ms". */
static gboolean
is_scaled_unit (const char *text, const char *unit)
{
  return unit[0] != '\0' && strlen (text) <= strlen (unit) + 2 && strlen (text) >= strlen (unit)
         && g_ascii_strcasecmp (text + strlen (text) - strlen (unit), unit) == 0;
}

const char *
wg_plot_chart_get_metric_label (const WgPlotChart *self, const WgMetric *metric)
{
  const char *label = wg_study_find_value_label (self->chart.study, WG_METRIC_STYLE_DIMENSION,
                                                 wg_value_from_text (metric->name));
  const char *suffix;
  g_autofree char *name = NULL;

  if (label != NULL)
    return label;
  if (metric->formula != NULL && is_name_of_unit (metric->name, metric->unit))
    return metric->unit;
  /* The unit in a header such as "Time (ms)" is not that of the axis. */
  label = wg_metric_get_label (metric);
  suffix = strrchr (label, '_');
  if (label == metric->name && metric->formula == NULL && suffix != NULL && suffix != label
      && is_scaled_unit (suffix + 1, metric->unit))
    return wg_intern_span (wg_span_from_range (label, suffix));
  suffix = strpbrk (label, "([");
  if (label != metric->name || metric->unit[0] == '\0' || suffix == NULL || suffix == label)
    return label;
  for (const char *next = suffix; next != NULL; next = strpbrk (next + 1, "(["))
    suffix = next;
  name = g_strchomp (g_strndup (label, suffix - label));
  return wg_intern_text (name);
}

static gboolean
has_user_label (const WgPlotChart *self, const WgMetric *metric)
{
  return wg_study_find_value_label (self->chart.study, WG_METRIC_STYLE_DIMENSION,
                                    wg_value_from_text (metric->name))
         != NULL;
}

static const char *
get_metric_phrase (const WgPlotChart *self, const WgMetric *metric)
{
  const char *label = wg_plot_chart_get_metric_label (self, metric);

  return has_user_label (self, metric) || label == metric->unit ? label : format_title (label);
}

/* The title of the chart says which IPC it is. */
const char *
wg_plot_chart_get_metric_title (const WgPlotChart *self, const WgMetric *metric)
{
  gboolean is_ipc =
      g_str_equal (metric->name, "ipc")
      || (g_str_has_suffix (metric->name, "_ipc") && wg_metric_get_label (metric) != metric->name);

  return is_ipc && self->options.n_metrics == 1 && !has_user_label (self, metric)
             ? _ ("IPC")
             : get_metric_phrase (self, metric);
}

static GString *
join_metric_phrases (const WgPlotChart *self)
{
  const WgPlotOptions *options = &self->options;
  GString *text = g_string_new (NULL);

  if (options->n_metrics > MAX_TITLE_METRICS)
    g_string_printf (text, ngettext ("%u metric", "%u metrics", options->n_metrics), options->n_metrics);
  for (guint i = 0; i < options->n_metrics && options->n_metrics <= MAX_TITLE_METRICS; i++)
    g_string_append_printf (text, "%s%s",
                            /* Translators: precedes the last name of a list. */
                            i == 0                       ? ""
                            : i + 1 < options->n_metrics ? ", "
                                                         : _ (" and "),
                            options->n_metrics == 1
                                ? get_metric_phrase (self, options->metrics[i])
                                : wg_plot_chart_get_metric_label (self, options->metrics[i]));
  return text;
}

void
wg_plot_chart_set_title (WgPlotChart *self)
{
  const WgPlotOptions *options = &self->options;
  g_autoptr (GString) metrics = join_metric_phrases (self);
  g_autofree char *title = NULL;

  if (options->mark == WG_MARK_STACK && options->n_metrics > 1
      && options->table_flags == WG_TABLE_HAS_OUTCOMES)
    g_string_assign (metrics, _ ("Outcomes"));
  if (options->x_metric != NULL)
    title = g_strdup_printf (_ ("%1$s against %2$s"), metrics->str,
                             wg_plot_chart_get_metric_label (self, options->x_metric));
  else if (options->mark == WG_MARK_CELL && options->dimensions[WG_CHANNEL_SERIES] != NULL)
    /* Translators: as in "SDC rate by layer and bit". */
    title = g_strdup_printf (_ ("%1$s by %2$s and %3$s"), metrics->str,
                             get_dimension_phrase (self, WG_CHANNEL_SERIES),
                             get_dimension_phrase (self, WG_CHANNEL_X));
  else
    /* Translators: as in "IPC by benchmark". */
    title = g_strdup_printf (_ ("%1$s by %2$s"), metrics->str, get_dimension_phrase (self, WG_CHANNEL_X));
  self->chart.title = wg_intern_text (title);
}

static GString *
format_key (const WgPlotChart *self, const WgPlotKey *key)
{
  GString *text = g_string_new (NULL);

  for (guint channel = 0; channel < WG_N_CHANNELS; channel++)
    if (self->options.dimensions[channel] != NULL)
      g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "",
                              wg_plot_chart_get_legend_label (self, channel, key->indices[channel]));
  return text;
}

static void
append_quantity (GString *text, const char *label, double value, const char *unit)
{
  g_autofree char *quantity = wg_format_full (value, unit);

  if (!isnan (value))
    g_string_append_printf (text, "%s%s: %s", text->len > 0 ? "\n" : "", label, quantity);
}

static void
append_interval (GString *text, const char *label, double low, double high, const char *unit)
{
  g_autofree char *low_text = wg_format_quantity (low, unit), *high_text = wg_format_quantity (high, unit);

  if (!isnan (low))
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("%1$s: %2$s to %3$s"), label, low_text,
                            high_text);
}

static char *
format_datum (const WgPlotChart *self, const WgPlotDatum *datum)
{
  const WgMetric *metric = self->options.metrics[datum->key.metric];
  const char *label = wg_plot_chart_get_metric_label (self, metric),
             *unit = wg_plot_chart_get_y_unit (self, datum->key.metric);
  gboolean is_normalized = self->options.baseline.dimension != NULL;
  GString *text = format_key (self, &datum->key);

  append_quantity (text, datum->observations != NULL ? _ ("Median") : label,
                   is_normalized ? datum->raw_value : datum->value, wg_metric_get_display_unit (metric));
  if (is_normalized && !isnan (datum->value))
    {
      /* A segment of a stack is a share of the baseline, not a speedup. */
      g_autofree char *ratio = wg_format_baseline_ratio (
          datum->value, self->options.mark == WG_MARK_STACK ? &(WgMetric){ "", .unit = "" } : metric);

      g_string_append_printf (g_string_append_c (text, '\n'), _ ("Compared with the baseline: %s"), ratio);
    }
  /* xgettext:no-c-format */
  append_interval (text, _ ("95% interval"), datum->interval.low, datum->interval.high, unit);
  if (datum->observations != NULL && datum->observations->len > 0)
    {
      WgBoxStatistics box = wg_plot_datum_get_box (datum);

      append_interval (text, _ ("Quartiles"), box.lower_quartile, box.upper_quartile, unit);
      append_interval (text, _ ("Whiskers"), box.low_whisker, box.high_whisker, unit);
    }
  append_quantity (text, _ ("Sample size"), round (datum->sample_size), "");
  return g_string_free (text, FALSE);
}

static char *
format_observation (const WgPlotChart *self, guint index)
{
  const WgPlotOptions *options = &self->options;
  WgPlotKey key = wg_plot_chart_get_observation_key (self, index);
  GString *text = format_key (self, &key);

  for (guint i = 0; i <= options->n_metrics; i++)
    {
      const WgMetric *metric = i < options->n_metrics ? options->metrics[i] : options->x_metric;

      append_quantity (text, wg_plot_chart_get_metric_label (self, metric),
                       wg_observations_get_values (self->data.observations, index)[i],
                       wg_metric_get_display_unit (metric));
    }
  return g_string_free (text, FALSE);
}

char *
wg_plot_chart_get_tooltip (WgChart *chart, const WgRegion *region)
{
  const WgPlotChart *self = (WgPlotChart *) chart;
  const WgPlotData *data = &self->data;
  GString *text;

  if (region->kind == WG_PLOT_REGION_DATUM)
    return format_datum (self, wg_plot_data_get_datum (data, region->index));
  if (region->kind == WG_PLOT_REGION_LEGEND)
    return g_strdup (wg_value_styles_get_at (data->colors, region->index)->label);
  if (region->kind == WG_PLOT_REGION_POINT)
    return format_observation (self, g_array_index (data->points, WgPlotPoint, region->index).observation);
  text = g_string_new (chart->title);
  append_quantity (text, _ ("Points"), data->points->len, "");
  return g_string_free (text, FALSE);
}

static void
add_key_cells (WgDataTable *table, const WgPlotChart *self, const WgPlotKey *key)
{
  for (guint channel = 0; channel < WG_N_CHANNELS; channel++)
    {
      const WgTuples *values = self->data.values[channel];

      if (self->options.dimensions[channel] != NULL)
        wg_data_table_add_value (table,
                                 key->indices[channel] < values->length
                                     ? wg_tuples_get (values, key->indices[channel])[0]
                                     : wg_value_from_text (wg_summary_to_text (self->options.summary)));
    }
}

static void
add_observations (WgDataTable *table, const WgPlotChart *self)
{
  const WgPlotOptions *options = &self->options;

  wg_data_table_add_column (table, "%s", options->x_metric->name);
  for (guint i = 0; i < options->n_metrics; i++)
    wg_data_table_add_column (table, "%s", options->metrics[i]->name);
  for (guint i = 0; i < wg_observations_get_count (self->data.observations); i++)
    {
      WgPlotKey key = wg_plot_chart_get_observation_key (self, i);

      add_key_cells (table, self, &key);
      for (guint j = 0; j <= options->n_metrics; j++)
        wg_data_table_add_number (table, wg_observations_get_values (self->data.observations,
                                                                     i)[j > 0 ? j - 1 : options->n_metrics]);
    }
}

static void
add_data (WgDataTable *table, const WgPlotChart *self)
{
  static const char *const columns[] = { "metric", "unit", "value",          "low",
                                         "high",   "n",    "lower_quartile", "upper_quartile" };
  gboolean is_box = self->options.mark == WG_MARK_BOX;
  guint n_columns = G_N_ELEMENTS (columns) - (is_box ? 0 : 2);

  for (guint i = 0; i < n_columns; i++)
    wg_data_table_add_column (table, "%s", columns[i]);
  for (guint i = 0; i < self->data.data->len; i++)
    {
      const WgPlotDatum *datum = wg_plot_data_get_datum (&self->data, i);
      const WgMetric *metric = self->options.metrics[datum->key.metric];
      WgBoxStatistics box =
          is_box && isfinite (datum->value)
              ? wg_plot_datum_get_box (datum)
              : (WgBoxStatistics){ datum->interval.low, NAN, NAN, NAN, datum->interval.high };
      double numbers[] = { datum->value,       box.low_whisker,    box.high_whisker,
                           datum->sample_size, box.lower_quartile, box.upper_quartile };

      add_key_cells (table, self, &datum->key);
      wg_data_table_add_text (table, metric->name);
      wg_data_table_add_text (table, self->options.baseline.dimension != NULL ? "" : metric->unit);
      for (guint j = 0; j < n_columns - 2; j++)
        wg_data_table_add_number (table, numbers[j]);
    }
}

WgDataTable *
wg_plot_chart_get_data_table (WgChart *chart)
{
  const WgPlotChart *self = (WgPlotChart *) chart;
  WgDataTable *table = wg_data_table_new (NULL);

  for (guint channel = 0; channel < WG_N_CHANNELS; channel++)
    if (self->options.dimensions[channel] != NULL)
      wg_data_table_add_column (table, "%s", self->options.dimensions[channel]);
  (self->options.x_metric != NULL ? add_observations : add_data) (table, self);
  return table;
}
