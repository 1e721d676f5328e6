/* Parses the rows of a profiler table whose header has been read. */
#include "model/parse/profile/table-parser.h"

#include <glib/gi18n.h>

#include "model/parse/total-rows.h"

/* Removes and returns a label such as "GPU activities:", which precedes only the first row of its group. */
static WgSpan
take_group_label (WgSpan *line)
{
  WgSpan remaining = wg_span_trim (*line);
  WgSpan label = WG_EMPTY_SPAN;

  if (remaining.length > 0 && g_ascii_isalpha (remaining.text[0]) && wg_span_cut (&remaining, ": ", &label))
    *line = remaining;
  return label;
}

void
wg_table_parser_split_row (const WgTableParser *parser, WgRow *row, WgSpan line, guint max_cells)
{
  if (parser->builder->dialect.separator != '\0')
    wg_row_split (row, line, parser->builder->dialect.separator);
  else if (parser->column_bounds.n_columns > 0)
    wg_row_split_by_bounds (row, line, &parser->column_bounds);
  else if ((parser->format->flags & WG_TABLE_FORMAT_SPACE_DELIMITED) != 0)
    wg_row_split_by_words (row, line, max_cells);
  else
    wg_row_split_by_gaps (row, line, max_cells);
}

guint
wg_row_count_numbers (const WgRow *row, const WgDialect *dialect)
{
  guint count = 0;

  for (guint i = 0; i < row->n_cells; i++)
    {
      WgUnit unit = WG_NO_UNIT;
      double value;

      count += wg_quantity_parse (wg_row_get_cell (row, i), dialect, &unit, &value) && !isnan (value);
    }
  return count;
}

/* Classifies a @line that is not a valid row as a malformed row, the end of the table, or output of the
 * profiled program. */
static WgParseResult
classify_non_record_line (const WgTableParser *parser, WgBuilder *builder, WgSpan line, const WgRow *row)
{
  if (wg_line_ends_table (parser->context, line, row))
    return WG_PARSE_END_OF_TABLE;
  if (line.text[0] == '=' || line.text[0] == '#')
    return WG_PARSE_IGNORED;
  return !wg_check_separator (builder, line, parser->min_cells)
                 || (row->n_cells >= 3 && wg_row_count_numbers (row, &builder->dialect) > 0)
                 || (row->n_cells >= 2 && row->is_malformed)
             ? WG_PARSE_ERROR
             : WG_PARSE_IGNORED;
}

double
wg_table_parser_get_start_time (const WgTableParser *parser, guint64 timestamp)
{
  if (timestamp == 0)
    return NAN;
  if (g_once_init_enter (&parser->time_origin->is_set))
    {
      parser->time_origin->timestamp = timestamp;
      g_once_init_leave (&parser->time_origin->is_set, 1);
    }
  return (double) (gint64) (timestamp - parser->time_origin->timestamp) / 1e9;
}

/* Accepts the digit grouping of a spreadsheet, but not an exponent, which means that the precision is
 * lost. */
static gboolean
parse_timestamp (const WgTableParser *parser, WgSpan cell, guint64 *timestamp)
{
  double number;

  if ((parser->format->flags & WG_TABLE_FORMAT_HEX_TIMESTAMPS) != 0)
    return wg_unsigned_parse (cell, 16, timestamp);
  if (wg_unsigned_parse (cell, 10, timestamp))
    return TRUE;
  if (wg_span_find (cell, "+") != NULL || !wg_number_parse (cell, &parser->builder->dialect, &number)
      || !(number >= 0 && number < 0x1p53))
    return FALSE;
  *timestamp = (guint64) number;
  return TRUE;
}

/* An invalid timestamp is stored as 0. If @is_required, it is reported, and is an error if the cell is empty
 * or a spreadsheet has rounded it. */
