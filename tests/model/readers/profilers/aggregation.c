/* Tests that profiler metrics aggregate by their definitions. */
#include "model/analysis/findings.h"
#include "model/base/number-format.h"
#include "model/readers/ncu/metric-definitions.h"
#include "model/readers/nvprof/metric-definitions.h"
#include "model/readers/rocprof/metric-definitions.h"
#include "tests/support/study-factory.h"

#define NCU_HEADER "ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n"
#define ROCPROF_HEADER(counters) "Index,KernelName,gpu-id,BeginNs,EndNs," counters "\n"
#define NVPROF_HEADER "Device,Kernel,Invocations,Metric Name,Metric Description,Min,Max,Avg\n"
#define NVPROF_ROW(kernel, launches, name, value)                                                            \
  "GPU (0)," kernel "," launches "," name ",d," value "," value "," value "\n"

/* One long launch with full warps, and two short launches with one active thread. */
static const char frontier[] = NCU_HEADER "0,k(),Duration,us,100\n0,k(),Avg. Active Threads Per Warp,,32\n"
                                          "0,k(),Executed Instructions,inst,600\n"
                                          "1,k(),Duration,us,100\n1,k(),Avg. Active Threads Per Warp,,1\n"
                                          "1,k(),Executed Instructions,inst,10\n"
                                          "2,k(),Duration,us,100\n2,k(),Avg. Active Threads Per Warp,,1\n"
                                          "2,k(),Executed Instructions,inst,10\n";

typedef struct
{
  const char *name, *unit; /* as in the file */
  const char *rule, *expected_unit;
} DefinitionCase;

static void
assert_definitions (WgDefineMetricFunc define_metric, const DefinitionCase *cases, gsize n_cases)
{
  for (gsize i = 0; i < n_cases; i++)
    {
      WgMetricDefinition definition = define_metric (cases[i].name, cases[i].unit);
      g_autofree char *expected = g_strjoin (" ", cases[i].name, cases[i].rule, cases[i].expected_unit, NULL);

      assert_text (g_strjoin (" ", cases[i].name, wg_aggregation_to_text (definition.aggregation),
                              definition.unit, NULL),
                   expected);
    }
}

static void
test_defines_ncu_metrics (void)
{
  static const DefinitionCase cases[] = {
    { "gpu__time_duration.sum", NULL, "sum", "s" },
    { "smsp__inst_executed.avg", NULL, "sum", "inst" },
    { "Avg. Executed Instructions Per Scheduler", "inst", "sum", "inst" },
    { "Average L2 Active Cycles", "cycle", "sum", "cycle" },
    { "Avg. Divergent Branches", "", "sum", "" },
    { "Total MC Channel Elapsed Cycles", NULL, "sum", "cycle" },
    { "Src:fp16 Dst:fp32 Sparsity:off", "", "sum", "" },
    { "Op:hgmma Src:fp16 Sparsity:on", "", "sum", "" },
    { "Src:fp16 Dst:fp32 Sparsity:off", "%", "time-mean", "%" },
    { "gpc__cycles_elapsed.max", NULL, "sum", "cycle" },
    { "smsp__pcsamp_warps_issue_stalled_math_pipe_throttle", "warp", "sum", "warp" },
    { "dram__bytes.sum.per_second", NULL, "time-mean", "B/s" },
    { "sm__cycles_elapsed.avg.per_second", NULL, "time-mean", "Hz" },
    { "sm__inst_executed.sum.per_cycle_active", NULL, "time-mean", "inst/cycle" },
    { "SM_A.TriageAC.sm__throughput.avg.pct_of_peak_sustained_elapsed", NULL, "time-mean", "%" },
    { "Max Bandwidth", "%", "time-mean", "%" },
    { "SYSLTS: D Sectors Fill Sysmem", "%", "time-mean", "%" },
    { "Predicated-On FFMA Operations Per Cycle", "inst", "time-mean", "inst" },
    { "dram__bytes.sum.peak_sustained", NULL, "median", "B/cycle" },
    { "derived__sm__sass_thread_inst_executed_op_ffma_pred_on_x2", "inst", "median", "inst" },
    { "L2 Persisting Size", "Mbyte", "median", "B" },
    { "nvlink__count_physical", NULL, "median", "" },
    { "lts__t_sector_hit_rate.pct", NULL, "ratio", "%" },
    { "L2 Hit Rate (Memory Workload Analysis)", "%", "ratio", "%" },
    { "Warp Cycles Per Issued Instruction", "cycle", "ratio", "cycle" },
    { "Stall Long Scoreboard", "inst", "ratio", "inst" },
  };

  assert_definitions (wg_ncu_define_metric, cases, G_N_ELEMENTS (cases));
}

