/* Reads the results.csv of a gpuFI-4 fork: one row per run, with flags extracted from its log. */
#include <glib/gi18n.h>

#include "model/parse/batch/parallel-parse.h"
#include "model/readers/campaigns/injections.h"
#include "model/readers/campaigns/readers.h"

enum
{
  SUCCESS,
  SAME_CYCLES,
  FAILED,
  N_FLAGS
};

static gboolean
find_flag_columns (WgSpan line, int cells[N_FLAGS])
{
  WgRow header;

  wg_row_split_auto (&header, line);
  cells[SUCCESS] = wg_row_find_cell (&header, WG_NAMES ("success"));
  cells[SAME_CYCLES] = wg_row_find_cell (&header, WG_NAMES ("same_cycles"));
  cells[FAILED] = wg_row_find_cell (&header, WG_NAMES ("failed"));
  return cells[SUCCESS] >= 0 && cells[SAME_CYCLES] >= 0 && cells[FAILED] >= 0;
}

static gboolean
is_signature_line (WgSpan line)
{
  int cells[N_FLAGS];

  return find_flag_columns (line, cells);
}

/* gpuFI counts a run as a DUE unless its log has exactly one of the two messages. */
static const char *
get_outcome_label (const gboolean flags[N_FLAGS])
{
  if (flags[SUCCESS] == flags[FAILED])
    return flags[SUCCESS] ? "DUE: passed and failed" : "DUE";
  return flags[FAILED] ? "SDC" : flags[SAME_CYCLES] ? "Masked" : "Masked: other cycle count";
}

static WgParseResult
read_line (WgBuilder *builder, WgSpan line, gconstpointer data)
{
  const int *cells = data;
  gboolean flags[N_FLAGS];
  WgRow row;

  wg_row_split (&row, line, builder->dialect.separator);
  if (row.is_malformed)
    return wg_builder_set_error (builder, _ ("a quote is not closed"));
  for (guint i = 0; i < N_FLAGS; i++)
    {
      double flag;

      if (!wg_number_parse (wg_row_get_cell (&row, cells[i]), &builder->dialect, &flag)
          || (flag != 0 && flag != 1))
        return is_signature_line (line)
                   ? WG_PARSE_IGNORED
                   : (WgParseResult) wg_builder_set_error (builder, _ ("a flag is neither 0 nor 1"));
      flags[i] = flag == 1;
    }
  return wg_builder_set_text (builder, 0, wg_span_from_text (get_outcome_label (flags)));
}

static void
read_file (WgReadContext *context)
{
  WgSpan header = wg_read_context_find_line (context, is_signature_line);
  WgBuilder *builder = wg_builder_new (&wg_injections_schema, (WgDialect){ wg_detect_separator (header) });
  int cells[N_FLAGS];

  find_flag_columns (header, cells);
  wg_builder_add_dimension (builder, WG_DIMENSION_OUTCOME);
  wg_read_records (context, builder, read_line, cells);
  wg_notes_add (
      context->file->notes, 0,
      _ ("Runs that neither passed nor failed, or did both, count as DUEs, as in gpuFI. The file does not record whether their fault was injected"));
  wg_injections_add_table (context, wg_builder_finish (builder));
}

static WgConfidence
detect_format (const WgProbe *probe)
{
  return wg_confidence_from_signature (is_signature_line (probe->line));
}

const WgReader wg_gpufi_flags_reader = { "gpufi-results", WG_CONTAINER_TEXT, detect_format, read_file };
