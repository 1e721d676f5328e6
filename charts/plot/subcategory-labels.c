#include "charts/plot/subcategory-labels.h"

#include <math.h>

#include "charts/plot/category-labels.h"

#define GROUP_FRACTION 0.8 /* of a category */
#define FONT_SCALE 0.9
/* In multiples of the label font size. */
#define LINE_HEIGHT 1.1
#define GAP 0.35
#define MAX_WIDTH 10
#define WRAP_WIDTH 8

WgBand
wg_scale_get_subband (const WgScale *scale, guint category, guint index, guint count)
{
  WgBand band = wg_scale_get_band (scale, category);

  return wg_band_split (
      (WgBand){ band.start + (1 - GROUP_FRACTION) / 2 * band.size, GROUP_FRACTION * band.size }, index,
      count);
}

/* Returns the lines of label @index, or NULL if they are more than @labels allows. */
static GStrv
wrap_label (const WgSubcategoryLabels *labels, guint index)
{
  g_auto (GStrv) lines = wg_wrap_label (labels->font, labels->texts[index], labels->max_width);

  return g_strv_length (lines) <= labels->max_lines ? g_steal_pointer (&lines) : NULL;
}

/* Wraps the labels at the smallest width at which all of them fit in @pitch. */
static void
wrap_labels (WgSubcategoryLabels *labels, double pitch)
{
  labels->max_lines = (guint) fmax (pitch / (LINE_HEIGHT * labels->font.size) - GAP, 1);
  for (int width = WRAP_WIDTH; width <= MAX_WIDTH && !labels->is_complete; width++)
    {
      labels->max_width = width * labels->font.size;
      labels->is_complete = TRUE;
      for (guint i = 0; i < labels->count && labels->is_complete; i++)
        {
          g_auto (GStrv) lines = wrap_label (labels, i);

          labels->is_complete = lines != NULL;
        }
    }
}

WgSubcategoryLabels
wg_subcategory_labels_lay_out (const WgScale *scale, const char *const *texts, guint count,
                               WgFont category_font)
{
  WgFont font = { category_font.face, round (FONT_SCALE * category_font.size), category_font.family };
  WgSubcategoryLabels labels = { scale, texts, count, font, .is_complete = count == 0 };
  double pitch = count > 0 ? wg_scale_get_subband (scale, 0, 0, count).size : 0, widest = 0;
  double gap = GAP * font.size;

  if (pitch < font.size)
    return labels;
  for (guint i = 0; i < count; i++)
    widest = fmax (widest, wg_text_measure (font, texts[i]));
  labels.max_width = fmin (widest, MAX_WIDTH * font.size) + 1;
  labels.is_complete = widest < labels.max_width;
  if (scale->orientation == WG_HORIZONTAL)
    labels.n_rows = labels.max_width + gap <= pitch                         ? 1
                    : labels.max_width + (count > 2 ? gap : 0) <= 2 * pitch ? 2
                                                                            : 0;
  if (labels.n_rows == 0 && !labels.is_complete)
    wrap_labels (&labels, pitch);
  labels.depth =
      labels.n_rows > 0 ? labels.n_rows * LINE_HEIGHT * font.size + gap / 2 : labels.max_width + 2 * gap;
  return labels;
}

void
wg_subcategory_labels_draw (const WgSubcategoryLabels *labels, WgScene *scene, double edge)
{
  gboolean is_vertical = labels->scale->orientation == WG_VERTICAL;
  double size = labels->font.size;
  WgTextStyle style = {
    labels->font,      scene->theme.dim_text,    labels->n_rows > 0 ? WG_ALIGN_CENTER : WG_ALIGN_END,
    labels->max_width, .ellipsize_middle = TRUE, .angle = labels->n_rows > 0 || is_vertical ? 0 : 90
  };

  for (guint i = 0; labels->depth > 0 && i < labels->scale->high * labels->count; i++)
    {
      guint index = i % labels->count, row = labels->n_rows > 0 ? i % labels->n_rows : 0;
      double position =
          wg_band_get_center (wg_scale_get_subband (labels->scale, i / labels->count, index, labels->count));
      double offset = labels->n_rows > 0 ? (row * LINE_HEIGHT + 0.3) * size : 0;
      g_auto (GStrv) lines = labels->max_lines > 1 ? wrap_label (labels, index) : NULL;
      guint n_lines = lines != NULL ? g_strv_length (lines) : 1;

      for (guint j = 0; j < n_lines; j++)
        {
          double center = position + (j - (n_lines - 1) / 2.0) * LINE_HEIGHT * size;

          wg_scene_add_text (scene, is_vertical ? edge : center, is_vertical ? center : edge + offset,
                             lines != NULL ? lines[j] : labels->texts[index], &style);
        }
    }
}
