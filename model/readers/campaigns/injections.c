#include "model/readers/campaigns/injections.h"

#include <glib/gi18n.h>

#include "model/base/parallel.h"
#include "model/gpu/data-type.h"
#include "model/gpu/unknown-outcomes.h"
#include "model/parse/mapping/column-mapping.h"
#include "model/parse/text/row.h"
#include "model/readers/campaigns/reclassify.h"

/* Injectors append "s" to every time value. */
static inline gboolean
has_seconds_suffix (WgSpan cell)
{
  return cell.length > 1 && cell.text[cell.length - 1] == 's' && g_ascii_isdigit (cell.text[cell.length - 2]);
}

static const char *
get_metric_name (const WgBuilder *builder, guint slot)
{
  return g_array_index (builder->metrics, WgMetricSlot, slot).metric.name;
}

static gboolean
is_error_slot (const WgBuilder *builder, guint slot)
{
  return strcmp (get_metric_name (builder, slot), WG_METRIC_ERROR) == 0;
}

static gboolean
is_non_finite_text (WgSpan cell)
{
  return wg_header_matches (wg_cell_unquote (cell), WG_NAMES ("inf", "+inf", "infinity", "nan"));
}

/* An output error is a ratio, so "0.5%" is 0.005, and "nan" exceeds every threshold. */
static inline gboolean
parse_metric_value (WgBuilder *builder, guint slot, WgSpan cell, WgUnit unit, double *value)
{
  gboolean is_number = wg_quantity_parse (cell, &builder->dialect, &unit, value);

  if (!is_number || !isfinite (*value))
    *value = is_error_slot (builder, slot) && is_non_finite_text (cell) ? INFINITY : NAN;
  else if (unit.base[0] == '%' && unit.base[1] == '\0' && is_error_slot (builder, slot))
    *value /= 100;
  return is_number || is_non_finite_text (cell)
         || wg_header_matches (wg_cell_unquote (cell), WG_NAMES ("hang", "timeout"));
}

void
wg_injections_set_metric (WgBuilder *builder, guint slot, WgSpan cell, WgUnit unit)
{
  if (!parse_metric_value (builder, slot, cell, unit,
                           &wg_builder_get_array (builder, slot, WG_ARRAY_VALUES)[builder->n_records - 1]))
    wg_builder_reject_cell (builder, get_metric_name (builder, slot), cell);
}

void
wg_injections_set_metric_column (WgBatch *batch, guint slot, guint cell, WgUnit unit)
{
  WgColumnSlice cells = wg_batch_get_slice (batch, cell, cell);
  gboolean has_seconds = has_seconds_suffix (wg_column_slice_get_cell (&cells, 0));
  double *values = wg_batch_get_metric_values (batch, slot);
  gboolean is_percent_error = is_error_slot (batch->builder, slot) && g_str_equal (unit.base, "%");
  WgFallbackRows fallback;

  wg_column_slice_parse_numbers (&cells, has_seconds ? 's' : '\0', &batch->builder->dialect,
                                 has_seconds ? WG_NO_UNIT : unit, values, &fallback);
  for (guint row = 0; is_percent_error && row < batch->n_rows; row++)
    values[row] /= 100;
  for (guint i = 0; i < fallback.count && fallback.rows[i] < batch->n_rows; i++)
    if (!parse_metric_value (batch->builder, slot, wg_column_slice_get_cell (&cells, fallback.rows[i]), unit,
                             &values[fallback.rows[i]]))
      wg_batch_reject_cell (batch, fallback.rows[i], get_metric_name (batch->builder, slot),
                            wg_column_slice_get_cell (&cells, fallback.rows[i]));
}

WgSeverity
wg_injections_classify_outcome (WgValue outcome)
{
  return wg_severity_from_outcome (wg_value_to_text (outcome));
}

typedef struct
{
  const char *const *overrides;
  WgValue inactive_value;
} VerdictRule;

/* @inputs: outcome, and the dimension that identifies inactive runs. A missing outcome has no label that the
 * user could classify. */
static WgValue
derive_verdict (const WgValue *inputs, gpointer data)
{
  const VerdictRule *rule = data;
  WgSeverity severity;

  if (!wg_classify_outcome_with_overrides (rule->overrides, wg_value_to_text (inputs[0]), &severity)
      && inputs[0] != WG_VALUE_MISSING)
    return wg_value_from_text (WG_VERDICT_UNKNOWN);
  return wg_severity_to_value (severity == WG_SEVERITY_MASKED && rule->inactive_value != WG_VALUE_MISSING
                                       && inputs[1] == rule->inactive_value
                                   ? WG_SEVERITY_INACTIVE
                                   : severity);
}

