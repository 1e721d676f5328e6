#include "ui/chart/export.h"

#include <glib/gi18n.h>

#include "charts/figure/export-file.h"
#include "charts/figure/report.h"
#include "model/io/directory.h"
#include "ui/dialogs/dialogs.h"
#include "ui/session/locations.h"
#include "ui/widgets/job-bar.h"

typedef struct
{
  WgFigureSpec *spec;
  WgStudy *study;
  WgExportFormat format;
  gboolean is_report;
  GFile *target;
} ExportJob;

static gboolean
write_export (gpointer data, WgProgress *progress, GError **error)
{
  ExportJob *job = data;
  g_autofree char *name = wg_location_get_name (job->target);
  g_autofree char *suffix = NULL;
  g_autoptr (GBytes) contents = NULL;
  WgExportFormat extension_format;

  if (!job->is_report && wg_export_format_from_filename (name, &extension_format, NULL))
    job->format = extension_format;
  suffix = g_strconcat (".", wg_export_format_get_extension (job->format), NULL);
  if (!wg_location_ensure_suffix (&job->target, suffix, error))
    return FALSE;

  contents = job->is_report ? wg_report_render (job->spec, job->study, error)
                            : wg_figure_spec_render (job->spec, job->study, job->format, error);
  return contents != NULL && !g_cancellable_set_error_if_cancelled (progress->cancellable, error)
         && wg_write_export_file (job->study, job->target, contents, job->format, WG_OVERWRITE_CONFIRMED,
                                  error);
}

static void
finish_export (GtkWindow *window, gpointer data, const GError *error)
{
  g_autofree char *name = wg_location_get_name (((ExportJob *) data)->target);
  g_autofree char *text = g_strdup_printf (_ ("Exported “%s”"), name);

  if (error != NULL)
    wg_show_error (window, _ ("The Export Failed"), error);
  else
    wg_show_toast (window, text);
}

static void
free_export (gpointer data)
{
  ExportJob *job = data;

  wg_figure_spec_free (job->spec);
  wg_study_unref (job->study);
  g_object_unref (job->target);
  g_free (job);
}

static void
start_export (gpointer owner, ExportJob job)
{
  static const WgJobType job_type = { write_export, finish_export, free_export, TRUE };

  wg_study_ref (job.study);
  g_object_ref (job.target);
  wg_run_job (owner, _ ("Exporting…"), &job_type, g_memdup2 (&job, sizeof job));
}

void
wg_export_figure (gpointer owner, const WgFigureSpec *spec, WgStudy *study, WgExportFormat format,
                  GFile *target)
{
  start_export (owner, (ExportJob){ wg_figure_spec_copy (spec), study, format, FALSE, target });
}

void
wg_export_report (gpointer owner, const WgFigureSpec *spec, WgStudy *study, GFile *target)
{
  start_export (owner, (ExportJob){ wg_figure_spec_copy (spec), study, WG_EXPORT_FORMAT_PDF, TRUE, target });
}
