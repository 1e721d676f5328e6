/* Tests the values, labels and predicates of the bar chart. */
#include "charts/core/kernel-label.h"
#include "charts/core/scope.h"
#include "model/study/predicate-format.h"
#include "tests/support/chart-support.h"
#include "tests/support/study-factory.h"

#define HEADER "metric,unit,value,low,high,n\n"

static const char *const launch_table = "symbol;duration:sum:s;hit:time-mean:%\n"
                                        "scale<float, 128>;4;10\n"
                                        "scale<float, 64>;1;20\n"
                                        "scale<float, 64>;3;60\n"
                                        "scale<int, 64>;8;\n"
                                        "fill;16;80\n"
                                        "[CUDA memcpy HtoD];32;";

static WgStudy *
make_launch_study (void)
{
  return make_study_from_text (&wg_kernels_schema, launch_table);
}

static WgStudy *
copy_with_baseline (WgStudy *study, guint run_index)
{
  g_autoptr (WgStudy) owned = study;

  return wg_study_copy_with_setting (owned, WG_SETTING_STUDY, "baseline",
                                     wg_study_get_run (owned, run_index)->key);
}

static WgStudy *
make_three_run_study (void)
{
  return make_study_from_files (
      make_file_from_table ("a.txt", make_table_from_text (&wg_kernels_schema,
                                                           "symbol;device;duration:sum:s\nf;K40;8\ng;K40;2")),
      make_file_from_table (
          "b.txt",
          make_table_from_text (&wg_kernels_schema, "symbol;device;duration:sum:s\nf;V100;2\nh;V100;1")),
      make_file_from_table (
          "c.txt", make_table_from_text (&wg_kernels_schema, "symbol;device;duration:sum:s\nf;V100;4")),
      NULL);
}

static char *
export_bars_csv (WgStudy *study, const char *options, const char *where)
{
  g_autoptr (WgChart) chart = create_chart ("bars", study, options, where);

  return export_chart_csv (chart);
}

/* Returns a point in the last text shape that equals @text; an earlier match can be an axis tick label. */
static WgPoint
locate_last_text (const WgScene *scene, const char *text)
{
  const WgShape *shape = NULL;

  for (guint i = 0; i < scene->shapes->len; i++)
    if (wg_scene_get_shape (scene, i)->kind == WG_SHAPE_TEXT
        && g_str_equal (wg_scene_get_shape (scene, i)->text.string, text))
      shape = wg_scene_get_shape (scene, i);
  g_assert_nonnull (shape);
  return (WgPoint){ shape->box.x + 2, shape->box.y + shape->box.height / 2 };
}

static char *
get_tooltip_for_text (WgChart *chart, const WgScene *scene, const char *text)
{
  return chart->type->get_tooltip (chart, wg_scene_find_region_at (scene, locate_last_text (scene, text)));
}

static void
test_version_0_2_defaults_to_duration_per_launch (void)
{
  g_autoptr (WgStudy) study = make_launch_study ();
  g_autoptr (WgChart) chart = create_chart ("bars", study, "defaults=0.2", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 300);

  assert_text (export_chart_csv (chart),
               "family,kernel," HEADER "scale,\"scale<float, 64>\",duration,s,2,1,3,2\n"
               "scale,\"scale<float, 128>\",duration,s,4,4,4,1\n"
               "scale,\"scale<int, 64>\",duration,s,8,8,8,1\n"
               "fill,fill,duration,s,16,16,16,1\n");
  g_assert_cmpstr (chart->title, ==, "Duration per launch, by template");
  g_assert_cmpstr (chart->footnotes->pdata[0], ==, "Memory copies are excluded");
  assert_text (
      get_tooltip_for_text (chart, scene, "<float, 64>"),
      "scale<float, 64>\nDuration per launch: 2 s\n2 launches\nSingle launches range from 1 s to 3 s");
  assert_text (get_tooltip_for_text (chart, scene, "scale"),
               "scale\n3 rows combined\nDuration per launch: 4 s");
}

static void
test_copies_footnote_requires_selected_copies (void)
{
  g_autoptr (WgStudy) study = make_study_from_files (
      make_file_from_table ("a.txt", make_table_from_text (&wg_kernels_schema, launch_table)),
      make_file_from_table ("b.txt", make_table_from_text (&wg_kernels_schema, "symbol;duration:sum:s\nf;4")),
      NULL);
  g_autoptr (WgChart) with_copies = create_chart ("bars", study, "", "run=a");
  g_autoptr (WgChart) without_copies = create_chart ("bars", study, "", "run=b");

  g_assert_true (g_str_has_prefix (with_copies->footnotes->pdata[0], "Memory copies"));
  g_assert_cmpuint (without_copies->footnotes->len, ==, 0);
}

