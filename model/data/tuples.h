/* A hash set of fixed-width tuples of values, indexed in insertion order. */
#pragma once

#include "model/data/value.h"

#define WG_NOT_FOUND G_MAXUINT
#define WG_MAX_TUPLE_WIDTH 32

typedef struct
{
  guint width;
  guint length;
  WgValue *values;
  /* private */
  guint32 *slots;
  guint bits, capacity;
  guint n_indexed; /* tuples at or after this index are not hashed yet */
} WgTuples;

WgTuples *wg_tuples_new (guint width);
void wg_tuples_free (WgTuples *tuples);

/* Returns the index of @tuple, and adds it first if it is not in the set. */
guint wg_tuples_add (WgTuples *tuples, const WgValue *tuple);
/* Like wg_tuples_add() for the @count contiguous tuples in @batch; stores the results in @indices. Faster for
 * large sets. */
void wg_tuples_add_all (WgTuples *tuples, const WgValue *batch, guint count, guint32 *indices);
/* Appends @count uninitialized tuples and returns them; the caller must fill them with tuples that are not in
 * the set. They are hashed by the next lookup, so the set is not thread-safe until then. */
WgValue *wg_tuples_append (WgTuples *tuples, guint count);
/* Returns the index of @tuple, or WG_NOT_FOUND. */
guint wg_tuples_find (const WgTuples *tuples, const WgValue *tuple);

static inline const WgValue *
wg_tuples_get (const WgTuples *tuples, guint index)
{
  return tuples->values + (gsize) index * tuples->width;
}

/* Returns all tuple indices, sorted by wg_value_compare(). Free the array with g_free(). */
guint *wg_tuples_get_sorted_indices (const WgTuples *tuples);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgTuples, wg_tuples_free)
