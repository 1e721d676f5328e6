#include "charts/types/bars/metrics.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/core/kernel-label.h"
#include "charts/core/scope.h"
#include "charts/plot/marks.h"
#include "charts/types/bars/bars.h"
#include "model/analysis/catalog.h"
#include "model/analysis/glossary.h"
#include "model/base/number-format.h"
#include "model/query/record-view.h"
#include "model/query/scope-tables.h"

/* In em. */
#define ROW_HEIGHT 1.55
#define MIN_COLUMN_WIDTH 24
#define MAX_NATURAL_ROWS 60

typedef struct
{
  const WgCatalogEntry *entry;
  double value;
} MetricValue;

typedef struct
{
  WgChart chart;
  GArray *catalog;       /* cached per study */
  GArray *metric_values; /* MetricValue, ordered by group */
  const char *kernel_label;
  WgTableFlags table_flags; /* of the catalog: launches or, if the run has none, lines */
} MetricsChart;

#define get_metric_value(self, i) (&g_array_index ((self)->metric_values, MetricValue, i))

#define METRIC_TABLES (WG_TABLE_HAS_LAUNCHES | WG_TABLE_HAS_LINES)

/* Available only without injection records, whose charts occupy the same window area. */
static gboolean
is_available (const WgStudy *study)
{
  return wg_study_has_values (study, METRIC_TABLES, WG_DIMENSION_KERNEL)
         && wg_study_count_records (study, &wg_injections_schema) == 0;
}

/* Returns the row with the maximum value. A memory copy is returned only if there is no kernel. */
static guint
find_max_row (const WgResult *kernels)
{
  WgValue copy_value = wg_value_from_text ("copy");
  guint best_row = 0;

  for (guint row = 1; row < wg_result_get_row_count (kernels); row++)
    {
      int priority_difference = (wg_result_get_group (kernels, best_row)[1] == copy_value)
                                - (wg_result_get_group (kernels, row)[1] == copy_value);

      if (priority_difference > 0
          || (priority_difference == 0
              && (isnan (wg_result_get_value (kernels, 0, best_row))
                  || wg_result_get_value (kernels, 0, row) > wg_result_get_value (kernels, 0, best_row))))
        best_row = row;
    }
  return best_row;
}

static gboolean
is_listed (const WgCatalogEntry *entry)
{
  return entry->hidden_reason != WG_HIDDEN_REASON_AUXILIARY
         && !g_strv_contains (WG_NAMES (WG_METRIC_RECORDS, WG_METRIC_LAUNCHES, WG_METRIC_START), entry->name);
}

/* Sorts constant and zero metrics together with the other metrics of their group. */
static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  guint first_rank = wg_metric_get_rank (((const WgCatalogEntry *) a)->metric),
        second_rank = wg_metric_get_rank (((const WgCatalogEntry *) b)->metric);

  return (first_rank > second_rank) - (first_rank < second_rank);
}

static void
read_metrics (MetricsChart *self, const WgSelection *scope)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (WgResult) result = NULL;

  if (self->catalog == NULL)
    {
      self->catalog = wg_study_list_metrics (self->chart.study, self->table_flags);
      g_array_sort (self->catalog, compare_ranks);
    }
  for (guint i = 0; i < self->catalog->len; i++)
    g_ptr_array_add (names, (gpointer) wg_catalog_get_entry (self->catalog, i)->name);
  result =
      wg_query_run (&(WgQuery){ NULL, (const char *const *) names->pdata, scope,
                                self->table_flags == WG_TABLE_HAS_LAUNCHES ? WG_AGGREGATION_MODE_PER_LAUNCH
                                                                           : WG_AGGREGATION_MODE_DEFAULT,
                                self->table_flags },
                    self->chart.study);
  for (guint i = 0; i < self->catalog->len && wg_result_get_row_count (result) > 0; i++)
    if (is_listed (wg_catalog_get_entry (self->catalog, i)) && !isnan (wg_result_get_value (result, i, 0)))
      g_array_append_vals (
          self->metric_values,
          &(MetricValue){ wg_catalog_get_entry (self->catalog, i), wg_result_get_value (result, i, 0) }, 1);
}

