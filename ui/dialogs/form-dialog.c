#include "ui/dialogs/form-dialog.h"

#include <glib/gi18n.h>

#include "model/base/span.h"
#include "ui/widgets/widgets.h"

void
wg_form_dialog_init (WgFormDialog *dialog, gpointer owner, const char *title, const char *accept_label)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  AdwHeaderBar *header_bar = g_object_new (ADW_TYPE_HEADER_BAR, "show-start-title-buttons", FALSE,
                                           "show-end-title-buttons", FALSE, NULL);
  GtkWidget *cancel_button = gtk_button_new_with_mnemonic (_ ("_Cancel"));
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();

  dialog->accept_button = gtk_button_new_with_mnemonic (accept_label);
  dialog->content =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, "margin-top", 12,
                    "margin-bottom", 12, "margin-start", 16, "margin-end", 16, NULL);
  dialog->status_label = g_object_new (
      GTK_TYPE_LABEL, "accessible-role", GTK_ACCESSIBLE_ROLE_STATUS, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
      PANGO_WRAP_WORD_CHAR, "lines", 3, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 40, NULL);
  dialog->window = g_object_new (ADW_TYPE_WINDOW, "title", title, "modal", TRUE, "transient-for",
                                 gtk_widget_get_root (owner), "destroy-with-parent", TRUE, "default-width",
                                 680, "default-height", 500, "content", box, NULL);
  gtk_widget_add_css_class (dialog->accept_button, "suggested-action");
  gtk_actionable_set_action_name (GTK_ACTIONABLE (cancel_button), "window.close");
  adw_header_bar_pack_start (header_bar, cancel_button);
  adw_header_bar_pack_end (header_bar, dialog->accept_button);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (header_bar));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (dialog->content));
  gtk_window_set_default_widget (dialog->window, dialog->accept_button);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (shortcuts),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0), gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (GTK_WIDGET (dialog->window), shortcuts);
}

GtkWidget *
wg_form_append_entry (GtkBox *box, const char *label)
{
  GtkWidget *field = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, "hexpand", TRUE, "width-chars", 6, NULL);
  GtkLabel *label_widget =
      g_object_new (GTK_TYPE_LABEL, "label", label, "use-underline", TRUE, "mnemonic-widget", entry, "xalign",
                    0.0, "ellipsize", PANGO_ELLIPSIZE_END, "css-classes", WG_NAMES ("heading"), NULL);

  gtk_box_append (GTK_BOX (field), GTK_WIDGET (label_widget));
  gtk_box_append (GTK_BOX (field), entry);
  gtk_box_append (box, field);
  return wg_widget_set_accessible_label (entry, gtk_label_get_text (label_widget));
}

void
wg_form_dialog_set_status (const WgFormDialog *dialog, GtkWidget *entry, const char *text, gboolean is_error)
{
  gtk_label_set_text (GTK_LABEL (dialog->status_label), text);
  (is_error ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (dialog->status_label, "error");
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
  gtk_widget_set_sensitive (dialog->accept_button, !is_error);
}

char *
wg_entry_copy_trimmed_text (GtkWidget *entry)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));
}
