/* Draws the marks of one panel of the plot chart, with their regions. */
#include "charts/plot/subcategory-labels.h"
#include "charts/types/plot/plot-chart-private.h"

#define MAX_REGIONS 5000
/* The bands share this opacity, so that a line remains visible where all of them overlap. */
#define TOTAL_BAND_ALPHA 0x60
#define MIN_BAND_ALPHA 0x10
#define MAX_BAND_ALPHA 0x38
#define VALUE_LABEL_SCALE 0.8
#define MARKER_GROWTH 0.5 /* of the radius, for each line that covers the marker */
#define MAX_COVERING_LINES 2
#define MIN_COVERED_FRACTION 0.7
/* In em. */
#define MAX_BAR_WIDTH 4.0
#define MAX_CAP_SIZE 0.25
#define MIN_MARKER_PITCH 1.1
#define OUTLIER_RADIUS 0.13
#define COINCIDENCE_DISTANCE 0.12

/* The data of one panel. */
typedef struct
{
  const WgPlotChart *chart;
  const WgPlotPanel *panel;
  WgScene *scene;
  const WgScale *x_scale, *y_scale;
  const WgPlotDatum *first, *end;
} Painter;

static guint
get_palette_index (const WgPlotChart *self, guint color)
{
  return wg_value_styles_get_at (self->data.colors, color)->palette_index;
}

WgFill
wg_plot_chart_get_fill (const WgPlotChart *self, const WgScene *scene, guint color, gboolean is_dimmed)
{
  guint index = get_palette_index (self, color);
  gboolean is_thin = self->options.mark <= WG_MARK_POINT;
  WgColor value =
      wg_theme_ensure_contrast (&scene->theme, wg_value_styles_get_at (self->data.colors, color)->color,
                                is_thin                ? 0.38
                                : scene->theme.is_dark ? 0.2
                                                       : 0);

  /* Lightness repeats after WG_N_PLOT_COLORS. */
  return (WgFill){ is_dimmed ? wg_theme_dim_color (&scene->theme, value) : value,
                   (scene->theme.has_hatching ? index + index / WG_N_HATCHES : index / WG_N_PLOT_COLORS)
                       % WG_N_HATCHES };
}

WgMarker
wg_plot_chart_get_marker (const WgPlotChart *self, guint color)
{
  guint index = get_palette_index (self, color);

  /* A color that repeats gets another marker. */
  return WG_MARKER_CIRCLE + (index + index / WG_N_PLOT_COLORS) % (WG_N_MARKERS - WG_MARKER_CIRCLE);
}

WgDash
wg_plot_chart_get_dash (const WgPlotChart *self, guint color)
{
  return get_palette_index (self, color) / WG_N_PLOT_COLORS % WG_N_DASHES;
}

static WgFill
get_fill (const Painter *painter, const WgPlotDatum *datum)
{
  return wg_plot_chart_get_fill (painter->chart, painter->scene, datum->key.color,
                                 wg_plot_chart_is_datum_dimmed (painter->chart, datum));
}

/* A small mark gets a larger target. */
static void
add_region (const Painter *painter, const WgPlotDatum *datum, WgRect box)
{
  const WgPlotData *data = &painter->chart->data;
  double min_size =
      painter->scene->theme.font_size * (painter->chart->options.mark <= WG_MARK_POINT ? 1 : 0.25);
  double width = fmax (box.width, min_size), height = fmax (box.height, min_size);
  guint index = datum - wg_plot_data_get_datum (data, 0);

  if (data->x_labels != NULL || index % (data->data->len / MAX_REGIONS + 1) == 0)
    wg_scene_add_region (painter->scene, (WgRegion){ WG_PLOT_REGION_DATUM,
                                                     index,
                                                     { box.x - (width - box.width) / 2,
                                                       box.y - (height - box.height) / 2, width, height } });
}

static WgBand
get_slot (const Painter *painter, const WgPlotDatum *datum)
{
  guint n_slots = painter->chart->data.n_slots;
  WgBand slot =
      wg_scale_get_subband (painter->x_scale, datum->key.indices[WG_CHANNEL_X], datum->key.slot, n_slots);
  double gap = n_slots == 1 ? 0.12 * slot.size : fmin (0.1 * slot.size, 1.5);
  double size = fmin (slot.size - gap, MAX_BAR_WIDTH * painter->scene->theme.font_size);

  return (WgBand){ wg_band_get_center (slot) - size / 2, size };
}

