/* Color legends. */
#pragma once

#include "charts/scene/scene.h"

typedef struct
{
  const char *label;
  WgFill fill;
  guint region_index;
  WgMarker marker; /* drawn instead of a swatch */
} WgLegendEntry;

/* Draws @entries from the left of @area, wrapping into rows and ignoring the height of @area. Adds a region
 * of @region_kind for each entry. Returns the height used. */
double wg_legend_draw (WgScene *scene, WgRect area, const WgLegendEntry *entries, guint n_entries,
                       guint region_kind);
/* Like wg_legend_draw (), but limited to the height of @area unless that is 0. Long labels are ellipsized,
 * and entries that do not fit are replaced by their count. */
double wg_legend_draw_bounded (WgScene *scene, WgRect area, const WgLegendEntry *entries, guint n_entries,
                               guint region_kind);

/* Draws @title at the left of @area, in at most a third of the scene width, or half in print. Returns the
 * rest of @area. */
WgRect wg_legend_draw_title (WgScene *scene, WgRect area, const char *title);

/* Draws @text, which explains a mark without a swatch, at the top of @area. Returns its height. */
double wg_legend_draw_note (WgScene *scene, WgRect area, const char *text);

/* Draws the diverging or the heat color ramp between @low_label and @high_label, in one row of @area. Returns
 * its width. */
double wg_legend_draw_ramp (WgScene *scene, WgRect area, const char *low_label, const char *high_label,
                            gboolean is_diverging);
