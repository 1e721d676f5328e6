/* Computes the value range of a panel's axis from the rows that have a line. */
#include <math.h>

#include "charts/types/bars/bars.h"

static void
extend_range (WgBarRange *range, double value)
{
  if (!isfinite (value))
    return;
  range->low = MIN (range->low, value);
  range->high = MAX (range->high, value);
  range->min_positive = value > 0 ? MIN (range->min_positive, value) : range->min_positive;
}

WgBarRange
wg_bars_find_range (const WgBarData *data, guint panel)
{
  WgBarRange range = { .min_positive = G_MAXDOUBLE };

  for (guint line = 0; line < data->lines->len; line++)
    {
      const WgBarRow *row = wg_bars_get_row (data, g_array_index (data->lines, WgBarLine, line).row);
      double stack_totals[2] = { 0 };

      for (guint i = row->first_bar; i < row->first_bar + row->n_bars; i++)
        {
          const WgBar *bar = wg_bars_get_bar (data, i);

          if (wg_bars_get_metric (data, bar->metric)->panel != panel || !isfinite (bar->value))
            continue;
          stack_totals[bar->value < 0] += bar->value;
          extend_range (&range, data->is_stacked ? stack_totals[bar->value < 0] : bar->value);
          if (wg_bars_get_metric (data, bar->metric)->is_rate && !data->is_stacked)
            extend_range (&range, bar->high);
          range.error_bar_min = bar->low < range.error_bar_min ? bar->low : range.error_bar_min;
          range.error_bar_max = bar->high > range.error_bar_max ? bar->high : range.error_bar_max;
          range.has_error_bars |= bar->low < bar->high && !data->is_stacked;
          if (range.longest_bar == NULL || bar->value > range.longest_bar->value)
            range.longest_bar = bar;
        }
    }
  return range;
}
