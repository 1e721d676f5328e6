/* Divides the time of each device of a trace into steps, and each step into activities. */
#pragma once

#include "model/data/selection.h"
#include "model/study/study.h"

/* Concurrent activities count for the first of them, so the times of all activities sum to the duration. */
typedef enum
{
  WG_ACTIVITY_COMPUTE,
  WG_ACTIVITY_COMMUNICATION,
  WG_ACTIVITY_COPY,
  WG_ACTIVITY_UNSELECTED, /* launches outside the selection */
  WG_ACTIVITY_IDLE,
  WG_N_ACTIVITIES
} WgActivity;

/* A step is a ProfilerStep range or, in a trace without those, an outermost annotation with GPU work. The GPU
 * lags behind the CPU, so a step lasts until its range and its launches have ended, and does not start before
 * the previous step has ended. */
typedef struct
{
  const WgTable *launches, *ranges; /* @ranges may be NULL */
  WgValue run, device;
  guint number; /* 1-based; 0 for the entire trace, which has no @name or @record */
  WgValue name;
  guint record; /* in @ranges */
  double start, end;
  double times[WG_N_ACTIVITIES];
  double overlapped_times[WG_N_ACTIVITIES]; /* concurrent with an earlier activity, and not part of @times */
} WgStepTimes;

/* Returns TRUE if @table is a trace that tells the activity of each launch. */
gboolean wg_table_has_activities (const WgTable *table);
gboolean wg_study_has_activities (const WgStudy *study);

/* Returns an array of WgStepTimes, sorted by step number, for the runs and devices that match the predicates
 * of @where on partitions. */
GArray *wg_study_compute_step_times (const WgStudy *study, const WgSelection *where);

/* Removes the rounding error from a sum or difference of times. A negative result becomes 0. */
double wg_round_to_nanoseconds (double seconds);

/* Returns a predicate for the launches whose API calls are within the range @record of @ranges. */
WgPredicate *wg_range_create_predicate (const WgTable *ranges, guint record, const WgTable *launches,
                                        const char *source);
