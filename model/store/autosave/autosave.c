#include "model/store/autosave/autosave.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/io/atomic-write.h"
#include "model/store/autosave/directory-lock.h"
#include "model/store/compare.h"
#include "model/store/save-target.h"
#include "model/store/write.h"

typedef struct
{
  WgStudy *study;
  WgSettings *settings;
  char *title;
  gboolean is_unsaved;
} AutosaveUpdate;

typedef struct
{
  char *sql;
  guint max_rows;
} SqlRequest;

/* One thread runs all tasks in order, so a query never overlaps a write and sees all earlier updates. */
struct WgAutosave
{
  GThreadPool *worker; /* runs GTasks; the task data is a SqlRequest for a query, NULL for an update */
  GCancellable *close_cancellable;

  GMutex mutex;
  AutosaveUpdate *latest_update;

  /* accessed only by the worker thread */
  AutosaveUpdate *attempted_update;
  GError *error; /* the error from writing @attempted_update */
  WgDirectoryLock *directory_lock;
  WgStudy *written_study;
};

static void
clear_update (gpointer data)
{
  AutosaveUpdate *update = data;

  wg_study_unref (update->study);
  wg_settings_free (update->settings);
  g_free (update->title);
}

static void
release_update (AutosaveUpdate *update)
{
  if (update != NULL)
    g_atomic_rc_box_release_full (update, clear_update);
}

static void
write_autosave_state (WgDatabase *database, const AutosaveUpdate *update)
{
  wg_database_execute (
      database,
      "BEGIN; CREATE TABLE IF NOT EXISTS workspace (title, time, is_unsaved); DELETE FROM workspace;"
      "INSERT INTO workspace VALUES (%Q, %lld, %d)",
      update->title, (long long) g_get_real_time (), update->is_unsaved);
  wg_write_settings (database, update->settings);
  wg_database_execute (database, "COMMIT");
}

typedef struct
{
  const AutosaveUpdate *update;
  GCancellable *cancellable;
} AutosaveJob;

static gboolean
write_autosave_database (const char *path, gpointer data, GError **error)
{
  const AutosaveJob *job = data;
  WgDatabase *database = wg_database_open (path, WG_DATABASE_CREATE, job->cancellable);

  wg_write_study (database, job->update->study, NULL);
  write_autosave_state (database, job->update);
  return wg_database_close (database, error);
}

static gboolean
write_update (WgAutosave *autosave, const AutosaveUpdate *update, GError **error)
{
  g_autoptr (WgStudy) previous_study = g_steal_pointer (&autosave->written_study);
  gboolean is_written;

  if (g_cancellable_set_error_if_cancelled (autosave->close_cancellable, error))
    return FALSE;
  /* The user may have deleted the cache directory. */
  if (autosave->directory_lock != NULL && !g_file_query_exists (autosave->directory_lock->study_file, NULL))
    g_clear_pointer (&autosave->directory_lock, wg_directory_lock_discard);

  if (autosave->directory_lock != NULL && previous_study != NULL
      && wg_study_has_same_data (previous_study, update->study))
    {
      WgDatabase *database = wg_database_open (g_file_peek_path (autosave->directory_lock->study_file),
                                               WG_DATABASE_READ_WRITE, autosave->close_cancellable);

      write_autosave_state (database, update);
      is_written = wg_database_close (database, error);
    }
  else
    is_written = (autosave->directory_lock != NULL
                  || (autosave->directory_lock = wg_directory_lock_new (error)) != NULL)
                 && wg_replace_file_atomically (
                     autosave->directory_lock->study_file,
                     &(WgFileWriter){ write_autosave_database, wg_remove_journal_files,
                                      &(AutosaveJob){ update, autosave->close_cancellable } },
                     NULL, error);

  if (is_written)
    autosave->written_study = wg_study_ref (update->study);
  return is_written;
}

static gboolean
is_on_disk (const WgAutosave *autosave)
{
  return autosave->written_study != NULL && g_file_query_exists (autosave->directory_lock->study_file, NULL);
}

static void
delete_database (WgAutosave *autosave)
{
  g_clear_pointer (&autosave->directory_lock, wg_directory_lock_discard);
  g_clear_pointer (&autosave->written_study, wg_study_unref);
  g_clear_pointer (&autosave->attempted_update, release_update);
}

