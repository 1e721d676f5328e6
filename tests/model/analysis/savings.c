/* Tests the bottleneck of generated profiles, and the ranking of their findings. */
#include "model/analysis/findings.h"
#include "model/analysis/kernel/library-kernels.h"
#include "tests/support/study-factory.h"

#define PEAK ".avg.pct_of_peak_sustained_elapsed"
#define RAW_HEADER                                                                                           \
  "ID,Kernel Name,gpu__time_duration.sum,sm__throughput" PEAK ",sm__pipe_fp64_cycles_active" PEAK            \
  ",gpu__compute_memory_throughput" PEAK ",gpu__dram_throughput" PEAK ",l1tex__throughput" PEAK              \
  ",dram__bytes.sum,memory_l2_theoretical_sectors_global,memory_l2_theoretical_sectors_global_ideal,"        \
  "memory_l1_wavefronts_shared,memory_l1_wavefronts_shared_ideal\n"                                          \
  ",,us,%,%,%,%,%,byte,sectors,sectors,sectors,sectors\n"
#define RAW_ROWS                                                                                             \
  "0,doubles,100,90,90,2,1,2,3200,400,100,0,0\n"                                                             \
  "1,conflicts,400,20,0,90,60,90,3200,100,100,1600,100\n"                                                    \
  "2,strided,200,30,30,88,88,70,3200,300,100,0,0\n"                                                          \
  "3,gather,100,10,0,90,90,30,25600,800,100,0,0\n"                                                           \
  "4,idle,100,10,0,20,20,5,3200,100,100,100,100\n"                                                           \
  "5,volta_dgemm_64x64_nn,100,95,95,20,5,20,3200,100,100,0,0\n"

static char *
format_savings (const WgStudy *study, const char *where)
{
  g_autoptr (WgSelection) selection = parse_selection (where);
  g_autoptr (GPtrArray) findings = wg_study_list_findings (study, selection);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < findings->len; i++)
    {
      const WgFinding *finding = wg_findings_get_at (findings, i);

      g_string_append_printf (text, "%s %s", wg_finding_kind_to_text (finding->kind), finding->location);
      if (finding->saving_text != NULL)
        g_string_append_printf (text, " %.0f %.1f", 100 * finding->saving.kernel_fraction,
                                100 * finding->saving.run_fraction);
      g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}

static void
test_ranks_findings_by_saving (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("raw.csv", RAW_HEADER RAW_ROWS);

  assert_query_result (study, "bottleneck", "launches", "", "compute,2\nlatency,1\nmemory,3\n");
  assert_text (format_savings (study, ""), "bank-conflicts conflicts 40 16.0\n"
                                           "scattered-access gather 79 7.9\n"
                                           "double-precision doubles 45 4.5\n"
                                           "scattered-access strided 12 2.4\n");
  assert_text (format_savings (study, "kernel=strided"), "scattered-access strided 12 2.4\n");
}

static void
test_reports_saturation_instead_of_hot_lines (void)
{
  g_autofree char *path = write_scratch_file (
      "run/raw.csv",
      RAW_HEADER "0,tuned,100,10,0,91,91,30,3200,100,100,0,0\n1,slow,100,10,0,20,20,5,3200,100,100,0,0\n");
  g_autofree char *directory = g_path_get_dirname (path);
  g_autoptr (WgStudy) study = NULL;

  g_free (write_scratch_file (
      "run/source.csv",
      "Kernel Name,tuned\nAddress,Source,Warp Stall Sampling (All Samples)\n0x10,LDG R1,500\n"
      "Kernel Name,slow\nAddress,Source,Warp Stall Sampling (All Samples)\n0x10,LDG R1,400\n"));
  study = load_study_from_path (directory);
  assert_text (format_savings (study, ""), "near-peak tuned\nhot-line slow · line 5 of source.sass\n");
}

static void
test_locates_fp64_arithmetic_by_its_stalls (void)
{
  g_autofree char *path =
      write_scratch_file ("fp64/raw.csv", RAW_HEADER "0,doubles,100,90,90,2,1,2,3200,100,100,0,0\n");
  g_autofree char *directory = g_path_get_dirname (path);
  g_autoptr (WgStudy) study = NULL;

  g_free (write_scratch_file (
      "fp64/source.csv",
      "Kernel Name,doubles\n"
      "Address,Source,Warp Stall Sampling (All Samples),stall_long_sb,stall_math,stall_tex\n"
      "0x10,LDG R1,900,900,0,0\n0x20,DFMA R2,500,0,200,300\n0x30,DADD R2,400,0,0,400\n"));
  study = load_study_from_path (directory);
  assert_text (format_savings (study, ""), "double-precision doubles · line 3 of source.sass 45 45.0\n");
}

