/* Reads nvprof banners, summaries, GPU traces and per-launch metrics, in CSV or text format. */
#include <glib/gi18n.h>

#include "model/parse/profile/profile.h"
#include "model/readers/nvprof/metric-definitions.h"
#include "model/readers/nvprof/metrics.h"
#include "model/readers/nvprof/readers.h"

#define DEVICE_CALLS "Calls (device)"

enum
{
  NAME_CELL,
  GRID_CELL,
  GRID_X_CELL,
  BLOCK_CELL,
  UNIFIED_CELL
};
enum
{
  TYPE_CELL
};
enum
{
  SYMBOL_SLOT,
  GRID_SLOT,
  BLOCK_SLOT
};

static const WgColumnSpec summary_columns[] = {
  { WG_NAMES ("Type"), "activity", WG_COLUMN_ROLE_NONE },
  { WG_NAMES ("Calls (host)"), "launches", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES (DEVICE_CALLS), DEVICE_CALLS, WG_COLUMN_ROLE_NUMBER },
  WG_SUMMARY_COLUMNS (NULL),
  { NULL, .role = WG_COLUMN_ROLE_TEXT },
};

static const WgColumnSpec trace_columns[] = {
  { WG_NAMES ("Start"), "start", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("Duration"), "duration", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("Grid Size"), "grid", WG_COLUMN_ROLE_NONE },
  { WG_NAMES ("Block Size"), "block", WG_COLUMN_ROLE_NONE },
  { WG_NAMES ("Grid X"), "Grid X", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("Grid Y"), "Grid Y", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("Grid Z"), "Grid Z", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("Block X"), "Block X", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("Block Y"), "Block Y", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("Block Z"), "Block Z", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("Registers Per Thread", "Regs*"), "Registers Per Thread", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("Static SMem", "SSMem*"), "Static SMem", WG_COLUMN_ROLE_NUMBER, "B" },
  { WG_NAMES ("Dynamic SMem", "DSMem*"), "Dynamic SMem", WG_COLUMN_ROLE_NUMBER, "B" },
  { WG_NAMES ("Size"), "Size", WG_COLUMN_ROLE_NUMBER, "B" },
  { WG_NAMES ("Throughput"), "Throughput", WG_COLUMN_ROLE_NUMBER, "B/s" },
  { WG_NAMES ("Device"), "device", WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("Context"), "context", WG_COLUMN_ROLE_INTEGER },
  { WG_NAMES ("Stream"), "stream", WG_COLUMN_ROLE_INTEGER },
  { WG_NAMES ("Unified Memory"), "unified", WG_COLUMN_ROLE_NONE },
  { WG_NAMES ("Virtual Address", "Correlation_ID"), NULL, WG_COLUMN_ROLE_NONE },
  { WG_NAMES ("Name"), "symbol", WG_COLUMN_ROLE_NONE },
  { NULL, .role = WG_COLUMN_ROLE_TEXT },
};

static const WgColumnSpec launch_metric_columns[] = {
  { WG_NAMES ("Device"), "device", WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("Context"), "context", WG_COLUMN_ROLE_INTEGER },
  { WG_NAMES ("Stream"), "stream", WG_COLUMN_ROLE_INTEGER },
  { WG_NAMES ("Kernel"), "symbol", WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("Correlation_ID"), NULL, WG_COLUMN_ROLE_NONE },
  { NULL, .role = WG_COLUMN_ROLE_NUMBER },
};

static WgParseResult
read_summary_row (const WgTableParser *parser, WgBuilder *builder, const WgRow *row)
{
  WgSpan type = wg_row_get_cell (row, parser->custom_cells[TYPE_CELL]);

  return type.length == 0 || wg_header_matches (type, WG_NAMES ("GPU activities", "GPU activities:"))
             ? WG_PARSE_OK
             : WG_PARSE_END_OF_TABLE;
}

static void
read_summary (WgTableParser *parser)
{
  parser->custom_cells[TYPE_CELL] = wg_column_schema_find_column (parser->schema, "activity");
  wg_table_parser_read_rows (parser);
}

/* Adds device-side launches (dynamic parallelism) to the launch count. Memory copies have no device-side
 * count. */
static void
add_device_launches (WgTable *table)
{
  double *launches = (double *) wg_table_get_weights (table);
  const double *device_launches = wg_table_find_values (table, DEVICE_CALLS);

  for (guint i = 0; launches != NULL && device_launches != NULL && i < table->n_records; i++)
    if (!isnan (device_launches[i]))
      launches[i] = device_launches[i] + (isnan (launches[i]) ? 0 : launches[i]);
  wg_table_remove_field (table, DEVICE_CALLS);
}

