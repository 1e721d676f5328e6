/* Infers the unit of a formula from those of its operands. */
#include <math.h>

#include "model/base/intern.h"
#include "model/data/formula-private.h"

#define MAX_SYMBOLS 8
/* A constant factor of this size may convert the unit, as from bytes to bits or seconds to milliseconds. */
#define MIN_CONVERSION_FACTOR 8

/* The unit of a subexpression, as the exponent of each symbol. */
typedef struct
{
  double exponents[MAX_SYMBOLS];
  double factor; /* the product of its constants; NAN if the unit is unknown */
  gboolean is_constant, is_quotient;
} Unit;

#define UNKNOWN_UNIT ((Unit){ .factor = NAN })

static gboolean
add_symbol (Unit *unit, const char **symbols, WgSpan text, double exponent)
{
  const char *symbol = wg_intern_span (text);

  for (guint i = 0; i < MAX_SYMBOLS && text.length > 0; i++)
    if (symbols[i] == NULL || symbols[i] == symbol)
      {
        symbols[i] = symbol;
        unit->exponents[i] += exponent;
        return TRUE;
      }
  return text.length == 0;
}

static Unit
parse_unit (const char *text, const char **symbols)
{
  Unit unit = { .factor = 1 };
  WgSpan numerator = wg_span_from_text (text), denominator = numerator;

  if (!wg_span_cut (&denominator, "/", &numerator))
    denominator = WG_EMPTY_SPAN;
  return add_symbol (&unit, symbols, numerator, 1) && add_symbol (&unit, symbols, denominator, -1)
             ? unit
             : UNKNOWN_UNIT;
}

static Unit
multiply_units (Unit a, const Unit *b, double exponent)
{
  for (guint i = 0; i < MAX_SYMBOLS; i++)
    a.exponents[i] += exponent * b->exponents[i];
  a.factor = isnan (b->factor) ? NAN : a.factor * pow (b->factor, exponent);
  a.is_quotient |= b->is_quotient || (exponent < 0 && !b->is_constant);
  a.is_constant &= b->is_constant;
  return a;
}

static gboolean
is_unscaled (const Unit *unit)
{
  return fabs (unit->factor) < MIN_CONVERSION_FACTOR && fabs (unit->factor) > 1.0 / MIN_CONVERSION_FACTOR;
}

/* A constant takes the unit of the other argument. */
static Unit
unify_units (const Unit *a, const Unit *b)
{
  if (a->is_constant != b->is_constant)
    return a->is_constant ? *b : *a;
  for (guint i = 0; i < MAX_SYMBOLS; i++)
    if (a->exponents[i] != b->exponents[i])
      return UNKNOWN_UNIT;
  return !a->is_constant && (a->factor == b->factor || (is_unscaled (a) && is_unscaled (b))) ? *a
                                                                                             : UNKNOWN_UNIT;
}

static Unit
apply_rule (WgUnitRule rule, const Unit *arguments)
{
  Unit one = { .factor = 1, .is_constant = TRUE };

  switch (rule)
    {
    case WG_UNIT_RULE_COMMON:
      return unify_units (&arguments[0], &arguments[1]);
    case WG_UNIT_RULE_UNCHANGED:
      return arguments[0];
    case WG_UNIT_RULE_PRODUCT:
      return multiply_units (arguments[0], &arguments[1], 1);
    case WG_UNIT_RULE_QUOTIENT:
      return multiply_units (arguments[0], &arguments[1], -1);
    case WG_UNIT_RULE_SQUARE_ROOT:
      return multiply_units (one, &arguments[0], 0.5);
    case WG_UNIT_RULE_POWER:
      return arguments[1].is_constant ? multiply_units (one, &arguments[0], arguments[1].factor)
                                      : UNKNOWN_UNIT;
    default:
      return UNKNOWN_UNIT;
    }
}

/* Only "A" and "A/B" can be displayed. */
static const char *
format_unit (const Unit *unit, const char *const *symbols)
{
  const char *numerator = NULL, *denominator = NULL;
  g_autofree char *text = NULL;

  for (guint i = 0; i < MAX_SYMBOLS; i++)
    if (unit->exponents[i] == 1 && numerator == NULL)
      numerator = symbols[i];
    else if (unit->exponents[i] == -1 && denominator == NULL)
      denominator = symbols[i];
    else if (unit->exponents[i] != 0)
      return wg_intern_text ("");
  if (numerator == NULL)
    return wg_intern_text (denominator == NULL && unit->is_quotient && unit->factor == 100 ? "%" : "");
  text = g_strjoin ("/", numerator, denominator, NULL);
  return wg_intern_text (is_unscaled (unit) ? text : "");
}

const char *
wg_formula_get_unit (const WgFormula *formula, const char *const *operand_units)
{
  const char *symbols[MAX_SYMBOLS] = { NULL };
  Unit stack[WG_FORMULA_STACK_SIZE] = { 0 };
  guint depth = 0;

  if (formula->unit != NULL)
    return formula->unit;
  for (guint i = 0; i < formula->steps->len; i++)
    {
      const WgFormulaStep *step = wg_formula_get_step (formula, i);

      if (step->function != NULL && depth >= step->function->arity)
        {
          depth -= step->function->arity;
          stack[depth] = apply_rule (step->function->unit_rule, &stack[depth]);
        }
      else
        stack[depth] = step->is_operand ? parse_unit (operand_units[step->operand], symbols)
                                        : (Unit){ .factor = step->number, .is_constant = TRUE };
      depth++;
    }
  return format_unit (&stack[0], symbols);
}
