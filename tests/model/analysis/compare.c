/* Tests the sides, bases, rankings and statistics of comparisons. */
#include "model/analysis/compare/comparison-text.h"
#include "tests/support/study-factory.h"

#define LAUNCH_HEADER "symbol;duration:sum:s\n"

static WgFile *
make_run (const char *name, const char *text)
{
  g_autofree char *lines = g_strchomp (g_strdup (text));

  return make_file_from_table (name, make_table_from_text (&wg_kernels_schema, lines));
}

static WgStudy *
make_two_runs (const char *first_name, const char *first_text, const char *second_name,
               const char *second_text)
{
  return make_study_from_files (make_run (first_name, first_text), make_run (second_name, second_text), NULL);
}

static char *
describe_comparison (const WgStudy *study, WgComparisonRequest request)
{
  g_autoptr (WgComparison) comparison = wg_comparison_new (study, &request, NULL);
  g_autofree char *headline = NULL, *details = NULL;
  g_auto (GStrv) detail_list = NULL;

  g_assert_true (wg_comparison_check (comparison, NULL));
  headline = wg_comparison_format_headline (comparison);
  detail_list = wg_comparison_list_details (comparison);
  details = g_strjoinv ("; ", detail_list);
  return g_strjoin ("\n", headline, details, NULL);
}

static void
test_basis_follows_kernels (void)
{
  static const struct
  {
    const char *before, *after;
    WgBasis basis;
    const char *expected;
  } cases[] = {
    { "a;8\n", "b;1\nb;3\n", WG_BASIS_DEFAULT,
      "after is 4.00x faster than before\nDuration per launch: 8 s → 2 s; a → b; launches: 1 → 2; total of all launches: 8 s → 4 s, 2.00x faster" },
    { "a;8\n", "b;1\nb;3\n", WG_BASIS_TOTAL,
      "after is 2.00x faster than before\nDuration in total: 8 s → 4 s; a → b; launches: 1 → 2" },
    { "a;8\nb;2\n", "b;3\na;2\n", WG_BASIS_DEFAULT,
      "after is 2.00x faster than before\nDuration in total: 10 s → 5 s; 2 matched kernels; launches: 2 → 2" },
    /* More launches of the short kernel must not lower the mean. */
    { "a;9\nb;1\n", "a;9\nb;1\nb;1\nb;1\n", WG_BASIS_DEFAULT,
      "Duration: after is within 0.5% of before\nDuration per launch: 5 s → 5 s; 2 matched kernels, weighted by the baseline’s launches; launches: 2 → 4; total of all launches: 10 s → 12 s, 1.20x slower" },
    { "a;4\nb;4\nc;2\n", "fused;3\nc;2\n", WG_BASIS_DEFAULT,
      "after is 2.00x faster than before\nDuration in total: 10 s → 5 s; includes 2 kernels that only before has; includes 1 kernel that only after has; launches: 3 → 2" },
    { "a;2\nb;50\n", "a;4\n", WG_BASIS_DEFAULT,
      "after is 2.00x slower than before\nDuration per launch: 2 s → 4 s; a; excludes 1 kernel that only before has; launches: 1 → 1; total of all launches: 52 s → 4 s, 13.0x faster" },
    { "f<double>;8\ng<double>;4\n[CUDA memcpy HtoD];99\n", "g<float>;2\nf<float>;1\n", WG_BASIS_DEFAULT,
      "after is 4.00x faster than before\nDuration in total: 12 s → 3 s; 2 matched kernels; launches: 2 → 2" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *before = g_strconcat (LAUNCH_HEADER, cases[i].before, NULL);
      g_autofree char *after = g_strconcat (LAUNCH_HEADER, cases[i].after, NULL);
      g_autoptr (WgStudy) study = make_two_runs ("after", after, "before", before);

      assert_text (describe_comparison (study, (WgComparisonRequest){ .basis = cases[i].basis }),
                   cases[i].expected);
    }
}

static void
test_names_decide_direction (void)
{
  /* The names of the faster run, the slower run, and the expected baseline. */
  static const char *const cases[][3] = { { "sobelFloat", "sobelDouble", "sobelDouble" },
                                          { "a", "b", "b" },
                                          { "v9", "v10", "v9" },
                                          { "gemmNaive", "gemmTiled", "gemmNaive" },
                                          { "x", "optimized", "x" },
                                          { "lud", "lud_dmr", "lud" },
                                          { "bold", "cold", "cold" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgStudy) study =
          make_two_runs (cases[i][0], LAUNCH_HEADER "k;1\n", cases[i][1], LAUNCH_HEADER "k;2\n");
      g_autoptr (WgComparison) comparison = wg_comparison_new (study, &(WgComparisonRequest){ NULL }, NULL);

      g_assert_cmpstr (comparison->labels[WG_SIDE_BASELINE], ==, cases[i][2]);
    }
}

static void
test_devices_are_not_added (void)
{
  g_autoptr (WgStudy) study =
      make_two_runs ("before", "symbol;device;duration:sum:s\nk;A;8\nk;B;100\nk;C;5\n", "after",
                     "symbol;device;duration:sum:s\nk;B;50\nk;A;1\n");

  assert_text (
      describe_comparison (study, (WgComparisonRequest){ NULL }),
      "after is 4.00x faster than before\nDuration per launch: 28.3 s → 7.07 s; geometric mean of 2 pairs, matched by device; excluded for lack of a counterpart: 1; launches: 2 → 2");
}

static void
test_view_filter_keeps_both_sides (void)
{
  g_autoptr (WgStudy) study =
      make_two_runs ("before", LAUNCH_HEADER "a;8\nb;2\n", "after", LAUNCH_HEADER "a;2\nb;3\n");
  g_autoptr (WgSelection) where = wg_selection_new ();

  wg_selection_set_predicate (where, wg_predicate_new_equal ("runs", "run", wg_value_from_text ("after")));
  wg_selection_set_predicate (where, wg_predicate_new_equal ("bars", "kernel", wg_value_from_text ("b")));
  assert_text (describe_comparison (study, (WgComparisonRequest){ .where = where }),
               "after is 1.50x slower than before\nDuration per launch: 2 s → 3 s; b; launches: 1 → 1");
}

static void
test_table_rows_are_matched (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "times.csv", "variant,size,repeat,Time (s)\ntiled,1,0,1\ntiled,1,1,1\nnaive,1,0,1\nnaive,1,1,3\n"
                   "tiled,2,0,10\ntiled,2,1,10\nnaive,2,0,70\nnaive,2,1,90\ntiled,3,0,500\ntiled,3,1,500\n");

  assert_text (
      describe_comparison (study, (WgComparisonRequest){ NULL }),
      "tiled is 4.00x faster than naive\nTime (s): 12.6 s → 3.16 s; geometric mean of 2 pairs, matched by size; excluded for lack of a counterpart: 1");
}

