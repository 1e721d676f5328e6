/* Reads the results of G-SEPM's PTX injector: fault site, optional time and direction flag, outcome and
 * error. */
#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/data/tuples.h"
#include "model/parse/batch/parallel-parse.h"
#include "model/readers/campaigns/headerless.h"
#include "model/readers/campaigns/readers.h"
#include "model/readers/campaigns/reclassify.h"

/* Far above the kernel count of any benchmark suite. The limit keeps repair_app_names() linear. */
#define MAX_REPAIRED_PROGRAMS 1024

enum
{
  THREAD_X = 3,
  THREAD_Y,
  SITE,
  TIME = 13,
  FLAG,
  MIN_CELLS = 15,
  MAX_CELLS = 17
};

typedef struct
{
  WgSiteSlots site;
  guint id_digits, thread_x, thread_y, flag, outcome, time, error;
} Slots;

static gboolean
is_signature_line (WgSpan line)
{
  WgRow row;

  return wg_headerless_detect_row (&row, line) && wg_headerless_has_site (&row, SITE)
         && row.n_cells <= MAX_CELLS + WG_MAX_COMMENT_CELLS;
}

/* Encodes the set of digits in the run @id as two @letters, each with a five-bit mask. */
static inline void
encode_digits (WgSpan id, char letters[2])
{
  guint digits = 0;

  for (gsize i = 0; i < id.length; i++)
    digits |= (guint) g_ascii_isdigit (id.text[i]) << (id.text[i] & 0xf);
  letters[0] = (char) ('@' | (digits & 0x1f));
  letters[1] = (char) ('@' | digits >> 5);
}

static gboolean
set_id_digits (WgBatch *batch, guint slot)
{
  char letters[3 * WG_BATCH_ROWS];
  guint32 cell_offsets[WG_BATCH_ROWS + 1] = { 0 };
  const WgColumnSlice ids = wg_batch_get_slice (batch, 0, 0);

  for (gsize i = 0; i < ids.count; i++)
    {
      encode_digits (wg_column_slice_get_cell (&ids, i), letters + 3 * i);
      cell_offsets[i + 1] = 3 * (i + 1);
    }
  return wg_batch_set_key_from_slice (
      batch, slot, &(WgColumnSlice){ letters, cell_offsets, cell_offsets + 1, 1, ids.count });
}

static WgParseResult
read_batch (WgBatch *batch, gconstpointer data)
{
  const Slots *slots = data;
  guint n_cells = wg_headerless_count_cells (batch, TIME, 1), outcome_cell = n_cells - 2;

  if (n_cells < MIN_CELLS || n_cells > MAX_CELLS || !wg_headerless_check_outcomes (batch, outcome_cell))
    return wg_builder_set_error (batch->builder, _ ("the row does not end in an outcome and an error"));

  if (n_cells > MIN_CELLS)
    wg_injections_set_metric_column (batch, slots->time, TIME, WG_NO_UNIT);
  wg_injections_set_metric_column (batch, slots->error, outcome_cell + 1, WG_NO_UNIT);
  return set_id_digits (batch, slots->id_digits)
         && wg_batch_set_optional_key (batch, slots->thread_x, THREAD_X, THREAD_X)
         && wg_batch_set_optional_key (batch, slots->thread_y, THREAD_Y, THREAD_Y)
         && wg_batch_set_key (batch, slots->outcome, outcome_cell, outcome_cell)
         && (n_cells < MAX_CELLS || wg_batch_set_optional_key (batch, slots->flag, FLAG, FLAG))
         && wg_headerless_set_sites (batch, &slots->site, SITE);
}

/* @inputs: flag, bit, type, outcome. The flag is 1 if the low 32 bits of the register increased as a signed
 * integer, and remains 0 if the host program did not compare them. */
static WgValue
derive_direction (const WgValue *inputs, gpointer data)
{
  gint64 bit = wg_value_to_integer (inputs[1]);
  gboolean has_increased = inputs[0] == wg_value_from_integer (1);

  if ((!has_increased && inputs[0] != wg_value_from_integer (0)) || inputs[1] == WG_VALUE_MISSING || bit > 31
      || g_str_equal (wg_value_to_text (inputs[2]), "pred")
      || wg_injections_classify_outcome (inputs[3]) == WG_SEVERITY_DUE)
    return WG_VALUE_MISSING;
  return wg_value_from_text (has_increased != (bit == 31) ? WG_FLIP_0_TO_1 : WG_FLIP_1_TO_0);
}

/* Returns TRUE if @full_name is @name with a prefix of digits that are all in the encoded set @id_digits. */
static gboolean
has_stripped_digits (const char *name, const char *full_name, const char *id_digits)
{
  WgSpan prefix = { full_name, strlen (full_name) - strlen (name) };
  char prefix_digits[2];

  if (!g_str_has_suffix (full_name, name) || !wg_span_is_digits (prefix))
    return FALSE;
  encode_digits (prefix, prefix_digits);
  return (prefix_digits[0] & id_digits[0]) == prefix_digits[0]
         && (prefix_digits[1] & id_digits[1]) == prefix_digits[1];
}

/* @inputs: app, symbol, id_digits. If several names match, such as "2mm" and "3mm", selects the one that has
 * this symbol. */
static WgValue
derive_full_name (const WgValue *inputs, gpointer data)
{
  const WgTuples *programs = data;
  WgValue name = inputs[0];

  for (guint i = 0; inputs[2] != WG_VALUE_MISSING && i < programs->length; i++)
    {
      const WgValue *program = wg_tuples_get (programs, i);

      if (has_stripped_digits (wg_value_to_text (inputs[0]), wg_value_to_text (program[0]),
                               wg_value_to_text (inputs[2]))
          && (name == inputs[0] || program[1] == inputs[1]))
        name = program[0];
    }
  return name;
}

