/* The timeline's lanes of launches, and their legend. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/core/kernel-label.h"
#include "charts/plot/legend.h"
#include "charts/types/timeline/timeline-private.h"
#include "model/base/number-format.h"
#include "model/gpu/dimension-registry.h"

#define MAX_MARK_HEIGHT 4.0 /* in em */
#define N_COLORS 11
#define GRAY_SERIES_INDEX 4 /* the series color reserved for all other templates */

static gboolean
is_outside_selected_range (const WgTimelineChart *self, const WgLane *lane, guint launch)
{
  return self->own_filter != NULL && lane->table == self->busy_table
         && !wg_filter_matches_record (self->own_filter, self->lanes->records[launch]);
}

static WgValue
get_launch_value (const WgTimelineChart *self, const WgLane *lane, guint launch, const char *dimension)
{
  return wg_dimension_get_value (wg_table_find_dimension (lane->table, dimension),
                                 self->lanes->records[launch]);
}

static gboolean
is_family_dimmed (const WgTimelineChart *self, WgValue family)
{
  const WgPredicate *predicate = wg_chart_get_own_predicate (&self->time.chart);

  return predicate != NULL && g_strv_equal (predicate->dimensions, WG_NAMES (WG_DIMENSION_FAMILY))
         && !wg_predicate_matches (predicate, &family);
}

static WgFill
get_family_fill (const WgScene *scene, guint rank, gboolean is_dimmed)
{
  return wg_scene_get_series_fill (
      scene, rank >= N_COLORS ? GRAY_SERIES_INDEX : rank + (rank >= GRAY_SERIES_INDEX), is_dimmed);
}

const char *
wg_timeline_get_family_label (const WgTimelineChart *self, guint rank)
{
  return rank < N_COLORS ? wg_chart_get_value_label (&self->time.chart, WG_DIMENSION_FAMILY,
                                                     wg_tuples_get (self->lanes->families, rank)[0])
                         : _ ("Other templates");
}

double
wg_timeline_draw_legend (const WgTimelineChart *self, WgScene *scene)
{
  guint entry_count = MIN (self->lanes->families->length, N_COLORS + 1);
  double em = scene->theme.font_size;
  WgLegendEntry entries[N_COLORS + 1];

  for (guint i = 0; i < entry_count; i++)
    entries[i] = (WgLegendEntry){
      wg_abbreviate_name (wg_timeline_get_family_label (self, i)),
      get_family_fill (scene, i, is_family_dimmed (self, wg_tuples_get (self->lanes->families, i)[0])), i
    };
  return wg_legend_draw_bounded (
      scene, (WgRect){ em, 0, scene->width - 2 * em, scene->height / (self->ranges != NULL ? 8 : 4) },
      entries, entry_count, WG_REGION_FAMILY);
}

static char *
format_stream_label (WgValue stream)
{
  return stream != WG_VALUE_MISSING ? g_strdup_printf (_ ("Stream %s"), wg_value_to_text (stream))
                                    : g_strdup (_ ("GPU"));
}

static char *
format_rank_label (const WgTimelineChart *self, const WgLane *lane)
{
  const char *run =
      wg_chart_get_value_label (&self->time.chart, WG_DIMENSION_RUN, wg_table_get_run_name (lane->table));

  return lane->name != WG_VALUE_MISSING
             ? g_strdup_printf ("%s · %s", run, wg_value_get_label (WG_DIMENSION_ACTIVITY, lane->name))
             : g_strdup (run);
}

static char *
format_device_lane_label (const WgTimelineChart *self, const WgLane *lane)
{
  const WgLanes *lanes = self->lanes;
  g_autofree char *name = self->is_by_template ? g_strdup (wg_abbreviate_name (
                              wg_chart_get_value_label (&self->time.chart, WG_DIMENSION_FAMILY, lane->name)))
                                               : format_stream_label (lane->name);

  if (lane->device == WG_VALUE_MISSING
      || wg_lanes_get_lane (lanes, 0)->device == wg_lanes_get_lane (lanes, lanes->lanes->len - 1)->device)
    return g_steal_pointer (&name);
  return g_strdup_printf ("%s · %s", wg_value_to_text (lane->device), name);
}

