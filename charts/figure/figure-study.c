#include "charts/figure/figure-study.h"

#include <glib/gi18n.h>

#include "charts/figure/figure-file.h"
#include "model/base/error.h"
#include "model/io/directory.h"
#include "model/query/baseline.h"

#define MIN_SWEEP_LENGTH 3

static gboolean
has_removed_files (const WgStudy *study)
{
  for (guint i = 0; i < study->settings->len; i++)
    if (g_str_equal (wg_settings_get_at (study->settings, i)->section, WG_SETTING_REMOVED_FILE))
      return TRUE;
  return FALSE;
}

/* A removed file can have been added again. */
static gboolean
has_file_at (const WgStudy *study, GFile *location)
{
  g_autofree char *uri = g_file_get_uri (location);

  for (guint i = 0; i < study->files->len; i++)
    if (g_strcmp0 (wg_study_get_file (study, i)->origin.uri, uri) == 0)
      return TRUE;
  return FALSE;
}

/* Adds an exclusion for each file in the directory @uri that the user removed from @study. */
static void
add_exclusions (GStrvBuilder *paths, const WgStudy *study, const char *uri)
{
  g_autoptr (GFile) directory = g_file_new_for_uri (uri);
  g_autoptr (GArray) entries = wg_directory_entries_new ();

  wg_directory_list_files (directory, TRUE, entries, NULL, NULL);
  for (guint i = 0; i < entries->len; i++)
    {
      const WgDirectoryEntry *entry = wg_directory_entries_get_at (entries, i);
      g_autoptr (WgFile) file = wg_file_new (entry->name, entry->location);
      g_autofree char *path = g_strconcat (WG_EXCLUDED_PATH_PREFIX, g_file_peek_path (entry->location), NULL);

      if (wg_study_has_removed_file (study, file) && !has_file_at (study, entry->location))
        g_strv_builder_add (paths, path);
    }
}

/* Returns NULL if a file cannot be read again from its origin. */
static GStrv
list_input_paths (const WgStudy *study)
{
  g_autoptr (GHashTable) visited_uris = g_hash_table_new (NULL, NULL);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; i < study->files->len; i++)
    {
      const WgFile *file = wg_study_get_file (study, i);
      const char *uri = file->origin.input_uri != NULL ? file->origin.input_uri : file->origin.uri;
      g_autofree char *path = uri != NULL ? g_filename_from_uri (uri, NULL, NULL) : NULL;

      /* The source lookup finds its listings again. */
      if (file->format == NULL || (file->tables->len == 0 && !file->is_explicit))
        continue;
      if (file->location == NULL && (path == NULL || file->column_overrides != NULL))
        return NULL;
      if (path == NULL || !g_hash_table_add (visited_uris, (gpointer) uri))
        continue;
      g_strv_builder_add (paths, path);
      if (uri == file->origin.input_uri && has_removed_files (study))
        add_exclusions (paths, study, uri);
    }
  return g_strv_builder_end (paths);
}

WgFigureSpec *
wg_figure_spec_attach_study (const WgFigureSpec *figure, WgStudy *study, GFile *study_file, GError **error)
{
  g_autoptr (WgStudy) figure_study = wg_figure_spec_apply_options (figure, study, error);
  g_autoptr (GPtrArray) charts = NULL;
  g_auto (GStrv) paths = list_input_paths (study);
  WgFigureSpec *spec;

  if (figure_study == NULL)
    return NULL;
  if (paths == NULL && study_file == NULL)
    {
      wg_set_error (error, WG_ERROR_USAGE,
                    _ ("The locations of the input files are unknown. Save the study first"));
      return NULL;
    }
  charts = wg_figure_spec_create_charts (figure, figure_study);
  spec = wg_figure_spec_new (figure->name);
  for (guint i = 0; i < charts->len; i++)
    g_ptr_array_add (spec->charts, wg_chart_spec_new_resolved (charts->pdata[i]));
  spec->style = figure->style;
  spec->baseline = g_strdup (wg_baseline_to_text (wg_study_get_baseline_value (figure_study)));
  spec->output_path = g_strdup (figure->output_path);
  wg_input_spec_init_from_study (&spec->inputs, study, paths == NULL ? study_file : NULL);
  if (paths != NULL)
    {
      g_strfreev (spec->inputs.paths);
      spec->inputs.paths = g_steal_pointer (&paths);
    }
  return spec;
}

static gboolean
has_equal_options_except_formulas (const WgInputSpec *a, const WgInputSpec *b)
{
  g_autofree GOptionEntry *a_entries = wg_input_spec_list_entries (a);
  g_autofree GOptionEntry *b_entries = wg_input_spec_list_entries (b);
  g_autofree char *a_key = wg_input_spec_get_files_key (a);
  g_autofree char *b_key = wg_input_spec_get_files_key (b);

  for (guint i = 0; a_entries[i].long_name != NULL; i++)
    {
      g_auto (GStrv) a_arguments = wg_option_entry_get_arguments (&a_entries[i]);
      g_auto (GStrv) b_arguments = wg_option_entry_get_arguments (&b_entries[i]);

      if (a_entries[i].arg_data != &a->formulas
          && !g_strv_equal ((const char *const *) a_arguments, (const char *const *) b_arguments))
        return FALSE;
    }
  return g_str_equal (a_key, b_key);
}

/* Returns @study with the formulas of @inputs, or NULL if they are invalid or redefine one of its formulas.
 */
