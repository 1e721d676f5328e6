/* Reads gpgpu_inst_stats.txt: counters per PTX line, summed over all launches. */
#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/path-redaction.h"
#include "model/parse/batch/parallel-parse.h"
#include "model/parse/text/row.h"
#include "model/readers/gpgpu-sim/readers.h"

/* Cell indices. PTX_CELL and LINE_CELL are also the builder slots of their dimensions. */
enum
{
  PTX_CELL,
  LINE_CELL,
  COLON_CELL,
  FIRST_METRIC_CELL
};

static gboolean
take_header_prefix (WgSpan *line)
{
  return wg_span_equals_ignore_case (wg_span_take_word (line), "kernel")
         && wg_span_equals_ignore_case (wg_span_take_word (line), "line")
         && wg_span_equals_text (wg_span_take_word (line), ":");
}

static gboolean
is_signature_line (WgSpan line)
{
  return take_header_prefix (&line);
}

/* Pushes @line back to @line_reader with any lost line breaks restored: a record begins two tokens before
 * each ":" token. */
static void
restore_line_breaks (WgLineReader *line_reader, WgSpan line)
{
  g_autoptr (GString) text = g_string_new_len (line.text, line.length);
  WgSpan remaining = { text->str, text->len };
  WgSpan name = WG_EMPTY_SPAN, number = WG_EMPTY_SPAN;

  take_header_prefix (&remaining);
  for (WgSpan word = wg_span_take_word (&remaining); word.length > 0; word = wg_span_take_word (&remaining))
    {
      if (wg_span_equals_text (word, ":") && name.length > 0)
        text->str[name.text - text->str - 1] = '\n';
      name = number;
      number = word;
    }
  g_string_append_c (text, '\n');
  wg_line_reader_unread (line_reader, (WgSpan){ text->str, text->len });
  line_reader->line_number--;
}

/* A path may contain spaces and colons, so first find the colon that follows whitespace. */
static void
split_line (WgRow *row, WgSpan line, gconstpointer data)
{
  WgSpan remaining = line, location = line;
  gboolean has_colon =
      wg_span_cut (&remaining, " :", &location) || wg_span_cut (&remaining, "\t:", &location);
  const char *number = wg_span_get_end (wg_span_trim (location)), *end = wg_span_get_end (line);

  while (number > line.text && (guchar) number[-1] > ' ')
    number--;
  row->text = line.text;
  row->is_malformed = !has_colon || number == line.text;
  row->n_cells = 1;
  row->cell_offsets[PTX_CELL] = 0;
  if (!row->is_malformed)
    {
      row->cell_offsets[PTX_CELL] =
          wg_path_get_basename (wg_span_from_range (line.text, number - 1)).text - line.text;
      row->cell_offsets[LINE_CELL] = number - line.text;
      row->cell_offsets[COLON_CELL] = location.length + 1;
      row->n_cells = FIRST_METRIC_CELL;
      for (WgSpan word = wg_span_take_word (&remaining); word.length > 0 && row->n_cells < WG_MAX_COLUMNS;
           word = wg_span_take_word (&remaining))
        {
          row->cell_offsets[row->n_cells++] = word.text - line.text;
          end = wg_span_get_end (word);
        }
    }
  row->cell_offsets[row->n_cells] = end - line.text + 1;
}

static void
read_counts (WgBatch *batch, guint slot)
{
  WgBuilder *builder = batch->builder;
  WgColumnSlice cells = wg_batch_get_slice (batch, FIRST_METRIC_CELL + slot, FIRST_METRIC_CELL + slot);
  double *values = wg_batch_get_metric_values (batch, slot);
  WgFallbackRows fallback_rows;

  wg_column_slice_parse_numbers (&cells, '\0', &builder->dialect, WG_NO_UNIT, values, &fallback_rows);
  for (const guint8 *row = fallback_rows.rows; row < fallback_rows.rows + fallback_rows.count; row++)
    if (!wg_number_parse (wg_column_slice_get_cell (&cells, *row), &builder->dialect, &values[*row]))
      {
        values[*row] = NAN;
        wg_batch_reject_cell (batch, *row, g_array_index (builder->metrics, WgMetricSlot, slot).metric.name,
                              wg_column_slice_get_cell (&cells, *row));
        return;
      }
}

static WgParseResult
read_batch (WgBatch *batch, gconstpointer data)
{
  guint n_metrics = batch->builder->metrics->len;

  if (is_signature_line (batch->lines[0]))
    return WG_PARSE_END_OF_TABLE;
  if (batch->is_malformed)
    return wg_builder_set_error (batch->builder,
                                 _ ("the line does not start with a file, a number and a colon"));
  if (batch->n_cells != FIRST_METRIC_CELL + n_metrics)
    return wg_builder_set_cell_count_error (batch->builder, batch->n_cells, FIRST_METRIC_CELL + n_metrics);
  if (!wg_batch_set_key (batch, LINE_CELL, LINE_CELL, LINE_CELL)
      || !wg_batch_set_key (batch, PTX_CELL, PTX_CELL, PTX_CELL))
    return WG_PARSE_ERROR;
  for (guint slot = 0; slot < n_metrics; slot++)
    read_counts (batch, slot);
  return WG_PARSE_OK;
}

static void
add_metrics (WgBuilder *builder, WgSpan names)
{
  for (WgSpan word = wg_span_take_word (&names); word.length > 0; word = wg_span_take_word (&names))
    {
      g_autofree char *name = g_ascii_strdown (word.text, word.length);

      wg_builder_add_metric (builder, (WgMetric){ name,
                                                  .unit = g_str_has_suffix (name, "latency")   ? "cycle"
                                                          : g_str_equal (name, "dram_traffic") ? "B"
                                                                                               : "",
                                                  .aggregation = WG_AGGREGATION_SUM });
    }
}

/* @line is the header, which may have lost the line breaks after it. */
static void
read_table (WgReadContext *context, WgSpan line)
{
  WgBuilder *builder = wg_builder_new (&wg_lines_schema, (WgDialect){ 0 });

  restore_line_breaks (context->line_reader, line);
  if (wg_line_reader_read_line (context->line_reader, &line) && take_header_prefix (&line))
    add_metrics (builder, line);
  wg_builder_add_dimension (builder, "ptx");
  wg_builder_add_integer_dimension (builder, WG_DIMENSION_LINE);

  wg_read_batches (context, builder, &(WgBatchReader){ read_batch, WG_MAX_COLUMNS, split_line }, NULL);
  wg_read_context_warn_if_truncated (context);
  if (builder->n_records == 0 && context->n_skipped == 0)
    wg_notes_add (
        context->file->notes, 0,
        _ ("The file has a header but no lines, as Accel-Sim writes it when it replays SASS traces. Open the run’s log instead"));
  wg_read_context_begin_run (context, WG_EMPTY_SPAN);
  wg_read_context_add_table (context, wg_builder_finish (builder));
}

/* The simulator rewrites its file, so each further header begins an appended run. */
static void
read_file (WgReadContext *context)
{
  WgSpan header;

  while (context->error == NULL
         && (header = wg_read_context_find_line (context, is_signature_line)).length > 0)
    read_table (context, header);
}

static WgConfidence
detect_format (const WgProbe *probe)
{
  return wg_confidence_from_signature (is_signature_line (probe->line));
}

const WgReader wg_line_statistics_reader = { "gpgpu-sim-lines", WG_CONTAINER_TEXT, detect_format, read_file };
