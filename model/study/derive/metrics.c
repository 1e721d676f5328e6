#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/data/formula.h"
#include "model/gpu/count-metrics.h"
#include "model/gpu/dimension-registry.h"
#include "model/gpu/unknown-outcomes.h"
#include "model/study/derive/derive.h"
#include "model/study/derive/metric-aliases.h"

/* Limits the expanded size of a formula: each level of nested formulas can double the evaluation cost. */
#define MAX_OPERANDS 2000U

/* RATE is @hits as a percentage of @total. INTERVAL is its confidence bounds for sample size @n. */
#define RATE(name, hits, total)                                                                              \
  {                                                                                                          \
    name, .unit = "%", .formula = "100 * " hits " / " total                                                  \
  }
#define INTERVAL(name, hits, n)                                                                              \
  { name "_low", .unit = "%", .formula = "100 * wilson_low (" hits ", " n ")" },                             \
  {                                                                                                          \
    name "_high", .unit = "%", .formula = "100 * wilson_high (" hits ", " n ")"                              \
  }

#define UNWEIGHTED_RATE(name, hits)                                                                          \
  RATE (name, hits, "rated_injections"), INTERVAL (name, hits, "rated_injections")
#define WEIGHTED_RATE(name, hits)                                                                            \
  RATE (name, hits, WG_METRIC_WEIGHTED_TOTAL),                                                               \
      INTERVAL (name, hits " / weighted_total * effective_injections", "effective_injections")

/* Byte totals that each profiler reports differently. For each name, a table gets the first formula whose
 * operands it has. */
static const struct
{
  const char *name, *formula;
  const char *unit; /* the required unit of the operands, if their names are ambiguous */
} byte_totals[] = {
  { "dram_bytes", "32 * ([total dram reads] + [total dram writes])" },
  { "dram_bytes", "dram__bytes.sum" },
  { "dram_bytes", "dram__bytes_read.sum + dram__bytes_write.sum" },
  { "dram_bytes", "dram__bytes.sum.per_second * duration" },
  { "dram_bytes", "32 * (dram_read_transactions + dram_write_transactions)" },
  { "dram_bytes", "FETCH_SIZE + WRITE_SIZE" },
  { "dram_bytes", "FetchSize + WriteSize", "B" },
  { "dram_bytes", "dram_read_bytes + dram_write_bytes" },
  { "copied_bytes", "memTransferSize" },
  { "copied_bytes", "Bytes" },
  { "copied_bytes", "Size", "B" },
};

/* Each formula is added if the study has all of its operands. */
static const WgMetric builtin_formulas[] = {
  { "rated_injections", .unit = "", .formula = "masked + sdc + due" },
  UNWEIGHTED_RATE ("sdc_rate", "sdc"),
  UNWEIGHTED_RATE ("unacceptable_rate", "unacceptable"),
  UNWEIGHTED_RATE ("due_rate", "due"),
  UNWEIGHTED_RATE ("masked_rate", "masked"),
  UNWEIGHTED_RATE ("failure_rate", "(sdc + due)"),

  { WG_METRIC_WEIGHTED_TOTAL, .unit = "", .formula = "weighted_masked + weighted_sdc + weighted_due" },
  /* Kish's effective sample size. */
  { "effective_injections", .unit = "", .formula = "weighted_total * weighted_total / weighted_squares" },
  WEIGHTED_RATE ("weighted_sdc_rate", WG_METRIC_WEIGHTED_SDC),
  WEIGHTED_RATE ("weighted_unacceptable_rate", WG_METRIC_WEIGHTED_UNACCEPTABLE),
  WEIGHTED_RATE ("weighted_due_rate", WG_METRIC_WEIGHTED_DUE),
  WEIGHTED_RATE ("weighted_masked_rate", WG_METRIC_WEIGHTED_MASKED),
  WEIGHTED_RATE ("weighted_failure_rate", "(weighted_sdc + weighted_due)"),

  { "cycles_per_instruction", .unit = "cycle", .formula = "latency / count" },
  { "transactions_per_access", .unit = "", .formula = "gmem_access_generated / gmem_warp" },
  { "dram_bytes_per_access", .unit = "B", .formula = "dram_traffic / gmem_warp" },
  { "bank_conflict_ways", .unit = "", .formula = "smem_bk_conflicts / smem_warp" },
  { "extra_shared_passes", .unit = "", .formula = "smem_bk_conflicts - smem_warp" },
  { "threads_per_access", .unit = "", .formula = "count / (gmem_warp + smem_warp)" },
  { "splits_per_warp", .unit = "", .formula = "32 * warp_divergence / count" },
  { "simd_efficiency", .unit = "%", .formula = "100 * gpu_sim_insn / (32 * gpgpu_n_tot_w_icount)" },
  { "dram_bandwidth", .unit = "B/s", .formula = "dram_bytes / duration" },
  { "copy_bandwidth", .unit = "B/s", .formula = "copied_bytes / duration" },
  { "uncoalesced_load_share", .unit = "%",
    .formula = "100 * gld_incoherent / (gld_incoherent + gld_coherent)" },
  { "uncoalesced_store_share", .unit = "%",
    .formula = "100 * gst_incoherent / (gst_incoherent + gst_coherent)" },
  { "divergent_branch_share", .unit = "%", .formula = "100 * divergent_branch / branch" },
};

