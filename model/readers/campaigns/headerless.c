#include "model/readers/campaigns/headerless.h"

#include <glib/gi18n.h>

#include "model/parse/mapping/table-preview.h"

static gboolean
is_integer (WgSpan cell)
{
  double number;

  return wg_number_parse (cell, &(WgDialect){ 0 }, &number) && number == floor (number);
}

gboolean
wg_headerless_detect_row (WgRow *row, WgSpan line)
{
  line = wg_span_trim (line);
  if (line.length == 0 || (!g_ascii_isdigit (line.text[0]) && line.text[0] != '"'))
    return FALSE;
  wg_headerless_split_row (row, line, wg_detect_separator (line));
  return is_integer (wg_row_get_cell (row, 0));
}

gboolean
wg_headerless_has_site (const WgRow *row, guint first)
{
  WgSpan mask = wg_row_get_cell (row, first + 1);

  return row->n_cells >= first + 8 && is_integer (wg_row_get_cell (row, first))
         && (wg_span_starts_with (mask, "0x") || wg_span_starts_with (mask, "0X"))
         && is_integer (wg_row_get_cell (row, first + 2));
}

static guint
count_cells (WgSpan line)
{
  WgRow row;

  wg_headerless_split_row (&row, line, wg_detect_separator (line));
  return row.n_cells;
}

WgConfidence
wg_headerless_detect_format (const WgProbe *probe, gboolean (*is_row) (WgSpan line))
{
  guint n_header_cells = 0;
  WgSpan line;

  if (!is_row (probe->line))
    return WG_CONFIDENCE_NONE;
  if (probe->line_reader == NULL)
    return WG_CONFIDENCE_LOW;
  wg_line_reader_rewind (probe->line_reader);
  while (wg_line_reader_read_line (probe->line_reader, &line) && !is_row (line))
    if (wg_line_is_header_candidate (line))
      n_header_cells = count_cells (line);
  return wg_confidence_from_signature (n_header_cells != count_cells (probe->line));
}

WgBuilder *
wg_headerless_create_builder (WgReadContext *context, gboolean (*is_row) (WgSpan line))
{
  WgSpan line = WG_EMPTY_SPAN;
  char separator;

  while (wg_line_reader_read_line (context->line_reader, &line) && !is_row (line))
    if (!wg_line_is_header_candidate (line) && !wg_line_is_blank (line))
      wg_read_context_skip_line (context, context->line_reader->line_number,
                                 _ ("the line is not a result row"));
  separator = wg_detect_separator (line);
  wg_line_reader_unread_line (context->line_reader);
  return wg_builder_new (&wg_injections_schema,
                         wg_dialect_detect (separator, wg_line_reader_peek (context->line_reader)));
}

WgSiteSlots
wg_headerless_add_site_slots (WgBuilder *builder)
{
  WgSiteSlots slots;

  slots.program = wg_builder_add_key (builder, &(WgKeySpec){ 2, { WG_DIMENSION_APP, WG_DIMENSION_SYMBOL } });
  slots.bit = wg_builder_add_integer_dimension (builder, WG_DIMENSION_BIT);
  slots.instruction = wg_builder_add_key (
      builder, &(WgKeySpec){ 5, { "line", "opcode", "width", "type", "register" }, 1 << 0 | 1 << 2 });
  slots.iteration = wg_builder_add_integer_dimension (builder, WG_DIMENSION_ITERATION);
  return slots;
}

gboolean
wg_headerless_set_sites (WgBatch *batch, const WgSiteSlots *slots, guint first)
{
  return wg_batch_set_optional_key (batch, slots->program, 1, 2)
         && wg_batch_set_optional_key (batch, slots->bit, first, first)
         && wg_batch_set_optional_key (batch, slots->instruction, first + 2, first + 6)
         && wg_batch_set_optional_key (batch, slots->iteration, first + 7, first + 7);
}

guint
wg_headerless_count_cells (const WgBatch *batch, guint first, guint n_values)
{
  for (guint cell = first; cell + n_values + 1 < batch->n_cells; cell++)
    if (wg_headerless_is_outcome (wg_batch_get_raw_cell (batch, 0, cell))
        && batch->n_cells <= cell + n_values + 1 + WG_MAX_COMMENT_CELLS
        && wg_injections_classify_outcome (wg_value_from_span (wg_batch_get_cell (batch, 0, (int) cell)))
               != WG_SEVERITY_OTHER)
      return cell + n_values + 1;
  return batch->n_cells;
}

gboolean
wg_headerless_check_outcomes (WgBatch *batch, guint cell)
{
  guint row = 0;

  while (row < batch->n_rows && wg_headerless_is_outcome (wg_batch_get_raw_cell (batch, row, cell)))
    row++;
  return wg_batch_truncate (batch, row);
}
