/* Layout of the heatmap's rows and of the minimap of the file. */
#include <math.h>

#include "charts/plot/marks.h"
#include "charts/types/listing/heatmap-private.h"
#include "charts/types/listing/lines-format.h"
#include "model/study/selection-source.h"

/* Applies to exports without a fixed height. More rows would exceed the maximum PNG size. */
#define INDENT_COLUMNS 4
#define MAX_EXPORTED_ROWS 800

typedef struct
{
  const WgHeatmap *self;
  WgScene *scene;
  const WgHeatmapLayout *layout;
  const WgPredicate *own_predicate;
  gboolean highlights_data_rows; /* TRUE if the other heatmap or the protection plan has a selection, which
                                    the rows with records then match */
  gint64 next_line;
  gboolean in_comment; /* TRUE if next_line starts inside a block comment */
} RowPainter;

static RowPainter
make_painter (const WgHeatmap *self, WgScene *scene, const WgHeatmapLayout *layout)
{
  const char *other_selection_source =
      self->level == &wg_source_level ? WG_SELECTION_SOURCE_CODE_LINES : WG_SELECTION_SOURCE_SOURCE_LINES;

  return (RowPainter){
    self, scene, layout, wg_chart_get_own_predicate (&self->chart),
    !scene->is_export
        && (wg_selection_find_predicate (self->chart.selection, other_selection_source) != NULL
            || wg_selection_find_predicate (self->chart.selection, WG_SELECTION_SOURCE_PROTECTION) != NULL)
  };
}

static WgColor
get_heat_color (const WgTheme *theme, const WgLineColumn *column, double value)
{
  double intensity = column->scale_max > 0 ? value / column->scale_max : 0;

  return column->baselines != NULL ? wg_theme_get_diverging_color (theme, intensity)
                                   : wg_theme_get_heat_color (theme, fabs (intensity));
}

static void
draw_cell (const RowPainter *painter, const WgHeatmapCell *cell, const WgListingRow *row, double top,
           gboolean is_dimmed)
{
  WgScene *scene = painter->scene;
  double em = scene->theme.font_size, row_height = painter->layout->row_height;
  double value = wg_line_column_get_value (cell->column, row->index);
  WgColor color = cell->is_neutral ? wg_color_mix (scene->theme.band, scene->theme.dim_text,
                                                   0.25 * fmin (fabs (value) / cell->column->scale_max, 1))
                                   : get_heat_color (&scene->theme, cell->column, value);
  WgTextStyle style =
      wg_scene_get_text_style (scene, WG_FACE_REGULAR, 0.9, scene->theme.dim_text, WG_ALIGN_END);
  g_autofree char *text = NULL;

  if (isnan (value))
    return;
  if (value != 0)
    {
      color = is_dimmed ? wg_theme_dim_color (&scene->theme, color) : color;
      style.color = is_dimmed ? style.color : wg_color_get_contrasting_text (color);
      /* The cells of a multi-line instruction are merged. */
      wg_scene_add_rect (scene,
                         (WgRect){ cell->x, top + 1, cell->width,
                                   row->is_instruction_prefix ? row_height + 0.4 * em : row_height - 2 },
                         0.2 * em, WG_FILL (color));
    }
  else
    style.color = wg_color_mix (style.color, scene->theme.background, 0.35);
  if (row->is_instruction_prefix)
    return;
  text = wg_line_column_format (cell->column, value, painter->self->shows_percentages);
  style.max_width = cell->width - 0.4 * em;
  wg_scene_add_text (scene, cell->x + cell->width - 0.3 * em, top + row_height / 2, text, &style);
}

static void
draw_outcomes (const RowPainter *painter, const WgOutcomes *outcomes, double top, gboolean is_dimmed)
{
  const WgHeatmapLayout *layout = painter->layout;
  double height = round (0.8 * painter->scene->theme.font_size);
  WgRect box = { layout->bars_x, top + round ((layout->row_height - height) / 2), layout->bars_width,
                 height };
  WgScale scale = { 0, wg_outcomes_count (outcomes, WG_RATED_SEVERITIES) };
  WgStack stack = { &scale, { box.y, box.height }, .is_pixel_aligned = TRUE };

  wg_scale_fit (&scale, box, WG_HORIZONTAL);
  if (scale.high == 0)
    wg_scene_add_rect (painter->scene, box, 0,
                       wg_scene_get_severity_fill (painter->scene, WG_SEVERITY_INACTIVE, TRUE));
  for (guint i = 0; i < WG_N_RATED_SEVERITIES && scale.high > 0; i++)
    wg_stack_draw_segment (&stack, painter->scene, outcomes->counts[i],
                           wg_scene_get_severity_fill (painter->scene, i, is_dimmed));
}

