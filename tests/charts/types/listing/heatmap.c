/* Tests the values, viewport and gestures of the listing heatmap. */
#include "charts/types/listing/heatmap-private.h"
#include "model/study/predicate-format.h"
#include "tests/support/chart-support.h"

#define HEADER                                                                                               \
  "kernel line : count latency dram_traffic smem_bk_conflicts smem_warp gmem_access_generated gmem_warp exposed_latency warp_divergence\n"

/* Line 6 has no source line. One instruction spans lines 10 to 12. */
static const char ptx[] = ".version 7.0\n.target sm_70\n.file 1 \"scale.cu\"\n.visible .entry scale()\n{\n"
                          "mov.u32 %r1, 7;\n.loc 1 3 1\nld.global.f32 %f1, [%rd1];\n.loc 1 4 1\n"
                          "fma.rn.f32 %f2,\n  %f1, %f1,\n  %f1;\nst.global.f32 [%rd1], %f2;\n}\n";
static const char source[] = "/* Squares\n   a value. */ void scale (float *x) {\n"
                             "\tfloat v = *x; // load\n\t*x = v * v + 2.5f;\n}\n";
static const char statistics[] =
    HEADER "scale.ptx 6 : 32 100 0 0 0 0 0 0 0\nscale.ptx 8 : 32 600 0 0 0 4 1 0 0\n"
           "scale.ptx 12 : 32 200 0 0 0 0 0 0 0\nscale.ptx 13 : 32 100 0 0 0 32 1 0 0\n";

static WgStudy *
load_program (void)
{
  g_autofree char *path = write_scratch_file ("before/gpgpu_inst_stats.txt", statistics);

  g_free (write_scratch_file ("before/scale.ptx", ptx));
  g_free (write_scratch_file ("before/scale.cu", source));
  return load_study_from_path (path);
}

static WgPoint
locate_text (const WgScene *scene, const char *text)
{
  const WgShape *shape = find_text_shape (scene, text);

  if (shape == NULL)
    g_error ("“%s” is not shown", text);
  return (WgPoint){ shape->box.x + shape->box.width / 2, shape->box.y + shape->box.height / 2 };
}

/* Asserts that the row of @line_number contains @text. */
static void
assert_row_has_text (const WgScene *scene, const char *line_number, const char *text)
{
  double y = locate_text (scene, line_number).y;

  for (guint i = 0; i < scene->shapes->len; i++)
    {
      const WgShape *shape = wg_scene_get_shape (scene, i);

      if (shape->kind == WG_SHAPE_TEXT && g_str_equal (shape->text.string, text)
          && fabs (shape->box.y + shape->box.height / 2 - y) < 1)
        return;
    }
  g_error ("line %s does not show “%s”", line_number, text);
}

static void
assert_line_shows_text (WgChart *chart, const char *line_number, const char *text)
{
  g_autoptr (WgScene) scene = lay_out_chart (chart, 900, 212);

  assert_row_has_text (scene, line_number, text);
}

static const char *
get_visible_range (WgChart *chart)
{
  wg_scene_free (lay_out_chart (chart, 900, 212));
  return wg_chart_get_explicit_option (chart, "view");
}

static void
assert_tooltip (WgChart *chart, const char *line_number, const char *expected)
{
  g_autoptr (WgScene) scene = lay_out_chart (chart, 900, 400);
  g_autofree char *text =
      chart->type->get_tooltip (chart, wg_scene_find_region_at (scene, locate_text (scene, line_number)));

  g_assert_cmpstr (text, ==, expected);
}

static void
assert_csv (WgChart *chart, const char *expected)
{
  g_autofree char *csv = export_chart_csv (chart);

  g_assert_cmpstr (csv, ==, expected);
}

static void
assert_click_predicate (WgChart *chart, const char *line_number, const char *anchor, const char *expected)
{
  g_autoptr (WgScene) scene = lay_out_chart (chart, 900, 400);
  WgGesture gesture = { WG_GESTURE_CLICK, wg_scene_find_region_at (scene, locate_text (scene, line_number)),
                        anchor != NULL ? wg_scene_find_region_at (scene, locate_text (scene, anchor))
                                       : NULL };
  g_auto (WgGestureResponse) response = { 0 };
  g_autofree char *text = NULL;

  g_assert_true (chart->type->handle_gesture (chart, &gesture, &response));
  text = response.predicate != NULL ? wg_predicate_to_text (response.predicate) : NULL;
  g_assert_cmpstr (text, ==, expected);
}

