#include "model/io/archive-path.h"

#include <glib/gi18n.h>

#include "model/io/archive.h"

typedef struct
{
  char *version; /* entity tag and size */
  WgArchive *archive;
} CacheEntry;

typedef struct
{
  const char *version;
  WgArchive *archive;
  WgArchiveMember *member;
} ResolvedPath;

/* hold_mutex is never held for long, so that opening an ordinary file does not wait for an archive. */
static GMutex hold_mutex, cache_mutex;
static guint hold_count;
static GHashTable *cache; /* GFile → CacheEntry; NULL if there is no hold */

static void
free_cache_entry (gpointer data)
{
  CacheEntry *entry = data;

  wg_archive_free (entry->archive);
  g_free (entry->version);
  g_free (entry);
}

void
wg_archive_cache_hold (void)
{
  g_mutex_lock (&hold_mutex);
  if (hold_count++ == 0)
    cache = g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, free_cache_entry);
  g_mutex_unlock (&hold_mutex);
}

void
wg_archive_cache_release (void)
{
  g_autoptr (GHashTable) unused_cache = NULL;

  g_mutex_lock (&hold_mutex);
  if (--hold_count == 0)
    unused_cache = g_steal_pointer (&cache);
  g_mutex_unlock (&hold_mutex);
}

/* Returns @location or its nearest existing ancestor, if that is a regular file. */
static GFile *
find_regular_file (GFile *location)
{
  GFileType type = g_file_query_file_type (location, G_FILE_QUERY_INFO_NONE, NULL);

  if (type == G_FILE_TYPE_UNKNOWN)
    return wg_location_find_enclosing_file (location);
  return type == G_FILE_TYPE_REGULAR ? g_object_ref (location) : NULL;
}

GFile *
wg_location_find_enclosing_file (GFile *location)
{
  g_autoptr (GFile) parent = g_file_get_parent (location);

  return parent != NULL ? find_regular_file (parent) : NULL;
}

static const CacheEntry *
open_archive (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, "standard::size,etag::value", G_FILE_QUERY_INFO_NONE, cancellable, error);
  const CacheEntry *entry = g_hash_table_lookup (cache, file);
  g_autoptr (GFileInputStream) stream = NULL;
  g_autofree char *version = NULL;
  const char *entity_tag;
  WgArchive *archive;
  goffset size;

  if (info == NULL)
    return NULL;
  size = (goffset) g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE);
  entity_tag = g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ETAG_VALUE);
  version = g_strdup_printf ("%s/%" G_GOFFSET_FORMAT, entity_tag != NULL ? entity_tag : "", size);
  if (entry != NULL && g_str_equal (entry->version, version))
    return entry;

  stream = g_file_read (file, cancellable, error);
  archive = stream != NULL ? wg_archive_new (G_INPUT_STREAM (stream), size, cancellable, error) : NULL;
  if (archive == NULL)
    return NULL;
  g_hash_table_insert (cache, g_object_ref (file),
                       g_memdup2 (&(CacheEntry){ g_steal_pointer (&version), archive }, sizeof (CacheEntry)));
  return g_hash_table_lookup (cache, file);
}

/* If the current member is a file, continues at the root of the archive that it contains. */
static gboolean
enter_directory (ResolvedPath *path, GCancellable *cancellable, GError **error)
{
  if (path->member->children != NULL)
    return TRUE;
  path->archive = wg_archive_open_nested (path->archive, path->member, cancellable, error);
  path->member = path->archive != NULL ? wg_archive_get_root (path->archive) : NULL;
  return path->archive != NULL;
}

static gboolean
set_not_found_error (const char *relative_path, GError **error)
{
  g_autofree char *name = g_filename_display_name (relative_path);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("The archive has no member “%s”"), name);
  return FALSE;
}

static gboolean
resolve_path (GFile *location, ResolvedPath *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) file = find_regular_file (location);
  g_autofree char *relative_path = file != NULL ? g_file_get_relative_path (file, location) : NULL;
  g_auto (GStrv) components = g_strsplit_set (relative_path != NULL ? relative_path : "", "/\\", -1);
  const CacheEntry *entry = open_archive (file != NULL ? file : location, cancellable, error);

  if (entry == NULL)
    return FALSE;
  *path = (ResolvedPath){ entry->version, entry->archive, wg_archive_get_root (entry->archive) };
  for (char **name = components; *name != NULL; name++)
    {
      if (!enter_directory (path, cancellable, error))
        return FALSE;
      path->member = g_hash_table_lookup (path->member->children, *name);
      if (path->member == NULL)
        return set_not_found_error (relative_path, error);
    }
  return TRUE;
}

typedef gpointer (*PathFunc) (ResolvedPath *path, GCancellable *cancellable, GError **error);

/* Calls @function with the cache locked. */
static gpointer
call_with_path (GFile *location, PathFunc function, GCancellable *cancellable, GError **error)
{
  gpointer result = NULL;
  ResolvedPath path;

  wg_archive_cache_hold ();
  g_mutex_lock (&cache_mutex);
  if (resolve_path (location, &path, cancellable, error))
    result = function (&path, cancellable, error);
  g_mutex_unlock (&cache_mutex);
  wg_archive_cache_release ();
  return result;
}

static GFileInfo *
create_info (const WgArchiveMember *member, const char *version)
{
  GFileInfo *info = g_file_info_new ();

  g_file_info_set_name (info, member->name != NULL ? member->name : "");
  g_file_info_set_file_type (info, member->children != NULL ? G_FILE_TYPE_DIRECTORY : G_FILE_TYPE_REGULAR);
  g_file_info_set_size (info, (goffset) member->size);
  g_file_info_set_attribute_string (info, G_FILE_ATTRIBUTE_ETAG_VALUE, version);
  return info;
}

static gpointer
query_info (ResolvedPath *path, GCancellable *cancellable, GError **error)
{
  return create_info (path->member, path->version);
}

static gpointer
read_member (ResolvedPath *path, GCancellable *cancellable, GError **error)
{
  return wg_archive_read_member (path->archive, path->member);
}

static gpointer
list_children (ResolvedPath *path, GCancellable *cancellable, GError **error)
{
  GPtrArray *children;
  GHashTableIter iter;
  gpointer child;

  if (!enter_directory (path, cancellable, error))
    return NULL;
  children = g_ptr_array_new_with_free_func (g_object_unref);
  for (g_hash_table_iter_init (&iter, path->member->children); g_hash_table_iter_next (&iter, NULL, &child);)
    g_ptr_array_add (children, create_info (child, path->version));
  return children;
}

GFileInfo *
wg_archive_path_query_info (GFile *location, GCancellable *cancellable, GError **error)
{
  return call_with_path (location, query_info, cancellable, error);
}

GInputStream *
wg_archive_path_read (GFile *location, GCancellable *cancellable, GError **error)
{
  return call_with_path (location, read_member, cancellable, error);
}

GPtrArray *
wg_archive_path_list_children (GFile *location, GCancellable *cancellable, GError **error)
{
  return call_with_path (location, list_children, cancellable, error);
}
