#include "model/parse/text/line-reader.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/input-limits.h"

/* Small enough for a chunk to be parsed while it is in the L2 cache. */
#define CHUNK_BYTES ((gsize) 256 << 10)
/* Maximum length of a terminal escape sequence that is removed. */
#define MAX_ESCAPE_BYTES ((gsize) 32)

static void
rewind_byte_stream (WgLineReader *line_reader)
{
  line_reader->end = 0;
  line_reader->at_eof =
      line_reader->replacement != NULL
          ? !g_seekable_seek (G_SEEKABLE (line_reader->replacement), 0, G_SEEK_SET, NULL, &line_reader->error)
          : !wg_byte_stream_rewind_as_text (line_reader->byte_stream, &line_reader->error);
  line_reader->has_file_start = TRUE;
}

WgLineReader *
wg_line_reader_new (WgByteStream *byte_stream, GFile *location, WgProgress *progress)
{
  WgLineReader *line_reader = g_new (WgLineReader, 1);

  *line_reader = (WgLineReader){ .location = g_object_ref (location),
                                 .progress = progress,
                                 .byte_stream = byte_stream,
                                 .buffer = { g_malloc (1), 1 } };
  rewind_byte_stream (line_reader);
  return line_reader;
}

WgLineReader *
wg_line_reader_open (GFile *location, WgProgress *progress, GError **error)
{
  WgByteStream *byte_stream = wg_byte_stream_open (location, progress, error);

  return byte_stream != NULL ? wg_line_reader_new (byte_stream, location, progress) : NULL;
}

void
wg_line_reader_free (WgLineReader *line_reader)
{
  g_clear_pointer (&line_reader->byte_stream, wg_byte_stream_free);
  g_clear_object (&line_reader->replacement);
  g_clear_error (&line_reader->error);
  g_object_unref (line_reader->location);
  g_free (line_reader->buffer.bytes);
  if (line_reader->record != NULL)
    g_string_free (line_reader->record, TRUE);
  g_free (line_reader);
}

static WgSpan
get_buffered_text (const WgLineReader *line_reader)
{
  return (WgSpan){ line_reader->buffer.bytes + line_reader->start, line_reader->end - line_reader->start };
}

static void
reserve_buffer (WgBuffer *buffer, gsize size)
{
  if (size <= buffer->capacity)
    return;
  buffer->capacity = MAX (size, 2 * buffer->capacity);
  buffer->bytes = g_realloc (buffer->bytes, buffer->capacity);
}

/* Moves the unread text to @offset in the buffer and reserves @free_bytes after it. */
static void
move_buffered_text (WgLineReader *line_reader, gsize offset, gsize free_bytes)
{
  gsize length = line_reader->end - line_reader->start;

  reserve_buffer (&line_reader->buffer, offset + length + free_bytes);
  if (line_reader->start != offset)
    {
      memmove (line_reader->buffer.bytes + offset, line_reader->buffer.bytes + line_reader->start, length);
      line_reader->has_file_start = FALSE;
    }
  line_reader->start = offset;
  line_reader->end = offset + length;
}

static void
force_eof (WgLineReader *line_reader)
{
  line_reader->start = line_reader->end;
  line_reader->at_eof = TRUE;
}

/* Spreadsheets on macOS can end lines with CR only. CR is a line break only if the first chunk contains no
 * LF. */
static void
normalize_line_breaks (WgLineReader *line_reader, char *chunk, gsize length)
{
  if (line_reader->end == 0 && line_reader->has_file_start)
    line_reader->has_cr_line_breaks =
        memchr (chunk, '\n', length) == NULL && memchr (chunk, '\r', length) != NULL;
  for (gsize i = 0; line_reader->has_cr_line_breaks && i < length; i++)
    chunk[i] = chunk[i] == '\r' ? '\n' : chunk[i];
}

/* Replaces no-break spaces with spaces, starting at buffer offset @from. Text copied from a web page uses
 * them for alignment. */
