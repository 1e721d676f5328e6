#include "tests/support/cli-support.h"

static GSubprocess *
spawn_cli (const char *command_line)
{
  /* Without this suppression, LeakSanitizer reports the fontconfig cache as a leak. */
  g_autofree char *suppressions = write_scratch_file (".leaks", "leak:libfontconfig\n");
  g_autofree char *options = g_strdup_printf ("suppressions='%s':print_suppressions=0", suppressions);
  g_autofree char *directory = g_path_get_dirname (suppressions);
  g_autofree char *program = g_shell_quote (g_getenv ("WARPGLASS_CLI"));
  g_autofree char *command = g_strconcat (program, " ", command_line, NULL);
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_auto (GStrv) arguments = NULL;

  g_assert_true (g_shell_parse_argv (command, NULL, &arguments, NULL));
  g_subprocess_launcher_setenv (launcher, "LSAN_OPTIONS", options, TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_CACHE_HOME", g_get_user_cache_dir (), TRUE);
  g_subprocess_launcher_set_cwd (launcher, directory);
  return g_subprocess_launcher_spawnv (launcher, (const char *const *) arguments, NULL);
}

char *
run_cli (int expected_status, const char *command_line)
{
  g_autoptr (GSubprocess) process = spawn_cli (command_line);
  g_autofree char *output = NULL;
  g_autofree char *error_output = NULL;

  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &output, &error_output, NULL));
  if (!g_subprocess_get_if_exited (process) || g_subprocess_get_exit_status (process) != expected_status)
    g_error ("%s did not end with %d:\n%s", command_line, expected_status, error_output);
  if (expected_status == 0)
    return g_steal_pointer (&output);
  g_assert_cmpstr (output, ==, "");
  return g_steal_pointer (&error_output);
}

void
assert_cli_prints (const char *command_line, int expected_status, const char *substring)
{
  g_autofree char *text = run_cli (expected_status, command_line);

  if (strstr (text, substring) == NULL)
    g_error ("%s did not print %s:\n%s", command_line, substring, text);
}

void
assert_cli_prints_note (const char *command_line, const char *substring)
{
  g_autoptr (GSubprocess) process = spawn_cli (command_line);
  g_autofree char *notes = NULL;

  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, NULL, &notes, NULL));
  if (!g_subprocess_get_successful (process) || strstr (notes, substring) == NULL)
    g_error ("%s did not succeed with the note %s:\n%s", command_line, substring, notes);
}

void
create_scratch_file (const char *name, const char *text)
{
  g_free (write_scratch_file (name, text));
}

char *
read_scratch_file (const char *name)
{
  g_autofree char *path = g_build_filename (g_get_user_data_dir (), "scratch", name, NULL);
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}
