#include "charts/types/outcomes/grid.h"
#include "tests/charts/types/outcomes/outcomes-support.h"

static const char bit_flips_csv[] =
    "opcode,type,width,bit,outcome\n"
    "ld,f,32,31,SDC\nld,f,32,31,Masked\nadd,f,32,30,DUE\nmul,f,32,0,SDC_UNACCEPTABLE\nadd,s,64,63,DUE\n";

static const char errors_csv[] =
    "outcome,error\n"
    "SDC,0.001\nSDC,0.002\nSDC,0.01\nSDC_UNACCEPTABLE,0.02\nSDC_UNACCEPTABLE,5\nSDC,\nMasked,0\nDUE,1.0\n";

static void
test_matrix_shows_and_selects_cells (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("flips.csv", bit_flips_csv);
  g_autoptr (WgChart) chart = create_chart ("matrix", study, "register_type=f32", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 690, 200);

  assert_text (export_csv_columns (chart, "register_type,bit,opcode,n,sdc_rate"),
               "f32,30,add,1,0\nf32,31,ld,2,50\nf32,0,mul,1,100\n");
  assert_text (simulate_click (chart, scene,
                               wg_rect_get_center (find_region_by_name (chart, scene, "bit 31 · ld")->box)),
               "register_type|bit|opcode=f32|31|ld");
  assert_text (click_region (chart, scene, NULL, "add"), "register_type|bit|opcode=f32|*|add");
  assert_text (click_region (chart, scene, NULL, "bit 5"), "register_type|bit|opcode=f32|5|*");
  assert_text (click_region (chart, scene, "bit 30 · add", "bit 31 · ld"),
               "register_type|bit|opcode=f32|30..31|add,f32|30..31|ld");
}

static void
test_matrix_separates_register_types (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("flips.csv", bit_flips_csv);
  g_autoptr (WgChart) chart = create_chart ("matrix", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 690, 200);

  assert_text (export_csv_columns (chart, "register_type,bit,opcode,n"),
               "f32,30,add,1\nf32,31,ld,2\nf32,0,mul,1\ns64,63,add,1\n");
  g_assert_nonnull (find_text_shape (scene, "s64"));
  assert_text (click_region (chart, scene, NULL, "add · 64-bit signed"),
               "register_type|bit|opcode=s64|*|add");
  assert_text (click_region (chart, scene, "mul · 32-bit float", "add · 64-bit signed"),
               "register_type|bit|opcode=f32|*|mul,s64|*|add");
  for (guint i = 0; i < scene->regions->len; i++)
    g_assert_cmpuint (wg_scene_get_region (scene, i)->kind, !=, WG_GRID_COLUMN);
}

static void
test_matrix_without_rates_shows_message (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("idle.csv", "opcode,bit,outcome\nld,3,inactive\n");
  g_autoptr (WgChart) chart = create_chart ("matrix", study, "", "");

  g_assert_cmpstr (chart->message, ==,
                   "No selected injection has the outcome masked, SDC or DUE, so the rates are undefined");
}

static gboolean
has_shape_with_color (const WgScene *scene, WgRect box, WgColor color)
{
  for (guint i = 0; i < scene->shapes->len; i++)
    if (wg_scene_get_shape (scene, i)->fill.color == color
        && wg_rect_contains (box, wg_rect_get_center (wg_scene_get_shape (scene, i)->box)))
      return TRUE;
  return FALSE;
}

static void
test_outcome_predicate_selects_rate (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("flips.csv", bit_flips_csv);
  g_autoptr (WgChart) chart = create_chart ("matrix", study, "", "");
  g_autoptr (WgScene) scene = NULL;

  set_predicate (chart, "pies", "opcode|severity=*|masked");
  scene = lay_out_chart (chart, 690, 200);
  g_assert_cmpstr (chart->title, ==, "Masked rate by instruction and bit");
  g_assert_cmpuint (chart->filter_labels->len, ==, 1);
  g_assert_true (chart->filter_labels->pdata[0] == chart->count_label);
  g_assert_true (has_shape_with_color (scene,
                                       find_region_by_name (chart, scene, "bit 31 · ld · 32-bit float")->box,
                                       wg_theme_get_heat_color (&scene->theme, 0.5)));
}

static void
test_matrix_scrolls (void)
{
  g_autoptr (GString) text = g_string_new ("opcode,bit,outcome\n");
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (WgChart) chart = NULL;
  g_autoptr (WgScene) scene = NULL;

  for (int i = 0; i < 40; i++)
    g_string_append_printf (text, "OP%c%c,3,SDC\n", 'A' + i / 10, 'A' + i % 10);
  study = load_study_from_text ("many.csv", text->str);
  chart = create_chart ("matrix", study, "", "");
  chart->scroll_offset = 1e6;
  scene = lay_out_chart (chart, 600, 130);
  g_assert_null (find_text_shape (scene, "OPAA"));
  assert_text (simulate_click (chart, scene, wg_rect_get_center (find_text_shape (scene, "OPDJ")->box)),
               "register_type|bit|opcode=|*|OPDJ");
}