static void
draw_values (const RowPainter *painter, const WgListingRow *row, double top, gboolean is_dimmed)
{
  const WgHeatmapLayout *layout = painter->layout;
  WgOutcomes outcomes = wg_lines_get_outcomes (painter->self->lines, row->index);
  gboolean is_small_sample = wg_outcomes_is_small_sample (&outcomes);

  for (guint i = 0; i < layout->n_cells; i++)
    draw_cell (painter, &layout->cells[i], row, top,
               is_dimmed
                   || (is_small_sample && layout->cells[i].column->is_fault_metric
                       && g_str_equal (layout->cells[i].column->metric->unit, "%")));
  if (layout->bars_width > 0 && !row->is_instruction_prefix
      && wg_lines_has_outcomes (painter->self->lines, row->index))
    draw_outcomes (painter, &outcomes, top, is_dimmed || is_small_sample);
}

static void
draw_matches (const RowPainter *painter, const char *text, double top)
{
  const WgHeatmap *self = painter->self;
  const WgCodeViewport *code_viewport = &painter->layout->text;
  const WgTheme *theme = &painter->scene->theme;
  guint first_column = code_viewport->first_column, end_column = first_column + self->n_text_columns,
        column = 0;

  for (const char *match; column < end_column && (match = wg_heatmap_find_search_text (self, text)) != NULL;)
    {
      guint match_column = wg_advance_column (column, wg_span_from_range (text, match));
      double start = MAX (match_column, first_column);

      text = match + strlen (self->chart.search_text);
      column = wg_advance_column (match_column, wg_span_from_range (match, text));
      wg_scene_add_rect (painter->scene,
                         (WgRect){ code_viewport->x + (start - first_column) * self->character_width, top + 2,
                                   (MIN (column, end_column) - start) * self->character_width,
                                   painter->layout->row_height - 4 },
                         2, WG_FILL (wg_color_mix (theme->background, theme->accent, 0.35)));
    }
}

/* Spaces that align columns have no use in wrapped code. Returns the text of @code. */
static const char *
remove_alignment (GString *code)
{
  while (g_string_replace (code, "   ", "  ", 0) > 0)
    continue;
  return code->str;
}

/* Draws @text on as many rows as it needs, with one column of indentation per level. Returns their count. */
static guint
draw_wrapped_code (RowPainter *painter, WgSyntax syntax, char *text, double top)
{
  WgCodeViewport viewport = painter->layout->text;
  double character_width = wg_text_measure (viewport.font, "0");
  gsize indent_length = strspn (text, " \t");
  guint indent_level = wg_advance_column (0, (WgSpan){ text, indent_length }) / INDENT_COLUMNS;
  double indent = MIN (indent_level * character_width, viewport.width / 4);
  g_autoptr (GString) code = g_string_new (g_strdelimit (text + indent_length, "\t", ' '));
  g_auto (GStrv) segments =
      wg_text_wrap (viewport.font, remove_alignment (code), viewport.width - indent - 1.01 * character_width);
  gboolean in_line_comment = FALSE;
  guint count = 0;

  for (; segments[count] != NULL; count++)
    {
      viewport.x = painter->layout->text.x + indent + (count > 0 ? character_width : 0);
      wg_syntax_draw_line (painter->scene, &viewport, top + (count + 0.5) * painter->layout->row_height,
                           syntax, segments[count],
                           in_line_comment ? &(gboolean){ TRUE } : &painter->in_comment);
      in_line_comment |= strstr (segments[count], "//") != NULL;
    }
  return count;
}

/* Returns the number of rows that the text occupies. */
static guint
draw_text (RowPainter *painter, guint row, double top)
{
  const WgListingRows *listing_rows = painter->self->listing_rows;
  const WgHeatmapLayout *layout = painter->layout;
  gint64 line = listing_rows->rows[row].line;
  g_autofree char *text = wg_listing_rows_get_text (listing_rows, row);
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, line);
  WgSyntax syntax = line == 0                       ? WG_SYNTAX_PLACEHOLDER
                    : listing_rows->listing == NULL ? WG_SYNTAX_ANNOTATION
                                                    : wg_listing_get_syntax (listing_rows->listing);

  if (line > 0)
    wg_scene_add_text (painter->scene, layout->line_numbers_right, top + layout->row_height / 2, number,
                       &(WgTextStyle){ layout->text.font, painter->scene->theme.dim_text, WG_ALIGN_END });
  if (!painter->scene->is_export)
    draw_matches (painter, text, top);
  if (listing_rows->listing != NULL && line != painter->next_line)
    painter->in_comment = wg_listing_is_in_comment (listing_rows->listing, line);
  painter->next_line = line + 1;
  if (painter->scene->has_physical_size)
    return draw_wrapped_code (painter, syntax, text, top);
  wg_syntax_draw_line (painter->scene, &layout->text, top + layout->row_height / 2, syntax, text,
                       &painter->in_comment);
  return 1;
}

