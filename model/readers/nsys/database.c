/* Reads the SQLite export of Nsight Systems. A table exists only if it has rows. Times are nanoseconds. */
#include "model/readers/nsys/database.h"

#include <glib/gi18n.h>

#include "model/base/parallel.h"
#include "model/data/standard-names.h"
#include "model/parse/trace/database-scan.h"
#include "model/readers/nsys/gpu-metrics.h"
#include "model/readers/nsys/readers.h"

/* A global ID has the thread ID in its lowest bits, and the process ID in those above. */
#define ID_BITS 24
#define ID_MASK ((1 << ID_BITS) - 1)

/* The columns that all tables of GPU work start with. Only the first two are required. */
#define ACTIVITY_COLUMNS "start", "end", "deviceId", "streamId", "correlationId", "globalPid"

enum
{
  START,
  END,
  DEVICE_ID,
  STREAM_ID,
  CORRELATION_ID,
  GLOBAL_PID,
  N_ACTIVITY_COLUMNS
};

/* The values of NVTX_EVENTS.eventType that are ranges. */
enum
{
  NVTX_PUSH_POP = 59,
  NVTX_START_END = 60,
  NVTXT_PUSH_POP = 70,
  NVTXT_START_END = 71,
};

/* In the order of KERNEL_COLUMNS, and named as in the report cuda_gpu_trace. */
static const WgMetric launch_settings[] = {
  { "GrdX" },
  { "GrdY" },
  { "GrdZ" },
  { "BlkX" },
  { "BlkY" },
  { "BlkZ" },
  { "Reg/Trd" },
  { "StcSMem", .unit = "B" },
  { "DymSMem", .unit = "B" },
};

#define KERNEL_COLUMNS                                                                                       \
  ACTIVITY_COLUMNS, "demangledName", "gridX", "gridY", "gridZ", "blockX", "blockY", "blockZ",                \
      "registersPerThread", "staticSharedMemory", "dynamicSharedMemory"

/* Indexed by CUPTI_ACTIVITY_KIND_MEMCPY.copyKind. */
static const char *const copy_directions[] = {
  "Unknown",
  "Host-to-Device",
  "Device-to-Host",
  "Host-to-Array",
  "Array-to-Host",
  "Array-to-Array",
  "Array-to-Device",
  "Device-to-Array",
  "Device-to-Device",
  "Host-to-Host",
  "Peer-to-Peer",
  "Unified Host-to-Device",
  "Unified Device-to-Host",
  "Unified Device-to-Device",
};

typedef struct
{
  WgReadContext *context;
  WgDatabaseScanner *scanner;
  WgTrace *trace;
  WgBuilder *launches;
  WgStringTable *strings;
  WgTuples *cuda_devices; /* (process ID, CUDA device ordinal) */
  GArray *gpu_ids;        /* WgValue, parallel to cuda_devices */
  WgValue last_cuda_device[2], last_gpu_id;
  guint first_setting_slot;
  guint32 copy_names[G_N_ELEMENTS (copy_directions)]; /* 0 until used */
  gboolean has_graph_launches;
} DatabaseReader;

static gint64
get_process_id (gint64 global_id)
{
  return global_id >> ID_BITS & ID_MASK;
}

static guint16
add_thread (DatabaseReader *reader, gint64 global_id)
{
  return wg_trace_add_thread (reader->trace, get_process_id (global_id), global_id & ID_MASK);
}

/* Each process numbers its calls separately. */
static gint64
get_correlation_id (sqlite3_value *correlation_id, gint64 global_id)
{
  return wg_sql_is_integer (correlation_id)
             ? get_process_id (global_id) << 32 | (guint32) sqlite3_value_int64 (correlation_id)
             : WG_NO_CORRELATION;
}

static guint32
get_name (DatabaseReader *reader, sqlite3_value *string_id)
{
  return wg_string_table_get_name (reader->strings, wg_sql_get_integer (string_id, -1), reader->trace);
}

static void
read_gpu (sqlite3_value **row, gpointer data)
{
  wg_trace_set_device_name (((DatabaseReader *) data)->trace, wg_sql_get_integer (row[0], -1),
                            wg_sql_get_text (row[1]));
}

/* CUDA_VISIBLE_DEVICES gives each process its own device ordinals. */
static void
read_cuda_device (sqlite3_value **row, gpointer data)
{
  DatabaseReader *reader = data;

  if (wg_sql_is_integer (row[2])
      && wg_tuples_add (reader->cuda_devices,
                        (WgValue[]){ wg_sql_get_value (row[0]), wg_sql_get_value (row[1]) })
             == reader->gpu_ids->len)
    g_array_append_vals (reader->gpu_ids, (WgValue[]){ wg_sql_get_value (row[2]) }, 1);
}

