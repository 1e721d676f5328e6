/* Reads the dispatches, counters and statistics of AMD's rocprof, rocprofv2 and rocprofv3. */
#include <glib/gi18n.h>

#include "model/parse/pivot.h"
#include "model/parse/profile/profile.h"
#include "model/parse/profile/table-parser.h"
#include "model/parse/trace/launch-labels.h"
#include "model/readers/rocprof/metric-definitions.h"
#include "model/readers/rocprof/readers.h"

#define COUNTER_COLUMNS WG_NAMES ("Counter_Name", "Counter_Value")

enum
{
  VALUE_CELL,
  DISPATCH_CELL,
  PROCESS_CELL
};
enum
{
  VALUE_SLOT,
  DISPATCH_SLOT,
  PROCESS_SLOT
};

static const WgColumnSpec dispatch_columns[] = {
  { WG_NAMES ("Kernel_Name"), "symbol", WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("gpu-id", "Agent_Id"), "device", WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("Queue_Id"), "queue", WG_COLUMN_ROLE_INTEGER },
  { WG_NAMES ("Stream_Id"), "stream", WG_COLUMN_ROLE_INTEGER },
  { WG_NAMES ("BeginNs", "Start_Timestamp"), "first tick", WG_COLUMN_ROLE_NONE },
  { WG_NAMES ("EndNs", "End_Timestamp"), "last tick", WG_COLUMN_ROLE_NONE },
  { WG_NAMES ("DurationNs", "Duration"), "duration", WG_COLUMN_ROLE_NUMBER, "ns" },
  { WG_NAMES ("grd", "Grid_Size"), "Grid_Size", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("wgr", "Workgroup_Size"), "Workgroup_Size", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("Grid_Size_X"), "Grid_Size_X", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("Grid_Size_Y"), "Grid_Size_Y", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("Grid_Size_Z"), "Grid_Size_Z", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("Workgroup_Size_X"), "Workgroup_Size_X", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("Workgroup_Size_Y"), "Workgroup_Size_Y", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("Workgroup_Size_Z"), "Workgroup_Size_Z", WG_COLUMN_ROLE_NUMBER },
  { WG_NAMES ("lds", "LDS_Per_Workgroup", "LDS_Block_Size"), "LDS_Block_Size", WG_COLUMN_ROLE_NUMBER, "B" },
  { WG_NAMES ("scr", "Scratch_Per_Workitem", "Scratch_Size", "Private_Segment_Size"), "Scratch_Size",
    WG_COLUMN_ROLE_NUMBER, "B" },
  { WG_NAMES ("Group_Segment_Size"), NULL, WG_COLUMN_ROLE_NUMBER, "B" },
  { WG_NAMES ("Counter_Name"), WG_PIVOT_METRIC, WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("Counter_Value"), WG_PIVOT_VALUE, WG_COLUMN_ROLE_NONE },
  { WG_NAMES ("Dispatch_Id", "Index"), "dispatch", WG_COLUMN_ROLE_NONE },
  { WG_NAMES ("Process_Id", "pid"), "process", WG_COLUMN_ROLE_NONE },
  { WG_NAMES ("Kind", "Kernel_Id", "Correlation_Id", "Thread_Id", "tid", "Queue_Index", "sig", "obj",
              "DispatchNs", "CompleteNs", "Timestamp", "Guid", "Graph_Exec_Id", "Graph_Node_Id"),
    NULL, WG_COLUMN_ROLE_NONE },
  { NULL, .role = WG_COLUMN_ROLE_NUMBER },
};

static const WgColumnSpec statistics_columns[] = {
  WG_SUMMARY_COLUMNS ("ns"),
  { NULL, .role = WG_COLUMN_ROLE_TEXT },
};

static WgParseResult
read_counter_row (const WgTableParser *parser, WgBuilder *builder, const WgRow *row)
{
  wg_builder_set_number (builder, parser->custom_slots[VALUE_SLOT],
                         wg_builder_parse_cell (builder, "Counter_Value",
                                                wg_row_get_cell (row, parser->custom_cells[VALUE_CELL]),
                                                &WG_NO_UNIT));
  return wg_parse_result_from_success (
      wg_builder_set_text (builder, parser->custom_slots[DISPATCH_SLOT],
                           wg_row_get_cell (row, parser->custom_cells[DISPATCH_CELL]))
      && wg_builder_set_text (builder, parser->custom_slots[PROCESS_SLOT],
                              wg_row_get_cell (row, parser->custom_cells[PROCESS_CELL])));
}

