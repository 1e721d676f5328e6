/* Arranges the legend, the axis titles and the grid of panels of the plot chart. */
#include "charts/plot/category-labels.h"
#include "charts/plot/legend.h"
#include "charts/types/plot/plot-chart-private.h"

#define ASPECT_RATIO 1.7       /* of a panel */
#define MAX_SIDE_FRACTION 0.33 /* of the width, for labels at the right */
#define MAX_TITLE_LINES 4
#define BALANCED_LINE_FACTOR 1.35 /* of the mean length of the lines of a title */
#define GROWTH_FACTOR 1.15
#define MAX_ROW_GROWTH_STEPS 14
#define MAX_COLUMN_GROWTH_STEPS 5
#define TITLE_SCALE 0.92
/* In em. */
#define MAX_PANEL_HEIGHT 28
#define MIN_PANEL_HEIGHT 11
#define MIN_PLOT_SIDE 4
#define LINE_HEIGHT 1.15
#define ROW_HEIGHT 1.25 /* of a horizontal bar or a cell, at the natural height */
#define MIN_ROW_HEIGHT 0.92
#define LEGEND_ROW_HEIGHT 1.6

typedef struct
{
  WgPlotChart *chart;
  WgScene *scene;
  double em;
  WgRect free_area;
  double min_height; /* of the panels, beside a legend */
  double heading_height;
  guint n_columns, n_rows;
  gboolean is_horizontal;
  const char *bottom_title, *left_title;
  GPtrArray *tick_labels;
} Layout;

static WgTextStyle
get_title_style (const WgScene *scene, WgFace face, WgAlign align)
{
  return wg_scene_get_text_style (scene, face, TITLE_SCALE, scene->theme.text, align);
}

static void
choose_grid (Layout *layout, double height)
{
  guint n_panels = layout->chart->data.n_panels;
  double best_size = 0;

  layout->n_columns = (guint) fmin (ceil (sqrt (n_panels)),
                                    fmax (layout->free_area.width / (MIN_PANEL_HEIGHT * layout->em), 1));
  for (guint n_columns = 1; n_columns <= n_panels && height > 0; n_columns++)
    {
      double size =
          fmin (layout->free_area.width / n_columns / 1.2, height / ceil ((double) n_panels / n_columns));

      if (size > best_size)
        {
          best_size = size;
          layout->n_columns = n_columns;
        }
    }
  layout->n_rows = (n_panels + layout->n_columns - 1) / layout->n_columns;
}

static void
set_direction (Layout *layout, gboolean is_horizontal)
{
  const WgPlotChart *self = layout->chart;
  const char *x_title = wg_plot_chart_get_x_title (self);
  const char *y_title = self->options.mark == WG_MARK_CELL
                            ? (wg_values_are_numbers (self->data.values[WG_CHANNEL_SERIES])
                                   ? wg_plot_chart_get_dimension_title (self, WG_CHANNEL_SERIES)
                                   : NULL)
                        : self->data.n_y_axes == 1 ? wg_plot_chart_get_y_title (self, 0)
                                                   : NULL;

  layout->is_horizontal = is_horizontal;
  layout->bottom_title = is_horizontal ? y_title : x_title;
  layout->left_title = is_horizontal ? x_title : y_title;
}

/* Returns the lines of an axis title, which have similar lengths if possible. */
static GStrv
wrap_title (const Layout *layout, const char *title, double length)
{
  WgFont font = get_title_style (layout->scene, WG_FACE_REGULAR, WG_ALIGN_CENTER).font;
  g_auto (GStrv) lines = title != NULL ? wg_text_wrap (font, title, length) : g_new0 (char *, 1);
  guint n_lines = g_strv_length (lines);
  g_auto (GStrv) balanced_lines =
      n_lines > 1 ? wg_text_wrap (
          font, title, fmin (length, BALANCED_LINE_FACTOR * wg_text_measure (font, title) / n_lines))
                  : NULL;

  if (balanced_lines != NULL && g_strv_length (balanced_lines) == n_lines && n_lines <= MAX_TITLE_LINES)
    return g_steal_pointer (&balanced_lines);
  return n_lines <= MAX_TITLE_LINES ? g_steal_pointer (&lines) : g_strdupv ((char **) WG_NAMES (title));
}

