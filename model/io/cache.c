#include "model/io/cache.h"

#include <glib/gstdio.h>

#define MAX_AGE_SECONDS ((gint64) 7 * 24 * 60 * 60)

typedef struct
{
  char *path;
  GStatBuf status;
} CacheEntry;

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  const CacheEntry *first = a, *second = b;

  return (first->status.st_mtime < second->status.st_mtime)
         - (first->status.st_mtime > second->status.st_mtime);
}

void
wg_cache_prune (const char *directory_path, guint64 max_bytes)
{
  g_autoptr (GDir) directory = g_dir_open (directory_path, 0, NULL);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (CacheEntry));
  gint64 min_time = g_get_real_time () / G_USEC_PER_SEC - MAX_AGE_SECONDS;
  guint64 total_bytes = 0;
  const char *name;

  while (directory != NULL && (name = g_dir_read_name (directory)) != NULL)
    {
      CacheEntry entry = { g_build_filename (directory_path, name, NULL) };

      if (g_stat (entry.path, &entry.status) == 0)
        g_array_append_val (entries, entry);
      else
        g_free (entry.path);
    }
  g_array_sort (entries, compare_newest_first);
  for (guint i = 0; i < entries->len; i++)
    {
      const CacheEntry *entry = &g_array_index (entries, CacheEntry, i);

      total_bytes += entry->status.st_size;
      if (total_bytes > max_bytes || entry->status.st_mtime < min_time)
        g_unlink (entry->path);
      g_free (entry->path);
    }
}
