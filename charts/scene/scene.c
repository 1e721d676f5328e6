#include "charts/scene/scene.h"

#include <math.h>

/* The baseline offset from the top that centers digits and capitals, as a fraction of the font size. */
#define BASELINE_FRACTION 0.86
#define LINE_SPACING 1.35

WgScene *
wg_scene_new (const WgTheme *theme, double width, double height)
{
  WgScene *scene = g_new (WgScene, 1);

  *scene = (WgScene){ *theme,
                      width,
                      height,
                      FALSE,
                      g_array_new (FALSE, FALSE, sizeof (WgShape)),
                      g_array_new (FALSE, FALSE, sizeof (WgPoint)),
                      g_array_new (FALSE, FALSE, sizeof (WgRegion)),
                      g_string_chunk_new (4096),
                      .pixels_per_unit = 1 };
  return scene;
}

void
wg_scene_free (WgScene *scene)
{
  g_array_unref (scene->shapes);
  g_array_unref (scene->points);
  g_array_unref (scene->regions);
  g_string_chunk_free (scene->strings);
  g_free (scene);
}

static void
add_shape (WgScene *scene, WgShape shape)
{
  g_array_append_val (scene->shapes, shape);
}

void
wg_scene_add_rect (WgScene *scene, WgRect rect, double corner_radius, WgFill fill)
{
  if (rect.width > 0 && rect.height > 0 && isfinite (rect.x + rect.y + rect.width + rect.height))
    add_shape (scene, (WgShape){ WG_SHAPE_RECT, fill, rect,
                                 .corner_radius = MIN (corner_radius, MIN (rect.width, rect.height) / 2) });
}

static WgRect
get_wedge_bounds (const WgWedge *wedge)
{
  return (WgRect){ wedge->center.x - wedge->radius, wedge->center.y - wedge->radius, 2 * wedge->radius,
                   2 * wedge->radius };
}

void
wg_scene_add_wedge (WgScene *scene, WgWedge wedge, WgFill fill)
{
  if (wedge.to > wedge.from && wedge.radius > 0 && isfinite (wedge.center.x + wedge.center.y))
    add_shape (scene, (WgShape){ WG_SHAPE_WEDGE, fill, get_wedge_bounds (&wedge), .wedge = wedge });
}

void
wg_scene_add_line (WgScene *scene, const WgPoint *points, guint count, double width, WgColor color,
                   WgDash dash)
{
  if (count < 2)
    return;
  add_shape (scene,
             (WgShape){ WG_SHAPE_LINE, WG_FILL (color), .line = { scene->points->len, count, width, dash } });
  g_array_append_vals (scene->points, points, count);
}

void
wg_scene_add_polygon (WgScene *scene, const WgPoint *points, guint count, WgColor color)
{
  if (count < 3)
    return;
  add_shape (scene, (WgShape){ WG_SHAPE_POLYGON, WG_FILL (color), .line = { scene->points->len, count } });
  g_array_append_vals (scene->points, points, count);
}

void
wg_scene_add_marker (WgScene *scene, WgPoint center, double radius, WgMarker marker, WgColor color)
{
  /* Regular polygons. The first corner is in turns, clockwise from the top. */
  static const struct
  {
    guint n_corners;
    double first_corner, radius_factor;
  } polygons[WG_N_MARKERS] = { [WG_MARKER_SQUARE] = { 4, 0.125, 1.25 },
                               [WG_MARKER_TRIANGLE_UP] = { 3, 0, 1.35 },
                               [WG_MARKER_DIAMOND] = { 4, 0, 1.25 },
                               [WG_MARKER_TRIANGLE_DOWN] = { 3, 0.5, 1.35 } };
  WgWedge disc = { center, radius, 0, 1 };
  guint n_corners = polygons[marker].n_corners;
  WgPoint corners[4] = { 0 };

  if (marker == WG_MARKER_CIRCLE)
    wg_scene_add_wedge (scene, disc, WG_FILL (color));
  for (guint i = 0; i < n_corners; i++)
    corners[i] = wg_wedge_get_point (&disc, polygons[marker].first_corner + (double) i / n_corners,
                                     polygons[marker].radius_factor);
  wg_scene_add_polygon (scene, corners, n_corners, color);
}

