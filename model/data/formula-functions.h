/* The operators and functions of formulas. To add a function, list it in formula-functions.c. */
#pragma once

#include "model/base/span.h"

#define WG_FORMULA_BLOCK_SIZE 64
#define WG_MAX_FORMULA_ARITY 2

/* The values of one argument for consecutive rows. */
typedef double WgFormulaBlock[WG_FORMULA_BLOCK_SIZE];

/* How the unit of a result follows from those of the arguments. */
typedef enum
{
  WG_UNIT_RULE_NONE,
  WG_UNIT_RULE_COMMON, /* both arguments have the unit */
  WG_UNIT_RULE_UNCHANGED,
  WG_UNIT_RULE_PRODUCT,
  WG_UNIT_RULE_QUOTIENT,
  WG_UNIT_RULE_SQUARE_ROOT,
  WG_UNIT_RULE_POWER,
} WgUnitRule;

typedef struct
{
  const char *name;
  /* Evaluates @n_rows rows of the @arity blocks in @arguments, and stores the results in the first block. */
  void (*evaluate) (WgFormulaBlock *arguments, gsize n_rows);
  guint arity; /* from 1 to WG_MAX_FORMULA_ARITY */
  WgUnitRule unit_rule;
} WgFormulaFunction;

/* Returns the operator or function at @index, or NULL after the last one. */
const WgFormulaFunction *wg_formula_get_function (guint index);

/* These return NULL if there is no such function or operator. */
const WgFormulaFunction *wg_formula_find_function (WgSpan name);
const WgFormulaFunction *wg_formula_find_operator (char symbol, guint arity);
