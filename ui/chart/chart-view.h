/* A widget that displays the scene of a chart and converts pointer and key events to gestures. The signal
 * "gesture-handled" passes the WgGestureResponse and whether Ctrl was pressed. "laid-out" is emitted after
 * each layout, during which a chart may change its own options, such as the visible line range. */
#pragma once

#include <gtk/gtk.h>

#include "charts/core/chart.h"

#define WG_TYPE_CHART_VIEW (wg_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (WgChartView, wg_chart_view, WG, CHART_VIEW, GtkWidget)

/* Does not take ownership of @chart, which may be NULL. */
void wg_chart_view_set_chart (WgChartView *self, WgChart *chart);
/* Detaches the chart so that a worker thread can use it. The previous rendering remains visible. */
void wg_chart_view_freeze (WgChartView *self);
/* Reattaches @chart. The previous rendering remains until the next refresh, because the view may be frozen
 * again immediately. */
void wg_chart_view_thaw (WgChartView *self, WgChart *chart);
/* Call after any change to the chart. */
void wg_chart_view_refresh (WgChartView *self);
/* Returns the height at which the chart neither scrolls nor is stretched. The view must be allocated. */
double wg_chart_view_measure_content_height (WgChartView *self);
/* Returns TRUE if the chart handled @gesture. */
gboolean wg_chart_view_send_gesture (WgChartView *self, WgGesture gesture, GdkModifierType modifiers);
