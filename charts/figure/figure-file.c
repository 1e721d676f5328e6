#include "charts/figure/figure-file.h"

#include <glib/gi18n.h>

#include "charts/types/registry.h"
#include "model/base/error.h"

#define FIGURE_PREFIX "figure:"
#define CHART_PREFIX "chart:"
/* The characters that need no percent-encoding in a key. A group name can also contain spaces. */
#define KEY_CHARACTERS "!\"$&'()*+,/:;<>?@^`{|}"

static void
append_setting (WgSettings *settings, const char *section, const char *name, const char *value)
{
  if (value != NULL)
    g_array_append_vals (
        settings, &(WgSetting){ wg_intern_text (section), wg_intern_text (name), wg_intern_text (value) }, 1);
}

/* Returns the options of @spec that are not part of its style. */
static GArray *
list_entries (const WgFigureSpec *spec)
{
  WgFigureSpec *fields = (WgFigureSpec *) spec;
  const GOptionEntry figure_entries[] = {
    { "output", .arg = G_OPTION_ARG_FILENAME, &fields->output_path },
    { "baseline", .arg = G_OPTION_ARG_FILENAME, &fields->baseline },
    { "path", .arg = G_OPTION_ARG_FILENAME_ARRAY, &fields->inputs.paths },
  };
  g_autofree GOptionEntry *input_entries = wg_input_spec_list_entries (&spec->inputs);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (GOptionEntry));

  g_array_append_vals (entries, figure_entries, G_N_ELEMENTS (figure_entries));
  for (const GOptionEntry *entry = input_entries; entry->long_name != NULL; entry++)
    g_array_append_vals (entries, entry, 1);
  return entries;
}

/* Each argument of a repeatable option is a separate setting, so that it is a separate line in a diff. */
static void
write_entry (const GOptionEntry *entry, WgSettings *settings, const char *section)
{
  g_auto (GStrv) arguments = wg_option_entry_get_arguments (entry);

  for (guint i = 0; arguments[i] != NULL; i++)
    {
      g_autofree char *numbered_name = g_strdup_printf ("%s.%u", entry->long_name, i + 1);

      append_setting (settings, section,
                      entry->arg == G_OPTION_ARG_FILENAME_ARRAY ? numbered_name : entry->long_name,
                      arguments[i]);
    }
}

void
wg_figure_spec_write (const WgFigureSpec *spec, WgSettings *settings)
{
  g_autofree char *section = g_strconcat (FIGURE_PREFIX, spec->name, NULL);
  g_autoptr (GArray) entries = list_entries (spec);
  g_autoptr (GString) type_names = g_string_new (NULL);

  for (guint i = 0; i < spec->charts->len; i++)
    g_string_append_printf (type_names, "%s%s", i > 0 ? "," : "",
                            wg_figure_spec_get_chart (spec, i)->type->name);
  append_setting (settings, section, "charts", type_names->str);
  for (guint i = 0; i < entries->len; i++)
    write_entry (&g_array_index (entries, GOptionEntry, i), settings, section);
  for (const WgStyleKey *key = wg_style_keys; key->name != NULL; key++)
    {
      g_autofree char *text = key->format_value (key, &spec->style);

      append_setting (settings, section, key->name, text);
    }
  for (guint i = 0; i < spec->charts->len; i++)
    {
      g_autofree char *chart_section = g_strdup_printf (CHART_PREFIX "%s:%u", spec->name, i + 1);

      wg_chart_spec_write (wg_figure_spec_get_chart (spec, i), settings, chart_section);
      if (wg_figure_spec_get_chart (spec, i)->type->has_versioned_defaults
          && wg_settings_get (settings, chart_section, WG_OPTION_DEFAULTS) == NULL)
        append_setting (settings, chart_section, WG_OPTION_DEFAULTS, WG_CHART_DEFAULTS_LATEST);
    }
}

/* Removes the settings NAME and NAME.SUFFIX from @section_settings, and returns their values in order. */
static GStrv
take_values (WgSettings *section_settings, const char *name)
{
  g_autoptr (GStrvBuilder) values = g_strv_builder_new ();
  guint n_remaining = 0;

  for (guint i = 0; i < section_settings->len; i++)
    {
      WgSetting setting = *wg_settings_get_at (section_settings, i);

      if (g_str_has_prefix (setting.name, name) && strcspn (setting.name, ".") == strlen (name))
        g_strv_builder_add (values, setting.value);
      else
        *wg_settings_get_at (section_settings, n_remaining++) = setting;
    }
  g_array_set_size (section_settings, n_remaining);
  return g_strv_builder_end (values);
}

