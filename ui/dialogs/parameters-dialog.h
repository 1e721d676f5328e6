/* The dialog that renames the parameters of the runs or sets a path pattern, with a preview. */
#pragma once

#include <gtk/gtk.h>

#include "ui/session/session-state.h"

void wg_show_parameters_dialog (gpointer owner, WgState *state);
