/* An axis is a scale with grid lines, tick or category labels, and a title. */
#pragma once

#include "charts/plot/scale.h"

#define WG_MAX_TICKS 32

typedef struct
{
  WgScale scale;
  const char *unit, *title;      /* each may be NULL */
  const char *const *categories; /* the labels of a band scale, one per category */
  double min_tick_step;          /* of a linear scale, such as 1 for counts */
  gboolean has_exact_range;      /* FALSE extends the range to the enclosing ticks */
  gboolean has_explicit_ticks;   /* the caller sets the ticks, in ascending order */
  guint n_ticks;
  double ticks[WG_MAX_TICKS];
  const char *const *tick_labels; /* of explicit ticks; NULL to format their values */
  double unit_factor; /* of a linear scale whose title states the unit: ticks are divided by it; else 0 */
  const char *const *subcategories; /* a second level of labels, repeated within each category; may be NULL */
  guint n_subcategories;
  gboolean has_line; /* draws the axis line with tick marks, including minor ones on a log scale */
  gboolean hides_grid;
} WgAxis;

/* Computes ticks at round values, at least @min_spacing pixels apart. Call wg_scale_fit () first. */
void wg_axis_compute_ticks (WgAxis *axis, double min_spacing);
/* Formats tick @index with enough digits to distinguish it from adjacent ticks. */
char *wg_axis_format_tick (const WgAxis *axis, guint index);

/* Returns the space that the labels and the title need below or to the left of the plot area. Category labels
 * are ellipsized to keep it within @max_margin. */
double wg_axis_measure_margin (const WgAxis *axis, const WgScene *scene, double max_margin);
/* Returns FALSE if a category label would be ellipsized or omitted within @margin. */
gboolean wg_axis_has_complete_labels (const WgAxis *axis, const WgScene *scene, double margin);
/* Counts the subcategory labels, and with @includes_categories the category labels, that are not drawn. */
guint wg_axis_count_omitted_labels (const WgAxis *axis, const WgScene *scene, gboolean includes_categories);
/* Draws grid lines across @area, and the labels and the title below it or to its left, within @bounds. */
void wg_axis_draw (const WgAxis *axis, WgScene *scene, WgRect area, WgRect bounds);

WgTextStyle wg_axis_get_label_style (const WgScene *scene, WgAlign align);