static void
resolve_defaults_version (WgChartSpec *chart)
{
  const char *version = g_hash_table_lookup (chart->options, WG_OPTION_DEFAULTS);

  if (version == NULL)
    wg_chart_spec_set_option (chart, WG_OPTION_DEFAULTS, WG_CHART_DEFAULTS_0_2);
  else if (g_str_equal (version, WG_CHART_DEFAULTS_LATEST))
    wg_chart_spec_set_option (chart, WG_OPTION_DEFAULTS, NULL);
}

static gboolean
read_charts (WgFigureSpec *spec, const char *type_list, const WgSettings *settings, GError **error)
{
  g_auto (GStrv) type_names = g_strsplit (type_list != NULL ? type_list : "", ",", -1);

  for (guint i = 0; type_names[i] != NULL; i++)
    {
      const WgChartType *type = wg_find_chart_type (g_strstrip (type_names[i]));
      g_autofree char *section = g_strdup_printf (CHART_PREFIX "%s:%u", spec->name, i + 1);

      if (type == NULL)
        return wg_set_error (error, WG_ERROR_USAGE, _ ("charts: unknown chart “%s”"), type_names[i]);
      g_ptr_array_add (spec->charts, wg_chart_spec_new (type));
      if (!wg_chart_spec_read (wg_figure_spec_get_chart (spec, i), settings, section, error))
        return FALSE;
      if (type->has_versioned_defaults)
        resolve_defaults_version (wg_figure_spec_get_chart (spec, i));
    }
  return spec->charts->len > 0 || wg_set_error (error, WG_ERROR_USAGE, _ ("The key “charts” is missing"));
}

static gboolean
read_figure (WgFigureSpec *spec, const WgSettings *settings, const char *section, GError **error)
{
  g_autoptr (WgSettings) section_settings = wg_settings_new ();
  g_autoptr (GArray) entries = list_entries (spec);
  g_auto (GStrv) type_lists = NULL;

  for (guint i = 0; i < settings->len; i++)
    if (wg_settings_get_at (settings, i)->section == section)
      g_array_append_vals (section_settings, wg_settings_get_at (settings, i), 1);

  for (guint i = 0; i < entries->len; i++)
    {
      const GOptionEntry *entry = &g_array_index (entries, GOptionEntry, i);
      g_auto (GStrv) arguments = take_values (section_settings, entry->long_name);

      if (arguments[0] != NULL)
        wg_option_entry_set_arguments (entry, arguments);
    }
  for (const WgStyleKey *key = wg_style_keys; key->name != NULL; key++)
    {
      g_auto (GStrv) values = take_values (section_settings, key->name);

      if (values[0] != NULL && !key->parse_value (key, &spec->style, values[0], error))
        return FALSE;
    }
  type_lists = take_values (section_settings, "charts");
  if (section_settings->len > 0)
    return wg_set_error (error, WG_ERROR_USAGE, _ ("Unknown key “%s”"),
                         wg_settings_get_at (section_settings, 0)->name);
  return read_charts (spec, type_lists[0], settings, error);
}

WgFigureSpec *
wg_figure_spec_read (const WgSettings *settings, const char *name, GError **error)
{
  g_autoptr (WgFigureSpec) spec = wg_figure_spec_new (name);
  g_autofree char *section = g_strconcat (FIGURE_PREFIX, name, NULL);

  return read_figure (spec, settings, wg_intern_text (section), error) ? g_steal_pointer (&spec) : NULL;
}

gboolean
wg_is_figure_section (const char *section)
{
  return g_str_has_prefix (section, FIGURE_PREFIX) || g_str_has_prefix (section, CHART_PREFIX);
}

static gboolean
is_section_of_figure (const char *section, const char *name)
{
  g_autofree char *chart_prefix = g_strconcat (CHART_PREFIX, name, ":", NULL);

  if (g_str_has_prefix (section, FIGURE_PREFIX))
    return g_str_equal (section + strlen (FIGURE_PREFIX), name);
  return g_str_has_prefix (section, chart_prefix) && strchr (section + strlen (chart_prefix), ':') == NULL;
}

