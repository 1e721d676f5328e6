#include "charts/figure/label-key.h"

#include "charts/plot/category-labels.h"

#define TEXT_SCALE 0.85
/* In em. */
#define LINE_HEIGHT 1.1
#define TOP_MARGIN 0.3
#define REFERENCE_GAP 0.3

static void
replace_text (WgScene *scene, guint index, const char *text)
{
  const WgShape shape = *wg_scene_get_shape (scene, index);
  WgTextStyle style = { shape.text.font, shape.fill.color, shape.text.align, .angle = shape.text.angle };
  WgPoint position = wg_text_shape_get_position (&shape);

  wg_scene_add_text (scene, position.x, position.y, text, &style);
  g_array_remove_index_fast (scene->shapes, index);
}

/* Appends an entry at @cursor, or on a new line if it does not fit there. */
static void
add_entry (WgScene *key, WgPoint *cursor, const char *reference, const char *label)
{
  WgTextStyle style =
      wg_scene_get_text_style (key, WG_FACE_REGULAR, TEXT_SCALE, key->theme.text, WG_ALIGN_START);
  double em = key->theme.font_size, indent = wg_text_measure (style.font, reference) + REFERENCE_GAP * em;
  double width = indent + wg_text_measure (style.font, label);
  g_auto (GStrv) lines = wg_wrap_label (style.font, label, key->width - 2 * em - indent);

  if (cursor->x > em && cursor->x + width > key->width - em)
    *cursor = (WgPoint){ em, cursor->y + LINE_HEIGHT * em };
  wg_scene_add_text (key, cursor->x, cursor->y, reference, &style);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      cursor->y += i > 0 ? LINE_HEIGHT * em : 0;
      wg_scene_add_text (key, cursor->x + indent, cursor->y, lines[i], &style);
    }
  cursor->x += width + em;
  key->height = cursor->y + LINE_HEIGHT * em / 2;
}

WgScene *
wg_scene_extract_label_key (WgScene *body)
{
  g_autoptr (GHashTable) reference_by_label = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  WgScene *key = wg_scene_new (&body->theme, body->width, 0);
  WgPoint cursor = { body->theme.font_size, (TOP_MARGIN + LINE_HEIGHT / 2) * body->theme.font_size };

  for (guint i = 0; i < body->shapes->len; i++)
    {
      const WgShape *shape = wg_scene_get_shape (body, i);
      const char *label = shape->kind == WG_SHAPE_TEXT ? shape->text.full_string : NULL;
      char *reference = label != NULL ? g_hash_table_lookup (reference_by_label, label) : NULL;

      if (label == NULL)
        continue;
      if (reference == NULL)
        {
          reference = g_strdup_printf ("[%u]", g_hash_table_size (reference_by_label) + 1);
          g_hash_table_insert (reference_by_label, (gpointer) label, reference);
          add_entry (key, &cursor, reference, label);
        }
      replace_text (body, i, reference);
    }
  return key;
}
