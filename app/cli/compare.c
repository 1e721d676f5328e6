/* warpglass-cli compare: prints what changed between two values of a dimension, as text or JSON. */
#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "app/cli/compare-output.h"
#include "model/analysis/catalog.h"
#include "model/base/error.h"
#include "model/query/baseline.h"

typedef struct
{
  char *baseline, *other, *metric, *basis;
  gboolean includes_all, use_json;
} CompareArguments;

static void
clear_compare_arguments (CompareArguments *arguments)
{
  g_free (arguments->baseline);
  g_free (arguments->other);
  g_free (arguments->metric);
  g_free (arguments->basis);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CompareArguments, clear_compare_arguments)

static void
add_compare_entries (CompareArguments *arguments, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "baseline", 0, 0, G_OPTION_ARG_FILENAME, &arguments->baseline, N_ ("Compare with this value or run"),
      N_ ("DIM=VALUE") },
    { "with", 0, 0, G_OPTION_ARG_FILENAME, &arguments->other,
      N_ ("Compare this value with the baseline, instead of every other value"), N_ ("VALUE") },
    { "metric", 0, 0, G_OPTION_ARG_FILENAME, &arguments->metric, N_ ("Compare this metric or rate"),
      N_ ("NAME") },
    { "combine", 0, 0, G_OPTION_ARG_FILENAME, &arguments->basis, N_ ("Compare totals, or means per launch"),
      "total|per-launch" },
    { "all", 0, 0, G_OPTION_ARG_NONE, &arguments->includes_all,
      N_ ("List every change, including raw counters") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &arguments->use_json, N_ ("Print JSON") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

static gboolean
parse_basis (const char *text, WgBasis *basis, GError **error)
{
  *basis = wg_basis_from_text (text);
  return text == NULL || *basis != WG_BASIS_DEFAULT
         || wg_set_error (error, WG_ERROR_USAGE, _ ("--combine takes total or per-launch, not “%s”"), text);
}

static gboolean
set_value_error (const WgComparison *comparison, WgSide side, WgValue value, GError **error)
{
  g_autoptr (GString) values = g_string_new (NULL);

  for (guint i = 0; i < comparison->choices[side]->len; i++)
    if (side == WG_SIDE_BASELINE
        || g_array_index (comparison->choices[side], WgValue, i) != comparison->values[WG_SIDE_BASELINE])
      wg_value_append (g_string_append (values, values->len > 0 ? ", " : ""),
                       g_array_index (comparison->choices[side], WgValue, i));
  return wg_set_error (error, WG_ERROR_USAGE, _ ("%1$s: cannot compare %2$s “%3$s”. Valid values: %4$s"),
                       side == WG_SIDE_BASELINE ? "--baseline" : "--with", comparison->dimension,
                       wg_value_to_text (value), values->str);
}

/* Fails if @comparison replaced a part of @request with its default. */
static gboolean
check_request (const WgComparison *comparison, const WgComparisonRequest *request, GError **error)
{
  for (guint side = 0; side < WG_N_SIDES; side++)
    if (request->values[side] != WG_VALUE_MISSING && request->values[side] != comparison->values[side])
      return set_value_error (comparison, side, request->values[side], error);
  return request->metric == NULL
         || &wg_study_find_metric (comparison->study, request->metric)->metric == comparison->metric
         || wg_set_error (error, WG_ERROR_USAGE, _ ("--metric: “%1$s” cannot be compared for “%2$s”"),
                          request->metric, comparison->labels[WG_SIDE_BASELINE]);
}

/* Returns the comparison of @request or, if it has only a baseline, that of each other value. */
static GPtrArray *
list_comparisons (const WgStudy *study, WgComparisonRequest request, GError **error)
{
  g_autoptr (GPtrArray) comparisons = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_comparison_free);
  g_autoptr (WgComparison) first = wg_comparison_new (study, &request, error);

  if (first == NULL || !check_request (first, &request, error))
    return NULL;
  for (guint i = 0;
       request.values[WG_SIDE_BASELINE] != WG_VALUE_MISSING
       && request.values[WG_SIDE_OTHER] == WG_VALUE_MISSING && i < first->choices[WG_SIDE_OTHER]->len;
       i++)
    {
      WgComparisonRequest pair_request = request;
      g_autoptr (WgComparison) comparison = NULL;
      g_autoptr (GError) pair_error = NULL;

      pair_request.values[WG_SIDE_OTHER] = g_array_index (first->choices[WG_SIDE_OTHER], WgValue, i);
      if (pair_request.values[WG_SIDE_OTHER] == request.values[WG_SIDE_BASELINE]
          || first->choices[WG_SIDE_OTHER]->len == WG_N_SIDES)
        continue;
      comparison = wg_comparison_new (study, &pair_request, &pair_error);
      if (comparison != NULL && wg_comparison_check (comparison, &pair_error))
        g_ptr_array_add (comparisons, g_steal_pointer (&comparison));
      else
        wg_print_note ("%s", pair_error->message);
    }
  if (comparisons->len == 0 && !wg_comparison_check (first, error))
    return NULL;
  if (comparisons->len == 0)
    g_ptr_array_add (comparisons, g_steal_pointer (&first));
  return g_steal_pointer (&comparisons);
}

static gboolean
print_comparisons (const GPtrArray *comparisons, const CompareArguments *arguments, GError **error)
{
  const WgComparison *first = comparisons->pdata[0];
  g_autoptr (GString) text = g_string_new (NULL);
  WgCompareOutput output = { text, arguments->includes_all,
                             wg_study_suggest_metric (first->study, WG_TABLE_HAS_LINES) };

  (arguments->use_json ? wg_append_comparisons_json : wg_append_comparisons_text) (&output, comparisons);
  return wg_print_output (text, error);
}

static gboolean
run_compare_command (GOptionContext *context, char ***argument_list, GError **error)
{
  g_auto (WgInputSpec) inputs = { 0 };
  g_auto (WgQueryOptions) query_options = { 0 };
  g_auto (CompareArguments) arguments = { 0 };
  g_autoptr (WgStudy) loaded_study = NULL;
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (GPtrArray) comparisons = NULL;
  WgComparisonRequest request = { NULL };

  add_compare_entries (&arguments, context);
  wg_query_options_add_where_entry (&query_options, context);
  wg_add_input_entries (&inputs, context);
  if (!g_option_context_parse_strv (context, argument_list, error)
      || !wg_query_options_parse (&query_options, error)
      || !parse_basis (arguments.basis, &request.basis, error))
    return FALSE;
  loaded_study = wg_load_inputs (&inputs, *argument_list + 1, FALSE, error);
  if (loaded_study == NULL)
    return FALSE;
  study = arguments.baseline != NULL ? wg_study_copy_with_baseline (loaded_study, arguments.baseline, error)
                                     : wg_study_ref (loaded_study);
  if (study == NULL || !wg_query_options_check (&query_options, study, error)
      || (arguments.metric != NULL
          && !wg_query_check (&(WgQuery){ .metrics = WG_NAMES (arguments.metric) }, study, error)))
    return FALSE;

  request.values[WG_SIDE_BASELINE] = wg_study_get_baseline_value (study).value;
  request.values[WG_SIDE_OTHER] = wg_value_from_text (arguments.other != NULL ? arguments.other : "");
  request.metric = arguments.metric;
  request.where = query_options.selection;
  comparisons = list_comparisons (study, request, error);
  return comparisons != NULL && print_comparisons (comparisons, &arguments, error);
}

const WgCommand wg_compare_command = { "compare", N_ ("PATH…"),
                                       N_ ("Show what changed between runs, kernels or configurations"),
                                       run_compare_command };
