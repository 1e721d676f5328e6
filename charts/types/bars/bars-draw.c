/* Draws the visible bars. */
#include <glib/gi18n.h>

#include "charts/core/rates.h"
#include "charts/plot/category-labels.h"
#include "charts/plot/legend.h"
#include "charts/plot/marks.h"
#include "charts/types/bars/bars-geometry.h"
#include "model/base/number-format.h"
#include "model/base/statistics.h"

/* As a fraction of the slot height. */
#define THICKNESS 0.68
#define CLUSTERED_THICKNESS 0.84
/* In em. */
#define MAX_THICKNESS 9

static WgTextStyle
get_text_style (const WgBarGeometry *geometry, WgFace face, WgColor color, WgAlign align, double max_width)
{
  WgTextStyle style = wg_scene_get_text_style (geometry->scene, face, WG_BAR_TEXT_SCALE, color, align);

  style.max_width = MAX (max_width, 1);
  style.ellipsize_middle = TRUE;
  return style;
}

static void
add_region (const WgBarGeometry *geometry, WgBarRegion kind, guint index, WgRect box)
{
  double top = MAX (box.y, geometry->top), bottom = MIN (box.y + box.height, geometry->bottom);

  if (bottom > top)
    wg_scene_add_region (geometry->scene, (WgRegion){ kind, index, { box.x, top, box.width, bottom - top } });
}

/* An outcome rate uses the color of its outcome. */
static WgFill
get_bar_fill (const WgBarData *data, const WgScene *scene, guint metric, guint series, gboolean is_dimmed)
{
  guint index = data->series.name != NULL ? series : wg_bars_is_colored_by_metric (data) ? metric : 0;
  const WgOutcomeRate *rate = data->series.name == NULL
                                  ? wg_outcome_rate_find (wg_bars_get_metric (data, metric)->metric.name)
                                  : NULL;

  if (rate != NULL && rate->color_severity < WG_N_SEVERITIES)
    return wg_scene_get_severity_fill (scene, rate->color_severity, is_dimmed);
  return wg_scene_get_series_fill (scene, index, is_dimmed);
}

/* Returns the legend height. */
static double
draw_legend (const WgBars *self, WgScene *scene)
{
  const WgBarData *data = &self->data;
  guint entry_count = data->series.name != NULL             ? data->series_keys->length
                      : wg_bars_is_colored_by_metric (data) ? data->metrics->len
                                                            : 0;
  double em = scene->theme.font_size;
  WgRect area = { 0.9 * em, 0, scene->width - 1.9 * em, scene->height / 4 };
  WgLegendEntry entries[WG_MAX_SERIES];

  for (guint i = 0; i < entry_count; i++)
    entries[i] =
        (WgLegendEntry){ wg_bars_get_series_label (self, i), get_bar_fill (data, scene, i, i, FALSE), i };
  if (data->series.name != NULL && !wg_facet_has_name (&data->series, WG_DIMENSION_RUN))
    area = wg_legend_draw_title (scene, area, data->series.label);
  return wg_legend_draw_bounded (scene, area, entries, entry_count, WG_REGION_SERIES);
}

/* Covers the grid lines inside @box, so that they do not cross its text. */
static void
hide_grid (const WgBarGeometry *geometry, const WgAxis *axis, WgRect box)
{
  for (guint i = 0; i < axis->n_ticks; i++)
    {
      double x = round (wg_scale_to_position (&axis->scale, axis->ticks[i]));

      if (x >= box.x - 1 && x <= box.x + box.width)
        wg_scene_add_rect (geometry->scene, (WgRect){ x - 1, box.y, 3, box.height }, 0,
                           WG_FILL (geometry->scene->theme.background));
    }
}

/* Draws @text only if it fits: a number is never ellipsized, and the tooltip has it. Returns the x coordinate
 * of its end. */
