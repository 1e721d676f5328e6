/* A widget with one chart and its heading, options and footnotes, synchronised with a WgState. */
#pragma once

#include <gtk/gtk.h>

#include "charts/core/chart.h"
#include "ui/session/session-state.h"

#define WG_TYPE_CHART_PANE (wg_chart_pane_get_type ())
G_DECLARE_FINAL_TYPE (WgChartPane, wg_chart_pane, WG, CHART_PANE, GtkBox)

#define WG_UNBOUNDED_HEIGHT G_MAXINT16

/* @state must have a study. */
GtkWidget *wg_chart_pane_new (WgState *state, const WgChartType *type);

WgChart *wg_chart_pane_get_chart (WgChartPane *self);
/* Call after modifying the chart returned by wg_chart_pane_get_chart (). */
void wg_chart_pane_refresh (WgChartPane *self);
/* Allows slow queries to run on a worker thread. Afterwards, only the pane may modify its chart. */
void wg_chart_pane_enable_async (WgChartPane *self);
/* Returns the height that the pane needs to display its whole chart, or WG_UNBOUNDED_HEIGHT if unknown. */
int wg_chart_pane_get_content_height (WgChartPane *self);
/* Updates the content height; call after each allocation. It shrinks only after the files, the displayed runs
 * or the options have changed, or if @is_resized, so that a click does not move the chart under the pointer.
 */
void wg_chart_pane_measure_content (WgChartPane *self, gboolean is_resized);
/* Updates only the maximise button. The action "board.maximize" of WgPaneLayout changes the layout. */
void wg_chart_pane_set_maximized (WgChartPane *self, gboolean is_maximized);
/* Opens the search popover. Returns FALSE if the chart has no search option. */
gboolean wg_chart_pane_open_search (WgChartPane *self);
