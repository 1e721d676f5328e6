/* A selection compiled for scanning one table. */
#pragma once

#include "model/data/selection.h"

typedef struct WgFilter WgFilter;

WgFilter *wg_filter_new (const WgTable *table, const WgSelection *selection);
void wg_filter_free (WgFilter *filter);

gboolean wg_filter_matches_all (const WgFilter *filter);
gboolean wg_filter_matches_none (const WgFilter *filter);

/* Tests @count records starting at @first, stores the indices of the matching ones in @records, and returns
 * their count. */
guint wg_filter_select_records (const WgFilter *filter, guint first, guint count, guint32 *records);

static inline gboolean
wg_filter_matches_record (const WgFilter *filter, guint32 record)
{
  return wg_filter_select_records (filter, record, 1, &record) == 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgFilter, wg_filter_free)
