#include "model/store/cursor.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/error.h"

gboolean
wg_study_reader_consume_budget (WgStudyReader *reader, gint64 amount)
{
  if (wg_database_is_ok (reader->database) && (reader->budget -= amount) < 0)
    wg_set_error (&reader->database->error, WG_ERROR_DATABASE,
                  _ ("the declared number of values exceeds the file size"));
  return wg_database_is_ok (reader->database);
}

gboolean
wg_study_reader_require (WgStudyReader *reader, gboolean condition, const char *field_name)
{
  if (!condition && wg_database_is_ok (reader->database))
    wg_set_error (&reader->database->error, WG_ERROR_DATABASE, _ ("a value of “%s” is missing or invalid"),
                  wg_intern_text (field_name));
  return condition && wg_database_is_ok (reader->database);
}

WgCursor
wg_cursor_open (WgStudyReader *reader, const char *format, ...)
{
  g_autofree char *sql = NULL;
  va_list arguments;

  va_start (arguments, format);
  sql = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return (WgCursor){ reader, wg_database_prepare (reader->database, "%s", sql) };
}

void
wg_cursor_clear (WgCursor *cursor)
{
  g_clear_pointer (&cursor->statement, sqlite3_finalize);
}

gboolean
wg_cursor_next (WgCursor *cursor)
{
  return wg_study_reader_consume_budget (cursor->reader, 1)
         && wg_database_step (cursor->reader->database, cursor->statement);
}

gboolean
wg_cursor_require (WgCursor *cursor, int column, gboolean condition)
{
  return wg_study_reader_require (cursor->reader, condition,
                                  condition ? NULL : sqlite3_column_name (cursor->statement, column));
}

guint
wg_cursor_get_count (WgCursor *cursor, int column, guint max_value)
{
  int type = sqlite3_column_type (cursor->statement, column);
  gint64 count = sqlite3_column_int64 (cursor->statement, column);

  return wg_cursor_require (cursor, column,
                            (type == SQLITE_INTEGER || type == SQLITE_NULL) && count >= 0
                                && count <= max_value)
             ? count
             : 0;
}

static WgSpan
convert_text (WgStudyReader *reader, sqlite3_value *cell, const char *name)
{
  WgSpan text = { (const char *) sqlite3_value_text (cell) };

  text.length = sqlite3_value_bytes (cell);
  return wg_study_reader_require (reader, text.text != NULL, name)
                 && wg_study_reader_consume_budget (reader, text.length)
             ? text
             : WG_EMPTY_SPAN;
}

WgSpan
wg_cursor_get_text (WgCursor *cursor, int column)
{
  return convert_text (cursor->reader, sqlite3_column_value (cursor->statement, column),
                       sqlite3_column_name (cursor->statement, column));
}

const char *
wg_cursor_get_name (WgCursor *cursor, int column)
{
  return wg_intern_span (wg_cursor_get_text (cursor, column));
}

const char *
wg_cursor_get_name_or_null (WgCursor *cursor, int column)
{
  return sqlite3_column_type (cursor->statement, column) != SQLITE_NULL ? wg_cursor_get_name (cursor, column)
                                                                        : NULL;
}

WgValue
wg_study_reader_convert_value (WgStudyReader *reader, sqlite3_value *cell, const char *name)
{
  int type = sqlite3_value_type (cell);

  if (type == SQLITE_INTEGER)
    {
      gint64 integer = sqlite3_value_int64 (cell);

      if (integer >= G_MININT64 / 2 && integer <= G_MAXINT64 / 2)
        return wg_value_from_integer (integer);
    }
  if (type == SQLITE_FLOAT)
    return wg_value_from_number (sqlite3_value_double (cell));
  return type == SQLITE_NULL ? WG_VALUE_MISSING : wg_value_from_span (convert_text (reader, cell, name));
}

double
wg_study_reader_convert_number (WgStudyReader *reader, sqlite3_value *cell, const char *name)
{
  int type = sqlite3_value_type (cell);

  if (type == SQLITE_FLOAT || type == SQLITE_INTEGER)
    return sqlite3_value_double (cell);
  wg_study_reader_require (reader, type == SQLITE_NULL, name);
  return NAN;
}

WgValue
wg_cursor_get_value (WgCursor *cursor, int column)
{
  return wg_study_reader_convert_value (cursor->reader, sqlite3_column_value (cursor->statement, column),
                                        sqlite3_column_name (cursor->statement, column));
}

double
wg_cursor_get_number (WgCursor *cursor, int column)
{
  return wg_study_reader_convert_number (cursor->reader, sqlite3_column_value (cursor->statement, column),
                                         sqlite3_column_name (cursor->statement, column));
}

WgFile *
wg_cursor_get_file (WgCursor *cursor, int column)
{
  guint number = wg_cursor_get_count (cursor, column, cursor->reader->files->len);

  return wg_cursor_require (cursor, column, number > 0) ? cursor->reader->files->pdata[number - 1] : NULL;
}