/* Returns the unit vector along the baseline of text at @angle. */
static WgPoint
get_text_direction (double angle)
{
  return (WgPoint){ cos (angle * G_PI / 180), -sin (angle * G_PI / 180) };
}

double
wg_scene_add_text (WgScene *scene, double x, double y, const char *text, const WgTextStyle *style)
{
  g_autofree char *fitted =
      style->max_width != 0 ? wg_text_ellipsize (style->font, text, style->max_width, style->ellipsize_middle)
                            : NULL;
  const char *display_text = fitted != NULL ? fitted : text;
  const char *full_text = scene->has_physical_size && !g_str_equal (display_text, text)
                              ? g_string_chunk_insert (scene->strings, text)
                              : NULL;
  double width = wg_text_measure (style->font, display_text);
  double height = style->font.size, center_offset = width * (1.0 - style->align) / 2;
  WgPoint direction = get_text_direction (style->angle);
  WgRect box = { .width = fabs (direction.x) * width + fabs (direction.y) * height,
                 .height = fabs (direction.y) * width + fabs (direction.x) * height };

  box.x = x + (direction.x * center_offset - box.width / 2);
  box.y = y + (direction.y * center_offset - box.height / 2);
  if (display_text[0] != '\0' || full_text != NULL)
    add_shape (scene,
               (WgShape){ WG_SHAPE_TEXT, WG_FILL (style->color), box,
                          .text = { g_string_chunk_insert (scene->strings, display_text),
                                    { style->font.face, wg_font_get_size (style->font), style->font.family },
                                    style->align,
                                    style->angle,
                                    width,
                                    height,
                                    full_text } });
  return width;
}

double
wg_scene_add_paragraph (WgScene *scene, double x, double top, const char *text, const WgTextStyle *style)
{
  g_auto (GStrv) lines = wg_text_wrap (style->font, text, style->max_width);
  double line_height = style->font.size * LINE_SPACING;
  guint count = 0;

  for (; lines[count] != NULL; count++)
    wg_scene_add_text (scene, x, top + (count + 0.5) * line_height, lines[count], style);
  return count * line_height;
}

void
wg_scene_begin_clip (WgScene *scene, WgRect rect)
{
  add_shape (scene, (WgShape){ WG_SHAPE_BEGIN_CLIP, .box = rect });
}

void
wg_scene_end_clip (WgScene *scene)
{
  add_shape (scene, (WgShape){ WG_SHAPE_END_CLIP });
}

void
wg_scene_add_region (WgScene *scene, WgRegion region)
{
  if (region.wedge.radius > 0)
    region.box = get_wedge_bounds (&region.wedge);
  g_array_append_val (scene->regions, region);
}

static gboolean
wedge_contains (const WgWedge *wedge, WgPoint point)
{
  double dx = point.x - wedge->center.x, dy = point.y - wedge->center.y;
  double turn = fmod (atan2 (dx, -dy) / (2 * G_PI) + 1, 1);

  return hypot (dx, dy) <= wedge->radius && turn >= wedge->from && turn < wedge->to;
}

const WgRegion *
wg_scene_find_region_at (const WgScene *scene, WgPoint point)
{
  for (guint i = scene->regions->len; i-- > 0;)
    {
      const WgRegion *region = wg_scene_get_region (scene, i);

      if (wg_rect_contains (region->box, point)
          && (region->wedge.radius == 0 || wedge_contains (&region->wedge, point)))
        return region;
    }
  return NULL;
}

const WgRegion *
wg_scene_find_region (const WgScene *scene, guint kind, guint index)
{
  for (guint i = 0; i < scene->regions->len; i++)
    if (wg_scene_get_region (scene, i)->kind == kind && wg_scene_get_region (scene, i)->index == index)
      return wg_scene_get_region (scene, i);
  return NULL;
}

static WgPoint
translate_point (WgPoint point, WgPoint offset)
{
  return (WgPoint){ point.x + offset.x, point.y + offset.y };
}

