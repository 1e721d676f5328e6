#include "model/import/import-jobs.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/input-limits.h"
#include "model/base/parallel.h"
#include "model/base/path-redaction.h"
#include "model/gpu/unknown-outcomes.h"
#include "model/import/format-relations.h"
#include "model/import/input-origin.h"
#include "model/import/read-file.h"
#include "model/import/source-lookup.h"
#include "model/import/table-files.h"
#include "model/io/directory.h"
#include "model/parse/mapping/column-overrides.h"
#include "model/readers/table/readers.h"
#include "model/store/study-file.h"

typedef struct
{
  WgDirectoryEntry entry;
  guint location_index; /* of the requested location that is or contains the file */
  gboolean is_explicit, is_complete;
  WgFileOrigin origin;
  WgFile *file;
  GError *error;
} ImportJob;

typedef struct
{
  const WgLoadRequest *request;
  GArray *jobs;
  const char *const *previous_overrides;
  gint next_job;
} ImportBatch;

#define get_job(batch, i) (&g_array_index ((batch)->jobs, ImportJob, i))

static void
clear_job (gpointer data)
{
  ImportJob *job = data;

  g_clear_object (&job->entry.location);
  g_free (job->entry.name);
  g_clear_pointer (&job->file, wg_file_unref);
  g_clear_error (&job->error);
}

static GArray *
create_jobs (void)
{
  GArray *jobs = g_array_new (FALSE, FALSE, sizeof (ImportJob));

  g_array_set_clear_func (jobs, clear_job);
  return jobs;
}

static void
add_job (const ImportBatch *batch, const WgDirectoryEntry *entry, guint location_index, gboolean is_explicit)
{
  ImportJob job = { { g_object_ref (entry->location), g_strdup (entry->name), entry->size },
                    location_index,
                    is_explicit };

  wg_progress_add_total (batch->request->progress, (gint) (entry->size >> 10));
  g_array_append_val (batch->jobs, job);
}

/* @directory may be an archive. */
static gboolean
add_directory_jobs (const ImportBatch *batch, GFile *directory, guint location_index, GError **error)
{
  g_autoptr (GArray) entries = wg_directory_entries_new ();

  if (!wg_directory_list_files (directory, TRUE, entries,
                                wg_progress_get_cancellable (batch->request->progress), error))
    return FALSE;
  if (entries->len == 0)
    return wg_set_error (error, WG_ERROR_NO_RESULTS, _ ("The directory or archive contains no files"));
  if (batch->jobs->len + entries->len > WG_MAX_FILES)
    return wg_set_error (error, WG_ERROR_LIMIT, _ ("The inputs contain more than %u files"), WG_MAX_FILES);
  for (guint i = 0; i < entries->len; i++)
    add_job (batch, wg_directory_entries_get_at (entries, i), location_index, FALSE);
  return TRUE;
}

static gboolean
add_location_jobs (const ImportBatch *batch, guint location_index, GError **error)
{
  GFile *location = batch->request->locations->pdata[location_index];
  g_autofree char *name = wg_location_get_name (location);
  g_autoptr (GFileInfo) info =
      wg_location_query_info (location, wg_progress_get_cancellable (batch->request->progress), error);

  if (info != NULL && g_file_info_get_file_type (info) != G_FILE_TYPE_DIRECTORY)
    add_job (batch, &(WgDirectoryEntry){ location, name, g_file_info_get_size (info) }, location_index, TRUE);
  else if (info == NULL || !add_directory_jobs (batch, location, location_index, error))
    {
      g_prefix_error (error, "%s: ", name);
      return FALSE;
    }
  return TRUE;
}

static gboolean
has_error_code (const ImportJob *job, WgError code)
{
  return g_error_matches (job->error, WG_ERROR, (int) code);
}

