/* Tests for the plot chart. */
#include "charts/core/value-style.h"
#include "charts/scene/paint.h"
#include "tests/support/chart-support.h"
#include "tests/support/cli-support.h"

#define SCORES "bench;config;score:mean\na;base;2\na;new;8\nb;base;10\nb;new;10\nc;base;1\nc;new;2"
/* 3.3 by 2 inches at 8 points, in units of the default font size. */
#define COLUMN_WIDTH 386
#define COLUMN_HEIGHT 234

static WgStudy *
make_sweep (void)
{
  g_autoptr (GString) text = g_string_new ("n;algorithm;solve:mean:s");

  for (int n = 128; n <= 4096; n *= 2)
    for (int repetition = 0; repetition < 6; repetition++)
      g_string_append_printf (text, "\n%d;%s;%de-9", n, repetition < 3 ? "naive" : "tiled",
                              (repetition < 3 ? 2 * n : n) + repetition % 3 - 1);
  return make_study_from_text (&wg_measurements_schema, text->str);
}

static WgStudy *
make_campaign (void)
{
  static const char *const outcomes[] = { "SDC", "DUE", "Masked", "Masked" };
  g_autoptr (GString) text = g_string_new ("app,protection,bit,outcome\n");
  g_autofree char *path = NULL;

  for (int i = 0; i < 4 * 2 * 32 * 4; i++)
    g_string_append_printf (text, "program%d,%s,%d,%s\n", i % 4, i / 4 % 2 ? "hardened" : "plain", i / 8 % 32,
                            outcomes[i / 256]);
  path = write_scratch_file ("campaign.csv", text->str);
  return load_study_from_path (path);
}

static void
assert_option (const WgChart *chart, const char *name, const char *expected)
{
  g_assert_cmpstr (wg_chart_find_option (chart, name)->value, ==, expected);
}

static void
test_sweep_defaults_to_labeled_lines (void)
{
  g_autoptr (WgStudy) study = make_sweep ();
  g_autoptr (WgChart) chart = create_chart ("plot", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, COLUMN_WIDTH, COLUMN_HEIGHT);
  g_autofree char *tooltip = chart->type->get_tooltip (chart, wg_scene_find_region (scene, 0, 0));

  assert_option (chart, "by", "n,algorithm");
  assert_option (chart, "mark", "line");
  assert_option (chart, "x-log", "yes");
  g_assert_nonnull (find_text_shape (scene, "4096"));
  g_assert_nonnull (find_text_shape (scene, "Solve (µs)"));
  g_assert_nonnull (find_text_shape (scene, "Problem size n"));
  g_assert_cmpfloat (find_text_shape (scene, "tiled")->box.x, >, find_text_shape (scene, "4096")->box.x);
  g_assert_cmpstr (tooltip, ==,
                   "n = 128 · naive\nsolve: 256 ns\n95% interval: 254 ns to 258 ns\nSample size: 3");
}

static void
test_key_is_never_aggregated_silently (void)
{
  g_autoptr (GString) text = g_string_new ("impl,batch_size,time_ms\n");
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (WgChart) chart = NULL;
  g_autoptr (WgChart) merged_chart = NULL;

  for (int i = 0; i < 36; i++)
    g_string_append_printf (text, "v%d,%d,%d\n", i / 3, 1 + i % 3, i);
  study = load_study_from_text ("times.csv", text->str);
  chart = create_chart ("plot", study, "", "");
  assert_option (chart, "by", "batch_size,impl");
  g_assert_cmpstr (chart->title, ==, "Time (ms) by batch size");
  g_assert_cmpuint (chart->footnotes->len, ==, 0);
  merged_chart = create_chart ("plot", study, "by=batch_size", "");
  g_assert_true (
      g_ptr_array_find_with_equal_func (merged_chart->footnotes, "Aggregated over impl", g_str_equal, NULL));
}

static void
test_each_table_is_displayed (void)
{
  const char *const cases[][2] = { { "n;time:mean\n1;5\n2;7\n3;8", "n,run" },
                                   { "n;a:mean;b:mean\n1;5;1\n2;7;2\n3;8;4", "n,none,run" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgStudy) study = make_study_from_files (
          make_file_from_table ("mine.csv", make_table_from_text (&wg_measurements_schema, cases[i][0])),
          make_file_from_table ("cublas.csv", make_table_from_text (&wg_measurements_schema, cases[i][0])),
          NULL);
      g_autoptr (WgChart) chart = create_chart ("plot", study, "", "");
      g_autoptr (WgScene) scene = lay_out_chart (chart, COLUMN_WIDTH, COLUMN_HEIGHT);

      assert_option (chart, "by", cases[i][1]);
      g_assert_nonnull (find_text_shape (scene, "mine"));
      g_assert_nonnull (find_text_shape (scene, "cublas"));
    }
}

