/* warpglass-cli import: saves the input files as one study. */
#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "model/base/error.h"
#include "model/io/atomic-write.h"
#include "model/io/path.h"
#include "model/store/study-file.h"

/* Fails if @target is one of @paths. wg_study_save () may replace a study that was read, which an import must
 * not do. */
static gboolean
check_target (GFile *target, char **paths, GError **error)
{
  for (; *paths != NULL; paths++)
    {
      g_autoptr (GFile) input_file = wg_location_new_for_path (*paths);

      if (wg_location_is_same_file (input_file, target))
        return wg_set_error (error, WG_ERROR_USAGE, _ ("-o: “%s” is an input file. Choose another name"),
                             *paths);
    }
  return TRUE;
}

static gboolean
run_import_command (GOptionContext *context, char ***arguments, GError **error)
{
  g_auto (WgInputSpec) inputs = { 0 };
  g_autofree char *output_path = NULL;
  g_autofree char *version = NULL;
  g_autoptr (GFile) target = NULL;
  g_autoptr (WgStudy) study = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output_path, N_ ("Save the study as this file"),
      N_ ("FILE.warpglass") },
    G_OPTION_ENTRY_NULL,
  };

  wg_add_input_entries (&inputs, context);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, arguments, error))
    return FALSE;
  if (output_path == NULL)
    return wg_set_error (error, WG_ERROR_USAGE, _ ("The option %s is required"), "-o FILE.warpglass");

  target = wg_location_new_for_path (output_path);
  if (!check_target (target, *arguments + 1, error))
    return FALSE;
  version = wg_location_get_version (target);
  study = wg_load_inputs (&inputs, *arguments + 1, FALSE, error);
  return study != NULL && wg_study_save_if_unchanged (study, target, &version, NULL, error);
}

const WgCommand wg_import_command = { "import", N_ ("PATH… -o FILE.warpglass"),
                                      N_ ("Save files as one study, which is a SQLite database"),
                                      run_import_command };