static double
draw_value_label (const WgBarGeometry *geometry, const WgBarPanel *panel, WgPoint position, const char *text,
                  WgFace face, WgColor color)
{
  WgTextStyle style =
      wg_scene_get_text_style (geometry->scene, face, WG_BAR_TEXT_SCALE, color, WG_ALIGN_START);
  double x = position.x + 0.4 * geometry->em,
         width = text != NULL ? wg_text_measure (style.font, text) : INFINITY;

  if (x + width > panel->right + 0.8 * geometry->em)
    return G_MAXDOUBLE;
  hide_grid (geometry, &panel->axis, (WgRect){ x, position.y - geometry->em / 2, width, geometry->em });
  return x + wg_scene_add_text (geometry->scene, x, position.y, text, &style);
}

/* Draws @bar in the band of @stack, and as a segment of it if the chart is stacked. Returns its bounding box.
 */
static WgRect
draw_bar (const WgBarGeometry *geometry, const WgBarPanel *panel, const WgBar *bar, WgStack *stack)
{
  const WgBarData *data = geometry->data;
  const WgTheme *theme = &geometry->scene->theme;
  gboolean is_selected =
      geometry->highlight != NULL && wg_bars_is_selected (data, geometry->highlight, bar->row, bar->series);
  gboolean is_small_sample =
      wg_bars_get_metric (data, bar->metric)->is_rate && wg_sample_is_small (bar->sample_size);
  gboolean is_dimmed = geometry->highlight != NULL ? !is_selected : is_small_sample;
  gboolean is_other =
      wg_bars_get_row (data, bar->row)->n_omitted > 0 && !wg_bars_is_clustered (data) && !data->is_stacked;
  WgFill fill = is_other ? WG_FILL (wg_color_mix (theme->text, theme->background, is_dimmed ? 0.85 : 0.6))
                         : get_bar_fill (data, geometry->scene, bar->metric, bar->series, is_dimmed);
  g_autofree char *value = NULL, *annotation = NULL, *launch_mean = NULL;
  WgTextStyle value_style = wg_scene_get_text_style (
      geometry->scene, is_selected ? WG_FACE_BOLD : WG_FACE_REGULAR, WG_BAR_TEXT_SCALE,
      is_small_sample ? theme->dim_text : theme->text, WG_ALIGN_END);
  WgRect box;
  WgPoint end;

  if (data->is_stacked)
    return wg_stack_draw_segment (stack, geometry->scene, bar->value, fill);
  box = wg_draw_bar (geometry->scene, stack->scale, stack->band, bar->value, fill);
  end = (WgPoint){ box.x + box.width, wg_band_get_center (stack->band) };
  if (bar->low < bar->high)
    {
      WgRect error_bar = wg_draw_error_bar (
          geometry->scene, stack->scale, end.y, (WgInterval){ bar->low, bar->high }, 0.2 * geometry->em,
          wg_color_mix (theme->text, theme->background, is_dimmed ? 0.6 : 0.2));

      end.x = fmax (end.x, error_bar.x + error_bar.width);
    }
  value = wg_format_quantity (bar->value, panel->axis.unit);
  annotation = wg_bars_format_annotation (data, bar);
  launch_mean = wg_bars_format_launch_mean (data, bar);
  if (panel->value_column_right > 0)
    wg_scene_add_text (geometry->scene, panel->value_column_right, end.y, value, &value_style);
  else if (!(bar->low < bar->high))
    end.x = draw_value_label (geometry, panel, end, value, value_style.font.face, value_style.color);
  end.x = draw_value_label (geometry, panel, end, annotation, WG_FACE_REGULAR, theme->dim_text);
  end.x += 0.4 * geometry->em;
  draw_value_label (geometry, panel, end, launch_mean, WG_FACE_REGULAR, theme->dim_text);
  return box;
}

