/* Resolves locations that continue into an archive, such as "results.zip/run1/out.csv". All functions are
 * thread-safe. */
#pragma once

#include <gio/gio.h>

/* While at least one hold exists, each archive is read only once, unless it changes. */
void wg_archive_cache_hold (void);
void wg_archive_cache_release (void);

/* Returns the regular file on disk that is a proper ancestor of @location, or NULL if there is none. */
GFile *wg_location_find_enclosing_file (GFile *location);

/* Returns the name, type and size of the member at @location, and the entity tag of its archive. */
GFileInfo *wg_archive_path_query_info (GFile *location, GCancellable *cancellable, GError **error);
/* Returns a seekable stream of the member at @location. */
GInputStream *wg_archive_path_read (GFile *location, GCancellable *cancellable, GError **error);
/* Returns a GFileInfo for each child of @location, which is an archive or a directory in one. */
GPtrArray *wg_archive_path_list_children (GFile *location, GCancellable *cancellable, GError **error);
