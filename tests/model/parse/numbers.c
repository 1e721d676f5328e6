#include <math.h>

#include "model/parse/number/number.h"
#include "tests/support/support.h"

#define POINT WG_DECIMAL_POINT
#define COMMA WG_DECIMAL_COMMA
#define UNKNOWN WG_DECIMAL_UNKNOWN
#define N_TRIALS 20000

/* Copies @text to an allocation of exactly its length, so that the sanitizers detect a read past its end. */
static gboolean
parse_quantity (const char *text, WgDecimalMark mark, WgUnit *unit, double *value)
{
  g_autofree char *exact_size_copy = g_memdup2 (text, MAX (strlen (text), 1));

  return wg_quantity_parse ((WgSpan){ exact_size_copy, strlen (text) }, &(WgDialect){ .decimal_mark = mark },
                            unit, value);
}

static void
assert_number (const char *text, WgDecimalMark mark, double expected)
{
  WgUnit unit = WG_NO_UNIT;
  double value = 0;

  if (!parse_quantity (text, mark, &unit, &value) || (isnan (expected) ? !isnan (value) : value != expected))
    g_test_fail_printf ("“%s” is %.17g, not %.17g", text, value, expected);
}

static void
test_parses_locale_formats (void)
{
  static const char *const variants[] = { "1234567.25",
                                          "1,234,567.25",
                                          "12,34,567.25",
                                          "1.234.567,25",
                                          "1234567,25",
                                          "1 234 567,25",
                                          "1\u00a0234\u00a0567,25",
                                          "1\u202f234\u202f567,25",
                                          "1'234'567.25",
                                          "1\u2019234\u2019567.25",
                                          " \"1234567.25\" ",
                                          "+1234567.25",
                                          "1.23456725e+06",
                                          "1,23456725E6" };

  for (WgDecimalMark mark = POINT; mark <= UNKNOWN; mark++)
    for (gsize i = 0; i < G_N_ELEMENTS (variants); i++)
      assert_number (variants[i], mark, 1234567.25);
}

static void
test_decimal_mark_resolves_ambiguity (void)
{
  assert_number ("1.234", POINT, 1.234);
  assert_number ("1.234", COMMA, 1234);
  assert_number ("1,234", POINT, 1234);
  assert_number ("1,234", COMMA, 1.234);
  assert_number ("0.234", COMMA, 0.234);
  assert_number ("1234,567", POINT, 1234.567);
  g_assert_false (
      wg_number_parse (wg_span_from_text ("1.234"), &(WgDialect){ .decimal_mark = UNKNOWN }, &(double){ 0 }));
  g_assert_true (wg_number_is_ambiguous (wg_span_from_text ("-1,234")));
  g_assert_false (wg_number_is_ambiguous (wg_span_from_text ("1,23")));
}

static void
test_parses_units_annotations_and_missing_values (void)
{
  static const char *const missing[] = {
    "", " ", "-", "N/A", "(!) nan", "None", "<OVERFLOW>", "{230}", "\"\""
  };

  assert_number ("-2.5", POINT, -2.5);
  assert_number ("−2,5", COMMA, -2.5);
  assert_number (".5", POINT, 0.5);
  assert_number ("5.", POINT, 5);
  assert_number ("29.38us", POINT, 29.38e-6);
  assert_number ("1,5 ms", COMMA, 1.5e-3);
  assert_number ("80.00%", POINT, 80);
  assert_number ("Mid (4)", POINT, 4);
  assert_number ("12 (5; 7)", POINT, 12);
  assert_number ("4096 {220}", POINT, 4096);
  assert_number ("inf", POINT, INFINITY);
  assert_number ("-inf", POINT, -INFINITY);
  for (gsize i = 0; i < G_N_ELEMENTS (missing); i++)
    assert_number (missing[i], POINT, NAN);
}

static void
test_rejects_non_numeric_text (void)
{
  static const char *const cells[] = { "x",     "3rd",  "12abc", "1.2.3",   "1,23,4", "127.0.0.1",
                                       "1 2",   "0x10", "1e",    "1e+",     "--1",    "2021-03-04",
                                       "05:06", "1/2",  "Low",   "Low (x)", ".",      "5 5us" };

  for (gsize i = 0; i < G_N_ELEMENTS (cells); i++)
    if (parse_quantity (cells[i], POINT, &WG_NO_UNIT, &(double){ 0 }))
      g_test_fail_printf ("“%s” is taken for a number", cells[i]);
  g_assert_false (wg_number_parse (wg_span_from_text ("5us"), &(WgDialect){ 0 }, &(double){ 0 }));
}

