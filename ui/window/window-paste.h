/* Opens cells that are pasted from the clipboard. They are written to a temporary file, which is read like
 * any other and is deleted with the window. */
#pragma once

#include "ui/window/window.h"

/* Installs the shortcut for pasting, which passes an array with the GFile to @add_locations. */
void wg_window_init_paste (WgWindow *self, void (*add_locations) (WgWindow *self, GPtrArray *locations));

gboolean wg_location_is_pasted (GFile *location);
