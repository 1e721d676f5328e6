#include "model/gpu/data-type.h"

/* TF32 is stored like f32. */
static const struct
{
  const char *name;
  int mantissa_bits, sign_bit;
} float_formats[] = { { "f16", 10, 15 },  { "f32", 23, 31 }, { "f64", 52, 63 }, { "bf16", 7, 15 },
                      { "tf32", 23, 31 }, { "e4m3", 3, 7 },  { "e5m2", 2, 7 },  { "e3m2", 2, 5 },
                      { "e2m3", 3, 5 },   { "e2m1", 1, 3 } };

/* A width may follow each name. */
static const struct
{
  const char *name, *base;
  int default_width;
} type_names[] = {
  { "f", "f" },          { "fp", "f" },         { "float", "f", 32 }, { "half", "f", 16 },
  { "single", "f", 32 }, { "double", "f", 64 }, { "bf", "bf", 16 },   { "bfloat", "bf", 16 },
  { "tf", "tf", 32 },    { "s", "s" },          { "i", "s" },         { "int", "s", 32 },
  { "qint", "s" },       { "u", "u" },          { "uint", "u", 32 },  { "quint", "u" },
  { "b", "b" },          { "pred", "pred" },
};

static gboolean
is_small_float (const char *name)
{
  return strlen (name) == strlen ("e4m3") && name[0] == 'e' && name[2] == 'm';
}

/* Removes the module of "torch.float16", the prefixes of "__nv_bfloat16" and the suffix of "int8_t". */
static WgSpan
strip_decoration (const char *name)
{
  WgSpan text = wg_span_from_text (name);

  wg_span_cut (&text, ".", NULL);
  if (!wg_span_cut (&text, "__nv_", NULL))
    wg_span_cut (&text, "__", NULL);
  text.length -= wg_span_ends_with (text, "_t") ? strlen ("_t") : 0;
  return text;
}

gboolean
wg_data_type_parse (const char *name, WgDataType *type)
{
  g_autofree char *lowercase = g_ascii_strdown (name, -1);
  WgSpan text = strip_decoration (lowercase);
  WgSpan letters = { text.text, MIN (text.length, strcspn (text.text, "0123456789")) };
  WgSpan digits = wg_span_skip (text, letters.length);

  for (gsize i = 0; i < G_N_ELEMENTS (float_formats); i++)
    if (is_small_float (float_formats[i].name) && wg_span_find (text, float_formats[i].name) != NULL
        && (text.text[0] == 'f' || text.text[0] == 'e'))
      {
        *type = (WgDataType){ wg_value_from_text (float_formats[i].name),
                              wg_value_from_integer (float_formats[i].sign_bit + 1) };
        return TRUE;
      }
  for (gsize i = 0; i < G_N_ELEMENTS (type_names); i++)
    if (wg_span_equals_text (letters, type_names[i].name)
        && (digits.length == 0 || wg_span_is_digits (digits)))
      {
        *type = (WgDataType){ wg_value_from_text (type_names[i].base),
                              digits.length == 0 && type_names[i].default_width > 0
                                  ? wg_value_from_integer (type_names[i].default_width)
                                  : wg_value_from_span (digits) };
        return TRUE;
      }
  return FALSE;
}

gboolean
wg_data_type_is_float (WgValue base)
{
  return g_strv_contains (WG_NAMES ("f", "bf", "tf"), wg_value_to_text (base))
         || is_small_float (wg_value_to_text (base));
}

WgValue
wg_data_type_get_name (WgDataType type)
{
  const char *base = wg_value_to_text (type.base);
  g_autofree char *name = g_strconcat (
      base, g_str_equal (base, "pred") || is_small_float (base) ? "" : wg_value_to_text (type.width), NULL);

  return wg_value_from_text (name);
}

WgValue
wg_bit_get_field (WgValue bit_index, WgValue register_type)
{
  gint64 bit = wg_value_to_integer (bit_index);

  if (!wg_value_is_integer (bit_index) || bit < 0)
    return WG_VALUE_MISSING;
  for (gsize i = 0; i < G_N_ELEMENTS (float_formats); i++)
    if (g_str_equal (wg_value_to_text (register_type), float_formats[i].name)
        && bit <= float_formats[i].sign_bit)
      return wg_value_from_text (bit < float_formats[i].mantissa_bits ? "mantissa"
                                 : bit < float_formats[i].sign_bit    ? "exponent"
                                                                      : "sign");
  return wg_value_from_integer (bit / 8);
}