static void
draw_background (const RowPainter *painter, guint row, WgRect box)
{
  const WgListingRows *listing_rows = painter->self->listing_rows;
  WgScene *scene = painter->scene;

  if (painter->own_predicate != NULL
          ? wg_listing_rows_is_selected (listing_rows, painter->own_predicate, row)
          : painter->highlights_data_rows && listing_rows->rows[row].index != WG_NOT_FOUND)
    wg_scene_add_rect (scene, box, 0, WG_FILL (scene->theme.selection));
  else if (listing_rows->listing == NULL && row % 2 == 1 && !scene->is_export)
    wg_scene_add_rect (scene, box, 0, WG_FILL (scene->theme.band));
  if (row == painter->self->marked_row && !scene->is_export)
    wg_scene_add_rect (scene, (WgRect){ box.x, box.y, round (0.25 * scene->theme.font_size), box.height }, 0,
                       WG_FILL (scene->theme.accent));
}

/* Returns the height of the row. */
static double
draw_row (RowPainter *painter, guint row, double top)
{
  const WgListingRows *listing_rows = painter->self->listing_rows;
  const WgHeatmapLayout *layout = painter->layout;
  WgRect box = { layout->left, top, layout->right - layout->left, layout->row_height };
  guint row_count;

  draw_background (painter, row, box);
  row_count = draw_text (painter, row, top);
  if (listing_rows->rows[row].index != WG_NOT_FOUND)
    draw_values (painter, &listing_rows->rows[row], top,
                 painter->own_predicate != NULL
                     && !wg_listing_rows_is_selected (listing_rows, painter->own_predicate, row));
  box.y = MAX (top, layout->header_height);
  box.height = MIN (top + layout->row_height, painter->scene->height) - box.y;
  wg_scene_add_region (painter->scene, (WgRegion){ WG_HEATMAP_ROW, row, box });
  return row_count * layout->row_height;
}

static void
draw_minimap (const WgHeatmap *self, WgScene *scene, WgRect minimap)
{
  const WgChart *chart = &self->chart;
  const WgListingRows *listing_rows = self->listing_rows;
  double bin_height = minimap.height / listing_rows->n_bins;
  double height = MAX (round (chart->scroll_page_size / chart->scroll_extent * minimap.height), 5);
  double top = minimap.y
               + round (chart->scroll_offset / (chart->scroll_extent - chart->scroll_page_size)
                        * (minimap.height - height));
  double left = minimap.x + 0.5, right = minimap.x + minimap.width - 0.5;
  guint bins_per_mark = ceil (2 / bin_height);

  wg_scene_add_rect (scene, minimap, 0, WG_FILL (scene->theme.band));
  for (guint bin = 0; bin < listing_rows->n_bins; bin += bins_per_mark)
    {
      guint end = MIN (bin + bins_per_mark, listing_rows->n_bins);
      double extreme = NAN;

      for (guint i = bin; i < end; i++)
        extreme = wg_select_max_magnitude (extreme, listing_rows->bins[i]);
      /* Offset the value by 12% of the scale: the lowest colours are invisible in a thin mark. */
      if (!isnan (extreme) && extreme != 0)
        wg_scene_add_rect (scene,
                           (WgRect){ minimap.x + 2, minimap.y + round (bin * bin_height), minimap.width - 4,
                                     round (end * bin_height) - round (bin * bin_height) },
                           0,
                           WG_FILL (get_heat_color (
                               &scene->theme, self->primary_column,
                               extreme * 0.88 + copysign (0.12 * self->primary_column->scale_max, extreme))));
    }
  wg_scene_add_line (scene,
                     (WgPoint[]){ { left, top + 0.5 },
                                  { right, top + 0.5 },
                                  { right, top + height - 0.5 },
                                  { left, top + height - 0.5 },
                                  { left, top } },
                     5, 1, scene->theme.dim_text, WG_DASH_SOLID);
  wg_scene_add_region (scene, (WgRegion){ WG_HEATMAP_MINIMAP, 0, minimap });
}

static void
lay_out_screen (WgHeatmap *self, WgScene *scene)
{
  WgChart *chart = &self->chart;
  WgHeatmapLayout layout = wg_heatmap_compute_layout (self, scene);
  WgRect body = { 0, layout.header_height, layout.right, MAX (scene->height - layout.header_height, 1) };
  RowPainter painter = make_painter (self, scene, &layout);
  double scroll;

  wg_heatmap_update_viewport (self, layout.row_height, body.height);
  /* The viewport update may have switched to another file. */
  layout = wg_heatmap_compute_layout (self, scene);
  self->character_width = wg_text_measure (layout.text.font, "0");
  self->n_text_columns = MAX (layout.text.width, 0) / self->character_width;
  scroll = round (chart->scroll_offset);

  wg_heatmap_draw_header (self, scene, &layout);
  wg_scene_begin_clip (scene, body);
  for (guint row = scroll / layout.row_height;
       row < self->listing_rows->n_rows && row * layout.row_height < scroll + body.height; row++)
    draw_row (&painter, row, body.y + row * layout.row_height - scroll);
  wg_scene_end_clip (scene);
  if (chart->scroll_extent > chart->scroll_page_size)
    draw_minimap (self, scene, (WgRect){ layout.right, body.y, scene->width - layout.right, body.height });
}

