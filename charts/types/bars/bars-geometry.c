#include "charts/types/bars/bars-geometry.h"

#include "charts/plot/category-labels.h"
#include "model/base/number-format.h"

/* In em. */
#define MARGIN 0.9
#define MIN_SLOT_HEIGHT 1.15
#define DEFAULT_SLOT_HEIGHT 1.4
#define MAX_SCREEN_SLOT_HEIGHT 3.2
#define SHARE_WIDTH 3.4 /* of "62.1%" */
#define AXIS_HEIGHT 2.9
#define NOTE_HEIGHT 1.5
#define TICK_SPACING 3.8
#define COUNT_LABEL_WIDTH 3.2 /* of "all 189" */

#define MAX_TICKS 10
/* The slot height is at most the page height divided by this. */
#define MIN_PAGE_SLOTS 3
#define MAX_EXPORT_SLOTS 200
#define MAX_LABEL_LINES 4
#define MAX_LABEL_FRACTION 0.48
/* About MAX_SAMPLED_LABELS labels are sampled evenly, and the N_MEASURED_LABELS longest are measured. */
#define MAX_SAMPLED_LABELS 2000
#define N_MEASURED_LABELS 6
/* An error bar extends the axis by at most this factor, so that one slow launch does not shrink all bars. */
#define MAX_ERROR_BAR_FACTOR 1.5

static gboolean
is_line_selected (const WgBarGeometry *geometry, guint line)
{
  const WgBarRow *row = wg_bar_geometry_get_row (geometry, line);

  for (guint i = 0; i < row->n_bars; i++)
    if (wg_bars_is_selected (geometry->data, geometry->highlight,
                             wg_bar_geometry_get_line (geometry, line)->row,
                             wg_bars_get_bar (geometry->data, row->first_bar + i)->series))
      return TRUE;
  return FALSE;
}

/* Scrolls to a selection from another view, once per selection. */
static void
reveal_selection (WgBarGeometry *geometry, double page_height)
{
  WgBars *self = geometry->bars;
  double target_offset = NAN;

  if (wg_predicate_equal (geometry->highlight, self->data.revealed_predicate))
    return;
  g_clear_pointer (&self->data.revealed_predicate, wg_predicate_unref);
  self->data.revealed_predicate =
      geometry->highlight != NULL ? wg_predicate_ref ((WgPredicate *) geometry->highlight) : NULL;
  for (guint i = 0; i < geometry->lines->len && geometry->highlight != NULL; i++)
    if (is_line_selected (geometry, i))
      {
        double y = wg_bar_geometry_get_line (geometry, i)->top * geometry->slot_height;

        if (y + geometry->slot_height > self->chart.scroll_offset
            && y < self->chart.scroll_offset + page_height)
          return;
        target_offset = fmin (target_offset, y - page_height / 3);
      }
  if (!isnan (target_offset))
    self->chart.scroll_offset = target_offset;
}

/* An export contains only complete rows. */
static void
find_visible_lines (WgBarGeometry *geometry)
{
  gboolean is_export = geometry->scene->is_export;
  guint line_count = geometry->lines->len;

  for (guint end = line_count; geometry->first_line + 1 < end;)
    {
      guint middle = geometry->first_line + (end - geometry->first_line) / 2;

      if (wg_bar_geometry_get_y (geometry, middle) <= geometry->top)
        geometry->first_line = middle;
      else
        end = middle;
    }
  if (is_export)
    geometry->origin_y = geometry->top
                         + (wg_bar_geometry_has_heading (geometry, geometry->first_line)
                            - wg_bar_geometry_get_line (geometry, geometry->first_line)->top)
                               * geometry->slot_height;
  for (geometry->end_line = geometry->first_line + 1; geometry->end_line < line_count; geometry->end_line++)
    if (wg_bar_geometry_get_y (geometry, geometry->end_line)
            + (is_export
                   ? wg_bar_geometry_get_row (geometry, geometry->end_line)->n_slots * geometry->slot_height
                         - 1
                   : 1)
        > geometry->bottom)
      break;
}

/* Returns the slot height of a scene without a height, in em. At a physical size, it fits the wrapped labels
 * of ungrouped rows. */
