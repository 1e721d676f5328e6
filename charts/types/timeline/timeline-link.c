/* Links a launch to the API call, operator and ranges that launched it. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/types/timeline/timeline-private.h"
#include "model/base/number-format.h"

#define LINE_WIDTH 1.5

static void
draw_outline (WgScene *scene, WgRect box)
{
  double right = box.x + box.width, bottom = box.y + box.height;

  wg_scene_add_line (
      scene,
      (WgPoint[]){
          { box.x, box.y }, { right, box.y }, { right, bottom }, { box.x, bottom }, { box.x, box.y } },
      5, LINE_WIDTH, scene->theme.text, WG_DASH_SOLID);
}

void
wg_timeline_draw_link (const WgTimelineChart *self, WgScene *scene, const WgLane *lane, guint record,
                       WgRect launch_box)
{
  const WgRangeIndex *ranges = self->ranges;
  WgPoint end = { launch_box.x + 0.5, wg_rect_get_center (launch_box).y }, start = { NAN, NAN };
  guint call = ranges != NULL ? wg_range_index_get_parent (
                   ranges, wg_table_find_dimension (lane->table, WG_DIMENSION_PARENT_RECORD), record)
                              : WG_NOT_FOUND;

  for (guint range = call; range != WG_NOT_FOUND;
       range = wg_range_index_get_parent (ranges, ranges->parents, range))
    {
      WgRect box = wg_timeline_get_range_box (self, range);
      WgTimeRange times = wg_range_index_get_times (ranges, range);

      /* The connector starts at the innermost visible row, and at the edge if the call is out of view. */
      if (box.height > 0 && isnan (start.y))
        start = (WgPoint){ wg_timeline_get_range_box (self, call).x + 0.5, box.y + box.height };
      if (box.height > 0 && times.high >= self->time.scale.low && times.low <= self->time.scale.high)
        draw_outline (scene, box);
    }
  if (isnan (start.y))
    return;
  wg_scene_add_line (scene, (WgPoint[]){ start, end }, 2, LINE_WIDTH, scene->theme.text, WG_DASH_SOLID);
  wg_scene_add_marker (scene, end, 2 * LINE_WIDTH, WG_MARKER_CIRCLE, scene->theme.text);
}

static const char *
get_text (const WgLane *lane, guint record, const char *dimension)
{
  WgValue value = wg_dimension_get_value (wg_table_find_dimension (lane->table, dimension), record);

  return value != WG_VALUE_MISSING ? wg_value_to_text (value) : NULL;
}

void
wg_timeline_append_origin (GString *text, const WgLane *lane, guint record)
{
  const double *call_starts = wg_table_find_values (lane->table, WG_METRIC_LAUNCH_START);
  const char *call = get_text (lane, record, WG_DIMENSION_API_CALL),
             *operator_name = get_text (lane, record, WG_DIMENSION_OPERATOR),
             *path = get_text (lane, record, WG_DIMENSION_RANGE_PATH),
             *file = get_text (lane, record, WG_DIMENSION_SOURCE_FILE),
             *line = get_text (lane, record, WG_DIMENSION_SOURCE_LINE);

  if (call != NULL && call_starts != NULL)
    {
      g_autofree char *start = wg_format_full (call_starts[record], "s");

      g_string_append_printf (g_string_append_c (text, '\n'), _ ("Launched by %1$s at %2$s"), call, start);
    }
  if (operator_name != NULL)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("Operator: %s"), operator_name);
  if (path != NULL)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("Range: %s"), path);
  if (file != NULL && line != NULL)
    g_string_append_printf (text, "\n%s:%s", file, line);
}
