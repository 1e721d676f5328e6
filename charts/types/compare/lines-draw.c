/* Draws the two versions side by side. A narrow export interleaves them, as a unified diff does. */
#include "charts/plot/syntax.h"
#include "charts/types/compare/lines.h"
#include "model/base/number-format.h"

/* In em. */
#define ROW_HEIGHT 1.4
#define MIN_SIDE_BY_SIDE_WIDTH 64
#define FONT_SCALE 0.92
/* In characters. */
#define VALUE_WIDTH 7
#define MARK_WIDTH 2

#define EXPORTED_CHANGE_COUNT 8
#define EXPORTED_CONTEXT_COUNT 1

typedef struct
{
  const WgLinesChart *chart;
  const WgLineChanges *changes;
  WgScene *scene;
  WgFont font;
  double margin, row_height, character_width;
  double value_width, number_width, side_width;
  gboolean is_unified;
} Layout;

static WgTextStyle
get_number_style (const Layout *layout, WgColor color)
{
  return (WgTextStyle){ layout->font, color, WG_ALIGN_END };
}

/* Each side has its own color scale, so that the hot lines of the faster side remain visible. */
static void
draw_value (const Layout *layout, const WgLineChange *row, WgSide side, WgPoint corner)
{
  double value = row->values[side], maximum = layout->changes->maxima[side];
  WgColor color;
  g_autofree char *text = NULL;
  WgTextStyle style;

  if (isnan (value))
    return;
  color = wg_theme_get_heat_color (&layout->scene->theme, maximum > 0 ? fabs (value) / maximum : 0);
  text = wg_format_compact (value, wg_metric_get_display_unit (layout->changes->metric));
  style = get_number_style (layout, wg_color_get_contrasting_text (color));
  wg_scene_add_rect (layout->scene,
                     (WgRect){ corner.x, corner.y, layout->value_width - 1, layout->row_height }, 0,
                     WG_FILL (color));
  wg_scene_add_text (layout->scene, corner.x + layout->value_width - layout->character_width / 2,
                     corner.y + layout->row_height / 2, text, &style);
}

/* Returns the height of the code, which an export wraps. */
static double
draw_text (const Layout *layout, const WgLineChange *row, WgSide side, WgRect area)
{
  const WgListing *listing = layout->changes->listings[side];
  WgSpan span = wg_line_changes_get_text (layout->changes, row, side);
  g_autofree char *text = wg_span_copy (layout->scene->is_export ? wg_span_trim (span) : span);
  WgCodeViewport viewport = { layout->font, area.x, area.width,
                              layout->scene->is_export ? 0 : (guint) layout->chart->first_column };
  g_auto (GStrv) segments = NULL;
  gboolean in_comment;
  guint count = 0;

  if (text[0] == '\0')
    return layout->row_height;
  in_comment = wg_listing_is_in_comment (listing, row->pair.lines[side]);
  segments = layout->scene->is_export ? wg_text_wrap (layout->font, g_strdelimit (text, "\t", ' '),
                                                      area.width - 2 * layout->character_width)
                                      : g_strdupv ((char *[]){ text, NULL });
  for (; segments[count] != NULL; count++)
    wg_syntax_draw_line (layout->scene, &viewport, area.y + (count + 0.5) * layout->row_height,
                         wg_listing_get_syntax (listing), segments[count], &in_comment);
  return MAX (count, 1) * layout->row_height;
}

