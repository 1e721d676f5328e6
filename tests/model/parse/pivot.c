/* Tests the pivot of long-format tables, and the splitting of text table rows. */
#include "model/parse/pivot.h"
#include "model/data/tuples.h"
#include "model/readers/ncu/metric-definitions.h"

#include "model/parse/text/text-table.h"
#include "tests/support/support.h"

static void
add_row (WgBuilder *builder, const char *const *cells, double value)
{
  const char *const *names = WG_NAMES ("symbol", WG_PIVOT_SECTION, WG_PIVOT_METRIC, WG_PIVOT_UNIT);

  wg_builder_append_record (builder);
  for (guint i = 0; names[i] != NULL; i++)
    g_assert_true (wg_builder_set_text (builder, wg_builder_add_dimension (builder, names[i]),
                                        wg_span_from_text (cells[i])));
  wg_builder_set_number (builder, wg_builder_add_metric (builder, (WgMetric){ WG_PIVOT_VALUE }), value);
}

static void
test_disambiguates_duplicate_metric_names (void)
{
  WgBuilder *builder = wg_builder_new (&wg_kernels_schema, (WgDialect){ 0 });
  g_autoptr (WgTable) table = NULL;

  add_row (builder, WG_NAMES ("f", "A", "Load", "%"), 1);
  add_row (builder, WG_NAMES ("f", "B", "Load", "Kbyte/s"), 2);
  add_row (builder, WG_NAMES ("f", "A", "Waves", ""), 3);
  add_row (builder, WG_NAMES ("f", "B", "Waves", ""), 4);
  add_row (builder, WG_NAMES ("g", "B", "Load", "Gbyte/s"), 5);
  table = wg_pivot_table (&(WgReadContext){ 0 }, builder, wg_ncu_define_metric);

  g_assert_cmpuint (table->n_records, ==, 2);
  g_assert_cmpuint (table->columns->len, ==, 4);
  g_assert_cmpfloat (wg_table_find_values (table, "Load (%)")[0], ==, 1);
  g_assert_true (isnan (wg_table_find_values (table, "Load (%)")[1]));
  g_assert_cmpfloat (wg_table_find_values (table, "Load (B/s)")[1], ==, 5);
  g_assert_cmpfloat (wg_table_find_values (table, "Waves (A)")[0], ==, 3);
  g_assert_cmpfloat (wg_table_find_values (table, "Waves (B)")[0], ==, 4);
}

static void
assert_cells (const WgRow *row, const char *const *expected)
{
  g_assert_cmpuint (row->n_cells, ==, g_strv_length ((char **) expected));
  for (guint i = 0; i < row->n_cells; i++)
    {
      g_autofree char *cell = wg_span_copy (wg_row_get_cell (row, (int) i));

      g_assert_cmpstr (cell, ==, expected[i]);
    }
}

static void
test_splits_text_rows (void)
{
  WgColumnBounds column_bounds;
  WgRow row;

  g_assert_false (wg_column_bounds_parse (wg_span_from_text ("----------"), &column_bounds));
  g_assert_true (wg_column_bounds_parse (wg_span_from_text (" ---- --- ---"), &column_bounds));
  wg_row_split_by_bounds (&row, wg_span_from_text (" a b…     1 and the rest"), &column_bounds);
  assert_cells (&row, WG_NAMES ("a b…", "", "1 and the rest"));
  wg_row_split_by_bounds (&row, wg_span_from_text (" too_wide  us 2.5"), &column_bounds);
  assert_cells (&row, WG_NAMES ("too_wide", "us", "2.5"));
  wg_row_split_by_gaps (&row, wg_span_from_text ("  a b  c\td  e"), 3);
  assert_cells (&row, WG_NAMES ("a b", "c", "d  e"));
}

static void
test_distinguishes_kernels_by_many_dimensions (void)
{
  WgBuilder *builder = wg_builder_new (&wg_kernels_schema, (WgDialect){ 0 });
  g_autoptr (WgTable) table = NULL;

  /* Only the last dimension differs, and it is beyond the width of a tuple. */
  for (const char *const *metric = WG_NAMES ("A", "B"); *metric != NULL; metric++)
    {
      add_row (builder, WG_NAMES ("f", "", *metric, ""), 1);
      for (guint i = 0; i <= 2 * WG_MAX_TUPLE_WIDTH; i++)
        {
          g_autofree char *name = g_strdup_printf ("d%u", i);

          wg_builder_set_text (builder, wg_builder_add_dimension (builder, name),
                               wg_span_from_text (i == 2 * WG_MAX_TUPLE_WIDTH ? *metric : "same"));
        }
    }
  table = wg_pivot_table (&(WgReadContext){ 0 }, builder, wg_ncu_define_metric);
  g_assert_cmpuint (table->n_records, ==, 2);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/pivot/disambiguates-duplicate-metric-names", test_disambiguates_duplicate_metric_names);
  g_test_add_func ("/pivot/splits-text-rows", test_splits_text_rows);
  g_test_add_func ("/pivot/distinguishes-kernels-by-many-dimensions",
                   test_distinguishes_kernels_by_many_dimensions);
  return g_test_run ();
}