/* Removes the trailing launch number from a @name such as "scale(float*) [42]". */
static WgSpan
strip_launch_number (WgSpan name)
{
  const char *end = wg_span_get_end (name);
  const char *digits = end - 1;

  if (!wg_span_ends_with (name, "]"))
    return name;
  while (digits > name.text && g_ascii_isdigit (digits[-1]))
    digits--;
  return digits < end - 1 && wg_span_ends_with (wg_span_from_range (name.text, digits), " [")
             ? wg_span_from_range (name.text, digits - 2)
             : name;
}

/* Parses a @cell such as "(64 1 1)" into three consecutive metrics, starting at @slot. */
static void
read_extent (WgBuilder *builder, guint slot, WgSpan cell)
{
  WgSpan sizes;

  if (wg_span_cut (&cell, "(", NULL) && wg_span_cut (&cell, ")", &sizes))
    for (guint i = 0; i < 3; i++)
      {
        WgSpan size = wg_span_take_word (&sizes);
        double value;

        /* Not wg_builder_parse_cell (): translating its argument takes longer than parsing the row. */
        if (wg_quantity_parse (size, &builder->dialect, &WG_NO_UNIT, &value))
          wg_builder_set_number (builder, slot + i, value);
        else
          wg_builder_reject_cell (builder, _ ("size"), size);
      }
}

/* @cell contains a migration size, a fault count or an address; only a size is stored. */
static void
read_migration_size (WgBuilder *builder, WgSpan cell)
{
  WgUnit unit = WG_NO_UNIT;
  double bytes;

  if (wg_quantity_parse (cell, &builder->dialect, &unit, &bytes) && g_str_equal (unit.base, "B"))
    wg_builder_set_number (
        builder,
        wg_builder_add_metric (builder, (WgMetric){ "Size", .unit = "B", .aggregation = WG_AGGREGATION_SUM }),
        bytes);
}

static WgParseResult
read_trace_row (const WgTableParser *parser, WgBuilder *builder, const WgRow *row)
{
  WgSpan name = wg_row_get_cell (row, parser->custom_cells[NAME_CELL]);
  WgSpan grid =
      wg_row_get_cell (row, MAX (parser->custom_cells[GRID_CELL], parser->custom_cells[GRID_X_CELL]));

  /* With --print-api-trace, runtime API calls are interleaved with the launches. */
  if ((grid.length == 0 || wg_span_equals_text (grid, "-")) && wg_span_starts_with (name, "cu"))
    return WG_PARSE_IGNORED;
  if (parser->custom_cells[UNIFIED_CELL] >= 0)
    read_migration_size (builder, wg_row_get_cell (row, parser->custom_cells[UNIFIED_CELL]));
  read_extent (builder, parser->custom_slots[GRID_SLOT],
               wg_row_get_cell (row, parser->custom_cells[GRID_CELL]));
  read_extent (builder, parser->custom_slots[BLOCK_SLOT],
               wg_row_get_cell (row, parser->custom_cells[BLOCK_CELL]));
  return wg_parse_result_from_success (
      wg_builder_set_text (builder, parser->custom_slots[SYMBOL_SLOT], strip_launch_number (name)));
}

static guint
add_extent_metrics (WgBuilder *builder, const char *const *names)
{
  guint slot = 0;

  for (guint i = 0; i < 3; i++)
    slot = wg_builder_add_metric (builder, (WgMetric){ names[i], .aggregation = WG_AGGREGATION_MEDIAN });
  return slot - 2;
}

static void
read_trace (WgTableParser *parser)
{
  parser->custom_cells[NAME_CELL] = wg_column_schema_find_column (parser->schema, "symbol");
  parser->custom_cells[GRID_CELL] = wg_column_schema_find_column (parser->schema, "grid");
  parser->custom_cells[GRID_X_CELL] = wg_column_schema_find_column (parser->schema, "Grid X");
  parser->custom_cells[BLOCK_CELL] = wg_column_schema_find_column (parser->schema, "block");
  parser->custom_cells[UNIFIED_CELL] = wg_column_schema_find_column (parser->schema, "unified");
  parser->custom_slots[SYMBOL_SLOT] = wg_builder_add_dimension (parser->builder, WG_DIMENSION_SYMBOL);
  if (parser->custom_cells[GRID_CELL] >= 0)
    parser->custom_slots[GRID_SLOT] =
        add_extent_metrics (parser->builder, WG_NAMES ("Grid X", "Grid Y", "Grid Z"));
  if (parser->custom_cells[BLOCK_CELL] >= 0)
    parser->custom_slots[BLOCK_SLOT] =
        add_extent_metrics (parser->builder, WG_NAMES ("Block X", "Block Y", "Block Z"));
  wg_table_parser_read_rows (parser);
}

/* Removes the prefix "==123== " or "======== " from @line. Returns FALSE if there is none. */
static gboolean
strip_banner_prefix (WgSpan *line)
{
  WgSpan prefix = wg_span_take_word (line);

  if (prefix.length < 5 || !wg_span_starts_with (prefix, "==") || !wg_span_ends_with (prefix, "=="))
    return FALSE;
  *line = wg_span_trim (*line);
  return TRUE;
}

