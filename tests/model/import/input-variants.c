/* Tests input files that are concatenated, lack columns, or contain color codes or variant names, and studies
 * that combine several tools. */
#include "model/base/error.h"
#include "model/base/input-limits.h"
#include "tests/support/support.h"

#define NVPROF "==1== Profiling result:\n\"Time(%)\",\"Time\",\"Calls\",\"Name\"\n%,ms,,\n100,4,2,\"old()\"\n"
#define SOURCE_HEADER                                                                                        \
  "\"Line No\",\"Source\",\"Address\",\"Source\",\"%s\"\n\"7\",\"x = 1;\",\"-\",\"-\",\"3\"\n"
#define DISPATCH "Index,KernelName,gpu-id,DurationNs,%s\n0,blur,0,1000000000,%d\n"

static char *
read_fixture (const char *name)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (get_fixture_path (name), &text, NULL, NULL));
  return text;
}

static void
test_reads_concatenated_output_of_two_tools (void)
{
  for (const char *const *name =
           WG_NAMES ("ncu/details.csv", "ncu/details.txt", "ncu/raw.csv", "ncu/source-sass.csv");
       *name != NULL; name++)
    {
      g_autofree char *page = read_fixture (*name);
      g_autofree char *page_first = g_strconcat (page, NVPROF, NULL);
      g_autofree char *page_last = g_strconcat (NVPROF, page, NULL);
      g_autoptr (WgStudy) single_tool_study = load_study_from_text ("alone.txt", page);

      for (const char *const *text = WG_NAMES (page_first, page_last); *text != NULL; text++)
        {
          g_autoptr (WgStudy) study = load_study_from_text ("both.txt", *text);

          assert_query_result (study, "", "launches,duration", "kernel=old", "2,0.004\n");
          g_assert_cmpuint (wg_file_count_records (wg_study_get_file (study, 0)), ==,
                            wg_file_count_records (wg_study_get_file (single_tool_study, 0)) + 1);
          g_assert_false (has_study_note (study, "Skipped"));
        }
    }
}

