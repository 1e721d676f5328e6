#include "charts/figure/chart-spec.h"

#include <glib/gi18n.h>

#include "charts/types/registry.h"
#include "model/base/error.h"
#include "model/study/predicate-format.h"
#include "model/study/selection-source.h"

WgChartSpec *
wg_chart_spec_new (const WgChartType *type)
{
  return g_memdup2 (&(WgChartSpec){ type, g_hash_table_new (g_str_hash, g_str_equal), wg_selection_new () },
                    sizeof (WgChartSpec));
}

static void
copy_option (gpointer name, gpointer value, gpointer spec)
{
  wg_chart_spec_set_option (spec, name, value);
}

static WgChartSpec *
create_spec (const WgChartType *type, GHashTable *options, WgSelection *selection, const WgChart *prototype)
{
  WgChartSpec *spec = wg_chart_spec_new (type);

  g_hash_table_foreach (options, copy_option, spec);
  wg_chart_spec_set_selection (spec, selection);
  if (prototype != NULL)
    {
      spec->prototype = wg_chart_copy (prototype);
      g_hash_table_remove_all (spec->prototype->explicit_options);
    }
  return spec;
}

WgChartSpec *
wg_chart_spec_new_from_chart (const WgChart *chart)
{
  return create_spec (chart->type, chart->explicit_options, chart->selection, chart);
}

WgChartSpec *
wg_chart_spec_copy (const WgChartSpec *spec)
{
  return create_spec (spec->type, spec->options, spec->selection, spec->prototype);
}

WgChartSpec *
wg_chart_spec_new_resolved (WgChart *chart)
{
  WgChartSpec *spec = wg_chart_spec_new (chart->type);

  wg_chart_update (chart);
  for (guint i = 0; i < chart->options->len; i++)
    {
      const WgChartOption *option = chart->options->pdata[i];

      /* The default grouping and metrics depend on the data, so they are always stated. */
      if (g_strv_contains (WG_NAMES ("by", "metric"), option->name) || option->value != option->default_value
          || option->value == wg_chart_get_explicit_option (chart, option->name))
        wg_chart_spec_set_option (spec, option->name, option->value);
    }
  for (guint i = 0; i < wg_selection_get_count (chart->selection); i++)
    {
      WgPredicate *predicate = wg_selection_get_predicate (chart->selection, i);
      g_autoptr (WgSelection) single_predicate = wg_selection_new ();

      wg_selection_set_predicate (single_predicate, wg_predicate_ref (predicate));
      if (wg_query_check (&(WgQuery){ .where = single_predicate }, chart->study, NULL))
        wg_selection_set_predicate (spec->selection, wg_predicate_ref (predicate));
    }
  return spec;
}

void
wg_chart_spec_free (WgChartSpec *spec)
{
  g_hash_table_unref (spec->options);
  wg_selection_unref (spec->selection);
  g_clear_pointer (&spec->prototype, wg_chart_free);
  g_free (spec);
}

void
wg_chart_spec_set_option (WgChartSpec *spec, const char *name, const char *value)
{
  if (value != NULL)
    g_hash_table_insert (spec->options, (gpointer) wg_intern_text (name), (gpointer) wg_intern_text (value));
  else
    g_hash_table_remove (spec->options, name);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (a, b);
}

GList *
wg_chart_spec_list_option_names (const WgChartSpec *spec)
{
  return g_list_sort (g_hash_table_get_keys (spec->options), compare_names);
}

void
wg_chart_spec_set_selection (WgChartSpec *spec, WgSelection *selection)
{
  G_GNUC_UNUSED g_autoptr (WgSelection) previous_selection = spec->selection;

  spec->selection = selection != NULL ? wg_selection_ref (selection) : wg_selection_new ();
}

static gboolean
check_selection_source (const char *source, GError **error)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *names = NULL;

  for (const WgChartType *const *type = wg_list_chart_types (); *type != NULL; type++)
    if (!g_ptr_array_find_with_equal_func (sources, (*type)->selection_source, g_str_equal, NULL))
      g_ptr_array_add (sources, (gpointer) (*type)->selection_source);
  names = g_strjoinv (", ", (char **) sources->pdata);
  return wg_selection_source_get_dimension (source) != NULL
         || g_strv_contains ((const char *const *) sources->pdata, source)
         || wg_set_error (error, WG_ERROR_USAGE, _ ("--select: unknown view “%1$s”. Valid views: %2$s"),
                          source, names);
}