static WgGestureResponse
send_gesture (WgChart *chart, WgGesture gesture)
{
  WgGestureResponse response = { 0 };

  get_visible_range (chart);
  g_assert_true (chart->type->handle_gesture (chart, &gesture, &response));
  return response;
}

static WgGestureResponse
send_command (WgChart *chart, const char *name, const char *text)
{
  return send_gesture (chart, (WgGesture){ WG_GESTURE_COMMAND, .command = name, .text = text });
}

static void
assert_command_status (WgChart *chart, const char *name, const char *text, const char *status, gint64 line)
{
  const WgHeatmap *self = (WgHeatmap *) chart;

  send_command (chart, name, text);
  g_assert_cmpstr (self->status, ==, status);
  g_assert_cmpint (self->marked_row != WG_NOT_FOUND ? self->listing_rows->rows[self->marked_row].line : 0, ==,
                   line);
}

static void
test_source_lines_show_metrics (void)
{
  g_autoptr (WgStudy) study = load_program ();
  g_autoptr (WgChart) chart = create_chart ("source", study, "metric=latency ¦ transactions_per_access", "");

  g_assert_cmpstr (chart->heading, ==, "scale.cu");
  assert_line_shows_text (chart, "3", "60.0%");
  assert_line_shows_text (chart, "Instructions with no source line", "10.0%");
  assert_csv (chart, "source_file,source_line,latency,transactions_per_access,text\n"
                     "scale.cu,3,600,4,\"float v = *x; // load\"\nscale.cu,4,300,32,\"*x = v * v + 2.5f;\"\n"
                     ",,100,,\n");
  assert_tooltip (
      chart, "3",
      "scale.cu, line 3\nfloat v = *x; // load\nLatency: 600 cycles (60.0% of the total)\nTransactions per access: 4");
  assert_tooltip (chart, "5", "scale.cu, line 5\n}");
  wg_chart_set_option (chart, "shares", "no");
  assert_line_shows_text (chart, "3", "600");
}

static void
test_click_selects_lines (void)
{
  g_autoptr (WgStudy) study = load_program ();
  g_autoptr (WgChart) cuda = create_chart ("source", study, "", "");
  g_autoptr (WgChart) code = create_chart ("code", study, "", "");

  assert_click_predicate (cuda, "3", NULL, "source_file|source_line=scale.cu|3");
  assert_click_predicate (cuda, "5", NULL, NULL);
  assert_click_predicate (cuda, "2", "4", "source_file|source_line=scale.cu|2..4");
  assert_click_predicate (cuda, "Instructions with no source line", NULL, "source_file|source_line=|");
  assert_click_predicate (code, "10", NULL, "file|line=scale.ptx|12");

  set_predicate (code, "source", "source_file|source_line=|");
  assert_csv (code, "file,line,latency,text\nscale.ptx,6,100,\"mov.u32 %r1, 7;\"\n");
}

static void
test_applies_syntax_and_heat_colors (void)
{
  g_autoptr (WgStudy) study = load_program ();
  g_autoptr (WgChart) cuda = create_chart ("source", study, "", "");
  g_autoptr (WgChart) code = create_chart ("code", study, "", "");
  g_autoptr (WgScene) source_scene = lay_out_chart (cuda, 900, 400);
  g_autoptr (WgScene) code_scene = lay_out_chart (code, 900, 400);
  guint n_heat_shapes = 0;

  g_assert_cmphex (find_text_shape (source_scene, "a value. */")->fill.color, ==,
                   source_scene->theme.comment);
  g_assert_cmphex (find_text_shape (source_scene, "void")->fill.color, ==, source_scene->theme.keyword);
  g_assert_cmphex (find_text_shape (source_scene, "2.5f")->fill.color, ==, source_scene->theme.literal);
  g_assert_cmphex (find_text_shape (source_scene, "// load")->fill.color, ==, source_scene->theme.comment);
  g_assert_cmphex (find_text_shape (code_scene, "ld")->fill.color, ==, code_scene->theme.keyword);
  g_assert_cmphex (find_text_shape (code_scene, ".global.f32 %f1, [%rd1];")->fill.color, ==,
                   code_scene->theme.text);

  for (guint i = 0; i < code_scene->shapes->len; i++)
    n_heat_shapes += wg_scene_get_shape (code_scene, i)->fill.color
                     == wg_theme_get_heat_color (&code_scene->theme, 200 / 600.0);
  g_assert_cmpuint (n_heat_shapes, ==, 3);
}

