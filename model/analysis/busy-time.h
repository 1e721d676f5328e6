/* The time during which a device is busy. Streams overlap, so this is a union of intervals and not a sum. */
#pragma once

#include "model/study/study.h"

typedef struct
{
  double start, end;
  double preceding_time; /* the total length of the earlier intervals */
} WgBusyInterval;

typedef struct
{
  WgValue device;
  GArray *records; /* guint32: the launches that have a start and a duration, sorted by start */
} WgDeviceLaunches;

/* Returns TRUE if @table has launches with a start and a duration. */
gboolean wg_table_is_trace (const WgTable *table);
/* Returns TRUE if @table has ranges with a start and a duration. */
gboolean wg_table_has_timed_ranges (const WgTable *table);
/* Returns the value of the dimension "run", which all records of @table share. */
WgValue wg_table_get_run_name (const WgTable *table);
/* Orders the non-empty tables of a distributed job by rank. */
int wg_table_compare_ranks (const WgTable *first, const WgTable *second);
/* Returns the table of the timed ranges of @run, or NULL. */
const WgTable *wg_study_find_ranges_table (const WgStudy *study, WgValue run);

/* Sorts the indices @records by their elements of @starts. The sort is stable. */
void wg_sort_records_by_start (guint32 *records, guint count, const double *starts);
/* Returns one WgDeviceLaunches for each device of the trace @table, sorted by device. */
GArray *wg_trace_list_device_launches (const WgTable *table);

/* Returns an empty array of WgBusyInterval. Its elements are disjoint and sorted. */
GArray *wg_busy_intervals_new (void);
/* @start must not be less than that of an earlier call. */
void wg_busy_intervals_add (GArray *intervals, double start, double end);
/* Returns the index of the first interval that ends after @time, or the length of @intervals. */
guint wg_busy_intervals_find (const GArray *intervals, double time);
/* Returns the busy time between @start and @end. */
double wg_busy_intervals_measure (const GArray *intervals, double start, double end);

#define wg_busy_intervals_get(intervals, i) (&g_array_index (intervals, WgBusyInterval, i))