static void
test_lines_need_no_kernel (void)
{
  g_autoptr (WgStudy) study = make_study_from_files (
      make_file_from_table ("before", make_table_from_text (&wg_lines_schema, "line;latency:sum\n1;6\n2;2")),
      make_file_from_table ("after", make_table_from_text (&wg_lines_schema, "line;latency:sum\n1;2")), NULL);

  assert_text (describe_comparison (study, (WgComparisonRequest){ NULL }),
               "Latency: after is 4.00x lower than before\nLatency in total: 8 → 2");
}

static char *
list_ranked_metrics (const WgStudy *study, const char *baseline)
{
  g_autoptr (WgComparison) comparison =
      wg_comparison_new (study, &(WgComparisonRequest){ .values = { wg_value_from_text (baseline) } }, NULL);
  g_autoptr (WgMetricChanges) changes = wg_comparison_query_metric_changes (comparison, FALSE);
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < changes->items->len; i++)
    g_string_append_printf (names, "%s ", wg_metric_changes_get_at (changes, i)->metric->name);
  return g_string_free (names, FALSE);
}

static void
test_ranking_is_symmetric_and_damped (void)
{
  g_autoptr (GString) header =
      g_string_new ("symbol;duration:sum:s;bank_conflicts:sum;bank_requests:sum;bank_errors:sum;idle:mean:%;"
                    "busy:mean:%;cycles_elapsed:sum:cycle;raw__counter:sum;device__attribute_clock:median;"
                    "L2_cache_stats_breakdown[GLOBAL_ACC_W][RESERVATION_FAIL]:sum;threads_per_access:mean");
  g_autoptr (GString) padding = g_string_new (NULL);
  g_autofree char *before = NULL, *after = NULL;
  g_autoptr (WgStudy) study = NULL;

  for (guint i = 0; i < 30; i++)
    {
      g_string_append_printf (header, ";constant%u:mean", i);
      g_string_append (padding, ";7");
    }
  before =
      g_strdup_printf ("%s\nk;4;900000;100000;0;0.01;20;4000;5;1;7000;288%s\n", header->str, padding->str);
  after = g_strdup_printf ("%s\nk;1;0;100000;300;0.2;50;1001;9000;900;70;96%s\n", header->str, padding->str);
  study = make_two_runs ("before", before, "after", after);
  assert_text (list_ranked_metrics (study, "before"), "bank_conflicts duration busy idle bank_errors ");
  assert_text (list_ranked_metrics (study, "after"), "bank_conflicts duration busy idle bank_errors ");
}

