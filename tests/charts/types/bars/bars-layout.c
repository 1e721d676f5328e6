/* Tests the geometry of the bar chart and the readability of its labels. */
#include "charts/core/kernel-label.h"
#include "model/study/predicate-format.h"
#include "tests/support/chart-support.h"
#include "tests/support/study-factory.h"

/* Returns the boxes of the bars filled with @color, from top to bottom. Legend swatches are excluded. */
static GArray *
list_bars (const WgScene *scene, WgColor color)
{
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (WgRect));
  gboolean is_in_plot = FALSE;

  for (guint i = 0; i < scene->shapes->len; i++)
    {
      const WgShape *shape = wg_scene_get_shape (scene, i);

      is_in_plot |= shape->kind == WG_SHAPE_BEGIN_CLIP;
      if (is_in_plot && shape->kind == WG_SHAPE_RECT && shape->fill.color == color)
        g_array_append_val (boxes, shape->box);
    }
  return boxes;
}

static WgRect
get_bar (const WgScene *scene, guint series, guint index)
{
  g_autoptr (GArray) boxes = list_bars (scene, wg_get_series_color (series));

  g_assert_cmpuint (index, <, boxes->len);
  return g_array_index (boxes, WgRect, index);
}

static WgScene *
lay_out_bars (const char *table, const char *options)
{
  g_autoptr (WgStudy) study = make_study_from_text (&wg_kernels_schema, table);
  g_autoptr (WgChart) chart = create_chart ("bars", study, options, "");

  return lay_out_chart (chart, 800, 300);
}

static WgStudy *
make_template_study (guint n_templates, guint n_instantiations, const char *padding)
{
  g_autoptr (GString) text = g_string_new ("symbol;duration:sum:s");

  for (guint i = 0; i < n_templates * n_instantiations; i++)
    g_string_append_printf (text, "\nk%u%s<%s%u>;%u", i / n_instantiations, padding, padding,
                            i % n_instantiations, i + 1);
  return make_study_from_text (&wg_kernels_schema, text->str);
}

static void
test_bar_length_is_proportional_to_value (void)
{
  g_autoptr (WgScene) scene = lay_out_bars ("symbol;gain:sum\na;30\nb;-10\nc;\nd;0", "");
  g_autoptr (GArray) bars = list_bars (scene, wg_get_series_color (0));
  WgRect positive = get_bar (scene, 0, 0), negative = get_bar (scene, 0, 1);

  g_assert_cmpuint (bars->len, ==, 2);
  g_assert_cmpfloat_with_epsilon (positive.width, 3 * negative.width, 2.5);
  g_assert_cmpfloat_with_epsilon (negative.x + negative.width, positive.x, 0.01);
  g_assert_cmpfloat (find_text_shape (scene, "–")->box.y, >, negative.y + negative.height);
}

static void
test_log_scale_sets_bar_lengths (void)
{
  g_autoptr (WgScene) scene = lay_out_bars ("symbol;gain:sum\na;1000\nb;100\nc;10\nd;0", "log=yes");

  g_assert_cmpfloat_with_epsilon (get_bar (scene, 0, 0).width, 3 * get_bar (scene, 0, 2).width, 0.01);
  g_assert_cmpfloat_with_epsilon (get_bar (scene, 0, 1).width, 2 * get_bar (scene, 0, 2).width, 0.01);
  g_assert_nonnull (find_text_shape (scene, "gain per launch (log scale)"));
}

static void
test_metrics_are_stacked_or_grouped (void)
{
  const char *table = "symbol;x:mean:%;y:mean:%;z:sum:B\na;10;30;5";
  g_autoptr (WgScene) stacked = lay_out_bars (table, "metric=x ¦ y ¦ z;arrange=stacked");
  g_autoptr (WgScene) grouped = lay_out_bars (table, "metric=x ¦ y ¦ z");
  WgRect x = get_bar (stacked, 0, 0), y = get_bar (stacked, 1, 0);

  g_assert_cmpfloat_with_epsilon (y.x, x.x + x.width, 0.51);
  g_assert_cmpfloat_with_epsilon (y.width, 3 * x.width, 1);
  g_assert_cmpfloat (get_bar (stacked, 2, 0).x, >, find_text_shape (stacked, "40.0%")->box.x);
  g_assert_cmpfloat (get_bar (grouped, 1, 0).x, ==, get_bar (grouped, 0, 0).x);
  g_assert_cmpfloat (get_bar (grouped, 1, 0).y, >, get_bar (grouped, 0, 0).y);
  g_assert_nonnull (find_text_shape (grouped, "z per launch"));
}

