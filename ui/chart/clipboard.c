#include "ui/chart/clipboard.h"

#include <glib/gi18n.h>

#include "charts/figure/figure-spec.h"
#include "ui/chart/export-preferences.h"
#include "ui/dialogs/dialogs.h"
#include "ui/widgets/job-bar.h"

typedef struct
{
  WgFigureSpec *spec;
  WgStudy *study;
  WgExportFormat format;
  GValue content;
} ClipboardJob;

static gboolean
render_content (gpointer data, WgProgress *progress, GError **error)
{
  ClipboardJob *job = data;
  g_autoptr (GBytes) bytes = wg_figure_spec_render (job->spec, job->study, job->format, error);
  gsize size;

  if (bytes == NULL || g_cancellable_set_error_if_cancelled (progress->cancellable, error))
    return FALSE;
  if (job->format == WG_EXPORT_FORMAT_PNG)
    {
      g_value_take_object (g_value_init (&job->content, GDK_TYPE_TEXTURE),
                           gdk_texture_new_from_bytes (bytes, error));
      return g_value_get_object (&job->content) != NULL;
    }
  size = g_bytes_get_size (bytes);
  g_value_take_string (g_value_init (&job->content, G_TYPE_STRING),
                       g_strndup (size > 0 ? g_bytes_get_data (bytes, NULL) : "", size));
  return TRUE;
}

static void
finish_clipboard_job (GtkWindow *window, gpointer data, const GError *error)
{
  const ClipboardJob *job = data;

  if (error != NULL)
    {
      wg_show_error (window, _ ("The Chart Cannot Be Copied"), error);
      return;
    }
  gdk_clipboard_set_value (gtk_widget_get_clipboard (GTK_WIDGET (window)), &job->content);
  wg_show_toast (window, job->format == WG_EXPORT_FORMAT_PNG ? _ ("Chart copied") : _ ("Data copied as CSV"));
}

static void
free_clipboard_job (gpointer data)
{
  ClipboardJob *job = data;

  wg_figure_spec_free (job->spec);
  wg_study_unref (job->study);
  g_value_unset (&job->content);
  g_free (job);
}

void
wg_copy_chart_to_clipboard (GtkWidget *owner, const WgChart *chart, WgExportFormat format)
{
  static const WgJobType job_type = { render_content, finish_clipboard_job, free_clipboard_job };
  WgFigureStyle style = wg_load_figure_style ();
  ClipboardJob job = { wg_figure_spec_new_from_chart (chart, &style), wg_study_ref (chart->study), format,
                       G_VALUE_INIT };

  wg_run_job (owner, _ ("Exporting…"), &job_type, g_memdup2 (&job, sizeof job));
}
