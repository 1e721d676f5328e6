#include "model/store/autosave/recovery.h"

#include "model/io/database.h"
#include "model/store/autosave/directory-lock.h"

/* A more recent directory without a study may belong to a window that is about to lock it. */
#define ABANDONED_AFTER_USEC G_TIME_SPAN_HOUR

static void
free_recovery (gpointer data)
{
  WgRecovery *recovery = data;

  g_clear_pointer (&recovery->directory_lock, wg_directory_lock_release);
  g_object_unref (recovery->location);
  g_free (recovery->title);
  g_clear_pointer (&recovery->time, g_date_time_unref);
  g_free (recovery);
}

/* Opening the database read-write makes SQLite roll back a transaction that the crash interrupted. */
static void
read_autosave_state (WgRecovery *recovery)
{
  WgDatabase *database =
      wg_database_open (g_file_peek_path (recovery->location), WG_DATABASE_READ_WRITE, NULL);
  sqlite3_stmt *select =
      wg_database_prepare (database, "SELECT coalesce(title, ''), time, is_unsaved FROM workspace");

  if (wg_database_step (database, select))
    {
      recovery->title = g_utf8_make_valid ((const char *) sqlite3_column_text (select, 0), -1);
      recovery->time = g_date_time_new_from_unix_local (sqlite3_column_int64 (select, 1) / G_USEC_PER_SEC);
      recovery->is_unsaved = sqlite3_column_int (select, 2);
    }
  sqlite3_finalize (select);
  wg_database_close (database, NULL);
}

static gboolean
is_abandoned (GFileInfo *info)
{
  gint64 modified_time = g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED);

  return g_get_real_time () / G_USEC_PER_SEC - modified_time > ABANDONED_AFTER_USEC / G_USEC_PER_SEC;
}

static void
scan_directory (GFile *directory, GFileInfo *info, GPtrArray *recoveries)
{
  g_autoptr (GFile) study_file = wg_directory_lock_get_study_file (directory);
  WgDirectoryLock *directory_lock = g_file_query_exists (study_file, NULL) || is_abandoned (info)
                                        ? wg_directory_lock_acquire (directory, NULL)
                                        : NULL;
  WgRecovery *recovery;

  if (directory_lock == NULL)
    return;
  recovery = g_new (WgRecovery, 1);
  *recovery = (WgRecovery){ g_object_ref (study_file), .directory_lock = directory_lock };
  if (g_file_query_exists (study_file, NULL))
    read_autosave_state (recovery);
  else
    wg_recovery_discard (recovery);

  /* A database that is currently unreadable is retained for a later attempt. */
  if (recovery->time != NULL)
    g_ptr_array_add (recoveries, recovery);
  else
    free_recovery (recovery);
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare ((*(WgRecovery *const *) b)->time, (*(WgRecovery *const *) a)->time);
}

GPtrArray *
wg_recovery_list (void)
{
  g_autoptr (GFile) root = wg_directory_lock_get_root ();
  g_autoptr (GFileEnumerator) directories = g_file_enumerate_children (
      root, "standard::name,standard::type,time::modified", G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
  GPtrArray *recoveries = g_ptr_array_new_with_free_func (free_recovery);
  GFileInfo *info;
  GFile *directory;

  while (directories != NULL && g_file_enumerator_iterate (directories, &info, &directory, NULL, NULL)
         && info != NULL)
    if (g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY)
      scan_directory (directory, info, recoveries);
  g_ptr_array_sort (recoveries, compare_newest_first);
  return recoveries;
}

void
wg_recovery_discard (WgRecovery *recovery)
{
  g_clear_pointer (&recovery->directory_lock, wg_directory_lock_discard);
}
