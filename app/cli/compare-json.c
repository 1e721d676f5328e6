#include "app/cli/compare-output.h"
#include "app/cli/json.h"
#include "model/analysis/compare/comparison-text.h"
#include "model/analysis/compare/line-changes.h"
#include "model/query/baseline.h"

static void
add_pair (GString *json, const char *key, double first, double second)
{
  wg_json_begin_container (json, key, '[');
  wg_json_add_number (json, NULL, first);
  wg_json_add_number (json, NULL, second);
  wg_json_end_container (json, ']');
}

static void
add_values (GString *json, const double values[WG_N_SIDES])
{
  wg_json_add_number (json, "baseline_value", values[WG_SIDE_BASELINE]);
  wg_json_add_number (json, "value", values[WG_SIDE_OTHER]);
  wg_json_add_number (json, "ratio", values[WG_SIDE_OTHER] / values[WG_SIDE_BASELINE]);
}

static void
add_match_fields (GString *json, const WgComparison *comparison, const WgMatch *match)
{
  add_values (json, match->values);
  add_pair (json, "ratio_interval", match->ratio_interval.low, match->ratio_interval.high);
  wg_json_add_number (json, "speedup",
                      wg_metric_is_elapsed_time (comparison->metric)
                          ? match->values[WG_SIDE_BASELINE] / match->values[WG_SIDE_OTHER]
                          : NAN);
  add_pair (json, "launches", match->launch_counts[WG_SIDE_BASELINE], match->launch_counts[WG_SIDE_OTHER]);
}

static void
add_matches (GString *json, const char *key, const WgComparison *comparison, const GArray *matches)
{
  wg_json_begin_container (json, key, '[');
  for (guint i = 0; i < matches->len; i++)
    {
      const WgMatch *match = wg_matches_get_at (matches, i);
      const WgValue *keys = match->keys[match->keys[WG_SIDE_BASELINE] == NULL];

      wg_json_begin_container (json, NULL, '{');
      wg_json_add_text (json, "name", match->label);
      wg_json_begin_container (json, "keys", '{');
      for (guint j = 0; j < comparison->key_dimensions->len; j++)
        if ((comparison->matched_keys >> j & 1) != 0)
          wg_json_add_text (json, comparison->key_dimensions->pdata[j], wg_value_to_text (keys[j]));
      wg_json_end_container (json, '}');
      add_match_fields (json, comparison, match);
      wg_json_end_container (json, '}');
    }
  wg_json_end_container (json, ']');
}

static void
add_metrics (const WgCompareOutput *output, const WgComparison *comparison)
{
  g_autoptr (WgMetricChanges) changes = wg_comparison_query_metric_changes (comparison, output->includes_all);
  g_autofree char *scope = wg_metric_changes_format_scope (changes, comparison);
  GString *json = output->text;

  wg_json_add_text (json, "metrics_scope", scope);
  wg_json_begin_container (json, "metrics", '[');
  for (guint i = 0; i < changes->items->len; i++)
    {
      const WgMetricChange *change = wg_metric_changes_get_at (changes, i);

      wg_json_begin_container (json, NULL, '{');
      wg_json_add_text (json, "name", change->metric->name);
      wg_json_add_text (json, "unit", change->metric->unit);
      add_values (json, change->values);
      wg_json_add_number (json, "score", change->score);
      wg_json_end_container (json, '}');
    }
  wg_json_end_container (json, ']');
}

static void
add_lines (const WgCompareOutput *output, const WgComparison *comparison)
{
  g_autoptr (WgLineChanges) changes =
      wg_comparison_query_line_changes (comparison, output->line_metric, FALSE);
  g_autoptr (GArray) indexes =
      changes != NULL ? wg_line_changes_list_largest (changes, WG_DEFAULT_CHANGE_COUNT) : NULL;
  GString *json = output->text;

  wg_json_add_text (json, "line_metric", changes != NULL ? changes->metric->name : NULL);
  wg_json_begin_container (json, "lines", '[');
  for (guint i = 0; indexes != NULL && i < indexes->len; i++)
    {
      const WgLineChange *row = wg_line_changes_get_row (changes, g_array_index (indexes, guint, i));

      wg_json_begin_container (json, NULL, '{');
      for (guint side = 0; side < WG_N_SIDES; side++)
        {
          g_autofree char *text = wg_span_copy (wg_line_changes_get_text (changes, row, side));
          gboolean is_baseline = side == WG_SIDE_BASELINE;

          wg_json_add_text (json, is_baseline ? "baseline_file" : "file",
                            wg_value_to_text (changes->files[side]));
          wg_json_add_number (json, is_baseline ? "baseline_line" : "line",
                              row->pair.lines[side] > 0 ? (double) row->pair.lines[side] : NAN);
          wg_json_add_text (json, is_baseline ? "baseline_text" : "text", text);
        }
      add_values (json, row->values);
      wg_json_end_container (json, '}');
    }
  wg_json_end_container (json, ']');
}

