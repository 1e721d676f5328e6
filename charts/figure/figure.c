#include "charts/figure/figure.h"

#include <cairo-pdf.h>
#include <glib/gi18n.h>

#include "charts/scene/paint.h"
#include "model/base/error.h"

#define MAX_IMAGE_SIDE 32767 /* cairo's limit */
#define MAX_IMAGE_PIXELS 250e6

const char *
wg_export_format_get_extension (WgExportFormat format)
{
  static const char *const extensions[WG_N_EXPORT_FORMATS] = { "png", "svg", "pdf", "csv" };

  return extensions[format];
}

gboolean
wg_export_format_from_filename (const char *filename, WgExportFormat *format, GError **error)
{
  const char *dot = strrchr (filename, '.');

  for (*format = 0; dot != NULL && *format < WG_N_EXPORT_FORMATS; ++*format)
    if (g_ascii_strcasecmp (dot + 1, wg_export_format_get_extension (*format)) == 0)
      return TRUE;
  return wg_set_error (error, WG_ERROR_USAGE, _ ("The output name “%s” must end in .png, .svg, .pdf or .csv"),
                       filename);
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static GBytes *
render_png (const WgScene *scene, double scale, GError **error)
{
  double width = wg_count_pixels (scene->width, scale), height = wg_count_pixels (scene->height, scale);
  GBytes *png;

  if (MAX (width, height) > MAX_IMAGE_SIDE || width * height > MAX_IMAGE_PIXELS)
    {
      wg_set_error (
          error, WG_ERROR_LIMIT,
          _ ("A PNG of %1$.0f × %2$.0f pixels is too large. Choose a smaller size or scale, or SVG or PDF"),
          width, height);
      return NULL;
    }
  png = wg_scene_to_png (scene, scale);
  if (png == NULL)
    wg_set_error (error, WG_ERROR_LIMIT, _ ("Cannot render a PNG of %1$.0f × %2$.0f pixels"), width, height);
  return png;
}

GBytes *
wg_scenes_to_pdf (WgScene *const *pages, guint n_pages, const char *title, const char *creator,
                  GError **error)
{
  GByteArray *bytes = g_byte_array_new ();
  cairo_surface_t *pdf = cairo_pdf_surface_create_for_stream (append_bytes, bytes, 1, 1);
  cairo_status_t status = CAIRO_STATUS_SUCCESS;

  /* Publishers accept this version, and its metadata is uncompressed, so that an earlier export is
   * recognized. */
  cairo_pdf_surface_restrict_to_version (pdf, CAIRO_PDF_VERSION_1_4);
  cairo_pdf_surface_set_metadata (pdf, CAIRO_PDF_METADATA_CREATOR, creator);
  cairo_pdf_surface_set_metadata (pdf, CAIRO_PDF_METADATA_TITLE, title);
  for (guint i = 0; i < n_pages && status == CAIRO_STATUS_SUCCESS; i++)
    {
      double scale = pages[i]->pixels_per_unit * WG_POINTS_PER_PIXEL;
      cairo_t *cr;

      cairo_pdf_surface_set_size (pdf, pages[i]->width * scale, pages[i]->height * scale);
      cr = cairo_create (pdf);
      cairo_scale (cr, scale, scale);
      wg_scene_paint (pages[i], cr);
      cairo_show_page (cr);
      status = cairo_status (cr);
      cairo_destroy (cr);
    }
  cairo_surface_finish (pdf);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (pdf);
  cairo_surface_destroy (pdf);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes (bytes);
  g_byte_array_unref (bytes);
  wg_set_error (error, WG_ERROR_BAD_INPUT, _ ("Cannot render the PDF: %s"), cairo_status_to_string (status));
  return NULL;
}

GBytes *
wg_figure_render (WgChart *const *charts, guint n_charts, const WgFigureStyle *style, WgExportFormat format,
                  GError **error)
{
  g_autoptr (WgScene) scene = NULL;
  const char *title;

  if (format == WG_EXPORT_FORMAT_CSV)
    return g_string_free_to_bytes (wg_chart_to_csv (charts[0]));
  scene = wg_figure_lay_out (charts, n_charts, style);
  title = style->title != NULL ? style->title : charts[0]->title;
  if (!wg_figure_check_fit (scene, style, error))
    {
      if (error != NULL)
        wg_figure_append_required_size (charts, n_charts, style, *error);
      return NULL;
    }
  switch (format)
    {
    case WG_EXPORT_FORMAT_PNG:
      return render_png (scene, wg_figure_style_get_scale (style) * scene->pixels_per_unit, error);
    case WG_EXPORT_FORMAT_SVG:
      return g_string_free_to_bytes (wg_scene_to_svg (scene, title));
    default:
      return wg_scenes_to_pdf (&scene, 1, title, WG_SOFTWARE_NAME, error);
    }
}
