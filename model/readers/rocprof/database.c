/* Reads the rocpd database of rocprofv3. Each profiled process has its own set of tables, whose names end in
 * a GUID. Times are nanoseconds. */
#include "model/data/standard-names.h"
#include "model/parse/json/json.h"
#include "model/parse/trace/database-scan.h"
#include "model/readers/rocprof/metric-definitions.h"
#include "model/readers/rocprof/readers.h"

#define DISPATCH_TABLE "rocpd_kernel_dispatch"
/* A correlation ID is a stack ID below the index of its table set. */
#define STACK_ID_BITS 40

/* The columns that the tables of dispatches, copies and regions start with. */
enum
{
  START,
  END,
  EVENT_ID,
  NAME_ID,
  N_COMMON_COLUMNS
};

/* In the order of DISPATCH_COLUMNS, and named as in the CSV files. */
static const WgMetric launch_settings[] = {
  { "Grid_Size_X" },
  { "Grid_Size_Y" },
  { "Grid_Size_Z" },
  { "Workgroup_Size_X" },
  { "Workgroup_Size_Y" },
  { "Workgroup_Size_Z" },
  { "LDS_Block_Size", .unit = "B" },
  { "Scratch_Size", .unit = "B" },
};

#define DISPATCH_COLUMNS                                                                                     \
  "start", "end", "event_id", "kernel_id", "stream_id", "agent_id", "grid_size_x", "grid_size_y",            \
      "grid_size_z", "workgroup_size_x", "workgroup_size_y", "workgroup_size_z", "group_segment_size",       \
      "private_segment_size"

typedef struct
{
  gint64 correlation_id;
  guint32 message; /* of a ROCTx range: its name; otherwise 0 */
  guint32 record;  /* of a dispatch: its record in the kernels table plus one; otherwise 0 */
  gboolean is_marker;
} Event;

typedef struct
{
  WgReadContext *context;
  WgDatabaseScanner *scanner;
  WgTrace *trace;
  WgBuilder *launches;
  WgJsonParser *json_parser;
  guint first_setting_slot;
  /* the current table set */
  const char *suffix;
  gint64 set_index;
  WgStringTable *strings, *symbols, *counter_names;
  WgTuples *gpu_agents, *event_ids;
  GArray *events; /* Event, parallel to event_ids */
} DatabaseReader;

static void
scan_table (DatabaseReader *reader, const char *name, const char *const *columns, guint n_required,
            WgSqlRowFunc callback, gpointer data)
{
  g_autofree char *table = g_strconcat (name, reader->suffix, NULL);

  wg_database_scan (reader->scanner, table, columns, n_required, callback, data);
}

/* The file name implies that the directory is named after the host. If it is not, the user has renamed it. */
static void
read_node (sqlite3_value **row, gpointer data)
{
  WgFile *file = data;
  g_autoptr (GFile) directory = file->location != NULL ? g_file_get_parent (file->location) : NULL;
  g_autofree char *name = directory != NULL ? g_file_get_basename (directory) : NULL;
  g_autofree char *host = wg_span_copy (wg_sql_get_text (row[0]));

  /* Either name can lack the domain. */
  if (name != NULL && file->directory_name != NULL
      && g_ascii_strncasecmp (name, host, strcspn (host, ".")) != 0)
    file->directory_name = wg_intern_text (name);
}

static void
read_agent (sqlite3_value **row, gpointer data)
{
  DatabaseReader *reader = data;

  if (!wg_span_equals_text (wg_sql_get_text (row[1]), "GPU"))
    return;
  wg_tuples_add (reader->gpu_agents, (WgValue[]){ wg_sql_get_value (row[0]) });
  wg_trace_set_device_name (reader->trace, wg_sql_get_integer (row[0], -1),
                            wg_sql_get_text (row[wg_sql_get_text (row[2]).length > 0 ? 2 : 3]));
}

static void
read_event (sqlite3_value **row, gpointer data)
{
  DatabaseReader *reader = data;
  gint64 stack_id = wg_sql_get_integer (row[2], 0);
  Event event = { stack_id > 0 && stack_id >> STACK_ID_BITS == 0
                      ? reader->set_index << STACK_ID_BITS | stack_id
                      : WG_NO_CORRELATION };

  event.is_marker = wg_span_starts_with (
      wg_string_table_get_text (reader->strings, wg_sql_get_integer (row[1], -1)), "MARKER_CORE");
  if (event.is_marker)
    event.message = wg_trace_add_name (
        reader->trace, wg_json_get_text (wg_json_find_member (
                           wg_json_parse (reader->json_parser, wg_sql_get_text (row[3]), 1), "message")));
  if (wg_sql_is_integer (row[0])
      && wg_tuples_add (reader->event_ids, (WgValue[]){ wg_sql_get_value (row[0]) }) == reader->events->len)
    g_array_append_val (reader->events, event);
}