static WgStudyMetric *
add_metric (WgStudy *study, const WgMetric *metric, WgTableFlags table_flags)
{
  WgStudyMetric *existing = g_hash_table_lookup (study->metric_by_name, metric->name);

  if (existing == NULL)
    {
      existing = g_new0 (WgStudyMetric, 1);
      existing->metric = *metric;
      /* A header is the only description of a column in a user's table: see wg_metric_get_label (). */
      if ((table_flags & WG_TABLE_HAS_MEASUREMENTS) != 0 && metric->description == NULL
          && metric->formula == NULL && wg_count_metric_find (metric->name) == NULL)
        existing->metric.description = metric->name;
      g_ptr_array_add (study->metrics, existing);
      g_hash_table_insert (study->metric_by_name, (gpointer) metric->name, existing);
    }
  if (metric->alias != NULL && !g_hash_table_contains (study->metric_by_name, metric->alias))
    g_hash_table_insert (study->metric_by_name, (gpointer) metric->alias, existing);
  existing->metric.has_binary_prefixes &= metric->has_binary_prefixes;
  existing->table_flags |= table_flags;
  return existing;
}

static gboolean
is_weight (const WgTable *table, const WgColumn *column)
{
  return column->values != NULL && column->values == wg_table_get_weights (table);
}

/* Appends the unit to the name of @column if that name denotes a count metric, or a metric with another unit
 * or formula. */
static void
disambiguate_column_name (const WgStudy *study, WgColumn *column)
{
  const WgStudyMetric *existing = wg_study_find_metric (study, column->metric.name);
  g_autofree char *name = NULL;

  if (wg_count_metric_find (column->metric.name) == NULL
      && (existing == NULL
          || (existing->metric.unit == column->metric.unit
              && existing->metric.formula == column->metric.formula)))
    return;
  name = g_strdup_printf ("%s (%s)", column->metric.name,
                          column->metric.unit[0] != '\0' ? column->metric.unit : "1");
  column->metric.name = wg_intern_text (name);
}

static void
add_byte_total (WgTable *table, const char *name, const WgFormula *formula, const char *unit)
{
  g_autofree const double **operands = g_new0 (const double *, formula->operands->len);
  double *values;

  if (!wg_table_has_flag (table, WG_TABLE_HAS_LAUNCHES) || wg_table_find_column (table, name) != NULL)
    return;
  for (guint i = 0; i < formula->operands->len; i++)
    if ((operands[i] = wg_table_find_values (table, formula->operands->pdata[i])) == NULL
        || (unit != NULL
            && !g_str_equal (wg_table_find_column (table, formula->operands->pdata[i])->metric.unit, unit)))
      return;
  values = wg_table_take_block (table, g_new (double, table->n_records));
  for (guint i = 0; i < table->n_records; i++)
    values[i] = wg_formula_evaluate (formula, operands, i);
  wg_table_set_column (table, (WgColumn){ wg_metric_intern ((WgMetric){ name, .unit = "B",
                                                                        .aggregation = WG_AGGREGATION_SUM }),
                                          values });
}

static void
collect_operands (GHashTable *operands, const char *text)
{
  g_autoptr (WgFormula) formula = wg_formula_parse (text, NULL);

  for (guint i = 0; i < formula->operands->len; i++)
    if (wg_count_metric_find (formula->operands->pdata[i]) == NULL)
      g_hash_table_insert (operands, g_ascii_strdown (formula->operands->pdata[i], -1),
                           (gpointer) wg_intern_text (formula->operands->pdata[i]));
}

/* Adds aliases, so that built-in formulas find operands whose headers were saved in a different letter
 * case. */