static void
test_tables_default_to_lines (void)
{
  static const char *const cases[][3] = {
    { "size,ours,theirs\n1,5,4\n2,7,6\n4,9,8\n", "size", "ours" WG_LIST_SEPARATOR "theirs" },
    { "name,gpu,size,repeat,Time (ms)\na,0,1,0,5\na,0,2,1,6\na,0,3,0,7\nb,0,1,1,8\nb,0,2,0,9\nb,0,3,1,4\n",
      "size,name", "Time (ms)" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = write_scratch_file ("results.csv", cases[i][0]);
      g_autoptr (WgStudy) study = load_study_from_path (path);
      g_autoptr (WgChart) chart = create_chart ("plot", study, "", "");

      assert_option (chart, "mark", "line");
      assert_option (chart, "by", cases[i][1]);
      assert_option (chart, "metric", cases[i][2]);
    }
}

static void
test_bars_are_normalized_and_summarized (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (&wg_measurements_schema, SCORES);
  g_autoptr (WgChart) chart = create_chart ("plot", study, "baseline=config=base;summary=geomean", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, COLUMN_WIDTH, COLUMN_HEIGHT);

  assert_option (chart, "mark", "bar");
  assert_text (export_chart_csv (chart),
               "bench,config,metric,unit,value,low,high,n\na,base,score,,1,,,1\na,new,score,,4,,,1\n"
               "b,base,score,,1,,,1\nb,new,score,,1,,,1\nc,base,score,,1,,,1\nc,new,score,,2,,,1\n"
               "geomean,base,score,,1,,,\ngeomean,new,score,,2,,,\n");
  g_assert_nonnull (find_text_shape (scene, "2.00"));
}

static void
test_stacks_are_normalized_to_baseline_total (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (
      &wg_measurements_schema, "config;phase;time:mean\nbase;a;1\nbase;b;3\nnew;a;1\nnew;c;2");
  g_autoptr (WgChart) chart =
      create_chart ("plot", study, "by=config,phase;mark=stack;baseline=config=base", "");

  assert_text (export_chart_csv (chart),
               "config,phase,metric,unit,value,low,high,n\nbase,a,time,,0.25,,,1\n"
               "base,b,time,,0.75,,,1\nnew,a,time,,0.25,,,1\nnew,c,time,,0.5,,,1\n");
}

static void
test_campaign_defaults (void)
{
  g_autoptr (WgStudy) study = make_campaign ();
  g_autoptr (WgChart) stacks = create_chart ("plot", study, "by=app,protection;summary=mean", "");
  g_autoptr (WgChart) lines = create_chart ("plot", study, "by=bit", "");
  g_autoptr (WgScene) scene = lay_out_chart (stacks, COLUMN_WIDTH, COLUMN_HEIGHT);
  g_autofree char *csv = export_chart_csv (stacks);

  assert_option (stacks, "mark", "stack");
  assert_option (lines, "mark", "line");
  assert_option (lines, "metric", "sdc_rate");
  g_assert_nonnull (find_text_shape (scene, "hardened"));
  g_assert_nonnull (find_text_shape (scene, "mean"));
  /* The Wilson interval of 32 out of 128. */
  g_assert_nonnull (strstr (csv, "\nprogram0,plain,sdc_rate,%,25,18.30"));
}

static void
test_every_mark_is_readable (void)
{
  g_autoptr (WgStudy) sweep = make_sweep (), campaign = make_campaign ();
  const char *const *marks = WG_NAMES ("line", "point", "bar", "stack", "box", "cell");
  const char *const *variants =
      WG_NAMES ("orientation=horizontal;legend=right", "legend=bottom;y-log=yes", "legend=auto");
  const char *const *groupings =
      WG_NAMES ("n,algorithm", "algorithm,n", "n,none,algorithm", "app,protection", "bit,app,protection");

  for (guint i = 0; i < 6 * 3 * 5; i++)
    {
      g_autofree char *options =
          g_strdup_printf ("mark=%s;%s;by=%s", marks[i % 6], variants[i / 6 % 3], groupings[i / 18]);
      g_autoptr (WgChart) chart = create_chart ("plot", i / 18 < 3 ? sweep : campaign, options, "");

      g_test_message ("%s", options);
      wg_scene_free (lay_out_chart (chart, COLUMN_WIDTH, COLUMN_HEIGHT));
      wg_scene_free (lay_out_chart (chart, 900, 0));
    }
}

static void
test_click_selects_values (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (&wg_measurements_schema, SCORES);
  g_autoptr (WgChart) chart = create_chart ("plot", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 300);

  assert_text (simulate_click (chart, scene, wg_region_get_center (wg_scene_find_region (scene, 0, 1))),
               "bench|config=a|new");
  set_predicate (chart, "bars", "bench=c");
  assert_text (export_chart_csv (chart),
               "bench,config,metric,unit,value,low,high,n\nc,base,score,,1,,,1\nc,new,score,,2,,,1\n");
}

static void
test_value_styles_come_from_settings (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (&wg_measurements_schema, SCORES);
  g_autofree char *svg = NULL;

  g_object_unref (save_scratch_study (study, "scores.warpglass"));
  g_free (run_cli (
      0,
      "chart plot scores.warpglass --label config=new=Ours --color config=new=#123456 --order bench=c,a -o a.svg"));
  svg = read_scratch_file ("a.svg");
  g_assert_nonnull (strstr (svg, ">Ours<"));
  g_assert_nonnull (strstr (svg, "#123456"));
  g_assert_true (strstr (svg, ">c<") < strstr (svg, ">a<") && strstr (svg, ">a<") < strstr (svg, ">b<"));
  assert_cli_prints ("chart plot scores.warpglass --color config=new=bleu -o a.svg", 2, "bleu");
  assert_cli_prints ("chart plot scores.warpglass --by bench,konfig -o a.svg", 2, "config");
  assert_cli_prints ("chart plot scores.warpglass --option y-max=high -o a.svg", 2, "y-max");
}

static void
test_color_is_independent_of_filter (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (&wg_measurements_schema, SCORES);
  g_autoptr (WgTuples) values = wg_tuples_new (1);
  g_autoptr (GArray) styles = NULL;

  wg_tuples_add (values, &(WgValue){ wg_value_from_text ("c") });
  styles = wg_study_list_value_styles (study, "bench", values, (WgBaseline){ NULL });
  g_assert_cmphex (wg_value_styles_get_at (styles, 0)->color, ==, wg_get_plot_color (2));
}

static void
test_large_scatter_has_small_svg (void)
{
  const guint n_records = 1000000;
  WgTable *table = wg_table_new (&wg_measurements_schema, n_records);
  double *x = wg_table_take_block (table, g_new (double, n_records)),
         *y = wg_table_take_block (table, g_new (double, n_records));
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (WgChart) chart = NULL;
  g_autoptr (WgScene) scene = NULL;
  g_autoptr (GString) svg = NULL;

  for (guint i = 0; i < n_records; i++)
    {
      x[i] = g_rand_double (random);
      y[i] = x[i] + g_rand_double (random) * g_rand_double (random);
    }
  wg_table_set_column (table, (WgColumn){ { "x", .unit = "", .aggregation = WG_AGGREGATION_MEAN }, x });
  wg_table_set_column (table, (WgColumn){ { "y", .unit = "", .aggregation = WG_AGGREGATION_MEAN }, y });
  study = make_study_from_files (make_file_from_table ("points.csv", table), NULL);
  chart = create_chart ("plot", study, "", "");
  scene = lay_out_chart (chart, 900, 0);
  svg = wg_scene_to_svg (scene, chart->title);
  g_assert_cmpstr (chart->title, ==, "y against x");
  g_assert_cmpuint (scene->shapes->len, >, 200);
  g_assert_cmpuint (svg->len, <, 400000);
}

static guint
count_dashed_lines (const char *csv)
{
  g_autoptr (WgStudy) study = load_study_from_text ("bandwidth.csv", csv);
  g_autoptr (WgChart) chart = create_chart ("plot", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, COLUMN_WIDTH, COLUMN_HEIGHT);
  guint count = 0;

  for (guint i = 0; i < scene->shapes->len; i++)
    count += wg_scene_get_shape (scene, i)->kind == WG_SHAPE_LINE
             && wg_scene_get_shape (scene, i)->line.dash == WG_DASH_DASHED;
  return count;
}

static void
test_coinciding_line_is_dashed (void)
{
  g_assert_cmpuint (count_dashed_lines ("size,ours,theirs\n1,50,50.1\n2,70,70\n4,90,89.9\n"), ==, 1);
  g_assert_cmpuint (count_dashed_lines ("size,ours,theirs\n1,50,50\n2,70,60\n4,90,70\n"), ==, 0);
}

static void
test_configs_default_to_series (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (
      &wg_measurements_schema, "config;bench;score:mean\nx;a;1\ny;a;2\nz;a;3\nx;b;4\ny;b;5\nz;b;6");
  g_autoptr (WgChart) chart = create_chart ("plot", study, "", "");

  assert_option (chart, "by", "bench,config");
}

static void
test_formula_named_after_unit_is_titled_by_unit (void)
{
  g_autoptr (WgStudy) sweep = make_sweep ();
  g_autoptr (WgStudy) study =
      wg_study_copy_with_setting (sweep, WG_SETTING_FORMULA, "gflops", "1e-6 / solve [GFLOP/s]");
  g_autoptr (WgChart) chart = create_chart ("plot", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, COLUMN_WIDTH, COLUMN_HEIGHT);

  g_assert_cmpstr (chart->title, ==, "GFLOP/s by problem size n");
  g_assert_nonnull (find_text_shape (scene, "GFLOP/s"));
}

static void
test_menu_omits_duplicate_outcome_dimensions (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("campaign.csv", "bit,outcome\n0,SDC\n1,Masked\n2,Crash\n3,Timeout\n");
  g_autoptr (WgChart) chart = create_chart ("plot", study, "x=bit", "");
  const WgChartOption *series;

  wg_chart_update (chart);
  series = wg_chart_find_option (chart, "series");
  g_assert_cmpint (wg_chart_option_find_value (series, "severity"), >=, 0);
  g_assert_cmpint (wg_chart_option_find_value (series, "outcome"), >=, 0);
  g_assert_cmpint (wg_chart_option_find_value (series, "class"), <, 0);
  g_assert_cmpint (wg_chart_option_find_value (series, "verdict"), <, 0);
  wg_chart_set_option (chart, "series", "class");
  wg_chart_update (chart);
  assert_option (chart, "series", "class");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/plot-chart/sweep-defaults-to-labeled-lines", test_sweep_defaults_to_labeled_lines);
  g_test_add_func ("/plot-chart/bars-are-normalized-and-summarized", test_bars_are_normalized_and_summarized);
  g_test_add_func ("/plot-chart/stacks-are-normalized-to-baseline-total",
                   test_stacks_are_normalized_to_baseline_total);
  g_test_add_func ("/plot-chart/tables-default-to-lines", test_tables_default_to_lines);
  g_test_add_func ("/plot-chart/key-is-never-aggregated-silently", test_key_is_never_aggregated_silently);
  g_test_add_func ("/plot-chart/each-table-is-displayed", test_each_table_is_displayed);
  g_test_add_func ("/plot-chart/campaign-defaults", test_campaign_defaults);
  g_test_add_func ("/plot-chart/click-selects-values", test_click_selects_values);
  g_test_add_func ("/plot-chart/value-styles-come-from-settings", test_value_styles_come_from_settings);
  g_test_add_func ("/plot-chart/color-is-independent-of-filter", test_color_is_independent_of_filter);
  g_test_add_func ("/plot-chart/large-scatter-has-small-svg", test_large_scatter_has_small_svg);
  g_test_add_func ("/plot-chart/coinciding-line-is-dashed", test_coinciding_line_is_dashed);
  g_test_add_func ("/plot-chart/configs-default-to-series", test_configs_default_to_series);
  g_test_add_func ("/plot-chart/formula-named-after-unit-is-titled-by-unit",
                   test_formula_named_after_unit_is_titled_by_unit);
  g_test_add_func ("/plot-chart/every-mark-is-readable", test_every_mark_is_readable);
  g_test_add_func ("/plot-chart/menu-omits-duplicate-outcome-dimensions",
                   test_menu_omits_duplicate_outcome_dimensions);
  return g_test_run ();
}
