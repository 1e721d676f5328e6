/* A line, split into cells. */
#pragma once

#include "model/parse/text/split.h"

/* Declare it without an initializer: it is large, and splitting initializes it. */
typedef struct
{
  const char *text;
  guint n_cells;
  gboolean is_malformed; /* a quote is not closed, or there are more than WG_MAX_COLUMNS cells */
  guint32 cell_offsets[WG_MAX_CELL_OFFSETS]; /* n_cells + 1 offsets; a cell ends one byte before the next
                                                offset */
} WgRow;

/* Splits a CSV @line. A @separator inside double quotes is part of the cell. */
void wg_row_split (WgRow *row, WgSpan line, char separator);

/* Returns the separator (comma, semicolon or tab) that splits @line into the most cells. */
char wg_detect_separator (WgSpan line);

/* Returns TRUE if @line contains only whitespace, separators and quotes, like an empty spreadsheet row. */
static inline gboolean
wg_line_is_blank (WgSpan line)
{
  for (gsize i = 0; i < line.length; i++)
    if ((guchar) line.text[i] > ' ' && line.text[i] != ',' && line.text[i] != ';' && line.text[i] != '"')
      return FALSE;
  return TRUE;
}

/* Returns @cell without surrounding whitespace and quotes. Inner doubled quotes are not unescaped. */
WgSpan wg_cell_unquote (WgSpan cell);

/* Returns TRUE if @cell equals one of @names, ignoring case, spaces, hyphens and underscores. */
gboolean wg_header_matches (WgSpan cell, const char *const *names);
/* Returns the index of the first cell that matches one of @names, or -1. */
int wg_row_find_cell (const WgRow *row, const char *const *names);

/* Returns the unmodified text of cells @first to @last, including the separators. The cells must exist. */
static inline WgSpan
wg_row_get_raw_cells (const WgRow *row, guint first, guint last)
{
  return (WgSpan){ row->text + row->cell_offsets[first],
                   row->cell_offsets[last + 1] - row->cell_offsets[first] - 1 };
}

/* Returns cell @index without surrounding whitespace and quotes, or an empty span if @index is -1 or out of
 * range. */
static inline WgSpan
wg_row_get_cell (const WgRow *row, int index)
{
  return (guint) index < row->n_cells ? wg_cell_unquote (wg_row_get_raw_cells (row, index, index))
                                      : WG_EMPTY_SPAN;
}

/* Detects the separator of the CSV @line, splits the line, and returns the separator. */
static inline char
wg_row_split_auto (WgRow *row, WgSpan line)
{
  char separator = wg_detect_separator (line);

  wg_row_split (row, line, separator);
  return separator;
}

/* Returns the number of cells, excluding trailing empty cells. */
static inline guint
wg_row_count_used_cells (const WgRow *row)
{
  guint count = row->n_cells;

  while (count > 0 && wg_row_get_cell (row, (int) count - 1).length == 0)
    count--;
  return count;
}