/* Draws the line number, the mark of an edit and the code. Returns their height. */
static double
draw_line (const Layout *layout, const WgLineChange *row, WgSide side, WgRect area)
{
  const WgTheme *theme = &layout->scene->theme;
  double y = area.y + layout->row_height / 2,
         indent = layout->number_width + MARK_WIDTH * layout->character_width;
  WgTextStyle style = get_number_style (layout, theme->dim_text);
  g_autofree char *number = g_strdup_printf ("%u", row->pair.lines[side]);
  guint background_index = layout->scene->shapes->len;
  double height;

  if (!row->pair.is_equal)
    wg_scene_add_rect (layout->scene, (WgRect){ area.x, area.y, area.width, layout->row_height }, 0,
                       WG_FILL (row->pair.lines[side] > 0
                                    ? wg_color_mix (theme->background, theme->accent, 0.14)
                                    : theme->band));
  if (row->pair.lines[side] == 0)
    return layout->row_height;
  wg_scene_add_text (layout->scene, area.x + layout->number_width, y, number, &style);
  if (!row->pair.is_equal)
    wg_scene_add_text (layout->scene, area.x + indent - layout->character_width / 2, y,
                       side == WG_SIDE_BASELINE ? "−" : "+", &style);
  height = draw_text (layout, row, side, (WgRect){ area.x + indent, area.y, area.width - indent });
  if (!row->pair.is_equal)
    wg_scene_get_shape (layout->scene, background_index)->box.height = height;
  return height;
}

static double
draw_unified_row (const Layout *layout, const WgLineChange *row, double top)
{
  double x = layout->margin + WG_N_SIDES * layout->value_width, y = top;

  for (guint side = 0; side < WG_N_SIDES; side++)
    {
      draw_value (layout, row, side, (WgPoint){ layout->margin + side * layout->value_width, y });
      if (row->pair.is_equal ? side == WG_SIDE_OTHER : row->pair.lines[side] > 0)
        y += draw_line (layout, row, side, (WgRect){ x, y, layout->scene->width - layout->margin - x });
    }
  return y - top;
}

/* Returns the height of the row. */
static double
draw_row (const Layout *layout, guint index, double top)
{
  const WgLineChange *row = wg_line_changes_get_row (layout->changes, index);
  double height = 0;

  if (layout->is_unified)
    return draw_unified_row (layout, row, top);
  for (guint side = 0; side < WG_N_SIDES; side++)
    {
      double x = layout->margin + side * layout->side_width;

      draw_value (layout, row, side, (WgPoint){ x, top });
      height = fmax (
          height, draw_line (layout, row, side,
                             (WgRect){ x + layout->value_width, top,
                                       layout->side_width - layout->value_width - layout->character_width }));
    }
  return height;
}

/* Returns the height of the names of the sides. */
static double
draw_header (const Layout *layout)
{
  WgScene *scene = layout->scene;
  const char *const *labels = layout->chart->base.comparison->labels;
  WgTextStyle style =
      wg_scene_get_text_style (scene, WG_FACE_BOLD, FONT_SCALE, scene->theme.text, WG_ALIGN_START);
  double height = 0;

  style.max_width =
      layout->is_unified ? 2 * layout->side_width : layout->side_width - layout->character_width;
  if (layout->is_unified)
    {
      g_autofree char *text = g_strjoin (" | ", labels[WG_SIDE_BASELINE], labels[WG_SIDE_OTHER], NULL);

      return wg_scene_add_paragraph (scene, layout->margin, 0, text, &style) + 2;
    }
  for (guint side = 0; side < WG_N_SIDES; side++)
    {
      g_autofree char *text = g_strjoin (" · ", labels[side],
                                         layout->changes->files[side] != WG_VALUE_MISSING
                                             ? wg_value_to_text (layout->changes->files[side])
                                             : NULL,
                                         NULL);

      height = fmax (height, wg_scene_add_paragraph (scene, layout->margin + side * layout->side_width, 0,
                                                     text, &style));
    }
  return height + 2;
}

static int
compare_indexes (gconstpointer a, gconstpointer b)
{
  return (*(const guint *) a > *(const guint *) b) - (*(const guint *) a < *(const guint *) b);
}

