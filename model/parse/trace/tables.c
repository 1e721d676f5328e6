/* Builds the tables of a trace: kernels, ranges and source lines. */
#include <glib/gi18n.h>

#include "model/base/parallel.h"
#include "model/data/standard-names.h"
#include "model/parse/trace/launch-labels.h"
#include "model/parse/trace/trace-private.h"

static const char *const call_dimension_names[WG_N_CALL_DIMENSIONS] = {
  WG_DIMENSION_API_CALL,    WG_DIMENSION_OPERATOR, WG_DIMENSION_RANGE,
  WG_DIMENSION_RANGE_PATH,  WG_DIMENSION_STEP,     WG_DIMENSION_SOURCE_FILE,
  WG_DIMENSION_SOURCE_LINE, WG_DIMENSION_PROCESS,  WG_DIMENSION_THREAD,
};

static const char *const range_type_names[WG_N_RANGE_TYPES] = { "step", "annotation", "python", "operator",
                                                                "api" };

static double
convert_to_seconds (gint64 nanoseconds)
{
  return (double) nanoseconds / 1e9;
}

/* Adds a column of zeros. */
static double *
add_time_column (WgTable *table, const char *name, WgAggregation aggregation)
{
  double *values = wg_table_take_block (table, g_new0 (double, table->n_records));

  wg_table_set_column (table, (WgColumn){ { name, .unit = "s", .aggregation = aggregation }, values });
  return values;
}

/* Adds a dimension whose values are missing, and returns its dictionary. */
static WgValue *
add_dimension (WgTable *table, const char *name, WgKey key)
{
  WgValue *values = wg_table_take_block (table, g_new0 (WgValue, key.n_codes));

  wg_table_set_dimension (table, (WgDimension){ name, key, values });
  return values;
}

/* Adds one dimension for each element of @tuples that has a value. @codes has a tuple index for each record.
 */
static void
add_tuple_dimensions (WgTable *table, const char *const *names, const WgTuples *tuples, const guint32 *codes)
{
  WgKey key = wg_table_pack_key (table, codes, tuples->length);

  for (guint i = 0; i < tuples->width; i++)
    {
      WgValue *values = NULL;

      for (guint code = 0; code < tuples->length; code++)
        if (wg_tuples_get (tuples, code)[i] != WG_VALUE_MISSING)
          {
            values = values != NULL ? values : add_dimension (table, names[i], key);
            values[code] = wg_tuples_get (tuples, code)[i];
          }
    }
}

static void
add_call_fields (const WgTrace *trace, const WgAttribution *attribution, WgTable *table)
{
  const WgPendingLaunch *launches = (const WgPendingLaunch *) trace->launches->data;
  g_autofree guint32 *codes = g_new0 (guint32, table->n_records);
  double *launch_starts = add_time_column (table, WG_METRIC_LAUNCH_START, WG_AGGREGATION_MIN);
  WgValue *parents;

  for (guint i = 0; i < table->n_records; i++)
    {
      const WgCall *call = &attribution->calls[launches[i].call];

      codes[i] = call->dimensions;
      launch_starts[i] =
          call->range != WG_NO_RANGE
              ? convert_to_seconds (wg_trace_get_range (trace, call->range)->start - trace->min_time)
              : NAN;
    }
  add_tuple_dimensions (table, call_dimension_names, attribution->dimensions, codes);

  for (guint i = 0; i < table->n_records; i++)
    codes[i] = launches[i].call;
  parents = add_dimension (table, WG_DIMENSION_PARENT_RECORD,
                           wg_table_pack_key (table, codes, trace->correlation_ids->n_ids + 1));
  for (guint i = 0; i <= trace->correlation_ids->n_ids; i++)
    if (attribution->calls[i].range != WG_NO_RANGE)
      parents[i] = wg_value_from_integer (attribution->calls[i].range + 1);
}

static WgTable *
build_kernels_table (WgTrace *trace, const WgAttribution *attribution)
{
  double *starts = wg_builder_get_array (trace->builder, trace->start_slot, WG_ARRAY_VALUES);
  WgTable *table;

  for (guint i = 0; i < trace->launches->len; i++)
    starts[i] =
        convert_to_seconds (g_array_index (trace->launches, WgPendingLaunch, i).start - trace->min_time);
  table = wg_builder_finish (g_steal_pointer (&trace->builder));
  wg_trace_name_devices (trace, table);
  wg_trace_classify_symbols (table);
  if (attribution->dimensions->length > 1)
    add_call_fields (trace, attribution, table);
  return table;
}

/* In these functions, @codes is scratch space with one element per range. */

