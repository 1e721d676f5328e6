/* Copies a chart to the clipboard. The content is rendered on a worker thread, because it can have millions
 * of rows. */
#pragma once

#include <gtk/gtk.h>

#include "charts/figure/figure.h"

/* @format is WG_EXPORT_FORMAT_PNG or WG_EXPORT_FORMAT_CSV. */
void wg_copy_chart_to_clipboard (GtkWidget *owner, const WgChart *chart, WgExportFormat format);
