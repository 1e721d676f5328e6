#include "charts/types/compare/change-list.h"

#include <glib/gi18n.h>

#include "charts/plot/marks.h"
#include "model/analysis/glossary.h"
#include "model/query/baseline.h"

/* In em. */
#define ROW_HEIGHT 1.55
#define GAP 0.7
#define MIN_BAR_WIDTH 4
#define MIN_LABEL_WIDTH 9
#define MIN_COLUMN_WIDTH 36
#define FONT_SCALE 0.92
/* The widths of longer lists are estimated from this many rows. */
#define MAX_MEASURED_ROWS 100

enum
{
  CELL_LABEL,
  CELL_VALUES,
  CELL_CHANGE,
  CELL_NOTE,
  N_CELLS
};

/* The geometry of one column of rows. */
typedef struct
{
  const WgChangeList *list;
  WgScene *scene;
  double x, width;
  double widths[N_CELLS]; /* 0 for an omitted cell */
  double bar_width;
  gboolean is_stacked; /* each label is above the rest of its row */
  WgScale scale;
} Layout;

static void
clear_row (gpointer data)
{
  WgChangeRow *row = data;

  g_free (row->label);
  g_free (row->values);
  g_free (row->change);
  g_free (row->note);
}

gboolean
wg_change_list_run_queries (WgChangeList *self, const char *default_row_count)
{
  WgChart *chart = &self->base.chart;
  gboolean has_result = wg_compare_chart_run_queries (&self->base);
  WgChartOption *option =
      wg_chart_add_option (chart, "rows", _ ("Rows"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_EXPORT);

  for (const char *const *count = WG_NAMES ("5", "10", "15", "20", "40", "100", "500"); *count != NULL;
       count++)
    wg_chart_option_add_value (option, *count, *count);
  self->export_row_count =
      (guint) g_ascii_strtoull (wg_chart_resolve_option (chart, option, default_row_count), NULL, 10);
  self->rows = g_array_new (FALSE, FALSE, sizeof (WgChangeRow));
  g_array_set_clear_func (self->rows, clear_row);
  return has_result;
}

void
wg_change_list_clear_results (WgChart *chart)
{
  g_clear_pointer (&((WgChangeList *) chart)->rows, g_array_unref);
  wg_compare_chart_clear_results (chart);
}

WgPolarity
wg_get_change_polarity (const WgMetric *metric)
{
  return wg_metric_is_elapsed_time (metric) ? WG_POLARITY_LOWER_IS_BETTER : wg_metric_get_polarity (metric);
}

static WgTextStyle
get_style (const WgScene *scene, gboolean is_bold, gboolean is_dimmed, WgAlign align)
{
  return wg_scene_get_text_style (scene, is_bold ? WG_FACE_BOLD : WG_FACE_REGULAR, FONT_SCALE,
                                  is_dimmed ? scene->theme.dim_text : scene->theme.text, align);
}

/* Returns the width of the cells other than the label, with their gaps. */
static double
sum_fixed_widths (const Layout *layout)
{
  double sum = 0;

  for (guint cell = CELL_VALUES; cell < N_CELLS; cell++)
    sum += layout->widths[cell] > 0 ? layout->widths[cell] + GAP * layout->scene->theme.font_size : 0;
  return sum;
}

/* A narrow export puts the labels on their own lines. A narrow pane omits the values, which the tooltip has.
 */
static void
fit_cells (Layout *layout)
{
  double em = layout->scene->theme.font_size, *widths = layout->widths;
  double available = layout->width - (MIN_BAR_WIDTH + GAP) * em;

  layout->is_stacked = layout->scene->is_export && widths[CELL_LABEL] + sum_fixed_widths (layout) > available;
  for (guint cell = CELL_NOTE; cell >= CELL_VALUES && cell < N_CELLS; cell -= CELL_NOTE - CELL_VALUES)
    if ((layout->is_stacked ? 0 : fmin (widths[CELL_LABEL], MIN_LABEL_WIDTH * em)) + sum_fixed_widths (layout)
        > available)
      widths[cell] = 0;
  widths[CELL_LABEL] =
      layout->is_stacked ? 0 : fmax (fmin (widths[CELL_LABEL], available - sum_fixed_widths (layout)), 1);
  layout->bar_width = layout->width - widths[CELL_LABEL] - sum_fixed_widths (layout) - GAP * em;
}

static void
measure_rows (Layout *layout, const GArray *indexes)
{
  WgFont font = get_style (layout->scene, FALSE, FALSE, WG_ALIGN_START).font;

  for (guint i = 0; i < indexes->len; i++)
    {
      const WgChangeRow *row = wg_change_list_get_row (layout->list, g_array_index (indexes, guint, i));
      const char *texts[N_CELLS] = { row->label, row->values, row->change, row->note };

      if (row->is_heading)
        continue;
      layout->scale.low = fmin (layout->scale.low, fmin (row->length, row->interval.low));
      layout->scale.high = fmax (layout->scale.high, fmax (row->length, row->interval.high));
      for (guint cell = 0; cell < N_CELLS && (i < MAX_MEASURED_ROWS || layout->scene->is_export); cell++)
        if (texts[cell] != NULL)
          layout->widths[cell] = fmax (layout->widths[cell], ceil (wg_text_measure (font, texts[cell])) + 1);
    }
  if (layout->scale.low == layout->scale.high)
    layout->scale.high = 1;
  fit_cells (layout);
}

static WgColor
get_bar_color (const WgScene *scene, const WgChangeRow *row)
{
  gboolean is_better = (row->length < 0) == (row->polarity == WG_POLARITY_LOWER_IS_BETTER);
  WgColor color = row->polarity == WG_POLARITY_NEUTRAL
                      ? wg_color_mix (scene->theme.background, scene->theme.text, 0.4)
                      : wg_theme_get_diverging_color (&scene->theme, is_better ? -0.8 : 0.8);

  return row->is_dimmed ? wg_theme_dim_color (&scene->theme, color) : color;
}

static void
draw_bar (const Layout *layout, const WgChangeRow *row, WgRect area)
{
  WgScene *scene = layout->scene;
  WgScale scale = layout->scale;
  WgBand band = { area.y, area.height };

  wg_scale_fit (&scale, area, WG_HORIZONTAL);
  wg_draw_bar (scene, &scale, wg_band_shrink (band, 0.6, scene->theme.font_size), row->length,
               WG_FILL (get_bar_color (scene, row)));
  wg_draw_reference_line (scene, &scale, band, 0, scene->theme.dim_text, WG_DASH_SOLID);
  if (!isnan (row->interval.low + row->interval.high))
    wg_draw_error_bar (scene, &scale, wg_band_get_center (band), row->interval, 0.18 * scene->theme.font_size,
                       row->is_dimmed ? scene->theme.dim_text : scene->theme.text);
}

/* Returns the x coordinate of the next cell. */
static double
draw_cell (const Layout *layout, guint cell, WgPoint position, const char *text, gboolean is_dimmed)
{
  WgTextStyle style =
      get_style (layout->scene, FALSE, is_dimmed, cell == CELL_LABEL ? WG_ALIGN_START : WG_ALIGN_END);

  if (layout->widths[cell] == 0)
    return position.x;
  style.max_width = layout->widths[cell];
  style.ellipsize_middle = TRUE;
  if (text != NULL)
    wg_scene_add_text (layout->scene, position.x + (cell == CELL_LABEL ? 0 : style.max_width), position.y,
                       text, &style);
  return position.x + layout->widths[cell] + GAP * layout->scene->theme.font_size;
}

static gboolean
is_selected (const WgChangeList *self, const WgChangeRow *row)
{
  const WgPredicate *own_predicate = wg_chart_get_own_predicate (&self->base.chart);
  g_autoptr (WgPredicate) predicate =
      own_predicate != NULL && self->create_predicate != NULL ? self->create_predicate (self, row) : NULL;

  return predicate != NULL && wg_predicate_equal (predicate, own_predicate);
}

/* Returns the height of the row. */
static double
draw_row (const Layout *layout, guint index, double top)
{
  const WgChangeRow *row = wg_change_list_get_row (layout->list, index);
  WgScene *scene = layout->scene;
  double em = scene->theme.font_size, height = ROW_HEIGHT * em, x = layout->x;
  WgTextStyle style = get_style (scene, row->is_heading, FALSE, WG_ALIGN_START);
  WgRect box = { x - GAP * em / 2, top, layout->width + GAP * em, height };
  double label_height = 0, y;

  style.max_width = layout->width;
  if (row->is_heading)
    {
      wg_scene_add_text (scene, x, top + 0.55 * height, row->label, &style);
      return height;
    }
  if (!scene->is_export && is_selected (layout->list, row))
    wg_scene_add_rect (scene, box, 0.3 * em, WG_FILL (scene->theme.selection));
  if (layout->is_stacked)
    label_height = wg_scene_add_paragraph (scene, x, top, row->label, &style) - 0.15 * em;
  y = top + label_height + height / 2;
  x = draw_cell (layout, CELL_LABEL, (WgPoint){ x, y }, row->label, FALSE);
  x = draw_cell (layout, CELL_VALUES, (WgPoint){ x, y }, row->values, TRUE);
  draw_bar (layout, row, (WgRect){ x, top + label_height, layout->bar_width, height });
  x = draw_cell (layout, CELL_CHANGE, (WgPoint){ x + layout->bar_width + GAP * em, y }, row->change,
                 row->is_dimmed);
  draw_cell (layout, CELL_NOTE, (WgPoint){ x, y }, row->note, TRUE);
  wg_scene_add_region (scene, (WgRegion){ 0, index, box });
  return label_height + height;
}

/* Returns the indexes of the rows of @scene. */
static GArray *
list_displayed_rows (const WgChangeList *self, const WgScene *scene)
{
  GArray *indexes = g_array_sized_new (FALSE, FALSE, sizeof (guint), self->rows->len);

  for (guint i = 0, count = 0; i < self->rows->len; i++)
    {
      count = wg_change_list_get_row (self, i)->is_heading ? 0 : count + 1;
      if (!scene->is_export || count <= self->export_row_count)
        g_array_append_val (indexes, i);
    }
  return indexes;
}

/* Returns the position in @indexes of the heading that best starts a second column, or their count. */
static guint
find_column_break (const WgChangeList *self, const WgScene *scene, const GArray *indexes)
{
  guint best = indexes->len;

  for (guint i = 1;
       i < indexes->len && !scene->is_export && scene->width >= 2 * MIN_COLUMN_WIDTH * scene->theme.font_size;
       i++)
    if (wg_change_list_get_row (self, g_array_index (indexes, guint, i))->is_heading
        && MAX (i, indexes->len - i) < MAX (best, indexes->len - best))
      best = i;
  return best;
}

static void
lay_out_export (Layout *layout, const GArray *indexes)
{
  WgScene *scene = layout->scene;
  guint omitted_count = layout->list->rows->len - indexes->len;
  g_autofree char *text =
      g_strdup_printf (ngettext ("%u more row", "%u more rows", omitted_count), omitted_count);
  WgTextStyle style = get_style (scene, FALSE, TRUE, WG_ALIGN_START);
  double row_height = ROW_HEIGHT * scene->theme.font_size, y = 0;
  double bottom = scene->height > 0 ? scene->height - (omitted_count > 0) * row_height : INFINITY;

  for (guint i = 0; i < indexes->len; i++)
    if (y + (1 + layout->is_stacked) * row_height <= bottom + 1)
      y += draw_row (layout, g_array_index (indexes, guint, i), y);
    else
      scene->n_omitted_items++;
  if (omitted_count > 0)
    wg_scene_add_text (scene, layout->x, y + row_height / 2, text, &style);
  if (scene->height == 0)
    scene->height = ceil (y + (omitted_count > 0) * row_height);
}

void
wg_change_list_lay_out (WgChart *chart, WgScene *scene)
{
  const WgChangeList *self = (WgChangeList *) chart;
  g_autoptr (GArray) indexes = list_displayed_rows (self, scene);
  guint column_break = find_column_break (self, scene, indexes);
  double em = scene->theme.font_size, row_height = ROW_HEIGHT * em;
  double column_width = scene->width / (column_break < indexes->len ? 2 : 1);
  Layout layout = { self, scene, WG_COMPARE_MARGIN * em, column_width - 2 * WG_COMPARE_MARGIN * em };

  measure_rows (&layout, indexes);
  if (scene->is_export)
    {
      lay_out_export (&layout, indexes);
      return;
    }
  wg_chart_set_content_height (chart, scene,
                               MAX (column_break, indexes->len - column_break) * row_height + 0.3 * em);
  wg_scene_begin_clip (scene, (WgRect){ 0, 0, scene->width, scene->height });
  for (guint i = 0; i < indexes->len; i++)
    {
      double top = (i < column_break ? i : i - column_break) * row_height - chart->scroll_offset;

      layout.x += i == column_break ? column_width : 0;
      if (top + row_height > 0 && top < scene->height)
        draw_row (&layout, g_array_index (indexes, guint, i), top);
    }
  wg_scene_end_clip (scene);
}

gboolean
wg_change_list_handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  const WgChangeList *self = (WgChangeList *) chart;

  if (gesture->kind == WG_GESTURE_CLICK && self->create_predicate != NULL)
    response->predicate =
        self->create_predicate (self, wg_change_list_get_row (self, gesture->region->index));
  return response->predicate != NULL;
}

GString *
wg_change_row_describe (const WgChangeRow *row)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%s\n%s · %s", row->label, row->values, row->change);
  return text;
}