/* Source code cannot be detected by its content, and may even resemble a table. */
static void
read_unknown_file (ImportJob *job)
{
  GFile *location = job->entry.location;

  if (job->is_explicit && wg_is_source_file_name (job->entry.name))
    {
      g_clear_error (&job->error);
      job->file = wg_read_source_file (location, &job->error);
      g_prefix_error (&job->error, "%s: ", job->entry.name);
    }
}

/* Documentation and source code can contain tables, which are not results. */
static void
reject_embedded_tables (ImportJob *job)
{
  g_autofree char *name = g_ascii_strdown (job->entry.name, -1);
  gboolean is_documentation =
      g_strcmp0 (job->file->format, WG_MARKDOWN_DOCUMENT_FORMAT) == 0
      || wg_text_matches_any_glob (name, WG_NAMES ("readme", "readme.*", "readme*.md", "changelog*"));

  if (job->file->tables->len == 0
      || !((is_documentation && !job->is_explicit
            && (wg_table_has_flag (job->file->tables->pdata[0],
                                   WG_TABLE_HAS_MEASUREMENTS | WG_TABLE_HAS_OUTCOMES)))
           || (wg_is_source_file_name (name)
               && wg_table_has_flag (job->file->tables->pdata[0], WG_TABLE_HAS_MEASUREMENTS))))
    return;
  g_clear_pointer (&job->file, wg_file_unref);
  wg_set_error (&job->error, WG_ERROR_UNKNOWN_FORMAT,
                is_documentation
                    ? _ ("%s: This is documentation, whose tables are read only if it is opened by name")
                    : _ ("%s: This is source code, whose tables are not read"),
                job->entry.name);
}

/* Returns TRUE if reading @location would read the file of another job again. */
static gboolean
has_substitute_job (const ImportBatch *batch, GFile *location)
{
  g_autoptr (GFile) substitute = wg_find_substitute_file (location);

  for (guint i = 0; substitute != NULL && i < batch->jobs->len; i++)
    if (g_file_equal (get_job (batch, i)->entry.location, substitute))
      return TRUE;
  return FALSE;
}

static void
run_job (ImportJob *job, const ImportBatch *batch)
{
  GFile *location = job->entry.location;
  g_auto (GStrv) column_overrides =
      wg_column_overrides_get_for_file (batch->request->column_overrides, location);

  job->origin = wg_location_query_origin (
      location, job->is_explicit ? NULL : batch->request->locations->pdata[job->location_index]);
  /* Skip a study found in a directory: its input files may be in the same directory and would be counted
   * twice. */
  if (!job->is_explicit && wg_location_is_study (location))
    {
      wg_set_error (&job->error, WG_ERROR_NO_RESULTS,
                    _ ("%s: This is a saved study, which is opened only by its name"), job->entry.name);
      return;
    }
  if (has_substitute_job (batch, location))
    {
      wg_set_error (&job->error, WG_ERROR_NO_RESULTS,
                    _ ("%s: Its export, which is next to it, is read instead"), job->entry.name);
      return;
    }
  if (column_overrides == NULL)
    column_overrides = wg_column_overrides_get_for_file (batch->previous_overrides, location);
  job->file =
      wg_read_file (location, (const char *const *) column_overrides, batch->request->progress, &job->error);
  if (job->file != NULL)
    reject_embedded_tables (job);
  if (has_error_code (job, WG_ERROR_UNKNOWN_FORMAT) || has_error_code (job, WG_ERROR_UNMAPPED_COLUMNS))
    read_unknown_file (job);
  if (job->file != NULL)
    job->file->is_explicit = job->is_explicit;
}

static void
run_jobs (guint worker, guint n_workers, gpointer data)
{
  ImportBatch *batch = data;
  GCancellable *cancellable = wg_progress_get_cancellable (batch->request->progress);

  for (guint i; (i = g_atomic_int_add (&batch->next_job, 1)) < batch->jobs->len
                && !g_cancellable_is_cancelled (cancellable);)
    if (!get_job (batch, i)->is_complete)
      {
        run_job (get_job (batch, i), batch);
        get_job (batch, i)->is_complete = TRUE;
      }
}

