/* Scales map data values to scene positions. */
#pragma once

#include "charts/scene/scene.h"

typedef enum
{
  WG_SCALE_LINEAR,
  WG_SCALE_LOG,
  WG_SCALE_BAND, /* category i covers the values from i to i + 1; @low is 0 and @high is the category count */
} WgScaleType;

typedef struct
{
  double low, high; /* the value range */
  WgScaleType type;
  /* Set by wg_scale_fit (). */
  double from, to; /* the positions of @low and @high */
  WgOrientation orientation;
} WgScale;

/* A range of positions in one direction, such as the thickness of a bar. */
typedef struct
{
  double start, size;
} WgBand;

/* Maps @scale to the width or height of @area. Vertically, values increase upwards and categories
 * downwards. */
void wg_scale_fit (WgScale *scale, WgRect area, WgOrientation orientation);

/* On a log scale, a @value <= 0 maps to the position of @low. */
double wg_scale_to_position (const WgScale *scale, double value);
double wg_scale_to_clamped_position (const WgScale *scale, double value);
double wg_scale_to_value (const WgScale *scale, double position);
/* Returns FALSE if @value is not finite, or is <= 0 on a log scale. */
gboolean wg_scale_is_defined_at (const WgScale *scale, double value);

/* Returns the rectangle between two positions on @scale that covers @band in the other direction. */
WgRect wg_scale_make_rect (const WgScale *scale, WgBand band, double from_position, double to_position);
/* Like wg_scale_make_rect () for two values; the result is clamped to @scale and aligned to pixels. */
WgRect wg_scale_get_box (const WgScale *scale, WgBand band, double from_value, double to_value);

/* Returns the positions of the category @index of a band scale. */
WgBand wg_scale_get_band (const WgScale *scale, guint index);
/* Returns part @index of @count equal parts of @band, for grouped bars. */
WgBand wg_band_split (WgBand band, guint index, guint count);
/* Returns the central @fraction of @band, at most @max_size and at least one pixel, aligned to pixels. */
WgBand wg_band_shrink (WgBand band, double fraction, double max_size);

static inline double
wg_band_get_center (WgBand band)
{
  return band.start + band.size / 2;
}
