/* The line and the tick marks of an axis. Charts use them through WgAxis.has_line. */
#pragma once

#include "charts/plot/axis.h"

/* Draws along the left or the bottom edge of @area. */
void wg_axis_draw_line (const WgAxis *axis, WgScene *scene, WgRect area);
