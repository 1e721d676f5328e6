/* The shares of compute, communication, copy and idle time in each step of each device. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/core/scope.h"
#include "charts/plot/legend.h"
#include "charts/plot/marks.h"
#include "charts/types/timeline/breakdown.h"
#include "charts/types/timeline/ranks.h"
#include "charts/types/timeline/row-list.h"
#include "model/analysis/step-times.h"
#include "model/base/number-format.h"

#define MAX_MEASURED_LABELS 100
/* In em. */
#define DURATION_WIDTH 4.8
#define MARGIN 0.8

typedef enum
{
  REGION_STEP,
  REGION_ACTIVITY,
} StepsRegion;

typedef struct
{
  WgChart chart;
  GArray *steps;                  /* WgStepTimes */
  gboolean has_runs, has_devices; /* several runs; several devices in one run */
  gboolean has_activity[WG_N_ACTIVITIES];
} StepsChart;

static const struct
{
  const char *name, *label;
} activities[WG_N_ACTIVITIES] = {
  { "compute", N_ ("Compute") },  { "communication", N_ ("Communication") },
  { "copy", N_ ("Memory copy") }, { "unselected", N_ ("Not selected") },
  { "idle", N_ ("Idle") },
};

static const char *
get_activity_label (WgActivity activity)
{
  return _ (activities[activity].label);
}

static const WgStepTimes *
get_step (const StepsChart *self, guint index)
{
  return &g_array_index (self->steps, WgStepTimes, index);
}

static void
run_queries (WgChart *chart)
{
  StepsChart *self = (StepsChart *) chart;
  g_autoptr (WgSelection) selection = wg_chart_copy_selection_for_all_ranks (chart);
  g_autoptr (WgSelection) scope = wg_chart_build_scope_from (
      chart, selection,
      &(WgQuery){ WG_NAMES (WG_DIMENSION_RUN, WG_DIMENSION_DEVICE), WG_NAMES (WG_METRIC_START),
                  .table_flags = WG_TABLE_HAS_LAUNCHES });

  self->steps = wg_study_compute_step_times (chart->study, scope);
  self->has_runs = self->has_devices = FALSE;
  memset (self->has_activity, 0, sizeof self->has_activity);
  for (guint i = 0; i < self->steps->len && get_step (self, i)->number == 0; i++)
    {
      self->has_runs |= get_step (self, i)->run != get_step (self, 0)->run;
      self->has_devices |= i > 0 && get_step (self, i)->run == get_step (self, i - 1)->run;
      for (WgActivity activity = 0; activity < WG_N_ACTIVITIES; activity++)
        self->has_activity[activity] |= get_step (self, i)->times[activity] > 0;
    }
  chart->title = _ ("Busy and idle time of the GPU, by step");
  if (self->steps->len == 0)
    chart->message = _ ("No trace is in the selection");
}

static void
clear_results (WgChart *chart)
{
  g_clear_pointer (&((StepsChart *) chart)->steps, g_array_unref);
}

static char *
format_step_label (const StepsChart *self, const WgStepTimes *step)
{
  GString *label = g_string_new (step->number > 0 ? wg_value_to_text (step->name) : NULL);

  if (self->has_runs)
    wg_value_append (g_string_append (label, label->len > 0 ? " · " : ""), step->run);
  if (self->has_devices)
    wg_value_append (g_string_append (label, label->len > 0 ? " · " : ""), step->device);
  return g_string_free (label->len > 0 ? label : g_string_append (label, _ ("Whole trace")), FALSE);
}

static WgFill
get_activity_fill (const WgScene *scene, WgActivity activity)
{
  if (activity == WG_ACTIVITY_IDLE)
    return WG_FILL (scene->theme.grid);
  return activity == WG_ACTIVITY_UNSELECTED ? wg_scene_get_series_fill (scene, 0, TRUE)
                                            : wg_scene_get_series_fill (scene, activity, FALSE);
}

static gboolean
is_profiler_step (const WgStepTimes *step)
{
  return wg_table_find_dimension (step->launches, WG_DIMENSION_STEP) != NULL;
}

