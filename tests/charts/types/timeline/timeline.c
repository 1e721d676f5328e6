/* Tests the timeline, the time series and the per-core heatmap. */
#include "charts/types/timeline/lanes.h"
#include "model/study/predicate-format.h"
#include "tests/support/chart-support.h"
#include "tests/support/study-factory.h"

#define HEADER "device,stream,kernel,start,duration\n"

static WgStudy *
make_trace_study (void)
{
  return make_study_from_text (&wg_kernels_schema,
                               "symbol;stream;start:min:s;duration:sum:s\n"
                               "scale<8>;7;60;40\nscale<4>;7;0;20\n[CUDA memcpy HtoD];13;10;30\nlost;7;;5");
}

static WgPoint
locate_time (const WgChart *chart, double time, double height_fraction)
{
  const WgTimeChart *self = (const WgTimeChart *) chart;

  return (WgPoint){ wg_scale_to_position (&self->scale, time),
                    self->plot.y + height_fraction * self->plot.height };
}

static char *
get_tooltip_at_time (WgChart *chart, const WgScene *scene, double time, double height_fraction)
{
  return chart->type->get_tooltip (
      chart, wg_scene_find_region_at (scene, locate_time (chart, time, height_fraction)));
}

/* Returns the text of the predicate that @gesture produces, or NULL if it produces none. */
static char *
send_gesture (WgChart *chart, WgGesture gesture)
{
  g_auto (WgGestureResponse) response = { 0 };

  g_assert_true (chart->type->handle_gesture (chart, &gesture, &response));
  return response.predicate != NULL ? wg_predicate_to_text (response.predicate) : NULL;
}

static void
assert_view_after_gesture (WgChart *chart, WgGesture gesture, double low, double high)
{
  g_assert_null (send_gesture (chart, gesture));
  g_assert_false (wg_chart_update (chart));
  g_assert_cmpfloat_with_epsilon (wg_time_chart_get_view ((WgTimeChart *) chart).low, low, 1e-9);
  g_assert_cmpfloat_with_epsilon (wg_time_chart_get_view ((WgTimeChart *) chart).high, high, 1e-9);
}

static void
test_timeline_shows_and_selects_launches (void)
{
  g_autoptr (WgStudy) study = make_trace_study ();
  g_autoptr (WgChart) chart = create_chart ("timeline", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 800, 200);
  const WgRect *legend = &find_text_shape (scene, "scale")->box;

  assert_text (export_chart_csv (chart),
               HEADER ",7,scale<4>,0,20\n,7,scale<8>,60,40\n,13,[CUDA memcpy HtoD],10,30\n");
  g_assert_cmpstr (chart->footnotes->pdata[0], ==, "1 record has no start or duration, and is omitted");
  assert_text (get_tooltip_at_time (chart, scene, 30, 0.75),
               "[CUDA memcpy HtoD]\nStarts at 10 s and takes 30 s\nStream 13");
  g_assert_null (wg_scene_find_region_at (scene, locate_time (chart, 30, 0.25)));
  assert_text (simulate_click (chart, scene, locate_time (chart, 80, 0.25)), "start=60..60");
  assert_text (simulate_click (chart, scene, (WgPoint){ legend->x, legend->y }), "family=scale");
  assert_text (
      send_gesture (chart, (WgGesture){ WG_GESTURE_CLICK,
                                        wg_scene_find_region_at (scene, locate_time (chart, 80, 0.25)),
                                        wg_scene_find_region_at (scene, locate_time (chart, 30, 0.75)) }),
      "start=10..60");
}

static void
test_filter_preserves_axis_range (void)
{
  g_autoptr (WgStudy) study = make_trace_study ();
  g_autoptr (WgChart) chart = create_chart ("timeline", study, "by=template", "kind=copy");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 330, 110);

  assert_text (export_chart_csv (chart), HEADER ",13,[CUDA memcpy HtoD],10,30\n");
  g_assert_cmpfloat (((WgTimeChart *) chart)->scale.high, ==, 100);
  g_assert_null (wg_scene_find_region_at (scene, locate_time (chart, 80, 0.5)));
}