static void
add_label_dimensions (const WgTrace *trace, WgTable *table, guint32 *codes)
{
  WgValue *values;

  for (guint i = 0; i < table->n_records; i++)
    codes[i] = wg_trace_get_range (trace, i)->name;
  values = add_dimension (table, WG_DIMENSION_RANGE, wg_table_pack_key (table, codes, trace->names->len));
  for (guint i = 0; i < table->n_records; i++)
    values[codes[i]] = wg_trace_get_name (trace, codes[i])->text;

  for (guint i = 0; i < table->n_records; i++)
    codes[i] = wg_trace_get_range (trace, i)->type;
  values = add_dimension (table, WG_DIMENSION_RANGE_TYPE, wg_table_pack_key (table, codes, WG_N_RANGE_TYPES));
  for (guint i = 0; i < table->n_records; i++)
    if (values[codes[i]] == WG_VALUE_MISSING)
      values[codes[i]] = wg_value_from_text (range_type_names[codes[i]]);

  for (guint i = 0; i < table->n_records; i++)
    codes[i] = wg_trace_get_range (trace, i)->thread;
  add_tuple_dimensions (table, WG_NAMES (WG_DIMENSION_PROCESS, WG_DIMENSION_THREAD), trace->threads, codes);
}

static void
add_tree_dimensions (const WgTrace *trace, const guint32 *parents, WgTable *table, guint32 *codes)
{
  g_autofree guint32 *parent_codes = g_new0 (guint32, table->n_records);
  guint n_codes = 1;
  WgValue *values, *names;
  WgKey key;

  for (guint i = 0; i < table->n_records; i++)
    {
      codes[i] = parents[i] != WG_NO_RANGE ? codes[parents[i]] + 1 : 0;
      n_codes = MAX (n_codes, codes[i] + 1);
    }
  values = add_dimension (table, WG_DIMENSION_DEPTH, wg_table_pack_key (table, codes, n_codes));
  for (guint depth = 0; depth < n_codes; depth++)
    values[depth] = wg_value_from_integer (depth);

  n_codes = 1;
  for (guint i = 0; i < table->n_records; i++)
    {
      if (parents[i] != WG_NO_RANGE && parent_codes[parents[i]] == 0)
        parent_codes[parents[i]] = n_codes++;
      codes[i] = parents[i] != WG_NO_RANGE ? parent_codes[parents[i]] : 0;
    }
  key = wg_table_pack_key (table, codes, n_codes);
  values = add_dimension (table, WG_DIMENSION_PARENT_RECORD, key);
  names = add_dimension (table, WG_DIMENSION_PARENT, key);
  for (guint i = 0; i < table->n_records; i++)
    if (parent_codes[i] != 0)
      {
        values[parent_codes[i]] = wg_value_from_integer (i + 1);
        names[parent_codes[i]] = wg_trace_get_name (trace, wg_trace_get_range (trace, i)->name)->text;
      }
}

/* Adds the GPU time of the launches in each range, including those in its descendants. */
static void
add_gpu_durations (const WgTrace *trace, const WgAttribution *attribution, const WgTable *kernels,
                   WgTable *table)
{
  const double *durations = wg_table_find_values (kernels, WG_METRIC_DURATION);
  double *totals = add_time_column (table, WG_METRIC_RANGE_GPU_DURATION, WG_AGGREGATION_SUM);

  for (guint i = 0; i < kernels->n_records; i++)
    {
      const WgCall *call = &attribution->calls[g_array_index (trace->launches, WgPendingLaunch, i).call];

      if (call->range != WG_NO_RANGE)
        totals[call->range] += round (durations[i] * 1e9);
      if (call->foreign_range != WG_NO_RANGE)
        totals[call->foreign_range] += round (durations[i] * 1e9);
    }
  for (guint i = table->n_records; i-- > 0;)
    {
      if (attribution->parents[i] != WG_NO_RANGE)
        totals[attribution->parents[i]] += totals[i];
      totals[i] /= 1e9;
    }
}

static void
add_cpu_times (const WgTrace *trace, const guint32 *parents, WgTable *table)
{
  double *starts = add_time_column (table, WG_METRIC_RANGE_START, WG_AGGREGATION_MIN);
  double *durations = add_time_column (table, WG_METRIC_RANGE_DURATION, WG_AGGREGATION_SUM);
  double *self_durations = add_time_column (table, WG_METRIC_SELF_DURATION, WG_AGGREGATION_SUM);

  /* Children follow their parent, so in reverse order self_durations[i] holds the nanoseconds of all
   * children. */
  for (guint i = table->n_records; i-- > 0;)
    {
      const WgTraceRange *range = wg_trace_get_range (trace, i);
      double nanoseconds = (double) (range->end - range->start);

      starts[i] = convert_to_seconds (range->start - trace->min_time);
      durations[i] = nanoseconds / 1e9;
      self_durations[i] = MAX (nanoseconds - self_durations[i], 0) / 1e9;
      if (parents[i] != WG_NO_RANGE)
        self_durations[parents[i]] += nanoseconds;
    }
}

