/* Tests that data counts once, that unlike records stay apart, and that results state their scope. */
#include "charts/types/outcomes/panel.h"
#include "tests/support/chart-support.h"
#include "tests/support/cli-support.h"
#include "tests/support/support.h"

#define HEADER "kernel,opcode,bit,outcome\n"
#define SMALL_CAMPAIGN HEADER "k,ld,1,SDC\nk,add,2,Masked\nk,add,3,DUE\n"
#define SIMULATOR_LINES                                                                                                                    \
  "kernel line : count latency dram_traffic smem_bk_conflicts smem_warp gmem_access_generated gmem_warp exposed_latency warp_divergence\n" \
  "scale.ptx 6 : 32 100 0 0 0 0 0 0 0\n"

#define TIMING_RUN                                                                                           \
  "Type,Time(%),Time,Calls,Name\n,%,ms,,\nGPU activities,80,4,5,blur\nGPU activities,20,1,2,scan\n"

#define assert_output(command_line, expected) assert_text (run_cli (0, command_line), expected)

static void
create_campaign (const char *name, const char *kernel, guint count, guint sdc_count)
{
  g_autoptr (GString) text = g_string_new (HEADER);

  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "%s,%s,%u,%s\n", kernel, i % 2 == 0 ? "ld" : "add", i % 32,
                            i < sdc_count ? "SDC" : "Masked");
  create_scratch_file (name, text->str);
}

static void
create_conditions (void)
{
  create_campaign ("c/plain/lud.csv", "lud", 10, 6);
  create_campaign ("c/plain/bfs.csv", "bfs", 40, 8);
  create_campaign ("c/hardened/lud.csv", "lud", 10, 1);
  create_campaign ("c/hardened/bfs.csv", "bfs", 30, 3);
}

static void
assert_file_contains (const char *name, const char *substring)
{
  g_autofree char *contents = read_scratch_file (name);

  if (strstr (contents, substring) == NULL)
    g_error ("%s does not contain “%s”: %s", name, substring, contents);
}

static void
test_backups_count_once (void)
{
  for (const char *const *name =
           WG_NAMES ("d/c.csv", "d/c.csv~", "d/c.csv.bak", "d/c copy.csv", "d/c - Copy (2).csv",
                     "d/c (1).csv", "d/Copy of c.csv", "d/backup/c.csv", "d/sub/c.csv", "d/c.csv.orig");
       *name != NULL; name++)
    create_scratch_file (*name, SMALL_CAMPAIGN);
  assert_output ("table d --by run --metric injections", "run,injections\nc,3\n");
  assert_cli_prints_note ("table d", "c.csv.bak: This file is omitted, because it is a copy of c.csv");
}

static void
test_renamed_and_compressed_copies_count_once (void)
{
  g_autofree char *path = write_scratch_file ("d/small.csv.gz", "");
  g_autoptr (GFile) location = g_file_new_for_path (path);
  g_autoptr (GFileOutputStream) file_stream = g_file_append_to (location, G_FILE_CREATE_NONE, NULL, NULL);
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autoptr (GOutputStream) stream =
      g_converter_output_stream_new (G_OUTPUT_STREAM (file_stream), G_CONVERTER (compressor));

  g_assert_true (g_output_stream_printf (stream, NULL, NULL, NULL, SMALL_CAMPAIGN));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  create_scratch_file ("d/small.csv", SMALL_CAMPAIGN);
  create_campaign ("d/first.csv", "lud", 50, 5);
  create_campaign ("d/second.csv", "lud", 50, 5);
  assert_output ("table d --by run --metric injections", "run,injections\nfirst,50\nsmall,3\n");
}

static void
test_link_counts_once (void)
{
  g_autofree char *path = write_scratch_file ("d/a.csv", SMALL_CAMPAIGN);
  g_autofree char *directory = g_path_get_dirname (path);
  g_autoptr (GFile) link = g_file_new_build_filename (directory, "latest.csv", NULL);

  if (!g_file_make_symbolic_link (link, "a.csv", NULL, NULL))
    {
      g_test_skip ("The file system has no symbolic links");
      return;
    }
  assert_output ("table d --metric injections", "injections\n3\n");
  assert_output ("table d/a.csv d/latest.csv --metric injections", "injections\n3\n");
}

static void
test_grown_file_replaces_older_version (void)
{
  create_campaign ("d/c.csv", "lud", 1000, 100);
  g_free (run_cli (0, "import d -o old.warpglass"));
  create_campaign ("d/c.csv.bak", "lud", 1200, 100);
  create_campaign ("d/c.csv", "lud", 1500, 100);
  assert_output ("table old.warpglass d/c.csv --metric injections", "injections\n1500\n");
  assert_output ("table d old.warpglass --metric injections", "injections\n1500\n");
  assert_cli_prints_note ("table d", "it is an older version of c.csv");

  /* A backup with other records is a different campaign. */
  create_campaign ("d/c.csv.bak", "lud", 1200, 7);
  assert_output ("table d --metric sdc --pool condition", "sdc\n107\n");
}

