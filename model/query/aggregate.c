#include "model/query/aggregate.h"

#include <math.h>

#include "model/base/large-array.h"
#include "model/data/formula.h"
#include "model/gpu/count-metrics.h"
#include "model/query/dimension-terms.h"
#include "model/query/scan.h"

/* A sum with its accumulated rounding error. */
typedef struct
{
  double sum, compensation;
} CompensatedSum;

typedef struct
{
  double weighted_sum, total_weight; /* NAN if any record has no weight */
} WeightedMean;

typedef struct
{
  CompensatedSum weighted_sum;
  gboolean has_total; /* a summed column has a value, even if its weight is 0 */
  double launches, last_value;
  WeightedMean by_denominator, by_duration;
} GroupAccumulator;

typedef struct
{
  guint group;
  double value, weight;
} WeightedSample;

/* The column of a metric in one table, with its weights. */
typedef struct
{
  const WgColumn *column;
  const double *weights, *durations;
  double *denominators;        /* owned; NULL if the metric is not a ratio */
  GPtrArray *formula_operands; /* values of the formula's operands: a record is aggregated only if it has all
                                  of them */
} ColumnSource;

#define get_scan(aggregator, i) ((const WgScan *) g_ptr_array_index ((aggregator)->scans, i))

static WgSeries aggregate_metric (const WgAggregator *aggregator, const char *name,
                                  const GPtrArray *formula_operands);

static double *
allocate_nan_array (guint count)
{
  double *values = wg_new_large (double, MAX (count, 1));

  for (guint i = 0; i < count; i++)
    values[i] = NAN;
  return values;
}

static inline void
add_to_sum (CompensatedSum *sum, double value)
{
  double total = sum->sum + value;
  double added = total - sum->sum;

  sum->compensation += (sum->sum - (total - added)) + (value - added);
  sum->sum = total;
}

/* The comparisons are written so that any value replaces a NAN bound. */
static inline void
update_extrema (WgSeries *series, guint group, double low, double high)
{
  series->minima[group] = series->minima[group] <= low ? series->minima[group] : low;
  series->maxima[group] = series->maxima[group] >= high ? series->maxima[group] : high;
}

static WgValue
get_run (const WgTable *table)
{
  return wg_dimension_get_value (wg_table_find_dimension (table, WG_DIMENSION_RUN), 0);
}

static gboolean
is_counted_by_earlier_scan (const WgAggregator *aggregator, const WgTable *table)
{
  for (guint i = 0; table->is_replay && get_scan (aggregator, i)->table != table; i++)
    if (get_scan (aggregator, i)->table->schema == table->schema
        && get_run (get_scan (aggregator, i)->table) == get_run (table))
      return TRUE;
  return FALSE;
}

static void
sum_counts (const WgAggregator *aggregator, const WgCountMetric *count_metric, WgSeries *series)
{
  guint severities = count_metric->severities != 0 ? count_metric->severities : G_MAXUINT;

  for (guint i = 0; i < aggregator->scans->len; i++)
    {
      const WgScan *scan = get_scan (aggregator, i);

      if (!wg_table_has_flag (scan->table, count_metric->table_flags)
          || (count_metric->is_weighted && is_counted_by_earlier_scan (aggregator, scan->table)))
        continue;
      for (guint j = 0; j < scan->n_counts; j++)
        {
          const WgGroupCount *count = &scan->counts[j];
          double *value = &series->values[count->group];

          /* Branch-free, because severities are unpredictable. */
          *value = (isnan (*value) ? 0 : *value)
                   + (severities >> count->severity & 1)
                         * (count_metric->is_weighted ? count->weight : count->records);
        }
    }
}

static void
aggregate_count_metric (const WgAggregator *aggregator, const WgCountMetric *count_metric, WgSeries *series)
{
  const double *cached_values = aggregator->count_metric_cache != NULL
                                    ? g_hash_table_lookup (aggregator->count_metric_cache, count_metric)
                                    : NULL;
  gsize size = aggregator->n_groups * sizeof (double);

  if (cached_values != NULL)
    {
      memcpy (series->values, cached_values, size);
      return;
    }
  sum_counts (aggregator, count_metric, series);
  if (aggregator->count_metric_cache != NULL)
    g_hash_table_insert (aggregator->count_metric_cache, (gpointer) count_metric,
                         g_memdup2 (series->values, size));
}

