/* The formula editor, with completion and validation. */
#pragma once

#include <gtk/gtk.h>

#include "ui/session/session-state.h"

/* On success, activates the action "option.metric" on the widget @owner to display the new metric. */
void wg_show_formula_dialog (gpointer owner, WgState *state);
