/* Declares the options of the plot chart, and resolves them into WgPlotOptions. */
#include <glib/gi18n.h>

#include "charts/core/rates.h"
#include "charts/types/plot/plot-chart-private.h"
#include "model/gpu/count-metrics.h"
#include "model/gpu/dimension-registry.h"

/* A sweep of times that spans at least this factor is drawn with two log scales. */
#define MIN_LOG_TIME_RATIO 100
#define MAX_BASELINE_VALUES 100 /* offered per dimension */

static const WgOptionValue channels[WG_N_CHANNELS] = { { "x", N_ ("X") },
                                                       { "series", N_ ("Series") },
                                                       { "facet", N_ ("Facet") } };

/* These lists are in the order of their enumerations. */
static const WgOptionValue marks[] = { { "line", NC_ ("mark", "Lines") },
                                       { "point", NC_ ("mark", "Points") },
                                       { "bar", NC_ ("mark", "Bars") },
                                       { "stack", NC_ ("mark", "Stacks") },
                                       { "box", NC_ ("mark", "Boxes") },
                                       { "cell", NC_ ("mark", "Cells") },
                                       { NULL } };
static const WgOptionValue aggregation_modes[] = { { "own", N_ ("Automatic") },
                                                   { "per-launch", N_ ("Per launch") },
                                                   { "total", N_ ("Total") },
                                                   { "mean", N_ ("Unweighted mean") },
                                                   { "min", N_ ("Minimum") },
                                                   { "max", N_ ("Maximum") },
                                                   { NULL } };
static const WgOptionValue summaries[] = {
  { "none", N_ ("None") }, { "mean", N_ ("Mean") }, { "geomean", N_ ("Geometric mean") }, { NULL }
};
static const WgOptionValue directions[] = {
  { "auto", N_ ("Automatic") }, { "vertical", N_ ("Vertical") }, { "horizontal", N_ ("Horizontal") }, { NULL }
};
static const WgOptionValue legend_positions[] = { { "auto", N_ ("Automatic") }, { "top", N_ ("Top") },
                                                  { "bottom", N_ ("Bottom") },  { "right", N_ ("Right") },
                                                  { "none", N_ ("None") },      { NULL } };

/* The dimensions that classify injections, in order of preference, with menu labels that distinguish them. */
static const WgOptionValue outcome_dimensions[] = {
  { WG_DIMENSION_SEVERITY, N_ ("outcome") },
  { WG_DIMENSION_CLASS, N_ ("outcome, all SDCs together") },
  { WG_DIMENSION_OUTCOME, N_ ("outcome as written in the file") },
  { WG_DIMENSION_VERDICT, N_ ("outcome, ignoring the error threshold") }
};

/* Returns the index of the effective value. */
static guint
add_enum_option (WgChart *chart, const char *name, const char *label, WgOptionLocation location,
                 const WgOptionValue *values, guint default_index)
{
  WgChartOption *option = wg_chart_add_option (chart, name, label, WG_CHART_OPTION_ENUM, location);

  for (const WgOptionValue *value = values; value->value != NULL; value++)
    wg_chart_option_add_value (
        option, value->value, values == marks ? g_dpgettext2 (NULL, "mark", value->label) : _ (value->label));
  return (guint) wg_chart_option_find_value (
      option, wg_chart_resolve_option (chart, option, values[default_index].value));
}

/* Stores the explicit dimension of each channel, or NULL, in @dimensions. */
static void
get_explicit_dimensions (const WgChart *chart, const char **dimensions)
{
  const char *by = wg_chart_get_explicit_option (chart, "by");
  g_auto (GStrv) names = g_strsplit (by != NULL ? by : "", ",", WG_N_CHANNELS);

  for (guint i = 0; i < WG_N_CHANNELS; i++)
    {
      dimensions[i] = wg_chart_get_explicit_option (chart, channels[i].value);
      if (dimensions[i] == NULL && i < g_strv_length (names))
        dimensions[i] = wg_intern_text (names[i]);
    }
}

