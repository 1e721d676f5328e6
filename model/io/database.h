/* A SQLite connection with a sticky error. After the first error every call is a no-op, so callers check only
 * once. */
#pragma once

#include <gio/gio.h>
#include <sqlite3.h>

typedef struct
{
  sqlite3 *handle;
  GCancellable *cancellable;
  GError *error;
} WgDatabase;

typedef enum
{
  WG_DATABASE_READ_ONLY, /* acquires no lock and writes nothing, not even journal files */
  WG_DATABASE_READ_WRITE,
  WG_DATABASE_CREATE,
} WgDatabaseMode;

/* If @path is NULL, opens a temporary database that is deleted on close. @cancellable may be NULL. */
WgDatabase *wg_database_open (const char *path, WgDatabaseMode mode, GCancellable *cancellable);
/* Frees @database and propagates its error to @error. */
gboolean wg_database_close (WgDatabase *database, GError **error);

/* Records an error if the SQLite result @code is a failure. Returns TRUE if @database has no error. */
gboolean wg_database_check_result (WgDatabase *database, int code);

/* @format has the syntax of sqlite3_mprintf (). */
void wg_database_execute (WgDatabase *database, const char *format, ...);
sqlite3_stmt *wg_database_prepare (WgDatabase *database, const char *format, ...);

/* Returns TRUE if @statement produced a row. */
gboolean wg_database_step (WgDatabase *database, sqlite3_stmt *statement);

/* Executes @statement with one argument for each character of @types: "t" is a string or NULL, "s" a WgSpan,
 * "d" a double (NULL if it is NAN), "u" a guint, and "n" a guint that is stored as NULL if it is 0. */
void wg_database_insert (WgDatabase *database, sqlite3_stmt *statement, const char *types, ...);

static inline gboolean
wg_database_is_ok (const WgDatabase *database)
{
  return database->error == NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)
