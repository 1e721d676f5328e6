/* Removes total and subtotal rows from a table that has one record per row.
 *
 * A row is a total if, in every value column, it equals the sum of a whole adjacent block of rows, above or
 * below it. A block extends to the end of the table, to another total, or to a change of the first key. A row
 * is marked if it has a label such as "Total", or lacks the last key of its neighbor. A marker alone decides
 * nothing. An unmarked total needs a block of two rows, and must be the outermost row or one of a sequence of
 * subtotals that covers the table. A row that is labelled as a mean, and is that mean, is also removed.
 *
 * A total is stale if rows were edited after it was computed. It is recognized by a label such as "Total"
 * together with a magnitude above that of every adjacent row. Under a label that may also name data, such as
 * "sum" or none, such a row is an error. */
#pragma once

#include "model/parse/read-context.h"

/* The column override with which only exact sums are totals. */
#define WG_OVERRIDE_EXACT_TOTALS "totals=exact"

/* What a reader knows about a row from the columns that are not summed. */
typedef enum
{
  WG_ROW_HINT_NONE,
  WG_ROW_HINT_DATA,      /* never a total */
  WG_ROW_HINT_ONLY_SUMS, /* lacks the other values of a data row, which marks it */
} WgRowHint;

typedef struct
{
  const char *const *keys;   /* the dimensions that identify a row, in column order */
  const char *const *values; /* the columns that are summed */
  const char *partition;     /* a dimension, or NULL; a block consists of rows with the same value in it */
  gboolean requires_marker;  /* for tables in which a data row often equals a sum by chance */
  gboolean detects_stale_totals;
  double relative_tolerance; /* if 0, a sum is compared at the decimals of the total */
  const guint8 *hints;       /* WgRowHint per record, or NULL */
} WgTotalRowSpec;

/* Returns TRUE for a @label such as "Total", which unlike "sum" or "all" is no plausible name of data. */
gboolean wg_is_total_label (WgSpan label);

/* Takes ownership of @table and returns it without its totals. Adds a note to @context if there are any, and
 * sets its error if a row is ambiguous. */
WgTable *wg_table_remove_totals (WgReadContext *context, WgTable *table, const WgTotalRowSpec *spec);