static void
test_defines_rocprof_metrics (void)
{
  static const DefinitionCase cases[] = {
    { "SQ_INSTS_SMEM", "", "sum", "" },
    { "GRBM_SPI_BUSY", "", "sum", "" },
    { "TA_BUSY_avr", "", "sum", "" },
    { "TCP_TCP_LATENCY_sum", "", "sum", "" },
    { "TCC_HIT[3]", "", "sum", "" },
    { "MfmaFlopsF16", "", "sum", "" },
    { "MemWrites32B", "", "sum", "" },
    { "WriteSize", "", "sum", "B" },
    { "TA_UTIL", "", "time-mean", "%" },
    { "TCC_TAG_STALL_PERCENT", "", "time-mean", "%" },
    { "LDSBankConflict", "", "ratio", "%" },
    { "MeanOccupancyPerCU", "", "time-mean", "" },
    { "MeanOccupancyPerActiveCU", "", "ratio", "" },
    { "LdsBankConflict", "", "ratio", "" },
    { "TCC_EA_READ_LATENCY", "", "ratio", "cycle" },
    { "VALUInsts", "", "ratio", "" },
    { "Accum_VGPR_Count", "", "median", "" },
    { "MyCounter", "", "mean", "" },
  };

  assert_definitions (wg_rocprof_define_metric, cases, G_N_ELEMENTS (cases));
}

static void
test_defines_nvprof_metrics (void)
{
  static const DefinitionCase cases[] = {
    { "Floating Point Operations(Double Precision)", "", "sum", "" },
    { "active_cycles_pm", "", "sum", "" },
    { "dram_read_bytes", "", "sum", "B" },
    { "nvlink_overhead_data_received", "%", "ratio", "%" },
    { "gld_transactions_per_request", "", "ratio", "" },
    { "Instructions per warp", "", "ratio", "" },
    { "Executed IPC (2)", "", "time-mean", "" },
    { "sysmem_read_throughput", "B/s", "ratio", "B/s" },
    { "sm_activity", "%", "time-mean", "%" },
    { "dram_utilization", "level", "median", "level" },
  };

  assert_definitions (wg_nvprof_define_metric, cases, G_N_ELEMENTS (cases));
}

static void
test_weights_ratio_by_denominator (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("a.csv", frontier);
  g_autoptr (GFile) location = save_scratch_study (study, "a.warpglass");
  g_autoptr (WgStudy) saved_study = load_study_from_path (g_file_peek_path (location));
  g_autoptr (GPtrArray) findings = wg_study_list_findings (study, NULL);

  assert_query_result (study, "", "Avg. Active Threads Per Warp", "", "31\n");
  assert_query_result (saved_study, "", "Avg. Active Threads Per Warp", "", "31\n");
  g_assert_cmpuint (findings->len, ==, 0);
}

static void
test_weights_ratio_by_duration_without_denominator (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "a.csv", ROCPROF_HEADER ("L2CacheHit,VALUInsts,SQ_WAVES") "0,k,0,10,40,100,10,1\n1,k,0,50,60,20,20,\n");

  assert_query_result (study, "", "L2CacheHit,VALUInsts", "", "80,12.5\n");
}

static void
test_derives_denominator_from_name (void)
{
  g_autoptr (WgStudy) ncu = load_study_from_text (
      "a.csv", "ID,Kernel Name,Context,lts__t_sector_op_read_hit_rate.pct,lts__t_sectors_op_read.sum\n"
               ",,,%,sector\n0,k,1,100,30\n1,k,1,20,10\n");
  g_autoptr (WgStudy) nvprof =
      load_study_from_text ("b.csv", NVPROF_HEADER NVPROF_ROW ("a", "2", "gld_transactions", "16")
                                         NVPROF_ROW ("a", "2", "gld_transactions_per_request", "32")
                                             NVPROF_ROW ("b", "1", "gld_transactions", "28")
                                                 NVPROF_ROW ("b", "1", "gld_transactions_per_request", "4"));

  assert_query_result (ncu, "", "lts__t_sector_op_read_hit_rate.pct", "", "80\n");
  assert_query_result (nvprof, "", "gld_transactions,gld_transactions_per_request", "", "60,7.5\n");
}