static void
draw_row_panel (const WgBarGeometry *geometry, guint panel_index, const WgBarRow *row, double y)
{
  const WgBarData *data = geometry->data;
  const WgBarPanel *panel = &geometry->panels[panel_index];
  double thickness = wg_bars_is_clustered (data) ? CLUSTERED_THICKNESS : THICKNESS, sum = NAN;
  WgStack stack = { &panel->axis.scale, .min_length = 1 };

  for (guint i = row->first_bar; i < row->first_bar + row->n_bars; i++)
    {
      const WgBar *bar = wg_bars_get_bar (data, i);
      WgRect box;

      if (wg_bars_get_metric (data, bar->metric)->panel != panel_index)
        continue;
      stack.band =
          wg_band_shrink ((WgBand){ y, geometry->slot_height }, thickness, MAX_THICKNESS * geometry->em);
      box = draw_bar (geometry, panel, bar, &stack);
      if (row->n_bars > 1)
        add_region (geometry, WG_REGION_BAR, i,
                    data->is_stacked
                        ? (WgRect){ box.x, y, box.width, geometry->slot_height }
                        : (WgRect){ panel->left, y, panel->right - panel->left, geometry->slot_height });
      if (!data->is_stacked)
        y += geometry->slot_height;
      else if (isfinite (bar->value))
        sum = isnan (sum) ? bar->value : sum + bar->value;
    }
  if (data->is_stacked)
    {
      g_autofree char *total = wg_format_quantity (sum, panel->axis.unit);

      draw_value_label (geometry, panel,
                        (WgPoint){ round (wg_scale_to_clamped_position (stack.scale, 0)) + stack.lengths[0],
                                   y + geometry->slot_height / 2 },
                        total, WG_FACE_REGULAR, geometry->scene->theme.text);
    }
}

static void
draw_expander (const WgBarGeometry *geometry, const WgBarRow *group, double y)
{
  double size = 0.26 * geometry->em, x = geometry->group_left - 0.7 * geometry->em;
  WgPoint down_arrow[] = { { x - size, y - size / 2 }, { x, y + size / 2 }, { x + size, y - size / 2 } };
  WgPoint right_arrow[] = { { x - size / 2, y - size }, { x + size / 2, y }, { x - size / 2, y + size } };

  wg_scene_add_line (geometry->scene, group->is_expanded ? down_arrow : right_arrow, 3, 1.4,
                     geometry->scene->theme.dim_text, WG_DASH_SOLID);
}

/* Draws the label in the slot at @y, no further than @right. Returns the x coordinate of its end. */
static double
draw_group_label (const WgBarGeometry *geometry, guint row_index, double y, double right)
{
  const WgBarRow *group = wg_bars_get_row (geometry->data, row_index);
  WgTextStyle style = get_text_style (geometry, WG_FACE_BOLD, geometry->scene->theme.text, WG_ALIGN_START,
                                      right - geometry->group_left);
  double width = wg_scene_add_text (geometry->scene, geometry->group_left, y + geometry->slot_height / 2,
                                    wg_bar_geometry_get_label (geometry, row_index), &style);

  if (geometry->data->can_collapse && group->n_members > 1 && !geometry->scene->is_export)
    {
      draw_expander (geometry, group, y + geometry->slot_height / 2);
      add_region (geometry, WG_REGION_EXPANDER, row_index,
                  (WgRect){ 0, y, geometry->group_left - 2, geometry->slot_height });
    }
  if (group->is_expanded && group->n_members > 1)
    add_region (geometry, WG_REGION_ROW, row_index,
                (WgRect){ geometry->group_left - 2, y, width + 4, geometry->slot_height });
  return geometry->group_left + width;
}

/* The label of an expanded group stays visible while one of its rows is visible. @line is the first visible
 * row. */
static void
draw_expanded_group (const WgBarGeometry *geometry, guint line)
{
  const WgBarRow *row = wg_bar_geometry_get_row (geometry, line);
  gboolean has_next_member =
      line + 1 < geometry->lines->len && wg_bar_geometry_get_row (geometry, line + 1)->group == row->group;
  double y = wg_bar_geometry_get_y (geometry, line) + (row->n_slots - 1) * geometry->slot_height / 2;
  double sticky_y = MAX (y - geometry->has_headings * geometry->slot_height, geometry->top);

  draw_group_label (geometry, row->group, has_next_member ? sticky_y : MIN (sticky_y, y),
                    geometry->has_headings ? geometry->scene->width - geometry->em : geometry->group_right);
}

