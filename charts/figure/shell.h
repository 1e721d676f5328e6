/* Quotes command arguments so that a shell passes them unmodified. */
#pragma once

#include <glib.h>

typedef enum
{
  WG_SHELL_POSIX,
  WG_SHELL_WINDOWS, /* cmd.exe */
} WgShell;

#ifdef G_OS_WIN32
#define WG_SHELL_NATIVE WG_SHELL_WINDOWS
#else
#define WG_SHELL_NATIVE WG_SHELL_POSIX
#endif

char *wg_shell_join_arguments (WgShell shell, const char *const *arguments);