static void
add_rate_fields (GString *json, const WgRateChange *change)
{
  add_values (json, (double[]){ 100 * change->rates[WG_SIDE_BASELINE], 100 * change->rates[WG_SIDE_OTHER] });
  add_pair (json, "injections", change->sample_sizes[WG_SIDE_BASELINE], change->sample_sizes[WG_SIDE_OTHER]);
  wg_json_add_number (json, "difference", 100 * change->difference);
  add_pair (json, "difference_interval", 100 * change->difference_interval.low,
            100 * change->difference_interval.high);
  wg_json_add_number (json, "reduction_factor", change->reduction_factor);
  add_pair (json, "reduction_factor_interval", change->factor_interval.low, change->factor_interval.high);
  wg_json_add_number (json, "p_value", change->p_value);
  wg_json_add_number (json, "adjusted_p_value", change->adjusted_p_value);
  wg_json_add_boolean (json, "significant", change->is_significant);
}

static void
add_rates (GString *json, const WgComparison *comparison)
{
  WgRateSummary summary = wg_comparison_summarize_rates (comparison);
  g_autoptr (GArray) changes = wg_comparison_list_rate_changes (comparison);

  add_rate_fields (json, &summary.overall);
  add_pair (json, "application_means", 100 * summary.mean_rates[WG_SIDE_BASELINE],
            100 * summary.mean_rates[WG_SIDE_OTHER]);
  wg_json_add_text (json, "method", wg_get_rate_method_text ());
  wg_json_begin_container (json, "rates", '[');
  for (guint i = 0; i < changes->len; i++)
    {
      const WgRateChange *change = wg_rate_changes_get_at (changes, i);

      wg_json_begin_container (json, NULL, '{');
      wg_json_add_text (json, "by", change->dimension);
      wg_json_add_text (json, "name", wg_value_to_text (change->value));
      wg_json_add_text (json, "label", change->label);
      add_rate_fields (json, change);
      wg_json_end_container (json, '}');
    }
  wg_json_end_container (json, ']');
}

static void
add_comparison (const WgCompareOutput *output, const WgComparison *comparison)
{
  g_autofree char *headline = wg_comparison_format_headline (comparison);
  g_auto (GStrv) details = wg_comparison_list_details (comparison);
  GString *json = output->text;

  wg_json_begin_container (json, NULL, '{');
  wg_json_add_text (json, "dimension", comparison->dimension);
  wg_json_add_text (json, "baseline", wg_value_to_text (comparison->values[WG_SIDE_BASELINE]));
  wg_json_add_text (json, "with", wg_value_to_text (comparison->values[WG_SIDE_OTHER]));
  wg_json_add_text (json, "headline", headline);
  wg_json_begin_container (json, "details", '[');
  for (char **detail = details; *detail != NULL; detail++)
    wg_json_add_text (json, NULL, *detail);
  wg_json_end_container (json, ']');
  wg_json_add_text (json, "metric", comparison->metric->name);
  wg_json_add_text (json, "unit", comparison->metric->unit);
  if (wg_comparison_has_campaigns (comparison))
    add_rates (json, comparison);
  else
    {
      wg_json_add_text (json, "basis", wg_basis_to_text (comparison->basis));
      add_match_fields (json, comparison, &comparison->overall);
      add_matches (json, "pairs", comparison, comparison->strata);
      add_matches (json, "kernels", comparison, comparison->kernels);
      add_metrics (output, comparison);
      add_lines (output, comparison);
    }
  wg_json_end_container (json, '}');
}

void
wg_append_comparisons_json (const WgCompareOutput *output, const GPtrArray *comparisons)
{
  wg_json_begin_container (output->text, NULL, '[');
  for (guint i = 0; i < comparisons->len; i++)
    add_comparison (output, comparisons->pdata[i]);
  g_string_append (output->text, "]\n");
}
