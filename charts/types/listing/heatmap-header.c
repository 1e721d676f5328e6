/* Column layout, column headers and legend of the heatmap. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/core/campaigns.h"
#include "charts/plot/legend.h"
#include "charts/types/listing/heatmap-private.h"
#include "charts/types/listing/lines-format.h"
#include "model/analysis/glossary.h"
#include "model/base/number-format.h"

/* In multiples of the font size. */
#define CODE_SCALE 0.92
#define LABEL_SCALE 0.85
#define ROW_HEIGHT 1.46
#define CELL_GAP 0.3
#define MIN_CELL_WIDTH 4.4
#define MAX_CELL_WIDTH 9.5
#define MINIMAP_WIDTH 1.0
#define ANNOTATION_WIDTH 22.0
#define MIN_LEGEND_WIDTH 20.0
/* Minimum scene height at which a column header can wrap to a second row. */
#define MIN_HEIGHT_FOR_TWO_ROW_HEADER 13.0

/* A column header of one or two rows. rows[0] is NULL if there is one row. */
typedef struct
{
  char *rows[2];
  double width;
} ColumnHeader;

static void
clear_column_header (ColumnHeader *header)
{
  g_free (header->rows[0]);
  g_free (header->rows[1]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ColumnHeader, clear_column_header)

static WgTextStyle
get_label_style (const WgScene *scene, WgAlign align)
{
  return wg_scene_get_text_style (scene, WG_FACE_REGULAR, LABEL_SCALE, scene->theme.dim_text, align);
}

/* Wraps a long header at the space or underscore that minimizes its width. */
static ColumnHeader
make_column_header (const WgHeatmap *self, const WgScene *scene, const WgLineColumn *column)
{
  WgFont font = get_label_style (scene, WG_ALIGN_END).font;
  double em = scene->theme.font_size;
  g_autofree char *label =
      g_strconcat (column->baselines != NULL ? "Δ\u00a0" : "", wg_metric_get_label (column->metric),
                   column == self->primary_column ? "\u00a0▾" : "", NULL);
  ColumnHeader narrowest = { { NULL, g_strdup (label) }, wg_text_measure (font, label) };
  gboolean should_wrap = narrowest.width > (self->lines->n_columns > 1 ? 5.5 : 7) * em
                         && (scene->height == 0 || scene->height > MIN_HEIGHT_FOR_TWO_ROW_HEADER * em)
                         && strlen (label) < 200;

  for (const char *separator = strpbrk (label, " _"); should_wrap && separator != NULL;
       separator = strpbrk (separator + 1, " _"))
    {
      ColumnHeader candidate = { { g_strndup (label, separator - label + (*separator == '_')),
                                   g_strdup (separator + 1) } };

      candidate.width =
          MAX (wg_text_measure (font, candidate.rows[0]), wg_text_measure (font, candidate.rows[1]));
      clear_column_header (candidate.width < narrowest.width ? &narrowest : &candidate);
      narrowest = candidate.width < narrowest.width ? candidate : narrowest;
    }
  narrowest.width = round (CLAMP (narrowest.width + 0.7 * em, MIN_CELL_WIDTH * em, MAX_CELL_WIDTH * em));
  return narrowest;
}

static gboolean
is_neutral_column (const WgHeatmap *self, const WgLineColumn *column)
{
  return column != self->primary_column && column->baselines == NULL
         && wg_chart_get_explicit_option (&self->chart, "metric") == NULL
         && wg_metric_get_polarity (column->metric) != WG_POLARITY_LOWER_IS_BETTER;
}

/* A default column that is zero on every line of the file is not displayed. */
static gboolean
is_omitted_column (const WgHeatmap *self, const WgLineColumn *column)
{
  return column->is_empty && column != self->primary_column
         && wg_chart_get_explicit_option (&self->chart, "metric") == NULL;
}

/* Sets the elements of @is_displayed for the primary column and the columns that fit in @available_width.
 * Columns with values take precedence over empty ones. */
static void
select_columns (const WgHeatmap *self, const WgScene *scene, double available_width, gboolean *is_displayed)
{
  g_auto (ColumnHeader) primary_header = make_column_header (self, scene, self->primary_column);
  double gap = round (CELL_GAP * scene->theme.font_size);
  guint count = 1;

  available_width -= primary_header.width + gap;
  is_displayed[self->primary_column - wg_lines_get_column (self->lines, 0)] = TRUE;
  for (gboolean is_empty = FALSE; is_empty <= TRUE; is_empty++)
    for (guint i = 0; i < self->lines->n_columns && count < WG_MAX_HEATMAP_COLUMNS; i++)
      {
        const WgLineColumn *column = wg_lines_get_column (self->lines, i);
        g_auto (ColumnHeader) header = { 0 };

        if (is_displayed[i] || column->is_empty != is_empty || is_omitted_column (self, column))
          continue;
        header = make_column_header (self, scene, column);
        available_width -= header.width + gap;
        is_displayed[i] = available_width >= 0;
        count += is_displayed[i];
      }
}

/* Adds to @layout the primary column and all columns that fit between @x and @max_x. Returns the x coordinate
 * after the last one. */
static double
lay_out_cells (const WgHeatmap *self, const WgScene *scene, WgHeatmapLayout *layout, double x, double max_x)
{
  g_autofree gboolean *is_displayed = g_new0 (gboolean, self->lines->n_columns);
  double em = scene->theme.font_size, gap = round (CELL_GAP * em);

  select_columns (self, scene, max_x - x, is_displayed);
  for (guint i = 0; i < self->lines->n_columns; i++)
    {
      const WgLineColumn *column = wg_lines_get_column (self->lines, i);
      g_auto (ColumnHeader) header = { 0 };

      if (!is_displayed[i])
        continue;
      header = make_column_header (self, scene, column);
      layout->cells[layout->n_cells++] =
          (WgHeatmapCell){ column, x, header.width, is_neutral_column (self, column) };
      layout->header_height = MAX (layout->header_height, round ((header.rows[0] != NULL ? 2.7 : 1.65) * em));
      x += header.width + gap;
    }
  return x;
}

WgHeatmapLayout
wg_heatmap_compute_layout (const WgHeatmap *self, const WgScene *scene)
{
  const WgListingRows *listing_rows = self->listing_rows;
  double em = scene->theme.font_size;
  WgHeatmapLayout layout = { round (ROW_HEIGHT * em), scene->is_export ? em : 0,
                             scene->width - round (MINIMAP_WIDTH * em),
                             .text.font = { WG_FACE_MONO, CODE_SCALE * em } };
  double width = layout.right - layout.left;
  double text_width = MIN (listing_rows->listing != NULL ? 30 * em : ANNOTATION_WIDTH * em, 0.45 * width);
  guint n_digits = 1;
  double x;

  for (gint64 line = listing_rows->rows[listing_rows->n_rows - 1].line; line >= 10; line /= 10)
    n_digits++;
  layout.line_numbers_right =
      round (layout.left + 0.6 * em + n_digits * wg_text_measure (layout.text.font, "0"));
  layout.bars_width = listing_rows->has_outcomes ? round (CLAMP (0.13 * width, 3 * em, 6.5 * em)) : 0;
  x = lay_out_cells (self, scene, &layout, layout.line_numbers_right + round (0.6 * em),
                     layout.right - text_width - layout.bars_width);
  layout.bars_x = x + round (0.15 * em);
  layout.text.x = layout.bars_x + (listing_rows->has_outcomes ? layout.bars_width : 0) + round (0.7 * em);
  layout.text.width = layout.right - CELL_GAP * em - layout.text.x;
  layout.text.first_column = scene->is_export ? 0 : self->viewport.first_column;
  return layout;
}

static void
draw_column_header (const WgHeatmap *self, WgScene *scene, const WgHeatmapLayout *layout,
                    const WgHeatmapCell *cell, double y)
{
  g_auto (ColumnHeader) header = make_column_header (self, scene, cell->column);
  WgTextStyle style = get_label_style (scene, WG_ALIGN_END);
  double em = scene->theme.font_size;

  style.max_width = cell->width - CELL_GAP * em;
  style.ellipsize_middle = TRUE;
  style.color = cell->column == self->primary_column && layout->n_cells > 1 ? scene->theme.text : style.color;
  for (guint i = header.rows[0] == NULL; i < 2; i++)
    wg_scene_add_text (scene, cell->x + cell->width - CELL_GAP * em, y - (1 - i) * 1.05 * em, header.rows[i],
                       &style);
  wg_scene_add_region (scene, (WgRegion){ WG_HEATMAP_HEADER,
                                          cell->column - wg_lines_get_column (self->lines, 0),
                                          { cell->x, 0, cell->width, layout->header_height } });
}

/* Draws the primary column's colour scale, right-aligned in @area. Returns its width, or 0 if it does not
 * fit. */
static double
draw_color_scale (const WgHeatmap *self, WgScene *scene, WgRect area)
{
  const WgLineColumn *primary_column = self->primary_column;
  g_autofree char *min_label = wg_line_column_format (
      primary_column, primary_column->baselines != NULL ? -primary_column->scale_max : 0,
      self->shows_percentages);
  g_autofree char *max_label =
      wg_line_column_format (primary_column, primary_column->scale_max, self->shows_percentages);
  g_autoptr (WgScene) scale_scene = wg_scene_new (&scene->theme, area.width, area.height);
  double width = wg_legend_draw_ramp (scale_scene, (WgRect){ 0, 0, area.width, area.height }, min_label,
                                      max_label, primary_column->baselines != NULL);

  if (width > area.width || primary_column->scale_max == 0)
    return 0;
  wg_scene_append (scene, scale_scene, (WgPoint){ floor (area.x + area.width - width), round (area.y) });
  return width;
}

static char *
format_hidden_columns (const WgHeatmap *self, const WgHeatmapLayout *layout)
{
  guint count = self->lines->n_columns - layout->n_cells;

  for (guint i = 0; i < self->lines->n_columns; i++)
    count -= is_omitted_column (self, wg_lines_get_column (self->lines, i));
  return count > 0 ? g_strdup_printf (
             ngettext ("%u more column does not fit", "%u more columns do not fit", count), count)
                   : NULL;
}

/* Draws the status text and the colour scale above the code, if they fit. The text is the first available of:
 * the last command's result, the baseline, the hidden column count, the current kernel. */
static void
draw_status (const WgHeatmap *self, WgScene *scene, const WgHeatmapLayout *layout, double y)
{
  const WgChart *chart = &self->chart;
  g_autofree char *hidden_columns_text = format_hidden_columns (self, layout);
  const char *kernel = wg_heatmap_find_kernel (self, (chart->scroll_offset + chart->scroll_page_size / 2)
                                                         / layout->row_height);
  g_autofree char *baseline_text =
      self->lines->baseline != NULL
          ? g_strdup_printf (_ ("Change from %s"), wg_value_to_text (self->lines->baseline->name))
          : NULL;
  const char *text = self->status != NULL          ? self->status
                     : baseline_text != NULL       ? baseline_text
                     : hidden_columns_text != NULL ? hidden_columns_text
                                                   : kernel;
  WgTextStyle style = get_label_style (scene, WG_ALIGN_START);
  double em = scene->theme.font_size;
  double status_width = self->status != NULL ? wg_text_measure (style.font, text) + em : 0;
  double scale_width = draw_color_scale (
      self, scene,
      (WgRect){ layout->text.x + status_width, y - em / 2, layout->text.width - status_width, em });

  style.max_width = layout->text.width - (scale_width > 0 ? scale_width + em : 0);
  style.color = self->status != NULL ? scene->theme.keyword : style.color;
  style.ellipsize_middle = text == kernel;
  if (text != NULL && style.max_width > (self->status != NULL ? 0 : 6 * em))
    wg_scene_add_text (scene, layout->text.x, y, text, &style);
}

void
wg_heatmap_draw_header (const WgHeatmap *self, WgScene *scene, const WgHeatmapLayout *layout)
{
  WgTextStyle style = get_label_style (scene, WG_ALIGN_START);
  double em = scene->theme.font_size;
  double y = layout->header_height - 0.85 * em;

  for (guint i = 0; i < layout->n_cells; i++)
    draw_column_header (self, scene, layout, &layout->cells[i], y);
  if (layout->bars_width > 0)
    {
      const char *label = _ ("Fault outcomes");

      style.max_width = layout->bars_width + 0.4 * em;
      wg_scene_add_text (scene, layout->bars_x, y,
                         wg_text_measure (style.font, label) <= style.max_width ? label : _ ("Faults"),
                         &style);
      wg_scene_add_region (scene,
                           (WgRegion){ WG_HEATMAP_OUTCOMES,
                                       0,
                                       { layout->bars_x, 0, layout->bars_width, layout->header_height } });
    }
  if (!scene->is_export)
    draw_status (self, scene, layout, y);
  wg_scene_add_rect (scene,
                     (WgRect){ layout->left, layout->header_height - 1, scene->width - 2 * layout->left, 1 },
                     0, WG_FILL (scene->theme.grid));
}

static double
draw_outcome_legend (const WgHeatmap *self, WgScene *scene, WgRect area)
{
  guint severities = 0;

  for (guint row = 0; row < self->listing_rows->n_rows; row++)
    if (wg_listing_row_has_values (&self->listing_rows->rows[row]))
      {
        WgOutcomes outcomes = wg_lines_get_outcomes (self->lines, self->listing_rows->rows[row].index);

        for (guint i = 0; i < WG_N_RATED_SEVERITIES; i++)
          severities |= outcomes.counts[i] > 0 ? WG_SEVERITY_BIT (i) : 0;
      }
  return wg_draw_severity_legend (scene, area, severities, severities, WG_HEATMAP_LEGEND);
}

static char *
format_caption (const WgHeatmap *self, const WgHeatmapLayout *layout, guint n_visible)
{
  g_autofree char *hidden_columns_text = format_hidden_columns (self, layout);
  g_autofree char *visible_count_text = wg_format_fixed (n_visible, 0);
  g_autofree char *total_count_text = wg_format_fixed (self->listing_rows->n_data_rows, 0);
  GString *text = g_string_new (NULL);
  gboolean has_percentages = FALSE;

  g_string_printf (text,
                   ngettext ("%1$s of %2$s line with records", "%1$s of %2$s lines with records",
                             self->listing_rows->n_data_rows),
                   visible_count_text, total_count_text);
  for (guint i = 0; i < layout->n_cells; i++)
    has_percentages |= self->shows_percentages && layout->cells[i].column->is_additive;
  if (has_percentages)
    g_string_append_printf (text, " · %s",
                            self->lines->baseline != NULL
                                ? _ ("Changes are percentages of the baseline’s total")
                                : _ ("Additive metrics are percentages of their total"));
  if (layout->n_cells > 1)
    g_string_append_printf (text, " · %s", _ ("Each column has its own colour scale"));
  if (layout->bars_width > 0)
    g_string_append_printf (text, " · %s", _ ("Faded bars have small samples"));
  if (hidden_columns_text != NULL)
    g_string_append_printf (text, " · %s", hidden_columns_text);
  return g_string_free (text, FALSE);
}

double
wg_heatmap_draw_legend (const WgHeatmap *self, WgScene *scene, const WgHeatmapLayout *layout, guint n_visible,
                        double top)
{
  g_autofree char *caption = format_caption (self, layout, n_visible);
  WgTextStyle style = get_label_style (scene, WG_ALIGN_START);
  double em = scene->theme.font_size;
  WgRect area = { layout->left, top + round (0.5 * em), layout->right - layout->left, round (1.6 * em) };
  double scale_width = draw_color_scale (self, scene, area);

  style.max_width = area.width;
  if (area.width - scale_width < MIN_LEGEND_WIDTH * em)
    area.y += area.height;
  else
    area.width -= scale_width + em;
  if (layout->bars_width > 0)
    area.y += fmax (draw_outcome_legend (self, scene, area), area.height);
  else
    {
      area.y += (area.height - 1.35 * style.font.size) / 2;
      style.max_width = area.width;
    }
  return area.y + wg_scene_add_paragraph (scene, area.x, area.y, caption, &style) + 0.2 * em - top;
}
