#include "model/parse/text/record.h"

/* Bounds the search past the first line. wg_line_reader_peek() returns at least this much. */
#define MAX_CONTINUATION_BYTES ((gsize) 64 << 10)

static gboolean
is_cell_boundary (char c)
{
  return c == ',' || c == ';' || c == '\t' || c == '\r' || c == '\n';
}

static gboolean
starts_cell (WgSpan text, gsize offset)
{
  while (offset > 0 && text.text[offset - 1] == ' ')
    offset--;
  return offset == 0 || is_cell_boundary (text.text[offset - 1]);
}

static gboolean
ends_cell (WgSpan text, gsize offset)
{
  while (offset < text.length && text.text[offset] == ' ')
    offset++;
  return offset == text.length || is_cell_boundary (text.text[offset]);
}

/* Sets *@length to the end of the record. The syntax is strict, so that a truncated row does not absorb the
 * next one, whose opening quote is not followed by a separator. */
static WgRecordKind
find_record_end (WgSpan text, gsize limit, gsize *length)
{
  gboolean is_quoted = FALSE;
  gsize offset;

  for (offset = 0; offset < text.length && (is_quoted || text.text[offset] != '\n'); offset++)
    {
      if (offset >= limit)
        return WG_RECORD_SINGLE_LINE;
      if (text.text[offset] != '"')
        continue;
      if (is_quoted && offset + 1 < text.length && text.text[offset + 1] == '"')
        offset++;
      else if (is_quoted ? ends_cell (text, offset + 1) : starts_cell (text, offset))
        is_quoted = !is_quoted;
      else
        return WG_RECORD_SINGLE_LINE;
    }
  *length = offset;
  return is_quoted ? WG_RECORD_INCOMPLETE : WG_RECORD_JOINED;
}

WgRecordKind
wg_block_join_record (WgSpan *text, GString *record, guint *n_lines)
{
  WgSpan line, lines = *text;
  WgRecordKind kind;
  gsize length = 0;

  if (!wg_block_read_line (&lines, &line) || memchr (line.text, '"', line.length) == NULL)
    return WG_RECORD_SINGLE_LINE;
  kind = find_record_end (*text, line.length + MAX_CONTINUATION_BYTES, &length);
  if (kind != WG_RECORD_JOINED || length < text->length - lines.length || lines.length == 0)
    return kind == WG_RECORD_INCOMPLETE ? kind : WG_RECORD_SINGLE_LINE;

  g_string_truncate (record, 0);
  lines = (WgSpan){ text->text, length };
  for (*n_lines = 0; wg_block_read_line (&lines, &line); (*n_lines)++)
    g_string_append_len (g_string_append (record, *n_lines > 0 ? " " : ""), line.text, (gssize) line.length);
  *text = wg_span_skip (*text, length + 1);
  return WG_RECORD_JOINED;
}

guint
wg_block_read_record (WgSpan *text, GString *buffer, WgSpan *line)
{
  guint n_lines;

  if (wg_block_join_record (text, buffer, &n_lines) != WG_RECORD_JOINED)
    return wg_block_read_line (text, line);
  *line = (WgSpan){ buffer->str, buffer->len };
  return n_lines;
}

gboolean
wg_line_reader_read_record (WgLineReader *line_reader, WgSpan *line)
{
  WgSpan lines, remaining;
  guint n_lines;

  if (!wg_line_reader_read_line (line_reader, line))
    return FALSE;
  if (memchr (line->text, '"', line->length) == NULL)
    return TRUE;
  wg_line_reader_unread_line (line_reader);
  if (line_reader->record == NULL)
    line_reader->record = g_string_new (NULL);
  lines = remaining = wg_line_reader_peek (line_reader);
  n_lines = wg_block_read_record (&remaining, line_reader->record, line);
  if (n_lines > 0)
    wg_line_reader_skip (line_reader, lines.length - remaining.length, n_lines);
  return n_lines > 0;
}
