/* A widget that displays a figure as it is exported. A large study is queried on a worker thread. The signal
 * "updated" is emitted when the chart and the scene have been replaced. "predicate-selected" passes the
 * WgPredicate of a click, and whether Ctrl was pressed. */
#pragma once

#include <gtk/gtk.h>

#include "charts/figure/figure-spec.h"

#define WG_TYPE_FIGURE_PREVIEW (wg_figure_preview_get_type ())
G_DECLARE_FINAL_TYPE (WgFigurePreview, wg_figure_preview, WG, FIGURE_PREVIEW, GtkDrawingArea)

/* Copies @spec, whose baseline is applied to @study. */
void wg_figure_preview_set_figure (WgFigurePreview *self, const WgFigureSpec *spec, WgStudy *study);
/* By default, the figure has its physical size on the monitor. */
void wg_figure_preview_set_fits_widget (WgFigurePreview *self, gboolean fits_widget);

/* These return NULL before the first update, and are valid until the next one. */

/* Returns the first chart, which has run its queries. */
WgChart *wg_figure_preview_get_chart (WgFigurePreview *self);
const WgScene *wg_figure_preview_get_scene (WgFigurePreview *self);
/* Sets @label to the size of the figure, or to the reason why it cannot be exported. */
void wg_figure_preview_update_status_label (WgFigurePreview *self, GtkLabel *label);
