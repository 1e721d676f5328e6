#include "model/query/baseline.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/error.h"
#include "model/base/number-format.h"
#include "model/query/result-keys.h"

#define MAX_LISTED_VALUES 50

/* A dimension name and a value may both contain "=", so each one is tried as the separator. */
static WgBaseline
parse_dimension_and_value (const WgStudy *study, const char *text)
{
  for (const char *separator = strchr (text, '='); separator != NULL; separator = strchr (separator + 1, '='))
    {
      g_autofree char *dimension = g_strstrip (g_strndup (text, separator - text));
      g_autofree char *value = g_strstrip (g_strdup (separator + 1));

      if (wg_study_has_values (study, WG_TABLE_ANY, dimension))
        return (WgBaseline){ wg_intern_text (dimension), wg_value_from_text (value) };
    }
  return (WgBaseline){ NULL };
}

WgBaseline
wg_study_get_baseline_value (const WgStudy *study)
{
  const char *text = wg_settings_get (study->settings, WG_SETTING_STUDY, WG_SETTING_BASELINE);

  if (text == NULL)
    return (WgBaseline){ NULL };
  for (guint i = 0; i < study->runs->len; i++)
    if (g_str_equal (wg_study_get_run (study, i)->key, text))
      return (WgBaseline){ wg_intern_text (WG_DIMENSION_RUN), wg_study_get_run (study, i)->name };
  return parse_dimension_and_value (study, text);
}

const char *
wg_baseline_to_text (WgBaseline baseline)
{
  g_autofree char *text = NULL;

  if (baseline.dimension == NULL)
    return NULL;
  if (g_str_equal (baseline.dimension, WG_DIMENSION_RUN))
    return wg_value_to_text (baseline.value);
  text = g_strconcat (baseline.dimension, "=", wg_value_to_text (baseline.value), NULL);
  return wg_intern_text (text);
}

static gboolean
check_baseline (const WgStudy *study, WgBaseline baseline, GError **error)
{
  g_autoptr (WgResult) result = wg_query_run (&(WgQuery){ .group_by = WG_NAMES (baseline.dimension) }, study);
  g_autoptr (GString) values = g_string_new (NULL);
  g_autofree guint *order = NULL;

  if (baseline.value != WG_VALUE_MISSING && wg_tuples_find (result->groups, &baseline.value) != WG_NOT_FOUND)
    return TRUE;
  order = wg_tuples_get_sorted_indices (result->groups);
  for (guint i = 0; i < MIN (wg_result_get_row_count (result), MAX_LISTED_VALUES); i++)
    wg_value_append (g_string_append (values, i > 0 ? ", " : ""), wg_result_get_group (result, order[i])[0]);
  g_string_append (values, wg_result_get_row_count (result) > MAX_LISTED_VALUES ? ", …" : "");
  return wg_set_error (error, WG_ERROR_USAGE, _ ("--baseline: unknown %1$s “%2$s”. The inputs have: %3$s"),
                       baseline.dimension, wg_value_to_text (baseline.value), values->str);
}

WgStudy *
wg_study_copy_with_baseline (const WgStudy *study, const char *text, GError **error)
{
  WgBaseline baseline = parse_dimension_and_value (study, text);
  const WgRun *run = wg_study_find_run (study, wg_value_from_text (text));

  /* A run named "n=64" is usually also the value of a parameter, which compares more than one run. */
  if (baseline.dimension == NULL || (run != NULL && !check_baseline (study, baseline, NULL)))
    baseline = (WgBaseline){ WG_DIMENSION_RUN, wg_value_from_text (text) };
  run = g_str_equal (baseline.dimension, WG_DIMENSION_RUN) ? wg_study_find_run (study, baseline.value) : NULL;
  if (run == NULL && !check_baseline (study, baseline, error))
    return NULL;
  return wg_study_copy_with_setting (study, WG_SETTING_STUDY, WG_SETTING_BASELINE,
                                     run != NULL ? run->key : wg_baseline_to_text (baseline));
}