static void
test_drag_selects_time_range (void)
{
  g_autoptr (WgStudy) study = make_trace_study ();
  g_autoptr (WgChart) chart = create_chart ("timeline", study, "", "");

  wg_scene_free (lay_out_chart (chart, 800, 200));
  g_assert_null (send_gesture (chart, (WgGesture){ WG_GESTURE_DRAG, .start = locate_time (chart, 70, 0),
                                                   .point = locate_time (chart, 5, 0) }));
  assert_text (send_gesture (chart, (WgGesture){ WG_GESTURE_DROP, .start = locate_time (chart, 70, 0),
                                                 .point = locate_time (chart, 5, 0) }),
               "start=5..70");
  assert_text (send_gesture (chart, (WgGesture){ WG_GESTURE_DROP, .start = locate_time (chart, 50, 0),
                                                 .point = { 5000, 0 } }),
               "start=50..100");
  assert_query_result (study, "", "launches", "start=5..70", "2\n");
}

static void
test_zoom_and_pan_change_view (void)
{
  g_autoptr (WgStudy) study = make_trace_study ();
  g_autoptr (WgChart) chart = create_chart ("timeline", study, "", "");
  g_autoptr (WgChart) copy = NULL;
  double width;

  wg_scene_free (lay_out_chart (chart, 800, 200));
  width = ((WgTimeChart *) chart)->plot.width;

  assert_view_after_gesture (
      chart, (WgGesture){ WG_GESTURE_ZOOM, .point = locate_time (chart, 20, 0), .amount = 4 }, 15, 40);
  assert_view_after_gesture (chart, (WgGesture){ WG_GESTURE_PAN, .amount = width / 5 }, 20, 45);
  assert_view_after_gesture (chart, (WgGesture){ WG_GESTURE_PAN, .amount = 10 * width }, 75, 100);
  copy = wg_chart_copy (chart);
  assert_text (export_chart_csv (copy), HEADER ",7,scale<8>,60,40\n");
  assert_view_after_gesture (chart, (WgGesture){ WG_GESTURE_COMMAND, .command = "zoom-out" }, 50, 100);
  assert_view_after_gesture (chart, (WgGesture){ WG_GESTURE_COMMAND, .command = "earlier" }, 25, 75);
  assert_view_after_gesture (chart, (WgGesture){ WG_GESTURE_COMMAND, .command = "zoom-reset" }, 0, 100);
  g_assert_null (wg_chart_get_explicit_option (chart, "view"));
  wg_chart_set_option (chart, "view", "soon");
  g_assert_false (wg_chart_check_options (chart, NULL));
}

static void
test_high_zoom_uses_relative_ticks (void)
{
  g_autoptr (WgStudy) study = make_trace_study ();
  g_autoptr (WgChart) chart = create_chart ("timeline", study, "view=70.0000012..70.0000018", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 800, 200);

  g_assert_nonnull (find_text_shape (scene, "Time after 70.000001 s"));
  g_assert_nonnull (find_text_shape (scene, "400 ns"));
  assert_text (simulate_click (chart, scene, locate_time (chart, 70.0000015, 0.25)), "start=60..60");
}

/* Returns @launch_count launches with random start times. Every 700th can be long enough to overlap many
 * others. */
static WgStudy *
make_random_trace_study (guint launch_count)
{
  g_autoptr (GString) text = g_string_new ("symbol;stream;start:min:s;duration:sum:s");
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint i = 0; i < launch_count; i++)
    g_string_append_printf (text, "\nk%u;%u;%d;%d", i % 20, i % 3, g_rand_int_range (random, 0, 1000000),
                            g_rand_int_range (random, 0, i % 700 == 0 ? 90000 : 30));
  return make_study_from_text (&wg_kernels_schema, text->str);
}

