#include "model/import/encoding-check.h"

#include <glib/gi18n.h>

#include "model/base/error.h"

static gboolean
has_replacement_character (const char *text)
{
  return strstr (text, "\ufffd") != NULL;
}

static const char *
find_invalid_name (const WgTable *table)
{
  for (guint i = 0; i < table->columns->len; i++)
    if (has_replacement_character (wg_table_get_column (table, i)->metric.name))
      return wg_table_get_column (table, i)->metric.name;
  for (guint i = 0; i < table->dimensions->len; i++)
    {
      const WgDimension *dimension = wg_table_get_dimension (table, i);

      if (has_replacement_character (dimension->name))
        return dimension->name;
      for (guint code = 0; code < dimension->key.n_codes; code++)
        if (!wg_value_is_number (dimension->values[code])
            && has_replacement_character (wg_value_to_text (dimension->values[code])))
          return wg_value_to_text (dimension->values[code]);
    }
  return NULL;
}

static gboolean
has_invalid_note (const GArray *notes)
{
  for (guint i = 0; i < notes->len; i++)
    if (has_replacement_character (g_array_index (notes, WgNote, i).text))
      return TRUE;
  return FALSE;
}

/* Advances @line_reader to the first line that is not UTF-8, and returns its first invalid byte, or 0. */
static guchar
find_invalid_byte (WgLineReader *line_reader)
{
  const char *end;
  WgSpan line;

  wg_line_reader_rewind (line_reader);
  while (wg_line_reader_read_line (line_reader, &line))
    if (!g_utf8_validate_len (line.text, line.length, &end) && *end != '\0')
      return *end;
  return 0;
}

void
wg_check_text_encoding (WgReadContext *context)
{
  const GPtrArray *tables = context->file->tables;
  const char *name = NULL;
  g_autofree char *message = NULL;
  guchar byte;

  for (guint i = 0; context->error == NULL && name == NULL && i < tables->len; i++)
    name = find_invalid_name (tables->pdata[i]);
  if (context->error != NULL || (name == NULL && !has_invalid_note (context->file->notes)))
    return;
  byte = find_invalid_byte (context->line_reader);
  if (byte == 0)
    return;
  message = g_strdup_printf (
      _ ("The byte 0x%02X is not valid UTF-8. Save the file as UTF-8 (“CSV UTF-8” in a spreadsheet)"), byte);
  if (name != NULL || tables->len == 0)
    wg_read_context_set_error (context, WG_ERROR_BAD_INPUT, "%s", message);
  else
    wg_notes_add (context->file->notes, context->line_reader->line_number, "%s", message);
}
