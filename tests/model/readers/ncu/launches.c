#include "tests/support/support.h"

#define DETAILS_HEADER                                                                                       \
  "\"ID\",\"Kernel Name\",\"CC\",\"Section Name\",\"Metric Name\",\"Metric Unit\",\"Metric Value\"\n"
#define DETAILS_ROW(id, name, unit, value)                                                                   \
  "\"" id "\",\"k\",\"8.6\",\"S\",\"" name "\",\"" unit "\",\"" value "\"\n"
#define DASH_LINE "    -------- ---- ------------\n"
#define TEXT_LAUNCH(value)                                                                                   \
  "  k(int), 2021-Mar-04 05:06:07, Context 1, Stream 7\n    Section: S\n" DASH_LINE                          \
  "    Duration   us " value "\n" DASH_LINE

static void
test_reads_details_page (gconstpointer fixture)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path (fixture));

  assert_query_result (study, "kernel,stream", "launches,duration,Elapsed Cycles,Registers Per Thread", "",
                       "fill,13,1,9.92e-07,,24\n\"scale<float, 4>\",7,2,0.002,2000000,16\n");
  assert_query_result (study, "record", "Duration,Memory Throughput (%),Memory Throughput (B/s)", "",
                       "1,0.00025,80,400500000000\n2,0.00175,40,500000000\n3,9.92e-07,2.25,1250000000\n");
  g_assert_null (wg_study_find_metric (study, "Function Cache Configuration"));
  g_assert_cmpuint (study->runs->len, ==, 1);
  g_assert_cmpuint (study->notes->len, ==, 0);
}

static void
test_normalizes_launch_sizes (gconstpointer fixture)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path (fixture));

  assert_query_result (study, "grid,block", "launches", "template=fill", "\"(8, 2, 1)\",\"(128, 1, 1)\",1\n");
}

static void
test_reads_summary (gconstpointer fixture)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path (fixture));
  WgQuery query = { .metrics = WG_NAMES ("duration"), .with_extrema = TRUE };
  g_autoptr (WgResult) result = wg_query_run (&query, study);

  assert_query_result (study, "template,device", "records,launches,duration,Achieved Occupancy", "",
                       "fill,1,1,1,2.5e-06,12.5\nscale,1,1,4,0.0001,60\n");
  g_assert_cmpfloat (result->series[0].minima[0], ==, 2.5e-6);
  g_assert_cmpfloat (result->series[0].maxima[0], ==, 40e-6);
}

static void
test_reads_raw_page (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("ncu/raw.csv"));
  g_autoptr (GPtrArray) dimensions = wg_study_list_dimensions (study, WG_TABLE_ANY);

  assert_query_result (study, "template,device",
                       "gpu__time_duration.sum,dram__bytes.sum,sm__cycles_active.avg,sm__inst_executed.sum",
                       "", "fill,Example GPU,9.92e-07,,0.5,12\nscale,Example GPU,0.002,9216,12000,660000\n");
  g_assert_null (wg_study_find_metric (study, "launch__func_cache_config"));
  g_assert_null (wg_study_find_metric (study, "Process ID"));
  for (guint i = 0; i < dimensions->len; i++)
    {
      g_autofree char *values = run_query_as_csv (study, dimensions->pdata[i], "launches", "");

      g_assert_null (strstr (values, "lab-host"));
      g_assert_null (strstr (values, "/home/"));
    }
}

static void
test_reads_gui_summary (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("ncu/window-summary.csv"));

  assert_query_result (
      study, "template,kernel", "duration,Estimated Speedup", "",
      "fill,fill,9.9e-07,3.25\nscale,scale(..double..),0.00175,0\nscale,scale(..float..),0.00025,12.5\n");
}

static void
test_reads_gui_raw_page (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("ncu/window-raw.csv"));

  assert_query_result (study, "kernel,device", "duration,dram__bytes.sum", "",
                       "fill,Example GPU,9.9e-07,\n\"scale<float, 4>\",Example GPU,0.00025,8190\n");
  g_assert_cmpuint (study->notes->len, ==, 0);
}

static void
test_parses_localized_csv (void)
{
  static const char *const formatted_numbers[][2] = {
    { "655360", "88973.25" },     { "655,360", "88,973.25" },           { "6,55,360", "88,973.25" },
    { "655.360", "88.973,25" },   { "655\u202f360", "88\u202f973,25" }, { "655'360", "88'973.25" },
    { "655.360", "88973.250000" }
  };

  for (gsize i = 0; i < G_N_ELEMENTS (formatted_numbers); i++)
    {
      g_autofree char *text = g_strdup_printf (DETAILS_HEADER DETAILS_ROW ("0", "a", "inst", "%s")
                                                   DETAILS_ROW ("0", "b", "cycle", "%s"),
                                               formatted_numbers[i][0], formatted_numbers[i][1]);
      g_autoptr (WgStudy) study = load_study_from_text ("locale.csv", text);

      assert_query_result (study, "", "a,b", "", "655360,88973.25\n");
    }
}

