/* The rows of nested CPU ranges at the top of the timeline. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/types/timeline/timeline-private.h"
#include "model/base/number-format.h"

/* In pixels. */
#define THIN_ROW_HEIGHT 3
#define THREAD_SPACING 4
#define MAX_ROW_HEIGHT 2.2 /* in em */

static const char *const row_type_labels[WG_N_ROW_TYPES] = { N_ ("Ranges"), N_ ("Python"), N_ ("Operators"),
                                                             N_ ("API calls") };

void
wg_timeline_load_ranges (WgTimelineChart *self, WgValue run)
{
  WgChart *chart = &self->time.chart;
  const WgTable *table = wg_study_find_ranges_table (chart->study, run);
  WgChartOption *option;

  if (table == NULL)
    return;
  option = wg_chart_add_option (chart, "ranges", _ ("CPU Ranges"), WG_CHART_OPTION_ENUM,
                                WG_OPTION_LOCATION_HEADER);
  wg_chart_option_add_value (option, "compact", _ ("Compact CPU ranges"));
  wg_chart_option_add_value (option, "all", _ ("All CPU ranges"));
  wg_chart_option_add_value (option, "none", _ ("No CPU ranges"));
  self->range_mode = wg_chart_resolve_option (chart, option, "compact");
  if (g_str_equal (self->range_mode, "none"))
    return;
  if (self->cached_ranges == NULL || self->cached_ranges->table != table)
    {
      g_clear_pointer (&self->cached_ranges, wg_range_index_free);
      self->cached_ranges = wg_range_index_new (table);
    }
  if (self->cached_ranges->n_omitted > 0)
    wg_chart_add_footnote (chart,
                           ngettext ("%u range is nested too deeply to be drawn",
                                     "%u ranges are nested too deeply to be drawn",
                                     self->cached_ranges->n_omitted),
                           self->cached_ranges->n_omitted);
  if (self->cached_ranges->rows->len == 0)
    return;
  self->ranges = self->cached_ranges;
  self->range_bands = g_new0 (WgBand, self->ranges->rows->len);
}

static const WgRangeRow *
get_row (const WgTimelineChart *self, guint index)
{
  return wg_range_index_get_row (self->ranges, index);
}

static gboolean
starts_thread (const WgTimelineChart *self, guint row)
{
  return row == 0 || get_row (self, row)->thread != get_row (self, row - 1)->thread
         || get_row (self, row)->process != get_row (self, row - 1)->process;
}

/* Python stacks are too deep for the compact mode, which omits them unless there is nothing else. */
static gboolean
is_row_enabled (const WgTimelineChart *self, const WgRangeRow *row)
{
  return row->type != WG_ROW_PYTHON || self->lanes->n_launches == 0 || g_str_equal (self->range_mode, "all");
}

static double
get_row_height (double em)
{
  return round (WG_TIMELINE_ROW_HEIGHT * em);
}

double
wg_timeline_measure_ranges (const WgTimelineChart *self, double em)
{
  double height = 0;

  for (guint i = 0; self->ranges != NULL && i < self->ranges->rows->len; i++)
    height += is_row_enabled (self, get_row (self, i)) * get_row_height (em)
              + starts_thread (self, i) * THREAD_SPACING;
  return height;
}

/* Rows with a lower value are the first to get a full height. */
static guint
get_row_priority (const WgRangeRow *row)
{
  static const guint offsets[WG_N_ROW_TYPES] = { 0, 9, 3, 5 }, level_costs[WG_N_ROW_TYPES] = { 2, 4, 4, 20 };

  return offsets[row->type] + row->level * level_costs[row->type] + (row->launches_gpu_work ? 0 : 30);
}

static int
compare_priorities (gconstpointer a, gconstpointer b, gpointer self)
{
  return (int) get_row_priority (get_row (self, *(const guint *) a))
         - (int) get_row_priority (get_row (self, *(const guint *) b));
}

/* Fits the rows into @max_height: in order of priority they have a full height, then are thin, then are
 * hidden. Thin rows take at most a third of the space. */
static void
fit_row_heights (WgTimelineChart *self, double row_height, double max_height)
{
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  double free_height = max_height;

  for (guint i = 0; i < self->ranges->rows->len; i++)
    if (is_row_enabled (self, get_row (self, i)))
      g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_priorities, self);
  for (guint i = 0; i < order->len; i++)
    {
      guint row = g_array_index (order, guint, i);
      double reserved = fmin ((order->len - i - 1) * THIN_ROW_HEIGHT, max_height / 3);

      /* Reserves the spacing for every type, because any of them can be the first visible row of a thread. */
      free_height -= get_row (self, row)->level == 0 ? THREAD_SPACING : 0;
      self->range_bands[row].size = free_height - reserved >= row_height ? row_height
                                    : free_height >= THIN_ROW_HEIGHT     ? THIN_ROW_HEIGHT
                                                                         : 0;
      free_height -= self->range_bands[row].size;
    }
}

