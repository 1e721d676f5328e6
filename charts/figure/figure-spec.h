/* The specification of a figure. The window, Copy Command, the report and the command line all describe their
 * output with it. See figure-file.h for its serialization. */
#pragma once

#include "charts/figure/chart-spec.h"
#include "charts/figure/figure.h"
#include "charts/figure/input-spec.h"

typedef struct
{
  const char *name;  /* interned */
  GPtrArray *charts; /* WgChartSpec, from top to bottom */
  WgFigureStyle style;
  /* These are empty for a figure of a study that is already open. */
  WgInputSpec inputs;
  char *baseline; /* a run name or DIM=VALUE */
  char *output_path;
} WgFigureSpec;

/* Returns a specification without charts. */
WgFigureSpec *wg_figure_spec_new (const char *name);
/* Returns a figure that consists of @chart. */
WgFigureSpec *wg_figure_spec_new_from_chart (const WgChart *chart, const WgFigureStyle *style);
/* Returns a figure that reproduces @chart without its study: from @study_file or, if that is NULL, from the
 * input files. */
WgFigureSpec *wg_figure_spec_new_standalone (WgChart *chart, GFile *study_file);
/* Returns a figure with every chart that is available for @study. @layout provides the chart options. It and
 * @selection may be NULL. */
WgFigureSpec *wg_figure_spec_new_report (const WgStudy *study, const WgSettings *layout,
                                         WgSelection *selection, const char *title);
WgFigureSpec *wg_figure_spec_copy (const WgFigureSpec *spec);
void wg_figure_spec_free (WgFigureSpec *spec);

/* Appends the charts of the built-in figure or chart type @name, each with the options and the selection of
 * @defaults, whose type is ignored. Fails with WG_ERROR_USAGE if @name is NULL or unknown. */
gboolean wg_figure_spec_add_charts (WgFigureSpec *spec, const char *name, const WgChartSpec *defaults,
                                    GError **error);

/* Returns @base_study with the input options and the baseline of @spec. */
WgStudy *wg_figure_spec_apply_options (const WgFigureSpec *spec, WgStudy *base_study, GError **error);
/* Loads the inputs of @spec and sets the baseline. @progress may be NULL. */
WgStudy *wg_figure_spec_load_study (const WgFigureSpec *spec, WgProgress *progress, GError **error);

/* Returns an array of WgChart. An option that does not apply to @study has no effect, as in the window. */
GPtrArray *wg_figure_spec_create_charts (const WgFigureSpec *spec, WgStudy *study);
/* Like wg_figure_spec_create_charts (), but omits the charts that are unavailable or reject an option. Fails
 * if no chart remains, or if a predicate names an unknown dimension. */
GPtrArray *wg_figure_spec_create_checked_charts (const WgFigureSpec *spec, WgStudy *study, GError **error);

/* Returns the file contents for @spec, which must have a chart. Applies its options to @base_study. */
GBytes *wg_figure_spec_render (const WgFigureSpec *spec, WgStudy *base_study, WgExportFormat format,
                               GError **error);

#define wg_figure_spec_get_chart(spec, i) ((WgChartSpec *) g_ptr_array_index ((spec)->charts, i))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgFigureSpec, wg_figure_spec_free)
