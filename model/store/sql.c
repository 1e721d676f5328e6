#include "model/store/sql.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/store/write.h"

#define MAX_RESULT_BYTES ((gsize) 256 << 20)
#define MAX_CELL_BYTES (64 << 20)
#define ROWS_PER_BATCH 4096

typedef struct
{
  WgDatabase *database;
  sqlite3_stmt *statement;
  gboolean is_denied;
  gboolean has_row; /* the statement has a current row that has not been fetched */
} SqlExecution;

static int
authorize_action (void *data, int action, const char *first_argument, const char *second_argument,
                  const char *schema, const char *view)
{
  SqlExecution *execution = data;

  if (action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_RECURSIVE
      || (action == SQLITE_FUNCTION
          && !g_strv_contains (WG_NAMES ("load_extension", "fts3_tokenizer"), second_argument))
      || (action == SQLITE_PRAGMA && g_ascii_strcasecmp (first_argument, "table_info") == 0))
    return SQLITE_OK;
  execution->is_denied = TRUE;
  return SQLITE_DENY;
}

static void
prefix_view_names (GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const WgTableSchema *const *schema = wg_table_schemas; *schema != NULL; schema++)
    g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", (*schema)->name);
  g_prefix_error (error, _ ("The record views are %s; "), names->str);
}

/* Once the database is open, errors are attributed to the user's statement. */
static void
convert_to_usage_error (SqlExecution *execution)
{
  GError **error = &execution->database->error;

  if (execution->is_denied)
    {
      g_clear_error (error);
      wg_set_error (error, WG_ERROR_USAGE, _ ("The study is read-only in SQL. Use a SELECT statement"));
    }
  else if (g_error_matches (*error, WG_ERROR, WG_ERROR_DATABASE))
    {
      (*error)->code = WG_ERROR_USAGE;
      if (g_str_has_prefix ((*error)->message, "no such table"))
        prefix_view_names (error);
      else if (g_str_has_prefix ((*error)->message, "no such column"))
        g_prefix_error_literal (error, _ ("“PRAGMA table_info(VIEW)” lists the columns; "));
    }
}

static void
step_execution (SqlExecution *execution)
{
  execution->has_row = wg_database_step (execution->database, execution->statement);
  convert_to_usage_error (execution);
}

static void
start_execution (SqlExecution *execution, const char *sql)
{
  WgDatabase *database = execution->database;
  g_autoptr (sqlite3_stmt) next_statement = NULL;
  const char *sql_tail = "";

  wg_database_execute (database, "PRAGMA query_only = ON; SELECT 1 FROM parts LIMIT 1");
  if (!wg_database_is_ok (database))
    return;
  sqlite3_db_config (database->handle, SQLITE_DBCONFIG_ENABLE_VIEW, 1, NULL);
  sqlite3_limit (database->handle, SQLITE_LIMIT_LENGTH, MAX_CELL_BYTES);
  sqlite3_set_authorizer (database->handle, authorize_action, execution);

  if (wg_database_check_result (
          database, sqlite3_prepare_v2 (database->handle, sql, -1, &execution->statement, &sql_tail)))
    {
      if (execution->statement == NULL
          || sqlite3_prepare_v2 (database->handle, sql_tail, -1, &next_statement, NULL) != SQLITE_OK
          || next_statement != NULL)
        wg_set_error (&database->error, WG_ERROR_USAGE, _ ("Expected exactly one SQL statement"));
      else if (!sqlite3_stmt_readonly (execution->statement)
               || sqlite3_column_count (execution->statement) == 0)
        {
          execution->is_denied = TRUE;
          convert_to_usage_error (execution);
        }
    }
  step_execution (execution);
}

static gboolean
finish_execution (SqlExecution *execution, GError **error)
{
  sqlite3_finalize (execution->statement);
  return wg_database_close (execution->database, error);
}

