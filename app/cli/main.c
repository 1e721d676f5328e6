/* Entry point of warpglass-cli: dispatches the command and maps its error to an exit status. */
#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "app/startup.h"
#include "model/base/error.h"

static const WgCommand *const commands[] = {
  &wg_info_command,    &wg_table_command,  &wg_chart_command,  &wg_render_command, &wg_findings_command,
  &wg_compare_command, &wg_report_command, &wg_import_command, &wg_sql_command,
};

static GString *
format_usage (void)
{
  GString *text = g_string_new (_ ("Usage: warpglass-cli COMMAND PATH… [OPTION…]"));

  g_string_append (text, "\n\n");
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (text, "  %-10s%s\n", commands[i]->name, _ (commands[i]->summary));
  g_string_append_printf (
      text, "\n%s\n",
      _ ("A PATH is a file, a directory or a study. “warpglass-cli COMMAND --help” lists the options."));
  return text;
}

static gboolean
dispatch_command (char ***arguments, GError **error)
{
  g_autoptr (GString) usage = format_usage ();
  const char *name = (*arguments)[0];

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_strcmp0 (name, commands[i]->name) == 0)
      {
        g_autoptr (GOptionContext) context = g_option_context_new (_ (commands[i]->argument_synopsis));
        g_autofree char *program = g_strconcat ("warpglass-cli ", name, NULL);

        g_set_prgname (program);
        g_option_context_set_summary (context, _ (commands[i]->summary));
        return commands[i]->run_command (context, arguments, error);
      }

  if (name == NULL)
    return wg_set_error (error, WG_ERROR_USAGE, "%s", g_strchomp (usage->str));
  if (g_str_equal (name, "--version"))
    return wg_print_output (g_string_assign (usage, "warpglass-cli " WG_VERSION "\n"), error);
  if (g_strv_contains (WG_NAMES ("--help", "-h", "help"), name))
    return wg_print_output (usage, error);
  return wg_set_error (error, WG_ERROR_USAGE, _ ("Unknown command “%1$s”.\n%2$s"), name,
                       g_strchomp (usage->str));
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) all_arguments = wg_init_program (argv);
  g_auto (GStrv) arguments = g_strdupv (all_arguments + (all_arguments[0] != NULL));
  g_autoptr (GError) error = NULL;

  /* Only local files are read, so GIO does not need to load its modules or connect to a session bus. */
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  if (dispatch_command (&arguments, &error))
    return WG_EXIT_SUCCESS;
  wg_print_note ("%s", error->message);
  return error->domain == G_OPTION_ERROR || g_error_matches (error, WG_ERROR, WG_ERROR_USAGE)
             ? WG_EXIT_USAGE
             : WG_EXIT_BAD_INPUT;
}