static WgPredicate *
parse_predicate_with_source (const char *text, GError **error)
{
  g_auto (GStrv) fields = g_strsplit (text, ":", 2);

  if (g_strv_length (fields) == 2)
    return check_selection_source (fields[0], error) ? wg_predicate_parse (fields[0], fields[1], error)
                                                     : NULL;
  wg_set_error (error, WG_ERROR_USAGE, _ ("--select: “%s” does not have the form VIEW:DIM=VALUE,…"), text);
  return NULL;
}

gboolean
wg_chart_spec_add_predicate (WgChartSpec *spec, const char *key, const char *text, GError **error)
{
  g_autoptr (WgSelection) selection = wg_selection_copy (spec->selection);
  WgPredicate *predicate = g_str_equal (key, "select") ? parse_predicate_with_source (text, error)
                                                       : wg_predicate_parse (NULL, text, error);

  if (predicate == NULL)
    return FALSE;
  wg_selection_set_predicate (selection, predicate);
  wg_chart_spec_set_selection (spec, selection);
  return TRUE;
}

char *
wg_chart_spec_format_predicate (const WgChartSpec *spec, guint index, const char **key)
{
  const WgPredicate *predicate = wg_selection_get_predicate (spec->selection, index);
  g_autofree char *text = wg_predicate_to_text (predicate);

  *key = predicate->source != NULL ? "select" : "where";
  return predicate->source != NULL ? g_strconcat (predicate->source, ":", text, NULL)
                                   : g_steal_pointer (&text);
}

static void
set_chart_option (gpointer name, gpointer value, gpointer chart)
{
  wg_chart_set_option (chart, name, value);
}

WgChart *
wg_chart_spec_create_chart (const WgChartSpec *spec, WgStudy *study)
{
  WgChart *chart = spec->prototype != NULL ? wg_chart_copy (spec->prototype) : wg_chart_new (spec->type);

  g_hash_table_foreach (spec->options, set_chart_option, chart);
  wg_chart_set_data (chart, study, spec->selection);
  return chart;
}

void
wg_chart_spec_write (const WgChartSpec *spec, WgSettings *settings, const char *section)
{
  g_autoptr (GList) names = wg_chart_spec_list_option_names (spec);

  wg_settings_clear_section (settings, section);
  for (const GList *name = names; name != NULL; name = name->next)
    wg_settings_set (settings, section, name->data, g_hash_table_lookup (spec->options, name->data));
  for (guint i = 0; i < wg_selection_get_count (spec->selection); i++)
    {
      const char *key;
      g_autofree char *text = wg_chart_spec_format_predicate (spec, i, &key);
      g_autofree char *name = g_strdup_printf ("%s.%u", key, i + 1);

      wg_settings_set (settings, section, name, text);
    }
}

gboolean
wg_chart_spec_read (WgChartSpec *spec, const WgSettings *settings, const char *section, GError **error)
{
  for (guint i = 0; settings != NULL && i < settings->len; i++)
    {
      const WgSetting *setting = wg_settings_get_at (settings, i);
      const char *predicate_key = g_str_has_prefix (setting->name, "where.")    ? "where"
                                  : g_str_has_prefix (setting->name, "select.") ? "select"
                                                                                : NULL;

      if (!g_str_equal (setting->section, section))
        continue;
      if (predicate_key == NULL)
        wg_chart_spec_set_option (spec, setting->name, setting->value);
      else if (!wg_chart_spec_add_predicate (spec, predicate_key, setting->value, error))
        return FALSE;
    }
  return TRUE;
}

const char *
wg_get_layout_section (const char *view_name)
{
  g_autofree char *section = g_strconcat (WG_LAYOUT_SECTION_PREFIX, view_name, NULL);

  return wg_intern_text (section);
}

WgChartSpec *
wg_chart_spec_new_from_layout (const WgChartType *type, const WgSettings *layout, WgSelection *selection)
{
  WgChartSpec *spec = wg_chart_spec_new (type);

  /* Only a predicate can be invalid, and @selection replaces the predicates. */
  wg_chart_spec_read (spec, layout, wg_get_layout_section (type->name), NULL);
  wg_chart_spec_set_selection (spec, selection);
  return spec;
}

void
wg_chart_write_to_layout (const WgChart *chart, WgSettings *layout)
{
  g_autoptr (WgChartSpec) spec = create_spec (chart->type, chart->explicit_options, NULL, NULL);

  wg_chart_spec_write (spec, layout, wg_get_layout_section (chart->type->name));
}
