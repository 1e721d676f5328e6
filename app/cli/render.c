/* warpglass-cli render: rewrites the outputs of figure files. */
#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "charts/figure/figure-render.h"
#include "model/base/error.h"
#include "model/io/path.h"

static gboolean
run_render_command (GOptionContext *context, char ***arguments, GError **error)
{
  WgProgress progress = { .forbids_external_programs = TRUE };
  WgRenderRequest request = { &progress, wg_print_study_notes, wg_print_chart_notes };
  const GOptionEntry entries[] = {
    { "allow-external-programs", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE,
      &progress.forbids_external_programs,
      N_ ("Run nsys and nvdisasm on the inputs; only for a figure file that you trust") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (WgInputSpec) inputs = { 0 };
  g_autoptr (GFile) location = NULL;
  g_autoptr (WgFigureDocument) document = NULL;

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, arguments, error))
    return FALSE;
  wg_set_input_paths (&inputs, *arguments + 1);
  if (g_strv_length (inputs.paths) != 1)
    return wg_set_error (error, WG_ERROR_USAGE, _ ("Specify exactly one figure file"));
  location = wg_location_new_for_path (inputs.paths[0]);
  document = wg_figure_document_read (location, FALSE, error);
  return document != NULL && wg_figure_document_render (document, &request, error);
}

const WgCommand wg_render_command = { "render", N_ ("FIGURES.wgfig"),
                                      N_ ("Rewrite every figure of a figure file"), run_render_command };
