/* The sidebar, which lists the runs, campaigns, listings, notes and findings of a study. */
#pragma once

#include <gtk/gtk.h>

#include "ui/session/session-state.h"

#define WG_TYPE_SIDEBAR (wg_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (WgSidebar, wg_sidebar, WG, SIDEBAR, GtkBox)

GtkWidget *wg_sidebar_new (WgState *state);
