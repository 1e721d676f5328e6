#include "charts/plot/label-placer.h"

/* In em. */
#define HORIZONTAL_PADDING 0.2
#define VERTICAL_PADDING 0.1
#define MARK_GAP 0.02

struct WgLabelPlacer
{
  WgScene *scene;
  WgRect bounds;
  GArray *obstacles[2]; /* WgRect, indexed by WgObstacleKind */
};

WgLabelPlacer *
wg_label_placer_new (WgScene *scene, WgRect bounds)
{
  WgLabelPlacer *placer = g_new (WgLabelPlacer, 1);

  *placer = (WgLabelPlacer){ scene,
                             bounds,
                             { g_array_new (FALSE, FALSE, sizeof (WgRect)),
                               g_array_new (FALSE, FALSE, sizeof (WgRect)) } };
  return placer;
}

void
wg_label_placer_free (WgLabelPlacer *placer)
{
  g_array_unref (placer->obstacles[WG_OBSTACLE_HARD]);
  g_array_unref (placer->obstacles[WG_OBSTACLE_SOFT]);
  g_free (placer);
}

void
wg_label_placer_add_obstacle (WgLabelPlacer *placer, WgRect box, WgObstacleKind kind)
{
  g_array_append_val (placer->obstacles[kind], box);
}

static gboolean
is_inside (WgRect box, WgRect bounds)
{
  return box.x >= bounds.x && box.x + box.width <= bounds.x + bounds.width && box.y >= bounds.y
         && box.y + box.height <= bounds.y + bounds.height;
}

static gboolean
intersects_any (WgRect box, const GArray *obstacles)
{
  for (guint i = 0; i < obstacles->len; i++)
    {
      WgRect other = g_array_index (obstacles, WgRect, i);

      if (box.x < other.x + other.width && other.x < box.x + box.width && box.y < other.y + other.height
          && other.y < box.y + box.height)
        return TRUE;
    }
  return FALSE;
}

gboolean
wg_label_placer_draw (WgLabelPlacer *placer, WgRect mark, const char *text, const WgTextStyle *style,
                      gboolean may_overlap_soft_obstacles)
{
  static const WgPoint directions[] = { { 1, 0 }, { -1, 0 }, { 1, -1 }, { -1, -1 },
                                        { 1, 1 }, { -1, 1 }, { 0, -1 }, { 0, 1 } };
  /* A printed figure replaces ellipsized text with a reference, which is about as wide as this one. */
  gboolean is_too_wide =
      style->max_width > 0 && wg_text_measure (style->font, text) > style->max_width + 0.01;
  g_autofree char *label =
      is_too_wide && !placer->scene->has_physical_size
          ? wg_text_ellipsize (style->font, text, style->max_width, style->ellipsize_middle)
          : g_strdup (is_too_wide ? "[00]" : text);
  double em = placer->scene->theme.font_size;
  WgRect box = { .width = wg_text_measure (style->font, label) + 2 * HORIZONTAL_PADDING * em,
                 .height = style->font.size + 2 * VERTICAL_PADDING * em };
  WgPoint mark_center = wg_rect_get_center (mark);

  for (gsize i = 0; i < G_N_ELEMENTS (directions); i++)
    {
      /* A diagonal label clears the mark vertically, so it can be closer horizontally. */
      double x_offset = box.width / 2 + mark.width / (directions[i].y == 0 ? 2 : 6) + MARK_GAP * em;
      double y_offset = (box.height + mark.height) / 2 + MARK_GAP * em;
      WgPoint center = { mark_center.x + directions[i].x * x_offset,
                         mark_center.y + directions[i].y * y_offset };

      box.x = center.x - box.width / 2;
      box.y = center.y - box.height / 2;
      if (!is_inside (box, placer->bounds) || intersects_any (box, placer->obstacles[WG_OBSTACLE_HARD])
          || (!may_overlap_soft_obstacles && intersects_any (box, placer->obstacles[WG_OBSTACLE_SOFT])))
        continue;
      wg_scene_add_text (placer->scene, center.x, center.y, text,
                         &(WgTextStyle){ style->font, style->color, WG_ALIGN_CENTER, style->max_width,
                                         style->ellipsize_middle });
      wg_label_placer_add_obstacle (placer, box, WG_OBSTACLE_HARD);
      return TRUE;
    }
  return FALSE;
}
