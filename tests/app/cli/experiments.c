/* Tests of path patterns, parameter names and the refreshing of studies. */
#include <glib/gstdio.h>

#include "model/import/refresh.h"
#include "tests/support/chart-support.h"
#include "tests/support/cli-support.h"

#define QUERY " --by n,run --metric gpu_sim_cycle"

static void
create_log (const char *name, guint cycle_count)
{
  g_autofree char *text = g_strdup_printf (
      "kernel_name = k\nkernel_launch_uid = 1\ngpu_sim_cycle = %u\ngpu_sim_insn = 64\n", cycle_count);

  create_scratch_file (name, text);
}

static char *
get_scratch_path (const char *name)
{
  g_autoptr (GFile) sibling = get_scratch_location ("unused");
  g_autoptr (GFile) directory = g_file_get_parent (sibling);

  return g_build_filename (g_file_peek_path (directory), name, NULL);
}

static void
create_project (void)
{
  create_log ("project/runs/n1.log", 10);
  create_log ("project/runs/n2.log", 20);
  create_log ("project/runs/n3.log", 30);
  g_free (run_cli (0, "import project/runs -o project/study.warpglass"));
}

static void
assert_no_changes (const char *study_name)
{
  g_autofree char *path = get_scratch_path (study_name);
  g_autoptr (WgStudy) study = load_study_from_path (path);

  g_assert_null (wg_study_find_input_changes (study, NULL));
}

static void
test_parameter_options (void)
{
  create_project ();
  assert_cli_prints (
      "table project/study.warpglass --path-pattern '{app}/n{size}.log' --by app,size --where size=2..3"
      " --formula 'f = gpu_sim_cycle / size / size' --metric f",
      0, "app,size,f\nruns,2,5\nruns,3,3.33");
  assert_cli_prints ("table project/runs --rename-parameter n=size --by size,run", 0, "\n1,n1,1\n");
  assert_cli_prints ("table project/runs --rename-parameter m=size", 2, "\n  n");
  assert_cli_prints ("table project/runs --rename-parameter n=run", 2, "already in use");
  assert_cli_prints ("table project/runs --path-pattern '{n}.csv'", 2, "runs/n1.log");
}

static void
test_copy_command (void)
{
  g_autofree char *path = get_scratch_path ("project/runs");
  g_autoptr (WgStudy) study = (create_project (), load_study_from_path (path));
  g_autoptr (WgStudy) renamed = wg_study_copy_with_setting (study, WG_SETTING_PARAMETER_NAME, "n", "size");
  g_autoptr (WgStudy) matched = wg_study_copy_with_path_pattern (renamed, "n{run}.log", NULL);
  g_autoptr (WgChart) renamed_chart = create_chart ("bars", renamed, "", "");
  g_autoptr (WgChart) matched_chart = create_chart ("bars", matched, "", "");
  g_autofree char *renamed_command = format_chart_command (renamed_chart, NULL);
  g_autofree char *matched_command = format_chart_command (matched_chart, NULL);

  g_assert_nonnull (strstr (renamed_command, "n=size"));
  g_assert_nonnull (strstr (matched_command, "'n{run}.log'"));
  g_assert_null (strstr (matched_command, "--rename"));
}

static void
test_refresh (void)
{
  g_autofree char *old_path = get_scratch_path ("project"), *new_path = get_scratch_path ("moved");
  g_autofree char *deleted_path = get_scratch_path ("moved/runs/n3.log");

  create_project ();
  g_free (run_cli (0, "import project/runs --rename-run n2=second -o project/study.warpglass"));
  g_assert_cmpint (g_rename (old_path, new_path), ==, 0);
  create_scratch_file ("moved/runs/notes.txt", "Not a result.\n");
  assert_no_changes ("moved/study.warpglass");

  create_log ("moved/runs/n2.log", 222);
  create_log ("moved/runs/n4.log", 40);
  g_assert_cmpint (g_remove (deleted_path), ==, 0);
  assert_cli_prints_note ("table moved/study.warpglass",
                          "1 file modified (n2.log), 1 file added (n4.log), 1 file deleted (n3.log)");
  assert_cli_prints ("table moved/study.warpglass" QUERY, 0, "1,n1,10\n2,second,20\n3,n3,30\n");
  assert_cli_prints ("table moved/study.warpglass --refresh --by n,run --metric gpu_sim_cycle", 0,
                     "cycle\n1,n1,10\n2,second,222\n4,n4,40\n");

  g_free (run_cli (0, "import moved/study.warpglass --refresh -o moved/new.warpglass"));
  assert_no_changes ("moved/new.warpglass");
  create_log ("moved/runs/n5.log", 50);
  assert_cli_prints_note ("table moved/new.warpglass", "1 file added (n5.log)");
}

static void
test_refresh_retains_column_overrides (void)
{
  create_scratch_file ("project/times/a.csv", "size,time\n1,500\n2,500\n");
  g_free (run_cli (0, "import project/times --column unit:ms=time -o project/study.warpglass"));
  create_scratch_file ("project/times/a.csv", "size,time\n1,2000\n2,2000\n");
  create_scratch_file ("project/times/b.csv", "size,time\n1,3000\n2,3000\n");
  g_free (run_cli (0, "import project/study.warpglass --refresh -o project/new.warpglass"));
  assert_cli_prints ("table project/new.warpglass --by run --metric time", 0, "a,2\nb,3\n");
  create_scratch_file ("project/times/b.csv", "size,time\n1,40000\n2,40000\n");
  assert_cli_prints ("table project/new.warpglass --refresh --by run --metric time", 0, "a,2\nb,40\n");
}

