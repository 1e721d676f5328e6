#include "model/parse/profile/totals.h"

#include "model/data/standard-names.h"
#include "model/parse/total-rows.h"

/* Profilers print five significant digits. */
#define RELATIVE_TOLERANCE 2e-4

static gboolean
is_signature_or_memory_operation (const char *name)
{
  return wg_text_matches_any_glob (name,
                                   WG_NAMES ("[*", "_Z*", "*(*)*", "*<*", "*.kd*", "memcpy*", "memset*"));
}

/* Returns TRUE if @record has none of the @non_additive values, such as a start time or a mean, that the
 * profiler writes in each row. */
static gboolean
has_only_sums (const GPtrArray *non_additive, guint record)
{
  for (guint i = 0; i < non_additive->len; i++)
    if (!isnan (((const double *) non_additive->pdata[i])[record]))
      return FALSE;
  return non_additive->len > 0;
}

/* Returns a WgRowHint per record, or NULL if every record is data. The sums alone suffice only in a summary:
 * a launch can take as long as the preceding ones by chance. */
static guint8 *
classify_rows (const WgTable *table, const GPtrArray *non_additive, gboolean is_summary)
{
  const WgDimension *symbols = wg_table_find_dimension (table, WG_DIMENSION_SYMBOL);
  g_autofree guint8 *is_kernel_name = g_new (guint8, symbols->key.n_codes);
  g_autofree guint8 *hints_by_code = g_new (guint8, symbols->key.n_codes);
  g_autofree guint8 *hints = g_new (guint8, table->n_records);
  gboolean has_candidate = FALSE;

  for (guint code = 0; code < symbols->key.n_codes; code++)
    {
      const char *name = wg_value_to_text (symbols->values[code]);

      is_kernel_name[code] = is_signature_or_memory_operation (name);
      hints_by_code[code] =
          !is_kernel_name[code]
                  && (is_summary || (non_additive->len == 0 && wg_is_total_label (wg_span_from_text (name))))
              ? WG_ROW_HINT_NONE
              : WG_ROW_HINT_DATA;
    }
  for (guint record = 0; record < table->n_records; record++)
    {
      guint code = wg_key_get_code (&symbols->key, record);

      hints[record] = !is_kernel_name[code] && has_only_sums (non_additive, record) ? WG_ROW_HINT_ONLY_SUMS
                                                                                    : hints_by_code[code];
      has_candidate |= hints[record] != WG_ROW_HINT_DATA;
    }
  return has_candidate ? g_steal_pointer (&hints) : NULL;
}

WgTable *
wg_profile_remove_totals (WgReadContext *context, WgTable *table, const WgHeaderMatch *match)
{
  g_autoptr (GPtrArray) additive_names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GPtrArray) non_additive = g_ptr_array_new ();
  gboolean is_summary = match->format->row_kind == WG_ROW_KIND_SUMMARY;
  g_autofree guint8 *hints = NULL;

  for (guint i = 0; i < table->columns->len; i++)
    {
      const WgColumn *column = wg_table_get_column (table, i);

      if (column->values == NULL)
        continue;
      if (match->profiler->define_metric (column->metric.name, column->metric.unit).aggregation
          == WG_AGGREGATION_SUM)
        g_ptr_array_add (additive_names, (gpointer) column->metric.name);
      else
        g_ptr_array_add (non_additive, (gpointer) column->values);
    }
  if (wg_table_find_dimension (table, WG_DIMENSION_SYMBOL) != NULL)
    hints = classify_rows (table, non_additive, is_summary);
  if (hints == NULL)
    return table;
  return wg_table_remove_totals (
      context, table,
      &(WgTotalRowSpec){ WG_NAMES (WG_DIMENSION_SYMBOL), (const char *const *) additive_names->pdata,
                         .requires_marker = !is_summary, .detects_stale_totals = TRUE,
                         .relative_tolerance = RELATIVE_TOLERANCE, .hints = hints });
}