static double
measure_natural_slot_height (const WgBarGeometry *geometry)
{
  const WgBarData *data = geometry->data;
  WgFont font =
      wg_scene_get_text_style (geometry->scene, WG_FACE_REGULAR, WG_BAR_TEXT_SCALE, 0, WG_ALIGN_END).font;
  double height = DEFAULT_SLOT_HEIGHT;

  if (!geometry->scene->has_physical_size || data->groups.name != NULL)
    return height;
  for (guint i = data->n_groups; i < MIN (data->all_rows->len, data->n_groups + MAX_EXPORT_SLOTS); i++)
    {
      g_auto (GStrv) lines = wg_wrap_label (font, wg_bar_geometry_get_label (geometry, i),
                                            geometry->label_right - geometry->group_left);
      guint n_lines = g_strv_length (lines);

      if (n_lines > 1 && n_lines <= MAX_LABEL_LINES)
        height = fmax (height, (DEFAULT_SLOT_HEIGHT + (n_lines - 1) * WG_BAR_LINE_HEIGHT)
                                   / MAX (wg_bars_get_row (data, i)->n_slots, 1));
    }
  return height;
}

static void
measure_heights (WgBarGeometry *geometry)
{
  WgChart *chart = &geometry->bars->chart;
  WgScene *scene = geometry->scene;
  double em = geometry->em, bottom_margin = AXIS_HEIGHT * em;
  double min_slot_height =
      (scene->height > 0 ? MIN_SLOT_HEIGHT : measure_natural_slot_height (geometry)) * em;
  double page_height = scene->height > 0 ? MAX (scene->height - geometry->top - bottom_margin, em)
                                         : MAX_EXPORT_SLOTS * min_slot_height;
  double extent, unused_height;

  wg_bars_lay_out_lines (geometry->bars, page_height / min_slot_height, geometry->has_headings);
  geometry->lines = geometry->data->lines;
  extent = geometry->data->extent;
  geometry->slot_height = extent * min_slot_height > page_height ? 1.3 * em
                          : scene->height > 0
                              ? fmax (page_height / fmax (extent, MIN_PAGE_SLOTS), min_slot_height)
                              : min_slot_height;
  if (!scene->is_export)
    geometry->slot_height = fmin (geometry->slot_height, MAX_SCREEN_SLOT_HEIGHT * em);
  extent *= geometry->slot_height;
  if (scene->is_export && extent > page_height + 0.5)
    {
      bottom_margin += NOTE_HEIGHT * em;
      page_height = MAX (page_height - NOTE_HEIGHT * em, em);
    }
  /* In an export, bars that do not fill the plot are centered vertically. */
  unused_height = scene->is_export && scene->height > 0 ? floor (fmax (page_height - extent, 0)) : 0;
  page_height = MIN (page_height, extent);

  /* An export starts at the same relative scroll position as the screen, regardless of its size. */
  if (scene->is_export)
    chart->scroll_offset =
        chart->scroll_extent > 0 ? chart->scroll_offset * extent / chart->scroll_extent : 0;
  else
    reveal_selection (geometry, page_height);
  wg_chart_set_scroll_range (chart, extent, page_height);
  geometry->origin_y = geometry->top - round (chart->scroll_offset);
  geometry->bottom = geometry->top + page_height;
  if (scene->height == 0)
    scene->height = ceil (geometry->bottom + bottom_margin);
  find_visible_lines (geometry);
  geometry->origin_y += floor (unused_height / 2);
  geometry->bottom += unused_height;
}

/* Returns the maximum label width of @count @rows. */
static double
measure_labels (const WgBarGeometry *geometry, const guint *rows, guint count, WgFont font)
{
  struct
  {
    const char *label;
    gsize length;
  } longest[N_MEASURED_LABELS] = { 0 };
  double width = 0;

  for (guint i = 0, shortest = 0; i < count; i += 1 + count / MAX_SAMPLED_LABELS)
    {
      const char *label = wg_bar_geometry_get_label (geometry, rows[i]);

      if (strlen (label) <= longest[shortest].length)
        continue;
      longest[shortest].label = label;
      longest[shortest].length = strlen (label);
      for (guint j = 0; j < N_MEASURED_LABELS; j++)
        shortest = longest[j].length < longest[shortest].length ? j : shortest;
    }
  for (guint i = 0; i < N_MEASURED_LABELS; i++)
    if (longest[i].label != NULL)
      {
        g_autofree char *fitted = wg_text_ellipsize (font, longest[i].label, geometry->scene->width, FALSE);

        width = fmax (width, ceil (wg_text_measure (font, fitted)) + 1);
      }
  return width;
}

