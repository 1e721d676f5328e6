/* Layout of the protection plan: a summary, the curve, and the ranked list beside or below it. */
#include <glib/gi18n.h>

#include "charts/plot/marks.h"
#include "charts/types/protection/protection-private.h"
#include "model/analysis/glossary.h"
#include "model/base/number-format.h"
#include "model/gpu/dimension-registry.h"

#define MAX_CURVE_POINTS 400
/* In an export with show=auto, a longer list is omitted. */
#define MAX_AUTOMATIC_ROWS 25
#define CURVE_WIDTH_FRACTION 0.42
/* The following constants are in multiples of the font size. */
#define MIN_WIDTH_FOR_COLUMNS 38.0
#define MIN_EXPORT_WIDTH_FOR_COLUMNS 52.0
#define MIN_CURVE_HEIGHT 11.0
#define MIN_HEIGHT_FOR_TITLES 9.0
#define MAX_CURVE_WIDTH 34.0
#define ROW_HEIGHT 1.6
#define COST_WIDTH 3.8
#define LIST_SCALE 0.92

/* Returns the height of the summary, which is drawn at the top of @area. A low area has only the headline. */
static double
draw_summary (const WgProtection *self, WgScene *scene, WgRect area)
{
  guint n_steps = wg_protection_count_steps (self);
  g_autofree char *headline = wg_protection_format_headline (self, n_steps);
  g_autofree char *details = wg_protection_format_details (self, n_steps);
  WgTextStyle style = wg_scene_get_text_style (scene, WG_FACE_BOLD, 1, scene->theme.text, WG_ALIGN_START);
  double height;

  style.max_width = area.width;
  height = wg_scene_add_paragraph (scene, area.x, area.y, headline, &style);
  if (area.height > 0 && area.height < MIN_CURVE_HEIGHT * scene->theme.font_size)
    return height;
  style = wg_scene_get_text_style (scene, WG_FACE_REGULAR, LIST_SCALE, scene->theme.dim_text, WG_ALIGN_START);
  style.max_width = area.width;
  return height + wg_scene_add_paragraph (scene, area.x, area.y + height, details, &style);
}

static WgPoint
get_step_point (const WgProtectionStep *step)
{
  return (WgPoint){ 100 * step->cumulative_cost, 100 * step->coverage };
}

/* Draws the last step within each of MAX_CURVE_POINTS budgets, so that the time is independent of the step
 * count. */
static void
draw_coverage (const WgProtectionPlan *plan, WgScene *scene, const WgPlot *plot)
{
  WgPoint points[MAX_CURVE_POINTS + 3] = { { 0 } };
  WgInterval intervals[G_N_ELEMENTS (points)] = { { 0 } };
  guint count = 1, previous_n_steps = 0;

  for (guint i = 0; i <= MAX_CURVE_POINTS + 1; i++)
    {
      guint n_steps = i <= MAX_CURVE_POINTS
                          ? wg_protection_plan_count_steps (plan, (double) i / MAX_CURVE_POINTS)
                          : plan->n_steps;

      if (n_steps == previous_n_steps)
        continue;
      points[count] = get_step_point (&plan->steps[n_steps - 1]);
      intervals[count++] = (WgInterval){ 100 * plan->steps[n_steps - 1].interval.low,
                                         100 * plan->steps[n_steps - 1].interval.high };
      previous_n_steps = n_steps;
    }
  wg_draw_error_band (scene, plot, points, intervals, count, (scene->theme.accent & 0xffffff00) | 0x38);
  wg_draw_line (scene, plot,
                (WgPoint[]){ points[0], { 100, plan->unsampled_fraction > 0 ? 100 : points[count - 1].y } },
                2, scene->theme.dim_text, WG_DASH_DASHED);
  wg_draw_line (scene, plot, points, count, scene->theme.accent, WG_DASH_SOLID);
}

