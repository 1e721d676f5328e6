/* Atomic file replacement: the existing file stays intact if the process is killed, the disk is full or the
 * write fails otherwise. */
#pragma once

#include <gio/gio.h>

typedef gboolean (*WgWriteFileFunc) (const char *path, gpointer data, GError **error);

typedef struct
{
  WgWriteFileFunc write_contents; /* called with an empty temporary file in the directory of the target */
  WgWriteFileFunc prepare_target; /* called with the target, immediately before the rename; may be NULL */
  gpointer data;
} WgFileWriter;

/* Returns text that changes whenever @location is modified or replaced. It is empty if there is no file. */
char *wg_location_get_version (GFile *location);

/* Writes a temporary file, syncs it to disk and renames it to @target, following symbolic links. The mode of
 * an existing file is preserved.
 *
 * If *@version is not NULL and @target exists with another version, fails with G_IO_ERROR_WRONG_ETAG. On
 * success, *@version is replaced by the new version. @version may be NULL. */
gboolean wg_replace_file_atomically (GFile *target, const WgFileWriter *writer, char **version,
                                     GError **error);

/* Prefixes @error with "NAME was not written: ", and returns FALSE. */
gboolean wg_prefix_write_error (GError **error, GFile *target);
