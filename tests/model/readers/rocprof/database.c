#include "tests/support/support.h"
#include "tests/support/trace-support.h"

static WgStudy *
load_results (const char *extra_sql)
{
  g_autofree char *path = write_fixture_database ("1_results.db", "rocprof-database/results.sql", extra_sql);

  return load_study_from_path (path);
}

static void
test_reads_dispatches_and_counters (void)
{
  g_autoptr (WgStudy) study = load_results ("");

  assert_query_result (
      study, "device,kind",
      "launches,duration,copied_bytes,SQ_WAVES,FETCH_SIZE,Workgroups,Grid_Size_X,LDS_Block_Size", "",
      "Example GPU,copy,1,5e-07,512,,,,,\nExample GPU,kernel,2,8e-06,,32,2048,4,1024,\n");
  assert_saves_without_secrets (study);
}

static void
test_attributes_launches (void)
{
  g_autoptr (WgStudy) study = load_results ("");

  assert_query_result (study, "record,range,api_call", "duration", "",
                       "1,solve,hipLaunchKernel,2e-06\n2,,,6e-06\n3,solve,,5e-07\n");
  assert_query_result (study, "range", "range_duration,self_duration,range_gpu_duration", "",
                       "hipLaunchKernel,1e-06,1e-06,2e-06\nsolve,8e-06,7e-06,2.5e-06\n");
}

/* The IDs of one process do not refer to the tables of another. */
static void
test_reads_merged_processes (void)
{
  g_autoptr (WgStudy) study =
      load_results ("CREATE TABLE rocpd_kernel_dispatch_b AS SELECT * FROM rocpd_kernel_dispatch_a;"
                    "CREATE TABLE rocpd_event_b AS SELECT * FROM rocpd_event_a;"
                    "CREATE TABLE rocpd_info_kernel_symbol_b AS SELECT 1 AS id, 'other' AS display_name");

  assert_query_result (study, "template,range", "launches", "kind=kernel",
                       "other,,2\nsaxpy,solve,1\nsaxpy,,1\n");
}

static void
test_redacts_only_host_directory (void)
{
  g_autofree char *path =
      write_fixture_database ("secret-host/1_results.db", "rocprof-database/results.sql", "");
  g_autofree char *moved_path =
      write_fixture_database ("baseline/1_results.db", "rocprof-database/results.sql", "");
  g_autoptr (WgStudy) study = load_study_from_path (path), moved = load_study_from_path (moved_path);

  assert_saves_without_secrets (study);
  g_assert_cmpstr (wg_study_get_file (moved, 0)->directory_name, ==, "baseline");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/database/reads-dispatches-and-counters", test_reads_dispatches_and_counters);
  g_test_add_func ("/database/attributes-launches", test_attributes_launches);
  g_test_add_func ("/database/reads-merged-processes", test_reads_merged_processes);
  g_test_add_func ("/database/redacts-only-host-directory", test_redacts_only_host_directory);
  return g_test_run ();
}
