/* Splits the lines of a table into batches and passes each batch to a WgBatchReader. */
#pragma once

#include "model/parse/batch/batch.h"

/* The callbacks run concurrently on several threads, like a WgLineFunc. */
typedef struct
{
  /* Returns the result for row 0. WG_PARSE_OK applies to all rows that remain in @batch. */
  WgParseResult (*read_batch) (WgBatch *batch, gconstpointer data);
  /* Spreadsheets pad rows, so trailing empty cells are removed until a row has @min_cells cells. */
  guint min_cells;
  /* Splits a line of a table that is not CSV; NULL for CSV. */
  void (*split_row) (WgRow *row, WgSpan line, gconstpointer data);
} WgBatchReader;

typedef struct
{
  const WgBatchReader *reader;
  gconstpointer data;
  guint max_rows; /* starts at 1; decreases when a batch is truncated, so that few rows are parsed twice */
  gboolean was_malformed; /* the last batch; see WgRow */
} WgBatcher;

/* Parses one batch from the start of @text and advances @text by *@n_lines lines, to which the result
 * applies. */
WgParseResult wg_batcher_read_next (WgBatcher *batcher, WgBuilder *builder, WgSpan *text, guint *n_lines);