/* A group with one line shares the label column with @label. Returns the minimum x coordinate for @label. */
static double
draw_single_line_group (const WgBarGeometry *geometry, const WgBarRow *row, const char *label, double y)
{
  WgFont font = { WG_FACE_REGULAR, WG_BAR_TEXT_SCALE * geometry->em, geometry->scene->theme.font_family };
  g_autofree char *fitted = wg_text_ellipsize (
      font, label, geometry->label_right - geometry->group_right - 0.5 * geometry->em, TRUE);
  double label_width = label[0] != '\0' ? wg_text_measure (font, fitted) + 0.5 * geometry->em : 0;

  if (geometry->has_headings)
    label_width =
        fmin (label_width, fmax ((geometry->label_right - geometry->group_left) / 4, 3.7 * geometry->em));
  return draw_group_label (geometry, row->group, y + (row->n_slots - 1) * geometry->slot_height / 2,
                           geometry->label_right - label_width)
         + 0.5 * geometry->em;
}

/* At a physical size, a long label is wrapped if its lines fit in @band. Otherwise it is ellipsized. */
static void
draw_row_label (const WgBarGeometry *geometry, const char *label, WgBand band, const WgTextStyle *style)
{
  g_auto (GStrv) lines =
      geometry->scene->has_physical_size ? wg_wrap_label (style->font, label, style->max_width) : NULL;
  double line_height = WG_BAR_LINE_HEIGHT * geometry->em;
  guint n_lines =
      lines != NULL && g_strv_length (lines) * line_height <= band.size ? g_strv_length (lines) : 1;

  for (guint i = 0; i < n_lines; i++)
    wg_scene_add_text (geometry->scene, geometry->label_right,
                       wg_band_get_center (band) + (i - (n_lines - 1) / 2.0) * line_height,
                       n_lines > 1 ? lines[i] : label, style);
}

static void
draw_row (const WgBarGeometry *geometry, guint line)
{
  const WgBarData *data = geometry->data;
  const WgBarRow *row = wg_bar_geometry_get_row (geometry, line);
  gboolean has_groups = data->groups.name != NULL, is_member = wg_bar_geometry_is_member (geometry, line);
  double y = wg_bar_geometry_get_y (geometry, line), height = row->n_slots * geometry->slot_height;
  double left = is_member ? geometry->group_right + 0.4 * geometry->em : geometry->group_left - 2;
  g_autofree char *count_label =
      row->n_members > 0 ? g_strdup_printf (ngettext ("all %u", "all %u", row->n_members), row->n_members)
                         : NULL;
  const char *label =
      count_label != NULL ? count_label
      : row == wg_bars_get_row (data, row->group)
          ? "" /* the row "other" of the groups */
          : wg_bar_geometry_get_label (geometry, wg_bar_geometry_get_line (geometry, line)->row);
  double label_left = has_groups && !is_member ? draw_single_line_group (geometry, row, label, y) : left;
  WgTextStyle style = get_text_style (
      geometry, WG_FACE_REGULAR, has_groups ? geometry->scene->theme.dim_text : geometry->scene->theme.text,
      WG_ALIGN_END, geometry->label_right - label_left);

  if (is_member
      && (line == geometry->first_line || wg_bar_geometry_get_row (geometry, line - 1)->group != row->group))
    draw_expanded_group (geometry, line);
  /* The sticky group heading covers this row. */
  if (wg_bar_geometry_has_heading (geometry, line) && y < geometry->top + geometry->slot_height - 2)
    return;
  add_region (geometry, row->n_bars == 1 ? WG_REGION_BAR : WG_REGION_ROW,
              row->n_bars == 1 ? row->first_bar : wg_bar_geometry_get_line (geometry, line)->row,
              (WgRect){ left, y, geometry->scene->width - 0.3 * geometry->em - left, height });
  draw_row_label (geometry, label, (WgBand){ y, height }, &style);
  for (guint panel = 0; panel < data->n_panels; panel++)
    draw_row_panel (geometry, panel, row, y);
}

