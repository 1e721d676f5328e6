/* Detects and removes gzip, xz, bzip2 and zstd compression. */
#pragma once

#include <gio/gio.h>

/* Rewinds the seekable @source and returns a stream of its decompressed data: a new reference to @source
 * itself if it is not compressed. Freeing the result does not close @source. */
GInputStream *wg_decompress_stream (GInputStream *source, GCancellable *cancellable, GError **error);

/* Returns a stream that converts @source and does not close it. Takes ownership of @converter. */
GInputStream *wg_convert_stream (GInputStream *source, GConverter *converter);

/* Fails if @decompressed_size bytes, produced from @compressed_size bytes, exceed the input limits. */
gboolean wg_check_decompressed_size (gint64 decompressed_size, gint64 compressed_size, GError **error);
