/* A SQL function receives the cells of each row, which is a quarter faster than stepping through a result. */
#include "model/store/read-fields.h"

#include "model/base/parallel.h"

#define STORE_FUNCTION "store_fields"
/* A function has at most 127 arguments, which include the FieldSink and the id. */
#define FIELDS_PER_CALL 125U
#define MAX_SMALL_CODES 65536

/* A field as one worker reads it. Only the first worker adds to the dictionary of the partition. */
typedef struct
{
  WgFieldBuffer buffer;
  const char *name;
  /* Code + 1 of each integer below @n_small_codes. Most keys are ids, which then need no hashing. */
  guint32 *small_codes;
  guint n_small_codes;
} Field;

/* The state of one call in the SELECT of a worker. */
typedef struct
{
  WgStudyReader *reader;
  WgProgress *progress;
  Field *fields;
  gint64 first_id;
  guint record, end;
} FieldSink;

typedef struct
{
  WgStudyReader reader;
  GArray *fields; /* Field, without the skipped ones */
  guint start, end;
} Worker;

typedef struct
{
  const char *table;
  guint first_id;
  WgProgress *progress;
  Worker workers[WG_MAX_WORKERS];
} ReadJob;

#define get_field(worker, i) (&g_array_index ((worker)->fields, Field, i))

static inline guint32
encode_value (Field *field, WgValue value)
{
  guint64 integer = wg_value_to_integer (value);

  if (!wg_value_is_integer (value) || integer >= field->n_small_codes)
    return wg_tuples_add (field->buffer.distinct_values, &value);
  if (field->small_codes[integer] == 0)
    field->small_codes[integer] = wg_tuples_add (field->buffer.distinct_values, &value) + 1;
  return field->small_codes[integer] - 1;
}

/* @arguments are the FieldSink, the id and the cells. The result is true after an error, which ends the
 * SELECT with a row. */
static void
store_fields (sqlite3_context *context, int n_arguments, sqlite3_value **arguments)
{
  FieldSink *sink = n_arguments >= 2 ? sqlite3_value_pointer (arguments[0], STORE_FUNCTION) : NULL;
  gboolean is_next_row = sink != NULL && sink->record < sink->end
                         && sqlite3_value_int64 (arguments[1]) == sink->first_id + sink->record;

  for (int i = 2; is_next_row && i < n_arguments; i++)
    {
      Field *field = &sink->fields[i - 2];

      if (field->buffer.numbers != NULL)
        field->buffer.numbers[sink->record] =
            wg_study_reader_convert_number (sink->reader, arguments[i], field->name);
      else
        field->buffer.codes[sink->record] =
            encode_value (field, wg_study_reader_convert_value (sink->reader, arguments[i], field->name));
    }
  if (is_next_row && ++sink->record % WG_RECORDS_PER_PROGRESS_STEP == 0)
    wg_progress_advance (sink->progress, 1);
  sqlite3_result_int (context, !is_next_row || !wg_database_is_ok (sink->reader->database));
}

void
wg_prepare_study_connection (WgDatabase *database)
{
  wg_database_execute (database, "PRAGMA cell_size_check = ON");
  if (wg_database_is_ok (database))
    wg_database_check_result (database, sqlite3_create_function (database->handle, STORE_FUNCTION, -1,
                                                                 SQLITE_UTF8 | SQLITE_DIRECTONLY, NULL,
                                                                 store_fields, NULL, NULL));
}

static sqlite3_stmt *
prepare_select (const ReadJob *job, const Worker *worker, guint n_calls)
{
  sqlite3_str *calls = sqlite3_str_new (NULL);
  sqlite3_stmt *select;

  for (guint call = 0, i = 0; call < n_calls; call++)
    {
      sqlite3_str_appendf (calls, "%s" STORE_FUNCTION "(?, id", call > 0 ? " + " : "");
      for (; i < MIN ((call + 1) * FIELDS_PER_CALL, worker->fields->len); i++)
        sqlite3_str_appendf (calls, ", \"%w\"", get_field (worker, i)->name);
      sqlite3_str_appendall (calls, ")");
    }
  select = wg_database_prepare (
      worker->reader.database, "SELECT 1 FROM %s WHERE id >= %u + %u AND id < %u + %u AND %s ORDER BY id",
      job->table, job->first_id, worker->start, job->first_id, worker->end, sqlite3_str_value (calls));
  sqlite3_free (sqlite3_str_finish (calls));
  return select;
}

static void
read_range (guint worker_index, guint n_workers, gpointer data)
{
  ReadJob *job = data;
  Worker *worker = &job->workers[worker_index];
  guint n_calls = worker->fields->len / FIELDS_PER_CALL + 1;
  g_autofree FieldSink *sinks = g_new (FieldSink, n_calls);
  g_autoptr (sqlite3_stmt) select = prepare_select (job, worker, n_calls);

  for (guint call = 0; call < n_calls; call++)
    {
      sinks[call] = (FieldSink){ &worker->reader,
                                 call == 0 ? job->progress : NULL,
                                 get_field (worker, call * FIELDS_PER_CALL),
                                 job->first_id,
                                 worker->start,
                                 worker->end };
      if (select != NULL)
        sqlite3_bind_pointer (select, (int) call + 1, &sinks[call], STORE_FUNCTION, NULL);
    }
  wg_database_step (worker->reader.database, select);
  for (guint call = 0; call < n_calls; call++)
    wg_study_reader_require (&worker->reader, sinks[call].record == worker->end, "n_records");
}

