/* The supported statistics of a simulator log, and the conversion of cumulative counters to per-launch
 * values. */
#pragma once

#include "model/parse/builder.h"

/* The counter for the read and write commands of all DRAM channels, and the metric for the bytes that one
 * command moves. */
#define WG_DRAM_COMMANDS "dram commands"
#define WG_DRAM_ACCESS_SIZE "dram_access_size"

typedef struct
{
  WgMetric metric;
  gboolean is_cumulative;
  gboolean is_breakdown; /* omitted from the log while its value is 0 */
  gboolean is_run_level;
  /* private */
  double previous_value;
  gboolean has_decreased;
} WgCounter;

typedef struct WgCounters WgCounters;

WgCounters *wg_counters_new (void);
void wg_counters_free (WgCounters *counters);

/* Returns the counter for @key in a statistics block of @stream, or NULL if @key is not supported. */
WgCounter *wg_counters_find (WgCounters *counters, WgSpan key, WgValue stream);

/* Returns the increase of a cumulative counter, allowing for the wraparound of a 32-bit counter. Returns NAN
 * if the counter decreased. */
double wg_compute_counter_increase (double previous_value, double value);

/* Stores @logged_value in the current record of @builder; for a cumulative @counter, the difference from its
 * previous value. A run-level value is deferred to wg_counters_end_run(). */
void wg_counter_record_value (WgCounter *counter, WgBuilder *builder, double logged_value);

/* Adds the run-level, DRAM and ratio columns to @table, and resets all counters. Returns the name of a
 * cumulative counter that decreased, or NULL. */
const char *wg_counters_end_run (WgCounters *counters, WgTable *table);
