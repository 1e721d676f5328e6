#include "model/parse/trace/database-scan.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/io/database.h"

/* A row occupies at least this many bytes of the file. */
#define MIN_ROW_BYTES 4
#define N_CACHED_NAMES 1024

struct WgDatabaseScanner
{
  WgReadContext *context;
  WgDatabase *database;
  GPtrArray *table_names;
  GHashTable *table_set;
  /* What the file can still hold. Corrupt pages that refer to each other can repeat rows almost endlessly. */
  gint64 n_remaining_bytes;
  /* the current scan */
  WgSqlRowFunc callback;
  gpointer data;
};

/* SQLite passes a row to an aggregate function much faster than it returns one from sqlite3_step(). */
static void
process_row (sqlite3_context *call, int n_columns, sqlite3_value **row)
{
  WgDatabaseScanner *scanner = sqlite3_user_data (call);

  scanner->n_remaining_bytes -= MIN_ROW_BYTES;
  if (scanner->n_remaining_bytes >= 0)
    scanner->callback (row, scanner->data);
  if (scanner->n_remaining_bytes < 0 || scanner->context->error != NULL)
    sqlite3_result_error_code (call, SQLITE_CORRUPT);
}

static void
finish_rows (sqlite3_context *call)
{
  sqlite3_result_null (call);
}

/* Moves the error of the database, if any, to the read context. @table may be NULL. */
static gboolean
check_database (WgDatabaseScanner *scanner, const char *table)
{
  const GError *error = scanner->database->error;
  g_autofree char *table_name = g_utf8_make_valid (table != NULL ? table : "sqlite_master", -1);

  if (g_error_matches (error, WG_ERROR, WG_ERROR_DATABASE))
    wg_read_context_set_error (scanner->context, WG_ERROR_BAD_INPUT,
                               _ ("The table %1$s cannot be read: %2$s"), table_name, error->message);
  else if (error != NULL)
    wg_read_context_take_error (scanner->context, g_error_copy (error));
  return scanner->context->error == NULL;
}

static gint64
read_pragma (WgDatabase *database, const char *name)
{
  g_autoptr (sqlite3_stmt) statement = wg_database_prepare (database, "PRAGMA %s", name);

  return wg_database_step (database, statement) ? sqlite3_column_int64 (statement, 0) : 0;
}

static void
read_table_names (WgDatabaseScanner *scanner)
{
  g_autoptr (sqlite3_stmt) statement = wg_database_prepare (
      scanner->database,
      "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0 AND name IS NOT NULL");

  while (wg_database_step (scanner->database, statement))
    {
      char *name = g_strdup ((const char *) sqlite3_column_text (statement, 0));

      g_ptr_array_add (scanner->table_names, name);
      g_hash_table_add (scanner->table_set, name);
    }
  g_ptr_array_add (scanner->table_names, NULL);
}

WgDatabaseScanner *
wg_database_scanner_new (WgReadContext *context, const char *path)
{
  WgDatabase *database =
      wg_database_open (path, WG_DATABASE_READ_ONLY, wg_progress_get_cancellable (context->progress));
  WgDatabaseScanner *scanner = g_new (WgDatabaseScanner, 1);

  *scanner = (WgDatabaseScanner){ context, database, g_ptr_array_new_with_free_func (g_free),
                                  g_hash_table_new (g_str_hash, g_str_equal) };
  if (wg_database_is_ok (database))
    wg_database_check_result (database, sqlite3_create_function (database->handle, "process_row", -1,
                                                                 SQLITE_UTF8 | SQLITE_DIRECTONLY, scanner,
                                                                 NULL, process_row, finish_rows));
  wg_database_execute (database, "PRAGMA cell_size_check = ON; PRAGMA cache_size = 64");
  read_table_names (scanner);
  scanner->n_remaining_bytes = read_pragma (database, "page_count") * read_pragma (database, "page_size");
  check_database (scanner, NULL);
  return scanner;
}

void
wg_database_scanner_free (WgDatabaseScanner *scanner)
{
  wg_database_close (scanner->database, NULL);
  g_hash_table_unref (scanner->table_set);
  g_ptr_array_unref (scanner->table_names);
  g_free (scanner);
}

const char *const *
wg_database_scanner_list_tables (const WgDatabaseScanner *scanner)
{
  return (const char *const *) scanner->table_names->pdata;
}