static void
test_lists_lines_without_listing_text (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "stats.txt", HEADER
      "a.ptx 70 : 64 100 0 0 0 0 0 0 2\na.ptx 5000 : 64 700 0 0 0 16 2 0 0\n"
      "a.ptx 30 : 64 200 0 64 2 0 0 0 0\na.ptx 90 : 64 0 0 0 0 0 0 0 0\nb.ptx 31 : 1 0 0 0 0 0 0 0 0\n");
  g_autoptr (WgChart) chart = create_chart ("code", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 1900, 400);
  const char *metrics = wg_chart_find_option (chart, "metric")->value;

  g_assert_false (wg_find_chart_type ("source")->is_available (study));
  assert_row_has_text (scene, "5000", "8 transactions per warp");
  assert_row_has_text (scene, "30", "32 ways");
  assert_row_has_text (scene, "70", "2 warp splits");
  assert_row_has_text (scene, "90", "never taken");
  g_assert_cmpfloat (locate_text (scene, "5000").y - locate_text (scene, "30").y, ==, 3 * 19);
  g_assert_nonnull (strstr (metrics, "smem_warp"));
  g_assert_null (strstr (metrics, "dram_traffic"));
  g_assert_true (send_command (chart, "locate", NULL).requests_files);
  assert_command_status (chart, "find", "90", "Match 1 of 1", 90);

  g_assert_cmpuint (wg_chart_find_option (chart, "file")->allowed_values->len, ==, 2);
  set_predicate (chart, "code", "file|line=b.ptx|31");
  assert_line_shows_text (chart, "31", "never taken");
  g_assert_cmpstr (chart->heading, ==, "b.ptx");
}

static void
test_shows_outcome_rates_per_line (void)
{
  g_autoptr (GString) text =
      g_string_new ("kernel,line,opcode,type,width,register,outcome\nk,9,add,s,32,%r1,SDC\n");
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (WgChart) chart = NULL;

  for (int i = 0; i < 40; i++)
    g_string_append_printf (text, "k,20,ld,f,32,%%f10,%s\n", i < 30 ? "SDC" : "Masked");
  study = load_study_from_text ("faults.csv", text->str);
  chart = create_chart ("code", study, "metric=sdc_rate", "");

  assert_line_shows_text (chart, "20", "75.0%");
  assert_line_shows_text (chart, "20", "%f10  32-bit float   k");
  /* A rate of 1 SDC in 1 injection ranks below 30 in 40, because its sample is smaller. */
  assert_command_status (chart, "previous", NULL, "Hottest: 1 of 2", 20);
  assert_tooltip (
      chart, "20",
      "faults, line 20\nld   %f10  32-bit float   k\nn = 40; 95% intervals in brackets\n"
      "Masked: 10, or 25.0% (14.2–40.2%)\nSDC: 30, or 75.0% (59.8–85.8%)\nDUE: 0, or 0.0% (0.0–8.8%)");
}

static void
test_scrolls_to_selection (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) cuda = create_chart ("source", study, "", "");
  g_autoptr (WgChart) code = create_chart ("code", study, "", "");

  g_assert_cmpstr (get_visible_range (cuda), ==, "20..29");
  set_predicate (cuda, "bars", "kernel=matmul<1>");
  assert_line_shows_text (cuda, "72", "71.0%");
  g_assert_cmpstr (get_visible_range (cuda), ==, "67..76");

  /* Neither clearing the predicate nor selecting another run scrolls the view. */
  set_predicate (cuda, "bars", NULL);
  g_assert_cmpstr (get_visible_range (cuda), ==, "67..76");
  set_predicate (cuda, "runs", "run=titanx");
  g_assert_cmpstr (get_visible_range (cuda), ==, "67..76");

  get_visible_range (code);
  set_predicate (code, "source", "source_file|source_line=tour.cu|14");
  g_assert_cmpstr (get_visible_range (code), ==, "95..104");
}

