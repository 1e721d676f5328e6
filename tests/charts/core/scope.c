/* Tests what the views display when the files of unrelated programs are open together. */
#include "charts/core/scope.h"
#include "model/study/selection-source.h"
#include "tests/support/chart-support.h"
#include "tests/support/study-factory.h"

static WgFile *
make_file (const char *name, const WgTableSchema *schema, const char *text)
{
  return make_file_from_table (name, make_table_from_text (schema, text));
}

static WgStudy *
make_mixed_study (void)
{
  return make_study_from_files (
      make_file ("timed.txt", &wg_kernels_schema, "symbol;duration:sum:s\nreduce;2\nreduce;4\nscan;2"),
      make_file ("counters.txt", &wg_kernels_schema, "symbol;hit:mean:%\ncache;40\nstream;20"),
      make_file ("lines.txt", &wg_lines_schema,
                 "file;line;symbol;latency:sum;count:sum;dram_traffic:sum\n"
                 "a.ptx;7;stencil;10;1;0\na.ptx;9;stencil;30;2;0"),
      make_file ("samples.txt", &wg_lines_schema,
                 "source_file;source_line;file;line;symbol;waits:sum;dram_traffic:sum\n"
                 "b.cu;3;b.sass;1;blur;5;1\nb.cu;4;b.sass;2;blur;6;2"),
      make_file ("faults.txt", &wg_injections_schema,
                 "symbol;opcode;verdict\ngemm;add;sdc\ngemm;ld;masked\ngemm;ld;due"),
      NULL);
}

static WgChart *
create_selected_chart (const char *type, WgStudy *study, const char *options, const char *source,
                       const char *predicate)
{
  WgChart *chart = create_chart (type, study, options, "");

  set_predicate (chart, source, predicate);
  wg_chart_update (chart);
  return chart;
}

static gboolean
contains_text (const GPtrArray *texts, const char *text)
{
  return g_strv_contains ((const char *const *) texts->pdata, text);
}

static void
test_selected_run_is_displayed (void)
{
  static const struct
  {
    const char *type, *options, *run, *metric;
  } cases[] = {
    { "bars", "", "run=timed", "duration" },          { "bars", "", "run=counters", "hit" },
    { "bars", "", "run=lines", "latency" },           { "bars", "metric=duration", "run=counters", "hit" },
    { "bars", "metric=hit", "run=lines", "latency" }, { "code", "", "run=lines", "latency" },
    { "code", "", "run=samples", "waits" },
  };
  g_autoptr (WgStudy) study = make_mixed_study ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgChart) chart = create_selected_chart (cases[i].type, study, cases[i].options,
                                                         WG_SELECTION_SOURCE_RUNS, cases[i].run);
      g_autofree char *csv = export_chart_csv (chart);
      g_autofree char *last_cell = g_strdup_printf (",%s\n", cases[i].run + strlen ("run="));

      g_assert_null (chart->message);
      g_assert_nonnull (strstr (csv, cases[i].metric));
      g_assert_true (g_str_has_suffix (csv, last_cell));
    }
}

static void
test_other_program_does_not_filter (void)
{
  static const struct
  {
    const char *type, *source, *predicate, *footnote;
  } cases[] = {
    { "code", WG_SELECTION_SOURCE_RUNS, "run=counters", "run: counters" },
    { "source", WG_SELECTION_SOURCE_RUNS, "run=lines", "run: lines" },
    { "code", WG_SELECTION_SOURCE_KERNELS, "kernel=reduce", "kernel: reduce" },
    { "pies", WG_SELECTION_SOURCE_KERNELS, "kernel=reduce", "kernel: reduce" },
  };
  g_autoptr (WgStudy) study = make_mixed_study ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgChart) unfiltered = create_chart (cases[i].type, study, "", "");
      g_autoptr (WgChart) chart =
          create_selected_chart (cases[i].type, study, "", cases[i].source, cases[i].predicate);
      g_autofree char *expected_csv = export_chart_csv (unfiltered);
      g_autofree char *footnote =
          g_strdup_printf ("Not filtered by %s, which does not apply to this data", cases[i].footnote);

      g_assert_null (chart->message);
      assert_text (export_chart_csv (chart), expected_csv);
      g_assert_true (contains_text (chart->footnotes, footnote));
    }
}

