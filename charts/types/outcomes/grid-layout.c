/* Draws a grid as coloured cells or, if it is one-dimensional, as bars. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/plot/category-labels.h"
#include "charts/plot/legend.h"
#include "charts/plot/marks.h"
#include "charts/types/outcomes/grid.h"
#include "charts/types/outcomes/plot-labels.h"
#include "model/base/number-format.h"
#include "model/gpu/dimension-registry.h"

/* In multiples of the font size. */
#define LEGEND_HEIGHT 1.9
#define MIN_CATEGORY_ROW_HEIGHT 1.15
#define DEFAULT_CATEGORY_ROW_HEIGHT 1.9
#define MAX_CATEGORY_ROW_HEIGHT 4.5
#define DEFAULT_2D_HEIGHT 26
#define DEFAULT_1D_HEIGHT 15
#define MAX_ROW_LABEL_WIDTH 9
#define SECTION_WIDTH 3.0

/* A small sample is drawn as a smaller cell, because a paler colour would indicate a lower rate. */
#define PALE_RATE 0.1
#define SMALL_SAMPLE_SCALE 0.62

static WgTextStyle
get_label_style (const WgScene *scene, WgAlign align)
{
  return wg_scene_get_text_style (scene, WG_FACE_REGULAR, 0.85, scene->theme.dim_text, align);
}

static const char *
get_band_label (const WgGrid *grid, WgGridElement element, guint index)
{
  return wg_value_get_label (
      grid->dimensions[element],
      wg_grid_get_band (element == WG_GRID_ROW ? grid->rows : grid->columns, index)->first);
}

static double
measure_labels (const WgGrid *grid, const WgScene *scene, WgGridElement element)
{
  double max_width = 0;

  for (guint i = 0; i < (element == WG_GRID_ROW ? grid->rows : grid->columns)->len; i++)
    max_width = fmax (max_width, wg_text_measure (get_label_style (scene, WG_ALIGN_START).font,
                                                  get_band_label (grid, element, i)));
  return fmin (max_width, MAX_ROW_LABEL_WIDTH * scene->theme.font_size);
}

static void
draw_legend (const WgGrid *grid, WgScene *scene, guint n_hidden)
{
  WgTextStyle style = get_label_style (scene, WG_ALIGN_START);
  double em = scene->theme.font_size;
  WgRect legend_area = { em, 0, scene->width - 2 * em, 1.6 * em };
  g_autofree char *min_label = wg_format_compact (0, "%");
  g_autofree char *max_label = wg_format_compact (100, "%");
  g_autofree char *hidden_rows_text =
      g_strdup_printf (ngettext ("%u more row does not fit", "%u more rows do not fit", n_hidden), n_hidden);
  double x = legend_area.x + wg_legend_draw_ramp (scene, legend_area, min_label, max_label, FALSE) + 1.2 * em;

  style.max_width = legend_area.x + legend_area.width - x;
  if (style.max_width > 0)
    wg_scene_add_text (scene, x, legend_area.height / 2,
                       n_hidden > 0 && scene->is_export    ? hidden_rows_text
                       : wg_grid_is_one_dimensional (grid) ? _ ("Narrow bars are small samples")
                                                           : _ ("Small cells are small samples"),
                       &style);
}

static gboolean
is_selected (const WgGrid *grid, const WgPredicate *own_predicate, guint column, guint row)
{
  WgValue values[WG_MAX_PREDICATE_WIDTH] = { wg_grid_get_band (grid->rows, row)->section,
                                             wg_grid_get_band (grid->columns, column)->first,
                                             wg_grid_get_band (grid->rows, row)->first };

  return g_strv_equal (own_predicate->dimensions, grid->dimensions)
         && wg_predicate_matches (own_predicate, values);
}

/* Returns the accent colour with a translucent alpha. */
static WgColor
get_overlay_color (const WgScene *scene)
{
  return (scene->theme.accent & 0xffffff00) | 0x50;
}

static WgRect
shrink_rect (WgRect rect, double width_reduction, double height_reduction)
{
  return (WgRect){ rect.x + width_reduction / 2, rect.y + height_reduction / 2, rect.width - width_reduction,
                   rect.height - height_reduction };
}

/* The line at the top distinguishes a rate of 0 from a bin without injections, and outlines a pale bar. */
static void
draw_rate_bar (WgScene *scene, WgRect box, WgBand band, double rate, WgFill fill)
{
  WgScale scale = { 0, 1 };

  wg_scale_fit (&scale, box, WG_VERTICAL);
  wg_draw_bar (scene, &scale, band, rate, fill);
  if (rate < PALE_RATE)
    wg_draw_reference_line (scene, &scale, band, rate, scene->theme.dim_text, WG_DASH_SOLID);
}

