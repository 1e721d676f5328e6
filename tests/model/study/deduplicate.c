/* Tests that results which a tool writes to several files are counted once, and that only verified duplicates
 * are dropped. */
#include "model/import/loader.h"
#include "model/store/study-file.h"
#include "tests/support/support.h"

#define SITE_1 "1,blur,_Z4blurPf,3,4,5,0x20,40,ld,32,f,%f1,2"
#define SITE_2 "2,blur,_Z4blurPf,5,6,30,0x40000000,41,add,32,f,%f2,3"
#define RESULTS "1;blur;0;1;0.2;0.5:0x60:FMUL:3:0x1:1.5:3::\n2;blur;0;2;0.2;0.5:0x60:FMUL:3:0x2:1.5:17::\n"
#define DETAILS "App\tIGID\tInjection Model\tMasked: other reasons\tSDC: Output file is different\n"
#define STATS "Name,Calls,TotalDurationNs,AverageNs,Percentage\n"
#define DISPATCHES "Index,KernelName,gpu-id,BeginNs,EndNs\n0,blur.kd,0,100,1100\n1,blur.kd,0,2000,5000\n"

/* Writes @files, a list of alternating names and contents, and loads their directory. */
static WgStudy *
load_directory (const char *const *files)
{
  g_autofree char *path = write_scratch_file (".keep", "");
  g_autofree char *directory = g_path_get_dirname (path);

  for (; *files != NULL; files += 2)
    g_free (write_scratch_file (files[0], files[1]));
  return load_study_from_path (directory);
}

static void
test_drops_summary_rows_with_detailed_results (void)
{
  g_autoptr (WgStudy) study = load_directory (
      WG_NAMES ("logs/blur/results-igid7.bfm0.2.txt", RESULTS, "results/details.tsv",
                (DETAILS "blur\tgp\tFLIP_SINGLE_BIT\t1\t0\nsort\tgp\tFLIP_SINGLE_BIT\t1\t1\n")));

  assert_query_result (study, "app", "masked,sdc", "", "blur,1,1\nsort,1,1\n");
  g_assert_true (has_study_note (study, "Some rows are omitted"));
}

static void
test_matches_renamed_results_to_summary (void)
{
  g_autoptr (WgStudy) study = load_directory (
      WG_NAMES ("mine.txt", RESULTS, "details.tsv",
                (DETAILS "sort\tgp\tFLIP_SINGLE_BIT\t2\t0\nblur\tgp\tFLIP_SINGLE_BIT\t1\t1\n")));

  assert_query_result (study, "app", "masked,sdc", "app=sort,blur", "sort,2,0\n");
}

static void
test_added_results_supersede_summary (void)
{
  g_autoptr (WgStudy) summary =
      load_study_from_text ("details.tsv", DETAILS "blur\tgp\tFLIP_SINGLE_BIT\t1\t1\n");
  g_autofree char *path = write_scratch_file ("logs/blur/results-igid7.bfm0.2.txt", RESULTS);
  g_autoptr (GPtrArray) locations = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (WgStudy) both = NULL;

  g_ptr_array_add (locations, g_file_new_for_path (path));
  both = wg_study_load (summary, &(WgLoadRequest){ locations }, NULL);
  assert_query_result (both, "opcode", "injections", "", "FMUL,2\n");
  assert_query_result (summary, "", "injections", "", "2\n");
}

static void
test_rocprof_trace_supersedes_equal_stats (void)
{
  g_autoptr (WgStudy) study = load_directory (
      WG_NAMES ("results.csv", DISPATCHES, "results.stats.csv", (STATS "blur.kd,2,4000,2000,100\n"),
                "other.stats.csv", (STATS "blur.kd,2,4001,2000,100\n")));

  assert_query_result (study, "run", "launches,duration", "", "other.stats,2,4.001e-06\nresults,2,4e-06\n");
  g_assert_true (has_study_note (study, "because results.csv contains the same results"));
}

static void
test_deduplicates_against_saved_study (void)
{
  g_autoptr (WgStudy) study = load_directory (
      WG_NAMES ("run/results.csv", DISPATCHES, "run/results.stats.csv", (STATS "blur.kd,2,4000,2000,100\n")));
  g_autofree char *path = write_scratch_file ("saved.warpglass", "");
  g_autofree char *directory = g_path_get_dirname (path);
  g_autoptr (GFile) location = g_file_new_for_path (path);
  g_autoptr (WgStudy) both = NULL;

  g_assert_true (wg_study_save (study, location, NULL, NULL));
  both = try_load_study (WG_NAMES (path, directory), NULL);
  assert_query_result (both, "run", "launches", "", "results,2\n");
}

static void
test_nsys_trace_supersedes_summary (void)
{
  g_autoptr (WgStudy) study = load_directory (WG_NAMES (
      "sum.csv", "Time (%),Total Time (ns),Instances,Name\n100.0,1500,1,blur()\n", "trace.csv",
      "Start (ns),Duration (ns),GrdX,Name\n1,2000,,[CUDA memcpy Host-to-Device]\n3000,1500,1,blur()\n"));

  assert_query_result (study, "run", "launches", "", "trace,2\n");
}

