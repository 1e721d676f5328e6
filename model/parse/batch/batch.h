/* A batch is a sequence of rows with equal cell counts, with one record appended for each row. A reader fills
 * the records column by column, which is several times faster than row by row.
 *
 * A step that cannot parse a row truncates the batch before that row, which becomes the first row of the next
 * batch. A step therefore fails only on row 0, with the same result as row-by-row parsing. */
#pragma once

#include "model/parse/batch/column-slice.h"
#include "model/parse/builder.h"
#include "model/parse/text/row.h"

typedef enum
{
  WG_PARSE_ERROR,        /* equals FALSE, which the WgBuilder functions return after setting error_message */
  WG_PARSE_OK,           /* equals TRUE */
  WG_PARSE_IGNORED,      /* no record and no note: a comment, or a row of another type */
  WG_PARSE_END_OF_TABLE, /* the line is not consumed; the reader receives it next */
} WgParseResult;

/* Converts the result of a WgBuilder function, which sets error_message if it fails. */
static inline WgParseResult
wg_parse_result_from_success (gboolean is_success)
{
  return is_success ? WG_PARSE_OK : WG_PARSE_ERROR;
}

typedef struct
{
  WgBuilder *builder;
  guint n_rows, n_cells;
  gboolean is_malformed; /* see WgRow */
  const WgSpan *lines;
  /* private */
  const char *text;
  guint32 *cell_offsets; /* WgRow.cell_offsets of each row, @stride elements per row */
  guint stride;
  guint first_record;
} WgBatch;

/* Returns a batch that contains only @row and fills the last record of @builder. Its lines field is NULL. */
static inline WgBatch
wg_batch_from_row (WgBuilder *builder, WgRow *row)
{
  return (WgBatch){ builder, 1,         row->n_cells,      row->is_malformed,
                    NULL,    row->text, row->cell_offsets, .first_record = builder->n_records - 1 };
}

/* Returns cells @first to @last of each row as one span, including the separators. The cells must exist. */
static inline WgColumnSlice
wg_batch_get_slice (const WgBatch *batch, guint first, guint last)
{
  return (WgColumnSlice){ batch->text, batch->cell_offsets + first, batch->cell_offsets + last + 1,
                          batch->stride, batch->n_rows };
}

/* Returns the unmodified text of @cell in @row. The cell must exist. */
static inline WgSpan
wg_batch_get_raw_cell (const WgBatch *batch, guint row, guint cell)
{
  WgColumnSlice cells = wg_batch_get_slice (batch, cell, cell);

  return wg_column_slice_get_cell (&cells, row);
}

/* Returns @cell of @row without surrounding whitespace and quotes, or an empty span if @cell is -1 or out of
 * range. */
static inline WgSpan
wg_batch_get_cell (const WgBatch *batch, guint row, int cell)
{
  return (guint) cell < batch->n_cells ? wg_cell_unquote (wg_batch_get_raw_cell (batch, row, cell))
                                       : WG_EMPTY_SPAN;
}

void wg_batch_get_row (const WgBatch *batch, guint index, WgRow *row);

/* Extends cell @first of each row to the end of the row. */
void wg_batch_join_cells (WgBatch *batch, guint first);

/* Removes the rows from index @row on and returns TRUE. If @row is 0, changes nothing and returns FALSE. */
gboolean wg_batch_truncate (WgBatch *batch, guint row);

/* Like wg_builder_reject_cell(), for a cell in @row. Truncates @batch, so that a row with an invalid cell is
 * alone in its batch; the caller must not read the rows after @row. */
void wg_batch_reject_cell (WgBatch *batch, guint row, const char *name, WgSpan cell);

/* Sets the key in @slot of each record from cells @first to @last. */
gboolean wg_batch_set_key (WgBatch *batch, guint slot, guint first, guint last);
/* Like wg_batch_set_key(), but an invalid integer is a missing value and its record is kept. */
gboolean wg_batch_set_optional_key (WgBatch *batch, guint slot, guint first, guint last);
/* Sets the key in @slot of each record from @texts, which has one element per row. */
gboolean wg_batch_set_key_from_slice (WgBatch *batch, guint slot, const WgColumnSlice *texts);

/* Returns the output array of the metric in @slot, with one element per row. */
double *wg_batch_get_metric_values (WgBatch *batch, guint slot);

/* Row-by-row callback for rarely used columns. The WgBuilder setters write to the record of @row. */
typedef WgParseResult (*WgRowFunc) (WgBuilder *builder, const WgRow *row, gconstpointer data);
WgParseResult wg_batch_read_rows (WgBatch *batch, WgRowFunc read_row, gconstpointer data);
