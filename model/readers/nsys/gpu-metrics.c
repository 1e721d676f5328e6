#include "model/readers/nsys/gpu-metrics.h"

#include "model/data/standard-names.h"

/* The lowest byte of a type ID is the index of the GPU. */
#define GPU_INDEX_MASK 0xff

typedef struct
{
  WgReadContext *context;
  WgTrace *trace;
  WgBuilder *builder;
  WgTuples *counters; /* (type ID, metric ID) */
  GArray *slots;      /* guint, parallel to counters */
  WgTuples *samples;  /* (type ID, timestamp) of each record */
  guint time_slot, gpu_slot;
} MetricsReader;

static void
read_counter (sqlite3_value **row, gpointer data)
{
  MetricsReader *reader = data;
  const char *name =
      wg_trace_get_name_text (reader->trace, wg_trace_add_name (reader->trace, wg_sql_get_text (row[2])));
  WgMetric metric = { name, .unit = g_str_has_suffix (name, "%]") ? "%" : "",
                      .aggregation = WG_AGGREGATION_MEAN };

  if (name[0] != '\0'
      && wg_tuples_add (reader->counters, (WgValue[]){ wg_sql_get_value (row[0]), wg_sql_get_value (row[1]) })
             == reader->slots->len)
    g_array_append_vals (reader->slots, (guint[]){ wg_builder_add_metric (reader->builder, metric) }, 1);
  wg_read_context_check_size (reader->context, reader->builder);
}

static void
read_value (sqlite3_value **row, gpointer data)
{
  MetricsReader *reader = data;
  WgBuilder *builder = reader->builder;
  guint counter =
      wg_tuples_find (reader->counters, (WgValue[]){ wg_sql_get_value (row[0]), wg_sql_get_value (row[1]) });
  guint record;

  if (counter == WG_NOT_FOUND || !wg_sql_is_integer (row[2]))
    return;
  record =
      wg_tuples_add (reader->samples, (WgValue[]){ wg_sql_get_value (row[0]), wg_sql_get_value (row[2]) });
  if (record == builder->n_records)
    {
      wg_builder_append_record (builder);
      wg_builder_set_value (builder, reader->gpu_slot,
                            wg_value_from_integer (wg_sql_get_integer (row[0], 0) & GPU_INDEX_MASK));
      wg_builder_set_number (builder, reader->time_slot,
                             (wg_sql_get_number (row[2]) - (double) wg_trace_get_origin (reader->trace))
                                 / 1e9);
      wg_read_context_check_size (reader->context, builder);
    }
  wg_builder_get_array (builder, g_array_index (reader->slots, guint, counter), WG_ARRAY_VALUES)[record] =
      wg_sql_get_number (row[3]);
}

void
wg_nsys_read_gpu_metrics (WgReadContext *context, WgDatabaseScanner *scanner, WgTrace *trace)
{
  g_autoptr (WgTuples) counters = wg_tuples_new (2), samples = wg_tuples_new (2);
  g_autoptr (GArray) slots = g_array_new (FALSE, FALSE, sizeof (guint));
  MetricsReader reader = { context,  trace, wg_builder_new (&wg_samples_schema, (WgDialect){ 0 }),
                           counters, slots, samples };

  reader.gpu_slot = wg_builder_add_dimension (reader.builder, "gpu");
  reader.time_slot = wg_builder_add_metric (
      reader.builder, (WgMetric){ WG_METRIC_SAMPLE_TIME, .unit = "s", .aggregation = WG_AGGREGATION_MIN });
  wg_database_scan (scanner, "TARGET_INFO_GPU_METRICS", WG_NAMES ("typeId", "metricId", "metricName"), 0,
                    read_counter, &reader);
  wg_database_scan (scanner, "GPU_METRICS", WG_NAMES ("typeId", "metricId", "timestamp", "value"), 0,
                    read_value, &reader);
  wg_read_context_add_table (context, wg_builder_finish (reader.builder));
}
