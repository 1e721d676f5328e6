#include "model/analysis/factors.h"

#include "model/query/baseline.h"

const char *const wg_reference_names[] = { "base",        "baseline",  "before", "default",
                                           "naive",       "original",  "plain",  "vanilla",
                                           "unprotected", "reference", NULL };

static const char *const repetition_names[] = { "rep",    "repeat", "repetition", "trial",
                                                "seed",   "iter",   "iteration",  "attempt",
                                                "sample", "id",     "index",      NULL };

WgTuples *
wg_study_list_values (const WgStudy *study, WgTableFlags table_flags, const char *dimension, guint max_count)
{
  WgTuples *values = wg_tuples_new (1);

  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);
      const WgDimension *column =
          wg_table_has_flag (table, table_flags) ? wg_table_find_dimension (table, dimension) : NULL;

      for (guint code = 0; column != NULL && code < column->key.n_codes && values->length < max_count; code++)
        if (column->values[code] != WG_VALUE_MISSING)
          wg_tuples_add (values, &column->values[code]);
    }
  return values;
}

gboolean
wg_values_are_numbers (const WgTuples *values)
{
  for (guint i = 0; i < values->length; i++)
    if (!wg_value_is_number (wg_tuples_get (values, i)[0]))
      return FALSE;
  return values->length > 0;
}

gboolean
wg_dimension_is_repetition (const char *name)
{
  g_autofree char *lowercase_name = g_ascii_strdown (name, -1);

  return g_strv_contains (repetition_names, lowercase_name);
}

void
wg_factors_add (GArray *factors, const WgStudy *study, WgTableFlags table_flags, const char *name)
{
  g_autoptr (WgTuples) values = wg_study_list_values (study, table_flags, name, WG_MAX_DISCRETE_VALUES + 1);
  WgFactor factor = { wg_intern_text (name), values->length, wg_values_are_numbers (values) };

  for (guint i = 0; i < factors->len; i++)
    if (g_array_index (factors, WgFactor, i).name == factor.name)
      return;
  if (values->length > 1 && !wg_dimension_is_repetition (name))
    g_array_append_val (factors, factor);
}

/* Adds the first numeric column that varies, unless it is the only one. Beside another key, a column whose
 * few values never repeat is a result. */
static void
add_numeric_key (GArray *factors, const WgStudy *study, const WgTable *table, const char *const *metrics)
{
  WgFactor key = { .is_numeric = TRUE };
  guint n_columns = 0;

  for (guint i = 0; i < table->columns->len && n_columns < 2; i++)
    {
      const WgMetric *metric = &wg_table_get_column (table, i)->metric;
      g_autoptr (WgTuples) values =
          wg_study_list_values (study, WG_TABLE_HAS_MEASUREMENTS, metric->name, WG_MAX_DISCRETE_VALUES + 1);

      if (metric->formula == NULL && !wg_dimension_is_repetition (metric->name)
          && (n_columns > 0 || values->length != 1) && n_columns++ == 0)
        key = (WgFactor){ metric->name, values->length > 0 ? values->length : table->n_records, TRUE };
    }
  if (n_columns > 1 && !g_strv_contains (metrics, key.name)
      && (factors->len == 0 || key.n_values > WG_MAX_DISCRETE_VALUES
          || (key.n_values > 1 && key.n_values <= table->n_records / 2)))
    g_array_append_val (factors, key);
}

/* The keys of a table are its text columns and, unless there is a numeric parameter, one numeric column. */
static void
add_table_keys (GArray *factors, const WgStudy *study, const char *const *metrics)
{
  const WgTable *table = NULL;

  for (guint i = 0; i < study->tables->len && table == NULL; i++)
    if (wg_table_has_flag (wg_study_get_table (study, i), WG_TABLE_HAS_MEASUREMENTS))
      table = wg_study_get_table (study, i);
  if (table == NULL)
    return;
  for (guint i = 0; i < table->dimensions->len; i++)
    {
      const WgDimension *dimension = wg_table_get_dimension (table, i);

      if (!dimension->is_derived && !g_str_equal (dimension->name, WG_DIMENSION_RUN)
          && wg_table_find_column (table, dimension->name) == NULL)
        wg_factors_add (factors, study, WG_TABLE_HAS_MEASUREMENTS, dimension->name);
    }
  for (guint i = 0; i < factors->len; i++)
    if (g_array_index (factors, WgFactor, i).is_numeric)
      return;
  add_numeric_key (factors, study, table, metrics);
}

GArray *
wg_study_list_factors (const WgStudy *study, WgTableFlags table_flags, const char *const *metrics)
{
  GArray *factors = g_array_new (FALSE, FALSE, sizeof (WgFactor));

  for (guint i = 0; i < study->parameters->len; i++)
    wg_factors_add (factors, study, table_flags, wg_study_get_parameter (study, i)->name);
  if (table_flags == WG_TABLE_HAS_MEASUREMENTS)
    add_table_keys (factors, study, metrics);
  return factors;
}

const char *
wg_study_select_result_metric (const WgStudy *study, const char *const *names)
{
  const char *first_time = NULL;

  for (const char *const *name = names; *name != NULL; name++)
    if (wg_metric_is_elapsed_time (&wg_study_find_metric (study, *name)->metric))
      {
        if (g_ascii_strncasecmp (*name, "gpu", 3) == 0)
          return *name;
        first_time = first_time != NULL ? first_time : *name;
      }
  return first_time != NULL ? first_time : names[0];
}
