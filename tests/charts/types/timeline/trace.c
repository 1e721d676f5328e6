/* Tests the charts of a trace with CPU ranges: the timeline, the range tree and the busy time of steps. */
#include "charts/types/timeline/time.h"
#include "model/analysis/busy-time.h"
#include "model/study/predicate-format.h"
#include "tests/support/chart-support.h"
#include "tests/support/study-factory.h"
#include "tests/support/trace-support.h"

#define STEPS_HEADER                                                                                         \
  "run,device,step,step_start,step_duration,compute_time,communication_time,copy_time,unselected_time,"      \
  "idle_time\n"

/* @thread is also the stream of a kernel. */
static void
append_event (GString *events, const char *category, const char *name, guint thread, guint start,
              guint duration, guint correlation_id)
{
  g_string_append_printf (events,
                          "%s{\"ph\":\"X\",\"cat\":\"%s\",\"name\":\"%s\",\"pid\":1,\"tid\":%u,\"ts\":%u,"
                          "\"dur\":%u,\"args\":{\"device\":0,\"stream\":%u,\"correlation\":%u}}",
                          events->len > 0 ? ",\n" : "", category, name, thread, start, duration, thread,
                          correlation_id);
}

static WgStudy *
load_training_trace (void)
{
  return load_study_from_path (get_fixture_path ("chrome-trace/training.json"));
}

static WgStudy *
load_events (const char *events)
{
  g_autofree char *text = g_strdup_printf ("{\"traceEvents\":[%s]}", events);
  g_autofree char *path = write_scratch_file ("trace.json", text);

  return load_study_from_path (path);
}

static WgPoint
locate_text (const WgScene *scene, const char *text)
{
  const WgShape *shape = find_text_shape (scene, text);

  g_assert_nonnull (shape);
  return wg_rect_get_center (shape->box);
}

static char *
get_tooltip_at_text (WgChart *chart, const WgScene *scene, const char *text)
{
  return chart->type->get_tooltip (chart, wg_scene_find_region_at (scene, locate_text (scene, text)));
}

static void
assert_click_selects (WgChart *chart, const WgScene *scene, const char *text, const char *expected_kernels)
{
  g_autofree char *predicate = simulate_click (chart, scene, locate_text (scene, text));
  g_autoptr (WgSelection) selection = wg_selection_new ();

  wg_selection_set_predicate (selection, wg_predicate_parse (NULL, predicate, NULL));
  g_assert_true (wg_query_check (&(WgQuery){ WG_NAMES ("template"), WG_NAMES ("launches"), selection },
                                 chart->study, NULL));
  assert_query_result (chart->study, "template", "launches", predicate, expected_kernels);
}

static void
test_busy_time_matches_bitmap (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (GArray) intervals = wg_busy_intervals_new ();
  gboolean is_busy[1100] = { FALSE };

  for (int start = 20; start < 1000; start += g_rand_int_range (random, 0, 20))
    {
      int end = start + g_rand_int_range (random, 0, 25);

      wg_busy_intervals_add (intervals, start, end);
      for (int time = start; time < end; time++)
        is_busy[time] = TRUE;
    }
  for (guint trial = 0; trial < 500; trial++)
    {
      int start = g_rand_int_range (random, 0, 1100), end = g_rand_int_range (random, start, 1101);
      int expected = 0;

      for (int time = start; time < end; time++)
        expected += is_busy[time];
      g_assert_cmpfloat (wg_busy_intervals_measure (intervals, start, end), ==, expected);
    }
}

static void
test_sorts_records_stably (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);

  for (guint trial = 0; trial < 500; trial++)
    {
      guint32 records[20], count = trial % 20, prefix_length = g_rand_int_range (random, 0, 20),
                           seen_mask = 0;
      double starts[G_N_ELEMENTS (records)];

      for (guint32 i = 0; i < count; i++)
        {
          records[i] = i;
          starts[i] = i < prefix_length ? floor (i / 2.0) : g_rand_int_range (random, -1, 10);
        }
      wg_sort_records_by_start (records, count, starts);
      for (guint i = 0; i < count; i++)
        seen_mask |= 1U << records[i];
      g_assert_cmpuint (seen_mask, ==, (1U << count) - 1);
      for (guint i = 1; i < count; i++)
        g_assert_true (starts[records[i - 1]] < starts[records[i]]
                       || (starts[records[i - 1]] == starts[records[i]] && records[i - 1] < records[i]));
    }
}