/* Replaces the job of an archive with jobs for its members, unless its requested location has other results,
 * of which the archive may be a backup. Returns TRUE if there are new jobs. */
static gboolean
expand_archives (ImportBatch *batch)
{
  g_autoptr (GArray) previous_jobs = batch->jobs;
  g_autofree gboolean *has_results = g_new0 (gboolean, batch->request->locations->len);
  gboolean has_new_jobs = FALSE;

  for (guint i = 0; i < previous_jobs->len; i++)
    has_results[get_job (batch, i)->location_index] |=
        get_job (batch, i)->file != NULL && get_job (batch, i)->file->tables->len > 0;
  batch->jobs = create_jobs ();
  for (guint i = 0; i < previous_jobs->len; i++)
    {
      ImportJob *job = &g_array_index (previous_jobs, ImportJob, i);

      if (g_error_matches (job->error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY)
          && !has_results[job->location_index])
        {
          g_clear_error (&job->error);
          if (add_directory_jobs (batch, job->entry.location, job->location_index, &job->error))
            {
              has_new_jobs = TRUE;
              continue;
            }
          g_prefix_error (&job->error, "%s: ", job->entry.name);
        }
      g_array_append_vals (batch->jobs, job, 1);
      *job = (ImportJob){ 0 };
    }
  return has_new_jobs;
}

static WgFile *
create_skipped_file (const ImportJob *job)
{
  WgFile *file = wg_file_new (job->entry.name, job->entry.location);
  WgSpan reason = wg_span_skip (wg_span_from_text (job->error->message), strlen (job->entry.name) + 1);
  guint line = g_ascii_strtoull (reason.text, NULL, 10);
  g_autofree char *redacted = NULL;

  wg_span_cut (&reason, " ", NULL);
  redacted = wg_redact_paths (reason);
  wg_notes_add (file->notes, line, _ ("Skipped. %s"), redacted);
  return file;
}

/* Source code and build files can resemble tables, so if @has_results only files with a CSV or TSV extension
 * are reported. */
static void
report_unmapped_files (const ImportBatch *batch, gboolean is_explicit, gboolean has_results)
{
  for (guint i = 0; batch->request->unmapped_files != NULL && i < batch->jobs->len; i++)
    {
      const ImportJob *job = get_job (batch, i);

      if (job->is_explicit == is_explicit && g_error_matches (job->error, WG_ERROR, WG_ERROR_UNMAPPED_COLUMNS)
          && (!has_results
              || g_regex_match_simple ("\\.[ct]sv(\\.(gz|xz|bz2|zst))?$", job->entry.name,
                                       G_REGEX_CASELESS | G_REGEX_RAW, 0)))
        g_ptr_array_add (batch->request->unmapped_files, g_object_ref (job->entry.location));
    }
}

/* Returns the set of directories that contain a file with results. */
static GHashTable *
list_result_directories (const ImportBatch *batch)
{
  GHashTable *directories =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);

  for (guint i = 0; i < batch->jobs->len; i++)
    if (get_job (batch, i)->file != NULL && get_job (batch, i)->file->tables->len > 0)
      g_hash_table_add (directories, g_file_get_parent (get_job (batch, i)->entry.location));
  return directories;
}

/* Returns TRUE if the file of @job has no results but is in the same directory as a file that has. Users
 * often select a tool's auxiliary files together with its results. */
static gboolean
is_auxiliary_file (const ImportJob *job, GHashTable *result_directories)
{
  g_autoptr (GFile) directory = g_file_get_parent (job->entry.location);

  return has_error_code (job, WG_ERROR_NO_RESULTS) && g_hash_table_contains (result_directories, directory);
}

