/* Writes charts and reports to files on a worker thread. @owner is a widget. */
#pragma once

#include "charts/figure/figure-spec.h"

/* A recognised file extension of @target overrides @format. The user must have confirmed @target. */
void wg_export_figure (gpointer owner, const WgFigureSpec *spec, WgStudy *study, WgExportFormat format,
                       GFile *target);
void wg_export_report (gpointer owner, const WgFigureSpec *spec, WgStudy *study, GFile *target);