static double
measure_title (const Layout *layout, const char *title, double length)
{
  g_auto (GStrv) lines = wrap_title (layout, title, length);

  return title != NULL ? (g_strv_length (lines) * LINE_HEIGHT + 0.2) * layout->em : 0;
}

static char *
format_heading (const WgPlotChart *self, guint panel)
{
  guint n_y_axes = self->data.n_y_axes;
  const char *metric = n_y_axes > 1 ? wg_plot_chart_get_y_title (self, panel % n_y_axes) : NULL;

  if (self->options.dimensions[WG_CHANNEL_FACET] == NULL)
    return g_strdup (metric);
  return g_strjoin (" · ", wg_plot_chart_get_legend_label (self, WG_CHANNEL_FACET, panel / n_y_axes), metric,
                    NULL);
}

/* Returns the lines of the heading of @panel. */
static GStrv
wrap_heading (const Layout *layout, guint panel, double width)
{
  g_autofree char *heading = format_heading (layout->chart, panel);

  if (heading == NULL)
    return g_new0 (char *, 1);
  return layout->scene->has_physical_size ? wg_wrap_label (
             get_title_style (layout->scene, WG_FACE_BOLD, WG_ALIGN_START).font, heading, width)
                                          : g_strdupv ((char **) WG_NAMES (heading));
}

/* Assumes the minimum height for the left title, so that the result does not depend on the height. */
static double
get_heading_width (const Layout *layout)
{
  return (layout->free_area.width - measure_title (layout, layout->left_title, MIN_PANEL_HEIGHT * layout->em))
             / layout->n_columns
         - layout->em;
}

static void
measure_headings (Layout *layout)
{
  layout->heading_height = 0;
  for (guint i = 0; i < layout->chart->data.n_panels; i++)
    {
      g_auto (GStrv) lines = wrap_heading (layout, i, get_heading_width (layout));

      layout->heading_height =
          fmax (layout->heading_height, g_strv_length (lines) * LINE_HEIGHT * layout->em);
    }
}

static WgPlotPanel
lay_out_panel (const Layout *layout, guint index)
{
  const WgPlotChart *self = layout->chart;
  WgRect area = layout->free_area;
  double left = measure_title (layout, layout->left_title, area.height),
         bottom = measure_title (layout, layout->bottom_title, area.width);
  WgBand column = wg_band_split ((WgBand){ area.x + left, area.width - left }, index % layout->n_columns,
                                 layout->n_columns);
  WgBand row =
      wg_band_split ((WgBand){ area.y, area.height - bottom }, index / layout->n_columns, layout->n_rows);
  double heading_height = layout->heading_height;
  WgPlotPanel panel = { index, layout->is_horizontal };

  wg_plot_chart_lay_out_axes (
      self, &panel, layout->scene,
      (WgRect){ column.start, row.start + heading_height, column.size, row.size - heading_height },
      layout->tick_labels);
  return panel;
}

static gboolean
has_complete_axis (const Layout *layout, WgOrientation orientation)
{
  WgPlot plot = lay_out_panel (layout, 0).plot;

  return orientation == WG_VERTICAL
             ? wg_axis_has_complete_labels (&plot.y, layout->scene, plot.area.x - plot.bounds.x)
             : wg_axis_has_complete_labels (
                 &plot.x, layout->scene, plot.bounds.y + plot.bounds.height - plot.area.y - plot.area.height);
}

static gboolean
has_complete_labels (const Layout *layout)
{
  return has_complete_axis (layout, layout->is_horizontal ? WG_VERTICAL : WG_HORIZONTAL);
}

/* Increases the height until no label of the axis with @orientation is ellipsized, if that is possible. */
static void
grow_to_fit_labels (Layout *layout, WgOrientation orientation)
{
  Layout trial = *layout;

  for (guint i = 0; i <= (orientation == WG_VERTICAL ? MAX_ROW_GROWTH_STEPS : MAX_COLUMN_GROWTH_STEPS); i++)
    {
      if (has_complete_axis (&trial, orientation))
        {
          *layout = trial;
          return;
        }
      trial.free_area.height *= GROWTH_FACTOR;
    }
}