static gboolean
is_selected (const StepsChart *self, const WgStepTimes *step)
{
  const WgPredicate *predicate = wg_chart_get_own_predicate (&self->chart);

  if (predicate == NULL || step->number == 0)
    return FALSE;
  if (g_strv_equal (predicate->dimensions, WG_NAMES (WG_DIMENSION_STEP)))
    return wg_predicate_matches (predicate, &step->name);
  for (guint i = 0; i < predicate->n_terms; i++)
    if (wg_predicate_get_term (predicate, i)->kind == WG_CONDITION_RANGE
        && wg_predicate_get_term (predicate, i)->low
               == wg_table_find_values (step->ranges, WG_METRIC_RANGE_START)[step->record])
      return TRUE;
  return FALSE;
}

static void
draw_segments (const WgStepTimes *step, WgScene *scene, const WgRowList *list, guint row, WgRect track)
{
  WgScale scale = { 0, 1 };
  WgStack stack = { &scale, { track.y, track.height }, .min_length = 1 };

  wg_scale_fit (&scale, track, WG_HORIZONTAL);
  for (WgActivity activity = 0; activity < WG_N_ACTIVITIES; activity++)
    if (step->times[activity] > 0)
      {
        double share = fmin (step->times[activity] / (step->end - step->start), 1);
        WgFill fill = get_activity_fill (scene, activity);
        WgTextStyle style = wg_scene_get_text_style (
            scene, WG_FACE_REGULAR, 0.85, wg_color_get_contrasting_text (fill.color), WG_ALIGN_CENTER);
        g_autofree char *label = wg_format_quantity (100 * share, "%");
        WgRect box = wg_stack_draw_segment (&stack, scene, share, fill);

        if (wg_text_measure (style.font, label) + 4 < box.width)
          wg_row_list_add_text (list, scene, row, wg_rect_get_center (box).x, label, &style);
      }
}

static void
draw_row (const StepsChart *self, WgScene *scene, const WgRowList *list, guint row, double label_width)
{
  const WgStepTimes *step = get_step (self, row);
  WgRect box = wg_row_list_get_box (list, row);
  double em = scene->theme.font_size, left = label_width + 2 * MARGIN * em, inset = round (0.13 * box.height);
  WgTextStyle style = wg_scene_get_text_style (scene, step->number == 0 ? WG_FACE_BOLD : WG_FACE_REGULAR,
                                               0.92, scene->theme.text, WG_ALIGN_END);
  g_autofree char *label = format_step_label (self, step);
  g_autofree char *duration = wg_format_quantity (step->end - step->start, "s");

  if (is_selected (self, step))
    wg_scene_add_rect (scene, box, 0, WG_FILL (scene->theme.selection));
  wg_row_list_add_text (list, scene, row, box.width - MARGIN * em, duration, &style);
  style.align = WG_ALIGN_START;
  style.max_width = label_width + 1;
  style.ellipsize_middle = TRUE;
  wg_row_list_add_text (list, scene, row, MARGIN * em, label, &style);
  draw_segments (step, scene, list, row,
                 (WgRect){ left, box.y + inset, fmax (box.width - left - (DURATION_WIDTH + MARGIN) * em, 1),
                           box.height - 2 * inset });
  wg_row_list_add_region (list, scene, (WgRegion){ REGION_STEP, row, box });
}

static double
draw_legend (const StepsChart *self, WgScene *scene)
{
  double margin = MARGIN * scene->theme.font_size;
  WgLegendEntry entries[WG_N_ACTIVITIES];
  guint entry_count = 0;

  for (WgActivity activity = 0; activity < WG_N_ACTIVITIES; activity++)
    if (self->has_activity[activity])
      entries[entry_count++] =
          (WgLegendEntry){ get_activity_label (activity), get_activity_fill (scene, activity), activity };
  return wg_legend_draw (scene, (WgRect){ margin, 0, scene->width - 2 * margin }, entries, entry_count,
                         REGION_ACTIVITY);
}

static void
lay_out (WgChart *chart, WgScene *scene)
{
  StepsChart *self = (StepsChart *) chart;
  double em = scene->theme.font_size, label_width = 0;
  WgRowList list =
      wg_row_list_lay_out (chart, scene, draw_legend (self, scene) + 0.3 * em, self->steps->len, 3 * em);

  for (guint i = 0; i < MIN (self->steps->len, MAX_MEASURED_LABELS); i++)
    {
      g_autofree char *label = format_step_label (self, get_step (self, i));
      WgFont font = { get_step (self, i)->number == 0 ? WG_FACE_BOLD : WG_FACE_REGULAR, 0.92 * em };

      label_width = fmax (label_width, wg_text_measure (font, label));
    }
  wg_scene_begin_clip (scene, list.area);
  for (guint row = list.first; row < list.end; row++)
    draw_row (self, scene, &list, row, fmin (label_width, 0.36 * scene->width));
  wg_scene_end_clip (scene);
}

