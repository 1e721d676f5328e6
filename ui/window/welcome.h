/* The welcome page, displayed while no study is open. */
#pragma once

#include <gtk/gtk.h>

/* Returns a full, non-floating reference. */
GtkWidget *wg_welcome_page_new (void);