/* @columns is a SELECT of the id and @fields. */
static GArray *
list_fields (const WgFieldBuffer *fields, guint n_fields, sqlite3_stmt *columns, guint n_records,
             gboolean is_first_worker)
{
  GArray *list = g_array_sized_new (FALSE, FALSE, sizeof (Field), n_fields + 1);

  for (guint i = 0; i < n_fields; i++)
    {
      Field field = { fields[i], sqlite3_column_name (columns, (int) i + 1) };

      if (field.buffer.codes != NULL)
        {
          field.buffer.distinct_values = is_first_worker ? fields[i].distinct_values : wg_tuples_new (1);
          field.n_small_codes = MIN (n_records, MAX_SMALL_CODES);
          field.small_codes = g_new0 (guint32, field.n_small_codes);
        }
      if (field.buffer.codes != NULL || field.buffer.numbers != NULL)
        g_array_append_val (list, field);
    }
  return list;
}

/* Converts the codes that @worker stored in @from to codes of @distinct_values. */
static void
merge_dictionary (const Worker *worker, const WgFieldBuffer *from, WgTuples *distinct_values)
{
  g_autofree guint32 *new_codes = g_new (guint32, from->distinct_values->length);

  wg_tuples_add_all (distinct_values, from->distinct_values->values, from->distinct_values->length,
                     new_codes);
  for (gsize record = worker->start, end = worker->end; record < end; record++)
    from->codes[record] = new_codes[from->codes[record]];
}

/* Merges the dictionaries and the error of @worker into those of @first, and closes its connection. */
static void
merge_worker (Worker *first, Worker *worker)
{
  WgDatabase *database = first->reader.database;

  wg_database_close (worker->reader.database, wg_database_is_ok (database) ? &database->error : NULL);
  for (guint i = 0; i < worker->fields->len; i++)
    {
      const WgFieldBuffer *buffer = &get_field (worker, i)->buffer;
      g_autoptr (WgTuples) distinct_values = buffer->distinct_values;

      if (distinct_values != NULL && wg_database_is_ok (database))
        merge_dictionary (worker, buffer, get_field (first, i)->buffer.distinct_values);
    }
}

/* Opens a connection for each worker but the first. Returns the number of workers, which is 1 if a save has
 * replaced the file since @reader opened it. */
static guint
open_connections (const WgStudyReader *reader, Worker *workers, guint n_workers)
{
  int has_moved = FALSE;

  for (guint i = 0; i < n_workers; i++)
    workers[i].reader = *reader;
  for (guint i = 1; i < n_workers; i++)
    {
      workers[i].reader.database =
          wg_database_open (reader->path, WG_DATABASE_READ_ONLY, reader->database->cancellable);
      wg_prepare_study_connection (workers[i].reader.database);
    }
  if (n_workers > 1)
    sqlite3_file_control (reader->database->handle, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
  while (has_moved && n_workers > 1)
    wg_database_close (workers[--n_workers].reader.database, NULL);
  return n_workers;
}

void
wg_read_fields (WgStudyReader *reader, const char *table, guint first_id, guint n_records,
                const WgFieldBuffer *fields, guint n_fields, WgProgress *progress)
{
  g_autoptr (sqlite3_stmt) columns = wg_database_prepare (reader->database, "SELECT * FROM %s", table);
  ReadJob job = { table, first_id, progress };
  gint64 consumed_budget = 0;
  guint n_workers;

  if (!wg_study_reader_require (reader, (guint) sqlite3_column_count (columns) > n_fields, "field")
      || !wg_study_reader_consume_budget (reader, n_records))
    return;
  n_workers = open_connections (reader, job.workers, wg_count_range_workers (n_records));
  for (guint i = 0; i < n_workers; i++)
    {
      job.workers[i].fields = list_fields (fields, n_fields, columns, n_records, i == 0);
      job.workers[i].start = (guint64) n_records * i / n_workers;
      job.workers[i].end = (guint64) n_records * (i + 1) / n_workers;
    }
  wg_run_workers (n_workers, read_range, &job);
  for (guint i = 1; i < n_workers; i++)
    merge_worker (&job.workers[0], &job.workers[i]);
  for (Worker *worker = job.workers; worker < job.workers + n_workers; worker++)
    {
      consumed_budget += reader->budget - worker->reader.budget;
      for (guint i = 0; i < worker->fields->len; i++)
        g_free (get_field (worker, i)->small_codes);
      g_array_unref (worker->fields);
    }
  wg_study_reader_consume_budget (reader, consumed_budget);
}
