/* The geometry of a vertically scrolling list of rows with equal heights. */
#pragma once

#include "charts/core/chart.h"

typedef struct
{
  WgRect area;
  double row_height, scroll_offset;
  guint first, end; /* the visible rows; @end is exclusive */
} WgRowList;

/* Lays out @row_count rows below @top. Rows grow to at most @max_row_height to fill the scene. Sets the
 * scroll range of @chart, and the height of @scene if it is 0. */
WgRowList wg_row_list_lay_out (WgChart *chart, WgScene *scene, double top, guint row_count,
                               double max_row_height);
WgRect wg_row_list_get_box (const WgRowList *list, guint row);
/* Adds @region, clipped to the list. */
void wg_row_list_add_region (const WgRowList *list, WgScene *scene, WgRegion region);
/* Adds @text, vertically centered in @row, if that is within the list. */
void wg_row_list_add_text (const WgRowList *list, WgScene *scene, guint row, double x, const char *text,
                           const WgTextStyle *style);
