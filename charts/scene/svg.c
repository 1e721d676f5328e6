/* SVG writer. cairo's SVG surface converts text to outlines, which cannot be edited or searched. */
#include <math.h>

#include "charts/scene/paint.h"
#include "model/base/number-format.h"

/* Appends @format, replacing each "#" with the next variadic argument, which must be a double. */
static void
append_template (GString *svg, const char *format, ...)
{
  va_list numbers;

  va_start (numbers, format);
  for (const char *c = format; *c != '\0'; c++)
    if (*c == '#')
      wg_append_exact_number (svg, round (va_arg (numbers, double) * 100) / 100);
    else
      g_string_append_c (svg, *c);
  va_end (numbers);
}

static void
append_escaped (GString *svg, const char *text)
{
  g_autoptr (GString) sanitized = g_string_new (NULL);
  g_autofree char *escaped = NULL;

  /* Replace the characters that XML cannot represent. */
  for (const char *c = text; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar character = g_utf8_get_char (c);

      g_string_append_unichar (
          sanitized, character < ' ' || character == 0xfffe || character == 0xffff ? ' ' : character);
    }
  escaped = g_markup_escape_text (sanitized->str, sanitized->len);
  g_string_append (svg, escaped);
}

static void
append_color (GString *svg, const char *attribute, WgColor color)
{
  g_string_append_printf (svg, " %s=\"#%06x\"", attribute, color >> 8);
  if ((color & 0xff) != 0xff)
    append_template (g_string_append (g_string_append_c (svg, ' '), attribute), "-opacity=\"#\"",
                     (color & 0xff) / 255.0);
}

static void
begin_shape_element (GString *svg, const WgShape *shape)
{
  const WgWedge *wedge = &shape->wedge;

  if (shape->kind != WG_SHAPE_WEDGE)
    {
      append_template (svg, "<rect x=\"#\" y=\"#\" width=\"#\" height=\"#\"", shape->box.x, shape->box.y,
                       shape->box.width, shape->box.height);
      if (shape->corner_radius > 0)
        append_template (svg, " rx=\"#\"", shape->corner_radius);
    }
  else if (wedge->to - wedge->from >= 1)
    append_template (svg, "<circle cx=\"#\" cy=\"#\" r=\"#\"", wedge->center.x, wedge->center.y,
                     wedge->radius);
  else
    {
      append_template (svg, "<path d=\"M# #", wedge->center.x, wedge->center.y);
      /* Use two arcs, because the center of an arc whose endpoints nearly coincide is ill-conditioned. */
      for (int arc_index = 0; arc_index <= 2; arc_index++)
        {
          WgPoint point =
              wg_wedge_get_point (wedge, wedge->from + (wedge->to - wedge->from) * arc_index / 2, 1);

          append_template (svg, arc_index == 0 ? "L" : "A# # 0 0 1 ", wedge->radius, wedge->radius);
          append_template (svg, "# #", point.x, point.y);
        }
      append_template (svg, "Z\"");
    }
}

static void
append_filled_shape (GString *svg, const WgShape *shape)
{
  int angles[2];

  begin_shape_element (svg, shape);
  append_color (svg, "fill", shape->fill.color);
  append_template (svg, "/>\n");
  for (guint i = wg_hatch_get_angles (shape->fill.hatch, angles); i-- > 0;)
    {
      begin_shape_element (svg, shape);
      g_string_append_printf (svg, " fill=\"url(#hatch%d)\"/>\n", angles[i]);
    }
}

static void
begin_points_element (GString *svg, const char *element, const WgScene *scene, const WgShape *shape)
{
  const WgPoint *points = &g_array_index (scene->points, WgPoint, shape->line.first);

  g_string_append_printf (svg, "<%s points=\"", element);
  for (guint i = 0; i < shape->line.count; i++)
    append_template (svg, i == 0 ? "#,#" : " #,#", points[i].x, points[i].y);
  append_template (svg, "\"");
}

static void
append_polyline (GString *svg, const WgScene *scene, const WgShape *shape)
{
  double lengths[WG_MAX_DASH_LENGTHS];
  guint n_lengths = wg_dash_get_lengths (shape->line.dash, lengths);

  begin_points_element (svg, "polyline", scene, shape);
  append_template (svg, " fill=\"none\" stroke-linejoin=\"bevel\" stroke-width=\"#\"", shape->line.width);
  append_color (svg, "stroke", shape->fill.color);
  for (guint i = 0; i < n_lengths; i++)
    append_template (svg, i == 0 ? " stroke-dasharray=\"#" : " #", lengths[i]);
  append_template (svg, n_lengths > 0 ? "\"/>\n" : "/>\n");
}

