/* The Figures page: the list of figures, and the preview and the controls of the selected one. */
#pragma once

#include <adwaita.h>

#include "ui/session/session-state.h"

#define WG_FIGURES_PAGE_NAME "figures"

#define WG_TYPE_FIGURES_PAGE (wg_figures_page_get_type ())
G_DECLARE_FINAL_TYPE (WgFiguresPage, wg_figures_page, WG, FIGURES_PAGE, AdwBin)

GtkWidget *wg_figures_page_new (WgState *state);

/* Reads the figure file @location and its inputs on a worker thread, and replaces the study of the window. */
void wg_figures_page_open_file (WgFiguresPage *self, GFile *location);