static void
test_reads_measurements_from_details_export (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "details.csv",
      "ID,Kernel Name,Section Name,Metric Name,Metric Unit,Metric Value,Rule Name,Rule Type,Rule Description,"
      "Estimated Speedup Type,Estimated Speedup\n"
      "0,k,SOL,Duration,us,100\n0,k,SOL,Compute (SM) Throughput,%,20\n0,k,SOL,Memory Throughput,%,90\n"
      "0,k,SOL,DRAM Throughput,%,50\n0,k,SOL,L1/TEX Cache Throughput,%,90\n"
      "0,k,Source,,,,UncoalescedSharedAccess,OPT,Conflicts resulting in a total of 900 passes (90% of the total "
      "1000),global,90\n");

  assert_text (format_savings (study, ""), "bank-conflicts k 50 50.0\n");
}

static void
test_reads_old_and_new_source_labels (void)
{
  for (
      const char *const *labels = WG_NAMES (
          "L2 Theoretical Sectors Global,L2 Theoretical Sectors Global Ideal,L1 Wavefronts Shared,L1 Wavefronts Shared Ideal",
          "L2 Sectors Global,L2 Sectors Global Ideal,L1 Sectors Shared,L1 Sectors Shared Ideal");
      *labels != NULL; labels++)
    {
      g_autofree char *text = g_strconcat ("Kernel Name,k\nAddress,Source,Instructions Executed,", *labels,
                                           "\n0x10,LDG R1,10,320,40,0,0\n0x20,LDS R2,10,0,0,80,10\n", NULL);
      g_autoptr (WgStudy) study = load_study_from_text ("source.csv", text);
      g_autofree char *savings = format_savings (study, "");

      g_assert_nonnull (strstr (savings, "scattered-access "));
      g_assert_nonnull (strstr (savings, "bank-conflicts "));
    }
}

static void
test_bottleneck_needs_sufficient_metrics (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (
      &wg_kernels_schema, "symbol;dram_utilization:median;single_precision_fu_utilization:median\n"
                          "a;9;\nb;2;\nc;2;3\nd;1;7\ne;;");

  assert_query_result (study, "kernel,bottleneck", "launches", "",
                       "a,memory,1\nb,,1\nc,latency,1\nd,compute,1\ne,,1\n");
}

static void
test_recognizes_library_kernels (void)
{
  for (const char *const *name =
           WG_NAMES ("ampere_sgemm_128x64_nn", "sm90_xmma_gemm_f32f32", "ncclDevKernel_AllReduce_Sum",
                     "wgrad_alg0_engine<float, 128>", "cask_cudnn::computeOffsetsKernel",
                     "cudnn::bn_fw_tr_1C11<float>", "Kernel2<cutlass_80_tensorop_s1688gemm>",
                     "at::native::reduce_kernel<512, 1>", "vectorized_elementwise_kernel<4, Add>");
       *name != NULL; name++)
    g_assert_true (wg_kernel_is_from_library (wg_value_from_text (*name)));
  for (const char *const *name = WG_NAMES ("sgemm_naive", "mat::multiply", "scale<cutlass::half_t>",
                                           "reduce_kernel<256>", "relu<at::Half>", "cube_kernel");
       *name != NULL; name++)
    g_assert_false (wg_kernel_is_from_library (wg_value_from_text (*name)));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/savings/ranks-findings-by-saving", test_ranks_findings_by_saving);
  g_test_add_func ("/savings/reports-saturation-instead-of-hot-lines",
                   test_reports_saturation_instead_of_hot_lines);
  g_test_add_func ("/savings/locates-fp64-arithmetic-by-its-stalls",
                   test_locates_fp64_arithmetic_by_its_stalls);
  g_test_add_func ("/savings/reads-measurements-from-details-export",
                   test_reads_measurements_from_details_export);
  g_test_add_func ("/savings/bottleneck-needs-sufficient-metrics", test_bottleneck_needs_sufficient_metrics);
  g_test_add_func ("/savings/recognizes-library-kernels", test_recognizes_library_kernels);
  g_test_add_func ("/savings/reads-old-and-new-source-labels", test_reads_old_and_new_source_labels);
  return g_test_run ();
}
