/* The ranges of a trace in rows whose ranges are disjoint and sorted, so that drawing a frame does not scan
 * all ranges. A row holds one nesting level of one type of range of one thread. */
#pragma once

#include "charts/types/timeline/time.h"

/* In the order in which the rows of a thread are drawn. */
typedef enum
{
  WG_ROW_ANNOTATIONS,
  WG_ROW_PYTHON,
  WG_ROW_OPERATORS,
  WG_ROW_API_CALLS,
  WG_N_ROW_TYPES
} WgRangeRowType;

typedef struct
{
  WgValue process, thread;
  WgRangeRowType type;
  guint level;
  gboolean launches_gpu_work; /* TRUE for all rows of a thread that does */
  GArray *records;            /* guint32 */
  GArray *block_ends;         /* double: the end time of the last range of each full block of @records */
} WgRangeRow;

typedef struct
{
  const WgTable *table;
  const double *starts, *durations;
  const WgDimension *names, *parents;
  GArray *rows;           /* WgRangeRow, sorted by thread, type and level */
  guint32 *row_of_record; /* WG_NOT_FOUND for a range that is in no row */
  guint n_omitted;        /* ranges that have no times, or are nested too deeply */
  WgTimeRange full_range;
} WgRangeIndex;

WgRangeIndex *wg_range_index_new (const WgTable *table);
void wg_range_index_free (WgRangeIndex *index);

/* Returns the position in @row, @first or above, of the first range that ends after @time. */
guint wg_range_index_find (const WgRangeIndex *index, const WgRangeRow *row, guint first, double time);
/* Returns the record of @index that the dimension @parents refers to for @child, or WG_NOT_FOUND. */
guint wg_range_index_get_parent (const WgRangeIndex *index, const WgDimension *parents, guint child);

#define wg_range_index_get_row(index, i) (&g_array_index ((index)->rows, WgRangeRow, i))

static inline WgTimeRange
wg_range_index_get_times (const WgRangeIndex *index, guint record)
{
  return (WgTimeRange){ index->starts[record], index->starts[record] + index->durations[record] };
}
