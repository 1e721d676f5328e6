/* Reads the kernel summaries and GPU traces of Nsight Systems (`nsys stats`), in CSV or text format. */
#include <glib/gi18n.h>

#include "model/data/standard-names.h"
#include "model/parse/profile/profile.h"
#include "model/parse/profile/table-parser.h"
#include "model/readers/nsys/readers.h"

enum
{
  CATEGORY_CELL
};

static const WgColumnSpec summary_columns[] = {
  WG_SUMMARY_COLUMNS ("ns"),
  { WG_NAMES ("Category"), "activity", WG_COLUMN_ROLE_NONE },
  { WG_NAMES ("GridXYZ"), "grid", WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("BlockXYZ"), "block", WG_COLUMN_ROLE_TEXT },
  { NULL, .role = WG_COLUMN_ROLE_TEXT },
};

/* @size_unit applies if the header has no units, as with the format option :nohdrunit. */
#define TRACE_COLUMNS(size_unit)                                                                             \
  {                                                                                                          \
    { WG_NAMES ("Start"), "start", WG_COLUMN_ROLE_NUMBER, "ns" },                                            \
        { WG_NAMES ("Duration"), "duration", WG_COLUMN_ROLE_NUMBER, "ns" },                                  \
        { WG_NAMES ("CorrId"), NULL, WG_COLUMN_ROLE_NONE },                                                  \
        { WG_NAMES ("GrdX", "GrdY", "GrdZ", "BlkX", "BlkY", "BlkZ", "Reg/Trd"), NULL,                        \
          WG_COLUMN_ROLE_NUMBER },                                                                           \
        { WG_NAMES ("StcSMem", "DymSMem", "Bytes"), NULL, WG_COLUMN_ROLE_NUMBER, size_unit },                \
        { WG_NAMES ("Throughput", "Thru"), "Throughput", WG_COLUMN_ROLE_NUMBER, "MB/s" },                    \
        { WG_NAMES ("Device"), "device", WG_COLUMN_ROLE_TEXT },                                              \
        { WG_NAMES ("Ctx"), "context", WG_COLUMN_ROLE_INTEGER },                                             \
        { WG_NAMES ("Strm"), "stream", WG_COLUMN_ROLE_INTEGER },                                             \
        { WG_NAMES ("Name"), "symbol", WG_COLUMN_ROLE_TEXT }, { NULL, .role = WG_COLUMN_ROLE_TEXT },         \
  }

static const WgColumnSpec trace_columns[] = TRACE_COLUMNS ("MB");
/* The versions that abbreviate "Throughput" print sizes in bytes. */
static const WgColumnSpec old_trace_columns[] = TRACE_COLUMNS ("B");

static WgParseResult
read_mixed_row (const WgTableParser *parser, WgBuilder *builder, const WgRow *row)
{
  return wg_span_equals_ignore_case (wg_row_get_cell (row, parser->custom_cells[CATEGORY_CELL]), "CUDA_API")
             ? WG_PARSE_IGNORED
             : WG_PARSE_OK;
}

static void
read_mixed_summary (WgTableParser *parser)
{
  parser->custom_cells[CATEGORY_CELL] = wg_column_schema_find_column (parser->schema, "activity");
  wg_table_parser_read_rows (parser);
}

static gboolean
parse_banner (WgSpan line, WgBannerState *banner_state)
{
  WgSpan report;

  if (wg_span_starts_with (line, "Generating '") && wg_span_ends_with (line, ".qdstrm'"))
    *banner_state = (WgBannerState){ banner_state->execution_id + 1 };
  else if (wg_span_starts_with (line, "Processing [") && wg_span_cut (&line, "[", NULL)
           && wg_span_cut (&line, ".sqlite] with [", &report))
    banner_state->command = wg_intern_span (report);
  else
    return FALSE;
  return TRUE;
}

/* Returns the "/" that separates the range from the kernel in @name, or NULL. Within a kernel's name, a slash
 * is inside brackets, or is the division operator. */
static const char *
find_range_separator (const char *name)
{
  guint depth = 0;

  for (const char *c = name + strlen (name); c-- > name;)
    if (strchr (")>]}", *c) != NULL)
      depth++;
    else if (strchr ("(<[{", *c) != NULL && depth > 0)
      depth--;
    else if (*c == '/' && depth == 0 && !(c[1] == '(' || c[1] == '=' || c[1] == '<' || c[1] == '\0'))
      return c;
  return NULL;
}

