/* Histogram of the output error of SDCs, with the threshold above which an SDC is unacceptable. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/core/campaigns.h"
#include "charts/plot/marks.h"
#include "charts/types/outcomes/histogram.h"
#include "charts/types/outcomes/outcomes.h"
#include "model/base/number-format.h"

/* In multiples of the font size. */
#define DEFAULT_HEIGHT 22
#define HANDLE_HEIGHT 1.4

enum
{
  REGION_BIN,
  REGION_THRESHOLD,
  REGION_LEGEND
};

typedef struct
{
  WgChart chart;
  GArray *bins;
  double n_errors;
  double threshold;      /* NAN if there is none */
  double drag_threshold; /* threshold during a drag; otherwise 0 */
  WgScale scale;         /* from the last layout */
} ErrorHistogram;

static gboolean
is_available (const WgStudy *study)
{
  const WgStudyMetric *error = wg_study_find_metric (study, "error");

  return error != NULL && (error->table_flags & WG_CAMPAIGN_TABLES) != 0;
}

static gboolean
has_explicit_threshold (const ErrorHistogram *self)
{
  return !isnan (wg_settings_get_threshold (self->chart.study->settings));
}

static double
count_sdcs_in_bin (const ErrorHistogram *self, guint index)
{
  return wg_outcomes_count (&wg_histogram_get_bin (self->bins, index)->outcomes, WG_SDC_SEVERITIES);
}

static void
run_queries (WgChart *chart)
{
  ErrorHistogram *self = (ErrorHistogram *) chart;
  g_autoptr (WgSelection) scope = wg_campaigns_get_scope (chart, chart->selection, NULL);
  g_autofree char *unbinned_text = NULL;
  double n_unbinned;

  chart->title = _ ("Output error of silent data corruptions");
  wg_chart_add_option (chart, "lower", _ ("Lower Threshold"), WG_CHART_OPTION_BUTTON,
                       WG_OPTION_LOCATION_HEADER)
      ->icon_name = "go-previous-symbolic";
  wg_chart_add_option (chart, "raise", _ ("Raise Threshold"), WG_CHART_OPTION_BUTTON,
                       WG_OPTION_LOCATION_HEADER)
      ->icon_name = "go-next-symbolic";
  if (has_explicit_threshold (self))
    wg_chart_add_option (chart, "reset", _ ("Use the Recorded Verdicts"), WG_CHART_OPTION_BUTTON,
                         WG_OPTION_LOCATION_MENU);

  self->threshold = has_explicit_threshold (self) ? wg_settings_get_threshold (chart->study->settings)
                                                  : wg_histogram_infer_threshold (chart->study);
  self->bins = wg_histogram_compute_bins (chart->study, scope, self->threshold, &n_unbinned);
  self->n_errors = 0;
  for (guint i = 0; i < self->bins->len; i++)
    self->n_errors += count_sdcs_in_bin (self, i);
  unbinned_text = wg_format_fixed (n_unbinned, 0);
  if (n_unbinned > 0)
    wg_chart_add_footnote (chart, _ ("SDCs without a positive, finite error, not shown: %s"), unbinned_text);
  if (self->bins->len == 0)
    chart->message = _ ("The selection contains no SDC with a recorded error");
}

static void
clear_results (WgChart *chart)
{
  ErrorHistogram *self = (ErrorHistogram *) chart;

  g_clear_pointer (&self->bins, g_array_unref);
  self->drag_threshold = 0;
}

static gboolean
is_bin_highlighted (const ErrorHistogram *self, const WgHistogramBin *bin)
{
  const WgPredicate *own_predicate = wg_chart_get_own_predicate (&self->chart);

  for (guint i = 0; own_predicate != NULL && i < own_predicate->n_terms; i++)
    if (wg_predicate_get_term (own_predicate, i)->low <= bin->high
        && wg_predicate_get_term (own_predicate, i)->high > bin->low)
      return TRUE;
  return own_predicate == NULL;
}

static void
draw_bin (const ErrorHistogram *self, WgScene *scene, const WgPlot *plot, guint index)
{
  const WgHistogramBin *bin = wg_histogram_get_bin (self->bins, index);
  guint highlighted_severities =
      is_bin_highlighted (self, bin) ? wg_campaigns_get_selected_severities (&self->chart) : 0;
  WgRect column =
      wg_scale_get_box (&plot->x.scale, (WgBand){ plot->area.y, plot->area.height }, bin->low, bin->high);
  WgStack stack = { &plot->y.scale, { column.x + 1, fmax (column.width - 1, 1) }, .min_length = 1 };

  for (guint severity = WG_SEVERITY_SDC; severity <= WG_SEVERITY_UNACCEPTABLE; severity++)
    wg_stack_draw_segment (&stack, scene, bin->outcomes.counts[severity],
                           wg_scene_get_severity_fill (
                               scene, severity, (highlighted_severities & WG_SEVERITY_BIT (severity)) == 0));
  if (count_sdcs_in_bin (self, index) > 0)
    wg_scene_add_region (scene, (WgRegion){ REGION_BIN, index, column });
}