static gboolean
is_weighted_mean (WgAggregation aggregation)
{
  return aggregation == WG_AGGREGATION_TIME_WEIGHTED_MEAN || aggregation == WG_AGGREGATION_RATIO;
}

static const double *
find_values (const WgScan *scan, const char *name)
{
  const WgColumn *column = wg_scan_find_column (scan, name);

  return column != NULL ? column->values : NULL;
}

/* Returns the denominator of @column for each record of the table of @scan, or NULL. Free it with g_free().
 */
static double *
compute_denominators (const WgScan *scan, const WgColumn *column)
{
  g_autoptr (WgFormula) formula =
      column->metric.denominator != NULL ? wg_formula_parse (column->metric.denominator, NULL) : NULL;
  g_autofree const double **operands = NULL;
  double *denominators;

  if (formula == NULL)
    return NULL;
  operands = g_new (const double *, formula->operands->len);
  for (guint i = 0; i < formula->operands->len; i++)
    if ((operands[i] = find_values (scan, formula->operands->pdata[i])) == NULL)
      return NULL;
  denominators = g_new (double, scan->table->n_records);
  wg_formula_evaluate_all (formula, operands, scan->table->n_records, denominators);
  return denominators;
}

static gboolean
init_column_source (ColumnSource *source, const WgScan *scan, const WgMetric *metric,
                    const GPtrArray *formula_operands)
{
  source->column = wg_scan_find_column (scan, metric->name);
  source->weights = find_values (scan, wg_table_get_weight_name (scan->table));
  source->durations = is_weighted_mean (metric->aggregation) ? find_values (scan, WG_METRIC_DURATION) : NULL;
  g_free (source->denominators);
  source->denominators = source->column != NULL ? compute_denominators (scan, source->column) : NULL;
  g_ptr_array_set_size (source->formula_operands, 0);
  for (guint i = 0; formula_operands != NULL && i < formula_operands->len; i++)
    {
      const double *values = find_values (scan, formula_operands->pdata[i]);

      if (values != NULL)
        g_ptr_array_add (source->formula_operands, (gpointer) values);
    }
  return source->column != NULL && source->column->values != NULL;
}

static inline gboolean
has_value (const ColumnSource *source, guint record)
{
  for (guint i = 0; i < source->formula_operands->len; i++)
    if (isnan (((const double *) source->formula_operands->pdata[i])[record]))
      return FALSE;
  return !isnan (source->column->values[record]);
}

static inline double
get_per_launch_value (const WgColumn *column, const double *weights, guint record)
{
  return weights != NULL && column->metric.aggregation == WG_AGGREGATION_SUM
             ? column->values[record] / wg_get_record_weight (weights, record)
             : column->values[record];
}

static inline double
get_value_or_default (const double *values, guint record, double default_value)
{
  return values != NULL && !isnan (values[record]) ? values[record] : default_value;
}

/* A negative weight is invalid: it could move the mean outside the range of its values. */
static inline void
add_to_mean (WeightedMean *mean, double value, const double *weights, guint record)
{
  double weight = weights != NULL && weights[record] >= 0 ? weights[record] : NAN;

  mean->weighted_sum += value * weight;
  mean->total_weight += weight;
}

