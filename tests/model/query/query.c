/* Tests queries with each aggregation. */
#include "model/query/csv.h"
#include "model/query/partitions.h"
#include "model/query/rollup.h"
#include "tests/support/study-factory.h"

/* One summary row of three launches, and two rows of one launch each. */
#define LAUNCHES                                                                                             \
  "symbol;launches:sum;duration:sum:s;hits:mean:%;speed:time-mean:B/s;grid:median;start:min\n"               \
  "a;3;6/1/4;10;100;8;5\n"                                                                                   \
  "a;1;2;50;500;64;3\n"                                                                                      \
  "b;;1;;7;;9"

static char *
query_with_aggregation (const WgStudy *study, const char *metric, WgAggregationMode aggregation_mode)
{
  WgQuery query = { WG_NAMES ("kernel"), WG_NAMES (metric), .aggregation_mode = aggregation_mode };
  g_autoptr (WgResult) result = wg_query_run (&query, study);
  GString *text = g_string_new (NULL);

  wg_result_append_csv (text, result, &query);
  return g_string_free (text, FALSE);
}

static void
test_uses_default_aggregations (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (&wg_kernels_schema, LAUNCHES);

  assert_query_result (study, "kernel", "records,launches,duration,hits,speed,grid,start", "",
                       "a,2,4,8,20,200,8,3\nb,1,1,1,,7,,9\n");
  assert_query_result (study, "", "hits,absent", "", "20,\n");
}

static void
test_mode_overrides_aggregation (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (&wg_kernels_schema, LAUNCHES);

  assert_text (query_with_aggregation (study, "duration", WG_AGGREGATION_MODE_PER_LAUNCH),
               "kernel,duration\na,2\nb,1\n");
  assert_text (query_with_aggregation (study, "duration", WG_AGGREGATION_MODE_MIN),
               "kernel,duration\na,1\nb,1\n");
  assert_text (query_with_aggregation (study, "duration", WG_AGGREGATION_MODE_MAX),
               "kernel,duration\na,4\nb,1\n");
  assert_text (query_with_aggregation (study, "hits", WG_AGGREGATION_MODE_TOTAL), "kernel,hits\na,80\nb,\n");
  assert_text (query_with_aggregation (study, "grid", WG_AGGREGATION_MODE_MEAN), "kernel,grid\na,22\nb,\n");
  assert_text (query_with_aggregation (study, "grid", WG_AGGREGATION_MODE_PER_LAUNCH),
               "kernel,grid\na,8\nb,\n");
}

static void
test_time_mean_falls_back_without_durations (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (
      &wg_kernels_schema, "symbol;duration:sum:s;speed:time-mean\na;1;10\na;3;30\nb;1;10\nb;;30");

  assert_query_result (study, "kernel", "speed", "", "a,25\nb,20\n");
}

static void
test_aggregation_avoids_rounding_errors (void)
{
  g_autoptr (WgStudy) study =
      make_study_from_text (&wg_kernels_schema, "total:sum;same:mean\n1e16;0.1\n1;0.1\n1;0.1\n-1e16;");

  assert_query_result (study, "", "total,same", "", "2,0.1\n");
}

static void
test_ratios_divide_sums (void)
{
  g_autoptr (WgStudy) study =
      make_study_from_text (&wg_lines_schema, "line;latency:sum;count:sum\n1;10;1\n2;30;9\n3;500;\n4;0;0");

  assert_query_result (study, "", "cycles_per_instruction", "", "4\n");
  assert_query_result (study, "line", "cycles_per_instruction", "line=1,3,4", "1,10\n3,\n4,\n");
}

static void
test_selection_filters_records (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (
      &wg_injections_schema,
      "opcode;bit;verdict;injections:sum;error:mean\nadd;0;sdc;2;0.5\nadd;9;due;1;\nld;10;unacceptable;4;3\nld;;masked;8;0\nld;31;inactive;16;");

  assert_query_result (study, "bit", "injections", "", "0,2\n9,1\n10,4\n31,16\n,8\n");
  assert_query_result (study, "", "injections,sdc,unacceptable,sdc_rate", "", "31,6,4,40\n");
  assert_query_result (study, "", "injections", "opcode|class=add|sdc,ld|masked", "10\n");
  assert_query_result (study, "", "injections", "opcode=ld;bit=9..", "20\n");
  assert_query_result (study, "", "injections", "bit=", "8\n");
  assert_query_result (study, "", "injections", "error=0.5..3", "6\n");
  assert_query_result (study, "record", "injections", "record=2..3", "2,1\n3,4\n");
  assert_query_result (study, "", "injections,error", "opcode=mul", "0,\n");
  assert_query_result (study, "opcode", "injections", "device=gpu", "");
}

