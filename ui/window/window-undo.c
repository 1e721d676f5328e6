/* Actions that undo and redo a change to the study or its figures. */
#include <glib/gi18n.h>

#include "ui/widgets/widgets.h"
#include "ui/window/window-private.h"

static void
undo_edit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (wg_state_undo (WG_WINDOW (self)->state))
    g_action_group_activate_action (self, "reload", NULL);
}

static void
redo_edit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (wg_state_redo (WG_WINDOW (self)->state))
    g_action_group_activate_action (self, "reload", NULL);
}

static void
show_undo_toast (GSimpleAction *action, GVariant *text, gpointer data)
{
  WgWindow *self = data;
  g_autofree char *markup = g_markup_escape_text (g_variant_get_string (text, NULL), -1);

  g_set_weak_pointer (&self->undo_toast,
                      g_object_new (ADW_TYPE_TOAST, "title", markup, "button-label", _ ("_Undo"),
                                    "action-name", "win.undo", "priority", ADW_TOAST_PRIORITY_HIGH, NULL));
  adw_toast_overlay_add_toast (self->toast_overlay, self->undo_toast);
}

/* The toast is dismissed, because its button would undo a later change than the one that it names. */
static void
on_edited (WgWindow *self)
{
  if (self->undo_toast != NULL)
    adw_toast_dismiss (self->undo_toast);
  g_clear_weak_pointer (&self->undo_toast);
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), "undo")),
                               wg_state_can_undo (self->state));
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), "redo")),
                               wg_state_can_redo (self->state));
}

void
wg_window_init_undo_actions (WgWindow *self)
{
  static const GActionEntry actions[] = { { "undo", undo_edit },
                                          { "redo", redo_edit },
                                          { "undo-toast", show_undo_toast, "s" } };
  GtkEventController *shortcut_controller = gtk_shortcut_controller_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_object (self->state, "study-changed", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->state, "figures-changed", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  /* Not an accelerator, so that an entry redoes its own text first. */
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (shortcut_controller),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_z, WG_PRIMARY_MASK | GDK_SHIFT_MASK),
                        gtk_named_action_new ("win.redo")));
  gtk_widget_add_controller (GTK_WIDGET (self), shortcut_controller);
  on_edited (self);
}
