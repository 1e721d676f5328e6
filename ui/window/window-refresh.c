/* Offers to refresh a saved study whose inputs have changed. */
#include <glib/gi18n.h>

#include "model/import/refresh.h"
#include "ui/dialogs/dialogs.h"
#include "ui/widgets/widgets.h"
#include "ui/window/window-private.h"

typedef struct
{
  WgStudy *study, *refreshed_study;
} RefreshJob;

static void start_check (WgWindow *self);

static void
find_changes (GTask *task, gpointer source, gpointer study, GCancellable *cancellable)
{
  g_autoptr (WgInputChanges) changes = wg_study_find_input_changes (study, NULL);

  g_task_return_pointer (task, changes != NULL ? wg_input_changes_to_text (changes) : NULL, g_free);
}

static void
on_changes_found (GObject *window, GAsyncResult *result, gpointer data)
{
  WgWindow *self = WG_WINDOW (window);
  g_autofree char *text = g_task_propagate_pointer (G_TASK (result), NULL);

  self->is_checking_inputs = FALSE;
  if (self->state == NULL)
    return;
  if (g_task_get_task_data (G_TASK (result)) != wg_state_get_study (self->state))
    {
      start_check (self);
      return;
    }
  gtk_label_set_text (GTK_LABEL (self->refresh_label), text != NULL ? text : "");
  gtk_widget_set_visible (self->refresh_banner, text != NULL);
}

static gboolean
has_saved_inputs (const WgStudy *study)
{
  for (guint i = 0; study != NULL && i < study->files->len; i++)
    if (wg_study_get_file (study, i)->location == NULL && wg_study_get_file (study, i)->origin.uri != NULL)
      return TRUE;
  return FALSE;
}

static void
start_check (WgWindow *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->state == NULL || self->is_checking_inputs)
    return;
  if (!has_saved_inputs (wg_state_get_study (self->state)))
    {
      gtk_widget_set_visible (self->refresh_banner, FALSE);
      return;
    }
  self->is_checking_inputs = TRUE;
  task = wg_widget_new_task (self, NULL, on_changes_found, NULL);
  g_task_set_task_data (task, wg_study_ref (wg_state_get_study (self->state)),
                        (GDestroyNotify) wg_study_unref);
  g_task_run_in_thread (task, find_changes);
}

static void
on_activation_changed (WgWindow *self)
{
  if (gtk_window_is_active (GTK_WINDOW (self)))
    start_check (self);
}

static gboolean
run_refresh (gpointer data, WgProgress *progress, GError **error)
{
  RefreshJob *job = data;

  job->refreshed_study = wg_study_refresh (job->study, progress, error);
  return job->refreshed_study != NULL;
}

static void
finish_refresh (GtkWindow *window, gpointer data, const GError *error)
{
  WgWindow *self = WG_WINDOW (window);
  const RefreshJob *job = data;

  if (error != NULL)
    wg_show_error (self, _ ("The Study Cannot Be Refreshed"), error);
  /* If the study changed meanwhile, the result is outdated and the banner returns. */
  if (error == NULL && job->study == wg_state_get_study (self->state) && job->refreshed_study != job->study)
    wg_state_update_study (self->state, job->refreshed_study, TRUE);
  else
    start_check (self);
}

static void
free_refresh_job (gpointer data)
{
  RefreshJob *job = data;

  wg_study_unref (job->study);
  g_clear_pointer (&job->refreshed_study, wg_study_unref);
  g_free (job);
}

static void
refresh_study (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  static const WgJobType job_type = { run_refresh, finish_refresh, free_refresh_job };
  WgWindow *self = data;
  RefreshJob *job = g_new0 (RefreshJob, 1);

  job->study = wg_study_ref (wg_state_get_study (self->state));
  gtk_widget_set_visible (self->refresh_banner, FALSE);
  wg_run_job (self, _ ("Refreshing the study…"), &job_type, job);
}

void
wg_window_init_refresh_actions (WgWindow *self)
{
  static const GActionEntry actions[] = { { "refresh", refresh_study } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_object (self->state, "study-changed", G_CALLBACK (start_check), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::is-active", G_CALLBACK (on_activation_changed), NULL);
}
