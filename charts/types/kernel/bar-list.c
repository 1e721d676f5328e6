#include "charts/types/kernel/bar-list.h"

#include <glib/gi18n.h>

#include "charts/plot/marks.h"
#include "model/base/number-format.h"

/* In em. */
#define MIN_ROW_HEIGHT 1.3
#define MAX_ROW_HEIGHT 1.9
#define GROUP_GAP 0.5
#define COLUMN_GAP 0.5
#define MIN_BAR_WIDTH 3.5
#define FONT_SCALE 0.92

/* Optional details leave at least this fraction of the width to the bars. */
#define MIN_BAR_FRACTION 0.25

#define get_row(self, i) (&g_array_index ((self)->rows, WgBarListRow, i))

gboolean
wg_bar_list_run_queries (WgBarList *self, const char *title_format, const char *empty_message)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (WgBarListRow));
  self->base.chart.message = empty_message;
  return wg_kernel_chart_run_queries (&self->base, WG_OPTION_LOCATION_HIDDEN, title_format);
}

void
wg_bar_list_add_row (WgBarList *self, WgBarListRow row)
{
  if (isnan (row.value))
    return;
  g_array_append_val (self->rows, row);
  self->base.chart.message = NULL;
}

void
wg_bar_list_clear_results (WgChart *chart)
{
  WgBarList *self = (WgBarList *) chart;

  g_clear_pointer (&self->rows, g_array_unref);
  self->caption = NULL;
  wg_kernel_chart_clear_results (chart);
}

static char *
format_value (const WgBarListRow *row)
{
  g_autofree char *number = wg_format_quantity (row->value, row->unit);

  return g_str_equal (row->unit, "block")
             ? g_strdup_printf (ngettext ("%s block", "%s blocks", row->value != 1 ? 2 : 1), number)
             : g_steal_pointer (&number);
}

static WgTextStyle
get_row_style (const WgScene *scene, gboolean is_bold, WgAlign align)
{
  return wg_scene_get_text_style (scene, is_bold ? WG_FACE_BOLD : WG_FACE_REGULAR, FONT_SCALE,
                                  scene->theme.text, align);
}

/* Returns the horizontal range of the bars. */
static WgBand
measure_bar_column (const WgBarList *self, const WgScene *scene, gboolean shows_details)
{
  double em = scene->theme.font_size, label_width = 0, value_width = 0, start, end;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const WgBarListRow *row = get_row (self, i);
      WgFont font = get_row_style (scene, row->is_emphasized, WG_ALIGN_START).font;
      g_autofree char *value = format_value (row);

      label_width = fmax (label_width, wg_text_measure (font, row->label)
                                           + (shows_details && row->detail != NULL
                                                  ? COLUMN_GAP * em + wg_text_measure (font, row->detail)
                                                  : 0));
      value_width = fmax (value_width, wg_text_measure (font, value));
    }
  end = scene->width - (WG_KERNEL_CHART_MARGIN + COLUMN_GAP) * em - value_width;
  start = fmin ((WG_KERNEL_CHART_MARGIN + COLUMN_GAP) * em + label_width + 1, end - MIN_BAR_WIDTH * em);
  return (WgBand){ floor (start), floor (end - start) };
}

static void
draw_row (const WgBarList *self, WgScene *scene, guint index, WgBand bars, WgBand band,
          gboolean shows_details)
{
  const WgBarListRow *row = get_row (self, index);
  double em = scene->theme.font_size, x = WG_KERNEL_CHART_MARGIN * em, y = wg_band_get_center (band);
  WgTextStyle style = get_row_style (scene, row->is_emphasized, WG_ALIGN_START);
  WgTextStyle value_style = get_row_style (scene, row->is_emphasized, WG_ALIGN_END);
  WgScale scale = { 0, row->maximum };
  WgBand thickness = wg_band_shrink (band, 0.62, em);
  WgColor color = wg_get_series_color (row->color);
  g_autofree char *value = format_value (row);

  style.max_width = fmax (bars.start - x - COLUMN_GAP * em, 1);
  x += wg_scene_add_text (scene, x, y, row->label, &style) + COLUMN_GAP * em;
  style = (WgTextStyle){ get_row_style (scene, FALSE, WG_ALIGN_START).font, scene->theme.dim_text,
                         .max_width = bars.start - x - COLUMN_GAP * em + 1 };
  if (shows_details && row->detail != NULL && style.max_width > 2 * em)
    wg_scene_add_text (scene, x, y, row->detail, &style);
  wg_scale_fit (&scale, (WgRect){ bars.start, band.start, bars.size, band.size }, WG_HORIZONTAL);
  if (self->has_tracks)
    wg_draw_bar (scene, &scale, thickness, row->maximum,
                 WG_FILL (wg_color_mix (scene->theme.background, scene->theme.text, 0.09)));
  wg_draw_bar (scene, &scale, thickness, row->value,
               WG_FILL (row->is_emphasized ? color : wg_color_mix (color, scene->theme.background, 0.4)));
  wg_scene_add_text (scene, scene->width - WG_KERNEL_CHART_MARGIN * em, y, value, &value_style);
  wg_scene_add_region (scene, (WgRegion){ 0, index, { 0, band.start, scene->width, band.size } });
}

