/* Tests for normalization, summaries and confidence intervals of query results. */
#include "model/query/baseline.h"
#include "model/query/observations.h"
#include "model/query/summary.h"
#include "tests/support/cli-support.h"

#define SCORES "bench;config;score:mean\na;base;2\na;new;8\nb;base;10\nb;new;10"

static guint
find_row (const WgResult *result, const char *first, const char *second)
{
  guint row =
      wg_tuples_find (result->groups, (WgValue[]){ wg_value_from_text (first), wg_value_from_text (second) });

  g_assert_cmpuint (row, !=, WG_NOT_FOUND);
  return row;
}

static void
save_measurements (const char *text)
{
  g_autoptr (WgStudy) study = make_study_from_text (&wg_measurements_schema, text);

  g_object_unref (save_scratch_study (study, "scores.warpglass"));
}

static void
test_table_normalizes_then_summarizes (void)
{
  save_measurements (SCORES);
  assert_text (run_cli (0, "table scores.warpglass --by bench,config --metric score --baseline config=base "
                           "--summary geomean"),
               "bench,config,score\na,base,1\na,new,4\nb,base,1\nb,new,1\ngeomean,base,1\ngeomean,new,2\n");
  assert_text (run_cli (0, "table scores.warpglass --by config --metric score --baseline bench=b"),
               "config,bench,score\nbase,a,0.2\nbase,b,1\nnew,a,0.8\nnew,b,1\n");
  assert_cli_prints ("table scores.warpglass --by bench,config --metric score --summary mean", 0,
                     "mean,base,6\nmean,new,9\n");
}

static void
test_table_rejects_invalid_stages (void)
{
  save_measurements (SCORES);
  assert_cli_prints ("table scores.warpglass --by bench --baseline config=old", 2, "base, new");
  assert_cli_prints ("table scores.warpglass --by bench --baseline config=base --where config=new", 2,
                     "--where must keep the baseline");
  assert_cli_prints ("table scores.warpglass --by bench --summary median", 2, "mean or geomean");
  assert_cli_prints ("table scores.warpglass --summary mean", 2, "requires --by");
}

static void
test_missing_baseline_gives_missing_value (void)
{
  g_autoptr (WgStudy) study =
      make_study_from_text (&wg_measurements_schema, SCORES "\nc;new;3\nd;base;0\nd;new;1");
  WgQuery query = { WG_NAMES ("bench", "config"), WG_NAMES ("score") };
  g_autoptr (WgResult) result = wg_query_run (&query, study);
  g_autoptr (WgResult) summaries = NULL;
  gboolean is_unbalanced;

  wg_result_free (wg_result_summarize (result, query.group_by, WG_SUMMARY_MEAN, &is_unbalanced));
  g_assert_true (is_unbalanced);
  g_assert_cmpuint (
      wg_result_normalize (result, query.group_by, (WgBaseline){ "config", wg_value_from_text ("base") }), ==,
      1);
  g_assert_true (isnan (wg_result_get_value (result, 0, find_row (result, "c", "new"))));
  g_assert_true (isnan (wg_result_get_value (result, 0, find_row (result, "d", "new"))));
  summaries = wg_result_summarize (result, query.group_by, WG_SUMMARY_MEAN, &is_unbalanced);
  g_assert_false (is_unbalanced);
  g_assert_cmpfloat (wg_result_get_value (summaries, 0, find_row (summaries, "mean", "new")), ==, 2.5);
}

static WgFile *
make_run (const char *name, const char *text)
{
  return make_file_from_table (name, make_table_from_text (&wg_measurements_schema, text));
}

static void
test_run_is_compared_unless_determined (void)
{
  g_autoptr (WgStudy) study =
      make_study_from_files (make_run ("x.csv", "config;algorithm;score:mean\nbase;f;2\nbase;g;4"),
                             make_run ("y.csv", "config;algorithm;score:mean\nnew;f;6\nnew;g;3"), NULL);
  const WgBaseline baselines[] = { { "config", wg_value_from_text ("base") },
                                   { "algorithm", wg_value_from_text ("f") } };
  const double expected_sums[] = { 1 + 1 + 3 + 0.75, 1 + 2 + 1 + 0.5 };

  for (gsize i = 0; i < G_N_ELEMENTS (baselines); i++)
    {
      WgQuery query = { i == 0 ? WG_NAMES ("config", "algorithm", "run") : WG_NAMES ("algorithm", "run"),
                        WG_NAMES ("score") };
      g_autoptr (WgResult) result = wg_query_run (&query, study);
      double sum = 0;

      g_assert_cmpuint (wg_result_normalize (result, query.group_by, baselines[i]), ==, 0);
      for (guint row = 0; row < wg_result_get_row_count (result); row++)
        sum += wg_result_get_value (result, 0, row);
      g_assert_cmpfloat (sum, ==, expected_sums[i]);
    }
}

static void
test_repetitions_give_student_intervals (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (
      &wg_measurements_schema, "bench;config;score:mean\na;base;9\na;base;10\na;base;11\na;new;5");
  WgQuery query = { WG_NAMES ("bench", "config"), WG_NAMES ("score") };
  g_autoptr (WgResult) result = wg_query_run (&query, study);

  wg_result_add_intervals (result, &query, study);
  g_assert_cmpfloat_with_epsilon (result->series[0].intervals[find_row (result, "a", "base")].high, 12.484138,
                                  1e-6);
  g_assert_true (isnan (result->series[0].intervals[find_row (result, "a", "new")].high));
  /* The quantiles for 11 and 30 degrees of freedom. */
  g_assert_cmpfloat_with_epsilon (wg_compute_mean_margin (11 * 12, 12), 2.200985, 2e-5);
  g_assert_cmpfloat_with_epsilon (wg_compute_mean_margin (30 * 31, 31), 2.042272, 2e-5);
}

static void
test_box_excludes_outliers (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (&wg_measurements_schema, "score:mean\n4\n100\n1\n3\n2");
  g_autoptr (WgObservations) observations =
      wg_query_list_observations (&(WgQuery){ .metrics = WG_NAMES ("score") }, study);
  g_autoptr (GPtrArray) groups = wg_observations_sort_by_group (observations, 0);
  WgBoxStatistics box = wg_compute_box_statistics (groups->pdata[0]), expected = { 1, 2, 3, 4, 4 };

  g_assert_cmpmem (&box, sizeof box, &expected, sizeof expected);
}

static void
test_time_ratio_reads_faster (void)
{
  const WgMetric time = { "duration", .unit = "s" }, rate = { "ipc", .unit = "" };

  assert_text (wg_format_baseline_ratio (1 / 19.7, &time), "19.7x faster");
  assert_text (wg_format_baseline_ratio (1.25, &time), "1.25x slower");
  assert_text (wg_format_baseline_ratio (1, &time), "×1.00");
  assert_text (wg_format_baseline_ratio (0.62, &rate), "×0.62");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/stages/table-normalizes-then-summarizes", test_table_normalizes_then_summarizes);
  g_test_add_func ("/stages/table-rejects-invalid-stages", test_table_rejects_invalid_stages);
  g_test_add_func ("/stages/missing-baseline-gives-missing-value", test_missing_baseline_gives_missing_value);
  g_test_add_func ("/stages/run-is-compared-unless-determined", test_run_is_compared_unless_determined);
  g_test_add_func ("/stages/repetitions-give-student-intervals", test_repetitions_give_student_intervals);
  g_test_add_func ("/stages/box-excludes-outliers", test_box_excludes_outliers);
  g_test_add_func ("/stages/time-ratio-reads-faster", test_time_ratio_reads_faster);
  return g_test_run ();
}
