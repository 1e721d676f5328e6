/* Checks the exact values of the fixture of each format, which must be equal in its CSV and text variants. */
#include "tests/support/support.h"

typedef struct
{
  const char *const *files;
  const char *format, *group_by, *metrics, *expected_csv;
} FormatCase;

static const FormatCase cases[] = {
  { WG_NAMES ("cuda-log.csv"), "cuda-log", "record,kernel,kind,device,stream",
    "start,gputime,memTransferSize,blockSizeX,branch",
    "1,memcpyHtoD,copy,Example GPU,1,0,1.05e-05,4096,,\n"
    "2,\"scale<float, 4>\",kernel,Example GPU,1,1e-05,3.25e-06,,128,40\n"
    "3,\"scale<float, 4>\",kernel,Example GPU,2,2e-05,3.75e-06,,128,60\n"
    "4,clear,kernel,Example GPU,2,3e-05,1e-06,,64,0\n" },
  { WG_NAMES ("opencl-log.txt"), "cuda-log", "kernel,kind,device",
    "launches,duration,gridSizeX,gridSizeY,occupancy,memTransferSize",
    "blur,kernel,Example GPU,2,0.0002,8,2,0.75,\n"
    "memcpyHtoDasync,copy,Example GPU,1,8e-06,,,,512\n" },
  { WG_NAMES ("nvprof-summary.csv", "nvprof-summary.txt", "nvprof-summary-old.txt"), "nvprof-summary",
    "kernel,kind", "launches,duration,Avg,Min,Max",
    "[CUDA memcpy HtoD],copy,1,0.001,0.001,0.001,0.001\n"
    "\"scale<float, 4>\",kernel,2,0.004,0.002,0.0009,0.0031\n" },
  { WG_NAMES ("nvprof-trace.csv", "nvprof-trace.txt"), "nvprof-trace", "symbol,device,stream",
    "start,duration,Grid Y,Block X,Static SMem,Size,Throughput",
    "[CUDA memcpy HtoD],Example GPU,7,0,0.001,,,,2097152,2147483648\n"
    "\"void scale<float, int=4>(float*)\",Example GPU,7,0.0015,2e-05,2,128,1536,,\n"
    "\"void scale<float, int=4>(float*)\",Example GPU,8,0.0016,3e-05,2,128,1536,,\n" },
  { WG_NAMES ("nvprof-metrics.csv", "nvprof-metrics.txt"), "nvprof-events", "kernel,device",
    "launches,warps_launched,gld_throughput,dram_utilization,gld_transactions",
    "clear,Example GPU,1,4,,0,7\n"
    "\"scale<float, 4>\",Example GPU,2,23,1073741824,2,300\n" },
  { WG_NAMES ("nvprof-launch-metrics.csv", "nvprof-launch-metrics.txt"), "nvprof-launch-metrics",
    "record,kernel", "gld_throughput,inst_executed,dram_utilization",
    "1,clear,1610612736,,1\n"
    "2,clear,536870912,320,8\n" },
  { WG_NAMES ("nsys-summary.csv", "nsys-summary.txt"), "nsys-summary", "kernel", "launches,duration,Min,Max",
    "clear,1000,0.001,1e-06,1e-06\n"
    "\"scale<float, 4>\",2,0.004,0.0009,0.0031\n" },
  { WG_NAMES ("nsys-trace.csv", "nsys-trace.txt"), "nsys-trace", "kind,device,stream",
    "start,duration,GrdX,Bytes,Throughput",
    "copy,Example GPU,7,0,2e-06,,4000,2000000000\n"
    "kernel,Example GPU,8,3e-06,1.5e-06,64,,\n" },
  { WG_NAMES ("rocprof-results.csv"), "rocprof-trace", "kind,stream",
    "launches,start,duration,Workgroups,FETCH_SIZE,GPUBusy",
    "kernel,0,1,0,1.001e-06,1,1024,100\n"
    "kernel,1,2,1e-05,4e-06,4,4096,80\n" },
  { WG_NAMES ("rocprof-stats.csv"), "rocprof-stats", "kernel", "launches,duration,Min,Max",
    "clear,1000,0.001,1e-06,1e-06\n"
    "\"scale<float, 4>\",2,0.004,0.0009,0.0031\n" },
  { WG_NAMES ("rocprofv3-trace.csv"), "rocprof-trace", "template,device,stream", "start,duration,Workgroups",
    "clear,Agent 2,3,4e-06,5e-07,10\n"
    "scale,Agent 2,0,0,2e-06,8\n" },
  { WG_NAMES ("rocprofv3-counters.csv"), "rocprof-counters", "record,kernel",
    "start,duration,Workgroups,SQ_WAVES,FETCH_SIZE",
    "1,clear,0,2e-06,10,10,2560\n"
    "2,clear,4e-06,3e-06,20,20,5120\n" },
};

static void
assert_study_matches (const FormatCase *format_case, const WgStudy *study)
{
  g_assert_cmpstr (wg_study_get_file (study, 0)->format, ==, format_case->format);
  g_assert_cmpuint (study->runs->len, ==, 1);
  g_assert_cmpuint (study->notes->len, ==, 0);
  assert_query_result (study, format_case->group_by, format_case->metrics, "", format_case->expected_csv);
}

static char *
read_fixture (const char *name)
{
  g_autofree char *path = g_build_filename ("profilers", name, NULL);
  char *text = NULL;

  g_assert_true (g_file_get_contents (get_fixture_path (path), &text, NULL, NULL));
  return text;
}

static void
assert_fixture_matches (const FormatCase *format_case, const char *name, const char *line_break)
{
  g_autofree char *original = read_fixture (name);
  g_autoptr (GString) text = g_string_new (original);
  g_autoptr (WgStudy) study = NULL;

  g_test_message ("%s", name);
  g_string_replace (text, "\n", line_break, 0);
  study = load_study_from_text (name, text->str);
  assert_study_matches (format_case, study);
}

static void
test_reads_exact_values (gconstpointer data)
{
  const FormatCase *format_case = data;

  for (const char *const *name = format_case->files; *name != NULL; name++)
    {
      assert_fixture_matches (format_case, *name, "\n");
      assert_fixture_matches (format_case, *name, "\r\n\r\n");
      if (g_str_has_suffix (*name, ".csv"))
        assert_fixture_matches (format_case, *name, ",,\n");
      if (wg_text_matches_any_glob (*name, WG_NAMES ("nvprof*.csv", "*-log.*")))
        assert_fixture_matches (format_case, *name, " ");
    }
}

static void
test_kernel_names_match_across_profilers (void)
{
  g_autoptr (WgStudy) study = try_load_study (WG_NAMES (get_fixture_path ("profilers")), NULL);

  assert_query_result (study, "kernel", "", "template=scale", "\"scale<float, 4>\"\n");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/formats/", cases[i].files[0], NULL);

      g_test_add_data_func (path, &cases[i], test_reads_exact_values);
    }
  g_test_add_func ("/formats/kernel-names-match-across-profilers", test_kernel_names_match_across_profilers);
  return g_test_run ();
}
