/* Reloads input files on request, or when they change on disk. */
#include <glib/gi18n.h>

#include "ui/session/locations.h"
#include "ui/window/window-private.h"

/* Limits the reload rate, because a running campaign appends continuously. */
#define AUTO_RELOAD_DELAY_MS 1500

static void
reload_files (WgWindow *self, GPtrArray *locations)
{
  gtk_widget_set_visible (self->reload_banner, FALSE);
  if (locations->len > 0)
    wg_window_load_locations (self, locations, WG_LOAD_RELOAD);
}

/* Reloads unchanged files too, because some file systems do not report changes. */
static void
reload_all_files (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgWindow *self = data;
  const WgStudy *study = wg_state_get_study (self->state);
  g_autoptr (GPtrArray) locations = wg_file_monitor_list_changed_files (self->file_monitor, TRUE);

  g_ptr_array_set_size (locations, 0);
  for (guint i = 0; i < study->files->len; i++)
    if (wg_study_get_file (study, i)->format != NULL && wg_study_get_file (study, i)->location != NULL
        && (wg_study_get_file (study, i)->is_explicit || wg_study_get_file (study, i)->tables->len > 0))
      g_ptr_array_add (locations, g_object_ref (wg_study_get_file (study, i)->location));
  reload_files (self, locations);
}

static void
on_reload_timeout (gpointer data)
{
  WgWindow *self = data;
  g_autoptr (GPtrArray) locations = wg_file_monitor_list_changed_files (self->file_monitor, TRUE);

  self->reload_source_id = 0;
  reload_files (self, locations);
}

static void
on_files_changed (gpointer data)
{
  WgWindow *self = data;
  g_autoptr (GVariant) auto_reload_state = g_action_group_get_action_state (G_ACTION_GROUP (self), "follow");
  g_autoptr (GPtrArray) locations = wg_file_monitor_list_changed_files (self->file_monitor, FALSE);
  g_autofree char *title = locations->len > 0 ? wg_locations_get_title (locations) : NULL;
  g_autofree char *text = title != NULL ? g_strdup_printf (_ ("Changed on disk: %s"), title) : NULL;

  gtk_label_set_text (GTK_LABEL (self->reload_label), text != NULL ? text : "");
  gtk_widget_set_visible (self->reload_banner, text != NULL && !g_variant_get_boolean (auto_reload_state));
  if (text != NULL && g_variant_get_boolean (auto_reload_state) && self->reload_source_id == 0)
    self->reload_source_id = g_timeout_add_once (AUTO_RELOAD_DELAY_MS, on_reload_timeout, self);
}

static void
set_auto_reload (GSimpleAction *action, GVariant *state, gpointer self)
{
  g_simple_action_set_state (action, state);
  on_files_changed (self);
}

static void
on_study_changed (WgWindow *self)
{
  wg_file_monitor_set_study (self->file_monitor, wg_state_get_study (self->state));
  on_files_changed (self);
}

void
wg_window_init_reload_actions (WgWindow *self)
{
  static const GActionEntry actions[] = { { "reload", reload_all_files },
                                          { "follow", NULL, NULL, "false", set_auto_reload } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  self->file_monitor = wg_file_monitor_new (on_files_changed, self);
  g_signal_connect_object (self->state, "study-changed", G_CALLBACK (on_study_changed), self,
                           G_CONNECT_SWAPPED);
}
