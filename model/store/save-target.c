#include "model/store/save-target.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "model/base/error.h"
#include "model/io/database.h"
#include "model/io/directory.h"
#include "model/store/header.h"
#include "model/store/study-file.h"

/* Returns 0 if the study is too damaged for @sql. */
static int
query_integer (GFile *study_file, const char *sql)
{
  WgDatabase *database = wg_database_open (g_file_peek_path (study_file), WG_DATABASE_READ_ONLY, NULL);
  sqlite3_stmt *select = wg_database_prepare (database, "%s", sql);
  int value = wg_database_step (database, select) ? sqlite3_column_int (select, 0) : 0;

  sqlite3_finalize (select);
  wg_database_close (database, NULL);
  return value;
}

gboolean
wg_check_save_target (const WgStudy *study, GFile *target, GError **error)
{
  g_autoptr (GFileInfo) info = wg_location_query_info (target, NULL, NULL);
  guint32 version;

  if (info == NULL || g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR
      || g_file_info_get_size (info) == 0)
    return TRUE;
  if (wg_study_has_input_file (study, target))
    return wg_set_error (error, WG_ERROR_USAGE, _ ("It is an input file. Choose another name"));
  version = wg_location_get_study_version (target);
  if (version == 0)
    return wg_set_error (error, WG_ERROR_USAGE, _ ("The existing file is not a study. Choose another name"));
  if (version > WG_STUDY_VERSION)
    return wg_set_error (error, WG_ERROR_USAGE,
                         _ ("The existing study has the newer format version %u. Choose another name"),
                         version);
  return wg_settings_get (study->settings, WG_SETTING_STUDY, WG_SETTING_SAVED_IN_WINDOW) != NULL
         || query_integer (target, "SELECT count(*) FROM choices WHERE section = '" WG_SETTING_STUDY
                                   "' AND name = '" WG_SETTING_SAVED_IN_WINDOW "'")
                == 0
         || wg_set_error (
             error, WG_ERROR_USAGE,
             _ ("The existing study has changes that were saved in the window. Choose another name, or delete it"));
}

/* Makes SQLite apply the journal, so that the database is complete if it is not replaced after all. A damaged
 * database is not an error, because it is about to be replaced. */
static gboolean
recover_database (const char *path, GError **error)
{
  WgDatabase *database = wg_database_open (path, WG_DATABASE_READ_WRITE, NULL);
  gboolean is_busy;

  wg_database_execute (database, "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT");
  is_busy = database->handle != NULL && sqlite3_errcode (database->handle) == SQLITE_BUSY;
  wg_database_close (database, NULL);
  return !is_busy || wg_set_error (error, WG_ERROR_DATABASE, _ ("Another program is using the database"));
}

gboolean
wg_remove_journal_files (const char *path, gpointer unused, GError **error)
{
  for (const char *const *suffix = WG_NAMES ("-journal", "-wal", "-shm"); *suffix != NULL; suffix++)
    {
      g_autofree char *journal_path = g_strconcat (path, *suffix, NULL);

      if (!g_file_test (journal_path, G_FILE_TEST_EXISTS))
        continue;
      if (!recover_database (path, error))
        return FALSE;
      if (g_remove (journal_path) != 0 && errno != ENOENT)
        return wg_set_error (error, WG_ERROR_DATABASE, "%s: %s", journal_path, g_strerror (errno));
    }
  return TRUE;
}
