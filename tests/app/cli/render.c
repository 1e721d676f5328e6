/* Tests figure files: warpglass-cli chart --save-figure, and warpglass-cli render. */
#include <glib/gstdio.h>

#include "tests/support/cli-support.h"

#define HEADER "[warpglass]\nformat=1\n"
#define CAMPAIGN "opcode,outcome\nadd,SDC\nadd,Masked\nld,DUE\n"

static char *
get_scratch_path (const char *name)
{
  g_autofree char *marker_path = write_scratch_file (".marker", "");
  g_autofree char *directory = g_path_get_dirname (marker_path);

  return g_build_filename (directory, name, NULL);
}

static void
assert_file_contains (const char *name, const char *substring)
{
  g_autofree char *text = read_scratch_file (name);

  if (strstr (text, substring) == NULL)
    g_error ("%s does not contain “%s”:\n%s", name, substring, text);
}

static void
assert_file_is_missing (const char *name)
{
  g_autofree char *path = get_scratch_path (name);

  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
copy_fixture (const char *fixture_name, const char *name)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (get_fixture_path (fixture_name), &text, NULL, NULL));
  create_scratch_file (name, text);
}

static void
create_figure_file (const char *output_path)
{
  g_autofree char *text =
      g_strconcat (HEADER "[figure:a]\ncharts=pies\nsample=yes\noutput=", output_path, "\n", NULL);

  create_scratch_file ("paper/f.wgfig", text);
}

static void
test_format_1_is_rendered (void)
{
  for (const char *const *run =
           WG_NAMES ("bfs/base", "bfs/bigL1", "lud/base", "lud/bigL1", "backprop/base", "backprop/bigL1");
       *run != NULL; run++)
    {
      g_autofree char *fixture_name = g_strconcat ("experiments/simulator/", *run, "/run.log", NULL);

      copy_fixture (fixture_name, strchr (fixture_name, '/') + 1);
    }
  copy_fixture ("figure-files/version-1.wgfig", "f.wgfig");
  g_free (run_cli (0, "render f.wgfig"));
  assert_file_contains ("figures/speedup.svg", "width=\"237.6pt\" height=\"144pt\"");
  assert_file_contains ("figures/speedup.svg", ">Large L1<");
  assert_file_contains ("doubled.csv", "540.40045");
}

static void
test_saved_figure_is_stable_and_includes_new_files (void)
{
  g_autofree char *text = NULL;

  create_scratch_file ("runs/first.csv", CAMPAIGN);
  create_scratch_file ("paper/f.wgfig", "# My comment\n" HEADER);
  g_free (run_cli (0, "chart pies runs --by run --title Old -o paper/a.svg --save-figure paper/f.wgfig"));
  g_free (run_cli (0, "chart pies runs --by opcode -o paper/a.pdf --save-figure paper/f.wgfig"));
  g_free (run_cli (0, "chart pies runs --by run --size 7in -o paper/a.svg --save-figure paper/f.wgfig"));
  text = read_scratch_file ("paper/f.wgfig");
  g_assert_true (g_str_has_prefix (text, "# My comment\n"));
  g_assert_null (strstr (text, "Old"));
  assert_file_contains ("paper/f.wgfig", "[figure:a]\ncharts=pies\noutput=a.svg\npath.1=../runs\n");
  assert_file_contains ("paper/f.wgfig", "[figure:a-2]\ncharts=pies\noutput=a.pdf\n");
  g_free (run_cli (0, "chart pies runs --by run --size 7in -o paper/a.svg --save-figure paper/f.wgfig"));
  assert_text (read_scratch_file ("paper/f.wgfig"), text);

  create_scratch_file ("runs/second.csv", CAMPAIGN "st,SDC\n");
  g_free (run_cli (0, "render paper/f.wgfig"));
  assert_file_contains ("paper/a.svg", ">second<");
}

static void
test_each_format_is_rewritten (void)
{
  for (const char *const *name = WG_NAMES ("a.png", "a.svg", "a.pdf", "a.csv"); *name != NULL; name++)
    {
      create_figure_file (*name);
      g_free (run_cli (0, "render paper/f.wgfig"));
      g_free (run_cli (0, "render paper/f.wgfig"));
    }
}

static void
test_failure_preserves_output_and_other_figures (void)
{
  g_autofree char *previous_output = NULL;

  create_figure_file ("a.svg");
  g_free (run_cli (0, "render paper/f.wgfig"));
  previous_output = read_scratch_file ("paper/a.svg");
  create_scratch_file ("paper/f.wgfig", HEADER "[figure:a]\ncharts=pies\npath=missing\noutput=a.svg\n"
                                               "[figure:b]\ncharts=unknown\n"
                                               "[figure:c]\ncharts=pies\nsample=yes\noutput=c.svg\n"
                                               "[figure:d]\ncharts=bars\nsample=yes\noutput=./c.svg\n");
  for (const char *const *name = WG_NAMES ("Figure “a”: missing", "Figure “b”: ", "Figure “d”: ");
       *name != NULL; name++)
    assert_cli_prints ("render paper/f.wgfig", 1, *name);
  assert_text (read_scratch_file ("paper/a.svg"), previous_output);
  assert_file_contains ("paper/c.svg", "Masked");
}