static char *
format_threshold_label (const ErrorHistogram *self)
{
  g_autofree char *threshold_text =
      wg_format_full (self->drag_threshold > 0 ? self->drag_threshold : self->threshold, "");

  if (self->drag_threshold > 0 || has_explicit_threshold (self))
    return g_strdup_printf (_ ("threshold %s"), threshold_text);
  return isnan (self->threshold) ? g_strdup (_ ("no threshold"))
                                 : g_strdup_printf (_ ("recorded threshold, about %s"), threshold_text);
}

static void
draw_threshold (const ErrorHistogram *self, WgScene *scene, WgRect plot)
{
  WgTextStyle style =
      wg_scene_get_text_style (scene, WG_FACE_REGULAR, 0.88, scene->theme.text, WG_ALIGN_START);
  g_autofree char *label = format_threshold_label (self);
  double em = scene->theme.font_size;
  double value = self->drag_threshold > 0  ? self->drag_threshold
                 : isnan (self->threshold) ? self->scale.high
                                           : self->threshold;
  double top = plot.y - HANDLE_HEIGHT * em, center_y = top + 0.6 * em;
  double x = wg_draw_reference_line (scene, &self->scale, (WgBand){ top, plot.y + plot.height - top }, value,
                                     scene->theme.text, WG_DASH_DASHED);
  gboolean is_right = x > plot.x + plot.width / 2;

  if (!scene->is_export)
    wg_scene_add_rect (scene, (WgRect){ x - 0.35 * em, top, 0.7 * em, 1.2 * em }, 0.25 * em,
                       WG_FILL (scene->theme.accent));
  style.align = is_right ? WG_ALIGN_END : WG_ALIGN_START;
  style.max_width = (is_right ? x - plot.x : plot.x + plot.width - x) - 0.7 * em;
  wg_scene_add_text (scene, x + (is_right ? -0.7 : 0.7) * em, center_y, label, &style);
  wg_scene_add_region (
      scene, (WgRegion){ REGION_THRESHOLD, 0, { x - 0.4 * em, top, 0.8 * em, plot.y + plot.height - top } });
}

static double
draw_legend (WgScene *scene)
{
  double em = scene->theme.font_size;

  return wg_draw_severity_legend (scene, (WgRect){ em, 0, scene->width - 2 * em }, WG_SDC_SEVERITIES,
                                  WG_SDC_SEVERITIES, REGION_LEGEND);
}

static void
lay_out (WgChart *chart, WgScene *scene)
{
  ErrorHistogram *self = (ErrorHistogram *) chart;
  double em = scene->theme.font_size;
  double top = (scene->is_export ? draw_legend (scene) : 0) + HANDLE_HEIGHT * em;
  WgPlot plot = { .x = { { wg_histogram_get_bin (self->bins, 0)->low,
                           wg_histogram_get_bin (self->bins, self->bins->len - 1)->high, WG_SCALE_LOG },
                         .title = _ ("output error (log scale)"),
                         .has_exact_range = TRUE },
                  .y = { { 0, 1 }, .title = _ ("SDCs"), .min_tick_step = 1 } };

  if (scene->height == 0)
    scene->height = ceil (DEFAULT_HEIGHT * em);
  for (guint i = 0; i < self->bins->len; i++)
    plot.y.scale.high = fmax (plot.y.scale.high, count_sdcs_in_bin (self, i));
  wg_plot_lay_out (&plot, scene, (WgRect){ 0.7 * em, top, scene->width - 1.2 * em, scene->height - top });
  self->scale = plot.x.scale;

  wg_plot_draw_axes (&plot, scene);
  for (guint i = 0; i < self->bins->len; i++)
    draw_bin (self, scene, &plot, i);
  if (!scene->is_export || !isnan (self->threshold))
    draw_threshold (self, scene, plot.area);
}

static char *
get_bin_tooltip (const ErrorHistogram *self, guint index)
{
  const WgHistogramBin *bin = wg_histogram_get_bin (self->bins, index);
  WgInterval interval = wg_compute_wilson_interval (count_sdcs_in_bin (self, index), self->n_errors);
  g_autofree char *from = wg_format_full (bin->low, "");
  g_autofree char *to = wg_format_full (bin->high, "");
  g_autofree char *count = wg_format_fixed (count_sdcs_in_bin (self, index), 0);
  g_autofree char *total_text = wg_format_fixed (self->n_errors, 0);
  g_autofree char *percentage =
      wg_format_quantity (100 * count_sdcs_in_bin (self, index) / self->n_errors, "%");
  g_autofree char *low = wg_format_fixed (100 * interval.low, 1);
  g_autofree char *high = wg_format_quantity (100 * interval.high, "%");
  g_autofree char *unacceptable = wg_format_fixed (bin->outcomes.counts[WG_SEVERITY_UNACCEPTABLE], 0);

  return g_strdup_printf (
      _ ("Error above %1$s, up to %2$s\n%3$s of %4$s SDCs, or %5$s (95%% interval %6$s–%7$s)\nUnacceptable: %8$s"),
      from, to, count, total_text, percentage, low, high, unacceptable);
}