static void
test_click_does_not_scroll (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) chart = create_chart ("source", study, "view=70..79", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 900, 212);
  g_autofree char *predicate = simulate_click (chart, scene, locate_text (scene, "70"));

  set_predicate (chart, "source", predicate);
  g_assert_false (wg_chart_update (chart));
  g_assert_cmpstr (get_visible_range (chart), ==, "70..79");
  /* A predicate that is set without a click, as by a finding, scrolls the view. */
  set_predicate (chart, "source", "source_file|source_line=tour.cu|15");
  g_assert_cmpstr (get_visible_range (chart), ==, "10..19");
}

static void
test_predicate_filters_only_applicable_metrics (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) chart = create_chart ("source", study, "", "");
  g_autofree char *csv = NULL;
  g_autofree char *row = NULL;
  g_autofree char *latency = run_query_as_csv (study, "", "latency", "run=rtx2060;source_line=72");
  g_autofree char *injections = run_query_as_csv (study, "", "injections", "bit=30;source_line=72");

  set_predicate (chart, "bits", "bit=30");
  csv = export_chart_csv (chart);
  row = g_strdup_printf ("\ntour.cu,72,%s,%s,", g_strchomp (latency), g_strchomp (injections));
  g_assert_nonnull (strstr (csv, row));
  g_assert_cmpuint (chart->footnotes->len, ==, 1);
  g_assert_cmpstr (chart->footnotes->pdata[0], ==,
                   "Not filtered by bit: 30, which does not apply to this data");
  /* Line 25 has a higher latency, but no injections. */
  g_assert_cmpstr (get_visible_range (chart), ==, "47..56");
}

static void
test_states_injection_count_only_with_outcomes (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) chart = create_chart ("source", study, "", "");

  set_predicate (chart, "bars", "template=matmul");
  wg_chart_update (chart);
  g_assert_cmpstr (chart->count_label, ==, "3,000 of 6,000 injections");
  set_predicate (chart, "bars", "template=transposeNaive");
  wg_chart_update (chart);
  g_assert_null (chart->count_label);
}

static void
test_commands_navigate_find_and_copy (void)
{
  g_autoptr (WgStudy) study = load_program ();
  g_autoptr (WgChart) chart = create_chart ("code", study, "", "");
  g_auto (WgGestureResponse) response = { 0 };

  assert_command_status (chart, "next", NULL, "Hottest: 2 of 4", 12);
  assert_command_status (chart, "next", NULL, "Hottest: 3 of 4", 6);
  assert_command_status (chart, "next", NULL, "Hottest: 4 of 4", 13);
  assert_command_status (chart, "next", NULL, "Hottest: 4 of 4", 13);
  assert_command_status (chart, "previous", NULL, "Hottest: 3 of 4", 6);

  assert_command_status (chart, "find", "GLO", "Match 1 of 2", 8);
  assert_command_status (chart, "find", "GLOB", "Match 1 of 2", 8);
  assert_command_status (chart, "find", "GLOB", "Match 2 of 2", 13);
  assert_command_status (chart, "find", "GLOB", "Match 1 of 2", 8);
  assert_command_status (chart, "find", ":2", "Match 1 of 1", 2);
  assert_command_status (chart, "find", "shared", "No match", 0);
  assert_command_status (chart, "find", "", NULL, 0);

  set_predicate (chart, "code", "file|line=scale.ptx|12");
  response = send_command (chart, "copy", NULL);
  g_assert_cmpstr (response.clipboard_text, ==, "fma.rn.f32 %f2,\n  %f1, %f1,\n  %f1;\n");
}