static void
assert_outputs_are_rejected (const char *const *paths)
{
  for (; *paths != NULL; paths++)
    {
      create_figure_file (*paths);
      assert_cli_prints ("render paper/f.wgfig", 1, "Figure “a”: ");
      assert_file_is_missing ("out.svg");
      assert_file_is_missing ("paper/run.sh");
    }
}

#ifdef G_OS_UNIX
static void
create_symlink (const char *name, const char *target)
{
  g_autofree char *path = get_scratch_path (name);
  g_autoptr (GFile) link = g_file_new_for_path (path);

  g_assert_true (g_file_make_symbolic_link (link, target, NULL, NULL));
}
#endif

static void
test_output_is_confined_to_directory (void)
{
  g_autofree char *absolute_path = get_scratch_path ("out.svg");

  assert_outputs_are_rejected (WG_NAMES ("../out.svg", "new/../../out.svg", absolute_path, "run.sh"));
#ifdef G_OS_UNIX
  create_symlink ("paper/parent", "..");
  create_symlink ("paper/link.svg", "../out.svg");
  create_symlink ("paper/script.svg", "run.sh");
  assert_outputs_are_rejected (WG_NAMES ("parent/out.svg", "link.svg", "script.svg"));
#endif
  assert_cli_prints ("chart pies --sample -o out.svg --save-figure paper/f.wgfig", 2,
                     "outside the directory");
  assert_file_is_missing ("out.svg");
}

static void
test_other_files_are_not_overwritten (void)
{
  static const char *const files[][2] = {
    { "paper/thesis.pdf", "%PDF-1.5\n%\xd0\xd4\xc5\xd8\n/Creator (Warpglass)\n" },
    { "paper/photo.png", "\x89PNG\r\n\x1a\n" },
    { "paper/drawing.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"/>" },
    { "paper/data.csv", CAMPAIGN },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      create_scratch_file (files[i][0], files[i][1]);
      create_figure_file (files[i][0] + strlen ("paper/"));
      assert_cli_prints ("render paper/f.wgfig", 1, "not an earlier export");
      assert_text (read_scratch_file (files[i][0]), files[i][1]);
    }
  create_scratch_file ("notes.wgfig", "[notes]\nkeep=yes\n");
  assert_cli_prints ("chart pies --sample -o a.svg --save-figure notes.wgfig", 1, "not a figure file");
  assert_cli_prints ("chart pies --sample -o a.svg --save-figure notes.txt", 2, "must end in .wgfig");
}

static void
test_external_program_needs_permission (void)
{
  g_autofree char *program = write_scratch_file ("bin/nsys", "#!/bin/sh\necho started > \"$0.log\"\n");
  g_autofree char *directory = g_path_get_dirname (program);
  g_autofree char *previous_path = g_strdup (g_getenv ("PATH"));

#ifdef G_OS_WIN32
  g_test_skip ("The mock is a shell script");
  return;
#endif
  g_chmod (program, 0700);
  g_setenv ("PATH", directory, TRUE);
  create_scratch_file ("a.nsys-rep", "NVIDIA Tegra Profiler Report 2024\n");
  create_scratch_file ("f.wgfig", HEADER "[figure:a]\ncharts=bars\npath=a.nsys-rep\noutput=a.svg\n");
  assert_cli_prints ("render f.wgfig", 1, "--allow-external-programs");
  assert_file_is_missing ("bin/nsys.log");
  g_free (run_cli (1, "render f.wgfig --allow-external-programs"));
  assert_file_contains ("bin/nsys.log", "started");
  g_setenv ("PATH", previous_path, TRUE);
}

static void
test_file_format_is_checked (void)
{
  create_scratch_file ("f.wgfig", "[warpglass]\nformat=2\n");
  assert_cli_prints ("render f.wgfig", 1, "newer version");
  create_scratch_file ("f.wgfig", HEADER "[figure:a]\ncharts=pies\npath.1=a.csv\npath.1=b.csv\n");
  assert_cli_prints ("render f.wgfig", 1, "f.wgfig: The group [figure:a] has the key “path.1” twice");
  create_scratch_file (
      "f.wgfig",
      "\xef\xbb\xbf[warpglass]\r\nformat = 1\r\n[figure:a]\r\ncharts = pies\r\nsample = yes \r\noutput = a.svg \r\n");
  g_free (run_cli (0, "render f.wgfig"));
  assert_file_contains ("a.svg", "Masked");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/render/format-1-is-rendered", test_format_1_is_rendered);
  g_test_add_func ("/render/saved-figure-is-stable-and-includes-new-files",
                   test_saved_figure_is_stable_and_includes_new_files);
  g_test_add_func ("/render/each-format-is-rewritten", test_each_format_is_rewritten);
  g_test_add_func ("/render/failure-preserves-output-and-other-figures",
                   test_failure_preserves_output_and_other_figures);
  g_test_add_func ("/render/output-is-confined-to-directory", test_output_is_confined_to_directory);
  g_test_add_func ("/render/other-files-are-not-overwritten", test_other_files_are_not_overwritten);
  g_test_add_func ("/render/external-program-needs-permission", test_external_program_needs_permission);
  g_test_add_func ("/render/file-format-is-checked", test_file_format_is_checked);
  return g_test_run ();
}