static void
draw_error_bar (const Painter *painter, const WgPlotDatum *datum, WgBand band, WgColor color)
{
  if (!isnan (datum->interval.low))
    wg_draw_error_bar (painter->scene, painter->y_scale, wg_band_get_center (band), datum->interval,
                       fmin (band.size / 4, MAX_CAP_SIZE * painter->scene->theme.font_size), color);
}

static void
draw_summary_label (const Painter *painter, const WgPlotDatum *datum, WgBand band)
{
  const WgPlotChart *self = painter->chart;
  WgScene *scene = painter->scene;
  WgTextStyle style =
      wg_scene_get_text_style (scene, WG_FACE_REGULAR, VALUE_LABEL_SCALE, scene->theme.text, WG_ALIGN_START);
  g_autofree char *text =
      wg_plot_chart_format_value (self, datum->key.panel % self->data.n_y_axes, datum->value);
  double width = wg_text_measure (style.font, text), size = style.font.size, gap = 0.25 * size;
  double end = wg_scale_to_clamped_position (painter->y_scale, fmax (datum->value, datum->interval.high));
  double center = wg_band_get_center (band), available_length;
  gboolean is_baseline = self->options.baseline.dimension != NULL && datum->value == 1;

  if (is_baseline || !(datum->value > 0) || get_slot (painter, datum).size < 0.9 * size)
    return;
  /* The line at 1 must not cross the label. */
  if (self->options.baseline.dimension != NULL && fmax (datum->value, datum->interval.high) < 1
      && fabs (wg_scale_to_clamped_position (painter->y_scale, 1) - end) < width + gap)
    end = wg_scale_to_clamped_position (painter->y_scale, 1);
  available_length = fabs (painter->y_scale->to - end) + size / 2 - gap;
  if (painter->panel->is_horizontal && width <= available_length)
    wg_scene_add_text (scene, end + gap, center, text, &style);
  else if (!painter->panel->is_horizontal && (width <= band.size ? size : width) <= available_length)
    {
      style.align = width <= band.size ? WG_ALIGN_CENTER : WG_ALIGN_START;
      style.angle = width <= band.size ? 0 : 90;
      wg_scene_add_text (scene, center, end - gap - (style.angle == 0 ? size / 2 : 0), text, &style);
    }
}

static void
draw_bars (const Painter *painter)
{
  gboolean is_stacked = painter->chart->options.mark == WG_MARK_STACK;
  WgStack stack = { 0 };

  for (const WgPlotDatum *datum = painter->first; datum < painter->end; datum++)
    {
      if (datum == painter->first || !is_stacked || !wg_plot_data_are_stacked (datum - 1, datum))
        stack = (WgStack){ painter->y_scale, get_slot (painter, datum), .min_length = is_stacked ? 0 : 0.5 };
      add_region (painter, datum,
                  wg_stack_draw_segment (&stack, painter->scene, datum->value, get_fill (painter, datum)));
    }
  /* In a stack, only the first segment starts at 0, where its interval can be read from the axis. */
  for (const WgPlotDatum *datum = painter->first; datum < painter->end; datum++)
    {
      if (!is_stacked || datum->key.color == 0)
        draw_error_bar (painter, datum, get_slot (painter, datum), painter->scene->theme.text);
      if (!is_stacked && wg_plot_chart_is_summary (painter->chart, datum))
        draw_summary_label (painter, datum, get_slot (painter, datum));
    }
}

static void
draw_outliers (const Painter *painter, const WgPlotDatum *datum, const WgBoxStatistics *box, double center)
{
  double radius = OUTLIER_RADIUS * painter->scene->theme.font_size, previous_position = INFINITY;
  double factor = datum->raw_value != 0 ? datum->value / datum->raw_value : 1;

  for (guint i = 0; i < datum->observations->len; i++)
    {
      double value = factor * g_array_index (datum->observations, double, i), position;

      if ((value >= box->low_whisker && value <= box->high_whisker) || value < painter->y_scale->low
          || value > painter->y_scale->high)
        continue;
      position = wg_scale_to_position (painter->y_scale, value);
      if (fabs (position - previous_position) < radius)
        continue;
      wg_scene_add_marker (painter->scene,
                           painter->panel->is_horizontal ? (WgPoint){ position, center }
                                                         : (WgPoint){ center, position },
                           radius, WG_MARKER_CIRCLE, painter->scene->theme.dim_text);
      previous_position = position;
    }
}

