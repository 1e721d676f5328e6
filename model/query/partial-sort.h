/* Incremental quicksort. Finding one rank takes linear time; finding all ranks is a complete quicksort. */
#pragma once

#include "model/data/value.h"

typedef struct
{
  union
  {
    double number; /* never NAN */
    WgValue value;
  };
  guint32 id; /* tie-breaker for equal keys */
} WgSortKey;

typedef enum
{
  WG_SORT_NUMBERS,
  WG_SORT_VALUES_ASCENDING,
  WG_SORT_VALUES_DESCENDING /* missing values are still last */
} WgSortKind;

typedef struct WgPartialSort WgPartialSort;

/* Takes ownership of @keys. */
WgPartialSort *wg_partial_sort_new (WgSortKey *keys, guint length, WgSortKind kind);
void wg_partial_sort_free (WgPartialSort *sort);

/* Returns the id of the key at index @rank of the sorted order. */
guint32 wg_partial_sort_get_id (WgPartialSort *sort, guint rank);
