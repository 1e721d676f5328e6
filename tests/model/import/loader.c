#include <glib/gstdio.h>

#include "model/base/error.h"
#include "model/io/directory.h"
#include "tests/support/support.h"

static void
test_loads_sample (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();

  assert_query_result (study, "run", "injections", "", "campaign-matmul,3000\ncampaign-sum,3000\n");
  assert_query_result (study, "source_file,source_line", "masked,sdc,due", "source_line=72",
                       "tour.cu,72,65,340,0\n");
}

static void
test_loads_directory_of_many_campaigns (void)
{
  g_autofree char *directory = NULL;
  g_autoptr (WgStudy) study = NULL;

  for (guint i = 0; i < 2000; i++)
    {
      g_autofree char *name = g_strdup_printf ("many/program%u.csv", i);
      g_autofree char *text = g_strdup_printf ("kernel,line,outcome\nk%u,1,SDC\nk%u,2,Masked\n", i, i);
      g_autofree char *path = write_scratch_file (name, text);

      if (directory == NULL)
        directory = g_path_get_dirname (path);
    }
  study = try_load_study (WG_NAMES (directory), NULL);
  assert_query_result (study, "", "injections,sdc", "", "4000,2000\n");
}

static void
test_rejects_unknown_format (void)
{
  g_autofree char *path = write_scratch_file ("letter.txt", "Dear reader\n");
  g_autoptr (GError) error = NULL;

  g_assert_null (try_load_study (WG_NAMES (path), &error));
  g_assert_error (error, WG_ERROR, WG_ERROR_UNKNOWN_FORMAT);
  g_assert_true (g_str_has_prefix (error->message, "letter.txt: "));
}

#ifdef G_OS_UNIX
static void
test_reports_inaccessible_directory (void)
{
  g_autofree char *path = write_scratch_file ("closed/campaign.csv", "");
  g_autofree char *directory = g_path_get_dirname (path);
  g_autoptr (GFile) location = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  uid_t original_uid = geteuid ();

  g_chmod (directory, 0444);
  g_assert_cmpint (seteuid (original_uid == 0 ? 65534 : original_uid), ==, 0);
  g_assert_null (wg_location_query_info (location, NULL, &error));
  g_assert_cmpint (seteuid (original_uid), ==, 0);
  g_chmod (directory, 0700);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED);
}
#endif

static void
test_auxiliary_files_require_results_file (void)
{
  g_autofree char *sites =
      write_scratch_file ("run/basic.txt", "1,blur,_Z4blurPf,3,4,5,0x20,40,ld,32,f,%f1,2\n");
  g_autofree char *outcomes = write_scratch_file ("run/outcome.txt", "1,SDC,0.5\n");
  g_autofree char *flags = write_scratch_file ("run/reverse.txt", "1,\n0\n");
  g_autofree char *unknown_file = write_scratch_file ("run/letter.txt", "Dear reader\n");
  g_autofree char *outcomes_in_other_directory = write_scratch_file ("other/outcome.txt", "1,SDC,0.5\n");
  g_autoptr (WgStudy) study = try_load_study (WG_NAMES (sites, outcomes, flags), NULL);

  assert_query_result (study, "opcode,bit", "sdc", "", "ld,5,1\n");
  g_assert_true (has_study_note (study, "reverse.txt: Skipped."));
  assert_load_fails (sites, WG_ERROR_NO_RESULTS, "outcome.txt");
  assert_load_fails (flags, WG_ERROR_NO_RESULTS, "outcome.txt");
  g_assert_null (try_load_study (WG_NAMES (sites, outcomes_in_other_directory), NULL));
  g_assert_null (try_load_study (WG_NAMES (outcomes, unknown_file), NULL));
}

static void
test_ignores_figure_file_in_directory (void)
{
  g_autofree char *figure_file = write_scratch_file ("paper/f.wgfig", "[figure:a]\ncharts=pies\n");
  g_autofree char *directory = g_path_get_dirname (figure_file);
  g_autoptr (WgStudy) study = NULL;

  g_free (write_scratch_file ("paper/a.csv", "kernel,outcome\nk,SDC\n"));
  g_free (write_scratch_file ("paper/f.svg", "<svg/>\n"));
  g_free (write_scratch_file ("paper/f.PDF", "%PDF-1.5\n"));
  g_free (write_scratch_file ("paper/f.png", "\x89PNG\r\n"));
  study = load_study_from_path (directory);
  g_assert_cmpuint (study->files->len, ==, 1);
  g_assert_cmpuint (study->notes->len, ==, 0);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/loader/loads-sample", test_loads_sample);
  g_test_add_func ("/loader/loads-directory-of-many-campaigns", test_loads_directory_of_many_campaigns);
  g_test_add_func ("/loader/rejects-unknown-format", test_rejects_unknown_format);
#ifdef G_OS_UNIX
  g_test_add_func ("/loader/reports-inaccessible-directory", test_reports_inaccessible_directory);
#endif
  g_test_add_func ("/loader/auxiliary-files-require-results-file", test_auxiliary_files_require_results_file);
  g_test_add_func ("/loader/ignores-figure-file-in-directory", test_ignores_figure_file_in_directory);
  return g_test_run ();
}
