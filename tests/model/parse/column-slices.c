/* Tests that, at each SIMD width, every cell that the SIMD parsers accept has the same value as with the
 * scalar parsers. */
#include "model/parse/batch/column-slice.h"

#include "model/parse/text/simd-dispatch.h"
#include "tests/support/support.h"

#define N_TRIALS 600

typedef struct
{
  char text[WG_BATCH_ROWS * 24];
  guint32 starts[WG_BATCH_ROWS + 1];
  WgColumnSlice cells;
} Column;

/* Fills @column with cells of up to @max_length bytes from @alphabet. About 9 in 10 cells end with @suffix,
 * and about 1 byte in 60 is arbitrary. */
static void
fill_column (Column *column, GRand *random, const char *alphabet, int max_length, char suffix)
{
  guint cell_count = g_rand_int_range (random, 1, WG_BATCH_ROWS + 1), offset = 0;

  for (guint i = 0; i < cell_count; i++)
    {
      column->starts[i] = offset;
      for (int length = g_rand_int_range (random, 0, max_length + 1); length > 0; length--)
        column->text[offset++] =
            (char) (g_rand_int_range (random, 0, 60) == 0
                        ? g_rand_int_range (random, 0, 256)
                        : alphabet[g_rand_int_range (random, 0, (int) strlen (alphabet))]);
      if (suffix != '\0' && g_rand_int_range (random, 0, 10) > 0)
        column->text[offset++] = suffix;
      column->text[offset++] = ',';
    }
  column->starts[cell_count] = offset;
  column->cells = (WgColumnSlice){ column->text, column->starts, column->starts + 1, 1, cell_count };
}

static gboolean
is_fallback_row (const WgFallbackRows *fallback_rows, guint row)
{
  return memchr (fallback_rows->rows, (int) row, fallback_rows->count) != NULL;
}

static void
test_numbers_match_scalar_parser (gconstpointer simd_bits)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  guint n_parsed = 0, n_cells = 0;

  wg_max_simd_bits = GPOINTER_TO_UINT (simd_bits);
  for (guint trial = 0; trial < N_TRIALS; trial++)
    {
      const WgDialect dialect = { .decimal_mark = trial % 3 };
      const WgUnit unit = { "s", g_rand_int_range (random, -12, 13), trial % 4 == 0 ? 1024 : 1 };
      const char suffix = trial % 5 == 0 ? 's' : '\0';
      double values[WG_BATCH_ROWS];
      WgFallbackRows fallback_rows;
      Column column;

      fill_column (&column, random, "0123456789.", 10, suffix);
      wg_column_slice_parse_numbers (&column.cells, suffix, &dialect, unit, values, &fallback_rows);
      for (guint row = 0; row < column.cells.count; row++)
        {
          WgSpan cell = wg_column_slice_get_cell (&column.cells, row);
          WgUnit cell_unit = unit;
          double expected;

          if (is_fallback_row (&fallback_rows, row))
            continue;
          g_assert_true (suffix == '\0' || cell.text[--cell.length] == suffix);
          g_assert_true (wg_quantity_parse (cell, &dialect, &cell_unit, &expected));
          g_assert_cmpfloat (values[row], ==, expected);
          n_parsed++;
        }
      n_cells += column.cells.count;
    }
  g_assert_cmpuint (n_parsed, >, n_cells / 3);
}

static void
test_integers_match_scalar_parser (gconstpointer simd_bits)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  guint n_parsed = 0, n_cells = 0;

  wg_max_simd_bits = GPOINTER_TO_UINT (simd_bits);
  for (guint trial = 0; trial < N_TRIALS; trial++)
    {
      const WgDigitFormat kind = trial % 3;
      const guint base = kind == WG_DIGIT_FORMAT_HEX ? 16 : 10;
      const char *digits = base == 16 ? "0123456789abcdefABCDEF" : "0123456789";
      guint64 values[WG_BATCH_ROWS], expected;
      WgFallbackRows fallback_rows;
      Column column;

      fill_column (&column, random, digits, kind == WG_DIGIT_FORMAT_SHORT ? 10 : 21, '\0');
      wg_column_slice_parse_unsigned (&column.cells, kind, values, &fallback_rows);
      for (guint row = 0; row < column.cells.count; row++)
        {
          WgSpan cell = wg_column_slice_get_cell (&column.cells, row);
          g_autofree char *text = wg_span_copy (cell);

          if (is_fallback_row (&fallback_rows, row))
            continue;
          g_assert_cmpuint (strspn (text, digits), ==, cell.length);
          g_assert_cmpuint (values[row], ==, g_ascii_strtoull (text, NULL, base));
          g_assert_true (wg_unsigned_parse (cell, base, &expected) && expected == values[row]);
          n_parsed++;
        }
      n_cells += column.cells.count;
    }
  g_assert_cmpuint (n_parsed, >, n_cells / 2);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  for (guint simd_bits = 128; simd_bits <= 512; simd_bits *= 2)
    {
      g_autofree char *numbers_path =
          g_strdup_printf ("/column-slices/numbers-match-scalar-parser/%u-bits", simd_bits);
      g_autofree char *integers_path =
          g_strdup_printf ("/column-slices/integers-match-scalar-parser/%u-bits", simd_bits);

      g_test_add_data_func (numbers_path, GUINT_TO_POINTER (simd_bits), test_numbers_match_scalar_parser);
      g_test_add_data_func (integers_path, GUINT_TO_POINTER (simd_bits), test_integers_match_scalar_parser);
    }
  return g_test_run ();
}
