/* Tests that no command overwrites a file by accident, and that each still replaces its own output. */
#include <archive.h>
#include <archive_entry.h>
#include <glib/gstdio.h>
#include <sqlite3.h>

#include "model/io/atomic-write.h"
#include "model/store/study-file.h"
#include "tests/support/cli-support.h"

#ifdef G_OS_UNIX
#include <sys/resource.h>
#endif

#define CAMPAIGN "kernel,bit,opcode,outcome\nk,1,add,Masked\nk,2,ld,SDC\n"

static GFile *
get_existing_location (const char *name)
{
  return g_file_new_build_filename (g_get_user_data_dir (), "scratch", name, NULL);
}

static void
assert_file_is_preserved (const char *command_line, int status, const char *name, const char *message)
{
  g_autoptr (GFile) location = get_existing_location (name);
  g_autoptr (GBytes) before = read_file_bytes (location);
  g_autoptr (GBytes) after = NULL;

  assert_cli_prints (command_line, status, message);
  after = read_file_bytes (location);
  g_assert_true (g_bytes_equal (before, after));
}

static void
test_import_replaces_only_known_studies (void)
{
  g_autoptr (GFile) database = get_scratch_location ("s.db");

  create_scratch_file ("a.csv", CAMPAIGN);
  create_scratch_file ("b.csv", CAMPAIGN);
  assert_file_is_preserved ("import -o a.csv b.csv", 2, "a.csv", "not a study");
  create_scratch_file ("s.db", "");
  g_free (run_cli (0, "import a.csv -o s.db"));
  g_free (run_cli (0, "import b.csv -o s.db"));
  edit_database (database, "PRAGMA user_version = 99");
  assert_file_is_preserved ("import a.csv -o s.db", 2, "s.db", "version 99");
  edit_database (database, "PRAGMA user_version = 1; PRAGMA application_id = 0");
  assert_file_is_preserved ("import a.csv -o s.db", 2, "s.db", "not a study");
}

static void
test_export_preserves_user_files (void)
{
  create_scratch_file ("d/a.csv", CAMPAIGN);
  create_scratch_file ("d/notes.csv", "Dear all\n");
  create_scratch_file ("d/logo.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"9\"/>");
  create_scratch_file ("d/paper.pdf", "%PDF-1.4\n% mine\n");
  create_scratch_file ("raw.csv", CAMPAIGN);
  create_scratch_file ("text.png", "Dear all\n");
  assert_file_is_preserved ("chart pies d -o d/notes.csv", 2, "d/notes.csv", "Choose another name");
  assert_file_is_preserved ("chart pies d -o d/logo.svg", 2, "d/logo.svg", "not an earlier export");
  assert_file_is_preserved ("report d -o d/paper.pdf", 2, "d/paper.pdf", "not an earlier export");
  assert_file_is_preserved ("chart pies -o raw.csv d/a.csv", 2, "raw.csv", "not an earlier export");
  assert_file_is_preserved ("chart pies d -o text.png", 2, "text.png", "format PNG");
  g_free (run_cli (0, "import d -o study.svg"));
  assert_file_is_preserved ("chart pies d -o study.svg", 2, "study.svg", "format SVG");
}

static void
test_export_replaces_own_output (void)
{
  g_autofree char *first_csv = NULL;

  create_scratch_file ("d/a.csv", CAMPAIGN);
  for (guint pass = 0; pass < 2; pass++)
    for (const char *const *name = WG_NAMES ("png", "svg", "pdf", "csv"); *name != NULL; name++)
      {
        g_autofree char *command_line =
            g_strdup_printf ("chart pies d --by opcode --size %u -o d/out.%s", 500 + 600 * pass, *name);

        g_free (run_cli (0, command_line));
        if (pass == 0 && g_str_equal (*name, "csv"))
          first_csv = read_scratch_file ("d/out.csv");
      }
  assert_text (read_scratch_file ("d/out.csv"), first_csv);
  g_free (run_cli (0, "chart records d -o d/out.csv"));

  /* An export from another machine has no record in the cache. */
  create_scratch_file ("copy.csv", first_csv);
  g_free (run_cli (0, "chart pies d/a.csv --by opcode -o copy.csv"));
}

