#include "model/analysis/step-times.h"

#include "model/analysis/busy-time.h"
#include "model/query/filter.h"
#include "model/study/selection-source.h"

/* Traces have a resolution of one nanosecond. */
#define HALF_NANOSECOND 0.5e-9

gboolean
wg_table_has_activities (const WgTable *table)
{
  return wg_table_is_trace (table) && wg_table_find_dimension (table, WG_DIMENSION_ACTIVITY) != NULL;
}

gboolean
wg_study_has_activities (const WgStudy *study)
{
  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_has_activities (wg_study_get_table (study, i)))
      return TRUE;
  return FALSE;
}

static WgValue
get_record_value (const WgTable *table, const char *dimension, guint record)
{
  return wg_dimension_get_value (wg_table_find_dimension (table, dimension), record);
}

/* Returns the latest end of the records of @table, or -INFINITY if @table is NULL. */
static double
find_last_end (const WgTable *table, const char *start_metric, const char *duration_metric)
{
  const double *starts = table != NULL ? wg_table_find_values (table, start_metric) : NULL;
  const double *durations = table != NULL ? wg_table_find_values (table, duration_metric) : NULL;
  double end = -INFINITY;

  for (guint i = 0; starts != NULL && i < table->n_records; i++)
    if (starts[i] + durations[i] > end)
      end = starts[i] + durations[i];
  return end;
}

/* Appends the outermost ranges of @type that have the same value of @dimension as @launch. */
static void
append_outermost_ranges (GArray *steps, WgStepTimes step, const char *type, const char *dimension,
                         guint launch)
{
  const WgDimension *types = wg_table_find_dimension (step.ranges, WG_DIMENSION_RANGE_TYPE);
  const WgDimension *owners = wg_table_find_dimension (step.ranges, dimension);
  const double *starts = wg_table_find_values (step.ranges, WG_METRIC_RANGE_START);
  const double *durations = wg_table_find_values (step.ranges, WG_METRIC_RANGE_DURATION);
  const double *gpu_times = wg_table_find_values (step.ranges, WG_METRIC_RANGE_GPU_DURATION);
  WgValue type_value = wg_value_from_text (type), owner = get_record_value (step.launches, dimension, launch);
  gboolean requires_gpu_time = gpu_times != NULL && !g_str_equal (type, "step");

  step.end = -INFINITY;
  for (guint i = 0; i < step.ranges->n_records; i++)
    if (wg_dimension_get_value (types, i) == type_value && wg_dimension_get_value (owners, i) == owner
        && starts[i] + durations[i] > step.end + HALF_NANOSECOND && (!requires_gpu_time || gpu_times[i] > 0))
      {
        step.number++;
        step.name = get_record_value (step.ranges, WG_DIMENSION_RANGE, i);
        step.record = i;
        step.start = starts[i];
        step.end = starts[i] + durations[i];
        g_array_append_val (steps, step);
      }
}

/* Returns the last of @steps that starts at or before @time, or the first. */
static WgStepTimes *
find_step (const GArray *steps, double time)
{
  guint first = 0;

  for (guint end = steps->len; first + 1 < end;)
    {
      guint middle = first + (end - first) / 2;

      if (g_array_index (steps, WgStepTimes, middle).start <= time)
        first = middle;
      else
        end = middle;
    }
  return &g_array_index (steps, WgStepTimes, first);
}

/* Changes the times of @steps from those of their ranges to those on the device that ran @records. */
static void
extend_steps (GArray *steps, const WgTable *launches, const GArray *records)
{
  const double *starts = wg_table_find_values (launches, WG_METRIC_START);
  const double *durations = wg_table_find_values (launches, WG_METRIC_DURATION);
  const double *call_starts = wg_table_find_values (launches, WG_METRIC_LAUNCH_START);
  g_autofree double *gpu_ends = g_new0 (double, steps->len);
  double previous_end = -INFINITY;

  for (guint i = 0; call_starts != NULL && steps->len > 0 && i < records->len; i++)
    {
      guint record = g_array_index (records, guint32, i);
      const WgStepTimes *step = find_step (steps, call_starts[record]);

      if (call_starts[record] >= step->start && call_starts[record] <= step->end)
        gpu_ends[step->number - 1] = MAX (gpu_ends[step->number - 1], starts[record] + durations[record]);
    }
  for (guint i = 0; i < steps->len; i++)
    {
      WgStepTimes *step = &g_array_index (steps, WgStepTimes, i);

      step->start = MAX (step->start, previous_end);
      previous_end = step->end = MAX (MAX (step->end, gpu_ends[i]), step->start);
    }
}

