/* Reads the log of the CUDA and OpenCL command-line profiler, in CSV format or as key=[ value ] pairs. */
#include <glib/gi18n.h>

#include "model/data/standard-names.h"
#include "model/parse/profile/profile.h"
#include "model/parse/profile/table-parser.h"
#include "model/readers/cuda-profiler/readers.h"

#define MAX_KEY_BYTES 100

/* Later versions and OpenCL use different names for the same columns. */
static const WgColumnSpec column_specs[] = {
  { WG_NAMES ("method"), "symbol", WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("gputime"), "duration", WG_COLUMN_ROLE_NUMBER, "us" },
  { WG_NAMES ("cputime"), "cputime", WG_COLUMN_ROLE_NUMBER, "us" },
  { WG_NAMES ("occupancy"), "occupancy", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("timestamp"), "timestamp", WG_COLUMN_ROLE_NUMBER, "us" },
  { WG_NAMES ("gpustarttimestamp"), "first tick", WG_COLUMN_ROLE_NONE },
  { WG_NAMES ("gpuendtimestamp"), "last tick", WG_COLUMN_ROLE_NONE },
  { WG_NAMES ("streamID"), "stream", WG_COLUMN_ROLE_INTEGER },
  { WG_NAMES ("gridSizeX", "ndrangeSizeX"), "gridSizeX", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("gridSizeY", "ndrangeSizeY"), "gridSizeY", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("gridSizeZ", "ndrangeSizeZ"), "gridSizeZ", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("blockSizeX", "threadblockSizeX", "workgroupSizeX"), "blockSizeX", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("blockSizeY", "threadblockSizeY", "workgroupSizeY"), "blockSizeY", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("blockSizeZ", "threadblockSizeZ", "workgroupSizeZ"), "blockSizeZ", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("dynSmemPerBlock"), "dynSmemPerBlock", WG_COLUMN_ROLE_NUMBER, "B" },
  { WG_NAMES ("staSmemPerBlock", "staPmemPerWorkgroup", "staSmemPerWorkgroup"), "staSmemPerBlock",
    WG_COLUMN_ROLE_NUMBER, "B" },
  { WG_NAMES ("registerPerThread", "regPerThread", "regPerWorkItem"), "registerPerThread",
    WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("memTransferSize"), "memTransferSize", WG_COLUMN_ROLE_NUMBER, "B" },
  { WG_NAMES ("memTransferDir", "memTransferHostMemType", "cacheConfigRequested", "cacheConfigExecuted",
              "localBlockSize", "localWorkgroupSize"),
    NULL, WG_COLUMN_ROLE_TEXT },
  { NULL, .role = WG_COLUMN_ROLE_NUMBER },
};

static gboolean
is_key_value_line (WgSpan line)
{
  return wg_span_find (line, "method=[") != NULL && wg_span_find (line, "gputime=[") != NULL;
}

static void
read_number (WgBuilder *builder, const WgColumnSpec *spec, const char *key, WgSpan cell)
{
  const char *name = spec->name != NULL ? spec->name : key;
  WgUnit unit = WG_NO_UNIT;
  double value;

  if (spec->unit != NULL)
    wg_unit_parse (wg_span_from_text (spec->unit), FALSE, &unit);
  value = wg_builder_parse_cell (builder, key, cell, &unit);
  wg_builder_set_number (
      builder,
      wg_builder_add_metric (builder, (WgMetric){ name, g_str_equal (name, key) ? NULL : key, unit.base }),
      value);
}

static gboolean
read_value (const WgTableParser *parser, WgBuilder *builder, const char *key, WgSpan cell)
{
  const WgColumnSpec *spec = column_specs;
  guint64 timestamp;

  while (spec->headers != NULL && !wg_header_matches (wg_span_from_text (key), spec->headers))
    spec++;
  if (spec->role == WG_COLUMN_ROLE_NUMBER)
    read_number (builder, spec, key, cell);
  else if (spec->role != WG_COLUMN_ROLE_NONE)
    return wg_builder_set_text (
        builder, wg_builder_add_dimension (builder, spec->name != NULL ? spec->name : key), cell);
  else if (g_str_equal (spec->name, "first tick") && wg_unsigned_parse (cell, 16, &timestamp))
    wg_builder_set_number (builder,
                           wg_builder_add_metric (builder, (WgMetric){ WG_METRIC_START, .unit = "s" }),
                           wg_table_parser_get_start_time (parser, timestamp));
  return TRUE;
}