static void
test_steps_count_overlap_once (void)
{
  g_autoptr (WgStudy) study = load_training_trace ();
  g_autoptr (WgChart) chart = create_chart ("steps", study, "", "");
  g_autoptr (WgChart) filtered = create_chart ("steps", study, "", "range=nccl:all_reduce");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 500, 200);

  assert_text (export_chart_csv (chart),
               STEPS_HEADER "training,Example GPU,,0,0.00032,0.00012,0,5e-06,0,0.000195\n"
                            "training,Example GPU,ProfilerStep#1,0,0.000315,0.00012,0,5e-06,0,0.00019\n");
  assert_text (export_chart_csv (filtered),
               STEPS_HEADER "training,Example GPU,,0,0.00032,0,2e-05,0,0.000105,0.000195\n"
                            "training,Example GPU,ProfilerStep#1,0,0.000315,0,2e-05,0,0.000105,0.00019\n");
  assert_text (get_tooltip_at_text (chart, scene, "Whole trace"),
               "Whole trace\nDuration: 320 µs\nCompute: 120 µs\nCommunication: 0 s, and 20 µs overlapped\n"
               "Memory copy: 5 µs\nIdle: 195 µs");
  assert_text (simulate_click (chart, scene, locate_text (scene, "ProfilerStep#1")), "step=ProfilerStep#1");
}

/* The second annotation starts while the GPU still runs the kernel of the first. */
static WgStudy *
make_lagging_study (void)
{
  g_autoptr (GString) events = g_string_new (NULL);

  append_event (events, "user_annotation", "first", 1, 0, 10, 0);
  append_event (events, "cuda_runtime", "launch", 1, 2, 1, 1);
  append_event (events, "user_annotation", "second", 1, 10, 10, 0);
  append_event (events, "cuda_runtime", "launch", 1, 12, 1, 2);
  append_event (events, "kernel", "scale", 7, 5, 45, 1);
  append_event (events, "kernel", "ncclAllReduce", 8, 40, 60, 2);
  return load_events (events->str);
}

static void
test_steps_follow_lagging_gpu (void)
{
  g_autoptr (WgStudy) study = make_lagging_study ();
  g_autoptr (WgChart) chart = create_chart ("steps", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 500, 0);

  assert_text (export_chart_csv (chart), STEPS_HEADER "trace,GPU (0),,0,0.0001,4.5e-05,5e-05,0,0,5e-06\n"
                                                      "trace,GPU (0),first,0,5e-05,4.5e-05,0,0,0,5e-06\n"
                                                      "trace,GPU (0),second,5e-05,5e-05,0,5e-05,0,0,0\n");
  assert_click_selects (chart, scene, "first", "scale,1\n");
}

static void
test_tree_includes_nested_ranges (void)
{
  g_autoptr (WgStudy) study = load_training_trace ();
  g_autoptr (WgChart) chart = create_chart ("ranges", study, "", "kind=kernel");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 300);
  g_autoptr (WgScene) collapsed = NULL;
  WgRect label = find_text_shape (scene, "backward")->box;

  assert_text (export_chart_csv (chart),
               "tree_depth,level,name,duration,launches\n1,range,ProfilerStep,0.00014,3\n"
               "2,range,backward,0.0001,2\n3,operator,aten::mm,8e-05,1\n4,template,gemm_backward,8e-05,1\n"
               "3,range,nccl:all_reduce,2e-05,1\n4,template,ncclDevKernel_AllReduce,2e-05,1\n"
               "2,range,forward,4e-05,1\n3,operator,aten::addmm,4e-05,1\n4,template,gemm,4e-05,1\n");
  assert_click_selects (chart, scene, "backward", "gemm_backward,1\nncclDevKernel_AllReduce,1\n");
  assert_click_selects (chart, scene, "aten::addmm", "gemm,1\n");
  assert_text (get_tooltip_at_text (chart, scene, "backward"),
               "backward\nRange with 2 launches\n100 µs, 71.4% of the GPU time");
  g_assert_null (simulate_click (chart, scene, (WgPoint){ label.x - 6, label.y + 4 }));
  collapsed = lay_out_chart (chart, 600, 0);
  g_assert_null (find_text_shape (collapsed, "aten::mm"));
  g_assert_nonnull (find_text_shape (collapsed, "aten::addmm"));
}