static void
append_digits (GString *text, GRand *random, int digit_count, const char *group_separator)
{
  for (int i = digit_count; i > 0; i--)
    {
      g_string_append_c (text, '0' + g_rand_int_range (random, text->len == 0, 10));
      if (i > 1 && i % 3 == 1)
        g_string_append (text, group_separator);
    }
}

/* For random digits in every locale format and unit, the result is the double nearest to the exact value. */
static void
test_rounds_correctly (void)
{
  static const struct
  {
    const char *group_separator, *decimal_mark;
  } locales[] = { { "", "." }, { ",", "." }, { ".", "," }, { "\u202f", "," }, { "'", "." }, { "", "," } };
  static const struct
  {
    const char *text;
    int exponent;
  } units[] = { { "", 0 }, { "us", -6 }, { "ns", -9 }, { "GB", 9 } };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < N_TRIALS && !g_test_failed (); i++)
    {
      const char *group_separator = locales[i % G_N_ELEMENTS (locales)].group_separator;
      const char *decimal_mark = locales[i % G_N_ELEMENTS (locales)].decimal_mark;
      guint unit = g_rand_int_range (random, 0, G_N_ELEMENTS (units));
      int n_decimals = g_rand_int_range (random, 0, 22);
      int exponent =
          group_separator[0] == '\0' && g_rand_boolean (random) ? g_rand_int_range (random, -345, 310) : 0;
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (GString) canonical = g_string_new (NULL);

      append_digits (text, random, g_rand_int_range (random, 1, 22), group_separator);
      g_string_append (text, n_decimals > 0 ? decimal_mark : "");
      append_digits (text, random, n_decimals, "");
      for (const char *c = text->str; *c != '\0'; c++)
        if (g_ascii_isdigit (*c))
          g_string_append_c (canonical, *c);
      g_string_append_printf (canonical, "e%d", exponent + units[unit].exponent - n_decimals);
      if (exponent != 0)
        g_string_append_printf (text, "e%+03d", exponent);
      g_string_append (text, units[unit].text);
      assert_number (text->str, decimal_mark[0] == ',' ? COMMA : POINT,
                     g_ascii_strtod (canonical->str, NULL));
    }
}

static void
test_parses_unsigned_integers (void)
{
  guint64 value;

  g_assert_true (wg_unsigned_parse (wg_span_from_text ("18446744073709551615"), 10, &value));
  g_assert_cmpuint (value, ==, G_MAXUINT64);
  g_assert_true (wg_unsigned_parse (wg_span_from_text ("\"0X12aB\""), 16, &value));
  g_assert_cmphex (value, ==, 0x12ab);
  g_assert_false (wg_unsigned_parse (wg_span_from_text ("18446744073709551616"), 10, &value));
  g_assert_false (wg_unsigned_parse (wg_span_from_text ("12a"), 10, &value));
  g_assert_false (wg_unsigned_parse (wg_span_from_text ("-1"), 10, &value));
  g_assert_false (wg_unsigned_parse (wg_span_from_text (""), 16, &value));
}

static void
test_detects_decimal_mark (void)
{
  g_assert_cmpint (wg_dialect_detect (';', wg_span_from_text ("a;1,5\nb;1.234\n")).decimal_mark, ==, COMMA);
  g_assert_cmpint (wg_dialect_detect (';', wg_span_from_text ("a;1.5\nb;1,234\n")).decimal_mark, ==, POINT);
  g_assert_cmpint (wg_dialect_detect (';', wg_span_from_text ("a;1.234\n")).decimal_mark, ==, UNKNOWN);
  g_assert_cmpint (wg_dialect_detect (',', wg_span_from_text ("a,1.234\n")).decimal_mark, ==, POINT);
  g_assert_cmpint (wg_dialect_detect (',', wg_span_from_text ("\"1.234.567\",0.123456\n")).decimal_mark, ==,
                   COMMA);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/numbers/parses-locale-formats", test_parses_locale_formats);
  g_test_add_func ("/numbers/decimal-mark-resolves-ambiguity", test_decimal_mark_resolves_ambiguity);
  g_test_add_func ("/numbers/parses-units-annotations-and-missing-values",
                   test_parses_units_annotations_and_missing_values);
  g_test_add_func ("/numbers/rejects-non-numeric-text", test_rejects_non_numeric_text);
  g_test_add_func ("/numbers/rounds-correctly", test_rounds_correctly);
  g_test_add_func ("/numbers/parses-unsigned-integers", test_parses_unsigned_integers);

  g_test_add_func ("/numbers/detects-decimal-mark", test_detects_decimal_mark);
  return g_test_run ();
}
