/* The inner level of two-level category labels, such as the variants of each application. Below an axis they
 * are in one row, else staggered in two rows, else rotated. Long ones are wrapped. Charts use them through
 * WgAxis. */
#pragma once

#include "charts/plot/scale.h"

typedef struct
{
  const WgScale *scale;
  const char *const *texts;
  guint count;
  WgFont font;
  guint n_rows;    /* 0 if the labels are rotated, or beside a vertical axis */
  guint max_lines; /* of a label that is not in a row */
  double max_width;
  double depth;         /* the extent perpendicular to the axis; 0 if there is no space for the labels */
  gboolean is_complete; /* no label is ellipsized or omitted */
} WgSubcategoryLabels;

/* Returns the positions of part @index of @count within @category, for grouped marks. */
WgBand wg_scale_get_subband (const WgScale *scale, guint category, guint index, guint count);

/* @texts may be NULL if @count is 0. */
WgSubcategoryLabels wg_subcategory_labels_lay_out (const WgScale *scale, const char *const *texts,
                                                   guint count, WgFont category_font);
/* Draws the labels below or to the left of the position @edge. */
void wg_subcategory_labels_draw (const WgSubcategoryLabels *labels, WgScene *scene, double edge);
