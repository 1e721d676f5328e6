#include "model/parse/profile/line-recovery.h"

#include "model/parse/profile/header.h"

/* Consumes and returns @remaining up to the next unquoted space. Sets @is_row to whether the token is a CSV
 * row. */
static WgSpan
take_token (WgSpan *remaining, gboolean *is_row)
{
  gboolean in_quotes = FALSE;
  guint n_commas = 0;
  WgSpan token = { remaining->text, 0 };

  for (; token.length < remaining->length && (in_quotes || token.text[token.length] != ' '); token.length++)
    {
      in_quotes ^= token.text[token.length] == '"';
      n_commas += !in_quotes && token.text[token.length] == ',';
    }
  *remaining = wg_span_skip (*remaining, token.length + 1);
  *is_row = n_commas >= 2;
  return token;
}

static gboolean
is_line_start (WgSpan token)
{
  return wg_span_starts_with (token, "==") || wg_span_equals_text (token, "#")
         || wg_span_equals_text (token, "method=[");
}

gboolean
wg_restore_line_breaks (const WgProfilerFormat *profiler, WgLineReader *line_reader, WgSpan line)
{
  g_autoptr (GString) text = NULL;
  gboolean has_header = FALSE, has_rows = FALSE, previous_is_row = FALSE;
  WgHeaderMatch header;

  if (!wg_span_starts_with (line, "==") && !wg_span_starts_with (line, "# ")
      && !wg_span_starts_with (line, "\""))
    return FALSE;
  text = g_string_sized_new (line.length + 1);
  while (line.length > 0)
    {
      gboolean is_row;
      WgSpan token = take_token (&line, &is_row);

      if (text->len > 0)
        g_string_append_c (text, is_row || previous_is_row || is_line_start (token) ? '\n' : ' ');
      g_string_append_len (text, token.text, token.length);
      has_rows |= has_header && (is_row || is_line_start (token));
      has_header = has_header || (is_row && wg_match_table_header (profiler, token, &header));
      previous_is_row = is_row;
    }
  if (!has_rows)
    return FALSE;
  g_string_append_c (text, '\n');
  wg_line_reader_unread (line_reader, (WgSpan){ text->str, text->len });
  line_reader->line_number--;
  return TRUE;
}
