/* A heatmap of one metric over time, with a row for each core or memory channel. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/plot/legend.h"
#include "charts/types/timeline/samples.h"
#include "model/analysis/glossary.h"
#include "model/base/number-format.h"

#define COLUMN_WIDTH 3.0
#define MAX_CELLS 12000

typedef struct
{
  WgSampleChart samples;
  double min_value, max_value; /* over all samples, so that colors are stable during zoom and pan */
} CoresChart;

static const char *
find_part_dimension (const WgTable *table)
{
  if (!wg_table_has_samples (table))
    return NULL;
  return wg_table_has_values (table, WG_DIMENSION_CORE)      ? WG_DIMENSION_CORE
         : wg_table_has_values (table, WG_DIMENSION_CHANNEL) ? WG_DIMENSION_CHANNEL
                                                             : NULL;
}

static gboolean
is_available (const WgStudy *study)
{
  for (guint i = 0; i < study->tables->len; i++)
    if (find_part_dimension (wg_study_get_table (study, i)) != NULL)
      return TRUE;
  return FALSE;
}

/* Returns "core" or "channel" if @metric is measured per core or per channel, or NULL if it is GPU-wide. */
static const char *
find_metric_part_dimension (const WgStudy *study, const char *metric)
{
  g_autoptr (GPtrArray) tables = wg_query_list_tables (
      &(WgQuery){ .metrics = WG_NAMES (metric), .table_flags = WG_TABLE_HAS_SAMPLES }, study);

  return tables->len > 0 ? find_part_dimension (tables->pdata[0]) : NULL;
}

static const char *
add_metric_option (WgChart *chart)
{
  WgChartOption *option =
      wg_chart_add_option (chart, "metric", _ ("Metric"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_HEADER);

  for (guint i = 0; i < chart->study->metrics->len; i++)
    {
      const WgStudyMetric *study_metric = wg_study_get_metric (chart->study, i);

      if ((study_metric->table_flags & WG_TABLE_HAS_SAMPLES) != 0
          && find_metric_part_dimension (chart->study, study_metric->metric.name) != NULL)
        wg_chart_option_add_value (option, study_metric->metric.name,
                                   wg_metric_get_label (&study_metric->metric));
    }
  return wg_chart_resolve_option (chart, option, "shaderinsncount");
}

static void
run_queries (WgChart *chart)
{
  CoresChart *self = (CoresChart *) chart;
  const char *metric = add_metric_option (chart),
             *part_dimension = find_metric_part_dimension (chart->study, metric);
  gboolean is_per_core = g_strcmp0 (part_dimension, WG_DIMENSION_CORE) == 0;
  g_autofree char *row_title = NULL, *title = NULL;

  if (part_dimension != NULL)
    wg_sample_chart_add_rows (&self->samples, metric, part_dimension);
  wg_sample_chart_finish_rows (&self->samples);
  if (chart->message != NULL)
    return;

  self->min_value = self->max_value = 0;
  for (guint row = 0; row < self->samples.rows->len; row++)
    for (guint i = 0; i < self->samples.samples->len; i++)
      {
        double value = wg_sample_chart_get_row (&self->samples, row)->values[i];

        self->min_value = value < self->min_value ? value : self->min_value;
        self->max_value = value > self->max_value ? value : self->max_value;
      }
  row_title = wg_sample_row_format_title (wg_sample_chart_get_row (&self->samples, 0));
  title = g_strdup_printf (is_per_core ? _ ("%s, by core over time") : _ ("%s, by memory channel over time"),
                           row_title);
  chart->title = wg_intern_text (title);
  chart->heading = is_per_core ? _ ("Cores") : _ ("Memory channels");
}

static void
draw_legend (const CoresChart *self, WgScene *scene)
{
  const WgSampleRow *row = wg_sample_chart_get_row (&self->samples, 0);
  WgTextStyle style =
      wg_scene_get_text_style (scene, WG_FACE_REGULAR, 0.88, scene->theme.dim_text, WG_ALIGN_START);
  g_autofree char *min_label = wg_format_compact (self->min_value, row->metric.unit),
                  *max_label = wg_format_compact (self->max_value, row->metric.unit);
  g_autofree char *title = wg_sample_row_format_title (row);
  double em = scene->theme.font_size, left = self->samples.time.plot.x;

  left += wg_legend_draw_ramp (scene, (WgRect){ left, 0, 0, 1.6 * em }, min_label, max_label, FALSE) + em;
  style.max_width = MAX (scene->width - left - em, 1);
  wg_scene_add_text (scene, left, 0.8 * em, title, &style);
}

static void
draw_row (const CoresChart *self, WgScene *scene, guint row)
{
  const WgSampleChart *samples = &self->samples;
  const WgSampleRow *sample_row = wg_sample_chart_get_row (samples, row);
  g_autofree char *label = g_strdup_printf (
      g_str_equal (sample_row->part_dimension, WG_DIMENSION_CORE) ? _ ("Core %s") : _ ("Channel %s"),
      wg_value_to_text (sample_row->part_id));

  wg_time_chart_draw_lane_label (&samples->time, scene, row, samples->rows->len, label);
  for (guint first = samples->first; first < samples->end; first += samples->stride)
    {
      WgSampleColumn column = wg_sample_chart_get_column (samples, row, first);
      WgRect box = wg_time_chart_get_box (&samples->time, column.range, row, samples->rows->len);
      WgColor color = wg_theme_get_heat_color (&scene->theme, (column.mean - self->min_value)
                                                                  / (self->max_value - self->min_value));

      wg_sample_chart_add_region (samples, scene, row, first, box);
      box.height -= box.height >= scene->theme.font_size;
      if (!isnan (column.mean))
        wg_scene_add_rect (scene, box, 0,
                           WG_FILL (wg_time_chart_is_dimmed (&samples->time, column.start_range)
                                        ? wg_theme_dim_color (&scene->theme, color)
                                        : color));
    }
}

static void
lay_out (WgChart *chart, WgScene *scene)
{
  CoresChart *self = (CoresChart *) chart;
  WgSampleChart *samples = &self->samples;
  guint row_count = samples->rows->len;
  double em = scene->theme.font_size;

  wg_time_chart_draw_axis (&samples->time, scene, (WgPoint){ WG_SAMPLE_PLOT_LEFT * em, 2 * em },
                           fmin (row_count * 1.5, 45) * em, row_count * 3 * em);
  wg_sample_chart_bin_samples (samples,
                               fmax (COLUMN_WIDTH, samples->time.plot.width * row_count / MAX_CELLS));
  draw_legend (self, scene);
  for (guint row = 0; row < row_count; row++)
    draw_row (self, scene, row);
  wg_sample_chart_draw_overlay (samples, scene);
}

const WgChartType wg_cores_chart = {
  .name = "cores",
  .heading = N_ ("Cores"),
  .selection_source = WG_SELECTION_SOURCE_TIME,
  .page_area = "samples",
  .instance_size = sizeof (CoresChart),
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = wg_sample_chart_clear_results,
  .lay_out = lay_out,
  .get_tooltip = wg_sample_chart_get_tooltip,
  .handle_gesture = wg_sample_chart_handle_gesture,
  .get_data_table = wg_sample_chart_get_data_table,
};
