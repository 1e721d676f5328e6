/* The timeline's rows for entire devices: sampled GPU counters, and busy time with its idle gaps. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/plot/marks.h"
#include "charts/types/timeline/timeline-private.h"
#include "model/analysis/glossary.h"
#include "model/base/number-format.h"
#include "model/data/grouping.h"

#define MAX_COUNTER_ROWS 16
#define COUNTER_HEIGHT 2.0 /* in em */
/* In pixels. */
#define COLUMN_WIDTH 2.0
#define MIN_GAP_WIDTH 4.0
/* The busy fraction of a column is rounded up to one of this many heights. */
#define N_BUSY_LEVELS 8
#define IDLE_COLOR 0xe5a50aff

static void
clear_busy_row (gpointer row)
{
  g_array_unref (((WgBusyRow *) row)->intervals);
}

void
wg_timeline_clear_busy_rows (WgTimelineChart *self)
{
  g_clear_pointer (&self->busy_rows, g_array_unref);
  self->busy_table = NULL;
}

static GArray *
compute_busy_rows (const WgTable *launches)
{
  g_autoptr (GArray) devices = wg_trace_list_device_launches (launches);
  const double *starts = wg_table_find_values (launches, WG_METRIC_START);
  const double *durations = wg_table_find_values (launches, WG_METRIC_DURATION);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (WgBusyRow));

  g_array_set_clear_func (rows, clear_busy_row);
  for (guint i = 0; i < devices->len; i++)
    {
      const WgDeviceLaunches *device = &g_array_index (devices, WgDeviceLaunches, i);
      WgBusyRow row = { device->device, wg_busy_intervals_new () };

      for (guint j = 0; j < device->records->len; j++)
        {
          guint record = g_array_index (device->records, guint32, j);

          wg_busy_intervals_add (row.intervals, starts[record], starts[record] + durations[record]);
        }
      g_array_append_val (rows, row);
    }
  return rows;
}

static void
clear_counter_row (gpointer row)
{
  g_free (((WgCounterRow *) row)->label);
  g_array_unref (((WgCounterRow *) row)->samples);
}

static int
compare_sample_times (gconstpointer a, gconstpointer b)
{
  const WgPoint *first = a, *second = b;

  return (first->x > second->x) - (first->x < second->x);
}

static WgCounterRow
read_counter (const WgTable *table, const WgColumn *column, WgValue gpu, gboolean has_multiple_gpus)
{
  const WgDimension *gpus = wg_table_find_dimension (table, "gpu");
  const double *times = wg_table_find_values (table, WG_METRIC_SAMPLE_TIME);
  const char *name = wg_metric_get_label (&column->metric);
  WgCounterRow row = { has_multiple_gpus
                           ? g_strdup_printf (_ ("GPU %1$s: %2$s"), wg_value_to_text (gpu), name)
                           : g_strdup (name),
                       &column->metric, g_array_new (FALSE, FALSE, sizeof (WgPoint)),
                       g_strcmp0 (column->metric.unit, "%") == 0 ? 100 : 0 };
  WgPoint *samples;

  for (guint i = 0; i < table->n_records; i++)
    if (wg_dimension_get_value (gpus, i) == gpu && isfinite (times[i] + column->values[i]))
      {
        g_array_append_vals (row.samples, &(WgPoint){ times[i], column->values[i] }, 1);
        row.max_value = MAX (row.max_value, column->values[i]);
      }
  g_array_sort (row.samples, compare_sample_times);
  samples = (WgPoint *) row.samples->data;
  for (guint i = 1; i < row.samples->len; i++)
    samples[i].y += samples[i - 1].y;
  return row;
}

