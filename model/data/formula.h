/* Arithmetic expressions over metrics and numeric dimensions: + - * /, parentheses and the functions of
 * formula-functions.c. A name that is not an identifier is written in [square brackets], as is the optional
 * unit at the end. */
#pragma once

#include <glib.h>

typedef struct
{
  GPtrArray *operands; /* distinct names of the referenced metrics and dimensions, interned */
  const char *unit;    /* interned; NULL unless the text states it */
  /* private */
  GArray *steps;
} WgFormula;

WgFormula *wg_formula_parse (const char *text, GError **error);
void wg_formula_free (WgFormula *formula);

/* Evaluates @formula at index @row of @operands, which has one array per element of formula->operands.
 * Returns NAN if an operand is missing or a divisor is zero. */
double wg_formula_evaluate (const WgFormula *formula, const double *const *operands, gsize row);
/* Evaluates the first @n_rows rows into @values; several times faster than wg_formula_evaluate() per row. */
void wg_formula_evaluate_all (const WgFormula *formula, const double *const *operands, gsize n_rows,
                              double *values);

/* Moves each maximal subexpression that has only constants and the operands marked in @is_selected to a
 * formula of its own, and returns those. They have the operands of @formula, whose evaluation then requires
 * one more array for each of them, after those of its operands. */
GPtrArray *wg_formula_extract_terms (WgFormula *formula, const gboolean *is_selected);

/* Returns the interned unit that @formula states or that follows from @operand_units, or "". */
const char *wg_formula_get_unit (const WgFormula *formula, const char *const *operand_units);

static inline gboolean
wg_is_formula_identifier_char (char character)
{
  return g_ascii_isalnum (character) || character == '_' || character == '.';
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgFormula, wg_formula_free)