/* Returns the label width of the groups within the limit. */
static double
measure_group_labels (const WgBarGeometry *geometry)
{
  const WgBarData *data = geometry->data;
  WgFont font = { WG_FACE_BOLD, WG_BAR_TEXT_SCALE * geometry->em, geometry->scene->theme.font_family };

  return fmax (measure_labels (geometry, data->display_order, data->n_displayed_groups, font),
               measure_labels (geometry, &data->other_row, data->n_displayed_groups < data->n_groups, font));
}

/* Returns the label width of the rows within the limit. Rows that are scrolled out of view or collapsed count
 * too, so that scrolling and expanding do not move the columns. */
static double
measure_row_labels (const WgBarGeometry *geometry)
{
  const WgBarData *data = geometry->data;
  WgFont font = { WG_FACE_REGULAR, WG_BAR_TEXT_SCALE * geometry->em, geometry->scene->theme.font_family };
  double width = 0;

  if (data->all_rows->len == wg_bars_count_ordered_rows (data))
    return measure_labels (geometry, data->display_order + data->n_groups, data->row_keys->length, font);
  for (guint i = 0; i < data->n_displayed_groups; i++)
    {
      const WgBarRow *group = wg_bars_get_row (data, data->display_order[i]);

      width = fmax (width, measure_labels (geometry, &wg_bars_get_member (data, group, 0),
                                           group->n_displayed_members, font));
      width = fmax (width, measure_labels (geometry, &group->other_row,
                                           group->n_displayed_members < group->n_members, font));
    }
  return width;
}

static void
measure_columns (WgBarGeometry *geometry)
{
  const WgBarData *data = geometry->data;
  double em = geometry->em, available_width = MAX_LABEL_FRACTION * geometry->scene->width - MARGIN * em;
  double group_width = measure_group_labels (geometry), row_width = measure_row_labels (geometry);
  double gap;

  row_width = fmax (row_width, data->can_collapse ? COUNT_LABEL_WIDTH * em : 0);
  gap = group_width > 0 && row_width > 0 ? 0.7 * em : 0;

  geometry->group_left = (MARGIN + (data->can_collapse && !geometry->scene->is_export ? 0.8 : 0)) * em;
  available_width -= gap + geometry->group_left - MARGIN * em;
  geometry->has_headings = data->can_collapse && group_width + row_width > 1.15 * available_width
                           && !wg_bars_is_clustered (data)
                           && (geometry->scene->height == 0 || geometry->scene->height > 12 * em);
  if (geometry->has_headings)
    {
      geometry->group_right = geometry->group_left;
      geometry->label_right = geometry->group_left + gap + available_width;
      return;
    }
  /* Each column gets up to half of @available_width, plus what the other does not use. */
  group_width = MIN (group_width, MAX (available_width / 2, available_width - row_width));
  row_width = MIN (row_width, available_width - group_width);
  geometry->group_right = geometry->group_left + group_width;
  geometry->label_right = geometry->group_right + gap + row_width;
}

static double
measure_value (const WgBarGeometry *geometry, double value, const char *unit)
{
  g_autofree char *text = wg_format_quantity (value, unit);

  return wg_text_measure (
      (WgFont){ WG_FACE_BOLD, WG_BAR_TEXT_SCALE * geometry->em, geometry->scene->theme.font_family }, text);
}

/* Returns the width of the value label of the longest bar, with its padding. */
static double
measure_value_label (const WgBarGeometry *geometry, const WgBarRange *range, const char *unit)
{
  /* A value slightly below a round number has more digits. */
  return fmax (measure_value (geometry, 0.987 * range->high, unit),
               measure_value (geometry, range->low, unit))
         + 0.8 * geometry->em;
}

