#include "model/query/observations.h"

#include <math.h>

#include "model/query/field-reader.h"
#include "model/query/scan.h"

#define WHISKER_LENGTH 1.5 /* in interquartile ranges */

/* The state of Welford's algorithm. */
typedef struct
{
  double count, mean, squared_deviations;
} Moments;

static void
read_metric (WgObservations *observations, guint metric_index, const WgStudy *study, const WgTable *table,
             const WgRowChunk *chunk, const char *name)
{
  const WgStudyMetric *metric = wg_study_find_metric (study, name);
  g_autoptr (WgFieldReader) reader =
      metric != NULL
          ? wg_field_reader_new (study, table, &(WgRecordField){ metric->metric.name, &metric->metric })
          : NULL;
  const double *weights = wg_table_get_weights (table);
  double *values =
      (double *) wg_observations_get_values (observations, wg_observations_get_count (observations));

  for (guint i = 0; i < chunk->length; i++)
    {
      double weight = wg_get_record_weight (weights, chunk->records[i]);
      double value =
          reader != NULL && weight > 0 ? wg_field_reader_get_number (reader, chunk->records[i]) : NAN;

      if (metric != NULL && weight != 1 && !isnan (value))
        {
          observations->has_summary_records = TRUE;
          value /= metric->metric.aggregation == WG_AGGREGATION_SUM ? weight : 1;
        }
      values[(gsize) i * observations->n_metrics + metric_index] = value;
    }
}

WgObservations *
wg_query_list_observations (const WgQuery *query, const WgStudy *study)
{
  g_autoptr (GPtrArray) tables = wg_query_list_tables (query, study);
  WgObservations *observations = g_new (WgObservations, 1);

  *observations = (WgObservations){
    g_strv_length ((char **) query->metrics),
    wg_tuples_new (query->group_by != NULL ? g_strv_length ((char **) query->group_by) : 0),
    g_array_new (FALSE, FALSE, sizeof (guint32)), g_array_new (FALSE, FALSE, sizeof (double))
  };
  if (observations->groups->width == 0)
    wg_tuples_add (observations->groups, NULL);
  for (guint i = 0; i < tables->len; i++)
    {
      WgScan *scan = wg_scan_table (tables->pdata[i], query->group_by, query->where, WG_SCAN_RECORDS,
                                    observations->groups);

      for (const WgRowChunk *chunk = scan->chunks; chunk < scan->chunks + scan->n_chunks; chunk++)
        {
          g_array_set_size (observations->values,
                            observations->values->len + chunk->length * observations->n_metrics);
          for (guint j = 0; j < observations->n_metrics && chunk->length > 0; j++)
            read_metric (observations, j, study, scan->table, chunk, query->metrics[j]);
          g_array_append_vals (observations->group_indices, chunk->groups, chunk->length);
        }
      wg_scan_free (scan);
    }
  return observations;
}

void
wg_observations_free (WgObservations *observations)
{
  wg_tuples_free (observations->groups);
  g_array_unref (observations->group_indices);
  g_array_unref (observations->values);
  g_free (observations);
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

GPtrArray *
wg_observations_sort_by_group (const WgObservations *observations, guint metric_index)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < observations->groups->length; i++)
    g_ptr_array_add (groups, g_array_new (FALSE, FALSE, sizeof (double)));
  for (guint i = 0; i < wg_observations_get_count (observations); i++)
    if (isfinite (wg_observations_get_values (observations, i)[metric_index]))
      g_array_append_vals (groups->pdata[wg_observations_get_group_index (observations, i)],
                           &wg_observations_get_values (observations, i)[metric_index], 1);
  for (guint i = 0; i < groups->len; i++)
    g_array_sort (groups->pdata[i], compare_numbers);
  return groups;
}

static double
get_quantile (const GArray *sorted_values, double probability)
{
  const double *values = (const double *) sorted_values->data;
  double rank = probability * (sorted_values->len - 1);
  guint index = (guint) rank;

  return values[index] + (rank - index) * (values[MIN (index + 1, sorted_values->len - 1)] - values[index]);
}

WgBoxStatistics
wg_compute_box_statistics (const GArray *sorted_values)
{
  WgBoxStatistics box = { .lower_quartile = get_quantile (sorted_values, 0.25),
                          .median = get_quantile (sorted_values, 0.5),
                          .upper_quartile = get_quantile (sorted_values, 0.75) };
  double max_distance = WHISKER_LENGTH * (box.upper_quartile - box.lower_quartile);
  const double *first = (const double *) sorted_values->data, *last = first + sorted_values->len - 1;

  while (*first < box.lower_quartile - max_distance)
    first++;
  while (*last > box.upper_quartile + max_distance)
    last--;
  box.low_whisker = fmin (*first, box.lower_quartile);
  box.high_whisker = fmax (*last, box.upper_quartile);
  return box;
}

