#include "model/analysis/busy-time.h"

#include "model/data/tuples.h"

gboolean
wg_table_is_trace (const WgTable *table)
{
  return wg_table_has_flag (table, WG_TABLE_HAS_LAUNCHES) && table->n_records > 0
         && wg_table_find_values (table, WG_METRIC_START) != NULL
         && wg_table_find_values (table, WG_METRIC_DURATION) != NULL;
}

gboolean
wg_table_has_timed_ranges (const WgTable *table)
{
  return wg_table_has_flag (table, WG_TABLE_HAS_RANGES) && table->n_records > 0
         && wg_table_find_values (table, WG_METRIC_RANGE_START) != NULL
         && wg_table_find_values (table, WG_METRIC_RANGE_DURATION) != NULL;
}

WgValue
wg_table_get_run_name (const WgTable *table)
{
  return wg_dimension_get_value (wg_table_find_dimension (table, WG_DIMENSION_RUN), 0);
}

const WgTable *
wg_study_find_ranges_table (const WgStudy *study, WgValue run)
{
  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_has_timed_ranges (wg_study_get_table (study, i))
        && wg_table_get_run_name (wg_study_get_table (study, i)) == run)
      return wg_study_get_table (study, i);
  return NULL;
}

static void
clear_device_launches (gpointer launches)
{
  g_array_unref (((WgDeviceLaunches *) launches)->records);
}

static int
compare_devices (gconstpointer a, gconstpointer b)
{
  return wg_value_compare (((const WgDeviceLaunches *) a)->device, ((const WgDeviceLaunches *) b)->device);
}

static int
compare_record_starts (gconstpointer a, gconstpointer b, gpointer starts)
{
  double first = ((const double *) starts)[*(const guint32 *) a],
         second = ((const double *) starts)[*(const guint32 *) b];

  return (first > second) - (first < second);
}

/* A trace usually lists its kernels in order, followed by a few copies. Only the records after the sorted
 * prefix are sorted, and then merged into it. */
void
wg_sort_records_by_start (guint32 *records, guint count, const double *starts)
{
  guint prefix_length = 1, suffix_length;
  g_autofree guint32 *suffix = NULL;

  while (prefix_length < count && starts[records[prefix_length - 1]] <= starts[records[prefix_length]])
    prefix_length++;
  if (prefix_length >= count)
    return;
  suffix_length = count - prefix_length;
  suffix = g_memdup2 (records + prefix_length, suffix_length * sizeof *records);
  g_qsort_with_data (suffix, suffix_length, sizeof *suffix, compare_record_starts, (gpointer) starts);
  while (suffix_length > 0)
    if (prefix_length > 0 && starts[records[prefix_length - 1]] > starts[suffix[suffix_length - 1]])
      records[--count] = records[--prefix_length];
    else
      records[--count] = suffix[--suffix_length];
}

GArray *
wg_trace_list_device_launches (const WgTable *table)
{
  const WgDimension *device_names = wg_table_find_dimension (table, WG_DIMENSION_DEVICE);
  const double *starts = wg_table_find_values (table, WG_METRIC_START);
  const double *durations = wg_table_find_values (table, WG_METRIC_DURATION);
  GArray *devices = g_array_new (FALSE, FALSE, sizeof (WgDeviceLaunches));
  g_autoptr (WgTuples) indices = wg_tuples_new (1);

  g_array_set_clear_func (devices, clear_device_launches);
  for (guint32 record = 0; record < table->n_records; record++)
    if (durations[record] >= 0 && isfinite (starts[record] + durations[record]))
      {
        WgValue device = wg_dimension_get_value (device_names, record);
        guint index = wg_tuples_add (indices, &device);

        if (index == devices->len)
          g_array_append_vals (
              devices, &(WgDeviceLaunches){ device, g_array_new (FALSE, FALSE, sizeof (guint32)) }, 1);
        g_array_append_val (g_array_index (devices, WgDeviceLaunches, index).records, record);
      }
  for (guint i = 0; i < devices->len; i++)
    {
      GArray *records = g_array_index (devices, WgDeviceLaunches, i).records;

      wg_sort_records_by_start ((guint32 *) records->data, records->len, starts);
    }
  g_array_sort (devices, compare_devices);
  return devices;
}

GArray *
wg_busy_intervals_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (WgBusyInterval));
}

void
wg_busy_intervals_add (GArray *intervals, double start, double end)
{
  WgBusyInterval *last = intervals->len > 0 ? wg_busy_intervals_get (intervals, intervals->len - 1) : NULL;
  WgBusyInterval added = { start, end, last != NULL ? last->preceding_time + (last->end - last->start) : 0 };

  if (last != NULL && start <= last->end)
    last->end = MAX (last->end, end);
  else
    g_array_append_val (intervals, added);
}

guint
wg_busy_intervals_find (const GArray *intervals, double time)
{
  guint first = 0;

  for (guint end = intervals->len; first < end;)
    {
      guint middle = first + (end - first) / 2;

      if (wg_busy_intervals_get (intervals, middle)->end <= time)
        first = middle + 1;
      else
        end = middle;
    }
  return first;
}

static double
measure_until (const GArray *intervals, double time)
{
  const WgBusyInterval *interval =
      wg_busy_intervals_get (intervals, MIN (wg_busy_intervals_find (intervals, time), intervals->len - 1));

  return interval->preceding_time + (CLAMP (time, interval->start, interval->end) - interval->start);
}

double
wg_busy_intervals_measure (const GArray *intervals, double start, double end)
{
  return intervals->len > 0 ? measure_until (intervals, end) - measure_until (intervals, start) : 0;
}

int
wg_table_compare_ranks (const WgTable *first, const WgTable *second)
{
  return wg_value_compare (wg_dimension_get_value (wg_table_find_dimension (first, WG_DIMENSION_RANK), 0),
                           wg_dimension_get_value (wg_table_find_dimension (second, WG_DIMENSION_RANK), 0));
}
