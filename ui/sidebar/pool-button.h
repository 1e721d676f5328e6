/* The check button that pools the values of a partition dimension. */
#pragma once

#include <gtk/gtk.h>

#include "ui/session/session-state.h"

/* The button reflects the current study of @state, so create it again when that changes. */
GtkWidget *wg_pool_button_new (WgState *state, const char *partition);
