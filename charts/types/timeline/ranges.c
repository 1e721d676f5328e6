/* GPU time by range, operator and kernel template, as an expandable tree. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/core/kernel-label.h"
#include "charts/core/scope.h"
#include "charts/plot/marks.h"
#include "charts/types/timeline/breakdown.h"
#include "charts/types/timeline/ranks.h"
#include "charts/types/timeline/row-list.h"
#include "model/analysis/busy-time.h"
#include "model/analysis/range-tree.h"
#include "model/analysis/step-times.h"
#include "model/base/number-format.h"

/* By default, a node is expanded if it has this share of the GPU time. */
#define MIN_EXPANDED_SHARE 0.2
/* By default, a nested node with a smaller share is summarized, unless it is among the first siblings. */
#define MIN_LISTED_SHARE 0.05
#define MIN_LISTED_SIBLINGS 2
/* In em. */
#define INDENT 1.0
#define DURATION_WIDTH 4.8
#define SHARE_WIDTH 3.9
#define MAX_TEXT_WIDTH 48 /* of the label and the numbers together; the bar takes the rest */
#define MARGIN 0.8

typedef enum
{
  REGION_NODE,
  REGION_EXPANDER,
  REGION_SUMMARY, /* stands for the node with this index and its later siblings */
} RangesRegion;

typedef struct
{
  guint node;
  gboolean is_summary;
} Row;

typedef struct
{
  WgChart chart;
  WgRangeTree *tree;
  gboolean *is_expanded;      /* for each node */
  GArray *rows;               /* Row, in depth-first order */
  WgPredicate *predicate;     /* the own predicate for which @selected_durations is valid */
  double *selected_durations; /* for each node; NULL without @predicate */
} RangesChart;

static gboolean
is_available (const WgStudy *study)
{
  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_is_trace (wg_study_get_table (study, i)))
      return TRUE;
  return FALSE;
}

static const WgRangeNode *
get_node (const RangesChart *self, guint index)
{
  return wg_range_tree_get_node (self->tree, index);
}

static double
get_share (const RangesChart *self, guint index)
{
  return get_node (self, 0)->duration > 0 ? get_node (self, index)->duration / get_node (self, 0)->duration
                                          : 0;
}

/* Returns the node after @index in depth-first order, or 0 after the last. */
static guint
get_next_node (const RangesChart *self, guint index)
{
  if (get_node (self, index)->first_child != 0)
    return get_node (self, index)->first_child;
  while (index != 0 && get_node (self, index)->next_sibling == 0)
    index = get_node (self, index)->parent;
  return get_node (self, index)->next_sibling;
}

/* The option "toggled" lists the IDs of the expanders and summaries whose state differs from the default. */
static char *
format_toggle_id (const RangesChart *self, RangesRegion kind, guint index)
{
  return g_strdup_printf ("%c%08x.", kind == REGION_SUMMARY ? 's' : 'x', get_node (self, index)->id);
}

static gboolean
is_toggled (const RangesChart *self, RangesRegion kind, guint index)
{
  g_autofree char *id = format_toggle_id (self, kind, index);

  return strstr (wg_chart_find_option (&self->chart, "toggled")->value, id) != NULL;
}

/* Appends the rows of the descendants of @parent. */
static void
append_rows (RangesChart *self, guint parent, const char *mode)
{
  gboolean is_automatic = g_str_equal (mode, "auto"), can_summarize = is_automatic && parent != 0;

  for (guint i = get_node (self, parent)->first_child, position = 0; i != 0;
       i = get_node (self, i)->next_sibling, position++)
    {
      /* An operator is expanded only if it dominates, because its kernels rarely tell more than its name. */
      double min_share = get_node (self, i)->level == WG_TREE_LEVEL_RANGE ? MIN_EXPANDED_SHARE : 0.5;
      Row row = { i };

      if (can_summarize && position >= MIN_LISTED_SIBLINGS && get_share (self, i) < MIN_LISTED_SHARE
          && get_node (self, i)->next_sibling != 0)
        row.is_summary = can_summarize = !is_toggled (self, REGION_SUMMARY, i);
      g_array_append_val (self->rows, row);
      if (row.is_summary)
        return;
      self->is_expanded[i] = (g_str_equal (mode, "all") || (is_automatic && get_share (self, i) >= min_share))
                             != is_toggled (self, REGION_EXPANDER, i);
      if (self->is_expanded[i])
        append_rows (self, i, mode);
    }
}

