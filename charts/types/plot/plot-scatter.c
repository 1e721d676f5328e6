/* Scatter plots with one point per record. Many points are drawn as a density map, whose size depends only
 * on the area. */
#include "charts/types/plot/plot-chart-private.h"

#define MAX_DRAWN_POINTS 2000
#define N_DENSITY_LEVELS 5
#define MAX_BINS_PER_SIDE 160
/* In em. */
#define POINT_RADIUS 0.2
#define BIN_SIZE 0.28

/* The color is found by the Boyer-Moore majority vote. */
typedef struct
{
  guint32 count, votes;
  guint color;
} Bin;

const WgObservations *
wg_plot_chart_get_observations (WgPlotChart *self, const WgQuery *query)
{
  g_autofree char *dimensions = g_strjoinv (WG_LIST_SEPARATOR, (char **) query->group_by);
  g_autofree char *metrics = g_strjoinv (WG_LIST_SEPARATOR, (char **) query->metrics);
  g_autofree char *fields = g_strdup_printf ("%x\n%s\n%s", (guint) query->table_flags, dimensions, metrics);

  if (self->cached_fields != wg_intern_text (fields)
      || !wg_selection_equal (self->cached_scope, query->where))
    {
      wg_plot_chart_clear_cache (&self->chart);
      self->cached_fields = wg_intern_text (fields);
      self->cached_scope = wg_selection_copy (query->where);
      self->cached_observations = wg_query_list_observations (query, self->chart.study);
    }
  return self->cached_observations;
}

static gboolean
is_complete (const double *values, guint metric, guint n_metrics)
{
  return isfinite (values[metric]) && isfinite (values[n_metrics]);
}

void
wg_plot_chart_find_scatter_ranges (WgPlotChart *self)
{
  WgPlotData *data = &self->data;
  guint n_metrics = self->options.n_metrics;

  for (guint metric = 0; metric < n_metrics; metric++)
    for (guint i = 0; i < wg_observations_get_count (data->observations); i++)
      {
        const double *values = wg_observations_get_values (data->observations, i);

        if (!is_complete (values, metric, n_metrics))
          continue;
        wg_plot_range_add (&data->x_range, values[n_metrics]);
        wg_plot_range_add (&data->y_ranges[metric % data->n_y_axes], values[metric]);
      }
}

/* Returns the scale from values to the coordinates of a WgPlotPoint. */
static WgScale
get_point_scale (WgPlotRange range, const WgPlotAxisOptions *options)
{
  WgInterval limits = wg_plot_range_apply_limits (range, options);

  return (WgScale){ limits.low, limits.high, options->is_log ? WG_SCALE_LOG : WG_SCALE_LINEAR, 0,
                    G_MAXUINT16 };
}

static guint16
quantize_value (const WgScale *scale, double value)
{
  return scale->high > scale->low ? (guint16) wg_scale_to_position (scale, value) : 0;
}

void
wg_plot_chart_build_points (WgPlotChart *self)
{
  WgPlotData *data = &self->data;
  guint n_metrics = self->options.n_metrics, n_points = 0;
  WgScale x_scale = get_point_scale (data->x_range, &self->options.x_axis);

  data->points = g_array_new (FALSE, FALSE, sizeof (WgPlotPoint));
  g_array_set_size (data->points, n_metrics * wg_observations_get_count (data->observations));
  for (guint metric = 0; metric < n_metrics; metric++)
    {
      WgScale y_scale = get_point_scale (data->y_ranges[metric % data->n_y_axes], &self->options.y_axis);

      for (guint i = 0; i < wg_observations_get_count (data->observations); i++)
        {
          const double *values = wg_observations_get_values (data->observations, i);
          double x = values[n_metrics], y = values[metric];
          WgPlotKey key;

          if (!(x >= x_scale.low && x <= x_scale.high && y >= y_scale.low && y <= y_scale.high))
            continue;
          key = wg_plot_chart_set_metric (self, wg_plot_chart_get_observation_key (self, i), metric);
          g_array_index (data->points, WgPlotPoint, n_points++) =
              (WgPlotPoint){ i, quantize_value (&x_scale, x), quantize_value (&y_scale, y), key.panel,
                             key.color };
        }
    }
  g_array_set_size (data->points, n_points);
}

/* Returns the area that the coordinates of the points span. */
static WgRect
get_point_area (const WgPlotChart *self, const WgPlotPanel *panel)
{
  WgInterval x = wg_plot_range_apply_limits (self->data.x_range, &self->options.x_axis);
  WgInterval y = wg_plot_range_apply_limits (self->data.y_ranges[panel->index % self->data.n_y_axes],
                                             &self->options.y_axis);
  WgPoint top_left = wg_plot_to_position (&panel->plot, (WgPoint){ x.low, y.high });
  WgPoint bottom_right = wg_plot_to_position (&panel->plot, (WgPoint){ x.high, y.low });

  return (WgRect){ top_left.x, top_left.y, bottom_right.x - top_left.x, bottom_right.y - top_left.y };
}

static WgColor
get_color (const WgPlotChart *self, const WgScene *scene, guint color, double opacity)
{
  return (wg_plot_chart_get_fill (self, scene, color, wg_plot_chart_is_color_dimmed (self, color)).color
          & ~0xffU)
         | (WgColor) (0xff * opacity);
}