static void
test_equal_points_of_experiment_stay (void)
{
  create_scratch_file ("s/base/lines.txt", SIMULATOR_LINES);
  create_scratch_file ("s/gto/lines.txt", SIMULATOR_LINES);
  create_scratch_file ("s/backup/gto/lines.txt", SIMULATOR_LINES);
  assert_output ("table s --metric latency --pool run", "latency\n200\n");
  create_campaign ("c/plain/lud.csv", "lud", 50, 5);
  create_campaign ("c/hardened/lud.csv", "lud", 50, 5);
  assert_output ("table c --metric injections", "condition,injections\nhardened,50\nplain,50\n");
}

static void
test_own_exports_count_once (void)
{
  const char *const *commands = WG_NAMES (
      "table d/c.csv --by opcode --metric masked --metric sdc --metric due",
      "table d/c.csv --by kernel,outcome --metric injections",
      "table d/c.csv --by class --metric injections --metric sdc_rate",
      "sql d/c.csv --query 'SELECT * FROM injections'",
      "sql d/c.csv --query 'SELECT opcode AS op, class, count (*) AS injections FROM injections GROUP BY 1, 2'");

  create_campaign ("d/c.csv", "lud", 40, 10);
  for (const char *const *type = WG_NAMES ("pies", "bits", "matrix", "bars", "records"); *type != NULL;
       type++)
    {
      g_autofree char *command = g_strdup_printf ("chart %s d -o d/%s.csv", *type, *type);

      g_free (run_cli (0, command));
    }
  for (guint i = 0; commands[i] != NULL; i++)
    {
      g_autofree char *output = run_cli (0, commands[i]);
      g_autofree char *name = g_strdup_printf ("d/output%u.csv", i);

      create_scratch_file (name, output);
    }
  assert_output ("table d --by run --metric injections", "run,injections\nc,40\n");
  assert_cli_prints_note ("table d", "pies.csv: This file is omitted, because it is an export");
  assert_output ("table d/pies.csv --metric injections", "injections\n40\n");

  /* A table of counts that do not follow from the other files is a campaign. */
  create_scratch_file ("d/other.csv", "opcode,masked,sdc,due\nld,3,1,0\n");
  assert_output ("table d --by run --metric injections", "run,injections\nc,40\nother,4\n");
}

static void
test_conditions_are_not_aggregated (void)
{
  create_conditions ();
  assert_output ("table c --by kernel --metric sdc_rate",
                 "kernel,condition,sdc_rate\nbfs,hardened,10\nbfs,plain,20\nlud,hardened,10\nlud,plain,60\n");
  assert_output ("table c --by run --metric sdc --where kernel=lud",
                 "run,sdc\nhardened/lud,1\nplain/lud,6\n");
  assert_output ("table c/plain --metric sdc_rate", "sdc_rate\n28\n");

  create_scratch_file ("a/lud.csv", "app,kernel,outcome\nlud,k,SDC\n");
  create_scratch_file ("a/lud_dmr.csv", "app,kernel,outcome\nlud,k_dmr,Masked\n");
  assert_output ("table a --by app --metric sdc", "app,condition,sdc\nlud,base,1\nlud,dmr,0\n");

  create_scratch_file ("u/before.csv", "bit,outcome\n1,SDC\n");
  create_scratch_file ("u/after.csv", "bit,outcome\n1,Masked\n");
  assert_output ("table u --metric sdc", "condition,sdc\nafter,0\nbefore,1\n");
}

static void
test_pool_option_aggregates_and_is_saved (void)
{
  create_conditions ();
  assert_output ("table c --metric sdc_rate --pool condition", "sdc_rate\n20\n");
  assert_output ("table c --metric sdc_rate --pool run", "sdc_rate\n20\n");
  g_free (run_cli (0, "import c --pool condition -o pooled.warpglass"));
  assert_output ("table pooled.warpglass --metric sdc", "sdc\n18\n");
  assert_output ("table pooled.warpglass --metric sdc --pool=", "condition,sdc\nhardened,4\nplain,14\n");
  assert_cli_prints ("table c --pool colour", 2, "--pool: Unknown dimension “colour”");
}

static void
test_determined_partition_adds_no_column (void)
{
  create_scratch_file ("d/a.csv", "kernel,scheme,outcome\nk,none,SDC\n");
  create_scratch_file ("d/b.csv", "kernel,scheme,outcome\nk,dmr,Masked\n");
  assert_output ("table d --by scheme --metric sdc", "scheme,sdc\ndmr,0\nnone,1\n");
  assert_output ("table d --pool scheme --metric sdc", "sdc\n1\n");
}

