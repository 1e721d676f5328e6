/* Generic widget helpers. Text arguments are never parsed as markup. */
#pragma once

#include <adwaita.h>

#ifdef __APPLE__
#define WG_PRIMARY_MASK GDK_META_MASK
#define WG_PRIMARY_ACCEL "<Meta>"
#define WG_PRIMARY_NAME C_ ("key", "Command")
#else
#define WG_PRIMARY_MASK GDK_CONTROL_MASK
#define WG_PRIMARY_ACCEL "<Control>"
#define WG_PRIMARY_NAME C_ ("key", "Ctrl")
#endif

/* Creates a start-aligned, ellipsised label. @css_class may be NULL. */
GtkWidget *wg_label_new (const char *text, const char *css_class);
/* Like wg_label_new (), but the text wraps. */
GtkWidget *wg_paragraph_new (const char *text, const char *css_class);
/* Sets the label for screen readers, which GTK cannot derive for a button that contains several labels.
 * Returns @widget. */
GtkWidget *wg_widget_set_accessible_label (GtkWidget *widget, const char *accessible_label);
/* Like gtk_widget_set_tooltip_text () for a new widget, but faster. Returns @widget. */
GtkWidget *wg_widget_init_tooltip (GtkWidget *widget, const char *text);
/* Sets the tooltip and the accessible label of an icon-only widget. Returns @widget. */
GtkWidget *wg_widget_set_tooltip_and_label (GtkWidget *widget, const char *accessible_label);
GtkWidget *wg_icon_button_new (const char *icon_name, const char *accessible_label);
GtkWidget *wg_link_button_new (const char *text, const char *action_name);
/* Creates a flat menu button whose label is ellipsised if the available width is insufficient. */
GtkWidget *wg_chooser_button_new (const char *accessible_label);
/* Displays @caption, such as "Sort By", before the label of @button. */
void wg_chooser_button_add_caption (GtkWidget *button, const char *caption);
/* Makes the width of @button independent of its label, which then uses all the allocated width. */
void wg_chooser_button_fill_width (GtkWidget *button);
void wg_chooser_button_set_label (GtkWidget *button, const char *label);

/* Returns the window that contains @widget or, for a dialog, its topmost transient parent. */
GtkWindow *wg_widget_get_main_window (gpointer widget);

/* Like g_task_new (), but releases @widget on the main thread after @callback. A worker thread can hold the
 * last reference to a task, and would otherwise dispose of a closed widget on that thread. */
GTask *wg_widget_new_task (gpointer widget, GCancellable *cancellable, GAsyncReadyCallback callback,
                           gpointer data);

void wg_box_clear (GtkWidget *box);
/* Escapes the underscores in @text, which a menu item would interpret as mnemonics. */
char *wg_escape_mnemonics (const char *text);
void wg_menu_append_item (GMenu *menu, const char *label, const char *action_name, const char *target);

/* Presents @content in a separate scrollable window that Esc closes. */
void wg_present_scrolled_dialog (GtkWindow *parent, const char *title, GtkWidget *content, int width,
                                 int height);

/* Loads the fonts of style.css, which would otherwise delay the first frame that displays a study. */
void wg_preload_fonts_on_idle (void);
