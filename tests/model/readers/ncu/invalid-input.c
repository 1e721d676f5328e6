#include "model/base/error.h"
#include "tests/support/support.h"

#define SOURCE_COMMAND "--page source --print-source cuda,sass --csv > source.csv"

static void
test_rejects_unsupported_text (void)
{
  static const struct
  {
    const char *text;
    int expected_code;
    const char *expected_substring;
  } cases[] = {
    { "==PROF== Disconnected from process 4\n==PROF== Report: /home/pat/a.ncu-rep\n", WG_ERROR_NO_RESULTS,
      "the report a.ncu-rep. Open that file" },
    { "Kernel Name   k\n------- ------ ------\nAddress Source  Warp S\n", WG_ERROR_NO_RESULTS,
      SOURCE_COMMAND },
    { "\"File Name\",\"/home/pat/k.cu\"\n\"Line No\",\"Source\"\n\"1\",\"int i;\"\n", WG_ERROR_NO_RESULTS,
      SOURCE_COMMAND },
    { "Line No,Source,Instructions Executed\n4000000000,a,1\n", WG_ERROR_LIMIT, "page:2: " },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = write_scratch_file ("page", cases[i].text);

      assert_load_fails (path, cases[i].expected_code, cases[i].expected_substring);
    }
}

static void
test_no_kernels_adds_note (void)
{
  g_autoptr (WgStudy) filtered = load_study_from_text ("a.log", "==WARNING== No kernels were profiled.\n");
  g_autoptr (WgStudy) denied = load_study_from_text (
      "b.log", "==ERROR== ERR_NVGPUCTRPERM - Ask an administrator.\n==WARNING== No kernels were profiled.\n");
  g_autoptr (WgStudy) header_only =
      load_study_from_text ("c.csv", "ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n");

  g_assert_true (has_study_note (filtered, "--target-processes all"));
  g_assert_true (has_study_note (denied, "no permission"));
  g_assert_true (has_study_note (header_only, "no records"));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/ncu/invalid-input/rejects-unsupported-text", test_rejects_unsupported_text);
  g_test_add_func ("/ncu/invalid-input/no-kernels-adds-note", test_no_kernels_adds_note);
  return g_test_run ();
}
