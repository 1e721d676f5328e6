#include "charts/figure/shell.h"

#include <string.h>

#define UNQUOTED_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./=:+"

static void
append_posix_argument (GString *command, const char *argument)
{
  g_autofree char *quoted = g_shell_quote (argument);

  g_string_append (command, quoted);
}

/* Doubles the trailing backslashes first, because Windows halves those that precede a quotation mark. */
static void
append_quote (GString *command, const char *quote, gboolean *is_cmd_quoted)
{
  for (gsize i = command->len; i > 0 && command->str[i - 1] == '\\'; i--)
    g_string_append_c (command, '\\');
  g_string_append (command, quote);
  *is_cmd_quoted = !*is_cmd_quoted;
}

/* Two parsers read the command. The program takes \" as a literal quotation mark, but cmd.exe toggles its
 * quote state, @is_cmd_quoted, at every quotation mark, and interprets operators while that is FALSE. Every
 * percent sign after the first is written outside the quotes, so that the text between two is not a variable
 * name. */
static void
append_windows_argument (GString *command, const char *argument, gboolean *is_cmd_quoted)
{
  gboolean is_in_quotes = FALSE;

  g_string_append (command, argument[0] == '\0' ? "\"\"" : "");
  for (const char *c = argument; *c != '\0'; c++)
    {
      gboolean needs_quotes = *c != '%' || strchr (command->str, '%') == NULL;

      if (is_in_quotes != needs_quotes)
        append_quote (command, "\"", is_cmd_quoted);
      is_in_quotes = needs_quotes;
      if (*c == '"')
        append_quote (command, "\\\"", is_cmd_quoted);
      else
        g_string_append_c (
            g_string_append (command, !*is_cmd_quoted && strchr ("&|<>^()", *c) != NULL ? "^" : ""), *c);
    }
  if (is_in_quotes)
    append_quote (command, "\"", is_cmd_quoted);
}

char *
wg_shell_join_arguments (WgShell shell, const char *const *arguments)
{
  GString *command = g_string_new (NULL);
  gboolean is_cmd_quoted = FALSE;

  for (const char *const *argument = arguments; *argument != NULL; argument++)
    {
      g_string_append (command, argument > arguments ? " " : "");
      if (**argument != '\0'
          && (*argument)[strspn (*argument, shell == WG_SHELL_POSIX ? UNQUOTED_CHARACTERS ","
                                                                    : UNQUOTED_CHARACTERS "\\")]
                 == '\0')
        g_string_append (command, *argument);
      else if (shell == WG_SHELL_POSIX)
        append_posix_argument (command, *argument);
      else
        append_windows_argument (command, *argument, &is_cmd_quoted);
    }
  return g_string_free (command, FALSE);
}
