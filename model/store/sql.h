/* Executes the user's SQL on a study, read-only. */
#pragma once

#include "model/query/cell.h"
#include "model/study/study.h"

/* The row number dimension that wg_sql_result_to_file () adds if no column is a dimension. */
#define WG_SQL_ROW_DIMENSION "row"
#define WG_SQL_FILE_NAME "SQL"

typedef struct
{
  guint n_columns, n_rows;
  GStrv column_names;
  gboolean is_truncated; /* the result exceeded @max_rows or the memory limit */
  /* private */
  guint64 row_offset;
  GArray *cells;
  GStringChunk *texts;
} WgSqlResult;

/* Executes one statement on @study_file and returns at most @max_rows rows. This blocks; the window uses
 * wg_autosave_query_async () instead. An error in @sql is reported as WG_ERROR_USAGE. */
WgSqlResult *wg_sql_execute (GFile *study_file, const char *sql, guint max_rows, GCancellable *cancellable,
                             GError **error);

typedef gboolean (*WgSqlRowsFunc) (const WgSqlResult *rows, gpointer data, GError **error);

/* Like wg_sql_execute (), but on the in-memory @study and without a row limit. Passes all rows to @rows_func
 * in batches. */
gboolean wg_sql_stream_rows (const WgStudy *study, const char *sql, WgSqlRowsFunc rows_func, gpointer data,
                             GError **error);

WgSqlResult *wg_sql_result_ref (WgSqlResult *result);
void wg_sql_result_unref (WgSqlResult *result);

static inline const WgSqlCell *
wg_sql_result_get_cell (const WgSqlResult *result, guint row, guint column)
{
  return &g_array_index (result->cells, WgSqlCell, (gsize) row * result->n_columns + column);
}

/* Appends @cell with full precision in the C locale. Appends nothing for SQL NULL. */
void wg_sql_cell_append_text (GString *text, const WgSqlCell *cell);

void wg_append_csv_row (GString *text, const WgSqlCell *cells, guint count);

/* Appends the header, unless @result is a later batch of a stream, and then the rows in order. */
void wg_sql_result_append_csv (GString *text, const WgSqlResult *result);

/* Returns a file with one table of measurements. A column is a dimension if it contains text, has the name of
 * a standard dimension (bit, line), or is the first of several and contains integers; any other is a metric.
 * The table lists both in column order, under the names to use in queries. */
WgFile *wg_sql_result_to_file (const WgSqlResult *result, const char *file_name);
/* Returns @study with @result as an additional file. */
WgStudy *wg_study_copy_with_sql_result (const WgStudy *study, const WgSqlResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgSqlResult, wg_sql_result_unref)
