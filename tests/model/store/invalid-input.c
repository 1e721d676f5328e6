/* Tests that a newer, corrupt or non-Warpglass database is rejected with the reason, and that loading an
 * untrusted study executes none of its SQL. */
#include "model/store/read.h"
#include "model/store/study-file.h"
#include "tests/support/study-factory.h"

static GFile *
save_small_study (void)
{
  WgFile *file = make_file_from_table (
      "made.txt", make_table_from_text (&wg_kernels_schema,
                                        "symbol;stream;device;t:sum\na;1;gpu;1/1/1\nb;2;gpu;2\na;3;gpu;4"));
  g_autoptr (WgStudy) study = NULL;

  g_ptr_array_add (file->listings,
                   wg_listing_new (WG_LISTING_PTX, "a.ptx", wg_span_from_text (".entry a\n{\nret;\n}\n")));
  wg_notes_add (file->notes, 1, "A note");
  study = make_study_from_files (file, NULL);
  return save_scratch_study (study, "small.warpglass");
}

static void
assert_study_is_rejected (GFile *location, const char *reason)
{
  g_autoptr (GFile) directory = g_file_get_parent (location);
  g_autoptr (GBytes) before = read_file_bytes (location);
  g_autoptr (GError) error = NULL;
  g_autoptr (WgStudy) study = try_load_study (WG_NAMES (g_file_peek_path (location)), &error);
  g_autoptr (GBytes) after = read_file_bytes (location);

  g_assert_null (study);
  if (!g_str_has_prefix (error->message, "small.warpglass: ") || strstr (error->message, reason) == NULL)
    g_assert_cmpstr (error->message, ==, reason);
  g_assert_true (g_bytes_equal (before, after));
  g_assert_cmpuint (count_directory_entries (directory), ==, 1);
}

static void
test_rejects_invalid_database_edits (void)
{
  static const char *const cases[][2] = {
    { "PRAGMA user_version = 3", "format version 3 and requires a newer Warpglass" },
    { "PRAGMA journal_mode = WAL; PRAGMA user_version = 7", "format version 7" },
    { "PRAGMA user_version = 0", "corrupt: a value of “user_version”" },
    { "PRAGMA application_id = 5; DELETE FROM listing_lines; VACUUM", "SQLite database of another program" },
    { "DROP TABLE choices", "corrupt: no such table: choices" },
    { "DROP TABLE records_1_1", "no such table: records_1_1" },
    { "DELETE FROM records_1_1 WHERE id = 2", "“n_records”" },
    { "DELETE FROM listing_lines WHERE line = 2", "“line”" },
    { "DELETE FROM labels_1 WHERE id = 1", "“id”" },
    { "UPDATE files SET file = 2", "“file”" },
    { "UPDATE notes SET file = 9", "“file”" },
    { "UPDATE commands SET run = 4000000000", "“run”" },
    { "UPDATE listings SET kind = 'elf'", "“kind”" },
    { "UPDATE parts SET kind = 'cats'", "“kind”" },
    { "UPDATE parts SET run = 1", "“run”" },
    { "UPDATE parts SET n_records = -1", "“n_records”" },
    { "UPDATE parts SET n_records = 199999999", "number of values exceeds the file size" },
    { "UPDATE parts SET constants = 99", "“device”" },
    { "UPDATE dimensions SET label_field = 1000", "“symbol”" },
    { "UPDATE dimensions SET field = NULL, labels = NULL", "“labels”" },
    { "UPDATE metrics SET field = 30000", "“field”" },
    { "UPDATE metrics SET field = 1", "“field”" },
    { "UPDATE metrics SET field = NULL", "“formula”" },
    { "UPDATE metrics SET rule = 'formula'", "“formula”" },
    { "UPDATE metrics SET rule = 'guess'", "“rule”" },
    { "UPDATE records_1_1 SET symbol_id = -3", "“symbol”" },
    { "UPDATE records_1_1 SET t = 'fast'", "“t”" },
    { "DROP TABLE notes; CREATE VIEW notes AS SELECT 1 AS file, 1 AS line, 'x' AS text, 1 AS rowid",
      "access to view \"notes\" prohibited" },
    { "DROP TABLE notes; CREATE TABLE notes (file, line, text AS (hex(zeroblob(5000000))));"
      "INSERT INTO notes VALUES (1, 1), (1, 2), (1, 3)",
      "number of values exceeds the file size" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GFile) location = save_small_study ();

      edit_database (location, cases[i][0]);
      assert_study_is_rejected (location, cases[i][1]);
    }
}

