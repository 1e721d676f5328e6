/* Runs jobs on worker threads, and displays their progress with a Cancel button. */
#pragma once

#include <adwaita.h>

#include "model/base/progress.h"

#define WG_TYPE_JOB_BAR (wg_job_bar_get_type ())
G_DECLARE_FINAL_TYPE (WgJobBar, wg_job_bar, WG, JOB_BAR, GtkBox)

typedef struct
{
  /* Called on a worker thread. */
  gboolean (*run_job) (gpointer data, WgProgress *progress, GError **error);
  /* Called on the main thread, unless the window has closed. @error is NULL on success. */
  void (*finish_job) (GtkWindow *window, gpointer data, const GError *error);
  GDestroyNotify free_data;
  gboolean outlives_window; /* not cancelled when the window closes; for jobs that write a file */
} WgJobType;

/* Runs a job in the job bar of the main window of @widget. Takes ownership of @data. */
void wg_run_job (gpointer widget, const char *label, const WgJobType *type, gpointer data);

/* Cancels the jobs of @type in the main window of @widget. They finish with G_IO_ERROR_CANCELLED, unless
 * @type outlives the window. */
void wg_cancel_jobs (gpointer widget, const WgJobType *type);

/* Registers @self as the job bar of @window for the lifetime of @window. */
void wg_job_bar_attach_to_window (WgJobBar *self, GtkWindow *window);
