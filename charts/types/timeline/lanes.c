#include "charts/types/timeline/lanes.h"

#include <math.h>

#include "model/data/grouping.h"
#include "model/query/filter.h"

#define LAUNCH_BLOCK_SIZE 64

typedef struct
{
  WgValue family;
  double time;
} KernelTime;

static inline gboolean
is_timed (const WgLane *lane, guint record)
{
  return lane->durations[record] >= 0 && isfinite (lane->starts[record] + lane->durations[record]);
}

/* Extends the full time range, and adds the duration of each family to @kernel_times, which is indexed like
 * @families. */
static void
accumulate_kernel_times (WgLanes *self, const WgLane *lane, WgTuples *families, GArray *kernel_times)
{
  WgKey key = lane->families != NULL ? lane->families->key : (WgKey){ .n_codes = 1 };
  g_autofree double *times = g_new0 (double, key.n_codes);
  g_autofree gboolean *is_used = g_new0 (gboolean, key.n_codes);
  WgTimeRange full_range = self->full_range;

  for (guint record = 0; record < lane->table->n_records; record++)
    if (is_timed (lane, record))
      {
        guint code = wg_key_get_code (&key, record);

        times[code] += lane->durations[record];
        is_used[code] = TRUE;
        full_range.low = MIN (full_range.low, lane->starts[record]);
        full_range.high = MAX (full_range.high, lane->starts[record] + lane->durations[record]);
      }
  self->full_range = full_range;
  for (guint code = 0; code < key.n_codes; code++)
    {
      KernelTime kernel_time = { lane->families != NULL ? lane->families->values[code] : WG_VALUE_MISSING };
      guint family_index;

      if (!is_used[code])
        continue;
      family_index = wg_tuples_add (families, &kernel_time.family);
      if (family_index == kernel_times->len)
        g_array_append_val (kernel_times, kernel_time);
      g_array_index (kernel_times, KernelTime, family_index).time += times[code];
    }
}

/* One pass of a counting sort. Counts the selected records of each cell in @cell_offsets or, if
 * @is_scatter_pass, stores each record at the offset of its cell. */
static void
bucket_records (WgLanes *self, const WgLane *lane, const WgFilter *filter, const WgGrouping *grouping,
                guint *cell_offsets, gboolean is_scatter_pass)
{
  for (guint first = 0; first < lane->table->n_records; first += WG_BLOCK_SIZE)
    {
      guint32 records[WG_BLOCK_SIZE], cells[WG_BLOCK_SIZE];
      guint selected_count = wg_filter_select_records (
          filter, first, MIN (WG_BLOCK_SIZE, lane->table->n_records - first), records);

      wg_grouping_compute_cells (grouping, first, records, selected_count, cells);
      for (guint i = 0; i < selected_count; i++)
        if (!is_timed (lane, records[i]))
          self->n_untimed += is_scatter_pass;
        else if (is_scatter_pass)
          self->records[cell_offsets[cells[i]]++] = records[i];
        else
          cell_offsets[cells[i]]++;
    }
}

static void
add_lanes (WgLanes *self, WgLane lane, const char *by, const WgFilter *filter)
{
  g_autoptr (WgGrouping) grouping = wg_grouping_new (lane.table, WG_NAMES (WG_DIMENSION_DEVICE, by));
  g_autofree guint *cell_offsets = g_new0 (guint, grouping->n_cells);

  bucket_records (self, &lane, filter, grouping, cell_offsets, FALSE);
  for (guint cell = 0; cell < grouping->n_cells; cell++)
    {
      WgValue values[2];

      if (cell_offsets[cell] == 0)
        continue;
      wg_grouping_get_values (grouping, cell, values);
      lane.device = values[0];
      lane.name = values[1];
      lane.first = self->n_launches;
      lane.end = self->n_launches += cell_offsets[cell];
      cell_offsets[cell] = lane.first;
      g_array_append_val (self->lanes, lane);
    }
  self->records = g_renew (guint32, self->records, MAX (self->n_launches, 1));
  bucket_records (self, &lane, filter, grouping, cell_offsets, TRUE);
}

static inline double
get_duration (const WgLanes *self, const WgLane *lane, guint launch)
{
  return lane->durations[self->records[launch]];
}

/* Sorts @lane by start time and indexes the blocks that lie entirely within it; other blocks are never looked
 * up. */
static void
index_lane (WgLanes *self, const WgLane *lane)
{
  wg_sort_records_by_start (self->records + lane->first, lane->end - lane->first, lane->starts);
  for (guint block = (lane->first + LAUNCH_BLOCK_SIZE - 1) / LAUNCH_BLOCK_SIZE;
       block < lane->end / LAUNCH_BLOCK_SIZE; block++)
    {
      double max_duration = -1;

      for (guint launch = block * LAUNCH_BLOCK_SIZE; launch < (block + 1) * LAUNCH_BLOCK_SIZE; launch++)
        if (get_duration (self, lane, launch) > max_duration)
          {
            max_duration = get_duration (self, lane, launch);
            self->longest_in_block[block] = launch;
          }
    }
}

