/* Reads any CSV file that has a header and a numeric column. */
#include <glib/gi18n.h>

#include "model/readers/table/readers.h"
#include "model/readers/table/rows.h"

static WgColumnMapping *
find_first_table (WgLineReader *line_reader, const char *const *overrides)
{
  return wg_column_mapping_new_for_preview (wg_table_preview_find_any (line_reader), overrides, NULL);
}

static WgConfidence
detect_format (const WgProbe *probe)
{
  g_autoptr (WgColumnMapping) mapping =
      probe->line_reader != NULL ? find_first_table (probe->line_reader, probe->column_overrides) : NULL;

  return mapping != NULL && wg_column_mapping_has_data (mapping) ? WG_CONFIDENCE_LOWEST : WG_CONFIDENCE_NONE;
}

/* Returns the next table, and reports the lines before it. */
static WgColumnMapping *
find_next_table (WgReadContext *context)
{
  while (context->error == NULL && wg_line_reader_peek (context->line_reader).length > 0)
    {
      WgColumnMapping *mapping = wg_column_mapping_new_for_preview (
          wg_table_preview_read (context->line_reader, wg_line_is_table_header), context->column_overrides,
          NULL);

      if (mapping != NULL)
        return mapping;
      wg_read_context_skip_line (context, context->line_reader->line_number,
                                 _ ("the line belongs to no table"));
    }
  return NULL;
}

static void
read_file (WgReadContext *context)
{
  WgColumnMapping *mapping = find_first_table (context->line_reader, context->column_overrides);

  for (guint i = 0; mapping != NULL && i < mapping->unmatched_overrides->len; i++)
    wg_notes_add (context->file->notes, 0, _ ("The file has no column “%s”"),
                  strchr (mapping->unmatched_overrides->pdata[i], '=') + 1);
  if (mapping != NULL && mapping->summary_cell >= 0)
    wg_notes_add (
        context->file->notes, 0,
        _ ("The column “%s” lists outcomes, but no column is known to count their runs, so there are no rates. Name that column with --column injections=HEADER, or with Map Columns in the window"),
        mapping->preview->header[mapping->summary_cell]);
  if (mapping != NULL && wg_column_mapping_has_only_failure_counts (mapping))
    wg_notes_add (
        context->file->notes, 0, "%s",
        _ ("No column is known to count the masked runs or all runs, so there are no rates. Name one with --column masked=HEADER or injections=HEADER, or with Map Columns in the window"));
  g_strfreev (context->file->column_overrides);
  context->file->column_overrides = g_strdupv ((GStrv) context->column_overrides);
  for (; mapping != NULL; mapping = find_next_table (context))
    {
      wg_read_context_add_table (context, wg_read_table_rows (context, mapping));
      wg_column_mapping_free (mapping);
    }
}

const WgReader wg_table_reader = { "table", WG_CONTAINER_TEXT, detect_format, read_file };