GPtrArray *
wg_figure_settings_list_names (const WgSettings *settings)
{
  g_autoptr (GHashTable) visited_sections = g_hash_table_new (NULL, NULL);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < settings->len; i++)
    {
      const char *section = wg_settings_get_at (settings, i)->section;

      if (g_str_has_prefix (section, FIGURE_PREFIX)
          && g_hash_table_add (visited_sections, (gpointer) section))
        g_ptr_array_add (names, (gpointer) wg_intern_text (section + strlen (FIGURE_PREFIX)));
    }
  return names;
}

const char *
wg_figure_settings_make_unique_name (const WgSettings *settings, const char *stem)
{
  g_autoptr (GPtrArray) names = wg_figure_settings_list_names (settings);
  const char *name = wg_intern_text (stem);

  for (guint number = 2; g_ptr_array_find (names, name, NULL); number++)
    {
      g_autofree char *numbered_name = g_strdup_printf ("%s-%u", stem, number);

      name = wg_intern_text (numbered_name);
    }
  return name;
}

void
wg_figure_settings_copy_figure (WgSettings *destination, const WgSettings *source, const char *name)
{
  for (guint i = 0; i < source->len; i++)
    if (is_section_of_figure (wg_settings_get_at (source, i)->section, name))
      g_array_append_vals (destination, wg_settings_get_at (source, i), 1);
}

/* A name with an invalid escape sequence, such as a handwritten "95%", is taken literally. */
static const char *
unescape_name (const char *name)
{
  g_autofree char *unescaped = g_uri_unescape_string (name, NULL);

  return wg_intern_text (unescaped != NULL ? unescaped : name);
}

static void
remove_obsolete_keys (GKeyFile *key_file, const char *group, const WgSettings *settings)
{
  g_auto (GStrv) keys = g_key_file_get_keys (key_file, group, NULL, NULL);
  guint n_remaining_keys = 0;

  for (char **key = keys; *key != NULL; key++)
    if (wg_settings_get (settings, unescape_name (group), unescape_name (*key)) != NULL)
      n_remaining_keys++;
    else
      g_key_file_remove_key (key_file, group, *key, NULL);
  if (n_remaining_keys == 0)
    g_key_file_remove_group (key_file, group, NULL);
}

void
wg_key_file_set_figure (GKeyFile *key_file, const char *name, const WgFigureSpec *spec)
{
  g_autoptr (WgSettings) settings = wg_settings_new ();
  g_auto (GStrv) groups = g_key_file_get_groups (key_file, NULL);

  if (spec != NULL)
    wg_figure_spec_write (spec, settings);
  for (char **group = groups; *group != NULL; group++)
    if (is_section_of_figure (unescape_name (*group), name))
      remove_obsolete_keys (key_file, *group, settings);
  for (guint i = 0; i < settings->len; i++)
    {
      const WgSetting *setting = wg_settings_get_at (settings, i);
      g_autofree char *group = g_uri_escape_string (setting->section, KEY_CHARACTERS " ", TRUE);
      g_autofree char *key = g_uri_escape_string (setting->name, KEY_CHARACTERS, TRUE);

      g_key_file_set_string (key_file, group, key, setting->value);
    }
}

/* A value with an invalid escape sequence, such as a handwritten "a\b", is taken literally. */
static char *
get_unescaped_value (GKeyFile *key_file, const char *group, const char *key)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *value = g_key_file_get_string (key_file, group, key, &error);

  return g_strchomp (error == NULL ? g_steal_pointer (&value)
                                   : g_key_file_get_value (key_file, group, key, NULL));
}

WgSettings *
wg_figure_settings_from_key_file (GKeyFile *key_file)
{
  g_auto (GStrv) groups = g_key_file_get_groups (key_file, NULL);
  WgSettings *settings = wg_settings_new ();

  for (char **group = groups; *group != NULL; group++)
    {
      g_auto (GStrv) keys = g_key_file_get_keys (key_file, *group, NULL, NULL);

      for (char **key = keys; *key != NULL; key++)
        {
          g_autofree char *value = get_unescaped_value (key_file, *group, *key);

          append_setting (settings, unescape_name (*group), unescape_name (*key), value);
        }
    }
  return settings;
}
