/* Actions that save the study, and the prompt for unsaved changes. */
#include <glib/gi18n.h>

#include "model/store/study-file.h"
#include "ui/dialogs/dialogs.h"
#include "ui/session/locations.h"
#include "ui/session/preferences.h"
#include "ui/window/window-private.h"

typedef struct
{
  WgStudy *study;
  WgSettings *settings;
  GFile *target;
  WgRevision revision;
  char *version; /* of @target; NULL if the user has agreed to replace it */
  WgWindowFunc continuation;
} SaveJob;

static void begin_save (WgWindow *self, GFile *target, WgWindowFunc continuation);

static gboolean
write_study (gpointer data, WgProgress *progress, GError **error)
{
  SaveJob *job = data;
  g_autoptr (WgStudy) complete_study = wg_study_new (job->study->files, job->settings);

  return wg_study_save_if_unchanged (complete_study, job->target, &job->version, progress, error);
}

static void
finish_save (GtkWindow *window, gpointer data, const GError *error)
{
  WgWindow *self = WG_WINDOW (window);
  const SaveJob *job = data;
  gboolean is_save_queued = self->is_save_queued;

  self->is_saving = self->is_save_queued = FALSE;
  if (error != NULL)
    {
      wg_show_error (self, _ ("The Study Was Not Saved"), error);
      return;
    }
  wg_preferences_add_recent_file (job->target);
  wg_show_toast (self, _ ("Study saved"));
  /* Another study may have been opened during the save. */
  if (wg_state_get_revision (self->state).open_count != job->revision.open_count)
    return;
  g_free (self->location_version);
  self->location_version = g_strdup (job->version);
  wg_state_mark_saved (self->state, job->target, job->revision);
  if (is_save_queued)
    begin_save (self, job->target, self->save_continuation);
  else if (job->continuation != NULL)
    wg_window_confirm_unsaved_changes (self, job->continuation);
}

static void
free_save_job (gpointer data)
{
  SaveJob *job = data;

  wg_study_unref (job->study);
  wg_settings_free (job->settings);
  g_object_unref (job->target);
  g_free (job->version);
  g_free (job);
}

/* @version is the expected version of @target, or NULL to replace any version. */
static void
start_save_job (WgWindow *self, GFile *target, const char *version)
{
  static const WgJobType job_type = { write_study, finish_save, free_save_job, TRUE };
  SaveJob job = { wg_study_ref (wg_state_get_study (self->state)),
                  wg_state_collect_settings (self->state),
                  g_object_ref (target),
                  wg_state_get_revision (self->state),
                  g_strdup (version),
                  self->save_continuation };

  wg_settings_set (job.settings, WG_SETTING_STUDY, WG_SETTING_SAVED_IN_WINDOW, "yes");
  self->is_saving = TRUE;
  wg_run_job (self, _ ("Saving…"), &job_type, g_memdup2 (&job, sizeof job));
}

static void
on_target_selected (gpointer self, GFile *selected_file)
{
  g_autoptr (GFile) target = g_object_ref (selected_file);
  g_autoptr (GError) error = NULL;

  if (wg_location_ensure_suffix (&target, WG_STUDY_SUFFIX, &error))
    start_save_job (self, target, NULL);
  else
    wg_show_error (self, _ ("The Study Was Not Saved"), error);
}

static void
begin_save (WgWindow *self, GFile *target, WgWindowFunc continuation)
{
  g_autofree char *name = wg_state_format_file_name (self->state, WG_STUDY_SUFFIX);

  self->save_continuation = continuation;
  if (target == NULL)
    wg_show_save_dialog (self, _ ("Save Study"), name, on_target_selected);
  /* The running save changes the version of the file, so this one must follow it. */
  else if (self->is_saving)
    self->is_save_queued = TRUE;
  else
    start_save_job (self, target, self->location_version);
}

static void
save_study (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  begin_save (self, wg_state_get_location (WG_WINDOW (self)->state), NULL);
}

static void
save_study_as (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  begin_save (self, NULL, NULL);
}

static void
on_save_prompt_response (gpointer owner, const char *response)
{
  WgWindow *self = owner;

  if (g_str_equal (response, "save"))
    begin_save (self, wg_state_get_location (self->state), self->save_continuation);
  else
    self->save_continuation (self);
}

void
wg_window_confirm_unsaved_changes (WgWindow *self, WgWindowFunc continuation)
{
  self->save_continuation = continuation;
  if (wg_state_is_unsaved (self->state))
    wg_show_save_prompt (self, wg_state_get_title (self->state), on_save_prompt_response);
  else
    continuation (self);
}

void
wg_window_init_save_actions (WgWindow *self)
{
  static const GActionEntry actions[] = { { "save", save_study }, { "save-as", save_study_as } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}