static WgValue
derive_range (const WgValue *symbol, gpointer has_range)
{
  const char *name = wg_value_to_text (*symbol), *separator = find_range_separator (name);

  *(gboolean *) has_range |= separator != NULL;
  return separator != NULL ? wg_value_from_span (wg_span_from_range (name, separator)) : WG_VALUE_MISSING;
}

static WgValue
derive_symbol (const WgValue *symbol, gpointer data)
{
  const char *separator = find_range_separator (wg_value_to_text (*symbol));

  return separator != NULL ? wg_value_from_text (separator + 1) : *symbol;
}

/* With the report option :nvtx-name, a kernel's name has the prefix "RANGE/". */
static void
split_range_prefixes (WgTable *table)
{
  gboolean has_range = FALSE;

  wg_table_derive_dimension (table, WG_DIMENSION_RANGE, WG_NAMES (WG_DIMENSION_SYMBOL), derive_range,
                             &has_range);
  if (has_range)
    wg_table_derive_dimension (table, WG_DIMENSION_SYMBOL, WG_NAMES (WG_DIMENSION_SYMBOL), derive_symbol,
                               NULL);
  else
    wg_table_remove_field (table, WG_DIMENSION_RANGE);
}

static const WgMetricRule metric_rules[] = {
  { WG_NAMES ("grd*", "blk*", "reg/trd", "stcsmem", "dymsmem"), { WG_AGGREGATION_MEDIAN } },
  { NULL },
};

WgMetricDefinition
wg_nsys_define_metric (const char *name, const char *unit)
{
  return wg_metric_rules_apply (metric_rules, name, unit);
}

static const WgTableFormat table_formats[] = {
  { "nsys", WG_NAMES ("Instances", "Time(%)", "Source", "Name") }, /* MPI calls */
  { "nsys-summary", WG_NAMES ("Instances", "Time(%)", "GridXYZ", "Name"), summary_columns,
    WG_ROW_KIND_SUMMARY, .finalize_table = split_range_prefixes },
  { "nsys-summary", WG_NAMES ("Instances", "Time(%)", "Name"), summary_columns, WG_ROW_KIND_SUMMARY,
    .finalize_table = split_range_prefixes },
  { "nsys-summary", WG_NAMES ("Instances", "Time(%)", "Category", "Operation"), summary_columns,
    WG_ROW_KIND_SUMMARY, .read_rows = read_mixed_summary, .read_row = read_mixed_row,
    .finalize_table = split_range_prefixes },
  { "nsys-trace", WG_NAMES ("GrdX", "Duration", "Name", "Thru"), old_trace_columns, WG_ROW_KIND_LAUNCH },
  { "nsys-trace", WG_NAMES ("GrdX", "Duration", "Name"), trace_columns, WG_ROW_KIND_LAUNCH,
    .finalize_table = split_range_prefixes },
  /* Summaries of API calls, ranges and memory operations, and the API trace; these contain no kernels. */
  { "nsys", WG_NAMES ("Time(%)", "Num Calls") },
  { "nsys", WG_NAMES ("Time(%)", "Total Time", "Calls") },
  { "nsys", WG_NAMES ("Time(%)", "Range") },
  { "nsys", WG_NAMES ("Time(%)", "Count") },
  { "nsys", WG_NAMES ("Time(%)", "Operations") },
  { "nsys", WG_NAMES ("Time(%)", "Time (ns)") },
  { "nsys", WG_NAMES ("CorrID", "Start", "Duration"), .excluded_columns = WG_NAMES ("GrdX", "GrdY") },
  { NULL },
};

static const WgProfilerFormat profiler_format = {
  "nsys",
  table_formats,
  FALSE,
  parse_banner,
  N_ ("This Nsight Systems report lists no kernel. Open the output of: nsys stats --report cuda_gpu_trace --format csv report.nsys-rep"),
  wg_nsys_define_metric,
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

const WgReader wg_nsys_reader = { "nsys", WG_CONTAINER_TEXT, detect_section, read_section,
                                  .finish = wg_profile_finish };
