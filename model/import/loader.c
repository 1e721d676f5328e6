#include "model/import/loader.h"

#include "model/import/copies.h"
#include "model/import/format-relations.h"
#include "model/import/import-jobs.h"
#include "model/import/input-origin.h"
#include "model/import/own-exports.h"
#include "model/import/reader-registry.h"
#include "model/import/source-lookup.h"
#include "model/import/upgrade.h"
#include "model/io/archive-path.h"
#include "model/parse/mapping/column-overrides.h"
#include "model/store/header.h"
#include "model/store/merge.h"
#include "model/store/read.h"
#include "model/store/study-file.h"
#include "model/study/deduplicate.h"
#include "model/study/parameters/file-paths.h"
#include "resources/sample-resources.h"

/* Removes each element of @files whose location was reloaded in @added. */
static void
remove_outdated_files (GPtrArray *files, const GPtrArray *added)
{
  g_autoptr (GHashTable) locations = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);

  for (guint i = 0; i < added->len; i++)
    g_hash_table_add (locations, ((WgFile *) added->pdata[i])->location);
  for (guint i = files->len; i-- > 0;)
    {
      GFile *location = ((WgFile *) files->pdata[i])->location;

      if (location != NULL && g_hash_table_contains (locations, location))
        g_ptr_array_remove_index (files, i);
    }
}

static gboolean
add_files (const WgStudy *base, const WgLoadRequest *request, GPtrArray *files, GError **error)
{
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_file_unref);
  g_auto (GStrv) previous_overrides = base != NULL ? wg_study_list_column_overrides (base) : NULL;
  guint n_retained;

  if (!wg_read_requested_files (request, (const char *const *) previous_overrides, added, error))
    return FALSE;
  wg_set_format_relations (added, 0);
  wg_propagate_host_aliases (added);
  if (base != NULL)
    wg_inherit_origins (added, base);
  remove_outdated_files (files, added);
  /* Deduplicate before merging too, so that these files compare equal to their copies in a saved study. */
  wg_omit_copies (added);
  wg_deduplicate_files (added);
  n_retained = files->len;
  g_ptr_array_extend_and_steal (files, g_steal_pointer (&added));
  wg_add_associated_sources (files, n_retained, wg_progress_get_cancellable (request->progress));
  wg_merge_files (files, n_retained, NULL);
  return TRUE;
}

static gboolean
add_study (GFile *location, GPtrArray *files, WgSettings *settings, const WgLoadRequest *request,
           GError **error)
{
  g_auto (GStrv) overrides = wg_column_overrides_get_for_file (request->column_overrides, location);
  g_autoptr (WgSettings) saved_settings = wg_settings_new ();
  guint first = files->len;

  if (!wg_read_study (location, files, saved_settings, request->progress, error))
    return FALSE;
  wg_upgrade_saved_files (files, first, wg_location_get_study_version (location),
                          (const char *const *) overrides);
  wg_set_format_relations (files, first);
  wg_merge_files (files, first, saved_settings);
  wg_merge_settings (settings, saved_settings);
  return TRUE;
}

static WgStudy *
load_study (const WgStudy *base, const WgLoadRequest *request, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_file_unref);
  g_autoptr (WgSettings) settings = wg_settings_copy (base != NULL ? base->settings : NULL);
  g_autoptr (GPtrArray) input_locations = g_ptr_array_new ();

  for (guint i = 0; base != NULL && i < base->files->len; i++)
    g_ptr_array_add (files, wg_file_ref (wg_study_get_file (base, i)));
  for (guint i = 0; i < request->locations->len; i++)
    {
      GFile *location = request->locations->pdata[i];

      if (!wg_location_is_study (location))
        g_ptr_array_add (input_locations, location);
      else if (!add_study (location, files, settings, request, error))
        return NULL;
    }
  if (!add_files (base,
                  &(WgLoadRequest){ input_locations, request->column_overrides, request->progress,
                                    request->unmapped_files },
                  files, error))
    return NULL;
  if (base != NULL || input_locations->len < request->locations->len)
    wg_omit_copies (files);
  wg_omit_own_exports (files, settings);
  wg_deduplicate_files (files);
  return wg_study_new (files, settings);
}

WgStudy *
wg_study_load (const WgStudy *base, const WgLoadRequest *request, GError **error)
{
  WgStudy *study;

  wg_archive_cache_hold ();
  study = load_study (base, request, error);
  wg_archive_cache_release ();
  return study;
}

GStrv
wg_study_list_column_overrides (const WgStudy *study)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; i < study->files->len; i++)
    if (wg_study_get_file (study, i)->column_overrides != NULL
        && wg_study_get_file (study, i)->location != NULL)
      wg_column_overrides_add_file (builder, wg_study_get_file (study, i)->location,
                                    (const char *const *) wg_study_get_file (study, i)->column_overrides);
  return g_strv_builder_end (builder);
}

gboolean
wg_file_is_mappable (const WgFile *file)
{
  return file->location != NULL && g_file_is_native (file->location)
         && wg_format_is_user_table (file->format);
}

GFile *
wg_sample_get_location (void)
{
  g_resources_register (wg_sample_get_resource ());
  return g_file_new_for_uri ("resource:///app/warpglass/sample");
}