/* Returns the counters of @table that tell the most about utilization, or its first counter. */
static GPtrArray *
list_default_counters (const WgTable *table)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  const char *first_name = NULL;

  for (guint i = 0; i < table->columns->len; i++)
    {
      const char *name = wg_table_get_column (table, i)->metric.name;

      if (wg_text_matches_any_glob (name, WG_NAMES ("SM Active*", "SMs Active*", "DRAM Read*")))
        g_ptr_array_add (names, (gpointer) name);
      if (first_name == NULL && !g_str_equal (name, WG_METRIC_SAMPLE_TIME))
        first_name = name;
    }
  if (names->len == 0 && first_name != NULL)
    g_ptr_array_add (names, (gpointer) first_name);
  return names;
}

static void
load_counters (WgTimelineChart *self, const WgTable *table)
{
  g_autoptr (GPtrArray) default_names = list_default_counters (table);
  g_auto (GStrv) names =
      wg_chart_add_metric_option (&self->time.chart, _ ("GPU Metrics"), WG_CHART_OPTION_METRIC_LIST,
                                  WG_TABLE_HAS_SAMPLES, (const char *const *) default_names->pdata);
  g_autoptr (WgTuples) gpus = wg_table_list_distinct (table, WG_NAMES ("gpu"));

  for (char **name = names; *name != NULL; name++)
    for (guint i = 0; i < gpus->length && wg_table_find_values (table, *name) != NULL; i++)
      if (self->counters->len == MAX_COUNTER_ROWS)
        wg_chart_add_footnote (&self->time.chart, _ ("Only the first %d metrics are shown"),
                               MAX_COUNTER_ROWS);
      else
        g_array_append_vals (self->counters,
                             (WgCounterRow[]){ read_counter (table, wg_table_find_column (table, *name),
                                                             wg_tuples_get (gpus, i)[0], gpus->length > 1) },
                             1);
}

void
wg_timeline_load_devices (WgTimelineChart *self, const WgTable *launches, WgValue run)
{
  const WgStudy *study = self->time.chart.study;

  if (launches != self->busy_table)
    {
      wg_timeline_clear_busy_rows (self);
      self->busy_table = launches;
      self->busy_rows = launches != NULL ? compute_busy_rows (launches) : NULL;
    }
  self->counters = g_array_new (FALSE, FALSE, sizeof (WgCounterRow));
  g_array_set_clear_func (self->counters, clear_counter_row);
  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);

      if (table->n_records > 0 && wg_table_find_values (table, WG_METRIC_SAMPLE_TIME) != NULL
          && wg_table_get_run_name (table) == run)
        {
          load_counters (self, table);
          return;
        }
    }
}

static guint
get_device_count (const WgTimelineChart *self)
{
  return self->busy_rows != NULL ? self->busy_rows->len : 0;
}

double
wg_timeline_measure_devices (const WgTimelineChart *self, double em)
{
  return ceil ((self->counters->len * COUNTER_HEIGHT + get_device_count (self) * 1.4) * em);
}

static guint
get_column_count (const WgTimelineChart *self)
{
  return (guint) ceil (self->time.plot.width / COLUMN_WIDTH);
}

static WgTimeRange
get_column_times (const WgTimelineChart *self, guint column)
{
  double duration = wg_time_chart_get_duration (&self->time, COLUMN_WIDTH);

  return (WgTimeRange){ self->time.scale.low + column * duration,
                        fmin (self->time.scale.low + (column + 1) * duration, self->time.scale.high) };
}

static WgRect
get_box (const WgTimelineChart *self, WgTimeRange times, WgBand band, double height_fraction)
{
  WgRect box = wg_time_chart_get_box (&self->time, times, 0, 1);
  double height = ceil (fmax (band.size - 2, 1) * height_fraction);

  return (WgRect){ box.x, band.start + band.size - 1 - height, box.width, height };
}

/* Returns the number of samples of @row before @time. */
static guint
count_samples_before (const WgCounterRow *row, double time)
{
  guint first = 0;

  for (guint end = row->samples->len; first < end;)
    {
      guint middle = first + (end - first) / 2;

      if (g_array_index (row->samples, WgPoint, middle).x < time)
        first = middle + 1;
      else
        end = middle;
    }
  return first;
}