static void
test_aggregation_sets_axis_and_values (void)
{
  static const struct
  {
    const char *options, *axis, *label;
  } cases[] = {
    { "combine=total", "Duration in total", "4 s" },
    { "combine=mean", "Duration per launch", "2 s" },
    { "combine=min", "Duration, minimum", "1 s" },
    { "combine=max", "Duration, maximum", "3 s" },
    { "metric=hit", "hit, mean weighted by duration", "50.0%" },
    { "metric=hit;combine=mean", "hit, mean over launches", "40.0%" },
    { "metric=launches", "Launches in total", "2" },
  };
  g_autoptr (WgStudy) study = make_launch_study ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgChart) chart = create_chart ("bars", study, cases[i].options, "kernel=scale<float, 64>");
      g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 300);

      g_assert_nonnull (find_text_shape (scene, cases[i].axis));
      g_assert_cmpfloat_with_epsilon (locate_last_text (scene, cases[i].label).y,
                                      locate_last_text (scene, "<float, 64>").y, 1.5);
    }
}

static void
test_sorts_rows_and_excludes_memory_copies (void)
{
  g_autoptr (WgStudy) study = make_launch_study ();

  assert_text (export_bars_csv (study, "by=kernel;metric=hit;spread=no", ""),
               "family,kernel," HEADER "fill,fill,hit,%,80,,,1\n"
               "scale,\"scale<float, 64>\",hit,%,50,,,2\n"
               "scale,\"scale<float, 128>\",hit,%,10,,,1\n"
               "scale,\"scale<int, 64>\",hit,%,,,,1\n");
  assert_text (
      export_bars_csv (study, "by=kind;combine=total", ""),
      "kind,metric,unit,value,low,high,n,percent\nkernel,duration,s,32,,,5,50\ncopy,duration,s,32,,,1,50\n");
  assert_text (export_bars_csv (study, "by=run;combine=total;copies=yes", ""),
               "run," HEADER "made,duration,s,64,,,6\n");
  assert_text (export_bars_csv (study, "by=run;combine=total", ""), "run," HEADER "made,duration,s,32,,,5\n");
}

static void
test_click_selects_rows (void)
{
  g_autoptr (WgStudy) study = make_launch_study ();
  g_autoptr (WgChart) chart = create_chart ("bars", study, "combine=per-launch;sort=argument", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 300);
  WgGesture range = { WG_GESTURE_CLICK,
                      wg_scene_find_region_at (scene, locate_last_text (scene, "<int, 64>")),
                      wg_scene_find_region_at (scene, locate_last_text (scene, "fill")) };
  g_auto (WgGestureResponse) response = { 0 };

  assert_text (simulate_click (chart, scene, locate_last_text (scene, "<int, 64>")),
               "family|kernel=scale|scale<int, 64>");
  assert_text (simulate_click (chart, scene, locate_last_text (scene, "scale")), "family|kernel=scale|*");
  g_assert_true (chart->type->handle_gesture (chart, &range, &response));
  g_assert_cmpstr (response.predicate->source, ==, "bars");
  assert_text (wg_predicate_to_text (response.predicate), "family|kernel=scale|scale<int, 64>,fill|fill");
}

static void
test_applies_predicates_of_other_views (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) chart = create_chart ("bars", study, "metric=injections", "");

  set_predicate (chart, "pies", "opcode|severity=fma|*");
  assert_text (export_chart_csv (chart), "family,kernel," HEADER "matmul,matmul<1>,injections,,374,,,\n");
  wg_chart_set_option (chart, "metric", NULL);
  wg_chart_update (chart);
  g_assert_cmpstr (chart->footnotes->pdata[0], ==,
                   "Not filtered by instruction: fma, which does not apply to this data");
}

static void
test_click_selects_only_unambiguous_record (void)
{
  g_autoptr (WgStudy) launches_only = make_launch_study ();
  g_autoptr (WgStudy) mixed = load_sample_study ();
  g_autoptr (WgChart) unambiguous = create_chart ("bars", launches_only, "by=record", "");
  g_autoptr (WgChart) ambiguous = create_chart ("bars", mixed, "by=record;metric=count", "");
  g_autoptr (WgScene) unambiguous_scene = lay_out_chart (unambiguous, 600, 300);
  g_autoptr (WgScene) ambiguous_scene = lay_out_chart (ambiguous, 600, 300);
  g_autoptr (WgChart) timed = create_chart ("bars", mixed, "by=record", "");
  g_autoptr (WgScene) timed_scene = lay_out_chart (timed, 600, 300);

  assert_text (simulate_click (unambiguous, unambiguous_scene, locate_last_text (unambiguous_scene, "5")),
               "record=5");
  assert_text (simulate_click (timed, timed_scene, locate_last_text (timed_scene, "5")), "record=5");
  g_assert_null (simulate_click (ambiguous, ambiguous_scene, locate_last_text (ambiguous_scene, "5")));
}

