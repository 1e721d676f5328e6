#include "model/io/byte-stream.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/base/error.h"
#include "model/io/archive-path.h"
#include "model/io/container.h"
#include "model/io/decompress.h"
#include "model/io/directory.h"

#define SAMPLE_BYTES 4096
#define BLOCK_BYTES ((gsize) 64 << 10)

struct WgByteStream
{
  GFile *location, *temporary_copy;
  GFileInfo *info;
  GInputStream *file_stream, *decoded_stream;
  gboolean is_compressed;
  WgProgress *progress;
  GBytes *head_sample, *tail_sample; /* taken at open, to distinguish appending from rewriting */
  GBytes *prefix;
  gint64 offset;
  gint reported_kilobytes;
};

static WgSpan
get_span (GBytes *bytes)
{
  gsize length;
  const char *text = g_bytes_get_data (bytes, &length);

  return (WgSpan){ length > 0 ? text : "", length };
}

static gboolean
rewind_stream (WgByteStream *byte_stream, GError **error)
{
  g_autoptr (GInputStream) decompressed = wg_decompress_stream (
      byte_stream->file_stream, wg_progress_get_cancellable (byte_stream->progress), error);

  if (decompressed == NULL)
    return FALSE;
  g_set_object (&byte_stream->decoded_stream, decompressed);
  byte_stream->is_compressed = decompressed != byte_stream->file_stream;
  byte_stream->offset = 0;
  return TRUE;
}

/* Returns the bytes before an error, if there are any; reading the file reports that error later. */
static GBytes *
read_bytes (GInputStream *stream, gsize max_length, GError **error)
{
  g_autofree char *bytes = g_malloc (max_length + 1);
  gsize length = 0;

  if (!g_input_stream_read_all (stream, bytes, max_length, &length, NULL, error) && length == 0)
    return NULL;
  g_clear_error (error);
  return g_bytes_new_take (g_steal_pointer (&bytes), length);
}

/* Returns up to SAMPLE_BYTES bytes that precede offset @end, or NULL on error. */
static GBytes *
read_sample (GInputStream *stream, goffset end, GError **error)
{
  goffset length = MIN (end, SAMPLE_BYTES);

  return g_seekable_seek (G_SEEKABLE (stream), end - length, G_SEEK_SET, NULL, error)
             ? read_bytes (stream, length, error)
             : NULL;
}

WgByteStream *
wg_byte_stream_open (GFile *location, WgProgress *progress, GError **error)
{
  g_autoptr (WgByteStream) byte_stream = g_new0 (WgByteStream, 1);
  GCancellable *cancellable = wg_progress_get_cancellable (progress);
  goffset size;

  wg_archive_cache_hold ();
  byte_stream->location = g_object_ref (location);
  byte_stream->progress = progress;
  byte_stream->info = wg_location_query_info (location, cancellable, error);
  if (byte_stream->info == NULL)
    return NULL;
  size = g_file_info_get_size (byte_stream->info);
  if (!wg_check_decompressed_size (size, size, error))
    return NULL;
  if (g_file_info_get_file_type (byte_stream->info) != G_FILE_TYPE_REGULAR)
    {
      wg_set_error (error, WG_ERROR_BAD_INPUT,
                    _ ("This is not a regular file. Save the output to a file first"));
      return NULL;
    }

  byte_stream->file_stream = wg_location_read (location, cancellable, error);
  if (byte_stream->file_stream == NULL)
    return NULL;
  byte_stream->tail_sample = read_sample (byte_stream->file_stream, size, NULL);
  byte_stream->head_sample = read_sample (byte_stream->file_stream, MIN (size, SAMPLE_BYTES), error);
  if (byte_stream->head_sample == NULL)
    return NULL;
  if (!rewind_stream (byte_stream, error))
    return NULL;
  byte_stream->prefix = read_bytes (byte_stream->decoded_stream, BLOCK_BYTES, error);
  return byte_stream->prefix != NULL && rewind_stream (byte_stream, error) ? g_steal_pointer (&byte_stream)
                                                                           : NULL;
}

void
wg_byte_stream_free (WgByteStream *byte_stream)
{
  if (byte_stream->temporary_copy != NULL)
    g_file_delete (byte_stream->temporary_copy, NULL, NULL);
  g_clear_object (&byte_stream->temporary_copy);
  g_clear_object (&byte_stream->decoded_stream);
  g_clear_object (&byte_stream->file_stream);
  g_clear_object (&byte_stream->info);
  g_clear_object (&byte_stream->location);
  g_clear_pointer (&byte_stream->head_sample, g_bytes_unref);
  g_clear_pointer (&byte_stream->tail_sample, g_bytes_unref);
  g_clear_pointer (&byte_stream->prefix, g_bytes_unref);
  g_free (byte_stream);
  wg_archive_cache_release ();
}

guint64
wg_byte_stream_get_file_size (const WgByteStream *byte_stream)
{
  return g_file_info_get_size (byte_stream->info);
}

gboolean
wg_byte_stream_is_compressed (const WgByteStream *byte_stream)
{
  return byte_stream->is_compressed;
}

WgSpan
wg_byte_stream_get_prefix (const WgByteStream *byte_stream)
{
  return get_span (byte_stream->prefix);
}

GInputStream *
wg_byte_stream_get_input_stream (const WgByteStream *byte_stream)
{
  return byte_stream->decoded_stream;
}