static void
draw_boxes (const Painter *painter)
{
  for (const WgPlotDatum *datum = painter->first; datum < painter->end; datum++)
    if (isfinite (datum->value))
      {
        WgBoxStatistics box = wg_plot_datum_get_box (datum);
        WgBand band = get_slot (painter, datum);

        add_region (painter, datum,
                    wg_draw_box (painter->scene, painter->y_scale, band, &box, get_fill (painter, datum)));
        draw_outliers (painter, datum, &box, floor (wg_band_get_center (band)) + 0.5);
      }
}

static gboolean
is_within_scale (const WgScale *scale, double value)
{
  return value >= scale->low && value <= scale->high;
}

/* A @marker_scale of 0 omits the marker. */
static void
draw_point (const Painter *painter, const WgPlotDatum *datum, double marker_scale, gboolean has_error_bar)
{
  const WgPlotChart *self = painter->chart;
  double x = self->options.mark == WG_MARK_POINT && self->data.x_labels != NULL
                 ? wg_scale_to_value (painter->x_scale, wg_band_get_center (get_slot (painter, datum)))
                 : wg_plot_chart_get_x (self, datum);
  double em = painter->scene->theme.font_size;
  WgColor color;
  WgRect box;

  if (!is_within_scale (painter->x_scale, x) || !is_within_scale (painter->y_scale, datum->value))
    return;
  color = marker_scale > 0 || has_error_bar ? get_fill (painter, datum).color : 0;
  if (has_error_bar)
    draw_error_bar (painter, datum, (WgBand){ wg_scale_to_position (painter->x_scale, x) - em, 2 * em },
                    color);
  box = wg_draw_point (painter->scene, &painter->panel->plot,
                       painter->panel->is_horizontal ? (WgPoint){ datum->value, x }
                                                     : (WgPoint){ x, datum->value },
                       WG_MARKER_NONE, color);
  if (marker_scale > 0)
    wg_scene_add_marker (painter->scene, wg_rect_get_center (box), marker_scale * box.width / 2,
                         wg_plot_chart_get_marker (self, datum->key.color), color);
  add_region (painter, datum, box);
}

/* Returns the end of the line that starts at @first. */
static const WgPlotDatum *
find_line_end (const Painter *painter, const WgPlotDatum *first)
{
  const WgPlotDatum *end = first + 1;

  while (end < painter->end && end->key.color == first->key.color
         && !wg_plot_chart_is_summary (painter->chart, end))
    end++;
  return end;
}

/* Returns TRUE if the line that starts at @other passes through most points of the one that starts at @line.
 */
static gboolean
is_covered_by (const Painter *painter, const WgPlotDatum *line, const WgPlotDatum *other)
{
  const WgPlotDatum *end = find_line_end (painter, line), *other_end = find_line_end (painter, other);
  guint n_covered = 0;

  for (const WgPlotDatum *datum = line; datum < end; datum++)
    {
      double x = wg_plot_chart_get_x (painter->chart, datum);

      while (other + 1 < other_end && wg_plot_chart_get_x (painter->chart, other) < x)
        other++;
      n_covered += other->key.indices[WG_CHANNEL_X] == datum->key.indices[WG_CHANNEL_X]
                   && fabs (wg_scale_to_position (painter->y_scale, datum->value)
                            - wg_scale_to_position (painter->y_scale, other->value))
                          < COINCIDENCE_DISTANCE * painter->scene->theme.font_size;
    }
  return n_covered > MIN_COVERED_FRACTION * (double) (end - line);
}

/* Counts the lines that coincide with the one that starts at @line, and are drawn after it if @is_later, else
 * before it. Beyond WG_N_PLOT_COLORS lines, dashes already distinguish the colors, and the result is 0. */
