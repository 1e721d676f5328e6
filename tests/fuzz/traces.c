/* The targets for traces. Their seeds are the fixture directories of the same names. */
#include "model/io/database.h"
#include "model/parse/json/json.h"
#include "tests/fuzz/targets.h"

#define MAX_SQL_STEPS 1000000

static void
parse_json (WgSpan input)
{
  g_autoptr (WgJsonParser) parser = wg_json_parser_new ();
  const WgJsonNode *root = wg_json_parse (parser, input, input.length % 8);
  gint64 value;

  for (guint i = 0; root != NULL && i <= root->n_descendants; i++)
    {
      g_assert_cmpuint (i + root[i].n_descendants, <=, root->n_descendants);
      g_assert_true (g_utf8_validate_len (root[i].text, root[i].text_length, NULL)
                     || memchr (root[i].text, '\0', root[i].text_length) != NULL);
      wg_json_get_fixed_point (&root[i], 3, &value);
    }
}

static int
interrupt_statement (void *data)
{
  return TRUE;
}

/* Reads the database that the statements in @input create. Mutating SQL reaches the code of the readers,
 * whereas SQLite rejects most mutations of a database file. */
static void
read_generated_database (WgSpan input)
{
  g_autofree char *sql = wg_span_copy (input);
  WgDatabase *database = wg_database_open (NULL, WG_DATABASE_CREATE, NULL);
  sqlite3_int64 size = 0;
  unsigned char *bytes;

  sqlite3_limit (database->handle, SQLITE_LIMIT_LENGTH, 1 << 16);
  sqlite3_progress_handler (database->handle, MAX_SQL_STEPS, interrupt_statement, NULL);
  sqlite3_exec (database->handle, sql, NULL, NULL, NULL);
  bytes = sqlite3_serialize (database->handle, "main", &size, 0);
  wg_database_close (database, NULL);
  if (bytes != NULL)
    fuzz_read_file ((WgSpan){ (const char *) bytes, size });
  sqlite3_free (bytes);
}

const FuzzTarget fuzz_traces[] = {
  { "json", parse_json },
  { "chrome-trace", fuzz_read_file },
  { "key-averages", fuzz_read_file },
  { "nsys-database", read_generated_database },
  { "rocprof-database", read_generated_database },
  { NULL },
};
