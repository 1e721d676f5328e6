#include "ui/widgets/form.h"

#include "ui/widgets/widgets.h"

#define LABEL_WIDTH_CHARS 10
#define ENTRY_WIDTH_CHARS 6
#define COMMITTED_TEXT_KEY "wg-committed-text"

GtkWidget *
wg_form_row_new (const char *label, GtkWidget *control)
{
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "spacing", WG_FORM_SPACING, "css-classes",
                                 (const char *[]){ "form-row", NULL }, NULL);
  GtkWidget *label_widget = wg_paragraph_new (label, NULL);

  g_object_set (label_widget, "width-chars", LABEL_WIDTH_CHARS, "max-width-chars", LABEL_WIDTH_CHARS, NULL);
  if (label != NULL)
    {
      gtk_label_set_mnemonic_widget (GTK_LABEL (label_widget), control);
      wg_widget_set_accessible_label (control, label);
    }
  gtk_widget_set_hexpand (control, TRUE);
  gtk_box_append (GTK_BOX (row), label_widget);
  gtk_box_append (GTK_BOX (row), control);
  return row;
}

GtkWidget *
wg_form_entry_new (const char *accessible_label)
{
  return wg_widget_set_accessible_label (g_object_new (GTK_TYPE_ENTRY, "width-chars", ENTRY_WIDTH_CHARS,
                                                       "max-width-chars", ENTRY_WIDTH_CHARS, "hexpand", TRUE,
                                                       NULL),
                                         accessible_label);
}

typedef struct
{
  GtkEditable *entry;
  WgEntryCommitFunc callback;
  gpointer owner;
} CommitHandler;

static void
commit_text (const CommitHandler *handler)
{
  const char *text = gtk_editable_get_text (handler->entry);

  /* An entry also loses the focus when it is destroyed. */
  if (!gtk_widget_get_mapped (GTK_WIDGET (handler->entry))
      || g_strcmp0 (text, g_object_get_data (G_OBJECT (handler->entry), COMMITTED_TEXT_KEY)) == 0)
    return;
  g_object_set_data_full (G_OBJECT (handler->entry), COMMITTED_TEXT_KEY, g_strdup (text), g_free);
  handler->callback (handler->owner, handler->entry);
}

void
wg_entry_connect_commit (GtkWidget *entry, WgEntryCommitFunc callback, gpointer owner)
{
  GtkEventController *focus_controller = gtk_event_controller_focus_new ();
  CommitHandler *handler =
      g_memdup2 (&(CommitHandler){ GTK_EDITABLE (entry), callback, owner }, sizeof *handler);

  g_object_set_data_full (G_OBJECT (entry), "wg-commit-handler", handler, g_free);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (commit_text), handler);
  g_signal_connect_swapped (focus_controller, "leave", G_CALLBACK (commit_text), handler);
  gtk_widget_add_controller (entry, focus_controller);
}

void
wg_entry_set_committed_text (GtkWidget *entry, const char *text)
{
  if (g_strcmp0 (text, g_object_get_data (G_OBJECT (entry), COMMITTED_TEXT_KEY)) == 0)
    return;
  g_object_set_data_full (G_OBJECT (entry), COMMITTED_TEXT_KEY, g_strdup (text), g_free);
  gtk_editable_set_text (GTK_EDITABLE (entry), text);
}

void
wg_control_set_error (GtkWidget *control, const GError *error)
{
  (error != NULL ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (control, "error");
  gtk_widget_set_tooltip_text (control, error != NULL ? error->message : NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (control), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  error != NULL ? error->message : "", -1);
}
