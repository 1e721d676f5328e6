#include "model/import/loader.h"
#include "model/study/parameters/file-paths.h"
#include "model/study/parameters/path-pattern.h"
#include "tests/support/study-factory.h"

/* Writes a simulator log, or a campaign if @is_campaign, for each of the space-separated @paths under
 * @directory. The nth file has n as its cycle count or its number of SDCs. Returns the directory. */
static char *
write_runs (const char *directory, const char *paths, gboolean is_campaign)
{
  g_auto (GStrv) names = g_strsplit (paths, " ", -1);
  g_autoptr (GFile) location = get_scratch_location (directory);

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *name = g_build_filename (directory, names[i], NULL);
      g_autofree char *text =
          is_campaign ? g_strdup_printf ("bit,masked,sdc,due\n0,7,%u,3\n", i + 1)
                      : g_strdup_printf ("kernel_name = k\nkernel_launch_uid = 1\ngpu_sim_cycle = %u\n"
                                         "gpu_sim_insn = 64\n",
                                         i + 1);

      g_free (write_scratch_file (name, text));
    }
  return g_file_get_path (location);
}

static WgStudy *
load_runs (const char *directory, const char *paths, gboolean is_campaign)
{
  g_autofree char *path = write_runs (directory, paths, is_campaign);

  return load_study_from_path (path);
}

/* Returns "name=value,value;name=…", with the values in the order of the runs. */
static char *
format_parameters (const WgStudy *study)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < study->parameters->len; i++)
    {
      g_string_append_printf (text, "%s%s", i > 0 ? ";" : "", wg_study_get_parameter (study, i)->name);
      for (guint run = 0; run < study->runs->len; run++)
        wg_value_append (g_string_append_c (text, run == 0 ? '=' : ','),
                         wg_study_get_parameter (study, i)->values[run]);
    }
  return g_string_free (text, FALSE);
}

