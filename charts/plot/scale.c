#include "charts/plot/scale.h"

#include <math.h>

void
wg_scale_fit (WgScale *scale, WgRect area, WgOrientation orientation)
{
  gboolean is_vertical = orientation == WG_VERTICAL;
  gboolean is_reversed = is_vertical && scale->type != WG_SCALE_BAND;
  double start = is_vertical ? area.y : area.x, end = start + (is_vertical ? area.height : area.width);

  scale->from = is_reversed ? end : start;
  scale->to = is_reversed ? start : end;
  scale->orientation = orientation;
}

double
wg_scale_to_position (const WgScale *scale, double value)
{
  double fraction = scale->type != WG_SCALE_LOG ? (value - scale->low) / (scale->high - scale->low)
                    : value <= 0
                        ? 0
                        : (log10 (value) - log10 (scale->low)) / (log10 (scale->high) - log10 (scale->low));

  return scale->from + fraction * (scale->to - scale->from);
}

double
wg_scale_to_clamped_position (const WgScale *scale, double value)
{
  double position = wg_scale_to_position (scale, value);

  return CLAMP (position, MIN (scale->from, scale->to), MAX (scale->from, scale->to));
}

double
wg_scale_to_value (const WgScale *scale, double position)
{
  double fraction = (position - scale->from) / (scale->to - scale->from);

  if (scale->type == WG_SCALE_LOG)
    return pow (10, log10 (scale->low) + fraction * (log10 (scale->high) - log10 (scale->low)));
  return scale->low + fraction * (scale->high - scale->low);
}

gboolean
wg_scale_is_defined_at (const WgScale *scale, double value)
{
  return isfinite (value) && (scale->type != WG_SCALE_LOG || value > 0);
}

WgRect
wg_scale_make_rect (const WgScale *scale, WgBand band, double from_position, double to_position)
{
  double start = MIN (from_position, to_position), length = fabs (to_position - from_position);

  return scale->orientation == WG_VERTICAL ? (WgRect){ band.start, start, band.size, length }
                                           : (WgRect){ start, band.start, length, band.size };
}

WgRect
wg_scale_get_box (const WgScale *scale, WgBand band, double from_value, double to_value)
{
  return wg_scale_make_rect (scale, band, round (wg_scale_to_clamped_position (scale, from_value)),
                             round (wg_scale_to_clamped_position (scale, to_value)));
}

WgBand
wg_scale_get_band (const WgScale *scale, guint index)
{
  return wg_band_split ((WgBand){ scale->from, scale->to - scale->from }, index, (guint) scale->high);
}

WgBand
wg_band_split (WgBand band, guint index, guint count)
{
  return (WgBand){ band.start + band.size * index / count, band.size / count };
}

WgBand
wg_band_shrink (WgBand band, double fraction, double max_size)
{
  double size = fmax (round (fmin (fraction * band.size, max_size)), 1);

  return (WgBand){ round (band.start + (band.size - size) / 2), size };
}
