/* Splits the rows of space-aligned tables from terminal output. */
#pragma once

#include "model/parse/text/row.h"

#define WG_MAX_FIXED_WIDTH_COLUMNS 64

/* The column boundaries defined by a line of dash sequences. */
typedef struct
{
  guint n_columns;
  guint ends[WG_MAX_FIXED_WIDTH_COLUMNS]; /* in characters from the start of the line */
} WgColumnBounds;

/* Returns TRUE if @line consists of two or more dash sequences separated by whitespace. Otherwise @bounds is
 * unchanged. */
gboolean wg_column_bounds_parse (WgSpan line, WgColumnBounds *bounds);

/* Cells may be empty or contain spaces, and an overlong cell shifts the following cells to the right. The
 * last cell extends to the end of @line; a short line has fewer cells. */
void wg_row_split_by_bounds (WgRow *row, WgSpan line, const WgColumnBounds *bounds);

/* Splits at a tab or at two or more spaces, into at most @max_cells cells. The last extends to the end of
 * @line. */
void wg_row_split_by_gaps (WgRow *row, WgSpan line, guint max_cells);
/* Like wg_row_split_by_gaps(), but also splits at a single space. */
void wg_row_split_by_words (WgRow *row, WgSpan line, guint max_cells);