/* Consecutive launches usually have the same device. */
static WgValue
find_gpu_id (DatabaseReader *reader, gint64 global_id, WgValue ordinal)
{
  WgValue cuda_device[] = { wg_value_from_integer (get_process_id (global_id)), ordinal };

  if (memcmp (cuda_device, reader->last_cuda_device, sizeof cuda_device) != 0)
    {
      guint index = wg_tuples_find (reader->cuda_devices, cuda_device);

      memcpy (reader->last_cuda_device, cuda_device, sizeof cuda_device);
      reader->last_gpu_id = index != WG_NOT_FOUND ? g_array_index (reader->gpu_ids, WgValue, index) : ordinal;
    }
  return reader->last_gpu_id;
}

static gboolean
add_launch (DatabaseReader *reader, sqlite3_value **row, guint32 name)
{
  gint64 global_id = wg_sql_get_integer (row[GLOBAL_PID], 0);

  return wg_trace_add_launch (
      reader->trace, &(WgTraceLaunch){ wg_sql_get_time (row[START]), wg_sql_get_time (row[END]),
                                       get_correlation_id (row[CORRELATION_ID], global_id), name,
                                       find_gpu_id (reader, global_id, wg_sql_get_value (row[DEVICE_ID])),
                                       wg_sql_get_value (row[STREAM_ID]) });
}

static void
read_kernel (sqlite3_value **row, gpointer data)
{
  DatabaseReader *reader = data;

  if (add_launch (reader, row, get_name (reader, row[N_ACTIVITY_COLUMNS])))
    for (guint i = 0; i < G_N_ELEMENTS (launch_settings); i++)
      wg_builder_set_number (reader->launches, reader->first_setting_slot + i,
                             wg_sql_get_number (row[N_ACTIVITY_COLUMNS + 1 + i]));
}

static void
read_copy (sqlite3_value **row, gpointer data)
{
  DatabaseReader *reader = data;
  guint64 kind = wg_sql_get_integer (row[N_ACTIVITY_COLUMNS], 0);

  kind = kind < G_N_ELEMENTS (copy_directions) ? kind : 0;
  if (reader->copy_names[kind] == 0)
    {
      g_autofree char *name = g_strconcat ("CUDA memcpy ", copy_directions[kind], NULL);

      reader->copy_names[kind] = wg_trace_add_copy_name (reader->trace, wg_span_from_text (name));
    }
  if (add_launch (reader, row, reader->copy_names[kind]))
    wg_builder_set_number (
        reader->launches,
        wg_builder_add_metric (reader->launches, (WgMetric){ WG_METRIC_COPIED_BYTES, .unit = "B" }),
        wg_sql_get_number (row[N_ACTIVITY_COLUMNS + 1]));
}

static void
read_memset (sqlite3_value **row, gpointer data)
{
  DatabaseReader *reader = data;

  add_launch (reader, row, wg_trace_add_copy_name (reader->trace, wg_span_from_text ("CUDA memset")));
}

static void
read_graph_launch (sqlite3_value **row, gpointer data)
{
  DatabaseReader *reader = data;
  g_autofree char *name =
      g_strdup_printf ("CUDA graph %" G_GINT64_FORMAT, wg_sql_get_integer (row[N_ACTIVITY_COLUMNS], 0));

  reader->has_graph_launches |=
      add_launch (reader, row, wg_trace_add_name (reader->trace, wg_span_from_text (name)));
}

#define API_COLUMNS "start", "end", "globalTid", "nameId", "correlationId"

static void
read_api_call (sqlite3_value **row, gpointer data)
{
  DatabaseReader *reader = data;
  gint64 thread_id = wg_sql_get_integer (row[2], 0);

  wg_trace_add_range (reader->trace,
                      &(WgTraceRange){ wg_sql_get_time (row[START]), wg_sql_get_time (row[END]),
                                       get_correlation_id (row[4], thread_id), get_name (reader, row[3]),
                                       add_thread (reader, thread_id), WG_RANGE_API_CALL });
}

#define NVTX_COLUMNS "start", "end", "globalTid", "eventType", "text", "textId", "endGlobalTid"

static void
read_nvtx_event (sqlite3_value **row, gpointer data)
{
  DatabaseReader *reader = data;
  gint64 type = wg_sql_get_integer (row[3], 0), thread_id = wg_sql_get_integer (row[2], 0);
  WgTraceRange range = { wg_sql_get_time (row[START]), wg_sql_get_integer (row[END], WG_TRACE_OPEN_END),
                         WG_NO_CORRELATION, .type = WG_RANGE_ANNOTATION };

  if (type != NVTX_PUSH_POP && type != NVTX_START_END && type != NVTXT_PUSH_POP && type != NVTXT_START_END)
    return;
  range.name = wg_sql_is_integer (row[5]) ? get_name (reader, row[5])
                                          : wg_trace_add_name (reader->trace, wg_sql_get_text (row[4]));
  /* A range that ends on another thread belongs to neither, and is put on thread 0. */
  range.thread = wg_sql_get_integer (row[6], thread_id) == thread_id
                     ? add_thread (reader, thread_id)
                     : wg_trace_add_thread (reader->trace, get_process_id (thread_id), 0);
  wg_trace_add_range (reader->trace, &range);
}