static void
test_reports_missing_column (void)
{
  static const char *const cases[][2] = {
    { "Calls,TotalDurationNs,AverageNs,Percentage\n2,4,2,100\n", "“Name”" },
    { "Index,gpu-id,grd,wgr,BeginNs,EndNs\n0,0,1,1,5,6\n", "“Kernel_Name”" },
    { "Type,Time(%),Time,Avg,Min,Max,Name\nGPU activities,100,1,1,1,1,blur\n", "“Calls”" },
    { "Section Name,Kernel Name,Stream,Metric Name,Metric Unit\nLaunch,blur,7,Duration,us\n",
      "“Metric Value”" },
    { "ID,Kernel Name,Context,Stream,Metric Name,Metric Value\n0,blur,1,7,Duration,5\n", "“Metric Unit”" },
    { "Time (%),Total Time (ns),Instances,Avg (ns)\n100,4,2,2\n", "“Name”" },
    { "Time (%),Total Time (ns),Avg (ns),Name\n100,4,2,blur\n", "“Instances”" },
    { " Time (%)  Total Time (ns)  Instances  Avg (ns)\n    100.0                4          2       2.0\n",
      "“Name”" },
    { "Start (ns),Duration (ns),CorrId,GrdX,GrdY\n1,2,3,4,1\n", "“Name”" },
    { "Agent_Id,Kernel_Id,Correlation_Id,Start_Timestamp,End_Timestamp\n1,2,3,4,5\n", "“Kernel_Name”" },
    { "Dispatch_Id,Agent_Id,Kernel_Name,Counter_Value\n1,2,blur,4\n", "“Counter_Name”" },
    { "Device,Invocations,Metric Name,Min,Max,Avg\nGPU,1,ipc,1,1,1\n", "“Kernel”" },
    { "Device,Context,Stream,Correlation_ID,ipc\nGPU,1,7,2,1\n", "“Kernel”" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = write_scratch_file ("cut.csv", cases[i][0]);

      assert_load_fails (path, WG_ERROR_BAD_INPUT, cases[i][1]);
    }
}

static void
test_rejects_too_many_columns (void)
{
  for (const char *const *header_prefix = WG_NAMES ("bit,outcome", "a,b", "Index,KernelName,gpu-id");
       *header_prefix != NULL; header_prefix++)
    {
      g_autoptr (GString) text = g_string_new (*header_prefix);
      g_autofree char *path = NULL;

      for (guint i = 0; i < WG_MAX_COLUMNS; i++)
        g_string_append_printf (text, ",c%u", i);
      path = write_scratch_file ("wide.csv", g_string_append (text, "\n1,SDC\n")->str);
      assert_load_fails (path, WG_ERROR_LIMIT, "more than 8192 columns");
    }
}

static void
test_skips_row_with_different_separator (void)
{
  for (const char *const *text =
           WG_NAMES ("Address,Source,Instructions Executed\n0x10,NOP,1\n0x20;EXIT;2\n",
                     "ID,Kernel Name,Context,gpu__time_duration.sum\n,,,us\n0,blur,1,5\n1;blur;1;5\n",
                     "Name,Calls,TotalDurationNs\nblur,1,5\nsort\t1\t5\n");
       *text != NULL; text++)
    {
      g_autoptr (WgStudy) study = load_study_from_text ("mixed.csv", *text);

      assert_query_result (study, "", "records", "", "1\n");
      g_assert_true (
          has_study_note (study, "Skipped, because the row and its header have different separators"));
    }
}

static void
test_column_names_are_case_insensitive (void)
{
  g_autofree char *dispatches = g_strdup_printf (DISPATCH DISPATCH, "SQ_WAVES", 1, "sq_waves", 2);
  g_autofree char *lines = g_strdup_printf (SOURCE_HEADER ",,0x10,NOP,3\n" SOURCE_HEADER ",,0x20,EXIT,4\n",
                                            "Instructions Executed", "INSTRUCTIONS EXECUTED");
  g_autoptr (WgStudy) runs = load_study_from_text ("runs.csv", dispatches);
  g_autoptr (WgStudy) source = load_study_from_text ("source.csv", lines);

  assert_query_result (runs, "run", "SQ_WAVES", "", "runs #1,1\nruns #2,2\n");
  assert_query_result (source, "", "Instructions Executed", "", "7\n");
}

static void
test_sums_host_and_device_launches (void)
{
  for (
      const char *const *text = WG_NAMES (
          "           Type  Time(%)      Time  Calls (host)  Calls (device)       Avg  Name\n"
          "GPU activities:   80.00%  8.0000ms             1               3  2.0000ms  split(int*, int)\n"
          "                  20.00%  2.0000ms             2               -  1.0000ms  [CUDA memset]\n"
          "     API calls:  100.00%  9.0000ms             1               -  9.0000ms  cudaMalloc\n",
          "Time(%),Time,Calls (host),Calls (device),Name\n%,ms,,,\n80,8,1,3,\"split(int*, int)\"\n20,2,2,,[CUDA memset]\n");
      *text != NULL; text++)
    {
      g_autoptr (WgStudy) study = load_study_from_text ("nested.txt", *text);

      assert_query_result (study, "kernel", "launches,duration", "",
                           "[CUDA memset],2,0.002\nsplit,4,0.008\n");
    }
}

/* The text is long enough for some escape sequences to span chunk boundaries. */
static void
test_strips_ansi_escape_sequences (void)
{
  g_autoptr (GString) text = g_string_new ("\033[1m Time (%)  Total Time (ns)  Instances  Name\033[0m\n"
                                           " --------  ---------------  ---------  ----\n");
  g_autoptr (WgStudy) study = NULL;

  for (guint i = 0; i < 20000; i++)
    g_string_append (
        text, "\033[38;5;208m\033[K      1.0             \033[1;32m1000\033[0m          1  blur\033[0m\n");
  study = load_study_from_text ("coloured.txt", text->str);
  assert_query_result (study, "template", "launches,duration", "", "blur,20000,0.02\n");
}

static void
test_cumulative_mean_uses_last_value (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "run.log", "gpu_sim_cycle = 5\naveragemflatency = 200\ngpu_sim_cycle = 6\naveragemflatency = 300\n");

  assert_query_result (study, "record", "averagemflatency (whole run)", "", "1,300\n2,300\n");
}

