/* Each replay pass samples some of the metrics, before, during and after its execution of the launch. The
 * passes are aligned at the start of the launch, so that they share records. */
#include "model/readers/ncu/report/time-series.h"

#include "model/data/record-copy.h"
#include "model/readers/ncu/metric-definitions.h"
#include "model/readers/ncu/report/values.h"

#define NAME_SUFFIX " (sampled)"
#define MAX_PASSES 256

/* In slot order. */
enum
{
  SLOT_TIME,
  SLOT_INTERVAL,
  N_TIME_SLOTS
};

typedef enum
{
  MARKER_WORKLOAD_START,
  MARKER_WORKLOAD_END,
  MARKER_CONTEXT_SWITCH, /* a few microseconds before the start; the only marker of reports before 2024 */
  N_MARKERS
} MarkerType;

/* Followed by the number of the pass. */
static const char *const marker_prefixes[N_MARKERS] = { "profiler__timestamp_workload_start_",
                                                        "profiler__timestamp_workload_end_",
                                                        "profiler__pmsampler_ctxsw_" };

typedef struct
{
  const char *name;
  WgProtobufMessage instances;
} SampledMetric;

/* Timestamps in nanoseconds. */
typedef struct
{
  guint64 start, end;
} TimeSpan;

struct WgNcuTimeSeries
{
  WgReadContext *context;
  WgBuilder *builder;
  GArray *launch_records; /* guint32, per sample: the record of the launch table */
  double elapsed_ns;      /* the total of the previous launches */
  /* the current launch */
  GArray *metrics;            /* SampledMetric */
  GArray *markers[N_MARKERS]; /* guint64 timestamps */
  guint64 interval_ns;        /* the shortest of all passes; 0 if it is unknown */
  double launch_ns;
};

WgNcuTimeSeries *
wg_ncu_time_series_new (WgReadContext *context)
{
  WgNcuTimeSeries series = { context, wg_builder_new (&wg_samples_schema, (WgDialect){ 0 }),
                             g_array_new (FALSE, FALSE, sizeof (guint32)),
                             .metrics = g_array_new (FALSE, FALSE, sizeof (SampledMetric)) };

  for (int i = 0; i < N_MARKERS; i++)
    series.markers[i] = g_array_new (FALSE, FALSE, sizeof (guint64));
  wg_builder_add_metric (series.builder,
                         (WgMetric){ WG_METRIC_SAMPLE_TIME, .unit = "s", .aggregation = WG_AGGREGATION_MIN });
  wg_builder_add_metric (series.builder, (WgMetric){ WG_METRIC_SAMPLE_INTERVAL, .unit = "s" });
  return g_memdup2 (&series, sizeof series);
}

void
wg_ncu_time_series_free (WgNcuTimeSeries *series)
{
  g_clear_pointer (&series->builder, wg_builder_free);
  g_array_unref (series->launch_records);
  g_array_unref (series->metrics);
  for (int i = 0; i < N_MARKERS; i++)
    g_array_unref (series->markers[i]);
  g_free (series);
}

static void
read_intervals (WgNcuTimeSeries *series, WgProtobufMessage instances)
{
  WgNcuInstance instance;

  while (wg_ncu_next_instance (&instances, &instance))
    {
      double interval_ns = wg_ncu_field_to_finite_number (&instance.value);

      if (interval_ns >= 1 && interval_ns <= G_MAXUINT32
          && (series->interval_ns == 0 || interval_ns < (double) series->interval_ns))
        series->interval_ns = (guint64) interval_ns;
    }
}

gboolean
wg_ncu_time_series_add_metric (WgNcuTimeSeries *series, const char *name, WgProtobufMessage instances)
{
  WgProtobufMessage remaining = instances;
  WgNcuInstance first;

  if (g_str_equal (name, "profiler__pmsampler_interval_time"))
    {
      read_intervals (series, instances);
      return TRUE;
    }
  if (!wg_ncu_next_instance (&remaining, &first) || first.key.integer <= WG_NCU_MAX_ADDRESS)
    return FALSE;
  for (int i = 0; i < N_MARKERS; i++)
    if (g_str_has_prefix (name, marker_prefixes[i]) && series->markers[i]->len < MAX_PASSES)
      g_array_append_val (series->markers[i], first.key.integer);
  if (!g_str_has_prefix (name, "profiler__"))
    g_array_append_vals (series->metrics, &(SampledMetric){ name, instances }, 1);
  return TRUE;
}

static TimeSpan
find_sampled_span (WgProtobufMessage instances)
{
  TimeSpan span = { G_MAXUINT64, 0 };
  WgNcuInstance instance;

  while (wg_ncu_next_instance (&instances, &instance))
    span = (TimeSpan){ MIN (span.start, instance.key.integer), MAX (span.end, instance.key.integer) };
  return span;
}

/* Passes do not overlap in time, so a marker within @pass belongs to it. */
static guint64
find_marker (const WgNcuTimeSeries *series, MarkerType type, TimeSpan pass, guint64 default_time)
{
  for (guint i = 0; i < series->markers[type]->len; i++)
    {
      guint64 time = g_array_index (series->markers[type], guint64, i);

      if (time >= pass.start && time <= pass.end)
        return time;
    }
  return default_time;
}

static TimeSpan
find_launch_span (const WgNcuTimeSeries *series, TimeSpan pass)
{
  return (TimeSpan){ find_marker (series, MARKER_WORKLOAD_START, pass,
                                  find_marker (series, MARKER_CONTEXT_SWITCH, pass, pass.start)),
                     find_marker (series, MARKER_WORKLOAD_END, pass, pass.end) };
}