static void
accumulate_chunk (const ColumnSource *source, const WgRowChunk *chunk, GroupAccumulator *accumulators,
                  WgSeries *series)
{
  const WgColumn *column = source->column;

  for (guint i = 0; i < chunk->length; i++)
    {
      guint record = chunk->records[i];
      GroupAccumulator *accumulator = &accumulators[chunk->groups[i]];
      double weight = wg_get_record_weight (source->weights, record);
      double per_launch_value = get_per_launch_value (column, source->weights, record);

      if (!has_value (source, record))
        continue;
      add_to_sum (&accumulator->weighted_sum, column->metric.aggregation == WG_AGGREGATION_SUM
                                                  ? column->values[record]
                                                  : per_launch_value * weight);
      accumulator->has_total = column->metric.aggregation == WG_AGGREGATION_SUM;
      if (weight == 0)
        continue;
      accumulator->launches += weight;
      accumulator->last_value = per_launch_value;
      if (is_weighted_mean (series->metric.aggregation))
        {
          add_to_mean (&accumulator->by_denominator, per_launch_value, source->denominators, record);
          add_to_mean (&accumulator->by_duration, per_launch_value, source->durations, record);
        }
      update_extrema (series, chunk->groups[i],
                      get_value_or_default (column->minima, record, per_launch_value),
                      get_value_or_default (column->maxima, record, per_launch_value));
    }
}

static void
collect_samples (const ColumnSource *source, const WgRowChunk *chunk, const WgSeries *series, GArray *samples)
{
  for (guint i = 0; i < chunk->length; i++)
    {
      guint record = chunk->records[i];
      WeightedSample sample = { chunk->groups[i], source->column->values[record],
                                wg_get_record_weight (source->weights, record) };

      if (sample.weight > 0 && has_value (source, record)
          && series->minima[sample.group] != series->maxima[sample.group])
        g_array_append_val (samples, sample);
    }
}

static int
compare_samples (gconstpointer a, gconstpointer b)
{
  const WeightedSample *first = a, *second = b;

  if (first->group != second->group)
    return first->group < second->group ? -1 : 1;
  return (first->value > second->value) - (first->value < second->value);
}

/* Computes the weighted lower median, so that the result is always an observed value. */
static void
compute_medians (const WgAggregator *aggregator, ColumnSource *source, const GPtrArray *formula_operands,
                 const GroupAccumulator *accumulators, WgSeries *series)
{
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (WeightedSample));
  double cumulative_weight = 0;

  for (guint i = 0; i < aggregator->scans->len; i++)
    if (init_column_source (source, get_scan (aggregator, i), &series->metric, formula_operands))
      for (guint j = 0; j < get_scan (aggregator, i)->n_chunks; j++)
        collect_samples (source, &get_scan (aggregator, i)->chunks[j], series, samples);

  g_array_sort (samples, compare_samples);
  for (guint i = 0; i < samples->len; i++)
    {
      const WeightedSample *sample = &g_array_index (samples, WeightedSample, i);

      if (i > 0 && sample->group != sample[-1].group)
        cumulative_weight = 0;
      if (cumulative_weight < accumulators[sample->group].launches / 2)
        series->values[sample->group] = sample->value;
      cumulative_weight += sample->weight;
    }
}

static WgAggregation
resolve_aggregation (WgAggregation default_aggregation, WgAggregationMode mode)
{
  switch (mode)
    {
    case WG_AGGREGATION_MODE_PER_LAUNCH:
      return default_aggregation == WG_AGGREGATION_SUM ? WG_AGGREGATION_MEAN : default_aggregation;
    case WG_AGGREGATION_MODE_TOTAL:
      return WG_AGGREGATION_SUM;
    case WG_AGGREGATION_MODE_MEAN:
      return WG_AGGREGATION_MEAN;
    case WG_AGGREGATION_MODE_MIN:
      return WG_AGGREGATION_MIN;
    case WG_AGGREGATION_MODE_MAX:
      return WG_AGGREGATION_MAX;
    default:
      return default_aggregation;
    }
}

