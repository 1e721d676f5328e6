#include "model/store/advice.h"

void
wg_write_advice (WgDatabase *database, const WgStudy *study)
{
  g_autoptr (sqlite3_stmt) insert = NULL;

  wg_database_execute (
      database, "CREATE TABLE advice (file INTEGER NOT NULL, run INTEGER NOT NULL, id INTEGER NOT NULL,"
                " symbol TEXT NOT NULL, rule TEXT NOT NULL, level TEXT NOT NULL, speedup REAL,"
                " is_speedup_local INTEGER NOT NULL, title TEXT NOT NULL, text TEXT NOT NULL)");
  insert = wg_database_prepare (database, "INSERT INTO advice VALUES (?,?,?,?,?,?,?,?,?,?)");
  for (guint i = 0; i < study->files->len; i++)
    for (guint j = 0; j < wg_study_get_file (study, i)->advice->len; j++)
      {
        const WgAdvice *advice = wg_advice_array_get (wg_study_get_file (study, i)->advice, j);

        wg_database_insert (database, insert, "uuutttdutt", i + 1, advice->run, advice->id, advice->symbol,
                            advice->rule, wg_advice_level_to_text (advice->level), advice->speedup,
                            advice->is_speedup_local, advice->title, advice->text);
      }
}

static gboolean
has_advice_table (WgStudyReader *reader)
{
  g_auto (WgCursor) cursor =
      wg_cursor_open (reader, "SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = 'advice'");

  return wg_cursor_next (&cursor);
}

static void
read_rows (WgStudyReader *reader)
{
  g_auto (WgCursor) cursor = wg_cursor_open (
      reader,
      "SELECT file, run, id, symbol, rule, level, speedup, is_speedup_local, title, text FROM advice ORDER BY rowid");
  WgFile *file;

  while (wg_cursor_next (&cursor) && (file = wg_cursor_get_file (&cursor, 0)) != NULL)
    {
      const char *level_name = wg_cursor_get_name (&cursor, 5);
      WgAdvice advice = { wg_cursor_get_count (&cursor, 1, G_MAXUINT),
                          wg_cursor_get_count (&cursor, 2, G_MAXUINT),
                          wg_cursor_get_name (&cursor, 3),
                          wg_cursor_get_name (&cursor, 4),
                          .speedup = wg_cursor_get_number (&cursor, 6),
                          .is_speedup_local = wg_cursor_get_count (&cursor, 7, TRUE) };

      while (advice.level < WG_N_ADVICE_LEVELS
             && !g_str_equal (level_name, wg_advice_level_to_text (advice.level)))
        advice.level++;
      if (wg_cursor_require (&cursor, 1, advice.run < file->commands->len)
          && wg_cursor_require (&cursor, 5, advice.level < WG_N_ADVICE_LEVELS))
        wg_advice_array_add (file->advice, advice, wg_cursor_get_text (&cursor, 8),
                             wg_cursor_get_text (&cursor, 9));
    }
}

void
wg_read_advice (WgStudyReader *reader)
{
  if (has_advice_table (reader))
    read_rows (reader);
}