gssize
wg_byte_stream_read (WgByteStream *byte_stream, char *buffer, gsize size, GError **error)
{
  gsize count = 0;
  gboolean is_ok = g_input_stream_read_all (byte_stream->decoded_stream, buffer, size, &count,
                                            wg_progress_get_cancellable (byte_stream->progress), error);
  goffset position;

  byte_stream->offset += (gint64) count;
  if (!is_ok)
    return -1;
  position = g_seekable_tell (G_SEEKABLE (byte_stream->file_stream));
  wg_progress_advance (byte_stream->progress, (gint) (position >> 10) - byte_stream->reported_kilobytes);
  byte_stream->reported_kilobytes = (gint) (position >> 10);
  return wg_check_decompressed_size (byte_stream->offset, position, error) ? (gssize) count : -1;
}

gboolean
wg_byte_stream_seek (WgByteStream *byte_stream, guint64 offset, GError **error)
{
  g_autofree char *block = NULL;
  gssize count = 1;

  if (!wg_byte_stream_is_compressed (byte_stream))
    {
      byte_stream->offset = (gint64) MIN (offset, wg_byte_stream_get_file_size (byte_stream));
      return g_seekable_seek (G_SEEKABLE (byte_stream->file_stream), byte_stream->offset, G_SEEK_SET, NULL,
                              error);
    }
  if (offset < wg_byte_stream_get_offset (byte_stream) && !rewind_stream (byte_stream, error))
    return FALSE;
  block = g_malloc (BLOCK_BYTES);
  while (count > 0 && wg_byte_stream_get_offset (byte_stream) < offset)
    count = wg_byte_stream_read (byte_stream, block, MIN (BLOCK_BYTES, offset - byte_stream->offset), error);
  return count >= 0;
}

guint64
wg_byte_stream_get_offset (const WgByteStream *byte_stream)
{
  return byte_stream->offset;
}

gboolean
wg_byte_stream_rewind_as_text (WgByteStream *byte_stream, GError **error)
{
  WgSpan prefix = wg_byte_stream_get_prefix (byte_stream);
  g_autoptr (GInputStream) source = NULL;
  GCharsetConverter *utf16;

  if (!rewind_stream (byte_stream, error))
    return FALSE;
  if (wg_span_has_magic (prefix, WG_UTF8_BOM))
    return wg_byte_stream_seek (byte_stream, strlen (WG_UTF8_BOM), error);
  if (!wg_span_has_utf16_bom (prefix))
    return TRUE;

  utf16 = g_charset_converter_new ("UTF-8", "UTF-16", error);
  if (utf16 == NULL)
    return FALSE;
  source = byte_stream->decoded_stream;
  byte_stream->decoded_stream = wg_convert_stream (source, G_CONVERTER (utf16));
  return TRUE;
}

const char *
wg_byte_stream_get_local_path (WgByteStream *byte_stream, GError **error)
{
  g_autoptr (GFileIOStream) copy = NULL;
  g_autofree char *block = NULL;
  gssize count;

  if (!byte_stream->is_compressed && G_IS_FILE_INPUT_STREAM (byte_stream->file_stream)
      && g_file_is_native (byte_stream->location))
    return g_file_peek_path (byte_stream->location);
  g_return_val_if_fail (byte_stream->temporary_copy == NULL, NULL);
  byte_stream->temporary_copy = g_file_new_tmp ("warpglass-XXXXXX", &copy, error);
  if (copy == NULL || !rewind_stream (byte_stream, error))
    return NULL;
  block = g_malloc (BLOCK_BYTES);
  while ((count = wg_byte_stream_read (byte_stream, block, BLOCK_BYTES, error)) > 0)
    if (!g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (copy)), block, count, NULL,
                                    NULL, error))
      return NULL;
  return count == 0 && g_io_stream_close (G_IO_STREAM (copy), NULL, error)
             ? g_file_peek_path (byte_stream->temporary_copy)
             : NULL;
}

static gboolean
is_sample_unchanged (GFileInputStream *stream, const GBytes *sample, goffset end)
{
  g_autoptr (GBytes) current_sample =
      stream != NULL ? read_sample (G_INPUT_STREAM (stream), end, NULL) : NULL;

  return current_sample != NULL && sample != NULL && g_bytes_equal (current_sample, sample);
}

/* Two runs of a program start with the same text, so tail_sample is also compared. */
static gboolean
is_append_only_change (WgByteStream *byte_stream)
{
  g_autoptr (GFileInputStream) stream = g_file_read (byte_stream->location, NULL, NULL);

  return is_sample_unchanged (stream, byte_stream->head_sample, g_bytes_get_size (byte_stream->head_sample))
         && is_sample_unchanged (stream, byte_stream->tail_sample, g_file_info_get_size (byte_stream->info));
}

gboolean
wg_byte_stream_check_unchanged (WgByteStream *byte_stream, GError **error)
{
  g_autoptr (GFileInfo) current_info = wg_location_query_info (byte_stream->location, NULL, error);
  goffset growth;

  if (current_info == NULL)
    return FALSE;
  growth = g_file_info_get_size (current_info) - g_file_info_get_size (byte_stream->info);
  if (growth == 0
      && g_strcmp0 (g_file_info_get_attribute_string (current_info, "etag::value"),
                    g_file_info_get_attribute_string (byte_stream->info, "etag::value"))
             == 0)
    return TRUE;
  return (growth > 0 && is_append_only_change (byte_stream))
         || wg_set_error (error, WG_ERROR_BAD_INPUT,
                          _ ("The file was changed while it was being read. Open it again"));
}