static void
draw_curve (WgProtection *self, WgScene *scene, WgRect bounds)
{
  g_autofree char *cost_title = g_strdup_printf (_ ("Cost: %s"), self->cost_label);
  WgPlot plot = { .x = { { 0, 100 }, "%", .has_exact_range = TRUE },
                  .y = { { 0, 100 }, "%", .has_exact_range = TRUE } };
  guint n_steps = wg_protection_count_steps (self);

  if (scene->is_export || bounds.height >= MIN_HEIGHT_FOR_TITLES * scene->theme.font_size)
    {
      plot.x.title = cost_title;
      plot.y.title = wg_outcome_rate_get_coverage_label (self->rate);
    }
  wg_plot_lay_out (&plot, scene, bounds);
  wg_plot_draw_axes (&plot, scene);
  draw_coverage (self->plan, scene, &plot);
  wg_draw_reference_line (scene, &plot.x.scale, (WgBand){ plot.area.y, plot.area.height },
                          wg_protection_get_budget (self), scene->theme.text, WG_DASH_DOTTED);
  if (n_steps > 0)
    wg_draw_point (scene, &plot, get_step_point (&self->plan->steps[n_steps - 1]), WG_MARKER_CIRCLE,
                   scene->theme.accent);
  wg_scene_add_region (scene, (WgRegion){ WG_PROTECTION_CURVE, 0, plot.area });
  self->cost_scale = plot.x.scale;
}

static const char *
get_rate_label (const WgProtection *self)
{
  return wg_metric_get_label (&wg_study_find_metric (self->chart.study, self->rate->metric)->metric);
}

/* Draws the @cells name, code, cost and rate of a row at the top of @area, and returns its height. An export
 * wraps the item, and the screen ellipsizes it. */
static double
draw_cells (const WgProtection *self, WgScene *scene, WgRect area, const char *const *cells, WgFace face,
            WgColor color)
{
  double em = scene->theme.font_size, row_height = round (ROW_HEIGHT * em), middle = area.y + row_height / 2;
  WgTextStyle style = wg_scene_get_text_style (scene, WG_FACE_BOLD, LIST_SCALE, color, WG_ALIGN_END);
  double rate_width = MAX (wg_text_measure (style.font, get_rate_label (self)) + 0.8 * em, COST_WIDTH * em);
  double left = area.x + 0.3 * em, right = area.x + area.width - 0.3 * em, height = row_height;
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  style.font.face = face == WG_FACE_BOLD ? WG_FACE_BOLD : WG_FACE_REGULAR;
  wg_scene_add_text (scene, right - rate_width, middle, cells[2], &style);
  wg_scene_add_text (scene, right, middle, cells[3], &style);
  style.font.face = face;
  style.align = WG_ALIGN_START;
  style.max_width = MAX (area.width - rate_width - (COST_WIDTH + 0.6) * em, em);
  /* Wrapped code is indented after a short name. */
  if (cells[1][0] != '\0' && wg_text_measure (style.font, cells[0]) < style.max_width / 3)
    {
      double indent = wg_scene_add_text (scene, left, middle, cells[0], &style) + 0.7 * em;

      left += indent;
      style.max_width -= indent;
      text = g_strdup (cells[1]);
    }
  else
    text = g_strchomp (g_strjoin ("  ", cells[0], cells[1], NULL));
  lines = scene->is_export ? wg_text_wrap (style.font, text, style.max_width)
                           : g_strdupv ((char *[]){ text, NULL });
  for (guint i = 0; lines[i] != NULL; i++)
    {
      height = row_height + i * round (1.2 * em);
      wg_scene_add_text (scene, left, middle + height - row_height, lines[i], &style);
    }
  return height;
}

static double
draw_header (const WgProtection *self, WgScene *scene, WgRect area)
{
  const char *label = wg_dimension_get_label (wg_protection_get_item_dimension (self));
  g_autofree char *heading = g_strdup_printf (_ ("Protect, by %s"), label);

  return draw_cells (self, scene, area, WG_NAMES (heading, "", _ ("Cost"), get_rate_label (self)),
                     WG_FACE_BOLD, scene->theme.dim_text);
}