static void
test_changes_of_other_writers_are_preserved (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("a.csv", CAMPAIGN);
  g_autoptr (WgStudy) edited =
      wg_study_copy_with_setting (study, WG_SETTING_STUDY, WG_SETTING_SAVED_IN_WINDOW, "yes");
  g_autoptr (GFile) target = save_scratch_study (study, "s.warpglass");
  g_autofree char *version = wg_location_get_version (target);
  g_autoptr (GError) error = NULL;

  g_assert_true (wg_study_save_if_unchanged (study, target, &version, NULL, NULL));
  g_assert_true (wg_study_save_if_unchanged (study, target, &version, NULL, NULL));
  g_free (run_cli (0, "import a.csv -o s.warpglass"));
  g_assert_false (wg_study_save_if_unchanged (edited, target, &version, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);

  g_assert_true (wg_study_save (edited, target, NULL, NULL));
  assert_file_is_preserved ("import a.csv -o s.warpglass", 2, "s.warpglass", "saved in the window");
}

/* Copies the database and its journal during a write, which gives the files that a killed writer leaves. */
static void
check_stale_journal (const char *journal_mode, const char *suffix)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (GFile) original = save_scratch_study (study, "original");
  g_autoptr (GFile) target = get_scratch_location ("s");
  g_autofree char *sql = g_strdup_printf (
      "PRAGMA journal_mode = %s; PRAGMA cache_size = 1; DELETE FROM files; BEGIN; DELETE FROM listing_lines;"
      "INSERT INTO notes VALUES (1, 1, zeroblob(200000))",
      journal_mode);
  g_autofree char *journal_name = g_strconcat ("original", suffix, NULL);
  g_autofree char *stale_name = g_strconcat ("s", suffix, NULL);
  g_autoptr (GFile) journal = get_existing_location (journal_name);
  g_autoptr (GFile) stale_journal = get_scratch_location (stale_name);
  sqlite3 *database;

  sqlite3_open (g_file_peek_path (original), &database);
  g_assert_cmpint (sqlite3_exec (database, sql, NULL, NULL, NULL), ==, SQLITE_OK);
  assert_cli_prints ("import a.csv -o original", 1, "Another program is using");
  g_assert_true (g_file_copy (original, target, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  g_assert_true (g_file_copy (journal, stale_journal, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  sqlite3_close (database);

  g_free (run_cli (0, "import a.csv -o s"));
  g_assert_false (g_file_query_exists (stale_journal, NULL));
  edit_database (target, "SELECT * FROM injections");
  assert_text (run_sql_as_csv (target, "SELECT name FROM files"), "a.csv\n");
}

static void
test_stale_journals_are_removed (void)
{
  create_scratch_file ("a.csv", CAMPAIGN);
  check_stale_journal ("DELETE", "-journal");
  check_stale_journal ("WAL", "-wal");
}

#ifdef G_OS_UNIX
static void
create_symlink (const char *name, const char *link_target)
{
  g_autoptr (GFile) location = get_scratch_location (name);

  g_assert_true (g_file_make_symbolic_link (location, link_target, NULL, NULL));
}

static void
test_parent_of_symlink_is_resolved (void)
{
  create_scratch_file ("other/out.csv", CAMPAIGN);
  create_symlink ("other/via", "../real/sub");
  create_symlink ("real/sub/l.csv", "../out.csv");
  assert_file_is_preserved ("chart pies other/out.csv -o other/via/l.csv", 0, "other/out.csv", "");
  assert_file_is_preserved ("chart pies other/out.csv -o other/via/../out.csv", 0, "other/out.csv", "");
  g_free (read_scratch_file ("real/out.csv"));
  create_symlink ("loop.svg", "loop.svg");
  assert_cli_prints ("chart pies other/out.csv -o loop.svg", 1, "symbolic links");
}

static void
test_file_mode_is_preserved (void)
{
  g_autoptr (GFile) target = get_existing_location ("s");
  GStatBuf status;

  create_scratch_file ("a.csv", CAMPAIGN);
  create_scratch_file ("s", "");
  g_chmod (g_file_peek_path (target), 0666);
  g_free (run_cli (0, "import a.csv -o s"));
  g_assert_cmpint (g_stat (g_file_peek_path (target), &status), ==, 0);
  g_assert_cmpint (status.st_mode & 0777, ==, 0666);
}

static void
test_file_size_limit_gives_message (void)
{
  struct rlimit original_limit;

  getrlimit (RLIMIT_FSIZE, &original_limit);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 20000, original_limit.rlim_max });
  assert_cli_prints ("import --sample -o s", 1, "s was not written");
  setrlimit (RLIMIT_FSIZE, &original_limit);
}
#endif

static void
test_export_preserves_input_archive (void)
{
  g_autoptr (GFile) location = get_scratch_location ("runs.csv");
  struct archive *archive = archive_write_new ();
  struct archive_entry *entry = archive_entry_new ();

  archive_write_set_format_zip (archive);
  g_assert_cmpint (archive_write_open_filename (archive, g_file_peek_path (location)), ==, ARCHIVE_OK);
  archive_entry_set_pathname (entry, "a.csv");
  archive_entry_set_filetype (entry, AE_IFREG);
  archive_write_header (archive, entry);
  archive_write_data (archive, CAMPAIGN, strlen (CAMPAIGN));
  archive_entry_free (entry);
  archive_write_free (archive);

  assert_file_is_preserved ("chart pies runs.csv/a.csv -o runs.csv", 2, "runs.csv", "is an input file");
  assert_file_is_preserved ("import runs.csv/a.csv -o runs.csv", 2, "runs.csv", "Choose another name");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/overwrite/import-replaces-only-known-studies", test_import_replaces_only_known_studies);
  g_test_add_func ("/overwrite/export-preserves-user-files", test_export_preserves_user_files);
  g_test_add_func ("/overwrite/export-replaces-own-output", test_export_replaces_own_output);
  g_test_add_func ("/overwrite/changes-of-other-writers-are-preserved",
                   test_changes_of_other_writers_are_preserved);
  g_test_add_func ("/overwrite/stale-journals-are-removed", test_stale_journals_are_removed);
#ifdef G_OS_UNIX
  g_test_add_func ("/overwrite/parent-of-symlink-is-resolved", test_parent_of_symlink_is_resolved);
  g_test_add_func ("/overwrite/file-mode-is-preserved", test_file_mode_is_preserved);
  g_test_add_func ("/overwrite/file-size-limit-gives-message", test_file_size_limit_gives_message);
#endif
  g_test_add_func ("/overwrite/export-preserves-input-archive", test_export_preserves_input_archive);
  return g_test_run ();
}