/* An empty result is the answer for a kernel of the same program, and for an explicit filter. */
static void
test_same_program_filters (void)
{
  g_autoptr (WgStudy) study = make_study_from_files (
      make_file ("timed.txt", &wg_kernels_schema, "symbol;duration:sum:s\ngemm;2\nscan;2"),
      make_file ("faults.txt", &wg_injections_schema, "symbol;opcode;verdict\ngemm;add;sdc"), NULL);
  g_autoptr (WgStudy) mixed = make_mixed_study ();
  g_autoptr (WgChart) selected =
      create_selected_chart ("pies", study, "", WG_SELECTION_SOURCE_KERNELS, "kernel=scan");
  g_autoptr (WgChart) filtered = create_chart ("pies", mixed, "", "kernel=reduce");

  g_assert_nonnull (selected->message);
  g_assert_nonnull (filtered->message);
}

static void
test_kernel_of_second_profile_is_displayed (void)
{
  g_autoptr (WgStudy) study = make_study_from_files (
      make_file ("before.txt", &wg_kernels_schema, "symbol;duration:sum:s\ninit;1\nnaive;8"),
      make_file ("after.txt", &wg_kernels_schema, "symbol;duration:sum:s\ninit;1\ntiled;2"), NULL);

  for (const char *const *kernel = WG_NAMES ("naive", "tiled"); *kernel != NULL; kernel++)
    {
      g_autofree char *predicate = g_strconcat ("kernel=", *kernel, NULL);
      g_autoptr (WgChart) chart =
          create_selected_chart ("metrics", study, "", WG_SELECTION_SOURCE_KERNELS, predicate);

      g_assert_true (g_str_has_suffix (chart->title, *kernel));
    }
}

static void
test_timing_chart_names_run_and_counts_launches (void)
{
  g_autoptr (WgStudy) study = make_mixed_study ();
  g_autoptr (WgChart) chart = create_chart ("bars", study, "", "");

  g_assert_true (contains_text (chart->filter_labels, "run: timed"));
  assert_text (export_chart_csv (chart), "family,kernel,metric,unit,value,low,high,n,percent,run\n"
                                         "reduce,reduce,duration,s,6,,,2,75,timed\n"
                                         "scan,scan,duration,s,2,,,1,25,timed\n");
}

static void
test_heatmap_omits_zero_columns (void)
{
  g_autoptr (WgStudy) study = make_mixed_study ();
  g_autoptr (WgChart) automatic = create_chart ("code", study, "", "");
  g_autoptr (WgChart) explicit_columns =
      create_chart ("code", study, "metric=latency ¦ dram_traffic ¦ count", "");
  g_autoptr (WgScene) automatic_scene = lay_out_chart (automatic, 900, 0);
  g_autoptr (WgScene) wide_scene = lay_out_chart (explicit_columns, 900, 0);
  g_autoptr (WgScene) narrow_scene = lay_out_chart (explicit_columns, 400, 0);

  g_assert_nonnull (find_text_shape (automatic_scene, "Executions"));
  g_assert_null (find_text_shape (automatic_scene, "DRAM traffic"));
  g_assert_nonnull (find_text_shape (wide_scene, "DRAM traffic"));
  g_assert_nonnull (find_text_shape (narrow_scene, "Executions"));
  g_assert_null (find_text_shape (narrow_scene, "DRAM traffic"));
}

static void
test_tied_conditions_default_to_baseline (void)
{
  static const struct
  {
    const char *rows, *expected;
  } cases[] = { { "hardened,k,SDC\nplain,k,SDC\n", "plain" },
                { "hardened,k,SDC\nhardened,k,SDC\nplain,k,SDC\n", "hardened" },
                { "abft,k,Masked\nstock,k,SDC\n", "stock" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat ("condition,kernel,outcome\n", cases[i].rows, NULL);
      g_autoptr (WgStudy) study = load_study_from_text ("campaign.csv", text);
      WgValue condition = wg_get_default_partition_value (study, &(WgQuery){ 0 }, WG_DIMENSION_CONDITION);

      g_assert_cmpstr (wg_value_to_text (condition), ==, cases[i].expected);
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/scope/selected-run-is-displayed", test_selected_run_is_displayed);
  g_test_add_func ("/scope/other-program-does-not-filter", test_other_program_does_not_filter);
  g_test_add_func ("/scope/same-program-filters", test_same_program_filters);
  g_test_add_func ("/scope/timing-chart-names-run-and-counts-launches",
                   test_timing_chart_names_run_and_counts_launches);
  g_test_add_func ("/scope/heatmap-omits-zero-columns", test_heatmap_omits_zero_columns);
  g_test_add_func ("/scope/kernel-of-second-profile-is-displayed",
                   test_kernel_of_second_profile_is_displayed);
  g_test_add_func ("/scope/tied-conditions-default-to-baseline", test_tied_conditions_default_to_baseline);
  return g_test_run ();
}