static void
test_groups_by_template_argument (void)
{
  g_autoptr (WgStudy) study = make_launch_study ();
  g_autoptr (WgChart) chart = create_chart ("bars", study, "by=arg2;series=arg1;spread=no", "template=scale");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 300);

  assert_text (
      export_chart_csv (chart),
      "family,arg2,arg1," HEADER
      "scale,64,float,duration,s,2,,,2\nscale,64,int,duration,s,8,,,1\nscale,128,float,duration,s,4,,,1\n");
  assert_text (simulate_click (chart, scene, locate_last_text (scene, "8 s")),
               "family|arg2|arg1=scale|64|int");
  assert_text (simulate_click (chart, scene, locate_last_text (scene, "64")), "family|arg2|arg1=scale|64|*");
  assert_text (simulate_click (chart, scene, locate_last_text (scene, "int")), "family|arg2|arg1=*|*|int");
}

static void
test_shows_selected_runs (void)
{
  g_autoptr (WgStudy) study = make_three_run_study ();
  g_autoptr (WgChart) chart = create_chart ("bars", study, "spread=no;combine=per-launch", "kernel=f");
  g_autoptr (WgScene) scene = NULL;
  g_auto (WgGestureResponse) response = { 0 };

  assert_text (export_chart_csv (chart),
               "family,kernel,run," HEADER
               "f,f,a,duration,s,8,,,1\nf,f,b,duration,s,2,,,1\nf,f,c,duration,s,4,,,1\n");
  wg_chart_set_data (chart, study, NULL);
  set_predicate (chart, WG_SELECTION_SOURCE_RUNS, "run=a,c");
  assert_text (export_chart_csv (chart),
               "family,kernel,run," HEADER
               "f,f,a,duration,s,8,,,1\nf,f,c,duration,s,4,,,1\ng,g,a,duration,s,2,,,1\n");

  /* With by=run, the chart shows every run regardless of the selected one, and a click selects another
   * run. */
  wg_chart_set_option (chart, "by", "run");
  set_predicate (chart, WG_SELECTION_SOURCE_RUNS, "run=a");
  assert_text (export_chart_csv (chart),
               "run," HEADER "a,duration,s,5,,,2\nb,duration,s,1.5,,,2\nc,duration,s,4,,,1\n");
  scene = lay_out_chart (chart, 600, 300);
  chart->type->handle_gesture (
      chart, &(WgGesture){ WG_GESTURE_CLICK, wg_scene_find_region_at (scene, locate_last_text (scene, "b")) },
      &response);
  g_assert_cmpstr (response.predicate->source, ==, WG_SELECTION_SOURCE_RUNS);
  assert_text (wg_predicate_to_text (response.predicate), "run=b");
}

static void
test_separates_devices_of_one_run (void)
{
  g_autoptr (WgStudy) study =
      make_study_from_text (&wg_kernels_schema, "symbol;device;duration:sum:s\nf;K40;8\nf;V100;2");
  g_autoptr (WgChart) chart = create_chart ("bars", study, "by=run", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 300);

  assert_text (get_tooltip_for_text (chart, scene, "made · V100"),
               "made · V100\nDuration per launch: 2 s\n1 launch");
}

static void
test_shows_ratio_to_baseline (void)
{
  g_autoptr (WgStudy) study = copy_with_baseline (make_three_run_study (), 1);
  g_autoptr (WgChart) chart = create_chart ("bars", study, "spread=no", "");
  g_autoptr (WgScene) scene = NULL;

  set_predicate (chart, WG_SELECTION_SOURCE_RUNS, "run=a");
  assert_text (
      export_chart_csv (chart),
      "family,kernel,run,metric,unit,value,low,high,n,ratio\n"
      "f,f,b,duration,s,2,,,1,\nf,f,a,duration,s,8,,,1,4\ng,g,a,duration,s,2,,,1,\nh,h,b,duration,s,1,,,1,\n");
  scene = lay_out_chart (chart, 600, 0);
  g_assert_nonnull (find_text_shape (scene, "b (baseline)"));
  assert_text (get_tooltip_for_text (chart, scene, "4.00x slower"),
               "f\na · Duration per launch: 8 s\n1 launch\nCompared with the baseline: 4.00x slower");
  assert_text (
      export_bars_csv (study, "by=kernel,run;spread=no", "kernel=f,g"),
      "family,kernel,run,metric,unit,value,low,high,n,ratio\n"
      "f,f,a,duration,s,8,,,1,4\nf,f,b,duration,s,2,,,1,\nf,f,c,duration,s,4,,,1,2\ng,g,a,duration,s,2,,,1,\n");
}