/* Returns the natural height of the panels with their titles. */
static double
measure_panels (const Layout *layout)
{
  const WgPlotData *data = &layout->chart->data;
  double em = layout->em, height = CLAMP (layout->free_area.width / layout->n_columns / ASPECT_RATIO,
                                          MIN_PANEL_HEIGHT * em, MAX_PANEL_HEIGHT * em);

  if (layout->chart->options.mark == WG_MARK_CELL)
    height = fmax (fmin (height, (2.5 * data->n_slots + 5) * em),
                   (ROW_HEIGHT * MIN (data->n_slots, 200) + 5) * em);
  else if (layout->is_horizontal)
    height = (ROW_HEIGHT * MIN (data->x_labels->len * (data->n_slots + 0.4), 400) + 5) * em;
  return fmax (layout->n_rows * (height + fmax (layout->heading_height - LINE_HEIGHT * em, 0)),
               layout->min_height);
}

/* Returns the number of labels for which a category axis in the given direction has no space. */
static double
count_missing_rows (const Layout *layout, gboolean is_horizontal)
{
  const WgPlotChart *self = layout->chart;
  Layout trial = *layout;
  WgRect area;
  double n_labels =
      self->options.mark == WG_MARK_CELL
          ? self->data.n_slots
          : self->data.x_labels->len
                * (self->options.mark == WG_MARK_STACK && self->data.n_slots > 1 ? 1.1 * self->data.n_slots
                                                                                 : 1);

  set_direction (&trial, is_horizontal && self->options.mark != WG_MARK_CELL);
  area = lay_out_panel (&trial, 0).plot.area;
  return n_labels - (is_horizontal ? area.height : area.width) / (MIN_ROW_HEIGHT * layout->em);
}

/* Reports the height that the labels of rows need, so that an export can grow instead of omitting some. */
static void
request_height (const Layout *layout)
{
  const WgPlotChart *self = layout->chart;
  double height = layout->scene->height;
  gboolean has_named_rows = self->options.mark == WG_MARK_CELL
                                ? !wg_values_are_numbers (self->data.values[WG_CHANNEL_SERIES])
                                : layout->is_horizontal;
  double n_missing_rows = layout->scene->is_export && height > 0 && has_named_rows
                              ? fmax (count_missing_rows (layout, TRUE), 0)
                              : 0;

  layout->scene->n_omitted_items = ceil (n_missing_rows);
  wg_chart_set_scroll_range (&layout->chart->chart,
                             height + n_missing_rows * layout->n_rows * MIN_ROW_HEIGHT * layout->em, height);
}

static void
try_direction (Layout *layout, gboolean is_horizontal)
{
  set_direction (layout, is_horizontal);
  measure_headings (layout);
  if (layout->scene->height == 0)
    layout->free_area.height = measure_panels (layout);
}

static void
choose_direction (Layout *layout)
{
  const WgPlotOptions *options = &layout->chart->options;
  gboolean can_be_horizontal =
      layout->chart->data.x_labels != NULL && options->mark != WG_MARK_LINE && options->mark != WG_MARK_CELL;

  try_direction (layout, can_be_horizontal && options->direction == WG_BAR_DIRECTION_HORIZONTAL);
  if (!can_be_horizontal || options->direction != WG_BAR_DIRECTION_AUTO || has_complete_labels (layout)
      || wg_values_are_numbers (layout->chart->data.values[WG_CHANNEL_X]))
    return;
  try_direction (layout, TRUE);
  /* An export can grow to fit all rows. */
  if (!layout->scene->is_export && !has_complete_labels (layout) && count_missing_rows (layout, FALSE) <= 0
      && count_missing_rows (layout, TRUE) > 0)
    try_direction (layout, FALSE);
}

static WgLegendEntry
get_legend_entry (const WgPlotChart *self, const WgScene *scene, guint color)
{
  return (WgLegendEntry){
    wg_value_styles_get_at (self->data.colors, color)->label,
    wg_plot_chart_get_fill (self, scene, color, wg_plot_chart_is_color_dimmed (self, color)), color,
    self->options.mark <= WG_MARK_POINT ? wg_plot_chart_get_marker (self, color) : WG_MARKER_NONE
  };
}