static void
test_bits_of_number_formats_are_not_aggregated (void)
{
  create_scratch_file ("c.csv", "type,width,bit,outcome\nf,16,14,SDC\nf,32,14,Masked\n");
  assert_output ("table c.csv --by bit --metric sdc", "bit,register_type,sdc\n14,f16,1\n14,f32,0\n");
  assert_output ("table c.csv --where bit=14 --metric sdc", "register_type,sdc\nf16,1\nf32,0\n");
  assert_output ("table c.csv --by width,bit --metric sdc", "width,bit,sdc\n16,14,1\n32,14,0\n");
  assert_output ("table c.csv --by bit --metric sdc_rate --pool register_type", "bit,sdc_rate\n14,50\n");
}

static void
test_exports_state_scope (void)
{
  create_conditions ();
  g_free (run_cli (0, "chart pies c -o pies.svg"));
  assert_file_contains ("pies.svg", "50 of 90 injections · condition: plain");
  assert_file_contains ("pies.svg", ">pooled<");
  assert_file_contains ("pies.svg", "Pooled over 2 applications; mean of their rates: SDC 40");
  g_free (run_cli (0, "chart pies c -o pies.csv"));
  assert_file_contains ("pies.csv", ",condition\n");
  assert_file_contains ("pies.csv", ",plain\n");
  g_free (run_cli (0, "chart pies c --pool condition -o pooled.svg"));
  assert_file_contains ("pooled.svg", "90 injections · condition: pooled");
}

static void
test_sdc_label_includes_unacceptable (void)
{
  create_scratch_file ("c.csv",
                       HEADER "k,fma,1,SDC\nk,fma,1,SDC_UNACCEPTABLE\nk,fma,1,Masked\nk,fma,1,Masked\n");
  assert_output ("table c.csv --metric sdc_rate", "sdc_rate\n50\n");
  g_free (run_cli (0, "chart pies c.csv -o pies.svg"));
  assert_file_contains ("pies.svg", ">SDC, acceptable<");
  g_free (run_cli (0, "chart bars c.csv --option by=severity --option metric=injections -o bars.svg"));
  assert_file_contains ("bars.svg", ">SDC, acceptable<");
  g_free (run_cli (0, "chart bits c.csv --where severity=sdc -o bits.svg"));
  assert_file_contains ("bits.svg", "outcome: SDC, acceptable");
}

static void
redirect_output (const char *command_line, const char *name)
{
  g_autofree char *output = run_cli (0, command_line);

  create_scratch_file (name, output);
}

static void
test_logged_exports_count_once (void)
{
  create_campaign ("d/c.csv", "lud", 40, 10);
  redirect_output ("table d/c.csv --by class --metric injections --where opcode=ld", "d/filtered.csv");
  redirect_output ("sql d/c.csv --query 'SELECT outcome, count (*) AS k FROM injections GROUP BY 1'",
                   "d/alias.csv");
  assert_output ("table d --by run --metric injections", "run,injections\nc,40\n");

  create_scratch_file ("t/data.csv", "size,mode,speed\n1,a,2.5\n2,a,3.5\n1,b,4.5\n2,b,6.5\n");
  g_free (run_cli (0, "chart plot t -o t/plot.csv"));
  redirect_output ("table t --by mode --metric speed --where size=1..1", "t/part.csv");
  assert_cli_prints_note ("table t --metric speed", "plot.csv: This file is omitted");
  assert_cli_prints_note ("table t --metric speed", "part.csv: This file is omitted");
}

static void
test_input_that_equals_output_stays (void)
{
  create_scratch_file ("d/a.csv", "kernel,outcome\nk,SDC\n");
  create_campaign ("d/b.csv", "lud", 10, 1);
  assert_output ("sql d/a.csv --query \"SELECT 'k' AS kernel, 'SDC' AS outcome\"", "kernel,outcome\nk,SDC\n");
  assert_output ("table d --by run --metric injections", "run,injections\na,1\nb,10\n");
}

static void
test_copy_of_timing_run_counts_once (void)
{
  create_scratch_file ("d/run.csv", TIMING_RUN);
  create_scratch_file ("d/run (copy).csv", TIMING_RUN);
  assert_output ("table d --by run --metric launches", "run,launches\nrun,7\n");
}

static void
test_hard_link_counts_once (void)
{
  g_autofree char *path = write_scratch_file ("d/a.csv", SMALL_CAMPAIGN);
  g_autofree char *link_path = g_strconcat (path, "-latest.csv", NULL);
  const char *arguments[] = { "ln", path, link_path, NULL };
  g_autoptr (GSubprocess) process = g_subprocess_newv (arguments, G_SUBPROCESS_FLAGS_NONE, NULL);

  if (process == NULL || !g_subprocess_wait_check (process, NULL, NULL))
    g_test_skip ("ln cannot create a hard link");
  else
    assert_output ("table d --metric injections", "injections\n3\n");
}

