/* Tests the command "compare". */
#include "tests/support/cli-support.h"

#define HEADER "ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n"

static void
create_profiles (void)
{
  create_scratch_file ("naive.csv", HEADER "0,a,Duration,s,8\n0,a,Memory Throughput,%,20\n");
  create_scratch_file ("tiled.csv", HEADER "0,b,Duration,s,2\n0,b,Memory Throughput,%,50\n");
  create_scratch_file ("wide.csv", HEADER "0,b,Duration,s,16\n");
}

static void
test_prints_text (void)
{
  create_profiles ();
  assert_text (run_cli (0, "compare naive.csv tiled.csv"),
               "tiled is 4.00x faster than naive\n"
               "  Duration per launch: 8 s → 2 s\n"
               "  a → b\n"
               "  launches: 1 → 1\n\n"
               "Largest changes: a → b, per launch\n"
               "  Duration           8 s → 2 s      4.00x faster\n"
               "  Memory Throughput  20.0% → 50.0%  +30.0 points\n");
  assert_cli_prints ("compare . --baseline run=tiled", 0, "\n\nwide is 8.00x slower than tiled\n");
  assert_cli_prints ("compare . --baseline wide --with naive", 0, "naive is 2.00x faster than wide\n");
}

static void
test_prints_json (void)
{
  g_autofree char *command = g_strdup_printf ("compare '%s' --baseline config=plain --where app=lud --json",
                                              get_fixture_path ("experiments/campaigns"));

  create_profiles ();
  assert_cli_prints (
      "compare naive.csv tiled.csv --baseline naive --json", 0,
      "\"metric\": \"duration\", \"unit\": \"s\", \"basis\": \"per-launch\", \"baseline_value\": 8, \"value\": 2, "
      "\"ratio\": 0.25, \"ratio_interval\": [null, null], \"speedup\": 4, \"launches\": [1, 1]");
  assert_cli_prints (command, 0, "\"injections\": [300, 300], \"difference\": -31.33");
  assert_cli_prints (command, 0, "\"significant\": true");
}

static void
test_reports_invalid_arguments (void)
{
  create_profiles ();
  assert_cli_prints ("compare naive.csv", 1, "Nothing to compare");
  assert_cli_prints ("compare . --baseline naive --with naive", 2, "Valid values: tiled, wide");
  assert_cli_prints ("compare . --baseline run=none", 2, "The inputs have: naive, tiled, wide");
  assert_cli_prints ("compare . --combine max", 2, "total or per-launch");
  assert_cli_prints ("compare . --metric none", 2, "Unknown metric");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/cli/compare/prints-text", test_prints_text);
  g_test_add_func ("/cli/compare/prints-json", test_prints_json);
  g_test_add_func ("/cli/compare/reports-invalid-arguments", test_reports_invalid_arguments);
  return g_test_run ();
}
