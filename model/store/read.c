#include "model/store/read.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/input-limits.h"
#include "model/io/byte-stream.h"
#include "model/io/directory.h"
#include "model/store/advice.h"
#include "model/store/header.h"
#include "model/store/origins.h"
#include "model/store/read-fields.h"
#include "model/store/read-records.h"

/* A stored value occupies at least one byte, but can encode several dimensions. Constants occupy no bytes. */
#define BUDGET_PER_BYTE 8
#define BASE_BUDGET ((gint64) 1 << 24)

static void
read_files (WgStudyReader *reader)
{
  g_auto (WgCursor) cursor = wg_cursor_open (
      reader, "SELECT file, name, format, folder, folder_name, is_chosen FROM files ORDER BY file");

  while (wg_cursor_next (&cursor))
    {
      WgFile *file = wg_file_new (wg_cursor_get_name (&cursor, 1), NULL);

      g_ptr_array_add (reader->files, file);
      wg_cursor_require (&cursor, 0, wg_cursor_get_file (&cursor, 0) == file);
      file->format = wg_cursor_get_name_or_null (&cursor, 2);
      file->directory_id = wg_cursor_get_count (&cursor, 3, G_MAXUINT32);
      file->directory_name = wg_cursor_get_name_or_null (&cursor, 4);
      file->is_explicit = wg_cursor_get_count (&cursor, 5, TRUE);
    }
}

static void
read_commands (WgStudyReader *reader)
{
  g_auto (WgCursor) cursor =
      wg_cursor_open (reader, "SELECT file, run, command FROM commands ORDER BY file, run");
  WgFile *file;

  while (wg_cursor_next (&cursor) && (file = wg_cursor_get_file (&cursor, 0)) != NULL)
    {
      wg_cursor_require (&cursor, 1, wg_cursor_get_count (&cursor, 1, G_MAXUINT) == file->commands->len);
      g_ptr_array_add (file->commands, (gpointer) wg_cursor_get_name_or_null (&cursor, 2));
    }
}

static void
read_notes (WgStudyReader *reader)
{
  g_auto (WgCursor) cursor = wg_cursor_open (reader, "SELECT file, line, text FROM notes ORDER BY rowid");
  WgFile *file;

  while (wg_cursor_next (&cursor) && (file = wg_cursor_get_file (&cursor, 0)) != NULL)
    wg_notes_add (file->notes, wg_cursor_get_count (&cursor, 1, G_MAXUINT), "%s",
                  wg_cursor_get_text (&cursor, 2).text);
}

static GString *
read_listing_text (WgStudyReader *reader, guint listing_number)
{
  g_auto (WgCursor) cursor = wg_cursor_open (
      reader, "SELECT line, text FROM listing_lines WHERE listing = %u ORDER BY line", listing_number);
  GString *text = g_string_new (NULL);

  for (guint line_number = 1; wg_cursor_next (&cursor); line_number++)
    {
      WgSpan line = wg_cursor_get_text (&cursor, 1);

      g_string_append_c (g_string_append_len (text, line.text, line.length), '\n');
      /* A missing line would shift all later lines. Replacing invalid UTF-8 may have tripled the length. */
      wg_cursor_require (&cursor, 0,
                         wg_cursor_get_count (&cursor, 0, G_MAXUINT) == line_number
                             && text->len <= 4 * WG_MAX_LISTING_BYTES);
    }
  return text;
}

static void
read_listings (WgStudyReader *reader)
{
  g_auto (WgCursor) cursor =
      wg_cursor_open (reader, "SELECT listing, file, kind, name FROM listings ORDER BY listing");
  WgFile *file;

  while (wg_cursor_next (&cursor) && (file = wg_cursor_get_file (&cursor, 1)) != NULL)
    {
      g_autoptr (GString) text = read_listing_text (reader, wg_cursor_get_count (&cursor, 0, G_MAXUINT));
      const char *kind_name = wg_cursor_get_name (&cursor, 2);
      WgListingKind kind = 0;

      while (kind < WG_N_LISTING_KINDS && !g_str_equal (kind_name, wg_listing_kind_to_text (kind)))
        kind++;
      if (wg_cursor_require (&cursor, 2, kind < WG_N_LISTING_KINDS))
        g_ptr_array_add (file->listings, wg_listing_new (kind, wg_cursor_get_name (&cursor, 3),
                                                         (WgSpan){ text->str, text->len }));
    }
}

