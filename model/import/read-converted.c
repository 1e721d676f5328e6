#include "model/import/read-converted.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/parse/mapping/table-columns.h"

static void
shift_line_number (guint *line, int offset)
{
  if (*line > 0)
    *line = MAX ((gint64) *line + offset, 0);
}

/* Returns FALSE if the text of context->line_reader is not a table of results. */
static gboolean
read_section (WgReadContext *context, const WgCsvSection *section, WgReadTextFunc read_text)
{
  GArray *notes = context->file->notes;
  guint note_count = notes->len, skipped_count = context->n_skipped;
  WgProbe probe = { "", WG_EMPTY_SPAN, .line = WG_EMPTY_SPAN, .column_overrides = context->column_overrides };

  wg_read_context_begin_run (context, wg_span_from_text (section->name));
  if (!read_text (context, probe))
    return FALSE;
  for (guint i = note_count; i < notes->len; i++)
    shift_line_number (&g_array_index (notes, WgNote, i).line, section->line_offset);
  shift_line_number (&context->error_line, section->line_offset);
  if (skipped_count == 0)
    shift_line_number (&context->first_skipped_line, section->line_offset);
  return !g_error_matches (context->error, WG_ERROR, WG_ERROR_UNMAPPED_COLUMNS);
}

static void
read_sections (WgReadContext *context, const GPtrArray *sections, WgReadTextFunc read_text)
{
  g_autoptr (GError) first_error = NULL;

  for (guint i = 0; context->error == NULL && i < sections->len; i++)
    {
      WgCsvSection *section = sections->pdata[i];
      g_autoptr (WgTablePreview) preview = NULL;

      if (section->is_too_large)
        {
          wg_read_context_take_error (
              context, g_error_new (WG_ERROR, WG_ERROR_LIMIT,
                                    _ ("A table has more than %1$u columns or %2$d MiB of text"),
                                    WG_MAX_COLUMNS, (int) (WG_MAX_CSV_SECTION_BYTES >> 20)));
          return;
        }
      wg_line_reader_replace_text (context->line_reader, wg_csv_section_steal_text (section));
      if (context->is_preview ? (preview = wg_table_preview_find_any (context->line_reader)) == NULL
                              : read_section (context, section, read_text))
        continue;
      if (context->is_preview)
        return;
      if (first_error == NULL)
        first_error = g_steal_pointer (&context->error);
      g_clear_error (&context->error);
      if (section->row_count > 0)
        wg_notes_add (context->file->notes, 0,
                      _ ("“%s” has no table with a header and numbers, and is not read"), section->name);
    }
  if (context->file->tables->len > 0 || context->n_skipped > 0)
    return;
  if (first_error != NULL)
    wg_read_context_take_error (context, g_steal_pointer (&first_error));
  wg_read_context_set_error (context, WG_ERROR_UNKNOWN_FORMAT,
                             _ ("The file has no table with a header row and rows of equal cell count"));
}

void
wg_read_converted (WgReadContext *context, const WgReader *reader, WgReadTextFunc read_text)
{
  g_autoptr (GPtrArray) sections = wg_csv_sections_new ();
  const char *format;

  reader->convert (context, sections);
  format = context->file->format;
  if (context->line_reader == NULL)
    context->line_reader = wg_line_reader_new (g_steal_pointer (&context->byte_stream),
                                               context->file->location, context->progress);
  context->is_converted = TRUE;
  if (context->error == NULL)
    read_sections (context, sections, read_text);
  context->file->format = format;
}