char *
wg_timeline_format_lane_label (const WgTimelineChart *self, const WgLane *lane)
{
  return self->is_by_rank ? format_rank_label (self, lane) : format_device_lane_label (self, lane);
}

/* Bin boundaries are fixed in time, so that colors do not flicker during a pan. */
static guint
find_bin_end (const WgTimelineChart *self, const WgLane *lane, guint first)
{
  double bin_duration = wg_time_chart_get_duration (&self->time, WG_TIMELINE_BIN_WIDTH),
         start = wg_lanes_get_launch_range (self->lanes, lane, first).low;

  return wg_lanes_find_first_from (self->lanes, lane, first + 1,
                                   (floor (start / bin_duration) + 1) * bin_duration);
}

static WgTimeRange
get_start_range (const WgTimelineChart *self, const WgLane *lane, guint first, guint end)
{
  return (WgTimeRange){ wg_lanes_get_launch_range (self->lanes, lane, first).low,
                        wg_lanes_get_launch_range (self->lanes, lane, end - 1).low };
}

/* Draws the launches from @first to @end (exclusive) as one mark over @range, in the color of the launch
 * @longest. */
static void
draw_mark (const WgTimelineChart *self, WgScene *scene, const WgLane *lane, guint first, guint end,
           guint longest, WgTimeRange range)
{
  WgValue family = wg_dimension_get_value (lane->families, self->lanes->records[longest]);
  gboolean is_dimmed = is_family_dimmed (self, family) || is_outside_selected_range (self, lane, longest)
                       || wg_time_chart_is_dimmed (&self->time, get_start_range (self, lane, first, end));
  WgFill fill = get_family_fill (scene, wg_tuples_find (self->lanes->families, &family), is_dimmed);
  WgRect box = wg_time_chart_get_box (&self->time, range, lane - wg_lanes_get_lane (self->lanes, 0),
                                      self->lanes->lanes->len);
  WgTextStyle style = wg_scene_get_text_style (scene, WG_FACE_REGULAR, 0.88,
                                               wg_color_get_contrasting_text (fill.color), WG_ALIGN_START);
  double em = scene->theme.font_size,
         inset = floor (fmax (0.12 * box.height, (box.height - MAX_MARK_HEIGHT * em) / 2));
  gboolean is_wide = box.width > 2 * WG_TIMELINE_BIN_WIDTH;
  guint next_launch = wg_lanes_find_first_from (self->lanes, lane, end, self->time.scale.low);

  wg_scene_add_rect (scene, (WgRect){ box.x, box.y + inset, box.width - is_wide, box.height - 2 * inset },
                     is_wide ? 0.15 * em : 0, fill);
  wg_scene_add_region (scene,
                       (WgRegion){ end - first > 1 ? WG_REGION_LAUNCH_BIN : WG_REGION_LAUNCH,
                                   first,
                                   { box.x, box.y, fmax (box.width, WG_TIMELINE_BIN_WIDTH), box.height } });

  /* The next launch may overlap this one, so the label ends before it. */
  style.max_width =
      fmin (box.width,
            next_launch < lane->end
                ? wg_scale_to_position (&self->time.scale,
                                        wg_lanes_get_launch_range (self->lanes, lane, next_launch).low)
                      - box.x
                : box.width)
      - 0.7 * em;
  style.ellipsize_middle = TRUE;
  if (style.max_width > 3 * em && box.height > 1.3 * em)
    wg_scene_add_text (scene, box.x + 0.35 * em, box.y + box.height / 2,
                       wg_abbreviate_name (wg_chart_get_value_label (
                           &self->time.chart, WG_DIMENSION_KERNEL,
                           get_launch_value (self, lane, longest, WG_DIMENSION_KERNEL))),
                       &style);
}

static void
draw_launch (const WgTimelineChart *self, WgScene *scene, const WgLane *lane, guint launch)
{
  draw_mark (self, scene, lane, launch, launch + 1, launch,
             wg_lanes_get_launch_range (self->lanes, lane, launch));
}

