/* A merge sort that moves only the overlapping parts of two halves. A trace consists of a few sorted
 * sequences, for which this takes linear time and a fraction of the memory of g_array_sort(). */
#include "model/parse/trace/range-sort.h"

static inline gboolean
precedes (const WgTraceRange *a, const WgTraceRange *b)
{
  if (a->start != b->start)
    return a->start < b->start;
  return a->end != b->end ? a->end > b->end : a->type < b->type;
}

static void
merge_halves (WgTraceRange *ranges, gsize middle, gsize count, WgTraceRange *scratch)
{
  gsize first = middle, left = 0, right = middle;

  while (first > 0 && precedes (&ranges[middle], &ranges[first - 1]))
    first--;
  memcpy (scratch, ranges + first, (middle - first) * sizeof *ranges);
  for (gsize output = first; output < right; output++)
    ranges[output] =
        right < count && precedes (&ranges[right], &scratch[left]) ? ranges[right++] : scratch[left++];
}

static void
sort_recursively (WgTraceRange *ranges, gsize count, WgTraceRange *scratch)
{
  gsize n_sorted = 1, middle = count / 2;

  while (n_sorted < count && !precedes (&ranges[n_sorted], &ranges[n_sorted - 1]))
    n_sorted++;
  if (n_sorted >= count)
    return;
  if (n_sorted < middle)
    sort_recursively (ranges, middle, scratch);
  sort_recursively (ranges + middle, count - middle, scratch);
  merge_halves (ranges, middle, count, scratch);
}

void
wg_sort_ranges (WgTraceRange *ranges, gsize count)
{
  g_autofree WgTraceRange *scratch = g_new (WgTraceRange, count / 2 + 1);

  sort_recursively (ranges, count, scratch);
}