static double
finalize_aggregate (WgSeries *series, guint group, const GroupAccumulator *accumulator,
                    WgAggregation aggregation)
{
  double weighted_sum = isfinite (accumulator->weighted_sum.sum)
                            ? accumulator->weighted_sum.sum + accumulator->weighted_sum.compensation
                            : accumulator->weighted_sum.sum;
  WeightedMean mean = { weighted_sum, accumulator->launches };
  double value, bounded_value;

  if (aggregation == WG_AGGREGATION_SUM)
    return weighted_sum;
  if (aggregation == WG_AGGREGATION_MIN)
    return series->minima[group];
  if (aggregation == WG_AGGREGATION_MAX)
    return series->maxima[group];
  if (aggregation == WG_AGGREGATION_LAST)
    return accumulator->last_value;

  if (is_weighted_mean (aggregation) && accumulator->by_denominator.total_weight > 0)
    {
      mean = accumulator->by_denominator;
      series->is_ratio_of_sums = TRUE;
    }
  else if (is_weighted_mean (aggregation) && accumulator->by_duration.total_weight > 0)
    {
      mean = accumulator->by_duration;
      series->is_time_weighted = TRUE;
    }
  /* Remove the rounding error that would move the mean outside the range of its values. */
  value = mean.weighted_sum / mean.total_weight;
  bounded_value = CLAMP (value, series->minima[group], series->maxima[group]);
  return fabs (value - bounded_value) <= 1e-12 * fabs (bounded_value) ? bounded_value : value;
}

static void
aggregate_column (const WgAggregator *aggregator, const GPtrArray *formula_operands, WgSeries *series)
{
  g_autofree GroupAccumulator *accumulators = wg_new0_large (GroupAccumulator, aggregator->n_groups + 1);
  g_autoptr (GPtrArray) operand_values = g_ptr_array_new ();
  WgAggregation aggregation = resolve_aggregation (series->metric.aggregation, aggregator->mode);
  ColumnSource source = { .formula_operands = operand_values };

  series->minima = allocate_nan_array (aggregator->n_groups);
  series->maxima = allocate_nan_array (aggregator->n_groups);
  for (guint i = 0; i < aggregator->scans->len; i++)
    if (init_column_source (&source, get_scan (aggregator, i), &series->metric, formula_operands))
      for (guint j = 0; j < get_scan (aggregator, i)->n_chunks; j++)
        accumulate_chunk (&source, &get_scan (aggregator, i)->chunks[j], accumulators, series);

  for (guint group = 0; group < aggregator->n_groups; group++)
    if (accumulators[group].launches > 0
        || (accumulators[group].has_total && aggregation == WG_AGGREGATION_SUM))
      series->values[group] = finalize_aggregate (series, group, &accumulators[group], aggregation);
  if (aggregation == WG_AGGREGATION_MEDIAN)
    compute_medians (aggregator, &source, formula_operands, accumulators, series);
  g_free (source.denominators);
}

/* An element of @sums is NAN until its group has a value. Infinities of both signs make its compensation NAN.
 * *@compensations is allocated at the first rounding error, which sums of counts never have. */
static void
sum_chunk (const ColumnSource *source, const WgRowChunk *chunk, guint n_groups, double *sums,
           double **compensations)
{
  const gboolean is_total = source->column->metric.aggregation == WG_AGGREGATION_SUM;

  for (guint i = 0; i < chunk->length; i++)
    {
      guint record = chunk->records[i], group = chunk->groups[i];
      double weight = is_total ? 1 : wg_get_record_weight (source->weights, record);
      CompensatedSum sum = { isnan (sums[group]) ? 0 : sums[group] };

      if (weight == 0 || !has_value (source, record))
        continue;
      add_to_sum (&sum, source->column->values[record] * weight);
      sums[group] = sum.sum;
      if (G_UNLIKELY (*compensations == NULL && sum.compensation != 0))
        *compensations = wg_new0_large (double, n_groups);
      if (*compensations != NULL)
        (*compensations)[group] += isinf (sum.sum) ? 0 : sum.compensation;
    }
}

/* Computes the sums of aggregate_column() without the extrema, in a tenth of the memory. */
static void
sum_column (const WgAggregator *aggregator, const GPtrArray *formula_operands, WgSeries *series)
{
  g_autoptr (GPtrArray) operand_values = g_ptr_array_new ();
  g_autofree double *compensations = NULL;
  ColumnSource source = { .formula_operands = operand_values };

  for (guint i = 0; i < aggregator->scans->len; i++)
    if (init_column_source (&source, get_scan (aggregator, i), &series->metric, formula_operands))
      for (guint j = 0; j < get_scan (aggregator, i)->n_chunks; j++)
        sum_chunk (&source, &get_scan (aggregator, i)->chunks[j], aggregator->n_groups, series->values,
                   &compensations);
  for (guint group = 0; compensations != NULL && group < aggregator->n_groups; group++)
    series->values[group] += compensations[group];
  g_free (source.denominators);
}