static Event *
find_event (const DatabaseReader *reader, sqlite3_value *event_id)
{
  guint index = wg_tuples_find (reader->event_ids, (WgValue[]){ wg_sql_get_value (event_id) });

  return index != WG_NOT_FOUND ? &g_array_index (reader->events, Event, index) : NULL;
}

static gboolean
add_launch (DatabaseReader *reader, sqlite3_value **row, guint32 name, WgValue agent)
{
  const Event *event = find_event (reader, row[EVENT_ID]);

  return wg_trace_add_launch (reader->trace,
                              &(WgTraceLaunch){ wg_sql_get_time (row[START]), wg_sql_get_time (row[END]),
                                                event != NULL ? event->correlation_id : WG_NO_CORRELATION,
                                                name, agent, wg_sql_get_value (row[N_COMMON_COLUMNS]) });
}

static void
read_dispatch (sqlite3_value **row, gpointer data)
{
  DatabaseReader *reader = data;
  Event *event = find_event (reader, row[EVENT_ID]);

  if (!add_launch (
          reader, row,
          wg_string_table_get_name (reader->symbols, wg_sql_get_integer (row[NAME_ID], -1), reader->trace),
          wg_sql_get_value (row[N_COMMON_COLUMNS + 1])))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (launch_settings); i++)
    wg_builder_set_number (reader->launches, reader->first_setting_slot + i,
                           wg_sql_get_number (row[N_COMMON_COLUMNS + 2 + i]));
  if (event != NULL)
    event->record = reader->launches->n_records;
}

#define COPY_COLUMNS                                                                                         \
  "start", "end", "event_id", "name_id", "stream_id", "dst_agent_id", "src_agent_id", "size"

static void
read_copy (sqlite3_value **row, gpointer data)
{
  DatabaseReader *reader = data;
  WgValue destination = wg_sql_get_value (row[N_COMMON_COLUMNS + 1]),
          source = wg_sql_get_value (row[N_COMMON_COLUMNS + 2]);
  guint32 name = wg_trace_add_copy_name (
      reader->trace, wg_string_table_get_text (reader->strings, wg_sql_get_integer (row[NAME_ID], -1)));

  if (add_launch (reader, row, name,
                  wg_tuples_find (reader->gpu_agents, &source) != WG_NOT_FOUND ? source : destination))
    wg_builder_set_number (
        reader->launches,
        wg_builder_add_metric (reader->launches, (WgMetric){ WG_METRIC_COPIED_BYTES, .unit = "B" }),
        wg_sql_get_number (row[N_COMMON_COLUMNS + 3]));
}

static void
read_region (sqlite3_value **row, gpointer data)
{
  DatabaseReader *reader = data;
  const Event *found_event = find_event (reader, row[EVENT_ID]);
  Event event = found_event != NULL ? *found_event : (Event){ WG_NO_CORRELATION };
  guint32 name =
      event.message != 0
          ? event.message
          : wg_string_table_get_name (reader->strings, wg_sql_get_integer (row[NAME_ID], -1), reader->trace);
  guint16 thread = wg_trace_add_thread (reader->trace, wg_sql_get_integer (row[N_COMMON_COLUMNS], 0),
                                        wg_sql_get_integer (row[N_COMMON_COLUMNS + 1], 0));

  wg_trace_add_range (reader->trace,
                      &(WgTraceRange){ wg_sql_get_time (row[START]), wg_sql_get_time (row[END]),
                                       event.correlation_id, name, thread,
                                       event.is_marker ? WG_RANGE_ANNOTATION : WG_RANGE_API_CALL });
}