/* Draws the @count largest changes with their neighbors, and returns the height of the scene. */
static double
draw_excerpt (const Layout *layout, guint count)
{
  g_autoptr (GArray) indexes = g_array_copy (layout->chart->largest_rows);
  double y = draw_header (layout);
  guint next_index = 0;

  g_array_sort (g_array_set_size (indexes, MIN (indexes->len, count)), compare_indexes);
  for (guint i = 0; i < indexes->len; i++)
    {
      guint index = g_array_index (indexes, guint, i),
            first = MAX (index, next_index + EXPORTED_CONTEXT_COUNT) - EXPORTED_CONTEXT_COUNT;

      if (i > 0 && first > next_index)
        {
          y += layout->row_height / 4;
          wg_scene_add_line (
              layout->scene,
              (WgPoint[]){ { layout->margin, y }, { layout->scene->width - layout->margin, y } }, 2, 1,
              layout->scene->theme.dim_text, WG_DASH_DOTTED);
          y += layout->row_height / 4;
        }
      for (next_index = first;
           next_index <= index + EXPORTED_CONTEXT_COUNT && next_index < layout->changes->rows->len;
           next_index++)
        y += draw_row (layout, next_index, y);
    }
  return ceil (y);
}

static double
measure_excerpt (Layout layout, guint count)
{
  g_autoptr (WgScene) scratch = wg_scene_new (&layout.scene->theme, layout.scene->width, 0);

  scratch->is_export = TRUE;
  layout.scene = scratch;
  return draw_excerpt (&layout, count);
}

static void
lay_out_export (const Layout *layout)
{
  WgScene *scene = layout->scene;
  guint count = EXPORTED_CHANGE_COUNT;
  double height;

  while (scene->height > 0 && count > 1 && measure_excerpt (*layout, count) > scene->height)
    count--;
  height = draw_excerpt (layout, count);
  if (scene->height == 0)
    scene->height = height;
}

static void
lay_out_pane (const Layout *layout, WgLinesChart *self)
{
  WgChart *chart = &self->base.chart;
  WgScene *scene = layout->scene;
  gboolean is_measuring = scene->height == 0;
  double top = draw_header (layout), row_height = layout->row_height;
  guint marked_row =
      self->largest_rows->len > 0 ? g_array_index (self->largest_rows, guint, self->current_rank) : 0;

  if (is_measuring)
    {
      scene->height = ceil (top + layout->changes->rows->len * row_height);
      return;
    }
  if (self->needs_scrolling)
    chart->scroll_offset = row_height * round (marked_row - (scene->height - top) / row_height / 2 + 0.5);
  self->needs_scrolling = FALSE;
  wg_chart_set_scroll_range (chart, top + layout->changes->rows->len * row_height, scene->height);
  wg_scene_begin_clip (scene, (WgRect){ 0, top, scene->width, scene->height - top });
  for (guint i = (guint) (chart->scroll_offset / row_height); i < layout->changes->rows->len; i++)
    {
      WgRect box = { 0, top + i * row_height - chart->scroll_offset, scene->width, row_height };

      if (box.y >= scene->height)
        break;
      if (i == marked_row)
        wg_scene_add_rect (scene, (WgRect){ layout->margin - 5, box.y, 3, row_height }, 1,
                           WG_FILL (scene->theme.accent));
      draw_row (layout, i, box.y);
      wg_scene_add_region (scene, (WgRegion){ 0, i, box });
    }
  wg_scene_end_clip (scene);
}

void
wg_lines_chart_lay_out (WgChart *chart, WgScene *scene)
{
  WgLinesChart *self = (WgLinesChart *) chart;
  double em = scene->theme.font_size;
  Layout layout = { self,
                    self->changes,
                    scene,
                    wg_scene_get_text_style (scene, WG_FACE_MONO, FONT_SCALE, 0, WG_ALIGN_START).font,
                    WG_COMPARE_MARGIN * em,
                    round (ROW_HEIGHT * em) };

  layout.character_width = wg_text_measure (layout.font, "0");
  layout.value_width = ceil (VALUE_WIDTH * layout.character_width);
  layout.number_width = (floor (log10 (self->changes->max_line)) + 1.5) * layout.character_width;
  layout.side_width = (scene->width - 2 * layout.margin) / WG_N_SIDES;
  layout.is_unified = scene->is_export && scene->width < MIN_SIDE_BY_SIDE_WIDTH * em;
  if (scene->is_export)
    lay_out_export (&layout);
  else
    lay_out_pane (&layout, self);
}