static void
read_counters (WgTableParser *parser)
{
  parser->custom_cells[VALUE_CELL] = wg_column_schema_find_column (parser->schema, WG_PIVOT_VALUE);
  parser->custom_cells[DISPATCH_CELL] = wg_column_schema_find_column (parser->schema, "dispatch");
  parser->custom_cells[PROCESS_CELL] = wg_column_schema_find_column (parser->schema, "process");
  parser->custom_slots[VALUE_SLOT] = wg_builder_add_metric (parser->builder, (WgMetric){ WG_PIVOT_VALUE });
  parser->custom_slots[DISPATCH_SLOT] = wg_builder_add_dimension (parser->builder, "dispatch");
  parser->custom_slots[PROCESS_SLOT] = wg_builder_add_dimension (parser->builder, "process");
  wg_table_parser_read_rows (parser);
}

/* AMD's grid size is in threads, whereas NVIDIA's is in blocks. */
void
wg_rocprof_add_workgroup_counts (WgTable *table)
{
  static const char *const size_columns[][2] = { { "Grid_Size", "Workgroup_Size" },
                                                 { "Grid_Size_X", "Workgroup_Size_X" },
                                                 { "Grid_Size_Y", "Workgroup_Size_Y" },
                                                 { "Grid_Size_Z", "Workgroup_Size_Z" } };
  gsize n_axes = wg_table_find_values (table, size_columns[0][0]) != NULL ? 1 : G_N_ELEMENTS (size_columns);
  double *counts = NULL;

  for (gsize axis = 0; axis < n_axes; axis++)
    {
      const double *grid_sizes = wg_table_find_values (table, size_columns[axis][0]);
      const double *workgroup_sizes = wg_table_find_values (table, size_columns[axis][1]);
      gboolean is_first = counts == NULL;

      if (grid_sizes == NULL || workgroup_sizes == NULL)
        continue;
      if (is_first)
        counts = wg_table_take_block (table, g_new (double, table->n_records));
      for (guint i = 0; i < table->n_records; i++)
        counts[i] = (is_first ? 1 : counts[i])
                    * (workgroup_sizes[i] > 0 ? ceil (grid_sizes[i] / workgroup_sizes[i]) : NAN);
    }
  if (counts != NULL)
    wg_table_set_column (table, (WgColumn){ { "Workgroups", .aggregation = WG_AGGREGATION_MEDIAN }, counts });
}

static void
finalize_dispatch_table (WgTable *table)
{
  const WgDimension *queues = wg_table_find_dimension (table, "queue");

  if (queues != NULL && wg_table_find_dimension (table, WG_DIMENSION_STREAM) == NULL)
    wg_table_set_dimension (table, (WgDimension){ WG_DIMENSION_STREAM, queues->key, queues->values });
  wg_table_remove_field (table, "dispatch");
  wg_table_remove_field (table, "process");
  wg_rocprof_add_workgroup_counts (table);
  wg_trace_classify_symbols (table);
}

static const WgTableFormat table_formats[] = {
  { "rocprof-counters", WG_NAMES ("Counter_Name", "Counter_Value", "Kernel_Name"), dispatch_columns,
    .flags = WG_TABLE_FORMAT_LONG, .read_rows = read_counters, .read_row = read_counter_row,
    .finalize_table = finalize_dispatch_table },
  { "rocprof-trace", WG_NAMES ("Kernel_Name", "gpu-id"), dispatch_columns,
    .excluded_columns = COUNTER_COLUMNS, .unwritten_columns = WG_NAMES ("sig", "obj"),
    .finalize_table = finalize_dispatch_table },
  { "rocprof-trace", WG_NAMES ("Kernel_Name", "Agent_Id"), dispatch_columns,
    .excluded_columns = COUNTER_COLUMNS, .finalize_table = finalize_dispatch_table },
  { "rocprof-stats", WG_NAMES ("TotalDurationNs", "Calls", "Name"), statistics_columns, WG_ROW_KIND_SUMMARY },
  { "rocprof", WG_NAMES ("Start_Timestamp", "End_Timestamp", "Correlation_Id"),
    .excluded_columns = WG_NAMES ("Kernel_Name", "Kernel_Id") },
  { "rocprof", WG_NAMES ("Logical_Node_Id", "Agent_Type") },
  { NULL },
};

static const WgProfilerFormat profiler_format = {
  "rocprof",
  table_formats,
  TRUE,
  NULL,
  N_ ("This rocprof file lists no kernel. Open results.csv, or the file whose name ends in kernel_trace.csv, kernel_stats.csv or counter_collection.csv"),
  wg_rocprof_define_metric,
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

const WgReader wg_rocprof_reader = { "rocprof", WG_CONTAINER_TEXT, detect_section, read_section,
                                     .finish = wg_profile_finish };