static void
test_lane_index_matches_linear_search (void)
{
  g_autoptr (WgStudy) study = make_random_trace_study (9000);
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  WgLanes *lanes = wg_lanes_new (study, "stream", NULL);

  for (guint trial = 0; trial < 300; trial++)
    {
      const WgLane *lane = wg_lanes_get_lane (lanes, trial % 3);
      double time = g_rand_int_range (random, 0, 900000);
      guint first = lane->first, running = WG_NOT_FOUND, longest, end;

      for (; wg_lanes_get_launch_range (lanes, lane, first).low < time; first++)
        running = wg_lanes_get_launch_range (lanes, lane, first).high > time ? first : running;
      end = g_rand_int_range (random, first + 1, lane->end + 1);
      longest = first;
      for (guint i = first; i < end; i++)
        longest = lane->durations[lanes->records[i]] > lane->durations[lanes->records[longest]] ? i : longest;
      g_assert_cmpuint (wg_lanes_find_first_from (lanes, lane, lane->first, time), ==, first);
      g_assert_cmpuint (wg_lanes_find_running (lanes, lane, first, time), ==, running);
      g_assert_cmpuint (wg_lanes_find_longest (lanes, lane, first, end), ==, longest);
    }
  wg_lanes_free (lanes);
}

static void
test_dense_launches_are_merged (void)
{
  g_autoptr (WgStudy) study = make_random_trace_study (30000);
  g_autoptr (WgChart) chart = create_chart ("timeline", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 300);
  guint64 n_merged_launches = 0;

  g_assert_cmpuint (scene->shapes->len, <, 700);
  g_assert_nonnull (find_text_shape (scene, "Other templates"));
  for (guint i = 0; i < scene->regions->len; i++)
    {
      g_autofree char *text = chart->type->get_tooltip (chart, wg_scene_get_region (scene, i));

      n_merged_launches += g_ascii_strtoull (text, NULL, 10);
    }
  g_assert_cmpuint (n_merged_launches, ==, 30000);
}

static void
test_series_shows_and_selects_samples (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("simulator/visualizer.log"));
  g_autoptr (WgChart) chart = create_chart ("series", study, "", "");
  g_autoptr (WgChart) stacked =
      create_chart ("series", study, "metric=Stall ¦ W29-32;stacked=yes;view=600..900", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 800, 300);
  g_autoptr (WgScene) export = lay_out_chart (stacked, 800, 0);
  g_autofree char *upper = get_tooltip_at_time (stacked, export, 700, 0.5),
                  *lower = get_tooltip_at_time (stacked, export, 700, 0.95);

  assert_text (
      export_chart_csv (chart),
      "cycle,cycles,launch,global_ipc,dramutil\n0,500,1,0.2,35\n500,500,1,0.5,25\n1000,500,2,0.1,10\n");
  assert_text (simulate_click (chart, scene, locate_time (chart, 700, 0.9)), "cycle=500..500");
  assert_text (send_gesture (chart, (WgGesture){ WG_GESTURE_DROP, .start = locate_time (chart, 400, 0),
                                                 .point = locate_time (chart, 1100, 0) }),
               "cycle=400..1100");
  assert_text (export_chart_csv (stacked), "cycle,cycles,launch,Stall,W29-32\n500,500,1,3,9\n");
  g_assert_true (g_str_has_suffix (upper, ": 9"));
  g_assert_true (g_str_has_suffix (lower, ": 3"));
}

static void
test_thin_lanes_have_tooltips (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("simulator/visualizer.log"));
  g_autoptr (WgChart) chart = create_chart (
      "series", study, "metric=global_ipc ¦ dramutil ¦ dramnreq ¦ Stall ¦ W1-4 ¦ W5-8 ¦ W9-12 ¦ W29-32", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 330, 110);
  g_autofree char *text = get_tooltip_at_time (chart, scene, 700, 0.97);

  g_assert_true (g_str_has_suffix (text, ": 9"));
}

static void
test_range_labels_have_enough_precision (void)
{
  g_autoptr (WgPredicate) instant = wg_predicate_parse (NULL, "start=1.2345..1.2345", NULL);
  g_autoptr (WgPredicate) narrow = wg_predicate_parse (NULL, "start=1.2341..1.2345", NULL);

  assert_text (wg_predicate_format_label (instant), "start: 1.2345 s");
  assert_text (wg_predicate_format_label (narrow), "start: 1.2341 s–1.2345 s");
}

