/* The labels of a band scale. To avoid overlaps they are wrapped, else rotated, and only then thinned out.
 * Charts use them through WgAxis. */
#pragma once

#include "charts/plot/scale.h"

typedef struct
{
  const WgScale *scale;
  const char *const *texts;
  WgFont font;
  double angle;         /* 0, 45 or 90 degrees */
  guint stride;         /* every nth label is drawn */
  guint max_lines;      /* a label that needs more lines is ellipsized instead */
  double max_width;     /* of one line */
  double depth;         /* the extent perpendicular to the axis */
  double overhang;      /* the extent of slanted labels before the start of the axis */
  gboolean is_complete; /* no label is ellipsized or omitted */
} WgCategoryLabels;

/* @texts has one label per category of @scale. The resulting depth is at most @max_depth, or one line. */
WgCategoryLabels wg_category_labels_lay_out (const WgScale *scale, const char *const *texts, WgFont font,
                                             double max_depth);
/* Returns the depth that the labels of a vertical axis need if those that do not fit are left out. */
double wg_category_labels_measure_complete (const WgCategoryLabels *labels);
/* Draws the labels below or to the left of the position @edge, and within @limits along the axis. */
void wg_category_labels_draw (const WgCategoryLabels *labels, WgScene *scene, WgColor color, double edge,
                              WgBand limits);

/* Returns the smallest power of two for which stride × @pitch >= @label_size. */
guint wg_compute_label_stride (double pitch, double label_size);
/* Like wg_text_wrap (), but also breaks an identifier between its words, as in snake_case or camelCase. */
GStrv wg_wrap_label (WgFont font, const char *text, double max_width);
