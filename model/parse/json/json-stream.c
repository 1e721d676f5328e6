#include "model/parse/json/json-stream.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/io/container.h"
#include "model/parse/json/json-shim.h"
#include "model/parse/text/byte-mask.h"
#include "model/parse/text/simd-dispatch.h"

#define INITIAL_CAPACITY ((gsize) 1 << 20)

struct WgJsonStream
{
  WgByteStream *byte_stream;
  char *buffer;
  gsize capacity, start, end; /* the unconsumed bytes are from start to end */
  guint64 buffer_offset;      /* of the start of the buffer in the input */
  guint depth;                /* the number of entered containers */
  gboolean at_eof;
  GError *read_error; /* ends the input; the bytes before it are still split */
  GError *error;
};

WgJsonStream *
wg_json_stream_new (WgByteStream *byte_stream)
{
  WgJsonStream stream = { byte_stream, g_malloc (INITIAL_CAPACITY + WG_JSON_PADDING), INITIAL_CAPACITY };

  return g_memdup2 (&stream, sizeof stream);
}

void
wg_json_stream_free (WgJsonStream *stream)
{
  g_clear_error (&stream->read_error);
  g_clear_error (&stream->error);
  g_free (stream->buffer);
  g_free (stream);
}

/* Sets the error, unless there is one. @format receives the current byte offset as a string. */
static gboolean
set_error (WgJsonStream *stream, WgError code, const char *format)
{
  g_autofree char *offset = g_strdup_printf ("%" G_GUINT64_FORMAT, stream->buffer_offset + stream->start);

  return stream->error == NULL && wg_set_error (&stream->error, code, format, offset);
}

static gboolean
set_truncation_error (WgJsonStream *stream)
{
  return set_error (stream, WG_ERROR_BAD_INPUT, _ ("The JSON text is truncated at byte %s"));
}

static gboolean
set_syntax_error (WgJsonStream *stream)
{
  return set_error (stream, WG_ERROR_BAD_INPUT, _ ("The JSON text is invalid at byte %s"));
}

/* Appends input to the unconsumed bytes. Returns FALSE at the end of the input. */
static gboolean
fill_buffer (WgJsonStream *stream)
{
  gsize n_unconsumed = stream->end - stream->start;
  guint64 end_offset = stream->buffer_offset + stream->end;
  gsize n_read;

  if (stream->at_eof || stream->error != NULL)
    return FALSE;
  if (n_unconsumed >= WG_MAX_JSON_VALUE_BYTES)
    return set_error (stream, WG_ERROR_LIMIT, _ ("The JSON value at byte %s is larger than 32 MiB"));
  memmove (stream->buffer, stream->buffer + stream->start, n_unconsumed);
  if (n_unconsumed > stream->capacity / 2 && stream->capacity < WG_MAX_JSON_VALUE_BYTES)
    stream->buffer = g_realloc (stream->buffer, (stream->capacity *= 2) + WG_JSON_PADDING);
  wg_byte_stream_read (stream->byte_stream, stream->buffer + n_unconsumed, stream->capacity - n_unconsumed,
                       &stream->read_error);
  n_read = wg_byte_stream_get_offset (stream->byte_stream) - end_offset;
  stream->buffer_offset += stream->start;
  stream->start = 0;
  stream->end = n_unconsumed + n_read;
  stream->at_eof = stream->end < stream->capacity || stream->read_error != NULL;
  memset (stream->buffer + stream->end, 0, WG_JSON_PADDING);
  if (stream->buffer_offset == 0 && g_str_has_prefix (stream->buffer, WG_UTF8_BOM))
    stream->start = strlen (WG_UTF8_BOM);
  return n_read > 0;
}

static inline gboolean
is_separator (char byte)
{
  return (guchar) byte <= ' ' || byte == ',';
}

/* Consumes buffered whitespace and commas, and returns the next byte, or 0 at the end of the buffer. */
static char
peek_buffered_byte (WgJsonStream *stream)
{
  while (stream->start < stream->end && is_separator (stream->buffer[stream->start]))
    stream->start++;
  return stream->start < stream->end ? stream->buffer[stream->start] : 0;
}

/* Like peek_buffered_byte(), but returns 0 only at the end of the input. */
static char
peek_byte (WgJsonStream *stream)
{
  while (peek_buffered_byte (stream) == 0 && fill_buffer (stream))
    continue;
  if (peek_buffered_byte (stream) == 0 && stream->depth > 0)
    set_truncation_error (stream);
  return stream->error == NULL ? peek_buffered_byte (stream) : 0;
}

/* Returns the mask of the escaped bytes. *@is_escaped carries the state of the first byte between blocks. */
static inline guint64
find_escaped_bytes (guint64 backslashes, guint64 *is_escaped)
{
  guint64 escaped = *is_escaped;

  for (*is_escaped = 0; (backslashes &= ~escaped) != 0; backslashes &= backslashes - 1)
    {
      guint64 lowest_bit = backslashes & -backslashes;

      escaped |= lowest_bit << 1;
      *is_escaped = lowest_bit >> 63;
    }
  return escaped;
}

