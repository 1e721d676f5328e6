#include "charts/figure/figure-spec.h"

#include <glib/gi18n.h>

#include "charts/types/kernel/types.h"
#include "charts/types/registry.h"
#include "model/base/error.h"
#include "model/gpu/unknown-outcomes.h"
#include "model/query/baseline.h"

WgFigureSpec *
wg_figure_spec_new (const char *name)
{
  return g_memdup2 (&(WgFigureSpec){ wg_intern_text (name),
                                     g_ptr_array_new_with_free_func ((GDestroyNotify) wg_chart_spec_free) },
                    sizeof (WgFigureSpec));
}

WgFigureSpec *
wg_figure_spec_new_from_chart (const WgChart *chart, const WgFigureStyle *style)
{
  WgFigureSpec *spec = wg_figure_spec_new (chart->type->name);

  g_ptr_array_add (spec->charts, wg_chart_spec_new_from_chart (chart));
  spec->style = *style;
  return spec;
}

WgFigureSpec *
wg_figure_spec_new_standalone (WgChart *chart, GFile *study_file)
{
  WgFigureSpec *spec = wg_figure_spec_new (chart->type->name);

  g_ptr_array_add (spec->charts, wg_chart_spec_new_resolved (chart));
  wg_input_spec_init_from_study (&spec->inputs, chart->study, study_file);
  spec->baseline = g_strdup (wg_baseline_to_text (wg_study_get_baseline_value (chart->study)));
  spec->output_path = g_strconcat (spec->name, ".png", NULL);
  return spec;
}

WgFigureSpec *
wg_figure_spec_new_report (const WgStudy *study, const WgSettings *layout, WgSelection *selection,
                           const char *title)
{
  WgFigureSpec *spec = wg_figure_spec_new ("report");

  for (const WgChartType *const *type = wg_list_chart_types (); *type != NULL; type++)
    if ((*type)->is_available (study))
      g_ptr_array_add (spec->charts, wg_chart_spec_new_from_layout (*type, layout, selection));
  spec->style.title = wg_intern_text (title);
  return spec;
}

WgFigureSpec *
wg_figure_spec_copy (const WgFigureSpec *spec)
{
  WgFigureSpec *copy = wg_figure_spec_new (spec->name);

  for (guint i = 0; i < spec->charts->len; i++)
    g_ptr_array_add (copy->charts, wg_chart_spec_copy (wg_figure_spec_get_chart (spec, i)));
  copy->style = spec->style;
  wg_input_spec_init_copy (&copy->inputs, &spec->inputs);
  copy->baseline = g_strdup (spec->baseline);
  copy->output_path = g_strdup (spec->output_path);
  return copy;
}

void
wg_figure_spec_free (WgFigureSpec *spec)
{
  g_ptr_array_unref (spec->charts);
  wg_input_spec_clear (&spec->inputs);
  g_free (spec->baseline);
  g_free (spec->output_path);
  g_free (spec);
}

/* Lists the chart types that are available for @study or, if it is NULL, every valid name. */
static char *
join_chart_names (const WgStudy *study)
{
  GString *names = g_string_new (NULL);

  for (const WgBuiltinFigure *figure = wg_builtin_figures; study == NULL && figure->name != NULL; figure++)
    if (wg_find_chart_type (figure->name) == NULL)
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", figure->name);
  for (const WgChartType *const *type = wg_list_chart_types (); *type != NULL; type++)
    if (study == NULL || (*type)->is_available (study))
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", (*type)->name);
  return g_string_free (names, FALSE);
}

static void
add_chart (WgFigureSpec *spec, const WgChartType *type, const WgChartSpec *defaults)
{
  WgChartSpec *chart = wg_chart_spec_copy (defaults);

  chart->type = type;
  g_ptr_array_add (spec->charts, chart);
}

static void
add_builtin_figure (WgFigureSpec *spec, const WgBuiltinFigure *figure, const WgChartSpec *defaults)
{
  const char *group_by = g_hash_table_lookup (defaults->options, "by");

  for (const WgBuiltinPanel *panel = figure->panels; group_by != NULL && panel->type != NULL; panel++)
    if (panel->dimensions != NULL && g_strv_contains (panel->dimensions, group_by))
      {
        add_chart (spec, panel->type, defaults);
        return;
      }
  for (const WgBuiltinPanel *panel = figure->panels; panel->type != NULL; panel++)
    if (group_by == NULL || panel->dimensions == NULL)
      add_chart (spec, panel->type, defaults);
}

gboolean
wg_figure_spec_add_charts (WgFigureSpec *spec, const char *name, const WgChartSpec *defaults, GError **error)
{
  g_autofree char *names = join_chart_names (NULL);
  const WgBuiltinFigure *figure = wg_builtin_figures;

  if (name == NULL)
    return wg_set_error (error, WG_ERROR_USAGE, _ ("The chart name is missing. Valid names: %s"), names);
  while (figure->name != NULL && !g_str_equal (figure->name, name))
    figure++;
  if (figure->name != NULL)
    add_builtin_figure (spec, figure, defaults);
  else if (wg_find_chart_type (name) != NULL)
    add_chart (spec, wg_find_chart_type (name), defaults);
  else
    return wg_set_error (error, WG_ERROR_USAGE, _ ("Unknown chart “%1$s”. Valid names: %2$s"), name, names);
  return TRUE;
}

