#include "model/readers/nvprof/metrics.h"

#include <glib/gi18n.h>

#include "model/parse/pivot.h"

enum
{
  STATISTIC_MIN,
  STATISTIC_MAX,
  STATISTIC_MEAN,
  STATISTIC_TOTAL,
  N_STATISTICS
};
enum
{
  VALUE_SLOT,
  TOTAL_SLOT,
  UNIT_SLOT
};
enum
{
  KERNEL_GROUP = 1,
  METRIC_GROUP
};

const WgColumnSpec wg_nvprof_metric_columns[] = {
  { WG_NAMES ("Device"), "device", WG_COLUMN_ROLE_TEXT, .group = KERNEL_GROUP },
  { WG_NAMES ("Kernel"), "symbol", WG_COLUMN_ROLE_TEXT, .group = KERNEL_GROUP },
  { WG_NAMES ("Invocations"), "launches", WG_COLUMN_ROLE_INTEGER, .group = KERNEL_GROUP },
  { WG_NAMES ("Metric Name", "Event Name"), WG_PIVOT_METRIC, WG_COLUMN_ROLE_TEXT, .group = METRIC_GROUP },
  { WG_NAMES ("Metric Description"), WG_PIVOT_DESCRIPTION, WG_COLUMN_ROLE_TEXT, .group = METRIC_GROUP },
  { WG_NAMES ("Min"), "Min", WG_COLUMN_ROLE_NONE },
  { WG_NAMES ("Max"), "Max", WG_COLUMN_ROLE_NONE },
  { WG_NAMES ("Avg"), "Avg", WG_COLUMN_ROLE_NONE },
  { WG_NAMES ("Total"), "Total", WG_COLUMN_ROLE_NONE },
  { NULL, .role = WG_COLUMN_ROLE_NONE },
};

static const char *const statistic_names[N_STATISTICS] = { "Min", "Max", "Avg", "Total" };

/* Parses @cells[@statistic] into @value. Each cell has its own unit prefix, but its base unit must equal that
 * of @mean_unit; a mismatch indicates a truncated row. */
static gboolean
read_statistic (WgBuilder *builder, const WgSpan *cells, guint statistic, WgUnit mean_unit, double mean,
                double *value)
{
  WgUnit unit = WG_NO_UNIT;

  *value = wg_builder_parse_cell (builder, statistic_names[statistic], cells[statistic], &unit);
  return isnan (mean) || isnan (*value) || g_str_equal (unit.base, mean_unit.base)
         || wg_builder_set_error (builder, _ ("the %s and the Avg have different units"),
                                  statistic_names[statistic]);
}

static gboolean
read_values (const WgTableParser *parser, WgBuilder *builder, const WgSpan *cells)
{
  WgUnit unit = WG_NO_UNIT;
  double mean, min, max, total;

  if (cells[STATISTIC_MEAN].length == 0)
    wg_builder_reject_cell (builder, statistic_names[STATISTIC_MEAN], cells[STATISTIC_MEAN]);
  mean = wg_builder_parse_cell (builder, statistic_names[STATISTIC_MEAN], cells[STATISTIC_MEAN], &unit);
  wg_builder_set_number (builder, parser->custom_slots[VALUE_SLOT], mean);

  if (!wg_span_equal (cells[STATISTIC_MIN], cells[STATISTIC_MEAN])
      || !wg_span_equal (cells[STATISTIC_MAX], cells[STATISTIC_MEAN]))
    {
      if (!read_statistic (builder, cells, STATISTIC_MIN, unit, mean, &min)
          || !read_statistic (builder, cells, STATISTIC_MAX, unit, mean, &max))
        return FALSE;
      wg_builder_set_bounds (builder, parser->custom_slots[VALUE_SLOT], min, max);
    }
  if (cells[STATISTIC_TOTAL].length > 0)
    {
      if (!read_statistic (builder, cells, STATISTIC_TOTAL, unit, mean, &total))
        return FALSE;
      wg_builder_set_number (builder, parser->custom_slots[TOTAL_SLOT], total);
    }
  return unit.base[0] == '\0'
         || wg_builder_set_text (builder, parser->custom_slots[UNIT_SLOT], wg_span_from_text (unit.base));
}

WgParseResult
wg_nvprof_read_metric_row (const WgTableParser *parser, WgBuilder *builder, const WgRow *row)
{
  WgSpan cells[N_STATISTICS];

  for (guint i = 0; i < N_STATISTICS; i++)
    cells[i] = parser->custom_cells[i] >= 0
                   ? wg_row_get_raw_cells (row, parser->custom_cells[i], parser->custom_cells[i])
                   : WG_EMPTY_SPAN;
  return wg_parse_result_from_success (read_values (parser, builder, cells));
}

gboolean
wg_nvprof_parse_device (WgSpan line, WgSpan *device)
{
  if (!wg_span_equals_text (wg_span_take_word (&line), "Device")
      || !wg_span_starts_with (wg_span_trim (line), "\""))
    return FALSE;
  *device = wg_cell_unquote (line);
  return TRUE;
}

static gboolean
parse_kernel (WgSpan line, WgSpan *symbol)
{
  gboolean is_kernel = wg_span_equals_text (wg_span_take_word (&line), "Kernel:");

  *symbol = line;
  return is_kernel;
}

