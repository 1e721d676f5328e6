/* Directory listing and file access. A location may continue into an archive: see archive-path.h. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  GFile *location;
  char *name;
  goffset size;
} WgDirectoryEntry;

/* Returns the base name of @location as valid UTF-8, for messages. */
char *wg_location_get_name (GFile *location);

/* Queries the type, size, entity tag and write permission of @location. */
GFileInfo *wg_location_query_info (GFile *location, GCancellable *cancellable, GError **error);

/* Returns a seekable stream of the unmodified bytes of the regular file at @location. */
GInputStream *wg_location_read (GFile *location, GCancellable *cancellable, GError **error);

/* Returns an empty array of WgDirectoryEntry. */
GArray *wg_directory_entries_new (void);

/* Appends the regular files of @directory to @entries in natural sort order, followed by those of each
 * subdirectory if @is_recursive. Skips hidden files and symbolic links to directories. @directory may be an
 * archive; archives within it are listed as files. */
gboolean wg_directory_list_files (GFile *directory, gboolean is_recursive, GArray *entries,
                                  GCancellable *cancellable, GError **error);

#define wg_directory_entries_get_at(entries, i) (&g_array_index (entries, WgDirectoryEntry, i))
