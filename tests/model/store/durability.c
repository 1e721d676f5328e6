/* Tests that a failed or interrupted save or export leaves the existing file intact. */
#include <glib/gstdio.h>
#include <stdio.h>

#include "charts/figure/export-file.h"
#include "model/base/error.h"
#include "model/io/atomic-write.h"
#include "model/store/study-file.h"
#include "tests/support/study-factory.h"

#ifdef G_OS_UNIX
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

#define N_KILLS_DURING_SAVE 200
#define SAVE_LOOP_OPTION "--save-forever"

static const char *program_path;

/* @study may be NULL. */
static gboolean
export_csv (const WgStudy *study, GFile *target, GBytes *contents, GError **error)
{
  g_autoptr (WgStudy) empty_study = wg_study_new (NULL, NULL);

  return wg_write_export_file (study != NULL ? study : empty_study, target, contents, WG_EXPORT_FORMAT_CSV,
                               WG_OVERWRITE_CONFIRMED, error);
}

static WgStudy *
make_study (guint version)
{
  g_autoptr (GString) text = g_string_new ("symbol;t:sum");

  for (guint i = 0; i < 5000 + 1000 * version; i++)
    g_string_append_printf (text, "\nk%u;%u.5", i % 7, i + version);
  return make_study_from_text (&wg_kernels_schema, text->str);
}

static int
run_save_loop (const char *path)
{
  g_autoptr (GFile) target = g_file_new_for_path (path);
  g_autoptr (WgStudy) first = make_study (0);
  g_autoptr (WgStudy) second = make_study (1);

  (void) fputc ('\n', stdout);
  (void) fflush (stdout);
  while (wg_study_save (second, target, NULL, NULL) && wg_study_save (first, target, NULL, NULL))
    continue;
  return 1;
}

static void
spawn_and_kill_saver (GFile *target, gulong delay_us)
{
  g_autoptr (GSubprocess) saver = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, program_path,
                                                    SAVE_LOOP_OPTION, g_file_peek_path (target), NULL);
  char ready;

  g_assert_cmpint (g_input_stream_read (g_subprocess_get_stdout_pipe (saver), &ready, 1, NULL, NULL), ==, 1);
  g_usleep (delay_us);
  g_subprocess_force_exit (saver);
  g_assert_true (g_subprocess_wait (saver, NULL, NULL));
}

static GBytes *
save_and_read_study (guint version, const char *name)
{
  g_autoptr (WgStudy) study = make_study (version);
  g_autoptr (GFile) location = save_scratch_study (study, name);

  return read_file_bytes (location);
}

/* Sets the modification time of every file in @directory to one hour ago. Adds the names of the temporary
 * files to @temporary_files, which may be NULL. */
static void
backdate_files (GFile *directory, GHashTable *temporary_files)
{
  g_autoptr (GDir) children = g_dir_open (g_file_peek_path (directory), 0, NULL);

  for (const char *name; (name = g_dir_read_name (children)) != NULL;)
    {
      g_autoptr (GFile) child = g_file_get_child (directory, name);

      g_assert_true (g_file_set_attribute_uint64 (child, G_FILE_ATTRIBUTE_TIME_MODIFIED,
                                                  (g_get_real_time () - G_TIME_SPAN_HOUR) / G_USEC_PER_SEC,
                                                  G_FILE_QUERY_INFO_NONE, NULL, NULL));
      if (temporary_files != NULL && name[0] == '.' && !g_str_has_suffix (name, ".lock"))
        g_hash_table_add (temporary_files, g_strdup (name));
    }
}

/* A process that is killed during a save leaves its temporary file, so the number of temporary files is the
 * number of such kills. */
static void
test_killed_save_leaves_complete_file (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GFile) target = get_scratch_location ("kills/study.warpglass");
  g_autoptr (GFile) directory = g_file_get_parent (target);
  g_autoptr (WgStudy) study = make_study (0);
  g_autoptr (GBytes) second = save_and_read_study (1, "second.warpglass");
  gint64 start = g_get_monotonic_time ();
  g_autoptr (GBytes) first = save_and_read_study (0, "kills/study.warpglass");
  g_autoptr (GHashTable) temporary_files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gint32 save_duration_us = CLAMP (g_get_monotonic_time () - start, 1000, 50000);

  for (guint n_kills = 0; g_hash_table_size (temporary_files) < N_KILLS_DURING_SAVE; n_kills++)
    {
      g_autoptr (GBytes) contents = NULL;

      g_assert_cmpuint (n_kills, <, 20 * N_KILLS_DURING_SAVE);
      spawn_and_kill_saver (target, g_rand_int_range (rand, 0, 2 * save_duration_us));
      contents = read_file_bytes (target);
      g_assert_true (g_bytes_equal (contents, first) || g_bytes_equal (contents, second));
      backdate_files (directory, temporary_files);
    }
  g_assert_cmpuint (count_directory_entries (directory), >, 1);
  g_assert_true (wg_study_save (study, target, NULL, NULL));
  g_assert_cmpuint (count_directory_entries (directory), ==, 1);
}