/* Sets the bands of the rows, and returns their total height. */
static double
lay_out_rows (WgTimelineChart *self, WgScene *scene, double max_height)
{
  double em = scene->theme.font_size, natural_height = wg_timeline_measure_ranges (self, em), y = 0;
  double row_height = floor (CLAMP (get_row_height (em) * max_height / natural_height, get_row_height (em),
                                    (self->lanes->n_launches > 0 ? 1.6 : MAX_ROW_HEIGHT) * em));
  gboolean is_scrollable = g_str_equal (self->range_mode, "all"), needs_spacing = FALSE;

  for (guint i = 0; i < self->ranges->rows->len; i++)
    self->range_bands[i].size = is_row_enabled (self, get_row (self, i)) ? row_height : 0;
  if (natural_height > max_height && !is_scrollable)
    fit_row_heights (self, row_height, max_height);
  wg_chart_set_scroll_range (&self->time.chart, is_scrollable ? natural_height : 0, max_height);
  for (guint i = 0; i < self->ranges->rows->len; i++)
    {
      WgBand *band = &self->range_bands[i];
      double top;

      needs_spacing |= y > 0 && starts_thread (self, i);
      if (band->size == 0)
        continue;
      y += needs_spacing * THREAD_SPACING;
      needs_spacing = FALSE;
      top = y - self->time.chart.scroll_offset;
      y += band->size;
      *band =
          (WgBand){ self->time.plot.y + top, top >= 0 && top + band->size <= max_height ? band->size : 0 };
    }
  return fmin (y + THREAD_SPACING, max_height);
}

static WgRect
get_box (const WgTimelineChart *self, guint row, WgTimeRange times)
{
  WgRect box = wg_time_chart_get_box (&self->time, times, 0, 1);
  WgBand band = row != WG_NOT_FOUND ? self->range_bands[row] : (WgBand){ 0 };

  return (WgRect){ box.x, band.start, box.width, fmax (band.size - 1, 0) };
}

WgRect
wg_timeline_get_range_box (const WgTimelineChart *self, guint record)
{
  return get_box (self, self->ranges->row_of_record[record], wg_range_index_get_times (self->ranges, record));
}

/* Returns TRUE if a range is selected, and @times is not within it. */
static gboolean
is_dimmed (const WgTimelineChart *self, WgTimeRange times)
{
  const WgPredicate *predicate = wg_chart_get_own_predicate (&self->time.chart);

  for (guint i = 0; self->own_filter != NULL && i < predicate->n_terms; i++)
    if (times.low >= wg_predicate_get_term (predicate, i)->low
        && times.high <= wg_predicate_get_term (predicate, i)->high + 2e-9)
      return FALSE;
  return self->own_filter != NULL;
}

/* Ranges are paler than launches, and each type has one hue. */
static WgColor
get_color (const WgTimelineChart *self, const WgScene *scene, const WgRangeRow *row, WgTimeRange times)
{
  static const guint series[WG_N_ROW_TYPES] = { 0, 1, 3, 4 };

  return wg_color_mix (scene->theme.background, wg_get_series_color (series[row->type]),
                       is_dimmed (self, times) ? 0.12 : 0.4);
}

/* Returns the position in @row after the bin that starts at @first. Bin boundaries are fixed in time. */
static guint
find_bin_end (const WgTimelineChart *self, const WgRangeRow *row, guint first)
{
  double bin_duration = wg_time_chart_get_duration (&self->time, WG_TIMELINE_BIN_WIDTH);
  WgTimeRange times = wg_range_index_get_times (self->ranges, g_array_index (row->records, guint32, first));

  return times.high - times.low >= bin_duration
             ? first + 1
             : wg_range_index_find (self->ranges, row, first + 1,
                                    (floor (times.high / bin_duration) + 1) * bin_duration);
}

static void
draw_row (const WgTimelineChart *self, WgScene *scene, guint row_index)
{
  const WgRangeRow *row = get_row (self, row_index);
  const guint32 *records = (const guint32 *) row->records->data;
  double em = scene->theme.font_size;
  WgTextStyle style =
      wg_scene_get_text_style (scene, WG_FACE_REGULAR, 0.85, scene->theme.text, WG_ALIGN_START);

  for (guint first = wg_range_index_find (self->ranges, row, 0, self->time.scale.low), end;
       first < row->records->len && self->ranges->starts[records[first]] < self->time.scale.high; first = end)
    {
      WgTimeRange times;
      WgRect box;

      end = find_bin_end (self, row, first);
      times = (WgTimeRange){ self->ranges->starts[records[first]],
                             wg_range_index_get_times (self->ranges, records[end - 1]).high };
      box = get_box (self, row_index, times);
      wg_scene_add_rect (
          scene, (WgRect){ box.x, box.y, box.width - (box.width > 2 * WG_TIMELINE_BIN_WIDTH), box.height }, 0,
          WG_FILL (get_color (self, scene, row, times)));
      style.max_width = box.width - 0.6 * em;
      if (style.max_width > 2.5 * em && box.height >= em)
        wg_scene_add_text (scene, box.x + 0.3 * em, wg_rect_get_center (box).y,
                           wg_value_to_text (wg_dimension_get_value (self->ranges->names, records[first])),
                           &style);
      box.width = fmax (box.width, WG_TIMELINE_BIN_WIDTH);
      wg_scene_add_region (
          scene, (WgRegion){ end - first > 1 ? WG_REGION_RANGE_BIN : WG_REGION_RANGE, records[first], box });
    }
}