void
wg_injections_derive_verdicts (const char *const *overrides, WgTable *table, const char *dimension,
                               WgValue inactive_value)
{
  wg_table_derive_dimension (table, WG_DIMENSION_VERDICT, WG_NAMES (WG_DIMENSION_OUTCOME, dimension),
                             derive_verdict, &(VerdictRule){ overrides, inactive_value });
}

/* @inputs: type, width. */
static WgValue
derive_width (const WgValue *inputs, gpointer data)
{
  WgDataType type;

  return inputs[1] == WG_VALUE_MISSING && wg_data_type_parse (wg_value_to_text (inputs[0]), &type)
             ? type.width
             : inputs[1];
}

/* Removes the width: "s64" becomes "s". */
static WgValue
derive_base_type (const WgValue *name, gpointer data)
{
  WgDataType type;

  return wg_data_type_parse (wg_value_to_text (*name), &type) ? type.base : *name;
}

/* @inputs: type, width. */
static WgValue
derive_register_type (const WgValue *inputs, gpointer data)
{
  return wg_data_type_get_name ((WgDataType){ inputs[0], inputs[1] });
}

/* @inputs: bit, register_type. */
static WgValue
derive_field (const WgValue *inputs, gpointer data)
{
  return wg_bit_get_field (inputs[0], inputs[1]);
}

typedef struct
{
  WgKey outcomes;
  const double *factors; /* per outcome code: 1, or NAN to clear its error values */
  double *errors;
} ErrorFilterJob;

static void
filter_error_range (guint worker, guint start, guint end, gpointer data)
{
  const ErrorFilterJob job = *(ErrorFilterJob *) data;

  for (gsize i = start; i < end; i++)
    job.errors[i] = fabs (job.errors[i]) * job.factors[wg_key_get_code (&job.outcomes, i)];
}

/* Replaces each error with its magnitude. Injectors write a placeholder, usually 1.0, for a run that crashed
 * or whose error they ignored. */
static void
normalize_errors (WgTable *table)
{
  const WgDimension *outcome = wg_table_find_dimension (table, WG_DIMENSION_OUTCOME);
  double *errors = (double *) wg_table_find_values (table, WG_METRIC_ERROR);
  g_autofree double *factors = NULL;

  if (errors == NULL)
    return;
  factors = g_new (double, outcome->key.n_codes);
  for (guint code = 0; code < outcome->key.n_codes; code++)
    factors[code] = wg_injections_classify_outcome (outcome->values[code]) == WG_SEVERITY_DUE
                            || wg_span_equals_ignore_case (
                                wg_span_from_text (wg_value_to_text (outcome->values[code])), "IGSDC")
                        ? NAN
                        : 1;
  wg_process_ranges_in_parallel (table->n_records, filter_error_range,
                                 &(ErrorFilterJob){ outcome->key, factors, errors });
}

/* Returns the number of runs in which dimension @dimension_name equals @value. Sets *@first_record to the
 * first matching record. */
static double
count_runs (const WgTable *table, const char *dimension_name, WgValue value, guint *first_record)
{
  const WgDimension *dimension = wg_table_find_dimension (table, dimension_name);
  const double *weights = wg_table_get_weights (table);
  double count = 0;

  if (dimension == NULL || !wg_dimension_has_value (dimension, table->n_records, value))
    return 0;
  for (guint i = table->n_records; i-- > 0;)
    if (wg_dimension_get_value (dimension, i) == value)
      {
        count += weights != NULL ? weights[i] : 1;
        *first_record = i;
      }
  return count;
}

static void
add_incomplete_run_notes (WgReadContext *context, const WgTable *table)
{
  guint first_record = 0;
  gulong n_without_site =
      count_runs (table, WG_DIMENSION_INJECTION, wg_value_from_text (WG_INJECTION_UNRECORDED), &first_record);
  gulong n_inactive =
      count_runs (table, "verdict", wg_severity_to_value (WG_SEVERITY_INACTIVE), &first_record);
  gulong n_other = count_runs (table, "verdict", wg_severity_to_value (WG_SEVERITY_OTHER), &first_record);

  n_other += count_runs (table, "verdict", wg_value_from_text (WG_VERDICT_UNKNOWN), &first_record);
  if (n_without_site > 0)
    wg_notes_add (
        context->file->notes, 0,
        ngettext (
            "%lu run has no recorded injection, and so no instruction or bit. --where injection_record=present excludes it",
            "%lu runs have no recorded injection, and so no instruction or bit. --where injection_record=present excludes them",
            n_without_site),
        n_without_site);
  if (n_inactive > 0)
    wg_notes_add (
        context->file->notes, 0,
        ngettext (
            "%lu run is inactive, not masked: its fault was never activated. It is excluded from the rates",
            "%lu runs are inactive, not masked: their faults were never activated. They are excluded from the rates",
            n_inactive),
        n_inactive);
  if (n_other > 0)
    wg_notes_add (
        context->file->notes, 0,
        ngettext (
            "%1$lu run has the outcome “%2$s”, which is not masked, SDC or DUE. It is excluded from the rates",
            "%1$lu runs have an outcome, such as “%2$s”, that is not masked, SDC or DUE. They are excluded from the rates",
            n_other),
        n_other,
        wg_value_to_text (
            wg_dimension_get_value (wg_table_find_dimension (table, WG_DIMENSION_OUTCOME), first_record)));
}

