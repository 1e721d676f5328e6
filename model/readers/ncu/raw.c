/* Reads tables with one row per launch: the raw page in CSV format, and the summary that the GUI exports. The
 * raw page of the GUI is the same table, transposed. */
#include <glib/gi18n.h>

#include "model/gpu/dimension-registry.h"
#include "model/parse/text/record.h"
#include "model/readers/ncu/launches.h"
#include "model/readers/ncu/pages.h"
#include "model/readers/ncu/values.h"

#define MAX_SAMPLE_LINES 50

typedef struct
{
  guint cell_index, slot;
  WgSpan name;
  WgUnit unit;
} MetricColumn;

typedef struct
{
  WgBuilder *builder;
  WgColumnSchema *schema;
  GArray *columns;      /* MetricColumn */
  GArray *text_columns; /* MetricColumn, whose slot is that of a dimension */
  int id_cell;
  const WgReadContext *context;
} RawParser;

static gboolean
detect_format (WgSpan line)
{
  WgRow header;

  wg_row_split_auto (&header, line);
  return wg_ncu_header_has_format (&header, wg_ncu_raw_page.format);
}

/* The GUI appends the unit to the name, in square brackets; it overrides @unit. */
static MetricColumn
parse_column_header (WgSpan header_cell, WgSpan unit)
{
  MetricColumn column = { .name = header_cell };

  if (wg_span_cut (&header_cell, " [", &column.name))
    wg_span_cut (&header_cell, "]", &unit);
  column.name = wg_span_from_text (wg_intern_span (column.name));
  wg_unit_parse (unit, FALSE, &column.unit);
  return column;
}

static void
add_column (RawParser *parser, MetricColumn column)
{
  column.slot =
      wg_builder_add_metric (parser->builder, (WgMetric){ column.name.text, .unit = column.unit.base });
  /* Ignore a duplicate metric column. */
  if (column.slot == parser->columns->len)
    g_array_append_val (parser->columns, column);
}

/* Returns TRUE if @column is one that the user added, with text in the first record of @sample that has a
 * value. The names of Nsight Compute's own text-valued metrics have a prefix. */
static gboolean
is_annotation_column (const MetricColumn *column, char separator, WgSpan sample)
{
  WgSpan line;
  WgRow row;

  if (column->unit.base[0] != '\0' || strstr (column->name.text, "__") != NULL
      || wg_text_matches_any_glob (column->name.text, WG_NAMES ("breakdown:*", "group:*", "memory_*")))
    return FALSE;
  for (guint i = 0; i < MAX_SAMPLE_LINES && wg_block_read_line (&sample, &line); i++)
    {
      double value;

      wg_row_split (&row, line, separator);
      if (!wg_quantity_parse (wg_row_get_cell (&row, column->cell_index), &(WgDialect){ separator },
                              &WG_NO_UNIT, &value))
        return TRUE;
      if (!isnan (value))
        break;
    }
  return FALSE;
}

/* A column must not have the name of a standard dimension, which is derived later. */
static void
add_text_column (RawParser *parser, MetricColumn column)
{
  g_autofree char *name =
      g_strconcat (column.name.text, wg_is_standard_dimension (column.name.text) ? " (2)" : "", NULL);

  column.slot = wg_builder_add_dimension (parser->builder, name);
  g_array_append_val (parser->text_columns, column);
}