static guint
count_coinciding_lines (const Painter *painter, const WgPlotDatum *line, gboolean is_later)
{
  const WgPlotDatum *other = is_later ? find_line_end (painter, line) : painter->first;
  guint count = 0;

  if (painter->chart->data.colors->len > WG_N_PLOT_COLORS)
    return 0;
  for (; other < (is_later ? painter->end : line); other = find_line_end (painter, other))
    count += is_later ? is_covered_by (painter, line, other) : is_covered_by (painter, other, line);
  return MIN (count, MAX_COVERING_LINES);
}

/* A line that would hide an earlier one is dashed or dotted. */
static WgDash
get_line_dash (const Painter *painter, const WgPlotDatum *line)
{
  guint n_covered = count_coinciding_lines (painter, line, FALSE);

  return n_covered == 0   ? wg_plot_chart_get_dash (painter->chart, line->key.color)
         : n_covered == 1 ? WG_DASH_DASHED
                          : WG_DASH_DOTTED;
}

static void
draw_line (const Painter *painter, const WgPlotDatum *first, guint count, gboolean is_band)
{
  const WgPlotChart *self = painter->chart;
  g_autofree WgPoint *values = g_new (WgPoint, count);
  g_autofree WgInterval *intervals = g_new (WgInterval, count);
  WgColor color = wg_plot_chart_get_fill (self, painter->scene, first->key.color,
                                          wg_plot_chart_is_color_dimmed (self, first->key.color))
                      .color;

  for (guint i = 0; i < count; i++)
    {
      values[i] = (WgPoint){ wg_plot_chart_get_x (self, &first[i]), first[i].value };
      intervals[i] = first[i].interval;
    }
  if (is_band)
    wg_draw_error_band (
        painter->scene, &painter->panel->plot, values, intervals, count,
        (color & ~0xffU) | CLAMP (TOTAL_BAND_ALPHA / self->data.colors->len, MIN_BAND_ALPHA, MAX_BAND_ALPHA));
  else
    wg_draw_line (painter->scene, &painter->panel->plot, values, count, color,
                  get_line_dash (painter, first));
}

/* Dense lines have bands instead of error bars, and markers only at intervals. */
static void
draw_lines (const Painter *painter)
{
  const WgPlotChart *self = painter->chart;
  double pitch =
      fabs (painter->x_scale->to - painter->x_scale->from) / self->data.values[WG_CHANNEL_X]->length;
  double min_pitch = MIN_MARKER_PITCH * painter->scene->theme.font_size;
  guint marker_stride = pitch >= min_pitch ? 1 : 1 + (guint) (2.5 * min_pitch / pitch);
  gboolean has_bands = marker_stride > 1
                       || (self->options.table_flags == WG_TABLE_HAS_OUTCOMES && self->data.x_labels == NULL);

  wg_scene_begin_clip (painter->scene, painter->panel->plot.area);
  for (int is_band = has_bands; is_band >= 0; is_band--)
    for (const WgPlotDatum *first = painter->first, *end; first < painter->end; first = end)
      {
        end = find_line_end (painter, first);
        draw_line (painter, first, end - first, is_band);
      }
  wg_scene_end_clip (painter->scene);
  for (const WgPlotDatum *first = painter->first, *end; first < painter->end; first = end)
    {
      /* A marker remains visible around those that are drawn over it. */
      double marker_scale = 1 + MARKER_GROWTH * count_coinciding_lines (painter, first, TRUE);

      end = find_line_end (painter, first);
      for (const WgPlotDatum *datum = first; datum < end; datum++)
        {
          gboolean is_isolated =
              (datum == first || isnan (datum[-1].value)) && (datum + 1 == end || isnan (datum[1].value));
          gboolean has_marker =
              marker_stride <= 1 || (self->data.colors->len > 1 && (end - 1 - datum) % marker_stride == 0);

          draw_point (painter, datum, has_marker || is_isolated ? marker_scale : 0,
                      !has_bands || is_isolated);
        }
    }
}

WgInterval
wg_plot_chart_get_color_range (const WgPlotChart *self, guint axis)
{
  WgInterval limits = wg_plot_range_apply_limits (self->data.y_ranges[axis], &self->options.y_axis);

  if (isnan (self->options.y_axis.min) && !self->options.y_axis.is_log && limits.low > 0
      && limits.low < limits.high / 2)
    limits.low = 0;
  return limits;
}

