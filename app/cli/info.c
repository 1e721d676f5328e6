/* warpglass-cli info: lists the files, runs, dimensions, metrics and notes of a study. */
#include <glib/gi18n.h>
#include <math.h>

#include "app/cli/command.h"
#include "app/cli/json.h"

static void
append_sources_json (GString *json, const WgStudy *study)
{
  wg_json_begin_container (json, "files", '[');
  for (guint i = 0; i < study->files->len; i++)
    {
      wg_json_begin_container (json, NULL, '{');
      wg_json_add_text (json, "name", wg_study_get_file (study, i)->name);
      wg_json_add_text (json, "format", wg_study_get_file (study, i)->format);
      wg_json_add_number (json, "records", wg_file_count_records (wg_study_get_file (study, i)));
      wg_json_end_container (json, '}');
    }
  wg_json_end_container (json, ']');

  wg_json_begin_container (json, "runs", '[');
  for (guint i = 0; i < study->runs->len; i++)
    {
      const WgRun *run = wg_study_get_run (study, i);

      wg_json_begin_container (json, NULL, '{');
      wg_json_add_text (json, "name", wg_value_to_text (run->name));
      wg_json_add_text (json, "kind", wg_run_is_campaign (run) ? "campaign" : "timing");
      wg_json_add_number (json, wg_run_is_campaign (run) ? "injections" : "records", run->size);
      wg_json_end_container (json, '}');
    }
  wg_json_end_container (json, ']');
}

static void
append_contents_json (GString *json, const WgStudy *study, const GPtrArray *dimensions)
{
  wg_json_begin_container (json, "dimensions", '[');
  for (guint i = 0; i < dimensions->len; i++)
    wg_json_add_text (json, NULL, dimensions->pdata[i]);
  wg_json_end_container (json, ']');

  wg_json_begin_container (json, "metrics", '[');
  for (guint i = 0; i < study->metrics->len; i++)
    {
      const WgMetric *metric = &wg_study_get_metric (study, i)->metric;

      wg_json_begin_container (json, NULL, '{');
      wg_json_add_text (json, "name", metric->name);
      wg_json_add_text (json, "unit", metric->unit);
      wg_json_add_text (json, "rule", wg_aggregation_to_text (metric->aggregation));
      wg_json_add_text (json, "formula", metric->formula);
      wg_json_add_text (json, "description", metric->description);
      wg_json_end_container (json, '}');
    }
  wg_json_end_container (json, ']');

  wg_json_begin_container (json, "notes", '[');
  for (guint i = 0; i < study->notes->len; i++)
    {
      const WgStudyNote *note = wg_study_get_note (study, i);

      wg_json_begin_container (json, NULL, '{');
      wg_json_add_text (json, "file", note->file != NULL ? note->file->name : NULL);
      wg_json_add_number (json, "line", note->line > 0 ? (double) note->line : NAN);
      wg_json_add_text (json, "text", note->text);
      wg_json_end_container (json, '}');
    }
  wg_json_end_container (json, ']');
}

static void
append_sources (GString *text, const WgStudy *study)
{
  g_string_append_printf (text, "%s\n", _ ("Files"));
  for (guint i = 0; i < study->files->len; i++)
    {
      const WgFile *file = wg_study_get_file (study, i);
      guint record_count = wg_file_count_records (file);

      g_string_append_printf (text, "  %s: %s", file->name,
                              file->format != NULL ? file->format : _ ("skipped"));
      if (record_count > 0)
        g_string_append_printf (text, ngettext (", %u record", ", %u records", record_count), record_count);
      g_string_append_c (text, '\n');
    }

  g_string_append_printf (text, "%s\n", _ ("Runs"));
  for (guint i = 0; i < study->runs->len; i++)
    {
      const WgRun *run = wg_study_get_run (study, i);

      g_string_append_printf (text, "  %s: %s\n", wg_value_to_text (run->name),
                              wg_run_is_campaign (run) ? _ ("campaign") : _ ("timing run"));
    }
}

static void
append_contents (GString *text, const WgStudy *study, const GPtrArray *dimensions)
{
  g_autofree char *names = g_strjoinv (", ", (char **) dimensions->pdata);

  g_string_append_printf (text, "%s\n  %s\n%s\n", _ ("Dimensions"), names, _ ("Metrics"));
  for (guint i = 0; i < study->metrics->len; i++)
    {
      const WgMetric *metric = &wg_study_get_metric (study, i)->metric;

      g_string_append_printf (text, metric->unit[0] != '\0' ? "  %s [%s]" : "  %s", metric->name,
                              metric->unit);
      g_string_append_printf (text, ": %s\n",
                              metric->formula != NULL ? metric->formula
                                                      : wg_aggregation_to_text (metric->aggregation));
    }

  if (study->notes->len > 0)
    g_string_append_printf (text, "%s\n", _ ("Notes"));
  for (guint i = 0; i < study->notes->len; i++)
    {
      g_autofree char *note = wg_study_note_to_text (wg_study_get_note (study, i));

      g_string_append_printf (text, "  %s\n", note);
    }
}

static gboolean
run_info_command (GOptionContext *context, char ***arguments, GError **error)
{
  g_auto (WgInputSpec) inputs = { 0 };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GPtrArray) dimensions = NULL;
  g_autoptr (WgStudy) study = NULL;
  gboolean use_json = FALSE;
  const GOptionEntry entries[] = { { "json", 0, 0, G_OPTION_ARG_NONE, &use_json, N_ ("Print JSON") },
                                   G_OPTION_ENTRY_NULL };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  wg_add_input_entries (&inputs, context);
  if (!g_option_context_parse_strv (context, arguments, error))
    return FALSE;
  study = wg_load_inputs (&inputs, *arguments + 1, TRUE, error);
  if (study == NULL)
    return FALSE;

  dimensions = wg_study_list_dimensions (study, WG_TABLE_ANY);
  if (use_json)
    {
      wg_json_begin_container (text, NULL, '{');
      append_sources_json (text, study);
      append_contents_json (text, study, dimensions);
      g_string_append (text, "}\n");
    }
  else
    {
      append_sources (text, study);
      append_contents (text, study, dimensions);
    }
  return wg_print_output (text, error);
}

const WgCommand wg_info_command = { "info", N_ ("PATH…"),
                                    N_ ("Show what was read: formats, runs, dimensions, metrics and notes"),
                                    run_info_command };
