/* Tests profiler tables that a tool's options or a user's edits have changed. */
#include "model/base/error.h"
#include "tests/support/support.h"

#define NSYS_HEADER "Time (%),Total Time (s),Instances,Avg (s),Name\n"
#define RAW_HEADER "ID,Kernel Name,Context,Stream,gpu__time_duration.sum,sm__inst_executed.sum"
#define RAW_UNITS "\n,,,,ns,inst\n"
#define ROCPROF_HEADER "Index,KernelName,gpu-id,grd,SQ_WAVES,BeginNs,EndNs\n"
#define SECTION                                                                                              \
  "    Section: GPU Speed Of Light Throughput\n    ----------- ----------- ------------\n"                   \
  "    Metric Name Metric Unit Metric Value\n    ----------- ----------- ------------\n"                     \
  "    Duration             ms         2.50\n    ----------- ----------- ------------\n"

typedef struct
{
  const char *text, *group_by, *metrics, *expected;
  const char *note; /* NULL if the file has no notes */
} TableCase;

static void
assert_tables (const TableCase *cases, gsize n_cases)
{
  for (gsize i = 0; i < n_cases; i++)
    {
      g_autoptr (WgStudy) study = load_study_from_text ("a.csv", cases[i].text);

      assert_query_result (study, cases[i].group_by, cases[i].metrics, "", cases[i].expected);
      g_assert_true (cases[i].note != NULL ? has_study_note (study, cases[i].note) : study->notes->len == 0);
    }
}

static void
test_keeps_record_with_invalid_cell (void)
{
  static const TableCase cases[] = {
    { RAW_HEADER RAW_UNITS "0,k,1,7,1000,no data\n1,k,1,7,1000,12\n", "",
      "launches,duration,sm__inst_executed.sum", "2,2e-06,12\n" },
    { RAW_HEADER RAW_UNITS "0,k,1,7,1000,#REF!\n1,k,1,x,1000,12\n", "",
      "launches,duration,sm__inst_executed.sum", "2,2e-06,12\n", "“#REF!” is not a valid number" },
    { "ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n0,k,Duration,us,1\n1,k,Duration,us,?\n2,k,Duration,us,2\n",
      "", "launches,duration", "3,3e-06\n", "A value is missing" },
    { NSYS_HEADER "60,3000,3,1000,a()\n40,2000,2,oops,b()\n", "", "launches,duration", "5,5000\n", "“oops”" },
    { ROCPROF_HEADER "0,k,0,64,1,10,20\n1,k,0,64,x,30,40\n2,k,0,64,2,x,60\n", "",
      "launches,SQ_WAVES,duration", "3,3,2e-08\n", "“x”" },
    { "Dispatch_Id,Agent_Id,Kernel_Name,Counter_Name,Counter_Value\n1,1,k,SQ_WAVES,4\n2,1,k,SQ_WAVES,x\n", "",
      "launches,SQ_WAVES", "2,4\n", "“x”" },
    { "kernel line : count latency\na.ptx 1 : 4 x\na.ptx 2 : 4 9\n", "", "count,latency", "8,9\n", "“x”" },
  };

  assert_tables (cases, G_N_ELEMENTS (cases));
}

/* The table is long enough to be parsed on several threads. */
static void
test_counts_invalid_cells (void)
{
  g_autoptr (GString) text = g_string_new (ROCPROF_HEADER);
  g_autoptr (WgStudy) study = NULL;

  for (guint i = 1; i <= 20000; i++)
    g_string_append_printf (text, "%u,k,0,%s,10,20\n", i, i % 500 == 0 ? "x,x" : "64,1");
  study = load_study_from_text ("a.csv", text->str);

  assert_query_result (study, "", "launches,SQ_WAVES", "", "20000,19960\n");
  g_assert_true (has_study_note (study, "In all, 80 cells"));
}