static char *
get_tooltip (WgChart *chart, const WgRegion *region)
{
  StepsChart *self = (StepsChart *) chart;
  const char *const explanations[WG_N_ACTIVITIES] = {
    _ ("At least one compute kernel runs"),
    _ ("A collective, such as one of NCCL or RCCL, runs without a compute kernel"),
    _ ("Only copies or memsets run"),
    _ ("Only launches outside the selection run"),
    _ ("All streams are idle"),
  };
  const WgStepTimes *step;
  g_autofree char *label = NULL, *duration = NULL;
  GString *text;

  if (region->kind == REGION_ACTIVITY)
    return g_strjoin ("\n", get_activity_label (region->index), explanations[region->index], NULL);
  step = get_step (self, region->index);
  label = format_step_label (self, step);
  text = g_string_new (label);
  duration = wg_format_full (step->end - step->start, "s");
  g_string_append_printf (g_string_append_c (text, '\n'), _ ("Duration: %s"), duration);
  for (WgActivity activity = 0; activity < WG_N_ACTIVITIES; activity++)
    {
      g_autofree char *time = wg_format_full (step->times[activity], "s");
      g_autofree char *overlapped_time = wg_format_full (step->overlapped_times[activity], "s");

      if (step->times[activity] + step->overlapped_times[activity] > 0)
        g_string_append_printf (text, "\n%s: %s", get_activity_label (activity), time);
      if (step->overlapped_times[activity] > 0)
        g_string_append_printf (text, _ (", and %s overlapped"), overlapped_time);
    }
  return g_string_free (text, FALSE);
}

static gboolean
handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  StepsChart *self = (StepsChart *) chart;
  const char *source = chart->type->selection_source;
  const WgStepTimes *step;

  if (gesture->kind != WG_GESTURE_CLICK || gesture->region->kind != REGION_STEP)
    return FALSE;
  step = get_step (self, gesture->region->index);
  /* A time range has a meaning only within its run. */
  if (step->number == 0 || (!is_profiler_step (step) && self->has_runs))
    return FALSE;
  response->predicate = is_profiler_step (step)
                            ? wg_predicate_new_equal (source, WG_DIMENSION_STEP, step->name)
                            : wg_range_create_predicate (step->ranges, step->record, step->launches, source);
  return TRUE;
}

static WgDataTable *
get_data_table (WgChart *chart)
{
  StepsChart *self = (StepsChart *) chart;
  WgDataTable *table = wg_data_table_new (
      WG_NAMES (WG_DIMENSION_RUN, WG_DIMENSION_DEVICE, WG_DIMENSION_STEP, "step_start", "step_duration"));

  for (WgActivity activity = 0; activity < WG_N_ACTIVITIES; activity++)
    wg_data_table_add_column (table, "%s_time", activities[activity].name);
  for (guint i = 0; i < self->steps->len; i++)
    {
      const WgStepTimes *step = get_step (self, i);

      wg_data_table_add_value (table, step->run);
      wg_data_table_add_value (table, step->device);
      wg_data_table_add_value (table, step->name);
      wg_data_table_add_number (table, wg_round_to_nanoseconds (step->start));
      wg_data_table_add_number (table, wg_round_to_nanoseconds (step->end - step->start));
      for (WgActivity activity = 0; activity < WG_N_ACTIVITIES; activity++)
        wg_data_table_add_number (table, step->times[activity]);
    }
  return table;
}

const WgChartType wg_steps_chart = {
  .name = "steps",
  .heading = N_ ("Busy and idle time"),
  .selection_source = "steps",
  .page_area = "breakdown",
  .instance_size = sizeof (StepsChart),
  .is_available = wg_study_has_activities,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .lay_out = lay_out,
  .get_tooltip = get_tooltip,
  .handle_gesture = handle_gesture,
  .get_data_table = get_data_table,
};
