#include "charts/scene/paint.h"

#include <math.h>
#include <pango/pangocairo.h>

void
wg_cairo_set_color (cairo_t *cr, WgColor color)
{
  cairo_set_source_rgba (cr, (color >> 24) / 255.0, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                         (color & 0xff) / 255.0);
}

void
wg_cairo_add_rect_path (cairo_t *cr, WgRect rect, double corner_radius)
{
  if (corner_radius <= 0)
    {
      cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
      return;
    }
  cairo_new_sub_path (cr);
  for (int corner = 0; corner < 4; corner++)
    cairo_arc (cr, corner == 0 || corner == 3 ? rect.x + rect.width - corner_radius : rect.x + corner_radius,
               corner < 2 ? rect.y + rect.height - corner_radius : rect.y + corner_radius, corner_radius,
               corner * G_PI_2, (corner + 1) * G_PI_2);
  cairo_close_path (cr);
}

void
wg_cairo_add_wedge_path (cairo_t *cr, const WgWedge *wedge)
{
  cairo_new_sub_path (cr);
  cairo_arc (cr, wedge->center.x, wedge->center.y, wedge->radius, 2 * G_PI * wedge->from - G_PI_2,
             2 * G_PI * wedge->to - G_PI_2);
  if (wedge->to - wedge->from < 1)
    cairo_line_to (cr, wedge->center.x, wedge->center.y);
  cairo_close_path (cr);
}

guint
wg_hatch_get_angles (WgHatch hatch, int angles[2])
{
  angles[0] = hatch == WG_HATCH_HORIZONTAL ? 0 : hatch == WG_HATCH_DIAGONAL_DOWN ? 45 : -45;
  angles[1] = 45;
  return hatch == WG_HATCH_NONE ? 0 : hatch == WG_HATCH_CROSSED ? 2 : 1;
}

guint
wg_dash_get_lengths (WgDash dash, double lengths[WG_MAX_DASH_LENGTHS])
{
  static const double patterns[WG_N_DASHES][WG_MAX_DASH_LENGTHS] = {
    [WG_DASH_DASHED] = { 4, 4 }, [WG_DASH_DOTTED] = { 1.5, 2.5 }, [WG_DASH_DASH_DOT] = { 6, 2.5, 1.5, 2.5 }
  };
  guint count = 0;

  for (; count < WG_MAX_DASH_LENGTHS && patterns[dash][count] > 0; count++)
    lengths[count] = patterns[dash][count];
  return count;
}

/* Hatches the current path. */
static void
paint_hatching (cairo_t *cr, const WgShape *shape)
{
  int n_lines = ceil (hypot (shape->box.width, shape->box.height) / 2 / WG_HATCH_SPACING);
  int angles[2];

  cairo_save (cr);
  cairo_clip (cr);
  cairo_translate (cr, shape->box.x + shape->box.width / 2, shape->box.y + shape->box.height / 2);
  for (guint i = wg_hatch_get_angles (shape->fill.hatch, angles); i-- > 0;)
    {
      cairo_rotate (cr, angles[i] * G_PI / 180);
      for (int line = -n_lines; line <= n_lines; line++)
        cairo_rectangle (cr, -n_lines * WG_HATCH_SPACING, line * WG_HATCH_SPACING,
                         2 * n_lines * WG_HATCH_SPACING, WG_HATCH_WIDTH);
      cairo_rotate (cr, -angles[i] * G_PI / 180);
    }
  cairo_set_source_rgba (cr, 1, 1, 1, 0.85);
  cairo_fill (cr);
  cairo_restore (cr);
}

static void
fill_path (cairo_t *cr, const WgShape *shape)
{
  cairo_fill_preserve (cr);
  if (shape->fill.hatch != WG_HATCH_NONE)
    paint_hatching (cr, shape);
  cairo_new_path (cr);
}

