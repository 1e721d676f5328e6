#include "model/base/span.h"

gboolean
wg_span_is_digits (WgSpan span)
{
  for (gsize i = 0; i < span.length; i++)
    if (!g_ascii_isdigit (span.text[i]))
      return FALSE;
  return span.length > 0;
}

/* Advances @cursor past a sequence of digits, and returns FALSE if there is none. */
static gboolean
skip_digits (const char **cursor, const char *end)
{
  const char *start = *cursor;

  while (*cursor < end && g_ascii_isdigit (**cursor))
    (*cursor)++;
  return *cursor > start;
}

gboolean
wg_span_is_real (WgSpan span)
{
  const char *end = wg_span_get_end (span);
  const char *digits = span.text + wg_span_starts_with (span, "-"), *cursor = digits;

  if (!skip_digits (&cursor, end) || cursor == end || (*digits == '0' && cursor > digits + 1))
    return FALSE;
  if (*cursor == '.')
    {
      cursor++;
      if (!skip_digits (&cursor, end))
        return FALSE;
    }
  if (cursor == end)
    return TRUE;
  if (g_ascii_tolower (*cursor++) != 'e')
    return FALSE;
  cursor += cursor < end && (*cursor == '+' || *cursor == '-');
  return skip_digits (&cursor, end) && cursor == end;
}

/* Scans eight bytes at a time, because a byte loop causes a branch misprediction at the end of each word. */
static inline const char *
find_whitespace (const char *cursor, const char *end)
{
  const guint64 ones = G_GUINT64_CONSTANT (0x0101010101010101);

  for (; end - cursor >= 8; cursor += 8)
    {
      guint64 bytes, whitespace_mask;

      memcpy (&bytes, cursor, 8);
      bytes = GUINT64_FROM_LE (bytes);
      whitespace_mask = (bytes - ones * (' ' + 1)) & ~bytes & ones * 0x80;
      if (whitespace_mask != 0)
        return cursor + __builtin_ctzll (whitespace_mask) / 8;
    }
  while (cursor < end && (guchar) *cursor > ' ')
    cursor++;
  return cursor;
}

WgSpan
wg_span_take_word (WgSpan *remaining)
{
  const char *end = wg_span_get_end (*remaining);
  const char *start = remaining->text;
  const char *word_end;

  while (start < end && (guchar) *start <= ' ')
    start++;
  word_end = find_whitespace (start, end);
  *remaining = wg_span_from_range (word_end, end);
  return wg_span_from_range (start, word_end);
}

/* Not GPatternSpec: the glossary matches thousands of metric names, and is measurably slower with it even if
 * the compiled patterns are cached. */
static gboolean
matches_glob (const char *pattern, const char *text)
{
  const char *after_star = NULL, *backtrack = NULL;

  while (*text != '\0')
    if (*pattern == '*')
      {
        after_star = ++pattern;
        backtrack = text;
      }
    else if (*pattern == *text)
      {
        pattern++;
        text++;
      }
    else if (after_star != NULL)
      {
        pattern = after_star;
        text = ++backtrack;
      }
    else
      return FALSE;
  while (*pattern == '*')
    pattern++;
  return *pattern == '\0';
}

gboolean
wg_text_matches_any_glob (const char *text, const char *const *patterns)
{
  for (; *patterns != NULL; patterns++)
    if (matches_glob (*patterns, text))
      return TRUE;
  return FALSE;
}