WgStudy *
wg_figure_spec_apply_options (const WgFigureSpec *spec, WgStudy *base_study, GError **error)
{
  g_autoptr (WgStudy) study = wg_input_spec_apply_options (&spec->inputs, base_study, error);

  return study != NULL && spec->baseline != NULL ? wg_study_copy_with_baseline (study, spec->baseline, error)
                                                 : g_steal_pointer (&study);
}

WgStudy *
wg_figure_spec_load_study (const WgFigureSpec *spec, WgProgress *progress, GError **error)
{
  g_autoptr (WgStudy) study = wg_input_spec_load_files (&spec->inputs, progress, error);

  return study != NULL ? wg_figure_spec_apply_options (spec, study, error) : NULL;
}

GPtrArray *
wg_figure_spec_create_charts (const WgFigureSpec *spec, WgStudy *study)
{
  GPtrArray *charts = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_chart_free);

  for (guint i = 0; i < spec->charts->len; i++)
    g_ptr_array_add (charts, wg_chart_spec_create_chart (wg_figure_spec_get_chart (spec, i), study));
  return charts;
}

static void
set_unavailable_error (const WgFigureSpec *spec, const WgStudy *study, GError **error)
{
  g_autofree char *names = join_chart_names (study);
  const char *hint =
      spec->charts->len == 1 ? wg_get_profiling_hint (wg_figure_spec_get_chart (spec, 0)->type, study) : NULL;

  if (names[0] == '\0')
    wg_set_error (error, WG_ERROR_NO_RESULTS, _ ("The inputs contain no data for any chart"));
  else if (hint != NULL)
    wg_set_error (error, WG_ERROR_USAGE,
                  _ ("The inputs contain no data for the chart “%1$s”. %2$s Available charts: %3$s"),
                  spec->name, hint, names);
  else
    wg_set_error (error, WG_ERROR_USAGE,
                  _ ("The inputs contain no data for the chart “%1$s”. Available charts: %2$s"), spec->name,
                  names);
}

/* Returns TRUE if one of @charts shows the rate error of its study, or if an option of @spec names a rate. */
static gboolean
needs_rates (const WgFigureSpec *spec, const GPtrArray *charts)
{
  GHashTableIter iter;
  gpointer value;

  for (guint i = 0; i < charts->len; i++)
    {
      const WgChart *chart = charts->pdata[i];

      if (chart->message != NULL && chart->message == chart->study->rate_error)
        return TRUE;
    }
  g_hash_table_iter_init (&iter, wg_figure_spec_get_chart (spec, 0)->options);
  while (g_hash_table_iter_next (&iter, NULL, &value))
    if (wg_is_outcome_rate_name (value))
      return TRUE;
  return FALSE;
}

/* The message of a chart that needs profiler options says which data is missing, and is no figure. */
static gboolean
check_collected_data (const WgChart *chart, GError **error)
{
  return chart->message == NULL || wg_get_profiling_hint (chart->type, chart->study) == NULL
         || wg_set_error (error, WG_ERROR_NO_RESULTS, "%s", chart->message);
}

GPtrArray *
wg_figure_spec_create_checked_charts (const WgFigureSpec *spec, WgStudy *study, GError **error)
{
  g_autoptr (GPtrArray) charts = wg_figure_spec_create_charts (spec, study);
  g_autoptr (GError) option_error = NULL;

  for (guint i = 0; i < charts->len;)
    {
      WgChart *chart = charts->pdata[i];

      if (!wg_query_check (&(WgQuery){ .where = chart->selection }, study, error))
        return NULL;
      if (chart->type->is_available (study)
          && wg_chart_check_options (chart, option_error == NULL ? &option_error : NULL))
        i++;
      else
        g_ptr_array_remove_index (charts, i);
    }
  if ((needs_rates (spec, charts) && !wg_study_check_rates (study, error))
      || (charts->len == 1 && !check_collected_data (charts->pdata[0], error)))
    return NULL;

  if (charts->len > 0)
    return g_steal_pointer (&charts);
  if (option_error != NULL)
    g_propagate_error (error, g_steal_pointer (&option_error));
  else
    set_unavailable_error (spec, study, error);
  return NULL;
}

GBytes *
wg_figure_spec_render (const WgFigureSpec *spec, WgStudy *base_study, WgExportFormat format, GError **error)
{
  g_autoptr (WgStudy) study = wg_figure_spec_apply_options (spec, base_study, error);
  g_autoptr (GPtrArray) charts = study != NULL ? wg_figure_spec_create_charts (spec, study) : NULL;

  return charts != NULL
             ? wg_figure_render ((WgChart *const *) charts->pdata, charts->len, &spec->style, format, error)
             : NULL;
}
