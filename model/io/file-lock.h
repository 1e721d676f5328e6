/* An inter-process lock, based on SQLite's file lock, which every operating system releases when the process
 * terminates. */
#pragma once

#include <gio/gio.h>

typedef struct sqlite3 WgFileLock;

/* Creates the empty file @path if it does not exist. Fails if it is already locked or cannot be locked. */
WgFileLock *wg_file_lock_acquire (const char *path, GError **error);
/* Does not delete the file. */
void wg_file_lock_release (WgFileLock *lock);
