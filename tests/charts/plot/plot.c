/* Tests scales, axes, marks and label placement. */
#include <math.h>

#include "charts/plot/label-placer.h"
#include "charts/plot/marks.h"
#include "charts/scene/paint.h"
#include "tests/support/chart-support.h"

#define BLACK 0x000000ff

static WgScene *
create_scene (double width, double height)
{
  WgTheme theme = wg_theme_get_light ();

  return wg_scene_new (&theme, width, height);
}

static WgScale
fit_scale (WgScale scale, WgOrientation orientation)
{
  wg_scale_fit (&scale, (WgRect){ 0, 0, 300, 100 }, orientation);
  return scale;
}

static void
assert_rect (WgRect actual, WgRect expected)
{
  g_assert_cmpfloat_with_epsilon (actual.x, expected.x, 1e-9);
  g_assert_cmpfloat_with_epsilon (actual.y, expected.y, 1e-9);
  g_assert_cmpfloat_with_epsilon (actual.width, expected.width, 1e-9);
  g_assert_cmpfloat_with_epsilon (actual.height, expected.height, 1e-9);
}

static void
test_scale_converts_values_and_positions (void)
{
  WgScale vertical = fit_scale ((WgScale){ 0, 50 }, WG_VERTICAL);
  WgScale logarithmic = fit_scale ((WgScale){ 1, 1000, WG_SCALE_LOG }, WG_HORIZONTAL);
  WgScale bands = fit_scale ((WgScale){ 0, 4, WG_SCALE_BAND }, WG_VERTICAL);

  g_assert_cmpfloat (wg_scale_to_position (&vertical, 10), ==, 80);
  g_assert_cmpfloat (wg_scale_to_value (&vertical, 50), ==, 25);
  g_assert_cmpfloat (wg_scale_to_clamped_position (&vertical, 70), ==, 0);
  g_assert_cmpfloat_with_epsilon (wg_scale_to_position (&logarithmic, 100), 200, 1e-9);
  g_assert_cmpfloat_with_epsilon (wg_scale_to_value (&logarithmic, 100), 10, 1e-9);
  g_assert_cmpfloat (wg_scale_to_position (&logarithmic, 0), ==, 0);
  g_assert_cmpfloat (wg_band_get_center (wg_scale_get_band (&bands, 1)), ==, 37.5);
}

static void
assert_ticks (WgAxis axis, const char *expected)
{
  g_autoptr (GString) labels = g_string_new (NULL);

  wg_scale_fit (&axis.scale, (WgRect){ .width = 500 }, WG_HORIZONTAL);
  wg_axis_compute_ticks (&axis, 100);
  for (guint i = 0; i < axis.n_ticks; i++)
    {
      g_autofree char *label = wg_axis_format_tick (&axis, i);

      g_string_append_printf (labels, "%s%s", i > 0 ? "|" : "", label);
    }
  g_assert_cmpstr (labels->str, ==, expected);
}

static void
test_axis_selects_round_ticks (void)
{
  assert_ticks ((WgAxis){ { 0, 12595 } }, "0|5k|10k|15k");
  assert_ticks ((WgAxis){ { 0, 12595 }, .has_exact_range = TRUE }, "0|5k|10k");
  assert_ticks ((WgAxis){ { -3, 7 } }, "−4|−2|0|2|4|6|8");
  assert_ticks ((WgAxis){ { 0, 0.3 }, .has_exact_range = TRUE }, "0|0.1|0.2|0.3");
  assert_ticks ((WgAxis){ { 0, 46e-6 }, "s" }, "0|10 µs|20 µs|30 µs|40 µs|50 µs");
  assert_ticks ((WgAxis){ { 100000, 100004 }, .has_exact_range = TRUE },
                "100,000|100,001|100,002|100,003|100,004");
  assert_ticks ((WgAxis){ { 0, 0 } }, "0|0.2|0.4|0.6|0.8|1");
  assert_ticks ((WgAxis){ { 0, 2 }, .min_tick_step = 1 }, "0|1|2");
  assert_ticks ((WgAxis){ { 3, 4000, WG_SCALE_LOG } }, "1|10|100|1k|10k");
  assert_ticks ((WgAxis){ { 1e-12, 1e18, WG_SCALE_LOG }, .has_exact_range = TRUE },
                "10⁻¹²|10⁻⁶|10⁰|10⁶|10¹²|10¹⁸");
  assert_ticks (
      (WgAxis){
          { 100, 5000, WG_SCALE_LOG }, .has_explicit_ticks = TRUE, .n_ticks = 2, .ticks = { 128, 4096 } },
      "128|4,096");
}