/* A list value is expanded: "gridsize=[ 8, 1 ]" sets gridsizeX and gridsizeY. */
static gboolean
read_pair (const WgTableParser *parser, WgBuilder *builder, WgSpan key, WgSpan cell)
{
  char name[MAX_KEY_BYTES + 2] = { 0 };
  gsize length = MIN (key.length, MAX_KEY_BYTES);
  WgSpan item;

  memcpy (name, key.text, length);
  if (!wg_span_equals_ignore_case (key, "method") && wg_span_find (cell, ", ") != NULL)
    for (name[length] = 'X'; name[length] < 'Z' && wg_span_cut (&cell, ", ", &item); name[length]++)
      if (!read_value (parser, builder, name, item))
        return FALSE;
  return read_value (parser, builder, name, cell);
}

static WgParseResult
read_key_value_line (WgBuilder *builder, WgSpan line, gconstpointer data)
{
  const WgTableParser *parser = data;
  WgSpan key, cell;

  if (!is_key_value_line (line))
    {
      if (wg_span_find (line, "=[") != NULL)
        return wg_builder_set_error (builder, _ ("the line lacks its method or its gputime"));
      return wg_line_ends_table (parser->context, line, &(WgRow){ 0 }) ? WG_PARSE_END_OF_TABLE
                                                                       : WG_PARSE_IGNORED;
    }
  while (wg_span_cut (&line, "=[", &key))
    {
      if (!wg_span_cut (&line, " ]", &cell))
        return wg_builder_set_error (builder, _ ("a bracket is not closed"));
      if (!read_pair (parser, builder, wg_span_trim (key), wg_span_trim (cell)))
        return WG_PARSE_ERROR;
    }
  return WG_PARSE_OK;
}

static void
read_key_value_lines (WgTableParser *parser)
{
  wg_read_records (parser->context, parser->builder, read_key_value_line, parser);
}

/* Every column that is neither a time nor a launch setting is a hardware counter. */
static const WgMetricRule metric_rules[] = {
  { WG_NAMES (WG_METRIC_START, "timestamp"), { WG_AGGREGATION_MIN } },
  { WG_NAMES ("occupancy", "gridsize*", "blocksize*", "dynsmemperblock", "stasmemperblock",
              "registerperthread"),
    { WG_AGGREGATION_MEDIAN } },
  { WG_NAMES ("*"), { WG_AGGREGATION_SUM } },
  { NULL },
};

WgMetricDefinition
wg_cuda_profiler_define_metric (const char *name, const char *unit)
{
  return wg_metric_rules_apply (metric_rules, name, unit);
}

static gboolean
parse_banner (WgSpan line, WgBannerState *banner_state)
{
  WgSpan key = wg_span_take_word (&line);

  if (!wg_span_equals_text (key, "#"))
    return FALSE;
  key = wg_span_take_word (&line);
  if (wg_header_matches (key, WG_NAMES ("CUDA_PROFILE_LOG_VERSION", "OPENCL_PROFILE_LOG_VERSION")))
    *banner_state = (WgBannerState){ banner_state->execution_id + 1 };
  else if (wg_header_matches (key, WG_NAMES ("CUDA_DEVICE", "OPENCL_DEVICE"))
           && wg_span_is_digits (wg_span_take_word (&line)))
    banner_state->device = wg_value_from_span (wg_span_trim (line));
  else
    return FALSE;
  return TRUE;
}

static const WgTableFormat table_formats[] = {
  { "cuda-log", NULL, column_specs, .is_row = is_key_value_line, .read_rows = read_key_value_lines },
  { "cuda-log", WG_NAMES ("method", "gputime"), column_specs,
    .flags = WG_TABLE_FORMAT_SHORT_ROWS | WG_TABLE_FORMAT_HEX_TIMESTAMPS },
  { NULL },
};

static const WgProfilerFormat profiler_format = {
  "cuda-log",
  table_formats,
  FALSE,
  parse_banner,
  N_ ("This log of the command-line profiler lists no kernel. Each context writes its own, so open the program’s other logs, or run it again and let it exit normally"),
  wg_cuda_profiler_define_metric,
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

const WgReader wg_cuda_profiler_reader = { "cuda-log", WG_CONTAINER_TEXT, detect_section, read_section,
                                           .finish = wg_profile_finish };
