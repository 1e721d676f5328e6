/* Parallel execution on worker threads. */
#pragma once

#include <glib.h>

#define WG_MAX_WORKERS 16

typedef void (*WgWorkFunc) (guint worker, guint n_workers, gpointer data);

/* Processes the records from @start up to, but excluding, @end. */
typedef void (*WgRangeFunc) (guint worker, guint start, guint end, gpointer data);

guint wg_count_workers (void);
/* Returns the number of workers that is worth starting for @n_records. */
guint wg_count_range_workers (guint n_records);

/* Calls @callback concurrently on @n_workers threads and waits for all calls to return. */
void wg_run_workers (guint n_workers, WgWorkFunc callback, gpointer data);

/* Splits @n_records into consecutive ranges, one per worker, and calls @callback for each. Returns the number
 * of workers, which depends on @n_records. */
guint wg_process_ranges_in_parallel (guint n_records, WgRangeFunc callback, gpointer data);
