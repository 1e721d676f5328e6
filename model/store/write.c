#include "model/store/write.h"

#include "model/io/atomic-write.h"
#include "model/store/advice.h"
#include "model/store/header.h"
#include "model/store/origins.h"
#include "model/store/save-target.h"
#include "model/store/study-file.h"
#include "model/store/write-records.h"
#include "model/store/write-views.h"

/* Large pages are faster to write, but each table occupies at least one page. */
#define LARGE_PAGE_RECORD_THRESHOLD 100000

static const char create_tables_sql[] =
    "CREATE TABLE files (file INTEGER PRIMARY KEY, name TEXT NOT NULL, format TEXT, folder INTEGER NOT NULL,"
    " folder_name TEXT, is_chosen INTEGER NOT NULL);"
    "CREATE TABLE commands (file INTEGER NOT NULL, run INTEGER NOT NULL, command TEXT);"
    "CREATE TABLE notes (file INTEGER NOT NULL, line INTEGER, text TEXT NOT NULL);"
    "CREATE TABLE listings (listing INTEGER PRIMARY KEY, file INTEGER NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL);"
    "CREATE TABLE listing_lines (listing INTEGER, line INTEGER, text TEXT NOT NULL,"
    " PRIMARY KEY (listing, line)) WITHOUT ROWID;"
    "CREATE TABLE choices (section TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL);"
    "CREATE TABLE parts (part INTEGER PRIMARY KEY, file INTEGER NOT NULL, kind TEXT NOT NULL, run INTEGER NOT NULL,"
    " first_record INTEGER NOT NULL, is_replay INTEGER NOT NULL, shape INTEGER NOT NULL, first_row INTEGER NOT NULL,"
    " n_records INTEGER NOT NULL, constants INTEGER);"
    "CREATE TABLE dimensions (shape INTEGER NOT NULL, name TEXT NOT NULL, field INTEGER, labels INTEGER, label_field INTEGER);"
    "CREATE TABLE metrics (shape INTEGER NOT NULL, name TEXT NOT NULL, alias TEXT, unit TEXT NOT NULL, description TEXT,"
    " formula TEXT, rule TEXT NOT NULL, field INTEGER, low_field INTEGER, high_field INTEGER,"
    " denominator TEXT, has_binary_prefixes INTEGER NOT NULL DEFAULT 0);";

static void
write_files (WgDatabase *database, const WgStudy *study)
{
  g_autoptr (sqlite3_stmt) files = wg_database_prepare (database, "INSERT INTO files VALUES (?,?,?,?,?,?)");
  g_autoptr (sqlite3_stmt) commands = wg_database_prepare (database, "INSERT INTO commands VALUES (?,?,?)");
  g_autoptr (sqlite3_stmt) notes = wg_database_prepare (database, "INSERT INTO notes VALUES (?,?,?)");

  for (guint i = 0; i < study->files->len; i++)
    {
      const WgFile *file = wg_study_get_file (study, i);

      wg_database_insert (database, files, "uttutu", i + 1, file->name, file->format, file->directory_id,
                          file->directory_name, file->is_explicit);
      for (guint run = 0; run < file->commands->len; run++)
        wg_database_insert (database, commands, "uut", i + 1, run, file->commands->pdata[run]);
      for (guint j = 0; j < file->notes->len; j++)
        {
          const WgNote *note = &g_array_index (file->notes, WgNote, j);

          wg_database_insert (database, notes, "unt", i + 1, note->line, note->text);
        }
    }
}

static void
write_listings (WgDatabase *database, const WgStudy *study)
{
  g_autoptr (sqlite3_stmt) listings = wg_database_prepare (database, "INSERT INTO listings VALUES (?,?,?,?)");
  g_autoptr (sqlite3_stmt) lines = wg_database_prepare (database, "INSERT INTO listing_lines VALUES (?,?,?)");
  guint listing_number = 0;

  for (guint i = 0; i < study->files->len; i++)
    for (guint j = 0; j < wg_study_get_file (study, i)->listings->len; j++)
      {
        const WgListing *listing = wg_study_get_file (study, i)->listings->pdata[j];

        wg_database_insert (database, listings, "uutt", ++listing_number, i + 1,
                            wg_listing_kind_to_text (listing->kind), listing->name);
        for (guint line = 1; line <= listing->n_lines; line++)
          wg_database_insert (database, lines, "uus", listing_number, line,
                              wg_listing_get_line (listing, line));
      }
}

void
wg_write_settings (WgDatabase *database, const WgSettings *settings)
{
  g_autoptr (sqlite3_stmt) insert = wg_database_prepare (database, "INSERT INTO choices VALUES (?,?,?)");

  wg_database_execute (database, "DELETE FROM choices");
  for (guint i = 0; i < settings->len; i++)
    {
      const WgSetting *setting = wg_settings_get_at (settings, i);

      wg_database_insert (database, insert, "ttt", setting->section, setting->name, setting->value);
    }
  if (wg_settings_get (settings, WG_SETTING_STUDY, WG_SETTING_CHART_DEFAULTS) == NULL)
    wg_database_insert (database, insert, "ttt", WG_SETTING_STUDY, WG_SETTING_CHART_DEFAULTS,
                        WG_CHART_DEFAULTS_LATEST);
}