static void
test_minimap_and_pan_move_viewport (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) chart = create_chart ("source", study, "view=1..10", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 900, 212);
  const WgRegion *minimap = wg_scene_find_region_at (scene, (WgPoint){ 895, 100 });
  g_autoptr (WgScene) narrow = NULL;

  send_gesture (chart, (WgGesture){ WG_GESTURE_DRAG, minimap, .point = { 895, 5000 } });
  g_assert_true (g_str_has_suffix (get_visible_range (chart), "..159"));
  send_gesture (chart, (WgGesture){ WG_GESTURE_CLICK, minimap, .point = { 895, minimap->box.y } });
  g_assert_cmpstr (get_visible_range (chart), ==, "0..9");

  wg_scene_free (lay_out_chart (chart, 330, 212));
  chart->type->handle_gesture (chart, &(WgGesture){ WG_GESTURE_PAN, .amount = 1e6 },
                               &(WgGestureResponse){ 0 });
  narrow = lay_out_chart (chart, 330, 212);
  g_assert_null (find_text_shape (narrow, "#include"));
  g_assert_cmpuint (((WgHeatmap *) chart)->viewport.first_column + ((WgHeatmap *) chart)->n_text_columns, ==,
                    strlen ("// Lesson 1: coalescing. Neighbouring threads read neighbouring words, but"));
}

/* Asserts that @expected is the space-separated list of the line numbers in an export of @chart. */
static void
assert_exported_lines (WgChart *chart, const char *expected)
{
  g_autoptr (GString) numbers = g_string_new (NULL);
  g_autoptr (WgScene) scene = lay_out_chart (chart, 900, 0);

  for (guint i = 0; i < scene->regions->len; i++)
    if (wg_scene_get_region (scene, i)->kind == WG_HEATMAP_ROW)
      g_string_append_printf (
          numbers, " %d",
          (int) ((WgHeatmap *) chart)->listing_rows->rows[wg_scene_get_region (scene, i)->index].line);
  g_assert_cmpstr (numbers->str + 1, ==, expected);
}

static void
test_export_includes_requested_lines (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) chart = create_chart ("source", study, "", "source_line=14,72");
  g_autoptr (WgChart) copy = NULL;

  assert_exported_lines (chart, "12 13 14 15 16 70 71 72 73 74");
  get_visible_range (chart);
  chart->scroll_offset = 19 * 40;
  g_assert_cmpstr (get_visible_range (chart), ==, "41..50");
  copy = wg_chart_copy (chart);
  assert_exported_lines (copy, "41 42 43 44 45 46 47 48 49 50");
  set_predicate (copy, "bars", "kernel=matmul<1>");
  wg_chart_set_option (copy, "lines", "kernel");
  assert_exported_lines (copy, "68 69 70 71 72 73 74 75 76");
}

/* If the height is insufficient, context lines are dropped before the hottest line. */
static void
test_short_export_includes_hottest_line (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();

  for (int height = 60; height < 220; height += 7)
    {
      g_autoptr (WgChart) chart = create_chart ("source", study, "", "");
      WgTheme theme = wg_theme_get_light ();
      g_autoptr (WgScene) scene = wg_scene_new (&theme, 900, height);

      scene->is_export = TRUE;
      wg_chart_lay_out (chart, scene);

      g_assert_nonnull (wg_scene_find_region (
          scene, WG_HEATMAP_ROW, wg_listing_rows_find_hottest (((WgHeatmap *) chart)->listing_rows, NULL)));
    }
}

static void
test_tiny_shares_are_shown_as_values (void)
{
  g_autoptr (GString) text = g_string_new ("kernel line : count latency\n");
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (WgChart) chart = NULL;

  for (guint line = 1; line <= 3000; line++)
    g_string_append_printf (text, "a.ptx %u : 1 %u\n", line, line == 7 ? 789 : 500);
  study = load_study_from_text ("gpgpu_inst_stats.txt", text->str);
  chart = create_chart ("code", study, "", "");
  assert_line_shows_text (chart, "7", "789");
}

static WgStudy *
load_baseline_and_run (const char *run_statistics, const char *run_ptx)
{
  g_autoptr (WgStudy) before = load_program ();
  g_autofree char *first = write_scratch_file ("before/gpgpu_inst_stats.txt", statistics);
  g_autofree char *second = write_scratch_file ("after/later.txt", run_statistics);
  g_autoptr (WgStudy) study = NULL;

  g_free (write_scratch_file ("after/scale.ptx", run_ptx));
  g_free (write_scratch_file ("after/scale.cu", source));
  study = try_load_study (WG_NAMES (first, second), NULL);
  return wg_study_copy_with_setting (study, WG_SETTING_STUDY, "baseline",
                                     wg_study_find_run (study, wg_study_get_run (before, 0)->name)->key);
}

