#include "charts/plot/axis-line.h"

#include <math.h>

/* In em. */
#define MAJOR_TICK_LENGTH 0.28
#define MINOR_TICK_LENGTH 0.16
#define MIN_DECADE_LENGTH 2.0 /* for minor ticks */
/* In pixels. */
#define LINE_THICKNESS 0.75

/* Draws a rectangle between two positions along @axis that extends @depth outwards from @area. */
static void
draw_outside_area (const WgAxis *axis, WgScene *scene, WgRect area, double from, double to, double depth)
{
  WgBand band = { axis->scale.orientation == WG_VERTICAL ? area.x - depth : area.y + area.height, depth };

  wg_scene_add_rect (scene, wg_scale_make_rect (&axis->scale, band, from, to), 0,
                     WG_FILL (scene->theme.text));
}

static void
draw_tick_mark (const WgAxis *axis, WgScene *scene, WgRect area, double value, double length)
{
  double position = round (wg_scale_to_position (&axis->scale, value));

  if (value >= axis->scale.low - 1e-9 * fabs (value) && value <= axis->scale.high + 1e-9 * fabs (value))
    draw_outside_area (axis, scene, area, position, position + LINE_THICKNESS,
                       LINE_THICKNESS + length * scene->theme.font_size);
}

static void
draw_minor_ticks (const WgAxis *axis, WgScene *scene, WgRect area)
{
  const WgScale *scale = &axis->scale;
  double decade_length = fabs (scale->to - scale->from) / log10 (scale->high / scale->low);
  int n_multiples = decade_length >= MIN_DECADE_LENGTH * scene->theme.font_size ? 9 : 1;

  for (int exponent = (int) floor (log10 (scale->low)); exponent <= log10 (scale->high); exponent++)
    for (int multiple = 1; multiple <= n_multiples; multiple++)
      draw_tick_mark (axis, scene, area, multiple * pow (10, exponent), MINOR_TICK_LENGTH);
}

void
wg_axis_draw_line (const WgAxis *axis, WgScene *scene, WgRect area)
{
  const WgScale *scale = &axis->scale;

  if (!axis->has_line)
    return;
  draw_outside_area (axis, scene, area, fmin (scale->from, scale->to),
                     fmax (scale->from, scale->to) + LINE_THICKNESS, LINE_THICKNESS);
  for (guint i = 0; i < axis->n_ticks; i++)
    draw_tick_mark (axis, scene, area, axis->ticks[i], MAJOR_TICK_LENGTH);
  if (scale->type == WG_SCALE_LOG && !axis->has_explicit_ticks)
    draw_minor_ticks (axis, scene, area);
}
