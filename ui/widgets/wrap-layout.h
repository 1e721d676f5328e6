#pragma once

#include <gtk/gtk.h>

/* Creates a layout manager that arranges children of their natural width in rows of equal height. The last
 * child stays at the end of the first row. */
GtkLayoutManager *wg_wrap_layout_new (void);