/* Returns the steps of the device that ran @records, preceded by @trace_total. */
static GArray *
list_steps (WgStepTimes trace_total, const GArray *records)
{
  const WgDimension *range_names = wg_table_find_dimension (trace_total.launches, WG_DIMENSION_RANGE);
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (WgStepTimes));
  guint first = 0;

  while (first < records->len
         && wg_dimension_get_value (range_names, g_array_index (records, guint32, first)) == WG_VALUE_MISSING)
    first++;
  if (trace_total.ranges != NULL && first < records->len)
    {
      guint launch = g_array_index (records, guint32, first);

      append_outermost_ranges (steps, trace_total, "step", WG_DIMENSION_PROCESS, launch);
      if (steps->len == 0)
        append_outermost_ranges (steps, trace_total, "annotation", WG_DIMENSION_THREAD, launch);
      extend_steps (steps, trace_total.launches, records);
    }
  return g_array_prepend_val (steps, trace_total);
}

double
wg_round_to_nanoseconds (double seconds)
{
  return MAX (round (seconds * 1e9), 0) / 1e9;
}

static void
measure_steps (GArray *steps, const WgTable *launches, const GArray *records, const WgFilter *filter)
{
  const WgDimension *activities = wg_table_find_dimension (launches, WG_DIMENSION_ACTIVITY);
  const double *starts = wg_table_find_values (launches, WG_METRIC_START);
  const double *durations = wg_table_find_values (launches, WG_METRIC_DURATION);
  WgValue communication = wg_value_from_text ("communication"), copy = wg_value_from_text ("copy");
  /* For each activity: its intervals, and their union with those of the earlier activities. */
  GArray *own[WG_ACTIVITY_IDLE], *cumulative[WG_ACTIVITY_IDLE];

  for (WgActivity activity = 0; activity < WG_ACTIVITY_IDLE; activity++)
    {
      own[activity] = wg_busy_intervals_new ();
      cumulative[activity] = wg_busy_intervals_new ();
    }
  for (guint i = 0; i < records->len; i++)
    {
      guint record = g_array_index (records, guint32, i);
      WgValue value = wg_dimension_get_value (activities, record);
      WgActivity activity = !wg_filter_matches_record (filter, record) ? WG_ACTIVITY_UNSELECTED
                            : value == communication                   ? WG_ACTIVITY_COMMUNICATION
                            : value == copy                            ? WG_ACTIVITY_COPY
                                                                       : WG_ACTIVITY_COMPUTE;

      wg_busy_intervals_add (own[activity], starts[record], starts[record] + durations[record]);
      for (; activity < WG_ACTIVITY_IDLE; activity++)
        wg_busy_intervals_add (cumulative[activity], starts[record], starts[record] + durations[record]);
    }
  for (guint i = 0; i < steps->len; i++)
    {
      WgStepTimes *step = &g_array_index (steps, WgStepTimes, i);
      double busy_time = 0;

      for (WgActivity activity = 0; activity < WG_ACTIVITY_IDLE; activity++)
        {
          double time = wg_busy_intervals_measure (cumulative[activity], step->start, step->end) - busy_time;

          step->times[activity] = wg_round_to_nanoseconds (time);
          step->overlapped_times[activity] = wg_round_to_nanoseconds (
              wg_busy_intervals_measure (own[activity], step->start, step->end) - time);
          busy_time += time;
        }
      step->times[WG_ACTIVITY_IDLE] = wg_round_to_nanoseconds (step->end - step->start - busy_time);
    }
  for (WgActivity activity = 0; activity < WG_ACTIVITY_IDLE; activity++)
    {
      g_array_unref (own[activity]);
      g_array_unref (cumulative[activity]);
    }
}

