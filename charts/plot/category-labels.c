#include "charts/plot/category-labels.h"

#include <math.h>
#include <string.h>

#define MAX_LINES 3
#define MAX_BROKEN_LINES 8 /* of labels that may break within words */
#define ZERO_WIDTH_SPACE "\u200b"
/* In multiples of the label font size. */
#define LINE_HEIGHT 1.15
#define MIN_GAP 0.4
#define MIN_BROKEN_WORD_WIDTH 7.5
#define MAX_SHORT_LABEL_WIDTH 2.5

#define SIN_45 (G_SQRT2 / 2)

guint
wg_compute_label_stride (double pitch, double label_size)
{
  guint stride = 1;

  while (stride * pitch < label_size && stride <= G_MAXUINT / 4)
    stride *= 2;
  return stride;
}

GStrv
wg_wrap_label (WgFont font, const char *text, double max_width)
{
  g_autoptr (GString) marked_text = g_string_new (NULL);
  GStrv lines;

  for (const char *c = text; *c != '\0'; c++)
    {
      g_string_append_c (marked_text, *c);
      if ((strchr ("_:<(", *c) != NULL && g_ascii_isalnum (c[1]))
          || (g_ascii_islower (*c) && g_ascii_isupper (c[1])))
        g_string_append (marked_text, ZERO_WIDTH_SPACE);
    }
  lines = wg_text_wrap (font, marked_text->str, max_width);
  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) words = g_strsplit (*line, ZERO_WIDTH_SPACE, -1);

      g_free (*line);
      *line = g_strjoinv ("", words);
    }
  return lines;
}

/* Labels in narrow columns are easier to read rotated than broken within words. */
static gboolean
can_break_words (const WgCategoryLabels *labels)
{
  return labels->scale->orientation == WG_VERTICAL
         || labels->max_width >= MIN_BROKEN_WORD_WIDTH * labels->font.size;
}

/* Returns @text wrapped, or NULL if that exceeds the width or the line count of @labels. */
static GStrv
wrap_words (const WgCategoryLabels *labels, const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  g_auto (GStrv) lines = NULL;

  for (char **word = words; *word != NULL && !can_break_words (labels); word++)
    if (wg_text_measure (labels->font, *word) > labels->max_width)
      return NULL;
  lines = (can_break_words (labels) ? wg_wrap_label : wg_text_wrap) (labels->font, text, labels->max_width);
  return g_strv_length (lines) <= labels->max_lines ? g_steal_pointer (&lines) : NULL;
}

/* Returns the maximum line count of the wrapped labels, or 0 if one does not fit. */
static guint
count_wrapped_lines (const WgCategoryLabels *labels)
{
  guint n_lines = 1;

  for (guint i = 0; i < labels->scale->high; i += labels->stride)
    if (wg_text_measure (labels->font, labels->texts[i]) > labels->max_width)
      {
        g_auto (GStrv) lines = wrap_words (labels, labels->texts[i]);

        if (lines == NULL)
          return 0;
        n_lines = MAX (n_lines, g_strv_length (lines));
      }
  return n_lines;
}

static void
rotate_labels (WgCategoryLabels *labels, double pitch, double widest, double max_depth)
{
  double size = labels->font.size;
  gboolean is_slanted = pitch * SIN_45 >= LINE_HEIGHT * size;

  labels->angle = is_slanted ? 45 : 90;
  labels->max_lines = 1;
  labels->max_width = fmax (fmin (widest, is_slanted ? max_depth / SIN_45 - size : max_depth), 1);
  labels->depth = is_slanted ? (labels->max_width + size) * SIN_45 : labels->max_width;
  for (guint i = 0; is_slanted && i < labels->scale->high; i++)
    {
      double width = fmin (wg_text_measure (labels->font, labels->texts[i]), labels->max_width);

      labels->overhang = fmax (labels->overhang, (width + size) * SIN_45 - (i + 0.5) * pitch);
    }
}

/* Returns TRUE if the labels fit in one line when a long one extends into the space of its neighbors. */
static gboolean
fit_between_neighbors (const WgCategoryLabels *labels, double pitch)
{
  double previous_width = 0;

  for (guint i = 0; i < labels->scale->high; i++)
    {
      double width = wg_text_measure (labels->font, labels->texts[i]);
      gboolean is_outermost = i == 0 || i + 1 >= labels->scale->high;

      if ((width + previous_width) / 2 > labels->max_width
          || (is_outermost && width > pitch + labels->font.size))
        return FALSE;
      previous_width = width;
    }
  return TRUE;
}