static void
append_text (GString *svg, const WgShape *shape)
{
  static const char *const anchors[] = { "", " text-anchor=\"middle\"", " text-anchor=\"end\"" };
  WgPoint anchor = wg_text_shape_get_anchor (shape, shape->text.align);

  append_template (svg, "<text x=\"#\" y=\"#\" font-size=\"#\"", anchor.x, anchor.y, shape->text.font.size);
  append_template (svg, anchors[shape->text.align]);
  if (shape->text.angle != 0)
    append_template (svg, " transform=\"rotate(# # #)\"", -shape->text.angle, anchor.x, anchor.y);
  if (shape->text.font.face == WG_FACE_BOLD)
    append_template (svg, " font-weight=\"bold\"");
  if (shape->text.font.face == WG_FACE_MONO)
    {
      append_escaped (g_string_append (svg, " xml:space=\"preserve\" font-family=\""),
                      wg_font_get_family (shape->text.font));
      append_template (svg, "\"");
    }
  append_color (svg, "fill", shape->fill.color);
  append_escaped (g_string_append_c (svg, '>'), shape->text.string);
  append_template (svg, "</text>\n");
}

static void
append_header (GString *svg, const WgScene *scene, const char *title)
{
  double scale = scene->pixels_per_unit * (scene->has_physical_size ? WG_POINTS_PER_PIXEL : 1);

  append_template (svg,
                   "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" ");
  append_template (svg,
                   scene->has_physical_size ? "width=\"#pt\" height=\"#pt\"" : "width=\"#\" height=\"#\"",
                   scene->width * scale, scene->height * scale);
  append_template (svg, " viewBox=\"0 0 # #\" font-family=\"", scene->width, scene->height);
  append_escaped (svg, wg_font_get_family (
                           (WgFont){ WG_FACE_REGULAR, scene->theme.font_size, scene->theme.font_family }));
  append_escaped (g_string_append (svg, "\">\n<title>"), title);
  append_template (svg, "</title>\n");
  for (int angle = -45; angle <= 45 && scene->theme.has_hatching; angle += 45)
    append_template (
        svg,
        "<pattern id=\"hatch#\" patternUnits=\"userSpaceOnUse\" width=\"#\" height=\"#\" patternTransform=\"rotate(#)\"><rect width=\"#\" height=\"#\" fill=\"white\" fill-opacity=\"0.85\"/></pattern>\n",
        (double) angle, WG_HATCH_SPACING, WG_HATCH_SPACING, (double) angle, WG_HATCH_SPACING, WG_HATCH_WIDTH);
  append_filled_shape (
      svg,
      &(WgShape){ WG_SHAPE_RECT, WG_FILL (scene->theme.background), { 0, 0, scene->width, scene->height } });
}

GString *
wg_scene_to_svg (const WgScene *scene, const char *title)
{
  GString *svg = g_string_new (NULL);

  append_header (svg, scene, title);
  for (guint i = 0; i < scene->shapes->len; i++)
    {
      const WgShape *shape = wg_scene_get_shape (scene, i);

      switch (shape->kind)
        {
        case WG_SHAPE_RECT:
        case WG_SHAPE_WEDGE:
          append_filled_shape (svg, shape);
          break;
        case WG_SHAPE_LINE:
          append_polyline (svg, scene, shape);
          break;
        case WG_SHAPE_POLYGON:
          begin_points_element (svg, "polygon", scene, shape);
          append_color (svg, "fill", shape->fill.color);
          append_template (svg, "/>\n");
          break;
        case WG_SHAPE_TEXT:
          append_text (svg, shape);
          break;
        case WG_SHAPE_BEGIN_CLIP:
          g_string_append_printf (svg, "<clipPath id=\"clip%u\">", i);
          begin_shape_element (svg, shape);
          g_string_append_printf (svg, "/></clipPath>\n<g clip-path=\"url(#clip%u)\">\n", i);
          break;
        case WG_SHAPE_END_CLIP:
          append_template (svg, "</g>\n");
          break;
        }
    }
  return g_string_append (svg, "</svg>\n");
}