static void
normalize_spaces (WgLineReader *line_reader, gsize from)
{
  WgSpan remaining = wg_span_skip ((WgSpan){ line_reader->buffer.bytes, line_reader->end }, from);
  gsize end = from;
  WgSpan prefix;

  while (wg_span_cut (&remaining, "\u00a0", &prefix))
    {
      memmove (line_reader->buffer.bytes + end, prefix.text, prefix.length);
      end += prefix.length;
      line_reader->buffer.bytes[end++] = ' ';
    }
  if (end > from)
    {
      memmove (line_reader->buffer.bytes + end, remaining.text, remaining.length);
      line_reader->end = end + remaining.length;
    }
}

/* Returns the length of the escape sequence at the start of @text, such as "\033[1;32m", or 0 if there is
 * none. */
static gsize
get_escape_length (WgSpan text)
{
  gsize length = strlen ("\033[");

  if (!wg_span_starts_with (text, "\033["))
    return 0;
  while (length < MIN (text.length, MAX_ESCAPE_BYTES - 1) && text.text[length] >= '0'
         && text.text[length] <= '?')
    length++;
  return length < text.length && g_ascii_isalpha (text.text[length]) ? length + 1 : 0;
}

/* Removes escape sequences, starting at buffer offset @from. Saved terminal output contains colour codes. */
static void
remove_escapes (WgLineReader *line_reader, gsize from)
{
  char *bytes = line_reader->buffer.bytes;
  const char *first = memchr (bytes + from, '\033', line_reader->end - from);
  gsize end;

  if (first == NULL)
    return;
  end = first - bytes;
  for (gsize offset = end; offset < line_reader->end;)
    {
      gsize length = get_escape_length ((WgSpan){ bytes + offset, line_reader->end - offset });

      if (length == 0)
        bytes[end++] = bytes[offset++];
      offset += length;
    }
  line_reader->end = end;
}

/* Returns the lowest offset that normalization can modify after a chunk is appended at @end. */
static gsize
get_rescan_offset (gsize end)
{
  return end - MIN (end, MAX_ESCAPE_BYTES);
}

static void
read_chunk (WgLineReader *line_reader)
{
  gsize rescan_offset;
  gssize count;
  char *chunk;

  move_buffered_text (line_reader, 0, CHUNK_BYTES);
  chunk = line_reader->buffer.bytes + line_reader->end;
  count = line_reader->replacement != NULL
              ? g_input_stream_read (line_reader->replacement, chunk, CHUNK_BYTES,
                                     wg_progress_get_cancellable (line_reader->progress), &line_reader->error)
              : wg_byte_stream_read (line_reader->byte_stream, chunk, CHUNK_BYTES, &line_reader->error);
  line_reader->at_eof = count < (gssize) CHUNK_BYTES;
  if (count < 0)
    {
      force_eof (line_reader);
      return;
    }
  normalize_line_breaks (line_reader, chunk, count);
  rescan_offset = get_rescan_offset (line_reader->end);
  line_reader->end += count;
  normalize_spaces (line_reader, rescan_offset);
  remove_escapes (line_reader, rescan_offset);
}

/* Reads until the buffer contains a complete line or the file ends. */
static void
buffer_line (WgLineReader *line_reader)
{
  for (gsize search_offset = 0; !line_reader->at_eof; read_chunk (line_reader))
    {
      WgSpan buffered = get_buffered_text (line_reader);

      if (memchr (buffered.text + search_offset, '\n', buffered.length - search_offset) != NULL)
        return;
      search_offset = get_rescan_offset (buffered.length);
      if (buffered.length > WG_MAX_LINE_BYTES)
        {
          wg_set_error (&line_reader->error, WG_ERROR_LIMIT, _ ("A line is longer than %d MiB"),
                        (int) (WG_MAX_LINE_BYTES >> 20));
          force_eof (line_reader);
          return;
        }
    }
}

void
wg_line_reader_skip (WgLineReader *line_reader, gsize length, guint n_lines)
{
  line_reader->previous_start = line_reader->start;
  line_reader->previous_line_count = n_lines;
  line_reader->start += length;
  line_reader->is_truncated = line_reader->buffer.bytes[line_reader->start - 1] != '\n';
  line_reader->line_number += n_lines;
}

