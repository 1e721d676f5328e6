/* Splits a formula into the terms that are evaluated for each record and the remainder. */
#include "model/data/formula-private.h"

/* A subexpression on the stack. */
typedef struct
{
  guint first_step;
  gboolean has_selected_operand, has_other_operand;
} Expression;

/* Returns, for each step, the number of steps of the term that starts there, or 0. */
static guint *
measure_terms (const WgFormula *formula, const gboolean *is_selected)
{
  guint *lengths = g_new0 (guint, formula->steps->len);
  Expression stack[WG_FORMULA_STACK_SIZE] = { 0 };
  guint depth = 0;

  for (guint i = 0; i < formula->steps->len; i++)
    {
      const WgFormulaStep *step = wg_formula_get_step (formula, i);
      Expression result = { i, step->is_operand && is_selected[step->operand],
                            step->is_operand && !is_selected[step->operand] };

      for (guint j = 0; step->function != NULL && j < step->function->arity && depth > 0; j++)
        {
          depth--;
          result.first_step = stack[depth].first_step;
          result.has_selected_operand |= stack[depth].has_selected_operand;
          result.has_other_operand |= stack[depth].has_other_operand;
        }
      if (result.has_selected_operand && !result.has_other_operand)
        lengths[result.first_step] = i + 1 - result.first_step;
      stack[depth++] = result;
    }
  return lengths;
}

GPtrArray *
wg_formula_extract_terms (WgFormula *formula, const gboolean *is_selected)
{
  GPtrArray *terms = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_formula_free);
  g_autofree guint *lengths = measure_terms (formula, is_selected);
  guint n_steps = 0;

  for (guint i = 0; i < formula->steps->len; i += MAX (lengths[i], 1))
    {
      WgFormulaStep step = *wg_formula_get_step (formula, i);

      if (lengths[i] > 0)
        {
          WgFormula *term = wg_formula_new ();

          g_ptr_array_extend (term->operands, formula->operands, NULL, NULL);
          g_array_append_vals (term->steps, wg_formula_get_step (formula, i), lengths[i]);
          step = (WgFormulaStep){ .is_operand = TRUE, .operand = formula->operands->len + terms->len };
          g_ptr_array_add (terms, term);
        }
      *wg_formula_get_step (formula, n_steps++) = step;
    }
  g_array_set_size (formula->steps, n_steps);
  return terms;
}
