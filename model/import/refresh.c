#include "model/import/refresh.h"

#include <glib/gi18n.h>

#include "model/import/input-origin.h"
#include "model/import/loader.h"
#include "model/import/read-file.h"
#include "model/import/reader-registry.h"
#include "model/io/archive-path.h"
#include "model/io/directory.h"
#include "model/parse/mapping/column-overrides.h"
#include "model/store/compare.h"
#include "model/study/deduplicate.h"

/* Some file systems and archivers round the modification time to seconds. */
#define TIME_RESOLUTION 1.0

typedef struct
{
  const WgStudy *study;
  WgProgress *progress;
  WgInputChanges *changes;
  GHashTable *known_uris; /* of the files that are not new */
  GHashTable *input_uris; /* of the directories to list */
  const char *const *shared_overrides;
  gboolean has_existing_input;
} Comparison;

/* Returns the column overrides with which every table in an opened directory was read, or NULL if they
 * differ. They also apply to an added file. */
static const char *const *
find_shared_overrides (const WgStudy *study)
{
  const char *const *shared = NULL;

  for (guint i = 0; i < study->files->len; i++)
    {
      const WgFile *file = wg_study_get_file (study, i);
      const char *const *overrides = (const char *const *) file->column_overrides;

      if (file->origin.input_uri == NULL || !wg_format_is_user_table (file->format))
        continue;
      if (overrides == NULL || (shared != NULL && !g_strv_equal (shared, overrides)))
        return NULL;
      shared = overrides;
    }
  return shared;
}

static gboolean
is_modified (const WgFileOrigin *saved, const WgFileOrigin *current)
{
  gboolean is_rounded = current->modified == floor (current->modified);

  return saved->size != current->size
         || !(fabs (saved->modified - current->modified) <= (is_rounded ? TIME_RESOLUTION : 0));
}

/* The members of an unchanged archive are unchanged, so it is not listed. */
static void
add_input_directory (Comparison *comparison, const char *uri, gboolean has_modified_file)
{
  g_autoptr (GFile) input =
      uri != NULL && !g_hash_table_contains (comparison->input_uris, uri) ? g_file_new_for_uri (uri) : NULL;

  if (input != NULL
      && (has_modified_file
          || g_file_query_file_type (input, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_DIRECTORY))
    g_hash_table_add (comparison->input_uris, (gpointer) uri);
}

static gboolean
has_records_of (const WgStudy *study, const WgFile *file)
{
  for (guint i = 0; i < study->files->len; i++)
    if (wg_file_has_same_records (file, wg_study_get_file (study, i)))
      return TRUE;
  return FALSE;
}

/* A copy or a checkout changes the time of a file. A study has no checksums, so this compares the data. */
static gboolean
has_saved_data (const Comparison *comparison, const WgFile *saved, GFile *location)
{
  g_autoptr (WgFile) file = NULL;

  /* It was omitted as a summary of files that are compared themselves. */
  if (saved->format != NULL && saved->tables->len == 0 && saved->listings->len == 0)
    return TRUE;
  file = wg_read_file (location, (const char *const *) saved->column_overrides, comparison->progress, NULL);
  if (file == NULL)
    return FALSE;
  /* A skipped file with results was a copy of another. */
  return saved->format != NULL ? wg_file_has_same_data (saved, file)
                               : has_records_of (comparison->study, file);
}

static void
compare_file (Comparison *comparison, const WgFile *file)
{
  g_autoptr (GFile) location = g_file_new_for_uri (file->origin.uri);
  WgFileOrigin current = wg_location_query_origin (location, NULL);
  gboolean has_new_state = is_modified (&file->origin, &current);
  gboolean has_changed = has_new_state
                         && (current.uri == NULL || current.size != file->origin.size
                             || !has_saved_data (comparison, file, location));
  g_autoptr (GFileInfo) info = has_changed ? wg_location_query_info (location, NULL, NULL) : NULL;

  add_input_directory (comparison, file->origin.input_uri, has_new_state);
  /* A skipped file that changed is treated as a new one: it matters only if it now has results. */
  if (file->format != NULL || !has_changed)
    g_hash_table_add (comparison->known_uris, (gpointer) file->origin.uri);
  if (file->format == NULL)
    return;
  comparison->has_existing_input |= !has_changed || info != NULL;
  if (has_changed)
    g_ptr_array_add (info != NULL ? comparison->changes->modified : comparison->changes->deleted,
                     g_steal_pointer (&location));
}

static gboolean
is_new_input (const Comparison *comparison, const WgDirectoryEntry *entry)
{
  g_autofree char *uri = g_file_get_uri (entry->location);
  g_autoptr (WgFile) file = NULL;

  if (!g_hash_table_add (comparison->known_uris, (gpointer) wg_intern_text (uri)))
    return FALSE;
  file = wg_file_new (entry->name, entry->location);
  if (wg_study_has_removed_file (comparison->study, file))
    return FALSE;
  wg_file_unref (file);
  file = wg_read_file (entry->location, comparison->shared_overrides, comparison->progress, NULL);
  return file != NULL && file->tables->len > 0;
}

static void
find_new_files (gpointer input_uri, gpointer value, gpointer data)
{
  const Comparison *comparison = data;
  GCancellable *cancellable = wg_progress_get_cancellable (comparison->progress);
  g_autoptr (GFile) input = g_file_new_for_uri (input_uri);
  g_autoptr (GArray) entries = wg_directory_entries_new ();

  if (!wg_directory_list_files (input, TRUE, entries, cancellable, NULL))
    return;
  for (guint i = 0; i < entries->len && !g_cancellable_is_cancelled (cancellable); i++)
    if (is_new_input (comparison, wg_directory_entries_get_at (entries, i)))
      g_ptr_array_add (comparison->changes->added,
                       g_object_ref (wg_directory_entries_get_at (entries, i)->location));
}

WgInputChanges *
wg_study_find_input_changes (const WgStudy *study, WgProgress *progress)
{
  g_autoptr (WgInputChanges) changes = g_new (WgInputChanges, 1);
  g_autoptr (GHashTable) known_uris = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) input_uris = g_hash_table_new (NULL, NULL);
  Comparison comparison = { study, progress, changes, known_uris, input_uris, find_shared_overrides (study) };

  *changes = (WgInputChanges){ g_ptr_array_new_with_free_func (g_object_unref),
                               g_ptr_array_new_with_free_func (g_object_unref),
                               g_ptr_array_new_with_free_func (g_object_unref) };
  wg_archive_cache_hold ();
  for (guint i = 0; i < study->files->len; i++)
    {
      const WgFile *file = wg_study_get_file (study, i);

      if (file->origin.uri != NULL && file->location == NULL)
        compare_file (&comparison, file);
      else if (file->origin.uri != NULL)
        {
          g_hash_table_add (known_uris, (gpointer) file->origin.uri);
          comparison.has_existing_input |= file->tables->len > 0;
        }
    }
  g_hash_table_foreach (input_uris, find_new_files, &comparison);
  wg_archive_cache_release ();
  if (!comparison.has_existing_input && changes->added->len == 0)
    return NULL;
  return changes->modified->len + changes->added->len + changes->deleted->len > 0 ? g_steal_pointer (&changes)
                                                                                  : NULL;
}

