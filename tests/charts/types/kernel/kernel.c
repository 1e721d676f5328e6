/* Tests the charts of the Kernel page. */
#include "charts/types/kernel/types.h"
#include "tests/support/chart-support.h"
#include "tests/support/study-factory.h"

static WgChart *
create_kernel_chart (const WgChartType *type, WgStudy *study, const char *where)
{
  g_autoptr (WgSelection) selection = parse_selection (where);
  WgChart *chart = wg_chart_new (type);

  wg_chart_set_data (chart, study, selection);
  return chart;
}

static void
test_sample_fills_charts (void)
{
  const WgChartType *types[] = { &wg_diagnosis_chart, &wg_utilization_chart, &wg_occupancy_chart,
                                 &wg_roofline_chart,  &wg_stalls_chart,      &wg_instructions_chart };
  g_autoptr (WgStudy) study = load_sample_study ();

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    {
      g_autoptr (WgChart) chart = create_kernel_chart (types[i], study, "");
      g_autoptr (WgScene) scene = lay_out_chart (chart, 386, 0);

      g_assert_null (chart->message);
      g_assert_cmpuint (scene->regions->len, >, 0);
    }
}

static void
test_diagnosis_follows_selection (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) chart = create_kernel_chart (&wg_diagnosis_chart, study, "run=titanx");
  g_autofree char *tooltip = NULL;

  assert_csv_contains (chart, "titanx,matmul<1>,latency,");
  set_predicate (chart, "bars", "kernel=transposeNaive<32>");
  assert_csv_contains (chart, "titanx,transposeNaive<32>,memory,");
  tooltip = chart->type->get_tooltip (chart, &(WgRegion){ 0 });
  g_assert_true (g_str_has_prefix (
      tooltip,
      "transposeNaive<32> is bound by memory: the L1 and load/store unit is at 72% of its peak, and compute at 11%.\n"));
}

/* matmul<1> executes 32,768 fused multiply-adds and moves 14,336 bytes. */
static void
test_roofline_counts_simulated_operations (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) chart = create_kernel_chart (&wg_roofline_chart, study, "run=rtx2060;kernel=matmul<1>");

  assert_csv_contains (chart, "rtx2060,matmul<1>,fp32,4.571428571428");
  assert_csv_contains (chart, ",698880000000,112016000000,");
}

static void
test_roofline_uses_entered_peaks (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (
      &wg_kernels_schema, "symbol;duration:sum:s;flop_count_sp:sum;dram_bytes:sum:B;tensor_flops:sum;"
                          "tensor_precision_fu_utilization:median\n"
                          "saxpy;1;2e9;1e9;;0\ngemm;1;1;1e9;8e12;9\nuncounted;1;1;1e9;;9");
  g_autoptr (WgChart) chart = create_kernel_chart (&wg_roofline_chart, study, "");

  wg_chart_set_option (chart, "dram-peak", "4");
  wg_chart_set_option (chart, "fp32-peak", "100");
  assert_csv_contains (chart, "saxpy,fp32,2,2000000000,100000000000,4000000000,25\n");
  assert_csv_contains (chart, "gemm,tensor,8000,");
  g_assert_cmpstr (chart->footnotes->pdata[0], ==, "Tensor operations not counted: uncounted");
  wg_chart_set_option (chart, "dram-peak", "fast");
  g_assert_false (wg_chart_check_options (chart, NULL));
}

static void
test_roofline_requires_operation_counts (void)
{
  g_autoptr (WgStudy) study =
      make_study_from_text (&wg_kernels_schema, "symbol;duration:sum:s;achieved_occupancy:median\nk;1;0.5");

  g_assert_true (wg_diagnosis_chart.is_available (study));
  g_assert_false (wg_roofline_chart.is_available (study));
}

static void
test_stalls_give_profiler_terms (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) chart = create_kernel_chart (&wg_stalls_chart, study, "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 0);

  g_assert_nonnull (find_text_shape (scene, "Memory or arithmetic results"));
  g_assert_nonnull (find_text_shape (scene, "W0_Scoreboard"));
}

static void
test_narrow_stalls_omit_profiler_terms (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) chart = create_kernel_chart (&wg_stalls_chart, study, "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 400, 0);

  g_assert_nonnull (find_text_shape (scene, "Memory or arithmetic results"));
  g_assert_null (find_text_shape (scene, "W0_Scoreboard"));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/kernel/sample-fills-charts", test_sample_fills_charts);
  g_test_add_func ("/kernel/diagnosis-follows-selection", test_diagnosis_follows_selection);
  g_test_add_func ("/kernel/roofline-counts-simulated-operations", test_roofline_counts_simulated_operations);
  g_test_add_func ("/kernel/roofline-uses-entered-peaks", test_roofline_uses_entered_peaks);
  g_test_add_func ("/kernel/roofline-requires-operation-counts", test_roofline_requires_operation_counts);
  g_test_add_func ("/kernel/stalls-give-profiler-terms", test_stalls_give_profiler_terms);
  g_test_add_func ("/kernel/narrow-stalls-omit-profiler-terms", test_narrow_stalls_omit_profiler_terms);
  return g_test_run ();
}
