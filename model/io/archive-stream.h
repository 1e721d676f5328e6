/* Adapts libarchive to GInputStream. */
#pragma once

#include <gio/gio.h>

G_DECLARE_FINAL_TYPE (WgArchiveStream, wg_archive_stream, WG, ARCHIVE_STREAM, GInputStream)

/* Returns a stream of the decompressed data of @source, which is in xz, bzip2 or zstd format. */
GInputStream *wg_archive_stream_new_decompressor (GInputStream *source, GCancellable *cancellable,
                                                  GError **error);

/* Opens the zip or uncompressed tar archive in @source. The stream reads the data of the current member. */
WgArchiveStream *wg_archive_stream_new (GInputStream *source, GCancellable *cancellable, GError **error);

/* Advances to the next member. Sets @path to NULL at the end of the archive; it is valid until the next call.
 * @is_regular_file is FALSE for directories, links and devices. */
gboolean wg_archive_stream_next_member (WgArchiveStream *self, const char **path, gboolean *is_regular_file,
                                        GError **error);