static void
assert_close (double actual, double expected)
{
  g_assert_cmpfloat_with_epsilon (actual, expected, 1e-9 * fabs (expected));
}

/* The expected values were computed in Python, with exact fractions for Fisher's test. */
static void
test_rate_statistics_match_independent_values (void)
{
  static const struct
  {
    const char *app;
    double difference_low, difference_high, factor, factor_low, factor_high, p_value, adjusted_p_value;
  } expected[] = {
    { "lud", -0.38130931449563643, -0.24071190728340097, 2.88, 2.178619240910138, 3.8071820188896055,
      1.6928792165898505e-16, 5.0786376497695515e-16 },
    { "bfs", -0.3657213522805228, -0.21587184212657348, 2.0864197530864197, 1.6894276641033739,
      2.576699481465833, 3.776656930347877e-13, 7.553313860695754e-13 },
    { "hotspot", -0.10592091506279044, -0.008126933290423397, 1.7727272727272727, 1.0779105443217867,
      2.9154200225848528, 0.029980821887293188, 0.029980821887293188 },
  };
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("experiments/campaigns"));
  g_autoptr (WgSelection) where = parse_selection ("app=bfs,hotspot,lud");
  g_autoptr (WgComparison) comparison =
      wg_comparison_new (study, &(WgComparisonRequest){ .where = where }, NULL);
  g_autoptr (GArray) changes = wg_comparison_list_rate_changes (comparison);
  const WgRateChange *change = wg_rate_changes_get_at (changes, 0);

  g_assert_cmpstr (comparison->labels[WG_SIDE_BASELINE], ==, "plain");
  while (!g_str_equal (change->dimension, "app"))
    change++;
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++, change++)
    {
      g_assert_cmpstr (change->label, ==, expected[i].app);
      assert_close (change->difference_interval.low, expected[i].difference_low);
      assert_close (change->difference_interval.high, expected[i].difference_high);
      assert_close (change->reduction_factor, expected[i].factor);
      assert_close (change->factor_interval.low, expected[i].factor_low);
      assert_close (change->factor_interval.high, expected[i].factor_high);
      assert_close (change->p_value, expected[i].p_value);
      assert_close (change->adjusted_p_value, expected[i].adjusted_p_value);
    }
}

static void
test_holm_adjustment_is_monotonic (void)
{
  double p_values[] = { 0.04, 0.01, NAN, 0.03, 0.6 };

  wg_adjust_p_values (p_values, G_N_ELEMENTS (p_values));
  assert_close (p_values[0], 0.09);
  assert_close (p_values[1], 0.04);
  assert_close (p_values[3], 0.09);
  assert_close (p_values[4], 0.6);
  g_assert_true (isinf (wg_compute_rate_ratio_interval (5, 10, 0, 10).high));
}

static WgStudy *
load_two_campaigns (const char *plain_text, const char *hardened_text)
{
  g_autofree char *plain = write_scratch_file ("plain.csv", plain_text),
                  *hardened = write_scratch_file ("hardened.csv", hardened_text);

  return try_load_study (WG_NAMES (plain, hardened), NULL);
}

/* Each application has the same rate on both sides, although the pooled rates are 46% and 14%. */
static void
test_mix_of_applications_is_standardized (void)
{
  g_autoptr (WgStudy) study = load_two_campaigns ("app,masked,sdc\na,450,450\nb,90,10\nc,0,500\n",
                                                  "app,masked,sdc\na,50,50\nb,810,90\n");
  g_autoptr (WgComparison) comparison = wg_comparison_new (study, &(WgComparisonRequest){ NULL }, NULL);
  WgRateSummary summary = wg_comparison_summarize_rates (comparison);

  g_assert_true (summary.is_standardized);
  g_assert_false (summary.overall.is_significant);
  for (guint side = 0; side < WG_N_SIDES; side++)
    {
      assert_close (summary.overall.rates[side], 0.3);
      assert_close (summary.overall.sample_sizes[side], 360);
    }
}

