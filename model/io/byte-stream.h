/* Streams the bytes of a file, with decompression (gzip, xz, bzip2, zstd), size limits, progress reporting
 * and detection of concurrent modification. */
#pragma once

#include "model/base/progress.h"
#include "model/base/span.h"

typedef struct WgByteStream WgByteStream;

/* @progress advances by the kilobytes read from the file; it may be NULL. */
WgByteStream *wg_byte_stream_open (GFile *location, WgProgress *progress, GError **error);
void wg_byte_stream_free (WgByteStream *byte_stream);

/* Returns the size on disk, before decompression. */
guint64 wg_byte_stream_get_file_size (const WgByteStream *byte_stream);
gboolean wg_byte_stream_is_compressed (const WgByteStream *byte_stream);

/* Returns the first 64 KiB of the decompressed data, regardless of the current offset. */
WgSpan wg_byte_stream_get_prefix (const WgByteStream *byte_stream);

/* Reads @size bytes into @buffer, or fewer at end of file. Returns the byte count, or -1 on error. */
gssize wg_byte_stream_read (WgByteStream *byte_stream, char *buffer, gsize size, GError **error);

/* Offsets refer to the decompressed data. Seeking backwards in a compressed file decompresses it again from
 * the start. After a seek beyond the end, a read returns 0. */
gboolean wg_byte_stream_seek (WgByteStream *byte_stream, guint64 offset, GError **error);
guint64 wg_byte_stream_get_offset (const WgByteStream *byte_stream);

/* Rewinds, and makes reads return UTF-8 without a byte order mark. Offsets are then undefined. */
gboolean wg_byte_stream_rewind_as_text (WgByteStream *byte_stream, GError **error);

/* Returns the underlying stream of decompressed data. Reading it bypasses the limits and progress reporting.
 */
GInputStream *wg_byte_stream_get_input_stream (const WgByteStream *byte_stream);

/* Returns the path of a local file with the decompressed data: the file itself if possible, otherwise a
 * temporary copy that is deleted with @byte_stream. Changes the offset. */
const char *wg_byte_stream_get_local_path (WgByteStream *byte_stream, GError **error);

/* Fails if the file was modified after it was opened, so that the data may mix two versions. Appending is
 * allowed. */
gboolean wg_byte_stream_check_unchanged (WgByteStream *byte_stream, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgByteStream, wg_byte_stream_free)