static void
test_gsepm_duplicate_results_count_once (void)
{
  g_autoptr (WgStudy) study = load_directory (
      WG_NAMES ("basic.txt", SITE_1 "\n" SITE_2 "\n", "outcome.txt", "1,SDC,0.001\n2,SDC,0.5\n",
                "result0.txt", SITE_1 ",SDC,0.001\n" SITE_2 ",SDC,0.5\n", "result_test.txt",
                SITE_1 ",0.1s,1,SDC,0.001\n" SITE_2 ",0.1s,0,SDC_UNACCEPTABLE,0.5\n", "again.txt",
                SITE_1 ",Masked,0\n" SITE_2 ",SDC,0.5\n"));

  assert_query_result (study, "run", "injections", "", "again,2\nresult_test,2\n");
}

static void
test_gsepm_outcomes_are_compared (void)
{
  g_autoptr (WgStudy) different =
      load_directory (WG_NAMES ("outcome.txt", "1,Masked,0\n", "result0.txt", (SITE_1 ",SDC,0.5\n")));
  g_autoptr (WgStudy) grown = load_directory (
      WG_NAMES ("outcome.txt", "1,SDC,0.5\n2,Masked,0\n", "result0.txt", (SITE_1 ",SDC,0.5\n")));
  g_autoptr (WgStudy) relabeled =
      load_directory (WG_NAMES ("outcome.txt", "1,Masked,0\n", "result0.txt", (SITE_1 ",IGSDC,1.0\n")));

  assert_query_result (different, "run", "injections", "", "outcome,1\nresult0,1\n");
  assert_query_result (grown, "run", "injections", "", "outcome,2\n");
  assert_query_result (relabeled, "run", "masked_rate", "", "outcome,100\n");
}

static void
test_gsepm_sites_join_matching_outcomes (void)
{
  g_autoptr (WgStudy) joined = load_directory (WG_NAMES ("basic.txt", SITE_1 "\n" SITE_2 "\n" SITE_1 "\n",
                                                         "outcome.txt", "2,SDC,0.5\r\n1,DUE,hang\r\n"));
  g_autoptr (WgStudy) unjoined = load_study_from_text ("outcome.txt", "1,SDC,0.5\n7,Masked,0\n");

  assert_query_result (joined, "opcode,bit,outcome", "injections,error", "",
                       "add,30,SDC,1,0.5\nld,5,DUE,1,\n");
  assert_query_result (unjoined, "opcode", "injections", "", ",2\n");
  g_assert_true (has_study_note (unjoined, "basic.txt is ignored"));
}

static WgStudy *
remove_file (const WgStudy *study, const char *name)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (guint i = 0; i < study->files->len; i++)
    if (g_str_equal (wg_study_get_file (study, i)->name, name))
      g_ptr_array_add (files, wg_study_get_file (study, i));
  g_assert_cmpuint (files->len, ==, 1);
  return wg_study_copy_without_files (study, files);
}

static void
test_removing_details_restores_summary (void)
{
  g_autoptr (WgStudy) all_files = load_directory (WG_NAMES (
      "results.csv", DISPATCHES, "results.stats.csv", (STATS "blur.kd,2,4000,2000,100\n"),
      "logs/blur/results-igid7.bfm0.2.txt", RESULTS, "logs/sort/other-igid7.bfm0.2.txt", RESULTS,
      "details.tsv", (DETAILS "blur\tgp\tFLIP_SINGLE_BIT\t1\t0\nsort\tgp\tFLIP_SINGLE_BIT\t1\t0\n")));
  g_autoptr (WgStudy) no_trace = remove_file (all_files, "results.csv");
  g_autoptr (WgStudy) no_blur = remove_file (no_trace, "results-igid7.bfm0.2.txt");
  g_autoptr (WgStudy) summaries = remove_file (no_blur, "other-igid7.bfm0.2.txt");

  assert_query_result (all_files, "run", "launches", "", "results,2\n");
  assert_query_result (no_trace, "run", "launches,duration", "", "results.stats,2,4e-06\n");
  assert_query_result (no_trace, "app", "injections", "", "blur,2\nsort,2\n");
  assert_query_result (no_blur, "app", "injections", "", "blur,1\nsort,2\n");
  assert_query_result (summaries, "app", "injections", "", "blur,1\nsort,1\n");
  g_assert_false (has_study_note (summaries, "omitted, because"));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/model/deduplicate/drops-summary-rows-with-detailed-results",
                   test_drops_summary_rows_with_detailed_results);
  g_test_add_func ("/model/deduplicate/matches-renamed-results-to-summary",
                   test_matches_renamed_results_to_summary);
  g_test_add_func ("/model/deduplicate/added-results-supersede-summary",
                   test_added_results_supersede_summary);
  g_test_add_func ("/model/deduplicate/rocprof-trace-supersedes-equal-stats",
                   test_rocprof_trace_supersedes_equal_stats);
  g_test_add_func ("/model/deduplicate/deduplicates-against-saved-study",
                   test_deduplicates_against_saved_study);
  g_test_add_func ("/model/deduplicate/nsys-trace-supersedes-summary", test_nsys_trace_supersedes_summary);
  g_test_add_func ("/model/deduplicate/gsepm-duplicate-results-count-once",
                   test_gsepm_duplicate_results_count_once);
  g_test_add_func ("/model/deduplicate/gsepm-sites-join-matching-outcomes",
                   test_gsepm_sites_join_matching_outcomes);
  g_test_add_func ("/model/deduplicate/removing-details-restores-summary",
                   test_removing_details_restores_summary);
  g_test_add_func ("/model/deduplicate/gsepm-outcomes-are-compared", test_gsepm_outcomes_are_compared);
  return g_test_run ();
}