static void
draw_axis (const WgBarGeometry *geometry, guint panel_index)
{
  const WgBarPanel *panel = &geometry->panels[panel_index];
  /* These bounds keep the labels from overlapping those of the adjacent panel. */
  double left = geometry->data->n_panels == 1 ? 0.5 * geometry->em : panel->left - 0.5 * geometry->em;
  WgRect bounds = { left, 0, panel->right + 0.5 * geometry->em - left, geometry->scene->height };
  WgAxis axis = panel->axis;
  g_autofree char *title = wg_bars_format_axis_title (geometry->data, panel_index);
  g_autofree char *log_title = g_strdup_printf (_ ("%s (log scale)"), title);

  axis.title = axis.scale.type == WG_SCALE_LOG ? log_title : title;
  wg_axis_draw (&axis, geometry->scene,
                (WgRect){ axis.scale.from, geometry->top, axis.scale.to - axis.scale.from,
                          geometry->bottom - geometry->top },
                bounds);
}

static void
draw_truncation_note (const WgBarGeometry *geometry)
{
  WgTextStyle style = get_text_style (geometry, WG_FACE_REGULAR, geometry->scene->theme.dim_text,
                                      WG_ALIGN_START, geometry->scene->width - 2 * geometry->em);
  g_autofree char *first = wg_format_fixed (geometry->first_line + 1, 0),
                  *last = wg_format_fixed (geometry->end_line, 0),
                  *total = wg_format_fixed (geometry->lines->len, 0);
  g_autofree char *note = g_strdup_printf (_ ("Rows %1$s to %2$s of %3$s. The CSV export contains all rows."),
                                           first, last, total);

  wg_scene_add_text (geometry->scene, geometry->em, geometry->bottom + 3.6 * geometry->em, note, &style);
}

/* The note describes the visible lines, so a trial layout first determines which groups are collapsed. */
static char *
format_export_note (WgBarGeometry geometry)
{
  const WgScene *scene = geometry.scene;
  g_autoptr (WgScene) trial_scene = wg_scene_new (&scene->theme, scene->width, scene->height);

  trial_scene->is_export = TRUE;
  trial_scene->has_physical_size = scene->has_physical_size;
  geometry.scene = trial_scene;
  if (geometry.bars->data.can_collapse && geometry.bars->data.has_spread)
    wg_bar_geometry_measure (&geometry);
  return wg_bars_format_legend_note (&geometry.bars->data);
}

void
wg_bars_lay_out (WgChart *chart, WgScene *scene)
{
  WgBars *self = (WgBars *) chart;
  WgBarGeometry geometry = { self, .scene = scene, .top = draw_legend (self, scene) };
  g_autofree char *legend_note = scene->is_export ? format_export_note (geometry) : NULL;
  double em = scene->theme.font_size;

  if (legend_note != NULL)
    geometry.top +=
        wg_legend_draw_note (scene, (WgRect){ em, geometry.top, scene->width - 2 * em }, legend_note);
  geometry.top = round (geometry.top + 0.3 * em);
  wg_bar_geometry_measure (&geometry);
  for (guint panel = 0; panel < geometry.data->n_panels; panel++)
    draw_axis (&geometry, panel);
  wg_scene_begin_clip (scene, (WgRect){ 0, geometry.top, scene->width, geometry.bottom - geometry.top });
  for (guint line = geometry.first_line; line < geometry.end_line; line++)
    draw_row (&geometry, line);
  wg_scene_end_clip (scene);
  scene->n_omitted_items = geometry.lines->len - (geometry.end_line - geometry.first_line);
  if (scene->is_export && scene->n_omitted_items > 0)
    draw_truncation_note (&geometry);
}
