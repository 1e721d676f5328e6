#include "model/io/archive-stream.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>
#include <stdio.h>

#include "model/base/error.h"

#define BLOCK_BYTES ((gsize) 64 << 10)

struct _WgArchiveStream
{
  GInputStream parent;
  struct archive *archive;
  GInputStream *source;
  GCancellable *cancellable;
  GError *source_error;
  char *block;
  char *member_path;
};

G_DEFINE_FINAL_TYPE (WgArchiveStream, wg_archive_stream, G_TYPE_INPUT_STREAM)

static gboolean
propagate_error (WgArchiveStream *self, GError **error)
{
  const char *message = archive_error_string (self->archive);
  g_autofree char *detail = g_utf8_make_valid (message != NULL ? message : "EOF", -1);

  if (self->source_error == NULL)
    return wg_set_error (error, WG_ERROR_BAD_INPUT,
                         _ ("The archive or compressed data is truncated, corrupt or encrypted (%s)"),
                         g_strchomp (detail));
  g_propagate_error (error, g_error_copy (self->source_error));
  return FALSE;
}

static la_ssize_t
read_source (struct archive *archive, void *data, const void **block)
{
  WgArchiveStream *self = data;

  *block = self->block;
  return self->source_error != NULL ? ARCHIVE_FATAL
                                    : g_input_stream_read (self->source, self->block, BLOCK_BYTES,
                                                           self->cancellable, &self->source_error);
}

static la_int64_t
seek_source (struct archive *archive, void *data, la_int64_t offset, int whence)
{
  GSeekable *source = G_SEEKABLE (((WgArchiveStream *) data)->source);
  GSeekType type = whence == SEEK_SET ? G_SEEK_SET : whence == SEEK_CUR ? G_SEEK_CUR : G_SEEK_END;

  return g_seekable_seek (source, offset, type, NULL, NULL) ? g_seekable_tell (source) : ARCHIVE_FATAL;
}

/* A warning is also an error: libarchive reports a checksum mismatch in a zip archive as one. */
static gssize
wg_archive_stream_read (GInputStream *stream, void *buffer, gsize size, GCancellable *cancellable,
                        GError **error)
{
  WgArchiveStream *self = WG_ARCHIVE_STREAM (stream);
  la_ssize_t count;

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return -1;
  count = archive_read_data (self->archive, buffer, size);
  if (count < 0)
    propagate_error (self, error);
  return MAX (count, -1);
}

static void
wg_archive_stream_finalize (GObject *object)
{
  WgArchiveStream *self = WG_ARCHIVE_STREAM (object);

  archive_read_free (self->archive);
  g_clear_object (&self->source);
  g_clear_object (&self->cancellable);
  g_clear_error (&self->source_error);
  g_free (self->block);
  g_free (self->member_path);
  G_OBJECT_CLASS (wg_archive_stream_parent_class)->finalize (object);
}

static void
wg_archive_stream_class_init (WgArchiveStreamClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_archive_stream_finalize;
  G_INPUT_STREAM_CLASS (class)->read_fn = wg_archive_stream_read;
}

static void
wg_archive_stream_init (WgArchiveStream *self)
{
  self->archive = archive_read_new ();
  self->block = g_malloc (BLOCK_BYTES);
}

static gboolean
open_source (WgArchiveStream *self, GInputStream *source, GCancellable *cancellable, GError **error)
{
  self->source = g_object_ref (source);
  g_set_object (&self->cancellable, cancellable);
  return archive_read_open (self->archive, self, NULL, read_source, NULL) == ARCHIVE_OK
         || propagate_error (self, error);
}

GInputStream *
wg_archive_stream_new_decompressor (GInputStream *source, GCancellable *cancellable, GError **error)
{
  g_autoptr (WgArchiveStream) self = g_object_new (wg_archive_stream_get_type (), NULL);
  gboolean is_regular_file;
  const char *path;

  archive_read_support_filter_bzip2 (self->archive);
  archive_read_support_filter_xz (self->archive);
  archive_read_support_filter_zstd (self->archive);
  archive_read_support_format_raw (self->archive);
  archive_read_support_format_empty (self->archive);
  if (!open_source (self, source, cancellable, error)
      || !wg_archive_stream_next_member (self, &path, &is_regular_file, error))
    return NULL;
  return path != NULL ? G_INPUT_STREAM (g_steal_pointer (&self)) : g_memory_input_stream_new ();
}

WgArchiveStream *
wg_archive_stream_new (GInputStream *source, GCancellable *cancellable, GError **error)
{
  g_autoptr (WgArchiveStream) self = g_object_new (wg_archive_stream_get_type (), NULL);

  archive_read_support_format_tar (self->archive);
  archive_read_support_format_zip (self->archive);
#ifdef G_OS_WIN32
  /* The default is the OEM code page, but tar files come from systems that use UTF-8. */
  archive_read_set_format_option (self->archive, "tar", "hdrcharset", "UTF-8");
#endif
  if (G_IS_SEEKABLE (source) && g_seekable_can_seek (G_SEEKABLE (source)))
    archive_read_set_seek_callback (self->archive, seek_source);
  return open_source (self, source, cancellable, error) ? g_steal_pointer (&self) : NULL;
}

/* Returns NULL if the path of @entry cannot be decoded. */
static char *
copy_entry_path (struct archive_entry *entry)
{
#ifdef G_OS_WIN32
  /* libarchive converts to UTF-8 through the system code page, which lacks most characters. */
  const wchar_t *path = archive_entry_pathname_w (entry);

  return path != NULL ? g_utf16_to_utf8 (path, -1, NULL, NULL, NULL) : NULL;
#else
  const char *path = archive_entry_pathname_utf8 (entry);

  return g_strdup (path != NULL ? path : archive_entry_pathname (entry));
#endif
}

gboolean
wg_archive_stream_next_member (WgArchiveStream *self, const char **path, gboolean *is_regular_file,
                               GError **error)
{
  struct archive_entry *entry;
  int status = archive_read_next_header (self->archive, &entry);

  *path = NULL;
  if (status == ARCHIVE_EOF)
    return TRUE;
  /* A warning means that the path cannot be represented in the character set of the locale. */
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
    return propagate_error (self, error);
  *is_regular_file = archive_entry_filetype (entry) == AE_IFREG && archive_entry_hardlink (entry) == NULL;
  g_free (self->member_path);
  self->member_path = copy_entry_path (entry);
  *path = self->member_path;
  return *path != NULL
         || wg_set_error (error, WG_ERROR_BAD_INPUT,
                          _ ("The path of an archive member cannot be decoded. Use a UTF-8 locale"));
}