static gboolean
check_explicit_files (const ImportBatch *batch, GError **error)
{
  g_autoptr (GHashTable) result_directories = list_result_directories (batch);

  for (guint i = 0; i < batch->jobs->len; i++)
    {
      ImportJob *job = get_job (batch, i);

      if (job->error == NULL || !job->is_explicit || is_auxiliary_file (job, result_directories))
        continue;
      if (has_error_code (job, WG_ERROR_UNMAPPED_COLUMNS))
        report_unmapped_files (batch, TRUE, FALSE);
      g_propagate_error (error, g_steal_pointer (&job->error));
      return FALSE;
    }
  return TRUE;
}

/* A file whose columns the user has already mapped is not reported again. */
static gboolean
needs_outcome_mapping (const WgFile *file)
{
  g_autofree char *description = wg_describe_unknown_outcomes (file->tables);
  g_autoptr (WgColumnMapping) mapping = description != NULL && file->column_overrides == NULL
                                            ? wg_read_column_mapping (file->location, NULL, NULL, NULL)
                                            : NULL;

  return mapping != NULL;
}

/* Moves the files of @batch to @files. A location that occurs twice is added once. */
static gboolean
collect_files (const ImportBatch *batch, GPtrArray *files, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);
  const GError *first_error = NULL;
  gboolean has_results = FALSE;

  for (guint i = 0; i < batch->jobs->len; i++)
    {
      ImportJob *job = get_job (batch, i);

      if (!g_hash_table_add (seen, job->entry.location))
        continue;
      has_results |= job->error == NULL;
      if (job->error == NULL && batch->request->unmapped_files != NULL && needs_outcome_mapping (job->file))
        g_ptr_array_add (batch->request->unmapped_files, g_object_ref (job->entry.location));
      first_error = first_error != NULL ? first_error : job->error;
      g_ptr_array_add (files, job->error == NULL ? g_steal_pointer (&job->file) : create_skipped_file (job));
      ((WgFile *) files->pdata[files->len - 1])->origin = job->origin;
    }
  report_unmapped_files (batch, FALSE, has_results);
  if (has_results || first_error == NULL)
    return TRUE;
  return wg_set_error (error, WG_ERROR_NO_RESULTS, _ ("No file in the directory or archive can be read. %s"),
                       first_error->message);
}

static gboolean
check_override_sections (const ImportBatch *batch, GError **error)
{
  g_autoptr (GHashTable) locations = g_hash_table_new (g_file_hash, (GEqualFunc) g_file_equal);

  for (guint i = 0; i < batch->jobs->len; i++)
    g_hash_table_add (locations, get_job (batch, i)->entry.location);
  for (const char *const *override = batch->request->column_overrides; override != NULL && *override != NULL;
       override++)
    {
      g_autoptr (GFile) section_file = wg_column_override_get_file (*override);

      if (section_file != NULL && !g_hash_table_contains (locations, section_file))
        return wg_set_error (error, WG_ERROR_USAGE, _ ("“%s” names none of the files that are being opened"),
                             *override);
    }
  return TRUE;
}

static gboolean
run_batch (ImportBatch *batch, GError **error)
{
  for (guint i = 0; i < batch->request->locations->len; i++)
    if (!add_location_jobs (batch, i, error))
      return FALSE;
  for (gboolean has_new_jobs = batch->jobs->len > 0; has_new_jobs; has_new_jobs = expand_archives (batch))
    {
      batch->next_job = 0;
      wg_run_workers (MIN (batch->jobs->len, wg_count_workers ()), run_jobs, batch);
      if (g_cancellable_is_cancelled (wg_progress_get_cancellable (batch->request->progress)))
        break;
    }
  return !g_cancellable_set_error_if_cancelled (wg_progress_get_cancellable (batch->request->progress),
                                                error);
}

gboolean
wg_read_requested_files (const WgLoadRequest *request, const char *const *previous_overrides,
                         GPtrArray *files, GError **error)
{
  ImportBatch batch = { request, create_jobs (), previous_overrides };
  gboolean is_ok = run_batch (&batch, error) && check_override_sections (&batch, error)
                   && check_explicit_files (&batch, error) && collect_files (&batch, files, error);

  g_array_unref (batch.jobs);
  return is_ok;
}
