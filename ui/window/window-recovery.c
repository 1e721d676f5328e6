/* Recovery of unsaved changes after a crash, and the warning for a failed autosave. */
#include <glib/gi18n.h>

#include "model/store/autosave/recovery.h"
#include "ui/session/locations.h"
#include "ui/window/window-private.h"

static void
update_recovery_banner (WgWindow *self)
{
  const WgRecovery *recovery = self->recoveries->len > 0 ? self->recoveries->pdata[0] : NULL;
  g_autofree char *time_text = recovery != NULL ? g_date_time_format (recovery->time, "%x %R") : NULL;
  g_autofree char *text =
      recovery != NULL ? g_strdup_printf (
          _ ("Warpglass ended unexpectedly with unsaved work on “%1$s” (%2$s)"), recovery->title, time_text)
                       : NULL;

  gtk_label_set_text (GTK_LABEL (self->recovery_label), text != NULL ? text : "");
  gtk_widget_set_visible (self->recovery_banner, recovery != NULL);
}

static void
discard_recovery (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgWindow *self = data;

  wg_recovery_discard (self->recoveries->pdata[0]);
  g_ptr_array_remove_index (self->recoveries, 0);
  update_recovery_banner (self);
}

void
wg_window_check_recovery (WgWindow *self)
{
  self->recoveries = wg_recovery_list ();
  for (guint i = self->recoveries->len; i-- > 0;)
    if (!((WgRecovery *) self->recoveries->pdata[i])->is_unsaved)
      {
        wg_recovery_discard (self->recoveries->pdata[i]);
        g_ptr_array_remove_index (self->recoveries, i);
      }
  update_recovery_banner (self);
}

static void
load_recovery (WgWindow *self)
{
  g_autoptr (GPtrArray) locations = wg_locations_new (((WgRecovery *) self->recoveries->pdata[0])->location);

  gtk_widget_set_visible (self->recovery_banner, FALSE);
  wg_window_load_locations (self, locations, WG_LOAD_RECOVERY);
}

static void
recover_study (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_window_confirm_unsaved_changes (self, load_recovery);
}

void
wg_window_open_recovered_study (WgWindow *self, WgStudy *study)
{
  wg_state_open_study (self->state, study, ((WgRecovery *) self->recoveries->pdata[0])->title, NULL);
  wg_state_mark_unsaved (self->state);
  self->is_recovering = TRUE;
}

/* A dismissed warning reappears only for a different @error, or after a successful autosave. */
static void
update_warning_banner (WgWindow *self, const GError *error)
{
  /* Translators: the cause follows. */
  g_autofree char *text =
      error != NULL ? g_strdup_printf (_ ("Crash recovery and SQL are unavailable. %s"), error->message)
                    : g_strdup ("");

  if (g_str_equal (text, gtk_label_get_text (GTK_LABEL (self->warning_label))))
    return;
  gtk_label_set_text (GTK_LABEL (self->warning_label), text);
  gtk_widget_set_visible (self->warning_banner, error != NULL);
}

static void
close_warning (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_set_visible (WG_WINDOW (self)->warning_banner, FALSE);
}

/* Discards the recovered database only after the autosave of this window has succeeded. */
static void
on_autosaved (WgWindow *self, const GError *error)
{
  update_warning_banner (self, error);
  if (error != NULL || !self->is_recovering)
    return;
  self->is_recovering = FALSE;
  discard_recovery (NULL, NULL, self);
}

void
wg_window_init_recovery_actions (WgWindow *self)
{
  static const GActionEntry actions[] = { { "recover", recover_study },
                                          { "discard-recovery", discard_recovery },
                                          { "close-warning", close_warning } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_object (self->state, "autosaved", G_CALLBACK (on_autosaved), self, G_CONNECT_SWAPPED);
}