/* @sample contains data rows, from which the decimal mark is detected. */
static RawParser
begin_table (const WgReadContext *context, const WgRow *header, const WgRow *units, char separator,
             WgSpan sample)
{
  RawParser parser = { wg_builder_new (&wg_kernels_schema, (WgDialect){ separator }),
                       .columns = g_array_new (FALSE, FALSE, sizeof (MetricColumn)),
                       .text_columns = g_array_new (FALSE, FALSE, sizeof (MetricColumn)),
                       .id_cell = wg_row_find_cell (header, WG_NAMES ("ID")), .context = context };

  parser.schema = wg_column_schema_new (parser.builder, wg_ncu_launch_columns, header, NULL);
  for (guint cell_index = 0; cell_index < header->n_cells; cell_index++)
    {
      MetricColumn column =
          parse_column_header (wg_row_get_cell (header, cell_index),
                               units != NULL ? wg_row_get_cell (units, cell_index) : WG_EMPTY_SPAN);

      column.cell_index = cell_index;
      if (wg_ncu_is_launch_column (column.name))
        continue;
      if (is_annotation_column (&column, separator, sample))
        add_text_column (&parser, column);
      else
        add_column (&parser, column);
    }
  /* Detect the decimal mark from the metric columns only: the preceding "CC" is written as 8.6 in every
   * locale. */
  if (parser.columns->len > 0)
    parser.builder->dialect.decimal_mark = wg_decimal_mark_detect (
        separator, sample, g_array_index (parser.columns, MetricColumn, 0).cell_index, G_MAXUINT);
  return parser;
}

static void
end_table (WgReadContext *context, RawParser *parser)
{
  wg_ncu_add_launches (context, wg_builder_finish (parser->builder));
  wg_column_schema_free (parser->schema);
  g_array_unref (parser->columns);
  g_array_unref (parser->text_columns);
}

static WgParseResult
read_line (WgBuilder *builder, WgSpan line, gconstpointer data)
{
  const RawParser *parser = data;
  WgBatch batch;
  WgRow row;

  wg_row_split (&row, line, builder->dialect.separator);
  if (row.n_cells < wg_column_schema_count_columns (parser->schema)
      || !wg_ncu_is_count (wg_row_get_cell (&row, parser->id_cell)))
    return wg_ncu_classify_non_record_line (parser->context, builder, line,
                                            wg_column_schema_count_columns (parser->schema));
  for (guint i = 0; i < parser->columns->len; i++)
    {
      const MetricColumn *column = &g_array_index (parser->columns, MetricColumn, i);

      wg_builder_set_number (
          builder, column->slot,
          wg_ncu_read_value (builder, column->name,
                             wg_row_get_raw_cells (&row, column->cell_index, column->cell_index),
                             column->unit));
    }
  for (guint i = 0; i < parser->text_columns->len; i++)
    {
      const MetricColumn *column = &g_array_index (parser->text_columns, MetricColumn, i);

      if (!wg_builder_set_text (builder, column->slot, wg_row_get_cell (&row, column->cell_index)))
        return WG_PARSE_ERROR;
    }
  batch = wg_batch_from_row (builder, &row);
  return wg_parse_result_from_success (wg_column_schema_read_batch (parser->schema, &batch));
}

static gboolean
is_unit (WgSpan cell)
{
  WgUnit unit;

  return cell.length > 0 && wg_unit_parse (cell, FALSE, &unit);
}

static gboolean
has_matching_cell (const WgRow *row, gboolean (*predicate) (WgSpan cell))
{
  for (int cell_index = 0; cell_index < (int) row->n_cells; cell_index++)
    if (predicate (wg_row_get_cell (row, cell_index)))
      return TRUE;
  return FALSE;
}

/* Consumes and returns the units row, which follows @header and has no ID. In a spreadsheet, a row of free
 * text may precede it. */
static GString *
read_units_row (WgLineReader *line_reader, const WgRow *header, char separator)
{
  GString *units = g_string_new (NULL);
  WgSpan line;
  WgRow row;

  while (wg_line_reader_read_line (line_reader, &line))
    {
      if (wg_line_is_blank (line))
        continue;
      wg_row_split (&row, line, separator);
      if (wg_row_get_cell (&row, wg_row_find_cell (header, WG_NAMES ("ID"))).length > 0
          || has_matching_cell (&row, wg_span_is_digits))
        {
          wg_line_reader_unread_line (line_reader);
          break;
        }
      g_string_append_len (g_string_truncate (units, 0), line.text, line.length);
      if (has_matching_cell (&row, is_unit))
        break;
    }
  return units;
}

static gboolean
split_header (WgReadContext *context, WgRow *header, const GString *text, char separator)
{
  wg_row_split (header, (WgSpan){ text->str, text->len }, separator);
  return wg_read_context_check_header (context, header);
}

