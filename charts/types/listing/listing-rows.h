/* The rows of one file: the lines of its listing or, without a listing, the lines that have records. */
#pragma once

#include <math.h>

#include "charts/types/listing/lines.h"

#define WG_MAX_MINIMAP_BINS 512

typedef struct
{
  gint64 line;                    /* 0 for records without a line */
  guint index;                    /* into the WgLines, or WG_NOT_FOUND */
  gboolean is_instruction_prefix; /* a non-final line of the multi-line instruction that ends at @index */
} WgListingRow;

typedef struct
{
  const WgLines *lines;
  const WgLineColumn *primary_column; /* determines the rank of a row */
  WgValue file;
  const WgListing *listing; /* may be NULL */
  WgListingRow *rows;
  guint n_rows;
  guint n_data_rows; /* rows for which wg_listing_row_has_values() is TRUE */
  gboolean has_outcomes;
  guint n_bins;
  double bins[WG_MAX_MINIMAP_BINS]; /* per equal range of rows: the primary column's value of maximum
                                       magnitude, or NAN */
} WgListingRows;

/* Returns TRUE if @column is zero or missing in every row. */
gboolean wg_listing_rows_is_column_empty (const WgListingRows *listing_rows, const WgLineColumn *column);

WgListingRows *wg_listing_rows_new (const WgLines *lines, const WgLineColumn *primary_column, WgValue file);
void wg_listing_rows_free (WgListingRows *listing_rows);

/* Returns the first row whose line is at least @line, or the last row if there is none. */
guint wg_listing_rows_find_line (const WgListingRows *listing_rows, gint64 line);
/* Sets @key to the (file, line) pair that identifies @row in a predicate. */
void wg_listing_rows_get_key (const WgListingRows *listing_rows, guint row, WgValue key[2]);
gboolean wg_listing_rows_is_selected (const WgListingRows *listing_rows, const WgPredicate *predicate,
                                      guint row);
/* Returns the text of @row from the listing, or its annotation if there is none. */
char *wg_listing_rows_get_text (const WgListingRows *listing_rows, guint row);

/* Returns the hottest row that @predicate selects, or WG_NOT_FOUND. A NULL @predicate selects all rows. */
guint wg_listing_rows_find_hottest (const WgListingRows *listing_rows, const WgPredicate *predicate);
/* Returns the hottest instruction row of the source line with the largest sum, or WG_NOT_FOUND. */
guint wg_listing_rows_find_hottest_by_source (const WgListingRows *listing_rows);
/* Returns the successor of @row in descending rank order, its predecessor if @backwards, or WG_NOT_FOUND. */
guint wg_listing_rows_find_next_hottest (const WgListingRows *listing_rows, guint row, gboolean backwards);
/* Returns the number of rows that precede @row in descending rank order. */
guint wg_listing_rows_count_hotter (const WgListingRows *listing_rows, guint row);

/* Returns the indexes of the @count hottest rows in file order, with @n_context_rows before and after each.
 * Reduces @count until the result fits in @max_rows. If @n_context_rows > 0, each gap counts as one row. */
GArray *wg_listing_rows_get_excerpt (const WgListingRows *listing_rows, guint count, guint n_context_rows,
                                     guint max_rows);

/* Returns the argument of larger magnitude; NAN only if both are NAN. */
static inline double
wg_select_max_magnitude (double a, double b)
{
  return isnan (a) || fabs (b) > fabs (a) ? b : a;
}

static inline gboolean
wg_listing_row_has_values (const WgListingRow *row)
{
  return row->index != WG_NOT_FOUND && !row->is_instruction_prefix;
}