static void
test_ambiguous_ptx_is_not_linked (void)
{
  const char *lines = "kernel line : count latency\n_1.ptx 5 : 1 2\n";
  g_autoptr (WgStudy) unambiguous = NULL;
  g_autoptr (WgStudy) ambiguous = NULL;

  g_free (write_scratch_file ("_cuobjdump_2.ptx", ".version 3.0\n.target sm_20\n.entry two\n{\nret;\n}\n"));
  g_free (write_scratch_file ("_cuobjdump_1.ptx", ".version 3.0\n.target sm_20\n.entry one\n{\n\nret;\n}\n"));
  unambiguous = load_study_from_text ("lines.txt", lines);
  g_free (
      write_scratch_file ("_cuobjdump_3.ptx", ".version 3.0\n.target sm_20\n.entry three\n{\nexit;\n}\n"));
  ambiguous = load_study_from_text ("lines.txt", lines);

  assert_query_result (unambiguous, "kernel", "count", "", "two,1\n");
  assert_query_result (ambiguous, "kernel", "count", "", ",1\n");
  g_assert_true (has_study_note (ambiguous, "whether it is _cuobjdump_2.ptx or _cuobjdump_3.ptx"));
}

static void
test_formula_with_missing_operand_is_disabled (void)
{
  g_autoptr (WgStudy) original = load_study_from_text ("profile.csv", NVPROF);
  g_autoptr (WgStudy) study =
      wg_study_copy_with_setting (original, WG_SETTING_FORMULA, "mine", "2 * latency");

  g_assert_null (wg_study_find_metric (study, "mine"));
  g_assert_true (has_study_note (study, "The formula “mine” is ignored. Unknown metric “latency”"));
}

static void
test_derives_bandwidth_for_each_tool (void)
{
  g_autofree char *amd = write_scratch_file (
      "amd.csv", "KernelName,gpu-id,DurationNs,FETCH_SIZE,WRITE_SIZE\nblur,0,1000000000,1,2\n");
  g_autofree char *ncu = write_scratch_file (
      "ncu.csv", "ID,Kernel Name,gpu__time_duration.sum,dram__bytes.sum\n,,s,byte\n0,blur,2,100\n");
  g_autoptr (WgStudy) study = try_load_study (WG_NAMES (amd, ncu), NULL);

  assert_query_result (study, "run", "dram_bandwidth", "", "amd,3072\nncu,50\n");
}

static void
test_ignores_unknown_result_section (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "profile.csv", NVPROF "==1== OpenMP result:\nTime(%),Time,Calls,Name\n%,ms,,\n100,9,1,omp_parallel\n");

  assert_query_result (study, "kernel", "launches", "", "old,2\n");
}

static void
test_accepts_counts_with_decimal_point (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "details.tsv", "App\tIGID\tInjection Model\tDUE: Timeout\nblur\tgp\tZERO_VALUE\t7.0\n");

  assert_query_result (study, "app", "due", "", "blur,7\n");
}

static void
test_reports_non_numeric_bit_column (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("runs.csv", "bit,outcome\nten,SDC\n");

  assert_query_result (study, "bit", "sdc", "", ",1\n");
  g_assert_true (has_study_note (study, "The column “bit” is not mapped"));
}

static void
test_derives_outcomes_from_flag_columns (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("campaigns/gpufi-results.csv"));
  g_autoptr (WgStudy) decimal_flags_study =
      load_study_from_text ("results.csv", "success,same_cycles,failed\n0.0,1.0,1.0\n");

  assert_query_result (study, "", "masked,sdc,due", "", "2,1,1\n");
  assert_query_result (decimal_flags_study, "", "masked,sdc,due", "", "0,1,0\n");
}

static void
test_reports_tables_without_kernels (void)
{
  for (const char *const *text =
           WG_NAMES ("Time (%),Total Time (ns),Instances,Avg (ns),Style,Range\n100,4,2,2,PushPop,step\n",
                     "Time (%),Total Time (ns),Num Calls,Avg (ns),Name\n100,4,2,2,poll\n",
                     "Time (%),Total Time (ns),Count,Avg (ns),Operation\n100,4,2,2,[CUDA memset]\n",
                     "Start (ns),Duration (ns),Name,Result,CorrID\n1,2,cudaFree,0,3\n");
       *text != NULL; text++)
    {
      g_autoptr (WgStudy) study = load_study_from_text ("other.csv", *text);

      g_assert_true (has_study_note (study, "lists no kernel"));
    }
}

