#include "charts/figure/command-line.h"

/* Adds nothing if @argument is NULL. */
static void
add_option (GStrvBuilder *command, const char *name, const char *argument, gboolean is_flag)
{
  g_autofree char *option = g_strconcat ("--", name, NULL);

  if (argument != NULL)
    g_strv_builder_add_many (command, option, is_flag ? NULL : argument, NULL);
}

static void
add_inputs (GStrvBuilder *command, const WgInputSpec *inputs)
{
  g_autofree GOptionEntry *entries = wg_input_spec_list_entries (inputs);

  if (inputs->paths != NULL)
    g_strv_builder_addv (command, (const char **) inputs->paths);
  for (const GOptionEntry *entry = entries; entry->long_name != NULL; entry++)
    {
      g_auto (GStrv) arguments = wg_option_entry_get_arguments (entry);

      for (char **argument = arguments; *argument != NULL; argument++)
        add_option (command, entry->long_name, *argument, entry->arg == G_OPTION_ARG_NONE);
    }
}

static void
add_chart_option (GStrvBuilder *command, const char *name, const char *value)
{
  g_auto (GStrv) metrics = g_strsplit (value, WG_LIST_SEPARATOR, -1);
  g_autofree char *pair = g_strconcat (name, "=", value, NULL);

  if (g_str_equal (name, "by"))
    add_option (command, name, value, FALSE);
  else if (g_str_equal (name, "metric"))
    for (char **metric = metrics; *metric != NULL; metric++)
      add_option (command, name, *metric, FALSE);
  else
    add_option (command, "option", pair, FALSE);
}

static void
add_chart (GStrvBuilder *command, const WgChartSpec *chart)
{
  g_autoptr (GList) names = wg_chart_spec_list_option_names (chart);

  for (const GList *name = names; name != NULL; name = name->next)
    add_chart_option (command, name->data, g_hash_table_lookup (chart->options, name->data));
  for (guint i = 0; i < wg_selection_get_count (chart->selection); i++)
    {
      const char *key;
      g_autofree char *text = wg_chart_spec_format_predicate (chart, i, &key);

      add_option (command, key, text, FALSE);
    }
}

char *
wg_figure_spec_to_command (const WgFigureSpec *spec, WgShell shell)
{
  const WgChartSpec *chart = wg_figure_spec_get_chart (spec, 0);
  g_autoptr (GStrvBuilder) command = g_strv_builder_new ();
  g_auto (GStrv) arguments = NULL;

  g_strv_builder_add_many (command, "warpglass-cli", "chart", chart->type->name, NULL);
  add_inputs (command, &spec->inputs);
  add_option (command, "baseline", spec->baseline, FALSE);
  add_chart (command, chart);
  for (const WgStyleKey *key = wg_style_keys; key->name != NULL; key++)
    {
      g_autofree char *text = key->format_value (key, &spec->style);

      add_option (command, key->name, text, key->placeholder == NULL);
    }
  g_strv_builder_add_many (command, "-o", spec->output_path, NULL);
  arguments = g_strv_builder_end (command);
  return wg_shell_join_arguments (shell, (const char *const *) arguments);
}
