/* A bitmap of the records of one table that match one predicate. */
#pragma once

#include "model/data/selection.h"

typedef struct
{
  WgPredicate *predicate;
  gboolean matches_none;
  guint64 *bits; /* one bit per record; NULL if the dictionaries show that all records or none match */
} WgFilterBitmap;

/* Returns FALSE if the dictionaries of @table show that no record matches. It scans no records. */
gboolean wg_predicate_can_match_table (const WgPredicate *predicate, const WgTable *table);

/* A large table caches its most recent bitmaps, because after a click every view queries with the same
 * predicate. */
WgFilterBitmap *wg_table_get_filter_bitmap (const WgTable *table, WgPredicate *predicate);
void wg_filter_bitmap_unref (WgFilterBitmap *bitmap);