/* Returns @count steps, each with an annotation "Epoch N", an API call and a kernel. */
static WgStudy *
make_epochs_study (guint count)
{
  g_autoptr (GString) events = g_string_new (NULL);

  for (guint i = 1; i <= count; i++)
    {
      g_autofree char *name = g_strdup_printf ("Epoch %u", i);

      append_event (events, "user_annotation", name, 1, 10 * i, 8, 0);
      append_event (events, "cuda_runtime", "launch", 1, 10 * i + 1, 1, i);
      append_event (events, "kernel", "scale", 7, 10 * i + 3, 5, i);
    }
  return load_events (events->str);
}

static void
test_tree_merges_numbered_ranges (void)
{
  g_autoptr (WgStudy) study = make_epochs_study (20);
  g_autoptr (WgChart) chart = create_chart ("ranges", study, "", "");
  g_autoptr (WgChart) separate = create_chart ("ranges", study, "merge=no", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 200);
  g_autoptr (WgScene) separate_scene = lay_out_chart (separate, 600, 200);

  assert_click_selects (chart, scene, "Epoch *", "scale,20\n");
  assert_click_selects (separate, separate_scene, "Epoch 2", "scale,1\n");
}

static void
test_timeline_selects_range_instance (void)
{
  g_autoptr (WgStudy) study = load_training_trace ();
  g_autoptr (WgChart) chart = create_chart ("timeline", study, "ranges=all", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 1800, 0);

  /* The kernels of this annotation were launched by another thread. */
  assert_click_selects (chart, scene, "backward", "gemm_backward,1\nncclDevKernel_AllReduce,1\n");
  assert_click_selects (chart, scene, "aten::linear", "gemm,1\n");
  assert_text (get_tooltip_at_text (chart, scene, "backward"),
               "backward\nStarts at 100 µs and takes 100 µs on the CPU\nIts launches take 100 µs on the GPU\n"
               "Thread 10 · Ranges");
  assert_text (get_tooltip_at_text (chart, scene, "Idle for 100 µs"),
               "Idle for 100 µs\nAll streams are idle from 210 µs");
}

static void
test_timeline_links_launch_to_call (void)
{
  g_autoptr (WgStudy) study = load_training_trace ();
  g_autoptr (WgChart) chart = create_chart ("timeline", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 900, 400);
  g_autoptr (WgScene) overlay = wg_scene_new (&scene->theme, scene->width, scene->height);
  const WgScale *scale = &((WgTimeChart *) chart)->scale;
  const WgRegion *launch = wg_scene_find_region_at (
      scene, (WgPoint){ wg_scale_to_position (scale, 50e-6), locate_text (scene, "Stream 7").y });
  const WgPoint *connector = NULL;

  assert_text (chart->type->get_tooltip (chart, launch),
               "gemm\nStarts at 30.001 µs and takes 40 µs\nStream 7\nLaunched by cudaLaunchKernel at 20 µs\n"
               "Operator: aten::addmm\nRange: ProfilerStep › forward\ntrain.py:1");
  chart->type->draw_highlight (chart, launch, overlay);
  for (guint i = 0; i < overlay->shapes->len; i++)
    if (wg_scene_get_shape (overlay, i)->kind == WG_SHAPE_LINE)
      connector = &g_array_index (overlay->points, WgPoint, wg_scene_get_shape (overlay, i)->line.first);
  g_assert_nonnull (connector);
  g_assert_cmpfloat_with_epsilon (connector[0].x, wg_scale_to_position (scale, 20e-6), 1.5);
  g_assert_cmpfloat_with_epsilon (connector[1].x, wg_scale_to_position (scale, 30e-6), 1.5);
}

static void
test_dense_ranges_are_binned (void)
{
  g_autoptr (WgStudy) study = make_epochs_study (5000);
  g_autoptr (WgChart) chart = create_chart ("timeline", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 300);
  guint64 range_count = 0;

  g_assert_cmpuint (scene->shapes->len, <, 1000);
  for (guint i = 0; i < scene->regions->len; i++)
    {
      g_autofree char *text = chart->type->get_tooltip (chart, wg_scene_get_region (scene, i));

      if (g_str_has_suffix (text, "Ranges"))
        range_count += MAX (g_ascii_strtoull (text, NULL, 10), 1);
    }
  g_assert_cmpuint (range_count, ==, 5000);
}

static void
test_charts_are_readable_at_any_size (void)
{
  g_autoptr (WgStudy) study = load_training_trace ();

  for (const char *const *type = WG_NAMES ("timeline", "ranges", "steps"); *type != NULL; type++)
    for (int height = 90; height < 500; height += 37)
      {
        g_autoptr (WgChart) chart = create_chart (*type, study, "", "");

        wg_scene_free (lay_out_chart (chart, 240 + height, height));
      }
}

