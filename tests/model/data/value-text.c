/* Tests the conversion of values, numbers and paths to text. */
#include <math.h>

#include "model/base/decimal.h"
#include "model/base/number-format.h"
#include "model/base/path-redaction.h"
#include "model/gpu/listing.h"
#include "tests/support/study-factory.h"

static void
test_only_canonical_integers_are_parsed (void)
{
  g_assert_cmpint (wg_value_from_text (""), ==, WG_VALUE_MISSING);
  g_assert_cmpint (wg_value_from_text ("-12"), ==, wg_value_from_integer (-12));
  g_assert_cmpint (wg_value_from_text ("0"), !=, WG_VALUE_MISSING);
  for (const char *const *text = WG_NAMES ("007", "-0", "-", "+1", "1.0", "9999999999999999999");
       *text != NULL; text++)
    {
      g_assert_false (wg_value_is_integer (wg_value_from_text (*text)));
      g_assert_cmpstr (wg_value_to_text (wg_value_from_text (*text)), ==, *text);
    }
  g_assert_cmpstr (wg_intern_text ("a\tb\xff"), ==, "a b\uFFFD");
}

static void
test_values_sort_in_natural_order (void)
{
  const char *const *sorted =
      WG_NAMES ("-3", "-0.5", "1e-05", "0.10", "0.125", "0.25", "0.5", "2", "2.0", "2.00", "10", "1.5e3",
                "007", "k", "k<2>", "k<16>", "k<16>x", "k<100>", "z", "");

  for (guint i = 0; sorted[i] != NULL; i++)
    for (guint j = 0; sorted[j] != NULL; j++)
      {
        int order = wg_value_compare (wg_value_from_text (sorted[i]), wg_value_from_text (sorted[j]));

        g_assert_cmpint ((order > 0) - (order < 0), ==, (i > j) - (i < j));
      }
}

static void
test_numbers_are_formatted_exactly (void)
{
  const double values[] = { 0.1, 0.1 + 0.2, -7, 1e15, 1e300, NAN, -INFINITY };
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    wg_append_exact_number (g_string_append_c (text, '|'), values[i]);
  g_assert_cmpstr (text->str, ==, "|0.1|0.30000000000000004|-7|1000000000000000|1e+300||-inf");
}

static void
test_csv_cells_are_escaped (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const char *const *cell = WG_NAMES ("plain", "a,b", "say \"x\"", "=SUM(A1)", "@x;y"); *cell != NULL;
       cell++)
    wg_append_csv_text (g_string_append_c (text, '|'), *cell);
  g_assert_cmpstr (text->str, ==, "|plain|\"a,b\"|\"say \"\"x\"\"\"|'=SUM(A1)|\"'@x;y\"");
}

static void
test_quantities_are_formatted_with_units (void)
{
  assert_text (wg_format_quantity (12595, ""), "12,595");
  assert_text (wg_format_quantity (46.34e-6, "s"), "46.3 µs");
  assert_text (wg_format_quantity (0.00099999, "s"), "1 ms");
  assert_text (wg_format_quantity (7200, "s"), "7,200 s");
  assert_text (wg_format_quantity (83.44e9, "B/s"), "83.4 GB/s");
  assert_text (wg_format_quantity (71, "%"), "71.0%");
  assert_text (wg_format_quantity (-1234.5678, ""), "−1,235");
  assert_text (wg_format_quantity (NAN, "s"), "–");
  assert_text (wg_format_compact (12000, ""), "12k");
  assert_text (wg_format_compact (999999, ""), "1M");
  assert_text (wg_format_compact (0, "s"), "0");
  assert_text (wg_format_name_with_unit ("Use", "level"), "Use (level)");
  assert_text (wg_format_full (1, "cycle"), "1 cycle");
  assert_text (wg_format_full (1234, "cycle"), "1,234 cycles");
  assert_text (wg_format_full (1234567, "B"), "1,234,567 B");
  assert_text (wg_format_full (0.005382208, "s"), "5.382208 ms");
}

static void
test_zero_has_no_sign (void)
{
  assert_text (wg_format_quantity (-0.0, ""), "0");
  assert_text (wg_format_fixed (-0.004, 1), "0.0");
}