/* Draws the axes of a bar chart with @count categories, whose labels are @prefix and an index. */
static WgScene *
draw_categories (const char *prefix, guint count, WgOrientation orientation)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);
  WgScene *scene = create_scene (400, 300);
  WgAxis values = { { 0, 2 }, .title = "IPC" },
         categories = { { 0, count, WG_SCALE_BAND }, .title = "Benchmark" };
  WgPlot plot;

  for (guint i = 0; i < count; i++)
    g_ptr_array_add (labels, g_strdup_printf ("%s%u", prefix, i));
  categories.categories = (const char *const *) labels->pdata;
  plot = orientation == WG_HORIZONTAL ? (WgPlot){ categories, values } : (WgPlot){ values, categories };
  wg_plot_lay_out (&plot, scene, (WgRect){ 0, 0, scene->width, scene->height });
  wg_plot_draw_axes (&plot, scene);
  assert_text_is_readable (scene);
  return scene;
}

static void
assert_label_angle (const char *prefix, guint count, const char *expected_text, double expected_angle)
{
  g_autoptr (WgScene) scene = draw_categories (prefix, count, WG_HORIZONTAL);

  g_assert_nonnull (find_text_shape (scene, expected_text));
  g_assert_cmpfloat (find_text_shape (scene, expected_text)->text.angle, ==, expected_angle);
}

static void
test_category_labels_wrap_or_rotate (void)
{
  assert_label_angle ("bfs", 4, "bfs3", 0);
  assert_label_angle ("transpose coalesced", 4, "coalesced3", 0);
  assert_label_angle ("transposeCoalesced", 8, "transposeCoalesced0", 45);
  assert_label_angle ("backprop", 24, "backprop23", 90);
  assert_label_angle ("", 64, "8", 0);
}

static void
test_category_labels_never_overlap (void)
{
  for (const char *const *prefix =
           WG_NAMES ("", "lud", "two words ", "a_very_long_kernel_name_that_exceeds_every_margin_");
       *prefix != NULL; prefix++)
    for (guint count = 0; count < 400; count += 1 + count / 4)
      {
        wg_scene_free (draw_categories (*prefix, count, WG_HORIZONTAL));
        wg_scene_free (draw_categories (*prefix, count, WG_VERTICAL));
      }
}

static void
test_bars_extend_from_zero (void)
{
  g_autoptr (WgScene) scene = create_scene (300, 100);
  WgScale x = fit_scale ((WgScale){ -1, 2 }, WG_HORIZONTAL), y = fit_scale ((WgScale){ -5, 5 }, WG_VERTICAL);
  WgStack stack = { &y, { 10, 8 }, .min_length = 1 };
  WgFill fill = WG_FILL (BLACK);

  assert_rect (wg_draw_bar (scene, &x, stack.band, -0.5, fill), (WgRect){ 50, 10, 50, 8 });
  assert_rect (wg_draw_bar (scene, &x, stack.band, 9, fill), (WgRect){ 100, 10, 200, 8 });
  assert_rect (wg_draw_bar (scene, &x, stack.band, NAN, fill), (WgRect){ 100, 10, 0, 8 });
  assert_rect (wg_draw_bar (scene, &y, stack.band, 1e-12, fill), (WgRect){ 10, 49, 8, 1 });
  assert_rect (wg_stack_draw_segment (&stack, scene, 2, fill), (WgRect){ 10, 30, 8, 20 });
  assert_rect (wg_stack_draw_segment (&stack, scene, -1, fill), (WgRect){ 10, 50, 8, 10 });
  assert_rect (wg_stack_draw_segment (&stack, scene, 1e-12, fill), (WgRect){ 10, 29, 8, 1 });
  assert_rect (wg_stack_draw_segment (&stack, scene, 1, fill), (WgRect){ 10, 20, 8, 9 });
}