static void
draw_cells (const Painter *painter)
{
  const WgPlotChart *self = painter->chart;
  WgScene *scene = painter->scene;
  guint axis = painter->panel->index % self->data.n_y_axes;
  WgInterval range = wg_plot_chart_get_color_range (self, axis);
  WgScale heat = { range.low, range.high, self->options.y_axis.is_log ? WG_SCALE_LOG : WG_SCALE_LINEAR, 0,
                   1 };
  WgTextStyle style = wg_scene_get_text_style (scene, WG_FACE_REGULAR, VALUE_LABEL_SCALE, 0, WG_ALIGN_CENTER);
  WgBand column = wg_scale_get_band (painter->x_scale, 0), row = wg_scale_get_band (painter->y_scale, 0);
  gboolean has_labels = column.size >= 2.8 * style.font.size && row.size >= 1.2 * style.font.size;
  double gap = fmin (column.size, row.size) >= 6 ? 0.5 : 0;

  for (const WgPlotDatum *datum = painter->first; datum < painter->end; datum++)
    {
      WgColor color = wg_theme_get_heat_color (&scene->theme, wg_scale_to_position (&heat, datum->value));
      g_autofree char *text = has_labels ? wg_plot_chart_format_value (self, axis, datum->value) : NULL;
      WgRect box;

      if (!wg_scale_is_defined_at (&heat, datum->value))
        continue;
      column = wg_scale_get_band (painter->x_scale, datum->key.indices[WG_CHANNEL_X]);
      row = wg_scale_get_band (painter->y_scale, datum->key.slot);
      box = (WgRect){ column.start, row.start, column.size - gap, row.size - gap };
      color = wg_plot_chart_is_datum_dimmed (self, datum) ? wg_theme_dim_color (&scene->theme, color) : color;
      wg_scene_add_rect (scene, box, 0, WG_FILL (color));
      add_region (painter, datum, box);
      style.color = wg_color_get_contrasting_text (color);
      if (text != NULL && wg_text_measure (style.font, text) < box.width)
        wg_scene_add_text (scene, wg_rect_get_center (box).x, wg_rect_get_center (box).y, text, &style);
    }
}

static WgBand
get_extent (const WgScale *scale)
{
  return (WgBand){ fmin (scale->from, scale->to), fabs (scale->to - scale->from) };
}

static void
draw_reference_lines (const Painter *painter)
{
  const WgPlotOptions *options = &painter->chart->options;
  WgScene *scene = painter->scene;

  if (options->baseline.dimension != NULL && options->mark != WG_MARK_CELL
      && is_within_scale (painter->y_scale, 1))
    wg_draw_reference_line (scene, painter->y_scale, get_extent (painter->x_scale), 1, scene->theme.text,
                            WG_DASH_DASHED);
  if (options->summary != WG_SUMMARY_NONE)
    wg_draw_reference_line (scene, painter->x_scale, get_extent (painter->y_scale),
                            painter->x_scale->high - 1, scene->theme.dim_text, WG_DASH_DOTTED);
}

void
wg_plot_chart_draw_marks (const WgPlotChart *self, const WgPlotPanel *panel, WgScene *scene)
{
  const WgPlotDatum *first = wg_plot_data_get_datum (&self->data, 0), *last = first + self->data.data->len;
  const WgScale *horizontal = &panel->plot.x.scale, *vertical = &panel->plot.y.scale;
  Painter painter = { self, panel, scene, panel->is_horizontal ? vertical : horizontal,
                      panel->is_horizontal ? horizontal : vertical };

  for (painter.first = first; painter.first < last && painter.first->key.panel < panel->index;)
    painter.first++;
  for (painter.end = painter.first; painter.end < last && painter.end->key.panel == panel->index;)
    painter.end++;
  switch (self->options.mark)
    {
    case WG_MARK_LINE:
      draw_lines (&painter);
      break;
    case WG_MARK_POINT:
      for (const WgPlotDatum *datum = painter.first; datum < painter.end; datum++)
        draw_point (&painter, datum, 1, TRUE);
      break;
    case WG_MARK_BAR:
    case WG_MARK_STACK:
      draw_bars (&painter);
      break;
    case WG_MARK_BOX:
      draw_boxes (&painter);
      break;
    case WG_MARK_CELL:
      draw_cells (&painter);
      break;
    }
  draw_reference_lines (&painter);
}
