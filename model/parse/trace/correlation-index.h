/* Numbers correlation IDs consecutively from 1. Launches and API calls have mostly ascending IDs, for which a
 * sorted array avoids the cache misses of a hash table. */
#pragma once

#include "model/data/tuples.h"

typedef struct
{
  guint n_ids;
  /* private */
  GArray *ascending_ids;     /* gint64: the IDs that were the largest when they were added */
  GArray *ascending_numbers; /* guint32 */
  guint cursor;              /* where the last search of ascending_ids ended */
  WgTuples *other_ids;
  GArray *other_numbers; /* guint32 */
} WgCorrelationIndex;

WgCorrelationIndex *wg_correlation_index_new (void);
void wg_correlation_index_free (WgCorrelationIndex *index);

/* Returns 0 for a negative @id. */
guint32 wg_correlation_index_add (WgCorrelationIndex *index, gint64 id);
/* Returns 0 if @id was not added. */
guint32 wg_correlation_index_find (WgCorrelationIndex *index, gint64 id);
