#include "charts/figure/input-spec.h"

#include <glib/gi18n.h>

#include "charts/core/value-style.h"
#include "model/gpu/dimension-registry.h"
#include "model/import/loader.h"

/* Text arguments are declared as file names: G_OPTION_ARG_STRING rejects UTF-8 in the C locale, which many
 * scripts use. */
GOptionEntry *
wg_input_spec_list_entries (const WgInputSpec *spec)
{
  WgInputSpec *fields = (WgInputSpec *) spec;
  const GOptionEntry entries[] = {
    { "sample", 0, 0, G_OPTION_ARG_NONE, &fields->include_sample, N_ ("Open the sample study") },
    { "column", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &fields->columns,
      N_ ("Read a table’s column HEADER as NAME; those after --column file=PATH are for that file alone"),
      N_ ("NAME=HEADER") },
    { "formula", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &fields->formulas, N_ ("Define a derived metric"),
      N_ ("NAME=FORMULA") },
    { "threshold", 0, 0, G_OPTION_ARG_FILENAME, &fields->threshold,
      N_ ("Count an SDC as unacceptable above this error"), N_ ("ERROR") },
    { "label", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &fields->value_labels, N_ ("Label a value in charts"),
      N_ ("DIM=VALUE=LABEL") },
    { "color", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &fields->value_colors, N_ ("Color a value in plots"),
      N_ ("DIM=VALUE=#RRGGBB") },
    { "order", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &fields->value_orders,
      N_ ("Put these values first in plots"), N_ ("DIM=VALUE,…") },
    { "alias", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &fields->aliases,
      N_ ("Label a kernel or template in charts"), N_ ("KERNEL=LABEL") },
    { "rename-run", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &fields->run_names, N_ ("Rename a run"),
      N_ ("OLD=NEW") },
    { "path-pattern", 0, 0, G_OPTION_ARG_FILENAME, &fields->path_pattern,
      N_ ("Read parameters from the end of each path, as in {benchmark}/{config}/run.log"), N_ ("PATTERN") },
    { "rename-parameter", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &fields->parameter_names,
      N_ ("Rename an inferred parameter"), N_ ("OLD=NEW") },
    { "refresh", 0, 0, G_OPTION_ARG_NONE, &fields->should_refresh,
      N_ ("Reload the changed inputs of a study") },
    { "pool", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &fields->pooled_dimensions,
      N_ ("Aggregate over dimensions that are separate by default"), N_ ("DIM,…") },
    G_OPTION_ENTRY_NULL,
  };

  return g_memdup2 (entries, sizeof entries);
}

GStrv
wg_option_entry_get_arguments (const GOptionEntry *entry)
{
  GStrv arguments;

  if (entry->arg == G_OPTION_ARG_FILENAME_ARRAY && *(GStrv *) entry->arg_data != NULL)
    return g_strdupv (*(GStrv *) entry->arg_data);
  arguments = g_new0 (char *, 2);
  if (entry->arg == G_OPTION_ARG_FILENAME)
    arguments[0] = g_strdup (*(char **) entry->arg_data);
  else if (entry->arg == G_OPTION_ARG_NONE && *(gboolean *) entry->arg_data)
    arguments[0] = g_strdup ("yes");
  return arguments;
}

void
wg_option_entry_set_arguments (const GOptionEntry *entry, GStrv arguments)
{
  if (entry->arg == G_OPTION_ARG_FILENAME_ARRAY)
    *(GStrv *) entry->arg_data = g_strdupv (arguments);
  else if (entry->arg == G_OPTION_ARG_FILENAME)
    *(char **) entry->arg_data = g_strdup (arguments[0]);
  else
    *(gboolean *) entry->arg_data = g_str_equal (arguments[0], "yes");
}

void
wg_input_spec_init_copy (WgInputSpec *copy, const WgInputSpec *spec)
{
  g_autofree GOptionEntry *entries = wg_input_spec_list_entries (spec);
  g_autofree GOptionEntry *copy_entries = wg_input_spec_list_entries (copy);

  copy->paths = g_strdupv (spec->paths);
  for (guint i = 0; entries[i].long_name != NULL; i++)
    {
      g_auto (GStrv) arguments = wg_option_entry_get_arguments (&entries[i]);

      if (arguments[0] != NULL)
        wg_option_entry_set_arguments (&copy_entries[i], arguments);
    }
}

void
wg_input_spec_clear (WgInputSpec *spec)
{
  g_autofree GOptionEntry *entries = wg_input_spec_list_entries (spec);

  g_strfreev (spec->paths);
  for (const GOptionEntry *entry = entries; entry->long_name != NULL; entry++)
    if (entry->arg == G_OPTION_ARG_FILENAME_ARRAY)
      g_strfreev (*(GStrv *) entry->arg_data);
    else if (entry->arg == G_OPTION_ARG_FILENAME)
      g_free (*(char **) entry->arg_data);
}

