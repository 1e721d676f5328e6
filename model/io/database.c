#include "model/io/database.h"

#include "model/base/error.h"
#include "model/base/span.h"

#define CANCEL_CHECK_INTERVAL_STEPS 10000
/* The heap limit for all connections together. Only a runaway statement approaches it. */
#define MAX_HEAP_BYTES ((sqlite3_int64) 1 << 30)

static int
is_cancelled (void *cancellable)
{
  return g_cancellable_is_cancelled (cancellable);
}

static void
harden_connection (sqlite3 *handle)
{
  sqlite3_hard_heap_limit64 (MAX_HEAP_BYTES);
  sqlite3_db_config (handle, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
  sqlite3_db_config (handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
  sqlite3_db_config (handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
  sqlite3_db_config (handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
  sqlite3_db_config (handle, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0, NULL);
  sqlite3_db_config (handle, SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, 0, NULL);
  /* Otherwise a misspelled double-quoted identifier is treated as a string literal. */
  sqlite3_db_config (handle, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
  sqlite3_limit (handle, SQLITE_LIMIT_ATTACHED, 0);
  sqlite3_drop_modules (handle, NULL);
}

WgDatabase *
wg_database_open (const char *path, WgDatabaseMode mode, GCancellable *cancellable)
{
  static const int flags[] = { SQLITE_OPEN_READONLY, SQLITE_OPEN_READWRITE,
                               SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE };
  WgDatabase *database = g_new0 (WgDatabase, 1);
  g_autofree char *uri = path != NULL ? g_filename_to_uri (path, NULL, &database->error) : g_strdup ("");
  g_autofree char *name = g_strconcat (uri, mode == WG_DATABASE_READ_ONLY ? "?immutable=1" : "", NULL);

  database->cancellable = cancellable;
  if (uri != NULL
      && wg_database_check_result (
          database, sqlite3_open_v2 (name, &database->handle,
                                     flags[mode] | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL)))
    {
      sqlite3_progress_handler (database->handle, CANCEL_CHECK_INTERVAL_STEPS, is_cancelled, cancellable);
      harden_connection (database->handle);
    }
  return database;
}

gboolean
wg_database_close (WgDatabase *database, GError **error)
{
  gboolean is_ok = wg_database_is_ok (database);

  sqlite3_close (database->handle);
  if (!is_ok)
    g_propagate_error (error, database->error);
  g_free (database);
  return is_ok;
}

gboolean
wg_database_check_result (WgDatabase *database, int code)
{
  int system_errno;

  if (!wg_database_is_ok (database)
      || g_cancellable_set_error_if_cancelled (database->cancellable, &database->error))
    return FALSE;
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
    return TRUE;

  system_errno =
      code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? sqlite3_system_errno (database->handle) : 0;
  if (system_errno != 0)
    g_set_error_literal (&database->error, G_IO_ERROR, g_io_error_from_errno (system_errno),
                         g_strerror (system_errno));
  else
    {
      g_autofree char *message = g_utf8_make_valid (sqlite3_errmsg (database->handle), -1);

      wg_set_error (&database->error, WG_ERROR_DATABASE, "%s", message);
    }
  return FALSE;
}

void
wg_database_execute (WgDatabase *database, const char *format, ...)
{
  va_list arguments;
  char *sql;

  if (!wg_database_is_ok (database))
    return;
  va_start (arguments, format);
  sql = sqlite3_vmprintf (format, arguments);
  va_end (arguments);
  wg_database_check_result (database, sql != NULL ? sqlite3_exec (database->handle, sql, NULL, NULL, NULL)
                                                  : SQLITE_NOMEM);
  sqlite3_free (sql);
}

sqlite3_stmt *
wg_database_prepare (WgDatabase *database, const char *format, ...)
{
  sqlite3_stmt *statement = NULL;
  va_list arguments;
  char *sql;

  if (!wg_database_is_ok (database))
    return NULL;
  va_start (arguments, format);
  sql = sqlite3_vmprintf (format, arguments);
  va_end (arguments);
  wg_database_check_result (database, sqlite3_prepare_v2 (database->handle, sql, -1, &statement, NULL));
  sqlite3_free (sql);
  return statement;
}

gboolean
wg_database_step (WgDatabase *database, sqlite3_stmt *statement)
{
  int code;

  if (!wg_database_is_ok (database))
    return FALSE;
  code = sqlite3_step (statement);
  if (code == SQLITE_ROW)
    return TRUE;
  wg_database_check_result (database, code);
  sqlite3_reset (statement);
  return FALSE;
}

void
wg_database_insert (WgDatabase *database, sqlite3_stmt *statement, const char *types, ...)
{
  va_list arguments;

  if (!wg_database_is_ok (database))
    return;
  va_start (arguments, types);
  for (int i = 0; types[i] != '\0'; i++)
    if (types[i] == 't')
      sqlite3_bind_text (statement, i + 1, va_arg (arguments, const char *), -1, SQLITE_STATIC);
    else if (types[i] == 'd')
      sqlite3_bind_double (statement, i + 1, va_arg (arguments, double));
    else if (types[i] == 's')
      {
        WgSpan span = va_arg (arguments, WgSpan);

        sqlite3_bind_text (statement, i + 1, span.text, span.length, SQLITE_STATIC);
      }
    else
      {
        guint number = va_arg (arguments, guint);

        if (number == 0 && types[i] == 'n')
          sqlite3_bind_null (statement, i + 1);
        else
          sqlite3_bind_int64 (statement, i + 1, number);
      }
  va_end (arguments);
  wg_database_step (database, statement);
}
