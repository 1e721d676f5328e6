/* Resolves paths as the operating system does. GLib removes ".." as text, which names a different file if it
 * follows a symbolic link. */
#pragma once

#include <gio/gio.h>

/* Returns the absolute path without symbolic links, or NULL if the links form a cycle. The file and its
 * parent directories need not exist. */
char *wg_path_resolve (const char *path);

/* Like g_file_new_for_path (), but resolves the symbolic links that precede a "..". */
GFile *wg_location_new_for_path (const char *path);
