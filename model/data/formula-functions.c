#include "model/data/formula-functions.h"

#include <math.h>

#include "model/base/statistics.h"

/* Defines the callback @name, which computes @expression of the arguments X and Y for each row. */
#define DEFINE_FUNCTION(name, expression)                                                                    \
  static void name (WgFormulaBlock *arguments, gsize n_rows)                                                 \
  {                                                                                                          \
    for (gsize row = 0; row < n_rows; row++)                                                                 \
      X = (expression);                                                                                      \
  }
#define X (arguments[0][row])
#define Y (arguments[1][row])

DEFINE_FUNCTION (compute_sum, X + Y)
DEFINE_FUNCTION (compute_difference, X - Y)
DEFINE_FUNCTION (compute_product, (X * Y))
DEFINE_FUNCTION (compute_quotient, X / (Y != 0 ? Y : NAN))
DEFINE_FUNCTION (compute_negation, -X)
DEFINE_FUNCTION (compute_square_root, sqrt (X))
/* fmin (), fmax () and pow () can return a number although an argument is missing. */
DEFINE_FUNCTION (compute_minimum, isunordered (X, Y) ? NAN : fmin (X, Y))
DEFINE_FUNCTION (compute_maximum, isunordered (X, Y) ? NAN : fmax (X, Y))
DEFINE_FUNCTION (compute_power, isunordered (X, Y) || (X == 0 && Y < 0) ? NAN : pow (X, Y))
DEFINE_FUNCTION (compute_logarithm, X > 0 ? log (X) : NAN)
DEFINE_FUNCTION (compute_binary_logarithm, X > 0 ? log2 (X) : NAN)
DEFINE_FUNCTION (compute_decimal_logarithm, X > 0 ? log10 (X) : NAN)
DEFINE_FUNCTION (compute_wilson_low, wg_compute_wilson_interval (X, Y).low)
DEFINE_FUNCTION (compute_wilson_high, wg_compute_wilson_interval (X, Y).high)

static const WgFormulaFunction functions[] = {
  { "+", compute_sum, 2, WG_UNIT_RULE_COMMON },
  { "-", compute_difference, 2, WG_UNIT_RULE_COMMON },
  { "*", compute_product, 2, WG_UNIT_RULE_PRODUCT },
  { "/", compute_quotient, 2, WG_UNIT_RULE_QUOTIENT },
  { "-", compute_negation, 1, WG_UNIT_RULE_UNCHANGED },
  { "sqrt", compute_square_root, 1, WG_UNIT_RULE_SQUARE_ROOT },
  { "min", compute_minimum, 2, WG_UNIT_RULE_COMMON },
  { "max", compute_maximum, 2, WG_UNIT_RULE_COMMON },
  { "pow", compute_power, 2, WG_UNIT_RULE_POWER },
  { "log", compute_logarithm, 1 },
  { "log2", compute_binary_logarithm, 1 },
  { "log10", compute_decimal_logarithm, 1 },
  { "wilson_low", compute_wilson_low, 2 },
  { "wilson_high", compute_wilson_high, 2 },
};

const WgFormulaFunction *
wg_formula_get_function (guint index)
{
  return index < G_N_ELEMENTS (functions) ? &functions[index] : NULL;
}

const WgFormulaFunction *
wg_formula_find_function (WgSpan name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (functions); i++)
    if (wg_span_equals_text (name, functions[i].name))
      return &functions[i];
  return NULL;
}

const WgFormulaFunction *
wg_formula_find_operator (char symbol, guint arity)
{
  for (gsize i = 0; i < G_N_ELEMENTS (functions); i++)
    if (functions[i].name[0] == symbol && functions[i].arity == arity)
      return &functions[i];
  return NULL;
}
