/* The main window, which displays one study or the welcome page. */
#pragma once

#include <adwaita.h>

#include "ui/session/session-state.h"

#define WG_TYPE_WINDOW (wg_window_get_type ())
G_DECLARE_FINAL_TYPE (WgWindow, wg_window, WG, WINDOW, AdwApplicationWindow)

/* The window opens @locations, an array of GFile, or displays the welcome page if @locations is NULL. */
WgWindow *wg_window_new (GtkApplication *application, GPtrArray *locations);
/* Presents a window created with locations when they are loaded, or with a progress bar after a timeout. */
void wg_window_present_when_loaded (WgWindow *self);
WgState *wg_window_get_state (WgWindow *self);

/* Replaces the study with @locations, an array of GFile, after prompting for unsaved changes. */
void wg_window_open_locations (WgWindow *self, GPtrArray *locations);
/* Displays the recovery banner if a crashed process left unsaved changes. */
void wg_window_check_recovery (WgWindow *self);