static int
compare_lanes (gconstpointer a, gconstpointer b)
{
  const WgLane *first = a, *second = b;

  if (wg_table_get_run_name (first->table) != wg_table_get_run_name (second->table))
    {
      int order = wg_table_compare_ranks (first->table, second->table);

      return order != 0 ? order
                        : wg_value_compare (wg_table_get_run_name (first->table),
                                            wg_table_get_run_name (second->table));
    }
  return first->device != second->device ? wg_value_compare (first->device, second->device)
                                         : wg_value_compare (first->name, second->name);
}

static int
compare_kernel_times (gconstpointer a, gconstpointer b)
{
  const KernelTime *first = a, *second = b;

  return (first->time < second->time) - (first->time > second->time);
}

WgLanes *
wg_lanes_new (const WgStudy *study, const char *by, const WgSelection *where)
{
  g_autoptr (WgTuples) families = wg_tuples_new (1);
  g_autoptr (GArray) kernel_times = g_array_new (FALSE, FALSE, sizeof (KernelTime));
  WgLanes *self = g_new (WgLanes, 1);

  *self = (WgLanes){ g_array_new (FALSE, FALSE, sizeof (WgLane)), g_new (guint32, 1),
                     .full_range = { INFINITY, -INFINITY }, wg_tuples_new (1) };
  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);
      g_autoptr (WgFilter) filter = wg_table_is_trace (table) ? wg_filter_new (table, where) : NULL;
      WgLane lane = { table, wg_table_find_values (table, WG_METRIC_START),
                      wg_table_find_values (table, WG_METRIC_DURATION),
                      wg_table_find_dimension (table, WG_DIMENSION_FAMILY) };

      if (filter == NULL || wg_filter_matches_none (filter) || (table->is_replay && self->n_launches > 0))
        continue;
      accumulate_kernel_times (self, &lane, families, kernel_times);
      add_lanes (self, lane, by, filter);
    }

  self->longest_in_block = g_new0 (guint32, self->n_launches / LAUNCH_BLOCK_SIZE + 1);
  g_array_sort (self->lanes, compare_lanes);
  for (guint i = 0; i < self->lanes->len; i++)
    index_lane (self, wg_lanes_get_lane (self, i));
  g_array_sort (kernel_times, compare_kernel_times);
  for (guint i = 0; i < kernel_times->len; i++)
    wg_tuples_add (self->families, &g_array_index (kernel_times, KernelTime, i).family);
  return self;
}

void
wg_lanes_free (WgLanes *lanes)
{
  g_array_unref (lanes->lanes);
  wg_tuples_free (lanes->families);
  g_free (lanes->records);
  g_free (lanes->longest_in_block);
  g_free (lanes);
}

const WgLane *
wg_lanes_find_lane (const WgLanes *lanes, guint launch)
{
  for (guint i = 0; i < lanes->lanes->len; i++)
    if (launch >= wg_lanes_get_lane (lanes, i)->first && launch < wg_lanes_get_lane (lanes, i)->end)
      return wg_lanes_get_lane (lanes, i);
  return NULL;
}

guint
wg_lanes_find_first_from (const WgLanes *lanes, const WgLane *lane, guint first, double time)
{
  for (guint end = lane->end; first < end;)
    {
      guint middle = first + (end - first) / 2;

      if (lane->starts[lanes->records[middle]] < time)
        first = middle + 1;
      else
        end = middle;
    }
  return first;
}

guint
wg_lanes_find_longest (const WgLanes *lanes, const WgLane *lane, guint first, guint end)
{
  guint longest = first;

  for (guint launch = first; launch < end;)
    {
      gboolean is_block = launch % LAUNCH_BLOCK_SIZE == 0 && launch + LAUNCH_BLOCK_SIZE <= end;
      guint candidate = is_block ? lanes->longest_in_block[launch / LAUNCH_BLOCK_SIZE] : launch;

      longest =
          get_duration (lanes, lane, candidate) > get_duration (lanes, lane, longest) ? candidate : longest;
      launch += is_block ? LAUNCH_BLOCK_SIZE : 1;
    }
  return longest;
}

guint
wg_lanes_find_running (const WgLanes *lanes, const WgLane *lane, guint end, double time)
{
  while (end > lane->first)
    {
      WgTimeRange last = wg_lanes_get_launch_range (lanes, lane, end - 1);
      gboolean is_block = end % LAUNCH_BLOCK_SIZE == 0 && end >= lane->first + LAUNCH_BLOCK_SIZE;

      if (last.high > time)
        return end - 1;
      end -= is_block
                     && last.low
                                + get_duration (lanes, lane,
                                                lanes->longest_in_block[end / LAUNCH_BLOCK_SIZE - 1])
                            <= time
                 ? LAUNCH_BLOCK_SIZE
                 : 1;
    }
  return WG_NOT_FOUND;
}