static WgTableFlags
select_tables (const WgStudy *study, const char *const *metric_names, const char *const *dimensions)
{
  WgTableFlags table_flags = 0;

  for (; *metric_names != NULL; metric_names++)
    {
      const WgStudyMetric *metric = wg_study_find_metric (study, *metric_names);

      /* Launches and lines hold the same quantity, so only one kind is read; a formula may need both. */
      if (metric != NULL)
        table_flags |= metric->metric.formula != NULL
                           ? metric->table_flags
                           : wg_plot_select_tables (study, metric->table_flags, dimensions);
    }
  return table_flags != 0 ? table_flags : wg_plot_select_tables (study, WG_TABLE_ANY, dimensions);
}

/* The dimension "family" differs from "template" only if kernels are overloaded. */
static gboolean
is_redundant (const WgStudy *study, WgTableFlags table_flags, const char *name)
{
  g_autoptr (WgTuples) families = NULL;
  g_autoptr (WgTuples) templates = NULL;

  if (!g_str_equal (name, WG_DIMENSION_FAMILY))
    return FALSE;
  families = wg_study_list_values (study, table_flags, name, G_MAXUINT);
  templates = wg_study_list_values (study, table_flags, WG_DIMENSION_TEMPLATE, G_MAXUINT);
  return families->length == templates->length;
}

/* Returns the number of distinct pairs of the columns @first and @second of @groups. */
static guint
count_pairs (const WgTuples *groups, guint first, guint second)
{
  g_autoptr (WgTuples) pairs = wg_tuples_new (2);

  for (guint i = 0; i < groups->length; i++)
    wg_tuples_add (pairs, (WgValue[]){ wg_tuples_get (groups, i)[first], wg_tuples_get (groups, i)[second] });
  return pairs->length;
}

/* Returns the names of the outcome_dimensions that group the injections exactly like an earlier one. */
static GPtrArray *
list_duplicate_outcome_dimensions (const WgPlotChart *self)
{
  const char *names[G_N_ELEMENTS (outcome_dimensions) + 1] = { NULL };
  GPtrArray *duplicates = g_ptr_array_new ();
  g_autoptr (WgResult) result = NULL;

  if (self->options.table_flags != WG_TABLE_HAS_OUTCOMES)
    return duplicates;
  for (guint i = 0; i < G_N_ELEMENTS (outcome_dimensions); i++)
    names[i] = outcome_dimensions[i].value;
  result = wg_query_run (
      &(WgQuery){ names, WG_NAMES (WG_METRIC_INJECTIONS), .table_flags = WG_TABLE_HAS_OUTCOMES },
      self->chart.study);
  for (guint i = 0; names[i] != NULL; i++)
    for (guint j = 0; j < i; j++)
      if (count_pairs (result->groups, i, j) == count_pairs (result->groups, i, i)
          && count_pairs (result->groups, i, j) == count_pairs (result->groups, j, j))
        g_ptr_array_add (duplicates, (gpointer) names[i]);
  return duplicates;
}

static const char *
get_menu_label (WgTableFlags table_flags, const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (outcome_dimensions) && table_flags == WG_TABLE_HAS_OUTCOMES; i++)
    if (g_str_equal (outcome_dimensions[i].value, name))
      return _ (outcome_dimensions[i].label);
  return wg_plot_get_dimension_label (table_flags, name);
}

static void
add_channel_values (WgChartOption *option, const WgPlotChart *self, WgChannel channel,
                    const char *const *required_names, GPtrArray *duplicate_names)
{
  const WgStudy *study = self->chart.study;
  WgTableFlags table_flags = self->options.table_flags;
  g_autoptr (GPtrArray) dimensions = wg_study_list_dimensions (study, table_flags);

  if (channel != WG_CHANNEL_X)
    wg_chart_option_add_value (option, "none", _ ("None"));
  for (guint i = 0; i < dimensions->len; i++)
    {
      const char *name = dimensions->pdata[i];
      gboolean is_used = FALSE;

      for (guint j = 0; j < channel; j++)
        is_used |= g_strcmp0 (self->options.dimensions[j], name) == 0;
      if (!is_used
          && (g_strcmp0 (required_names[0], name) == 0 || g_strcmp0 (required_names[1], name) == 0
              || (wg_study_has_multiple_values (study, table_flags, name)
                  && !is_redundant (study, table_flags, name)
                  && !g_ptr_array_find_with_equal_func (duplicate_names, name, g_str_equal, NULL))))
        wg_chart_option_add_value (option, name, get_menu_label (table_flags, name));
    }
  for (guint i = 0; i < study->metrics->len && channel == WG_CHANNEL_X; i++)
    {
      const WgStudyMetric *metric = wg_study_get_metric (study, i);

      if ((metric->table_flags & table_flags & ~WG_TABLE_HAS_OUTCOMES) != 0
          && wg_count_metric_find (metric->metric.name) == NULL
          && wg_chart_option_find_value (option, metric->metric.name) < 0)
        wg_chart_option_add_value (option, metric->metric.name, metric->metric.name);
    }
}

