/* Tests realistic profiler files: several runs in one file, malformed rows, and files without kernels. */
#include "model/base/error.h"
#include "tests/support/support.h"
#include "tests/support/trace-support.h"

#define APPLICATION_BANNER(expected_command)                                                                 \
  "==1== Profiling application: " expected_command "\n==1== Profiling result:\n"
#define SUMMARY_HEADER "Time(%),Time,Calls,Avg,Min,Max,Name\n"
#define METRICS_HEADER "Device,Kernel,Invocations,Metric Name,Metric Description,Min,Max,Avg\n"
#define TWO_LAUNCHES SUMMARY_HEADER "100%,4s,2,2s,1s,3s,f(int, int)\n"

static void
test_merges_passes_into_one_run (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "log", APPLICATION_BANNER ("./a 1") TWO_LAUNCHES APPLICATION_BANNER ("./a 2") SUMMARY_HEADER
      "100%,9s,3,3s,3s,3s,f(int, int)\n" APPLICATION_BANNER ("./a 1") METRICS_HEADER
      "G (0),f(int),2,inst_executed,I,5,5,5\n");

  assert_query_result (study, "run", "launches,duration,inst_executed", "", "./a 1,2,4,10\n./a 2,3,9,\n");
}

static void
test_repeated_metric_begins_new_run (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("log", TWO_LAUNCHES TWO_LAUNCHES);

  assert_query_result (study, "run,parameters", "duration", "",
                       "log #1,\"(int, int)\",4\nlog #2,\"(int, int)\",4\n");
}

static void
test_reads_per_gpu_summaries (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("log", APPLICATION_BANNER ("./a") "==1== Device \"G (0)\"\n" TWO_LAUNCHES
                                                              "==1== Device \"G (1)\"\n" TWO_LAUNCHES);

  assert_query_result (study, "run,device", "launches,duration", "", "log,G (0),2,4\nlog,G (1),2,4\n");
}

static void
test_trace_replaces_summary (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("log", "Time (%),Total Time (s),Instances,Name\n100,3,2,f\n\n"
                                   "Start (s),Duration (s),GrdX,Name\n5,1,8,f\n7,2,8,f\n");

  assert_query_result (study, "run", "records,launches,duration", "", "log,2,2,3\n");
  g_assert_true (has_study_note (study, "log:1: This summary is ignored"));
}

static void
test_numbers_duplicate_kernel_names (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "log", METRICS_HEADER
      "G (0),f(int),1,inst_executed,I,1,1,1\nG (0),g(),1,inst_executed,I,2,2,2\n"
      "G (0),f(int),1,ipc,I,0.5,0.5,0.5\nG (0),f(int),1,inst_executed,I,3,3,3\nG (0),f(int),1,ipc,I,1.5,1.5,1.5\n");

  assert_query_result (study, "kernel", "inst_executed,ipc", "", "f(int) #1,1,0.5\nf(int) #2,3,1.5\ng,2,\n");
}

static void
test_distinguishes_identical_gpus (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("log", METRICS_HEADER "G (0),f,1,ipc,I,1,1,1\nG (1),f,1,ipc,I,2,2,2\n");

  assert_query_result (study, "kernel,device", "ipc", "", "f,G (0),1\nf,G (1),2\n");
}

static void
test_reads_spreadsheet_export (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "log", "My results;;;\n==1== Profiling result:;;;\n"
             "TIME(%);TIME;CALLS;NAME\nshare;in all;;\n%;ms;;\n;;;\n99,5;1,250;2;f(int, int)\n");

  assert_query_result (study, "kernel", "launches,duration", "", "f,2,0.00125\n");
}

static void
test_ignores_api_calls_in_trace (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "log", "Start,Duration,Grid X,Name\ns,s,,\n1,5,,cudaMalloc\n7,2,4,cube(int) [9]\n");

  assert_query_result (study, "kernel", "start,duration", "", "cube,0,2\n");
}

static void
test_reads_unified_memory_migrations (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "log",
      "Start  Duration  Grid Size  Unified Memory  Name\n"
      "1s  -  -  PC 0x40  [Unified Memory CPU page faults]\n2s  1us  -  4.000000KB  [Unified Memory Memcpy HtoD]\n");

  assert_query_result (study, "record,kind", "duration,Size", "", "1,copy,,\n2,copy,1e-06,4096\n");
}

static void
test_ignores_api_calls_in_summary (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "log", "Time (%),Total Time (s),Instances,Category,Operation\n"
             "70,7,1,CUDA_API,cudaMalloc\n20,2,1,CUDA_KERNEL,f\n10,1,1,MEMORY_OPER,[CUDA memset]\n");

  assert_query_result (study, "kind", "duration", "", "copy,1\nkernel,2\n");
}

static void
test_handles_user_added_rows_and_columns (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "log", "method,gputime,branch,Remarks\nf,1,10,slow\ng,2,20,\nTotal,3,30,\n,3,30,\n");

  assert_query_result (study, "kernel,Remarks", "branch", "", "f,slow,10\ng,,20\n");
  g_assert_true (has_study_note (study, "1 row is a total"));
  g_assert_true (has_study_note (study, "log:5: Skipped"));
}

static void
test_rejects_rounded_timestamps (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("a", "KernelName,gpu-id,BeginNs,EndNs,DurationNs\nf,0,3.6E+15,3.6E+15,5\n");
  g_autofree char *path = write_scratch_file ("b", "KernelName,gpu-id,BeginNs,EndNs\nf,0,3.6E+15,3.6E+15\n");

  assert_query_result (study, "kernel", "start,duration", "", "f,,5e-09\n");
  assert_load_fails (path, WG_ERROR_BAD_INPUT, "b:2: No record can be read, because the timestamp “3.6E+15”");
}