static gboolean
parse_banner (WgSpan line, WgBannerState *banner_state)
{
  WgSpan device;

  if (!strip_banner_prefix (&line))
    return FALSE;
  if (wg_span_starts_with (line, "NVPROF is profiling"))
    *banner_state = (WgBannerState){ banner_state->execution_id + 1 };
  else if (wg_span_cut (&line, "Profiling application:", NULL))
    *banner_state = (WgBannerState){ banner_state->execution_id + 1, wg_intern_span (wg_span_trim (line)) };
  else if (wg_header_matches (line, WG_NAMES ("Profiling result:", "Metric result:", "Event result:")))
    banner_state->skip_tables = FALSE;
  else if (wg_header_matches (line, WG_NAMES ("API calls:", "OpenACC (excl):", "OpenMP (incl):"))
           || wg_span_equals_ignore_case (
               wg_span_skip (line, line.length - MIN (line.length, strlen ("result:"))), "result:"))
    banner_state->skip_tables = TRUE;
  else if (wg_nvprof_parse_device (line, &device))
    banner_state->device = wg_value_from_span (device);
  else
    return FALSE;
  return TRUE;
}

#define METRICS_FORMAT(format, required_columns, excluded_columns)                                           \
  {                                                                                                          \
    format, required_columns, wg_nvprof_metric_columns, WG_ROW_KIND_SUMMARY, WG_TABLE_FORMAT_LONG,           \
        excluded_columns, .read_rows = wg_nvprof_read_metrics, .read_row = wg_nvprof_read_metric_row         \
  }

static const WgTableFormat table_formats[] = {
  { "nvprof-summary", WG_NAMES ("Time(%)", "Time", "Calls", "Name"), summary_columns, WG_ROW_KIND_SUMMARY,
    WG_TABLE_FORMAT_UNITS_ROW | WG_TABLE_FORMAT_SPACE_DELIMITED, .read_rows = read_summary,
    .read_row = read_summary_row },
  { "nvprof-summary", WG_NAMES ("Time(%)", "Time", "Calls (host)", DEVICE_CALLS, "Name"), summary_columns,
    WG_ROW_KIND_SUMMARY, WG_TABLE_FORMAT_UNITS_ROW | WG_TABLE_FORMAT_SPACE_DELIMITED,
    .read_rows = read_summary, .read_row = read_summary_row, .finalize_table = add_device_launches },
  { "nvprof-trace", WG_NAMES ("Grid X", "Start", "Duration", "Name"), trace_columns, WG_ROW_KIND_LAUNCH,
    WG_TABLE_FORMAT_UNITS_ROW, .read_rows = read_trace, .read_row = read_trace_row },
  { "nvprof-trace", WG_NAMES ("Grid Size", "Start", "Duration", "Name"), trace_columns, WG_ROW_KIND_LAUNCH,
    WG_TABLE_FORMAT_UNITS_ROW, .read_rows = read_trace, .read_row = read_trace_row },
  METRICS_FORMAT ("nvprof-metrics", WG_NAMES ("Invocations", "Metric Name", "Avg", "Kernel"), NULL),
  METRICS_FORMAT ("nvprof-events", WG_NAMES ("Invocations", "Event Name", "Avg", "Kernel"), NULL),
  /* In text format, the device and the kernel are on separate lines. */
  METRICS_FORMAT ("nvprof-metrics", WG_NAMES ("Invocations", "Metric Name", "Avg"), WG_NAMES ("Device")),
  METRICS_FORMAT ("nvprof-events", WG_NAMES ("Invocations", "Event Name", "Avg"), WG_NAMES ("Device")),
  { "nvprof-launch-metrics", WG_NAMES ("Context", "Stream", "Device", "Kernel"), launch_metric_columns,
    WG_ROW_KIND_LAUNCH, WG_TABLE_FORMAT_UNITS_ROW },
  { "nvprof", WG_NAMES ("Correlation_ID", "Start", "Duration", "Name"),
    .excluded_columns = WG_NAMES ("Block X", "Block Size") }, /* runtime API calls */
  { NULL },
};

static const WgProfilerFormat profiler_format = {
  "nvprof",
  table_formats,
  TRUE,
  parse_banner,
  N_ ("This nvprof profile lists no kernel. Check that the program launches one and exits normally, and save the profile with: nvprof --csv --log-file profile.csv ./program"),
  wg_nvprof_define_metric,
};

static WgConfidence
detect_section (const WgProbe *probe)
{
  return wg_profile_detect_section (&profiler_format, probe->line);
}

static void
read_section (WgReadContext *context)
{
  wg_profile_read_section (context, &profiler_format);
}

const WgReader wg_nvprof_reader = { "nvprof", WG_CONTAINER_TEXT, detect_section, read_section,
                                    .finish = wg_profile_finish };