void
wg_input_changes_free (WgInputChanges *changes)
{
  g_ptr_array_unref (changes->modified);
  g_ptr_array_unref (changes->added);
  g_ptr_array_unref (changes->deleted);
  g_free (changes);
}

static void
append_change (GString *text, const char *label, const GPtrArray *locations)
{
  g_autofree char *name = locations->len > 0 ? wg_location_get_name (locations->pdata[0]) : NULL;

  if (name != NULL)
    g_string_append_printf (text, "%s%u %s (%s%s)", text->len > 0 ? ", " : "", locations->len, label, name,
                            locations->len > 1 ? ", …" : "");
}

char *
wg_input_changes_to_text (const WgInputChanges *changes)
{
  g_autoptr (GString) text = g_string_new (NULL);

  /* Translators: these three follow a number of files. */
  append_change (text, ngettext ("file modified", "files modified", changes->modified->len),
                 changes->modified);
  append_change (text, ngettext ("file added", "files added", changes->added->len), changes->added);
  append_change (text, ngettext ("file deleted", "files deleted", changes->deleted->len), changes->deleted);
  return g_strdup_printf (_ ("The inputs have changed since the study was saved: %s"), text->str);
}

static void
add_to_set (gpointer location, gpointer set)
{
  g_hash_table_add (set, location);
}

/* Returns @study without its deleted files. Each file that is about to be loaded is replaced by an empty one
 * with a location, which the loader in turn replaces. */
static WgStudy *
create_base_study (const WgStudy *study, GPtrArray *loaded_locations, GPtrArray *deleted_locations)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_file_unref);
  g_autoptr (GHashTable) loaded = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);
  g_autoptr (GHashTable) deleted = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);

  g_ptr_array_foreach (loaded_locations, add_to_set, loaded);
  g_ptr_array_foreach (deleted_locations, add_to_set, deleted);
  for (guint i = 0; i < study->files->len; i++)
    {
      WgFile *file = wg_study_get_file (study, i);
      g_autoptr (GFile) location = file->origin.uri != NULL ? g_file_new_for_uri (file->origin.uri) : NULL;

      if (location != NULL && g_hash_table_contains (loaded, location))
        {
          WgFile *placeholder = wg_file_new (file->name, location);

          placeholder->origin = file->origin;
          placeholder->column_overrides = g_strdupv (file->column_overrides);
          placeholder->directory_id = file->directory_id;
          g_ptr_array_add (files, placeholder);
        }
      else if (location == NULL || !g_hash_table_contains (deleted, location))
        g_ptr_array_add (files, wg_file_ref (file));
    }
  wg_recompute_deduplication (files);
  return wg_study_new (files, study->settings);
}

static GStrv
list_added_file_overrides (const WgStudy *study, const GPtrArray *added)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  const char *const *overrides = find_shared_overrides (study);

  for (guint i = 0; overrides != NULL && i < added->len; i++)
    wg_column_overrides_add_file (builder, added->pdata[i], overrides);
  return g_strv_builder_end (builder);
}

WgStudy *
wg_study_refresh (WgStudy *study, WgProgress *progress, GError **error)
{
  g_autoptr (WgInputChanges) changes = wg_study_find_input_changes (study, progress);
  g_autoptr (GPtrArray) locations = g_ptr_array_new ();
  g_autoptr (WgStudy) base = NULL;
  g_auto (GStrv) overrides = NULL;

  if (g_cancellable_set_error_if_cancelled (wg_progress_get_cancellable (progress), error))
    return NULL;
  if (changes == NULL)
    return wg_study_ref (study);
  g_ptr_array_extend (locations, changes->modified, NULL, NULL);
  g_ptr_array_extend (locations, changes->added, NULL, NULL);
  base = create_base_study (study, locations, changes->deleted);
  overrides = list_added_file_overrides (study, changes->added);
  return wg_study_load (base, &(WgLoadRequest){ locations, (const char *const *) overrides, progress },
                        error);
}