static void
test_heatmap_shows_cores_and_channels (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("simulator/visualizer.log"));
  g_autoptr (WgChart) cores = create_chart ("cores", study, "", "");
  g_autoptr (WgChart) channels = create_chart ("cores", study, "metric=dramutil", "launch=1");
  g_autoptr (WgScene) scene = lay_out_chart (cores, 330, 110);
  g_autofree char *text = get_tooltip_at_time (cores, scene, 700, 0.75);

  assert_text (
      export_chart_csv (cores),
      "cycle,cycles,launch,shaderinsncount core 0,shaderinsncount core 1\n0,500,1,60,40\n500,500,1,140,110\n1000,500,2,30,30\n");
  g_assert_true (g_str_has_prefix (text, "Core 1 · Cycles 500 to 1,000, launch 1\n"));
  g_assert_true (g_str_has_suffix (text, ": 110"));
  assert_text (
      export_chart_csv (channels),
      "cycle,cycles,launch,dramutil channel 0,dramutil channel 1\n0,500,1,30,40\n500,500,1,50,0\n1000,500,2,,\n");
  g_assert_cmpstr (channels->heading, ==, "Memory channels");
  g_assert_false (wg_timeline_chart.is_available (study));
}

static void
test_opens_on_gpu_work (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (
      &wg_kernels_schema,
      "symbol;stream;start:min:s;duration:sum:s\nfill;7;0;1\nk;7;500;5\nk;7;507;5\nk;7;515;5");
  g_autoptr (WgChart) chart = create_chart ("timeline", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 800, 200);

  g_assert_cmpfloat (wg_time_chart_get_view ((WgTimeChart *) chart).low, ==, 499);
  g_assert_nonnull (find_text_shape (scene, "Time · part of 520 s, with 3 of 4 launches"));
  assert_text (export_chart_csv (chart), HEADER ",7,fill,0,1\n,7,k,500,5\n,7,k,507,5\n,7,k,515,5\n");
  assert_view_after_gesture (chart, (WgGesture){ WG_GESTURE_COMMAND, .command = "zoom-out" }, 478, 520);
  assert_view_after_gesture (chart, (WgGesture){ WG_GESTURE_COMMAND, .command = "zoom-reset" }, 0, 520);
  wg_chart_set_option (chart, "by", "stream");
  g_assert_true (wg_chart_check_options (chart, NULL));
  g_assert_cmpfloat (wg_time_chart_get_view ((WgTimeChart *) chart).low, ==, 0);
}

static void
test_trace_without_ranges_is_grouped_by_kernel (void)
{
  g_autoptr (WgStudy) study = make_trace_study ();
  g_autoptr (WgChart) chart = create_chart ("ranges", study, "", "");

  g_assert_true (chart->type->is_available (study));
  assert_csv_contains (chart, "1,template,scale,60,2\n");
  g_assert_cmpstr (chart->heading, ==, "GPU time by kernel");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/time/timeline-shows-and-selects-launches", test_timeline_shows_and_selects_launches);
  g_test_add_func ("/time/filter-preserves-axis-range", test_filter_preserves_axis_range);
  g_test_add_func ("/time/drag-selects-time-range", test_drag_selects_time_range);
  g_test_add_func ("/time/zoom-and-pan-change-view", test_zoom_and_pan_change_view);
  g_test_add_func ("/time/high-zoom-uses-relative-ticks", test_high_zoom_uses_relative_ticks);
  g_test_add_func ("/time/lane-index-matches-linear-search", test_lane_index_matches_linear_search);
  g_test_add_func ("/time/dense-launches-are-merged", test_dense_launches_are_merged);
  g_test_add_func ("/time/series-shows-and-selects-samples", test_series_shows_and_selects_samples);
  g_test_add_func ("/time/thin-lanes-have-tooltips", test_thin_lanes_have_tooltips);
  g_test_add_func ("/time/range-labels-have-enough-precision", test_range_labels_have_enough_precision);
  g_test_add_func ("/time/heatmap-shows-cores-and-channels", test_heatmap_shows_cores_and_channels);
  g_test_add_func ("/time/opens-on-gpu-work", test_opens_on_gpu_work);
  g_test_add_func ("/time/trace-without-ranges-is-grouped-by-kernel",
                   test_trace_without_ranges_is_grouped_by_kernel);
  return g_test_run ();
}
