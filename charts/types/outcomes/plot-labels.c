#include "charts/types/outcomes/plot-labels.h"

#include <math.h>

#include "model/base/number-format.h"

static WgRect
get_axis_bounds (const WgScene *scene, WgRect area)
{
  double em = scene->theme.font_size;

  return (WgRect){ 0.7 * em, area.y - em / 2, scene->width - 0.7 * em, area.height + em };
}

WgScale
wg_draw_percent_axis (WgScene *scene, WgRect area, const char *title)
{
  WgAxis axis = { { 0, 100 }, "%", title, .has_exact_range = TRUE };

  wg_scale_fit (&axis.scale, area, WG_VERTICAL);
  wg_axis_compute_ticks (&axis, 1.6 * scene->theme.font_size);
  wg_axis_draw (&axis, scene, area, get_axis_bounds (scene, area));
  return axis.scale;
}

void
wg_draw_axis_title (WgScene *scene, WgRect area, WgOrientation orientation, const char *title)
{
  WgAxis axis = { .title = title };

  wg_scale_fit (&axis.scale, area, orientation);
  wg_axis_draw (&axis, scene, area, get_axis_bounds (scene, area));
}

/* Returns "0%" or "100%" only if @fraction is exactly 0 or 1; otherwise "<1%" or ">99%". */
static char *
format_percentage (double fraction)
{
  double rounded = round (100 * fraction),
         clamped = fraction > 0 && fraction < 1 ? CLAMP (rounded, 1, 99) : rounded;
  g_autofree char *percentage_text = wg_format_compact (clamped, "%");

  return g_strconcat (clamped < rounded ? ">" : clamped > rounded ? "<" : "", percentage_text, NULL);
}

void
wg_draw_percentage (WgScene *scene, double fraction, WgPoint point, double available_width, WgFill fill)
{
  WgTextStyle style = wg_scene_get_text_style (scene, WG_FACE_REGULAR, 0.8,
                                               wg_color_get_contrasting_text (fill.color), WG_ALIGN_CENTER);
  g_autofree char *text = format_percentage (fraction);
  double width = wg_text_measure (style.font, text);

  if (width > available_width)
    return;
  if (fill.hatch != WG_HATCH_NONE)
    wg_scene_add_rect (scene,
                       (WgRect){ point.x - width / 2, point.y - style.font.size / 2, width, style.font.size },
                       2, WG_FILL (fill.color));
  wg_scene_add_text (scene, point.x, point.y, text, &style);
}
