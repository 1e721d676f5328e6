/* A dialog that exports one chart and shows a preview. */
#pragma once

#include <adwaita.h>

#include "charts/core/chart.h"

#define WG_TYPE_EXPORT_DIALOG (wg_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (WgExportDialog, wg_export_dialog, WG, EXPORT_DIALOG, AdwWindow)

/* The dialog does not modify @chart. */
void wg_export_dialog_present (GtkWidget *owner, const WgChart *chart);