static double
measure_value_column (const WgBarGeometry *geometry, guint panel_index, const char *unit)
{
  const WgBarData *data = geometry->data;
  double width = measure_value_label (geometry, &data->ranges[panel_index], unit);

  for (guint line = geometry->first_line; line < geometry->end_line; line++)
    {
      const WgBarRow *row = wg_bar_geometry_get_row (geometry, line);

      for (guint i = row->first_bar; i < row->first_bar + row->n_bars; i++)
        if (wg_bars_get_metric (data, wg_bars_get_bar (data, i)->metric)->panel == panel_index)
          width = fmax (width, measure_value (geometry, wg_bars_get_bar (data, i)->value, unit)
                                   + 0.5 * geometry->em);
    }
  return ceil (width);
}

static double
measure_annotation (const WgBarGeometry *geometry, const WgBarRange *range)
{
  const WgBarData *data = geometry->data;

  if (range->longest_bar != NULL && wg_bars_get_metric (data, range->longest_bar->metric)->is_rate)
    return (data->has_baseline ? 8 : 5) * geometry->em;
  return (data->has_baseline ? 6.4 : data->has_shares ? SHARE_WIDTH : 0) * geometry->em;
}

/* Returns the horizontal extent of the axis: the panel without the value labels and annotations that fit. */
static WgRect
reserve_label_space (WgBarGeometry *geometry, guint panel_index, const char *unit)
{
  const WgBarRange *range = &geometry->data->ranges[panel_index];
  WgBarPanel *panel = &geometry->panels[panel_index];
  WgRect area = { .x = panel->left, .width = panel->right - panel->left };
  double max_width = 0.6 * area.width, annotation_width = measure_annotation (geometry, range);
  double value_width = range->has_error_bars ? measure_value_column (geometry, panel_index, unit)
                                             : measure_value_label (geometry, range, unit);

  if (value_width > max_width)
    return area;
  area.width -= value_width + (value_width + annotation_width <= max_width ? annotation_width : 0);
  if (range->has_error_bars)
    {
      area.x += value_width;
      panel->value_column_right = area.x - 0.5 * geometry->em;
    }
  return area;
}

static void
measure_panel (WgBarGeometry *geometry, guint panel_index)
{
  const WgBarData *data = geometry->data;
  double left = geometry->label_right + 0.6 * geometry->em;
  double step = (geometry->scene->width - left + 0.5 * geometry->em) / data->n_panels;
  WgBarPanel *panel = &geometry->panels[panel_index];
  WgBarRange range = data->ranges[panel_index];
  WgAxis axis = { { fmin (range.low, fmax (range.error_bar_min, MAX_ERROR_BAR_FACTOR * range.low)),
                    fmax (range.high, fmin (range.error_bar_max, MAX_ERROR_BAR_FACTOR * range.high)) } };
  WgRect area;

  for (guint i = 0; i < data->metrics->len; i++)
    if (wg_bars_get_metric (data, i)->panel == panel_index)
      axis.unit = wg_metric_get_display_unit (&wg_bars_get_metric (data, i)->metric);
  if (data->is_log && range.high > 0)
    {
      axis.scale.type = WG_SCALE_LOG;
      /* Start below the smallest positive value, so that its bar has a nonzero length. */
      axis.scale.low = pow (10, floor (log10 (range.min_positive / 1.5)));
    }
  panel->left = round (left + panel_index * step);
  panel->right = panel->left + step - (0.5 + MARGIN) * geometry->em;
  area = reserve_label_space (geometry, panel_index, axis.unit);
  wg_scale_fit (&axis.scale, area, WG_HORIZONTAL);

  panel->axis = axis;
  panel->axis.has_exact_range = TRUE;
  wg_axis_compute_ticks (&panel->axis, fmax (TICK_SPACING * geometry->em, area.width / MAX_TICKS));
  if (panel->axis.n_ticks < 2)
    {
      panel->axis = axis;
      wg_axis_compute_ticks (&panel->axis, TICK_SPACING * geometry->em);
    }
}

void
wg_bar_geometry_measure (WgBarGeometry *geometry)
{
  geometry->data = &geometry->bars->data;
  geometry->em = geometry->scene->theme.font_size;
  geometry->highlight = wg_bars_get_highlight (geometry->bars);
  measure_columns (geometry);
  measure_heights (geometry);
  for (guint i = 0; i < geometry->data->n_panels; i++)
    measure_panel (geometry, i);
}