static WgValue
derive_injection_record (const WgValue *opcode, gpointer data)
{
  return wg_value_from_text (*opcode != WG_VALUE_MISSING ? WG_INJECTION_RECORDED : WG_INJECTION_UNRECORDED);
}

/* A campaign has the dimension only if it records instructions, and lacks one for some run. */
static void
update_injection_records (WgTable *table)
{
  const WgDimension *records;

  if (wg_table_find_dimension (table, WG_DIMENSION_INJECTION) == NULL
      && wg_table_has_values (table, WG_DIMENSION_OPCODE))
    wg_table_derive_dimension (table, WG_DIMENSION_INJECTION, WG_NAMES (WG_DIMENSION_OPCODE),
                               derive_injection_record, NULL);
  records = wg_table_find_dimension (table, WG_DIMENSION_INJECTION);
  if (records != NULL
      && !wg_dimension_has_value (records, table->n_records, wg_value_from_text (WG_INJECTION_UNRECORDED)))
    wg_table_remove_field (table, WG_DIMENSION_INJECTION);
}

void
wg_injections_add_table (WgReadContext *context, WgTable *table)
{
  if (wg_table_find_dimension (table, WG_DIMENSION_VERDICT) == NULL)
    wg_injections_derive_verdicts (context->column_overrides, table, NULL, WG_VALUE_MISSING);
  update_injection_records (table);
  if (wg_table_has_values (table, WG_DIMENSION_TYPE))
    {
      wg_table_derive_dimension (table, WG_DIMENSION_WIDTH, WG_NAMES (WG_DIMENSION_TYPE, WG_DIMENSION_WIDTH),
                                 derive_width, NULL);
      wg_table_derive_dimension (table, WG_DIMENSION_TYPE, WG_NAMES (WG_DIMENSION_TYPE), derive_base_type,
                                 NULL);
    }
  wg_table_derive_dimension (table, WG_DIMENSION_REGISTER_TYPE,
                             WG_NAMES (WG_DIMENSION_TYPE, WG_DIMENSION_WIDTH), derive_register_type, NULL);
  wg_table_derive_dimension (table, WG_DIMENSION_FIELD,
                             WG_NAMES (WG_DIMENSION_BIT, WG_DIMENSION_REGISTER_TYPE), derive_field, NULL);
  normalize_errors (table);
  add_incomplete_run_notes (context, table);
  wg_read_context_add_table (context, table);
}

/* @inputs: outcome, verdict. */
static WgValue
derive_known_verdict (const WgValue *inputs, gpointer rule)
{
  return inputs[1] == wg_value_from_text (WG_VERDICT_UNKNOWN) ? derive_verdict (inputs, rule) : inputs[1];
}

void
wg_injections_classify_unknown_outcomes (WgTable *table, const char *const *overrides)
{
  const WgDimension *verdicts = wg_table_find_dimension (table, WG_DIMENSION_VERDICT);

  if (verdicts != NULL && wg_table_has_flag (table, WG_TABLE_HAS_OUTCOMES)
      && wg_dimension_has_value (verdicts, table->n_records, wg_value_from_text (WG_VERDICT_UNKNOWN)))
    wg_table_derive_dimension (table, WG_DIMENSION_VERDICT,
                               WG_NAMES (WG_DIMENSION_OUTCOME, WG_DIMENSION_VERDICT), derive_known_verdict,
                               &(VerdictRule){ overrides, WG_VALUE_MISSING });
}

static WgValue
derive_unknown_from_other (const WgValue *verdict, gpointer data)
{
  return *verdict == wg_severity_to_value (WG_SEVERITY_OTHER) ? wg_value_from_text (WG_VERDICT_UNKNOWN)
                                                              : *verdict;
}

void
wg_injections_upgrade_table (WgTable *table)
{
  wg_table_derive_dimension (table, WG_DIMENSION_VERDICT, WG_NAMES (WG_DIMENSION_VERDICT),
                             derive_unknown_from_other, NULL);
  update_injection_records (table);
}
