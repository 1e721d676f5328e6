#include "model/analysis/catalog.h"

#include <math.h>

#include "model/analysis/glossary.h"
#include "model/data/formula.h"
#include "model/gpu/count-metrics.h"
#include "model/query/scope-tables.h"

/* The state needed to determine whether the values of a metric vary. */
typedef struct
{
  guint n_values; /* counting stops at the first value that differs from @first */
  double first, last;
} ValueSummary;

/* Default metrics in descending priority. Other metrics follow in catalog order. */
static const char *const preferred_patterns[] = {
  "gpu_sim_cycle",
  WG_METRIC_DURATION,
  "latency",
  "Warp Stall Sampling (All*",
  "Warp Stall Sampling*",
  "Sampling Data*",
  "# Samples",
  "Instructions Executed",
  "Elapsed Cycles",
  "*__cycles_elapsed*",
  "elapsed_cycles*",
  "count",
  "sdc_rate",
  "failure_rate",
  "inst_executed",
  "*__inst_executed.sum",
  "gpu_tot_ipc",
  "*ipc",
  "*_throughput",
};

static const char *const *const auxiliary_patterns =
    WG_NAMES ("*_rate_low", "*_rate_high", WG_METRIC_WEIGHTED_MASKED, WG_METRIC_WEIGHTED_SDC,
              WG_METRIC_WEIGHTED_UNACCEPTABLE, WG_METRIC_WEIGHTED_DUE, WG_METRIC_WEIGHTED_TOTAL,
              WG_METRIC_WEIGHTED_SQUARES);
/* These metrics have low priority as a default, as do launch settings (WG_AGGREGATION_MEDIAN). */
static const char *const *const low_priority_names =
    WG_NAMES (WG_METRIC_START, WG_METRIC_LAUNCH_START, WG_METRIC_RANGE_START, WG_METRIC_SAMPLE_TIME,
              WG_METRIC_SAMPLE_INTERVAL, WG_METRIC_LAUNCHES, WG_METRIC_RECORDS, "cputime");

static void
update_summary (ValueSummary *summary, const double *values, guint count)
{
  for (guint i = 0; i < count && summary->first == summary->last; i++)
    if (!isnan (values[i]))
      {
        summary->first = summary->n_values++ == 0 ? values[i] : summary->first;
        summary->last = values[i];
      }
}

static WgHiddenReason
get_hidden_reason (const ValueSummary *summary)
{
  if (summary->first != summary->last)
    return WG_HIDDEN_REASON_NONE;
  return summary->first == 0     ? WG_HIDDEN_REASON_ZERO
         : summary->n_values > 1 ? WG_HIDDEN_REASON_CONSTANT
                                 : WG_HIDDEN_REASON_NONE;
}

static ValueSummary *
get_summary (GHashTable *summaries, const WgStudy *study, const char *name)
{
  return g_hash_table_lookup (summaries, wg_study_find_metric (study, name));
}

static void
summarize_columns (GHashTable *summaries, const WgStudy *study, const WgTable *table)
{
  for (guint i = 0; i < table->columns->len; i++)
    {
      const WgColumn *column = wg_table_get_column (table, i);
      ValueSummary *summary = get_summary (summaries, study, column->metric.name);

      if (summary != NULL && column->values != NULL)
        update_summary (summary, column->values, table->n_records);
    }
}

/* A count metric varies with the grouping, so its summary only records whether the total is zero. */
static void
summarize_count_metrics (GHashTable *summaries, const WgStudy *study, WgTableFlags table_flags)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_autoptr (WgResult) totals = NULL;

  for (const WgCountMetric *count_metric = wg_count_metrics; count_metric->name != NULL; count_metric++)
    if (wg_study_find_metric (study, count_metric->name) != NULL)
      g_ptr_array_add (names, (gpointer) count_metric->name);
  totals = wg_query_run (
      &(WgQuery){ .metrics = (const char *const *) names->pdata, .table_flags = table_flags }, study);
  for (guint i = 0; i < names->len; i++)
    *get_summary (summaries, study, names->pdata[i]) =
        (ValueSummary){ 2, 0, wg_result_get_value (totals, i, 0) };
}

/* A formula varies if any operand varies, unless an operand that is always zero makes the result zero. */
static ValueSummary
summarize_formula (GHashTable *summaries, const WgStudy *study, const char *text)
{
  g_autoptr (WgFormula) formula = wg_formula_parse (text, NULL);
  g_autofree double *values = g_new (double, formula->operands->len);
  g_autofree const double **operands = g_new (const double *, formula->operands->len);
  gboolean varies = FALSE, has_zero = FALSE;
  guint n_values = G_MAXUINT;
  double value;

  for (guint i = 0; i < formula->operands->len; i++)
    {
      const ValueSummary *operand = get_summary (summaries, study, formula->operands->pdata[i]);

      values[i] = operand->last != 0 ? operand->last : operand->first;
      operands[i] = &values[i];
      varies |= operand->first != operand->last;
      has_zero |= get_hidden_reason (operand) == WG_HIDDEN_REASON_ZERO;
      n_values = MIN (n_values, operand->n_values);
    }
  value = wg_formula_evaluate (formula, operands, 0);
  value = isnan (value) ? 0 : value;
  if (varies && !(has_zero && value == 0))
    return (ValueSummary){ 2, 0, value != 0 ? value : 1 };
  return (ValueSummary){ n_values, value, value };
}

