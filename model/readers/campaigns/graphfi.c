/* Reads GraphFI's outcome.txt: the G-SEPM fault site, the injected launch, and whether the fault was
 * activated. */
#include <glib/gi18n.h>

#include "model/parse/batch/parallel-parse.h"
#include "model/readers/campaigns/headerless.h"
#include "model/readers/campaigns/readers.h"

enum
{
  LAUNCH = 3,
  THREAD,
  SITE = 6,
  ACTIVATION = 15,
  N_CRASHED_RUN_CELLS = 17,
  N_CELLS = 19
};

typedef struct
{
  WgSiteSlots site;
  guint launch, thread, activation, outcome, wrong_lines, second_metric;
} Slots;

static gboolean
is_signature_line (WgSpan line)
{
  WgRow row;

  return wg_headerless_detect_row (&row, line) && wg_headerless_has_site (&row, SITE)
         && row.n_cells >= N_CRASHED_RUN_CELLS && row.n_cells <= N_CELLS + WG_MAX_COMMENT_CELLS;
}

static WgParseResult
read_batch (WgBatch *batch, gconstpointer data)
{
  const Slots *slots = data;
  guint n_cells = wg_headerless_count_cells (batch, N_CRASHED_RUN_CELLS - 3, 2), outcome_cell = n_cells - 3;

  if ((n_cells != N_CELLS && n_cells != N_CRASHED_RUN_CELLS)
      || !wg_headerless_check_outcomes (batch, outcome_cell))
    return wg_builder_set_error (batch->builder, _ ("the row does not end in an outcome and two numbers"));

  /* A crashed run wrote no output, although its row reports 0 wrong lines. */
  if (n_cells == N_CELLS)
    {
      wg_injections_set_metric_column (batch, slots->wrong_lines, outcome_cell + 1, WG_NO_UNIT);
      wg_injections_set_metric_column (batch, slots->second_metric, outcome_cell + 2, WG_NO_UNIT);
    }
  return wg_headerless_set_sites (batch, &slots->site, SITE)
         && wg_batch_set_optional_key (batch, slots->launch, LAUNCH, LAUNCH)
         && wg_batch_set_optional_key (batch, slots->thread, THREAD, THREAD)
         && wg_batch_set_key (batch, slots->outcome, outcome_cell, outcome_cell)
         && (n_cells == N_CRASHED_RUN_CELLS
             || wg_batch_set_optional_key (batch, slots->activation, ACTIVATION, ACTIVATION));
}

/* The last cell is an output error only for SCC and SSSP; for other applications it is the number of the
 * first wrong line. */
static void
clear_non_error_values (WgTable *table)
{
  const WgDimension *app = wg_table_find_dimension (table, WG_DIMENSION_APP);
  double *errors = (double *) wg_table_find_values (table, "error");
  gboolean has_error = FALSE;

  for (guint i = 0; i < table->n_records; i++)
    if (wg_header_matches (wg_span_from_text (wg_value_to_text (wg_dimension_get_value (app, i))),
                           WG_NAMES ("SCC", "SSSP")))
      has_error = TRUE;
    else
      errors[i] = NAN;
  if (!has_error)
    wg_table_remove_field (table, "error");
}

static void
read_file (WgReadContext *context)
{
  WgBuilder *builder = wg_headerless_create_builder (context, is_signature_line);
  WgTable *table;
  Slots slots;

  slots.site = wg_headerless_add_site_slots (builder);
  slots.launch = wg_builder_add_integer_dimension (builder, WG_DIMENSION_LAUNCH);
  slots.thread = wg_builder_add_integer_dimension (builder, WG_DIMENSION_THREAD_X);
  slots.activation = wg_builder_add_integer_dimension (builder, "activation");
  slots.outcome = wg_builder_add_dimension (builder, WG_DIMENSION_OUTCOME);
  slots.wrong_lines = wg_builder_add_metric (
      builder, (WgMetric){ "wrong_lines", .unit = "", .aggregation = WG_AGGREGATION_MEAN });
  slots.second_metric = wg_builder_add_metric (builder, WG_RUN_ERROR_METRIC);
  wg_read_batches (context, builder, &(WgBatchReader){ read_batch }, &slots);
  wg_read_context_warn_if_truncated (context);

  table = wg_builder_finish (builder);
  clear_non_error_values (table);
  wg_injections_derive_verdicts (context->column_overrides, table, "activation", wg_value_from_integer (0));
  wg_injections_add_table (context, table);
}

static WgConfidence
detect_format (const WgProbe *probe)
{
  return wg_headerless_detect_format (probe, is_signature_line);
}

const WgReader wg_graphfi_reader = { "graphfi", WG_CONTAINER_TEXT, detect_format, read_file };
