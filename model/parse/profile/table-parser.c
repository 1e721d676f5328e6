#include "model/parse/profile/table-parser.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/parse/pivot.h"
#include "model/parse/profile/totals.h"

#define MAX_SAMPLE_LINES 50

/* Splits @line at the end offsets of the cells of @header: in a text table, units are right-aligned with
 * their column names. */
static void
split_by_header_offsets (WgRow *row, WgSpan line, const WgRow *header, const char *header_start)
{
  wg_row_split_by_gaps (row, line, 1);
  row->text = line.text;
  for (guint i = 0; i + 1 < header->n_cells; i++)
    {
      gsize end = wg_span_get_end (wg_row_get_cell (header, i)) - header_start;

      if (end >= line.length)
        break;
      row->cell_offsets[row->n_cells++] = end + 1;
    }
  row->cell_offsets[row->n_cells] = line.length + 1;
}

/* Allows one cell that is not a unit, because a script may prepend a cell to every line. */
static gboolean
is_units_row (const WgRow *row)
{
  guint n_units = 0, n_non_units = 0;

  for (guint i = 0; i < row->n_cells; i++)
    {
      WgSpan cell = wg_row_get_cell (row, i);
      WgUnit unit;

      if (cell.length == 0)
        continue;
      if (cell.length <= strlen ("GB/s") && wg_unit_parse (cell, TRUE, &unit))
        n_units++;
      else
        n_non_units++;
    }
  return n_units > 0 && n_non_units <= 1;
}

/* Consumes the units row or the line of dashes that follows @header, if any. Returns TRUE if it stored a
 * units row in @units. */
static gboolean
read_units_row (WgTableParser *parser, const WgRow *header, const char *header_start, WgRow *units)
{
  WgLineReader *line_reader = parser->context->line_reader;
  char separator = parser->builder->dialect.separator;
  WgSpan line;

  while (wg_line_reader_read_line (line_reader, &line))
    {
      if (wg_line_is_blank (line))
        continue;
      if (separator == '\0' && wg_column_bounds_parse (line, &parser->column_bounds))
        break;
      if (separator != '\0')
        wg_row_split (units, line, separator);
      else
        split_by_header_offsets (units, line, header, header_start);
      if ((parser->format->flags & WG_TABLE_FORMAT_UNITS_ROW) != 0 && is_units_row (units))
        return TRUE;

      /* In a spreadsheet, a row of free text may precede the units row. */
      if (separator == '\0' || (parser->format->flags & WG_TABLE_FORMAT_UNITS_ROW) == 0
          || wg_row_count_numbers (units, &parser->builder->dialect) > 0
          || wg_line_ends_table (parser->context, line, units))
        {
          wg_line_reader_unread_line (line_reader);
          break;
        }
    }
  return FALSE;
}

/* Returns up to MAX_SAMPLE_LINES lines of the table without consuming them. */
static WgSpan
peek_rows (const WgTableParser *parser)
{
  WgSpan remaining = wg_line_reader_peek (parser->context->line_reader);
  WgSpan rows = { remaining.text, 0 };
  WgSpan line;
  WgRow row;

  for (guint i = 0; i < MAX_SAMPLE_LINES && wg_block_read_line (&remaining, &line); i++)
    {
      wg_table_parser_split_row (parser, &row, line, WG_MAX_COLUMNS);
      if (wg_line_ends_table (parser->context, line, &row))
        break;
      rows = wg_span_from_range (rows.text, remaining.text);
    }
  return rows;
}

