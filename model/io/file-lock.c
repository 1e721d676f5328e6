#include "model/io/file-lock.h"

#include <sqlite3.h>

WgFileLock *
wg_file_lock_acquire (const char *path, GError **error)
{
  sqlite3 *lock = NULL;
  int system_errno;

  if (sqlite3_open_v2 (path, &lock, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, NULL) == SQLITE_OK
      && sqlite3_exec (lock, "PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE", NULL, NULL, NULL) == SQLITE_OK)
    return lock;
  system_errno = sqlite3_system_errno (lock);
  g_set_error_literal (error, G_IO_ERROR,
                       system_errno != 0 ? g_io_error_from_errno (system_errno) : G_IO_ERROR_BUSY,
                       system_errno != 0 ? g_strerror (system_errno) : sqlite3_errmsg (lock));
  sqlite3_close (lock);
  return NULL;
}

void
wg_file_lock_release (WgFileLock *lock)
{
  sqlite3_close (lock);
}
