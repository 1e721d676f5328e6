/* The keyboard shortcuts, and the window that lists them. */
#pragma once

#include <gtk/gtk.h>

void wg_shortcuts_install (GtkApplication *application);
void wg_show_shortcuts (GtkWindow *parent);