/* A counter has one row for each hardware instance; its value is their sum. */
static void
read_counter_value (sqlite3_value **row, gpointer data)
{
  DatabaseReader *reader = data;
  const Event *event = find_event (reader, row[0]);
  double value = wg_sql_get_number (row[2]), *total;
  const char *name;
  guint slot;

  if (event == NULL || event->record == 0 || isnan (value))
    return;
  name = wg_trace_get_name_text (
      reader->trace,
      wg_string_table_get_name (reader->counter_names, wg_sql_get_integer (row[1], -1), reader->trace));
  if (name[0] == '\0')
    return;
  slot = wg_builder_add_metric (reader->launches, (WgMetric){ name });
  if (!wg_read_context_check_size (reader->context, reader->launches))
    return;
  total = &wg_builder_get_array (reader->launches, slot, WG_ARRAY_VALUES)[event->record - 1];
  *total = (isnan (*total) ? 0 : *total) + value;
}

static void
read_table_set (DatabaseReader reader)
{
  g_autoptr (WgStringTable) strings = wg_string_table_new (), symbols = wg_string_table_new (),
                            counter_names = wg_string_table_new ();
  g_autoptr (WgTuples) gpu_agents = wg_tuples_new (1), event_ids = wg_tuples_new (1);
  g_autoptr (GArray) events = g_array_new (FALSE, FALSE, sizeof (Event));

  reader.strings = strings;
  reader.symbols = symbols;
  reader.counter_names = counter_names;
  reader.gpu_agents = gpu_agents;
  reader.event_ids = event_ids;
  reader.events = events;
  scan_table (&reader, "rocpd_string", WG_NAMES ("id", "string"), 2, wg_string_table_insert_row, strings);
  scan_table (&reader, "rocpd_info_kernel_symbol", WG_NAMES ("id", "display_name"), 2,
              wg_string_table_insert_row, symbols);
  scan_table (&reader, "rocpd_info_pmc", WG_NAMES ("id", "name"), 2, wg_string_table_insert_row,
              counter_names);
  scan_table (&reader, "rocpd_info_node", WG_NAMES ("hostname"), 0, read_node, reader.context->file);
  scan_table (&reader, "rocpd_info_agent", WG_NAMES ("id", "type", "product_name", "name"), 0, read_agent,
              &reader);
  scan_table (&reader, "rocpd_event", WG_NAMES ("id", "category_id", "stack_id", "extdata"), 1, read_event,
              &reader);
  scan_table (&reader, DISPATCH_TABLE, WG_NAMES (DISPATCH_COLUMNS), 2, read_dispatch, &reader);
  scan_table (&reader, "rocpd_memory_copy", WG_NAMES (COPY_COLUMNS), 2, read_copy, &reader);
  scan_table (&reader, "rocpd_region", WG_NAMES ("start", "end", "event_id", "name_id", "pid", "tid"), 2,
              read_region, &reader);
  scan_table (&reader, "rocpd_pmc_event", WG_NAMES ("event_id", "pmc_id", "value"), 3, read_counter_value,
              &reader);
}

static WgMetricDefinition
define_metric (const char *name, const char *unit)
{
  return wg_rocprof_define_metric (g_str_equal (name, WG_METRIC_LAUNCH_START) ? WG_METRIC_START : name, unit);
}

static WgConfidence
detect_database (const WgProbe *probe)
{
  return wg_confidence_from_signature (wg_probe_has_entry (probe, DISPATCH_TABLE "*"));
}

static void
read_database (WgReadContext *context)
{
  g_autoptr (WgDatabaseScanner) scanner = wg_database_scanner_new (context, context->database_path);
  g_autoptr (WgTrace) trace = wg_trace_new (context, WG_ATTRIBUTE_BY_THREAD);
  g_autoptr (WgJsonParser) json_parser = wg_json_parser_new ();
  DatabaseReader reader = { context, scanner, trace, wg_trace_get_launch_builder (trace), json_parser };
  WgTable *kernels;

  reader.first_setting_slot = reader.launches->metrics->len;
  for (gsize i = 0; i < G_N_ELEMENTS (launch_settings); i++)
    wg_builder_add_metric (reader.launches, launch_settings[i]);
  for (const char *const *table = wg_database_scanner_list_tables (scanner); *table != NULL; table++)
    if (g_str_has_prefix (*table, DISPATCH_TABLE))
      {
        reader.suffix = *table + strlen (DISPATCH_TABLE);
        read_table_set (reader);
        reader.set_index++;
      }
  kernels = wg_trace_finish (trace);
  if (kernels == NULL)
    return;
  wg_table_define_metrics (kernels, define_metric);
  wg_rocprof_add_workgroup_counts (kernels);
}

const WgReader wg_rocprof_database_reader = { "rocprof-database", WG_CONTAINER_SQLITE, detect_database,
                                              read_database };