static void
test_replays_count_once (void)
{
  WgFile *file = make_file_from_table (
      "passes", make_table_from_text (&wg_kernels_schema, "symbol;launches:sum;x:sum\na;5;1"));
  WgTable *replay = make_table_from_text (&wg_kernels_schema, "symbol;launches:sum;y:sum\na;5;2");
  g_autoptr (WgStudy) study = NULL;

  replay->is_replay = TRUE;
  g_ptr_array_add (file->tables, replay);
  study = make_study_from_files (file, NULL);
  assert_query_result (study, "kernel", "launches,x,y", "", "a,5,1,2\n");
}

static void
test_metric_name_is_disambiguated_by_unit (void)
{
  g_autoptr (WgStudy) study = make_study_from_files (
      make_file_from_table ("a", make_table_from_text (&wg_kernels_schema, "size:sum:B\n1")),
      make_file_from_table ("b", make_table_from_text (&wg_kernels_schema, "size:sum:s\n2")), NULL);

  assert_query_result (study, "", "size,size (s)", "", "1,2\n");
}

static char *
list_partition_dimensions (const WgStudy *study, const char *metric, const char *where)
{
  g_autoptr (WgSelection) selection = parse_selection (where);
  g_autoptr (GPtrArray) names =
      wg_query_list_required_partitions (&(WgQuery){ NULL, WG_NAMES (metric), selection }, study);

  return g_strjoinv (",", (char **) names->pdata);
}

static void
test_lists_partition_dimensions (void)
{
  g_autoptr (WgStudy) study = make_study_from_files (
      make_file_from_table ("a", make_table_from_text (&wg_kernels_schema, "t:sum\n1")),
      make_file_from_table ("b", make_table_from_text (&wg_kernels_schema, "t:sum\n2")),
      make_file_from_table ("c",
                            make_table_from_text (&wg_injections_schema, "app;model;verdict\nx;flip;sdc")),
      make_file_from_table (
          "d", make_table_from_text (&wg_injections_schema, "app;model;verdict\ny;flip;sdc\ny;zero;due")),
      NULL);

  assert_text (list_partition_dimensions (study, "t", ""), "run");
  assert_text (list_partition_dimensions (study, "t", "run=a"), "");
  assert_text (list_partition_dimensions (study, "sdc", ""), "model");
  assert_text (list_partition_dimensions (study, "sdc", "model=flip"), "");
}

static char *
get_query_error (const WgStudy *study, const char *dimension, const char *metric, const char *where)
{
  g_autoptr (WgSelection) selection = parse_selection (where);
  g_autoptr (GError) error = NULL;

  return g_strdup (
      wg_query_check (&(WgQuery){ WG_NAMES (dimension), WG_NAMES (metric), selection }, study, &error)
          ? ""
          : error->message);
}

static void
test_reports_unknown_names (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (&wg_kernels_schema, "t:sum\n1");

  assert_text (get_query_error (study, "bit", "sdc", "t=1..2"), "");
  assert_text (get_query_error (study, "colour", "t", ""),
               "Unknown dimension “colour”. Available dimensions: run, record");
  assert_text (get_query_error (study, "run", "u", ""),
               "Unknown metric “u”. Available metrics: t, launches, records");
  assert_text (get_query_error (study, "run", "t", "t=1"),
               "A filter on the metric “t” requires a range: LOW..HIGH");
}

/* The table has enough records for several worker threads, and too many combinations of a and b for a dense
 * array of groups. */
static void
test_aggregates_large_table (void)
{
  g_autoptr (GString) text = g_string_new ("a;b;t:sum");
  g_autoptr (WgStudy) study = NULL;

  for (guint i = 0; i < 310000; i++)
    g_string_append_printf (text, "\n%u;%u;%u", i % 1000, i / 100, i);
  study = make_study_from_text (&wg_kernels_schema, text->str);
  assert_query_result (study, "", "records,t", "", "310000,48049845000\n");
  assert_query_result (study, "a,b", "t", "a=999;b=0..9,3099", "999,9,999\n999,3099,309999\n");

  /* Uses more predicates than the table caches, so that both cache hits and cache misses occur. */
  for (guint i = 0; i < 60; i++)
    {
      guint a_value = i * i % 23, max_b_value = 1500 + i % 2 * 1599;
      g_autofree char *where = g_strdup_printf ("a=%u;b=0..%u", a_value, max_b_value);
      guint64 record_count = max_b_value / 10 + 1;
      g_autofree char *expected =
          g_strdup_printf ("%u,%" G_GUINT64_FORMAT "\n", (guint) record_count,
                           record_count * a_value + 500 * record_count * (record_count - 1));

      assert_query_result (study, "", "records,t", where, expected);
    }
}

/* The 300⁸ possible combinations of the dimensions exceed 64 bits. Only the first or the last dimension
 * distinguishes some of the groups. */
