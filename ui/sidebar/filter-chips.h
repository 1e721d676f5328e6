/* Displays the selection as a row of removable filter chips. */
#pragma once

#include <gtk/gtk.h>

#include "ui/session/session-state.h"

/* Fills @box with a status text, the chips and a hint, which follow @state. */
void wg_chips_attach (GtkWidget *box, WgState *state);
/* @hint, which may be NULL, is displayed while there are no chips. */
void wg_chips_set_hint (GtkWidget *box, const char *hint);
