#include "charts/figure/text-check.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/error.h"

#define TOLERANCE 0.5

static WgRect
intersect_rects (WgRect a, WgRect b)
{
  double x = MAX (a.x, b.x), y = MAX (a.y, b.y);

  return (WgRect){ x, y, MIN (a.x + a.width, b.x + b.width) - x, MIN (a.y + a.height, b.y + b.height) - y };
}

/* Returns the box of the text @shape in a coordinate system that is rotated with it. */
static WgRect
get_unrotated_box (const WgShape *shape)
{
  WgPoint center = wg_rect_get_center (shape->box);
  double angle = shape->text.angle * G_PI / 180;

  return (WgRect){ center.x * cos (angle) - center.y * sin (angle) - shape->text.width / 2,
                   center.x * sin (angle) + center.y * cos (angle) - shape->text.height / 2,
                   shape->text.width, shape->text.height };
}

static gboolean
has_overlap (const WgShape *a, const WgShape *b)
{
  WgRect overlap = a->text.angle != 0 && a->text.angle == b->text.angle
                       ? intersect_rects (get_unrotated_box (a), get_unrotated_box (b))
                       : intersect_rects (a->box, b->box);

  return overlap.width > TOLERANCE && overlap.height > TOLERANCE;
}

static int
compare_tops (gconstpointer a, gconstpointer b)
{
  double difference = ((const WgShape *) a)->box.y - ((const WgShape *) b)->box.y;

  return (difference > 0) - (difference < 0);
}

static gboolean
check_overlaps (GArray *texts, GError **error)
{
  g_array_sort (texts, compare_tops);
  for (guint i = 0; i < texts->len; i++)
    {
      const WgShape *shape = &g_array_index (texts, WgShape, i);

      for (guint j = 1; i + j < texts->len && shape[j].box.y < shape->box.y + shape->box.height; j++)
        if (has_overlap (shape, &shape[j]))
          return wg_set_error (error, WG_ERROR_LIMIT, _ ("“%1$s” overlaps “%2$s”"), shape->text.string,
                               shape[j].text.string);
    }
  return TRUE;
}

gboolean
wg_scene_check_text (const WgScene *scene, GError **error)
{
  g_autoptr (GArray) texts = g_array_new (FALSE, FALSE, sizeof (WgShape));
  const WgShape *clip = NULL;

  for (guint i = 0; i < scene->shapes->len; i++)
    {
      WgShape shape = *wg_scene_get_shape (scene, i);

      if (shape.kind == WG_SHAPE_BEGIN_CLIP || shape.kind == WG_SHAPE_END_CLIP)
        clip = shape.kind == WG_SHAPE_BEGIN_CLIP ? wg_scene_get_shape (scene, i) : NULL;
      if (shape.kind != WG_SHAPE_TEXT)
        continue;
      if (clip != NULL)
        shape.box = intersect_rects (shape.box, clip->box);
      else if (MIN (shape.box.x, shape.box.y) < -TOLERANCE
               || shape.box.x + shape.box.width > scene->width + TOLERANCE
               || shape.box.y + shape.box.height > scene->height + TOLERANCE)
        return wg_set_error (error, WG_ERROR_LIMIT, _ ("“%s” extends outside the figure"), shape.text.string);
      g_array_append_val (texts, shape);
    }
  return check_overlaps (texts, error);
}