static void
write_partitions (WgDatabase *database, const WgStorageLayout *layout)
{
  g_autoptr (sqlite3_stmt) insert =
      wg_database_prepare (database, "INSERT INTO parts VALUES (?,?,?,?,?,?,?,?,?,?)");

  for (guint i = 0; i < layout->partitions->len; i++)
    {
      const WgPartition *partition = wg_storage_layout_get_partition (layout, i);
      const WgTable *table = partition->table;

      wg_database_insert (database, insert, "uutuuuuuun", i + 1, partition->file_number, table->schema->name,
                          table->run, table->first_record, table->is_replay, partition->schema->number,
                          partition->first_row, table->n_records, partition->constants_id);
    }
}

static void
write_schemas (WgDatabase *database, const WgStorageLayout *layout)
{
  g_autoptr (sqlite3_stmt) dimensions =
      wg_database_prepare (database, "INSERT INTO dimensions VALUES (?,?,?,?,?)");
  g_autoptr (sqlite3_stmt) metrics =
      wg_database_prepare (database, "INSERT INTO metrics VALUES (?,?,?,?,?,?,?,?,?,?,?,?)");

  for (guint i = 0; i < layout->schemas->len; i++)
    {
      const WgRecordSchema *schema = layout->schemas->pdata[i];

      for (guint j = 0; j < schema->locations->len; j++)
        {
          const WgColumnLocation *location = wg_record_schema_get_location (schema, j);
          const WgMetric *metric = &location->metric;

          if (location->is_from_file && location->is_metric)
            wg_database_insert (database, metrics, "uttttttnnntu", schema->number, metric->name,
                                metric->alias, metric->unit, metric->description, metric->formula,
                                wg_aggregation_to_text (metric->aggregation), location->field,
                                location->low_field, location->high_field, metric->denominator,
                                metric->has_binary_prefixes);
          else if (location->is_from_file)
            wg_database_insert (database, dimensions, "utnnn", schema->number, metric->name, location->field,
                                location->label_table != NULL ? location->label_table->number : 0,
                                location->label_field);
        }
    }
}

static guint64
count_records (const WgStudy *study)
{
  guint64 count = 0;

  for (guint i = 0; i < study->files->len; i++)
    count += wg_file_count_records (wg_study_get_file (study, i));
  return count;
}

/* @directory contains the study file, and may be NULL. */
static void
write_study (WgDatabase *database, const WgStudy *study, GFile *directory, WgProgress *progress)
{
  g_autoptr (WgStorageLayout) layout = wg_storage_layout_new (study);

  /* An empty database has nothing to roll back, and a caller that retains the file syncs it. */
  wg_database_execute (database,
                       "PRAGMA page_size = %d; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;"
                       "BEGIN; PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
                       count_records (study) > LARGE_PAGE_RECORD_THRESHOLD ? 32768 : 4096,
                       WG_STUDY_APPLICATION_ID, WG_STUDY_VERSION, create_tables_sql);
  write_files (database, study);
  wg_write_origins (database, study, directory);
  write_listings (database, study);
  wg_write_advice (database, study);
  wg_write_settings (database, study->settings);
  write_partitions (database, layout);
  write_schemas (database, layout);
  wg_write_records (database, layout, progress);
  wg_write_views (database, layout, study);
  wg_database_execute (database, "COMMIT");
}

void
wg_write_study (WgDatabase *database, const WgStudy *study, WgProgress *progress)
{
  write_study (database, study, NULL, progress);
}

typedef struct
{
  const WgStudy *study;
  GFile *directory;
  WgProgress *progress;
} SaveJob;

static gboolean
write_study_database (const char *path, gpointer data, GError **error)
{
  const SaveJob *job = data;
  WgDatabase *database =
      wg_database_open (path, WG_DATABASE_CREATE, wg_progress_get_cancellable (job->progress));

  write_study (database, job->study, job->directory, job->progress);
  return wg_database_close (database, error);
}

gboolean
wg_study_save_if_unchanged (const WgStudy *study, GFile *target, char **version, WgProgress *progress,
                            GError **error)
{
  g_autoptr (GFile) directory = g_file_get_parent (target);
  WgFileWriter writer = { write_study_database, wg_remove_journal_files,
                          &(SaveJob){ study, directory, progress } };

  return wg_check_save_target (study, target, error)
             ? wg_replace_file_atomically (target, &writer, version, error)
             : wg_prefix_write_error (error, target);
}

gboolean
wg_study_save (const WgStudy *study, GFile *target, WgProgress *progress, GError **error)
{
  return wg_study_save_if_unchanged (study, target, NULL, progress, error);
}