static void
read_page (WgReadContext *context)
{
  g_autoptr (GString) header_text = NULL;
  g_autoptr (GString) units_text = NULL;
  WgSpan line = WG_EMPTY_SPAN;
  WgRow header, units;
  char separator;
  RawParser parser;

  wg_line_reader_read_record (context->line_reader, &line);
  separator = wg_detect_separator (line);
  header_text = g_string_new_len (line.text, line.length);
  if (!split_header (context, &header, header_text, separator))
    return;
  units_text = read_units_row (context->line_reader, &header, separator);
  wg_row_split (&units, (WgSpan){ units_text->str, units_text->len }, separator);

  parser = begin_table (context, &header, &units, separator, wg_line_reader_peek (context->line_reader));
  wg_read_records (context, parser.builder, read_line, &parser);
  end_table (context, &parser);
}

/* Returns the number of cells if @line has the form "ID,0,1", otherwise 0. */
static guint
count_id_row_cells (WgSpan line)
{
  guint count = 1;
  WgRow row;

  wg_row_split_auto (&row, line);
  while (wg_span_is_digits (wg_row_get_cell (&row, count)))
    count++;
  return count > 1 && wg_header_matches (wg_row_get_cell (&row, 0), WG_NAMES ("ID")) ? count : 0;
}

static gboolean
detect_transposed_page (WgSpan line)
{
  return count_id_row_cells (line) > 0;
}

static void
free_string (gpointer string)
{
  g_string_free (string, TRUE);
}

/* Reads the table that begins with @line, and returns each column as a CSV line (GString). */
static GPtrArray *
transpose_rows (WgReadContext *context, WgSpan line, char separator)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (free_string);
  guint n_columns = count_id_row_cells (line);
  WgRow row;

  while (lines->len < n_columns)
    g_ptr_array_add (lines, g_string_new (NULL));
  do
    {
      wg_row_split (&row, line, separator);
      if (row.n_cells >= n_columns && !row.is_malformed)
        for (guint i = 0; i < n_columns; i++)
          g_string_append_c (g_string_append_len (lines->pdata[i], wg_row_get_raw_cells (&row, i, i).text,
                                                  wg_row_get_raw_cells (&row, i, i).length),
                             separator);
      else if (!wg_line_is_blank (line))
        wg_read_context_skip_short_row (context, MIN (row.n_cells, n_columns - 1), n_columns);
      if (!wg_line_reader_read_line (context->line_reader, &line))
        return lines;
    }
  while (!detect_transposed_page (line));
  wg_line_reader_unread_line (context->line_reader);
  return lines;
}

static void
read_transposed_page (WgReadContext *context)
{
  g_autoptr (GPtrArray) lines = NULL;
  WgSpan line = WG_EMPTY_SPAN;
  guint first_line;
  char separator;
  WgRow header;
  RawParser parser;

  wg_line_reader_read_record (context->line_reader, &line);
  first_line = context->line_reader->line_number;
  separator = wg_detect_separator (line);
  lines = transpose_rows (context, line, separator);
  if (!split_header (context, &header, lines->pdata[0], separator))
    return;

  parser =
      begin_table (context, &header, NULL, separator, wg_span_from_text (((GString *) lines->pdata[1])->str));
  for (guint i = 1; i < lines->len; i++)
    {
      const GString *launch = lines->pdata[i];

      wg_builder_append_record (parser.builder);
      if (read_line (parser.builder, (WgSpan){ launch->str, launch->len }, &parser) != WG_PARSE_OK)
        {
          wg_builder_discard_record (parser.builder);
          wg_read_context_skip_line (context, first_line, parser.builder->error_message);
        }
      wg_read_context_flush_invalid_cells (context, parser.builder);
    }
  end_table (context, &parser);
}

const WgNcuPage wg_ncu_raw_page = { "ncu-raw", detect_format, read_page };
const WgNcuPage wg_ncu_transposed_page = { "ncu-raw", detect_transposed_page, read_transposed_page };
