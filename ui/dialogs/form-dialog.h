/* The common parts of modal dialogs that validate their entries while the user types. */
#pragma once

#include <adwaita.h>

typedef struct
{
  GtkWindow *window;
  GtkBox *content;
  GtkWidget *accept_button; /* the default widget */
  GtkWidget *status_label;  /* to be appended to @content */
} WgFormDialog;

/* Creates the widgets, as a dialog of the window of @owner. Esc and the Cancel button destroy it. */
void wg_form_dialog_init (WgFormDialog *dialog, gpointer owner, const char *title, const char *accept_label);
/* Appends a label with the mnemonic text @label and an entry to @box. Returns the entry. */
GtkWidget *wg_form_append_entry (GtkBox *box, const char *label);
/* Displays @text, and makes it the description of @entry for screen readers. The accept button is insensitive
 * if @is_error. */
void wg_form_dialog_set_status (const WgFormDialog *dialog, GtkWidget *entry, const char *text,
                                gboolean is_error);
/* Returns the text of @entry without surrounding whitespace. */
char *wg_entry_copy_trimmed_text (GtkWidget *entry);