static void
draw_cell (const WgGrid *grid, WgScene *scene, guint column, guint row, WgRect box)
{
  const WgPredicate *own_predicate = wg_chart_get_own_predicate (&grid->chart);
  const WgOutcomes *outcomes = wg_grid_get_cell (grid, column, row);
  double rate = wg_outcomes_get_rate (outcomes, grid->severities);
  double min_side = fmin (box.width, box.height) / scene->theme.font_size;
  double gap = min_side > 0.6 ? 2 : min_side > 0.3 && !grid->is_binned ? 1 : 0;
  double shrink_fraction = wg_outcomes_is_small_sample (outcomes) ? 1 - SMALL_SAMPLE_SCALE : 0;
  gboolean is_highlighted = own_predicate != NULL && is_selected (grid, own_predicate, column, row);
  WgColor rate_color = wg_theme_get_heat_color (&scene->theme, rate);
  WgFill fill = WG_FILL (
      own_predicate == NULL || is_highlighted ? rate_color : wg_theme_dim_color (&scene->theme, rate_color));
  WgRect mark =
      shrink_rect (box, fmax (gap, shrink_fraction * box.width), fmax (gap, shrink_fraction * box.height));

  if (is_highlighted)
    wg_scene_add_rect (scene, box, 0, WG_FILL (get_overlay_color (scene)));
  if (wg_outcomes_count (outcomes, WG_ALL_SEVERITIES) > 0)
    wg_scene_add_region (scene, (WgRegion){ WG_GRID_CELL, row * grid->columns->len + column, box });
  if (isnan (rate))
    return;
  if (wg_grid_is_one_dimensional (grid))
    {
      draw_rate_bar (scene, box, (WgBand){ mark.x, mark.width }, rate, fill);
      return;
    }
  /* The outline distinguishes a rate of 0 from a cell without injections. */
  wg_scene_add_rect (scene, mark, gap, WG_FILL (scene->theme.grid));
  wg_scene_add_rect (scene, rate < PALE_RATE && gap > 0 ? shrink_rect (mark, 2, 2) : mark, gap / 2, fill);
  if (mark.height >= 1.2 * scene->theme.font_size)
    wg_draw_percentage (scene, rate, (WgPoint){ mark.x + mark.width / 2, mark.y + mark.height / 2 },
                        mark.width >= 2.8 * scene->theme.font_size ? mark.width : 0, fill);
}

static double
get_column_x (const WgGrid *grid, guint column)
{
  return round (grid->plot.x + grid->plot.width * column / grid->columns->len);
}

/* If @row is the first visible row of its section, draws a separator above it and the section label to its
 * left. */
static void
draw_section (const WgGrid *grid, WgScene *scene, guint row, double top)
{
  WgTextStyle style = wg_scene_get_text_style (scene, WG_FACE_BOLD, 0.85, scene->theme.text, WG_ALIGN_START);
  WgValue section = wg_grid_get_band (grid->rows, row)->section;
  double em = scene->theme.font_size;

  if (row > grid->first_row && section == wg_grid_get_band (grid->rows, row - 1)->section)
    return;
  style.max_width = (SECTION_WIDTH - 0.2) * em;
  wg_scene_add_text (scene, em, top + grid->row_height / 2,
                     section != WG_VALUE_MISSING ? wg_value_to_text (section) : "?", &style);
  wg_scene_add_rect (scene, (WgRect){ em, top - 1, grid->plot.x + grid->plot.width - em, 1 }, 0,
                     WG_FILL (scene->theme.grid));
}

static void
draw_row (const WgGrid *grid, WgScene *scene, guint row, double label_width)
{
  WgTextStyle style = get_label_style (scene, WG_ALIGN_END);
  double em = scene->theme.font_size;
  double exact_top = grid->plot.y + (row - grid->first_row) * grid->row_height;
  double top = round (exact_top), height = round (exact_top + grid->row_height) - top;

  if (wg_grid_has_sections (grid))
    draw_section (grid, scene, row, top);
  if (!wg_grid_is_one_dimensional (grid))
    {
      style.max_width = label_width;
      style.color = grid->is_binned ? style.color : scene->theme.text;
      if (row % wg_compute_label_stride (grid->row_height, em) == 0)
        wg_scene_add_text (scene, grid->plot.x - 0.4 * em, top + height / 2,
                           get_band_label (grid, WG_GRID_ROW, row), &style);
      wg_scene_add_region (scene, (WgRegion){ WG_GRID_ROW,
                                              row * grid->columns->len,
                                              { grid->plot.x - label_width - 0.6 * em, top,
                                                label_width + 0.6 * em, height } });
    }
  for (guint column = 0; column < grid->columns->len; column++)
    draw_cell (grid, scene, column, row,
               (WgRect){ get_column_x (grid, column), top,
                         get_column_x (grid, column + 1) - get_column_x (grid, column), height });
}