static double
draw_caption (const WgBarList *self, WgScene *scene, double top)
{
  double em = scene->theme.font_size;
  WgTextStyle style = get_row_style (scene, FALSE, WG_ALIGN_START);

  style.max_width = scene->width - 2 * WG_KERNEL_CHART_MARGIN * em;
  return self->caption != NULL
             ? wg_scene_add_paragraph (scene, WG_KERNEL_CHART_MARGIN * em, top, self->caption, &style)
                   + 0.3 * em
             : 0;
}

void
wg_bar_list_lay_out (WgChart *chart, WgScene *scene)
{
  WgBarList *self = (WgBarList *) chart;
  double em = scene->theme.font_size;
  g_autoptr (WgScene) scratch = wg_scene_new (&scene->theme, scene->width, 0);
  double fixed_height = draw_caption (self, scratch, 0) + 0.4 * em, row_height = MAX_ROW_HEIGHT * em, y;
  gboolean shows_details = !self->has_optional_details
                           || measure_bar_column (self, scene, TRUE).size >= MIN_BAR_FRACTION * scene->width;
  WgBand bars = measure_bar_column (self, scene, shows_details);

  for (guint i = 1; i < self->rows->len; i++)
    fixed_height += get_row (self, i)->starts_group * GROUP_GAP * em;
  if (scene->height > 0)
    row_height = CLAMP ((scene->height - fixed_height) / self->rows->len, MIN_ROW_HEIGHT * em, row_height);
  wg_chart_set_content_height (chart, scene, fixed_height + row_height * self->rows->len);

  y = draw_caption (self, scene, -chart->scroll_offset) - chart->scroll_offset;
  for (guint i = 0; i < self->rows->len; i++)
    {
      y += i > 0 && get_row (self, i)->starts_group ? GROUP_GAP * em : 0;
      if (y + row_height > 0 && y < scene->height)
        draw_row (self, scene, i, bars, (WgBand){ y, row_height }, shows_details);
      y += row_height;
    }
}

char *
wg_bar_list_get_tooltip (WgChart *chart, const WgRegion *region)
{
  const WgBarListRow *row = get_row ((WgBarList *) chart, region->index);
  g_autofree char *value = format_value (row);
  g_autofree char *heading = g_strjoin (" · ", row->label, value, row->detail, NULL);

  return wg_format_kernel_tooltip (heading, row->explanation, row->line_metric);
}

gboolean
wg_bar_list_handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  WgBarList *self = (WgBarList *) chart;

  return gesture->kind == WG_GESTURE_CLICK
         && wg_kernel_chart_show_lines (&self->base, get_row (self, gesture->region->index)->line_metric,
                                        response);
}

WgDataTable *
wg_bar_list_get_data_table (WgChart *chart)
{
  const WgBarList *self = (WgBarList *) chart;
  WgDataTable *table = wg_data_table_new (
      WG_NAMES (WG_DIMENSION_RUN, WG_DIMENSION_KERNEL, chart->type->name, "unit", "value"));

  for (guint i = 0; i < self->rows->len; i++)
    {
      wg_data_table_add_value (table, self->base.profile->keys[WG_KERNEL_KEY_RUN]);
      wg_data_table_add_value (table, self->base.profile->keys[WG_KERNEL_KEY_KERNEL]);
      wg_data_table_add_text (table, get_row (self, i)->name);
      wg_data_table_add_text (table, get_row (self, i)->unit);
      wg_data_table_add_number (table, get_row (self, i)->value);
    }
  return table;
}