/* Returns the mean of the samples within @times, else the value of the previous sample. Returns NAN before
 * the first sample and after the last. */
static double
get_counter_mean (const WgCounterRow *row, WgTimeRange times)
{
  const WgPoint *samples = (const WgPoint *) row->samples->data;
  guint first = count_samples_before (row, times.low), end = count_samples_before (row, times.high);

  if (end == 0 || first == row->samples->len)
    return NAN;
  first = MIN (first, end - 1);
  return (samples[end - 1].y - (first > 0 ? samples[first - 1].y : 0)) / (end - first);
}

static void
draw_counter (const WgTimelineChart *self, WgScene *scene, guint index, WgBand band)
{
  const WgCounterRow *row = &g_array_index (self->counters, WgCounterRow, index);
  WgRect track = get_box (self, self->time.full_range, band, 1);
  WgScale scale = { 0, row->max_value };

  wg_scale_fit (&scale, track, WG_VERTICAL);
  wg_time_chart_draw_row_label (&self->time, scene, band, row->label, FALSE);
  wg_scene_add_rect (scene, track, 0, WG_FILL (scene->theme.band));
  for (guint column = 0; column < get_column_count (self); column++)
    {
      WgTimeRange times = get_column_times (self, column);
      WgRect box = get_box (self, times, band, 1);
      double mean = get_counter_mean (row, times);

      if (mean > 0)
        wg_stack_draw_segment (&(WgStack){ &scale, { box.x, box.width }, 1, TRUE }, scene, mean,
                               wg_scene_get_series_fill (scene, 1, FALSE));
      if (!isnan (mean))
        wg_scene_add_region (scene, (WgRegion){ WG_REGION_COUNTER, column * self->counters->len + index,
                                                get_box (self, times, band, 1) });
    }
}

/* Returns the idle time before the busy interval @index, or after the last one. */
static WgTimeRange
get_gap (const WgTimelineChart *self, const GArray *intervals, guint index)
{
  return (WgTimeRange){
    index > 0 ? wg_busy_intervals_get (intervals, index - 1)->end : self->time.full_range.low,
    index < intervals->len ? wg_busy_intervals_get (intervals, index)->start : self->time.full_range.high
  };
}

static void
draw_gap (const WgTimelineChart *self, WgScene *scene, guint device, guint interval, WgBand band)
{
  WgTimeRange gap = get_gap (self, g_array_index (self->busy_rows, WgBusyRow, device).intervals, interval);
  WgRect box = get_box (self, gap, band, 1);
  WgTextStyle style =
      wg_scene_get_text_style (scene, WG_FACE_REGULAR, 0.85, scene->theme.text, WG_ALIGN_CENTER);
  g_autofree char *duration = wg_format_quantity (gap.high - gap.low, "s");
  g_autofree char *label = g_strdup_printf (_ ("Idle for %s"), duration);

  wg_scene_add_rect (scene, box, 0, WG_FILL (wg_color_mix (scene->theme.background, IDLE_COLOR, 0.35)));
  wg_scene_add_region (scene,
                       (WgRegion){ WG_REGION_IDLE_GAP, interval * get_device_count (self) + device, box });
  if (box.height >= style.font.size && box.width > 5 * style.font.size
      && wg_text_measure (style.font, label) < box.width - 4)
    wg_scene_add_text (scene, wg_rect_get_center (box).x, wg_rect_get_center (box).y, label, &style);
}

static double
get_busy_level (const GArray *intervals, WgTimeRange times)
{
  double fraction = wg_busy_intervals_measure (intervals, times.low, times.high) / (times.high - times.low);

  return fmin (ceil (fraction * N_BUSY_LEVELS - 1e-6) / N_BUSY_LEVELS, 1);
}

