#pragma once

#include <gtk/gtk.h>

/* Whenever the focused widget of @window is hidden or destroyed, moves the focus to the widget that has taken
 * its position, or to the nearest visible one. GTK delivers no key event, not even an accelerator, while the
 * focused widget is unmapped. */
void wg_window_keep_focus (GtkWindow *window);
