/* Reads a text file line by line or in blocks of complete lines. It reads chunks instead of using mmap,
 * because truncating a mapped file terminates the process. An error appears as end of file;
 * wg_line_reader_finish() reports it. */
#pragma once

#include "model/base/span.h"
#include "model/io/byte-stream.h"

typedef struct
{
  char *bytes;
  gsize capacity;
} WgBuffer;

typedef struct
{
  guint line_number;     /* number of the last consumed line */
  gboolean is_truncated; /* that line is the last of the file and has no line break */
  /* private */
  GFile *location;
  WgProgress *progress;
  WgByteStream *byte_stream;
  GInputStream *replacement; /* if not NULL, is read instead of byte_stream */
  WgBuffer buffer;
  gsize start, end, previous_start;
  guint previous_line_count;
  GString *record; /* the last joined record, or NULL */
  gboolean at_eof, has_file_start, has_cr_line_breaks;
  GError *error;
} WgLineReader;

/* Takes ownership of @byte_stream, which was opened with @location and @progress. */
WgLineReader *wg_line_reader_new (WgByteStream *byte_stream, GFile *location, WgProgress *progress);
WgLineReader *wg_line_reader_open (GFile *location, WgProgress *progress, GError **error);
void wg_line_reader_free (WgLineReader *line_reader);

/* Sets @line to the next line, without its line break. The span is valid until the next call on
 * @line_reader. */
gboolean wg_line_reader_read_line (WgLineReader *line_reader, WgSpan *line);
/* Pushes back the last consumed line or record, so that the next read returns it again. */
void wg_line_reader_unread_line (WgLineReader *line_reader);

/* Returns the next complete lines without consuming them: a few hundred kilobytes, or the remainder of the
 * file. */
WgSpan wg_line_reader_peek (WgLineReader *line_reader);
/* Consumes the first @n_lines lines, @length bytes in total, of the result of wg_line_reader_peek(). */
void wg_line_reader_skip (WgLineReader *line_reader, gsize length, guint n_lines);
/* Consumes all buffered complete lines by swapping the internal buffer with @buffer. The caller updates
 * line_number. */
WgSpan wg_line_reader_take_block (WgLineReader *line_reader, WgBuffer *buffer);
/* Consumes the remainder of the file. More than WG_MAX_LISTING_BYTES is an error. */
WgSpan wg_line_reader_read_remaining (WgLineReader *line_reader);
/* Prepends @text to the unread data: blocks that were read ahead, or a line with its line breaks restored. */
void wg_line_reader_unread (WgLineReader *line_reader, WgSpan text);

/* Returns the size of the file on disk, in bytes. */
guint64 wg_line_reader_get_file_size (const WgLineReader *line_reader);

/* Returns an independent reader at the start of the same file, or NULL if it cannot be opened. */
WgLineReader *wg_line_reader_reopen (const WgLineReader *line_reader);

/* Rewinds, and reads @text instead of the file from now on. Takes ownership of @text. */
void wg_line_reader_replace_text (WgLineReader *line_reader, GBytes *text);

void wg_line_reader_rewind (WgLineReader *line_reader);
gboolean wg_line_reader_finish (WgLineReader *line_reader, GError **error);

static inline WgSpan
wg_line_strip_trailing_cr (WgSpan line)
{
  while (line.length > 0 && line.text[line.length - 1] == '\r')
    line.length--;
  return line;
}

/* Removes the first line from @block, like wg_line_reader_read_line(). Returns FALSE if @block is empty. */
static inline gboolean
wg_block_read_line (WgSpan *block, WgSpan *line)
{
  const char *newline = block->length > 0 ? memchr (block->text, '\n', block->length) : NULL;

  if (block->length == 0)
    return FALSE;
  *line = wg_span_from_range (block->text, newline != NULL ? newline : wg_span_get_end (*block));
  *block = wg_span_skip (*block, line->length + 1);
  *line = wg_line_strip_trailing_cr (*line);
  return TRUE;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgLineReader, wg_line_reader_free)
