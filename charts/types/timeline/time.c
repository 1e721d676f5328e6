/* Zoom, pan and range selection on the time axis. */
#include "charts/types/timeline/time.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/study/predicate-format.h"

#define ZOOM_STEP 2.0
#define MAX_ZOOM 1e10

static void
add_button_option (WgChart *chart, const char *name, const char *label, const char *icon_name)
{
  wg_chart_add_option (chart, name, label, WG_CHART_OPTION_BUTTON,
                       icon_name != NULL ? WG_OPTION_LOCATION_HEADER : WG_OPTION_LOCATION_MENU)
      ->icon_name = icon_name;
}

/* Parses "LOW..HIGH", the range syntax of predicates. Returns an empty range if @text is invalid. */
static WgTimeRange
parse_range (const char *text)
{
  g_autofree char *predicate_text = g_strconcat ("view=", text, NULL);
  g_autoptr (WgPredicate) predicate = wg_predicate_parse (NULL, predicate_text, NULL);
  const WgCondition *condition =
      predicate != NULL && predicate->n_terms == 1 ? wg_predicate_get_term (predicate, 0) : NULL;

  return condition != NULL && condition->kind == WG_CONDITION_RANGE
             ? (WgTimeRange){ condition->low, condition->high }
             : (WgTimeRange){ 0 };
}

void
wg_time_chart_add_options (WgTimeChart *self, const char *metric, const char *unit)
{
  WgChart *chart = &self->chart;
  WgChartOption *view_option =
      wg_chart_add_option (chart, "view", NULL, WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_HIDDEN);
  WgTimeRange explicit_range = parse_range (wg_chart_resolve_option (chart, view_option, "auto"));

  if (!(explicit_range.low < explicit_range.high))
    {
      wg_chart_option_add_value (view_option, "auto", NULL);
      wg_chart_option_add_value (view_option, "all", NULL);
      wg_chart_option_add_value (view_option, "LOW..HIGH", NULL);
      if (!g_str_equal (view_option->value, "all"))
        view_option->value = view_option->default_value;
    }
  self->metric = metric;
  self->unit = unit;
  add_button_option (chart, "zoom-out", _ ("Zoom Out"), "zoom-out-symbolic");
  add_button_option (chart, "zoom-in", _ ("Zoom In"), "zoom-in-symbolic");
  add_button_option (chart, "zoom-reset", _ ("Zoom to Fit"), "zoom-fit-best-symbolic");
  add_button_option (chart, "zoom-selection", _ ("Zoom to the Selection"), NULL);
  add_button_option (chart, "earlier", _ ("Pan Left"), NULL);
  add_button_option (chart, "later", _ ("Pan Right"), NULL);
}

/* Clamps @view to the full range, and to a minimum length at which tick labels still differ. */
static WgTimeRange
clamp_view (const WgTimeChart *self, WgTimeRange view)
{
  double max_length = self->full_range.high - self->full_range.low;
  double min_length = fmax (fabs (self->full_range.low), fabs (self->full_range.high)) / MAX_ZOOM;
  double length = fmax (view.high - view.low, min_length);

  if (max_length <= min_length)
    return (WgTimeRange){ self->full_range.low, self->full_range.low + 1 };
  if (length >= max_length)
    return self->full_range;
  if (view.low < self->full_range.low)
    return (WgTimeRange){ self->full_range.low, self->full_range.low + length };
  if (view.low + length > self->full_range.high)
    return (WgTimeRange){ self->full_range.high - length, self->full_range.high };
  return (WgTimeRange){ view.low, fmax (view.high, view.low + min_length) };
}

static gboolean
has_initial_range (const WgTimeChart *self)
{
  return self->initial_range.low < self->initial_range.high;
}

gboolean
wg_time_chart_shows_initial_range (const WgTimeChart *self)
{
  return has_initial_range (self) && g_str_equal (wg_chart_find_option (&self->chart, "view")->value, "auto");
}

WgTimeRange
wg_time_chart_get_view (const WgTimeChart *self)
{
  WgTimeRange view = wg_time_chart_shows_initial_range (self)
                         ? self->initial_range
                         : parse_range (wg_chart_find_option (&self->chart, "view")->value);

  return clamp_view (self, view.low < view.high ? (WgTimeRange){ fmax (view.low, self->full_range.low),
                                                                 fmin (view.high, self->full_range.high) }
                                                : self->full_range);
}

static WgPredicate *
create_range_predicate (const char *name, WgTimeRange range)
{
  WgPredicate *predicate = wg_predicate_new (WG_SELECTION_SOURCE_TIME, WG_NAMES (name));

  wg_predicate_add_term (predicate, &WG_RANGE (range.low, range.high));
  return predicate;
}

static gboolean
set_view (WgTimeChart *self, WgTimeRange requested_view)
{
  WgTimeRange view = clamp_view (self, requested_view);
  g_autoptr (WgPredicate) predicate = create_range_predicate ("view", view);
  g_autofree char *text = wg_predicate_to_text (predicate);

  wg_chart_set_view_option (&self->chart, "view",
                            view.low <= self->full_range.low && view.high >= self->full_range.high
                                ? (has_initial_range (self) ? "all" : NULL)
                                : text + strlen ("view="));
  return TRUE;
}