gboolean
wg_line_reader_read_line (WgLineReader *line_reader, WgSpan *line)
{
  WgSpan remaining;

  buffer_line (line_reader);
  remaining = get_buffered_text (line_reader);
  if (!wg_block_read_line (&remaining, line))
    return FALSE;
  wg_line_reader_skip (line_reader, line_reader->end - line_reader->start - remaining.length, 1);
  return TRUE;
}

void
wg_line_reader_unread_line (WgLineReader *line_reader)
{
  line_reader->start = line_reader->previous_start;
  line_reader->line_number -= line_reader->previous_line_count;
}

static WgSpan
get_complete_lines (WgLineReader *line_reader)
{
  WgSpan lines;

  buffer_line (line_reader);
  lines = get_buffered_text (line_reader);
  while (!line_reader->at_eof && lines.text[lines.length - 1] != '\n')
    lines.length--;
  return lines;
}

WgSpan
wg_line_reader_peek (WgLineReader *line_reader)
{
  if (!line_reader->at_eof && line_reader->end - line_reader->start < CHUNK_BYTES / 4)
    read_chunk (line_reader);
  return get_complete_lines (line_reader);
}

WgSpan
wg_line_reader_take_block (WgLineReader *line_reader, WgBuffer *buffer)
{
  WgSpan block = get_complete_lines (line_reader);
  WgSpan remaining = wg_span_skip (get_buffered_text (line_reader), block.length);
  WgBuffer spare = *buffer;

  reserve_buffer (&spare, remaining.length + CHUNK_BYTES);
  memcpy (spare.bytes, remaining.text, remaining.length);
  *buffer = line_reader->buffer;
  line_reader->buffer = spare;
  line_reader->start = 0;
  line_reader->end = remaining.length;
  line_reader->has_file_start = FALSE;
  if (block.length > 0)
    line_reader->is_truncated = block.text[block.length - 1] != '\n';
  return block;
}

WgSpan
wg_line_reader_read_remaining (WgLineReader *line_reader)
{
  WgSpan remaining;

  while (!line_reader->at_eof && line_reader->end - line_reader->start <= WG_MAX_LISTING_BYTES)
    read_chunk (line_reader);
  if (line_reader->end - line_reader->start > WG_MAX_LISTING_BYTES)
    {
      wg_set_error (&line_reader->error, WG_ERROR_LIMIT,
                    _ ("The file is longer than %d MiB, the limit for its format"),
                    (int) (WG_MAX_LISTING_BYTES >> 20));
      force_eof (line_reader);
    }
  remaining = get_buffered_text (line_reader);
  line_reader->start = line_reader->end;
  return remaining;
}

void
wg_line_reader_unread (WgLineReader *line_reader, WgSpan text)
{
  if (text.length > line_reader->start)
    move_buffered_text (line_reader, text.length, 0);
  line_reader->start -= text.length;
  memmove (line_reader->buffer.bytes + line_reader->start, text.text, text.length);
  line_reader->has_file_start = FALSE;
}

guint64
wg_line_reader_get_file_size (const WgLineReader *line_reader)
{
  return wg_byte_stream_get_file_size (line_reader->byte_stream);
}

WgLineReader *
wg_line_reader_reopen (const WgLineReader *line_reader)
{
  return wg_line_reader_open (line_reader->location, line_reader->progress, NULL);
}

void
wg_line_reader_replace_text (WgLineReader *line_reader, GBytes *text)
{
  g_clear_object (&line_reader->replacement);
  line_reader->replacement = g_memory_input_stream_new_from_bytes (text);
  g_bytes_unref (text);
  line_reader->has_file_start = FALSE;
  wg_line_reader_rewind (line_reader);
}

void
wg_line_reader_rewind (WgLineReader *line_reader)
{
  line_reader->line_number = 0;
  if (line_reader->error != NULL)
    return;
  line_reader->start = 0;
  if (!line_reader->has_file_start)
    rewind_byte_stream (line_reader);
}

gboolean
wg_line_reader_finish (WgLineReader *line_reader, GError **error)
{
  if (line_reader->error == NULL)
    return wg_byte_stream_check_unchanged (line_reader->byte_stream, error);
  g_propagate_error (error, g_error_copy (line_reader->error));
  return FALSE;
}
