/* Reads the details page and the per-kernel summary in CSV format: one row per launch and metric. */
#include "model/parse/text/record.h"
#include "model/readers/ncu/advice-rows.h"
#include "model/readers/ncu/metric-rows.h"
#include "model/readers/ncu/pages.h"

typedef struct
{
  const WgReadContext *context;
  WgColumnSchema *schema;
  WgNcuAdviceRows *advice;
  WgNcuMetricCells cells;
  int count_cell; /* index of the cell that holds an integer in every record, or -1 */
} DetailsParser;

static gboolean
detect_format (WgSpan line)
{
  WgNcuMetricCells cells;
  WgRow header;

  wg_row_split_auto (&header, line);
  return wg_ncu_find_metric_cells (&header, &cells);
}

static gboolean
is_non_record_row (const DetailsParser *parser, const WgBatch *batch, guint row)
{
  return (int) batch->n_cells <= MAX (parser->cells.value, parser->count_cell)
         || (parser->count_cell >= 0 ? !wg_ncu_is_count (wg_batch_get_cell (batch, row, parser->count_cell))
                                     : detect_format (batch->lines[row]));
}

static WgParseResult
read_values (WgBuilder *builder, const WgRow *row, gconstpointer cells)
{
  return wg_parse_result_from_success (wg_ncu_read_metric_values (builder, row, cells));
}

static WgParseResult
read_batch (WgBatch *batch, gconstpointer data)
{
  const DetailsParser *parser = data;
  guint row = 0;

  /* A row with an empty metric name is advice, not a record. */
  while (row < batch->n_rows && !is_non_record_row (parser, batch, row)
         && wg_batch_get_cell (batch, row, parser->cells.name).length > 0)
    row++;
  if (!wg_batch_truncate (batch, row))
    {
      if (is_non_record_row (parser, batch, 0))
        return wg_ncu_classify_non_record_line (parser->context, batch->builder, batch->lines[0],
                                                parser->cells.value + 1);
      wg_ncu_advice_rows_read (parser->advice, batch);
      return WG_PARSE_IGNORED;
    }
  return wg_column_schema_read_batch (parser->schema, batch)
             ? wg_batch_read_rows (batch, read_values, &parser->cells)
             : WG_PARSE_ERROR;
}

static void
read_page (WgReadContext *context)
{
  g_autoptr (WgColumnSchema) schema = NULL;
  g_autoptr (WgNcuAdviceRows) advice = NULL;
  g_autoptr (WgTable) launches = NULL;
  WgSpan line = WG_EMPTY_SPAN;
  WgBuilder *builder;
  DetailsParser parser;
  WgRow header;

  wg_line_reader_read_record (context->line_reader, &line);
  builder = wg_ncu_metric_rows_new ((WgDialect){ wg_detect_separator (line) });
  wg_row_split (&header, line, builder->dialect.separator);
  schema = wg_column_schema_new (builder, wg_ncu_launch_columns, &header, NULL);
  advice = wg_ncu_advice_rows_new (&header);
  parser = (DetailsParser){ context, schema, advice,
                            .count_cell = wg_row_find_cell (&header, WG_NAMES ("ID", "Invocations")) };
  wg_ncu_find_metric_cells (&header, &parser.cells);
  /* Detect the decimal mark from the metric values only: "CC" is written as 8.6 in every locale. */
  builder->dialect.decimal_mark =
      wg_decimal_mark_detect (builder->dialect.separator, wg_line_reader_peek (context->line_reader),
                              parser.cells.value, parser.cells.value);

  wg_read_batches (context, builder, &(WgBatchReader){ read_batch, header.n_cells }, &parser);
  launches = wg_ncu_metric_rows_finish (context, builder);
  wg_ncu_add_launches (context, wg_table_ref (launches));
  wg_ncu_advice_rows_finish (advice, context, launches);
}

const WgNcuPage wg_ncu_details_page = { "ncu-details", detect_format, read_page };
