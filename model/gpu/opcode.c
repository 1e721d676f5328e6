#include "model/gpu/opcode.h"

#include "model/gpu/data-type.h"

typedef struct
{
  const char *name;
  const char *const *ptx;  /* exact opcodes */
  const char *const *sass; /* patterns; * is a wildcard */
} Category;

/* The first match is used, so FSETP is a comparison and not floating point. */
static const Category categories[] = {
  { "load", WG_NAMES ("ld", "ldu", "ldmatrix", "tex", "tld4", "suld"),
    WG_NAMES ("LD*", "ULD*", "TEX*", "TLD*", "SULD") },
  { "store", WG_NAMES ("st", "stmatrix", "sust", "atom", "red"), WG_NAMES ("ST*", "SUST", "ATOM*", "RED") },
  { "compare", WG_NAMES ("setp", "set", "selp", "slct", "testp"),
    WG_NAMES ("*SETP*", "*SET", "*SET2", "SEL", "FSEL", "USEL", "PLOP3", "ICMP", "FCMP", "FCHK") },
  { "move", WG_NAMES ("mov", "cvt", "cvta", "shfl"),
    WG_NAMES ("MOV*", "UMOV", "*S2R", "S2UR", "R2UR", "P2R", "R2P", "I2F*", "F2I*", "F2F*", "I2I*", "SHFL") },
  { "logic",
    WG_NAMES ("and", "or", "xor", "not", "lop3", "shl", "shr", "shf", "bfe", "bfi", "popc", "clz", "brev",
              "prmt"),
    WG_NAMES ("LOP*", "ULOP*", "SHF", "USHF", "SHL", "SHR", "BFE", "BFI", "POPC", "PRMT", "FLO", "BREV") },
  { "control", WG_NAMES ("bra", "brx", "call", "ret", "exit", "bar", "barrier"),
    WG_NAMES ("BRA", "BRX", "CAL*", "RET", "EXIT", "BAR", "*SSY", "*SYNC", "DEPBAR", "NOP") },
  { "integer", WG_NAMES ("mul24", "mad24", "sad", "dp2a", "dp4a", "addc", "subc", "madc"),
    WG_NAMES ("IADD*", "UIADD*", "IMAD*", "UIMAD", "IMUL*", "ISCADD*", "IMNMX", "IABS", "IMMA", "XMAD", "LEA",
              "ULEA") },
  { "floating point",
    WG_NAMES ("wmma", "mma", "fma", "rcp", "sqrt", "rsqrt", "sin", "cos", "lg2", "ex2", "tanh"),
    WG_NAMES ("F*", "D*", "H*", "MUFU", "RRO") },
};

/* Classified as floating point or integer by their result type. */
static const char *const arithmetic_opcodes[] = { "add", "sub", "mul", "mad", "div", "rem",
                                                  "abs", "neg", "min", "max", NULL };

WgValue
wg_opcode_parse (WgSpan instruction)
{
  WgSpan token = wg_span_take_word (&instruction);
  gsize length = 0;

  if (wg_span_starts_with (token, "@"))
    token = wg_span_take_word (&instruction);
  while (length < token.length && (g_ascii_isalnum (token.text[length]) || token.text[length] == '_'))
    length++;
  return wg_value_from_span ((WgSpan){ token.text, length });
}

WgValue
wg_opcode_get_type (WgSpan name)
{
  while (wg_span_cut (&name, ".", NULL))
    {
      if (wg_span_starts_with (name, "pred"))
        return wg_value_from_text ("pred");
      if (name.length >= 2 && strchr ("fsub", name.text[0]) != NULL && g_ascii_isdigit (name.text[1]))
        return wg_value_from_span ((WgSpan){ name.text, 1 });
    }
  return WG_VALUE_MISSING;
}

static const char *
find_category (const char *opcode)
{
  for (gsize i = 0; i < G_N_ELEMENTS (categories); i++)
    if (g_ascii_isupper (opcode[0]) ? wg_text_matches_any_glob (opcode, categories[i].sass)
                                    : g_strv_contains (categories[i].ptx, opcode))
      return categories[i].name;
  return "other";
}

WgValue
wg_opcode_get_category (WgValue opcode, WgValue type)
{
  const char *text = wg_value_to_text (opcode);

  if (opcode == WG_VALUE_MISSING)
    return WG_VALUE_MISSING;
  if (type != WG_VALUE_MISSING && g_strv_contains (arithmetic_opcodes, text))
    return wg_value_from_text (wg_data_type_is_float (type) ? "floating point" : "integer");
  return wg_value_from_text (find_category (text));
}

gboolean
wg_opcode_accesses_memory (WgValue opcode)
{
  const char *text = wg_value_to_text (opcode);

  return g_strv_contains (WG_NAMES ("load", "store"), find_category (text))
         || g_strv_contains (WG_NAMES ("wmma", "cp"), text);
}

gboolean
wg_opcode_can_branch (WgValue opcode)
{
  return g_str_equal (find_category (wg_value_to_text (opcode)), "control");
}