static void
test_inference (void)
{
  static const struct
  {
    const char *paths, *expected;
    gboolean is_campaign;
  } cases[] = {
    { "bfs/base/run.log bfs/bigL1/run.log lud/base/run.log lud/bigL1/run.log",
      "benchmark=bfs,bfs,lud,lud;config=base,bigL1,base,bigL1" },
    { "base/bfs.log base/lud.log gto/bfs.log gto/lud.log",
      "config=base,base,gto,gto;benchmark=bfs,lud,bfs,lud" },
    { "gto/run.log lrr/run.log", "config=gto,lrr" },
    { "gemm-n128.log gemm-n0256.log", "n=128,256" },
    { "naive_n8_b2.log naive_n16_b2.log tiled_n8_b4.log tiled_n16_b4.log",
      "n=8,16,8,16;b=2,2,4,4;config=naive,naive,tiled,tiled" },
    { "lr=1e-3_block_size=8/run.log lr=2.5_block_size=9/run.log", "lr=1e-3,2.5;block_size=8,9" },
    { "mode=fast_math_n=1.log mode=slow_n=2.log", "mode=fast_math,slow;n=1,2" },
    { "n=1/run.log n=2/again/run.log", "n=1,2" },
    { "size_64.log size_128.log", "size=64,128" },
    { "64/run.log 128/run.log", "number=64,128" },
    { "2022-julia.log 2022-sort.log 2025-triton.log", "" },
    { "8-a.log 8-b.log 16-a.log 16-b.log", "number=8,8,16,16;config=a,b,a,b" },
    { "run1.log run2.log", "path_run=1,2" },
    { "first.log second.log", "" },
    { "hardened/bfs.csv hardened/lud.csv plain/bfs.csv plain/lud.csv",
      "config=hardened,hardened,plain,plain;app=bfs,lud,bfs,lud", TRUE },
    { "dmr/bfs.csv dmr/lud.csv tmr/bfs.csv tmr/lud.csv", "config=dmr,dmr,tmr,tmr;app=bfs,lud,bfs,lud", TRUE },
    { "bfs/dmr.csv bfs/tmr.csv lud/dmr.csv lud/tmr.csv", "app=bfs,bfs,lud,lud;config=dmr,tmr,dmr,tmr", TRUE },
    { "a/x.csv a/y.csv b/x.csv b/y.csv", "config=a,a,b,b;benchmark=x,y,x,y", TRUE },
    { "a/x.log a/y.log b/x.log b/y.log c/x.log", "config=a,a,b,b,c;benchmark=x,y,x,y,x" },
    { "nw/a.csv nw/b.csv x/a.csv x/b.csv", "app=nw,nw,x,x;config=a,b,a,b", TRUE },
    { "a/nw/run.log a/x/run.log b/nw/run.log b/x/run.log", "config=a,a,b,b;benchmark=nw,x,nw,x" },
    { "x/b.log x/no_ecc.log y/b.log y/no_ecc.log", "benchmark=x,x,y,y;config=b,no_ecc,b,no_ecc" },
    { "x_a.log x_b.log y_z_a.log y_z_b.log", "benchmark=x,x,y_z,y_z;config=a,b,a,b" },
    { "x_a.log x_b_c.log y_a.log y_b_c.log", "benchmark=x,x,y,y;config=a,b_c,a,b_c" },
    { "x_a.log y_b.log z_c.log", "" },
    { "bit=1.csv bit=2.csv", "path_bit=1,2", TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *directory = g_strdup_printf ("case%zu", i);
      g_autoptr (WgStudy) study = load_runs (directory, cases[i].paths, cases[i].is_campaign);

      assert_text (format_parameters (study), cases[i].expected);
    }
}

static void
test_run_names (void)
{
  g_autoptr (WgStudy) study =
      load_runs ("results", "bfs/base/run.log bfs/gto/run.log lud/base/run.log lud/base/unique.log", FALSE);

  assert_query_result (study, "run", "gpu_sim_cycle", "",
                       "bfs/base/run,1\ngto/run,2\nlud/base/run,3\nunique,4\n");
}

static void
test_pattern_syntax (void)
{
  static const struct
  {
    const char *pattern, *path, *expected;
  } cases[] = {
    { "{a}/run.log", "x/y/run.log", "y" },
    { "{a}/run.log", "y/run.log.gz", "y" },
    { "{a}/run.log", "y/runxlog", NULL },
    { "{a}/run.log", "run.log", NULL },
    { "./{a}/*/", "x/y/z", "x" },
    { "n{a}.csv", "gemm-n1.csv", NULL },
    { "*-n{a}.csv", "gemm-naive-n012.csv", "12" },
    { "{a}/*.csv", "x/y/z.csv", "y" },
    { "{a}/{a}.csv", "x/x.csv", "x" },
    { "{a}/{a}.csv", "x/y.csv", NULL },
    { "(é+){a}", "(é+)ü", "ü" },
  };
  static const char *const invalid_patterns[] = { "",   "run.log", "{a",        "a}{b}",
                                                  "{}", "{a/b}",   "/data/{a}", "{a}\xff" };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgPathPattern) pattern = wg_path_pattern_parse (cases[i].pattern, NULL);
      WgValue value;

      g_assert_cmpstr (wg_path_pattern_match (pattern, cases[i].path, &value) ? wg_value_to_text (value)
                                                                              : NULL,
                       ==, cases[i].expected);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (invalid_patterns); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (wg_path_pattern_parse (invalid_patterns[i], &error));
      g_assert_nonnull (error);
    }
}

static void
test_pattern_mismatch (void)
{
  g_autoptr (WgStudy) study = load_runs ("results", "a-n1.log a-n2.log other.log", FALSE);
  g_autoptr (WgStudy) matched = wg_study_copy_with_path_pattern (study, "{app}-n{n}.log", NULL);
  g_autoptr (GError) error = NULL;

  assert_query_result (matched, "app,n", "gpu_sim_cycle", "", "a,1,1\na,2,2\n,,3\n");
  g_assert_true (has_study_note (matched, "“results/other.log” does not match"));
  g_assert_null (wg_study_copy_with_path_pattern (study, "{n}.csv", &error));
  g_assert_nonnull (strstr (error->message, "results/a-n1.log"));
  g_assert_null (wg_study_copy_with_path_pattern (study, "{gpu_sim_cycle}.log", NULL));
}