static void
load_kernel (MetricsChart *self, WgSelection *scope, const WgResult *kernels, guint row)
{
  WgChart *chart = &self->chart;
  WgValue kernel = wg_result_get_group (kernels, row)[0];
  double launches = wg_result_get_value (kernels, 1, row);
  g_autofree char *count_text = wg_format_fixed (launches, 0);
  g_autofree char *title = NULL;

  self->kernel_label = wg_abbreviate_name (wg_chart_get_value_label (chart, WG_DIMENSION_KERNEL, kernel));
  title = g_strdup_printf (self->table_flags == WG_TABLE_HAS_LAUNCHES ? _ ("Metrics per launch of %s")
                                                                      : _ ("Metrics of %s"),
                           self->kernel_label);
  chart->title = wg_intern_text (title);
  if (self->table_flags != WG_TABLE_HAS_LAUNCHES)
    wg_chart_add_footnote (chart, _ ("Aggregated over the lines of the kernel"));
  else if (launches > 1)
    wg_chart_add_footnote (chart, _ ("Per launch, over %s launches"), count_text);
  g_ptr_array_add (scope->predicates, wg_predicate_new_equal (NULL, WG_DIMENSION_KERNEL, kernel));
  read_metrics (self, scope);
}

static void
clear_study_cache (WgChart *chart)
{
  g_clear_pointer (&((MetricsChart *) chart)->catalog, g_array_unref);
}

static WgTableFlags
select_table_flags (const WgChart *chart)
{
  g_autoptr (GPtrArray) tables =
      wg_selection_list_tables (chart->selection, &(WgQuery){ .table_flags = METRIC_TABLES }, chart->study);

  return wg_bars_select_preferred_flag (wg_tables_get_flags (tables));
}

static void
run_queries (WgChart *chart)
{
  MetricsChart *self = (MetricsChart *) chart;
  WgTableFlags table_flags = select_table_flags (chart);
  WgQuery query = { WG_NAMES (WG_DIMENSION_KERNEL, WG_DIMENSION_KIND),
                    WG_NAMES (wg_bars_get_default_metric (chart, table_flags), WG_METRIC_LAUNCHES),
                    .table_flags = table_flags };
  g_autoptr (WgSelection) scope = wg_chart_build_scope (chart, &query);
  g_autoptr (WgResult) kernels = NULL;

  if (table_flags != self->table_flags)
    clear_study_cache (chart);
  self->table_flags = table_flags;
  query.where = scope;
  kernels = wg_query_run (&query, chart->study);
  self->metric_values = g_array_new (FALSE, FALSE, sizeof (MetricValue));
  wg_chart_add_option (chart, "find", _ ("Find a Metric"), WG_CHART_OPTION_SEARCH, WG_OPTION_LOCATION_HEADER);
  if (wg_result_get_row_count (kernels) > 0)
    load_kernel (self, scope, kernels, find_max_row (kernels));
  if (self->metric_values->len == 0)
    chart->message = _ ("No kernel in the selection has metrics");
}

static void
clear_results (WgChart *chart)
{
  g_clear_pointer (&((MetricsChart *) chart)->metric_values, g_array_unref);
}

static gboolean
contains_casefolded (const char *text, const char *search_text)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);

  return strstr (folded, search_text) != NULL;
}

/* The grid cell of a metric value. The row above the first value of a group holds the group heading. */
typedef struct
{
  guint value_index, row, column;
  gboolean starts_group;
} GridPosition;