static void
test_fault_models_are_not_pooled (void)
{
  g_autoptr (WgStudy) study = load_two_campaigns ("app,model,masked,sdc\na,single,60,40\na,double,0,900\n",
                                                  "app,model,masked,sdc\na,single,90,10\n");
  g_autoptr (WgComparison) comparison = wg_comparison_new (study, &(WgComparisonRequest){ NULL }, NULL);

  assert_close (wg_comparison_summarize_rates (comparison).overall.reduction_factor, 4);
}

static char *
format_alignment (const char *first, const char *second)
{
  g_autoptr (WgListing) baseline = wg_listing_new (WG_LISTING_SOURCE, "a.cu", wg_span_from_text (first));
  g_autoptr (WgListing) other = wg_listing_new (WG_LISTING_SOURCE, "a.cu", wg_span_from_text (second));
  g_autoptr (GArray) pairs =
      wg_align_lines ((WgLineRange[]){ wg_listing_get_range (baseline), wg_listing_get_range (other) });
  GString *text = g_string_new (NULL);
  guint last_lines[2] = { 0 };

  for (guint i = 0; i < pairs->len; i++)
    {
      const WgLinePair *pair = wg_line_pairs_get_at (pairs, i);

      for (guint version = 0; version < 2; version++)
        if (pair->lines[version] > 0)
          g_assert_cmpuint (pair->lines[version], ==, ++last_lines[version]);
      if (pair->is_equal)
        g_assert_true (wg_span_equal (wg_span_trim (wg_listing_get_line (baseline, pair->lines[0])),
                                      wg_span_trim (wg_listing_get_line (other, pair->lines[1]))));
      g_string_append_printf (text, "%u%c%u ", pair->lines[0], pair->is_equal ? '=' : '~', pair->lines[1]);
    }
  g_assert_cmpuint (last_lines[0], ==, baseline->n_lines);
  g_assert_cmpuint (last_lines[1], ==, other->n_lines);
  return g_string_free (text, FALSE);
}

static void
test_lines_are_aligned_across_edits (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  assert_text (format_alignment ("a;\nb;\nc;\n", "new;\n  a;\nc;\n"), "0~1 1=2 2~0 3=3 ");
  assert_text (format_alignment ("{\nx = in[i * n];\n}\n", "{\n// coalesced\nx = in[i];\n}\n"),
               "1=1 0~2 2~3 3=4 ");
  assert_text (format_alignment ("moved\na\nb\n", "a\nb\nmoved\n"), "1~0 2=1 3=2 0~3 ");
  /* format_alignment () asserts that each line occurs once, in order. */
  for (guint round = 0; round < 60; round++)
    {
      g_autoptr (GString) first = g_string_new (NULL);
      g_autoptr (GString) second = g_string_new (NULL);

      for (guint line = 0; line < 12 * round; line++)
        g_string_append_printf (g_rand_boolean (random) ? first : second, "%d\n",
                                g_rand_int_range (random, 0, 1 << round % 10));
      g_free (format_alignment (first->str, second->str));
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/compare/basis-follows-kernels", test_basis_follows_kernels);
  g_test_add_func ("/compare/names-decide-direction", test_names_decide_direction);
  g_test_add_func ("/compare/devices-are-not-added", test_devices_are_not_added);
  g_test_add_func ("/compare/view-filter-keeps-both-sides", test_view_filter_keeps_both_sides);
  g_test_add_func ("/compare/table-rows-are-matched", test_table_rows_are_matched);
  g_test_add_func ("/compare/ranking-is-symmetric-and-damped", test_ranking_is_symmetric_and_damped);
  g_test_add_func ("/compare/rate-statistics-match-independent-values",
                   test_rate_statistics_match_independent_values);
  g_test_add_func ("/compare/holm-adjustment-is-monotonic", test_holm_adjustment_is_monotonic);
  g_test_add_func ("/compare/mix-of-applications-is-standardized", test_mix_of_applications_is_standardized);
  g_test_add_func ("/compare/fault-models-are-not-pooled", test_fault_models_are_not_pooled);
  g_test_add_func ("/compare/lines-are-aligned-across-edits", test_lines_are_aligned_across_edits);
  g_test_add_func ("/compare/lines-need-no-kernel", test_lines_need_no_kernel);
  return g_test_run ();
}