/* Returns the record of the sample @index of the current launch, or WG_NOT_FOUND if the table is too large.
 * @indices has the indices of the launch's records. */
static guint
add_sample (WgNcuTimeSeries *series, WgTuples *indices, double index)
{
  WgBuilder *builder = series->builder;
  guint first_record = builder->n_records - indices->length;
  guint record =
      first_record + wg_tuples_add (indices, (WgValue[]){ wg_value_from_integer ((gint64) index) });
  double interval_ns = (double) series->interval_ns;

  if (record < builder->n_records)
    return record;
  wg_builder_append_record (builder);
  wg_builder_set_number (builder, SLOT_TIME, (series->elapsed_ns + index * interval_ns) / 1e9);
  wg_builder_set_number (builder, SLOT_INTERVAL, interval_ns / 1e9);
  series->launch_ns = MAX (series->launch_ns, (index + 1) * interval_ns);
  return wg_read_context_check_size (series->context, builder) ? record : WG_NOT_FOUND;
}

/* A timestamp is the start of its sample. Samples that do not overlap the launch would dilute every mean. */
static void
read_samples (WgNcuTimeSeries *series, SampledMetric metric, WgTuples *indices)
{
  TimeSpan launch = find_launch_span (series, find_sampled_span (metric.instances));
  guint slot = wg_builder_add_metric (series->builder, (WgMetric){ metric.name });
  guint64 origin = 0;
  WgNcuInstance instance;

  if (slot < N_TIME_SLOTS || !wg_read_context_check_size (series->context, series->builder))
    return;
  while (wg_ncu_next_instance (&metric.instances, &instance))
    {
      guint64 time = instance.key.integer;
      guint record;

      if (time > launch.end || time < origin
          || (time < launch.start && launch.start - time >= series->interval_ns))
        continue;
      origin = origin != 0 ? origin : time;
      record = add_sample (series, indices,
                           fmin (round ((double) (time - origin) / (double) series->interval_ns), G_MAXINT));
      if (record == WG_NOT_FOUND)
        return;
      wg_builder_get_array (series->builder, slot, WG_ARRAY_VALUES)[record] =
          wg_ncu_field_to_finite_number (&instance.value);
    }
}

/* GPUs before Ampere sample at an interval in cycles, so the interval in time must be measured. */
static guint64
measure_interval (WgProtobufMessage instances)
{
  TimeSpan span = find_sampled_span (instances);
  guint64 n_samples = 0;
  WgNcuInstance instance;

  while (wg_ncu_next_instance (&instances, &instance))
    n_samples++;
  return n_samples > 1 ? MAX ((span.end - span.start) / (n_samples - 1), 1) : 1;
}

void
wg_ncu_time_series_end_launch (WgNcuTimeSeries *series, guint record)
{
  g_autoptr (WgTuples) indices = series->metrics->len > 0 ? wg_tuples_new (1) : NULL;

  for (guint i = 0; i < series->metrics->len && series->context->error == NULL; i++)
    {
      SampledMetric metric = g_array_index (series->metrics, SampledMetric, i);

      if (series->interval_ns == 0)
        series->interval_ns = measure_interval (metric.instances);
      read_samples (series, metric, indices);
    }
  while (series->launch_records->len < series->builder->n_records)
    g_array_append_val (series->launch_records, record);

  series->elapsed_ns += series->launch_ns;
  series->launch_ns = 0;
  series->interval_ns = 0;
  g_array_set_size (series->metrics, 0);
  for (int i = 0; i < N_MARKERS; i++)
    g_array_set_size (series->markers[i], 0);
}

/* The launch table has the total of some series under the raw name, which the series then cannot use. */
static void
define_metric (WgTable *table, WgMetric *metric, const WgNcuLabels *labels, const WgTable *launches)
{
  const char *raw_name = metric->name, *label = wg_ncu_labels_find_series_label (labels, raw_name);
  WgMetricDefinition definition = wg_ncu_define_metric (raw_name, NULL);
  g_autofree char *suffixed_raw_name = g_strconcat (raw_name, NAME_SUFFIX, NULL);
  g_autofree char *name = g_strconcat (label != NULL ? label : raw_name, NAME_SUFFIX, NULL);

  *metric = wg_metric_intern ((WgMetric){
      wg_table_find_column (table, name) == NULL ? name : suffixed_raw_name,
      wg_table_find_column (launches, raw_name) == NULL ? raw_name : suffixed_raw_name, definition.unit,
      .aggregation =
          definition.aggregation == WG_AGGREGATION_SUM ? WG_AGGREGATION_SUM : WG_AGGREGATION_MEAN });
}

void
wg_ncu_time_series_finish (WgNcuTimeSeries *series, const WgNcuLabels *labels, const WgTable *launches)
{
  WgTable *table = wg_builder_finish (g_steal_pointer (&series->builder));
  WgKey key = wg_table_pack_key (table, (const guint32 *) series->launch_records->data, launches->n_records);

  for (guint i = N_TIME_SLOTS; i < table->columns->len; i++)
    define_metric (table, &wg_table_get_column (table, i)->metric, labels, launches);
  wg_table_copy_dimensions (
      table, key, launches, NULL,
      WG_NAMES (WG_DIMENSION_ID, WG_DIMENSION_SYMBOL, WG_DIMENSION_DEVICE, WG_DIMENSION_STREAM));
  wg_read_context_add_table (series->context, table);
}
