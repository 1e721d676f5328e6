#include "model/store/autosave/directory-lock.h"

#include <errno.h>

#include "model/store/study-file.h"

GFile *
wg_directory_lock_get_root (void)
{
  return g_file_new_build_filename (g_get_user_cache_dir (), "warpglass", "work", NULL);
}

GFile *
wg_directory_lock_get_study_file (GFile *directory)
{
  return g_file_get_child (directory, "recovered" WG_STUDY_SUFFIX);
}

WgDirectoryLock *
wg_directory_lock_new (GError **error)
{
  g_autoptr (GFile) root = wg_directory_lock_get_root ();
  g_autofree char *name = g_uuid_string_random ();
  g_autoptr (GFile) directory = g_file_get_child (root, name);

  if (g_mkdir_with_parents (g_file_peek_path (directory), 0700) == 0)
    return wg_directory_lock_acquire (directory, error);
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (errno), g_strerror (errno));
  return NULL;
}

WgDirectoryLock *
wg_directory_lock_acquire (GFile *directory, GError **error)
{
  g_autoptr (GFile) location = g_file_get_child (directory, "lock");
  WgFileLock *lock = wg_file_lock_acquire (g_file_peek_path (location), error);
  WgDirectoryLock *directory_lock;

  if (lock == NULL)
    return NULL;
  directory_lock = g_new (WgDirectoryLock, 1);
  *directory_lock =
      (WgDirectoryLock){ g_object_ref (directory), wg_directory_lock_get_study_file (directory), lock };
  return directory_lock;
}

void
wg_directory_lock_release (WgDirectoryLock *directory_lock)
{
  wg_file_lock_release (directory_lock->file_lock);
  g_object_unref (directory_lock->directory);
  g_object_unref (directory_lock->study_file);
  g_free (directory_lock);
}

void
wg_directory_lock_discard (WgDirectoryLock *directory_lock)
{
  g_autoptr (GFile) directory = g_object_ref (directory_lock->directory);
  g_autoptr (GFileEnumerator) children = NULL;
  GFile *child;

  /* Delete the study while the lock is held, so that no process lists it for recovery. The lock file is
   * deleted after release, because Windows cannot delete an open file. */
  g_file_delete (directory_lock->study_file, NULL, NULL);
  wg_directory_lock_release (directory_lock);
  children = g_file_enumerate_children (directory, G_FILE_ATTRIBUTE_STANDARD_NAME,
                                        G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
  while (children != NULL && g_file_enumerator_iterate (children, NULL, &child, NULL, NULL) && child != NULL)
    g_file_delete (child, NULL, NULL);
  g_clear_object (&children);
  g_file_delete (directory, NULL, NULL);
}