static void
draw_column_labels (const WgGrid *grid, WgScene *scene)
{
  WgTextStyle style = get_label_style (scene, WG_ALIGN_CENTER);
  double em = scene->theme.font_size;
  double width = measure_labels (grid, scene, WG_GRID_COLUMN), pitch = grid->plot.width / grid->columns->len;
  guint stride = wg_compute_label_stride (pitch, width + 0.3 * em);

  style.max_width = width;
  for (guint column = 0; column < grid->columns->len; column++)
    {
      WgRect box = { get_column_x (grid, column), grid->plot.y + grid->plot.height, pitch, 1.4 * em };
      double center_x = box.x + pitch / 2;

      /* Align the stride to index 0: bits are in descending order, threads in ascending order. */
      if ((grid->is_binned ? column : grid->columns->len - 1 - column) % stride == 0
          && center_x + width / 2 <= scene->width)
        wg_scene_add_text (scene, center_x, box.y + 0.85 * em, get_band_label (grid, WG_GRID_COLUMN, column),
                           &style);
      if (!wg_grid_is_one_dimensional (grid) && !wg_grid_has_sections (grid))
        wg_scene_add_region (scene, (WgRegion){ WG_GRID_COLUMN, column, box });
    }
}

/* Sets the plot area and row height, and returns the number of visible rows. Category rows scroll in steps of
 * one row. */
static guint
lay_out_rows (WgGrid *grid, WgScene *scene, double left)
{
  double em = scene->theme.font_size;
  double top = round (LEGEND_HEIGHT * em), bottom = WG_PLOT_BOTTOM * em;
  double default_height = !grid->is_binned                    ? DEFAULT_CATEGORY_ROW_HEIGHT * grid->rows->len
                          : wg_grid_is_one_dimensional (grid) ? DEFAULT_1D_HEIGHT
                                                              : DEFAULT_2D_HEIGHT;
  double available_height;
  guint n_visible_rows;

  if (scene->height == 0)
    scene->height = ceil (top + default_height * em + bottom);
  available_height = fmax (scene->height - top - bottom, MIN_CATEGORY_ROW_HEIGHT * em);
  n_visible_rows = grid->is_binned ? grid->rows->len
                                   : CLAMP ((guint) (available_height / (MIN_CATEGORY_ROW_HEIGHT * em)), 1,
                                            grid->rows->len);
  grid->row_height = fmin (available_height / n_visible_rows,
                           grid->is_binned ? available_height : MAX_CATEGORY_ROW_HEIGHT * em);
  wg_chart_set_scroll_range (&grid->chart, grid->rows->len * grid->row_height,
                             n_visible_rows * grid->row_height);
  grid->first_row = lround (grid->chart.scroll_offset / grid->row_height);
  grid->plot =
      (WgRect){ round (left), top, fmax (scene->width - left - em, 1), n_visible_rows * grid->row_height };
  return n_visible_rows;
}

void
wg_grid_lay_out (WgChart *chart, WgScene *scene)
{
  WgGrid *grid = (WgGrid *) chart;
  double em = scene->theme.font_size;
  double label_width = fmin (measure_labels (grid, scene, WG_GRID_ROW), scene->width / 4);
  double indent = grid->is_binned ? 2.5 : 1.4 + (wg_grid_has_sections (grid) ? SECTION_WIDTH : 0);
  guint n_visible_rows = lay_out_rows (
      grid, scene, wg_grid_is_one_dimensional (grid) ? WG_PLOT_LEFT * em : label_width + indent * em);

  scene->n_omitted_items = grid->rows->len - n_visible_rows;
  draw_legend (grid, scene, scene->n_omitted_items);
  if (wg_grid_is_one_dimensional (grid))
    wg_draw_percent_axis (scene, grid->plot, grid->rate_label);
  else if (grid->is_binned)
    wg_draw_axis_title (scene, grid->plot, WG_VERTICAL,
                        wg_dimension_get_label (grid->dimensions[WG_GRID_ROW]));
  for (guint i = 0; i < n_visible_rows; i++)
    draw_row (grid, scene, grid->first_row + i, label_width);
  draw_column_labels (grid, scene);
  wg_draw_axis_title (scene, grid->plot, WG_HORIZONTAL,
                      wg_dimension_get_label (grid->dimensions[WG_GRID_COLUMN]));
  wg_scene_add_rect (scene, grid->drag_rect, 0, WG_FILL (get_overlay_color (scene)));
}