static void
list_rows (RangesChart *self)
{
  g_array_set_size (self->rows, 0);
  append_rows (self, 0, wg_chart_find_option (&self->chart, "expand")->value);
}

static void
run_queries (WgChart *chart)
{
  RangesChart *self = (RangesChart *) chart;
  g_autoptr (WgSelection) scope =
      wg_chart_build_scope (chart, &(WgQuery){ wg_range_tree_dimensions, WG_NAMES (WG_METRIC_START),
                                               .table_flags = WG_TABLE_HAS_LAUNCHES });
  WgChartOption *expand =
      wg_chart_add_option (chart, "expand", _ ("Expand"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_MENU);

  wg_chart_option_add_value (expand, "auto", _ ("Largest"));
  wg_chart_option_add_value (expand, "all", _ ("All"));
  wg_chart_option_add_value (expand, "none", _ ("None"));
  wg_chart_resolve_option (chart, expand, "auto");
  wg_chart_resolve_option (
      chart, wg_chart_add_option (chart, "toggled", NULL, WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_HIDDEN),
      "");
  self->tree = wg_range_tree_new (
      chart->study, scope,
      wg_chart_add_flag_option (chart, "merge", _ ("Merge Numbered Ranges"), WG_OPTION_LOCATION_MENU, TRUE));
  self->is_expanded = g_new0 (gboolean, self->tree->nodes->len);
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  list_rows (self);
  chart->title = _ ("GPU time by range, operator and kernel");
  if (self->rows->len > 0 && !self->tree->has_level[WG_TREE_LEVEL_RANGE]
      && !self->tree->has_level[WG_TREE_LEVEL_OPERATOR])
    chart->heading = chart->title = _ ("GPU time by kernel");
  if (wg_study_has_ranks (chart->study))
    wg_chart_add_run_to_heading (
        chart, wg_get_default_partition_value (
                   chart->study, &(WgQuery){ .where = scope, .table_flags = WG_TABLE_HAS_LAUNCHES },
                   WG_DIMENSION_RUN));
  if (self->rows->len == 0)
    chart->message = _ ("No launch is in the selection");
}

static void
clear_selection (RangesChart *self)
{
  g_clear_pointer (&self->predicate, wg_predicate_unref);
  g_clear_pointer (&self->selected_durations, g_free);
}

static void
clear_results (WgChart *chart)
{
  RangesChart *self = (RangesChart *) chart;

  clear_selection (self);
  g_clear_pointer (&self->tree, wg_range_tree_free);
  g_clear_pointer (&self->is_expanded, g_free);
  g_clear_pointer (&self->rows, g_array_unref);
}

static void
update_selection (RangesChart *self)
{
  WgPredicate *predicate = (WgPredicate *) wg_chart_get_own_predicate (&self->chart);

  if (predicate == self->predicate)
    return;
  clear_selection (self);
  if (predicate != NULL)
    {
      self->predicate = wg_predicate_ref (predicate);
      self->selected_durations = wg_range_tree_sum_matching (self->tree, predicate);
    }
}

static const char *
get_node_label (const RangesChart *self, guint index)
{
  const WgRangeNode *node = get_node (self, index);

  return wg_chart_get_value_label (&self->chart, wg_range_tree_dimensions[node->level], node->name);
}

static void
draw_expander (WgScene *scene, WgPoint center, gboolean is_expanded)
{
  double size = 0.27 * scene->theme.font_size, x = center.x, y = center.y;

  wg_scene_add_polygon (
      scene,
      is_expanded ? (WgPoint[]){ { x - size, y - size / 2 }, { x + size, y - size / 2 }, { x, y + size } }
                  : (WgPoint[]){ { x - size / 2, y - size }, { x - size / 2, y + size }, { x + size, y } },
      3, scene->theme.dim_text);
}

typedef struct
{
  double duration, selected_duration;
  guint node_count;
} RowTotals;

static RowTotals
sum_row (const RangesChart *self, Row row)
{
  RowTotals totals = { 0 };

  for (guint i = row.node; i != 0; i = row.is_summary ? get_node (self, i)->next_sibling : 0)
    {
      totals.duration += get_node (self, i)->duration;
      totals.selected_duration +=
          self->predicate != NULL ? self->selected_durations[i] : get_node (self, i)->duration;
      totals.node_count++;
    }
  return totals;
}

static char *
format_row_label (const RangesChart *self, Row row, RowTotals totals)
{
  if (row.is_summary)
    return g_strdup_printf (ngettext ("%u more", "%u more", totals.node_count), totals.node_count);
  return g_strdup (get_node (self, row.node)->level == WG_TREE_LEVEL_TEMPLATE
                       ? wg_abbreviate_name (get_node_label (self, row.node))
                       : get_node_label (self, row.node));
}

/* The selected part is drawn over the dimmed whole. */
static void
draw_bar (WgScene *scene, WgRect bar, RowTotals totals)
{
  WgScale scale = { 0, totals.duration };
  WgBand band = { bar.y, bar.height };

  if (totals.duration <= 0)
    return;
  wg_scale_fit (&scale, bar, WG_HORIZONTAL);
  if (totals.selected_duration < totals.duration)
    wg_draw_bar (scene, &scale, band, totals.duration, wg_scene_get_series_fill (scene, 0, TRUE));
  wg_draw_bar (scene, &scale, band, totals.selected_duration, wg_scene_get_series_fill (scene, 0, FALSE));
}

static void
draw_row (const RangesChart *self, WgScene *scene, const WgRowList *list, guint position)
{
  Row row = g_array_index (self->rows, Row, position);
  RowTotals totals = sum_row (self, row);
  const WgRangeNode *node = get_node (self, row.node);
  WgRect box = wg_row_list_get_box (list, position);
  double em = scene->theme.font_size, middle = wg_rect_get_center (box).y, right = box.width - MARGIN * em;
  double bar_width = fmax (0.17 * box.width, box.width - MAX_TEXT_WIDTH * em);
  double bar_x = right - (SHARE_WIDTH + DURATION_WIDTH) * em - bar_width;
  double x = fmin (MARGIN * em + node->depth * INDENT * em, bar_x / 2);
  double share = totals.duration > 0 ? totals.duration / get_node (self, 0)->duration : 0;
  gboolean is_secondary = row.is_summary || (node->level == WG_TREE_LEVEL_TEMPLATE && node->depth > 1);
  WgTextStyle style = wg_scene_get_text_style (
      scene, node->level == WG_TREE_LEVEL_RANGE && !row.is_summary ? WG_FACE_BOLD : WG_FACE_REGULAR, 0.92,
      is_secondary ? scene->theme.dim_text : scene->theme.text, WG_ALIGN_START);
  WgTextStyle number_style =
      wg_scene_get_text_style (scene, WG_FACE_REGULAR, 0.92, scene->theme.text, WG_ALIGN_END);
  g_autofree char *label = format_row_label (self, row, totals);
  g_autofree char *duration = wg_format_quantity (totals.duration, "s");
  g_autofree char *percentage = wg_format_quantity (100 * share, "%");

  if (self->predicate != NULL && totals.selected_duration > 0 && totals.selected_duration >= totals.duration)
    wg_scene_add_rect (scene, box, 0, WG_FILL (scene->theme.selection));
  style.max_width = fmax (bar_x - x - 0.6 * em, 1);
  style.ellipsize_middle = TRUE;
  wg_row_list_add_text (list, scene, position, x, label, &style);
  draw_bar (scene,
            (WgRect){ bar_x, round (middle - 0.4 * em), fmax (bar_width * share, 1), round (0.8 * em) },
            totals);
  wg_row_list_add_text (list, scene, position, right - SHARE_WIDTH * em, duration, &number_style);
  wg_row_list_add_text (list, scene, position, right, percentage, &number_style);
  wg_row_list_add_region (list, scene,
                          (WgRegion){ row.is_summary ? REGION_SUMMARY : REGION_NODE, row.node, box });
  if (node->first_child == 0 || row.is_summary)
    return;
  draw_expander (scene, (WgPoint){ x - 0.6 * em, middle }, self->is_expanded[row.node]);
  wg_row_list_add_region (
      list, scene, (WgRegion){ REGION_EXPANDER, row.node, { x - 1.3 * em, box.y, 1.3 * em, box.height } });
}

static void
lay_out (WgChart *chart, WgScene *scene)
{
  RangesChart *self = (RangesChart *) chart;
  WgRowList list = wg_row_list_lay_out (chart, scene, 0, self->rows->len, 2 * scene->theme.font_size);

  update_selection (self);
  for (guint row = list.first; row < list.end; row++)
    draw_row (self, scene, &list, row);
}

static char *
get_tooltip (WgChart *chart, const WgRegion *region)
{
  RangesChart *self = (RangesChart *) chart;
  const WgRangeNode *node = get_node (self, region->index);
  const char *const levels[] = { _ ("Range"), _ ("Operator"), _ ("Kernel template") };
  g_autofree char *duration = wg_format_full (node->duration, "s");
  g_autofree char *share = wg_format_quantity (100 * get_share (self, region->index), "%");
  g_autofree char *count = wg_format_fixed (node->launch_count, 0);

  if (region->kind == REGION_SUMMARY)
    return g_strdup_printf (_ ("Show the rest of %s"), get_node_label (self, node->parent));
  if (region->kind == REGION_EXPANDER)
    return g_strdup_printf (self->is_expanded[region->index] ? _ ("Collapse %s") : _ ("Expand %s"),
                            get_node_label (self, region->index));
  return g_strdup_printf (ngettext ("%1$s\n%2$s with %3$s launch\n%4$s, %5$s of the GPU time",
                                    "%1$s\n%2$s with %3$s launches\n%4$s, %5$s of the GPU time",
                                    (gulong) node->launch_count),
                          get_node_label (self, region->index), levels[node->level], count, duration, share);
}

static gboolean
handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  RangesChart *self = (RangesChart *) chart;
  g_autoptr (GString) toggled_ids = NULL;
  g_autofree char *id = NULL;

  if (gesture->kind != WG_GESTURE_CLICK)
    return FALSE;
  if (gesture->region->kind == REGION_NODE)
    {
      response->predicate =
          wg_range_tree_create_predicate (self->tree, gesture->region->index, chart->type->selection_source);
      return TRUE;
    }
  toggled_ids = g_string_new (wg_chart_find_option (chart, "toggled")->value);
  id = format_toggle_id (self, gesture->region->kind, gesture->region->index);
  if (g_string_replace (toggled_ids, id, "", 0) == 0)
    g_string_append (toggled_ids, id);
  wg_chart_set_view_option (chart, "toggled", toggled_ids->len > 0 ? toggled_ids->str : NULL);
  list_rows (self);
  return TRUE;
}