static void
add_points_path (cairo_t *cr, const WgScene *scene, const WgShape *shape)
{
  const WgPoint *points = &g_array_index (scene->points, WgPoint, shape->line.first);

  for (guint i = 0; i < shape->line.count; i++)
    cairo_line_to (cr, points[i].x, points[i].y);
}

static void
stroke_path (cairo_t *cr, const WgShape *shape)
{
  double lengths[WG_MAX_DASH_LENGTHS] = { 0 };
  int n_lengths = (int) wg_dash_get_lengths (shape->line.dash, lengths);

  cairo_set_line_width (cr, shape->line.width);
  cairo_set_dash (cr, lengths, n_lengths, 0);
  cairo_stroke (cr);
}

static void
paint_text (cairo_t *cr, const WgShape *shape)
{
  WgPoint start = wg_text_shape_get_anchor (shape, WG_ALIGN_START);
  PangoLayout *layout = wg_text_get_layout (shape->text.font, shape->text.string);

  /* Round the baseline to a pixel row; a fractional baseline blurs the glyphs. */
  cairo_move_to (cr, start.x, round (start.y));
  if (shape->text.angle != 0)
    {
      cairo_save (cr);
      cairo_rotate (cr, -shape->text.angle * G_PI / 180);
    }
  pango_cairo_show_layout_line (cr, pango_layout_get_line_readonly (layout, 0));
  if (shape->text.angle != 0)
    cairo_restore (cr);
  cairo_new_path (cr);
}

void
wg_scene_paint (const WgScene *scene, cairo_t *cr)
{
  wg_cairo_set_color (cr, scene->theme.background);
  cairo_rectangle (cr, 0, 0, ceil (scene->width) + scene->has_physical_size,
                   ceil (scene->height) + scene->has_physical_size);
  cairo_fill (cr);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);

  for (guint i = 0; i < scene->shapes->len; i++)
    {
      const WgShape *shape = wg_scene_get_shape (scene, i);

      wg_cairo_set_color (cr, shape->fill.color);
      switch (shape->kind)
        {
        case WG_SHAPE_RECT:
          wg_cairo_add_rect_path (cr, shape->box, shape->corner_radius);
          fill_path (cr, shape);
          break;
        case WG_SHAPE_WEDGE:
          wg_cairo_add_wedge_path (cr, &shape->wedge);
          fill_path (cr, shape);
          break;
        case WG_SHAPE_LINE:
          add_points_path (cr, scene, shape);
          stroke_path (cr, shape);
          break;
        case WG_SHAPE_POLYGON:
          add_points_path (cr, scene, shape);
          cairo_fill (cr);
          break;
        case WG_SHAPE_TEXT:
          paint_text (cr, shape);
          break;
        case WG_SHAPE_BEGIN_CLIP:
          cairo_save (cr);
          /* A pixel-aligned clip needs no mask. */
          cairo_rectangle (cr, round (shape->box.x), round (shape->box.y), round (shape->box.width),
                           round (shape->box.height));
          cairo_clip (cr);
          break;
        case WG_SHAPE_END_CLIP:
          cairo_restore (cr);
          break;
        }
    }
}

double
wg_count_pixels (double length, double scale)
{
  /* The product of a physical length and a resolution can exceed an integer by a rounding error. */
  return ceil (length * scale - 1e-6);
}

cairo_surface_t *
wg_scene_to_image (const WgScene *scene, double scale)
{
  cairo_surface_t *image = cairo_image_surface_create (
      CAIRO_FORMAT_ARGB32, wg_count_pixels (scene->width, scale), wg_count_pixels (scene->height, scale));
  cairo_t *cr;

  cairo_surface_set_device_scale (image, scale, scale);
  cr = cairo_create (image);
  wg_scene_paint (scene, cr);
  cairo_surface_flush (image);
  if (cairo_status (cr) != CAIRO_STATUS_SUCCESS)
    g_clear_pointer (&image, cairo_surface_destroy);
  cairo_destroy (cr);
  return image;
}
