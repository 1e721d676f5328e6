#include "charts/core/statement.h"

/* In em. */
#define MARGIN 0.9

void
wg_chart_set_content_height (WgChart *chart, WgScene *scene, double height)
{
  if (scene->height == 0)
    scene->height = ceil (height);
  wg_chart_set_scroll_range (chart, height, scene->height);
}

/* Returns the height of the text. */
static double
draw_text (WgScene *scene, const char *sentence, const char *details, double top, double sentence_scale)
{
  double em = scene->theme.font_size, x = MARGIN * em, height;
  WgTextStyle style =
      wg_scene_get_text_style (scene, WG_FACE_BOLD, sentence_scale, scene->theme.text, WG_ALIGN_START);
  WgTextStyle detail_style =
      wg_scene_get_text_style (scene, WG_FACE_REGULAR, 0.92, scene->theme.dim_text, WG_ALIGN_START);

  style.max_width = detail_style.max_width = scene->width - 2 * x;
  height = wg_scene_add_paragraph (scene, x, top, sentence, &style) + 0.15 * em;
  return height + wg_scene_add_paragraph (scene, x, top + height, details, &detail_style);
}

void
wg_chart_lay_out_statement (WgChart *chart, WgScene *scene, const char *sentence, const char *details,
                            double scale)
{
  g_autoptr (WgScene) scratch = wg_scene_new (&scene->theme, scene->width, 0);

  if (scene->is_export
      || (scene->height > 0 && draw_text (scratch, sentence, details, 0, scale) > scene->height))
    scale = 1;
  wg_chart_set_content_height (chart, scene, draw_text (scratch, sentence, details, 0, scale));
  draw_text (scene, sentence, details, -chart->scroll_offset, scale);
  wg_scene_add_region (scene, (WgRegion){ 0, 0, { 0, 0, scene->width, scene->height } });
}