void
wg_timeline_draw_lane (const WgTimelineChart *self, WgScene *scene, const WgLane *lane)
{
  const WgLanes *lanes = self->lanes;
  const WgScale *scale = &self->time.scale;
  guint first = wg_lanes_find_first_from (lanes, lane, lane->first, scale->low);
  guint running = wg_lanes_find_running (lanes, lane, first, scale->low);
  double bin_duration = wg_time_chart_get_duration (&self->time, WG_TIMELINE_BIN_WIDTH);

  if (running != WG_NOT_FOUND)
    draw_launch (self, scene, lane, running);
  for (guint end; first < lane->end && wg_lanes_get_launch_range (lanes, lane, first).low <= scale->high;
       first = end)
    {
      guint longest = wg_lanes_find_longest (lanes, lane, first, end = find_bin_end (self, lane, first));
      WgTimeRange range = wg_lanes_get_launch_range (lanes, lane, longest),
                  start_range = get_start_range (self, lane, first, end);

      if (end - first > 1)
        draw_mark (
            self, scene, lane, first, end, longest,
            (WgTimeRange){ start_range.low, fmin (wg_lanes_get_launch_range (lanes, lane, end - 1).high,
                                                  start_range.high + bin_duration) });
      if (end - first == 1 || range.high - range.low > bin_duration)
        draw_launch (self, scene, lane, longest);
    }
}

static guint
find_region_end (const WgTimelineChart *self, const WgLane *lane, const WgRegion *region)
{
  return region->kind == WG_REGION_LAUNCH_BIN ? find_bin_end (self, lane, region->index) : region->index + 1;
}

/* Returns the lane of @region, or NULL if @region is not a launch or a bin of launches. */
static const WgLane *
find_region_lane (const WgTimelineChart *self, const WgRegion *region)
{
  return region->kind == WG_REGION_LAUNCH || region->kind == WG_REGION_LAUNCH_BIN
             ? wg_lanes_find_lane (self->lanes, region->index)
             : NULL;
}

/* Links the launch of @region, or the longest of a bin, to its API call. */
void
wg_timeline_draw_highlight (WgChart *chart, const WgRegion *region, WgScene *scene)
{
  WgTimelineChart *self = (WgTimelineChart *) chart;
  const WgLane *lane = find_region_lane (self, region);

  if (lane != NULL)
    wg_timeline_draw_link (self, scene, lane,
                           self->lanes->records[wg_lanes_find_longest (self->lanes, lane, region->index,
                                                                       find_region_end (self, lane, region))],
                           region->box);
}

WgTimeRange
wg_timeline_find_start_range (WgTimeChart *time, const WgRegion *region)
{
  WgTimelineChart *self = (WgTimelineChart *) time;
  const WgLane *lane = find_region_lane (self, region);

  return lane != NULL ? get_start_range (self, lane, region->index, find_region_end (self, lane, region))
                      : (WgTimeRange){ NAN, NAN };
}

/* Links the marks that were selected by a click, whose start times are exactly a selected range. */
void
wg_timeline_draw_selected_links (WgTimelineChart *self, WgScene *scene)
{
  const WgPredicate *selected = wg_time_chart_get_selected_ranges (&self->time);

  for (guint i = 0; selected != NULL && self->ranges != NULL && i < scene->regions->len; i++)
    {
      WgTimeRange range = wg_timeline_find_start_range (&self->time, wg_scene_get_region (scene, i));

      for (guint j = 0; j < selected->n_terms; j++)
        if (wg_predicate_get_term (selected, j)->low == range.low
            && wg_predicate_get_term (selected, j)->high == range.high)
          wg_timeline_draw_highlight (&self->time.chart, wg_scene_get_region (scene, i), scene);
    }
}