static void
test_number_in_name_is_no_condition (void)
{
  create_campaign ("d/lud-50.csv", "lud", 10, 1);
  create_campaign ("d/lud-100.csv", "lud", 10, 2);
  create_campaign ("d/lenet-50.csv", "lenet", 10, 4);
  assert_output ("table d --metric sdc --where condition=50", "sdc\n1\n");
}

static void
test_timing_exports_state_scope (void)
{
  create_scratch_file ("d/a.csv", TIMING_RUN);
  create_scratch_file ("d/b.csv", TIMING_RUN "GPU activities,1,1,3,sort\n");
  g_free (run_cli (0, "chart bars d --option series=none --where kernel=blur -o bars.svg"));
  assert_file_contains ("bars.svg", "5 of 7 launches");
  g_free (run_cli (0, "chart bars d --option series=none -o bars.csv"));
  assert_file_contains ("bars.csv", ",run\n");
  assert_file_contains ("bars.csv", ",a\n");
}

static void
test_pies_sort_by_rate (void)
{
  g_autofree char *csv = NULL;

  create_scratch_file ("c.csv", SMALL_CAMPAIGN);
  g_free (run_cli (0, "chart pies c.csv --option sort=sdc -o pies.csv"));
  csv = read_scratch_file ("pies.csv");
  g_assert_true (g_str_has_prefix (strchr (csv, '\n'), "\nld,"));
}

static void
test_overflow_does_not_sum_conditions (void)
{
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (WgChart) chart = NULL;
  g_autofree char *path = write_scratch_file ("c/notes.md", "");
  g_autofree char *directory = g_path_get_dirname (path);
  WgPanelItem item;

  create_conditions ();
  study = load_study_from_path (directory);
  chart = create_chart ("pies", study, "by=run", "");
  wg_chart_update (chart);
  item = wg_panel_get_item ((WgPanel *) chart, WG_PANEL_ITEM_OVERFLOW, 1);
  g_assert_true (item.has_no_total);
  g_assert_cmpfloat (wg_outcomes_count (&item.outcomes, WG_RATED_SEVERITIES), ==, 0);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/cli/pooling/backups-count-once", test_backups_count_once);
  g_test_add_func ("/cli/pooling/renamed-and-compressed-copies-count-once",
                   test_renamed_and_compressed_copies_count_once);
  g_test_add_func ("/cli/pooling/link-counts-once", test_link_counts_once);
  g_test_add_func ("/cli/pooling/grown-file-replaces-older-version", test_grown_file_replaces_older_version);
  g_test_add_func ("/cli/pooling/equal-points-of-experiment-stay", test_equal_points_of_experiment_stay);
  g_test_add_func ("/cli/pooling/own-exports-count-once", test_own_exports_count_once);
  g_test_add_func ("/cli/pooling/conditions-are-not-aggregated", test_conditions_are_not_aggregated);
  g_test_add_func ("/cli/pooling/pool-option-aggregates-and-is-saved",
                   test_pool_option_aggregates_and_is_saved);
  g_test_add_func ("/cli/pooling/determined-partition-adds-no-column",
                   test_determined_partition_adds_no_column);
  g_test_add_func ("/cli/pooling/bits-of-number-formats-are-not-aggregated",
                   test_bits_of_number_formats_are_not_aggregated);
  g_test_add_func ("/cli/pooling/exports-state-scope", test_exports_state_scope);
  g_test_add_func ("/cli/pooling/sdc-label-includes-unacceptable", test_sdc_label_includes_unacceptable);
  g_test_add_func ("/cli/pooling/logged-exports-count-once", test_logged_exports_count_once);
  g_test_add_func ("/cli/pooling/input-that-equals-output-stays", test_input_that_equals_output_stays);
  g_test_add_func ("/cli/pooling/copy-of-timing-run-counts-once", test_copy_of_timing_run_counts_once);
  g_test_add_func ("/cli/pooling/hard-link-counts-once", test_hard_link_counts_once);
  g_test_add_func ("/cli/pooling/number-in-name-is-no-condition", test_number_in_name_is_no_condition);
  g_test_add_func ("/cli/pooling/timing-exports-state-scope", test_timing_exports_state_scope);
  g_test_add_func ("/cli/pooling/pies-sort-by-rate", test_pies_sort_by_rate);
  g_test_add_func ("/cli/pooling/overflow-does-not-sum-conditions", test_overflow_does_not_sum_conditions);
  return g_test_run ();
}