static gboolean
parse_timestamps (const WgTableParser *parser, WgBatch *batch, guint cell_index, gboolean is_required,
                  guint64 *timestamps)
{
  WgFallbackRows fallback_rows;
  WgColumnSlice cells;

  if (cell_index >= batch->n_cells)
    {
      memset (timestamps, 0, batch->n_rows * sizeof *timestamps);
      return !is_required || wg_builder_set_number_error (batch->builder, _ ("timestamp"), WG_EMPTY_SPAN);
    }
  cells = wg_batch_get_slice (batch, cell_index, cell_index);
  wg_column_slice_parse_unsigned (&cells,
                                  (parser->format->flags & WG_TABLE_FORMAT_HEX_TIMESTAMPS) != 0
                                      ? WG_DIGIT_FORMAT_HEX
                                      : WG_DIGIT_FORMAT_LONG,
                                  timestamps, &fallback_rows);
  for (guint i = 0; i < fallback_rows.count; i++)
    {
      guint row = fallback_rows.rows[i];
      WgSpan cell = wg_cell_unquote (wg_column_slice_get_cell (&cells, row));

      if (parse_timestamp (parser, cell, &timestamps[row]))
        continue;
      timestamps[row] = 0;
      if (!is_required)
        continue;
      if (cell.length == 0 || wg_span_find (cell, "+") != NULL)
        return wg_batch_truncate (batch, row)
               || wg_builder_set_number_error (batch->builder, _ ("timestamp"), cell);
      wg_batch_reject_cell (batch, row, _ ("timestamp"), cell);
      break;
    }
  return TRUE;
}

static gboolean
read_durations (const WgTableParser *parser, WgBatch *batch, const guint64 *start_timestamps)
{
  double *durations = wg_batch_get_metric_values (batch, parser->duration_slot);
  guint64 end_timestamps[WG_BATCH_ROWS];
  guint row;

  if (!parse_timestamps (parser, batch, parser->end_cell, TRUE, end_timestamps))
    return FALSE;
  for (row = 0; row < batch->n_rows; row++)
    if (end_timestamps[row] == 0 || (start_timestamps[row] == 0 && batch->builder->n_invalid_cells > 0))
      durations[row] = NAN;
    else if (end_timestamps[row] >= start_timestamps[row])
      durations[row] = (double) (end_timestamps[row] - start_timestamps[row]) / 1e9;
    else
      break;
  return wg_batch_truncate (batch, row)
         || wg_builder_set_error (batch->builder, _ ("the kernel ends before it starts"));
}

/* A launch without a valid start timestamp is accepted unless its duration is computed from the
 * timestamps. */
static gboolean
read_timestamps (const WgTableParser *parser, WgBatch *batch)
{
  double *starts = wg_batch_get_metric_values (batch, parser->start_slot);
  guint64 start_timestamps[WG_BATCH_ROWS];

  if (!parse_timestamps (parser, batch, parser->start_cell, parser->end_cell >= 0, start_timestamps))
    return FALSE;
  for (guint row = 0; row < batch->n_rows; row++)
    starts[row] = wg_table_parser_get_start_time (parser, start_timestamps[row]);
  return parser->end_cell < 0 || read_durations (parser, batch, start_timestamps);
}

/* If the symbol is the last column, excess cells are joined to it, because edited files leave its commas
 * unquoted. */
static gboolean
check_cell_count (const WgTableParser *parser, WgBatch *batch)
{
  if (batch->n_cells > parser->n_cells && parser->symbol_cell + 1 == (int) parser->n_cells)
    wg_batch_join_cells (batch, parser->symbol_cell);
  return (batch->n_cells >= parser->min_cells && batch->n_cells <= parser->n_cells)
         || wg_builder_set_cell_count_error (batch->builder, batch->n_cells, parser->n_cells);
}

static inline gboolean
has_name (const WgBatch *batch, guint row, guint cell_index, gboolean is_long_format)
{
  WgSpan name;

  if (cell_index < batch->n_cells
      && wg_batch_get_raw_cell (batch, row, cell_index).length > strlen ("\"Grand total\"")
      && batch->builder->dialect.separator != '\0')
    return TRUE;
  name = wg_batch_get_cell (batch, row, cell_index);
  return name.length > 0 && !(is_long_format && wg_is_total_label (name));
}

