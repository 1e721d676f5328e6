/* Maps the records of a table to cell indices, one cell per combination of values of the given dimensions.
 * Computing the cell of a record takes one array lookup per key, which makes a query a fast scan. */
#pragma once

#include "model/data/table.h"
#include "model/data/tuples.h"

/* Records processed per block; small enough for the L1 cache. */
#define WG_BLOCK_SIZE 1024U

typedef struct
{
  guint n_cells; /* includes empty cells */
  /* private */
  const WgTable *table;
  guint width;
  GArray *axes;
} WgGrouping;

/* @dimensions has at most WG_MAX_TUPLE_WIDTH names. A dimension that is not in @table is missing for every
 * record. */
WgGrouping *wg_grouping_new (const WgTable *table, const char *const *dimensions);
void wg_grouping_free (WgGrouping *grouping);

/* Stores in @cells the cell indices of @count records: those in @records or, if @records is NULL, those
 * starting at @first. */
void wg_grouping_compute_cells (const WgGrouping *grouping, guint first, const guint32 *records, guint count,
                                guint32 *cells);

void wg_grouping_get_values (const WgGrouping *grouping, guint cell, WgValue *values);

/* Returns an array with TRUE for each cell that contains a record. Free it with g_free(). */
gboolean *wg_grouping_find_used_cells (const WgGrouping *grouping);

/* Returns the distinct combinations of values of @dimensions in the records of @table. */
WgTuples *wg_table_list_distinct (const WgTable *table, const char *const *dimensions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgGrouping, wg_grouping_free)