static double
draw_step (const WgProtection *self, WgScene *scene, WgRect area, guint index, WgColor color)
{
  const WgProtectionStep *step = &self->plan->steps[index];
  g_autofree char *name = wg_protection_format_item (self, step->item);
  g_autofree char *code = wg_protection_get_code (self, step->item);
  g_autofree char *cost = wg_protection_format_fraction (step->cost / self->plan->total_cost);
  g_autofree char *rate = wg_format_quantity (
      100 * wg_outcomes_get_rate (&self->outcomes[step->item], self->rate->severities), "%");

  return draw_cells (self, scene, area, WG_NAMES (name, code != NULL ? code : "", cost, rate),
                     WG_FACE_REGULAR, color);
}

/* Draws the visible rows of all steps, and marks those within the budget. */
static void
draw_scrolled_list (WgProtection *self, WgScene *scene, WgRect area)
{
  WgChart *chart = &self->chart;
  const WgTheme *theme = &scene->theme;
  const WgPredicate *predicate = wg_chart_get_own_predicate (chart);
  double row_height = draw_header (self, scene, area);
  guint n_visible = MAX (area.height / row_height - 1, 1), n_protected = wg_protection_count_steps (self),
        first;

  if (predicate != NULL && !g_strv_equal (predicate->dimensions, self->item_dimensions))
    predicate = NULL;
  wg_chart_set_scroll_range (chart, self->plan->n_sampled_steps * row_height, n_visible * row_height);
  first = round (chart->scroll_offset / row_height);
  for (guint i = first; i < MIN (first + n_visible, self->plan->n_sampled_steps); i++)
    {
      WgRect row = { area.x, area.y + (i - first + 1) * row_height, area.width, row_height };

      if (predicate != NULL
          && wg_predicate_matches (predicate, wg_tuples_get (self->items, self->plan->steps[i].item)))
        wg_scene_add_rect (scene, row, 0, WG_FILL (theme->selection));
      if (i < n_protected)
        wg_scene_add_rect (scene, (WgRect){ row.x - 3, row.y, 3, row.height }, 0, WG_FILL (theme->accent));
      draw_step (self, scene, row, i, i < n_protected ? theme->text : theme->dim_text);
      wg_scene_add_region (scene, (WgRegion){ WG_PROTECTION_STEP, i, row });
    }
}

/* Returns a scene with the rows within the budget, as far as @max_height allows. */
static WgScene *
lay_out_export_list (const WgProtection *self, const WgScene *scene, double width, double max_height)
{
  WgScene *list = wg_scene_new (&scene->theme, width, 0);
  guint n_steps = wg_protection_count_steps (self);

  list->is_export = TRUE;
  list->height = draw_header (self, list, (WgRect){ 0, 0, width });
  for (guint i = 0; i < n_steps && list->n_omitted_items == 0; i++)
    {
      guint n_shapes = list->shapes->len;
      double height = draw_step (self, list, (WgRect){ 0, list->height, width }, i, scene->theme.text);

      if (list->height + height <= max_height)
        list->height += height;
      else
        {
          g_array_set_size (list->shapes, n_shapes);
          list->n_omitted_items = n_steps - i;
        }
    }
  return list;
}

static double
get_curve_width (const WgScene *scene, WgRect area)
{
  return round (MIN (CURVE_WIDTH_FRACTION * area.width, MAX_CURVE_WIDTH * scene->theme.font_size));
}

static void
draw_summary_and_curve (WgProtection *self, WgScene *scene, WgRect area)
{
  double top = draw_summary (self, scene, area) + 0.5 * scene->theme.font_size;

  if (area.height - top >= 3 * scene->theme.font_size)
    draw_curve (self, scene, (WgRect){ area.x, area.y + top, area.width, area.height - top });
  else
    scene->n_omitted_items++;
}

