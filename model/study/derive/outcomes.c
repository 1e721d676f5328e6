#include <math.h>

#include "model/base/error.h"
#include "model/gpu/outcome.h"
#include "model/gpu/unknown-outcomes.h"
#include "model/study/derive/derive.h"

static WgValue
derive_severity (const WgValue *verdict, gpointer data)
{
  return wg_severity_to_value (wg_severity_from_value (*verdict));
}

static WgValue
derive_recorded_injection (const WgValue *inputs, gpointer data)
{
  return wg_value_from_text (WG_INJECTION_RECORDED);
}

static WgValue
derive_class (const WgValue *inputs, gpointer data)
{
  return wg_severity_to_class (wg_severity_from_value (inputs[0]));
}

/* Reclassifies each SDC that has a value in @errors by @threshold. Other records retain the verdict from
 * their file. */
static void
classify_by_error (WgTable *table, const double *errors, double threshold)
{
  const WgDimension *verdict = wg_table_find_dimension (table, WG_DIMENSION_VERDICT);
  g_autofree guint32 *codes = g_new (guint32, table->n_records);
  g_autofree guint32 *recorded_severities = g_new (guint32, verdict->key.n_codes);
  WgValue *values = wg_table_take_block (table, g_new (WgValue, WG_N_SEVERITIES));

  for (guint severity = 0; severity < WG_N_SEVERITIES; severity++)
    values[severity] = wg_severity_to_value (severity);
  for (guint code = 0; code < verdict->key.n_codes; code++)
    recorded_severities[code] = wg_severity_from_value (verdict->values[code]);

  for (guint i = 0; i < table->n_records; i++)
    {
      guint32 severity = recorded_severities[wg_key_get_code (&verdict->key, i)];
      gboolean has_error_value =
          (severity == WG_SEVERITY_SDC || severity == WG_SEVERITY_UNACCEPTABLE) && !isnan (errors[i]);

      codes[i] = !has_error_value               ? severity
                 : fabs (errors[i]) > threshold ? WG_SEVERITY_UNACCEPTABLE
                                                : WG_SEVERITY_SDC;
    }
  wg_table_set_dimension (table,
                          (WgDimension){ WG_DIMENSION_SEVERITY,
                                         wg_table_pack_key (table, codes, WG_N_SEVERITIES), values, TRUE });
}

static const char *
find_rate_error (const WgStudy *study)
{
  for (guint i = 0; i < study->files->len; i++)
    {
      const WgFile *file = wg_study_get_file (study, i);
      g_autofree char *description = wg_describe_unknown_outcomes (file->tables);
      g_autofree char *message =
          description != NULL ? g_strconcat (file->name, ": ", description, NULL) : NULL;

      if (message != NULL)
        return wg_intern_text (message);
    }
  return NULL;
}

void
wg_derive_outcomes (WgStudy *study)
{
  double threshold = wg_settings_get_threshold (study->settings);
  gboolean has_unrecorded_injections =
      wg_study_has_values (study, WG_TABLE_HAS_OUTCOMES, WG_DIMENSION_INJECTION);

  study->rate_error = find_rate_error (study);
  for (guint i = 0; i < study->tables->len; i++)
    {
      WgTable *table = wg_study_get_table (study, i);
      const double *errors = wg_table_find_values (table, "error");

      if (!wg_table_has_flag (table, WG_TABLE_HAS_OUTCOMES)
          || wg_table_find_dimension (table, WG_DIMENSION_VERDICT) == NULL)
        continue;
      if (!isnan (threshold) && errors != NULL)
        classify_by_error (table, errors, threshold);
      else
        wg_derive_dimension (table, WG_DIMENSION_SEVERITY, WG_NAMES (WG_DIMENSION_VERDICT), derive_severity,
                             NULL);
      wg_derive_dimension (table, WG_DIMENSION_CLASS, WG_NAMES (WG_DIMENSION_VERDICT), derive_class, NULL);
      if (has_unrecorded_injections)
        wg_derive_dimension (table, WG_DIMENSION_INJECTION, WG_NAMES (WG_DIMENSION_VERDICT),
                             derive_recorded_injection, NULL);
    }
}

gboolean
wg_study_check_rates (const WgStudy *study, GError **error)
{
  return study->rate_error == NULL || wg_set_error (error, WG_ERROR_BAD_INPUT, "%s", study->rate_error);
}