static void
read_settings (WgStudyReader *reader, WgSettings *settings)
{
  g_auto (WgCursor) cursor =
      wg_cursor_open (reader, "SELECT section, name, value FROM choices ORDER BY rowid");
  const char *chart_defaults;

  while (wg_cursor_next (&cursor))
    {
      WgSetting setting = { wg_cursor_get_name (&cursor, 0), wg_cursor_get_name (&cursor, 1),
                            wg_cursor_get_name (&cursor, 2) };

      g_array_append_val (settings, setting);
    }
  chart_defaults = wg_settings_get (settings, WG_SETTING_STUDY, WG_SETTING_CHART_DEFAULTS);
  wg_settings_set (settings, WG_SETTING_STUDY, WG_SETTING_CHART_DEFAULTS,
                   g_strcmp0 (chart_defaults, WG_CHART_DEFAULTS_LATEST) != 0 ? WG_CHART_DEFAULTS_0_2 : NULL);
}

static void
check_version (WgStudyReader *reader)
{
  g_auto (WgCursor) cursor = wg_cursor_open (reader, "PRAGMA user_version");
  guint version = wg_cursor_next (&cursor) ? wg_cursor_get_count (&cursor, 0, G_MAXINT) : 0;

  reader->version = version;
  if (wg_study_reader_require (reader, version > 0, "user_version") && version > WG_STUDY_VERSION)
    wg_set_error (
        &reader->database->error, WG_ERROR_BAD_INPUT,
        _ ("The study has format version %1$u and requires a newer Warpglass. The highest supported version is %2$u"),
        version, WG_STUDY_VERSION);
}

/* SQLite detects missing pages, but reads the truncated end of the last page as zeros. */
static void
check_size (WgStudyReader *reader, goffset size)
{
  g_auto (WgCursor) cursor = wg_cursor_open (reader, "PRAGMA page_size");

  if (wg_cursor_next (&cursor) && size % sqlite3_column_int (cursor.statement, 0) != 0)
    wg_set_error (&reader->database->error, WG_ERROR_DATABASE, _ ("the file is truncated"));
}

static gboolean
read_study_file (GFile *location, GPtrArray *files, WgSettings *settings, WgProgress *progress,
                 GError **error)
{
  GCancellable *cancellable = wg_progress_get_cancellable (progress);
  g_autoptr (WgByteStream) byte_stream = wg_byte_stream_open (location, progress, error);
  const char *path = byte_stream != NULL ? wg_byte_stream_get_local_path (byte_stream, error) : NULL;
  g_autoptr (GFile) directory = g_file_get_parent (location);
  WgStudyReader reader = { NULL, progress, files };
  goffset size;

  if (path == NULL)
    return FALSE;
  size = (goffset) wg_byte_stream_get_file_size (byte_stream);
  reader.path = path;
  reader.database = wg_database_open (path, WG_DATABASE_READ_ONLY, cancellable);
  reader.budget = BASE_BUDGET + BUDGET_PER_BYTE * size;

  wg_prepare_study_connection (reader.database);
  check_version (&reader);
  check_size (&reader, size);
  read_files (&reader);
  wg_read_origins (&reader, directory);
  read_commands (&reader);
  read_notes (&reader);
  read_listings (&reader);
  wg_read_advice (&reader);
  read_settings (&reader, settings);
  wg_read_partitions (&reader);

  if (g_error_matches (reader.database->error, WG_ERROR, WG_ERROR_DATABASE))
    g_prefix_error_literal (&reader.database->error, _ ("The study is corrupt: "));
  return wg_database_close (reader.database, error);
}

gboolean
wg_read_study (GFile *location, GPtrArray *files, WgSettings *settings, WgProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) new_files = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_file_unref);
  g_autofree char *name = wg_location_get_name (location);
  guint n_settings = settings->len;

  if (!read_study_file (location, new_files, settings, progress, error))
    {
      g_array_set_size (settings, n_settings);
      g_prefix_error (error, "%s: ", name);
      return FALSE;
    }
  g_ptr_array_extend_and_steal (files, g_steal_pointer (&new_files));
  return TRUE;
}