/* The height of a column is its busy fraction. Adjacent columns of equal height are one shape. */
static void
draw_busy_row (const WgTimelineChart *self, WgScene *scene, guint device, WgBand band)
{
  const WgBusyRow *row = &g_array_index (self->busy_rows, WgBusyRow, device);
  double min_gap = wg_time_chart_get_duration (&self->time, MIN_GAP_WIDTH), previous_level = 0;
  guint drawn_gap = WG_NOT_FOUND;

  wg_time_chart_draw_row_label (&self->time, scene, band,
                                get_device_count (self) > 1 ? wg_value_to_text (row->device) : _ ("GPU busy"),
                                TRUE);
  wg_scene_add_region (
      scene, (WgRegion){ WG_REGION_BUSY_ROW, device, get_box (self, self->time.full_range, band, 1) });
  for (guint column = 0; column < get_column_count (self); column++)
    {
      WgTimeRange times = get_column_times (self, column);
      guint interval = wg_busy_intervals_find (row->intervals, times.low);
      WgTimeRange gap = get_gap (self, row->intervals, interval);
      double level = get_busy_level (row->intervals, times);
      WgRect box = get_box (self, times, band, level);

      if (interval != drawn_gap && gap.high > times.low && gap.high - gap.low >= min_gap)
        {
          draw_gap (self, scene, device, drawn_gap = interval, band);
          previous_level = 0;
        }
      if (level > 0 && level == previous_level)
        wg_scene_get_shape (scene, scene->shapes->len - 1)->box.width += box.width;
      else if (level > 0)
        wg_scene_add_rect (scene, box, 0, WG_FILL (scene->theme.dim_text));
      previous_level = level;
    }
}

void
wg_timeline_draw_devices (const WgTimelineChart *self, WgScene *scene, WgBand band)
{
  double em = scene->theme.font_size;
  double counter_height = floor (COUNTER_HEIGHT * em * band.size / wg_timeline_measure_devices (self, em));
  double busy_top = band.start + self->counters->len * counter_height;
  double busy_height = floor ((band.start + band.size - busy_top) / get_device_count (self));

  for (guint i = 0; i < self->counters->len; i++)
    draw_counter (self, scene, i, (WgBand){ band.start + i * counter_height, counter_height });
  for (guint i = 0; i < get_device_count (self) && busy_height >= 1; i++)
    draw_busy_row (self, scene, i, (WgBand){ busy_top + i * busy_height, busy_height });
}

static char *
get_counter_tooltip (const WgTimelineChart *self, guint index)
{
  const WgCounterRow *row = &g_array_index (self->counters, WgCounterRow, index % self->counters->len);
  WgTimeRange times = get_column_times (self, index / self->counters->len);
  g_autofree char *value = wg_format_quantity (get_counter_mean (row, times), row->metric->unit);
  g_autofree char *start = wg_format_full (times.low, "s");

  return g_strdup_printf (_ ("%1$s\n%2$s at %3$s"), row->label, value, start);
}

char *
wg_timeline_get_device_tooltip (const WgTimelineChart *self, const WgRegion *region)
{
  g_autofree char *amount = NULL, *start = NULL;
  WgTimeRange times = wg_time_chart_get_view (&self->time);
  const GArray *intervals;

  if (region->kind == WG_REGION_COUNTER)
    return get_counter_tooltip (self, region->index);
  intervals = g_array_index (self->busy_rows, WgBusyRow, region->index % get_device_count (self)).intervals;
  if (region->kind == WG_REGION_BUSY_ROW)
    {
      amount = wg_format_quantity (
          100 * wg_busy_intervals_measure (intervals, times.low, times.high) / (times.high - times.low), "%");
      return g_strdup_printf (_ ("GPU busy\nAt least one stream is active for %s of the visible time"),
                              amount);
    }
  times = get_gap (self, intervals, region->index / get_device_count (self));
  amount = wg_format_full (times.high - times.low, "s");
  start = wg_format_full (times.low, "s");
  return g_strdup_printf (_ ("Idle for %1$s\nAll streams are idle from %2$s"), amount, start);
}