/* Updates the minima and maxima of @series with the value of @formula for each record, if the table of @scan
 * has all operands. */
static void
update_formula_extrema (const WgScan *scan, const WgFormula *formula, WgSeries *series)
{
  guint n_operands = formula->operands->len;
  g_autofree const WgColumn **columns = g_new (const WgColumn *, n_operands);
  g_autofree const WgDimension **dimensions = g_new (const WgDimension *, n_operands);
  g_autofree const double **operands = g_new (const double *, n_operands);
  g_autofree double *values = g_new (double, n_operands);
  const double *weights = wg_table_get_weights (scan->table);

  for (guint i = 0; i < n_operands; i++)
    {
      columns[i] = wg_table_find_column (scan->table, formula->operands->pdata[i]);
      operands[i] = &values[i];
      dimensions[i] = wg_table_find_dimension (scan->table, formula->operands->pdata[i]);
      if (columns[i] != NULL ? columns[i]->values == NULL : dimensions[i] == NULL)
        return;
    }
  for (const WgRowChunk *chunk = scan->chunks; chunk < scan->chunks + scan->n_chunks; chunk++)
    for (guint i = 0; i < chunk->length; i++)
      {
        double value;

        for (guint j = 0; j < n_operands; j++)
          values[j] = columns[j] != NULL
                          ? get_per_launch_value (columns[j], weights, chunk->records[i])
                          : wg_value_to_number (wg_dimension_get_value (dimensions[j], chunk->records[i]));
        value = wg_formula_evaluate (formula, operands, 0);
        if (!isnan (value) && wg_get_record_weight (weights, chunk->records[i]) > 0)
          update_extrema (series, chunk->groups[i], value, value);
      }
}

static gboolean
has_all_operands (const WgTable *table, const WgFormula *formula)
{
  for (guint i = 0; i < formula->operands->len; i++)
    if (wg_table_find_values (table, formula->operands->pdata[i]) == NULL
        && wg_table_find_dimension (table, formula->operands->pdata[i]) == NULL)
      return FALSE;
  return TRUE;
}

/* If one table of a run has all operands of @formula, excludes the run's tables that do not: the bytes of its
 * memory copies must not be divided by the duration of its kernels. */
static GPtrArray *
list_formula_scans (const WgAggregator *aggregator, const WgFormula *formula)
{
  g_autoptr (WgTuples) complete_runs = wg_tuples_new (1);
  GPtrArray *scans = g_ptr_array_new ();

  for (guint i = 0; i < aggregator->scans->len; i++)
    if (has_all_operands (get_scan (aggregator, i)->table, formula))
      wg_tuples_add (complete_runs, &(WgValue){ get_run (get_scan (aggregator, i)->table) });
  for (guint i = 0; i < aggregator->scans->len; i++)
    if (has_all_operands (get_scan (aggregator, i)->table, formula)
        || wg_tuples_find (complete_runs, &(WgValue){ get_run (get_scan (aggregator, i)->table) })
               == WG_NOT_FOUND)
      g_ptr_array_add (scans, aggregator->scans->pdata[i]);
  return scans;
}

/* @operands has the aggregated values of each operand. */
static void
evaluate_formula (const WgAggregator *aggregator, GPtrArray *operands, WgSeries *series)
{
  g_autoptr (WgFormula) formula = wg_formula_parse (series->metric.formula, NULL);

  wg_aggregate_dimension_terms (aggregator->study, aggregator->scans, aggregator->n_groups, formula,
                                operands);
  wg_formula_evaluate_all (formula, (const double *const *) operands->pdata, aggregator->n_groups,
                           series->values);
}

