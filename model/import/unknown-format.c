#include "model/import/unknown-format.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/path-redaction.h"

#define MAX_QUOTED_CHARACTERS 60
#define MAX_QUOTED_BYTES 8
#define MAX_LISTED_TABLES 5

/* Returns the start of @text as printable UTF-8 without directory names. */
static char *
format_excerpt (WgSpan text)
{
  g_autofree char *redacted = wg_redact_paths ((WgSpan){ text.text, MIN (text.length, 4096) });
  g_autofree char *valid = g_utf8_make_valid (redacted, -1);
  GString *excerpt = g_string_new (NULL);
  const char *next = valid;

  for (guint i = 0; *next != '\0' && i < MAX_QUOTED_CHARACTERS; i++, next = g_utf8_next_char (next))
    g_string_append_unichar (excerpt,
                             g_unichar_isprint (g_utf8_get_char (next)) ? g_utf8_get_char (next) : ' ');
  return g_string_free (g_string_append (excerpt, *next != '\0' ? "…" : ""), FALSE);
}

static char *
describe_binary_data (WgSpan prefix)
{
  g_autoptr (GString) bytes = g_string_new (NULL);

  if (prefix.length >= 4 && prefix.text[0] != '\0' && prefix.text[1] == '\0' && prefix.text[2] != '\0'
      && prefix.text[3] == '\0')
    return g_strdup (_ ("It resembles UTF-16 text without a byte order mark. Save it as UTF-8"));
  for (gsize i = 0; i < MIN (prefix.length, MAX_QUOTED_BYTES); i++)
    g_string_append_printf (bytes, " %02x", (guchar) prefix.text[i]);
  return g_strdup_printf (_ ("It is binary data that starts with the bytes %s"), bytes->str + 1);
}

static char *
describe_database (const char *const *table_names)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *excerpt = NULL;

  for (guint i = 0; i < MAX_LISTED_TABLES && table_names[i] != NULL; i++)
    g_string_append_printf (names, i > 0 ? ", %s" : "%s", table_names[i]);
  excerpt = format_excerpt ((WgSpan){ names->str, names->len });
  return g_strdup_printf (_ ("It is the SQLite database of another program, with the tables “%s”"), excerpt);
}

/* Returns NULL if the text is blank. */
static char *
describe_text (WgLineReader *line_reader)
{
  WgSpan line;

  wg_line_reader_rewind (line_reader);
  while (wg_line_reader_read_line (line_reader, &line))
    if (wg_span_trim (line).length > 0)
      {
        g_autofree char *excerpt = format_excerpt (wg_span_trim (line));

        return g_strdup_printf (_ ("It is text without a known header, and starts with “%s”"), excerpt);
      }
  return NULL;
}

void
wg_report_unknown_format (WgReadContext *context, WgContainer container, const WgProbe *probe)
{
  g_autofree char *description = container == WG_CONTAINER_SQLITE   ? describe_database (probe->entry_names)
                                 : container == WG_CONTAINER_BINARY ? describe_binary_data (probe->prefix)
                                                                    : describe_text (context->line_reader);

  if (description == NULL)
    wg_read_context_set_error (context, WG_ERROR_UNKNOWN_FORMAT, _ ("The file is empty"));
  else
    wg_read_context_set_error (
        context, WG_ERROR_UNKNOWN_FORMAT,
        _ ("This is not a profiler, simulator or fault-injection file in a known format. %s"), description);
}