static GArray *
lay_out_grid (const MetricsChart *self, guint n_columns)
{
  GArray *positions = g_array_new (FALSE, FALSE, sizeof (GridPosition));
  g_autofree char *search_text =
      self->chart.search_text != NULL ? g_utf8_casefold (self->chart.search_text, -1) : NULL;
  const char *group = NULL;
  GridPosition position = { 0 };

  for (guint i = 0; i < self->metric_values->len; i++)
    {
      const WgCatalogEntry *entry = get_metric_value (self, i)->entry;

      if (search_text != NULL && !contains_casefolded (entry->label, search_text)
          && !contains_casefolded (entry->name, search_text))
        continue;
      if (g_strcmp0 (entry->group, group) != 0)
        position = (GridPosition){ i, group != NULL ? position.row + 2 : 1, 0, TRUE };
      else
        position = (GridPosition){ i, position.row + (position.column + 1) / n_columns,
                                   (position.column + 1) % n_columns };
      group = entry->group;
      g_array_append_val (positions, position);
    }
  return positions;
}

/* A percentage is drawn as a proportional underline, because a row filled to 100% would look selected. */
static void
draw_metric_value (const MetricValue *metric_value, WgScene *scene, WgRect box)
{
  WgTextStyle style = wg_scene_get_text_style (scene, WG_FACE_REGULAR, 0.94, scene->theme.text, WG_ALIGN_END);
  g_autofree char *value =
      wg_format_quantity (metric_value->value, wg_metric_get_display_unit (metric_value->entry->metric));
  g_autofree char *label =
      wg_format_name_with_unit (metric_value->entry->label, metric_value->entry->metric->unit);
  double padding = 0.4 * scene->theme.font_size, center_y = box.y + box.height / 2;
  WgRect background = { box.x, box.y + 1, box.width, box.height - 2 };
  WgScale scale = { 0, 100 };

  wg_scene_add_rect (scene, background, 3, WG_FILL (scene->theme.band));
  wg_scale_fit (&scale, background, WG_HORIZONTAL);
  if (g_str_equal (metric_value->entry->metric->unit, "%"))
    wg_draw_bar (scene, &scale, (WgBand){ background.y + background.height - 2, 2 }, metric_value->value,
                 WG_FILL (scene->theme.accent));
  style.max_width = box.width / 2;
  style.max_width = box.width - 4 * padding
                    - wg_scene_add_text (scene, box.x + box.width - padding, center_y, value, &style);
  style.align = WG_ALIGN_START;
  style.ellipsize_middle = TRUE;
  wg_scene_add_text (scene, box.x + padding, center_y, label, &style);
}

static double
draw_text_line (WgScene *scene, double center_y, const char *text, WgColor color)
{
  WgTextStyle style = wg_scene_get_text_style (scene, WG_FACE_BOLD, 0.9, color, WG_ALIGN_START);

  style.max_width = scene->width - 2 * scene->theme.font_size;
  style.ellipsize_middle = TRUE;
  return wg_scene_add_text (scene, scene->theme.font_size, center_y, text, &style);
}

/* Uses color and a horizontal rule to distinguish the heading from a metric. */
static void
draw_heading (WgScene *scene, double center_y, const char *group)
{
  double em = scene->theme.font_size,
         left = 1.5 * em + draw_text_line (scene, center_y, group, scene->theme.keyword);

  wg_scene_add_rect (scene, (WgRect){ left, round (center_y), fmax (scene->width - 0.6 * em - left, 0), 1 },
                     0, WG_FILL (wg_theme_dim_color (&scene->theme, scene->theme.keyword)));
}

