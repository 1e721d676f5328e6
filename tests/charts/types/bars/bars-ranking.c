/* Tests the defaults of the bar chart: total time with its share, the top rows, and runs side by side. */
#include "charts/core/run-selection.h"
#include "charts/figure/chart-spec.h"
#include "model/study/selection-source.h"
#include "tests/support/chart-support.h"
#include "tests/support/study-factory.h"

#define N_SHORT_KERNELS 20

/* The kernel "hot" has the shortest launches and 60% of the time. Each kernel kN takes 2 s. */
static WgStudy *
make_application_study (void)
{
  g_autoptr (GString) text = g_string_new ("symbol;duration:sum:s");

  for (guint i = 0; i < N_SHORT_KERNELS; i++)
    g_string_append_printf (text, "\nk%u;2", i);
  for (guint i = 0; i < 60; i++)
    g_string_append (text, "\nhot;1");
  return make_study_from_text (&wg_kernels_schema, text->str);
}

static const char *
get_option (WgStudy *study, const char *options, const char *where, const char *name)
{
  g_autoptr (WgChart) chart = create_chart ("bars", study, options, where);

  return wg_chart_find_option (chart, name)->value;
}

static WgPoint
get_text_center (const WgScene *scene, const char *text)
{
  const WgShape *shape = find_text_shape (scene, text);

  g_assert_nonnull (shape);
  return (WgPoint){ shape->box.x + shape->box.width / 2, shape->box.y + shape->box.height / 2 };
}

static void
test_ranks_kernels_by_total_time (void)
{
  g_autoptr (WgStudy) study = make_application_study ();
  g_autoptr (WgChart) chart = create_chart ("bars", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 700, 400);
  g_autofree char *csv = export_chart_csv (chart);
  g_auto (GStrv) lines = g_strsplit (csv, "\n", -1);
  WgPoint other = get_text_center (scene, "other (11)");
  g_auto (WgGestureResponse) response = { 0 };

  g_assert_cmpfloat (get_text_center (scene, "hot").y, <, get_text_center (scene, "k0").y);
  g_assert_cmpfloat_with_epsilon (get_text_center (scene, "60.0%").y, get_text_center (scene, "hot").y, 1.5);
  g_assert_cmpfloat_with_epsilon (get_text_center (scene, "22.0%").y, other.y, 1.5);
  g_assert_null (find_text_shape (scene, "k9"));
  assert_text (chart->type->get_tooltip (chart, wg_scene_find_region_at (scene, other)),
               "other (11)\nDuration in total: 22 s\n22.0% of the total\n11 launches\n"
               "2 s per launch\nClick to show all rows");

  g_assert_cmpuint (g_strv_length (lines), ==, N_SHORT_KERNELS + 3);
  g_assert_cmpstr (lines[0], ==, "family,kernel,metric,unit,value,low,high,n,percent");
  g_assert_cmpstr (lines[1], ==, "hot,hot,duration,s,60,,,60,60");

  chart->type->handle_gesture (
      chart, &(WgGesture){ WG_GESTURE_CLICK, wg_scene_find_region_at (scene, other) }, &response);
  g_assert_null (response.predicate);
  g_assert_cmpstr (response.option.name, ==, "top");
  g_assert_cmpstr (response.option.value, ==, "all");
}

static void
test_total_includes_memory_copies (void)
{
  g_autoptr (WgStudy) study =
      make_study_from_text (&wg_kernels_schema, "symbol;duration:sum:s\nf;5\ng;3\n[CUDA memcpy HtoD];2");
  g_autoptr (WgChart) chart = create_chart ("bars", study, "", "");

  assert_text (export_chart_csv (chart), "family,kernel,metric,unit,value,low,high,n,percent\n"
                                         "f,f,duration,s,5,,,1,50\ng,g,duration,s,3,,,1,30\n");
  g_assert_cmpstr (chart->footnotes->pdata[0], ==, "Memory copies, not shown: 20.0% of the total");
}

static void
test_other_row_completes_total (void)
{
  g_autoptr (WgStudy) study = make_application_study ();

  for (guint i = 0; i < 2 * N_SHORT_KERNELS; i++)
    {
      guint limit = 1 + i / 2, n_omitted = N_SHORT_KERNELS + 1 - limit;
      g_autofree char *options = g_strdup_printf ("by=%s;top=%u", i % 2 == 0 ? "template" : "kernel", limit);
      g_autofree char *label = g_strdup_printf ("other (%u)", n_omitted);
      g_autofree char *share = g_strdup_printf ("%u.0%%", 2 * n_omitted);
      g_autoptr (WgChart) chart = create_chart ("bars", study, options, "");
      g_autoptr (WgScene) scene = lay_out_chart (chart, 700, 0);

      if (n_omitted == 1)
        g_assert_null (find_text_shape (scene, label));
      else
        g_assert_cmpfloat_with_epsilon (get_text_center (scene, share).y, get_text_center (scene, label).y,
                                        1.5);
    }
}

static void
test_compares_instantiations_per_launch (void)
{
  g_autoptr (WgStudy) application =
      make_study_from_text (&wg_kernels_schema, "symbol;duration:sum:s\nf<1>;1\nf<1>;2\nf<2>;4\ng;3");
  g_autoptr (WgStudy) sweep =
      make_study_from_text (&wg_kernels_schema, "symbol;duration:sum:s\nf<1>;1\nf<2>;2\nf<4>;4\ng;3");
  g_autoptr (WgChart) chart = create_chart ("bars", application, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 900, 300);

  g_assert_cmpfloat_with_epsilon (get_text_center (scene, "1.5 s per launch").y,
                                  get_text_center (scene, "<1>").y, 1.5);
  g_assert_cmpstr (get_option (application, "", "", "combine"), ==, "total");
  g_assert_cmpstr (get_option (application, "", "template=f", "combine"), ==, "per-launch");
  g_assert_cmpstr (get_option (application, "by=arg1", "", "combine"), ==, "per-launch");
  g_assert_cmpstr (get_option (sweep, "", "", "combine"), ==, "per-launch");
  g_assert_cmpstr (get_option (sweep, "", "", "sort"), ==, "argument");
}