static void
test_shows_change_from_baseline (void)
{
  g_autofree char *shifted_ptx = g_strconcat ("// another compiler\n", ptx, NULL);
  g_autoptr (WgStudy) study = load_baseline_and_run (
      HEADER
      "scale.ptx 9 : 32 150 0 0 0 4 1 0 0\nscale.ptx 13 : 32 250 0 0 0 0 0 0 0\nscale.ptx 14 : 32 100 0 0 0 4 1 0 0\n",
      shifted_ptx);
  g_autoptr (WgChart) cuda = create_chart ("source", study, "", "");
  g_autoptr (WgChart) code = create_chart ("code", study, "", "");

  assert_line_shows_text (cuda, "3", "−45.0%");
  assert_line_shows_text (cuda, "4", "+5.0%");
  assert_csv (
      cuda,
      "source_file,source_line,latency,latency_baseline,latency_change,text,run\n"
      "scale.cu,3,150,600,-450,\"float v = *x; // load\",later\nscale.cu,4,350,300,50,\"*x = v * v + 2.5f;\",later\n"
      ",,0,100,-100,,later\n");
  assert_tooltip (
      cuda, "4",
      "scale.cu, line 4\n*x = v * v + 2.5f;\nLatency: 350 cycles, baseline 300 cycles (+5.0% of its total)");
  wg_chart_set_option (cuda, "compare", "no");
  assert_line_shows_text (cuda, "3", "30.0%");

  assert_line_shows_text (code, "13", "50.0%");
  g_assert_cmpstr (code->footnotes->pdata[0], ==,
                   "Not compared with gpgpu_inst_stats, which has none of these lines");
}

/* In this export, the source and the SASS have separate metrics. */
static void
test_unlinked_sass_uses_sass_metrics (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "source.csv",
      "#,Source,Instructions Executed\n,scale.cu,\n1,x *= 2;,96\n"
      "#,Label,Address,Source,Instructions Executed\n1,scale,,,\n2,,0000 0010,\"FMUL R0, R0, 2\",64\n3,,0000 0020,EXIT,32\n");
  g_autoptr (WgChart) chart = create_chart ("code", study, "", "");

  g_assert_cmpstr (wg_chart_find_option (chart, "metric")->value, ==, "Instructions Executed (SASS)");
  assert_line_shows_text (chart, "FMUL", "66.7%");
}

static void
test_lead_metric_is_visible_at_every_size (void)
{
  static const WgPoint sizes[] = { { 330, 110 }, { 640, 330 }, { 1900, 950 }, { 300, 0 } };
  g_autoptr (WgStudy) study = load_sample_study ();

  for (const char *const *type = WG_NAMES ("source", "code"); *type != NULL; type++)
    for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
      {
        g_autoptr (WgChart) chart = create_chart (
            *type, study, "metric=count ¦ bank_conflict_ways ¦ failure_rate ¦ latency;lead=latency", "");
        g_autoptr (WgScene) scene = lay_out_chart (chart, sizes[i].x, sizes[i].y);

        g_assert_nonnull (wg_scene_find_region (scene, WG_HEATMAP_HEADER, 3));
      }
}

/* PTX line 8 has the highest latency of any instruction, but source line 4 has the highest total. */
static void
test_opens_at_hottest_source_line (void)
{
  g_autofree char *path =
      write_scratch_file ("split/gpgpu_inst_stats.txt", HEADER
                          "scale.ptx 8 : 32 600 0 0 0 4 1 0 0\n"
                          "scale.ptx 12 : 32 400 0 0 0 0 0 0 0\nscale.ptx 13 : 32 500 0 0 0 32 1 0 0\n");
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (WgChart) chart = NULL;
  g_autoptr (WgScene) scene = NULL;

  g_free (write_scratch_file ("split/scale.ptx", ptx));
  study = load_study_from_path (path);
  chart = create_chart ("code", study, "metric=latency", "");
  scene = lay_out_chart (chart, 900, 80);
  assert_row_has_text (scene, "13", "33.3%");
  g_assert_null (find_text_shape (scene, "8"));
  assert_command_status (chart, "next", NULL, "Hottest: 1 of 3", 8);
}