/* A rate has the auxiliary metrics NAME_low and NAME_high. Returns FALSE for any other metric. */
static gboolean
add_rate_intervals (WgSeries *series, const WgTuples *groups, WgQuery query, const WgStudy *study)
{
  const char *name = series->metric.name;
  g_autofree char *low_name = g_strconcat (name, "_low", NULL),
                  *high_name = g_strconcat (name, "_high", NULL);
  const WgStudyMetric *low_metric = wg_study_find_metric (study, low_name);
  g_autoptr (WgResult) bounds = NULL;

  if (low_metric == NULL || low_metric->table_flags != WG_TABLE_HAS_OUTCOMES)
    return FALSE;
  query.metrics =
      WG_NAMES (low_name, high_name,
                g_str_has_prefix (name, "weighted_") ? "effective_injections" : "rated_injections");
  bounds = wg_query_run (&query, study);
  for (guint i = 0; i < wg_result_get_row_count (bounds); i++)
    {
      guint row = wg_tuples_find (groups, wg_result_get_group (bounds, i));

      if (row == WG_NOT_FOUND)
        continue;
      series->intervals[row] =
          (WgInterval){ wg_result_get_value (bounds, 0, i), wg_result_get_value (bounds, 1, i) };
      series->sample_sizes[row] = wg_result_get_value (bounds, 2, i);
    }
  return TRUE;
}

/* Records are repetitions only if they are averaged. By default, the launches of a program are its parts. */
static gboolean
is_mean_of_repetitions (const WgStudyMetric *metric, WgAggregationMode mode, WgTableFlags table_flags)
{
  WgAggregation aggregation = metric->metric.aggregation;

  table_flags = table_flags != 0 ? table_flags & metric->table_flags : metric->table_flags;
  if ((table_flags & WG_TABLE_HAS_OUTCOMES) != 0)
    return FALSE;
  if (mode == WG_AGGREGATION_MODE_PER_LAUNCH)
    return aggregation == WG_AGGREGATION_SUM || aggregation == WG_AGGREGATION_MEAN
           || aggregation == WG_AGGREGATION_FORMULA;
  return mode == WG_AGGREGATION_MODE_MEAN
         || (mode == WG_AGGREGATION_MODE_DEFAULT && table_flags == WG_TABLE_HAS_MEASUREMENTS
             && (aggregation == WG_AGGREGATION_MEAN || aggregation == WG_AGGREGATION_TIME_WEIGHTED_MEAN
                 || aggregation == WG_AGGREGATION_FORMULA));
}

static void
add_mean_intervals (WgSeries *series, const WgTuples *groups, WgQuery query, const WgStudy *study)
{
  g_autoptr (WgObservations) observations = NULL;
  g_autofree Moments *all_moments = NULL;

  query.metrics = WG_NAMES (series->metric.name);
  observations = wg_query_list_observations (&query, study);
  all_moments = g_new0 (Moments, observations->groups->length + 1);
  for (guint i = 0; i < wg_observations_get_count (observations) && !observations->has_summary_records; i++)
    {
      Moments *moments = &all_moments[wg_observations_get_group_index (observations, i)];
      double value = wg_observations_get_values (observations, i)[0], deviation = value - moments->mean;

      if (!isfinite (value))
        continue;
      moments->mean += deviation / ++moments->count;
      moments->squared_deviations += deviation * (value - moments->mean);
    }
  for (guint i = 0; i < observations->groups->length; i++)
    {
      guint row = wg_tuples_find (groups, wg_tuples_get (observations->groups, i));
      double margin = wg_compute_mean_margin (all_moments[i].squared_deviations, all_moments[i].count);

      if (row == WG_NOT_FOUND || all_moments[i].count == 0)
        continue;
      series->intervals[row] = (WgInterval){ series->values[row] - margin, series->values[row] + margin };
      series->sample_sizes[row] = all_moments[i].count;
    }
}

void
wg_result_add_intervals (WgResult *result, const WgQuery *query, const WgStudy *study)
{
  guint n_rows = wg_result_get_row_count (result);

  for (WgSeries *series = result->series; series < result->series + result->n_series; series++)
    {
      const WgStudyMetric *metric = wg_study_find_metric (study, series->metric.name);

      series->intervals = g_new (WgInterval, n_rows + 1);
      series->sample_sizes = g_new (double, n_rows + 1);
      for (guint row = 0; row < n_rows; row++)
        series->intervals[row].low = series->intervals[row].high = series->sample_sizes[row] = NAN;
      if (metric != NULL && !add_rate_intervals (series, result->groups, *query, study)
          && is_mean_of_repetitions (metric, query->aggregation_mode, query->table_flags))
        add_mean_intervals (series, result->groups, *query, study);
    }
}
