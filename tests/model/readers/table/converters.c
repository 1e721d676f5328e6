#include "model/base/error.h"
#include "tests/support/support.h"

#define MARKDOWN_TABLE "| kernel | t |\n|:--|--:|\n| **a\\|b** | 1,234.5 |\n| `c` | x |\n| d | 2 |\n"

static void
test_json_rows_are_matched_by_key (void)
{
  g_autoptr (WgStudy) lines = load_study_from_path (get_fixture_path ("table/timings.jsonl"));
  g_autoptr (WgStudy) array =
      load_study_from_text ("a.json", "[\n{\"n\": 1, \"t\": 2},\n{\"t\": null, \"n\": 2}]");
  g_autoptr (WgStudy) truncated =
      load_study_from_text ("b.jsonl", "# log\n{\"t\": 1},\n{\"t\": 3}\n{\"t\": 9");

  assert_query_result (lines, "kernel,gpu.id", "Time (ms)", "",
                       "naive,1,0.00825\nnaive,,0.002\ntiled,,0.0005\n");
  assert_query_result (array, "n", "t", "", "1,2\n2,\n");
  assert_query_result (truncated, "", "t", "", "2\n");
  g_assert_true (has_study_note (truncated, "not a valid JSON object"));
}

static void
test_markdown_notes_have_original_line_numbers (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("a.md", "# Results\n\n" MARKDOWN_TABLE);

  assert_query_result (study, "kernel", "t", "", "a|b,1234.5\nc,\nd,2\n");
  g_assert_cmpuint (g_array_index (study->notes, WgStudyNote, 0).line, ==, 6);
}

static void
test_documentation_is_read_only_by_name (void)
{
  g_autofree char *readme = write_scratch_file ("d/README.md", MARKDOWN_TABLE);
  g_autofree char *directory = g_path_get_dirname (readme);
  g_autoptr (WgStudy) named = load_study_from_path (readme), listed = NULL;

  g_free (write_scratch_file ("d/report.md", "We measured this.\n\n" MARKDOWN_TABLE));
  g_free (write_scratch_file ("d/results.md", "| n | t |\n|-|-|\n| 1 | 5 |\n"));
  listed = load_study_from_path (directory);
  assert_query_result (named, "", "records", "", "3\n");
  assert_query_result (listed, "run", "t", "", "results,5\n");
}

static void
test_campaign_in_any_syntax (void)
{
  for (const char *const *text =
           WG_NAMES ("| bit | outcome |\n|-|-|\n| 1 | SDC |\n| 2 | Masked |\n",
                     "{\"bit\": 1, \"outcome\": \"SDC\"}\n{\"bit\": 2, \"outcome\": \"Masked\"}\n");
       *text != NULL; text++)
    {
      g_autoptr (WgStudy) study = load_study_from_text ("faults.txt", *text);

      assert_query_result (study, "bit", "sdc,masked", "", "1,1,0\n2,0,1\n");
    }
}

static void
test_workbook (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("table/workbook.xlsx"));

  assert_query_result (
      study, "run,kernel,day", "Time (ms),share", "",
      "timings,TRUE,2024-01-01 12:00:00,,\ntimings,\"f<a,\"\"b\"\">\",2024-01-01,0.001234,7\n");
  assert_query_result (study, "run", "sdc_rate", "", "faults,50\n");
  g_assert_true (has_study_note (study, "“old” is hidden"));
  g_assert_true (has_study_note (study, "“notes” has no table"));
}

static void
test_google_benchmark_counts_each_repetition_once (void)
{
  for (const char *const *name =
           WG_NAMES ("table/benchmark.txt", "table/benchmark.csv", "table/benchmark.json");
       *name != NULL; name++)
    {
      g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path (*name));

      assert_query_result (study, "function,arg1,threads",
                           g_str_has_suffix (*name, ".txt")
                               ? "Time,records,bytes_per_second,items_per_second"
                               : "real_time,records,bytes_per_second,items_per_second",
                           "",
                           "BM_copy,1024,2,2e-07,2,2147483648,1500\nBM_fill<unsigned int>,8,,0.0015,1,,\n"
                           "BM_reduce_max,,,4e-06,1,,\n");
      g_assert_true (has_study_note (study, "“BM_broken” failed"));
    }
}

static void
test_nvbench_tables_are_joined (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("table/nvbench.md"));

  assert_query_result (study, "Benchmark,Elements", "GPU Time,Reads,Samples,Elem/s", "",
                       "scan,1024,1e-05,4096,5000,102400000\nscan,4096,0.00125,16384,400,3277000\n"
                       "sort,1024,2e-05,4096,900,51200000\n");
}

static void
test_printed_frame (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("table/triton.txt"));

  assert_query_result (study, "size", "Triton (GB/s),Torch (GB/s)", "",
                       "4096,8000000000,9500000000\n8192,16000000000,\n");
}

static void
test_too_many_keys_are_rejected (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *path = NULL;

  for (guint i = 0; i < 9000; i++)
    g_string_append_printf (text, "{\"key%u\": 1}\n", i);
  path = write_scratch_file ("a.jsonl", text->str);
  assert_load_fails (path, WG_ERROR_LIMIT, "8192 columns");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/table/json-rows-are-matched-by-key", test_json_rows_are_matched_by_key);
  g_test_add_func ("/table/markdown-notes-have-original-line-numbers",
                   test_markdown_notes_have_original_line_numbers);
  g_test_add_func ("/table/documentation-is-read-only-by-name", test_documentation_is_read_only_by_name);
  g_test_add_func ("/table/campaign-in-any-syntax", test_campaign_in_any_syntax);
  g_test_add_func ("/table/workbook", test_workbook);
  g_test_add_func ("/table/google-benchmark-counts-each-repetition-once",
                   test_google_benchmark_counts_each_repetition_once);
  g_test_add_func ("/table/nvbench-tables-are-joined", test_nvbench_tables_are_joined);
  g_test_add_func ("/table/printed-frame", test_printed_frame);
  g_test_add_func ("/table/too-many-keys-are-rejected", test_too_many_keys_are_rejected);
  return g_test_run ();
}