static void
test_paths_are_redacted (void)
{
  static const char *const cases[][2] = {
    { "/home/alice/bin/app -n 4 ~/data/in.txt", "app -n 4 in.txt" },
    { ".file 1 \"/home/Alice Smith/k.cu\", 0", ".file 1 \"k.cu\", 0" },
    { "nvcc -I/home/alice/include --out=/home/alice/a.out", "nvcc -Iinclude --out=a.out" },
    { "C:\\Users\\alice\\app.exe", "app.exe" },
    { "\"C:\\\\Users\\\\Alice Smith\\\\k.cu\"", "\"k.cu\"" },
    { "C:\\Users\\Alice Smith\\app.exe 4", "app.exe 4" },
    { "--out='/Users/Alice Smith/a.out'", "--out='a.out'" },
    { "\\\\lab-pc\\share\\alice\\app.exe", "app.exe" },
    { "./app /home/alice", "./app ~" },
    { "./app a/b/c 1/2", "./app a/b/c 1/2" },
    { "x = a / b / c; // and/or /* d */", "x = a / b / c; // and/or /* d */" },
    { "see https://example.org/a/b", "see https://example.org/a/b" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (wg_redact_paths (wg_span_from_text (cases[i][0])), cases[i][1]);
}

static void
test_listings_redact_home_directories (void)
{
  g_autoptr (WgListing) listing = wg_listing_new (
      WG_LISTING_SOURCE, "k.cu", wg_span_from_text ("#include \"/home/alice/k.h\"\r\nx = a /b/ c;"));

  g_assert_cmpstr (listing->text, ==, "#include \"k.h\"\nx = a /b/ c;\n");
  g_assert_cmpuint (listing->n_lines, ==, 2);
}

static void
test_real_numbers_retain_raw_text (void)
{
  g_assert_cmpint (wg_value_from_number (0.125), ==, wg_value_from_text ("0.125"));
  g_assert_cmpint (wg_value_from_number (-3), ==, wg_value_from_integer (-3));
  g_assert_cmpint (wg_value_from_number (NAN), ==, WG_VALUE_MISSING);
  g_assert_cmpint (wg_value_from_text ("1.10"), !=, wg_value_from_text ("1.1"));
  g_assert_cmpfloat (wg_value_to_number (wg_value_from_text ("1.10")), ==, 1.1);
  g_assert_cmpstr (wg_value_to_text (wg_value_from_text ("1.10")), ==, "1.10");
  for (const char *const *text =
           WG_NAMES ("007", "00.5", "1.", ".5", "1e", "1e999", "1.2.3", "0.5f", "inf", "-", "");
       *text != NULL; text++)
    {
      g_assert_false (wg_value_is_number (wg_value_from_text (*text)));
      g_assert_true (isnan (wg_value_to_number (wg_value_from_text (*text))));
    }
}

static void
test_real_dimensions_are_sorted_and_filtered_numerically (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (
      &wg_kernels_schema, "symbol;t:sum\nk<1>;1\nk<0.5>;2\nk<0.125>;3\nk<0.25>;4\nk<-0.5>;5");

  assert_query_result (study, "arg1", "t", "", "-0.5,5\n0.125,3\n0.25,4\n0.5,2\n1,1\n");
  assert_query_result (study, "arg1", "t", "arg1=0.2..1", "0.25,4\n0.5,2\n1,1\n");
  assert_query_result (study, "arg1", "t", "arg1=0.125", "0.125,3\n");
}

static void
test_exact_numbers_match_printf (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < 5000; i++)
    {
      int exponent = g_rand_int_range (random, -1074, 1023);
      double value = ldexp (i % 2 == 0 ? 1 : g_rand_double (random), exponent);
      char expected[G_ASCII_DTOSTR_BUF_SIZE];

      if (value < 1e16 && value == floor (value))
        continue;
      for (const char *const *format = WG_NAMES ("%.15g", "%.16g", "%.17g"); *format != NULL; format++)
        {
          double parsed_value = NAN;

          /* strtod() is not correctly rounded in every C library for Windows. */
          g_ascii_formatd (expected, sizeof expected, *format, value);
          wg_decimal_parse (expected, expected + strlen (expected), &parsed_value);
          if (parsed_value == value)
            break;
        }
      wg_append_exact_number (g_string_truncate (text, 0), value);
      g_assert_cmpstr (text->str, ==, expected);
    }
}

static void
test_zero_percentage_points_have_no_sign (void)
{
  assert_text (wg_format_percentage_points (0.04), "0.0");
  assert_text (wg_format_percentage_points (-0.04), "0.0");
  assert_text (wg_format_percentage_points (0.05), "+0.1");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/text/only-canonical-integers-are-parsed", test_only_canonical_integers_are_parsed);
  g_test_add_func ("/text/values-sort-in-natural-order", test_values_sort_in_natural_order);
  g_test_add_func ("/text/numbers-are-formatted-exactly", test_numbers_are_formatted_exactly);
  g_test_add_func ("/text/csv-cells-are-escaped", test_csv_cells_are_escaped);
  g_test_add_func ("/text/quantities-are-formatted-with-units", test_quantities_are_formatted_with_units);
  g_test_add_func ("/text/zero-has-no-sign", test_zero_has_no_sign);
  g_test_add_func ("/text/paths-are-redacted", test_paths_are_redacted);
  g_test_add_func ("/text/listings-redact-home-directories", test_listings_redact_home_directories);
  g_test_add_func ("/text/real-numbers-retain-raw-text", test_real_numbers_retain_raw_text);
  g_test_add_func ("/text/real-dimensions-are-sorted-and-filtered-numerically",
                   test_real_dimensions_are_sorted_and_filtered_numerically);
  g_test_add_func ("/text/exact-numbers-match-printf", test_exact_numbers_match_printf);
  g_test_add_func ("/text/zero-percentage-points-have-no-sign", test_zero_percentage_points_have_no_sign);
  return g_test_run ();
}