static char *
write_campaign (const char *name, guint n_sdc, guint n_masked)
{
  g_autoptr (GString) text = g_string_new ("kernel,outcome\nf,inactive\n");

  for (guint i = 0; i < n_sdc + n_masked; i++)
    g_string_append (text, i < n_sdc ? "f,sdc\n" : "f,masked\n");
  return write_scratch_file (name, text->str);
}

/* Newcombe (1998), table II: the 95% interval of 56/70 - 48/80 is 0.0524 to 0.3339. */
static void
test_shows_rate_difference_from_baseline (void)
{
  g_autofree char *before = write_campaign ("before.csv", 48, 32),
                  *after = write_campaign ("later.csv", 56, 14);
  g_autoptr (WgStudy) study = copy_with_baseline (try_load_study (WG_NAMES (before, after), NULL), 0);
  g_autoptr (WgChart) chart = create_chart ("bars", study, "by=template", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 300);

  g_assert_nonnull (find_text_shape (scene, "n = 80"));
  assert_text (get_tooltip_for_text (chart, scene, "Δ +5.2 … +33.4"),
               "f\nlater · SDC rate: 80.0%\nn = 70; 95% interval 69.2% to 87.7%\n"
               "+20.0 points from the baseline; 95% interval +5.2 to +33.4");
}

static void
test_groups_tables_without_kernels (void)
{
  g_autoptr (WgStudy) lines =
      make_study_from_text (&wg_lines_schema, "file;line;latency:sum\na.ptx;7;10\na.ptx;9;30\nb.ptx;7;20");
  g_autoptr (WgStudy) table = make_study_from_text (&wg_kernels_schema, "colour;gain:sum\nred;-2\n=blue;5");
  g_autoptr (WgChart) chart = create_chart ("bars", lines, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 300);

  assert_text (export_chart_csv (chart),
               "file,line," HEADER
               "a.ptx,9,latency,,30,,,\nb.ptx,7,latency,,20,,,\na.ptx,7,latency,,10,,,\n");
  assert_text (simulate_click (chart, scene, locate_last_text (scene, "line 7 · b.ptx")),
               "file|line=b.ptx|7");
  assert_text (export_bars_csv (table, "spread=no", ""),
               "colour," HEADER "'=blue,gain,,5,,,1\nred,gain,,-2,,,1\n");
}

static void
test_default_grouping_depends_on_study (void)
{
  g_autoptr (WgStudy) variants =
      load_study_from_text ("variants.csv", "kernel,line,outcome\nf<1>,3,SDC\nf<2>,4,DUE\n");
  g_autoptr (WgStudy) outcomes_only = load_study_from_text ("bare.csv", "outcome,count\nSDC,3\nDUE,4\n");
  g_autoptr (WgChart) by_template = create_chart ("bars", variants, "", "");
  g_autoptr (WgChart) by_run = create_chart ("bars", outcomes_only, "", "");

  g_assert_cmpstr (wg_chart_find_option (by_template, "by")->value, ==, "template");
  g_assert_cmpstr (wg_chart_find_option (by_run, "by")->value, ==, "run");
  g_assert_cmpstr (wg_abbreviate_name ("at::native::(anonymous namespace)::fill"), ==, "fill");
}

static void
test_metrics_chart_shows_selected_kernel (void)
{
  g_autoptr (WgStudy) study = make_launch_study ();
  g_autoptr (WgChart) chart = create_chart ("metrics", study, "", "");
  g_autoptr (WgScene) scene = NULL;

  g_assert_cmpstr (chart->title, ==, "Metrics per launch of fill");
  set_predicate (chart, "bars", "kernel=scale<float, 64>");
  assert_text (export_chart_csv (chart), "metric,value,unit\nduration,2,s\nhit,50,%\n");
  scene = lay_out_chart (chart, 330, 200);
  assert_text (get_tooltip_for_text (chart, scene, "50.0%"), "hit: 50%");
  wg_scene_free (lay_out_chart (chart, 900, 0));

  chart->type->handle_gesture (chart, &(WgGesture){ WG_GESTURE_COMMAND, .command = "find", .text = "HIT" },
                               NULL);
  wg_scene_free (scene);
  scene = lay_out_chart (chart, 330, 110);
  g_assert_nonnull (find_text_shape (scene, "50.0%"));
  g_assert_null (find_text_shape (scene, "Duration"));
}