guint *
wg_result_find_baseline_rows (const WgResult *result, const char *const *group_by, WgBaseline baseline)
{
  guint n_rows = wg_result_get_row_count (result), column = wg_find_name (group_by, baseline.dimension);
  g_autoptr (WgTuples) keys = wg_tuples_new (result->groups->width);
  g_autofree guint *row_of_key = g_new0 (guint, n_rows + 1);
  g_autofree guint *match_counts = g_new0 (guint, n_rows + 1);
  guint *rows = column != WG_NOT_FOUND
                    ? wg_result_group_across (result, group_by, column, baseline.value, keys)
                    : g_new0 (guint, n_rows + 1);

  for (guint row = 0; row < n_rows && column != WG_NOT_FOUND; row++)
    if (wg_result_get_group (result, row)[column] == baseline.value)
      {
        row_of_key[rows[row]] = row;
        match_counts[rows[row]]++;
      }
  for (guint row = 0; row < n_rows; row++)
    rows[row] = match_counts[rows[row]] == 1 ? row_of_key[rows[row]] : WG_NOT_FOUND;
  return rows;
}

double
wg_compute_baseline_ratio (double value, double baseline_value)
{
  return baseline_value != 0 ? value / baseline_value : NAN;
}

WgInterval
wg_series_compute_ratio_interval (const WgSeries *series, guint row, guint baseline_row)
{
  double value = series->values[row], baseline_value = series->values[baseline_row];
  WgInterval interval = series->intervals[row], baseline_interval = series->intervals[baseline_row];

  if (!(value > 0 && baseline_value > 0) || isnan (interval.low + baseline_interval.low))
    return (WgInterval){ NAN, NAN };
  return (WgInterval){
    value / baseline_value
        / exp (hypot (log (value / fmax (interval.low, 0)), log (baseline_interval.high / baseline_value))),
    value / baseline_value
        * exp (hypot (log (interval.high / value), log (baseline_value / fmax (baseline_interval.low, 0))))
  };
}

static void
normalize_row (WgSeries *series, guint row, guint baseline_row)
{
  double baseline_value = baseline_row != WG_NOT_FOUND ? series->values[baseline_row] : NAN;

  if (series->intervals != NULL)
    series->intervals[row] = baseline_row != WG_NOT_FOUND && baseline_row != row
                                 ? wg_series_compute_ratio_interval (series, row, baseline_row)
                                 : (WgInterval){ NAN, NAN };
  series->values[row] = wg_compute_baseline_ratio (series->values[row], baseline_value);
}

guint
wg_result_normalize (WgResult *result, const char *const *group_by, WgBaseline baseline)
{
  g_autofree guint *baseline_rows = wg_result_find_baseline_rows (result, group_by, baseline);
  guint n_rows = wg_result_get_row_count (result), n_unmatched = 0;

  for (WgSeries *series = result->series; series < result->series + result->n_series; series++)
    {
      /* The baseline rows are overwritten last. */
      for (gboolean is_baseline = FALSE; is_baseline <= TRUE; is_baseline++)
        for (guint row = 0; row < n_rows; row++)
          if ((baseline_rows[row] == row) == is_baseline)
            normalize_row (series, row, baseline_rows[row]);
      g_clear_pointer (&series->minima, g_free);
      g_clear_pointer (&series->maxima, g_free);
    }
  for (guint row = 0; row < n_rows; row++)
    n_unmatched += baseline_rows[row] == WG_NOT_FOUND;
  return n_unmatched;
}

gboolean
wg_metric_is_elapsed_time (const WgMetric *metric)
{
  /* A start time is aggregated as a minimum, and is not an elapsed time. */
  return (g_str_equal (metric->unit, "s") && metric->aggregation != WG_AGGREGATION_MIN)
         || g_str_equal (metric->name, WG_METRIC_CYCLES) || g_strcmp0 (metric->alias, WG_METRIC_CYCLES) == 0;
}

char *
wg_format_factor (double factor)
{
  return wg_format_fixed (factor, factor < 9.995 ? 2 : factor < 99.95 ? 1 : 0);
}

char *
wg_format_baseline_ratio (double ratio, const WgMetric *metric)
{
  double factor = ratio > 0 && ratio < 1 ? 1 / ratio : ratio;
  g_autofree char *number = NULL;

  if (!wg_metric_is_elapsed_time (metric) || ratio <= 0 || factor < 1.005)
    {
      number = fabs (ratio) >= 0.1 && fabs (ratio) < 100 ? wg_format_fixed (ratio, 2)
                                                         : wg_format_quantity (ratio, "");
      return g_strconcat ("×", number, NULL);
    }
  number = wg_format_factor (factor);
  return g_strdup_printf (ratio < 1 ? _ ("%sx faster") : _ ("%sx slower"), number);
}