static double
draw_color_ramps (const WgPlotChart *self, WgScene *scene, WgRect area)
{
  double row_height = LEGEND_ROW_HEIGHT * scene->theme.font_size;
  WgRect row = { area.x, area.y, area.width, row_height };

  for (guint i = 0; i < self->data.n_y_axes; i++)
    {
      WgInterval range = wg_plot_chart_get_color_range (self, i);
      const char *title = wg_plot_chart_get_y_title (self, i);
      g_autofree char *low = wg_plot_chart_format_value (self, i, range.low),
                      *high = wg_plot_chart_format_value (self, i, range.high);

      /* A title that would be ellipsized beside the ramp goes above it. */
      if (title != NULL
          && wg_text_measure ((WgFont){ WG_FACE_REGULAR, scene->theme.font_size }, title) > scene->width / 3)
        row.y += wg_legend_draw_note (scene, row, g_steal_pointer (&title));
      wg_legend_draw_ramp (scene, title != NULL ? wg_legend_draw_title (scene, row, title) : row, low, high,
                           FALSE);
      row.y += row_height;
    }
  return row.y - area.y;
}

/* Returns the height of the legend. */
static double
draw_legend_rows (const WgPlotChart *self, WgScene *scene, WgRect area)
{
  guint n_colors = self->data.colors->len;
  g_autofree WgLegendEntry *entries = g_new (WgLegendEntry, n_colors);

  if (self->options.mark == WG_MARK_CELL)
    return draw_color_ramps (self, scene, area);
  for (guint i = 0; i < n_colors; i++)
    entries[i] = get_legend_entry (self, scene, i);
  return wg_legend_draw_bounded (
      scene, (WgRect){ area.x, area.y, area.width, scene->is_export ? 0 : scene->height / 2 }, entries,
      n_colors, WG_PLOT_REGION_LEGEND);
}

static double
measure_legend_rows (const Layout *layout)
{
  g_autoptr (WgScene) scratch_scene =
      wg_scene_new (&layout->scene->theme, layout->scene->width, layout->scene->height);

  scratch_scene->is_export = layout->scene->is_export;
  scratch_scene->has_physical_size = layout->scene->has_physical_size;
  return draw_legend_rows (layout->chart, scratch_scene, layout->free_area);
}

static double
measure_widest_label (const Layout *layout, WgFont font)
{
  const GArray *colors = layout->chart->data.colors;
  double width = 0;

  for (guint i = 0; i < colors->len; i++)
    width = fmax (width, wg_text_measure (font, wg_value_styles_get_at (colors, i)->label));
  return width;
}

/* Returns FALSE if the legend does not fit in one column. */
static gboolean
draw_legend_column (Layout *layout)
{
  guint n_colors = layout->chart->data.colors->len;
  double width = measure_widest_label (layout, (WgFont){ WG_FACE_REGULAR, layout->em }) + 2 * layout->em;
  WgRect row = { layout->free_area.x + layout->free_area.width - width, layout->free_area.y, width };

  if (layout->chart->options.mark == WG_MARK_CELL || width > layout->free_area.width / 2
      || n_colors * round (LEGEND_ROW_HEIGHT * layout->em) > layout->free_area.height)
    return FALSE;
  for (guint i = 0; i < n_colors; i++)
    {
      WgLegendEntry entry = get_legend_entry (layout->chart, layout->scene, i);

      row.y += wg_legend_draw (layout->scene, row, &entry, 1, WG_PLOT_REGION_LEGEND);
    }
  layout->free_area.width -= width;
  layout->min_height = row.y - layout->free_area.y;
  return TRUE;
}

/* Stores the position of the end of each line in @ends. Returns FALSE unless all of them are at the right
 * edge, and at least @min_distance apart. */
static gboolean
find_line_ends (const Layout *layout, WgPoint *ends, double min_distance)
{
  const WgPlotChart *self = layout->chart;
  const WgPlotData *data = &self->data;
  WgPlot plot = lay_out_panel (layout, 0).plot;
  guint n_ends = 0;

  for (guint i = 0; i < data->data->len; i++)
    {
      const WgPlotDatum *datum = wg_plot_data_get_datum (data, i);
      WgPoint value = { wg_plot_chart_get_x (self, datum), datum->value };

      if (value.x == data->x_range.high && value.x <= plot.x.scale.high && value.y >= plot.y.scale.low
          && value.y <= plot.y.scale.high)
        ends[n_ends++] = wg_plot_to_position (&plot, value);
    }
  for (guint i = 0; i < n_ends; i++)
    {
      ends[i].x = plot.area.x + plot.area.width;
      ends[i].y = fmin (ends[i].y, plot.area.y + plot.area.height - 0.25 * min_distance);
      for (guint j = 0; j < i; j++)
        if (fabs (ends[i].y - ends[j].y) < min_distance)
          return FALSE;
    }
  return n_ends == data->colors->len;
}