static void
test_skips_malformed_rows (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "log", TWO_LAUNCHES "Result = PASS\n10%,oops,1,1s,1s,1s,g\n10%,1s,1,1s,1s,1s,h\n10%,1s,1,1");

  assert_query_result (study, "kernel", "duration", "", "f,4\ng,\nh,1\n");
  g_assert_cmpuint (study->notes->len, ==, 2);
  g_assert_true (has_study_note (study, "log:4: A value is missing, because the Time “oops”"));
  g_assert_true (has_study_note (study, "log:6: Skipped, because the row has 4 of 7 cells"));
}

static void
test_reports_truncated_value (void)
{
  g_autoptr (WgStudy) missing_unit = load_study_from_text (
      "a", METRICS_HEADER "G,f,1,ipc,I,1,1,1\nG,f,1,gld_throughput,I,2.5GB/s,2.5GB/s,2.5");
  g_autoptr (WgStudy) unterminated = load_study_from_text ("b", "method,gputime\nf,12");

  g_assert_true (has_study_note (missing_unit, "a:3: Skipped"));
  g_assert_true (has_study_note (unterminated, "b:2: The last line has no line break"));
}

static void
test_rejects_times_without_unit (void)
{
  g_autofree char *path = write_scratch_file ("log", "\n" SUMMARY_HEADER "100,4,2,2,1,3,f\n");

  assert_load_fails (path, WG_ERROR_BAD_INPUT, "log:2: The times have no unit");
}

static void
test_pivots_large_table (void)
{
  g_autoptr (GString) text = g_string_new (METRICS_HEADER);
  g_autoptr (WgStudy) study = NULL;

  for (guint i = 0; i < 30000; i++)
    g_string_append_printf (text, "G,k<%u>,2,inst_%u,I,0,%u,%u\n", i / 3, i % 3, 2 * i, i);
  study = load_study_from_text ("log", g_string_append (text, TWO_LAUNCHES)->str);
  assert_query_result (study, "template", "records,inst_1", "template=k", "k,10000,299990000\n");
  assert_query_result (study, "template", "duration", "template=f", "f,4\n");
}

static void
test_no_kernels_adds_note (void)
{
  static const char *const profiles[][2] = {
    { APPLICATION_BANNER ("./a") "No kernels were profiled.\n", "nvprof profile lists no kernel" },
    { SUMMARY_HEADER "100%,1s,1,1s,1s,1s,cudaMalloc\n", "nvprof profile lists no kernel" },
    { "# CUDA_PROFILE_LOG_VERSION 2.0\nmethod,gputime\nmemcpyHtoD,3\n",
      "command-line profiler lists no kernel" },
    { "Time (%),Total Time (ns),Num Calls,Name\n100,5,1,poll\n", "nsys stats --report" },
    { "Time(%)  Time (ns)  Calls  Name\n-------  ---------  -----  ----\n  100.0          5      1  poll\n",
      "nsys stats --report" },
    { "Name,Calls,TotalDurationNs\nhipMalloc,1,5\n", "kernel_stats.csv" },
    { "Domain,Function,Correlation_Id,Start_Timestamp,End_Timestamp\n", "kernel_trace.csv" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (profiles); i++)
    {
      g_autoptr (WgStudy) study = load_study_from_text ("log", profiles[i][0]);

      g_assert_true (has_study_note (study, profiles[i][1]));
    }
}

static void
test_rejects_nvprof_database (void)
{
  g_autofree char *path = write_scratch_database ("a", "CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (x)");

  assert_load_fails (path, WG_ERROR_NO_RESULTS, "nvprof --import-profile 'a'");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/files/merges-passes-into-one-run", test_merges_passes_into_one_run);
  g_test_add_func ("/files/repeated-metric-begins-new-run", test_repeated_metric_begins_new_run);
  g_test_add_func ("/files/reads-per-gpu-summaries", test_reads_per_gpu_summaries);
  g_test_add_func ("/files/trace-replaces-summary", test_trace_replaces_summary);
  g_test_add_func ("/files/numbers-duplicate-kernel-names", test_numbers_duplicate_kernel_names);
  g_test_add_func ("/files/distinguishes-identical-gpus", test_distinguishes_identical_gpus);
  g_test_add_func ("/files/reads-spreadsheet-export", test_reads_spreadsheet_export);
  g_test_add_func ("/files/ignores-api-calls-in-trace", test_ignores_api_calls_in_trace);
  g_test_add_func ("/files/reads-unified-memory-migrations", test_reads_unified_memory_migrations);
  g_test_add_func ("/files/ignores-api-calls-in-summary", test_ignores_api_calls_in_summary);
  g_test_add_func ("/files/handles-user-added-rows-and-columns", test_handles_user_added_rows_and_columns);
  g_test_add_func ("/files/rejects-rounded-timestamps", test_rejects_rounded_timestamps);
  g_test_add_func ("/files/skips-malformed-rows", test_skips_malformed_rows);
  g_test_add_func ("/files/reports-truncated-value", test_reports_truncated_value);
  g_test_add_func ("/files/rejects-times-without-unit", test_rejects_times_without_unit);
  g_test_add_func ("/files/pivots-large-table", test_pivots_large_table);
  g_test_add_func ("/files/no-kernels-adds-note", test_no_kernels_adds_note);
  g_test_add_func ("/files/rejects-nvprof-database", test_rejects_nvprof_database);
  return g_test_run ();
}