/* Returns a mask of the @columns that exist. PRAGMA table_info omits generated columns. */
static guint64
find_stored_columns (WgDatabase *database, const char *table, const char *const *columns)
{
  g_autoptr (sqlite3_stmt) statement = wg_database_prepare (database, "PRAGMA table_info (%Q)", table);
  guint64 mask = 0;

  while (wg_database_step (database, statement))
    for (guint i = 0; columns[i] != NULL; i++)
      mask |= (guint64) (sqlite3_stricmp ((const char *) sqlite3_column_text (statement, 1), columns[i]) == 0)
              << i;
  return mask;
}

void
wg_database_scan (WgDatabaseScanner *scanner, const char *table, const char *const *columns, guint n_required,
                  WgSqlRowFunc callback, gpointer data)
{
  g_autoptr (GString) arguments = g_string_new (NULL);
  g_autofree char *table_name = g_utf8_make_valid (table, -1);
  guint64 stored_columns;

  if (scanner->context->error != NULL || !g_hash_table_contains (scanner->table_set, table))
    return;
  stored_columns = find_stored_columns (scanner->database, table, columns);
  for (guint i = 0; columns[i] != NULL && check_database (scanner, table); i++)
    if ((stored_columns >> i & 1) != 0)
      g_string_append_printf (arguments, ", \"%s\"", columns[i]);
    else if (i >= n_required)
      g_string_append (arguments, ", NULL");
    else
      wg_read_context_set_error (scanner->context, WG_ERROR_BAD_INPUT,
                                 _ ("The table %1$s has no column %2$s"), table_name, columns[i]);
  if (scanner->context->error != NULL)
    return;

  scanner->callback = callback;
  scanner->data = data;
  wg_database_execute (scanner->database, "SELECT process_row (%s) FROM \"%w\" NOT INDEXED",
                       arguments->str + 1, table);
  check_database (scanner, table);
}

typedef struct
{
  WgSpan text;
  guint32 name; /* 0 until it is looked up */
} StringEntry;

typedef struct
{
  gint64 id;
  guint32 name; /* 0 if the element is unused */
} CachedName;

struct WgStringTable
{
  WgTuples *ids;
  GArray *entries; /* StringEntry, parallel to ids */
  GStringChunk *storage;
  CachedName cached_names[N_CACHED_NAMES]; /* indexed by the low bits of the ID */
};

WgStringTable *
wg_string_table_new (void)
{
  WgStringTable strings = { wg_tuples_new (1), g_array_new (FALSE, FALSE, sizeof (StringEntry)),
                            g_string_chunk_new (1 << 16) };

  return g_memdup2 (&strings, sizeof strings);
}

void
wg_string_table_free (WgStringTable *strings)
{
  wg_tuples_free (strings->ids);
  g_array_unref (strings->entries);
  g_string_chunk_free (strings->storage);
  g_free (strings);
}

void
wg_string_table_insert (WgStringTable *strings, gint64 id, WgSpan text)
{
  if (wg_tuples_add (strings->ids, (WgValue[]){ wg_value_from_integer (id) }) < strings->entries->len)
    return;
  text.length = MIN (text.length, WG_MAX_NAME_BYTES);
  text.text = g_string_chunk_insert_len (strings->storage, text.text, text.length);
  g_array_append_vals (strings->entries, &(StringEntry){ text }, 1);
}

void
wg_string_table_insert_row (sqlite3_value **row, gpointer strings)
{
  if (wg_sql_is_integer (row[0]))
    wg_string_table_insert (strings, sqlite3_value_int64 (row[0]), wg_sql_get_text (row[1]));
}

static StringEntry *
find_entry (const WgStringTable *strings, gint64 id)
{
  guint index = wg_tuples_find (strings->ids, (WgValue[]){ wg_value_from_integer (id) });

  return index != WG_NOT_FOUND ? &g_array_index (strings->entries, StringEntry, index) : NULL;
}

WgSpan
wg_string_table_get_text (const WgStringTable *strings, gint64 id)
{
  const StringEntry *entry = find_entry (strings, id);

  return entry != NULL ? entry->text : WG_EMPTY_SPAN;
}

guint32
wg_string_table_get_name (WgStringTable *strings, gint64 id, WgTrace *trace)
{
  CachedName *cached = &strings->cached_names[(guint64) id % N_CACHED_NAMES];
  StringEntry *entry;

  if (cached->id == id && cached->name != 0)
    return cached->name;
  entry = find_entry (strings, id);
  if (entry != NULL && entry->name == 0)
    entry->name = wg_trace_add_name (trace, entry->text);
  *cached = (CachedName){ id, entry != NULL ? entry->name : 0 };
  return cached->name;
}
