/* Finds the header of a CSV table of unknown format and samples its first rows. */
#pragma once

#include "model/parse/number/number.h"
#include "model/parse/text/line-reader.h"
#include "model/parse/text/row.h"

typedef struct
{
  GStrv header;
  GPtrArray *rows; /* GStrv, each with the length of @header */
  WgDialect dialect;
} WgTablePreview;

/* Returns TRUE if @line could be a header: it contains no numbers and no sentences. */
gboolean wg_line_is_header_candidate (WgSpan line);

/* Returns a preview of the first table within @max_lines lines whose header satisfies @predicate, or NULL. On
 * success, the header is the last line that @line_reader consumed. */
WgTablePreview *wg_table_preview_find (WgLineReader *line_reader, gboolean (*predicate) (WgSpan line),
                                       guint max_lines);
/* Consumes the next record of @line_reader. Returns the preview of the table that it starts, or NULL. */
WgTablePreview *wg_table_preview_read (WgLineReader *line_reader, gboolean (*predicate) (WgSpan line));
void wg_table_preview_free (WgTablePreview *preview);

typedef enum
{
  WG_HEADER_NONE,
  WG_HEADER_SAME,  /* as in concatenated files */
  WG_HEADER_OTHER, /* shares most names, but has other columns or another order */
} WgHeaderSimilarity;

/* Compares @row, a later row of the table, with the header of @preview. */
WgHeaderSimilarity wg_table_preview_match_header (const WgTablePreview *preview, const WgRow *row);
/* Returns TRUE if @row has the cells of the header, apart from an omitted last cell or appended text. */
gboolean wg_table_preview_fits_row (const WgTablePreview *preview, const WgRow *row);

gboolean wg_cell_is_quantity (const char *cell, const WgDialect *dialect);
/* Returns TRUE if @predicate holds for more than half of the non-empty cells of @column; FALSE if all are
 * empty. */
gboolean wg_table_preview_has_majority (const WgTablePreview *preview, guint column,
                                        gboolean (*predicate) (const char *cell, const WgDialect *dialect));

#define wg_table_preview_get_cell(preview, row, column)                                                      \
  (((GStrv) g_ptr_array_index ((preview)->rows, row))[column])

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgTablePreview, wg_table_preview_free)
