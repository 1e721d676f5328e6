/* Finds the part of a mostly idle trace that contains the GPU work. */
#pragma once

#include "charts/types/timeline/lanes.h"

typedef struct
{
  WgTimeRange range;
  guint launch_count, total_launch_count; /* within @range, and in all tables of the lanes */
} WgWorkSpan;

/* Returns the time range of all launches, without the few that long idle gaps separate from the others. Like
 * the full range, it does not depend on the selection. */
WgWorkSpan wg_lanes_find_work_span (const WgLanes *lanes);
