#include "model/io/temporary-file.h"

#include <glib/gstdio.h>

#define FILENAME_PREFIX ".warpglass-"
#define LOCK_SUFFIX ".lock"
/* A more recent lock file may be about to be locked, or be locked on a host whose locks are not visible
 * here. */
#define ABANDONED_AFTER_SECONDS 60

static char *
build_lock_path (const char *path)
{
  return g_strconcat (path, LOCK_SUFFIX, NULL);
}

static gboolean
is_recently_modified (const char *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0
         && g_get_real_time () / G_USEC_PER_SEC - status.st_mtime < ABANDONED_AFTER_SECONDS;
}

/* Returns TRUE if @name has the form of a generated lock file name, which excludes the user's files. */
static gboolean
is_lock_name (const char *name)
{
  g_autofree char *id =
      g_str_has_prefix (name, FILENAME_PREFIX) && g_str_has_suffix (name, LOCK_SUFFIX)
          ? g_strndup (name + strlen (FILENAME_PREFIX), strlen (name) - strlen (FILENAME_PREFIX LOCK_SUFFIX))
          : NULL;

  return id != NULL && g_uuid_string_is_valid (id);
}

/* The lock file is deleted last, so that cleanup can be repeated if the process is killed in between. It is
 * released first, because Windows cannot delete an open file. */
static void
remove_temporary_file (const char *path, WgFileLock *lock)
{
  g_autofree char *lock_path = build_lock_path (path);

  g_remove (path);
  g_clear_pointer (&lock, wg_file_lock_release);
  g_remove (lock_path);
}

static void
remove_if_abandoned (const char *directory, const char *lock_name)
{
  g_autofree char *lock_path = g_build_filename (directory, lock_name, NULL);
  g_autofree char *path = g_strndup (lock_path, strlen (lock_path) - strlen (LOCK_SUFFIX));
  WgFileLock *lock = is_recently_modified (lock_path) || is_recently_modified (path)
                         ? NULL
                         : wg_file_lock_acquire (lock_path, NULL);

  if (lock != NULL)
    remove_temporary_file (path, lock);
}

/* On a file system without locking, the temporary file is still usable, and no other one is removed. */
WgTemporaryFile *
wg_temporary_file_new (const char *directory)
{
  g_autoptr (GDir) children = g_dir_open (directory, 0, NULL);
  g_autofree char *id = g_uuid_string_random ();
  g_autofree char *name = g_strconcat (FILENAME_PREFIX, id, NULL);
  char *path = g_build_filename (directory, name, NULL);
  g_autofree char *lock_path = build_lock_path (path);

  for (const char *child; children != NULL && (child = g_dir_read_name (children)) != NULL;)
    if (is_lock_name (child))
      remove_if_abandoned (directory, child);
  return g_memdup2 (&(WgTemporaryFile){ path, wg_file_lock_acquire (lock_path, NULL) },
                    sizeof (WgTemporaryFile));
}

void
wg_temporary_file_free (WgTemporaryFile *temporary_file)
{
  remove_temporary_file (temporary_file->path, temporary_file->lock);
  g_free (temporary_file->path);
  g_free (temporary_file);
}
