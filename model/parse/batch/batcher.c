#include "model/parse/batch/batcher.h"

#include "model/parse/text/line-reader.h"

/* Small enough for the cell offsets of a batch to fit in the L1 cache. */
#define MAX_BATCH_OFFSETS 4096

/* A line whose cell offsets have been written. */
typedef struct
{
  WgSpan line;
  gsize next_offset; /* offset of the following line */
  guint n_cells;
  gboolean is_malformed;
} SplitLine;

static SplitLine
split_with_callback (const WgBatchReader *reader, gconstpointer data, WgSpan text, gsize line_start,
                     guint32 *cell_offsets)
{
  WgSpan remaining = wg_span_skip (text, line_start), line = WG_EMPTY_SPAN;
  WgRow row;

  wg_block_read_line (&remaining, &line);
  reader->split_row (&row, line, data);
  for (guint i = 0; i <= row.n_cells; i++)
    cell_offsets[i] = row.text - text.text + row.cell_offsets[i];
  return (SplitLine){ line, remaining.text - text.text, row.n_cells, row.is_malformed };
}

static inline SplitLine
split_csv (WgSpan text, gsize line_start, char separator, guint32 *cell_offsets)
{
  WgSplitResult split = wg_split_line (text, line_start, separator, cell_offsets);
  WgSpan line = wg_line_strip_trailing_cr ((WgSpan){ text.text + line_start, split.length });

  cell_offsets[split.n_cells] = line_start + line.length + 1;
  return (SplitLine){ line, MIN (line_start + split.length + 1, text.length), split.n_cells,
                      split.is_malformed };
}

static inline gboolean
is_empty_cell (WgSpan cell)
{
  return cell.length == 0
         || ((guchar) cell.text[cell.length - 1] <= '"' && wg_cell_unquote (cell).length == 0);
}

G_ALWAYS_INLINE static inline SplitLine
split_line (const WgBatchReader *reader, gconstpointer data, WgSpan text, gsize line_start, char separator,
            guint32 *cell_offsets)
{
  SplitLine line = reader->split_row != NULL
                       ? split_with_callback (reader, data, text, line_start, cell_offsets)
                       : split_csv (text, line_start, separator, cell_offsets);

  while (line.n_cells > MAX (reader->min_cells, 1)
         && is_empty_cell (wg_span_from_range (text.text + cell_offsets[line.n_cells - 1],
                                               text.text + cell_offsets[line.n_cells] - 1)))
    line.n_cells--;
  return line;
}

WgParseResult
wg_batcher_read_next (WgBatcher *batcher, WgBuilder *builder, WgSpan *text, guint *n_lines)
{
  guint32 cell_offsets[MAX_BATCH_OFFSETS + WG_MAX_CELL_OFFSETS];
  WgSpan lines[WG_BATCH_ROWS];
  gsize next_offsets[WG_BATCH_ROWS];
  const WgBatchReader reader = *batcher->reader;
  const WgSpan full_text = *text;
  const SplitLine first_line =
      split_line (&reader, batcher->data, full_text, 0, builder->dialect.separator, cell_offsets);
  WgBatch batch = { builder,
                    1,
                    first_line.n_cells,
                    first_line.is_malformed,
                    lines,
                    text->text,
                    cell_offsets,
                    first_line.n_cells + 1,
                    builder->n_records };
  WgParseResult result = WG_PARSE_IGNORED;
  guint row_count = 1;

  batcher->was_malformed = first_line.is_malformed;
  lines[0] = first_line.line;
  next_offsets[0] = first_line.next_offset;
  if (!wg_line_is_blank (first_line.line))
    {
      for (guint row_limit =
               first_line.is_malformed ? 1 : MIN (batcher->max_rows, MAX_BATCH_OFFSETS / batch.stride);
           row_count < row_limit && next_offsets[row_count - 1] < full_text.length; row_count++)
        {
          SplitLine line =
              split_line (&reader, batcher->data, full_text, next_offsets[row_count - 1],
                          builder->dialect.separator, cell_offsets + (gsize) row_count * batch.stride);

          if (line.n_cells != first_line.n_cells || line.is_malformed || wg_line_is_blank (line.line))
            break;
          lines[row_count] = line.line;
          next_offsets[row_count] = line.next_offset;
        }
      batch.n_rows = row_count;
      wg_builder_append_records (builder, row_count);
      result = batcher->reader->read_batch (&batch, batcher->data);
      if (result != WG_PARSE_OK)
        {
          wg_builder_truncate (builder, batch.first_record);
          batch.n_rows = 1;
        }
      batcher->max_rows =
          batch.n_rows < row_count ? batch.n_rows : MIN (2 * batcher->max_rows, WG_BATCH_ROWS);
    }
  g_assert (batch.n_rows >= 1 && batch.n_rows <= row_count);
  *n_lines = batch.n_rows;
  *text = wg_span_skip (*text, next_offsets[batch.n_rows - 1]);
  return result;
}
