/* Launches and copies over time, with a lane for each stream, below the ranges that launched them. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/core/scope.h"
#include "charts/types/timeline/ranks.h"
#include "charts/types/timeline/timeline-private.h"
#include "charts/types/timeline/work-span.h"
#include "model/analysis/step-times.h"
#include "model/base/number-format.h"

#define MAX_MEASURED_LANES 200
/* The chart opens on the GPU work if that spans less than this fraction of the trace. */
#define MAX_WORK_FRACTION 0.25
/* In em. */
#define LANE_HEIGHT 1.5 /* that the rows above the lanes leave, if possible */
#define MIN_RANGE_LABEL_WIDTH 6.5

static gboolean
is_available (const WgStudy *study)
{
  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_is_trace (wg_study_get_table (study, i))
        || wg_table_has_timed_ranges (wg_study_get_table (study, i)))
      return TRUE;
  return FALSE;
}

/* Returns the first run with ranges that matches @scope, for a trace without GPU work. */
static WgValue
find_cpu_run (const WgStudy *study, const WgSelection *scope)
{
  return wg_get_default_partition_value (
      study, &(WgQuery){ NULL, WG_NAMES (WG_METRIC_RANGE_START), scope, .table_flags = WG_TABLE_HAS_RANGES },
      WG_DIMENSION_RUN);
}