static void
test_narrow_panels_do_not_overlap (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (
      &wg_kernels_schema, "symbol;x:mean:%;y:sum:s;z:sum:B;w:sum\nsomeKernel;100;0.05;5;20000");
  g_autoptr (WgChart) chart = create_chart ("bars", study, "metric=x ¦ y ¦ z ¦ w", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 330, 110);

  g_assert_cmpfloat (get_bar (scene, 0, 3).x, >, get_bar (scene, 0, 2).x + get_bar (scene, 0, 2).width);
}

static void
test_groups_collapse_in_short_scene (void)
{
  g_autoptr (WgStudy) study = make_template_study (4, 3, "");
  g_autoptr (WgChart) chart = create_chart ("bars", study, "", "");
  g_autoptr (WgScene) tall_scene = lay_out_chart (chart, 500, 400);
  g_autoptr (WgScene) short_scene = lay_out_chart (chart, 500, 110);
  g_autoptr (WgScene) expanded_scene = NULL;
  g_autoptr (WgChart) copy = NULL;

  g_assert_null (find_text_shape (tall_scene, "all 3"));
  g_assert_null (find_text_shape (short_scene, "<0>"));
  g_assert_cmpfloat_with_epsilon (find_text_shape (short_scene, "5 s")->box.y,
                                  find_text_shape (short_scene, "k1")->box.y, 1.5);

  g_assert_null (
      simulate_click (chart, short_scene, (WgPoint){ 10, find_text_shape (short_scene, "k1")->box.y + 5 }));
  g_assert_false (wg_chart_update (chart));
  copy = wg_chart_copy (chart);
  expanded_scene = lay_out_chart (copy, 500, 110);
  g_assert_cmpfloat_with_epsilon (find_text_shape (expanded_scene, "k1")->box.y,
                                  find_text_shape (expanded_scene, "<0>")->box.y, 1.5);
  g_assert_cmpfloat (copy->scroll_extent, >, copy->scroll_page_size);
}

static void
test_scrolls_to_selected_bar (void)
{
  g_autoptr (WgStudy) study = make_template_study (1, 500, "");
  g_autoptr (WgChart) chart = create_chart ("bars", study, "", "");
  g_autoptr (WgSelection) selection = wg_selection_new ();
  g_autoptr (WgScene) scene = NULL;
  g_autoptr (GArray) selected_bars = NULL;

  wg_selection_set_predicate (selection, wg_predicate_parse ("bars", "family|kernel=k0|k0<300>", NULL));
  wg_chart_set_data (chart, study, selection);
  scene = lay_out_chart (chart, 500, 300);
  selected_bars = list_bars (scene, wg_get_series_color (0));
  g_assert_cmpuint (selected_bars->len, ==, 1);
  g_assert_cmpfloat_with_epsilon (get_bar (scene, 0, 0).y, find_text_shape (scene, "<300>")->box.y, 2);
  g_assert_nonnull (find_text_shape (scene, "<301>"));
  g_assert_nonnull (find_text_shape (scene, "k0"));
}

static void
test_lays_out_only_visible_rows (void)
{
  g_autoptr (WgStudy) study = make_template_study (10000, 1, "");
  g_autoptr (WgChart) chart = create_chart ("bars", study, "combine=per-launch", "");
  g_autoptr (WgScene) export = lay_out_chart (chart, 900, 0);
  g_autoptr (WgScene) scrolled_scene = NULL;

  g_assert_cmpfloat (export->height, <, 4000);
  g_assert_nonnull (find_text_shape (export, "Rows 1 to 214 of 10,000. The CSV export contains all rows."));
  chart->scroll_offset = 1e9;
  scrolled_scene = lay_out_chart (chart, 500, 300);
  g_assert_nonnull (find_text_shape (scrolled_scene, "k0"));
  g_assert_cmpuint (scrolled_scene->shapes->len, <, 100);
}

static void
test_long_labels_leave_width_for_bars (void)
{
  g_autofree char *padding = g_strnfill (2000, 'w');
  g_autoptr (WgStudy) study = make_template_study (3, 63, padding);
  g_autoptr (WgChart) chart = create_chart ("bars", study, "groups=open", "");

  for (guint step = 0; step < 120; step++)
    {
      g_autoptr (WgScene) scene = NULL;

      chart->scroll_offset = 950 + 2.3 * step;
      scene = lay_out_chart (chart, step % 2 != 0 ? 330 : 1900, step % 3 != 0 ? 300 : 110);
      g_assert_cmpfloat (get_bar (scene, 0, 0).x, <, 0.52 * scene->width);
    }
}

