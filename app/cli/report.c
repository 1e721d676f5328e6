/* warpglass-cli report: writes the findings and every available chart to one PDF. */
#include "charts/figure/report.h"

#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "charts/figure/export-file.h"
#include "charts/types/registry.h"
#include "model/base/error.h"
#include "model/io/path.h"

static gboolean
has_pdf_extension (const char *name)
{
  WgExportFormat format;

  return name != NULL && wg_export_format_from_filename (name, &format, NULL)
         && format == WG_EXPORT_FORMAT_PDF;
}

static gboolean
write_report (WgStudy *study, WgSelection *selection, const char *title, const char *path, GError **error)
{
  g_autoptr (WgFigureSpec) spec =
      wg_figure_spec_new_report (study, NULL, selection, title != NULL ? title : _ ("Warpglass report"));
  g_autoptr (GBytes) contents = wg_report_render (spec, study, error);
  g_autoptr (GFile) target = wg_location_new_for_path (path);

  return contents != NULL
         && wg_write_export_file (study, target, contents, WG_EXPORT_FORMAT_PDF, WG_OVERWRITE_EXPORTS, error);
}

static gboolean
run_report_command (GOptionContext *context, char ***arguments, GError **error)
{
  g_auto (WgInputSpec) inputs = { 0 };
  g_auto (WgQueryOptions) query_options = { 0 };
  g_autoptr (WgStudy) study = NULL;
  g_autofree char *output_path = NULL;
  g_autofree char *title = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output_path, N_ ("Write this .pdf file"), N_ ("FILE") },
    { "title", 0, 0, G_OPTION_ARG_FILENAME, &title, N_ ("Give the report this title"), N_ ("TEXT") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  wg_query_options_add_where_entry (&query_options, context);
  wg_add_input_entries (&inputs, context);
  if (!g_option_context_parse_strv (context, arguments, error)
      || !wg_query_options_parse (&query_options, error))
    return FALSE;
  if (!has_pdf_extension (output_path))
    return wg_set_error (error, WG_ERROR_USAGE, _ ("The option %s is required"), "-o FILE.pdf");
  study = wg_load_inputs (&inputs, *arguments + 1, FALSE, error);
  return study != NULL && wg_query_options_check (&query_options, study, error)
         && wg_study_check_rates (study, error)
         && write_report (study, query_options.selection, title, output_path, error);
}

const WgCommand wg_report_command = { "report", N_ ("PATH… -o FILE.pdf"),
                                      N_ ("Write the findings and every chart into one PDF"),
                                      run_report_command };
