#include "model/data/formula.h"

#include "model/base/error.h"
#include "model/base/number-format.h"
#include "tests/support/study-factory.h"

/* Returns the value of the formula @text, or its error message. The operands are 6, 4 and 0, in order of
 * first occurrence. */
static char *
evaluate_formula (const char *text)
{
  const double *const operands[] = { &(double){ 6 }, &(double){ 4 }, &(double){ 0 } };
  g_autoptr (GError) error = NULL;
  g_autoptr (WgFormula) formula = wg_formula_parse (text, &error);
  GString *result = g_string_new (formula == NULL ? error->message : "");

  if (formula != NULL)
    wg_append_exact_number (result, wg_formula_evaluate (formula, operands, 0));
  return g_string_free (result, FALSE);
}

static void
test_evaluates_arithmetic (void)
{
  assert_text (evaluate_formula ("1 + 2 * 3"), "7");
  assert_text (evaluate_formula ("a - b - 1"), "1");
  assert_text (evaluate_formula ("a / b / 2"), "0.75");
  assert_text (evaluate_formula ("-(a + b) * -.5e1"), "50");
  assert_text (evaluate_formula ("a * a - [DRAM Frequency [x]]"), "32");
  assert_text (evaluate_formula ("sm__cycles.avg + [ sm__cycles.avg ]"), "12");
}

static void
test_non_finite_result_is_missing (void)
{
  assert_text (evaluate_formula ("a + b / c"), "");
  assert_text (evaluate_formula ("1e308 * a"), "");
}

static void
test_reports_syntax_errors (void)
{
  assert_text (evaluate_formula (""), "Unexpected end of formula “”");
  assert_text (evaluate_formula ("(a + 1"), "Unexpected end of formula “(a + 1”");
  assert_text (evaluate_formula ("a b"), "Unexpected “b” at offset 2");
  assert_text (evaluate_formula ("a + [b"), "Unexpected “[b” at offset 4");
  assert_text (evaluate_formula ("a * * 2"), "Unexpected “* 2” at offset 4");
  assert_text (evaluate_formula ("[µ] + frob (a, 2)"), "Unknown function “frob” at offset 6");
  assert_text (evaluate_formula ("sqrt (a, 2)"), "Function “sqrt” takes 1 argument");
  assert_text (evaluate_formula ("wilson_low (a)"), "Function “wilson_low” takes 2 arguments");
}

static void
test_limits_nesting_depth (void)
{
  g_autoptr (GString) text = g_string_new ("1 + 1 * 1");
  g_autoptr (GError) error = NULL;

  for (guint depth = 0; depth < 32; depth++)
    g_string_append_c (g_string_prepend (text, "1 + 1 * ("), ')');
  assert_text (evaluate_formula (text->str), "34");
  g_assert_null (wg_formula_parse (g_string_append_c (g_string_prepend_c (text, '('), ')')->str, &error));
  g_assert_error (error, WG_ERROR, WG_ERROR_USAGE);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/formula/evaluates-arithmetic", test_evaluates_arithmetic);
  g_test_add_func ("/formula/non-finite-result-is-missing", test_non_finite_result_is_missing);
  g_test_add_func ("/formula/reports-syntax-errors", test_reports_syntax_errors);
  g_test_add_func ("/formula/limits-nesting-depth", test_limits_nesting_depth);
  return g_test_run ();
}
