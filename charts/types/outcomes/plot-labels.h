/* Text elements shared by the campaign plots: the percentage axis and percentage labels. */
#pragma once

#include "charts/plot/axis.h"

/* Space for an axis to the left of the plot area, in multiples of the font size. */
#define WG_AXIS_WIDTH 3.0
#define WG_TITLED_AXIS_WIDTH 4.4
#define WG_TITLE_HEIGHT 1.3
/* Margins between the scene edges and a plot area with both axis titles. */
#define WG_PLOT_LEFT (WG_TITLED_AXIS_WIDTH + 0.7)
#define WG_PLOT_BOTTOM (2 * WG_TITLE_HEIGHT + 0.2)

/* Draws a y axis from 0 to 100% for @area, and returns its scale. @title may be NULL. */
WgScale wg_draw_percent_axis (WgScene *scene, WgRect area, const char *title);
/* Draws only the @title of an axis whose labels the chart draws. */
void wg_draw_axis_title (WgScene *scene, WgRect area, WgOrientation orientation, const char *title);
/* Draws @fraction as a percentage centered at @point, if it fits in @available_width. */
void wg_draw_percentage (WgScene *scene, double fraction, WgPoint point, double available_width, WgFill fill);
