/* A page of chart panes. Panes without data are hidden, and any pane can be maximised. */
#pragma once

#include <adwaita.h>

#include "ui/window/pane-split.h"

#define WG_TYPE_PANE_LAYOUT (wg_pane_layout_get_type ())
G_DECLARE_FINAL_TYPE (WgPaneLayout, wg_pane_layout, WG, PANE_LAYOUT, AdwBin)

/* The widget is visible while one of its charts is available. Each pane is created when it first becomes
 * visible. */
GtkWidget *wg_pane_layout_new (WgState *state, const WgPaneNode *root_node);

/* Returns an array of the visible WgChartPane widgets. */
GPtrArray *wg_pane_layout_list_visible_panes (WgPaneLayout *self);
