#include "model/readers/campaigns/sass-results.h"

#include <glib/gi18n.h>

#include "model/parse/batch/parallel-parse.h"
#include "model/readers/campaigns/reclassify.h"

typedef struct
{
  WgSassParseFunc parse_run;
  guint symbol, launch, pc, opcode, thread, bit, direction, code, time;
  gint *has_multi_bit;
} Slots;

static gboolean
set_site (WgBuilder *builder, const Slots *slots, const WgSassRun *run)
{
  char digits[] = { (char) ('0' + run->bit / 100), (char) ('0' + run->bit / 10 % 10),
                    (char) ('0' + run->bit % 10) };

  if (run->is_multi_bit)
    g_atomic_int_set (slots->has_multi_bit, TRUE);
  return wg_builder_set_text (builder, slots->pc, run->pc)
         && wg_builder_set_text (builder, slots->opcode, run->opcode)
         && wg_builder_set_text (builder, slots->thread, run->thread)
         && (run->bit < 0
             || wg_builder_set_text (builder, slots->bit,
                                     wg_span_skip ((WgSpan){ digits, sizeof digits }, run->bit < 100)))
         && (run->direction == NULL
             || wg_builder_set_text (builder, slots->direction, wg_span_from_text (run->direction)));
}

static WgParseResult
read_line (WgBuilder *builder, WgSpan line, gconstpointer data)
{
  const Slots *slots = data;
  WgSassRun run;

  if (!slots->parse_run (line, &run))
    return wg_builder_set_error (builder, _ ("the row has no run time and outcome code"));
  wg_injections_set_metric (builder, slots->time, run.seconds, WG_NO_UNIT);
  return wg_builder_set_text (builder, slots->symbol, run.kernel)
         && wg_builder_set_text (builder, slots->launch, run.launch)
         && wg_builder_set_text (builder, slots->code, run.code)
         && (run.opcode.length == 0 || wg_span_starts_with (wg_span_trim (run.thread), "-")
             || set_site (builder, slots, &run));
}

static WgValue
derive_outcome (const WgValue *code, gpointer tool)
{
  return wg_sass_get_outcome_name (*(WgSassTool *) tool, *code);
}

/* @inputs: outcome, opcode. In register-file mode, SASSIFI prints no site for a fault that is never read. */
static WgValue
derive_injection_record (const WgValue *inputs, gpointer data)
{
  return wg_value_from_text (inputs[1] != WG_VALUE_MISSING || wg_sass_is_unread_fault (inputs[0])
                                 ? WG_INJECTION_RECORDED
                                 : WG_INJECTION_UNRECORDED);
}

static void
derive_verdicts (const char *const *overrides, WgTable *table)
{
  wg_table_derive_dimension (table, WG_DIMENSION_INJECTION,
                             WG_NAMES (WG_DIMENSION_OUTCOME, WG_DIMENSION_OPCODE), derive_injection_record,
                             NULL);
  wg_injections_derive_verdicts (overrides, table, WG_DIMENSION_INJECTION,
                                 wg_value_from_text (WG_INJECTION_UNRECORDED));
}

void
wg_sass_results_upgrade_table (WgTable *table)
{
  derive_verdicts (NULL, table);
}

/* NVBitFI removes all spaces from kernel names. This restores the space after the return type of a
 * template. */
static WgValue
derive_symbol (const WgValue *symbol, gpointer data)
{
  const char *name = wg_value_to_text (*symbol);
  g_autofree char *restored = NULL;

  if (!g_str_has_prefix (name, "void") || name[strcspn (name, "<(")] != '<')
    return *symbol;
  restored = g_strconcat ("void ", name + strlen ("void"), NULL);
  return wg_value_from_text (restored);
}

static gboolean
has_bit_above_zero (const WgTable *table)
{
  const WgDimension *bits = wg_table_find_dimension (table, WG_DIMENSION_BIT);

  for (guint code = 0; code < bits->key.n_codes; code++)
    if (wg_value_to_integer (bits->values[code]) > 0)
      return TRUE;
  return FALSE;
}

/* If the file name does not specify @model, it is inferred from the rows: SASSIFI writes bit 0 for every
 * replaced value. */
static gboolean
has_valid_bit_indices (const WgTable *table, WgSassTool tool, guint model, gboolean has_multi_bit)
{
  if (model == WG_SASS_NO_NUMBER)
    return tool == WG_SASS_TOOL_NVBITFI ? !has_multi_bit : has_bit_above_zero (table);
  return tool == WG_SASS_TOOL_NVBITFI ? model == 0 : model % 4 < 2;
}

static void
set_campaign_labels (WgReadContext *context, WgTable *table, WgSassTool tool, gboolean has_multi_bit)
{
  guint model = wg_sass_parse_model_number (context->file->name);

  wg_table_set_constant (table, WG_DIMENSION_APP, wg_sass_get_app_name (context->file->location));
  wg_table_set_constant (table, WG_DIMENSION_GROUP, wg_sass_get_group_name (tool, context->file->name));
  wg_table_set_constant (table, WG_DIMENSION_MODEL, wg_sass_get_model_name (model));
  if (!has_valid_bit_indices (table, tool, model, has_multi_bit))
    {
      wg_table_remove_field (table, WG_DIMENSION_BIT);
      wg_table_remove_field (table, WG_DIMENSION_DIRECTION);
    }
  if (model == WG_SASS_NO_NUMBER)
    wg_notes_add (
        context->file->notes, 0,
        _ ("The fault model and instruction group are unknown, because the file name has no “igid” and “bfm” numbers"));
}

void
wg_read_sass_results (WgReadContext *context, WgSassTool tool, WgSassParseFunc parse_run)
{
  WgBuilder *builder = wg_builder_new (&wg_injections_schema, (WgDialect){ 0 });
  gint has_multi_bit = FALSE;
  Slots slots = { parse_run, .has_multi_bit = &has_multi_bit };
  WgTable *table;

  slots.symbol = wg_builder_add_dimension (builder, WG_DIMENSION_SYMBOL);
  slots.launch = wg_builder_add_integer_dimension (builder, WG_DIMENSION_LAUNCH);
  slots.pc = wg_builder_add_dimension (builder, "pc");
  slots.opcode = wg_builder_add_dimension (builder, WG_DIMENSION_OPCODE);
  slots.thread = wg_builder_add_integer_dimension (builder, WG_DIMENSION_THREAD_X);
  slots.bit = wg_builder_add_integer_dimension (builder, WG_DIMENSION_BIT);
  slots.direction = wg_builder_add_dimension (builder, WG_DIMENSION_DIRECTION);
  slots.code = wg_builder_add_integer_dimension (builder, "code");
  slots.time = wg_builder_add_metric (builder, WG_RUN_TIME_METRIC);
  wg_read_records (context, builder, read_line, &slots);

  table = wg_builder_finish (builder);
  wg_table_derive_dimension (table, WG_DIMENSION_OUTCOME, WG_NAMES ("code"), derive_outcome, &tool);
  wg_table_remove_field (table, "code");
  wg_table_derive_dimension (table, WG_DIMENSION_SYMBOL, WG_NAMES (WG_DIMENSION_SYMBOL), derive_symbol, NULL);
  derive_verdicts (context->column_overrides, table);
  set_campaign_labels (context, table, tool, has_multi_bit);
  wg_injections_add_table (context, table);
}