/* If @must_exist is TRUE, retries after a failed write or after the database was deleted. */
static gboolean
write_latest_update (WgAutosave *autosave, gboolean must_exist, GError **error)
{
  AutosaveUpdate *update;

  g_mutex_lock (&autosave->mutex);
  update = autosave->latest_update != NULL ? g_atomic_rc_box_acquire (autosave->latest_update) : NULL;
  g_mutex_unlock (&autosave->mutex);
  if (update == NULL)
    {
      delete_database (autosave);
      if (must_exist)
        wg_set_error (error, WG_ERROR_NO_RESULTS, _ ("No study is open"));
      return !must_exist;
    }

  if (update != autosave->attempted_update || (must_exist && !is_on_disk (autosave)))
    {
      g_clear_error (&autosave->error);
      if (!write_update (autosave, update, &autosave->error))
        g_prefix_error_literal (&autosave->error,
                                _ ("Cannot write the autosave database to the cache directory: "));
    }
  release_update (autosave->attempted_update);
  autosave->attempted_update = update;
  if (autosave->error != NULL)
    g_propagate_error (error, g_error_copy (autosave->error));
  return autosave->error == NULL;
}

static void
propagate_cancellation (GCancellable *source, gpointer target)
{
  g_cancellable_cancel (target);
}

static void
execute_request (WgAutosave *autosave, GTask *task)
{
  const SqlRequest *request = g_task_get_task_data (task);
  GCancellable *request_cancellable = g_task_get_cancellable (task);
  g_autoptr (GCancellable) combined_cancellable = g_cancellable_new ();
  gulong close_handler_id = g_cancellable_connect (
      autosave->close_cancellable, G_CALLBACK (propagate_cancellation), combined_cancellable, NULL);
  gulong cancel_handler_id =
      request_cancellable != NULL ? g_cancellable_connect (
          request_cancellable, G_CALLBACK (propagate_cancellation), combined_cancellable, NULL)
                                  : 0;
  WgSqlResult *result = NULL;
  GError *error = NULL;

  if (write_latest_update (autosave, TRUE, &error))
    result = wg_sql_execute (autosave->directory_lock->study_file, request->sql, request->max_rows,
                             combined_cancellable, &error);
  g_cancellable_disconnect (autosave->close_cancellable, close_handler_id);
  g_cancellable_disconnect (request_cancellable, cancel_handler_id);

  if (result != NULL)
    g_task_return_pointer (task, result, (GDestroyNotify) wg_sql_result_unref);
  else
    g_task_return_error (task, error);
}

static void
run_task (gpointer data, gpointer autosave)
{
  g_autoptr (GTask) task = data;
  GError *error = NULL;

  if (g_task_get_task_data (task) != NULL)
    execute_request (autosave, task);
  else if (write_latest_update (autosave, FALSE, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

WgAutosave *
wg_autosave_new (void)
{
  WgAutosave *autosave = g_new0 (WgAutosave, 1);

  g_mutex_init (&autosave->mutex);
  autosave->close_cancellable = g_cancellable_new ();
  autosave->worker = g_thread_pool_new (run_task, autosave, 1, FALSE, NULL);
  return autosave;
}

void
wg_autosave_close (WgAutosave *autosave)
{
  g_cancellable_cancel (autosave->close_cancellable);
  g_thread_pool_free (autosave->worker, FALSE, TRUE);

  delete_database (autosave);
  release_update (autosave->latest_update);
  g_clear_error (&autosave->error);
  g_object_unref (autosave->close_cancellable);
  g_mutex_clear (&autosave->mutex);
  g_free (autosave);
}

/* Takes ownership of @update. NULL deletes the database. */
static void
queue_update (WgAutosave *autosave, AutosaveUpdate *update, GAsyncReadyCallback callback, gpointer data)
{
  g_mutex_lock (&autosave->mutex);
  release_update (autosave->latest_update);
  autosave->latest_update = update;
  g_mutex_unlock (&autosave->mutex);
  g_thread_pool_push (autosave->worker, g_task_new (NULL, autosave->close_cancellable, callback, data), NULL);
}

void
wg_autosave_update_async (WgAutosave *autosave, WgStudy *study, const WgSettings *settings, const char *title,
                          gboolean is_unsaved, GAsyncReadyCallback callback, gpointer data)
{
  AutosaveUpdate *update = g_atomic_rc_box_new (AutosaveUpdate);

  *update = (AutosaveUpdate){ wg_study_ref (study),
                              wg_settings_copy (settings != NULL ? settings : study->settings),
                              g_strdup (title), is_unsaved };
  queue_update (autosave, update, callback, data);
}

void
wg_autosave_clear_async (WgAutosave *autosave, GAsyncReadyCallback callback, gpointer data)
{
  queue_update (autosave, NULL, callback, data);
}

gboolean
wg_autosave_update_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
free_request (gpointer request)
{
  g_free (((SqlRequest *) request)->sql);
  g_free (request);
}

void
wg_autosave_query_async (WgAutosave *autosave, const char *sql, guint max_rows, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = g_task_new (NULL, cancellable, callback, data);
  SqlRequest *request = g_new (SqlRequest, 1);

  *request = (SqlRequest){ g_strdup (sql), max_rows };
  g_task_set_task_data (task, request, free_request);
  g_thread_pool_push (autosave->worker, task, NULL);
}

WgSqlResult *
wg_autosave_query_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
