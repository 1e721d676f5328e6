/* Stacks the charts of a figure. */
#include <math.h>

#include "charts/figure/figure.h"
#include "charts/figure/label-key.h"
#include "charts/figure/text-check.h"

/* In multiples of the font size. */
#define MIN_BODY_HEIGHT 4
#define FOOTNOTE_GAP 0.2

#define MAX_KEY_FRACTION 0.4 /* of a fixed height */
#define GROWTH_FACTOR 1.15
/* The number of consecutive growth steps without progress after which more height is considered useless. */
#define MAX_USELESS_GROWTH_STEPS 6

static double
add_joined_paragraph (WgScene *scene, double top, const GPtrArray *texts, const char *separator, double scale)
{
  WgTextStyle style =
      wg_scene_get_text_style (scene, WG_FACE_REGULAR, scale, scene->theme.dim_text, WG_ALIGN_START);
  g_autofree char *joined = texts->len > 0 ? g_strjoinv (separator, (char **) texts->pdata) : NULL;
  double margin = scene->theme.font_size;

  style.max_width = scene->width - 2 * margin;
  return joined != NULL ? wg_scene_add_paragraph (scene, margin, top, joined, &style) : 0;
}

static void
append_regions (WgScene *figure, const WgScene *body, double top)
{
  figure->chart_top = top;
  for (guint i = 0; i < body->regions->len; i++)
    {
      WgRegion region = *wg_scene_get_region (body, i);

      region.box.y += top;
      region.wedge.center.y += top;
      wg_scene_add_region (figure, region);
    }
}

/* Lays out @chart in @height, and appends its label key. Stores the height of that in @key_height, unless it
 * is NULL. */
static WgScene *
lay_out_body (const WgScene *figure, WgChart *chart, double height, double *key_height)
{
  WgScene *body = wg_scene_new (&figure->theme, figure->width, height);
  g_autoptr (WgScene) key = NULL;

  body->is_export = TRUE;
  body->has_physical_size = figure->has_physical_size;
  wg_chart_lay_out (chart, body);
  key = wg_scene_extract_label_key (body);
  wg_scene_append (body, key, (WgPoint){ 0, body->height });
  body->height += key->height;
  if (key_height != NULL)
    *key_height = key->height;
  return body;
}

/* The chart and its label key share @height. A smaller chart can need a larger key. */
static WgScene *
lay_out_fixed_body (const WgScene *figure, WgChart *chart, double height)
{
  for (double reserved_height = 0, key_height;; reserved_height = key_height)
    {
      g_autoptr (WgScene) body = lay_out_body (figure, chart, height - reserved_height, &key_height);

      body->is_plot_too_small |= key_height > MAX_KEY_FRACTION * height;
      if (key_height <= reserved_height || body->is_plot_too_small)
        {
          body->height = height;
          return g_steal_pointer (&body);
        }
    }
}

static guint
count_defects (const WgScene *body)
{
  return body->n_omitted_items + body->is_plot_too_small + !wg_scene_check_text (body, NULL);
}

/* Uses the natural height of @chart or, if that has defects, the smallest greater height with the fewest. */
static WgScene *
lay_out_complete_body (const WgScene *figure, WgChart *chart)
{
  double key_height;
  g_autoptr (WgScene) best = lay_out_body (figure, chart, 0, &key_height);
  double height = best->height - key_height;

  for (guint n_useless_steps = 0; count_defects (best) > 0 && n_useless_steps < MAX_USELESS_GROWTH_STEPS
                                  && height * GROWTH_FACTOR * figure->pixels_per_unit < WG_MAX_FIGURE_SIDE;)
    {
      WgScene *body = lay_out_body (figure, chart, height = ceil (height * GROWTH_FACTOR), NULL);
      gboolean is_better = count_defects (body) < count_defects (best);

      n_useless_steps = is_better ? 0 : n_useless_steps + 1;
      wg_scene_free (is_better ? best : body);
      best = is_better ? body : best;
    }
  return g_steal_pointer (&best);
}

/* Appends @chart with its title, filter labels and footnotes to the bottom of @figure. @height is the total
 * height of the panel, or 0 for the natural height. */
static void
add_panel (WgScene *figure, WgChart *chart, const WgFigureStyle *style, double height)
{
  gboolean is_first = figure->height == 0, is_physical = wg_figure_style_has_physical_size (style);
  WgTextStyle title_style = wg_scene_get_text_style (figure, WG_FACE_BOLD, is_physical ? 1.08 : 1.2,
                                                     figure->theme.text, WG_ALIGN_START);
  g_autoptr (WgScene) footnotes = wg_scene_new (&figure->theme, figure->width, 0);
  g_autoptr (WgScene) body = NULL;
  /* A document provides the margins of a printed figure. */
  double em = figure->theme.font_size, margin = is_physical ? 0.2 * em : em;
  double top = figure->height + margin;

  wg_chart_update (chart);
  title_style.max_width = figure->width - 2 * em;
  if (!style->hides_title)
    top += wg_scene_add_paragraph (
        figure, em, top, is_first && style->title != NULL ? style->title : chart->title, &title_style);
  if (!style->hides_footnotes)
    {
      top += add_joined_paragraph (figure, top, chart->filter_labels, " · ", 0.92);
      if (chart->footnotes->len > 0)
        footnotes->height =
            FOOTNOTE_GAP * em
            + add_joined_paragraph (footnotes, FOOTNOTE_GAP * em, chart->footnotes, "\n", 0.85);
    }
  top = round (top + 0.5 * margin);
  footnotes->height += 0.6 * margin;

  if (height > 0)
    body = lay_out_fixed_body (figure, chart,
                               MAX (figure->height + height - top - footnotes->height, MIN_BODY_HEIGHT * em));
  else
    body = is_physical ? lay_out_complete_body (figure, chart) : lay_out_body (figure, chart, 0, NULL);
  wg_scene_append (figure, body, (WgPoint){ 0, top });
  wg_scene_append (figure, footnotes, (WgPoint){ 0, top + body->height });
  if (is_first)
    append_regions (figure, body, top);
  figure->n_omitted_items += body->n_omitted_items;
  figure->is_plot_too_small |= body->is_plot_too_small;
  figure->height = top + body->height + footnotes->height;
  if (height == 0)
    figure->height = ceil (figure->height - 1e-6);
}

WgScene *
wg_figure_lay_out (WgChart *const *charts, guint n_charts, const WgFigureStyle *style)
{
  WgTheme theme = wg_theme_get_light ();
  double font_size = wg_figure_style_get_font_size (style), pixels_per_unit = 1, height;
  WgScene *figure;

  /* Scenes round font sizes and edges to whole units, so an exact size in points is obtained by scaling. */
  if (wg_figure_style_has_physical_size (style) || style->font_size_unit == WG_LENGTH_UNIT_POINT)
    pixels_per_unit = font_size / theme.font_size;
  else
    theme.font_size = font_size;
  theme.font_family = style->font_family;
  theme.has_hatching = style->has_hatching;
  figure = wg_scene_new (&theme, wg_figure_style_get_width (style) / pixels_per_unit, 0);
  figure->is_export = TRUE;
  figure->pixels_per_unit = pixels_per_unit;
  figure->has_physical_size = wg_figure_style_has_physical_size (style);
  height = wg_figure_style_get_height (style) / pixels_per_unit;
  for (guint i = 0; i < n_charts; i++)
    add_panel (figure, charts[i], style,
               height > 0 ? MAX ((height - figure->height) / (n_charts - i), 1) : 0);
  if (fabs (figure->height - height) < 1e-6)
    figure->height = height;
  return figure;
}