static void
test_error_bar_has_no_cap_outside_scale (void)
{
  g_autoptr (WgScene) scene = create_scene (300, 100);
  WgScale y = fit_scale ((WgScale){ 0, 10 }, WG_VERTICAL);
  const WgPoint expected[] = {
    { 20.5, 0 }, { 20.5, 0 }, { 20.5, 0 }, { 20.5, 60 }, { 18.5, 60 }, { 22.5, 60 }
  };

  assert_rect (wg_draw_error_bar (scene, &y, 20, (WgInterval){ 4, 15 }, 2, BLACK), (WgRect){ 20, 0, 1, 60 });
  wg_draw_error_bar (scene, &y, 20, (WgInterval){ NAN, NAN }, 2, BLACK);
  g_assert_cmpmem (scene->points->data, scene->points->len * sizeof (WgPoint), expected, sizeof expected);
}

static void
test_svg_has_gaps_dashes_markers_and_rotation (void)
{
  g_autoptr (WgScene) scene = create_scene (300, 100);
  WgPlot plot = { { fit_scale ((WgScale){ 0, 3 }, WG_HORIZONTAL) },
                  { fit_scale ((WgScale){ 1, 100, WG_SCALE_LOG }, WG_VERTICAL) } };
  const WgPoint values[] = { { 0, 1 }, { 1, 10 }, { 1.5, 0 }, { 2, 10 }, { 3, 100 } };
  g_autoptr (GString) svg = NULL;

  wg_draw_line (scene, &plot, values, G_N_ELEMENTS (values), BLACK, WG_DASH_DOTTED);
  wg_draw_point (scene, &plot, values[1], WG_MARKER_DIAMOND, BLACK);
  wg_draw_point (scene, &plot, values[2], WG_MARKER_DIAMOND, BLACK);
  wg_scene_add_text (scene, 50, 50, "slanted", &(WgTextStyle){ { WG_FACE_REGULAR, 10 }, BLACK, .angle = 30 });
  svg = wg_scene_to_svg (scene, "");
  g_assert_cmpuint (scene->shapes->len, ==, 4);
  g_assert_true (
      g_pattern_match_simple ("*points=\"0,100 100,50\"*dasharray=\"1.5 2.5\"*points=\"200,50 300,0\"*"
                              "<polygon points=\"100.5,45.13 *rotate(-30 51.8 53.12)*",
                              svg->str));
}

static void
test_labels_avoid_obstacles (void)
{
  g_autoptr (WgScene) scene = create_scene (300, 100);
  g_autoptr (WgLabelPlacer) placer = wg_label_placer_new (scene, (WgRect){ 0, 0, 300, 100 });
  WgTextStyle style = wg_axis_get_label_style (scene, WG_ALIGN_START);
  WgRect mark = { 150, 50, 6, 6 };
  guint count = 0;

  wg_label_placer_add_obstacle (placer, (WgRect){ 153, 0, 147, 100 }, WG_OBSTACLE_SOFT);
  while (wg_label_placer_draw (placer, mark, "label", &style, FALSE))
    g_assert_cmpfloat (wg_rect_get_center (wg_scene_get_shape (scene, count++)->box).x, <, 150);
  g_assert_cmpuint (count, >, 0);
  g_assert_true (wg_label_placer_draw (placer, mark, "label", &style, TRUE));
  g_assert_cmpfloat (wg_scene_get_shape (scene, count)->box.x, >, 156);
  assert_text_is_readable (scene);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/plot/scale-converts-values-and-positions", test_scale_converts_values_and_positions);
  g_test_add_func ("/plot/axis-selects-round-ticks", test_axis_selects_round_ticks);
  g_test_add_func ("/plot/category-labels-wrap-or-rotate", test_category_labels_wrap_or_rotate);
  g_test_add_func ("/plot/category-labels-never-overlap", test_category_labels_never_overlap);
  g_test_add_func ("/plot/bars-extend-from-zero", test_bars_extend_from_zero);
  g_test_add_func ("/plot/error-bar-has-no-cap-outside-scale", test_error_bar_has_no_cap_outside_scale);
  g_test_add_func ("/plot/svg-has-gaps-dashes-markers-and-rotation",
                   test_svg_has_gaps_dashes_markers_and_rotation);
  g_test_add_func ("/plot/labels-avoid-obstacles", test_labels_avoid_obstacles);
  return g_test_run ();
}