static void
aggregate_formula (const WgAggregator *aggregator, WgSeries *series)
{
  g_autoptr (WgFormula) formula = wg_formula_parse (series->metric.formula, NULL);
  g_autoptr (GPtrArray) operands = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) scans = list_formula_scans (aggregator, formula);
  gboolean is_extremum =
      aggregator->mode == WG_AGGREGATION_MODE_MIN || aggregator->mode == WG_AGGREGATION_MODE_MAX;
  const WgStudyMetric *study_metric = wg_study_find_metric (aggregator->study, series->metric.name);
  /* A dimension, such as a matrix size, describes one launch or measurement. */
  gboolean is_per_launch =
      aggregator->mode == WG_AGGREGATION_MODE_MEAN || aggregator->mode == WG_AGGREGATION_MODE_PER_LAUNCH
      || (study_metric->uses_dimensions
          && (study_metric->table_flags
              & (WG_TABLE_HAS_LAUNCHES | WG_TABLE_HAS_MEASUREMENTS | WG_TABLE_HAS_RANGES))
                 != 0);
  WgAggregator operand_aggregator = {
    aggregator->study, scans, aggregator->n_groups,
    is_per_launch ? WG_AGGREGATION_MODE_PER_LAUNCH : WG_AGGREGATION_MODE_DEFAULT,
    .count_metric_cache = scans->len == aggregator->scans->len ? aggregator->count_metric_cache : NULL
  };

  /* Campaigns have no launches and a count metric is never per launch, so these formulas use totals. */
  if (study_metric->table_flags == WG_TABLE_HAS_OUTCOMES)
    operand_aggregator.mode = WG_AGGREGATION_MODE_DEFAULT;
  for (guint i = 0; i < formula->operands->len; i++)
    if (wg_count_metric_find (formula->operands->pdata[i]) != NULL)
      operand_aggregator.mode = WG_AGGREGATION_MODE_DEFAULT;
  for (guint i = 0; i < formula->operands->len; i++)
    {
      WgSeries operand =
          aggregate_metric (&operand_aggregator, formula->operands->pdata[i], formula->operands);

      g_ptr_array_add (operands, g_steal_pointer (&operand.values));
      wg_series_clear (&operand);
    }
  evaluate_formula (&operand_aggregator, operands, series);
  if (!is_extremum && !aggregator->with_extrema)
    return;

  series->minima = allocate_nan_array (aggregator->n_groups);
  series->maxima = allocate_nan_array (aggregator->n_groups);
  for (guint i = 0; i < aggregator->scans->len; i++)
    update_formula_extrema (get_scan (aggregator, i), formula, series);
  for (guint group = 0; group < aggregator->n_groups && is_extremum; group++)
    series->values[group] =
        get_value_or_default (aggregator->mode == WG_AGGREGATION_MODE_MIN ? series->minima : series->maxima,
                              group, series->values[group]);
}

static WgSeries
aggregate_metric (const WgAggregator *aggregator, const char *name, const GPtrArray *formula_operands)
{
  const WgStudyMetric *study_metric = wg_study_find_metric (aggregator->study, name);
  WgSeries series = { { wg_intern_text (name), .unit = "" }, allocate_nan_array (aggregator->n_groups) };

  if (study_metric == NULL)
    return series;
  series.metric = study_metric->metric;
  if (wg_count_metric_find (name) != NULL)
    aggregate_count_metric (aggregator, wg_count_metric_find (name), &series);
  else if (series.metric.aggregation == WG_AGGREGATION_FORMULA)
    aggregate_formula (aggregator, &series);
  else if (resolve_aggregation (series.metric.aggregation, aggregator->mode) == WG_AGGREGATION_SUM
           && !aggregator->with_extrema)
    sum_column (aggregator, formula_operands, &series);
  else
    aggregate_column (aggregator, formula_operands, &series);
  return series;
}

WgSeries
wg_aggregate_metric (const WgAggregator *aggregator, const char *name)
{
  return aggregate_metric (aggregator, name, NULL);
}

void
wg_series_clear (WgSeries *series)
{
  g_free (series->values);
  g_free (series->minima);
  g_free (series->maxima);
  g_free (series->intervals);
  g_free (series->sample_sizes);
}
