#include "model/parse/text/row.h"
#include "model/parse/text/simd-dispatch.h"
#include "tests/support/support.h"

#define N_TRIALS 20000

static void
assert_split_matches_scalar_loop (WgSpan line, char separator)
{
  gboolean is_quoted = FALSE;
  guint n_cells = 0;
  gsize start = 0;
  WgRow row;

  wg_row_split (&row, line, separator);
  for (gsize i = 0; i <= line.length; i++)
    if (i == line.length || (line.text[i] == separator && !is_quoted))
      {
        g_assert_cmpuint (n_cells, <, row.n_cells);
        g_assert_true (wg_row_get_raw_cells (&row, n_cells, n_cells).text == line.text + start);
        g_assert_cmpuint (wg_row_get_raw_cells (&row, n_cells, n_cells).length, ==, i - start);
        n_cells++;
        start = i + 1;
      }
    else
      is_quoted ^= line.text[i] == '"';
  g_assert_cmpuint (row.n_cells, ==, n_cells);
  g_assert_cmpint (row.is_malformed, ==, is_quoted);
}

static void
test_simd_split_matches_scalar_loop (void)
{
  static const char alphabet[] = ",,;\t a1\xe4\0\"";
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int i = 0; i < N_TRIALS; i++)
    {
      gsize length = i % 260;
      g_autofree char *line = g_malloc (MAX (length, 1));

      for (gsize j = 0; j < length; j++)
        line[j] = alphabet[g_rand_int_range (random, 0, sizeof alphabet - (i % 7 == 0 ? 2 : 1))];
      for (wg_max_simd_bits = 128; wg_max_simd_bits <= 512; wg_max_simd_bits *= 2)
        assert_split_matches_scalar_loop ((WgSpan){ line, length }, ",;\t"[i % 3]);
    }
}

static void
test_limits_column_count (void)
{
  g_autofree char *commas = g_strnfill (3 * WG_MAX_COLUMNS, ',');
  WgRow row;

  assert_split_matches_scalar_loop ((WgSpan){ commas, WG_MAX_COLUMNS - 1 }, ',');
  for (gsize length = WG_MAX_COLUMNS; length <= 3 * WG_MAX_COLUMNS; length += WG_MAX_COLUMNS)
    {
      wg_row_split (&row, (WgSpan){ commas, length }, ',');
      g_assert_true (row.is_malformed);
      g_assert_cmpuint (row.n_cells, ==, WG_MAX_COLUMNS);
    }
}

static void
test_finds_and_unquotes_cells (void)
{
  WgRow row;

  wg_row_split (&row, wg_span_from_text (" \" Kernel_Name \" ,grid-x,\"a \"\"b\"\", c\""), ',');
  g_assert_cmpint (wg_row_find_cell (&row, WG_NAMES ("kernel name")), ==, 0);
  g_assert_cmpint (wg_row_find_cell (&row, WG_NAMES ("grid", "GridX")), ==, 1);
  g_assert_cmpint (wg_row_find_cell (&row, WG_NAMES ("kernel", "kernel names")), ==, -1);
  g_assert_true (wg_span_equals_text (wg_row_get_cell (&row, 2), "a \"\"b\"\", c"));
  g_assert_cmpuint (wg_row_get_cell (&row, 3).length, ==, 0);
  g_assert_cmpuint (wg_row_get_cell (&row, -1).length, ==, 0);
}

static void
test_detects_separator_and_blank_lines (void)
{
  g_assert_true (wg_detect_separator (wg_span_from_text ("one")) == ',');
  g_assert_true (wg_detect_separator (wg_span_from_text ("a\tb\tc, d")) == '\t');
  g_assert_true (wg_detect_separator (wg_span_from_text ("a;1,5")) == ';');
  g_assert_true (wg_detect_separator (wg_span_from_text ("\"a;b;c\",d")) == ',');
  g_assert_true (wg_line_is_blank (wg_span_from_text (" ;\"\",\t")));
  g_assert_false (wg_line_is_blank (wg_span_from_text (",,0")));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/rows/simd-split-matches-scalar-loop", test_simd_split_matches_scalar_loop);
  g_test_add_func ("/rows/limits-column-count", test_limits_column_count);
  g_test_add_func ("/rows/finds-and-unquotes-cells", test_finds_and_unquotes_cells);
  g_test_add_func ("/rows/detects-separator-and-blank-lines", test_detects_separator_and_blank_lines);
  return g_test_run ();
}