static void
draw_points (const WgPlotChart *self, guint panel, WgScene *scene, WgRect area)
{
  double radius = POINT_RADIUS * scene->theme.font_size;

  for (guint i = 0; i < self->data.points->len; i++)
    {
      const WgPlotPoint *point = &g_array_index (self->data.points, WgPlotPoint, i);
      WgPoint center = { area.x + area.width * point->x / G_MAXUINT16,
                         area.y + area.height * (1 - (double) point->y / G_MAXUINT16) };

      if (point->panel != panel)
        continue;
      wg_scene_add_marker (scene, center, radius, wg_plot_chart_get_marker (self, point->color),
                           get_color (self, scene, point->color, 0.8));
      wg_scene_add_region (
          scene, (WgRegion){ WG_PLOT_REGION_POINT,
                             i,
                             { center.x - 2 * radius, center.y - 2 * radius, 4 * radius, 4 * radius } });
    }
}

/* Returns the largest count of a bin. */
static guint
fill_bins (const GArray *points, guint panel, Bin *bins, guint n_columns, guint n_rows)
{
  const WgPlotPoint *point = (const WgPlotPoint *) points->data, *end = point + points->len;
  guint max_count = 0;

  for (; point < end; point++)
    {
      Bin *bin = &bins[(point->y * n_rows >> 16) * n_columns + (point->x * n_columns >> 16)];

      if (point->panel != panel)
        continue;
      bin->color = bin->votes == 0 ? point->color : bin->color;
      bin->votes += bin->color == point->color ? 1 : -1;
      bin->count++;
      max_count = MAX (max_count, bin->count);
    }
  return max_count;
}

/* Merges adjacent bins of equal appearance into one rectangle. */
static void
draw_density (const WgPlotChart *self, guint panel, WgScene *scene, WgRect area)
{
  double bin_size =
      fmax (BIN_SIZE * scene->theme.font_size, fmax (area.width, area.height) / MAX_BINS_PER_SIDE);
  guint n_columns = (guint) fmax (area.width / bin_size, 1),
        n_rows = (guint) fmax (area.height / bin_size, 1);
  g_autofree Bin *bins = g_new0 (Bin, (gsize) n_columns * n_rows);
  double log_max_count = log (fill_bins (self->data.points, panel, bins, n_columns, n_rows) + 1);
  WgBand columns = { area.x, fmax (area.width, bin_size) }, rows = { area.y, fmax (area.height, bin_size) };

  for (Bin *bin = bins; bin < bins + (gsize) n_columns * n_rows; bin++)
    bin->count = bin->count > 0 ? 1 + (guint) (N_DENSITY_LEVELS * log (bin->count) / log_max_count) : 0;
  for (guint row = 0; row < n_rows; row++)
    for (guint first = 0, end = 0; first < n_columns; first = end)
      {
        const Bin *row_bins = &bins[(gsize) row * n_columns], *bin = &row_bins[first];
        WgBand row_band = wg_band_split (rows, n_rows - 1 - row, n_rows);
        double left = round (wg_band_split (columns, first, n_columns).start), top = round (row_band.start);

        while (end < n_columns && row_bins[end].count == bin->count && row_bins[end].color == bin->color)
          end++;
        if (bin->count > 0)
          wg_scene_add_rect (
              scene,
              (WgRect){ left, top, round (wg_band_split (columns, end, n_columns).start) - left,
                        round (row_band.start + row_band.size) - top },
              0, WG_FILL (get_color (self, scene, bin->color, (bin->count + 1.0) / (N_DENSITY_LEVELS + 1))));
      }
}

static void
draw_selected_ranges (const WgPlotChart *self, const WgPlot *plot, const WgMetric *y_metric, WgScene *scene)
{
  const WgPredicate *predicate = wg_chart_get_own_predicate (&self->chart);

  if (predicate == NULL || predicate->width != 2
      || !g_str_equal (predicate->dimensions[0], self->options.x_metric->name)
      || !g_str_equal (predicate->dimensions[1], y_metric->name))
    return;
  for (guint i = 0; i < predicate->n_terms; i++)
    {
      const WgCondition *term = wg_predicate_get_term (predicate, i);
      WgRect columns = wg_scale_get_box (&plot->x.scale, (WgBand){ 0 }, term[0].low, term[0].high);

      wg_scene_add_rect (
          scene,
          wg_scale_get_box (&plot->y.scale, (WgBand){ columns.x, columns.width }, term[1].low, term[1].high),
          0, WG_FILL (scene->theme.selection));
    }
}

void
wg_plot_chart_draw_scatter (const WgPlotChart *self, const WgPlotPanel *panel, WgScene *scene)
{
  wg_scene_add_region (scene, (WgRegion){ WG_PLOT_REGION_SCATTER, panel->index, panel->plot.area });
  draw_selected_ranges (self, &panel->plot, self->options.metrics[panel->index % self->data.n_y_axes], scene);
  (self->data.points->len <= MAX_DRAWN_POINTS ? draw_points : draw_density) (self, panel->index, scene,
                                                                             get_point_area (self, panel));
}
