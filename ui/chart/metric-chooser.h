/* A popover with a searchable, grouped list of the metrics of a study and their descriptions. */
#pragma once

#include <gtk/gtk.h>

#include "charts/core/option.h"

#define WG_TYPE_METRIC_CHOOSER (wg_metric_chooser_get_type ())
G_DECLARE_FINAL_TYPE (WgMetricChooser, wg_metric_chooser, WG, METRIC_CHOOSER, GtkPopover)

/* The popover activates @action_name, which includes its prefix, with the new value of @option. */
GtkWidget *wg_metric_chooser_new (WgStudy *study, const WgChartOption *option, const char *action_name);