static void
test_shows_ranks_together (void)
{
  g_autofree char *directory = NULL;
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (WgChart) chart = NULL, one_rank = NULL;
  g_autoptr (WgScene) scene = NULL;

  for (guint rank = 0; rank < 2; rank++)
    {
      g_autoptr (GString) events = g_string_new (NULL);
      g_autofree char *name = g_strdup_printf ("job/node_%u.json", 9 - rank), *text = NULL, *path = NULL;

      append_event (events, "kernel", "gemm", 7, 0, 10 + rank, 1);
      append_event (events, "kernel", "ncclKernel_AllReduce", 8, 12, 5, 2);
      text = g_strdup_printf ("{\"distributedInfo\":{\"rank\":%u},\"traceEvents\":[%s]}", rank, events->str);
      path = write_scratch_file (name, text);
      g_free (directory);
      directory = g_path_get_dirname (path);
    }
  study = load_study_from_path (directory);
  assert_query_result (study, "run", "duration", "template=gemm", "rank 0,1e-05\nrank 1,1.1e-05\n");
  g_assert_cmpstr (wg_value_to_text (wg_study_get_run (study, 0)->name), ==, "rank 0");

  one_rank = create_chart ("timeline", study, "", "run=rank 1");
  wg_chart_update (one_rank);
  g_assert_cmpstr (one_rank->heading, ==, "Launches · rank 1");
  chart = create_chart ("timeline", study, "by=rank", "");
  set_predicate (chart, "runs", "run=rank 1");
  scene = lay_out_chart (chart, 800, 400);
  g_assert_cmpfloat (locate_text (scene, "rank 0 · communication").y, <,
                     locate_text (scene, "rank 1 · compute").y);
}

static void
test_timeline_without_gpu_work (void)
{
  g_autoptr (WgStudy) study = load_events (
      "{\"ph\":\"X\",\"cat\":\"cpu_op\",\"name\":\"aten::add\",\"pid\":1,\"tid\":1,\"ts\":5,\"dur\":10}");
  g_autoptr (WgChart) chart = create_chart ("timeline", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 300);

  g_assert_null (simulate_click (chart, scene, locate_text (scene, "aten::add")));
  assert_text (export_chart_csv (chart),
               "thread,range_type,range,range_start,range_duration\n1,operator,aten::add,0,1e-05\n");
}

static void
test_timeline_shows_counters (void)
{
  g_autofree char *path = write_fixture_database ("export.sqlite", "nsys-database/export.sql", "");
  g_autoptr (WgStudy) study = load_study_from_path (path);
  g_autoptr (WgChart) chart = create_chart ("timeline", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 900, 0);
  g_autoptr (GString) tooltips = g_string_new (NULL);

  for (guint i = 0; i < scene->regions->len; i++)
    {
      g_autofree char *text = chart->type->get_tooltip (chart, wg_scene_get_region (scene, i));

      g_string_append (tooltips, text);
    }
  g_assert_nonnull (strstr (tooltips->str, "SMs Active [Throughput %]\n20.0% at "));
  g_assert_nonnull (strstr (tooltips->str, "SMs Active [Throughput %]\n60.0% at "));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/trace/busy-time-matches-bitmap", test_busy_time_matches_bitmap);
  g_test_add_func ("/trace/sorts-records-stably", test_sorts_records_stably);
  g_test_add_func ("/trace/steps-count-overlap-once", test_steps_count_overlap_once);
  g_test_add_func ("/trace/steps-follow-lagging-gpu", test_steps_follow_lagging_gpu);
  g_test_add_func ("/trace/tree-includes-nested-ranges", test_tree_includes_nested_ranges);
  g_test_add_func ("/trace/tree-merges-numbered-ranges", test_tree_merges_numbered_ranges);
  g_test_add_func ("/trace/timeline-selects-range-instance", test_timeline_selects_range_instance);
  g_test_add_func ("/trace/timeline-links-launch-to-call", test_timeline_links_launch_to_call);
  g_test_add_func ("/trace/dense-ranges-are-binned", test_dense_ranges_are_binned);
  g_test_add_func ("/trace/charts-are-readable-at-any-size", test_charts_are_readable_at_any_size);
  g_test_add_func ("/trace/timeline-without-gpu-work", test_timeline_without_gpu_work);
  g_test_add_func ("/trace/timeline-shows-counters", test_timeline_shows_counters);
  g_test_add_func ("/trace/shows-ranks-together", test_shows_ranks_together);
  return g_test_run ();
}
