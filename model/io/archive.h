/* The members of a zip or tar archive. A compressed tar archive has no random access, so the data of all
 * members is copied once to a single temporary file. A member's path is never used as a path on disk. */
#pragma once

#include <gio/gio.h>

#define WG_MAX_ARCHIVE_DEPTH 3U /* archives within archives, including the outermost */

typedef struct WgArchive WgArchive;

typedef struct WgArchiveMember
{
  char *name;
  GHashTable *children; /* name → WgArchiveMember; NULL unless this is a directory */
  gsize offset, size;
  WgArchive *nested_archive; /* set by wg_archive_open_nested() */
} WgArchiveMember;

/* Reads the archive in the seekable @source, which may be compressed and has @size bytes. Links and devices
 * are omitted; of members with the same path, the last is retained. */
WgArchive *wg_archive_new (GInputStream *source, gint64 size, GCancellable *cancellable, GError **error);
void wg_archive_free (WgArchive *archive);

/* Returns the archive that @member of @archive contains, which @member owns. Its members count towards the
 * limits of the outermost archive. */
WgArchive *wg_archive_open_nested (WgArchive *archive, WgArchiveMember *member, GCancellable *cancellable,
                                   GError **error);

WgArchiveMember *wg_archive_get_root (const WgArchive *archive);
/* Returns a seekable stream, which may outlive @archive. */
GInputStream *wg_archive_read_member (const WgArchive *archive, const WgArchiveMember *member);

/* Returns the member paths of the uncompressed archive in @source without copying their data. */
GStrv wg_archive_list_paths (GInputStream *source, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgArchive, wg_archive_free)
