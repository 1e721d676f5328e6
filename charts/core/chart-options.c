/* Declaration, resolution and validation of chart options. */
#include <glib/gi18n.h>

#include "charts/core/chart.h"
#include "model/base/error.h"

#define get_option_at(chart, i) ((const WgChartOption *) g_ptr_array_index ((chart)->options, i))

const char *
wg_chart_get_explicit_option (const WgChart *chart, const char *name)
{
  return g_hash_table_lookup (chart->explicit_options, name);
}

const WgChartOption *
wg_chart_find_option (const WgChart *chart, const char *name)
{
  for (guint i = 0; i < chart->options->len; i++)
    if (g_str_equal (get_option_at (chart, i)->name, name))
      return get_option_at (chart, i);
  return NULL;
}

WgChartOption *
wg_chart_add_option (WgChart *chart, const char *name, const char *label, WgChartOptionKind kind,
                     WgOptionLocation location)
{
  WgChartOption *option = g_new (WgChartOption, 1);

  *option = (WgChartOption){ wg_intern_text (name), wg_intern_text (label), kind, location,
                             .allowed_values = g_array_new (FALSE, FALSE, sizeof (WgOptionValue)) };
  g_ptr_array_add (chart->options, option);
  return option;
}

const char *
wg_chart_resolve_option (WgChart *chart, WgChartOption *option, const char *default_value)
{
  const char *explicit_value = wg_chart_get_explicit_option (chart, option->name);
  gboolean accepts_any_value = option->allowed_values->len == 0;

  option->default_value = accepts_any_value || wg_chart_option_find_value (option, default_value) >= 0
                              ? wg_intern_text (default_value)
                              : wg_chart_option_get_value_at (option, 0)->value;
  if (option->kind == WG_CHART_OPTION_PERCENTAGE && isnan (wg_chart_option_parse_percentage (explicit_value)))
    explicit_value = NULL;
  option->value = explicit_value != NULL
                          && (accepts_any_value || wg_chart_option_find_value (option, explicit_value) >= 0)
                      ? explicit_value
                      : option->default_value;
  return option->value;
}

gboolean
wg_chart_add_flag_option (WgChart *chart, const char *name, const char *label, WgOptionLocation location,
                          gboolean default_value)
{
  WgChartOption *option = wg_chart_add_option (chart, name, label, WG_CHART_OPTION_FLAG, location);

  wg_chart_option_add_value (option, "no", NULL);
  wg_chart_option_add_value (option, "yes", NULL);
  return g_str_equal (wg_chart_resolve_option (chart, option, default_value ? "yes" : "no"), "yes");
}

gboolean
wg_chart_add_defaults_option (WgChart *chart)
{
  WgChartOption *option =
      wg_chart_add_option (chart, WG_OPTION_DEFAULTS, NULL, WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_HIDDEN);

  wg_chart_option_add_value (option, WG_CHART_DEFAULTS_LATEST, NULL);
  wg_chart_option_add_value (option, WG_CHART_DEFAULTS_0_2, NULL);
  wg_chart_resolve_option (
      chart, option, wg_settings_get (chart->study->settings, WG_SETTING_STUDY, WG_SETTING_CHART_DEFAULTS));
  /* A command that reads the input files instead of the study must state the value. */
  option->default_value = wg_intern_text (WG_CHART_DEFAULTS_LATEST);
  return option->value != option->default_value;
}

/* Returns the @names that exist in the table kinds of @option, joined into one interned value. */
static const char *
join_available_metrics (const WgChart *chart, const WgChartOption *option, const char *const *names)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (; names != NULL && *names != NULL && (list->len == 0 || option->kind == WG_CHART_OPTION_METRIC_LIST);
       names++)
    {
      const WgStudyMetric *metric = wg_study_find_metric (chart->study, *names);

      if (metric != NULL && (metric->table_flags & option->table_flags) != 0)
        g_string_append_printf (list, "%s%s", list->len > 0 ? WG_LIST_SEPARATOR : "", *names);
    }
  return wg_intern_text (list->str);
}

GStrv
wg_chart_add_metric_option (WgChart *chart, const char *label, WgChartOptionKind kind,
                            WgTableFlags table_flags, const char *const *default_names)
{
  WgChartOption *option = wg_chart_add_option (chart, "metric", label, kind, WG_OPTION_LOCATION_HEADER);
  const char *explicit_value = wg_chart_get_explicit_option (chart, "metric");
  g_auto (GStrv) explicit_names =
      explicit_value != NULL ? g_strsplit (explicit_value, WG_LIST_SEPARATOR, -1) : NULL;

  option->table_flags = table_flags;
  option->default_value = join_available_metrics (chart, option, default_names);
  option->value = join_available_metrics (chart, option, (const char *const *) explicit_names);
  if (option->value[0] == '\0')
    option->value = option->default_value;
  return g_strsplit (option->value, WG_LIST_SEPARATOR, -1);
}

static void
append_name (GString *list, const char *name)
{
  g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", name);
}

static gboolean
set_option_error (const WgChart *chart, const char *name, const char *value, GError **error)
{
  const WgChartOption *option = wg_chart_find_option (chart, name);
  g_autoptr (GString) list = g_string_new (NULL);

  if (option == NULL)
    {
      for (guint i = 0; i < chart->options->len; i++)
        if (get_option_at (chart, i)->value != NULL)
          append_name (list, get_option_at (chart, i)->name);
      if (list->len == 0)
        return wg_set_error (error, WG_ERROR_USAGE, _ ("The chart “%s” has no options"), chart->type->name);
      return wg_set_error (error, WG_ERROR_USAGE,
                           _ ("The chart “%1$s” has no option “%2$s” for these files. Valid options: %3$s"),
                           chart->type->name, name, list->str);
    }

  if (option->kind == WG_CHART_OPTION_PERCENTAGE)
    append_name (list, _ ("a percentage from 0 to 100"));
  for (guint i = 0; i < option->allowed_values->len; i++)
    append_name (list, wg_chart_option_get_value_at (option, i)->value);
  for (guint i = 0; i < chart->study->metrics->len; i++)
    if ((wg_study_get_metric (chart->study, i)->table_flags & option->table_flags) != 0)
      append_name (list, wg_study_get_metric (chart->study, i)->metric.name);
  return wg_set_error (error, WG_ERROR_USAGE,
                       _ ("Invalid value “%1$s” for the chart option “%2$s”. Valid values: %3$s"), value,
                       name, list->str);
}

gboolean
wg_chart_check_options (WgChart *chart, GError **error)
{
  gpointer name, value;
  GHashTableIter iter;

  wg_chart_update (chart);
  g_hash_table_iter_init (&iter, chart->explicit_options);
  while (g_hash_table_iter_next (&iter, &name, &value))
    {
      const WgChartOption *option = wg_chart_find_option (chart, name);

      if (option == NULL || g_strcmp0 (option->value, value) != 0)
        return set_option_error (chart, name, value, error);
    }
  return TRUE;
}
