/* Reads the source page: metrics per SASS instruction, or per CUDA line if there is no SASS. The row of a
 * CUDA line is the sum of its instructions, so when these are present only its text is read. */
#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/gpu/listing-builder.h"
#include "model/parse/batch/parallel-parse.h"
#include "model/parse/text/record.h"
#include "model/readers/ncu/export-hints.h"
#include "model/readers/ncu/metric-aliases.h"
#include "model/readers/ncu/metric-definitions.h"
#include "model/readers/ncu/pages.h"
#include "model/readers/ncu/source-table.h"
#include "model/readers/ncu/values.h"

#define FILE_LABELS "File Path", "File Name"
#define FUNCTION_LABELS "Function Name", "Kernel Name"
#define OMITTED_ROWS_MARKER "..."

enum
{
  SYMBOL_SLOT,
  FILE_SLOT,
  LINE_SLOT
};

typedef struct
{
  WgReadContext *context;
  WgListingBuilder *listing_builder;
  WgBuilder *lines, *instructions;
  WgNcuSourceTable *table; /* NULL between tables */
  WgValue symbol, first_symbol, file, line;
  gboolean is_function_started; /* the current function has been passed to listing_builder */
  gboolean has_metrics;
  guint n_duplicates;
} SourcePageParser;

/* Returns TRUE if @row has several cells and at most one of them, other than the one at index @label_cell, is
 * non-empty. Sets @name to that cell. */
static gboolean
find_single_name (const WgRow *row, int label_cell, WgSpan *name)
{
  *name = WG_EMPTY_SPAN;
  for (int cell_index = 0; cell_index < (int) row->n_cells; cell_index++)
    if (cell_index != label_cell && wg_row_get_cell (row, cell_index).length > 0)
      {
        if (name->length > 0)
          return FALSE;
        *name = wg_row_get_cell (row, cell_index);
      }
  return row->n_cells > 1;
}

/* Parses a row that precedes a table and names its file or function. The label can be in any cell, because
 * columns may have been reordered. */
static gboolean
parse_preamble (const WgRow *row, WgSpan *name)
{
  int label_cell = wg_row_find_cell (row, WG_NAMES (FILE_LABELS, FUNCTION_LABELS));

  return label_cell >= 0 && find_single_name (row, label_cell, name);
}

static gboolean
detect_format (WgSpan line)
{
  WgSpan name;
  WgRow row;

  wg_row_split_auto (&row, line);
  return parse_preamble (&row, &name) || wg_ncu_is_source_header (&row);
}

static WgBuilder *
create_builder (void)
{
  WgBuilder *builder = wg_builder_new (&wg_lines_schema, (WgDialect){ .decimal_mark = WG_DECIMAL_UNKNOWN });

  wg_builder_add_dimension (builder, WG_DIMENSION_SYMBOL);
  wg_builder_add_dimension (builder, WG_DIMENSION_SOURCE_FILE);
  wg_builder_add_integer_dimension (builder, WG_DIMENSION_SOURCE_LINE);
  return builder;
}

static void
begin_file_or_function (SourcePageParser *parser, gboolean is_file, WgSpan name)
{
  if (is_file)
    parser->file = wg_listing_builder_begin_file (parser->listing_builder, name);
  else
    parser->symbol = wg_value_from_span (name);
  if (parser->first_symbol == WG_VALUE_MISSING)
    parser->first_symbol = parser->symbol;
  parser->is_function_started = FALSE;
}

static void
begin_table (SourcePageParser *parser, const WgRow *header, char separator)
{
  gboolean has_instructions = wg_row_find_cell (header, WG_NAMES ("Address")) >= 0;
  WgBuilder *builder = has_instructions ? parser->instructions : parser->lines;

  builder->dialect.separator = separator;
  /* The GUI exports a CUDA table and then a SASS table, with no mapping between them. Without a suffix, their
   * metrics would be counted twice. */
  parser->table = wg_ncu_source_table_new (
      header, separator, builder, has_instructions && parser->lines->n_records > 0 ? WG_NCU_SASS_SUFFIX : "");
  parser->has_metrics |= parser->table->columns->len > 0;
  parser->is_function_started = FALSE;
  parser->line = WG_VALUE_MISSING;
  wg_read_context_check_size (parser->context, builder);
}

static void
read_preamble_or_header (SourcePageParser *parser, WgSpan line)
{
  WgRow row;
  char separator = wg_row_split_auto (&row, line);
  WgSpan name;

  g_clear_pointer (&parser->table, wg_ncu_source_table_free);
  if (parse_preamble (&row, &name))
    begin_file_or_function (parser, wg_row_find_cell (&row, WG_NAMES (FILE_LABELS)) >= 0, name);
  else if (wg_read_context_check_header (parser->context, &row))
    begin_table (parser, &row, separator);
}

