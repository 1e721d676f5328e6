#include "charts/types/outcomes/registers.h"

#include <glib/gi18n.h>

#include "charts/types/outcomes/subset-option.h"
#include "model/gpu/dimension-registry.h"

#define BITS_PER_BYTE 8
/* Larger bit numbers are memory offsets, of which only those with injections are listed. */
#define MAX_REGISTER_BITS 128

static gboolean
is_predicate_register (WgValue type)
{
  return g_str_equal (wg_value_to_text (type), "pred");
}

static int
get_type_priority (WgValue type)
{
  return is_predicate_register (type) ? 0 : wg_value_to_text (type)[0] == 'f' ? 2 : 1;
}

static WgValue
get_bit (const WgResult *result, guint row)
{
  return wg_result_get_group (result, row)[result->groups->width - 1];
}

GArray *
wg_registers_add_type_option (WgChart *chart, const WgResult *result, const char *all_label)
{
  GArray *types = wg_chart_add_subset_option (
      chart, result,
      &(WgSubsetOption){ WG_DIMENSION_REGISTER_TYPE, _ ("Register Type"), get_type_priority, all_label });
  double n_without_bit = 0;

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      WgOutcomes outcomes = wg_result_get_outcomes (result, row);

      n_without_bit +=
          get_bit (result, row) == WG_VALUE_MISSING ? wg_outcomes_count (&outcomes, WG_ALL_SEVERITIES) : 0;
    }
  wg_campaigns_add_missing_value_footnote (chart, n_without_bit, WG_DIMENSION_BIT);
  if (types->len == 0)
    wg_campaigns_set_empty_message (chart);
  return types;
}

/* Returns the width in the name of @type, otherwise the smallest power of two from 8 that contains
 * @highest_bit. Returns 0 for a predicate register or a width above MAX_REGISTER_BITS. */
static gint64
get_register_width (WgValue type, gint64 highest_bit)
{
  const char *name = wg_value_to_text (type);
  gint64 width = g_ascii_strtoll (name + strcspn (name, "0123456789"), NULL, 10);

  if (width == 0 && !is_predicate_register (type))
    for (width = BITS_PER_BYTE; width <= MIN (highest_bit, MAX_REGISTER_BITS);)
      width *= 2;
  return width <= MAX_REGISTER_BITS ? width : 0;
}

static void
add_bits (WgTuples *bits, const WgResult *result, WgValue type)
{
  gint64 highest_bit = 0;

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      WgValue bit = get_bit (result, row);

      if (wg_result_get_group (result, row)[0] != type || bit == WG_VALUE_MISSING)
        continue;
      wg_tuples_add (bits, &bit);
      highest_bit = wg_value_is_integer (bit) ? MAX (highest_bit, wg_value_to_integer (bit)) : highest_bit;
    }
  for (gint64 bit = get_register_width (type, highest_bit); bit-- > 0;)
    wg_tuples_add (bits, &(WgValue){ wg_value_from_integer (bit) });
}

WgTuples *
wg_registers_list_bits (const WgResult *result, const GArray *types)
{
  g_autoptr (WgTuples) bits = wg_tuples_new (1);
  g_autofree guint *order = NULL;
  WgTuples *descending = wg_tuples_new (1);

  for (guint i = 0; i < types->len; i++)
    add_bits (bits, result, g_array_index (types, WgValue, i));
  order = wg_tuples_get_sorted_indices (bits);
  for (guint i = bits->length; i-- > 0;)
    wg_tuples_add (descending, wg_tuples_get (bits, order[i]));
  return descending;
}

const char *
wg_registers_format_title (const char *title, WgValue type)
{
  /* Translators: "Fault outcomes by bit: 32-bit float". */
  g_autofree char *full_title =
      g_strdup_printf (_ ("%1$s: %2$s"), title, wg_value_get_label (WG_DIMENSION_REGISTER_TYPE, type));

  return wg_intern_text (type != WG_VALUE_MISSING ? full_title : title);
}