/* The SQL editor gives such a name to a result column without AS. */
static void
test_accepts_comma_in_dimension_name (void)
{
  g_autoptr (WgStudy) study =
      make_study_from_text (&wg_kernels_schema, "max(a, b);size;n:sum\nx;small;1\ny;large;2");
  g_autoptr (WgChart) chart = create_chart ("bars", study, "by=max(a, b),size;metric=n", "");
  g_autofree char *csv = export_chart_csv (chart);

  g_assert_true (g_str_has_prefix (csv, "\"max(a, b)\",size,"));
}

static void
test_groups_by_user_column_named_variant (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("times.csv", "variant,n,score\nnaive,1,5\ntiled,1,2\nnaive,2,9\ntiled,2,3\n");
  g_autoptr (WgChart) chart = create_chart ("bars", study, "metric=score", "");

  assert_text (export_bars_csv (study, "by=variant;metric=score", ""),
               "variant," HEADER "naive,score,,7,,,\ntiled,score,,2.5,,,\n");
  g_assert_cmpint (wg_chart_option_find_value (wg_chart_find_option (chart, "by"), "variant"), >=, 0);
}

static void
test_grouping_labels_are_distinct (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) chart = create_chart ("bars", study, "metric=injections", "");
  g_autoptr (GHashTable) labels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const WgChartOption *option = wg_chart_find_option (chart, "by");

  for (guint i = 0; i < option->allowed_values->len; i++)
    g_assert_true (
        g_hash_table_add (labels, g_utf8_casefold (wg_chart_option_get_value_at (option, i)->label, -1)));
}

static void
test_metrics_chart_aggregates_lines (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (
      &wg_lines_schema, "file;line;symbol;latency:sum\na.ptx;7;f;10\na.ptx;9;f;30\na.ptx;20;g;20");
  g_autoptr (WgChart) chart = create_chart ("metrics", study, "", "");

  g_assert_cmpstr (chart->title, ==, "Metrics of f");
  assert_text (export_chart_csv (chart), "metric,value,unit\nlatency,40,\n");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/bars/version-0-2-defaults-to-duration-per-launch",
                   test_version_0_2_defaults_to_duration_per_launch);
  g_test_add_func ("/bars/copies-footnote-requires-selected-copies",
                   test_copies_footnote_requires_selected_copies);
  g_test_add_func ("/bars/aggregation-sets-axis-and-values", test_aggregation_sets_axis_and_values);
  g_test_add_func ("/bars/sorts-rows-and-excludes-memory-copies", test_sorts_rows_and_excludes_memory_copies);
  g_test_add_func ("/bars/click-selects-rows", test_click_selects_rows);
  g_test_add_func ("/bars/applies-predicates-of-other-views", test_applies_predicates_of_other_views);
  g_test_add_func ("/bars/click-selects-only-unambiguous-record", test_click_selects_only_unambiguous_record);
  g_test_add_func ("/bars/groups-by-template-argument", test_groups_by_template_argument);
  g_test_add_func ("/bars/shows-selected-runs", test_shows_selected_runs);
  g_test_add_func ("/bars/separates-devices-of-one-run", test_separates_devices_of_one_run);
  g_test_add_func ("/bars/shows-ratio-to-baseline", test_shows_ratio_to_baseline);
  g_test_add_func ("/bars/shows-rate-difference-from-baseline", test_shows_rate_difference_from_baseline);
  g_test_add_func ("/bars/groups-tables-without-kernels", test_groups_tables_without_kernels);
  g_test_add_func ("/bars/default-grouping-depends-on-study", test_default_grouping_depends_on_study);
  g_test_add_func ("/bars/metrics-chart-shows-selected-kernel", test_metrics_chart_shows_selected_kernel);
  g_test_add_func ("/bars/accepts-comma-in-dimension-name", test_accepts_comma_in_dimension_name);
  g_test_add_func ("/bars/groups-by-user-column-named-variant", test_groups_by_user_column_named_variant);
  g_test_add_func ("/bars/grouping-labels-are-distinct", test_grouping_labels_are_distinct);
  g_test_add_func ("/bars/metrics-chart-aggregates-lines", test_metrics_chart_aggregates_lines);
  return g_test_run ();
}
