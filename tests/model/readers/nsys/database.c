#include "model/base/error.h"
#include "tests/support/support.h"
#include "tests/support/trace-support.h"

static char *
write_export (const char *extra_sql)
{
  return write_fixture_database ("report.sqlite", "nsys-database/export.sql", extra_sql);
}

static WgStudy *
load_export (const char *extra_sql)
{
  g_autofree char *path = write_export (extra_sql);

  return load_study_from_path (path);
}

static void
test_reads_gpu_work (void)
{
  g_autoptr (WgStudy) study = load_export ("");

  assert_query_result (study, "device,symbol", "launches,duration,start,copied_bytes,GrdX", "",
                       "Large GPU,[CUDA memcpy Host-to-Device],1,1e-06,0,256,\n"
                       "Large GPU,[CUDA memset],1,5e-07,1e-06,,\n"
                       "Large GPU,scale(float *),4,1.7e-05,2e-06,,64\n");
  assert_query_result (study, "", "SMs Active [Throughput %],sample_time", "", "40,1e-06\n");
  assert_saves_without_secrets (study);
}

static void
test_attributes_launches_by_thread (void)
{
  g_autoptr (WgStudy) study = load_export ("");

  assert_query_result (study, "process,thread,api_call,range_path", "duration", "kind=kernel",
                       "5,5,cudaLaunchKernel,solve,3e-06\n"
                       "5,5,cudaLaunchKernel,solve › load a.bin,2e-06\n"
                       "5,8,cudaLaunchKernel,,8e-06\n"
                       "6,6,cudaLaunchKernel,unclosed,4e-06\n");
  assert_query_result (study, "range", "range_duration", "range_type=annotation",
                       "asynchronous,3e-06\nload a.bin,1.5e-06\nsolve,5e-06\nunclosed,2e-05\n");
}

static void
test_reads_graph_launches (void)
{
  g_autoptr (WgStudy) study =
      load_export ("CREATE TABLE CUPTI_ACTIVITY_KIND_GRAPH_TRACE (start, end, graphId);"
                   "INSERT INTO CUPTI_ACTIVITY_KIND_GRAPH_TRACE VALUES (1000, 3000, 2), ('x', 1, 2)");

  assert_query_result (study, "kind", "duration", "symbol=CUDA graph 2", "kernel,2e-06\n");
  g_assert_true (has_study_note (study, "--cuda-graph-trace=node"));
  g_assert_true (has_study_note (study, "start or end time is invalid: 1"));
}

static void
test_runs_no_sql_of_database (void)
{
  g_autoptr (WgStudy) study = load_export (
      "DROP TABLE CUPTI_ACTIVITY_KIND_MEMCPY; DROP TABLE CUPTI_ACTIVITY_KIND_MEMSET;"
      "CREATE VIEW CUPTI_ACTIVITY_KIND_MEMCPY AS SELECT 1 AS start, 2 AS end;"
      "ALTER TABLE CUPTI_ACTIVITY_KIND_KERNEL ADD COLUMN gridY AS (5);"
      "PRAGMA writable_schema = ON; INSERT INTO sqlite_master VALUES ('table', 'CUPTI_ACTIVITY_KIND_MEMSET',"
      "'CUPTI_ACTIVITY_KIND_MEMSET', 0, 'CREATE VIRTUAL TABLE CUPTI_ACTIVITY_KIND_MEMSET USING dbstat')");

  assert_query_result (study, "kind", "launches,GrdY", "", "kernel,4,\n");
}

static void
test_rejects_damaged_database (void)
{
  g_autofree char *path = write_export ("ALTER TABLE NVTX_EVENTS RENAME COLUMN start TO first"),
                  *bytes = NULL;
  gsize length;

  assert_load_fails (path, WG_ERROR_BAD_INPUT, "The table NVTX_EVENTS has no column start");
  g_assert_true (g_file_get_contents (path, &bytes, &length, NULL));
  memset (bytes + 4096, 0xff, 4096);
  g_assert_true (g_file_set_contents (path, bytes, length, NULL));
  assert_load_fails (path, WG_ERROR_BAD_INPUT, "The table StringIds cannot be read");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/database/reads-gpu-work", test_reads_gpu_work);
  g_test_add_func ("/database/attributes-launches-by-thread", test_attributes_launches_by_thread);
  g_test_add_func ("/database/reads-graph-launches", test_reads_graph_launches);
  g_test_add_func ("/database/runs-no-sql-of-database", test_runs_no_sql_of_database);
  g_test_add_func ("/database/rejects-damaged-database", test_rejects_damaged_database);
  return g_test_run ();
}
