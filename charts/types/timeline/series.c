/* Metrics of samples over time, on separate axes or stacked. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/plot/legend.h"
#include "charts/plot/marks.h"
#include "charts/types/timeline/samples.h"
#include "model/analysis/glossary.h"
#include "model/base/number-format.h"

#define MAX_ROWS 24
#define COLUMN_WIDTH 2.0
/* In em. */
#define CAPTION_HEIGHT 2.0
#define MIN_LANE_HEIGHT 4.4

typedef struct
{
  WgSampleChart samples;
  gboolean is_stacked;
} SeriesChart;

/* A range of rows that are stacked on one axis. */
typedef struct
{
  guint first_row, end_row;
  WgRect box;
  WgAxis axis;
} Panel;

static gboolean
is_available (const WgStudy *study)
{
  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_has_samples (wg_study_get_table (study, i)))
      return TRUE;
  return FALSE;
}

static gboolean
can_stack (const WgStudy *study, char **names)
{
  for (char **name = names; *name != NULL; name++)
    {
      const WgMetric *metric = &wg_study_find_metric (study, *name)->metric;

      if (metric->aggregation != WG_AGGREGATION_SUM
          || !g_str_equal (metric->unit, wg_study_find_metric (study, names[0])->metric.unit))
        return FALSE;
    }
  return g_strv_length (names) > 1;
}

static void
run_queries (WgChart *chart)
{
  SeriesChart *self = (SeriesChart *) chart;
  g_auto (GStrv) names = wg_chart_add_metric_option (
      chart, _ ("Metrics"), WG_CHART_OPTION_METRIC_LIST, WG_TABLE_HAS_SAMPLES,
      WG_NAMES ("global_ipc", "dramutil", "SM Throughput (sampled)", "DRAM Throughput (sampled)",
                "Average Active Warps Per Cycle (sampled)"));
  guint metric_count = g_strv_length (names);

  self->is_stacked = can_stack (chart->study, names)
                     && wg_chart_add_flag_option (chart, "stacked", _ ("Stacked"), WG_OPTION_LOCATION_MENU,
                                                  metric_count > 4);
  for (guint i = 0; i < MIN (metric_count, MAX_ROWS); i++)
    wg_sample_chart_add_rows (&self->samples, names[i], NULL);
  wg_sample_chart_finish_rows (&self->samples);
  chart->title = _ ("GPU metrics over time");
  if (metric_count > MAX_ROWS)
    wg_chart_add_footnote (chart, _ ("Only the first %d metrics are shown"), MAX_ROWS);
  if (metric_count == 0)
    chart->message = _ ("Choose a metric");
}

/* Uses all samples, so that the axis is stable during zoom and pan. */
static void
compute_panel_axis (const WgSampleChart *self, Panel *panel, double em)
{
  WgScale *scale = &panel->axis.scale;

  panel->axis = (WgAxis){ .unit = wg_sample_chart_get_row (self, panel->first_row)->metric.unit };
  for (guint sample = 0; sample < self->samples->len; sample++)
    {
      double stack_totals[2] = { 0 };

      for (guint row = panel->first_row; row < panel->end_row; row++)
        {
          double value = wg_sample_chart_get_row (self, row)->values[sample];

          stack_totals[value < 0] += isfinite (value) ? value : 0;
        }
      scale->low = MIN (scale->low, stack_totals[1]);
      scale->high = MAX (scale->high, stack_totals[0]);
    }
  wg_scale_fit (scale, panel->box, WG_VERTICAL);
  wg_axis_compute_ticks (&panel->axis, 1.6 * em);
}

/* A panel with one row also draws the maximum of the binned samples, dimmed, behind their mean. */
static void
draw_column (const WgSampleChart *self, WgScene *scene, const Panel *panel, guint first)
{
  gboolean is_single_row = panel->end_row - panel->first_row == 1;
  const WgScale *scale = &panel->axis.scale;
  WgStack stack = { scale, .is_pixel_aligned = TRUE };

  for (guint row = panel->first_row; row < panel->end_row; row++)
    {
      WgSampleColumn column = wg_sample_chart_get_column (self, row, first);
      WgRect box = wg_time_chart_get_box (&self->time, column.range, 0, 1);
      WgFill fill =
          wg_scene_get_series_fill (scene, row, wg_time_chart_is_dimmed (&self->time, column.start_range));

      stack.band = (WgBand){ box.x, box.width };
      if (is_single_row && column.max > column.mean)
        wg_stack_draw_segment (&(WgStack){ scale, stack.band, .is_pixel_aligned = TRUE }, scene, column.max,
                               WG_FILL (wg_theme_dim_color (&scene->theme, fill.color)));
      box = wg_stack_draw_segment (&stack, scene, column.mean, fill);
      if (is_single_row)
        box = wg_scale_get_box (scale, stack.band, scale->low, scale->high);
      if (is_single_row || box.height > 0)
        wg_sample_chart_add_region (self, scene, row, first, box);
    }
}

