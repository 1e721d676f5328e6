/* Validated access to the cells of a study file, which may be corrupt or malicious. */
#pragma once

#include "model/base/progress.h"
#include "model/io/database.h"
#include "model/study/file.h"

typedef struct
{
  WgDatabase *database;
  WgProgress *progress;
  GPtrArray *files; /* the files read so far */
  gint64 budget;    /* the remaining number of values and text bytes allowed for the file's size */
  const char *path;
  guint version; /* of the study format */
} WgStudyReader;

/* A cursor over one SELECT. After an error it returns no more rows, and its getters return safe defaults. */
typedef struct
{
  WgStudyReader *reader;
  sqlite3_stmt *statement;
} WgCursor;

/* Subtracts @amount from the budget, and fails if it is exceeded. Call this before allocating. */
gboolean wg_study_reader_consume_budget (WgStudyReader *reader, gint64 amount);
/* Sets an error that names @field_name unless @condition is TRUE. Also returns FALSE after an earlier
 * error. */
gboolean wg_study_reader_require (WgStudyReader *reader, gboolean condition, const char *field_name);
/* These functions convert a @cell of the column @name, like wg_cursor_get_value () and wg_cursor_get_number
 * (). */
WgValue wg_study_reader_convert_value (WgStudyReader *reader, sqlite3_value *cell, const char *name);
double wg_study_reader_convert_number (WgStudyReader *reader, sqlite3_value *cell, const char *name);

WgCursor wg_cursor_open (WgStudyReader *reader, const char *format, ...) G_GNUC_PRINTF (2, 3);
void wg_cursor_clear (WgCursor *cursor);
gboolean wg_cursor_next (WgCursor *cursor);
/* Calls wg_study_reader_require () with the name of @column. */
gboolean wg_cursor_require (WgCursor *cursor, int column, gboolean condition);

/* Returns an integer from 0 to @max_value. SQL NULL is read as 0. */
guint wg_cursor_get_count (WgCursor *cursor, int column, guint max_value);
/* The span is valid until the next call of wg_cursor_next (). */
WgSpan wg_cursor_get_text (WgCursor *cursor, int column);
/* Returns an interned string. */
const char *wg_cursor_get_name (WgCursor *cursor, int column);
const char *wg_cursor_get_name_or_null (WgCursor *cursor, int column);
WgValue wg_cursor_get_value (WgCursor *cursor, int column);
/* Returns NAN for SQL NULL. */
double wg_cursor_get_number (WgCursor *cursor, int column);
/* Returns the file whose 1-based number is in @column, or NULL. */
WgFile *wg_cursor_get_file (WgCursor *cursor, int column);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgCursor, wg_cursor_clear)