static void
test_scales_amd_kilobytes (void)
{
  g_autoptr (WgStudy) wide =
      load_study_from_text ("a.csv", ROCPROF_HEADER ("FetchSize,WriteSize") "0,k,0,10,20,3,1\n");
  g_autoptr (WgStudy) narrow = load_study_from_text (
      "b.csv", "Dispatch_Id,Kernel_Name,Counter_Name,Counter_Value\n1,k,FETCH_SIZE,3\n1,k,WRITE_SIZE,1\n");

  assert_query_result (wide, "", "FetchSize,dram_bytes", "", "3072,4096\n");
  assert_query_result (narrow, "", "FETCH_SIZE,dram_bytes", "", "3072,4096\n");
}

static void
test_distinguishes_letter_case (void)
{
  g_autofree char *first =
      write_scratch_file ("a.csv", ROCPROF_HEADER ("LDSBankConflict") "0,k,0,10,20,40\n");
  g_autofree char *second =
      write_scratch_file ("b.csv", ROCPROF_HEADER ("LdsBankConflict") "0,k,0,10,30,2\n");
  g_autoptr (WgStudy) two_files = try_load_study (WG_NAMES (first, second), NULL);
  g_autoptr (WgStudy) one_file =
      load_study_from_text ("c.csv", ROCPROF_HEADER ("LDSBankConflict,LdsBankConflict") "0,k,0,10,20,40,2\n");

  assert_query_result (two_files, "run", "LDSBankConflict,LdsBankConflict", "", "a,40,\nb,,2\n");
  assert_query_result (one_file, "", "LDSBankConflict,LdsBankConflict", "", "40,2\n");
}

static void
test_displays_nvprof_throughput_as_printed (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "a.csv", NVPROF_HEADER NVPROF_ROW ("k", "1", "tex_cache_throughput", "77.70GB/s"));
  g_autoptr (GFile) location = save_scratch_study (study, "a.warpglass");
  g_autoptr (WgStudy) saved_study = load_study_from_path (g_file_peek_path (location));
  g_autoptr (WgResult) result =
      wg_query_run (&(WgQuery){ .metrics = WG_NAMES ("tex_cache_throughput") }, saved_study);
  const WgSeries *series = &result->series[0];

  g_assert_cmpstr (series->metric.unit, ==, "B/s");
  g_assert_cmpfloat (series->values[0], ==, 77.7 * 0x1p30);
  assert_text (wg_format_quantity (series->values[0], wg_metric_get_display_unit (&series->metric)),
               "77.7 GiB/s");
}

typedef struct
{
  const char *header; /* followed by the names of the metrics */
  const char *row;    /* a printf format for the launch number and the duration */
  const char *const *percentages, *const *counts;
} RandomTableSpec;

/* Returns a table of launches with random durations, percentages and counts, some of them 0 or missing. */
static char *
build_random_table (const RandomTableSpec *spec, GRand *random, double *minima, double *maxima)
{
  g_autofree char *percentages = g_strjoinv (",", (char **) spec->percentages);
  g_autofree char *counts = g_strjoinv (",", (char **) spec->counts);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%s,%s,%s", spec->header, percentages, counts);
  for (int launch = 0, n_launches = g_rand_int_range (random, 2, 9); launch < n_launches; launch++)
    {
      g_string_append_printf (text, spec->row, launch, g_rand_int_range (random, 1, 100000));
      for (guint i = 0; spec->percentages[i] != NULL; i++)
        {
          int value = g_rand_int_range (random, 0, 101);

          minima[i] = launch == 0 ? value : MIN (minima[i], value);
          maxima[i] = launch == 0 ? value : MAX (maxima[i], value);
          g_string_append_printf (text, ",%d", value);
        }
      for (guint i = 0; spec->counts[i] != NULL; i++)
        if (g_rand_int_range (random, 0, 10) == 0)
          g_string_append (text, g_rand_boolean (random) ? ",0" : ",n/a");
        else
          g_string_append_printf (text, ",%d", g_rand_int_range (random, 1, 1000000));
    }
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}

