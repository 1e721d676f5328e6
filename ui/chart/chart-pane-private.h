#pragma once

#include "ui/chart/chart-pane.h"
#include "ui/chart/chart-view.h"
#include "ui/chart/option-bar.h"

struct _WgChartPane
{
  GtkBox parent;
  WgState *state;
  WgChart *chart;              /* while @worker_chart is set, a placeholder that records changes */
  WgChart *worker_chart;       /* the chart while a worker thread uses it, or NULL */
  GHashTable *pending_options; /* options set while @worker_chart is set */
  gboolean is_async_enabled;
  gint64 query_durations[2]; /* latest without and with a filter, in microseconds; 0 if not measured on this
                                study */
  WgGesture pending_search;  /* queued until the worker finishes; strings are interned */
  int content_height;        /* 0 until it is measured */
  gboolean is_content_height_stale;
  GtkWidget *heading_label, *maximize_button, *menu_button, *footnote_label;
  GMenuModel *action_menu;
  WgOptionBar *option_bar;
  WgChartView *view;
};

/* Updates the chart. Returns FALSE if a worker thread does so; the pane is refreshed when the worker
 * finishes. */
gboolean wg_chart_pane_run_queries (WgChartPane *self);

/* Queues @search for a worker thread and returns TRUE if the chart is slow or already in use by a worker. */
gboolean wg_chart_pane_search_on_worker (WgChartPane *self, WgGesture search);
/* Call after a change that invalidates the measured durations. */
void wg_chart_pane_clear_query_durations (WgChartPane *self);

void wg_chart_pane_init_layout (WgChartPane *self);
void wg_chart_pane_class_add_actions (GtkWidgetClass *widget_class);
void wg_chart_pane_copy_text (WgChartPane *self, const char *text, const char *toast_text);
