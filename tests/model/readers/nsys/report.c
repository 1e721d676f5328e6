#include <glib/gstdio.h>

#include "model/base/error.h"
#include "tests/support/support.h"
#include "tests/support/trace-support.h"

#define REPORT "NVIDIA Tegra Profiler Report 2024@1@1v0.\n\x0b"

/* Makes @script the only program on PATH, as "nsys". */
static void
install_mock_nsys (const char *script)
{
  g_autofree char *path = write_scratch_file ("bin/nsys", script), *directory = g_path_get_dirname (path);

  g_chmod (path, script[0] != '\0' ? 0700 : 0600);
  g_setenv ("PATH", directory, TRUE);
}

static void
assert_export_requested (const char *path, const char *expected_reason, const char *expected_command)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (try_load_study (WG_NAMES (path), &error));
  g_assert_nonnull (strstr (error->message, expected_reason));
  g_assert_true (g_str_has_suffix (error->message, expected_command));
  g_assert_cmpstr (wg_error_get_command (error), ==, expected_command);
}

static void
test_error_has_export_command (void)
{
  g_autofree char *path = write_scratch_file ("-my $report.nsys-rep", REPORT);

  install_mock_nsys ("");
  assert_export_requested (path, "not on PATH",
                           "nsys export --type sqlite --force-overwrite true './-my $report.nsys-rep'");
}

static void
test_uses_adjacent_database_once (void)
{
  g_autofree char *path = write_scratch_file ("results/a.nsys-rep", REPORT),
                  *directory = g_path_get_dirname (path);
  g_autofree char *database_path =
      write_fixture_database ("results/a.sqlite", "nsys-database/export.sql", "");
  G_GNUC_UNUSED g_autofree char *summary_path = write_scratch_file (
      "results/a_kern_sum.csv", "Time (%),Total Time (ns),Instances,Name\n100.0,17000,4,scale(float *)\n");
  g_autoptr (GFile) database = g_file_new_for_path (database_path);
  g_autoptr (WgStudy) report = NULL, all_files = NULL;

  install_mock_nsys ("");
  report = load_study_from_path (path);
  all_files = load_study_from_path (directory);
  assert_query_result (report, "", "launches", "", "6\n");
  assert_query_result (all_files, "", "launches", "", "6\n");
  g_assert_cmpuint (all_files->runs->len, ==, 1);
  for (guint i = 0; i < all_files->files->len; i++)
    g_assert_cmpstr (wg_study_get_file (all_files, i)->format, !=, "nsys-report");

  g_assert_true (
      g_file_set_attribute_uint64 (database, G_FILE_ATTRIBUTE_TIME_MODIFIED, 1000000000, 0, NULL, NULL));
  assert_export_requested (path, "older than the report",
                           "nsys export --type sqlite --force-overwrite true 'a.nsys-rep'");
}

static void
test_exports_into_cache (void)
{
  g_autofree char *path = write_scratch_file ("a; b.nsys-rep", REPORT);
  G_GNUC_UNUSED g_autofree char *database_path =
      write_fixture_database ("a; b.nsys-rep.export", "nsys-database/export.sql", "");
  g_autoptr (WgStudy) exported = NULL, cached = NULL;

#ifdef G_OS_WIN32
  g_test_skip ("The mock is a shell script");
  return;
#endif
  install_mock_nsys ("#!/bin/sh\necho 'The report is newer than this program' >&2; exit 1");
  assert_export_requested (path, "newer than this program",
                           "nsys export --type sqlite --force-overwrite true 'a; b.nsys-rep'");

  install_mock_nsys (
      "#!/bin/sh\n[ \"$1 $2 $3 $4\" = 'export --type sqlite --output' ] && command -p cp \"$6.export\" \"$5\"");
  exported = load_study_from_path (path);
  assert_query_result (exported, "", "launches", "", "6\n");

  install_mock_nsys ("#!/bin/sh\nexit 1");
  cached = load_study_from_path (path);
  assert_query_result (cached, "", "launches", "", "6\n");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/report/error-has-export-command", test_error_has_export_command);
  g_test_add_func ("/report/uses-adjacent-database-once", test_uses_adjacent_database_once);
  g_test_add_func ("/report/exports-into-cache", test_exports_into_cache);
  return g_test_run ();
}
