/* warpglass-cli table: runs a query and prints the result as CSV. */
#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "model/base/error.h"
#include "model/import/export-log.h"
#include "model/query/baseline.h"
#include "model/query/csv.h"
#include "model/query/partitions.h"
#include "model/query/summary.h"

static const char *const default_metrics[] = { WG_METRIC_RECORDS, NULL };

static gboolean
normalize_result (WgResult *result, const WgQuery *query, WgBaseline baseline, GError **error)
{
  guint n_unmatched = wg_result_normalize (result, query->group_by, baseline);

  if (n_unmatched > 0 && n_unmatched == wg_result_get_row_count (result))
    return wg_set_error (
        error, WG_ERROR_USAGE,
        _ ("--baseline %s: no row has exactly one baseline row. --where must keep the baseline, and --by must name the dimensions that tell its rows apart"),
        wg_baseline_to_text (baseline));
  if (n_unmatched > 0)
    wg_print_note (_ ("Rows without a baseline row, and therefore without values: %u"), n_unmatched);
  return TRUE;
}

static void
append_summary (GString *text, const WgResult *result, const WgQuery *query, WgSummary summary)
{
  gboolean is_unbalanced;
  g_autoptr (WgResult) summaries = wg_result_summarize (result, query->group_by, summary, &is_unbalanced);

  wg_result_append_csv_rows (text, summaries);
  if (is_unbalanced)
    wg_print_note (_ ("Some values are missing, so the summary rows cover different values of %s"),
                   query->group_by[0]);
}

static gboolean
parse_summary (const char *text, const WgQuery *query, WgSummary *summary, GError **error)
{
  if (!wg_summary_from_text (text != NULL ? text : "none", summary))
    return wg_set_error (error, WG_ERROR_USAGE, _ ("--summary takes mean or geomean, not “%s”"), text);
  return *summary == WG_SUMMARY_NONE || query->group_by != NULL
         || wg_set_error (error, WG_ERROR_USAGE, _ ("--summary requires --by"));
}

/* If the baseline is a parameter, the other parameters identify the baseline run of each run. */
static void
add_compared_parameters (GPtrArray *by, const WgStudy *study)
{
  const char *dimension = wg_study_get_baseline_value (study).dimension;

  if (wg_study_find_parameter (study, dimension) == NULL
      || !g_ptr_array_find_with_equal_func (by, WG_DIMENSION_RUN, g_str_equal, NULL))
    return;
  for (guint i = 0; i < study->parameters->len; i++)
    if (!g_ptr_array_find_with_equal_func (by, wg_study_get_parameter (study, i)->name, g_str_equal, NULL))
      g_ptr_array_add (by, (gpointer) wg_study_get_parameter (study, i)->name);
}

/* Sets the baseline of @study to @text, and adds its dimension to the --by of @options. */
static gboolean
apply_baseline (WgStudy **study, WgQueryOptions *options, const char *text, GError **error)
{
  g_autoptr (WgStudy) original_study = *study;
  g_autoptr (GStrvBuilder) by = g_strv_builder_new ();
  const char *dimension;

  *study = wg_study_copy_with_baseline (original_study, text, error);
  if (*study == NULL)
    return FALSE;
  dimension = wg_study_get_baseline_value (*study).dimension;
  if (options->by != NULL)
    g_strv_builder_addv (by, (const char **) options->by);
  if (options->by == NULL || !g_strv_contains ((const char *const *) options->by, dimension))
    g_strv_builder_add (by, dimension);
  g_strfreev (options->by);
  options->by = g_strv_builder_end (by);
  options->query.group_by = (const char *const *) options->by;
  return TRUE;
}

static gboolean
run_table_command (GOptionContext *context, char ***arguments, GError **error)
{
  g_auto (WgInputSpec) inputs = { 0 };
  g_auto (WgQueryOptions) query_options = { 0 };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (GPtrArray) by = NULL;
  g_autoptr (WgResult) result = NULL;
  WgQuery *query = &query_options.query;
  g_autofree char *baseline_text = NULL, *summary_text = NULL;
  const GOptionEntry entries[] = {
    { "baseline", 0, 0, G_OPTION_ARG_FILENAME, &baseline_text,
      N_ ("Divide each metric by that of the row with this value or run"), N_ ("DIM=VALUE") },
    { "summary", 0, 0, G_OPTION_ARG_FILENAME, &summary_text,
      N_ ("Summarize over the first dimension of --by"), "mean|geomean" },
    G_OPTION_ENTRY_NULL,
  };
  WgSummary summary;

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  wg_add_input_entries (&inputs, context);
  wg_query_options_add_entries (&query_options, context);
  if (!g_option_context_parse_strv (context, arguments, error)
      || !wg_query_options_parse (&query_options, error)
      || !parse_summary (summary_text, query, &summary, error))
    return FALSE;
  study = wg_load_inputs_for_query (&inputs, *arguments + 1, baseline_text == NULL ? query : NULL, error);
  if (study == NULL
      || (baseline_text != NULL && !apply_baseline (&study, &query_options, baseline_text, error))
      || !wg_query_options_check (&query_options, study, error))
    return FALSE;

  if (query->metrics == NULL)
    query->metrics = default_metrics;
  by = wg_query_list_required_partitions (query, study);
  for (guint i = 0; query->group_by != NULL && query->group_by[i] != NULL; i++)
    g_ptr_array_insert (by, i, (gpointer) query->group_by[i]);
  if (baseline_text != NULL)
    add_compared_parameters (by, study);
  query->group_by = (const char *const *) by->pdata;

  result = wg_query_run (query, study);
  if (baseline_text != NULL && !normalize_result (result, query, wg_study_get_baseline_value (study), error))
    return FALSE;
  wg_result_append_csv (text, result, query);
  if (summary != WG_SUMMARY_NONE)
    append_summary (text, result, query, summary);
  wg_export_log_add_text (text->str, text->len, study);
  return wg_print_output (text, error);
}

const WgCommand wg_table_command = { "table", N_ ("PATH…"), N_ ("Group and combine metrics, and print CSV"),
                                     run_table_command };
