#include <glib/gi18n.h>
#include <math.h>

#include "model/base/sampling.h"
#include "model/data/grouping.h"
#include "model/gpu/outcome.h"
#include "model/study/derive/derive.h"

/* Each record represents an equal fraction of the executions of its line, within its fault model. */
static const char *const stratum_dimensions[] = { WG_DIMENSION_FILE, WG_DIMENSION_LINE, WG_DIMENSION_MODEL,
                                                  WG_DIMENSION_GROUP, NULL };

/* The execution count of each line of a matched listing, from the first run that covers that listing. */
typedef struct
{
  WgTuples *lines; /* (file, line) tuples */
  GArray *counts;
} ExecutionCounts;

static void
add_executions (ExecutionCounts *executions, const WgStudy *study, const WgTable *table,
                GHashTable *table_by_listing)
{
  const WgDimension *files = wg_table_find_dimension (table, WG_DIMENSION_FILE);
  const WgDimension *lines = wg_table_find_dimension (table, WG_DIMENSION_LINE);
  const double *counts = wg_table_find_values (table, "count");

  for (guint i = 0; counts != NULL && i < table->n_records; i++)
    {
      WgValue line_key[] = { wg_dimension_get_value (files, i), wg_dimension_get_value (lines, i) };
      const WgNamedListing *named_listing = wg_study_find_listing (study, line_key[0]);

      if (named_listing != NULL && !g_hash_table_contains (table_by_listing, named_listing))
        g_hash_table_insert (table_by_listing, (gpointer) named_listing, (gpointer) table);
      if (named_listing != NULL && g_hash_table_lookup (table_by_listing, named_listing) == table
          && counts[i] > 0 && wg_tuples_add (executions->lines, line_key) == executions->counts->len)
        g_array_append_val (executions->counts, counts[i]);
    }
}

static double
count_rated_injections (const WgDimension *severities, const double *weights, guint record)
{
  if (wg_severity_from_value (wg_dimension_get_value (severities, record)) >= WG_N_RATED_SEVERITIES)
    return 0;
  return wg_get_record_weight (weights, record);
}

static double *
add_column (WgTable *table, const char *name)
{
  double *values = wg_table_take_block (table, g_new (double, table->n_records));

  wg_table_set_column (table, (WgColumn){ { name, .aggregation = WG_AGGREGATION_SUM }, values });
  return values;
}

static void
add_weighted_columns (WgTable *table, const WgStratum *strata, const guint32 *stratum_by_record)
{
  double *masked = add_column (table, WG_METRIC_WEIGHTED_MASKED),
         *sdc = add_column (table, WG_METRIC_WEIGHTED_SDC);
  double *unacceptable = add_column (table, WG_METRIC_WEIGHTED_UNACCEPTABLE),
         *due = add_column (table, WG_METRIC_WEIGHTED_DUE);
  double *squares = add_column (table, WG_METRIC_WEIGHTED_SQUARES);
  const WgDimension *severities = wg_table_find_dimension (table, WG_DIMENSION_SEVERITY);
  const double *weights = wg_table_get_weights (table);

  for (guint i = 0; i < table->n_records; i++)
    {
      const WgStratum *stratum = &strata[stratum_by_record[i]];
      WgSeverity severity = wg_severity_from_value (wg_dimension_get_value (severities, i));
      double injection_weight = stratum->executions > 0 && stratum->injections > 0
                                    ? stratum->executions / stratum->injections
                                    : NAN;
      double weight = injection_weight * count_rated_injections (severities, weights, i);

      masked[i] = weight * (severity == WG_SEVERITY_MASKED);
      sdc[i] = weight * (severity == WG_SEVERITY_SDC || severity == WG_SEVERITY_UNACCEPTABLE);
      unacceptable[i] = weight * (severity == WG_SEVERITY_UNACCEPTABLE);
      due[i] = weight * (severity == WG_SEVERITY_DUE);
      squares[i] = weight * injection_weight;
    }
}

static gboolean
apply_weights (WgTable *table, const ExecutionCounts *executions)
{
  g_autoptr (WgGrouping) grouping = wg_grouping_new (table, stratum_dimensions);
  g_autofree WgStratum *strata = g_new0 (WgStratum, grouping->n_cells);
  g_autofree guint32 *cells = g_new0 (guint32, table->n_records);
  const WgDimension *severities = wg_table_find_dimension (table, WG_DIMENSION_SEVERITY);
  const double *weights = wg_table_get_weights (table);

  for (guint first = 0; first < table->n_records; first += WG_BLOCK_SIZE)
    wg_grouping_compute_cells (grouping, first, NULL, MIN (WG_BLOCK_SIZE, table->n_records - first),
                               cells + first);
  for (guint i = 0; i < table->n_records; i++)
    strata[cells[i]].injections += count_rated_injections (severities, weights, i);
  for (guint cell = 0; cell < grouping->n_cells; cell++)
    {
      WgValue values[G_N_ELEMENTS (stratum_dimensions)];
      guint line;

      wg_grouping_get_values (grouping, cell, values);
      line = wg_tuples_find (executions->lines, values);
      strata[cell].executions = line != WG_NOT_FOUND ? g_array_index (executions->counts, double, line) : 0;
    }

  if (!wg_strata_are_sampled_uniformly (strata, grouping->n_cells))
    return FALSE;
  add_weighted_columns (table, strata, cells);
  return TRUE;
}

void
wg_derive_weights (WgStudy *study)
{
  g_autoptr (GHashTable) table_by_listing = g_hash_table_new (NULL, NULL);
  g_autoptr (WgTuples) lines = wg_tuples_new (2);
  g_autoptr (GArray) counts = g_array_new (FALSE, FALSE, sizeof (double));
  ExecutionCounts executions = { lines, counts };

  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_has_flag (wg_study_get_table (study, i), WG_TABLE_HAS_LINES))
      add_executions (&executions, study, wg_study_get_table (study, i), table_by_listing);
  for (guint i = 0; i < study->tables->len && counts->len > 0; i++)
    if (wg_table_has_flag (wg_study_get_table (study, i), WG_TABLE_HAS_OUTCOMES)
        && apply_weights (wg_study_get_table (study, i), &executions))
      wg_derive_add_note (
          study, wg_study_get_table_file (study, i), 0,
          _ ("This campaign sampled lines uniformly. The weighted rates, such as weighted_sdc_rate, correct for that with the execution counts of the first run on the same PTX"));
}
