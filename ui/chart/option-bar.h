/* Creates widgets for the chart options of one WgOptionLocation, and menu items for the menu options.
 * As a toolbar, it inserts them between its two initial children, and wraps them into rows.
 * Signals: "option-set" passes a name and a value; "command" passes a name and optional text. */
#pragma once

#include <gtk/gtk.h>

#include "charts/core/chart.h"

#define WG_TYPE_OPTION_BAR (wg_option_bar_get_type ())
G_DECLARE_FINAL_TYPE (WgOptionBar, wg_option_bar, WG, OPTION_BAR, GtkBox)

/* Displays one labeled row per option instead of a toolbar. Call before the first update. */
void wg_option_bar_use_form_layout (WgOptionBar *self);

/* Call after each run of the queries of @chart. Does not take ownership of @chart. */
void wg_option_bar_update (WgOptionBar *self, WgChart *chart, WgOptionLocation location);
/* Leaves the widgets unchanged while a worker thread uses the chart. @placeholder_chart has not run its
 * queries. */
void wg_option_bar_freeze (WgOptionBar *self, WgChart *placeholder_chart);

/* Returns items for the options located in the menu. They require the actions of wg_option_bar_get_actions ()
 * under the prefix "option". */
GMenuModel *wg_option_bar_create_menu (WgOptionBar *self);
GActionGroup *wg_option_bar_get_actions (WgOptionBar *self);

/* Opens the search popover. Returns FALSE if the chart has no search option. */
gboolean wg_option_bar_open_search (WgOptionBar *self);
