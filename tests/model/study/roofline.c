#include "tests/support/support.h"

#define HEADER "ID,Kernel Name,Context,gpu__time_duration.sum,"
#define PER_CYCLE(operation) "smsp__sass_thread_inst_executed_op_" operation "_pred_on.sum.per_cycle_elapsed,"
#define TOTAL(operation) "sm__sass_thread_inst_executed_op_" operation "_pred_on.sum,"
#define PEAK(operation) "sm__sass_thread_inst_executed_op_" operation "_pred_on.sum.peak_sustained,"
#define TENSOR(path) "sm__ops_path_tensor_" path ","

static void
test_divides_totals (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "raw.csv",
      HEADER PER_CYCLE ("fadd") PER_CYCLE ("fmul") PER_CYCLE ("ffma") PEAK (
          "ffma") "smsp__cycles_elapsed.avg.per_second,dram__bytes.sum.per_second,dram__bytes.sum.peak_sustained,"
                  "dram__cycles_elapsed.avg.per_second\n"
                  ",,,second,inst/cycle,inst/cycle,inst/cycle,inst/cycle,hz,byte/second,byte/cycle,hz\n"
                  "0,k,1,1,1,1,3,64,100,400,32,50\n"
                  "1,k,1,3,0,0,2,64,100,1200,32,50\n"
                  "2,k,1,9,nan,nan,nan,64,100,7,32,50\n");

  assert_query_result (study, "id", "fp32_flop_rate,fp32_flops", "", "0,800,800\n1,400,1200\n2,,\n");
  assert_query_result (study, "", "fp32_flop_rate,fp32_intensity,fp32_peak_flop_rate,dram_peak_bandwidth", "",
                       "500,0.5,12800,1600\n");
  g_assert_null (wg_study_find_metric (study, "fp64_flop_rate"));
}

static void
test_counts_other_precisions (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "raw.csv", HEADER TOTAL ("dadd") TOTAL ("dmul") TOTAL ("dfma") TOTAL ("hfma")
                     TOTAL ("ffma") "dram__bytes.sum\n"
                                    ",,,second,inst,inst,inst,inst,inst,byte\n0,k,1,2,10,20,35,5,1,50\n");

  assert_query_result (study, "", "fp64_flop_rate,fp64_intensity,fp16_flops", "", "50,2,20\n");
  /* Without the counts of FADD and FMUL, the total would be too low. */
  g_assert_null (wg_study_find_metric (study, "fp32_flops"));
}

static void
test_counts_tensor_operations_once (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "raw.csv",
      HEADER TENSOR ("src_fp16.sum") TENSOR ("src_fp16.sum.per_cycle_elapsed") TENSOR (
          "src_fp16.sum.peak_sustained") TENSOR ("op_hmma_src_fp16_dst_fp32_sparsity_off.sum")
          TENSOR ("op_hmma_src_fp16_dst_fp32_sparsity_off.sum.peak_sustained") TENSOR (
              "src_int8.sum") "sm__cycles_elapsed.avg.per_second\n"
                              ",,,second,,,,,,,hz\n0,k,1,2,600,30,128,600,64,40,10\n1,k,1,2,0,0,128,0,64,0,10\n");

  assert_query_result (study, "id", "tensor_flop_rate,tensor_peak_flop_rate", "", "0,320,640\n1,0,\n");
}

static void
test_uses_nvprof_counts (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "metrics.csv",
      "==1== Metric result:\nDevice,Kernel,Invocations,Metric Name,Metric Description,Min,Max,Avg\n"
      "GPU (0),k(int),2,flop_count_sp,Operations,640,640,640\n"
      "GPU (0),k(int),2,dram_read_transactions,Reads,4,4,4\n"
      "GPU (0),k(int),2,dram_write_transactions,Writes,1,1,1\n");

  assert_query_result (study, "", "fp32_flops,fp32_intensity", "", "1280,4\n");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/roofline/divides-totals", test_divides_totals);
  g_test_add_func ("/roofline/counts-other-precisions", test_counts_other_precisions);
  g_test_add_func ("/roofline/counts-tensor-operations-once", test_counts_tensor_operations_once);
  g_test_add_func ("/roofline/uses-nvprof-counts", test_uses_nvprof_counts);
  return g_test_run ();
}