/* Returns the NULL-terminated names of the columns that contain text and no number in @rows. */
static GStrv
find_text_columns (const WgTableParser *parser, const WgRow *header, WgSpan rows)
{
  enum
  {
    CELL_TYPE_NUMBER = 1,
    CELL_TYPE_TEXT = 2
  };
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autofree guint8 *cell_types = g_new0 (guint8, header->n_cells);
  const WgDialect *dialect = &parser->builder->dialect;
  WgSpan line;
  WgRow row;

  while (wg_block_read_line (&rows, &line))
    {
      wg_table_parser_split_row (parser, &row, line, header->n_cells);
      if (wg_row_count_numbers (&row, dialect) == 0)
        continue;
      for (guint i = 0; i < MIN (row.n_cells, header->n_cells); i++)
        {
          WgSpan cell = wg_row_get_cell (&row, i);
          WgUnit unit = WG_NO_UNIT;
          double value;

          if (wg_quantity_parse (cell, dialect, &unit, &value))
            cell_types[i] |= isnan (value) ? 0 : CELL_TYPE_NUMBER;
          else
            cell_types[i] |= g_ascii_isdigit (cell.text[0]) ? CELL_TYPE_NUMBER : CELL_TYPE_TEXT;
        }
    }
  for (guint i = 0; i < header->n_cells; i++)
    {
      g_autofree char *name = wg_span_copy (wg_row_get_cell (header, i));

      if (cell_types[i] == CELL_TYPE_TEXT)
        g_strv_builder_add (names, name);
    }
  return g_strv_builder_end (names);
}

/* Returns the column specs of @format. If it reads unknown columns as counters, @text_columns (user
 * annotations) are excluded from that. */
static GArray *
build_column_specs (const WgTableFormat *format, const char *const *text_columns)
{
  GArray *column_specs = g_array_new (FALSE, FALSE, sizeof (WgColumnSpec));
  const WgColumnSpec *spec = format->column_specs;

  for (; spec->headers != NULL; spec++)
    g_array_append_vals (column_specs, spec, 1);
  if (spec->role == WG_COLUMN_ROLE_NUMBER)
    g_array_append_vals (column_specs,
                         &(WgColumnSpec){ text_columns, NULL,
                                          (format->flags & WG_TABLE_FORMAT_LONG) != 0 ? WG_COLUMN_ROLE_NONE
                                                                                      : WG_COLUMN_ROLE_TEXT },
                         1);
  return g_array_append_vals (column_specs, spec, 1);
}

static void
find_timestamp_columns (WgTableParser *parser)
{
  parser->start_cell = wg_column_schema_find_column (parser->schema, "first tick");
  parser->end_cell = parser->start_cell >= 0 && wg_column_schema_find_column (parser->schema, "duration") < 0
                         ? wg_column_schema_find_column (parser->schema, "last tick")
                         : -1;
  if (parser->end_cell >= 0)
    parser->duration_slot = wg_builder_add_metric (
        parser->builder, (WgMetric){ "duration", .unit = "s", .aggregation = WG_AGGREGATION_SUM });
  if (parser->start_cell >= 0)
    parser->start_slot = wg_builder_add_metric (
        parser->builder, (WgMetric){ "start", .unit = "s", .aggregation = WG_AGGREGATION_MIN });
}

/* The unwritten columns hold addresses. If @first_row has a name there, its cells are shifted against
 * @header, and the edited header no longer shows by how much. */
static void
check_unwritten_columns (const WgTableParser *parser, const WgRow *header, const WgRow *first_row)
{
  int cell = wg_row_find_cell (header, WG_NAMES (parser->format->unwritten_columns[0]));
  WgSpan value = wg_row_get_cell (first_row, cell);
  g_autofree char *name = wg_span_copy (wg_row_get_cell (header, cell));

  if (value.length > 0 && !g_ascii_isdigit (value.text[0])
      && wg_span_is_digits (wg_row_get_cell (
          first_row, wg_row_find_cell (header, WG_NAMES (parser->format->unwritten_columns[1])))))
    wg_read_context_set_error (
        parser->context, WG_ERROR_BAD_INPUT,
        _ ("The rows do not line up with the header: the profiler wrote no cell for the column “%s”, and columns were then added or moved. Open the unedited file"),
        name);
}

/* Returns a copy of the CSV header @line. If the first of @rows has a cell for every column except the
 * unwritten columns of the format, those are omitted. */
