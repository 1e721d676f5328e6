/* Tests the output and the exit status of each command, and that inputs and existing files are preserved. */
#include <sqlite3.h>

#include "tests/support/cli-support.h"

#define CAMPAIGN "kernel,bit,opcode,outcome\nk,1,add,Masked\nk,2,ld,SDC\n"

static void
test_prints_usage_and_version (void)
{
  assert_cli_prints ("--version", 0, "warpglass-cli " WG_VERSION "\n");
  assert_cli_prints ("--help", 0, "\n  findings ");
  assert_cli_prints ("", 2, "\n  findings ");
  assert_cli_prints ("tabel", 2, "\n  table ");
}

static void
test_every_command_sets_exit_status (void)
{
  static const char *const commands[] = { "info",
                                          "table",
                                          "findings",
                                          "chart pies -o a.svg",
                                          "report -o a.pdf",
                                          "import -o a.warpglass",
                                          "sql --query 'SELECT 1'" };
  static const struct
  {
    const char *arguments;
    int status;
    const char *substring;
  } cases[] = {
    { "good.csv", 0, "" },
    { "--help", 0, "--sample" },
    { "absent.csv", 1, "absent.csv: " },
    { "good.csv letter.txt", 1, "letter.txt" },
    { "", 2, "or --sample" },
    { "good.csv --colour", 2, "--colour" },
    { "good.csv --rename-run bad=worse", 2, "\n  good" },
  };

  create_scratch_file ("good.csv", CAMPAIGN);
  create_scratch_file ("letter.txt", "Dear all\n");
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (cases); j++)
      {
        g_autofree char *command_line = g_strjoin (" ", commands[i], cases[j].arguments, NULL);

        assert_cli_prints (command_line, cases[j].status, cases[j].substring);
      }
}

static void
test_errors_list_valid_names (void)
{
  create_scratch_file ("a.csv", CAMPAIGN);
  assert_cli_prints ("table a.csv --by opcod", 2, " opcode,");
  assert_cli_prints ("table a.csv --metric sdc-rate", 2, " sdc_rate,");
  assert_cli_prints ("table a.csv --combine sum", 2, "total, mean");
  assert_cli_prints ("findings a.csv --where colour=red", 2, " opcode,");
  assert_cli_prints ("report a.csv --where colour=red -o a.pdf", 2, " opcode,");
  assert_cli_prints ("report a.csv -o a.png", 2, ".pdf");
  assert_cli_prints ("chart pie a.csv -o a.svg", 2, " pies,");
  assert_cli_prints ("chart timeline a.csv -o a.svg", 2, " pies,");
  assert_cli_prints ("chart pies a.csv -o a.gif", 2, ".svg");
  assert_cli_prints ("chart pies a.csv -o a.svg --option shape=bars", 2, " form,");
  assert_cli_prints ("chart pies a.csv -o a.svg --option form=rings", 2, "pies, bars");
  assert_cli_prints ("chart pies a.csv -o a.svg --baseline b", 2, "have: a");
  assert_cli_prints ("chart pies a.csv -o a.svg --select bar:kernel=k", 2, " bars,");
  assert_cli_prints ("chart pies a.csv -o a.svg --size 10", 2, "200 to 16000");
}

static void
test_table_prints_csv (void)
{
  create_scratch_file ("-a.csv", CAMPAIGN);
  assert_text (run_cli (0, "table --by bit --metric sdc -- -a.csv"), "bit,sdc\n1,0\n2,1\n");
  assert_text (run_cli (0, "table --sample --metric launches"), "run,launches\nrtx2060,16\ntitanx,16\n");
}

/* Asserts that the value at @json_path in the output of @command_line equals @expected. SQLite parses the
 * JSON and rejects an invalid document. */
static void
assert_json_value (const char *command_line, const char *json_path, const char *expected)
{
  g_autofree char *json = run_cli (0, command_line);
  sqlite3_stmt *statement;
  sqlite3 *database;

  g_assert_cmpint (sqlite3_open (":memory:", &database), ==, SQLITE_OK);
  sqlite3_prepare_v2 (database, "SELECT json_extract(?1, ?2) WHERE json_valid(?1)", -1, &statement, NULL);
  sqlite3_bind_text (statement, 1, json, -1, SQLITE_STATIC);
  sqlite3_bind_text (statement, 2, json_path, -1, SQLITE_STATIC);
  g_assert_cmpint (sqlite3_step (statement), ==, SQLITE_ROW);
  g_assert_cmpstr ((const char *) sqlite3_column_text (statement, 0), ==, expected);
  sqlite3_finalize (statement);
  sqlite3_close (database);
}