static void
test_single_bar_does_not_fill_pane (void)
{
  g_autoptr (WgScene) scene = lay_out_bars ("symbol;gain:sum\na;30", "");

  g_assert_cmpfloat (get_bar (scene, 0, 0).height, <, 2.5 * WG_DEFAULT_FONT_SIZE);
  g_assert_cmpfloat (find_text_shape (scene, "gain per launch")->box.y, <, 0.3 * scene->height);
}

static gboolean
shows_text (WgStudy *study, const char *options, double height, const char *text)
{
  g_autoptr (WgChart) chart = create_chart ("bars", study, options, "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 900, height);

  return find_text_shape (scene, text) != NULL;
}

static void
test_exports_explain_whiskers (void)
{
  const char *whisker_footnote = "Error bars show the minimum and maximum over launches";
  g_autoptr (WgStudy) launches = make_study_from_text (&wg_kernels_schema, "symbol;gain:sum\na;30\na;10");
  /* Only the group has a range, and it has no bar while it is expanded. */
  g_autoptr (WgStudy) group = make_study_from_text (&wg_kernels_schema, "symbol;gain:sum\na<1>;30\na<2>;10");
  g_autoptr (WgStudy) campaign = load_study_from_text ("campaign.csv", "kernel,outcome\nk,SDC\nk,Masked\n");

  g_assert_true (shows_text (launches, "", 0, whisker_footnote));
  g_assert_false (shows_text (launches, "", 300, whisker_footnote));
  g_assert_false (shows_text (group, "", 0, whisker_footnote));
  g_assert_false (shows_text (launches, "spread=no", 0, whisker_footnote));
  g_assert_true (shows_text (
      campaign, "", 0, "Error bars on rates are 95% Wilson intervals · Faded colours mark small samples"));
}

static void
test_alias_replaces_kernel_label (void)
{
  g_autoptr (WgStudy) original = make_template_study (1, 2, "");
  g_autoptr (WgStudy) study = wg_study_copy_with_setting (original, WG_SETTING_ALIAS, "k0<1>", "tuned");
  g_autoptr (WgChart) chart = create_chart ("bars", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 500, 300);

  g_assert_nonnull (find_text_shape (scene, "tuned"));
  g_assert_null (find_text_shape (scene, "<1>"));
}

static void
test_kernel_labels_are_abbreviated (void)
{
  const char *up_policy = "<Policy<int, long>, UpPolicy, false, int>",
             *alt_up_policy = "<Policy<int, long>, AltUpPolicy, false, int>";
  const char *small = "<float, 64>", *large = "<float, 128>";

  g_assert_cmpstr (wg_abbreviate_name ("cub::sort"), ==, "cub::sort");
  g_assert_cmpstr (wg_abbreviate_name ("thrust::cuda_cub::launch<thrust::plus<int>::type>"), ==,
                   "launch<plus<int>::type>");
  wg_elide_common_affixes ((const char **[]){ &up_policy, &alt_up_policy }, 2);
  g_assert_cmpstr (up_policy, ==, "…UpPolicy…");
  g_assert_cmpstr (alt_up_policy, ==, "…AltUpPolicy…");
  wg_elide_common_affixes ((const char **[]){ &small, &large }, 2);
  g_assert_cmpstr (small, ==, "<float, 64>");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/bars/layout/bar-length-is-proportional-to-value",
                   test_bar_length_is_proportional_to_value);
  g_test_add_func ("/bars/layout/log-scale-sets-bar-lengths", test_log_scale_sets_bar_lengths);
  g_test_add_func ("/bars/layout/metrics-are-stacked-or-grouped", test_metrics_are_stacked_or_grouped);
  g_test_add_func ("/bars/layout/narrow-panels-do-not-overlap", test_narrow_panels_do_not_overlap);
  g_test_add_func ("/bars/layout/groups-collapse-in-short-scene", test_groups_collapse_in_short_scene);
  g_test_add_func ("/bars/layout/scrolls-to-selected-bar", test_scrolls_to_selected_bar);
  g_test_add_func ("/bars/layout/lays-out-only-visible-rows", test_lays_out_only_visible_rows);
  g_test_add_func ("/bars/layout/long-labels-leave-width-for-bars", test_long_labels_leave_width_for_bars);
  g_test_add_func ("/bars/layout/single-bar-does-not-fill-pane", test_single_bar_does_not_fill_pane);
  g_test_add_func ("/bars/layout/exports-explain-whiskers", test_exports_explain_whiskers);
  g_test_add_func ("/bars/layout/alias-replaces-kernel-label", test_alias_replaces_kernel_label);
  g_test_add_func ("/bars/layout/kernel-labels-are-abbreviated", test_kernel_labels_are_abbreviated);
  return g_test_run ();
}
