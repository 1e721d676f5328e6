/* Reads a campaign from any CSV file that has a header. */
#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/parse/mapping/column-detection.h"
#include "model/readers/campaigns/csv-labels.h"
#include "model/readers/campaigns/csv-rows.h"
#include "model/readers/campaigns/injections.h"
#include "model/readers/campaigns/readers.h"

#define MAX_LISTED_HEADERS 30

static void
add_mapping_notes (WgReadContext *context, const WgColumnMapping *mapping)
{
  gboolean has_outcome = wg_column_mapping_find_cell (mapping, "outcome") >= 0;
  int total_cell = wg_column_mapping_find_cell (mapping, "injections");
  GStrv header = mapping->preview->header;
  GArray *notes = context->file->notes;
  const char *value;

  for (guint i = 0; i < mapping->unmatched_overrides->len; i++)
    if (!wg_campaign_column_is_count (
            wg_column_override_parse (mapping->unmatched_overrides->pdata[i], &value))
        || !has_outcome)
      wg_notes_add (notes, 0, _ ("The file has no column “%s”"), value);
  for (guint cell = 0; !has_outcome && cell < mapping->n_columns; cell++)
    if (mapping->columns[cell] == NULL && wg_campaign_column_find_count (header[cell]) != NULL
        && wg_campaign_column_find_count (header[cell]) != wg_campaign_column_find ("unacceptable"))
      wg_notes_add (notes, 0, _ ("The column “%s” is not counted, because another column includes its runs"),
                    header[cell]);
  for (guint cell = 0; cell < mapping->n_columns; cell++)
    if (mapping->columns[cell] == NULL && wg_campaign_cell_has_type_mismatch (mapping->preview, cell))
      wg_notes_add (
          notes, 0,
          _ ("The column “%1$s” is not mapped, because most of its values do not have the expected numeric type. The first is “%2$s”"),
          header[cell], wg_table_preview_get_cell (mapping->preview, 0, cell));
  if (total_cell >= 0 && has_outcome)
    wg_notes_add (notes, 0, _ ("The column “%s” is the number of runs in each row"), header[total_cell]);
  else if (total_cell >= 0 && wg_column_mapping_find_cell (mapping, "masked") < 0)
    wg_notes_add (notes, 0, _ ("No column counts masked runs, so they are computed as the remainder of “%s”"),
                  header[total_cell]);
}

static void
set_unmapped_columns_error (WgReadContext *context, const WgColumnMapping *mapping)
{
  g_autoptr (GString) headers = g_string_new (mapping->preview->header[0]);

  for (guint cell = 1; cell < MIN (mapping->n_columns, MAX_LISTED_HEADERS); cell++)
    g_string_append_printf (headers, ", %s", mapping->preview->header[cell]);
  wg_read_context_set_error (
      context, WG_ERROR_UNMAPPED_COLUMNS,
      _ ("This table has no known outcome column. If it is a campaign, name one with --column outcome=HEADER, "
         "or counts with --column masked=HEADER --column sdc=HEADER. Its headers are: %s"),
      headers->str);
}

/* A table without a known header is a campaign if its content or the overrides identify the outcomes. Any
 * other table is detected only to report its unmapped columns. A known header does not suffice: the overrides
 * may remove the outcomes, and the cells may be shares. */
static WgConfidence
detect_format (const WgProbe *probe)
{
  g_autoptr (WgColumnMapping) mapping = NULL;
  g_autoptr (GError) error = NULL;

  if (probe->line_reader == NULL)
    return wg_line_is_campaign_header (probe->line) ? WG_CONFIDENCE_HIGH : WG_CONFIDENCE_NONE;
  mapping = wg_column_mapping_new (probe->line_reader, probe->column_overrides, &error);
  if (g_error_matches (error, WG_ERROR, WG_ERROR_UNKNOWN_FORMAT))
    return WG_CONFIDENCE_NONE;
  return mapping != NULL && wg_column_mapping_is_complete (mapping) ? WG_CONFIDENCE_MEDIUM
                                                                    : WG_CONFIDENCE_LOWEST;
}

static void
read_table (WgReadContext *context, const WgColumnMapping *mapping)
{
  WgTable *table;

  add_mapping_notes (context, mapping);
  table = wg_read_campaign_rows (context, mapping);
  wg_normalize_campaign_labels (context, mapping, table);
  if (table->n_records > 0)
    wg_injections_add_table (context, table);
  else
    wg_table_unref (table);
}

/* Each header with other columns starts another table of the same campaign. */
static void
read_following_tables (WgReadContext *context)
{
  WgLineReader *line_reader = context->line_reader;

  while (context->error == NULL && wg_line_reader_peek (line_reader).length > 0)
    {
      g_autoptr (WgColumnMapping) mapping = wg_column_mapping_new_for_preview (
          wg_table_preview_read (line_reader, wg_line_is_header_candidate), context->column_overrides, NULL);

      if (mapping != NULL && wg_column_mapping_is_complete (mapping))
        read_table (context, mapping);
      else
        wg_read_context_skip_line (context, line_reader->line_number,
                                   _ ("the line is not part of a table with outcomes"));
    }
}

static void
read_file (WgReadContext *context)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgColumnMapping) mapping =
      wg_column_mapping_new (context->line_reader, context->column_overrides, &error);

  if (mapping == NULL)
    {
      wg_read_context_set_error (context, error->code, "%s", error->message);
      return;
    }
  if (!wg_column_mapping_is_complete (mapping))
    {
      set_unmapped_columns_error (context, mapping);
      return;
    }

  g_strfreev (context->file->column_overrides);
  context->file->column_overrides = g_strdupv ((GStrv) context->column_overrides);
  read_table (context, mapping);
  read_following_tables (context);
  wg_read_context_warn_if_truncated (context);
}

const WgReader wg_campaign_csv_reader = { "campaign-csv", WG_CONTAINER_TEXT, detect_format, read_file };