static void
add_operand_aliases (WgStudy *study)
{
  g_autoptr (GHashTable) operands = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (byte_totals); i++)
    collect_operands (operands, byte_totals[i].formula);
  for (gsize i = 0; i < G_N_ELEMENTS (builtin_formulas); i++)
    collect_operands (operands, builtin_formulas[i].formula);
  for (guint i = 0; i < study->tables->len; i++)
    {
      WgTable *table = wg_study_get_table (study, i);

      for (guint j = 0; wg_table_has_flag (table, WG_TABLE_HAS_LAUNCHES) && j < table->columns->len; j++)
        {
          WgMetric *metric = &wg_table_get_column (table, j)->metric;
          g_autofree char *lowercase_name = g_ascii_strdown (metric->name, -1);
          const char *operand = g_hash_table_lookup (operands, lowercase_name);

          if (operand != NULL && metric->alias == NULL && wg_table_find_column (table, operand) == NULL)
            metric->alias = operand;
        }
    }
}

static void
add_byte_totals (WgStudy *study)
{
  for (gsize i = 0; i < G_N_ELEMENTS (byte_totals); i++)
    {
      g_autoptr (WgFormula) formula = wg_formula_parse (byte_totals[i].formula, NULL);

      for (guint j = 0; j < study->tables->len; j++)
        add_byte_total (wg_study_get_table (study, j), byte_totals[i].name, formula, byte_totals[i].unit);
    }
}

/* Headers that differ only in letter case denote one metric, which is named after the first occurrence. */
static void
normalize_name_case (GHashTable *canonical_names, const WgTable *table, WgMetric *metric)
{
  g_autofree char *lowercase_name = g_ascii_strdown (metric->name, -1);
  g_autofree char *key =
      g_strdup_printf ("%s %d %s %s", table->schema->name, metric->aggregation, metric->unit, lowercase_name);
  const char *canonical_name = g_hash_table_lookup (canonical_names, key);

  if (canonical_name == NULL)
    g_hash_table_insert (canonical_names, g_steal_pointer (&key), (gpointer) metric->name);
  else if (canonical_name != metric->name && wg_table_find_column (table, canonical_name) == NULL)
    {
      metric->alias = metric->alias != NULL ? metric->alias : metric->name;
      metric->name = canonical_name;
    }
}

/* Only a formula of the user can have dimensions as operands. */
static void
add_formula (WgStudy *study, WgMetric metric, gboolean is_user_defined)
{
  g_autoptr (WgFormula) formula = wg_formula_parse (metric.formula, NULL);
  WgTableFlags table_flags = 0, dimension_flags = 0;
  guint n_operands = 0;
  WgStudyMetric *added;

  if (formula == NULL || wg_study_find_metric (study, metric.name) != NULL)
    return;
  for (guint i = 0; i < formula->operands->len; i++)
    {
      const WgStudyMetric *operand = wg_study_find_metric (study, formula->operands->pdata[i]);

      if ((operand == NULL && !is_user_defined)
          || (n_operands += 1 + (operand != NULL ? operand->n_operands : 0)) > MAX_OPERANDS)
        return;
      if (operand == NULL)
        dimension_flags |= wg_study_get_numeric_dimension_flags (study, formula->operands->pdata[i]);
      else if (operand->uses_dimensions)
        dimension_flags |= operand->table_flags;
      table_flags |= operand != NULL ? operand->table_flags : 0;
    }
  metric.aggregation = WG_AGGREGATION_FORMULA;
  metric = wg_metric_intern (metric);
  if ((table_flags | dimension_flags) == 0)
    return;
  added = add_metric (study, &metric, table_flags != 0 ? table_flags : dimension_flags);
  added->n_operands = n_operands;
  added->uses_dimensions = dimension_flags != 0;
}

static void
add_columns (WgStudy *study, gboolean is_formula_pass)
{
  g_autoptr (GHashTable) canonical_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < study->tables->len; i++)
    {
      WgTable *table = wg_study_get_table (study, i);

      for (guint j = 0; j < table->columns->len; j++)
        {
          WgColumn *column = wg_table_get_column (table, j);

          if (is_formula_pass && column->metric.formula != NULL)
            add_formula (study, column->metric, FALSE);
          else if (!is_formula_pass && column->metric.formula == NULL && !is_weight (table, column))
            {
              normalize_name_case (canonical_names, table, &column->metric);
              disambiguate_column_name (study, column);
              wg_unify_metric_names (study, table, &column->metric);
              add_metric (study, &column->metric, table->schema->flags);
            }
        }
    }
}

/* An invalid formula remains in the settings, and is added again once its operands exist. */
static void
add_user_formula (WgStudy *study, const WgSetting *setting)
{
  g_autoptr (GError) error = NULL;

  if (wg_study_check_formula (study, setting->name, setting->value, &error))
    add_formula (study,
                 (WgMetric){ setting->name, .unit = wg_study_get_formula_unit (study, setting->value),
                             .formula = setting->value },
                 TRUE);
  else
    wg_derive_add_note (study, NULL, 0, _ ("The formula “%1$s” is ignored. %2$s"), setting->name,
                        error->message);
}