static void
test_refresh_resolves_hidden_directories (void)
{
  g_autoptr (GFile) location = get_scratch_location ("study.warpglass");
  g_autoptr (GBytes) bytes = NULL;

  create_log ("alice/thesis/runs/n1.log", 10);
  create_log ("alice/thesis/runs/n2.log", 20);
  g_free (run_cli (0, "import alice/thesis/runs -o study.warpglass"));
  bytes = read_file_bytes (location);
  for (const char *const *name = WG_NAMES ("alice", "thesis"); *name != NULL; name++)
    g_assert_null (
        wg_span_find ((WgSpan){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) }, *name));
  assert_no_changes ("study.warpglass");

  create_log ("alice/thesis/runs/n2.log", 222);
  create_log ("alice/thesis/runs/n3.log", 30);
  assert_cli_prints ("table study.warpglass --refresh" QUERY, 0, "1,n1,10\n2,n2,222\n3,n3,30\n");
}

static void
test_study_without_its_inputs (void)
{
  g_autofree char *old_path = get_scratch_path ("project/study.warpglass"),
                  *new_path = get_scratch_path ("study.warpglass");

  create_project ();
  create_scratch_file ("other/empty", "");
  g_free (run_cli (0, "import project/runs -o other/study.warpglass"));
  g_assert_cmpint (g_rename (old_path, new_path), ==, 0);
  create_log ("project/runs/n1.log", 1111);
  assert_no_changes ("other/study.warpglass");
  assert_no_changes ("study.warpglass");
  assert_cli_prints ("table study.warpglass --refresh" QUERY, 0, "1,n1,10\n2,n2,20\n3,n3,30\n");
}

static void
set_modification_time (const char *name, guint64 time)
{
  g_autofree char *path = get_scratch_path (name);
  g_autoptr (GFile) location = g_file_new_for_path (path);

  g_assert_true (g_file_set_attribute_uint64 (location, G_FILE_ATTRIBUTE_TIME_MODIFIED, time,
                                              G_FILE_QUERY_INFO_NONE, NULL, NULL));
}

static void
test_checkout_is_not_a_change (void)
{
  create_scratch_file ("project/runs/times.csv", "size,time\n1,5\n2,7\n");
  create_scratch_file ("project/runs/times copy.csv", "size,time\n1,5\n2,7\n");
  create_project ();
  for (const char *const *name =
           WG_NAMES ("project/runs/n1.log", "project/runs/times.csv", "project/runs/times copy.csv");
       *name != NULL; name++)
    set_modification_time (*name, 1000);
  assert_no_changes ("project/study.warpglass");

  create_log ("project/runs/n2.log", 21);
  set_modification_time ("project/runs/n2.log", 1000);
  assert_cli_prints_note ("table project/study.warpglass", "1 file modified (n2.log)");
}

static void
test_tables_with_one_stem (void)
{
  create_scratch_file ("tables/t.csv", "size,time\n1,5\n2,7\n");
  create_scratch_file ("tables/t.jsonl", "{\"size\":1,\"time\":5}\n{\"size\":2,\"time\":7}\n");
  assert_cli_prints ("table tables --by run --metric time", 0, "run,time\nt,6\n");
  assert_cli_prints_note ("table tables", "it is a copy of t.csv");
  create_scratch_file ("tables/t.jsonl", "{\"size\":1,\"time\":5}\n{\"size\":2,\"time\":9}\n");
  assert_cli_prints ("table tables --by run --metric time", 0, "\nt.csv,6\nt.jsonl,7\n");
}

static void
test_removed_run_is_not_new (void)
{
  g_autofree char *path = get_scratch_path ("project/runs");
  g_autoptr (WgStudy) study = (create_project (), load_study_from_path (path));
  g_autoptr (WgStudy) reduced = wg_study_copy_without_files (study, wg_study_get_run (study, 0)->files);

  g_object_unref (save_scratch_study (reduced, "project/runs/reduced.warpglass"));
  assert_no_changes ("project/runs/reduced.warpglass");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/experiments/parameter-options", test_parameter_options);
  g_test_add_func ("/experiments/copy-command", test_copy_command);
  g_test_add_func ("/experiments/refresh", test_refresh);
  g_test_add_func ("/experiments/refresh-retains-column-overrides", test_refresh_retains_column_overrides);
  g_test_add_func ("/experiments/refresh-resolves-hidden-directories",
                   test_refresh_resolves_hidden_directories);
  g_test_add_func ("/experiments/study-without-its-inputs", test_study_without_its_inputs);
  g_test_add_func ("/experiments/checkout-is-not-a-change", test_checkout_is_not_a_change);
  g_test_add_func ("/experiments/tables-with-one-stem", test_tables_with_one_stem);
  g_test_add_func ("/experiments/removed-run-is-not-new", test_removed_run_is_not_new);
  return g_test_run ();
}
