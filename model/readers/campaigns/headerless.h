/* Shared code for G-SEPM's injector and its forks, whose files have no header and whose rows start with the
 * run ID. */
#pragma once

#include "model/parse/text/row.h"
#include "model/readers/campaigns/injections.h"
#include "model/readers/reader.h"

/* The number of cells that a user may append to a row. They are ignored. */
#define WG_MAX_COMMENT_CELLS 4

/* Splits @line, ignoring the trailing empty cells that a spreadsheet adds. */
static inline void
wg_headerless_split_row (WgRow *row, WgSpan line, char separator)
{
  while (line.length > 0 && line.text[line.length - 1] == separator)
    line.length--;
  wg_row_split (row, line, separator);
}

/* Splits @line into @row and returns TRUE if its first cell is an integer. */
gboolean wg_headerless_detect_row (WgRow *row, WgSpan line);
/* Returns TRUE if @row has a fault site starting at cell @first: bit, mask, line, opcode, width, type,
 * register, iteration. */
gboolean wg_headerless_has_site (const WgRow *row, guint first);

/* Detects a file that has a line that satisfies @is_row. Such rows below a header are a CSV campaign instead.
 */
WgConfidence wg_headerless_detect_format (const WgProbe *probe, gboolean (*is_row) (WgSpan line));

/* Advances to the first line that satisfies @is_row, leaves it unread, and returns a builder for the rows. */
WgBuilder *wg_headerless_create_builder (WgReadContext *context, gboolean (*is_row) (WgSpan line));

typedef struct
{
  guint program, bit, instruction, iteration;
} WgSiteSlots;

WgSiteSlots wg_headerless_add_site_slots (WgBuilder *builder);

/* Sets the application, the kernel, and the fault site that starts at cell @first. */
gboolean wg_headerless_set_sites (WgBatch *batch, const WgSiteSlots *slots, guint first);

/* An outcome starts with a letter. A truncated row has a number at that position. */
static inline gboolean
wg_headerless_is_outcome (WgSpan cell)
{
  if (G_UNLIKELY (cell.length > 0 && !g_ascii_isalpha (cell.text[0])))
    cell = wg_cell_unquote (cell);
  return cell.length > 0 && g_ascii_isalpha (cell.text[0]);
}

/* Returns the cell count of the first row of @batch without its remarks. The outcome is at cell @first or
 * later, and is followed by @n_values cells. */
guint wg_headerless_count_cells (const WgBatch *batch, guint first, guint n_values);

/* Truncates @batch before the first row whose @cell is not an outcome. Returns FALSE if that is row 0. */
gboolean wg_headerless_check_outcomes (WgBatch *batch, guint cell);