/* Returns a hash table from WgStudyMetric to ValueSummary. */
static GHashTable *
summarize_metrics (const WgStudy *study, const GPtrArray *tables, WgTableFlags table_flags)
{
  GHashTable *summaries = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (guint i = 0; i < study->metrics->len; i++)
    g_hash_table_insert (summaries, study->metrics->pdata[i], g_new0 (ValueSummary, 1));
  for (guint i = 0; i < tables->len; i++)
    summarize_columns (summaries, study, tables->pdata[i]);
  summarize_count_metrics (summaries, study, table_flags);
  /* In study->metrics, each formula follows its operands. */
  for (guint i = 0; i < study->metrics->len; i++)
    {
      const WgMetric *metric = &wg_study_get_metric (study, i)->metric;

      /* Dimensions are not summarized, so a formula that uses one is assumed to vary. */
      if (wg_study_get_metric (study, i)->uses_dimensions)
        *get_summary (summaries, study, metric->name) = (ValueSummary){ 2, 0, 1 };
      else if (metric->aggregation == WG_AGGREGATION_FORMULA)
        *get_summary (summaries, study, metric->name) = summarize_formula (summaries, study, metric->formula);
    }
  return summaries;
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const WgCatalogEntry *first = a, *second = b;

  if ((first->hidden_reason == WG_HIDDEN_REASON_NONE) != (second->hidden_reason == WG_HIDDEN_REASON_NONE))
    return first->hidden_reason == WG_HIDDEN_REASON_NONE ? -1 : 1;
  return (first->rank > second->rank) - (first->rank < second->rank);
}

static GArray *
build_catalog (const WgStudy *study, const GPtrArray *tables, WgTableFlags table_flags)
{
  g_autoptr (GHashTable) summaries = summarize_metrics (study, tables, table_flags);
  GArray *catalog = g_array_new (FALSE, FALSE, sizeof (WgCatalogEntry));

  for (guint i = 0; i < study->metrics->len; i++)
    {
      const WgMetric *metric = &wg_study_get_metric (study, i)->metric;
      WgCatalogEntry entry;

      if ((wg_study_get_metric (study, i)->table_flags & table_flags) == 0)
        continue;
      entry = (WgCatalogEntry){ metric->name,
                                wg_metric_get_label (metric),
                                wg_metric_get_group (metric),
                                metric,
                                wg_text_matches_any_glob (metric->name, auxiliary_patterns)
                                    ? WG_HIDDEN_REASON_AUXILIARY
                                    : get_hidden_reason (get_summary (summaries, study, metric->name)),
                                wg_metric_get_rank (metric) };
      g_array_append_val (catalog, entry);
    }
  g_array_sort (catalog, compare_entries);
  return catalog;
}

GArray *
wg_study_list_metrics (const WgStudy *study, WgTableFlags table_flags)
{
  g_autoptr (GPtrArray) tables = wg_query_list_tables (&(WgQuery){ .table_flags = table_flags }, study);

  return build_catalog (study, tables, table_flags);
}

GArray *
wg_study_list_table_metrics (const WgStudy *study, const GPtrArray *tables)
{
  return build_catalog (study, tables, wg_tables_get_flags (tables));
}

/* Returns the rank of @entry as a default metric. The lowest rank is preferred. */
static gsize
get_default_rank (const WgCatalogEntry *entry)
{
  enum
  {
    TIER_VARYING,
    TIER_CONSTANT,
    TIER_LOW_PRIORITY,
    TIER_UNINFORMATIVE
  } tier = entry->hidden_reason == WG_HIDDEN_REASON_NONE ? TIER_VARYING : TIER_CONSTANT;
  gsize pattern_index = 0;

  if (entry->hidden_reason == WG_HIDDEN_REASON_ZERO || entry->hidden_reason == WG_HIDDEN_REASON_AUXILIARY)
    tier = TIER_UNINFORMATIVE;
  else if (wg_text_matches_any_glob (entry->name, low_priority_names)
           || entry->metric->aggregation == WG_AGGREGATION_MEDIAN)
    tier = TIER_LOW_PRIORITY;
  while (pattern_index < G_N_ELEMENTS (preferred_patterns)
         && !wg_text_matches_any_glob (entry->name, WG_NAMES (preferred_patterns[pattern_index])))
    pattern_index++;
  return tier * (G_N_ELEMENTS (preferred_patterns) + 1) + pattern_index;
}

const char *
wg_catalog_suggest_metric (const GArray *catalog)
{
  const char *best_name = NULL;
  gsize best_rank = G_MAXSIZE;

  for (guint i = 0; i < catalog->len; i++)
    {
      gsize rank = get_default_rank (wg_catalog_get_entry (catalog, i));

      if (rank < best_rank)
        {
          best_name = wg_catalog_get_entry (catalog, i)->name;
          best_rank = rank;
        }
    }
  return best_name;
}

const char *
wg_study_suggest_metric (const WgStudy *study, WgTableFlags table_flags)
{
  g_autoptr (GArray) catalog = wg_study_list_metrics (study, table_flags);

  return wg_catalog_suggest_metric (catalog);
}