static char *
copy_as_text (sqlite3_stmt *statement, int column)
{
  gboolean is_blob = sqlite3_column_type (statement, column) == SQLITE_BLOB;
  const guchar *bytes =
      is_blob ? sqlite3_column_blob (statement, column) : sqlite3_column_text (statement, column);
  int length = bytes != NULL ? sqlite3_column_bytes (statement, column) : 0;
  GString *digits;

  if (!is_blob && length > 0)
    return g_utf8_make_valid ((const char *) bytes, length);
  digits = g_string_new (NULL);
  for (int i = 0; i < length; i++)
    g_string_append_printf (digits, "%02x", bytes[i]);
  return g_string_free (digits, FALSE);
}

/* Returns the size of the cell in bytes. */
static gsize
fetch_cell (WgSqlResult *result, sqlite3_stmt *statement, int column)
{
  int type = sqlite3_column_type (statement, column);
  g_autofree char *text = NULL;
  WgSqlCell cell = { WG_SQL_CELL_NULL };

  if (type == SQLITE_INTEGER)
    cell = (WgSqlCell){ WG_SQL_CELL_INTEGER, .integer = sqlite3_column_int64 (statement, column) };
  else if (type == SQLITE_FLOAT)
    cell = (WgSqlCell){ WG_SQL_CELL_REAL, .real = sqlite3_column_double (statement, column) };
  else if (type != SQLITE_NULL)
    {
      text = copy_as_text (statement, column);
      cell = (WgSqlCell){ WG_SQL_CELL_TEXT, .text = g_string_chunk_insert (result->texts, text) };
    }
  g_array_append_val (result->cells, cell);
  return sizeof cell + (text != NULL ? strlen (text) : 0);
}

static WgSqlResult *
fetch_rows (SqlExecution *execution, guint max_rows)
{
  WgSqlResult *result = g_atomic_rc_box_new0 (WgSqlResult);

  result->n_columns = sqlite3_column_count (execution->statement);
  result->column_names = g_new0 (char *, result->n_columns + 1);
  for (guint i = 0; i < result->n_columns; i++)
    result->column_names[i] = g_utf8_make_valid (sqlite3_column_name (execution->statement, i), -1);
  result->cells = g_array_new (FALSE, FALSE, sizeof (WgSqlCell));
  result->texts = g_string_chunk_new (4096);

  for (gsize n_bytes = 0; execution->has_row && result->n_rows < max_rows && n_bytes < MAX_RESULT_BYTES;
       result->n_rows++)
    {
      for (guint i = 0; i < result->n_columns; i++)
        n_bytes += fetch_cell (result, execution->statement, i);
      step_execution (execution);
    }
  result->is_truncated = execution->has_row;
  return result;
}

WgSqlResult *
wg_sql_execute (GFile *study_file, const char *sql, guint max_rows, GCancellable *cancellable, GError **error)
{
  SqlExecution execution = { wg_database_open (g_file_peek_path (study_file), WG_DATABASE_READ_ONLY,
                                               cancellable) };
  g_autoptr (WgSqlResult) result = NULL;

  start_execution (&execution, sql);
  result = fetch_rows (&execution, max_rows);
  return finish_execution (&execution, error) ? g_steal_pointer (&result) : NULL;
}

gboolean
wg_sql_stream_rows (const WgStudy *study, const char *sql, WgSqlRowsFunc rows_func, gpointer data,
                    GError **error)
{
  SqlExecution execution = { wg_database_open (NULL, WG_DATABASE_CREATE, NULL) };
  guint64 n_fetched = 0;

  wg_write_study (execution.database, study, NULL);
  start_execution (&execution, sql);
  do
    {
      g_autoptr (WgSqlResult) rows = fetch_rows (&execution, ROWS_PER_BATCH);

      rows->row_offset = n_fetched;
      n_fetched += rows->n_rows;
      if (!wg_database_is_ok (execution.database) || !rows_func (rows, data, &execution.database->error))
        break;
    }
  while (execution.has_row);
  return finish_execution (&execution, error);
}
