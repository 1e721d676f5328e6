#include "model/readers/campaigns/csv-labels.h"

#include <glib/gi18n.h>

#include "model/gpu/opcode.h"
#include "model/parse/label-redaction.h"
#include "model/readers/campaigns/injections.h"

static WgValue
derive_direction (const WgValue *bit_before, gpointer data)
{
  return wg_value_from_text (*bit_before == wg_value_from_integer (0)   ? WG_FLIP_0_TO_1
                             : *bit_before == wg_value_from_integer (1) ? WG_FLIP_1_TO_0
                                                                        : NULL);
}

/* gpuFI assigns the runs that hit no instruction to a placeholder kernel. */
static WgValue
derive_symbol (const WgValue *symbol, gpointer data)
{
  return wg_header_matches (wg_span_from_text (wg_value_to_text (*symbol)),
                            WG_NAMES ("invalid summary", "invalid injection"))
             ? WG_VALUE_MISSING
             : *symbol;
}

static WgValue
derive_opcode (const WgValue *instruction, gpointer data)
{
  WgSpan text = wg_span_from_text (wg_value_to_text (*instruction));

  return wg_span_equals_ignore_case (text, "unknown") ? WG_VALUE_MISSING : wg_opcode_parse (text);
}

static WgValue
derive_type (const WgValue *instruction, gpointer data)
{
  return wg_opcode_get_type (wg_span_from_text (wg_value_to_text (*instruction)));
}

static WgValue
derive_bit (const WgValue *bit, gpointer base)
{
  gint64 zero_based_bit = wg_value_to_integer (*bit) - *(int *) base;

  return *bit != WG_VALUE_MISSING && zero_based_bit >= 0 ? wg_value_from_integer (zero_based_bit)
                                                         : WG_VALUE_MISSING;
}

static gboolean
has_bit (const WgTable *table, gint64 bit)
{
  const WgDimension *bits = wg_table_find_dimension (table, WG_DIMENSION_BIT);

  return bits != NULL && wg_dimension_has_value (bits, table->n_records, wg_value_from_integer (bit));
}

static int
detect_bit_base (WgReadContext *context, const WgTable *table)
{
  if (has_bit (table, 0))
    return 0;
  if (has_bit (table, 64))
    {
      wg_notes_add (
          context->file->notes, 0,
          _ ("The file has a bit 64 and no bit 0, so its bit indices are 1-based. They are shown 0-based"));
      return 1;
    }
  if (has_bit (table, 32))
    wg_notes_add (
        context->file->notes, 0,
        _ ("The file has a bit 32 and no bit 0. If its bit indices are 1-based, use --column bit-base=1"));
  return 0;
}

/* Applies @derive to the values of dimension @name, if @table has it. */
static void
transform_dimension (WgTable *table, const char *name, WgDeriveFunc derive, gpointer data)
{
  if (wg_table_find_dimension (table, name) != NULL)
    wg_table_derive_dimension (table, name, WG_NAMES (name), derive, data);
}

void
wg_normalize_campaign_labels (WgReadContext *context, const WgColumnMapping *mapping, WgTable *table)
{
  int bit_base =
      mapping->bit_base == WG_BIT_BASE_UNKNOWN ? detect_bit_base (context, table) : mapping->bit_base;

  wg_table_redact_labels (table);
  if (wg_column_mapping_find_cell (mapping, "type") < 0
      && wg_column_mapping_find_cell (mapping, "opcode") >= 0)
    wg_table_derive_dimension (table, WG_DIMENSION_TYPE, WG_NAMES (WG_DIMENSION_OPCODE), derive_type, NULL);
  transform_dimension (table, "opcode", derive_opcode, NULL);
  transform_dimension (table, "symbol", derive_symbol, NULL);
  transform_dimension (table, "bit", derive_bit, &bit_base);
  wg_table_derive_dimension (table, WG_DIMENSION_DIRECTION, WG_NAMES ("bit_before"), derive_direction, NULL);
  wg_table_remove_field (table, "bit_before");
}