static WgStudy *
add_formulas (WgStudy *study, const WgInputSpec *inputs)
{
  g_autoptr (WgStudy) merged =
      wg_input_spec_apply_options (&(WgInputSpec){ .formulas = inputs->formulas }, study, NULL);

  for (guint i = 0; merged != NULL && i < study->settings->len; i++)
    {
      const WgSetting *setting = wg_settings_get_at (study->settings, i);

      if (wg_settings_get (merged->settings, setting->section, setting->name) != setting->value)
        return NULL;
    }
  return g_steal_pointer (&merged);
}

static void
write_without_inputs (const WgFigureSpec *spec, WgSettings *settings)
{
  WgFigureSpec shallow_copy = *spec;

  shallow_copy.inputs = (WgInputSpec){ 0 };
  wg_figure_spec_write (&shallow_copy, settings);
}

static WgStudy *
replace_figures (const WgStudy *study, const WgSettings *figures)
{
  g_autoptr (WgSettings) settings = wg_settings_copy (figures);

  for (guint i = 0; i < study->settings->len; i++)
    if (!wg_is_figure_section (wg_settings_get_at (study->settings, i)->section))
      g_array_append_vals (settings, wg_settings_get_at (study->settings, i), 1);
  return wg_study_new (study->files, settings);
}

/* Loads the study of the figure @name or, if that is NULL, of the first valid figure. Stores the figure in
 * @spec. */
static WgStudy *
load_figure_study (const WgFigureDocument *document, const char *name, WgFigureSpec **spec,
                   WgProgress *progress, GError **error)
{
  g_autoptr (GError) first_error = NULL;

  for (guint i = 0; i < document->names->len; i++)
    {
      GError **figure_error = first_error == NULL ? &first_error : NULL;
      const char *figure_name = document->names->pdata[i];
      WgStudy *study;

      if (g_cancellable_set_error_if_cancelled (progress->cancellable, error))
        return NULL;
      if (name != NULL && !g_str_equal (name, figure_name))
        continue;
      g_clear_pointer (spec, wg_figure_spec_free);
      *spec = wg_figure_document_get_figure (document, figure_name, figure_error);
      study = *spec != NULL ? wg_input_spec_load_study (&(*spec)->inputs, progress, figure_error) : NULL;
      if (study != NULL)
        return study;
      g_prefix_error (figure_error, _ ("Figure “%s”: "), figure_name);
    }
  if (first_error != NULL)
    g_propagate_error (error, g_steal_pointer (&first_error));
  else if (name != NULL)
    wg_set_error (error, WG_ERROR_NO_RESULTS, _ ("The figure file contains no figure “%s”"), name);
  else
    wg_set_error (error, WG_ERROR_NO_RESULTS, _ ("The figure file contains no figures"));
  return NULL;
}

WgStudy *
wg_figure_document_load_study (const WgFigureDocument *document, const char *name, WgProgress *progress,
                               GError **error)
{
  g_autoptr (WgSettings) figures = wg_settings_new ();
  g_autoptr (WgFigureSpec) loaded_spec = NULL;
  g_autoptr (WgStudy) study = NULL;

  progress->forbids_external_programs = TRUE;
  study = load_figure_study (document, name, &loaded_spec, progress, error);
  for (guint i = 0; study != NULL && i < document->names->len; i++)
    {
      g_autoptr (WgFigureSpec) spec =
          wg_figure_document_get_figure (document, document->names->pdata[i], NULL);
      WgStudy *next_study = NULL;

      if (spec != NULL && has_equal_options_except_formulas (&loaded_spec->inputs, &spec->inputs))
        next_study =
            spec->name == loaded_spec->name ? wg_study_ref (study) : add_formulas (study, &spec->inputs);
      if (next_study == NULL)
        continue;
      wg_study_unref (study);
      study = next_study;
      write_without_inputs (spec, figures);
    }
  return study != NULL ? replace_figures (study, figures) : NULL;
}

/* Counts the distinct pairs of values of the parameters @a and @b, over the runs that have both. */
static guint
count_value_pairs (const WgStudy *study, const WgParameter *a, const WgParameter *b)
{
  g_autoptr (WgTuples) pairs = wg_tuples_new (2);

  for (guint i = 0; i < study->runs->len; i++)
    if (a->values[i] != WG_VALUE_MISSING && b->values[i] != WG_VALUE_MISSING)
      wg_tuples_add (pairs, (const WgValue[]){ a->values[i], b->values[i] });
  return pairs->length;
}

static gboolean
has_only_measurements (const WgStudy *study)
{
  for (guint i = 0; i < study->runs->len; i++)
    if ((wg_study_get_run (study, i)->table_flags & WG_TABLE_HAS_MEASUREMENTS) == 0)
      return FALSE;
  return study->runs->len > 0;
}

gboolean
wg_study_is_experiment (const WgStudy *study)
{
  for (guint i = 0; i < study->parameters->len; i++)
    {
      const WgParameter *a = wg_study_get_parameter (study, i);
      guint value_count = count_value_pairs (study, a, a);

      if (value_count >= MIN_SWEEP_LENGTH && wg_value_is_number (a->values[0]))
        return TRUE;
      for (guint j = 0; j < i; j++)
        {
          const WgParameter *b = wg_study_get_parameter (study, j);

          if (count_value_pairs (study, a, b) > MAX (value_count, count_value_pairs (study, b, b)))
            return TRUE;
        }
    }
  return has_only_measurements (study);
}