/* Includes the collapsed nodes. */
static WgDataTable *
get_data_table (WgChart *chart)
{
  RangesChart *self = (RangesChart *) chart;
  const char *const levels[] = { WG_DIMENSION_RANGE, WG_DIMENSION_OPERATOR, WG_DIMENSION_TEMPLATE };
  WgDataTable *table =
      wg_data_table_new (WG_NAMES ("tree_depth", "level", "name", WG_METRIC_DURATION, WG_METRIC_LAUNCHES));

  for (guint i = get_node (self, 0)->first_child; i != 0; i = get_next_node (self, i))
    {
      wg_data_table_add_number (table, get_node (self, i)->depth);
      wg_data_table_add_text (table, levels[get_node (self, i)->level]);
      wg_data_table_add_value (table, get_node (self, i)->name);
      wg_data_table_add_number (table, wg_round_to_nanoseconds (get_node (self, i)->duration));
      wg_data_table_add_number (table, get_node (self, i)->launch_count);
    }
  return table;
}

const WgChartType wg_ranges_chart = {
  .name = "ranges",
  .heading = N_ ("GPU time by range"),
  .selection_source = "ranges",
  .page_area = "breakdown",
  .instance_size = sizeof (RangesChart),
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .lay_out = lay_out,
  .get_tooltip = get_tooltip,
  .handle_gesture = handle_gesture,
  .get_data_table = get_data_table,
};
