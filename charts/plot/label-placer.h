/* Places labels next to marks, so that they overlap neither each other nor the registered obstacles. */
#pragma once

#include "charts/scene/scene.h"

typedef struct WgLabelPlacer WgLabelPlacer;

typedef enum
{
  WG_OBSTACLE_HARD, /* never overlapped, such as a point or a text */
  WG_OBSTACLE_SOFT, /* overlapped only on request, such as an error bar */
} WgObstacleKind;

/* Labels stay within @bounds. */
WgLabelPlacer *wg_label_placer_new (WgScene *scene, WgRect bounds);
void wg_label_placer_free (WgLabelPlacer *placer);

void wg_label_placer_add_obstacle (WgLabelPlacer *placer, WgRect box, WgObstacleKind kind);
/* Draws @text at the first free position around the rectangle @mark: right, left, the diagonals, above or
 * below. Returns FALSE if none is free, so draw labels in order of priority. Ignores the alignment and angle
 * of
 * @style. */
gboolean wg_label_placer_draw (WgLabelPlacer *placer, WgRect mark, const char *text, const WgTextStyle *style,
                               gboolean may_overlap_soft_obstacles);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgLabelPlacer, wg_label_placer_free)
