/* An exclusive lock on the directory of an autosave database. A directory that can be locked is not used by
 * any running window. */
#pragma once

#include "model/io/file-lock.h"

typedef struct WgDirectoryLock
{
  GFile *directory;
  GFile *study_file; /* in @directory; may not exist yet */
  /* private */
  WgFileLock *file_lock;
} WgDirectoryLock;

/* Returns the parent of all autosave directories. */
GFile *wg_directory_lock_get_root (void);
GFile *wg_directory_lock_get_study_file (GFile *directory);

/* Creates and locks a new directory. */
WgDirectoryLock *wg_directory_lock_new (GError **error);
/* Fails if @directory is already locked. */
WgDirectoryLock *wg_directory_lock_acquire (GFile *directory, GError **error);

/* Both functions free @directory_lock. The first retains the directory for other processes; the second
 * deletes it. */
void wg_directory_lock_release (WgDirectoryLock *directory_lock);
void wg_directory_lock_discard (WgDirectoryLock *directory_lock);