char *
wg_timeline_get_launch_tooltip (const WgTimelineChart *self, const WgRegion *region)
{
  const WgLane *lane = find_region_lane (self, region);
  guint launch_count = find_region_end (self, lane, region) - region->index;
  guint longest = wg_lanes_find_longest (self->lanes, lane, region->index, region->index + launch_count);
  const char *name = wg_chart_get_value_label (&self->time.chart, WG_DIMENSION_KERNEL,
                                               get_launch_value (self, lane, longest, WG_DIMENSION_KERNEL));
  g_autofree char *start =
      wg_format_full (wg_lanes_get_launch_range (self->lanes, lane, region->index).low, "s");
  g_autofree char *duration = wg_format_full (lane->durations[self->lanes->records[longest]], "s");
  g_autofree char *lane_label =
      self->is_by_template ? format_stream_label (get_launch_value (self, lane, longest, WG_DIMENSION_STREAM))
                           : wg_timeline_format_lane_label (self, lane);
  GString *text = g_string_new (NULL);

  if (launch_count == 1)
    g_string_printf (text, _ ("%1$s\nStarts at %2$s and takes %3$s\n%4$s"), name, start, duration,
                     lane_label);
  else
    g_string_printf (text,
                     ngettext ("%1$u launch from %2$s on\nThe longest takes %3$s: %4$s\n%5$s",
                               "%1$u launches from %2$s on\nThe longest takes %3$s: %4$s\n%5$s",
                               launch_count),
                     launch_count, start, duration, name, lane_label);
  wg_timeline_append_origin (text, lane, self->lanes->records[longest]);
  return g_string_free (text, FALSE);
}

/* Returns the times of the launches that are neither filtered out nor dimmed by a range, and of that range.
 */
WgTimeRange
wg_timeline_get_selection_bounds (const WgTimelineChart *self)
{
  const WgPredicate *predicate = wg_chart_get_own_predicate (&self->time.chart);
  WgTimeRange bounds = { NAN, NAN };

  for (guint i = 0; self->own_filter != NULL && i < predicate->n_terms; i++)
    bounds = wg_time_range_merge (bounds, (WgTimeRange){ wg_predicate_get_term (predicate, i)->low,
                                                         wg_predicate_get_term (predicate, i)->high });
  for (guint i = 0; i < self->lanes->lanes->len; i++)
    {
      const WgLane *lane = wg_lanes_get_lane (self->lanes, i);

      for (guint launch = lane->first; launch < lane->end; launch++)
        if (!is_outside_selected_range (self, lane, launch))
          bounds = wg_time_range_merge (bounds, wg_lanes_get_launch_range (self->lanes, lane, launch));
    }
  return bounds;
}

WgPredicate *
wg_timeline_create_family_predicate (const WgTimelineChart *self, guint rank)
{
  guint end = rank < N_COLORS ? rank + 1 : self->lanes->families->length;
  WgPredicate *predicate = wg_predicate_new (WG_SELECTION_SOURCE_TIME, WG_NAMES (WG_DIMENSION_FAMILY));

  for (; rank < end; rank++)
    wg_predicate_add_term (predicate, &WG_EQUAL (wg_tuples_get (self->lanes->families, rank)[0]));
  return predicate;
}

WgDataTable *
wg_timeline_list_visible_launches (const WgTimelineChart *self)
{
  /* Only a view that the user set omits launches from the data. */
  WgTimeRange view = wg_time_chart_shows_initial_range (&self->time) ? self->time.full_range
                                                                     : wg_time_chart_get_view (&self->time);
  WgDataTable *table = wg_data_table_new (WG_NAMES (
      WG_DIMENSION_DEVICE, WG_DIMENSION_STREAM, WG_DIMENSION_KERNEL, WG_METRIC_START, WG_METRIC_DURATION));

  if (self->is_by_rank)
    wg_data_table_add_column (table, WG_DIMENSION_RUN);
  for (guint i = 0; i < self->lanes->lanes->len; i++)
    {
      const WgLane *lane = wg_lanes_get_lane (self->lanes, i);

      for (guint launch = lane->first; launch < lane->end; launch++)
        {
          WgTimeRange range = wg_lanes_get_launch_range (self->lanes, lane, launch);

          if (range.high < view.low || range.low > view.high)
            continue;
          for (const char *const *name =
                   WG_NAMES (WG_DIMENSION_DEVICE, WG_DIMENSION_STREAM, WG_DIMENSION_KERNEL);
               *name != NULL; name++)
            wg_data_table_add_value (table, get_launch_value (self, lane, launch, *name));
          wg_data_table_add_number (table, range.low);
          wg_data_table_add_number (table, lane->durations[self->lanes->records[launch]]);
          if (self->is_by_rank)
            wg_data_table_add_value (table, wg_table_get_run_name (lane->table));
        }
    }
  return table;
}