static void
test_reads_text_column (void)
{
  static const TableCase cases[] = {
    { RAW_HEADER ",Version" RAW_UNITS "0,k,1,7,1000,1,tiled v2\n1,k,1,7,2000,2,plain\n", "Version",
      "duration", "plain,2e-06\ntiled v2,1e-06\n" },
    { "Version," RAW_HEADER "\n,,,,,ns,inst\nv1,0,k,1,7,1000,1\n", "Version", "duration", "v1,1e-06\n" },
  };

  assert_tables (cases, G_N_ELEMENTS (cases));
}

static void
test_reads_second_header (void)
{
  static const TableCase cases[] = {
    { NSYS_HEADER "100,3000,3,1000,a()\nName,Instances,Total Time (us),Time (%)\nb(),2,4,100\n", "run",
      "launches,duration", "a #1,3,3000\na #2,2,4e-06\n" },
    { RAW_HEADER RAW_UNITS "0,k,1,7,1000,1\n" RAW_HEADER "\n,,,,us,inst\n0,k,1,7,2,1\n", "run", "duration",
      "a #1,1e-06\na #2,2e-06\n" },
  };

  assert_tables (cases, G_N_ELEMENTS (cases));
}

static void
test_detects_total_rows_by_content (void)
{
  static const TableCase cases[] = {
    { NSYS_HEADER "60,3000,3,1000,a()\n40,2000,2,1000,b()\n100,5000,5,,Gesamt\n", "", "duration", "5000\n",
      "is a total" },
    { NSYS_HEADER "100,5000,5,1000,TOTAL\n60,3000,3,1000,a()\n40,2000,2,1000,b()\n", "", "duration", "5000\n",
      "is a total" },
    { NSYS_HEADER
      "3,300,3,100,a()\n2,200,2,100,b()\n5,500,5,100,first half\n4,400,1,400,c()\n1,100,1,100,d()\n"
      "5,500,2,250,second half\n10,1000,7,,Total\n",
      "", "launches,duration", "7,1000\n", "3 rows are totals" },
    { NSYS_HEADER "60,3000,3,1000,a()\n40,2000,2,1000,b()\n,5000,,,Total\n", "", "duration", "5000\n",
      "is a total" },
    { NSYS_HEADER "60,3000,3,1000,a()\n40,2000,2,1000,b()\n100,4500,5,900,Total\n", "", "duration", "5000\n",
      "differs from the sum" },
    { NSYS_HEADER "60,6000,3,2000,sum\n40,2000,2,1000,b()\n", "", "duration", "8000\n" },
    { NSYS_HEADER "60,3000,3,1000,sum\n40,2000,2,1000,total\n", "", "duration", "5000\n" },
    { ROCPROF_HEADER "0,a,0,64,1,10,20\n1,b,0,64,1,20,30\n2,total,0,64,2,30,50\n", "", "launches", "3\n" },
  };

  assert_tables (cases, G_N_ELEMENTS (cases));
}

static void
test_reads_sections_without_kernel (void)
{
  static const TableCase cases[] = {
    { SECTION, "", "launches,duration", "1,0.0025\n", "names their kernel" },
    { SECTION SECTION, "", "launches,duration", "2,0.005\n", "names their kernel" },
  };

  assert_tables (cases, G_N_ELEMENTS (cases));
}