static void
lay_out_for_screen (WgProtection *self, WgScene *scene, WgRect area, const char *form)
{
  double em = scene->theme.font_size, top;

  if (g_str_equal (form, "list"))
    top = draw_summary (self, scene, area);
  else if (g_str_equal (form, "curve")
           || (scene->width < MIN_WIDTH_FOR_COLUMNS * em && area.height < 2 * MIN_CURVE_HEIGHT * em))
    {
      wg_chart_set_scroll_range (&self->chart, 0, 0);
      draw_summary_and_curve (self, scene, area);
      return;
    }
  else if (scene->width < MIN_WIDTH_FOR_COLUMNS * em)
    draw_summary_and_curve (self, scene,
                            (WgRect){ area.x, area.y, area.width, top = round (0.6 * area.height) });
  else
    {
      double curve_width = get_curve_width (scene, area);

      draw_summary_and_curve (self, scene, (WgRect){ area.x, area.y, curve_width, area.height });
      area.x += curve_width + em;
      area.width -= curve_width + em;
      top = 0;
    }
  draw_scrolled_list (self, scene, (WgRect){ area.x, area.y + top, area.width, area.height - top });
}

static void
lay_out_for_export (WgProtection *self, WgScene *scene, WgRect area, const char *form)
{
  double em = scene->theme.font_size;
  gboolean has_curve = !g_str_equal (form, "list"), is_automatic = g_str_equal (form, "auto");
  gboolean has_columns = has_curve && scene->width >= MIN_EXPORT_WIDTH_FOR_COLUMNS * em;
  double list_x = has_columns ? get_curve_width (scene, area) + em : 0;
  double max_height = scene->height > 0 ? area.height : INFINITY;
  double reserved_height = has_columns ? 0
                           : has_curve ? (MIN_CURVE_HEIGHT + 3) * em
                                       : draw_summary (self, scene, area);
  guint n_steps = wg_protection_count_steps (self);
  g_autoptr (WgScene) list = NULL;
  double curve_height;

  if (!g_str_equal (form, "curve") && (!is_automatic || (n_steps > 0 && n_steps <= MAX_AUTOMATIC_ROWS)))
    list = lay_out_export_list (self, scene, area.width - list_x, max_height - reserved_height);
  if (list != NULL && is_automatic && list->n_omitted_items > 0)
    g_clear_pointer (&list, wg_scene_free);
  if (list != NULL && has_columns)
    area.width = list_x - em;

  curve_height = has_curve ? round (CLAMP (0.62 * area.width + 3 * em, 16 * em, 32 * em)) : reserved_height;
  if (has_curve && scene->height > 0)
    curve_height = area.height - (list != NULL && !has_columns ? list->height : 0);
  if (has_curve)
    draw_summary_and_curve (self, scene, (WgRect){ area.x, area.y, area.width, curve_height });
  if (list != NULL)
    {
      wg_scene_append (scene, list, (WgPoint){ area.x + list_x, area.y + (has_columns ? 0 : curve_height) });
      scene->n_omitted_items += list->n_omitted_items;
      curve_height = has_columns ? MAX (curve_height, list->height) : curve_height + list->height;
    }
  if (scene->height == 0)
    scene->height = ceil (curve_height + 2 * area.y);
}

void
wg_protection_lay_out (WgChart *chart, WgScene *scene)
{
  double em = scene->theme.font_size, margin = round (0.3 * em);
  WgRect area = { em, margin, scene->width - 1.6 * em, scene->height - 2 * margin };
  const char *form = wg_chart_find_option (chart, "show")->value;

  if (scene->is_export || scene->height == 0)
    lay_out_for_export ((WgProtection *) chart, scene, area, form);
  else
    lay_out_for_screen ((WgProtection *) chart, scene, area, form);
}
