#include "model/base/error.h"
#include "model/base/statistics.h"
#include "tests/model/analysis/input-fragments.h"
#include "tests/support/support.h"

static const char two_lines[] = LINE_STATISTICS_HEADER "a.ptx 1 : 64 640 256 0 0 40 2 0 0\n"
                                                       "a.ptx 2 : 64 128 0 10 2 0 0 0 1\n";

static double
query_total (const WgStudy *study, const char *metric, WgAggregationMode aggregation_mode)
{
  g_autoptr (WgResult) result =
      wg_query_run (&(WgQuery){ .metrics = WG_NAMES (metric), .aggregation_mode = aggregation_mode }, study);

  return wg_result_get_value (result, 0, 0);
}

static void
test_derives_ratios_from_line_statistics (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("lines.txt", two_lines);
  const char *ratios =
      "cycles_per_instruction,transactions_per_access,dram_bytes_per_access,bank_conflict_ways,extra_shared_passes,threads_per_access,splits_per_warp";

  assert_query_result (study, "line", ratios, "", "1,10,20,128,,0,32,0\n2,2,,,5,8,32,0.5\n");
  assert_query_result (study, "", ratios, "", "6,20,128,5,8,32,0.25\n");
}

static void
test_derives_metrics_from_simulator_log (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("run.log", "-gpgpu_clock_domains 1000:1000:1000:1000 # MHz\n"
                                       "kernel_name = demo\n"
                                       "gpu_sim_cycle = 500000000\n"
                                       "gpu_sim_insn = 48\n"
                                       "gpgpu_n_tot_w_icount = 2\n"
                                       "total dram reads = 30\n"
                                       "total dram writes = 10\n");

  assert_query_result (study, "", "simd_efficiency,dram_bandwidth", "", "75,2560\n");
}

/* copy_bandwidth excludes the duration of the kernel. */
static void
test_derives_metrics_from_profiler_log (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "profile.log", "# CUDA_PROFILE_LOG_VERSION 2.0\n"
                     "# CUDA_PROFILE_CSV 1\n"
                     "method,gputime,memTransferSize,branch,divergent_branch,gld_coherent,gld_incoherent\n"
                     "memcpyHtoD,500000,1000\n"
                     "demo,250000,,40,10,1,3\n");

  assert_query_result (study, "", "copy_bandwidth,divergent_branch_share,uncoalesced_load_share", "",
                       "2000,25,75\n");
}

static void
test_rate_bounds_are_wilson_intervals (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("runs.csv", "bit,outcome\n1,SDC\n1,Masked\n1,DUE\n1,Masked\n2,Uncategorized\n");

  assert_query_result (study, "bit", "rated_injections,sdc_rate,unacceptable_rate_low", "",
                       "1,4,25,0\n2,0,,\n");
  g_assert_cmpfloat (query_total (study, "sdc_rate_low", WG_AGGREGATION_MODE_DEFAULT), ==,
                     100 * wg_compute_wilson_interval (1, 4).low);
  g_assert_cmpfloat (query_total (study, "failure_rate_high", WG_AGGREGATION_MODE_PER_LAUNCH), ==,
                     100 * wg_compute_wilson_interval (2, 4).high);
}

/* Line 5 has 100 executions and an SDC rate of 50%. Line 6 has 900 executions and no SDCs. */
static WgStudy *
load_campaign (guint n_rare_line_faults, guint n_common_line_faults)
{
  g_autoptr (GString) runs = g_string_new ("kernel,line,opcode,register,outcome\n");
  g_autofree char *ptx = write_scratch_file ("demo.ptx", PTX ("mov.u32 %r1, 0;\nadd.s32 %r2, %r1, 1;\n"));
  g_autofree char *lines =
      write_scratch_file ("lines.txt", LINE_STATISTICS_HEADER "demo.ptx 5 : 100 1 0 0 0 0 0 0 0\n"
                                                              "demo.ptx 6 : 900 1 0 0 0 0 0 0 0\n");
  g_autofree char *campaign = NULL;

  for (guint i = 0; i < n_rare_line_faults; i++)
    g_string_append_printf (runs, "demo,5,mov,%%r1,%s\n", i % 2 == 0 ? "SDC" : "Masked");
  for (guint i = 0; i < n_common_line_faults; i++)
    g_string_append (runs, "demo,6,add,%r2,Masked\n");
  campaign = write_scratch_file ("runs.csv", runs->str);
  return try_load_study (WG_NAMES (ptx, lines, campaign), NULL);
}