/* Rejects a row whose name in @cell_index is empty. In a table with one row per metric, whose values have no
 * meaningful sum, also rejects a total's label; wg_profile_remove_totals() handles the other tables. */
static gboolean
check_names (const WgTableParser *parser, WgBatch *batch, int cell_index)
{
  guint row = 0;

  if (cell_index < 0)
    return TRUE;
  while (row < batch->n_rows && has_name (batch, row, cell_index, parser->metric_cell >= 0))
    row++;
  return wg_batch_truncate (batch, row)
         || wg_builder_set_error (batch->builder,
                                  _ ("the row is a total, or its kernel or metric name is empty"));
}

static gboolean
has_group_labels (const WgTableParser *parser)
{
  return parser->builder->dialect.separator == '\0'
         && (parser->format->flags & WG_TABLE_FORMAT_SPACE_DELIMITED) != 0;
}

static gboolean
starts_non_gpu_group (WgSpan line)
{
  WgSpan label = take_group_label (&line);

  return label.length > 0 && !wg_span_equals_ignore_case (label, "GPU activities");
}

static WgParseResult
read_custom_cells (WgBuilder *builder, const WgRow *row, gconstpointer data)
{
  const WgTableParser *parser = data;

  return parser->format->read_row (parser, builder, row);
}

/* Distinguishes a record with invalid cells from a header or from the output of the profiled program. */
static gboolean
has_numeric_majority (const WgBatch *batch)
{
  WgRow row;

  wg_batch_get_row (batch, 0, &row);
  return wg_row_count_numbers (&row, &batch->builder->dialect) > batch->builder->n_invalid_cells;
}

static WgParseResult
read_batch (WgBatch *batch, gconstpointer data)
{
  const WgTableParser *parser = data;
  WgParseResult result = WG_PARSE_ERROR;
  WgRow row;

  for (guint i = 1; has_group_labels (parser) && i < batch->n_rows; i++)
    if (starts_non_gpu_group (batch->lines[i]))
      wg_batch_truncate (batch, i);
  if (check_cell_count (parser, batch) && check_names (parser, batch, parser->symbol_cell)
      && check_names (parser, batch, parser->metric_cell)
      && wg_column_schema_read_batch (parser->schema, batch)
      && (parser->start_cell < 0 || read_timestamps (parser, batch)))
    result = parser->format->read_row != NULL ? wg_batch_read_rows (batch, read_custom_cells, parser)
                                              : WG_PARSE_OK;
  if (result == WG_PARSE_OK && batch->builder->n_invalid_cells > 0 && !has_numeric_majority (batch))
    result = WG_PARSE_ERROR;
  if (result != WG_PARSE_ERROR)
    return has_group_labels (parser) && starts_non_gpu_group (batch->lines[0]) ? WG_PARSE_END_OF_TABLE
                                                                               : result;

  if (batch->builder->dialect.separator == '\0')
    wg_row_split_by_gaps (&row, batch->lines[0], WG_MAX_COLUMNS);
  else
    wg_batch_get_row (batch, 0, &row);
  return classify_non_record_line (parser, batch->builder, batch->lines[0], &row);
}

static void
split_text_row (WgRow *row, WgSpan line, gconstpointer data)
{
  const WgTableParser *parser = data;

  if (has_group_labels (parser))
    take_group_label (&line);
  wg_table_parser_split_row (parser, row, line, parser->n_cells);
}

void
wg_table_parser_read_rows (WgTableParser *parser)
{
  WgBatchReader reader = { read_batch, parser->n_cells,
                           parser->builder->dialect.separator == '\0' ? split_text_row : NULL };

  wg_read_batches (parser->context, parser->builder, &reader, parser);
}