static void
add_lane_option (WgTimelineChart *self)
{
  WgChart *chart = &self->time.chart;
  WgChartOption *by =
      wg_chart_add_option (chart, "by", _ ("Group Lanes By"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_MENU);
  /* With one stream and no ranges, default to one lane per template: a single lane would leave the page empty
   * and short launches unlabeled. */
  gboolean has_streams =
      wg_study_has_multiple_values (chart->study, WG_TABLE_HAS_LAUNCHES, WG_DIMENSION_STREAM)
      || wg_study_has_values (chart->study, WG_TABLE_HAS_RANGES, WG_DIMENSION_RANGE_TYPE);
  const char *value;

  wg_chart_option_add_value (by, WG_DIMENSION_STREAM, _ ("Stream"));
  wg_chart_option_add_value (by, WG_DIMENSION_TEMPLATE, _ ("Template"));
  if (wg_study_has_ranks (chart->study))
    wg_chart_option_add_value (by, WG_DIMENSION_RANK, _ ("Rank"));
  value = wg_chart_resolve_option (chart, by, has_streams ? WG_DIMENSION_STREAM : WG_DIMENSION_TEMPLATE);
  self->is_by_template = g_str_equal (value, WG_DIMENSION_TEMPLATE);
  self->is_by_rank = g_str_equal (value, WG_DIMENSION_RANK);
}

/* Returns the launches of the displayed run, or NULL. */
static const WgTable *
load_run (WgTimelineChart *self)
{
  WgChart *chart = &self->time.chart;
  g_autoptr (WgSelection) scope =
      wg_chart_build_scope (chart, &(WgQuery){ WG_NAMES (WG_DIMENSION_DEVICE, WG_DIMENSION_STREAM),
                                               WG_NAMES (WG_METRIC_START, WG_METRIC_RANGE_START),
                                               .table_flags = WG_TABLE_HAS_LAUNCHES | WG_TABLE_HAS_RANGES });
  const WgTable *launches;
  WgValue run;

  self->lanes =
      wg_lanes_new (chart->study, self->is_by_template ? WG_DIMENSION_FAMILY : WG_DIMENSION_STREAM, scope);
  launches = self->lanes->n_launches > 0 ? wg_lanes_get_lane (self->lanes, 0)->table : NULL;
  run = launches != NULL ? wg_table_get_run_name (launches) : find_cpu_run (chart->study, scope);
  wg_timeline_load_ranges (self, run);
  wg_timeline_load_devices (self, launches, run);
  wg_chart_add_run_to_heading (chart, run);
  return launches;
}

/* Creates a lane for each activity of each rank. Returns the launches of the first rank, or NULL. */
static const WgTable *
load_ranks (WgTimelineChart *self)
{
  WgChart *chart = &self->time.chart;
  g_autoptr (WgSelection) selection = wg_chart_copy_selection_for_all_ranks (chart);
  g_autoptr (WgSelection) scope = wg_chart_build_scope_from (
      chart, selection,
      &(WgQuery){ WG_NAMES (WG_DIMENSION_RUN, WG_DIMENSION_DEVICE), WG_NAMES (WG_METRIC_START),
                  .table_flags = WG_TABLE_HAS_LAUNCHES });

  self->lanes = wg_lanes_new (chart->study, WG_DIMENSION_ACTIVITY, scope);
  wg_timeline_load_devices (self, NULL, WG_VALUE_MISSING);
  wg_chart_add_footnote (chart, _ ("The time of each rank starts at its first event"));
  return self->lanes->n_launches > 0 ? wg_lanes_get_lane (self->lanes, 0)->table : NULL;
}

static void
set_initial_range (WgTimelineChart *self)
{
  WgWorkSpan span = wg_lanes_find_work_span (self->lanes);
  double length = span.range.high - span.range.low, margin = length / 20;
  double full_length = self->time.full_range.high - self->time.full_range.low;
  g_autofree char *full_text = NULL, *count_text = NULL, *total_text = NULL, *scope = NULL;

  self->time.initial_range = (WgTimeRange){ 0 };
  if (span.launch_count < 2 || !(length < MAX_WORK_FRACTION * full_length))
    return;
  full_text = wg_format_quantity (full_length, "s");
  count_text = wg_format_fixed (span.launch_count, 0);
  total_text = wg_format_fixed (span.total_launch_count, 0);
  /* Translators: a duration, and two numbers of launches. */
  scope = g_strdup_printf (_ ("part of %1$s, with %2$s of %3$s launches"), full_text, count_text, total_text);
  self->time.initial_range = (WgTimeRange){ span.range.low - margin, span.range.high + margin };
  self->time.initial_scope = wg_intern_text (scope);
}

static void
run_queries (WgChart *chart)
{
  WgTimelineChart *self = (WgTimelineChart *) chart;
  const WgTable *launches;
  guint n_untimed;

  add_lane_option (self);
  launches = self->is_by_rank ? load_ranks (self) : load_run (self);
  wg_time_chart_add_options (&self->time, WG_METRIC_START, "s");
  self->time.full_range = self->lanes->full_range;
  if (self->ranges != NULL)
    self->time.full_range = wg_time_range_merge (self->time.full_range, self->ranges->full_range);
  set_initial_range (self);
  chart->title = _ ("Launches and copies over time");
  n_untimed = self->lanes->n_untimed;
  if (n_untimed > 0)
    wg_chart_add_footnote (chart,
                           ngettext ("%u record has no start or duration, and is omitted",
                                     "%u records have no start or duration, and are omitted", n_untimed),
                           n_untimed);
  if (launches == NULL && self->ranges == NULL)
    chart->message = _ ("The selection has no launches with a start time");
  else if (launches == NULL)
    {
      chart->heading = chart->title = _ ("CPU ranges");
      wg_chart_add_footnote (chart, _ ("There is no GPU work to show"));
    }
}

static void
clear_results (WgChart *chart)
{
  WgTimelineChart *self = (WgTimelineChart *) chart;

  g_clear_pointer (&self->lanes, wg_lanes_free);
  g_clear_pointer (&self->counters, g_array_unref);
  g_clear_pointer (&self->range_bands, g_free);
  g_clear_pointer (&self->own_filter, wg_filter_free);
  self->ranges = NULL;
}

static void
clear_study_cache (WgChart *chart)
{
  g_clear_pointer (&((WgTimelineChart *) chart)->cached_ranges, wg_range_index_free);
  wg_timeline_clear_busy_rows ((WgTimelineChart *) chart);
}

/* Compiles the chart's own predicate if it selects a range. The table caches the result. */
static void
update_own_filter (WgTimelineChart *self)
{
  WgPredicate *predicate = (WgPredicate *) wg_chart_get_own_predicate (&self->time.chart);
  g_autoptr (WgSelection) selection = wg_selection_new ();

  g_clear_pointer (&self->own_filter, wg_filter_free);
  if (predicate == NULL || self->busy_table == NULL
      || !g_str_equal (predicate->dimensions[0], WG_METRIC_LAUNCH_START))
    return;
  wg_selection_set_predicate (selection, wg_predicate_ref (predicate));
  self->own_filter = wg_filter_new (self->busy_table, selection);
}

/* Draws the rows above the lanes. If space is short, the lanes get at most 35% of it and the devices 30%. */
static void
draw_upper_rows (WgTimelineChart *self, WgScene *scene)
{
  const WgRect *plot = &self->time.plot;
  double em = scene->theme.font_size, device_height = wg_timeline_measure_devices (self, em);
  double lanes_height = self->lanes->lanes->len * LANE_HEIGHT * em, ranges_height;

  if (wg_timeline_measure_ranges (self, em) + device_height + lanes_height > plot->height)
    {
      lanes_height = fmin (lanes_height, 0.35 * plot->height);
      device_height = fmin (device_height, floor (0.3 * plot->height));
    }
  ranges_height = wg_timeline_draw_ranges (self, scene, floor (plot->height - device_height - lanes_height));
  wg_timeline_draw_devices (self, scene, (WgBand){ plot->y + ranges_height, device_height });
  self->time.lanes_offset = ranges_height + device_height;
}

static void
lay_out (WgChart *chart, WgScene *scene)
{
  WgTimelineChart *self = (WgTimelineChart *) chart;
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  guint lane_count = self->lanes->lanes->len;
  gboolean is_measuring = scene->height == 0 && !scene->is_export; /* the window needs only the height */
  double em = scene->theme.font_size,
         top = (lane_count > 0 ? wg_timeline_draw_legend (self, scene) : 0) + 0.5 * em;
  double width = self->counters->len > 0 ? 2 * MIN_RANGE_LABEL_WIDTH * em
                 : self->ranges != NULL
                     ? MIN_RANGE_LABEL_WIDTH * em
                     : wg_text_measure ((WgFont){ WG_FACE_REGULAR, 0.9 * em }, _ ("GPU busy"));

  for (guint i = 0; i < lane_count; i++)
    {
      g_ptr_array_add (names, wg_timeline_format_lane_label (self, wg_lanes_get_lane (self->lanes, i)));
      if (i < MAX_MEASURED_LANES)
        width = fmax (width, wg_text_measure ((WgFont){ WG_FACE_REGULAR, 0.9 * em, scene->theme.font_family },
                                              names->pdata[i]));
    }
  update_own_filter (self);
  wg_time_chart_draw_axis (&self->time, scene, (WgPoint){ fmin (width + 1.5 * em, scene->width / 3), top },
                           fmin (lane_count * 2.6, 100) * em + wg_timeline_measure_devices (self, em)
                               + fmin (wg_timeline_measure_ranges (self, em) + 1, 100 * em),
                           INFINITY);
  if (is_measuring)
    return;
  draw_upper_rows (self, scene);
  for (guint i = 0; i < lane_count; i++)
    {
      wg_time_chart_draw_lane_label (&self->time, scene, i, lane_count, names->pdata[i]);
      wg_timeline_draw_lane (self, scene, wg_lanes_get_lane (self->lanes, i));
    }
  wg_timeline_draw_selected_links (self, scene);
  wg_time_chart_draw_selected_ranges (&self->time, scene);
}

static char *
get_tooltip (WgChart *chart, const WgRegion *region)
{
  WgTimelineChart *self = (WgTimelineChart *) chart;

  switch (region->kind)
    {
    case WG_REGION_LAUNCH:
    case WG_REGION_LAUNCH_BIN:
      return wg_timeline_get_launch_tooltip (self, region);
    case WG_REGION_FAMILY:
      return g_strdup (wg_timeline_get_family_label (self, region->index));
    case WG_REGION_RANGE:
    case WG_REGION_RANGE_BIN:
      return wg_timeline_get_range_tooltip (self, region);
    default:
      return wg_timeline_get_device_tooltip (self, region);
    }
}

static gboolean
handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  WgTimelineChart *self = (WgTimelineChart *) chart;

  if (gesture->kind == WG_GESTURE_COMMAND && g_str_equal (gesture->command, "zoom-selection")
      && self->lanes->n_launches > 0 && wg_time_chart_get_selected_ranges (&self->time) == NULL)
    return wg_time_chart_zoom_to (&self->time, wg_timeline_get_selection_bounds (self));
  if (gesture->kind == WG_GESTURE_CLICK && gesture->region->kind == WG_REGION_RANGE
      && self->busy_table != NULL && wg_table_find_values (self->busy_table, WG_METRIC_LAUNCH_START) != NULL)
    {
      response->predicate = wg_range_create_predicate (self->ranges->table, gesture->region->index,
                                                       self->busy_table, WG_SELECTION_SOURCE_TIME);
      return TRUE;
    }
  if (gesture->kind != WG_GESTURE_CLICK || gesture->region->kind != WG_REGION_FAMILY)
    return wg_time_chart_handle_gesture (&self->time, gesture, response, wg_timeline_find_start_range);
  response->predicate = wg_timeline_create_family_predicate (self, gesture->region->index);
  return TRUE;
}

static WgDataTable *
get_data_table (WgChart *chart)
{
  WgTimelineChart *self = (WgTimelineChart *) chart;

  return self->lanes->n_launches > 0 ? wg_timeline_list_visible_launches (self)
                                     : wg_timeline_list_visible_ranges (self);
}

const WgChartType wg_timeline_chart = {
  .name = "timeline",
  .heading = N_ ("Launches"),
  .selection_source = WG_SELECTION_SOURCE_TIME,
  .page_area = "trace",
  .instance_size = sizeof (WgTimelineChart),
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .lay_out = lay_out,
  .get_tooltip = get_tooltip,
  .handle_gesture = handle_gesture,
  .get_data_table = get_data_table,
  .clear_study_cache = clear_study_cache,
  .draw_highlight = wg_timeline_draw_highlight,
};