static GString *
copy_header (const WgTableParser *parser, WgSpan line, WgSpan rows)
{
  const char *const *unwritten_columns = parser->format->unwritten_columns;
  char separator = parser->builder->dialect.separator;
  g_autoptr (GString) shortened = g_string_new (NULL);
  WgSpan first_row = WG_EMPTY_SPAN;
  guint n_cells = 0;
  WgRow header, row;

  if (unwritten_columns == NULL || separator == '\0')
    return g_string_new_len (line.text, line.length);
  wg_row_split (&header, line, separator);
  for (guint i = 0; i < wg_row_count_used_cells (&header); i++)
    if (!wg_header_matches (wg_row_get_cell (&header, i), unwritten_columns))
      {
        WgSpan cell = wg_row_get_raw_cells (&header, i, i);

        g_string_append_c (g_string_append_len (shortened, cell.text, cell.length), separator);
        n_cells++;
      }
  while (wg_line_is_blank (first_row) && wg_block_read_line (&rows, &first_row))
    ;
  wg_row_split (&row, first_row, separator);
  if (wg_row_count_used_cells (&row) == n_cells)
    return g_steal_pointer (&shortened);
  check_unwritten_columns (parser, &header, &row);
  return g_string_new_len (line.text, line.length);
}

static void
read_header (WgTableParser *parser, WgSpan line)
{
  /* peek_rows() invalidates @line. */
  g_autofree char *line_copy = g_memdup2 (line.text, line.length);
  WgSpan rows = peek_rows (parser);
  g_autoptr (GString) header_text = copy_header (parser, (WgSpan){ line_copy, line.length }, rows);
  WgSpan cells = { header_text->str, header_text->len };
  WgSpan remaining = cells;
  char separator = parser->builder->dialect.separator;
  g_auto (GStrv) text_columns = NULL;
  g_autoptr (GArray) column_specs = NULL;
  WgRow header, units;

  if (separator == '\0' && wg_span_equals_ignore_case (wg_span_take_word (&remaining), "Type"))
    cells = remaining;
  /* Split at runs of spaces, because "Calls (host)" is one column name. */
  if (separator == '\0' && wg_span_find (cells, " (") != NULL)
    wg_row_split_by_gaps (&header, cells, WG_MAX_COLUMNS);
  else
    wg_table_parser_split_row (parser, &header, cells, WG_MAX_COLUMNS);
  wg_read_context_check_header (parser->context, &header);
  parser->builder->dialect.decimal_mark =
      wg_dialect_detect (separator != '\0' ? separator : ' ', rows).decimal_mark;
  text_columns = find_text_columns (parser, &header, rows);
  column_specs = build_column_specs (parser->format, (const char *const *) text_columns);
  parser->schema =
      wg_column_schema_new (parser->builder, (const WgColumnSpec *) column_specs->data, &header,
                            read_units_row (parser, &header, header_text->str, &units) ? &units : NULL);

  parser->n_cells = parser->min_cells = wg_column_schema_count_columns (parser->schema);
  parser->symbol_cell = wg_column_schema_find_column (parser->schema, "symbol");
  parser->metric_cell = wg_column_schema_find_column (parser->schema, WG_PIVOT_METRIC);
  if ((parser->format->flags & WG_TABLE_FORMAT_SHORT_ROWS) != 0)
    parser->min_cells = wg_column_schema_find_column (parser->schema, "duration") + 1;
  find_timestamp_columns (parser);
}

WgTable *
wg_table_parser_read_table (WgReadContext *context, const WgHeaderMatch *match, WgSpan line)
{
  WgDialect dialect = { match->separator, WG_DECIMAL_POINT, match->profiler->has_binary_prefixes };
  WgTableParser parser = { context, match->format, wg_builder_new (&wg_kernels_schema, dialect),
                           .time_origin = &(WgTimeOrigin){ 0 } };

  if (match->format->is_row != NULL)
    wg_line_reader_unread_line (context->line_reader);
  else
    read_header (&parser, line);
  (match->format->read_rows != NULL ? match->format->read_rows : wg_table_parser_read_rows) (&parser);

  g_clear_pointer (&parser.schema, wg_column_schema_free);
  if ((match->format->flags & WG_TABLE_FORMAT_LONG) != 0)
    return wg_pivot_table (context, parser.builder, match->profiler->define_metric);
  return wg_profile_remove_totals (context, wg_builder_finish (parser.builder), match);
}
