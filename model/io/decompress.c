#include "model/io/decompress.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/input-limits.h"
#include "model/io/archive-stream.h"
#include "model/io/container.h"
#include "model/io/gunzip.h"

/* A zstd file may start with a skippable frame. */
static gboolean
is_xz_bzip2_or_zstd (WgSpan head)
{
  WgSpan bzip2_block = wg_span_skip (head, strlen ("BZh9"));
  WgSpan skippable_frame = wg_span_skip (head, 1);

  return wg_span_has_magic (head, "\3757zXZ\0") || wg_span_has_magic (head, "\x28\xb5\x2f\xfd")
         || wg_span_has_magic (skippable_frame, "\x2a\x4d\x18")
         || (wg_span_has_magic (head, "BZh") && wg_span_has_magic (bzip2_block, "1AY&SY"));
}

GInputStream *
wg_convert_stream (GInputStream *source, GConverter *converter)
{
  GInputStream *stream = g_converter_input_stream_new (source, converter);

  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (stream), FALSE);
  g_object_unref (converter);
  return stream;
}

GInputStream *
wg_decompress_stream (GInputStream *source, GCancellable *cancellable, GError **error)
{
  char bytes[16];
  WgSpan head = { bytes, 0 };

  if (!g_seekable_seek (G_SEEKABLE (source), 0, G_SEEK_SET, NULL, error)
      || !g_input_stream_read_all (source, bytes, sizeof bytes, &head.length, cancellable, error)
      || !g_seekable_seek (G_SEEKABLE (source), 0, G_SEEK_SET, NULL, error))
    return NULL;
  if (wg_span_has_magic (head, "\x1f\x8b"))
    return wg_convert_stream (source, wg_gunzip_new ());
  return is_xz_bzip2_or_zstd (head) ? wg_archive_stream_new_decompressor (source, cancellable, error)
                                    : g_object_ref (source);
}

gboolean
wg_check_decompressed_size (gint64 decompressed_size, gint64 compressed_size, GError **error)
{
  if (decompressed_size > WG_RATIO_CHECK_MIN_BYTES
      && decompressed_size / WG_MAX_DECOMPRESSION_RATIO > compressed_size)
    return wg_set_error (error, WG_ERROR_LIMIT, _ ("The decompression ratio exceeds the limit of %d"),
                         WG_MAX_DECOMPRESSION_RATIO);
  return decompressed_size <= WG_MAX_FILE_BYTES
         || wg_set_error (error, WG_ERROR_LIMIT, _ ("The file size exceeds the limit of %d GiB"),
                          (int) (WG_MAX_FILE_BYTES >> 30));
}