/* nvprof omits template arguments in some metric tables, so the kernels are numbered. */
static void
test_limits_numbered_kernels (void)
{
  g_autoptr (GString) text = g_string_new ("symbol;entry;hit:time-mean:%");
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (WgChart) chart = NULL;
  g_autoptr (WgScene) scene = NULL;

  for (guint i = 1; i <= 60; i++)
    g_string_append_printf (text, "\nf;%u;%u", i, i);
  study = make_study_from_text (&wg_kernels_schema, text->str);
  chart = create_chart ("bars", study, "", "");
  scene = lay_out_chart (chart, 700, 0);
  g_assert_cmpfloat (get_text_center (scene, "#60").y, <, get_text_center (scene, "#51").y);
  g_assert_nonnull (find_text_shape (scene, "50 more, not shown"));
  g_assert_cmpfloat (scene->height, <, 400);
}

static void
test_shows_two_profiles_side_by_side (void)
{
  g_autoptr (WgStudy) study = make_study_from_files (
      make_file_from_table ("a.txt",
                            make_table_from_text (&wg_kernels_schema, "symbol;duration:sum:s\nf;6\ng;2")),
      make_file_from_table ("b.txt",
                            make_table_from_text (&wg_kernels_schema, "symbol;duration:sum:s\nf;1\ng;1")),
      NULL);
  g_autoptr (WgSelection) selection = wg_selection_remap_runs (NULL, study, study);
  g_autoptr (WgChart) chart = create_chart ("bars", study, "", "");

  wg_chart_set_data (chart, study, selection);
  assert_text (export_chart_csv (chart), "family,kernel,run,metric,unit,value,low,high,n,percent\n"
                                         "f,f,a,duration,s,6,,,1,75\nf,f,b,duration,s,1,,,1,50\n"
                                         "g,g,a,duration,s,2,,,1,25\ng,g,b,duration,s,1,,,1,50\n");
  set_predicate (chart, WG_SELECTION_SOURCE_RUNS, "run=b");
  assert_text (export_chart_csv (chart), "family,kernel,metric,unit,value,low,high,n,percent,run\n"
                                         "f,f,duration,s,1,,,1,50,b\ng,g,duration,s,1,,,1,50,b\n");
}

static WgStudy *
reload_study (GFile *location)
{
  return load_study_from_path (g_file_peek_path (location));
}

static void
test_saved_study_keeps_its_defaults (void)
{
  g_autoptr (WgStudy) study = make_application_study ();
  g_autoptr (GFile) location = save_scratch_study (study, "defaults.warpglass");
  g_autoptr (WgStudy) current = reload_study (location);
  g_autoptr (WgStudy) old = NULL;
  g_autoptr (WgStudy) resaved = NULL;
  g_autoptr (GFile) second_location = NULL;
  g_autoptr (WgChart) chart = NULL;
  g_autoptr (WgChartSpec) spec = NULL;

  edit_database (location, "DELETE FROM choices");
  old = reload_study (location);
  second_location = save_scratch_study (old, "resaved.warpglass");
  resaved = reload_study (second_location);
  g_assert_cmpstr (get_option (current, "", "", "combine"), ==, "total");
  g_assert_cmpstr (get_option (resaved, "", "", "combine"), ==, "per-launch");
  g_assert_cmpstr (get_option (old, "combine=total", "", "top"), ==, "all");
  g_assert_cmpstr (get_option (study, "defaults=0.2", "", "combine"), ==, "per-launch");

  chart = create_chart ("bars", old, "", "");
  spec = wg_chart_spec_new_resolved (chart);
  g_assert_cmpstr (g_hash_table_lookup (spec->options, "defaults"), ==, "0.2");
}

static void
test_value_is_not_labeled_at_error_bar (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (&wg_kernels_schema, "symbol;gain:sum\na;31\na;11\nb;7");
  g_autoptr (WgChart) chart = create_chart ("bars", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 300);
  WgRect first = find_text_shape (scene, "21")->box, second = find_text_shape (scene, "7")->box;

  g_assert_cmpfloat (first.x + first.width, <, get_text_center (scene, "0").x);
  g_assert_cmpfloat_with_epsilon (first.x + first.width, second.x + second.width, 1);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/bars/ranking/ranks-kernels-by-total-time", test_ranks_kernels_by_total_time);
  g_test_add_func ("/bars/ranking/other-row-completes-total", test_other_row_completes_total);
  g_test_add_func ("/bars/ranking/compares-instantiations-per-launch",
                   test_compares_instantiations_per_launch);
  g_test_add_func ("/bars/ranking/limits-numbered-kernels", test_limits_numbered_kernels);
  g_test_add_func ("/bars/ranking/shows-two-profiles-side-by-side", test_shows_two_profiles_side_by_side);
  g_test_add_func ("/bars/ranking/saved-study-keeps-its-defaults", test_saved_study_keeps_its_defaults);
  g_test_add_func ("/bars/ranking/value-is-not-labeled-at-error-bar", test_value_is_not_labeled_at_error_bar);
  g_test_add_func ("/bars/ranking/total-includes-memory-copies", test_total_includes_memory_copies);
  return g_test_run ();
}
