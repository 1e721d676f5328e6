#include "charts/types/timeline/work-span.h"

#include <math.h>

#define N_BINS 256
/* The span is split at a gap only while the GPU is busy for less than this fraction of it. */
#define MAX_BUSY_FRACTION 0.1
#define MIN_GAP_FRACTION (1.0 / 3)
#define MIN_LAUNCH_FRACTION (2.0 / 3)
#define MAX_SPLITS 6

/* The launches that start in a time interval. */
typedef struct
{
  WgTimeRange range;
  double duration;
  guint count;
} Bin;

static void
add_to_bin (Bin *bin, Bin added)
{
  if (bin->count == 0)
    *bin = added;
  else if (added.count > 0)
    *bin = (Bin){ { MIN (bin->range.low, added.range.low), MAX (bin->range.high, added.range.high) },
                  bin->duration + added.duration,
                  bin->count + added.count };
}

static Bin
merge_bins (const Bin *bins, guint first, guint end)
{
  Bin merged = { 0 };

  for (guint i = first; i < end; i++)
    add_to_bin (&merged, bins[i]);
  return merged;
}

static void
fill_bins (const WgLanes *lanes, WgTimeRange range, Bin *bins)
{
  g_autoptr (GHashTable) tables = g_hash_table_new (NULL, NULL);
  double scale = (N_BINS - 1) / (range.high - range.low);

  for (guint i = 0; i < lanes->lanes->len && isfinite (scale) && scale > 0; i++)
    {
      const WgLane *lane = wg_lanes_get_lane (lanes, i);

      if (!g_hash_table_add (tables, (gpointer) lane->table))
        continue;
      for (guint record = 0; record < lane->table->n_records; record++)
        {
          double start = lane->starts[record], duration = lane->durations[record];

          if (duration >= 0 && start >= range.low && start + duration <= range.high)
            add_to_bin (&bins[(guint) ((start - range.low) * scale)],
                        (Bin){ { start, start + duration }, duration, 1 });
        }
    }
}

/* Returns the index of the bin after the longest gap, or 0 if no gap exceeds @min_length. */
static guint
find_longest_gap (const Bin *bins, double min_length)
{
  Bin preceding = { 0 };
  guint index = 0;

  for (guint i = 0; i < N_BINS; i++)
    {
      if (preceding.count > 0 && bins[i].count > 0 && bins[i].range.low - preceding.range.high > min_length)
        {
          min_length = bins[i].range.low - preceding.range.high;
          index = i;
        }
      add_to_bin (&preceding, bins[i]);
    }
  return index;
}

WgWorkSpan
wg_lanes_find_work_span (const WgLanes *lanes)
{
  WgWorkSpan span = { lanes->full_range };

  for (guint i = 0; i < MAX_SPLITS; i++)
    {
      double length = span.range.high - span.range.low;
      Bin bins[N_BINS] = { { { 0 } } }, before, after, retained;
      guint gap;

      fill_bins (lanes, span.range, bins);
      gap = find_longest_gap (bins, MIN_GAP_FRACTION * length);
      before = merge_bins (bins, 0, gap);
      after = merge_bins (bins, gap, N_BINS);
      retained = before.count > after.count ? before : after;
      if (i == 0)
        span.launch_count = span.total_launch_count = before.count + after.count;
      if (gap == 0 || before.duration + after.duration > MAX_BUSY_FRACTION * length
          || retained.count < MIN_LAUNCH_FRACTION * span.total_launch_count)
        break;
      span.range = retained.range;
      span.launch_count = retained.count;
    }
  return span;
}