static void
read_gpu_work (DatabaseReader *reader)
{
  WgDatabaseScanner *scanner = reader->scanner;

  reader->first_setting_slot = reader->launches->metrics->len;
  for (gsize i = 0; i < G_N_ELEMENTS (launch_settings); i++)
    wg_builder_add_metric (reader->launches,
                           (WgMetric){ launch_settings[i].name, .unit = launch_settings[i].unit,
                                       .aggregation = WG_AGGREGATION_MEDIAN });

  wg_database_scan (scanner, "TARGET_INFO_GPU", WG_NAMES ("id", "name"), 0, read_gpu, reader);
  wg_database_scan (scanner, "TARGET_INFO_CUDA_DEVICE", WG_NAMES ("pid", "cudaId", "gpuId"), 0,
                    read_cuda_device, reader);
  wg_database_scan (scanner, "CUPTI_ACTIVITY_KIND_KERNEL", WG_NAMES (KERNEL_COLUMNS), 2, read_kernel, reader);
  wg_database_scan (scanner, "CUPTI_ACTIVITY_KIND_MEMCPY", WG_NAMES (ACTIVITY_COLUMNS, "copyKind", "bytes"),
                    2, read_copy, reader);
  wg_database_scan (scanner, "CUPTI_ACTIVITY_KIND_MEMSET", WG_NAMES (ACTIVITY_COLUMNS), 2, read_memset,
                    reader);
  wg_database_scan (scanner, "CUPTI_ACTIVITY_KIND_GRAPH_TRACE", WG_NAMES (ACTIVITY_COLUMNS, "graphId"), 2,
                    read_graph_launch, reader);
  if (reader->has_graph_launches)
    wg_notes_add (
        reader->context->file->notes, 0,
        _ ("Each CUDA graph launch counts as one kernel. To see its kernels, profile with --cuda-graph-trace=node"));
}

static void
read_ranges (DatabaseReader *reader)
{
  wg_database_scan (reader->scanner, "NVTX_EVENTS", WG_NAMES (NVTX_COLUMNS), 4, read_nvtx_event, reader);
  wg_database_scan (reader->scanner, "CUPTI_ACTIVITY_KIND_RUNTIME", WG_NAMES (API_COLUMNS), 3, read_api_call,
                    reader);
}

/* Worker 0 reads the ranges and worker 1 the GPU work, each with its own element of @readers. */
static void
read_tables (guint worker, guint n_workers, gpointer readers)
{
  DatabaseReader *reader = (DatabaseReader *) readers + worker;

  wg_database_scan (reader->scanner, "StringIds", WG_NAMES ("id", "value"), 2, wg_string_table_insert_row,
                    reader->strings);
  if (worker == 0)
    read_ranges (reader);
  else
    read_gpu_work (reader);
}

static DatabaseReader
create_reader (WgReadContext *context, const char *path)
{
  WgTrace *trace = wg_trace_new (context, WG_ATTRIBUTE_BY_THREAD);

  return (DatabaseReader){ context,
                           wg_database_scanner_new (context, path),
                           trace,
                           wg_trace_get_launch_builder (trace),
                           wg_string_table_new (),
                           wg_tuples_new (2),
                           g_array_new (FALSE, FALSE, sizeof (WgValue)) };
}

static void
clear_reader (DatabaseReader *reader)
{
  wg_database_scanner_free (reader->scanner);
  wg_trace_free (reader->trace);
  wg_string_table_free (reader->strings);
  wg_tuples_free (reader->cuda_devices);
  g_array_unref (reader->gpu_ids);
}

void
wg_nsys_read_database (WgReadContext *context, const char *path)
{
  WgReadContext gpu_context = { .file = context->file, .progress = context->progress };
  DatabaseReader readers[] = { create_reader (context, path), create_reader (&gpu_context, path) };

  wg_run_workers (G_N_ELEMENTS (readers), read_tables, readers);
  if (gpu_context.error != NULL)
    wg_read_context_take_error (context, gpu_context.error);
  wg_trace_take_launches (readers[0].trace, readers[1].trace);
  clear_reader (&readers[1]);
  wg_trace_finish (readers[0].trace);
  wg_nsys_read_gpu_metrics (context, readers[0].scanner, readers[0].trace);
  clear_reader (&readers[0]);
}

static WgConfidence
detect_database (const WgProbe *probe)
{
  return wg_confidence_from_signature (wg_probe_has_entry (probe, "StringIds"));
}

static void
read_database (WgReadContext *context)
{
  wg_nsys_read_database (context, context->database_path);
}

const WgReader wg_nsys_database_reader = { "nsys-database", WG_CONTAINER_SQLITE, detect_database,
                                           read_database };