static guint
count_fitting_lines (double height, WgFont font, guint max_lines)
{
  return (guint) CLAMP (height / (LINE_HEIGHT * font.size) + 1e-6, 1, max_lines);
}

WgCategoryLabels
wg_category_labels_lay_out (const WgScale *scale, const char *const *texts, WgFont font, double max_depth)
{
  double pitch = fabs (scale->to - scale->from) / fmax (scale->high, 1), widest = 0;
  WgCategoryLabels labels = { scale, texts, font, .stride = wg_compute_label_stride (pitch, font.size) };
  guint n_lines;

  for (guint i = 0; i < scale->high; i += labels.stride)
    widest = fmax (widest, wg_text_measure (font, texts[i]));
  if (scale->orientation == WG_VERTICAL)
    {
      labels.max_lines = count_fitting_lines (pitch - MIN_GAP * font.size / 2, font, MAX_BROKEN_LINES);
      labels.depth = labels.max_width = fmax (fmin (widest, max_depth), 1);
      labels.is_complete = labels.stride == 1 && count_wrapped_lines (&labels) > 0;
      return labels;
    }

  /* If labels must be omitted anyway, short ones are easier to read unrotated. */
  if (labels.stride > 1 && widest <= MAX_SHORT_LABEL_WIDTH * font.size)
    labels.stride = wg_compute_label_stride (pitch, fmax (widest + MIN_GAP * font.size, font.size));
  labels.max_width = labels.stride * pitch - MIN_GAP * font.size;
  labels.max_lines =
      count_fitting_lines (max_depth, font, can_break_words (&labels) ? MAX_BROKEN_LINES : MAX_LINES);
  n_lines = count_wrapped_lines (&labels);
  if (n_lines == 0 && labels.stride == 1 && fit_between_neighbors (&labels, pitch))
    {
      labels.max_width = widest;
      n_lines = 1;
    }
  labels.depth = n_lines * LINE_HEIGHT * font.size;
  if (n_lines == 0)
    rotate_labels (&labels, pitch, widest, max_depth);
  labels.is_complete = labels.stride == 1 && (n_lines > 0 || labels.max_width >= widest);
  return labels;
}

double
wg_category_labels_measure_complete (const WgCategoryLabels *labels)
{
  double depth = MAX_SHORT_LABEL_WIDTH * labels->font.size;

  for (guint i = 0; i < labels->scale->high; i += labels->stride)
    {
      g_auto (GStrv) lines = wrap_words (labels, labels->texts[i]);

      if (lines != NULL)
        depth = fmax (depth, wg_text_measure (labels->font, labels->texts[i]));
    }
  return fmin (depth, labels->depth);
}

static void
draw_label (const WgCategoryLabels *labels, WgScene *scene, const char *text, WgTextStyle style,
            double position, double edge)
{
  g_auto (GStrv) lines = labels->max_lines > 1 && wg_text_measure (style.font, text) > style.max_width
                             ? wrap_words (labels, text)
                             : NULL;
  guint n_lines = lines != NULL ? g_strv_length (lines) : 1;
  double line_height = LINE_HEIGHT * style.font.size;

  for (guint i = 0; i < n_lines; i++)
    {
      WgPoint anchor =
          labels->scale->orientation == WG_VERTICAL
              ? (WgPoint){ edge, position + (i - (n_lines - 1) / 2.0) * line_height }
              : (WgPoint){ position,
                           edge + i * line_height + cos (style.angle * G_PI / 180) * style.font.size / 2 };

      wg_scene_add_text (scene, anchor.x, anchor.y, lines != NULL ? lines[i] : text, &style);
    }
}

void
wg_category_labels_draw (const WgCategoryLabels *labels, WgScene *scene, WgColor color, double edge,
                         WgBand limits)
{
  gboolean is_centered = labels->scale->orientation == WG_HORIZONTAL && labels->angle == 0;
  WgTextStyle style = { labels->font,
                        color,
                        is_centered ? WG_ALIGN_CENTER : WG_ALIGN_END,
                        labels->max_width,
                        .ellipsize_middle = TRUE,
                        .angle = labels->angle };

  for (guint i = 0; i < labels->scale->high; i += labels->stride)
    {
      double position = wg_band_get_center (wg_scale_get_band (labels->scale, i));

      if (labels->angle == 45)
        style.max_width =
            fmax (fmin (labels->max_width, (position - limits.start) / SIN_45 - style.font.size / 2), 1);
      draw_label (labels, scene, labels->texts[i], style, position, edge);
    }
}