static gboolean
set_value (WgBuilder *builder, guint slot, WgValue value)
{
  return wg_builder_set_text (builder, slot, wg_span_from_text (wg_value_to_text (value)));
}

/* Adds @row to @builder. Returns FALSE, and discards the record, if @row cannot be parsed; also returns FALSE
 * if @builder exceeds the size limits. */
static gboolean
add_record (SourcePageParser *parser, WgBuilder *builder, const WgRow *row)
{
  wg_builder_append_record (builder);
  if (set_value (builder, SYMBOL_SLOT, parser->symbol)
      && wg_ncu_source_table_read_row (parser->table, builder, row))
    {
      wg_read_context_flush_invalid_cells (parser->context, builder);
      return wg_read_context_check_size (parser->context, builder);
    }
  wg_read_context_skip_record (parser->context, builder);
  return FALSE;
}

static void
read_source_line (SourcePageParser *parser, const WgRow *row, guint64 line_number)
{
  g_autofree char *text = wg_ncu_source_table_copy_line (parser->table, row);

  if (parser->file == WG_VALUE_MISSING)
    begin_file_or_function (parser, TRUE, WG_EMPTY_SPAN);
  /* Instructions without line information are listed under line 0. */
  parser->line = line_number > 0 ? wg_value_from_integer (line_number) : WG_VALUE_MISSING;
  if (line_number > 0
      && !wg_listing_builder_add_line (parser->listing_builder, line_number, wg_span_from_text (text)))
    wg_read_context_set_error (parser->context, WG_ERROR_LIMIT,
                               _ ("The source files have more than %u lines"), WG_MAX_SOURCE_LINES);
  else if (parser->table->address_cell < 0 && wg_ncu_source_table_has_values (parser->table, row)
           && add_record (parser, parser->lines, row))
    {
      set_value (parser->lines, FILE_SLOT, parser->file);
      set_value (parser->lines, LINE_SLOT, parser->line);
    }
}

static void
read_instruction (SourcePageParser *parser, const WgRow *row, guint64 address)
{
  if (!parser->is_function_started)
    wg_listing_builder_begin_function (parser->listing_builder, parser->symbol);
  parser->is_function_started = TRUE;
  if (add_record (parser, parser->instructions, row)
      && !wg_listing_builder_add_instruction (parser->listing_builder, address,
                                              wg_ncu_source_table_get_instruction (parser->table, row),
                                              parser->line))
    {
      wg_builder_discard_record (parser->instructions);
      parser->n_duplicates++;
    }
}

/* Accepts "0x7f14a325d200" and the GUI format "00007f14 a325d200". */
static gboolean
parse_address (WgSpan cell, guint64 *address)
{
  guint64 high = 0;
  WgSpan half;

  if ((wg_span_cut (&cell, " ", &half) && !wg_unsigned_parse (half, 16, &high))
      || !wg_unsigned_parse (cell, 16, address))
    return FALSE;
  *address |= high << 32;
  return TRUE;
}

/* Returns FALSE, and reports @row as skipped, if it has an unclosed quote or too few cells. */
static gboolean
check_row_complete (SourcePageParser *parser, const WgRow *row)
{
  if (row->is_malformed)
    wg_read_context_skip_line (parser->context, parser->context->line_reader->line_number,
                               _ ("a quote is not closed"));
  else if (row->n_cells < parser->table->n_cells)
    wg_read_context_skip_short_row (parser->context, row->n_cells, parser->table->n_cells);
  return !row->is_malformed && row->n_cells >= parser->table->n_cells;
}

/* Returns FALSE if @line does not belong to the table, even as a malformed row. */
static gboolean
skip_malformed_row (SourcePageParser *parser, WgSpan line, const WgRow *row)
{
  WgBuilder *builder = parser->table->address_cell >= 0 ? parser->instructions : parser->lines;

  if (wg_line_is_blank (line) || wg_ncu_is_page_end (parser->context, line))
    return FALSE;
  if (!wg_check_separator (builder, line, parser->table->n_cells))
    {
      parser->line = WG_VALUE_MISSING;
      wg_read_context_skip_line (parser->context, parser->context->line_reader->line_number,
                                 builder->error_message);
      return TRUE;
    }
  if (row->n_cells >= parser->table->n_cells)
    wg_read_context_skip_line (parser->context, parser->context->line_reader->line_number,
                               _ ("the row has no line number or address"));
  return row->n_cells >= parser->table->n_cells;
}