/* Loads one injection per thread of a @width × @height grid. The outcome is SDC if x >= @width / 2, and
 * otherwise Masked. */
static WgStudy *
load_threads (int width, int height)
{
  g_autoptr (GString) text = g_string_new ("kernel,thread_x,thread_y,outcome\nk,,,SDC\n");

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      g_string_append_printf (text, "k,%d,%d,%s\n", x, y, 2 * x >= width ? "SDC" : "Masked");
  return load_study_from_text ("threads.csv", text->str);
}

static void
test_drag_selects_thread_range (void)
{
  g_autoptr (WgStudy) study = load_threads (32, 32);
  g_autoptr (WgChart) chart = create_chart ("threads", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 690, 300);
  const WgRegion *start_region = find_region_by_name (chart, scene, "thread x 16–19 · thread y 8–11");
  WgGesture drag = { WG_GESTURE_DRAG, start_region, .start = wg_rect_get_center (start_region->box),
                     .point = wg_rect_get_center (
                         find_region_by_name (chart, scene, "thread x 4–7 · thread y 12–15")->box) };
  g_autofree char *rates = export_csv_columns (chart, "thread_x_from,thread_x_to,n,sdc_rate");

  g_assert_true (g_str_has_prefix (rates, "0,3,16,0\n4,7,16,0\n8,11,16,0\n12,15,16,0\n16,19,16,100\n"));
  g_assert_true (has_footnote (chart, "Runs with no recorded thread x: 1"));
  assert_text (send_gesture (chart, drag), NULL);
  drag.kind = WG_GESTURE_DROP;
  assert_text (send_gesture (chart, drag), "kernel|thread_x|thread_y=k|4..19|8..15");
  assert_query_result (study, "", "injections,sdc", "kernel|thread_x|thread_y=k|4..19|8..15", "128,32\n");
  drag.point = (WgPoint){ 5000, -5000 };
  assert_text (send_gesture (chart, drag), "kernel|thread_x|thread_y=k|16..31|0..11");
}

static void
test_one_dimensional_threads_have_no_y_axis (void)
{
  g_autoptr (WgStudy) study = load_threads (1024, 1);
  g_autoptr (WgChart) chart = create_chart ("threads", study, "bin=512", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 690, 300);

  assert_text (export_csv_columns (chart, "thread_x_from,thread_x_to,n,sdc"),
               "0,511,512,0\n512,1023,512,512\n");
  assert_text (click_region (chart, scene, NULL, "thread x 512–1023"),
               "kernel|thread_x|thread_y=k|512..1023|*");
  g_assert_null (find_text_shape (scene, "thread y"));
}

static void
test_errors_use_logarithmic_bins (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("errors.csv", errors_csv);
  g_autoptr (WgChart) chart = create_chart ("errors", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 690, 200);
  g_autofree char *predicate =
      click_region (chart, scene, "Error above 0.001, up to 0.003", "Error above 0.003, up to 0.01");

  assert_text (
      export_chart_csv (chart),
      "error_above,error_up_to,sdc,unacceptable\n0.0001,0.0003,0,0\n0.0003,0.001,1,0\n0.001,0.003,1,0\n0.003,0.01,1,0\n"
      "0.01,0.03,1,1\n0.03,0.1,0,0\n0.1,0.3,0,0\n0.3,1,0,0\n1,3,0,0\n3,10,1,1\n");
  g_assert_true (has_footnote (chart, "SDCs without a positive, finite error, not shown: 1"));
  g_assert_nonnull (find_text_shape (scene, "recorded threshold, about 0.01"));
  /* The predicate selects exactly the records of the two bins. */
  assert_query_result (study, "record", "error", predicate, "2,0.002\n3,0.01\n");
}

static char *
send_command (WgChart *chart, const char *name)
{
  return send_gesture (chart, (WgGesture){ WG_GESTURE_COMMAND, .command = name });
}

static void
test_gestures_change_threshold (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("errors.csv", errors_csv);
  g_autoptr (WgStudy) with_threshold = wg_study_copy_with_setting (study, WG_SETTING_STUDY, "threshold", "3");
  g_autoptr (WgChart) chart = create_chart ("errors", study, "", "");
  g_autoptr (WgChart) pies = create_chart ("pies", with_threshold, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 690, 200);
  WgGesture drag = { WG_GESTURE_DRAG, find_region_by_name (chart, scene, "recorded threshold, about 0.01"),
                     .point = { find_region_by_name (chart, scene, "Error above 3, up to 10")->box.x, 50 } };
  g_autoptr (WgScene) dragged = NULL;

  assert_text (send_gesture (chart, drag), NULL);
  dragged = lay_out_chart (chart, 690, 200);
  g_assert_nonnull (find_text_shape (dragged, "threshold 3"));
  drag.kind = WG_GESTURE_DROP;
  assert_text (send_gesture (chart, drag), "study/threshold/3");
  assert_text (send_command (chart, "raise"), "study/threshold/0.03");
  assert_text (send_command (chart, "lower"), "study/threshold/0.003");
  assert_text (send_command (chart, "reset"), "study/threshold");
  assert_text (export_csv_columns (pies, "sdc,unacceptable"), "6,1\n");
  g_assert_cmpstr (pies->filter_labels->pdata[1], ==, "unacceptable: error above 3");
}