static void
overwrite_file (GFile *location, gconstpointer data, gsize size)
{
  g_assert_true (g_file_delete (location, NULL, NULL));
  g_assert_true (g_file_set_contents_full (g_file_peek_path (location), data, size, G_FILE_SET_CONTENTS_NONE,
                                           0600, NULL));
}

static void
test_rejects_truncated_file (void)
{
  g_autoptr (GFile) location = save_small_study ();
  g_autoptr (GBytes) original_bytes = read_file_bytes (location);

  for (gsize size = 100; size < g_bytes_get_size (original_bytes); size += 1999)
    {
      overwrite_file (location, g_bytes_get_data (original_bytes, NULL), size);
      assert_study_is_rejected (location, "The study is corrupt: ");
    }
}

/* Most bytes of the database pages are 0, so only nonzero bytes are modified. */
static void
test_handles_random_bit_flips (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GFile) location = save_small_study ();
  g_autoptr (GBytes) original_bytes = read_file_bytes (location);
  gsize size = g_bytes_get_size (original_bytes);
  guint n_rejected = 0;

  for (guint i = 0; i < 1000; i++)
    {
      g_autofree guint8 *bytes = g_memdup2 (g_bytes_get_data (original_bytes, NULL), size);
      g_autoptr (GError) error = NULL;
      g_autoptr (WgStudy) study = NULL;
      gsize offset;

      do
        offset = g_rand_int_range (rand, i % 4 == 0 ? 0 : 4096, size);
      while (bytes[offset] == 0);
      bytes[offset] ^= 1 << g_rand_int_range (rand, 0, 8);
      overwrite_file (location, bytes, size);

      study = try_load_study (WG_NAMES (g_file_peek_path (location)), &error);
      g_assert_true ((study == NULL) == (error != NULL));
      if (study != NULL)
        g_free (run_query_as_csv (study, "run,kernel,stream", "t,launches", ""));
      n_rejected += study == NULL;
    }
  g_assert_cmpuint (n_rejected, >, 100);
}

static void
test_views_and_triggers_are_ignored (void)
{
  g_autoptr (GFile) location = save_small_study ();
  g_autoptr (WgStudy) study = NULL;

  edit_database (
      location,
      "DROP VIEW kernels; CREATE VIEW kernels AS SELECT load_extension('x') AS t;"
      "CREATE TRIGGER wipe AFTER INSERT ON choices BEGIN DELETE FROM parts; END; CREATE TABLE mine (x)");
  study = load_study_from_path (g_file_peek_path (location));
  g_assert_true (wg_study_save (study, location, NULL, NULL));
  assert_text (run_sql_as_csv (location, "SELECT sum(t) FROM kernels"), "7\n");
}

/* The evaluation cost doubles with each pair of formulas. */
static void
test_limits_recursive_and_exponential_formulas (void)
{
  g_autoptr (GFile) location = save_small_study ();
  g_autoptr (WgStudy) study = NULL;

  edit_database (
      location,
      "INSERT INTO choices VALUES ('formula', 'a0', 't'), ('formula', 'b0', 't'), ('formula', 'me', 'me + t');"
      "WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT 80)"
      " INSERT INTO choices SELECT 'formula', column1 || (i + 1), printf('a%d + b%d', i, i) FROM n, (VALUES ('a'), ('b')) ORDER BY i");
  study = load_study_from_path (g_file_peek_path (location));
  assert_query_result (study, "", "a3,a80,me", "", "56,,\n");
}

static void
test_failed_read_does_not_change_settings (void)
{
  g_autoptr (GFile) location = save_small_study ();
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  g_autoptr (WgSettings) settings = wg_settings_new ();

  wg_settings_set (settings, WG_SETTING_ALIAS, "a", "first");
  edit_database (location,
                 "INSERT INTO choices VALUES ('alias', 'b', 'second'); UPDATE parts SET kind = 'unknown'");
  g_assert_false (wg_read_study (location, files, settings, NULL, NULL));
  g_assert_cmpuint (files->len, ==, 0);
  g_assert_cmpuint (settings->len, ==, 1);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/invalid-input/rejects-invalid-database-edits", test_rejects_invalid_database_edits);
  g_test_add_func ("/invalid-input/rejects-truncated-file", test_rejects_truncated_file);
  g_test_add_func ("/invalid-input/handles-random-bit-flips", test_handles_random_bit_flips);
  g_test_add_func ("/invalid-input/views-and-triggers-are-ignored", test_views_and_triggers_are_ignored);
  g_test_add_func ("/invalid-input/limits-recursive-and-exponential-formulas",
                   test_limits_recursive_and_exponential_formulas);
  g_test_add_func ("/invalid-input/failed-read-does-not-change-settings",
                   test_failed_read_does_not_change_settings);
  return g_test_run ();
}
