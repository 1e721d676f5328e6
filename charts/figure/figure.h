/* Renders charts as a standalone figure with a white background, title, filter labels and footnotes. */
#pragma once

#include "charts/core/chart.h"
#include "charts/figure/style.h"

typedef enum
{
  WG_EXPORT_FORMAT_PNG,
  WG_EXPORT_FORMAT_SVG,
  WG_EXPORT_FORMAT_PDF,
  WG_EXPORT_FORMAT_CSV,
  WG_N_EXPORT_FORMATS
} WgExportFormat;

/* Returns "png", "svg", "pdf" or "csv". */
const char *wg_export_format_get_extension (WgExportFormat format);
/* Sets @format from the extension of @filename. */
gboolean wg_export_format_from_filename (const char *filename, WgExportFormat *format, GError **error);

/* Stacks @charts vertically in one scene, which has the regions of the first chart. With a physical width and
 * no height, each chart is as tall as it needs to show all of its items. */
WgScene *wg_figure_lay_out (WgChart *const *charts, guint n_charts, const WgFigureStyle *style);
/* Fails with WG_ERROR_LIMIT if @style has a physical size at which @figure omits data or has unreadable text.
 */
gboolean wg_figure_check_fit (const WgScene *figure, const WgFigureStyle *style, GError **error);
/* Appends a size at which @charts fit to the message of @error, which is that of wg_figure_check_fit (). */
void wg_figure_append_required_size (WgChart *const *charts, guint n_charts, const WgFigureStyle *style,
                                     GError *error);
/* Returns the file contents, if the figure fits. CSV contains only the data of the first chart. */
GBytes *wg_figure_render (WgChart *const *charts, guint n_charts, const WgFigureStyle *style,
                          WgExportFormat format, GError **error);

/* Returns a PDF with one page for each scene in @pages. */
GBytes *wg_scenes_to_pdf (WgScene *const *pages, guint n_pages, const char *title, const char *creator,
                          GError **error);
