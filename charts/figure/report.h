/* A report: the study's findings and a list of charts, on A4 pages. */
#pragma once

#include "charts/figure/figure-spec.h"

/* Returns one WgScene per page. @n_charts must be at least 1, and all @charts must have the same study. */
GPtrArray *wg_report_lay_out (WgChart *const *charts, guint n_charts, const char *title);
/* Returns the report of @spec, from wg_figure_spec_new_report (), as a PDF. */
GBytes *wg_report_render (const WgFigureSpec *spec, WgStudy *study, GError **error);