void
wg_scene_append (WgScene *scene, const WgScene *subscene, WgPoint offset)
{
  for (guint i = 0; i < subscene->shapes->len; i++)
    {
      WgShape shape = *wg_scene_get_shape (subscene, i);

      shape.box.x += offset.x;
      shape.box.y += offset.y;
      if (shape.kind == WG_SHAPE_WEDGE)
        shape.wedge.center = translate_point (shape.wedge.center, offset);
      else if (shape.kind == WG_SHAPE_LINE || shape.kind == WG_SHAPE_POLYGON)
        shape.line.first += scene->points->len;
      else if (shape.kind == WG_SHAPE_TEXT)
        {
          shape.text.string = g_string_chunk_insert (scene->strings, shape.text.string);
          if (shape.text.full_string != NULL)
            shape.text.full_string = g_string_chunk_insert (scene->strings, shape.text.full_string);
        }
      add_shape (scene, shape);
    }
  for (guint i = 0; i < subscene->points->len; i++)
    {
      WgPoint point = translate_point (g_array_index (subscene->points, WgPoint, i), offset);

      g_array_append_val (scene->points, point);
    }
}

WgTextStyle
wg_scene_get_text_style (const WgScene *scene, WgFace face, double scale, WgColor color, WgAlign align)
{
  return (WgTextStyle){ { face, scale * scene->theme.font_size, scene->theme.font_family }, color, align };
}

WgFill
wg_scene_get_severity_fill (const WgScene *scene, WgSeverity severity, gboolean is_dimmed)
{
  static const WgHatch hatches[WG_N_SEVERITIES] = { [WG_SEVERITY_SDC] = WG_HATCH_DIAGONAL_UP,
                                                    [WG_SEVERITY_UNACCEPTABLE] = WG_HATCH_CROSSED,
                                                    [WG_SEVERITY_INACTIVE] = WG_HATCH_HORIZONTAL,
                                                    [WG_SEVERITY_OTHER] = WG_HATCH_DIAGONAL_DOWN };
  WgColor color = wg_get_severity_color (severity);

  return (WgFill){ is_dimmed ? wg_theme_dim_color (&scene->theme, color) : color,
                   scene->theme.has_hatching ? hatches[severity] : WG_HATCH_NONE };
}

WgFill
wg_scene_get_series_fill (const WgScene *scene, guint index, gboolean is_dimmed)
{
  WgColor color = wg_get_series_color (index);

  return (WgFill){ is_dimmed ? wg_theme_dim_color (&scene->theme, color) : color,
                   scene->theme.has_hatching ? index % WG_N_HATCHES : WG_HATCH_NONE };
}

/* Returns the point that is @descent below the start, center or end of the center line of @shape. */
static WgPoint
get_text_point (const WgShape *shape, WgAlign align, double descent)
{
  WgPoint center = wg_rect_get_center (shape->box), direction = get_text_direction (shape->text.angle);
  double advance = shape->text.width * (align - 1.0) / 2;

  return (WgPoint){ center.x + direction.x * advance - direction.y * descent,
                    center.y + direction.y * advance + direction.x * descent };
}

WgPoint
wg_text_shape_get_anchor (const WgShape *shape, WgAlign align)
{
  return get_text_point (shape, align, (BASELINE_FRACTION - 0.5) * shape->text.height);
}

WgPoint
wg_text_shape_get_position (const WgShape *shape)
{
  return get_text_point (shape, shape->text.align, 0);
}

WgPoint
wg_wedge_get_point (const WgWedge *wedge, double turn, double radius_fraction)
{
  double distance = wedge->radius * radius_fraction;

  return (WgPoint){ wedge->center.x + distance * sin (2 * G_PI * turn),
                    wedge->center.y - distance * cos (2 * G_PI * turn) };
}

WgPoint
wg_region_get_center (const WgRegion *region)
{
  if (region->wedge.radius > 0)
    return wg_wedge_get_point (&region->wedge, (region->wedge.from + region->wedge.to) / 2, 0.6);
  return wg_rect_get_center (region->box);
}
