/* Renders a scene: with cairo for the screen, PNG and PDF, and as SVG with editable text. */
#pragma once

#include <cairo.h>

#include "charts/scene/scene.h"

#define WG_HATCH_SPACING 5.0
#define WG_HATCH_WIDTH 0.9
#define WG_MAX_DASH_LENGTHS 4
#define WG_POINTS_PER_PIXEL 0.75
#define WG_SOFTWARE_NAME "Warpglass" /* in the metadata of a figure */

/* Returns the number of pixels that cover @length at @scale. */
double wg_count_pixels (double length, double scale);

void wg_scene_paint (const WgScene *scene, cairo_t *cr);
/* @scale is the number of pixels per scene unit. Both functions return NULL if cairo fails. */
cairo_surface_t *wg_scene_to_image (const WgScene *scene, double scale);
GBytes *wg_scene_to_png (const WgScene *scene, double scale);
GString *wg_scene_to_svg (const WgScene *scene, const char *title);

void wg_cairo_set_color (cairo_t *cr, WgColor color);
void wg_cairo_add_rect_path (cairo_t *cr, WgRect rect, double corner_radius);
void wg_cairo_add_wedge_path (cairo_t *cr, const WgWedge *wedge);

/* Stores the line angles of @hatch in @angles, in degrees clockwise from horizontal. Returns their count. */
guint wg_hatch_get_angles (WgHatch hatch, int angles[2]);
/* Stores the alternating stroke and gap lengths of @dash in @lengths. Returns their count. */
guint wg_dash_get_lengths (WgDash dash, double lengths[WG_MAX_DASH_LENGTHS]);
