/* warpglass-cli findings: prints the findings as text or JSON. */
#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "app/cli/json.h"
#include "model/analysis/findings.h"
#include "model/study/predicate-format.h"

static void
append_json (GString *json, const GPtrArray *findings)
{
  wg_json_begin_container (json, NULL, '[');
  for (guint i = 0; i < findings->len; i++)
    {
      const WgFinding *finding = wg_findings_get_at (findings, i);

      wg_json_begin_container (json, NULL, '{');
      wg_json_add_text (json, "kind", wg_finding_kind_to_text (finding->kind));
      wg_json_add_text (json, "title", finding->title);
      wg_json_add_text (json, "evidence", finding->evidence);
      wg_json_add_text (json, "place", finding->location);
      wg_json_add_text (json, "scope", finding->scope);
      wg_json_add_text (json, "advice", finding->recommendation);
      wg_json_add_number (json, "saving_seconds", finding->saving.seconds);
      wg_json_add_number (json, "saving_kernel_percent", 100 * finding->saving.kernel_fraction);
      wg_json_add_number (json, "saving_run_percent", 100 * finding->saving.run_fraction);
      wg_json_begin_container (json, "where", '[');
      for (guint j = 0; j < wg_selection_get_count (finding->selection); j++)
        {
          g_autofree char *predicate =
              wg_predicate_to_text (wg_selection_get_predicate (finding->selection, j));

          wg_json_add_text (json, NULL, predicate);
        }
      wg_json_end_container (json, ']');
      wg_json_end_container (json, '}');
    }
  g_string_append (json, "]\n");
}

static void
append_text (GString *text, const GPtrArray *findings)
{
  for (guint i = 0; i < findings->len; i++)
    {
      const WgFinding *finding = wg_findings_get_at (findings, i);

      g_string_append_printf (text, "%s%2u. %s\n    %s\n    %s", i > 0 ? "\n" : "", i + 1, finding->title,
                              finding->evidence, finding->location);
      if (finding->scope != NULL)
        g_string_append_printf (text, " · %s", finding->scope);
      if (finding->saving_text != NULL)
        g_string_append_printf (text, "\n    %s", finding->saving_text);
      g_string_append_printf (text, "\n    %s\n", finding->recommendation);
    }
  if (findings->len == 0)
    wg_print_note ("%s", _ ("No findings"));
}

static gboolean
run_findings_command (GOptionContext *context, char ***arguments, GError **error)
{
  g_auto (WgInputSpec) inputs = { 0 };
  g_auto (WgQueryOptions) query_options = { 0 };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (GPtrArray) findings = NULL;
  gboolean use_json = FALSE;
  const GOptionEntry entries[] = {

    { "json", 0, 0, G_OPTION_ARG_NONE, &use_json, N_ ("Print JSON") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  wg_query_options_add_where_entry (&query_options, context);
  wg_add_input_entries (&inputs, context);
  if (!g_option_context_parse_strv (context, arguments, error)
      || !wg_query_options_parse (&query_options, error))
    return FALSE;
  study = wg_load_inputs (&inputs, *arguments + 1, FALSE, error);
  if (study == NULL || !wg_query_options_check (&query_options, study, error)
      || !wg_study_check_rates (study, error))
    return FALSE;

  findings = wg_study_list_findings (study, query_options.selection);
  (use_json ? append_json : append_text) (text, findings);
  return wg_print_output (text, error);
}

const WgCommand wg_findings_command = { "findings", N_ ("PATH…"),
                                        N_ ("List what stands out, with evidence and what to try"),
                                        run_findings_command };
