/* Reads the tables of a profiler's SQLite database. It is opened read-only, and none of its own SQL runs:
 * views and virtual tables count as absent tables, and generated columns as absent columns. Errors go to the
 * read context, after which every scan is a no-op. */
#pragma once

#include <sqlite3.h>

#include "model/parse/trace/trace.h"

typedef struct WgDatabaseScanner WgDatabaseScanner;

typedef void (*WgSqlRowFunc) (sqlite3_value **row, gpointer data);

WgDatabaseScanner *wg_database_scanner_new (WgReadContext *context, const char *path);
void wg_database_scanner_free (WgDatabaseScanner *scanner);

/* Returns the names of the ordinary tables, NULL-terminated. */
const char *const *wg_database_scanner_list_tables (const WgDatabaseScanner *scanner);

/* Calls @callback with the @columns of each row of @table, if that exists. The first @n_required columns must
 * exist; any other absent column is NULL. */
void wg_database_scan (WgDatabaseScanner *scanner, const char *table, const char *const *columns,
                       guint n_required, WgSqlRowFunc callback, gpointer data);

/* The texts of a table by integer ID. Only those that are looked up become names of the trace, because such a
 * table also holds the environment of the program. */
typedef struct WgStringTable WgStringTable;

WgStringTable *wg_string_table_new (void);
void wg_string_table_free (WgStringTable *strings);
/* Ignores a duplicate @id. */
void wg_string_table_insert (WgStringTable *strings, gint64 id, WgSpan text);
/* A WgSqlRowFunc for the columns (ID, text), whose data is a WgStringTable. */
void wg_string_table_insert_row (sqlite3_value **row, gpointer strings);
/* Returns an empty span if @id is unknown. */
WgSpan wg_string_table_get_text (const WgStringTable *strings, gint64 id);
/* Returns wg_trace_add_name() of the text. */
guint32 wg_string_table_get_name (WgStringTable *strings, gint64 id, WgTrace *trace);

static inline gboolean
wg_sql_is_integer (sqlite3_value *value)
{
  return sqlite3_value_type (value) == SQLITE_INTEGER;
}

/* The following functions test the type only of a value that converts to 0, which saves a call per cell. */

static inline gint64
wg_sql_get_integer (sqlite3_value *value, gint64 fallback)
{
  gint64 integer = sqlite3_value_int64 (value);

  return integer != 0 || wg_sql_is_integer (value) ? integer : fallback;
}

/* Returns a time that the trace rejects as invalid unless @value is an integer. */
static inline gint64
wg_sql_get_time (sqlite3_value *value)
{
  return wg_sql_get_integer (value, G_MININT64);
}

/* Returns WG_VALUE_MISSING unless @value is an integer. */
static inline WgValue
wg_sql_get_value (sqlite3_value *value)
{
  gint64 integer = wg_sql_get_integer (value, G_MININT64);

  return integer != G_MININT64 ? wg_value_from_integer (integer) : WG_VALUE_MISSING;
}

/* Returns NAN unless @value is a finite number. */
static inline double
wg_sql_get_number (sqlite3_value *value)
{
  double number = sqlite3_value_double (value);

  return isfinite (number) && (number != 0 || sqlite3_value_type (value) <= SQLITE_FLOAT) ? number : NAN;
}

static inline WgSpan
wg_sql_get_text (sqlite3_value *value)
{
  const char *text = (const char *) sqlite3_value_text (value);

  return text != NULL ? (WgSpan){ text, sqlite3_value_bytes (value) } : WG_EMPTY_SPAN;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgDatabaseScanner, wg_database_scanner_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgStringTable, wg_string_table_free)