static void
test_json_output_is_valid (void)
{
  create_scratch_file ("a.csv", CAMPAIGN);
  assert_json_value ("info --json a.csv", "$.runs[0].injections", "2");
  assert_json_value ("info --json a.csv --rename-run 'a=\"{[\\ 图'", "$.runs[0].name", "\"{[\\ 图");
  assert_json_value ("info --json --sample", "$.dimensions[0]", "run");
  assert_json_value ("findings --json --sample", "$[0].kind", "bank-conflicts");
  assert_json_value ("findings --json a.csv", "$", "[]");
}

static void
test_findings_are_printed (void)
{
  assert_cli_prints ("findings --sample --where run=titanx", 0,
                     " 1. Bank conflicts\n    32 ways, 1 ideal\n    transposeTiled<32, 0> · line 27\n");
}

static void
test_missing_profile_data_names_option (void)
{
  create_scratch_file ("details.csv", "ID,Kernel Name,Section Name,Metric Name,Metric Unit,Metric Value\n"
                                      "0,k,SOL,Duration,us,1\n0,k,SOL,Memory Throughput,%,90\n");
  assert_cli_prints ("chart roofline details.csv -o roofline.svg", 2, "“--set roofline”");
  assert_cli_prints ("chart stalls details.csv -o stalls.svg", 2, "“ncu --set full”");
}

static void
test_setting_options_are_applied_and_validated (void)
{
  assert_cli_prints ("table --sample --formula 'half = injections / 2' --metric half", 0, "half\n3000\n");
  assert_cli_prints ("table --sample --threshold 1e300 --where app=none --metric unacceptable", 0,
                     "unacceptable\n0\n");
  assert_cli_prints ("table --sample --rename-run titanx=n=1 --by run --metric launches", 0,
                     "n=1,16\nrtx2060,16\n");
  assert_cli_prints ("findings --sample --alias 'transposeNaive<32>=naive'", 0, "naive · line 15");
  assert_cli_prints ("table --sample --formula x=nothing", 2, "Unknown metric “nothing”");
  assert_cli_prints ("table --sample --formula latency", 2, "--formula: “latency”");
  create_scratch_file ("errors.csv", "outcome,error\nSDC,0.5%\nSDC,1%\nSDC,0.02\n");
  assert_cli_prints ("table errors.csv --threshold 1% --metric unacceptable", 0, "unacceptable\n1\n");
  assert_cli_prints ("table --sample --threshold 0,01", 2, "--threshold: “0,01”");
  assert_cli_prints ("table --sample --alias matmull=m", 2, "\n  matmul<1>");
}

static void
test_import_writes_study_file (void)
{
  create_scratch_file ("a.csv", CAMPAIGN);
  assert_text (run_cli (0, "import a.csv -o all.warpglass"), "");
  assert_cli_prints ("import a.csv", 2, "-o FILE.warpglass");
  assert_cli_prints ("import all.warpglass -o all.warpglass", 2, "Choose another name");
  assert_cli_prints ("import absent.csv -o all.warpglass", 1, "absent.csv");
  assert_text (run_cli (0, "table all.warpglass --by bit --metric sdc"), "bit,sdc\n1,0\n2,1\n");
  assert_text (run_cli (0, "sql all.warpglass --query 'SELECT bit, class FROM injections'"),
               "bit,class\n1,masked\n2,sdc\n");
}

static void
test_sql_prints_rows_and_rejects_writes (void)
{
  g_autofree char *output = run_cli (0, "sql --sample --query 'SELECT record FROM injections'");
  g_auto (GStrv) lines = g_strsplit (output, "\n", -1);

  g_assert_cmpuint (g_strv_length (lines), ==, 1 + 6000 + 1);
  assert_text (run_cli (0, "sql --sample --query 'SELECT run FROM samples'"), "run\n");
  g_free (run_cli (2, "sql --sample --query 'DELETE FROM parts'"));
  assert_cli_prints ("sql --sample", 2, "--query");
}

static void
test_inputs_are_never_replaced (void)
{
  create_scratch_file ("runs/a.csv", CAMPAIGN);
  create_scratch_file ("b.pdf", CAMPAIGN);
  assert_cli_prints ("chart pies runs -o runs/../runs/a.csv", 2, "Choose another name");
  assert_cli_prints ("import runs -o runs/a.csv", 2, "Choose another name");
  assert_cli_prints ("report b.pdf -o b.pdf", 2, "Choose another name");
  assert_text (read_scratch_file ("runs/a.csv"), CAMPAIGN);
  assert_text (read_scratch_file ("b.pdf"), CAMPAIGN);
}

static void
test_failure_preserves_existing_file (void)
{
  g_autoptr (GFile) directory = get_scratch_location ("out");

  create_scratch_file ("a.csv", CAMPAIGN);
  create_scratch_file ("out/a.png", "earlier");
  assert_cli_prints ("chart pies a.csv --size 16000x16000 -o out/a.png", 1, "too large");
  assert_cli_prints ("chart pies a.csv -o absent/a.png", 1, "a.png was not written");
  assert_text (read_scratch_file ("out/a.png"), "earlier");
  g_assert_cmpuint (count_directory_entries (directory), ==, 1);
}