/* Returns FALSE if the labels do not fit at the ends of the lines. */
static gboolean
draw_line_labels (Layout *layout)
{
  const WgPlotChart *self = layout->chart;
  WgScene *scene = layout->scene;
  WgTextStyle style = get_title_style (scene, WG_FACE_REGULAR, WG_ALIGN_START);
  g_autofree WgPoint *ends = g_new (WgPoint, self->data.colors->len);
  double width = measure_widest_label (layout, style.font), gap = 0.2 * layout->em;
  Layout narrow_layout = *layout;

  /* The labels also use the right margin of the plot. */
  narrow_layout.free_area.width -= width + gap - layout->em;
  if (self->options.mark != WG_MARK_LINE || self->data.n_panels > 1
      || width > MAX_SIDE_FRACTION * layout->free_area.width
      || !find_line_ends (&narrow_layout, ends, 1.05 * style.font.size))
    return FALSE;
  *layout = narrow_layout;
  /* The labels are placed for this height, which must therefore not shrink with the width. */
  layout->min_height = layout->free_area.height;
  for (guint i = 0; i < self->data.colors->len; i++)
    {
      WgLegendEntry entry = get_legend_entry (self, scene, i);

      style.color = wg_theme_ensure_contrast (&scene->theme, entry.fill.color,
                                              wg_plot_chart_is_color_dimmed (self, i) ? 0 : 0.55);
      wg_scene_add_region (
          scene, (WgRegion){ WG_PLOT_REGION_LEGEND,
                             i,
                             { ends[i].x + gap, ends[i].y - layout->em / 2,
                               wg_scene_add_text (scene, ends[i].x + gap, ends[i].y, entry.label, &style),
                               layout->em } });
    }
  return TRUE;
}

/* Draws the legend, and leaves the free area for the panels. Returns the height that it uses below them. */
static double
draw_legend (Layout *layout)
{
  const WgPlotChart *self = layout->chart;
  WgLegendPosition position = self->options.legend_position;
  WgRect *area = &layout->free_area;
  gboolean has_series = self->data.colors->len > 1 || self->options.dimensions[WG_CHANNEL_SERIES] != NULL;
  double height;

  if (position == WG_LEGEND_NONE || (!has_series && self->options.mark != WG_MARK_CELL)
      || (position == WG_LEGEND_AUTO && draw_line_labels (layout))
      || (position == WG_LEGEND_RIGHT && draw_legend_column (layout)))
    return 0;
  height = measure_legend_rows (layout);
  area->height -= layout->scene->height > 0 ? height : 0;
  if (position == WG_LEGEND_BOTTOM)
    return height;
  draw_legend_rows (self, layout->scene, *area);
  area->y += height;
  return 0;
}

/* Centers the title at @center as far as @limits allow. Its first line starts at @edge. */
static void
draw_axis_title (const Layout *layout, const char *title, double center, WgBand limits, double edge,
                 WgOrientation orientation)
{
  WgTextStyle style = get_title_style (layout->scene, WG_FACE_REGULAR, WG_ALIGN_CENTER);
  g_auto (GStrv) lines = wrap_title (layout, title, limits.size);

  style.max_width = limits.size;
  style.ellipsize_middle = TRUE;
  style.angle = orientation == WG_VERTICAL ? 90 : 0;
  for (guint i = 0; lines[i] != NULL; i++)
    {
      double half_width = fmin (wg_text_measure (style.font, lines[i]), limits.size) / 2;
      double position =
          fmin (fmax (center, limits.start + half_width), limits.start + limits.size - half_width);
      double cross_position = edge + (i + 0.5) * LINE_HEIGHT * layout->em;

      wg_scene_add_text (layout->scene, orientation == WG_VERTICAL ? cross_position : position,
                         orientation == WG_VERTICAL ? position : cross_position, lines[i], &style);
    }
}

/* The heading starts above the plot area, or further left if it is wider than that. */
static void
draw_heading (const Layout *layout, const WgPlotPanel *panel)
{
  WgTextStyle style = get_title_style (layout->scene, WG_FACE_BOLD, WG_ALIGN_START);
  WgRect bounds = panel->plot.bounds;
  g_auto (GStrv) lines = wrap_heading (layout, panel->index, get_heading_width (layout));
  guint n_lines = g_strv_length (lines);
  double x = panel->plot.area.x;

  style.max_width = bounds.width - layout->em / 2;
  for (guint i = 0; i < n_lines; i++)
    x = fmin (x, bounds.x + bounds.width - fmin (wg_text_measure (style.font, lines[i]), style.max_width));
  for (guint i = 0; i < n_lines; i++)
    wg_scene_add_text (layout->scene, x, bounds.y - (0.45 + (n_lines - 1 - i) * LINE_HEIGHT) * layout->em,
                       lines[i], &style);
}