static gboolean
export_during_write (const char *path, gpointer directory, GError **error)
{
  g_autoptr (GFile) other = g_file_get_child (directory, "other");
  g_autoptr (GBytes) chart = g_bytes_new_static ("chart", 5);

  backdate_files (directory, NULL);
  return export_csv (NULL, other, chart, error) && g_file_test (path, G_FILE_TEST_EXISTS);
}

/* These must not be removed: the temporary file of a slow writer, a recent one that is not locked yet, and
 * user files with similar names. */
static void
test_only_stale_temporary_files_are_removed (void)
{
  g_autoptr (GFile) target = get_scratch_location ("drafts/target");
  g_autoptr (GFile) directory = g_file_get_parent (target);
  g_autoptr (GBytes) chart = g_bytes_new_static ("chart", 5);

  g_free (write_scratch_file ("drafts/.warpglass-backup", "mine"));
  g_free (write_scratch_file ("drafts/.warpglass-backup.lock", ""));
  g_free (write_scratch_file ("drafts/.warpglass-lock", ""));
  g_assert_true (wg_replace_file_atomically (target, &(WgFileWriter){ export_during_write, NULL, directory },
                                             NULL, NULL));
  g_free (write_scratch_file ("drafts/.warpglass-0b1e5a52-3c0f-4c57-9d3e-5f6a7b8c9d0e.lock", ""));
  g_assert_true (export_csv (NULL, target, chart, NULL));
  g_assert_cmpuint (count_directory_entries (directory), ==, 6);
}

static void
assert_target_is_unchanged (GFile *target)
{
  g_autoptr (GFile) directory = g_file_get_parent (target);
  g_autoptr (GBytes) bytes = read_file_bytes (target);

  g_assert_cmpuint (g_bytes_get_size (bytes), ==, 0);
  g_assert_cmpuint (count_directory_entries (directory), ==, 1);
}

/* The target is empty, because both a save and an export may replace such a file. */
static GFile *
create_existing_target (void)
{
  g_autofree char *path = write_scratch_file ("out/target", "");

  return g_file_new_for_path (path);
}