/* A formula can refer only to metrics that were added before it, which prevents cycles. */
void
wg_derive_metrics (WgStudy *study)
{
  g_autoptr (GArray) line_metrics = wg_detach_line_aliases (study);
  WgTableFlags table_flags = 0;

  add_operand_aliases (study);
  add_byte_totals (study);
  add_columns (study, FALSE);
  for (guint i = 0; i < study->tables->len; i++)
    table_flags |= wg_study_get_table (study, i)->schema->flags;
  for (const WgCountMetric *count_metric = wg_count_metrics; count_metric->name != NULL; count_metric++)
    if ((count_metric->table_flags & table_flags) != 0)
      add_metric (study, &(WgMetric){ wg_intern_text (count_metric->name), .unit = wg_intern_text ("") },
                  count_metric->table_flags & table_flags);

  add_columns (study, TRUE);
  wg_link_line_metrics (study, line_metrics);
  wg_add_duration_synonyms (study);
  for (gsize i = 0; i < G_N_ELEMENTS (builtin_formulas); i++)
    if (study->rate_error == NULL || !wg_is_outcome_rate_name (builtin_formulas[i].name))
      add_formula (study, builtin_formulas[i], FALSE);
  for (guint i = 0; i < study->settings->len; i++)
    {
      const WgSetting *setting = wg_settings_get_at (study->settings, i);

      if (g_str_equal (setting->section, WG_SETTING_FORMULA))
        add_user_formula (study, setting);
    }
}

/* Returns TRUE if @operand is the user formula @name itself, or is defined after it. */
static gboolean
is_forward_reference (const WgStudy *study, const char *name, const WgStudyMetric *operand)
{
  guint formula_index, operand_index;

  return g_ptr_array_find (study->metrics, wg_study_find_metric (study, name), &formula_index)
         && g_ptr_array_find (study->metrics, operand, &operand_index) && operand_index >= formula_index;
}

static gboolean
check_formula_name (const WgStudy *study, const char *name, GError **error)
{
  const WgStudyMetric *existing = wg_study_find_metric (study, name);
  const char *user_formula = wg_settings_get (study->settings, WG_SETTING_FORMULA, name);

  if (name[0] == '\0')
    return wg_set_error (error, WG_ERROR_USAGE, _ ("The formula name is empty"));
  if ((existing != NULL && (user_formula == NULL || existing->metric.formula != user_formula))
      || wg_count_metric_find (name) != NULL || wg_is_standard_dimension (name)
      || wg_study_has_values (study, WG_TABLE_ANY, name))
    return wg_set_error (error, WG_ERROR_USAGE, _ ("The formula name “%s” is already in use"), name);
  return TRUE;
}

gboolean
wg_study_check_formula (const WgStudy *study, const char *name, const char *text, GError **error)
{
  g_autoptr (WgFormula) formula =
      check_formula_name (study, name, error) ? wg_formula_parse (text, error) : NULL;
  guint n_operands = 0;

  if (formula == NULL)
    return FALSE;
  if (formula->operands->len == 0)
    return wg_set_error (error, WG_ERROR_USAGE, _ ("The formula “%s” references no metric"), text);
  for (guint i = 0; i < formula->operands->len; i++)
    {
      const char *operand = formula->operands->pdata[i];
      const WgStudyMetric *existing = wg_study_find_metric (study, operand);

      if (existing == NULL && wg_study_get_numeric_dimension_flags (study, operand) != 0)
        continue;
      if (existing == NULL && wg_study_has_values (study, WG_TABLE_ANY, operand))
        return wg_set_error (error, WG_ERROR_USAGE, _ ("The dimension “%s” has no numeric values"), operand);
      if (existing == NULL)
        return wg_set_error (
            error, WG_ERROR_USAGE,
            _ ("Unknown metric “%s”. Enclose a name that is not an identifier in [square brackets]"),
            operand);
      if ((n_operands += 1 + existing->n_operands) > MAX_OPERANDS)
        return wg_set_error (error, WG_ERROR_USAGE,
                             _ ("The formula “%1$s” expands to more than %2$d operands"), name, MAX_OPERANDS);
      if (is_forward_reference (study, name, existing))
        return wg_set_error (error, WG_ERROR_USAGE,
                             _ ("The formula “%1$s” cannot reference “%2$s”, which is not defined before it"),
                             name, operand);
    }
  return TRUE;
}
