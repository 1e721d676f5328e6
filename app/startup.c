/* Contains all platform-specific startup code. */
#include "app/startup.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>

#ifdef G_OS_WIN32

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

static UINT original_code_page;

/* Restores the code page, because the console persists after the process exits. */
static void
restore_console (void)
{
  SetConsoleOutputCP (original_code_page);
}

static GStrv
init_platform (char **argv)
{
  original_code_page = GetConsoleOutputCP ();
  SetConsoleOutputCP (CP_UTF8);
  (void) atexit (restore_console);
  /* Text mode would translate every LF to CRLF, including those inside CSV fields. */
  (void) _setmode (_fileno (stdout), _O_BINARY);
  (void) _setmode (_fileno (stderr), _O_BINARY);
  /* @argv cannot represent characters outside the system code page. */
  return g_win32_get_command_line ();
}

static char *
find_program (const char *name)
{
  return g_find_program_in_path (name);
}

static void
bind_translations (const char *directory)
{
  g_autofree wchar_t *wide = g_utf8_to_utf16 (directory, -1, NULL, NULL, NULL);

  wbindtextdomain (GETTEXT_PACKAGE, wide);
}

#else

static GStrv
init_platform (char **argv)
{
  /* A write past the file size limit then fails with an error, instead of terminating the process. */
  (void) signal (SIGXFSZ, SIG_IGN);
  return g_strdupv (argv);
}

static char *
find_program (const char *name)
{
  g_autofree char *path = g_find_program_in_path (name);

  return path != NULL ? realpath (path, NULL) : NULL;
}

static void
bind_translations (const char *directory)
{
  bindtextdomain (GETTEXT_PACKAGE, directory);
}

#endif

/* Locates the message catalogs relative to @program_path, so that the installation is relocatable. */
static void
init_translations (const char *program_path)
{
  g_autofree char *directory = g_path_get_dirname (program_path);
  g_autofree char *install_directory = g_canonicalize_filename (WG_LOCALEDIR, directory);
  g_autofree char *build_directory = g_canonicalize_filename ("../po", directory);

  bind_translations (g_file_test (install_directory, G_FILE_TEST_IS_DIR) ? install_directory
                                                                         : build_directory);
}

GStrv
wg_init_program (char **argv)
{
  GStrv arguments = init_platform (argv);
  g_autofree char *program_path = arguments[0] != NULL ? find_program (arguments[0]) : NULL;

  (void) setlocale (LC_ALL, "");
  if (program_path != NULL)
    init_translations (program_path);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  return arguments;
}
