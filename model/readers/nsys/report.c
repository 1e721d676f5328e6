/* Opens an .nsys-rep file, whose format is undocumented, through its SQLite export. */
#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "model/base/error.h"
#include "model/io/cache.h"
#include "model/io/subprocess.h"
#include "model/readers/nsys/database.h"
#include "model/readers/nsys/readers.h"

#define EXPORT_TIMEOUT_MS (30 * 60 * 1000)
/* Copying a directory gives its files times in any order, so a database is outdated only if it is older than
 * its report by more than this. */
#define COPY_TOLERANCE_SECONDS 60

/* The first line of a report is text. */
static WgConfidence
detect_report (const WgProbe *probe)
{
  return wg_confidence_from_signature (wg_span_starts_with (probe->line, "NVIDIA Tegra Profiler Report"));
}

/* Returns the path at which `nsys export` and `nsys stats` write the database of @report_path. */
static char *
get_adjacent_database_path (const char *report_path)
{
  g_autofree char *directory = g_path_get_dirname (report_path), *stem = g_path_get_basename (report_path);
  char *extension = strrchr (stem, '.');

  if (extension != NULL)
    *extension = '\0';
  return g_strconcat (directory, G_DIR_SEPARATOR_S, stem, ".sqlite", NULL);
}

static gboolean
is_outdated (const GStatBuf *database_status, const GStatBuf *report_status)
{
  return database_status->st_mtime + COPY_TOLERANCE_SECONDS < report_status->st_mtime;
}

GFile *
wg_nsys_find_current_database (GFile *report)
{
  const char *report_path = g_file_peek_path (report);
  g_autofree char *database_path = NULL;
  GStatBuf report_status, database_status;

  if (report_path == NULL || !g_str_has_suffix (report_path, ".nsys-rep"))
    return NULL;
  database_path = get_adjacent_database_path (report_path);
  return g_stat (report_path, &report_status) == 0 && g_stat (database_path, &database_status) == 0
                 && !is_outdated (&database_status, &report_status)
             ? g_file_new_for_path (database_path)
             : NULL;
}

/* Returns the path of the export in the cache directory, which only the user can read, because an export
 * contains the environment of the profiled program. */
static char *
export_to_cache (const char *program, const char *report_path, const GStatBuf *status,
                 GCancellable *cancellable, GError **error)
{
  g_autofree char *directory = g_build_filename (g_get_user_cache_dir (), "warpglass", "nsys", NULL);
  g_autofree char *identity = g_strdup_printf ("%s %" G_GINT64_FORMAT " %" G_GINT64_FORMAT, report_path,
                                               (gint64) status->st_size, (gint64) status->st_mtime);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, identity, -1),
                  *unique_id = g_uuid_string_random ();
  g_autofree char *path = g_strconcat (directory, G_DIR_SEPARATOR_S, hash, ".sqlite", NULL);
  g_autofree char *partial_path = g_strconcat (directory, G_DIR_SEPARATOR_S, unique_id, ".sqlite", NULL);
  g_autoptr (GBytes) output = NULL;

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer (&path);
  g_mkdir_with_parents (directory, 0700);
  wg_cache_prune (directory, G_MAXUINT64);
  output = wg_subprocess_run (
      WG_NAMES (program, "export", "--type", "sqlite", "--output", partial_path, report_path),
      EXPORT_TIMEOUT_MS, cancellable, error);
  if (output != NULL && g_rename (partial_path, path) == 0)
    return g_steal_pointer (&path);
  if (output != NULL)
    wg_set_error (error, WG_ERROR_BAD_INPUT, _ ("nsys wrote no database: %s"), g_strerror (errno));
  g_unlink (partial_path);
  return NULL;
}

/* @reason is a sentence, with or without its period. */
static void
request_export (WgReadContext *context, const char *reason)
{
  g_autofree char *sentence = g_strndup (reason, strlen (reason) - g_str_has_suffix (reason, "."));
  g_autofree char *argument =
      g_strconcat (context->file->name[0] == '-' ? "./" : "", context->file->name, NULL);
  g_autofree char *quoted_argument = g_shell_quote (argument);
  g_autofree char *command =
      g_strconcat ("nsys export --type sqlite --force-overwrite true ", quoted_argument, NULL);
  GError *error = g_error_new (
      WG_ERROR, WG_ERROR_NO_RESULTS,
      _ ("%1$s. Run this command where Nsight Systems is installed, and open the .sqlite file that it writes: %2$s"),
      sentence, command);

  wg_error_set_command (error, command);
  wg_read_context_take_error (context, error);
}

static void
export_and_read (WgReadContext *context, const char *report_path, const GStatBuf *status,
                 const char *missing_reason)
{
  g_autofree char *program = wg_subprocess_find_program ("nsys", context->progress), *database_path = NULL;
  g_autoptr (GError) error = NULL;

  if (program == NULL)
    {
      request_export (context, wg_progress_allows_external_programs (context->progress)
                                   ? missing_reason
                                   : _ ("A figure file runs nsys only with --allow-external-programs"));
      return;
    }
  database_path =
      export_to_cache (program, report_path, status, wg_progress_get_cancellable (context->progress), &error);
  if (database_path != NULL)
    wg_nsys_read_database (context, database_path);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    wg_read_context_take_error (context, g_steal_pointer (&error));
  else if (error != NULL)
    request_export (context, error->message);
}

static void
read_report (WgReadContext *context)
{
  const char *missing_reason = _ ("Only Nsight Systems can read this report, and nsys is not on PATH");
  g_autofree char *database_path = NULL;
  const char *report_path = g_file_peek_path (context->file->location);
  GStatBuf report_status = { 0 }, database_status;

  if (report_path == NULL)
    {
      request_export (context, _ ("This report is not a local file"));
      return;
    }
  g_stat (report_path, &report_status);
  database_path = get_adjacent_database_path (report_path);
  if (!g_file_test (database_path, G_FILE_TEST_IS_REGULAR) || g_stat (database_path, &database_status) != 0)
    export_and_read (context, report_path, &report_status, missing_reason);
  else if (is_outdated (&database_status, &report_status))
    export_and_read (
        context, report_path, &report_status,
        _ ("The .sqlite file next to this report is older than the report, and nsys is not on PATH"));
  else
    wg_nsys_read_database (context, database_path);
}

const WgReader wg_nsys_report_reader = { "nsys-report", WG_CONTAINER_TEXT, detect_report, read_report };
