/* Bounds-checked reading of little-endian binary data. A read past the end returns 0 or an empty span, moves
 * to the end and sets has_failed, so that a parser can check once after a series of reads. */
#pragma once

#include "model/base/span.h"

typedef struct
{
  WgSpan remaining;
  gboolean has_failed;
} WgByteCursor;

static inline void
wg_byte_cursor_fail (WgByteCursor *cursor)
{
  *cursor = (WgByteCursor){ { wg_span_get_end (cursor->remaining), 0 }, TRUE };
}

static inline WgSpan
wg_byte_cursor_read_span (WgByteCursor *cursor, guint64 length)
{
  WgSpan span = { cursor->remaining.text, length };

  if (G_UNLIKELY (length > cursor->remaining.length))
    {
      wg_byte_cursor_fail (cursor);
      return cursor->remaining;
    }
  cursor->remaining = (WgSpan){ span.text + length, cursor->remaining.length - length };
  return span;
}

/* Reads an unsigned integer of @size bytes, at most 8. */
static inline guint64
wg_byte_cursor_read_integer (WgByteCursor *cursor, guint size)
{
  WgSpan bytes = wg_byte_cursor_read_span (cursor, size);
  guint64 value = 0;

  if (bytes.length == size)
    memcpy (&value, bytes.text, size);
  return GUINT64_FROM_LE (value);
}

/* Reads an unsigned LEB128 integer, which protobuf calls a varint. */
static inline guint64
wg_byte_cursor_read_uleb128 (WgByteCursor *cursor)
{
  const guchar *bytes = (const guchar *) cursor->remaining.text;
  guint64 value = 0;

  for (gsize i = 0; i < 10 && i < cursor->remaining.length; i++)
    {
      value |= (guint64) (bytes[i] & 0x7f) << 7 * i;
      if (bytes[i] < 0x80)
        {
          wg_byte_cursor_read_span (cursor, i + 1);
          return value;
        }
    }
  wg_byte_cursor_fail (cursor);
  return 0;
}

static inline gint64
wg_byte_cursor_read_sleb128 (WgByteCursor *cursor)
{
  gsize length = cursor->remaining.length;
  guint64 value = wg_byte_cursor_read_uleb128 (cursor);
  gsize n_bits = 7 * (length - cursor->remaining.length);

  if (!cursor->has_failed && n_bits > 0 && n_bits < 64 && (value >> (n_bits - 1)) != 0)
    value |= G_MAXUINT64 << n_bits;
  return (gint64) value;
}

/* Reads a NUL-terminated string, and returns it without the terminator. */
static inline WgSpan
wg_byte_cursor_read_string (WgByteCursor *cursor)
{
  const char *end = memchr (cursor->remaining.text, '\0', cursor->remaining.length);
  WgSpan text =
      wg_byte_cursor_read_span (cursor, end != NULL ? (guint64) (end - cursor->remaining.text) : G_MAXUINT64);

  wg_byte_cursor_read_span (cursor, 1);
  return text;
}