static void
test_groups_by_many_dimensions (void)
{
  g_autoptr (GString) text = g_string_new ("a;b;c;d;e;f;g;h;t:sum");
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (WgResult) result = NULL;

  for (guint i = 0; i < 2400; i++)
    {
      guint value = i % 300;

      g_string_append_printf (text, "\n%u;%u;%u;%u;%u;%u;%u;%u;1", value + i / 300 % 2, value, value, value,
                              value, value, value, value + i / 600 % 2);
    }
  study = make_study_from_text (&wg_kernels_schema, text->str);
  result =
      wg_query_run (&(WgQuery){ WG_NAMES ("a", "b", "c", "d", "e", "f", "g", "h"), WG_NAMES ("t") }, study);
  g_assert_cmpuint (wg_result_get_row_count (result), ==, 1200);
  for (guint row = 0; row < 1200; row++)
    g_assert_cmpfloat (wg_result_get_value (result, 0, row), ==, 2);
}

static char *
query_counts (const WgStudy *study, const char *const *group_by, const WgSelection *where)
{
  WgQuery query = { group_by, WG_NAMES ("records", "injections", "sdc", "due"), where };
  g_autoptr (WgResult) result = wg_query_run (&query, study);
  GString *text = g_string_new (NULL);

  wg_result_append_csv (text, result, &query);
  return g_string_free (text, FALSE);
}

/* The first query on a study scans the records, so a new study provides the expected result for the rollups
 * of a reused study. */
static void
test_rollups_match_full_scan (void)
{
  static const char *const dimensions[] = { "line", "bit", "class", "thread_x", "thread_y", "app", "absent" };
  g_autoptr (GString) text = g_string_new ("line;bit;verdict;thread_x;thread_y;app");
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (WgStudy) study = NULL;

  for (guint i = 0; i < 300001; i++)
    g_string_append_printf (text, "\n%u;%u;%s;%u;%u;blur", g_rand_int (random) % 20, g_rand_int (random) % 8,
                            WG_NAMES ("masked", "sdc", "due")[g_rand_int (random) % 3],
                            g_rand_int (random) % 300, g_rand_int (random) % 9);
  study = make_study_from_text (&wg_injections_schema, text->str);

  for (guint i = 0; i < 40; i++)
    {
      const char *const *group_by = WG_NAMES (dimensions[i % 7], dimensions[(i % 7 + 1 + i / 7) % 7]);
      g_autoptr (WgStudy) uncached_study = wg_study_new (study->files, NULL);
      g_autoptr (WgSelection) where = wg_selection_new ();
      g_autofree char *expected = NULL;

      if (i % 3 > 0)
        wg_selection_set_predicate (where, wg_predicate_new_equal ("view", i % 3 == 1 ? "bit" : "line",
                                                                   wg_value_from_integer (i % 10)));
      expected = query_counts (uncached_study, group_by, where);
      assert_text (query_counts (study, group_by, where), expected);
    }
  g_assert_cmpuint (
      wg_table_get_rollup (wg_study_get_table (study, 0), WG_NAMES ("line", "class"), NULL)->n_records, <,
      300001 / 8);
  g_assert_null (wg_table_get_rollup (wg_study_get_table (study, 0),
                                      WG_NAMES ("line", "bit", "thread_x", "thread_y"), NULL));
}

static void
test_counts_and_means_use_the_same_weights (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (
      &wg_kernels_schema,
      "k;launches:sum;total:sum;x:mean\na;3;6;10\na;;2;30\na;0;1;1000\na;-5;;1000\nb;0;7;1");

  assert_query_result (study, "k", "launches,total,x", "", "a,4,9,15\nb,0,7,\n");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/query/uses-default-aggregations", test_uses_default_aggregations);
  g_test_add_func ("/query/mode-overrides-aggregation", test_mode_overrides_aggregation);
  g_test_add_func ("/query/time-mean-falls-back-without-durations",
                   test_time_mean_falls_back_without_durations);
  g_test_add_func ("/query/aggregation-avoids-rounding-errors", test_aggregation_avoids_rounding_errors);
  g_test_add_func ("/query/ratios-divide-sums", test_ratios_divide_sums);
  g_test_add_func ("/query/selection-filters-records", test_selection_filters_records);
  g_test_add_func ("/query/replays-count-once", test_replays_count_once);
  g_test_add_func ("/query/metric-name-is-disambiguated-by-unit", test_metric_name_is_disambiguated_by_unit);
  g_test_add_func ("/query/lists-partition-dimensions", test_lists_partition_dimensions);
  g_test_add_func ("/query/reports-unknown-names", test_reports_unknown_names);
  g_test_add_func ("/query/aggregates-large-table", test_aggregates_large_table);
  g_test_add_func ("/query/groups-by-many-dimensions", test_groups_by_many_dimensions);
  g_test_add_func ("/query/rollups-match-full-scan", test_rollups_match_full_scan);
  g_test_add_func ("/query/counts-and-means-use-the-same-weights",
                   test_counts_and_means_use_the_same_weights);
  return g_test_run ();
}