static WgTable *
build_ranges_table (const WgTrace *trace, const WgAttribution *attribution)
{
  WgTable *table = wg_table_new (&wg_ranges_schema, trace->ranges->len);
  guint32 *codes = g_new0 (guint32, table->n_records);

  add_label_dimensions (trace, table, codes);
  add_tree_dimensions (trace, attribution->parents, table, codes);
  g_free (codes);
  add_cpu_times (trace, attribution->parents, table);
  return table;
}

/* Returns the launches as records of source lines, in the same storage. They retain their start times and
 * dimensions, so that every selection of launches also applies to lines. */
static WgTable *
build_lines_table (WgTable *kernels)
{
  WgTable *table = wg_table_copy (kernels);

  table->schema = &wg_lines_schema;
  g_array_set_size (table->columns, 0);
  wg_table_set_column (table, (WgColumn){ { WG_METRIC_GPU_TIME, .unit = "s" },
                                          wg_table_find_values (kernels, WG_METRIC_DURATION) });
  wg_table_set_column (table, *wg_table_find_column (kernels, WG_METRIC_START));
  wg_table_set_column (table, *wg_table_find_column (kernels, WG_METRIC_LAUNCH_START));
  wg_table_remove_field (table, WG_DIMENSION_PARENT_RECORD);
  return table;
}

/* Lists the source files of @lines, so that they are looked up near the trace. */
static void
list_missing_sources (const WgTable *lines, GArray *sources)
{
  const WgDimension *files = wg_table_find_dimension (lines, WG_DIMENSION_SOURCE_FILE);
  const WgDimension *numbers = wg_table_find_dimension (lines, WG_DIMENSION_SOURCE_LINE);
  g_autoptr (WgTuples) names = wg_tuples_new (1);

  /* Both dimensions have the same key. */
  for (guint code = 0; code < files->key.n_codes; code++)
    {
      WgSourceFile added = { files->values[code] }, *source;
      guint index;

      if (added.name == WG_VALUE_MISSING)
        continue;
      index = wg_tuples_add (names, &added.name);
      if (index == sources->len)
        g_array_append_val (sources, added);
      source = &g_array_index (sources, WgSourceFile, index);
      source->last_line = MAX (source->last_line, wg_value_to_integer (numbers->values[code]));
    }
}

static void
add_notes (const WgTrace *trace)
{
  GArray *notes = trace->context->file->notes;

  if (trace->n_invalid_events > 0)
    wg_notes_add (notes, 0, _ ("Events skipped because their start or end time is invalid: %u"),
                  trace->n_invalid_events);
  if (trace->n_name_bytes > WG_MAX_TRACE_NAME_BYTES)
    wg_notes_add (notes, 0,
                  _ ("The distinct names exceed %u MiB, so later events are counted without their names"),
                  (guint) (WG_MAX_TRACE_NAME_BYTES >> 20));
}

typedef struct
{
  WgTrace *trace;
  const WgAttribution *attribution;
  WgTable *kernels, *ranges;
} TablesJob;

static void
build_table (guint worker, guint n_workers, gpointer data)
{
  TablesJob *job = data;

  if (worker == 0)
    job->ranges = build_ranges_table (job->trace, job->attribution);
  else
    job->kernels = build_kernels_table (job->trace, job->attribution);
}

WgTable *
wg_trace_finish (WgTrace *trace)
{
  g_auto (WgAttribution) attribution = { NULL };
  g_autoptr (WgTable) kernels = NULL;
  TablesJob job = { trace, &attribution };

  if (!wg_read_context_check_size (trace->context, trace->builder))
    return NULL;
  wg_trace_attribute_launches (trace, &attribution);
  wg_run_workers (2, build_table, &job);
  kernels = job.kernels;
  /* Frees the largest array before the last column is allocated, which lowers the peak memory use. */
  g_free (g_array_steal (trace->ranges, NULL));
  if (attribution.dimensions->length > 1)
    add_gpu_durations (trace, &attribution, kernels, job.ranges);

  wg_read_context_add_table (trace->context, wg_table_ref (kernels));
  wg_read_context_add_table (trace->context, job.ranges);
  if (wg_table_has_values (kernels, WG_DIMENSION_SOURCE_FILE))
    {
      WgTable *lines = build_lines_table (kernels);

      list_missing_sources (lines, trace->context->file->missing_sources);
      wg_read_context_add_table (trace->context, lines);
    }
  add_notes (trace);
  return kernels->n_records > 0 ? kernels : NULL;
}