static void
test_cancelled_save_preserves_target (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (WgStudy) study = make_study (0);
  g_autoptr (GFile) target = create_existing_target ();
  g_autoptr (GError) error = NULL;
  WgProgress progress = { 0 };

  g_cancellable_cancel (cancellable);
  g_assert_false (wg_study_save (study, target, &(WgProgress){ cancellable }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_target_is_unchanged (target);

  g_assert_true (wg_study_save (study, target, &progress, NULL));
  g_assert_cmpfloat (wg_progress_get_fraction (&progress), ==, 1);
}

static void
assert_usage_error (gboolean is_written, GError **error)
{
  g_assert_false (is_written);
  g_assert_error (*error, WG_ERROR, WG_ERROR_USAGE);
  g_clear_error (error);
}

static void
test_inputs_are_not_overwritten (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("campaign.csv", "kernel,bit,opcode,outcome\nk,1,add,Masked\n");
  g_autoptr (GFile) saved = save_scratch_study (study, "saved");
  g_autoptr (GFile) directory = g_file_get_parent (saved);
  g_autoptr (GBytes) chart = g_bytes_new_static ("chart", 5);
  GFile *input = wg_study_get_file (study, 0)->location;
  GError *error = NULL;

  assert_usage_error (export_csv (study, input, chart, &error), &error);
  assert_usage_error (wg_study_save (study, input, NULL, &error), &error);
  assert_usage_error (export_csv (NULL, saved, chart, &error), &error);
  assert_usage_error (export_csv (NULL, directory, chart, &error), &error);
  g_assert_true (wg_study_save (study, saved, NULL, NULL));
}

#ifdef G_OS_UNIX
typedef struct
{
  GError *save_error, *export_error;
} WriteErrors;

static WriteErrors
try_save_and_export (GFile *target)
{
  g_autoptr (WgStudy) study = make_study (0);
  g_autoptr (GBytes) chart = g_bytes_new_take (g_malloc0 (1 << 20), 1 << 20);
  WriteErrors errors = { NULL };

  wg_study_save (study, target, NULL, &errors.save_error);
  export_csv (study, target, chart, &errors.export_error);
  return errors;
}

static void
assert_write_errors (WriteErrors errors, GFile *target)
{
  g_assert_true (errors.save_error != NULL
                 && g_str_has_prefix (errors.save_error->message, "target was not written: "));
  g_assert_true (errors.export_error != NULL
                 && g_str_has_prefix (errors.export_error->message, "target was not written: "));
  assert_target_is_unchanged (target);
  g_error_free (errors.save_error);
  g_error_free (errors.export_error);
}

static void
test_full_disk_preserves_target (void)
{
  g_autoptr (GFile) target = create_existing_target ();
  struct rlimit original_limit;

  (void) signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &original_limit);
  for (rlim_t size_limit = 0; size_limit < 120000; size_limit += 7001)
    {
      WriteErrors errors;

      setrlimit (RLIMIT_FSIZE, &(struct rlimit){ size_limit, original_limit.rlim_max });
      errors = try_save_and_export (target);
      setrlimit (RLIMIT_FSIZE, &original_limit);
      assert_write_errors (errors, target);
    }
}

/* Root bypasses permission checks, so as root the test switches to UID 65534, and uses a directory that this
 * user can access. */
static void
test_read_only_directory_preserves_target (void)
{
  g_autofree char *directory = g_dir_make_tmp ("warpglass-XXXXXX", NULL);
  g_autoptr (GFile) target = g_file_new_build_filename (directory, "target", NULL);
  uid_t original_uid = geteuid ();
  WriteErrors errors;

  g_assert_true (g_file_set_contents (g_file_peek_path (target), "", -1, NULL));
  g_chmod (g_file_peek_path (target), 0666);
  g_chmod (directory, 0555);
  g_assert_cmpint (seteuid (original_uid == 0 ? 65534 : original_uid), ==, 0);
  errors = try_save_and_export (target);
  g_assert_cmpint (seteuid (original_uid), ==, 0);

  g_assert_error (errors.save_error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED);
  assert_write_errors (errors, target);
  g_chmod (directory, 0700);
  g_file_delete (target, NULL, NULL);
  g_rmdir (directory);
}

static void
test_write_follows_symlink_and_preserves_mode (void)
{
  g_autoptr (GFile) target = create_existing_target ();
  g_autoptr (GFile) link = get_scratch_location ("link");
  g_autoptr (GBytes) chart = g_bytes_new_static ("chart", 5);
  g_autoptr (GBytes) written = NULL;
  GStatBuf status;

  g_chmod (g_file_peek_path (target), 0600);
  g_assert_true (g_file_make_symbolic_link (link, "out/target", NULL, NULL));
  g_assert_true (export_csv (NULL, link, chart, NULL));
  written = read_file_bytes (target);
  g_assert_true (g_bytes_equal (written, chart));
  g_assert_cmpint (g_stat (g_file_peek_path (target), &status), ==, 0);
  g_assert_cmpint (status.st_mode & 0777, ==, 0600);
}
#endif

int
main (int argc, char **argv)
{
  if (argc == 3 && g_str_equal (argv[1], SAVE_LOOP_OPTION))
    return run_save_loop (argv[2]);

  program_path = argv[0];
  init_tests (&argc, &argv);
  g_test_add_func ("/durability/killed-save-leaves-complete-file", test_killed_save_leaves_complete_file);
  g_test_add_func ("/durability/only-stale-temporary-files-are-removed",
                   test_only_stale_temporary_files_are_removed);
  g_test_add_func ("/durability/cancelled-save-preserves-target", test_cancelled_save_preserves_target);
  g_test_add_func ("/durability/inputs-are-not-overwritten", test_inputs_are_not_overwritten);
#ifdef G_OS_UNIX
  g_test_add_func ("/durability/full-disk-preserves-target", test_full_disk_preserves_target);
  g_test_add_func ("/durability/read-only-directory-preserves-target",
                   test_read_only_directory_preserves_target);
  g_test_add_func ("/durability/write-follows-symlink-and-preserves-mode",
                   test_write_follows_symlink_and_preserves_mode);
#endif
  return g_test_run ();
}