static void
test_parses_localized_text (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("de.txt", TEXT_LAUNCH ("       1.024") TEXT_LAUNCH ("    1.000,50"));

  assert_query_result (study, "record", "duration", "", "1,0.001024\n2,0.0010005\n");
}

static void
test_reads_spreadsheet_export (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "saved.csv",
      "My results;;;;\r\nid;process id;kernel name;gpu__time_duration.sum;x.pct\r\n;;;us;%\r\n;;;;\r\n0;41;k;89,856;0,5\r\n");

  assert_query_result (study, "kernel", "duration,x.pct", "", "k,8.9856e-05,0.5\n");
}

static void
test_splits_runs (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "all.log", DETAILS_HEADER DETAILS_ROW ("0", "Duration", "us", "1") "done\n" DETAILS_HEADER DETAILS_ROW (
                     "0", "Duration", "us",
                     "2") "[7] a@h\n" TEXT_LAUNCH ("           3") "[8] a@h\n" TEXT_LAUNCH ("           4"));

  assert_query_result (study, "run", "duration", "",
                       "all #1,1e-06\nall #2,2e-06\nall #3,3e-06\nall #4,4e-06\n");
  g_assert_cmpuint (study->notes->len, ==, 0);
}

static void
test_ignores_duplicate_metric (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "twice.csv", DETAILS_HEADER DETAILS_ROW ("0", "Clock", "Ghz", "1")
                       DETAILS_ROW ("0", "Clock", "Ghz", "2") DETAILS_ROW ("0", "Duration", "us", "5"));

  assert_query_result (study, "record", "Clock,duration", "", "1,1000000000,5e-06\n");
  g_assert_true (has_study_note (study, "1 row repeats"));
}

static void
test_skips_malformed_rows (void)
{
  g_autoptr (WgStudy) csv = load_study_from_text (
      "bad.csv", DETAILS_HEADER DETAILS_ROW ("0", "Duration", "us", "5") DETAILS_ROW (
                     "1", "Duration", "us", "5x") "\"2\",\"k\",\"8.6\",\"S\",\"Duration\",\"us\",\"12");
  g_autoptr (WgStudy) text = load_study_from_text (
      "bad.txt",
      TEXT_LAUNCH ("           5") "  k(int), Context 1, Stream 7\n" DASH_LINE "    Duration   us       12");

  assert_query_result (csv, "", "launches,duration", "", "2,5e-06\n");
  g_assert_true (has_study_note (csv, "bad.csv:3: A value is missing, because the Duration “5x”"));
  g_assert_true (has_study_note (csv, "bad.csv:4: Skipped"));
  assert_query_result (text, "", "duration", "", "5e-06\n");
  g_assert_true (has_study_note (text, "bad.txt:8: Skipped"));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_data_func ("/ncu/reads-details-page/csv", "ncu/details.csv", test_reads_details_page);
  g_test_add_data_func ("/ncu/reads-details-page/text", "ncu/details.txt", test_reads_details_page);
  g_test_add_data_func ("/ncu/reads-details-page/old-text", "ncu/details-2021.txt", test_reads_details_page);
  g_test_add_data_func ("/ncu/normalizes-launch-sizes/csv", "ncu/details.csv", test_normalizes_launch_sizes);
  g_test_add_data_func ("/ncu/normalizes-launch-sizes/text", "ncu/details.txt", test_normalizes_launch_sizes);
  g_test_add_data_func ("/ncu/normalizes-launch-sizes/gui", "ncu/window-raw.csv",
                        test_normalizes_launch_sizes);
  g_test_add_data_func ("/ncu/reads-summary/csv", "ncu/summary.csv", test_reads_summary);
  g_test_add_data_func ("/ncu/reads-summary/text", "ncu/summary.txt", test_reads_summary);
  g_test_add_func ("/ncu/reads-raw-page", test_reads_raw_page);
  g_test_add_func ("/ncu/reads-gui-summary", test_reads_gui_summary);
  g_test_add_func ("/ncu/reads-gui-raw-page", test_reads_gui_raw_page);
  g_test_add_func ("/ncu/parses-localized-csv", test_parses_localized_csv);
  g_test_add_func ("/ncu/parses-localized-text", test_parses_localized_text);
  g_test_add_func ("/ncu/reads-spreadsheet-export", test_reads_spreadsheet_export);
  g_test_add_func ("/ncu/splits-runs", test_splits_runs);
  g_test_add_func ("/ncu/ignores-duplicate-metric", test_ignores_duplicate_metric);
  g_test_add_func ("/ncu/skips-malformed-rows", test_skips_malformed_rows);
  return g_test_run ();
}