static void
draw_panel (const WgSampleChart *self, WgScene *scene, Panel panel, gboolean has_ticks)
{
  compute_panel_axis (self, &panel, scene->theme.font_size);
  if (has_ticks)
    wg_axis_draw (&panel.axis, scene, panel.box, (WgRect){ 0, 0, scene->width, scene->height });
  for (guint first = self->first; first < self->end; first += self->stride)
    draw_column (self, scene, &panel, first);
}

/* A lane shorter than MIN_LANE_HEIGHT has no caption or ticks, only a label on its left. */
static void
draw_lane (const WgSampleChart *self, WgScene *scene, guint row)
{
  WgTextStyle style = wg_scene_get_text_style (scene, WG_FACE_BOLD, 0.92, scene->theme.text, WG_ALIGN_START);
  WgRect box = wg_time_chart_get_box (&self->time, self->time.full_range, row, self->rows->len);
  g_autofree char *title = wg_sample_row_format_title (wg_sample_chart_get_row (self, row));
  double em = scene->theme.font_size;
  gboolean is_tall = self->time.plot.height / self->rows->len >= MIN_LANE_HEIGHT * em;
  double caption_height = is_tall ? round (CAPTION_HEIGHT * em) : MIN (2, box.height - 1);

  style.max_width = box.width - 0.4 * em;
  if (is_tall)
    {
      double width = wg_scene_add_text (scene, box.x + 0.4 * em, box.y + 1.1 * em, title, &style);

      wg_scene_add_region (
          scene,
          (WgRegion){ WG_REGION_METRIC, row, { box.x, box.y + 0.3 * em, width + 0.8 * em, 1.6 * em } });
    }
  else
    wg_time_chart_draw_lane_label (&self->time, scene, row, self->rows->len, title);
  draw_panel (
      self, scene,
      (Panel){ row, row + 1, { box.x, box.y + caption_height, box.width, box.height - caption_height } },
      is_tall);
}

static double
draw_legend (const WgSampleChart *self, WgScene *scene)
{
  g_autofree char *title =
      wg_format_name_with_unit (_ ("Per sample"), wg_sample_chart_get_row (self, 0)->metric.unit);
  double em = scene->theme.font_size;
  WgRect area =
      wg_legend_draw_title (scene, (WgRect){ em, 0, scene->width - 2 * em, scene->height / 4 }, title);
  WgLegendEntry entries[MAX_ROWS];

  for (guint i = 0; i < self->rows->len; i++)
    entries[i] = (WgLegendEntry){ wg_metric_get_label (&wg_sample_chart_get_row (self, i)->metric),
                                  wg_scene_get_series_fill (scene, i, FALSE), i };
  return wg_legend_draw_bounded (scene, area, entries, self->rows->len, WG_REGION_METRIC) + 0.8 * em;
}

static void
lay_out (WgChart *chart, WgScene *scene)
{
  WgSampleChart *self = (WgSampleChart *) chart;
  gboolean is_stacked = ((SeriesChart *) chart)->is_stacked;
  double em = scene->theme.font_size;
  double top = is_stacked ? draw_legend (self, scene) : 0.45 * em;

  wg_time_chart_draw_axis (&self->time, scene, (WgPoint){ WG_SAMPLE_PLOT_LEFT * em, top },
                           (is_stacked ? 20 : 9.0 * self->rows->len) * em, INFINITY);
  wg_sample_chart_bin_samples (self, COLUMN_WIDTH);
  if (is_stacked)
    draw_panel (self, scene, (Panel){ 0, self->rows->len, self->time.plot }, TRUE);
  for (guint row = 0; row < self->rows->len && !is_stacked; row++)
    draw_lane (self, scene, row);
  wg_sample_chart_draw_overlay (self, scene);
}

const WgChartType wg_series_chart = {
  .name = "series",
  .heading = N_ ("Time series"),
  .selection_source = WG_SELECTION_SOURCE_TIME,
  .page_area = "samples",
  .instance_size = sizeof (SeriesChart),
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = wg_sample_chart_clear_results,
  .lay_out = lay_out,
  .get_tooltip = wg_sample_chart_get_tooltip,
  .handle_gesture = wg_sample_chart_handle_gesture,
  .get_data_table = wg_sample_chart_get_data_table,
};