static void
assert_regions_are_valid (WgChart *chart, double width, double height)
{
  g_autoptr (WgScene) scene = lay_out_chart (chart, width, height);

  g_assert_cmpuint (scene->regions->len, >, 0);
  for (guint i = 0; i < scene->regions->len; i++)
    {
      const WgRegion *region = wg_scene_get_region (scene, i);
      g_autofree char *text = chart->type->get_tooltip (chart, region);

      g_assert_nonnull (text);
      g_assert_true (wg_scene_find_region (scene, region->kind, region->index) == region);
      g_assert_cmpfloat (region->box.y + region->box.height, <=, scene->height + 1);
    }
}

static void
test_regions_are_valid_at_every_size (void)
{
  static const char *const charts[][2] = { { "pies", "" },
                                           { "pies", "by=kernel" },
                                           { "pies", "by=register" },
                                           { "pies", "form=bars" },
                                           { "pies", "form=bars;by=kernel" },
                                           { "bits", "" },
                                           { "bits", "by=field" },
                                           { "bits", "register_type=s64" },
                                           { "bits", "register_type=pred" },
                                           { "bits", "form=bars" },
                                           { "bits", "form=bars;register_type=s64" },
                                           { "matrix", "" },
                                           { "matrix", "register_type=s64" },
                                           { "threads", "" },
                                           { "threads", "bin=1" },
                                           { "threads", "kernel=sumSequential<float, 256>" },
                                           { "errors", "" } };
  static const double sizes[][2] = { { 330, 110 },  { 330, 500 }, { 600, 130 }, { 690, 190 },
                                     { 1900, 950 }, { 400, 0 },   { 900, 0 } };
  g_autoptr (WgStudy) study = load_sample_study ();

  for (gsize i = 0; i < G_N_ELEMENTS (charts); i++)
    {
      g_autoptr (WgChart) chart = create_chart (charts[i][0], study, charts[i][1], "");

      for (gsize j = 0; j < G_N_ELEMENTS (sizes); j++)
        {
          g_test_message ("%s %s at %g × %g", charts[i][0], charts[i][1], sizes[j][0], sizes[j][1]);
          assert_regions_are_valid (chart, sizes[j][0], sizes[j][1]);
        }
    }
}

static void
test_regions_are_valid_for_extreme_values (void)
{
  g_autofree char *name = g_strnfill (2000, 'W');
  g_autofree char *text = g_strdup_printf (
      "kernel,opcode,bit,thread_x,error,outcome\n%s,%s,0,0,1e-300,SDC\n%s,ld,4000,4000000000000,1e280,SDC\n%s,,7,-1,1e-280,SDC\n",
      name, name, name, name);
  g_autoptr (WgStudy) study = load_study_from_text ("odd.csv", text);

  for (const char *const *type = WG_NAMES ("pies", "bits", "matrix", "threads", "errors"); *type != NULL;
       type++)
    {
      g_autoptr (WgChart) chart = create_chart (*type, study, "", "");

      assert_regions_are_valid (chart, 330, 110);
      assert_regions_are_valid (chart, 900, 0);
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/outcomes-maps/matrix-shows-and-selects-cells", test_matrix_shows_and_selects_cells);
  g_test_add_func ("/outcomes-maps/outcome-predicate-selects-rate", test_outcome_predicate_selects_rate);
  g_test_add_func ("/outcomes-maps/matrix-separates-register-types", test_matrix_separates_register_types);
  g_test_add_func ("/outcomes-maps/matrix-without-rates-shows-message",
                   test_matrix_without_rates_shows_message);
  g_test_add_func ("/outcomes-maps/matrix-scrolls", test_matrix_scrolls);
  g_test_add_func ("/outcomes-maps/drag-selects-thread-range", test_drag_selects_thread_range);
  g_test_add_func ("/outcomes-maps/one-dimensional-threads-have-no-y-axis",
                   test_one_dimensional_threads_have_no_y_axis);
  g_test_add_func ("/outcomes-maps/errors-use-logarithmic-bins", test_errors_use_logarithmic_bins);
  g_test_add_func ("/outcomes-maps/gestures-change-threshold", test_gestures_change_threshold);
  g_test_add_func ("/outcomes-maps/regions-are-valid-at-every-size", test_regions_are_valid_at_every_size);
  g_test_add_func ("/outcomes-maps/regions-are-valid-for-extreme-values",
                   test_regions_are_valid_for_extreme_values);
  return g_test_run ();
}
