/* The path of an input relative to the directory of a saved study. Its components are percent-encoded. A
 * hidden component is "#" and a short digest of the name: it identifies a child of an existing directory, but
 * does not reveal the name. */
#pragma once

#include <gio/gio.h>

/* Returns the path of @uri within @directory, "." for @directory itself, or NULL. The user name, host names
 * and all but the last @n_visible components are hidden. @host_aliases is from wg_list_host_aliases ().
 * @directory and @uri may be NULL. */
char *wg_encode_relative_path (GFile *directory, const char *uri, guint n_visible, GHashTable *host_aliases);

/* Returns a cache of directory listings for wg_decode_relative_path (). */
GHashTable *wg_listing_cache_new (void);

/* Returns the interned URI of @path, which may be NULL. Returns NULL if @path leaves @directory, or if a
 * hidden component does not match exactly one file. */
const char *wg_decode_relative_path (GFile *directory, const char *path, GHashTable *listing_cache);