/* A process that has the old file open never reads part of the new file. */
static void
test_output_is_atomic (void)
{
  g_autoptr (GFile) target = get_scratch_location ("a.pdf");
  g_autoptr (GFileInputStream) old_stream = NULL;
  g_autofree char *new_contents = NULL;
  char text[16] = "";

#ifdef G_OS_WIN32
  g_test_skip ("An open file cannot be replaced");
  return;
#endif
  create_scratch_file ("a.pdf", "%PDF-earlier");
  old_stream = g_file_read (target, NULL, NULL);
  assert_text (run_cli (0, "report --sample -o a.pdf"), "");
  g_assert_true (
      g_input_stream_read_all (G_INPUT_STREAM (old_stream), text, sizeof text - 1, NULL, NULL, NULL));
  g_assert_cmpstr (text, ==, "%PDF-earlier");
  new_contents = read_scratch_file ("a.pdf");
  g_assert_true (g_str_has_prefix (new_contents, "%PDF-1"));
}

static void
test_ineffective_arguments_give_message (void)
{
  g_autofree char *profile = NULL;

  g_assert_true (g_file_get_contents (get_fixture_path ("ncu/raw.csv"), &profile, NULL, NULL));
  create_scratch_file ("a.csv", CAMPAIGN);
  assert_cli_prints_note ("table a.csv --where opcode=add,lod",
                          "“lod” for “opcode”. The inputs have: add, ld");
  assert_cli_prints ("chart pies a.csv --where bit=30..23 -o a.svg", 2, "--where bit=30..23: ");
  assert_cli_prints_note ("chart timeline --sample --baseline titanx -o a.svg", "--baseline titanx: ");
  create_scratch_file ("raw.csv", profile);
  assert_cli_prints_note ("chart metrics raw.csv --baseline raw -o b.svg", "--baseline raw: ");
}

static void
test_control_characters_are_not_printed (void)
{
  create_scratch_file ("a\302\233.csv", "kernel,outcome\nk\302\233m,SDC\n");
  assert_text (run_cli (0, "table a\302\233.csv --by kernel"), "kernel,records\nk\uFFFDm,1\n");
  assert_text (run_cli (0, "sql a\302\233.csv --query 'SELECT char(27) AS e'"), "e\n\uFFFD\n");
  assert_cli_prints ("info absent\302\233", 1, "absent\uFFFD");
  assert_json_value ("info --json a\302\233.csv", "$.runs[0].name", "a\302\233");
}

static void
test_noncharacter_in_pdf_title_is_replaced (void)
{
  g_autoptr (GFile) target = get_scratch_location ("a.pdf");
  g_autoptr (GBytes) pdf = NULL;

  create_scratch_file ("a.csv", CAMPAIGN);
  g_free (run_cli (0, "chart pies a.csv --title a\357\277\277b\357\267\220 -o a.pdf"));
  pdf = read_file_bytes (target);
  g_assert_cmpuint (g_bytes_get_size (pdf), >, 5000);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/commands/prints-usage-and-version", test_prints_usage_and_version);
  g_test_add_func ("/commands/every-command-sets-exit-status", test_every_command_sets_exit_status);
  g_test_add_func ("/commands/errors-list-valid-names", test_errors_list_valid_names);
  g_test_add_func ("/commands/table-prints-csv", test_table_prints_csv);
  g_test_add_func ("/commands/json-output-is-valid", test_json_output_is_valid);
  g_test_add_func ("/commands/findings-are-printed", test_findings_are_printed);
  g_test_add_func ("/commands/setting-options-are-applied-and-validated",
                   test_setting_options_are_applied_and_validated);
  g_test_add_func ("/commands/import-writes-study-file", test_import_writes_study_file);
  g_test_add_func ("/commands/sql-prints-rows-and-rejects-writes", test_sql_prints_rows_and_rejects_writes);
  g_test_add_func ("/commands/inputs-are-never-replaced", test_inputs_are_never_replaced);
  g_test_add_func ("/commands/failure-preserves-existing-file", test_failure_preserves_existing_file);
  g_test_add_func ("/commands/output-is-atomic", test_output_is_atomic);
  g_test_add_func ("/commands/ineffective-arguments-give-message", test_ineffective_arguments_give_message);
  g_test_add_func ("/commands/control-characters-are-not-printed", test_control_characters_are_not_printed);
  g_test_add_func ("/commands/noncharacter-in-pdf-title-is-replaced",
                   test_noncharacter_in_pdf_title_is_replaced);
  g_test_add_func ("/commands/missing-profile-data-names-option", test_missing_profile_data_names_option);
  return g_test_run ();
}
