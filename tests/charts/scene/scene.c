#include "charts/scene/paint.h"
#include "tests/support/chart-support.h"

static WgScene *
create_scene (void)
{
  WgTheme theme = wg_theme_get_light ();

  return wg_scene_new (&theme, 200, 100);
}

static void
test_hit_test_returns_topmost_region (void)
{
  g_autoptr (WgScene) scene = create_scene ();

  wg_scene_add_region (scene, (WgRegion){ 0, 1, { 0, 0, 100, 100 } });
  wg_scene_add_region (scene, (WgRegion){ 0, 2, .wedge = { { 50, 50 }, 40, 0, 0.25 } });
  wg_scene_add_region (scene, (WgRegion){ 0, 3, .wedge = { { 150, 50 }, 40, 0, 1 } });
  g_assert_cmpuint (wg_scene_find_region_at (scene, (WgPoint){ 60, 40 })->index, ==, 2);
  g_assert_cmpuint (wg_scene_find_region_at (scene, (WgPoint){ 40, 40 })->index, ==, 1);
  g_assert_cmpuint (wg_scene_find_region_at (scene, (WgPoint){ 60, 60 })->index, ==, 1);
  g_assert_cmpuint (wg_scene_find_region_at (scene, (WgPoint){ 88, 12 })->index, ==, 1);
  g_assert_cmpuint (wg_scene_find_region_at (scene, (WgPoint){ 149, 20 })->index, ==, 3);
  g_assert_null (wg_scene_find_region_at (scene, (WgPoint){ 100, 5 }));
  g_assert_cmpfloat (wg_scene_find_region (scene, 0, 3)->box.x, ==, 110);
  g_assert_null (wg_scene_find_region (scene, 1, 3));
}

static void
test_append_translates_shapes (void)
{
  g_autoptr (WgScene) scene = create_scene ();
  g_autoptr (WgScene) child_scene = create_scene ();
  const WgPoint line[] = { { 1, 2 }, { 3, 4 } };

  wg_scene_add_line (scene, line, 2, 1, 0, WG_DASH_SOLID);
  wg_scene_add_line (child_scene, line, 2, 1, 0, WG_DASH_SOLID);
  wg_scene_add_wedge (child_scene, (WgWedge){ { 5, 5 }, 5, 0, 1 }, WG_FILL (0));
  wg_scene_append (scene, child_scene, (WgPoint){ 10, 20 });
  g_assert_cmpfloat (g_array_index (scene->points, WgPoint, wg_scene_get_shape (scene, 1)->line.first).y, ==,
                     22);
  g_assert_cmpfloat (wg_scene_get_shape (scene, 2)->wedge.center.x, ==, 15);
}

static void
test_text_is_elided_to_width (void)
{
  WgFont font = { WG_FACE_REGULAR, 13 };
  const char *name = "größteTransposition<转置, 32>";
  double full_width = wg_text_measure (font, name);
  g_autofree char *unelided = wg_text_ellipsize (font, name, full_width, FALSE);
  g_autofree char *end_elided = wg_text_ellipsize (font, name, full_width / 2, FALSE);
  g_autofree char *middle_elided = wg_text_ellipsize (font, name, full_width / 2, TRUE);

  g_assert_cmpstr (unelided, ==, name);
  g_assert_true (g_pattern_match_simple ("größte*…", end_elided));
  g_assert_true (g_pattern_match_simple ("grö*…*32>", middle_elided));
  for (int width = 0; width < full_width; width++)
    {
      g_autofree char *fitted = wg_text_ellipsize (font, name, width, width % 2 == 0);

      g_assert_true (g_utf8_validate (fitted, -1, NULL));
      g_assert_cmpfloat (wg_text_measure (font, fitted), <=, width + 0.01);
    }
}

static void
test_text_wraps_at_spaces_and_newlines (void)
{
  WgFont font = { WG_FACE_REGULAR, 13 };
  g_auto (GStrv) lines = wg_text_wrap (font, "one two three\nfour", wg_text_measure (font, "one two t"));

  g_assert_cmpstrv (lines, WG_NAMES ("one two", "three", "four"));
}

static cairo_status_t
read_bytes (void *stream, unsigned char *bytes, unsigned int length)
{
  return g_input_stream_read (stream, bytes, length, NULL, NULL) == length ? CAIRO_STATUS_SUCCESS
                                                                           : CAIRO_STATUS_READ_ERROR;
}

static void
test_png_matches_painted_image (void)
{
  WgTheme theme = wg_theme_get_light ();
  g_autoptr (WgScene) scene = wg_scene_new (&theme, 33, 20);
  g_autoptr (GBytes) png = NULL;
  g_autoptr (GInputStream) stream = NULL;
  cairo_surface_t *painted, *decoded;

  wg_scene_add_wedge (scene, (WgWedge){ { 12, 9 }, 8, 0, 0.7 }, WG_FILL (0xe69f00ff));
  png = wg_scene_to_png (scene, 2);
  stream = g_memory_input_stream_new_from_bytes (png);
  painted = wg_scene_to_image (scene, 2);
  decoded = cairo_image_surface_create_from_png_stream (read_bytes, stream);
  g_assert_cmpmem (cairo_image_surface_get_data (decoded),
                   cairo_image_surface_get_stride (decoded) * cairo_image_surface_get_height (decoded),
                   cairo_image_surface_get_data (painted), 66 * 40 * 4);
  cairo_surface_destroy (decoded);
  cairo_surface_destroy (painted);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/scene/hit-test-returns-topmost-region", test_hit_test_returns_topmost_region);
  g_test_add_func ("/scene/append-translates-shapes", test_append_translates_shapes);
  g_test_add_func ("/scene/text-is-elided-to-width", test_text_is_elided_to_width);
  g_test_add_func ("/scene/text-wraps-at-spaces-and-newlines", test_text_wraps_at_spaces_and_newlines);
  g_test_add_func ("/scene/png-matches-painted-image", test_png_matches_painted_image);
  return g_test_run ();
}
