#include "model/io/atomic-write.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "model/base/error.h"
#include "model/io/directory.h"
#include "model/io/path.h"
#include "model/io/temporary-file.h"

static gboolean
set_error_from_errno (GError **error, int error_number)
{
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (error_number), g_strerror (error_number));
  return FALSE;
}

/* The entity tag is the modification time, whose resolution can be low. A replaced file also has a new
 * inode. */
char *
wg_location_get_version (GFile *location)
{
  g_autoptr (GFileInfo) info = g_file_query_info (location, "standard::size,etag::value,unix::inode",
                                                  G_FILE_QUERY_INFO_NONE, NULL, NULL);
  const char *etag =
      info != NULL ? g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ETAG_VALUE) : NULL;

  return etag == NULL
             ? g_strdup ("")
             : g_strdup_printf ("%s %" G_GOFFSET_FORMAT " %" G_GUINT64_FORMAT, etag,
                                g_file_info_get_size (info),
                                g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_UNIX_INODE));
}

static char *
get_path_version (const char *path)
{
  g_autoptr (GFile) location = g_file_new_for_path (path);

  return wg_location_get_version (location);
}

static gboolean
check_version (const char *path, char *const *expected_version, GError **error)
{
  g_autofree char *version =
      expected_version != NULL && *expected_version != NULL ? get_path_version (path) : NULL;

  if (version == NULL || version[0] == '\0' || g_str_equal (version, *expected_version))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                       _ ("Another window or program has changed the file. Choose another name"));
  return FALSE;
}

static gboolean
check_existing_file (const char *path, GError **error)
{
  g_autoptr (GFile) target = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = wg_location_query_info (target, NULL, NULL);

  if (info == NULL)
    return TRUE;
  if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    return wg_set_error (error, WG_ERROR_USAGE, _ ("It is not a regular file"));
  return g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_ACCESS_CAN_WRITE)
         || set_error_from_errno (error, EACCES);
}

/* Errors are ignored: not every file system has modes, and only a member can assign a group. */
static void
copy_group_and_mode (const GStatBuf *status, const char *path)
{
  g_autoptr (GFile) location = g_file_new_for_path (path);

  g_file_set_attribute_uint32 (location, G_FILE_ATTRIBUTE_UNIX_GID, status->st_gid, G_FILE_QUERY_INFO_NONE,
                               NULL, NULL);
  g_chmod (path, status->st_mode & 0777);
}

/* Makes a rename in @directory durable. This is unnecessary on systems that cannot open directories, such as
 * Windows. */
static void
sync_directory (const char *directory)
{
  int descriptor = g_open (directory, O_RDONLY, 0);

  if (descriptor >= 0)
    {
      g_fsync (descriptor);
      g_close (descriptor, NULL);
    }
}

static gboolean
write_temporary_file (const char *path, const char *target_path, const WgFileWriter *writer, GError **error)
{
  GStatBuf target_status;
  gboolean has_target = g_stat (target_path, &target_status) == 0;
  int descriptor = g_open (path, O_RDWR | O_CREAT | O_EXCL, has_target ? 0600 : 0666);
  gboolean is_written;

  if (descriptor < 0)
    return set_error_from_errno (error, errno);
  is_written = writer->write_contents (path, writer->data, error);
  if (has_target)
    copy_group_and_mode (&target_status, path);
  is_written = is_written && (g_fsync (descriptor) == 0 || set_error_from_errno (error, errno));
  g_close (descriptor, NULL);
  return is_written;
}

/* Uses the algorithm of g_file_set_contents(), which is unusable when a library writes the file itself. */
static gboolean
replace_path (const char *path, const WgFileWriter *writer, char **version, GError **error)
{
  g_autofree char *directory = g_path_get_dirname (path);
  g_autoptr (WgTemporaryFile) temporary_file = wg_temporary_file_new (directory);
  g_autofree char *new_version = NULL;

  /* The version is checked again, because writing can take long. */
  if (!check_version (path, version, error)
      || !write_temporary_file (temporary_file->path, path, writer, error)
      || !check_version (path, version, error)
      || (writer->prepare_target != NULL && !writer->prepare_target (path, writer->data, error)))
    return FALSE;
  /* After the rename, the version could already be that of another writer. */
  new_version = get_path_version (temporary_file->path);
  if (g_rename (temporary_file->path, path) != 0)
    return set_error_from_errno (error, errno);
  sync_directory (directory);
  if (version != NULL)
    {
      g_free (*version);
      *version = g_steal_pointer (&new_version);
    }
  return TRUE;
}

gboolean
wg_replace_file_atomically (GFile *target, const WgFileWriter *writer, char **version, GError **error)
{
  /* Renaming onto a symbolic link would replace the link and leave its target unchanged. */
  g_autofree char *path =
      g_file_peek_path (target) != NULL ? wg_path_resolve (g_file_peek_path (target)) : NULL;

  if (g_file_peek_path (target) == NULL)
    wg_set_error (error, WG_ERROR_USAGE, _ ("It is not on a local file system"));
  else if (path == NULL)
    set_error_from_errno (error, ELOOP);
  else if (check_existing_file (path, error) && replace_path (path, writer, version, error))
    return TRUE;
  return wg_prefix_write_error (error, target);
}

gboolean
wg_prefix_write_error (GError **error, GFile *target)
{
  g_autofree char *name = wg_location_get_name (target);

  /* Translators: the cause follows, such as "No space left on device". */
  g_prefix_error (error, _ ("%s was not written: "), name);
  return FALSE;
}
