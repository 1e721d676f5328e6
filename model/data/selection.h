/* A selection of records: a conjunction of predicates. A predicate is a disjunction of terms over a list of
 * dimensions: "add and sdc, or ld and due". */
#pragma once

#include "model/data/table.h"
#include "model/data/tuples.h"

#define WG_MAX_PREDICATE_WIDTH 8

typedef enum
{
  WG_CONDITION_ANY,
  WG_CONDITION_EQUAL,
  WG_CONDITION_RANGE
} WgConditionKind;

/* The condition of a term on one dimension. A range includes both bounds and can also apply to a metric. */
typedef struct
{
  WgConditionKind kind;
  WgValue value;
  double low, high;
} WgCondition;

#define WG_EQUAL(expected) ((WgCondition){ .kind = WG_CONDITION_EQUAL, .value = (expected) })
#define WG_RANGE(from, to) ((WgCondition){ .kind = WG_CONDITION_RANGE, .low = (from), .high = (to) })
#define WG_ANY ((WgCondition){ .kind = WG_CONDITION_ANY })

/* Predicates and selections are immutable once they are shared; derive new ones with the functions below. */
typedef struct
{
  const char *source; /* interned name of the view that created it, or NULL */
  const char *dimensions[WG_MAX_PREDICATE_WIDTH + 1];
  guint width;
  guint n_terms;
  /* private */
  GArray *conditions;
  WgTuples *exact_terms;
  GArray *inexact_terms;
} WgPredicate;

typedef struct
{
  GPtrArray *predicates;
} WgSelection;

WgPredicate *wg_predicate_new (const char *source, const char *const *dimensions);
/* Creates a predicate with the single term @dimension = @value. */
WgPredicate *wg_predicate_new_equal (const char *source, const char *dimension, WgValue value);
WgPredicate *wg_predicate_copy (const WgPredicate *predicate);
WgPredicate *wg_predicate_ref (WgPredicate *predicate);
void wg_predicate_unref (WgPredicate *predicate);

/* @term has one condition per dimension of @predicate. */
void wg_predicate_add_term (WgPredicate *predicate, const WgCondition *term);
const WgCondition *wg_predicate_get_term (const WgPredicate *predicate, guint index);
gboolean wg_predicate_matches (const WgPredicate *predicate, const WgValue *values);
gboolean wg_predicate_equal (const WgPredicate *a, const WgPredicate *b);

/* Returns TRUE if some term has a condition other than WG_ANY on @dimension. */
gboolean wg_predicate_constrains_dimension (const WgPredicate *predicate, const char *dimension);
/* Returns TRUE if @table has values for every dimension that @predicate constrains. */
gboolean wg_predicate_can_evaluate (const WgPredicate *predicate, const WgTable *table);

/* Returns a copy of @predicate with @terms removed if it contains all of them, otherwise with @terms added.
 * Implements Ctrl+click. */
WgPredicate *wg_predicate_toggle_terms (const WgPredicate *predicate, const WgPredicate *terms);
/* Returns a copy of @predicate with WG_ANY for @dimension or, if @retain_dimension, for all other
 * dimensions. */
WgPredicate *wg_predicate_project (const WgPredicate *predicate, const char *dimension,
                                   gboolean retain_dimension);

WgSelection *wg_selection_new (void);
/* A NULL @selection selects all records, here and in every function that does not modify it. */
WgSelection *wg_selection_copy (const WgSelection *selection);
WgSelection *wg_selection_ref (WgSelection *selection);
void wg_selection_unref (WgSelection *selection);

/* Takes ownership of @predicate and replaces an existing predicate with the same source. */
void wg_selection_set_predicate (WgSelection *selection, WgPredicate *predicate);
void wg_selection_remove_predicate (WgSelection *selection, const char *source);
WgPredicate *wg_selection_find_predicate (const WgSelection *selection, const char *source);
gboolean wg_selection_equal (const WgSelection *a, const WgSelection *b);

static inline guint
wg_selection_get_count (const WgSelection *selection)
{
  return selection != NULL ? selection->predicates->len : 0;
}

static inline WgPredicate *
wg_selection_get_predicate (const WgSelection *selection, guint index)
{
  return g_ptr_array_index (selection->predicates, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgPredicate, wg_predicate_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgSelection, wg_selection_unref)