static char *
get_tooltip (WgChart *chart, const WgRegion *region)
{
  const ErrorHistogram *self = (ErrorHistogram *) chart;
  g_autofree char *threshold = format_threshold_label (self);

  if (region->kind == REGION_THRESHOLD)
    return g_strconcat (threshold, "\n",
                        _ ("An SDC with a larger error is unacceptable. Drag to change that in every chart."),
                        NULL);
  return region->kind == REGION_BIN ? get_bin_tooltip (self, region->index)
                                    : g_strdup (wg_severity_get_segment_label (region->index, TRUE));
}

/* Sets @response to change the study's threshold. A NAN @threshold restores the verdicts of the input
 * files. */
static gboolean
request_threshold (WgGestureResponse *response, double threshold)
{
  g_autoptr (GString) text = g_string_new (NULL);

  wg_append_exact_number (text, threshold);
  response->setting = (WgSetting){ WG_SETTING_STUDY, WG_SETTING_THRESHOLD,
                                   isnan (threshold) ? NULL : wg_intern_text (text->str) };
  return TRUE;
}

static gboolean
run_command (const ErrorHistogram *self, const char *command, WgGestureResponse *response)
{
  double current_threshold = !isnan (self->threshold) || self->bins->len == 0
                                 ? self->threshold
                                 : wg_histogram_get_bin (self->bins, self->bins->len - 1)->high;

  if (g_str_equal (command, "reset"))
    return request_threshold (response, NAN);
  return !isnan (current_threshold) && g_strv_contains (WG_NAMES ("lower", "raise"), command)
         && request_threshold (
             response, wg_histogram_get_next_edge (current_threshold, g_str_equal (command, "raise")));
}

static gboolean
select_bins (const ErrorHistogram *self, const WgGesture *gesture, WgGestureResponse *response)
{
  guint clicked_bin = gesture->region->index;
  guint anchor_bin = gesture->anchor != NULL && gesture->anchor->kind == REGION_BIN
                         ? MIN (gesture->anchor->index, self->bins->len - 1)
                         : clicked_bin;

  response->predicate = wg_predicate_new (self->chart.type->selection_source, WG_NAMES ("error"));
  wg_predicate_add_term (
      response->predicate,
      &WG_RANGE (nextafter (wg_histogram_get_bin (self->bins, MIN (clicked_bin, anchor_bin))->low, INFINITY),
                 wg_histogram_get_bin (self->bins, MAX (clicked_bin, anchor_bin))->high));
  return TRUE;
}

static gboolean
handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  ErrorHistogram *self = (ErrorHistogram *) chart;
  double value;

  if (gesture->kind == WG_GESTURE_COMMAND)
    return self->bins != NULL && run_command (self, gesture->command, response);
  if (gesture->kind == WG_GESTURE_CLICK)
    return gesture->region->kind == REGION_BIN && select_bins (self, gesture, response);
  if ((gesture->kind != WG_GESTURE_DRAG && gesture->kind != WG_GESTURE_DROP) || gesture->region == NULL
      || gesture->region->kind != REGION_THRESHOLD)
    return FALSE;

  value = wg_round_to_significant_digits (
      wg_scale_to_value (&self->scale, CLAMP (gesture->point.x, self->scale.from, self->scale.to)), 1);
  self->drag_threshold = gesture->kind == WG_GESTURE_DRAG ? value : 0;
  return gesture->kind == WG_GESTURE_DRAG || request_threshold (response, value);
}

static WgDataTable *
get_data_table (WgChart *chart)
{
  const ErrorHistogram *self = (ErrorHistogram *) chart;
  WgDataTable *table = wg_data_table_new (WG_NAMES ("error_above", "error_up_to", "sdc", "unacceptable"));

  for (guint i = 0; i < self->bins->len; i++)
    {
      const WgHistogramBin *bin = wg_histogram_get_bin (self->bins, i);

      wg_data_table_add_number (table, bin->low);
      wg_data_table_add_number (table, bin->high);
      wg_data_table_add_number (table, count_sdcs_in_bin (self, i));
      wg_data_table_add_number (table, bin->outcomes.counts[WG_SEVERITY_UNACCEPTABLE]);
    }
  return table;
}

const WgChartType wg_errors_chart = {
  .name = "errors",
  .heading = N_ ("SDC errors"),
  .selection_source = "errors",
  .page_area = "effects",
  .instance_size = sizeof (ErrorHistogram),
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .lay_out = lay_out,
  .get_tooltip = get_tooltip,
  .handle_gesture = handle_gesture,
  .get_data_table = get_data_table,
};
