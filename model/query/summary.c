#include "model/query/summary.h"

#include <math.h>

#include "model/query/result-keys.h"

static const char *const summary_names[WG_N_SUMMARIES + 1] = { "none", "mean", "geomean", NULL };

/* For a geometric mean, these are sums over logarithms. */
typedef struct
{
  double count, sum;
  double low_squares, high_squares; /* of the distances to the bounds of the intervals */
} Accumulator;

const char *
wg_summary_to_text (WgSummary summary)
{
  return summary_names[summary];
}

gboolean
wg_summary_from_text (const char *text, WgSummary *summary)
{
  guint index = wg_find_name (summary_names, text);

  *summary = index != WG_NOT_FOUND ? (WgSummary) index : WG_SUMMARY_NONE;
  return index != WG_NOT_FOUND;
}

static void
accumulate_row (Accumulator *accumulator, const WgSeries *series, guint row, gboolean is_geometric)
{
  double value = is_geometric ? log (series->values[row]) : series->values[row];
  WgInterval interval = series->intervals != NULL ? series->intervals[row] : (WgInterval){ NAN, NAN };

  if (is_geometric)
    interval = (WgInterval){ log (interval.low < 0 ? 0 : interval.low), log (interval.high) };
  accumulator->count++;
  accumulator->sum += value;
  accumulator->low_squares += pow (value - interval.low, 2);
  accumulator->high_squares += pow (interval.high - value, 2);
}

/* The interval covers the sampling errors of the rows, which are independent, and not their variation. */
static void
store_summary (WgSeries *series, guint row, const Accumulator *accumulator, gboolean is_geometric)
{
  double mean = accumulator->count > 0 ? accumulator->sum / accumulator->count : NAN;
  WgInterval interval = { mean - sqrt (accumulator->low_squares) / accumulator->count,
                          mean + sqrt (accumulator->high_squares) / accumulator->count };

  series->values[row] = is_geometric ? exp (mean) : mean;
  if (series->intervals != NULL)
    series->intervals[row] =
        is_geometric ? (WgInterval){ exp (interval.low), exp (interval.high) } : interval;
}

WgResult *
wg_result_summarize (const WgResult *result, const char *const *group_by, WgSummary summary,
                     gboolean *is_unbalanced)
{
  WgResult *summaries = g_new (WgResult, 1);
  WgTuples *keys = wg_tuples_new (result->groups->width);
  g_autofree guint *key_indices =
      wg_result_group_across (result, group_by, 0, wg_value_from_text (wg_summary_to_text (summary)), keys);

  *summaries = (WgResult){ keys, result->n_series, g_new0 (WgSeries, result->n_series) };
  *is_unbalanced = FALSE;
  for (guint i = 0; i < result->n_series; i++)
    {
      const WgSeries *series = &result->series[i];
      g_autofree Accumulator *accumulators = g_new0 (Accumulator, keys->length + 1);
      g_autoptr (WgTuples) summarized_values = wg_tuples_new (1);

      for (guint row = 0; row < wg_result_get_row_count (result); row++)
        if (!isnan (series->values[row]))
          {
            accumulate_row (&accumulators[key_indices[row]], series, row, summary == WG_SUMMARY_GEOMEAN);
            wg_tuples_add (summarized_values, wg_result_get_group (result, row));
          }
      summaries->series[i] =
          (WgSeries){ series->metric, g_new (double, keys->length + 1),
                      .intervals = series->intervals != NULL ? g_new (WgInterval, keys->length + 1) : NULL };
      for (guint row = 0; row < keys->length; row++)
        {
          store_summary (&summaries->series[i], row, &accumulators[row], summary == WG_SUMMARY_GEOMEAN);
          *is_unbalanced |=
              accumulators[row].count > 0 && accumulators[row].count != summarized_values->length;
        }
    }
  return summaries;
}
