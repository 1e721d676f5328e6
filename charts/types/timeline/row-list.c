#include "charts/types/timeline/row-list.h"

#include <math.h>

#define MIN_ROW_HEIGHT 1.55 /* in em */

WgRowList
wg_row_list_lay_out (WgChart *chart, WgScene *scene, double top, guint row_count, double max_row_height)
{
  double min_row_height = round (MIN_ROW_HEIGHT * scene->theme.font_size);
  WgRowList list;

  top = round (top);
  if (scene->height == 0)
    scene->height = top + row_count * min_row_height;
  list.area = (WgRect){ 0, top, scene->width, fmax (scene->height - top, 1) };
  list.row_height = fmax (floor (fmin (list.area.height / row_count, max_row_height)), min_row_height);
  wg_chart_set_scroll_range (chart, row_count * list.row_height, list.area.height);
  list.scroll_offset = chart->scroll_offset;
  list.first = (guint) (list.scroll_offset / list.row_height);
  list.end = (guint) fmin (ceil ((list.scroll_offset + list.area.height) / list.row_height), row_count);
  return list;
}

WgRect
wg_row_list_get_box (const WgRowList *list, guint row)
{
  return (WgRect){ 0, list->area.y + row * list->row_height - list->scroll_offset, list->area.width,
                   list->row_height };
}

void
wg_row_list_add_region (const WgRowList *list, WgScene *scene, WgRegion region)
{
  double bottom = fmin (region.box.y + region.box.height, list->area.y + list->area.height);

  region.box.y = fmax (region.box.y, list->area.y);
  region.box.height = bottom - region.box.y;
  if (region.box.height > 0)
    wg_scene_add_region (scene, region);
}

void
wg_row_list_add_text (const WgRowList *list, WgScene *scene, guint row, double x, const char *text,
                      const WgTextStyle *style)
{
  double y = wg_rect_get_center (wg_row_list_get_box (list, row)).y;

  if (y - style->font.size / 2 >= list->area.y
      && y + style->font.size / 2 <= list->area.y + list->area.height)
    wg_scene_add_text (scene, x, y, text, style);
}