/* Stores the length of the object or array at the start of the padded @text in @length, or 0 if it is
 * incomplete. */
G_ALWAYS_INLINE static inline void
measure_container (WgSpan text, gsize *length)
{
  guint64 in_string = 0, is_escaped = 0;
  gsize depth = 0;

  for (gsize offset = 0; offset < text.length; offset += 64)
    {
      const char *block = text.text + offset;
      guint64 escaped = find_escaped_bytes (wg_find_byte_mask (block, '\\'), &is_escaped);
      guint64 quoted = wg_compute_prefix_xor (wg_find_byte_mask (block, '"') & ~escaped) ^ in_string;
      guint64 opening = wg_find_byte_mask (block, '{') | wg_find_byte_mask (block, '[');
      guint64 closing = wg_find_byte_mask (block, '}') | wg_find_byte_mask (block, ']');

      for (guint64 brackets = (opening | closing) & ~quoted; brackets != 0; brackets &= brackets - 1)
        if ((depth += (brackets & -brackets & opening) != 0 ? 1 : -1) == 0)
          {
            *length = offset + __builtin_ctzll (brackets) + 1;
            return;
          }
      in_string = -(quoted >> 63);
    }
  *length = 0;
}

WG_DEFINE_SIMD_VARIANTS (measure_container, (WgSpan text, gsize *length), (text, length))

/* Returns the length of the value at the start of the padded @text, or 0 if it is incomplete. */
static gsize
measure_value (WgSpan text)
{
  gsize length = 1;

  if (text.text[0] == '{' || text.text[0] == '[')
    {
      measure_container_simd (text, &length);
      return length;
    }
  if (text.text[0] == '"')
    {
      while (length < text.length && text.text[length] != '"')
        length += text.text[length] == '\\' ? 2 : 1;
      return length < text.length ? length + 1 : 0;
    }
  while (length < text.length && !is_separator (text.text[length])
         && strchr ("{}[]", text.text[length]) == NULL)
    length++;
  return length < text.length ? length : 0;
}

static gboolean
is_value_start (char byte)
{
  return byte != 0 && byte != '}' && byte != ']' && byte != ':';
}

static gboolean
take_buffered_value (WgJsonStream *stream, WgSpan *text)
{
  *text = (WgSpan){ stream->buffer + stream->start, stream->end - stream->start };
  text->length = measure_value (*text);
  stream->start += text->length;
  return text->length > 0;
}

gboolean
wg_json_stream_read_value (WgJsonStream *stream, WgSpan *text)
{
  if (!is_value_start (peek_byte (stream)))
    return set_syntax_error (stream);
  while (!take_buffered_value (stream, text))
    if (!fill_buffer (stream))
      return set_truncation_error (stream);
  return TRUE;
}

gboolean
wg_json_stream_enter (WgJsonStream *stream, char bracket)
{
  if (peek_byte (stream) != bracket)
    return FALSE;
  stream->start++;
  stream->depth++;
  return TRUE;
}

/* Returns TRUE if the current container ends with @bracket, which is consumed, or the input ends. */
static gboolean
leave_container (WgJsonStream *stream, char bracket)
{
  char next_byte = peek_byte (stream);

  if (next_byte != bracket || stream->depth == 0)
    return next_byte == 0;
  stream->start++;
  stream->depth--;
  return TRUE;
}

gboolean
wg_json_stream_read_key (WgJsonStream *stream, WgSpan *key)
{
  if (leave_container (stream, '}'))
    return FALSE;
  if (peek_byte (stream) != '"')
    return set_syntax_error (stream);
  /* Filling the buffer moves the key, so it is consumed only when the byte after it is buffered too. */
  while (!take_buffered_value (stream, key) || peek_buffered_byte (stream) == 0)
    {
      stream->start = key->text - stream->buffer;
      if (!fill_buffer (stream))
        return set_truncation_error (stream);
    }
  if (peek_buffered_byte (stream) != ':')
    return set_syntax_error (stream);
  stream->start++;
  *key = (WgSpan){ key->text + 1, key->length - 2 };
  return TRUE;
}

gboolean
wg_json_stream_read_batch (WgJsonStream *stream, GArray *texts)
{
  WgSpan text;

  g_array_set_size (texts, 0);
  if (leave_container (stream, ']') || !wg_json_stream_read_value (stream, &text))
    return FALSE;
  do
    g_array_append_val (texts, text);
  while (is_value_start (peek_buffered_byte (stream)) && take_buffered_value (stream, &text));
  return TRUE;
}

guint64
wg_json_stream_get_offset (const WgJsonStream *stream, WgSpan text)
{
  return stream->buffer_offset + (text.text - stream->buffer);
}

gboolean
wg_json_stream_finish (WgJsonStream *stream, GError **error)
{
  const GError *cause;

  if (peek_byte (stream) != 0)
    set_syntax_error (stream);
  cause = stream->read_error != NULL ? stream->read_error : stream->error;
  if (cause != NULL)
    g_propagate_error (error, g_error_copy (cause));
  return cause == NULL;
}
