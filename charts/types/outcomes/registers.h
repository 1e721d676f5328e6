/* Register bits by register type. Types are separate because a bit, such as bit 30, has a different meaning
 * in a float and in an address. */
#pragma once

#include "charts/core/campaigns.h"

/* Adds the option "register_type" for @result, whose first dimension is the register type and whose last is
 * the bit. Returns the selected types. If no injection has a bit, returns an empty array and sets the chart's
 * message. For @all_label, see WgSubsetOption. */
GArray *wg_registers_add_type_option (WgChart *chart, const WgResult *result, const char *all_label);

/* Returns the bits of @types in @result in descending order, including those without injections. */
WgTuples *wg_registers_list_bits (const WgResult *result, const GArray *types);

/* Returns an interned string: @title, followed by the label of @type unless that is WG_VALUE_MISSING. */
const char *wg_registers_format_title (const char *title, WgValue type);
