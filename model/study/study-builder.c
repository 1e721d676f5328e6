/* Creates studies: copies the tables of the files and runs the derivation steps. */
#include "model/study/deduplicate.h"
#include "model/study/derive/derive.h"
#include "model/study/parameters/file-paths.h"
#include "model/study/study.h"

static void
clear_run (gpointer data)
{
  g_ptr_array_unref (((WgRun *) data)->files);
}

static void
clear_parameter (gpointer data)
{
  g_free (((WgParameter *) data)->values);
}

static void
add_file (WgStudy *study, WgFile *file)
{
  g_ptr_array_add (study->files, wg_file_ref (file));
  for (guint i = 0; i < file->tables->len; i++)
    {
      g_ptr_array_add (study->tables, wg_table_copy (file->tables->pdata[i]));
      g_ptr_array_add (study->file_of_table, file);
    }
  for (guint i = 0; i < file->notes->len; i++)
    {
      const WgNote *note = &g_array_index (file->notes, WgNote, i);
      WgStudyNote study_note = { file, note->line, note->text };

      g_array_append_val (study->notes, study_note);
    }
}

WgStudy *
wg_study_new (const GPtrArray *files, const WgSettings *settings)
{
  WgStudy *study = g_atomic_rc_box_new0 (WgStudy);

  study->files = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_file_unref);
  study->settings = wg_settings_copy (settings);
  study->tables = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_table_unref);
  study->runs = g_array_new (FALSE, FALSE, sizeof (WgRun));
  g_array_set_clear_func (study->runs, clear_run);
  study->parameters = g_array_new (FALSE, FALSE, sizeof (WgParameter));
  g_array_set_clear_func (study->parameters, clear_parameter);
  study->listings = g_array_new (FALSE, FALSE, sizeof (WgNamedListing));
  study->metrics = g_ptr_array_new_with_free_func (g_free);
  study->notes = g_array_new (FALSE, FALSE, sizeof (WgStudyNote));
  study->metric_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  study->file_of_table = g_ptr_array_new ();

  for (guint i = 0; files != NULL && i < files->len; i++)
    add_file (study, files->pdata[i]);
  study->directory_paths = wg_study_list_directory_paths (study);
  wg_derive_runs (study);
  wg_derive_code_locations (study);
  wg_derive_kernels (study);
  wg_derive_conditions (study);
  wg_derive_outcomes (study);
  wg_derive_weights (study);
  wg_derive_roofline (study);
  wg_derive_metrics (study);
  wg_derive_bottlenecks (study);
  return study;
}

WgStudy *
wg_study_copy_with_setting (const WgStudy *study, const char *section, const char *name, const char *value)
{
  g_autoptr (WgSettings) settings = wg_settings_copy (study->settings);

  wg_settings_set (settings, section, name, value);
  return wg_study_new (study->files, settings);
}

static char *
build_file_key (const WgFile *file)
{
  return g_strdup_printf (WG_RUN_KEY_PREFIX_FORMAT "/%s", file->directory_id, file->name);
}

gboolean
wg_study_has_removed_file (const WgStudy *study, const WgFile *file)
{
  g_autofree char *key = build_file_key (file);

  return wg_settings_get (study->settings, WG_SETTING_REMOVED_FILE, key) != NULL;
}

WgStudy *
wg_study_copy_without_files (const WgStudy *study, GPtrArray *files)
{
  g_autoptr (GPtrArray) retained_files = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_file_unref);
  g_autoptr (WgSettings) settings = wg_settings_copy (study->settings);

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *key = build_file_key (files->pdata[i]);

      if (((WgFile *) files->pdata[i])->origin.input_uri != NULL)
        wg_settings_set (settings, WG_SETTING_REMOVED_FILE, key, "yes");
    }
  for (guint i = 0; i < study->files->len; i++)
    if (!g_ptr_array_find (files, wg_study_get_file (study, i), NULL))
      g_ptr_array_add (retained_files, wg_file_ref (wg_study_get_file (study, i)));
  wg_recompute_deduplication (retained_files);
  return wg_study_new (retained_files, settings);
}
