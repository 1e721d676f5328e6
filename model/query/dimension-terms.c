#include "model/query/dimension-terms.h"

#include "model/query/scan.h"

typedef struct
{
  double first_value, deviation_sum,
      total_weight; /* the deviations from the first value keep a constant exact */
  gboolean varies;
} TermMean;

/* The operands of a formula in one table. */
typedef struct
{
  guint n_operands;
  const WgDimension **dimensions; /* by operand; NULL for a metric */
  double *numbers;                /* by operand: the value of the current record */
  const double **operands;        /* point into @numbers */
  GPtrArray *columns;             /* the values of the metrics that the table has */
} TableOperands;

/* Returns FALSE if @table contributes to none of the metrics of @formula. */
static gboolean
bind_table (TableOperands *bound, const WgStudy *study, const WgFormula *formula, const WgTable *table)
{
  gboolean has_metric = FALSE, is_used = FALSE;

  g_ptr_array_set_size (bound->columns, 0);
  for (guint i = 0; i < bound->n_operands; i++)
    {
      const char *name = formula->operands->pdata[i];
      const WgStudyMetric *metric = wg_study_find_metric (study, name);
      const double *values = metric != NULL ? wg_table_find_values (table, metric->metric.name) : NULL;

      bound->dimensions[i] = metric == NULL ? wg_table_find_dimension (table, name) : NULL;
      bound->operands[i] = &bound->numbers[i];
      if (values != NULL)
        g_ptr_array_add (bound->columns, (gpointer) values);
      has_metric |= metric != NULL;
      is_used |= metric != NULL && wg_table_has_flag (table, metric->table_flags);
    }
  return is_used || !has_metric;
}

/* Returns FALSE if a metric of @record is missing, because such a record is not aggregated. */
static gboolean
read_record (TableOperands *bound, guint record)
{
  for (guint i = 0; i < bound->columns->len; i++)
    if (isnan (((const double *) bound->columns->pdata[i])[record]))
      return FALSE;
  for (guint i = 0; i < bound->n_operands; i++)
    bound->numbers[i] = wg_value_to_number (wg_dimension_get_value (bound->dimensions[i], record));
  return TRUE;
}

static void
add_to_mean (TermMean *mean, double value, double weight)
{
  if (mean->total_weight == 0)
    mean->first_value = value;
  mean->varies |= value != mean->first_value;
  mean->deviation_sum += (value - mean->first_value) * weight;
  mean->total_weight += weight;
}

/* @means has one element for each term of each group. */
static void
accumulate_scan (const WgScan *scan, TableOperands *bound, const GPtrArray *terms, TermMean *means)
{
  const double *weights = wg_table_get_weights (scan->table);

  for (const WgRowChunk *chunk = scan->chunks; chunk < scan->chunks + scan->n_chunks; chunk++)
    for (guint i = 0; i < chunk->length; i++)
      {
        double weight = wg_get_record_weight (weights, chunk->records[i]);

        if (weight == 0 || !read_record (bound, chunk->records[i]))
          continue;
        for (guint j = 0; j < terms->len; j++)
          add_to_mean (&means[(gsize) chunk->groups[i] * terms->len + j],
                       wg_formula_evaluate (terms->pdata[j], bound->operands, 0), weight);
      }
}

static void
append_means (const TermMean *means, guint n_terms, guint n_groups, GPtrArray *operands)
{
  guint first = operands->len;

  for (guint i = 0; i < n_terms; i++)
    g_ptr_array_add (operands, g_new (double, n_groups + 1));
  for (guint group = 0; group < n_groups; group++, means += n_terms)
    {
      guint n_varying = 0;

      for (guint i = 0; i < n_terms; i++)
        n_varying += means[i].varies;
      for (guint i = 0; i < n_terms; i++)
        ((double *) operands->pdata[first + i])[group] =
            n_varying <= 1 && means[i].total_weight > 0
                ? means[i].first_value + means[i].deviation_sum / means[i].total_weight
                : NAN;
    }
}

void
wg_aggregate_dimension_terms (const WgStudy *study, const GPtrArray *scans, guint n_groups,
                              WgFormula *formula, GPtrArray *operands)
{
  guint n_operands = formula->operands->len;
  g_autofree gboolean *is_dimension = g_new (gboolean, n_operands);
  g_autofree const WgDimension **dimensions = g_new (const WgDimension *, n_operands);
  g_autofree double *numbers = g_new (double, n_operands);
  g_autofree const double **number_pointers = g_new (const double *, n_operands);
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  g_autoptr (GPtrArray) terms = NULL;
  g_autofree TermMean *means = NULL;
  TableOperands bound = { n_operands, dimensions, numbers, number_pointers, columns };

  for (guint i = 0; i < n_operands; i++)
    is_dimension[i] = wg_study_find_metric (study, formula->operands->pdata[i]) == NULL;
  terms = wg_formula_extract_terms (formula, is_dimension);
  means = g_new0 (TermMean, (gsize) n_groups * terms->len + 1);
  for (guint i = 0; i < scans->len && terms->len > 0; i++)
    {
      const WgScan *scan = scans->pdata[i];

      if (bind_table (&bound, study, formula, scan->table))
        accumulate_scan (scan, &bound, terms, means);
    }
  append_means (means, terms->len, n_groups, operands);
}
