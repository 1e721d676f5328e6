#include "ui/widgets/job-bar.h"

#include <glib/gi18n.h>

#include "ui/widgets/widgets.h"

/* The bar remains hidden for a job that finishes before the second tick. */
#define UPDATE_INTERVAL_MS 120
#define JOB_BAR_DATA_KEY "wg-job-bar"

typedef struct
{
  const WgJobType *type;
  gpointer data;
  char *label;
  WgProgress progress;
  guint n_ticks;
} Job;

struct _WgJobBar
{
  GtkBox parent;
  GtkWidget *label, *progress_bar;
  GPtrArray *jobs;
  guint tick_source_id;
};

G_DEFINE_FINAL_TYPE (WgJobBar, wg_job_bar, GTK_TYPE_BOX)

static gboolean
on_tick (gpointer data)
{
  WgJobBar *self = data;
  Job *job = self->jobs->pdata[self->jobs->len - 1];
  double fraction = wg_progress_get_fraction (&job->progress);

  gtk_label_set_text (GTK_LABEL (self->label), job->label);
  if (fraction > 0)
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress_bar), fraction);
  else
    gtk_progress_bar_pulse (GTK_PROGRESS_BAR (self->progress_bar));
  if (++job->n_ticks > 1)
    gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  return G_SOURCE_CONTINUE;
}

static void
cancel_all_jobs (WgJobBar *self)
{
  for (guint i = 0; i < self->jobs->len; i++)
    g_cancellable_cancel (((Job *) self->jobs->pdata[i])->progress.cancellable);
}

static void
run_job_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  if (job->type->run_job (job->data, &job->progress, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_job_finished (GObject *source, GAsyncResult *result, gpointer data)
{
  WgJobBar *self = WG_JOB_BAR (source);
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));
  g_autoptr (GError) error = NULL;
  Job *job = data;

  g_task_propagate_boolean (G_TASK (result), &error);
  /* A file that has been written cannot be reverted, but any other result can be dropped. */
  if (!job->type->outlives_window && g_cancellable_is_cancelled (job->progress.cancellable))
    {
      g_clear_error (&error);
      g_cancellable_set_error_if_cancelled (job->progress.cancellable, &error);
    }
  g_ptr_array_remove (self->jobs, job);
  if (self->jobs->len == 0)
    {
      g_clear_handle_id (&self->tick_source_id, g_source_remove);
      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
    }
  if (window != NULL)
    job->type->finish_job (GTK_WINDOW (window), job->data, error);

  job->type->free_data (job->data);
  g_object_unref (job->progress.cancellable);
  g_free (job->label);
  g_free (job);
  g_application_release (g_application_get_default ());
}

static WgJobBar *
get_job_bar (gpointer widget)
{
  return g_object_get_data (G_OBJECT (wg_widget_get_main_window (widget)), JOB_BAR_DATA_KEY);
}

void
wg_cancel_jobs (gpointer widget, const WgJobType *type)
{
  const GPtrArray *jobs = get_job_bar (widget)->jobs;

  for (guint i = 0; i < jobs->len; i++)
    if (((Job *) jobs->pdata[i])->type == type)
      g_cancellable_cancel (((Job *) jobs->pdata[i])->progress.cancellable);
}

void
wg_run_job (gpointer widget, const char *label, const WgJobType *type, gpointer data)
{
  WgJobBar *self = get_job_bar (widget);
  Job *job = g_new (Job, 1);
  g_autoptr (GTask) task = wg_widget_new_task (self, NULL, on_job_finished, job);

  *job = (Job){ type, data, g_strdup (label), { g_cancellable_new () } };
  g_ptr_array_add (self->jobs, job);
  if (self->tick_source_id == 0)
    self->tick_source_id = g_timeout_add (UPDATE_INTERVAL_MS, on_tick, self);
  /* Prevents the application from exiting during a job, such as a save. */
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, run_job_in_thread);
}

void
wg_job_bar_attach_to_window (WgJobBar *self, GtkWindow *window)
{
  g_object_set_data (G_OBJECT (window), JOB_BAR_DATA_KEY, self);
}

static void
wg_job_bar_unroot (GtkWidget *widget)
{
  const GPtrArray *jobs = WG_JOB_BAR (widget)->jobs;

  for (guint i = 0; i < jobs->len; i++)
    if (!((Job *) jobs->pdata[i])->type->outlives_window)
      g_cancellable_cancel (((Job *) jobs->pdata[i])->progress.cancellable);
  GTK_WIDGET_CLASS (wg_job_bar_parent_class)->unroot (widget);
}

static void
wg_job_bar_finalize (GObject *object)
{
  g_ptr_array_unref (WG_JOB_BAR (object)->jobs);
  G_OBJECT_CLASS (wg_job_bar_parent_class)->finalize (object);
}

static void
wg_job_bar_class_init (WgJobBarClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_job_bar_finalize;
  GTK_WIDGET_CLASS (class)->unroot = wg_job_bar_unroot;
}

static void
wg_job_bar_init (WgJobBar *self)
{
  GtkWidget *cancel_button = gtk_button_new_with_mnemonic (_ ("_Cancel"));

  self->jobs = g_ptr_array_new ();
  self->label = wg_label_new ("", NULL);
  self->progress_bar =
      g_object_new (GTK_TYPE_PROGRESS_BAR, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  g_signal_connect_swapped (cancel_button, "clicked", G_CALLBACK (cancel_all_jobs), self);
  gtk_box_append (GTK_BOX (self), self->label);
  gtk_box_append (GTK_BOX (self), self->progress_bar);
  gtk_box_append (GTK_BOX (self), cancel_button);
  gtk_widget_add_css_class (GTK_WIDGET (self), "banner");
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
