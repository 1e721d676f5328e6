/* Eviction for the directories that cache the output of external programs. */
#pragma once

#include <glib.h>

/* Deletes the files of @directory_path that were modified more than a week ago, and then the least recently
 * modified ones until the total size is at most @max_bytes. Ignores errors. */
void wg_cache_prune (const char *directory_path, guint64 max_bytes);