static void
test_detects_campaign_with_profiler_columns (void)
{
  for (const char *const *text =
           WG_NAMES ("ID,Kernel Name,Context,Duration,outcome\n0,blur,1,1.5,SDC\n1,blur,1,2.5,Masked\n",
                     "Kernel_Name,gpu-id,Duration,Outcome\nblur,0,1.5,SDC\nblur,0,2.5,Masked\n",
                     "ID,Kernel Name,Stream,Grid Size,Result\n0,blur,7,4,SDC\n1,blur,7,4,Masked\n",
                     "Kernel Name,Instructions Executed,Line No,Masked,SDC\nblur,64,3,1,1\n");
       *text != NULL; text++)
    {
      g_autoptr (WgStudy) study = load_study_from_text ("runs.csv", *text);

      assert_query_result (study, "kernel", "masked,sdc", "", "blur,1,1\n");
    }
}

static void
test_accepts_unit_variants (void)
{
  g_autoptr (WgStudy) raw = load_study_from_text (
      "raw.csv", "ID,Kernel Name,gpu__time_duration.sum\n,kernel,time\n,,us\n0,blur,5\n");
  g_autoptr (WgStudy) trace = load_study_from_text (
      "trace.csv", "START (NS),DURATION (NS),GRDX,THROUGHPUT (MBPS),NAME\n1,2,,3,[CUDA memset]\n");

  assert_query_result (raw, "", "duration", "", "5e-06\n");
  assert_query_result (trace, "", "Throughput", "", "3000000\n");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/readers/input-variants/reads-concatenated-output-of-two-tools",
                   test_reads_concatenated_output_of_two_tools);
  g_test_add_func ("/readers/input-variants/reports-missing-column", test_reports_missing_column);
  g_test_add_func ("/readers/input-variants/rejects-too-many-columns", test_rejects_too_many_columns);
  g_test_add_func ("/readers/input-variants/skips-row-with-different-separator",
                   test_skips_row_with_different_separator);
  g_test_add_func ("/readers/input-variants/column-names-are-case-insensitive",
                   test_column_names_are_case_insensitive);
  g_test_add_func ("/readers/input-variants/sums-host-and-device-launches",
                   test_sums_host_and_device_launches);
  g_test_add_func ("/readers/input-variants/strips-ansi-escape-sequences", test_strips_ansi_escape_sequences);
  g_test_add_func ("/readers/input-variants/cumulative-mean-uses-last-value",
                   test_cumulative_mean_uses_last_value);
  g_test_add_func ("/readers/input-variants/ambiguous-ptx-is-not-linked", test_ambiguous_ptx_is_not_linked);
  g_test_add_func ("/readers/input-variants/formula-with-missing-operand-is-disabled",
                   test_formula_with_missing_operand_is_disabled);
  g_test_add_func ("/readers/input-variants/derives-bandwidth-for-each-tool",
                   test_derives_bandwidth_for_each_tool);
  g_test_add_func ("/readers/input-variants/ignores-unknown-result-section",
                   test_ignores_unknown_result_section);
  g_test_add_func ("/readers/input-variants/accepts-counts-with-decimal-point",
                   test_accepts_counts_with_decimal_point);
  g_test_add_func ("/readers/input-variants/reports-non-numeric-bit-column",
                   test_reports_non_numeric_bit_column);
  g_test_add_func ("/readers/input-variants/derives-outcomes-from-flag-columns",
                   test_derives_outcomes_from_flag_columns);
  g_test_add_func ("/readers/input-variants/reports-tables-without-kernels",
                   test_reports_tables_without_kernels);
  g_test_add_func ("/readers/input-variants/detects-campaign-with-profiler-columns",
                   test_detects_campaign_with_profiler_columns);
  g_test_add_func ("/readers/input-variants/accepts-unit-variants", test_accepts_unit_variants);
  return g_test_run ();
}
