#include "tests/support/support.h"

#define HEADER "Name  Self CPU %  Self CPU  CPU total %  CPU total  Self CUDA  CUDA total  # of Calls\n"

static void
test_counts_gpu_time_once (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("key-averages/table.txt"));

  assert_query_result (study, "kind", "launches,duration", "", "copy,2,0.0005\nkernel,4,0.003\n");
  assert_query_result (study, "range", "range_count,range_duration,self_duration,range_gpu_duration", "",
                       "aten::addmm,4,0.004,0.004,0.003\ninference,1,0.005,0.001,0.004\n");
  g_assert_true (has_study_note (study, "87.5% of the GPU time"));
}

static void
test_detects_annotation_by_total (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("log", HEADER "inference  0.00%  0.000us  0.00%  0.000us  3.1ms  3.1ms  1\n"
                                          "sgemm  0.00%  0.000us  0.00%  0.000us  3.0ms  3.0ms  2\n"
                                          "Self CUDA time total: 3.0ms\n");

  assert_query_result (study, "template", "duration", "", "sgemm,0.003\n");
  g_assert_true (has_study_note (study, "“inference” is read as an annotation"));
}

static void
test_reads_operator_tables_as_runs (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "log",
      HEADER "aten::mm  50.00%  1.000us  50.00%  1.000us  2.000s  2.000s  3\nSelf CPU time total: 2us\n"
             "loss  12%  done\n" HEADER "aten::mm  50.00%  1.000us  50.00%  1.000us  1.000s  1.000s  3\n"
             "aten::add  50.00%  1.000us\n");

  assert_query_result (study, "run,symbol", "duration", "", "log #1,aten::mm,2\nlog #2,aten::mm,1\n");
  g_assert_true (has_study_note (study, "operators are shown as kernels"));
  g_assert_true (has_study_note (study, "missing or invalid"));
}

static void
test_reads_decimal_commas (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("log", HEADER "sgemm  0,00%  0,000us  0,00%  0,000us  2,500ms  2,500ms  1,003\n");

  assert_query_result (study, "", "duration,launches", "", "0.0025,1003\n");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/key-averages/counts-gpu-time-once", test_counts_gpu_time_once);
  g_test_add_func ("/key-averages/detects-annotation-by-total", test_detects_annotation_by_total);
  g_test_add_func ("/key-averages/reads-operator-tables-as-runs", test_reads_operator_tables_as_runs);
  g_test_add_func ("/key-averages/reads-decimal-commas", test_reads_decimal_commas);
  return g_test_run ();
}
