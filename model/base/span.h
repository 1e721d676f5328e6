/* A borrowed slice of text that is not necessarily NUL-terminated. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct
{
  const char *text;
  gsize length;
} WgSpan;

#define WG_EMPTY_SPAN ((WgSpan){ "", 0 })

/* A compound literal for a NULL-terminated string array. */
#define WG_NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

static inline WgSpan
wg_span_from_text (const char *text)
{
  return (WgSpan){ text, strlen (text) };
}

static inline WgSpan
wg_span_from_range (const char *start, const char *end)
{
  return (WgSpan){ start, end - start };
}

static inline const char *
wg_span_get_end (WgSpan span)
{
  return span.text + span.length;
}

static inline WgSpan
wg_span_skip (WgSpan span, gsize count)
{
  count = MIN (count, span.length);
  return (WgSpan){ span.text + count, span.length - count };
}

static inline gboolean
wg_span_starts_with (WgSpan span, const char *prefix)
{
  gsize length = strlen (prefix);

  return span.length >= length && memcmp (span.text, prefix, length) == 0;
}

static inline gboolean
wg_span_equals_text (WgSpan span, const char *text)
{
  return span.length == strlen (text) && memcmp (span.text, text, span.length) == 0;
}

/* Compares 16 bytes at a time inline, because a memcmp() call costs more than comparing a typical name. */
static inline gboolean
wg_span_equal (WgSpan a, WgSpan b)
{
  if (a.length != b.length)
    return FALSE;
  if (a.length < 16)
    return memcmp (a.text, b.text, a.length) == 0;
  for (gsize i = 0; i < a.length - 16; i += 16)
    if (memcmp (a.text + i, b.text + i, 16) != 0)
      return FALSE;
  return memcmp (wg_span_get_end (a) - 16, wg_span_get_end (b) - 16, 16) == 0;
}

static inline char *
wg_span_copy (WgSpan span)
{
  return g_strndup (span.text, span.length);
}

/* These functions are inline so that the length of a string literal is computed at compile time. */

static inline gboolean
wg_span_ends_with (WgSpan span, const char *suffix)
{
  gsize length = strlen (suffix);

  return span.length >= length && memcmp (wg_span_get_end (span) - length, suffix, length) == 0;
}

/* ASCII case-insensitive comparison. */
static inline gboolean
wg_span_equals_ignore_case (WgSpan span, const char *text)
{
  return span.length == strlen (text) && g_ascii_strncasecmp (span.text, text, span.length) == 0;
}

gboolean wg_span_is_digits (WgSpan span);
/* Returns TRUE if @span is a JSON number that has a fraction or an exponent: "-0.5", "1e-05". */
gboolean wg_span_is_real (WgSpan span);

static inline const char *
wg_span_find (WgSpan span, const char *needle)
{
  gsize length = strlen (needle);

  while (span.length >= length)
    {
      const char *found = memchr (span.text, needle[0], span.length - length + 1);

      if (found == NULL || memcmp (found, needle, length) == 0)
        return found;
      span = wg_span_from_range (found + 1, wg_span_get_end (span));
    }
  return NULL;
}

static inline WgSpan
wg_span_trim (WgSpan span)
{
  while (span.length > 0 && g_ascii_isspace (span.text[0]))
    span = wg_span_skip (span, 1);
  while (span.length > 0 && g_ascii_isspace (span.text[span.length - 1]))
    span.length--;
  return span;
}

/* Stores the text before the first @separator in @before, which may be NULL, and advances @remaining past the
 * separator. Returns FALSE and changes nothing if @separator is not found. */
static inline gboolean
wg_span_cut (WgSpan *remaining, const char *separator, WgSpan *before)
{
  const char *found = wg_span_find (*remaining, separator);

  if (found == NULL)
    return FALSE;
  if (before != NULL)
    *before = wg_span_from_range (remaining->text, found);
  *remaining = wg_span_from_range (found + strlen (separator), wg_span_get_end (*remaining));
  return TRUE;
}

/* Returns the next whitespace-delimited word and advances @remaining past it. Returns an empty span at the
 * end. */
WgSpan wg_span_take_word (WgSpan *remaining);

/* Returns TRUE if @text matches one of @patterns, in which * matches any text. */
gboolean wg_text_matches_any_glob (const char *text, const char *const *patterns);
