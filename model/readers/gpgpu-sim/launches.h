/* Collects the launch sizes and kernel resources that a simulator log prints before the statistics of a
 * launch. */
#pragma once

#include "model/data/value.h"

typedef struct
{
  WgValue symbol, stream;
  double grid_size, block_size, registers, shared_bytes, local_bytes; /* NAN if absent from the log */
} WgLaunch;

typedef struct WgLaunches WgLaunches;

WgLaunches *wg_launches_new (void);
void wg_launches_free (WgLaunches *launches);

/* Parses @line if it describes a launch or the resources of a kernel, and ignores it otherwise. */
void wg_launches_read_line (WgLaunches *launches, WgSpan line);

/* Returns the launch whose kernel_launch_uid is @uid, or NULL if there is none or its kernel does not match
 * @name. */
const WgLaunch *wg_launches_find (const WgLaunches *launches, guint64 uid, WgSpan name);
