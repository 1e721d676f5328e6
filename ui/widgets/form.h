/* Compact forms, whose rows have a label and a control. */
#pragma once

#include <gtk/gtk.h>

#define WG_FORM_SPACING 4

/* A NULL @label leaves the label column empty, as for a check button. */
GtkWidget *wg_form_row_new (const char *label, GtkWidget *control);
GtkWidget *wg_form_entry_new (const char *accessible_label);

typedef void (*WgEntryCommitFunc) (gpointer owner, GtkEditable *entry);

/* Calls @callback when the user presses Enter in @entry or moves the focus out of it, if the text differs
 * from the one set with wg_entry_set_committed_text (). */
void wg_entry_connect_commit (GtkWidget *entry, WgEntryCommitFunc callback, gpointer owner);
void wg_entry_set_committed_text (GtkWidget *entry, const char *text);

/* Marks @control as invalid, with the message of @error as its tooltip. A NULL @error removes the mark. */
void wg_control_set_error (GtkWidget *control, const GError *error);