static void
test_search_highlight_follows_tab_stops (void)
{
  g_autofree char *code_path =
      write_scratch_file ("k.ptx", ".version 7.0\n.target sm_70\n.entry k()\n{\nadd.s32\t%r1,\t%r2, 1;\n}\n");
  g_autofree char *costs_path =
      write_scratch_file ("costs.txt", "kernel line : count latency\nk.ptx 5 : 1 20\n");
  g_autoptr (WgStudy) study = try_load_study (WG_NAMES (code_path, costs_path), NULL);
  g_autoptr (WgChart) chart = create_chart ("code", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 900, 300);
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (int));
  const WgHeatmap *self = (WgHeatmap *) chart;
  WgColor highlight = wg_color_mix (scene->theme.background, scene->theme.accent, 0.35);
  double left = wg_heatmap_compute_layout (self, scene).text.x;
  const int expected[] = { 9, (int) wg_advance_column (0, wg_span_from_text ("add.s32\t%r1,\t%")) };

  /* The first match ends between two tab stops. */
  send_command (chart, "find", "r");
  wg_scene_free (scene);
  scene = lay_out_chart (chart, 900, 300);
  for (guint i = 0; i < scene->shapes->len; i++)
    {
      const WgShape *shape = wg_scene_get_shape (scene, i);
      int column = (int) ((shape->box.x - left) / self->character_width + 0.5);

      if (shape->fill.color == highlight
          && wg_scene_find_region_at (scene, wg_rect_get_center (shape->box))->index == 4)
        g_array_append_val (columns, column);
    }
  g_assert_cmpmem (columns->data, columns->len * sizeof (int), expected, sizeof expected);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/heatmap/tiny-shares-are-shown-as-values", test_tiny_shares_are_shown_as_values);
  g_test_add_func ("/heatmap/short-export-includes-hottest-line", test_short_export_includes_hottest_line);
  g_test_add_func ("/heatmap/source-lines-show-metrics", test_source_lines_show_metrics);
  g_test_add_func ("/heatmap/click-selects-lines", test_click_selects_lines);
  g_test_add_func ("/heatmap/applies-syntax-and-heat-colors", test_applies_syntax_and_heat_colors);
  g_test_add_func ("/heatmap/lists-lines-without-listing-text", test_lists_lines_without_listing_text);
  g_test_add_func ("/heatmap/shows-outcome-rates-per-line", test_shows_outcome_rates_per_line);
  g_test_add_func ("/heatmap/scrolls-to-selection", test_scrolls_to_selection);
  g_test_add_func ("/heatmap/opens-at-hottest-source-line", test_opens_at_hottest_source_line);
  g_test_add_func ("/heatmap/click-does-not-scroll", test_click_does_not_scroll);
  g_test_add_func ("/heatmap/predicate-filters-only-applicable-metrics",
                   test_predicate_filters_only_applicable_metrics);
  g_test_add_func ("/heatmap/states-injection-count-only-with-outcomes",
                   test_states_injection_count_only_with_outcomes);
  g_test_add_func ("/heatmap/commands-navigate-find-and-copy", test_commands_navigate_find_and_copy);
  g_test_add_func ("/heatmap/minimap-and-pan-move-viewport", test_minimap_and_pan_move_viewport);
  g_test_add_func ("/heatmap/export-includes-requested-lines", test_export_includes_requested_lines);
  g_test_add_func ("/heatmap/shows-change-from-baseline", test_shows_change_from_baseline);
  g_test_add_func ("/heatmap/unlinked-sass-uses-sass-metrics", test_unlinked_sass_uses_sass_metrics);
  g_test_add_func ("/heatmap/lead-metric-is-visible-at-every-size",
                   test_lead_metric_is_visible_at_every_size);
  g_test_add_func ("/heatmap/search-highlight-follows-tab-stops", test_search_highlight_follows_tab_stops);
  return g_test_run ();
}