/* The merge script strips the characters of the run ID from the line, which also removes the leading digit of
 * a name such as "2mm". */
static void
repair_app_names (WgTable *table)
{
  const WgDimension *app = wg_table_find_dimension (table, WG_DIMENSION_APP);
  const WgDimension *symbol = wg_table_find_dimension (table, WG_DIMENSION_SYMBOL);
  g_autoptr (WgTuples) programs = wg_tuples_new (2);

  for (guint code = 0; code < app->key.n_codes && programs->length < MAX_REPAIRED_PROGRAMS; code++)
    if (g_ascii_isdigit (wg_value_to_text (app->values[code])[0]))
      wg_tuples_add (programs, (WgValue[]){ app->values[code], symbol->values[code] });
  if (programs->length > 0)
    wg_table_derive_dimension (table, WG_DIMENSION_APP,
                               WG_NAMES (WG_DIMENSION_APP, WG_DIMENSION_SYMBOL, "id_digits"),
                               derive_full_name, programs);
  wg_table_remove_field (table, "id_digits");
}

/* The injector writes Python's sys.maxsize, which a spreadsheet rounds to 9.22337E+18. */
static inline gboolean
is_crash_error (double error)
{
  return G_UNLIKELY (error >= 9.22337e18)
         && (error == (double) G_MAXINT64 || error == 9.22337e18 || error == 9.22337203685478e18);
}

/* The merge script compares the error of a crash with its threshold, and relabels the run as an SDC. */
static void
restore_crash_outcomes (WgTable *table)
{
  const WgDimension *outcomes = wg_table_find_dimension (table, WG_DIMENSION_OUTCOME);
  const double *errors = wg_table_find_values (table, WG_METRIC_ERROR);
  WgValue due = wg_value_from_text ("DUE");
  g_autofree WgValue *labels = NULL;
  guint first = 0;

  while (first < table->n_records
         && (!is_crash_error (errors[first]) || wg_dimension_get_value (outcomes, first) == due))
    first++;
  if (first == table->n_records)
    return;
  labels = g_new (WgValue, table->n_records);
  for (guint i = 0; i < table->n_records; i++)
    labels[i] = is_crash_error (errors[i]) ? due : wg_dimension_get_value (outcomes, i);
  wg_table_set_values (table, WG_DIMENSION_OUTCOME, labels);
}

void
wg_gsepm_upgrade_table (WgTable *table)
{
  if (wg_table_find_values (table, WG_METRIC_ERROR) != NULL)
    restore_crash_outcomes (table);
  wg_injections_derive_verdicts (NULL, table, NULL, WG_VALUE_MISSING);
}

static gboolean
is_site_list (WgLineReader *line_reader, char separator)
{
  WgSpan lines = wg_line_reader_peek (line_reader), line;
  WgRow row;

  while (wg_block_read_line (&lines, &line))
    {
      wg_headerless_split_row (&row, line, separator);
      for (guint cell = TIME; cell < row.n_cells; cell++)
        if (wg_headerless_is_outcome (wg_row_get_cell (&row, cell)))
          return FALSE;
    }
  return TRUE;
}

static void
read_file (WgReadContext *context)
{
  g_autoptr (WgBuilder) builder = wg_headerless_create_builder (context, is_signature_line);
  WgTable *table;
  Slots slots;

  if (is_site_list (context->line_reader, builder->dialect.separator))
    {
      wg_read_context_set_error (
          context, WG_ERROR_NO_RESULTS,
          _ ("This is G-SEPM’s list of fault sites, which has no outcomes. As basic.txt, it is read together with the outcome.txt beside it. Open that, or a merged file such as result0.txt, instead"));
      return;
    }

  slots.site = wg_headerless_add_site_slots (builder);
  slots.id_digits = wg_builder_add_dimension (builder, "id_digits");
  slots.thread_x = wg_builder_add_integer_dimension (builder, WG_DIMENSION_THREAD_X);
  slots.thread_y = wg_builder_add_integer_dimension (builder, WG_DIMENSION_THREAD_Y);
  slots.flag = wg_builder_add_integer_dimension (builder, "flag");
  slots.outcome = wg_builder_add_dimension (builder, WG_DIMENSION_OUTCOME);
  slots.time = wg_builder_add_metric (builder, WG_RUN_TIME_METRIC);
  slots.error = wg_builder_add_metric (builder, WG_RUN_ERROR_METRIC);
  wg_read_batches (context, builder, &(WgBatchReader){ read_batch }, &slots);
  wg_read_context_warn_if_truncated (context);

  table = wg_builder_finish (g_steal_pointer (&builder));
  repair_app_names (table);
  restore_crash_outcomes (table);
  if (wg_dimension_has_value (wg_table_find_dimension (table, WG_DIMENSION_OUTCOME), table->n_records,
                              wg_value_from_text ("IGSDC")))
    wg_notes_add (
        context->file->notes, 0,
        _ ("G-SEPM’s merge script labels both masked runs and tolerable SDCs as IGSDC. Its outcome.txt distinguishes them"));
  wg_table_derive_dimension (table, WG_DIMENSION_DIRECTION,
                             WG_NAMES ("flag", WG_DIMENSION_BIT, WG_DIMENSION_TYPE, WG_DIMENSION_OUTCOME),
                             derive_direction, NULL);
  wg_table_remove_field (table, "flag");
  wg_injections_add_table (context, table);
}

static WgConfidence
detect_format (const WgProbe *probe)
{
  return wg_headerless_detect_format (probe, is_signature_line);
}

const WgReader wg_gsepm_reader = { "g-sepm", WG_CONTAINER_TEXT, detect_format, read_file };