static void
test_rates_are_weighted_by_execution_count (void)
{
  g_autoptr (WgStudy) study = load_campaign (10, 10);
  double effective_sample_size = 1000.0 * 1000 / (10 * 10 * 10 + 10 * 90 * 90);

  assert_query_result (study, "", "sdc_rate,weighted_sdc_rate,weighted_masked_rate", "", "25,5,95\n");
  assert_query_result (study, "line", "weighted_sdc_rate,effective_injections", "", "5,50,10\n6,0,10\n");
  g_assert_cmpfloat (query_total (study, "effective_injections", WG_AGGREGATION_MODE_PER_LAUNCH), ==,
                     effective_sample_size);
  g_assert_cmpfloat_with_epsilon (
      query_total (study, "weighted_sdc_rate_high", WG_AGGREGATION_MODE_DEFAULT),
      100 * wg_compute_wilson_interval (0.05 * effective_sample_size, effective_sample_size).high, 1e-9);
  g_assert_true (has_study_note (study, "sampled lines uniformly"));
}

static void
test_no_weights_for_sampled_executions (void)
{
  g_autoptr (WgStudy) study = load_campaign (4, 30);
  g_autoptr (WgStudy) sample = load_sample_study ();

  g_assert_null (wg_study_find_metric (study, "weighted_sdc_rate"));
  g_assert_null (wg_study_find_metric (sample, "weighted_sdc_rate"));
}

static void
assert_formula_is_rejected (const WgStudy *study, const char *name, const char *text, const char *reason)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (wg_study_check_formula (study, name, text, &error));
  g_assert_error (error, WG_ERROR, WG_ERROR_USAGE);
  g_assert_nonnull (strstr (error->message, reason));
}

static void
test_user_formula_is_evaluated_and_validated (void)
{
  g_autoptr (WgStudy) original = load_study_from_text ("lines.txt", two_lines);
  g_autoptr (WgStudy) with_root =
      wg_study_copy_with_setting (original, WG_SETTING_FORMULA, "my root", "sqrt (count) + 1");
  g_autoptr (WgStudy) study =
      wg_study_copy_with_setting (with_root, WG_SETTING_FORMULA, "twice", "2 * [my root]");

  assert_query_result (study, "line", "my root,twice", "", "1,9,18\n2,9,18\n");
  g_assert_true (wg_study_check_formula (study, "twice", "[my root] + latency", NULL));
  assert_formula_is_rejected (study, "latency", "count", "already in use");
  assert_formula_is_rejected (study, "kernel", "count", "already in use");
  assert_formula_is_rejected (study, "", "count", "name is empty");
  assert_formula_is_rejected (study, "x", "count / latencies", "Unknown metric “latencies”");
  assert_formula_is_rejected (study, "x", "1 + 2", "references no metric");
  assert_formula_is_rejected (study, "x", "wilson_low (count)", "takes 2 arguments");
  assert_formula_is_rejected (study, "x", "sqrt (count", "Unexpected end");
  assert_formula_is_rejected (study, "my root", "twice", "not defined before it");
  assert_formula_is_rejected (study, "twice", "twice + 1", "not defined before it");
}

static void
test_derives_metrics_from_uppercase_headers (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("profile.csv", "METHOD,GPUTIME,BRANCH,DIVERGENT_BRANCH,SIZE\nscale,4,200,50,7\n");

  assert_query_result (study, "", "divergent_branch_share,BRANCH", "", "25,200\n");
  g_assert_null (wg_study_find_metric (study, "copied_bytes"));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/derived/derives-metrics-from-uppercase-headers",
                   test_derives_metrics_from_uppercase_headers);
  g_test_add_func ("/derived/derives-ratios-from-line-statistics", test_derives_ratios_from_line_statistics);
  g_test_add_func ("/derived/derives-metrics-from-simulator-log", test_derives_metrics_from_simulator_log);
  g_test_add_func ("/derived/derives-metrics-from-profiler-log", test_derives_metrics_from_profiler_log);
  g_test_add_func ("/derived/rate-bounds-are-wilson-intervals", test_rate_bounds_are_wilson_intervals);
  g_test_add_func ("/derived/rates-are-weighted-by-execution-count",
                   test_rates_are_weighted_by_execution_count);
  g_test_add_func ("/derived/no-weights-for-sampled-executions", test_no_weights_for_sampled_executions);
  g_test_add_func ("/derived/user-formula-is-evaluated-and-validated",
                   test_user_formula_is_evaluated_and_validated);
  return g_test_run ();
}