/* Scrolls by complete rows. One row is reserved for the kernel name or, in an export, the truncation note. */
static void
lay_out (WgChart *chart, WgScene *scene)
{
  const MetricsChart *self = (MetricsChart *) chart;
  double em = scene->theme.font_size, row_height = round (ROW_HEIGHT * em), gap = 0.6 * em;
  guint n_columns = MAX (scene->width / (MIN_COLUMN_WIDTH * em), 1), n_drawn = 0, first_row, n_visible_rows;
  g_autoptr (GArray) positions = lay_out_grid (self, n_columns);
  guint n_rows = positions->len > 0 ? g_array_index (positions, GridPosition, positions->len - 1).row + 1 : 0;
  double width = (scene->width - gap) / n_columns, top = scene->is_export ? 0 : row_height;
  g_autofree char *summary = NULL;

  if (scene->height == 0)
    scene->height = (MIN (n_rows, MAX_NATURAL_ROWS) + 1) * row_height;
  n_visible_rows = MAX (scene->height / row_height - 1, 1);
  wg_chart_set_scroll_range (chart, n_rows * row_height, n_visible_rows * row_height);
  first_row = lround (chart->scroll_offset / row_height);
  for (guint i = 0; i < positions->len; i++)
    {
      const GridPosition *position = &g_array_index (positions, GridPosition, i);
      WgRect box = { gap + position->column * width, top + (position->row - first_row) * row_height,
                     width - gap, row_height };

      if (position->row < first_row || position->row >= first_row + n_visible_rows)
        continue;
      if (position->starts_group && position->row > first_row)
        draw_heading (scene, box.y - 0.4 * row_height,
                      get_metric_value (self, position->value_index)->entry->group);
      draw_metric_value (get_metric_value (self, position->value_index), scene, box);
      wg_scene_add_region (scene, (WgRegion){ 0, position->value_index, box });
      n_drawn++;
    }
  scene->n_omitted_items = self->metric_values->len - n_drawn;
  summary = g_strdup_printf (_ ("Metrics shown: %1$u of %2$u"), n_drawn, self->metric_values->len);
  if (!scene->is_export)
    draw_text_line (scene, row_height / 2, positions->len > 0 ? self->kernel_label : summary,
                    scene->theme.text);
  else if (n_drawn < self->metric_values->len)
    draw_text_line (scene, scene->height - row_height / 2, summary, scene->theme.dim_text);
}

static char *
get_tooltip (WgChart *chart, const WgRegion *region)
{
  const MetricValue *metric_value = get_metric_value ((MetricsChart *) chart, region->index);
  const WgMetric *metric = metric_value->entry->metric;
  const char *lines[] = { g_str_equal (metric_value->entry->label, metric->name) ? NULL : metric->name,
                          wg_metric_get_explanation (metric), wg_metric_get_caveat (metric) };
  g_autofree char *value = wg_format_full (metric_value->value, wg_metric_get_display_unit (metric));
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("%1$s: %2$s"), metric_value->entry->label, value);
  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    if (lines[i] != NULL)
      g_string_append_printf (text, "\n%s", lines[i]);
  return g_string_free (text, FALSE);
}

/* A click sets the metric of the bar chart, which compares all kernels. */
static gboolean
handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  if (gesture->kind == WG_GESTURE_CLICK)
    {
      response->option =
          (WgSetting){ wg_bars_chart.name, "metric",
                       get_metric_value ((MetricsChart *) chart, gesture->region->index)->entry->name };
      return TRUE;
    }
  if (gesture->kind != WG_GESTURE_COMMAND || !g_str_equal (gesture->command, "find"))
    return FALSE;
  wg_chart_set_search_text (chart, gesture->text);
  chart->scroll_offset = 0;
  return TRUE;
}

static WgDataTable *
get_data_table (WgChart *chart)
{
  const MetricsChart *self = (MetricsChart *) chart;
  WgDataTable *table = wg_data_table_new (WG_NAMES ("metric", "value", "unit"));

  for (guint i = 0; i < self->metric_values->len; i++)
    {
      wg_data_table_add_text (table, get_metric_value (self, i)->entry->name);
      wg_data_table_add_number (table, get_metric_value (self, i)->value);
      wg_data_table_add_text (table, get_metric_value (self, i)->entry->metric->unit);
    }
  return table;
}

const WgChartType wg_metrics_chart = {
  .name = "metrics",
  .heading = N_ ("Metrics"),
  .selection_source = "metrics",
  .page_area = "kernels",
  .instance_size = sizeof (MetricsChart),
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .lay_out = lay_out,
  .get_tooltip = get_tooltip,
  .handle_gesture = handle_gesture,
  .get_data_table = get_data_table,
  .clear_study_cache = clear_study_cache,
};
