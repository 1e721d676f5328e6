#include <glib/gi18n.h>

#include "model/data/standard-names.h"

#include "model/analysis/glossary.h"
#include "model/gpu/outcome.h"

typedef struct
{
  const char *const *patterns;
  const char *explanation;
} ValueDescription;

static const char *const severity_explanations[WG_N_SEVERITIES] = {
  [WG_SEVERITY_MASKED] = N_ ("The fault left the output unchanged."),
  [WG_SEVERITY_SDC] = N_ ("Silent data corruption: the output was wrong, and no error was detected."),
  [WG_SEVERITY_UNACCEPTABLE] = N_ ("Silent data corruption with an error above the threshold."),
  [WG_SEVERITY_DUE] = N_ ("Detected unrecoverable error: the program crashed, hung or reported an error."),
  [WG_SEVERITY_INACTIVE] = N_ ("The fault was never activated, so the run is excluded from the rates."),
  [WG_SEVERITY_OTHER] = N_ ("The run could not be classified, so it is excluded from the rates."),
};

static const ValueDescription field_descriptions[] = {
  { WG_NAMES ("sign"), N_ ("A bit flip here negates the number.") },
  { WG_NAMES ("exponent"), N_ ("A bit flip here scales the number by a power of two.") },
  { WG_NAMES ("mantissa"),
    N_ ("A bit flip here changes the number by at most half of its value, and negligibly in the low-order bits.") },
  { NULL },
};

/* PTX opcodes are lowercase, SASS opcodes uppercase. The first matching pattern is used. */
static const ValueDescription opcode_descriptions[] = {
  { WG_NAMES ("LDG"), N_ ("Loads from global memory.") },
  { WG_NAMES ("LDS"), N_ ("Loads from shared memory.") },
  { WG_NAMES ("ld", "ldu", "LD*", "ULD*"), N_ ("Loads a value from memory into a register.") },
  { WG_NAMES ("st", "ST*"), N_ ("Stores a register in memory.") },
  { WG_NAMES ("atom", "red", "ATOM*", "RED"), N_ ("Performs an atomic read-modify-write on memory.") },
  { WG_NAMES ("tex", "tld4", "TEX*", "TLD*"), N_ ("Reads through the texture unit.") },
  { WG_NAMES ("setp", "set", "*SETP*", "*SET"),
    N_ ("Compares two values. The result usually controls a branch.") },
  { WG_NAMES ("selp", "slct", "*SEL"), N_ ("Selects one of two values, without a branch.") },
  { WG_NAMES ("add", "addc", "*ADD*"),
    N_ ("Adds. With integers, this often increments an index or an address.") },
  { WG_NAMES ("sub", "subc"), N_ ("Subtracts.") },
  { WG_NAMES ("mul", "mul24", "*MUL*"),
    N_ ("Multiplies. With integers, this often converts an index to an offset.") },
  { WG_NAMES ("mad", "mad24", "fma", "*FMA*", "*MAD*"), N_ ("Multiplies two values and adds a third.") },
  { WG_NAMES ("div", "rem"), N_ ("Divides, for the quotient or the remainder. It takes many cycles.") },
  { WG_NAMES ("min", "max", "*MNMX"), N_ ("Computes the minimum or maximum of two values.") },
  { WG_NAMES ("abs", "neg", "IABS"), N_ ("Computes the absolute value or the negation.") },
  { WG_NAMES ("rcp", "sqrt", "rsqrt", "sin", "cos", "lg2", "ex2", "tanh", "MUFU"),
    N_ ("Computes a function such as a root, a sine or a logarithm.") },
  { WG_NAMES ("wmma", "mma", "*MMA"), N_ ("Multiplies small matrices on the tensor cores.") },
  { WG_NAMES ("and", "or", "xor", "not", "lop3", "*LOP*"), N_ ("Performs a bitwise logical operation.") },
  { WG_NAMES ("shfl", "SHFL"), N_ ("Exchanges values between the threads of a warp.") },
  { WG_NAMES ("shl", "shr", "shf", "SHL", "SHR", "*SHF"),
    N_ ("Shifts bits, which multiplies or divides by a power of two.") },
  { WG_NAMES ("*LEA"), N_ ("Computes an address from a base and an index.") },
  { WG_NAMES ("mov", "*MOV*", "*S2R", "S2UR"),
    N_ ("Copies a register, a constant or a built-in value such as the thread’s index.") },
  { WG_NAMES ("cvta"), N_ ("Converts an address from one memory space to another.") },
  { WG_NAMES ("cvt", "I2F*", "F2I*", "F2F*", "I2I*"), N_ ("Converts a value to another type or width.") },
  { WG_NAMES ("bra", "brx", "BRA", "BRX"),
    N_ ("Branches. A warp diverges if its threads take different paths.") },
  { WG_NAMES ("bar", "barrier", "BAR"), N_ ("Waits for the other threads of the block.") },
  { WG_NAMES ("call", "CAL*"), N_ ("Calls a function.") },
  { WG_NAMES ("ret", "exit", "RET", "EXIT"), N_ ("Returns from the function or terminates the thread.") },
  { NULL },
};

static const char *
find_explanation (const ValueDescription *description, const char *text)
{
  for (; description->patterns != NULL; description++)
    if (wg_text_matches_any_glob (text, description->patterns))
      return _ (description->explanation);
  return NULL;
}

const char *
wg_value_get_explanation (const char *dimension, WgValue value)
{
  const char *text = wg_value_to_text (value);

  if (value == WG_VALUE_MISSING)
    return NULL;
  if (g_strv_contains (WG_NAMES (WG_DIMENSION_SEVERITY, WG_DIMENSION_CLASS), dimension))
    return _ (severity_explanations[wg_severity_from_value (value)]);
  if (g_str_equal (dimension, WG_DIMENSION_OUTCOME) && wg_severity_from_outcome (text) != WG_SEVERITY_OTHER)
    return _ (severity_explanations[wg_severity_from_outcome (text)]);
  if (g_str_equal (dimension, WG_DIMENSION_FIELD))
    return find_explanation (field_descriptions, text);
  return g_str_equal (dimension, WG_DIMENSION_OPCODE) ? find_explanation (opcode_descriptions, text) : NULL;
}