static void
append_table_steps (GArray *all_steps, const WgStudy *study, const WgTable *launches, const WgFilter *filter,
                    const WgFilter *partition_filter)
{
  g_autoptr (GArray) devices = wg_trace_list_device_launches (launches);
  WgValue run = wg_table_get_run_name (launches);
  /* Time 0 is the first event of the trace. */
  WgStepTimes trace_total = { launches, wg_study_find_ranges_table (study, run), run };

  trace_total.end =
      fmax (find_last_end (launches, WG_METRIC_START, WG_METRIC_DURATION),
            find_last_end (trace_total.ranges, WG_METRIC_RANGE_START, WG_METRIC_RANGE_DURATION));
  for (guint i = 0; i < devices->len; i++)
    {
      const WgDeviceLaunches *device = &g_array_index (devices, WgDeviceLaunches, i);
      g_autoptr (GArray) steps = NULL;

      if (!wg_filter_matches_record (partition_filter, g_array_index (device->records, guint32, 0)))
        continue;
      trace_total.device = device->device;
      steps = list_steps (trace_total, device->records);
      measure_steps (steps, launches, device->records, filter);
      g_array_append_vals (all_steps, steps->data, steps->len);
    }
}

static int
compare_step_numbers (gconstpointer a, gconstpointer b)
{
  const WgStepTimes *first = a, *second = b;

  if (first->number != second->number)
    return first->number < second->number ? -1 : 1;
  return first->launches != second->launches ? wg_table_compare_ranks (first->launches, second->launches) : 0;
}

GArray *
wg_study_compute_step_times (const WgStudy *study, const WgSelection *where)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (WgStepTimes));
  g_autoptr (WgSelection) partitions = wg_selection_new ();

  for (guint i = 0; i < wg_selection_get_count (where); i++)
    if (wg_selection_get_predicate (where, i)->width == 1
        && wg_predicate_constrains_partition (wg_selection_get_predicate (where, i)))
      g_ptr_array_add (partitions->predicates, wg_predicate_ref (wg_selection_get_predicate (where, i)));
  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_has_activities (wg_study_get_table (study, i)))
      {
        const WgTable *table = wg_study_get_table (study, i);
        g_autoptr (WgFilter) filter = wg_filter_new (table, where);
        g_autoptr (WgFilter) partition_filter = wg_filter_new (table, partitions);

        if (!wg_filter_matches_none (partition_filter))
          append_table_steps (steps, study, table, filter, partition_filter);
      }
  g_array_sort (steps, compare_step_numbers);
  return steps;
}

/* Returns the GPU time of the launches that @thread called within @interval. */
static double
sum_thread_gpu_time (const WgTable *launches, WgValue thread, WgCondition interval)
{
  const WgDimension *threads = wg_table_find_dimension (launches, WG_DIMENSION_THREAD);
  const double *call_starts = wg_table_find_values (launches, WG_METRIC_LAUNCH_START);
  const double *durations = wg_table_find_values (launches, WG_METRIC_DURATION);
  double nanoseconds = 0;

  for (guint i = 0; call_starts != NULL && i < launches->n_records; i++)
    if (call_starts[i] >= interval.low && call_starts[i] <= interval.high
        && wg_dimension_get_value (threads, i) == thread)
      nanoseconds += round (durations[i] * 1e9);
  return nanoseconds / 1e9;
}

WgPredicate *
wg_range_create_predicate (const WgTable *ranges, guint record, const WgTable *launches, const char *source)
{
  const double *gpu_times = wg_table_find_values (ranges, WG_METRIC_RANGE_GPU_DURATION);
  double start = wg_table_find_values (ranges, WG_METRIC_RANGE_START)[record];
  double end = start + wg_table_find_values (ranges, WG_METRIC_RANGE_DURATION)[record];
  /* A call that starts at the end of the range is outside it. */
  WgCondition interval = WG_RANGE (start, MAX (start, wg_round_to_nanoseconds (end - 1e-9)));
  /* An annotation of PyTorch also contains the calls of other threads, and its GPU time includes them. */
  gboolean spans_threads =
      gpu_times != NULL
      && sum_thread_gpu_time (launches, get_record_value (ranges, WG_DIMENSION_THREAD, record), interval)
             < gpu_times[record] - HALF_NANOSECOND;
  const char *owner = spans_threads ? WG_DIMENSION_PROCESS : WG_DIMENSION_THREAD;
  WgPredicate *predicate = wg_predicate_new (source, WG_NAMES (WG_METRIC_LAUNCH_START, owner));

  wg_predicate_add_term (predicate,
                         (WgCondition[]){ interval, WG_EQUAL (get_record_value (ranges, owner, record)) });
  return predicate;
}