static void
add_input_files (WgInputSpec *spec, const WgStudy *study)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; i < study->files->len; i++)
    {
      const WgFile *file = wg_study_get_file (study, i);

      if (file->location == NULL || file->format == NULL)
        continue;
      if (g_file_has_uri_scheme (file->location, "resource"))
        spec->include_sample = TRUE;
      /* Omit the listings that the source lookup found, because it finds them again. */
      else if (g_file_peek_path (file->location) != NULL
               && (file->is_explicit || file->tables->len > 0 || file->listings->len == 0))
        g_strv_builder_add (paths, g_file_peek_path (file->location));
    }
  spec->paths = g_strv_builder_end (paths);
  spec->columns = wg_study_list_column_overrides (study);
}

static void
add_pair (GStrvBuilder *pairs, const char *name, const char *value)
{
  g_autofree char *pair = g_strconcat (name, "=", value, NULL);

  g_strv_builder_add (pairs, pair);
}

/* Returns @study with no other setting than its path pattern, which can name runs. */
static WgStudy *
create_default_study (const WgStudy *study)
{
  g_autoptr (WgSettings) settings = wg_settings_new ();

  wg_settings_set (settings, WG_SETTING_STUDY, WG_SETTING_PATH_PATTERN,
                   wg_settings_get (study->settings, WG_SETTING_STUDY, WG_SETTING_PATH_PATTERN));
  return wg_study_new (study->files, settings);
}

static GStrv
list_renamed_runs (const WgStudy *study)
{
  g_autoptr (WgStudy) default_study = study->settings->len > 0 ? create_default_study (study) : NULL;
  g_autoptr (GStrvBuilder) pairs = g_strv_builder_new ();

  for (guint i = 0; default_study != NULL && i < study->runs->len; i++)
    if (wg_study_get_run (default_study, i)->name != wg_study_get_run (study, i)->name)
      add_pair (pairs, wg_value_to_text (wg_study_get_run (default_study, i)->name),
                wg_value_to_text (wg_study_get_run (study, i)->name));
  return g_strv_builder_end (pairs);
}

static gboolean
has_kernel (const WgStudy *study, const WgSetting *alias)
{
  for (guint i = 0; i < study->tables->len; i++)
    for (const char *const *dimension_name = WG_KERNEL_NAME_DIMENSIONS; *dimension_name != NULL;
         dimension_name++)
      {
        const WgTable *table = wg_study_get_table (study, i);
        const WgDimension *dimension = wg_table_find_dimension (table, *dimension_name);

        if (dimension != NULL
            && wg_dimension_has_value (dimension, table->n_records, wg_value_from_text (alias->name)))
          return TRUE;
      }
  return FALSE;
}

static gboolean
has_formula (const WgStudy *study, const WgSetting *formula)
{
  const WgStudyMetric *study_metric = wg_study_find_metric (study, formula->name);

  return study_metric != NULL && study_metric->metric.formula == formula->value;
}

static gboolean
has_parameter (const WgStudy *study, const WgSetting *setting)
{
  const WgParameter *parameter = wg_study_find_parameter (study, setting->value);

  return parameter != NULL && parameter->default_name == setting->name;
}

/* Omits the settings whose metric or kernel is no longer in @study, because loading would reject them. */
static GStrv
list_settings (const WgStudy *study, const char *section,
               gboolean (*is_applicable) (const WgStudy *study, const WgSetting *setting))
{
  g_autoptr (GStrvBuilder) pairs = g_strv_builder_new ();

  for (guint i = 0; i < study->settings->len; i++)
    {
      const WgSetting *setting = wg_settings_get_at (study->settings, i);

      if (g_str_equal (setting->section, section) && is_applicable (study, setting))
        add_pair (pairs, setting->name, setting->value);
    }
  return g_strv_builder_end (pairs);
}

void
wg_input_spec_init_from_study (WgInputSpec *spec, const WgStudy *study, GFile *study_file)
{
  const char *pooled_dimensions = wg_settings_get (study->settings, WG_SETTING_STUDY, WG_SETTING_POOL);

  if (study_file != NULL && g_file_peek_path (study_file) != NULL)
    spec->paths = g_strdupv ((GStrv) WG_NAMES (g_file_peek_path (study_file)));
  else
    add_input_files (spec, study);
  if (study_file == NULL)
    spec->run_names = list_renamed_runs (study);
  spec->path_pattern =
      g_strdup (wg_settings_get (study->settings, WG_SETTING_STUDY, WG_SETTING_PATH_PATTERN));
  spec->parameter_names = list_settings (study, WG_SETTING_PARAMETER_NAME, has_parameter);
  if (pooled_dimensions != NULL)
    spec->pooled_dimensions = g_strdupv ((GStrv) WG_NAMES (pooled_dimensions));
  spec->formulas = list_settings (study, WG_SETTING_FORMULA, has_formula);
  spec->value_labels = list_settings (study, WG_SETTING_VALUE_LABEL, wg_study_has_styled_value);
  spec->value_colors = list_settings (study, WG_SETTING_VALUE_COLOR, wg_study_has_styled_value);
  spec->value_orders = list_settings (study, WG_SETTING_VALUE_ORDER, wg_study_has_styled_value);
  spec->aliases = list_settings (study, WG_SETTING_ALIAS, has_kernel);
  if (wg_study_find_metric (study, "error") != NULL)
    spec->threshold = g_strdup (wg_settings_get (study->settings, WG_SETTING_STUDY, WG_SETTING_THRESHOLD));
}
