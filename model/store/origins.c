#include "model/store/origins.h"

#include "model/parse/mapping/column-overrides.h"
#include "model/store/relative-path.h"
#include "model/study/parameters/file-paths.h"

static guint
count_components (const char *path)
{
  guint count = path != NULL && *path != '\0';

  for (; path != NULL && *path != '\0'; path++)
    count += *path == '/';
  return count;
}

/* Returns the number of trailing components of the path of a file that the study reveals: the file name, its
 * directory, the @directory_path from which its parameters are derived, and all below the opened directory.
 */
static guint
count_visible_components (const WgFileOrigin *origin, const char *directory_path)
{
  guint count = MAX (count_components (directory_path), 1) + 1;

  if (origin->uri != NULL && origin->input_uri != NULL)
    count = MAX (count, count_components (origin->uri) - count_components (origin->input_uri));
  return count;
}

/* Returns TRUE if the path of @uri within @directory includes the home directory. Not even the digest of its
 * name is stored. */
static gboolean
includes_home (GFile *directory, const char *uri)
{
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());
  g_autoptr (GFile) location = directory != NULL && uri != NULL ? g_file_new_for_uri (uri) : NULL;

  return location != NULL && g_file_has_prefix (home, directory) && g_file_has_prefix (location, home);
}

static void
write_column_overrides (WgDatabase *database, const WgStudy *study)
{
  g_autoptr (sqlite3_stmt) insert = NULL;

  wg_database_execute (database, "CREATE TABLE column_overrides (file INTEGER, override TEXT)");
  insert = wg_database_prepare (database, "INSERT INTO column_overrides VALUES (?,?)");
  for (guint i = 0; i < study->files->len; i++)
    for (char **override = wg_study_get_file (study, i)->column_overrides;
         override != NULL && *override != NULL; override++)
      wg_database_insert (database, insert, "ut", i + 1, *override);
}

void
wg_write_origins (WgDatabase *database, const WgStudy *study, GFile *study_directory)
{
  g_autoptr (GHashTable) host_aliases = wg_list_host_aliases (study->files);
  g_autoptr (sqlite3_stmt) insert = NULL;

  wg_database_execute (database, "CREATE TABLE origins (file INTEGER PRIMARY KEY, directory TEXT, path TEXT,"
                                 " input_directory TEXT, size REAL, modified REAL)");
  insert = wg_database_prepare (database, "INSERT INTO origins VALUES (?,?,?,?,?,?)");
  for (guint i = 0; i < study->files->len; i++)
    {
      const WgFile *file = wg_study_get_file (study, i);
      const WgFileOrigin *origin = &file->origin;
      const char *directory_path = g_hash_table_lookup (study->directory_paths, file);
      g_autofree char *path =
          includes_home (study_directory, origin->uri)
              ? NULL
              : wg_encode_relative_path (study_directory, origin->uri,
                                         count_visible_components (origin, directory_path), host_aliases);
      g_autofree char *input_directory =
          path != NULL ? wg_encode_relative_path (study_directory, origin->input_uri, 1, host_aliases) : NULL;

      wg_database_insert (database, insert, "utttdd", i + 1, directory_path, path, input_directory,
                          path != NULL ? origin->size : NAN, path != NULL ? origin->modified : NAN);
    }
  write_column_overrides (database, study);
}

static void
read_locations (WgStudyReader *reader, GFile *study_directory)
{
  g_autoptr (GHashTable) listing_cache = wg_listing_cache_new ();
  g_auto (WgCursor) cursor =
      wg_cursor_open (reader, "SELECT file, directory, path, input_directory, size, modified FROM origins");
  WgFile *file;

  while (wg_cursor_next (&cursor) && (file = wg_cursor_get_file (&cursor, 0)) != NULL)
    file->origin = (WgFileOrigin){
      wg_cursor_get_name_or_null (&cursor, 1),
      wg_decode_relative_path (study_directory, wg_cursor_get_name_or_null (&cursor, 2), listing_cache),
      wg_decode_relative_path (study_directory, wg_cursor_get_name_or_null (&cursor, 3), listing_cache),
      wg_cursor_get_number (&cursor, 4), wg_cursor_get_number (&cursor, 5)
    };
}

static void
set_column_overrides (gpointer file, gpointer builder, gpointer data)
{
  ((WgFile *) file)->column_overrides = g_strv_builder_end (builder);
}

static void
read_column_overrides (WgStudyReader *reader)
{
  g_autoptr (GHashTable) builders =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_strv_builder_unref);
  g_auto (WgCursor) cursor = wg_cursor_open (reader, "SELECT file, override FROM column_overrides");
  WgFile *file;

  while (wg_cursor_next (&cursor) && (file = wg_cursor_get_file (&cursor, 0)) != NULL)
    {
      const char *override = wg_cursor_get_name (&cursor, 1);

      if (!wg_cursor_require (&cursor, 1, !g_str_has_prefix (override, WG_COLUMN_OVERRIDE_FILE_PREFIX)))
        break;
      if (!g_hash_table_contains (builders, file))
        g_hash_table_insert (builders, file, g_strv_builder_new ());
      g_strv_builder_add (g_hash_table_lookup (builders, file), override);
    }
  g_hash_table_foreach (builders, set_column_overrides, NULL);
}

void
wg_read_origins (WgStudyReader *reader, GFile *study_directory)
{
  if (reader->version < 2)
    return;
  read_locations (reader, study_directory);
  read_column_overrides (reader);
}
