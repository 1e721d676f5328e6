/* The data types of corrupted values, and their bit fields. */
#pragma once

#include "model/data/value.h"

typedef struct
{
  WgValue base;  /* "f", "bf", "tf", "s", "u", "b", "pred", or a small float format such as "e4m3" */
  WgValue width; /* in bits; missing if the name does not specify it */
} WgDataType;

/* Parses a type @name of PTX, C or a machine-learning framework: "s64", "half", "torch.bfloat16". Returns
 * FALSE, and leaves @type unchanged, for any other name. */
gboolean wg_data_type_parse (const char *name, WgDataType *type);
gboolean wg_data_type_is_float (WgValue base);

/* Returns the value of the dimension "register_type", such as "f32", "bf16", "e4m3" or "pred". */
WgValue wg_data_type_get_name (WgDataType type);

/* Returns "sign", "exponent" or "mantissa" for a floating-point @register_type, otherwise the byte index of
 * @bit_index. */
WgValue wg_bit_get_field (WgValue bit_index, WgValue register_type);
