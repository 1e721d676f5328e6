/* An index of the launches of each stream, sorted by start time, so that drawing a frame does not scan all
 * launches. */
#pragma once

#include "charts/types/timeline/time.h"
#include "model/analysis/busy-time.h"

/* Launch indices are global across lanes; a lane has those from @first to @end (exclusive). */
typedef struct
{
  const WgTable *table;
  const double *starts, *durations;
  const WgDimension *families;
  WgValue device, name;
  guint first, end;
} WgLane;

typedef struct
{
  GArray *lanes;    /* WgLane, sorted by rank, run, device and name */
  guint32 *records; /* for each launch, its record index in the table of its lane */
  guint n_launches;
  guint n_untimed; /* selected records without a start or a duration */
  /* These two fields cover all records of the tables, so that a filter changes neither the axis nor the
   * colors. */
  WgTimeRange full_range;
  WgTuples *families; /* sorted by total duration, descending */
  /* private */
  guint32 *longest_in_block; /* for each block of launches, the index of the longest */
} WgLanes;

/* Creates one lane per device and value of the dimension @by. */
WgLanes *wg_lanes_new (const WgStudy *study, const char *by, const WgSelection *where);
void wg_lanes_free (WgLanes *lanes);

const WgLane *wg_lanes_find_lane (const WgLanes *lanes, guint launch);
/* Returns the first launch at index @first or above that starts at or after @time, or the end of @lane. */
guint wg_lanes_find_first_from (const WgLanes *lanes, const WgLane *lane, guint first, double time);
/* Returns the longest launch from @first to @end (exclusive). */
guint wg_lanes_find_longest (const WgLanes *lanes, const WgLane *lane, guint first, guint end);
/* Returns the last launch before @end that is still running at @time, or WG_NOT_FOUND. */
guint wg_lanes_find_running (const WgLanes *lanes, const WgLane *lane, guint end, double time);

#define wg_lanes_get_lane(self, i) (&g_array_index ((self)->lanes, WgLane, i))

static inline WgTimeRange
wg_lanes_get_launch_range (const WgLanes *lanes, const WgLane *lane, guint launch)
{
  guint record = lanes->records[launch];

  return (WgTimeRange){ lane->starts[record], lane->starts[record] + lane->durations[record] };
}