/* A printed figure may omit numbers on an axis, but not names. */
static void
check_printed_panel (const Layout *layout, const WgPlot *plot)
{
  const WgPlotChart *self = layout->chart;
  WgScene *scene = layout->scene;

  scene->is_plot_too_small |= fmin (plot->area.width, plot->area.height) < MIN_PLOT_SIDE * layout->em
                              && (self->options.mark != WG_MARK_CELL || plot->area.height < layout->em);
  scene->n_omitted_items =
      MAX (scene->n_omitted_items,
           wg_axis_count_omitted_labels (layout->is_horizontal ? &plot->y : &plot->x, scene,
                                         !wg_values_are_numbers (self->data.values[WG_CHANNEL_X])));
}

static void
draw_panels (const Layout *layout)
{
  WgPlotChart *self = layout->chart;
  WgScene *scene = layout->scene;
  WgRect area = layout->free_area;
  WgPoint top_left = { INFINITY, INFINITY }, bottom_right = { 0, 0 };

  g_array_set_size (self->data.panel_scales, 0);
  for (guint i = 0; i < self->data.n_panels; i++)
    {
      WgPlotPanel panel = lay_out_panel (layout, i);
      WgRect plot_area = panel.plot.area;

      if (scene->has_physical_size)
        check_printed_panel (layout, &panel.plot);
      draw_heading (layout, &panel);
      wg_plot_draw_axes (&panel.plot, scene);
      (self->options.x_metric != NULL ? wg_plot_chart_draw_scatter : wg_plot_chart_draw_marks) (self, &panel,
                                                                                                scene);
      g_array_append_val (self->data.panel_scales, panel.plot.x.scale);
      g_array_append_val (self->data.panel_scales, panel.plot.y.scale);
      top_left = (WgPoint){ fmin (top_left.x, plot_area.x), fmin (top_left.y, plot_area.y) };
      bottom_right = (WgPoint){ fmax (bottom_right.x, plot_area.x + plot_area.width),
                                fmax (bottom_right.y, plot_area.y + plot_area.height) };
    }
  draw_axis_title (layout, layout->left_title, (top_left.y + bottom_right.y) / 2,
                   (WgBand){ area.y, area.height }, area.x, WG_VERTICAL);
  draw_axis_title (
      layout, layout->bottom_title, (top_left.x + bottom_right.x) / 2, (WgBand){ area.x, area.width },
      area.y + area.height - measure_title (layout, layout->bottom_title, area.width) + 0.2 * layout->em,
      WG_HORIZONTAL);
}

void
wg_plot_chart_lay_out (WgChart *chart, WgScene *scene)
{
  g_autoptr (GPtrArray) tick_labels = g_ptr_array_new_with_free_func (g_free);
  double em = scene->theme.font_size, margin = em, vertical_margin = scene->is_export ? 0 : 0.5 * em,
         legend_height;
  Layout layout = { (WgPlotChart *) chart,
                    scene,
                    em,
                    { margin, vertical_margin, scene->width - 1.4 * margin,
                      scene->height - 2 * vertical_margin },
                    .tick_labels = tick_labels };

  choose_grid (&layout, scene->height);
  try_direction (&layout, FALSE);
  legend_height = draw_legend (&layout);
  choose_direction (&layout);
  if (scene->has_physical_size && scene->height == 0)
    {
      grow_to_fit_labels (&layout, WG_VERTICAL);
      if (!wg_values_are_numbers (layout.chart->data.values[WG_CHANNEL_X]))
        grow_to_fit_labels (&layout, WG_HORIZONTAL);
    }
  request_height (&layout);
  draw_panels (&layout);
  layout.free_area.y += layout.free_area.height;
  if (legend_height > 0)
    draw_legend_rows (layout.chart, scene, layout.free_area);
  if (scene->height == 0)
    scene->height = ceil (layout.free_area.y + legend_height + vertical_margin);
}
