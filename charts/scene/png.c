/* PNG output with libpng. cairo's writer tries every filter on every row, which takes longer than the rest of
 * the export. */
#include <math.h>
#include <png.h>

#include "charts/scene/paint.h"

#define FAST_COMPRESSION_LEVEL 3
#define PIXELS_PER_METER (96 / 0.0254)

static void
append_bytes (png_structp png, png_bytep bytes, size_t length)
{
  g_byte_array_append (png_get_io_ptr (png), bytes, length);
}

static void
ignore_flush (png_structp png)
{
}

GBytes *
wg_scene_to_png (const WgScene *scene, double scale)
{
  cairo_surface_t *image = wg_scene_to_image (scene, scale);
  png_structp png;
  png_infop info;
  int height = image != NULL ? cairo_image_surface_get_height (image) : 0;
  png_uint_32 resolution = lround (PIXELS_PER_METER * scale / scene->pixels_per_unit);
  char key[] = "Software", name[] = WG_SOFTWARE_NAME;
  GByteArray *bytes;

  if (image == NULL)
    return NULL;
  png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  info = png_create_info_struct (png);
  bytes = g_byte_array_new ();
  png_set_write_fn (png, bytes, append_bytes, ignore_flush);
  png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
  png_set_compression_level (png, FAST_COMPRESSION_LEVEL);
  png_set_IHDR (png, info, cairo_image_surface_get_width (image), height, 8, PNG_COLOR_TYPE_RGB,
                PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_pHYs (png, info, resolution, resolution, PNG_RESOLUTION_METER);
  png_set_text (png, info, &(png_text){ PNG_TEXT_COMPRESSION_NONE, key, name }, 1);
  png_write_info (png, info);

  /* A cairo pixel is a native-endian 32-bit word with alpha in the high byte. Alpha is dropped because the
   * scene background is opaque. */
  png_set_filler (png, 0, G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_bgr (png);
  for (int row = 0; row < height; row++)
    png_write_row (png, cairo_image_surface_get_data (image)
                            + (gsize) row * cairo_image_surface_get_stride (image));
  png_write_end (png, info);

  png_destroy_write_struct (&png, &info);
  cairo_surface_destroy (image);
  return g_byte_array_free_to_bytes (bytes);
}