/* Zooms by @factor around the point at @fraction of the plot width. */
static gboolean
zoom_view (WgTimeChart *self, double factor, double fraction)
{
  WgTimeRange view = wg_time_chart_get_view (self);
  double length = view.high - view.low, pivot = view.low + fraction * length;

  return factor > 0
         && set_view (self, (WgTimeRange){ pivot - fraction * length / factor,
                                           pivot + (1 - fraction) * length / factor });
}

static gboolean
pan_view (WgTimeChart *self, double fraction)
{
  WgTimeRange view = wg_time_chart_get_view (self);
  double step = fraction * (view.high - view.low);

  return set_view (self, (WgTimeRange){ view.low + step, view.high + step });
}

const WgPredicate *
wg_time_chart_get_selected_ranges (const WgTimeChart *self)
{
  const WgPredicate *predicate = wg_chart_get_own_predicate (&self->chart);

  return predicate != NULL && predicate->width == 1 && g_str_equal (predicate->dimensions[0], self->metric)
             ? predicate
             : NULL;
}

gboolean
wg_time_chart_is_dimmed (const WgTimeChart *self, WgTimeRange range)
{
  const WgPredicate *ranges = wg_time_chart_get_selected_ranges (self);

  for (guint i = 0; ranges != NULL && i < ranges->n_terms; i++)
    if (wg_predicate_get_term (ranges, i)->low <= range.high
        && wg_predicate_get_term (ranges, i)->high >= range.low)
      return FALSE;
  return ranges != NULL;
}

WgTimeRange
wg_time_range_merge (WgTimeRange a, WgTimeRange b)
{
  return (WgTimeRange){ fmin (a.low, b.low), fmax (a.high, b.high) };
}

gboolean
wg_time_chart_zoom_to (WgTimeChart *self, WgTimeRange range)
{
  WgTimeRange view = wg_time_chart_get_view (self);
  double margin = (range.high > range.low ? range.high - range.low : view.high - view.low) / 20;

  return set_view (self, (WgTimeRange){ range.low - margin, range.high + margin });
}

static gboolean
zoom_to_selection (WgTimeChart *self)
{
  const WgPredicate *ranges = wg_time_chart_get_selected_ranges (self);
  WgTimeRange bounds = { NAN, NAN };

  if (ranges == NULL)
    return FALSE;
  for (guint i = 0; i < ranges->n_terms; i++)
    bounds = wg_time_range_merge (bounds, (WgTimeRange){ wg_predicate_get_term (ranges, i)->low,
                                                         wg_predicate_get_term (ranges, i)->high });
  return wg_time_chart_zoom_to (self, bounds);
}

static gboolean
run_command (WgTimeChart *self, const char *command)
{
  if (g_str_equal (command, "zoom-in") || g_str_equal (command, "zoom-out"))
    return zoom_view (self, g_str_equal (command, "zoom-in") ? ZOOM_STEP : 1 / ZOOM_STEP, 0.5);
  if (g_str_equal (command, "earlier") || g_str_equal (command, "later"))
    return pan_view (self, g_str_equal (command, "later") ? 0.5 : -0.5);
  if (g_str_equal (command, "zoom-reset"))
    return set_view (self, self->full_range);
  return g_str_equal (command, "zoom-selection") && zoom_to_selection (self);
}

static double
get_plot_fraction (const WgTimeChart *self, double x)
{
  return CLAMP ((x - self->plot.x) / self->plot.width, 0, 1);
}

/* The bounds are rounded outward to the decimal precision of one pixel. */
static WgTimeRange
get_drag_range (const WgTimeChart *self, const WgGesture *gesture)
{
  WgTimeRange view = wg_time_chart_get_view (self);
  double length = view.high - view.low,
         scale = pow (10, fmax (-floor (log10 (length / self->plot.width)), 0));
  double low = view.low + length * get_plot_fraction (self, MIN (gesture->start.x, gesture->point.x));
  double high = view.low + length * get_plot_fraction (self, MAX (gesture->start.x, gesture->point.x));

  return (WgTimeRange){ floor (low * scale + 1e-6) / scale, ceil (high * scale - 1e-6) / scale };
}

gboolean
wg_time_chart_handle_gesture (WgTimeChart *self, const WgGesture *gesture, WgGestureResponse *response,
                              WgTimeRangeFunc find_start_range)
{
  WgTimeRange range;

  if (self->chart.message != NULL || (gesture->kind != WG_GESTURE_COMMAND && self->plot.width <= 0))
    return FALSE;
  self->drag_range = (WgTimeRange){ 0 };
  switch (gesture->kind)
    {
    case WG_GESTURE_CLICK:
      range = find_start_range (self, gesture->region);
      if (isnan (range.low))
        return FALSE;
      response->predicate = create_range_predicate (
          self->metric, gesture->anchor != NULL
                            ? wg_time_range_merge (range, find_start_range (self, gesture->anchor))
                            : range);
      return TRUE;
    case WG_GESTURE_DRAG:
      self->drag_range = get_drag_range (self, gesture);
      return TRUE;
    case WG_GESTURE_DROP:
      range = get_drag_range (self, gesture);
      response->predicate = range.low < range.high ? create_range_predicate (self->metric, range) : NULL;
      return TRUE;
    case WG_GESTURE_ZOOM:
      return zoom_view (self, gesture->amount, get_plot_fraction (self, gesture->point.x));
    case WG_GESTURE_PAN:
      return pan_view (self, gesture->amount / self->plot.width);
    default:
      return run_command (self, gesture->command);
    }
}
