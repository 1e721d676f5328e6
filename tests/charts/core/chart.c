/* Tests the data table and the state that all chart types share. */
#include <math.h>

#include "charts/core/rates.h"
#include "tests/support/chart-support.h"

static void
test_data_table_writes_exact_and_escaped_csv (void)
{
  g_autoptr (WgDataTable) table = wg_data_table_new (WG_NAMES ("kernel", "note"));
  g_autoptr (GString) csv = NULL;

  wg_data_table_add_column (table, "%s_low", "a,b");
  wg_data_table_add_value (table, wg_value_from_integer (-3));
  wg_data_table_add_text (table, "=1+1");
  wg_data_table_add_number (table, -0.1);
  wg_data_table_add_value (table, WG_VALUE_MISSING);
  wg_data_table_add_text (table, NULL);
  wg_data_table_add_number (table, NAN);
  csv = wg_data_table_to_csv (table);
  g_assert_cmpstr (csv->str, ==, "kernel,note,\"a,b_low\"\n-3,'=1+1,-0.1\n,,\n");
}

static void
test_outcome_counts_are_never_negative (void)
{
  WgOutcomes outcomes = wg_outcomes_from_metric_values ((double[]){ NAN, 0.3, 0.1 + 0.2, 2, 0, 0 });

  g_assert_cmpfloat (outcomes.counts[WG_SEVERITY_MASKED], ==, 0);
  g_assert_cmpfloat (outcomes.counts[WG_SEVERITY_SDC], ==, 0);
  g_assert_cmpfloat (outcomes.counts[WG_SEVERITY_DUE], ==, 2);
}

static void
test_view_option_can_be_set_before_update (void)
{
  g_autoptr (WgChart) chart = wg_chart_new (wg_find_chart_type ("timeline"));

  wg_chart_set_view_option (chart, "view", "1..2");
  g_assert_cmpstr (wg_chart_get_explicit_option (chart, "view"), ==, "1..2");
}

static void
test_chart_owns_search_text (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("faults.csv", "opcode,outcome\nld,SDC\n");
  g_autoptr (WgChart) chart = create_chart ("records", study, "", "");
  g_autoptr (WgChart) copy = NULL;

  g_assert_true (wg_chart_set_search_text (chart, "op"));
  g_assert_false (wg_chart_set_search_text (chart, "op"));
  copy = wg_chart_copy (chart);
  g_assert_true (wg_chart_set_search_text (chart, ""));
  g_assert_null (chart->search_text);
  g_assert_cmpstr (copy->search_text, ==, "op");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/chart/data-table-writes-exact-and-escaped-csv",
                   test_data_table_writes_exact_and_escaped_csv);
  g_test_add_func ("/chart/outcome-counts-are-never-negative", test_outcome_counts_are_never_negative);
  g_test_add_func ("/chart/view-option-can-be-set-before-update", test_view_option_can_be_set_before_update);
  g_test_add_func ("/chart/chart-owns-search-text", test_chart_owns_search_text);
  return g_test_run ();
}
