/* Tests the charts of the Compare page. */
#include "charts/types/compare/types.h"
#include "model/query/baseline.h"
#include "tests/support/chart-support.h"
#include "tests/support/study-factory.h"

static void
test_text_is_readable_at_any_size (void)
{
  static const WgPoint sizes[] = { { 1000, 240 }, { 330, 200 }, { 900, 0 }, { 320, 0 } };

  for (const char *const *name =
           WG_NAMES ("", "compare/lines", "compare/kernels.csv", "experiments/campaigns",
                     "experiments/simulator", "experiments/tables/timings.csv");
       *name != NULL; name++)
    {
      g_autoptr (WgStudy) study =
          **name == '\0' ? load_sample_study () : load_study_from_path (get_fixture_path (*name));

      for (const WgChartType *const *type = wg_list_chart_types (); *type != NULL; type++)
        if ((*type == &wg_compare_chart || (*type)->option_source == &wg_compare_chart)
            && (*type)->is_available (study))
          {
            g_autoptr (WgChart) chart = create_chart ((*type)->name, study, "", "");

            for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
              {
                g_autoptr (WgScene) scene = lay_out_chart (chart, sizes[i].x, sizes[i].y);

                g_assert_cmpstr (chart->message, ==, NULL);
                for (guint j = 0; j < scene->regions->len; j++)
                  g_free (chart->type->get_tooltip (chart, wg_scene_get_region (scene, j)));
              }
          }
    }
}

static void
test_page_needs_two_sides (void)
{
  g_autoptr (WgStudy) one_kernel =
      make_study_from_text (&wg_kernels_schema, "symbol;duration:sum:s\na;1\n[CUDA memcpy HtoD];2");
  g_autoptr (WgStudy) two_kernels =
      make_study_from_text (&wg_kernels_schema, "symbol;duration:sum:s\na;1\nb;2");

  g_assert_false (wg_compare_chart.is_available (one_kernel));
  g_assert_true (wg_compare_chart.is_available (two_kernels));
  g_assert_false (wg_compare_breakdown_chart.is_available (two_kernels));
}

static void
test_swap_inverts_ratio (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (&wg_kernels_schema, "symbol;duration:sum:s\na;1\nb;4");
  g_autoptr (WgChart) chart = create_chart ("compare", study, "", "");
  g_auto (WgGestureResponse) response = { 0 };

  assert_csv_contains (chart, "kernel,b,a,duration,s,4,1,0.25,per-launch\n");
  g_assert_true (
      chart->type->handle_gesture (chart, &(WgGesture){ WG_GESTURE_COMMAND, .command = "swap" }, &response));
  assert_csv_contains (chart, "kernel,a,b,duration,s,1,4,4,per-launch\n");
}

static void
test_click_selects_part (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("experiments/simulator"));
  g_autoptr (WgChart) breakdown = create_chart ("compare-breakdown", study, "with=gto", "");
  g_autoptr (WgChart) headline = create_chart ("compare", study, "with=gto", "");
  g_autoptr (WgScene) scene = lay_out_chart (breakdown, 600, 300);

  assert_text (simulate_click (breakdown, scene, wg_rect_get_center (find_text_shape (scene, "bfs")->box)),
               "benchmark=bfs");
  set_predicate (headline, "compare", "benchmark=bfs");
  assert_csv_contains (headline, "config,base,gto,gpu_sim_cycle,cycle,12253,8310,");
}

static void
test_lines_follow_edits (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("compare/lines"));
  g_autoptr (WgChart) chart = create_chart ("compare-lines", study, "", "");

  assert_csv_contains (
      chart,
      ",2,\"float value = in[i * n];\",scale.cu,3,\"float value = in[i];\",Warp Stall Sampling (All Samples),90,10,");
}

static void
test_heatmap_baseline_follows_edits (void)
{
  g_autoptr (WgStudy) loaded_study = load_study_from_path (get_fixture_path ("compare/lines"));
  g_autoptr (WgStudy) study = wg_study_copy_with_baseline (loaded_study, "before", NULL);
  g_autoptr (WgChart) chart = create_chart ("source", study, "metric=Warp Stall Sampling (All Samples)", "");

  assert_csv_contains (chart, "scale.cu,2,1,0,1,");
  assert_csv_contains (chart, "scale.cu,3,10,90,-80,");
}

static void
test_roofline_joins_sides (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("compare/kernels.csv"));
  g_autoptr (WgChart) chart = create_chart ("compare-roofline", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 500, 300);
  guint arrow_count = 0;

  assert_csv_contains (chart, ",tiled,fp32,8,8000000000,");
  assert_csv_contains (chart, ",naive,fp32,1,2000000000,");
  for (guint i = 0; i < scene->shapes->len; i++)
    arrow_count += wg_scene_get_shape (scene, i)->kind == WG_SHAPE_POLYGON
                   && wg_scene_get_shape (scene, i)->line.count == 3;
  g_assert_cmpuint (arrow_count, ==, 1);
}

static void
test_single_row_breakdown_is_redundant (void)
{
  g_autoptr (WgStudy) sample = load_sample_study ();
  g_autoptr (WgStudy) sweep = load_study_from_path (get_fixture_path ("experiments/simulator"));
  g_autoptr (WgChart) kernels = create_chart ("compare", sample, "by=kernel", "run=titanx");
  g_autoptr (WgChart) configs = create_chart ("compare", sweep, "with=gto", "");

  wg_chart_update (kernels);
  g_assert_true (wg_compare_chart_find_redundant_type (kernels) == &wg_compare_breakdown_chart);
  wg_chart_update (configs);
  g_assert_null (wg_compare_chart_find_redundant_type (configs));
  set_predicate (configs, "compare", "benchmark=bfs");
  wg_chart_update (configs);
  g_assert_null (wg_compare_chart_find_redundant_type (configs));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/compare/text-is-readable-at-any-size", test_text_is_readable_at_any_size);
  g_test_add_func ("/compare/page-needs-two-sides", test_page_needs_two_sides);
  g_test_add_func ("/compare/swap-inverts-ratio", test_swap_inverts_ratio);
  g_test_add_func ("/compare/click-selects-part", test_click_selects_part);
  g_test_add_func ("/compare/lines-follow-edits", test_lines_follow_edits);
  g_test_add_func ("/compare/roofline-joins-sides", test_roofline_joins_sides);
  g_test_add_func ("/compare/heatmap-baseline-follows-edits", test_heatmap_baseline_follows_edits);
  g_test_add_func ("/compare/single-row-breakdown-is-redundant", test_single_row_breakdown_is_redundant);
  return g_test_run ();
}