static void
test_reads_nsys_options (void)
{
  static const TableCase cases[] = {
    { "Start,Duration,GrdX,Bytes,Throughput,Name\n1,2,,8.000,4.000,[CUDA memcpy HtoD]\n2,1,64,,,k()\n", "",
      "copied_bytes", "8000000\n" },
    { "Start(sec),Duration(nsec),GrdX,Bytes,Thru(MB/s),Name\n1,2,,8,4.000,[CUDA memcpy HtoD]\n2,1,64,,,k()\n",
      "", "copied_bytes", "8\n" },
    { "Start (sec),Duration (ms),GrdX,Bytes (MiB),Throughput (GiB/s),Name\n1,2,,8.000,4.000,[CUDA memcpy HtoD]\n"
      "2,1,64,,,k()\n",
      "", "duration,copied_bytes,Throughput", "0.003,8388608,4294967296\n" },
    { NSYS_HEADER
      "50,5000,2,2500,\"warmup/void fold<(int)4>(float *, int)\"\n"
      "30,3000,1,3000,\"step (1/2)/void fold<(int)4>(float *, int)\"\n20,2000,1,2000,operator/(int)\n",
      "range", "duration", "step (1/2),3000\nwarmup,5000\n,2000\n" },
    { NSYS_HEADER "60,5000,2,2500,a/b/_Z4foldPf\n40,3000,1,3000,c/_Z4foldPf\n", "kernel", "duration",
      "fold,8000\n" },
  };

  assert_tables (cases, G_N_ELEMENTS (cases));
}

static void
test_reads_rocprof_variants (void)
{
  static const TableCase cases[] = {
    { "Guid,Kind,Agent_Id,Graph_Exec_Id,Kernel_Name,Start_Timestamp,End_Timestamp,Duration\n"
      "0a-b,KERNEL_DISPATCH,Agent 2,0,k(),1000,6000,5000\n",
      "", "launches,duration", "1,5e-06\n" },
    { "Index,KernelName,gpu-id,wave_size,sig,obj,DispatchNs,BeginNs,EndNs,CompleteNs,SQ_WAVES\n\n"
      "0,k.kd,2,64,0,1000,6000,0,7\n",
      "", "duration,SQ_WAVES", "5e-06,7\n" },
  };

  assert_tables (cases, G_N_ELEMENTS (cases));
}

static void
test_joins_quoted_header_lines (void)
{
  static const TableCase cases[] = {
    { "Time (%),\"My\nremark\",Total Time (s),Instances,Name\n100,x,3,2,a()\n", "My remark", "duration",
      "x,3\n" },
    { "ID,\"My\nremark\",Kernel Name,Metric Name,Metric Unit,Metric Value\n0,x,k,Duration,us,1\n", "kernel",
      "duration", "k,1e-06\n" },
    { RAW_HEADER ",\"My\nremark\"" RAW_UNITS "0,k,1,7,1000,1,x\n", "My remark", "duration", "x,1e-06\n" },
  };

  assert_tables (cases, G_N_ELEMENTS (cases));
}

static void
test_rejects_edited_short_rows (void)
{
  g_autofree char *path = write_scratch_file (
      "a.csv", "Index,gpu-id,sig,obj,KernelName,BeginNs,EndNs,Remark\n0,2,k.kd,1000,6000,,,slow\n");

  assert_load_fails (path, WG_ERROR_BAD_INPUT, "do not line up with the header");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/profilers/edited-tables/keeps-record-with-invalid-cell",
                   test_keeps_record_with_invalid_cell);
  g_test_add_func ("/profilers/edited-tables/counts-invalid-cells", test_counts_invalid_cells);
  g_test_add_func ("/profilers/edited-tables/reads-text-column", test_reads_text_column);
  g_test_add_func ("/profilers/edited-tables/reads-second-header", test_reads_second_header);
  g_test_add_func ("/profilers/edited-tables/detects-total-rows-by-content",
                   test_detects_total_rows_by_content);
  g_test_add_func ("/profilers/edited-tables/reads-sections-without-kernel",
                   test_reads_sections_without_kernel);
  g_test_add_func ("/profilers/edited-tables/reads-nsys-options", test_reads_nsys_options);
  g_test_add_func ("/profilers/edited-tables/reads-rocprof-variants", test_reads_rocprof_variants);
  g_test_add_func ("/profilers/edited-tables/joins-quoted-header-lines", test_joins_quoted_header_lines);
  g_test_add_func ("/profilers/edited-tables/rejects-edited-short-rows", test_rejects_edited_short_rows);
  return g_test_run ();
}
