/* warpglass-cli sql: runs one read-only statement and prints the result as CSV. */
#include "model/store/sql.h"

#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "model/base/error.h"
#include "model/import/export-log.h"

static gboolean
print_rows (const WgSqlResult *rows, gpointer digest, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  wg_sql_result_append_csv (text, rows);
  wg_export_digest_update (digest, text->str, text->len);
  return wg_print_output (text, error);
}

static gboolean
run_sql_command (GOptionContext *context, char ***arguments, GError **error)
{
  g_auto (WgInputSpec) inputs = { 0 };
  g_autofree char *sql = NULL;
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (WgExportDigest) digest = wg_export_digest_new ();
  const GOptionEntry entries[] = {
    { "query", 0, 0, G_OPTION_ARG_FILENAME, &sql,
      N_ ("A SELECT on the views lines, kernels, injections, samples, ranges and measurements"), "SQL" },
    G_OPTION_ENTRY_NULL,
  };

  wg_add_input_entries (&inputs, context);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, arguments, error))
    return FALSE;
  if (sql == NULL)
    return wg_set_error (error, WG_ERROR_USAGE, _ ("The option %s is required"), "--query SQL");

  study = wg_load_inputs (&inputs, *arguments + 1, FALSE, error);
  if (study == NULL || !wg_sql_stream_rows (study, sql, print_rows, digest, error))
    return FALSE;
  wg_export_log_add (digest, study);
  return TRUE;
}

const WgCommand wg_sql_command = { "sql", N_ ("PATH… --query SQL"),
                                   N_ ("Run a read-only SQL statement, and print CSV"), run_sql_command };