/* Returns FALSE if @line does not belong to the table. */
static gboolean
read_row (SourcePageParser *parser, WgSpan line)
{
  const WgNcuSourceTable *table = parser->table;
  WgSpan address_cell, name;
  guint64 number;
  WgRow row;

  wg_ncu_source_table_split_row (table, line, &row);
  address_cell = wg_row_get_cell (&row, table->address_cell);
  if (wg_span_equals_text (address_cell, OMITTED_ROWS_MARKER))
    return TRUE;

  if (wg_unsigned_parse (wg_row_get_cell (&row, table->line_number_cell), 10, &number))
    {
      /* If this row is skipped, its instructions must not be attributed to the previous line. */
      parser->line = WG_VALUE_MISSING;
      if (check_row_complete (parser, &row))
        read_source_line (parser, &row, number);
    }
  else if (parse_address (address_cell, &number))
    {
      if (check_row_complete (parser, &row))
        read_instruction (parser, &row, number);
    }
  /* The GUI writes the name of a file or function in a separate row. */
  else if (wg_row_get_cell (&row, table->first_source_cell).length > 0 && find_single_name (&row, -1, &name))
    begin_file_or_function (parser, table->address_cell < 0, name);
  else
    return skip_malformed_row (parser, line, &row);
  return TRUE;
}

static void
add_notes (const SourcePageParser *parser, const WgTable *lines, const WgTable *instructions)
{
  g_autofree char *command = wg_ncu_format_source_export_command ("REPORT.ncu-rep");
  GArray *notes = parser->context->file->notes;

  if (parser->n_duplicates > 0)
    wg_notes_add (
        notes, 0,
        ngettext (
            "%u inlined instruction is listed under several lines, and counts only for your innermost line",
            "%u inlined instructions are listed under several lines, and count only for your innermost line",
            parser->n_duplicates),
        parser->n_duplicates);
  if (instructions->n_records > 0 && !wg_table_has_values (instructions, WG_DIMENSION_SOURCE_LINE))
    wg_notes_add (
        notes, 0,
        lines->n_records > 0
            ? _ (
                "This export does not map instructions to source lines, so the instructions’ metrics end in “(SASS)”. To link the two, export with “%s”")
            : _ ("This export has no CUDA source. To see it, compile with -lineinfo and export with “%s”"),
        command);
  if (!parser->has_metrics && parser->context->file->tables->len == 0)
    wg_read_context_set_error (
        parser->context, WG_ERROR_NO_RESULTS,
        _ ("This source page of Nsight Compute has no metrics. Profile with “--set full --import-source yes” and export with “%s”"),
        command);
}

static void
finish_page (SourcePageParser *parser)
{
  WgTable *lines = wg_builder_finish (parser->lines);
  WgTable *instructions = wg_builder_finish (parser->instructions);

  /* The GUI writes the kernel name only before the SASS table. */
  if (!wg_table_has_values (lines, WG_DIMENSION_SYMBOL))
    wg_table_set_constant (lines, WG_DIMENSION_SYMBOL, parser->first_symbol);
  if (parser->context->error == NULL)
    wg_listing_builder_finish (parser->listing_builder, instructions);
  wg_ncu_remove_non_numeric_columns (lines);
  wg_ncu_remove_non_numeric_columns (instructions);
  wg_ncu_add_metric_aliases (lines);
  wg_ncu_add_metric_aliases (instructions);
  add_notes (parser, lines, instructions);
  wg_read_context_add_table (parser->context, lines);
  wg_read_context_add_table (parser->context, instructions);
  g_clear_pointer (&parser->table, wg_ncu_source_table_free);
}

static void
read_page (WgReadContext *context)
{
  g_autoptr (WgListingBuilder) listing_builder =
      wg_listing_builder_new (context->file->listings, context->file->name);
  SourcePageParser parser = { context, listing_builder, create_builder (), create_builder () };
  WgSpan line;

  while (context->error == NULL && wg_line_reader_read_record (context->line_reader, &line))
    {
      if (parser.table != NULL && read_row (&parser, line))
        continue;
      if (detect_format (line))
        read_preamble_or_header (&parser, line);
      else if (wg_ncu_is_page_end (context, line))
        {
          wg_line_reader_unread_line (context->line_reader);
          break;
        }
    }
  finish_page (&parser);
}

const WgNcuPage wg_ncu_source_page = { "ncu-source", detect_format, read_page };
