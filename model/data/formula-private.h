/* The compiled form of a formula. */
#pragma once

#include "model/data/formula-functions.h"
#include "model/data/formula.h"

#define WG_MAX_FORMULA_DEPTH 32
/* Each nesting level holds at most two pending operands and all but the last argument of a function. */
#define WG_FORMULA_STACK_SIZE ((WG_MAX_FORMULA_ARITY + 1) * WG_MAX_FORMULA_DEPTH + 5)

/* A stack machine instruction: calls @function if it is set, and otherwise pushes an operand or a number. */
typedef struct
{
  const WgFormulaFunction *function;
  gboolean is_operand;
  guint operand;
  double number;
} WgFormulaStep;

/* Returns a formula without operands and steps. */
WgFormula *wg_formula_new (void);

#define wg_formula_get_step(formula, i) (&g_array_index ((formula)->steps, WgFormulaStep, i))
