/* The built-in help window, which requires neither a help viewer nor a network. */
#pragma once

#include <gtk/gtk.h>

void wg_show_help (GtkWindow *parent);