/* The state shared by the rows of one kernel in a text table. */
typedef struct
{
  const WgTableParser *parser;
  WgValue device, symbol;
  guint device_slot, symbol_slot, launches_slot, name_slot, description_slot;
} KernelBlock;

static WgSpan
take_last_word (WgSpan *remaining)
{
  const char *end, *start;

  *remaining = wg_span_trim (*remaining);
  for (start = end = wg_span_get_end (*remaining); start > remaining->text && (guchar) start[-1] > ' ';)
    start--;
  *remaining = wg_span_from_range (remaining->text, start);
  return wg_span_from_range (start, end);
}

/* A utilization level is one value of two words: "Low (2)". */
static WgSpan
take_last_value (WgSpan *remaining)
{
  WgSpan word = take_last_word (remaining);

  return wg_span_starts_with (word, "(")
             ? wg_span_from_range (take_last_word (remaining).text, wg_span_get_end (word))
             : word;
}

static gboolean
read_text_row (const KernelBlock *block, WgBuilder *builder, WgSpan launches, WgSpan remaining)
{
  WgSpan cells[N_STATISTICS] = { [STATISTIC_TOTAL] = WG_EMPTY_SPAN };
  WgSpan name = wg_span_take_word (&remaining);

  for (int i = block->parser->custom_cells[STATISTIC_TOTAL] >= 0 ? STATISTIC_TOTAL : STATISTIC_MEAN; i >= 0;
       i--)
    cells[i] = take_last_value (&remaining);
  if (cells[STATISTIC_MIN].length == 0 || !(g_ascii_isalpha (name.text[0]) || name.text[0] == '_'))
    return wg_builder_set_error (builder, _ ("the row lacks its name or some of its values"));
  wg_builder_set_value (builder, block->device_slot, block->device);
  wg_builder_set_value (builder, block->symbol_slot, block->symbol);
  /* A line with several invalid values is output of the profiled program. */
  return read_values (block->parser, builder, cells) && builder->n_invalid_cells <= 1
         && wg_builder_set_text (builder, block->launches_slot, launches)
         && wg_builder_set_text (builder, block->name_slot, name)
         && wg_builder_set_text (builder, block->description_slot, remaining);
}

static WgParseResult
read_text_line (WgBuilder *builder, WgSpan line, gconstpointer data)
{
  WgSpan remaining = line;
  WgSpan launches = wg_span_take_word (&remaining);
  WgRow row;

  if (wg_span_is_digits (launches) && read_text_row (data, builder, launches, remaining))
    return WG_PARSE_OK;
  if (parse_kernel (line, &remaining) || wg_nvprof_parse_device (line, &remaining))
    return WG_PARSE_END_OF_TABLE;
  wg_row_split_by_gaps (&row, line, WG_MAX_COLUMNS);
  if (wg_line_ends_table (((const KernelBlock *) data)->parser->context, line, &row))
    return WG_PARSE_END_OF_TABLE;
  return wg_span_is_digits (launches) && row.n_cells > 1 ? WG_PARSE_ERROR : WG_PARSE_IGNORED;
}

static void
read_text_table (WgTableParser *parser)
{
  WgLineReader *line_reader = parser->context->line_reader;
  WgBuilder *builder = parser->builder;
  KernelBlock block = { parser };
  WgSpan line, name;

  block.device_slot = wg_builder_add_dimension (builder, WG_DIMENSION_DEVICE);
  block.symbol_slot = wg_builder_add_dimension (builder, WG_DIMENSION_SYMBOL);
  block.launches_slot = wg_builder_add_integer_dimension (builder, WG_METRIC_LAUNCHES);
  block.name_slot = wg_builder_add_dimension (builder, WG_PIVOT_METRIC);
  block.description_slot = wg_builder_add_dimension (builder, WG_PIVOT_DESCRIPTION);
  for (;;)
    {
      wg_read_records (parser->context, builder, read_text_line, &block);
      if (parser->context->error != NULL || !wg_line_reader_read_line (line_reader, &line))
        return;
      if (parse_kernel (line, &name))
        block.symbol = wg_value_from_span (wg_span_trim (name));
      else if (wg_nvprof_parse_device (line, &name))
        block.device = wg_value_from_span (name);
      else
        break;
    }
  wg_line_reader_unread_line (line_reader);
}

void
wg_nvprof_read_metrics (WgTableParser *parser)
{
  for (guint i = 0; i < N_STATISTICS; i++)
    parser->custom_cells[i] = wg_column_schema_find_column (parser->schema, statistic_names[i]);
  parser->custom_slots[VALUE_SLOT] = wg_builder_add_metric (parser->builder, (WgMetric){ WG_PIVOT_VALUE });
  if (parser->custom_cells[STATISTIC_TOTAL] >= 0)
    parser->custom_slots[TOTAL_SLOT] = wg_builder_add_metric (parser->builder, (WgMetric){ WG_PIVOT_TOTAL });
  parser->custom_slots[UNIT_SLOT] = wg_builder_add_dimension (parser->builder, WG_PIVOT_UNIT);
  (wg_column_schema_find_column (parser->schema, "symbol") >= 0 ? wg_table_parser_read_rows
                                                                : read_text_table) (parser);
}