static void
test_percentage_stays_within_range (void)
{
  const RandomTableSpec specs[] = {
    { "ID,Kernel Name,Context,Duration [ns]", "\n%d,k,1,%d",
      WG_NAMES ("lts__t_sector_hit_rate.pct", "dram__bytes_read.sum.pct_of_peak_sustained_elapsed",
                "sm__inst_issued.max.pct_of_peak_sustained_active",
                "derived__smsp__inst_executed_op_branch_pct", "launch__occupancy_cluster_pct",
                "Max Bandwidth", "Branch Efficiency", "SM: Inst Executed [%]"),
      WG_NAMES ("lts__t_sectors.sum", "smsp__inst_executed.sum", "Branch Instructions") },
    { "gpu-id,KernelName,Index,DurationNs", "\n0,k,%d,%d",
      WG_NAMES ("TCC_TAG_STALL_PERCENT", "SPI_UTIL", "L2CacheHit", "VALUUtilization", "WAVE_DEP_WAIT",
                "EaWrStarveRate", "MemUnitStalled", "OccupancyPercent"),
      WG_NAMES ("TCC_HIT_sum", "TCC_MISS_sum", "SQ_ACTIVE_INST_VALU", "SQ_WAVE_CYCLES", "TCC_BUSY_sum") },
    { "Device,Kernel,Stream,Context,Correlation_ID", "\nGPU (0),k,7,%d,%d",
      WG_NAMES ("gld_efficiency", "shared_efficiency", "tex_cache_hit_rate", "stall_inst_fetch",
                "sm_efficiency", "local_memory_overhead", "issue_slot_utilization",
                "warp_execution_efficiency"),
      WG_NAMES ("gld_transactions", "tex_cache_transactions", "inst_executed") },
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (11);

  for (guint trial = 0; trial < 60; trial++)
    {
      const RandomTableSpec *spec = &specs[trial % G_N_ELEMENTS (specs)];
      double minima[8] = { 0 }, maxima[8] = { 0 };
      g_autofree char *text = build_random_table (spec, random, minima, maxima);
      g_autoptr (WgStudy) study = load_study_from_text ("a.csv", text);

      for (guint i = 0; spec->percentages[i] != NULL; i++)
        {
          g_autofree char *name = g_strndup (spec->percentages[i], strcspn (spec->percentages[i], "["));
          g_autoptr (WgResult) result =
              wg_query_run (&(WgQuery){ .metrics = WG_NAMES (g_strchomp (name)) }, study);

          g_assert_cmpfloat (wg_result_get_value (result, 0, 0), >=, minima[i]);
          g_assert_cmpfloat (wg_result_get_value (result, 0, 0), <=, maxima[i]);
        }
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/profilers/aggregation/defines-ncu-metrics", test_defines_ncu_metrics);
  g_test_add_func ("/profilers/aggregation/defines-rocprof-metrics", test_defines_rocprof_metrics);
  g_test_add_func ("/profilers/aggregation/defines-nvprof-metrics", test_defines_nvprof_metrics);
  g_test_add_func ("/profilers/aggregation/weights-ratio-by-denominator", test_weights_ratio_by_denominator);
  g_test_add_func ("/profilers/aggregation/weights-ratio-by-duration-without-denominator",
                   test_weights_ratio_by_duration_without_denominator);
  g_test_add_func ("/profilers/aggregation/derives-denominator-from-name",
                   test_derives_denominator_from_name);
  g_test_add_func ("/profilers/aggregation/scales-amd-kilobytes", test_scales_amd_kilobytes);
  g_test_add_func ("/profilers/aggregation/distinguishes-letter-case", test_distinguishes_letter_case);
  g_test_add_func ("/profilers/aggregation/displays-nvprof-throughput-as-printed",
                   test_displays_nvprof_throughput_as_printed);
  g_test_add_func ("/profilers/aggregation/percentage-stays-within-range",
                   test_percentage_stays_within_range);
  return g_test_run ();
}