static char *
format_thread_label (const WgRangeRow *row)
{
  return g_strdup_printf (_ ("Thread %s"), wg_value_to_text (row->thread));
}

double
wg_timeline_draw_ranges (WgTimelineChart *self, WgScene *scene, double max_height)
{
  const WgRangeRow *labeled_row = NULL;
  double height;

  if (self->ranges == NULL)
    {
      wg_chart_set_scroll_range (&self->time.chart, 0, 0);
      return 0;
    }
  height = lay_out_rows (self, scene, max_height);
  for (guint i = 0; i < self->ranges->rows->len; i++)
    {
      const WgRangeRow *row = get_row (self, i);
      gboolean is_new_thread =
          labeled_row == NULL || labeled_row->thread != row->thread || labeled_row->process != row->process;
      g_autofree char *label = NULL;

      if (self->range_bands[i].size > 0)
        draw_row (self, scene, i);
      if (self->range_bands[i].size <= THIN_ROW_HEIGHT || (!is_new_thread && labeled_row->type == row->type))
        continue;
      label = is_new_thread ? format_thread_label (row) : g_strdup (_ (row_type_labels[row->type]));
      wg_time_chart_draw_row_label (&self->time, scene, self->range_bands[i], label, is_new_thread);
      labeled_row = row;
    }
  return height;
}

char *
wg_timeline_get_range_tooltip (const WgTimelineChart *self, const WgRegion *region)
{
  const WgRangeIndex *ranges = self->ranges;
  const WgRangeRow *row = get_row (self, ranges->row_of_record[region->index]);
  const double *gpu_times = wg_table_find_values (ranges->table, WG_METRIC_RANGE_GPU_DURATION);
  const char *name = wg_value_to_text (wg_dimension_get_value (ranges->names, region->index));
  g_autofree char *start = wg_format_full (ranges->starts[region->index], "s");
  g_autofree char *duration = wg_format_full (ranges->durations[region->index], "s");
  g_autofree char *thread = format_thread_label (row);
  GString *text = g_string_new (NULL);

  if (region->kind == WG_REGION_RANGE_BIN)
    {
      guint first =
          wg_range_index_find (ranges, row, 0, nextafter (ranges->starts[region->index], -INFINITY));
      guint count;

      while (first + 1 < row->records->len && g_array_index (row->records, guint32, first) != region->index)
        first++;
      count = find_bin_end (self, row, first) - first;
      g_string_printf (text,
                       ngettext ("%1$u range from %2$s on\nThe first is %3$s",
                                 "%1$u ranges from %2$s on\nThe first is %3$s", count),
                       count, start, name);
    }
  else
    g_string_printf (text, _ ("%1$s\nStarts at %2$s and takes %3$s on the CPU"), name, start, duration);
  if (region->kind == WG_REGION_RANGE && gpu_times != NULL && gpu_times[region->index] > 0)
    {
      g_autofree char *gpu_time = wg_format_full (gpu_times[region->index], "s");

      g_string_append_printf (g_string_append_c (text, '\n'), _ ("Its launches take %s on the GPU"),
                              gpu_time);
    }
  g_string_append_printf (text, "\n%s · %s", thread, _ (row_type_labels[row->type]));
  return g_string_free (text, FALSE);
}

WgDataTable *
wg_timeline_list_visible_ranges (const WgTimelineChart *self)
{
  const char *const *dimensions = WG_NAMES (WG_DIMENSION_THREAD, WG_DIMENSION_RANGE_TYPE, WG_DIMENSION_RANGE);
  WgTimeRange view = wg_time_chart_get_view (&self->time);
  WgDataTable *table = wg_data_table_new (dimensions);

  wg_data_table_add_column (table, WG_METRIC_RANGE_START);
  wg_data_table_add_column (table, WG_METRIC_RANGE_DURATION);
  for (guint record = 0; record < self->ranges->table->n_records; record++)
    {
      WgTimeRange range = wg_range_index_get_times (self->ranges, record);

      if (range.high < view.low || range.low > view.high)
        continue;
      for (const char *const *name = dimensions; *name != NULL; name++)
        wg_data_table_add_value (
            table, wg_dimension_get_value (wg_table_find_dimension (self->ranges->table, *name), record));
      wg_data_table_add_number (table, range.low);
      wg_data_table_add_number (table, self->ranges->durations[record]);
    }
  return table;
}