static WgStudy *
reopen_study (const WgStudy *study)
{
  g_autoptr (GFile) location = save_scratch_study (study, "saved.warpglass");

  return load_study_from_path (g_file_peek_path (location));
}

static void
test_saved_study (void)
{
  g_autoptr (WgStudy) study = load_runs ("results", "bfs/base/a.csv bfs/gto/a.csv lud/base/a.csv", TRUE);
  g_autoptr (WgStudy) overridden = wg_study_copy_with_path_pattern (study, "{bit}/*/*", NULL);
  g_autoptr (WgStudy) reopened = reopen_study (overridden);
  g_autoptr (GFile) location = save_scratch_study (study, "inferred.warpglass");
  g_autoptr (WgStudy) changed = wg_study_copy_with_path_pattern (reopened, "{root}/{run}/base/*", NULL);

  assert_query_result (reopened, "bit", "sdc", "", "bfs,3\nlud,3\n");
  assert_query_result (changed, "root,run,bit", "sdc", "", "results,bfs,0,1\nresults,lud,0,3\n,gto/a,0,2\n");
  assert_text (run_sql_as_csv (
                   location, "SELECT sum(injections) FROM injections WHERE app = 'lud' AND config = 'base'"),
               "13\n");
  assert_text (run_sql_as_csv (location, "SELECT min(directory) FROM origins"), "results/bfs/base\n");
}

static void
test_file_added_to_saved_study (void)
{
  g_autoptr (WgStudy) study = load_runs ("results", "bfs/base/run.log lud/gto/run.log", FALSE);
  g_autoptr (GFile) location = save_scratch_study (study, "saved.warpglass");
  g_autofree char *path = write_runs ("results/bfs/gto", "run.log", FALSE);
  g_autoptr (WgStudy) merged = try_load_study (WG_NAMES (g_file_peek_path (location), path), NULL);

  assert_text (format_parameters (merged), "benchmark=bfs,lud,bfs;config=base,gto,gto");
}

static void
test_renaming (void)
{
  g_autoptr (WgStudy) study = load_runs ("results", "a/x/run.log b/y/run.log", FALSE);
  g_autoptr (WgStudy) renamed =
      wg_study_copy_with_setting (study, WG_SETTING_PARAMETER_NAME, "benchmark", "config");
  g_autoptr (WgStudy) swapped =
      wg_study_copy_with_setting (renamed, WG_SETTING_PARAMETER_NAME, "config", "benchmark");
  g_autoptr (WgStudy) reopened = reopen_study (swapped);

  assert_text (format_parameters (reopened), "config=a,b;benchmark=x,y");
}

static void
test_private_directories (void)
{
  g_autofree char *name = g_build_filename (g_get_user_name (), "results", NULL);
  g_autoptr (WgStudy) study = load_runs (name, "a.log", FALSE);
  g_autoptr (WgStudy) deep =
      wg_study_copy_with_setting (study, WG_SETTING_STUDY, WG_SETTING_PATH_PATTERN, "{a}/*/*/*/*/*");

  assert_text (wg_study_build_file_path (deep, wg_study_get_file (deep, 0)), "results/a.log");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/parameters/inference", test_inference);
  g_test_add_func ("/parameters/run-names", test_run_names);
  g_test_add_func ("/parameters/pattern-syntax", test_pattern_syntax);
  g_test_add_func ("/parameters/pattern-mismatch", test_pattern_mismatch);
  g_test_add_func ("/parameters/saved-study", test_saved_study);
  g_test_add_func ("/parameters/file-added-to-saved-study", test_file_added_to_saved_study);
  g_test_add_func ("/parameters/renaming", test_renaming);
  g_test_add_func ("/parameters/private-directories", test_private_directories);
  return g_test_run ();
}
