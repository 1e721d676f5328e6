/* The geometry of the bar chart in one scene. */
#pragma once

#include "charts/plot/axis.h"
#include "charts/types/bars/bars.h"

#define WG_BAR_TEXT_SCALE 0.92
#define WG_BAR_LINE_HEIGHT 1.05 /* of a wrapped label, in em */

typedef struct
{
  WgAxis axis;
  double left, right; /* including the space for value labels */
  /* The right edge of a column of value labels before the bars, or 0 if each label follows its bar. After an
   * error bar, a label would read as the value of its end. */
  double value_column_right;
} WgBarPanel;

typedef struct
{
  WgBars *bars;
  const WgBarData *data;
  WgScene *scene;
  const WgPredicate *highlight;
  const GArray *lines;        /* WgBarLine */
  guint first_line, end_line; /* the visible lines; the end is exclusive */
  double em, slot_height;     /* @em is the font size */
  double origin_y;            /* y coordinate of the top of line 0, after scrolling */
  double top, bottom;         /* of the plot */
  double group_left, group_right, label_right;
  gboolean
      has_headings; /* long labels of expanded groups are drawn above their rows instead of beside them */
  WgBarPanel panels[WG_MAX_PANELS];
} WgBarGeometry;

/* Computes the remaining fields of @geometry, whose @bars, @scene and @top must be set. Sets the scene height
 * if it is 0. */
void wg_bar_geometry_measure (WgBarGeometry *geometry);

#define wg_bar_geometry_get_line(geometry, i) (&g_array_index ((geometry)->lines, WgBarLine, i))
#define wg_bar_geometry_get_row(geometry, i)                                                                 \
  wg_bars_get_row ((geometry)->data, wg_bar_geometry_get_line (geometry, i)->row)

/* A printed figure has no tooltips, so its labels are complete. */
static inline const char *
wg_bar_geometry_get_label (const WgBarGeometry *geometry, guint row_index)
{
  return (geometry->scene->has_physical_size ? wg_bars_get_full_label : wg_bars_get_label) (geometry->bars,
                                                                                            row_index);
}

/* Returns TRUE if @line is a member of a group that has several rows. */
static inline gboolean
wg_bar_geometry_is_member (const WgBarGeometry *geometry, guint line)
{
  const WgBarRow *row = wg_bar_geometry_get_row (geometry, line);

  return geometry->data->groups.name != NULL && row->n_members == 0
         && wg_bars_get_row (geometry->data, row->group)->n_members > 1;
}

static inline gboolean
wg_bar_geometry_has_heading (const WgBarGeometry *geometry, guint line)
{
  return geometry->has_headings && wg_bar_geometry_is_member (geometry, line);
}

static inline double
wg_bar_geometry_get_y (const WgBarGeometry *geometry, guint line)
{
  return geometry->origin_y + wg_bar_geometry_get_line (geometry, line)->top * geometry->slot_height;
}
