/* Splits a CSV line into cells, 64 bytes at a time. A separator inside double quotes is part of the cell. */
#pragma once

#include "model/base/input-limits.h"
#include "model/base/span.h"

/* Maximum number of cell offsets that are written for one line. */
#define WG_MAX_CELL_OFFSETS (WG_MAX_COLUMNS + 66)

typedef struct
{
  gsize length; /* of the line, excluding the line feed */
  guint n_cells;
  gboolean is_malformed; /* a quote is not closed, or there are more than WG_MAX_COLUMNS cells */
} WgSplitResult;

/* Splits the line at offset @line_start of @text. @cell_offsets receives n_cells + 1 offsets into @text; a
 * cell ends one byte before the next offset. */
WgSplitResult wg_split_line (WgSpan text, gsize line_start, char separator, guint32 *cell_offsets);
