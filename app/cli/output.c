#include "app/cli/output.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

/* Returns the length in bytes of the control character at @text, or 0. */
static gsize
get_control_length (const guchar *text)
{
  if (text[0] == 0xc2)
    return text[1] <= 0x9f ? 2 : 0;
  return (text[0] < ' ' && text[0] != '\n' && text[0] != '\t' && (text[0] != '\r' || text[1] != '\n'))
         || text[0] == 0x7f;
}

static gboolean
write_printable_text (FILE *stream, const char *text, gsize length)
{
  g_autofree char *valid_text = g_utf8_make_valid (text, length);
  const char *start = valid_text, *end = valid_text;

  while (*end != '\0')
    {
      gsize control_length = get_control_length ((const guchar *) end);

      if (control_length == 0)
        {
          end++;
          continue;
        }
      (void) fwrite (start, 1, end - start, stream);
      (void) fputs (REPLACEMENT_CHARACTER, stream);
      start = end += control_length;
    }
  return fputs (start, stream) >= 0 && fflush (stream) == 0 && !ferror (stream);
}

gboolean
wg_print_output (const GString *text, GError **error)
{
  if (write_printable_text (stdout, text->str, text->len))
    return TRUE;
  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (errno),
               _ ("Cannot write to standard output: %s"), g_strerror (errno));
  return FALSE;
}

void
wg_print_note (const char *format, ...)
{
  g_autoptr (GString) text = g_string_new (NULL);
  va_list arguments;

  va_start (arguments, format);
  g_string_vprintf (text, format, arguments);
  va_end (arguments);
  g_string_append_c (text, '\n');
  write_printable_text (stderr, text->str, text->len);
}