/* Draws the separator between two excerpts and returns its height. Without a listing, every row has records
 * and the separator is a rule of height 0. */
static double
draw_gap (const WgHeatmap *self, WgScene *scene, const WgHeatmapLayout *layout, guint next_row, double top)
{
  WgTextStyle style =
      wg_scene_get_text_style (scene, WG_FACE_BOLD, 0.85, scene->theme.dim_text, WG_ALIGN_START);
  const char *kernel = wg_heatmap_find_kernel (self, next_row);
  double height = self->listing_rows->listing == NULL ? 0
                  : kernel != NULL                    ? layout->row_height
                                                      : round (0.6 * layout->row_height);
  double y = top + floor (height / 2) + 0.5;

  style.max_width = layout->text.width;
  if (kernel != NULL)
    wg_scene_add_text (scene, layout->text.x, y, kernel, &style);
  wg_scene_add_line (
      scene,
      (WgPoint[]){ { layout->left, y },
                   { kernel != NULL ? layout->text.x - 0.5 * scene->theme.font_size : layout->right, y } },
      2, 1, wg_color_mix (scene->theme.grid, scene->theme.dim_text, 0.25), WG_DASH_DASHED);
  return height;
}

static double
draw_footer (const WgHeatmap *self, WgScene *scene, const WgHeatmapLayout *layout, guint n_visible,
             double top)
{
  wg_scene_add_rect (scene, (WgRect){ layout->left, top + 2, layout->right - layout->left, 1 }, 0,
                     WG_FILL (scene->theme.grid));
  return wg_heatmap_draw_legend (self, scene, layout, n_visible, top);
}

/* Draws up to @max_rows rows, as far as they end above @max_bottom, and the footer. Returns the height. */
static double
draw_excerpt (const WgHeatmap *self, WgScene *scene, const WgHeatmapLayout *layout, guint max_rows,
              double max_bottom)
{
  RowPainter painter = make_painter (self, scene, layout);
  g_autoptr (GArray) rows = wg_heatmap_list_exported_rows (self, max_rows);
  double top = layout->header_height;
  guint n_visible = 0;

  for (guint i = 0; i < rows->len && (i == 0 || top + layout->row_height <= max_bottom); i++)
    {
      guint row = g_array_index (rows, guint, i);

      if (i > 0 ? row > g_array_index (rows, guint, i - 1) + 1
                : max_rows > 1 && wg_heatmap_find_kernel (self, row) != NULL)
        top += draw_gap (self, scene, layout, row, top);
      top += draw_row (&painter, row, top);
      n_visible += wg_listing_row_has_values (&self->listing_rows->rows[row]);
    }
  return top + draw_footer (self, scene, layout, n_visible, top);
}

static void
lay_out_export (const WgHeatmap *self, WgScene *scene)
{
  WgHeatmapLayout layout = wg_heatmap_compute_layout (self, scene);
  g_autoptr (WgScene) measurement_scene = wg_scene_new (&scene->theme, scene->width, 0);
  double max_bottom =
      scene->height > 0
          ? scene->height - draw_footer (self, measurement_scene, &layout, self->listing_rows->n_data_rows, 0)
          : INFINITY;
  guint max_rows =
      scene->height > 0 ? MAX (
          (max_bottom - layout.header_height) / layout.row_height - (self->listing_rows->listing != NULL), 1)
                        : MAX_EXPORTED_ROWS;
  double height;

  /* A wrapped line takes several rows. */
  measurement_scene->is_export = measurement_scene->has_physical_size = scene->has_physical_size;
  for (guint step = 1 + max_rows / 20;
       scene->has_physical_size && scene->height > 0 && max_rows > 1
       && draw_excerpt (self, measurement_scene, &layout, max_rows, INFINITY) > scene->height;)
    max_rows -= MIN (step, max_rows - 1);
  wg_heatmap_draw_header (self, scene, &layout);
  height = draw_excerpt (self, scene, &layout, max_rows, max_bottom);
  scene->height = scene->height > 0 ? scene->height : ceil (height);
}

void
wg_heatmap_lay_out (WgChart *chart, WgScene *scene)
{
  if (scene->is_export || scene->height == 0)
    lay_out_export ((WgHeatmap *) chart, scene);
  else
    lay_out_screen ((WgHeatmap *) chart, scene);
}
