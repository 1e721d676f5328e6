#include "model/io/directory.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/input-limits.h"
#include "model/data/value.h"
#include "model/io/archive-path.h"

char *
wg_location_get_name (GFile *location)
{
  g_autofree char *name = g_file_get_basename (location);

  return g_filename_display_name (name != NULL ? name : "?");
}

/* For a file in a directory without search permission, GIO reports no error and omits the attributes that it
 * cannot read. */
static gboolean
check_access (GFile *location, GFileInfo *info, GError **error)
{
  g_autofree char *name = NULL;

  if (g_file_info_has_attribute (info, G_FILE_ATTRIBUTE_STANDARD_SIZE)
      || g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_STANDARD_TYPE) == G_FILE_TYPE_DIRECTORY)
    return TRUE;
  name = g_file_get_parse_name (location);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED, "%s: %s", name, g_strerror (EACCES));
  return FALSE;
}

static gboolean
is_in_archive (GFile *location)
{
  g_autoptr (GFile) archive = wg_location_find_enclosing_file (location);

  return archive != NULL;
}

GFileInfo *
wg_location_query_info (GFile *location, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (location, "standard::type,standard::size,etag::value,access::can-write",
                         G_FILE_QUERY_INFO_NONE, cancellable, error);

  if (info != NULL || !is_in_archive (location))
    return info != NULL && check_access (location, info, error) ? g_steal_pointer (&info) : NULL;
  g_clear_error (error);
  return wg_archive_path_query_info (location, cancellable, error);
}

GInputStream *
wg_location_read (GFile *location, GCancellable *cancellable, GError **error)
{
  GFileInputStream *stream = g_file_read (location, cancellable, error);

  if (stream != NULL || !is_in_archive (location))
    return G_INPUT_STREAM (stream);
  g_clear_error (error);
  return wg_archive_path_read (location, cancellable, error);
}

static void
clear_entry (gpointer data)
{
  WgDirectoryEntry *entry = data;

  g_object_unref (entry->location);
  g_free (entry->name);
}

GArray *
wg_directory_entries_new (void)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (WgDirectoryEntry));

  g_array_set_clear_func (entries, clear_entry);
  return entries;
}

static gboolean
is_directory (GFileInfo *info)
{
  return g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_STANDARD_TYPE) == G_FILE_TYPE_DIRECTORY;
}

/* Hidden files, figure files and exported images contain no results. */
static gboolean
is_ignored (GFileInfo *info)
{
  g_autofree char *name = g_ascii_strdown (g_file_info_get_name (info), -1);

  return name[0] == '.'
         || (!is_directory (info)
             && wg_text_matches_any_glob (name, WG_NAMES ("*.wgfig", "*.svg", "*.pdf", "*.png")));
}

static int
compare_children (gconstpointer a, gconstpointer b)
{
  GFileInfo *first = *(GFileInfo *const *) a, *second = *(GFileInfo *const *) b;

  if (is_directory (first) != is_directory (second))
    return is_directory (first) - is_directory (second);
  return wg_value_compare (wg_value_from_text (g_file_info_get_name (first)),
                           wg_value_from_text (g_file_info_get_name (second)));
}

static GPtrArray *
list_children (GFile *directory, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) children = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GFileEnumerator) enumerator = NULL;
  GFileInfo *info;

  if (g_file_query_file_type (directory, G_FILE_QUERY_INFO_NONE, cancellable) == G_FILE_TYPE_REGULAR
      || is_in_archive (directory))
    return wg_archive_path_list_children (directory, cancellable, error);
  enumerator = g_file_enumerate_children (directory,
                                          "standard::name,standard::type,standard::size,standard::is-symlink",
                                          G_FILE_QUERY_INFO_NONE, cancellable, error);
  while (enumerator != NULL && g_file_enumerator_iterate (enumerator, &info, NULL, cancellable, error))
    {
      if (info == NULL)
        return g_steal_pointer (&children);
      if (!is_ignored (info) && !check_access (directory, info, error))
        return NULL;
      g_ptr_array_add (children, g_object_ref (info));
    }
  return NULL;
}

gboolean
wg_directory_list_files (GFile *directory, gboolean is_recursive, GArray *entries, GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (GPtrArray) children = list_children (directory, cancellable, error);

  if (children == NULL)
    return FALSE;
  g_ptr_array_sort (children, compare_children);

  for (guint i = 0; i < children->len; i++)
    {
      GFileInfo *info = children->pdata[i];
      g_autoptr (GFile) child = g_file_get_child (directory, g_file_info_get_name (info));

      if (is_ignored (info))
        continue;
      if (g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR)
        g_array_append_vals (entries,
                             &(WgDirectoryEntry){ g_steal_pointer (&child),
                                                  g_filename_display_name (g_file_info_get_name (info)),
                                                  g_file_info_get_size (info) },
                             1);
      else if (is_recursive && is_directory (info)
               && !g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_STANDARD_IS_SYMLINK)
               && !wg_directory_list_files (child, TRUE, entries, cancellable, error))
        return FALSE;
      if (entries->len > WG_MAX_FILES)
        return wg_set_error (error, WG_ERROR_LIMIT, _ ("The directory contains more than %u files"),
                             WG_MAX_FILES);
    }
  return TRUE;
}