/* The option "by" lists the defaults of the three channel options. */
static void
add_channel_options (WgPlotChart *self, const char *const *explicit_dimensions,
                     const char *const *metric_names)
{
  WgChart *chart = &self->chart;
  WgChartOption *by_option =
      wg_chart_add_option (chart, "by", _ ("Group by"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_HIDDEN);
  const char *explicit_by = wg_chart_get_explicit_option (chart, "by");
  g_auto (GStrv) by_names = g_strsplit (explicit_by != NULL ? explicit_by : "", ",", WG_N_CHANNELS);
  g_autoptr (GString) valid_by = g_string_new (NULL);
  g_autoptr (GPtrArray) duplicate_names = list_duplicate_outcome_dimensions (self);
  const char *defaults[WG_N_CHANNELS];

  wg_plot_select_dimensions (chart->study, self->options.table_flags, metric_names, defaults);
  /* If the user moves the default series to x, the two are swapped. */
  if (defaults[WG_CHANNEL_SERIES] != NULL && explicit_dimensions[WG_CHANNEL_X] == defaults[WG_CHANNEL_SERIES])
    defaults[WG_CHANNEL_SERIES] = defaults[WG_CHANNEL_X];
  for (guint i = 0; i < WG_N_CHANNELS; i++)
    {
      WgChartOption *option = wg_chart_add_option (chart, channels[i].value, _ (channels[i].label),
                                                   WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_HEADER);
      const char *default_name = explicit_by == NULL            ? defaults[i]
                                 : i < g_strv_length (by_names) ? by_names[i]
                                                                : NULL;
      const char *name;

      add_channel_values (option, self, i, (const char *const[]){ explicit_dimensions[i], default_name },
                          duplicate_names);
      name = wg_chart_resolve_option (chart, option, default_name);
      self->options.dimensions[i] = i == WG_CHANNEL_X || g_strcmp0 (name, "none") != 0 ? name : NULL;
      /* An invalid dimension in "by" is reported with the valid ones. */
      if (explicit_by != NULL && default_name != NULL && wg_chart_option_find_value (option, default_name) < 0
          && wg_chart_get_explicit_option (chart, option->name) == NULL
          && by_option->allowed_values->len == 0)
        g_array_append_vals (by_option->allowed_values, option->allowed_values->data,
                             option->allowed_values->len);
      g_string_append_printf (valid_by, "%s%s", i > 0 ? "," : "", name != NULL ? name : "");
    }
  while (g_str_has_suffix (valid_by->str, ",none"))
    g_string_truncate (valid_by, valid_by->len - strlen (",none"));
  wg_chart_resolve_option (chart, by_option, valid_by->str);
}

static void
add_metric (WgPlotChart *self, const char *name)
{
  const WgMetric *metric = &wg_study_find_metric (self->chart.study, name)->metric;

  for (guint i = 0; i < self->options.n_metrics; i++)
    if (self->options.metrics[i] == metric)
      return;
  if (self->options.n_metrics < WG_MAX_PLOT_METRICS)
    self->options.metrics[self->options.n_metrics++] = metric;
  else
    wg_chart_add_footnote (&self->chart, _ ("%s is omitted: too many axes or series"), name);
}

/* Returns TRUE if the metrics are outcome rates that add up to 100%. */
static gboolean
are_all_outcomes (const WgPlotOptions *options)
{
  guint severities = 0;

  for (guint i = 0; i < options->n_metrics; i++)
    {
      const WgOutcomeRate *rate = wg_outcome_rate_find (options->metrics[i]->name);

      if (rate == NULL || (severities & rate->severities) != 0)
        return FALSE;
      severities |= rate->severities;
    }
  return severities == WG_RATED_SEVERITIES;
}

static WgMarkType
get_default_mark (const WgPlotChart *self)
{
  const WgPlotOptions *options = &self->options;
  const char *x = options->dimensions[WG_CHANNEL_X];
  g_autoptr (WgTuples) values = wg_study_list_values (self->chart.study, options->table_flags, x, 100);

  if (are_all_outcomes (options))
    return WG_MARK_STACK;
  if (wg_plot_is_continuous (self->chart.study, options->table_flags, x))
    return WG_MARK_POINT;
  if (values->length > 2 && wg_values_are_numbers (values))
    return WG_MARK_LINE;
  return WG_MARK_BAR;
}

/* A stack of one outcome rate is completed with the other outcomes. */
static void
add_remaining_outcomes (WgPlotChart *self)
{
  const WgOutcomeRate *first_rate = wg_outcome_rate_find (self->options.metrics[0]->name);
  guint severities = first_rate != NULL ? first_rate->severities : 0;

  for (const WgOutcomeRate *rate = wg_outcome_rates; severities != 0 && rate->metric != NULL; rate++)
    if ((rate->severities & severities) == 0
        && wg_study_find_metric (self->chart.study, rate->metric) != NULL)
      {
        add_metric (self, rate->metric);
        severities |= rate->severities;
      }
}

static void
add_mark_option (WgPlotChart *self)
{
  WgPlotOptions *options = &self->options;
  const char *x = options->dimensions[WG_CHANNEL_X];
  const WgStudyMetric *x_metric = wg_study_find_metric (self->chart.study, x);
  gboolean is_dimension = wg_study_has_values (self->chart.study, options->table_flags, x);

  options->mark = add_enum_option (&self->chart, "mark", _ ("Mark"), WG_OPTION_LOCATION_HEADER, marks,
                                   get_default_mark (self));
  if (x_metric != NULL && (options->table_flags & WG_TABLE_HAS_OUTCOMES) == 0
      && (options->mark == WG_MARK_POINT || !is_dimension))
    {
      options->x_metric = &x_metric->metric;
      options->dimensions[WG_CHANNEL_X] = NULL;
      if (options->mark != WG_MARK_POINT)
        wg_chart_add_footnote (&self->chart, _ ("%s is a metric, so each record is drawn as a point"), x);
      options->mark = WG_MARK_POINT;
    }
  if (options->mark == WG_MARK_STACK && options->n_metrics == 1)
    add_remaining_outcomes (self);
}

/* Moves the metrics that the user ordered to the front. */
static void
apply_metric_order (WgPlotChart *self)
{
  const WgPlotOptions unordered = self->options;
  const char *order =
      wg_settings_get (self->chart.study->settings, WG_SETTING_VALUE_ORDER, WG_METRIC_STYLE_DIMENSION);
  g_auto (GStrv) names = g_strsplit (order != NULL ? order : "", WG_LIST_SEPARATOR, -1);
  gboolean is_added[WG_MAX_PLOT_METRICS] = { FALSE };

  /* The terminating NULL matches the remaining metrics. */
  for (guint name = 0, count = 0; count < unordered.n_metrics; name++)
    for (guint i = 0; i < unordered.n_metrics; i++)
      if (!is_added[i] && (names[name] == NULL || g_str_equal (names[name], unordered.metrics[i]->name)))
        {
          is_added[i] = TRUE;
          self->options.metrics[count] = unordered.metrics[i];
          self->options.metric_palette_indices[count++] = i;
        }
}

/* Offers the values of @dimension, and appends each to @baselines. */
static void
add_baseline_values (WgChartOption *option, GArray *baselines, const WgChart *chart, WgTableFlags table_flags,
                     const char *dimension)
{
  g_autoptr (WgTuples) values =
      wg_study_list_values (chart->study, table_flags, dimension, MAX_BASELINE_VALUES);
  g_autoptr (WgTuples) sorted_values = NULL;
  WgBaseline study_baseline = wg_study_get_baseline_value (chart->study);

  if (study_baseline.dimension == dimension)
    wg_tuples_add (values, &study_baseline.value);
  sorted_values = wg_study_sort_values (chart->study, dimension, values, (WgBaseline){ NULL });
  for (guint i = 0; i < sorted_values->length; i++)
    {
      WgBaseline baseline = { dimension, wg_tuples_get (sorted_values, i)[0] };
      g_autofree char *label =
          g_strdup_printf ("%s: %s", wg_plot_get_dimension_label (table_flags, dimension),
                           wg_chart_get_value_label (chart, dimension, baseline.value));

      wg_chart_option_add_value (option, wg_baseline_to_text (baseline), label);
      g_array_append_val (baselines, baseline);
    }
}

/* The default is the baseline of the study. */
static void
add_baseline_option (WgPlotChart *self)
{
  WgChart *chart = &self->chart;
  WgPlotOptions *options = &self->options;
  WgBaseline study_baseline = wg_study_get_baseline_value (chart->study);
  WgChartOption *option = wg_chart_add_option (chart, "baseline", _ ("Baseline"), WG_CHART_OPTION_ENUM,
                                               WG_OPTION_LOCATION_HEADER);
  g_autoptr (GArray) baselines = g_array_new (FALSE, TRUE, sizeof (WgBaseline));
  static const WgChannel channel_order[] = { WG_CHANNEL_SERIES, WG_CHANNEL_X, WG_CHANNEL_FACET };

  wg_chart_option_add_value (option, "none", _ ("None"));
  g_array_set_size (baselines, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (channel_order) && options->x_metric == NULL; i++)
    if (options->dimensions[channel_order[i]] != NULL)
      add_baseline_values (option, baselines, chart, options->table_flags,
                           options->dimensions[channel_order[i]]);
  wg_chart_resolve_option (chart, option, wg_baseline_to_text (study_baseline));
  options->baseline =
      g_array_index (baselines, WgBaseline, wg_chart_option_find_value (option, option->value));
  if (study_baseline.dimension != NULL && option->default_value != wg_baseline_to_text (study_baseline)
      && options->baseline.dimension == NULL)
    wg_chart_add_footnote (chart, _ ("Not normalized, because the plot is not grouped by %s"),
                           study_baseline.dimension);
}

gboolean
wg_plot_chart_add_data_options (WgPlotChart *self)
{
  WgChart *chart = &self->chart;
  WgPlotOptions *options = &self->options;
  const char *explicit_metrics = wg_chart_get_explicit_option (chart, "metric");
  g_auto (GStrv) explicit_names =
      g_strsplit (explicit_metrics != NULL ? explicit_metrics : "", WG_LIST_SEPARATOR, -1);
  g_autoptr (GPtrArray) default_names = NULL;
  g_auto (GStrv) names = NULL;
  const char *explicit_dimensions[WG_N_CHANNELS];

  get_explicit_dimensions (chart, explicit_dimensions);
  options->table_flags =
      select_tables (chart->study, (const char *const *) explicit_names, explicit_dimensions);
  add_channel_options (self, explicit_dimensions, (const char *const *) explicit_names);
  if (options->dimensions[WG_CHANNEL_X] == NULL)
    return FALSE;
  default_names =
      wg_plot_list_default_metrics (chart->study, options->table_flags, options->dimensions,
                                    wg_chart_get_explicit_option (chart, "mark") == NULL
                                        && wg_chart_get_explicit_option (chart, "baseline") == NULL);
  names = wg_chart_add_metric_option (chart, _ ("Y"), WG_CHART_OPTION_METRIC_LIST, WG_TABLE_ANY,
                                      (const char *const *) default_names->pdata);
  for (char **name = names; *name != NULL; name++)
    add_metric (self, *name);
  if (options->n_metrics == 0)
    return FALSE;

  add_mark_option (self);
  apply_metric_order (self);
  add_baseline_option (self);
  if (options->x_metric == NULL && options->mark != WG_MARK_BOX)
    {
      options->aggregation_mode =
          add_enum_option (chart, "combine", _ ("Aggregate"), WG_OPTION_LOCATION_MENU, aggregation_modes, 0);
      options->summary =
          add_enum_option (chart, "summary", _ ("Summary"), WG_OPTION_LOCATION_HEADER, summaries, 0);
      options->has_intervals = wg_chart_add_flag_option (chart, "errors", _ ("Confidence Intervals"),
                                                         WG_OPTION_LOCATION_MENU, TRUE);
    }
  options->direction =
      add_enum_option (chart, "orientation", _ ("Orientation"), WG_OPTION_LOCATION_MENU, directions, 0);
  options->legend_position =
      add_enum_option (chart, "legend", _ ("Legend"), WG_OPTION_LOCATION_MENU, legend_positions, 0);
  return TRUE;
}

/* Parses a number with an optional SI prefix and @unit, such as "2.5 ms". Returns NAN if it is invalid. */
static double
parse_limit (const char *text, const char *unit)
{
  static const struct
  {
    const char *prefix;
    double factor;
  } prefixes[] = { { "", 1 },    { "n", 1e-9 }, { "u", 1e-6 }, { "µ", 1e-6 }, { "m", 1e-3 },
                   { "k", 1e3 }, { "M", 1e6 },  { "G", 1e9 },  { "T", 1e12 } };
  char *suffix;
  double number = g_strtod (text, &suffix);
  gboolean is_number = suffix != text && isfinite (number);

  suffix += strspn (suffix, " ");
  for (gsize i = 0; i < G_N_ELEMENTS (prefixes) && is_number; i++)
    if (g_str_has_prefix (suffix, prefixes[i].prefix)
        && g_strv_contains (WG_NAMES ("", unit), suffix + strlen (prefixes[i].prefix)))
      return number * prefixes[i].factor;
  return NAN;
}

static WgChartOption *
add_text_option (WgChart *chart, const char *axis, const char *property, const char *label)
{
  g_autofree char *name = g_strconcat (axis, "-", property, NULL);
  WgChartOption *option =
      wg_chart_add_option (chart, name, label, WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_MENU);

  wg_chart_resolve_option (chart, option, "auto");
  return option;
}

/* A limit that is not a number above @lower_bound has no effect. */
static double
resolve_limit (WgChartOption *option, const char *unit, double lower_bound)
{
  double limit = parse_limit (option->value, unit);

  if (limit > lower_bound)
    return limit;
  option->value = option->default_value;
  return NAN;
}

/* @labels are those of the title, the log scale, the minimum and the maximum. A NULL @unit omits the last
 * three. */
static WgPlotAxisOptions
add_axis_options (WgChart *chart, const char *axis, const char *const *labels, const char *unit,
                  gboolean is_log_by_default)
{
  const WgChartOption *title = add_text_option (chart, axis, "title", labels[0]);
  g_autofree char *log_name = g_strconcat (axis, "-log", NULL);
  WgPlotAxisOptions options = { FALSE, NAN, NAN, title->value != title->default_value ? title->value : NULL };
  double lower_bound;

  if (unit == NULL)
    return options;
  options.is_log =
      wg_chart_add_flag_option (chart, log_name, labels[1], WG_OPTION_LOCATION_MENU, is_log_by_default);
  lower_bound = options.is_log ? 0 : -INFINITY;
  options.min = resolve_limit (add_text_option (chart, axis, "min", labels[2]), unit, lower_bound);
  options.max =
      resolve_limit (add_text_option (chart, axis, "max", labels[3]), unit, fmax (options.min, lower_bound));
  return options;
}

void
wg_plot_chart_add_axis_options (WgPlotChart *self)
{
  WgPlotOptions *options = &self->options;
  const WgPlotData *data = &self->data;
  const WgPlotRange *range = &data->y_ranges[0];
  const char *y_unit = wg_plot_chart_get_y_unit (self, 0);

  options->x_axis = add_axis_options (
      &self->chart, "x", WG_NAMES (_ ("X Title"), _ ("X Log Scale"), _ ("X Minimum"), _ ("X Maximum")),
      options->x_metric != NULL ? options->x_metric->unit
      : data->x_labels == NULL  ? ""
                                : NULL,
      data->x_labels == NULL && wg_values_are_exponential (data->values[WG_CHANNEL_X]));
  options->y_axis =
      add_axis_options (&self->chart, "y",
                        WG_NAMES (_ ("Y Title"), _ ("Y Log Scale"), _ ("Y Minimum"), _ ("Y Maximum")), y_unit,
                        options->x_axis.is_log && data->n_y_axes == 1 && g_str_equal (y_unit, "s")
                            && range->low > 0 && range->high > MIN_LOG_TIME_RATIO * range->low);
}
