#include "model/import/read-file.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/import/own-exports.h"
#include "model/import/read-converted.h"
#include "model/import/read-text.h"
#include "model/import/reader-registry.h"
#include "model/import/unknown-format.h"
#include "model/io/archive.h"
#include "model/io/database.h"
#include "model/io/directory.h"

static GStrv
list_tables (WgReadContext *context, GError **error)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  WgDatabase *database;
  sqlite3_stmt *statement;

  context->database_path = wg_byte_stream_get_local_path (context->byte_stream, error);
  if (context->database_path == NULL)
    return NULL;
  database = wg_database_open (context->database_path, WG_DATABASE_READ_ONLY,
                               wg_progress_get_cancellable (context->progress));
  statement = wg_database_prepare (
      database, "SELECT name FROM sqlite_master WHERE type = 'table' AND typeof (name) = 'text'");
  while (wg_database_step (database, statement))
    g_strv_builder_add (names, (const char *) sqlite3_column_text (statement, 0));
  sqlite3_finalize (statement);
  if (wg_database_close (database, error))
    return g_strv_builder_end (names);
  g_prefix_error (error, "%s: ", _ ("The SQLite database cannot be read"));
  return NULL;
}

/* Returns no names for other archives: listing them would decompress all their data. */
static GStrv
list_zip_members (WgReadContext *context, GError **error)
{
  WgSpan prefix = wg_byte_stream_get_prefix (context->byte_stream);

  if (!wg_span_has_magic (prefix, "PK") || wg_byte_stream_is_compressed (context->byte_stream))
    return g_new0 (char *, 1);
  return wg_archive_list_paths (wg_byte_stream_get_input_stream (context->byte_stream),
                                wg_progress_get_cancellable (context->progress), error);
}

static void
read_container (WgReadContext *context)
{
  WgProbe probe = { context->file->name, wg_byte_stream_get_prefix (context->byte_stream),
                    .line = WG_EMPTY_SPAN, .column_overrides = context->column_overrides };
  WgContainer container = wg_container_detect (probe.prefix);
  g_auto (GStrv) entry_names = NULL;
  const WgReader *reader = NULL;
  GError *error = NULL;

  if (container == WG_CONTAINER_SQLITE)
    entry_names = list_tables (context, &error);
  else if (container == WG_CONTAINER_ARCHIVE)
    entry_names = list_zip_members (context, &error);
  if (error != NULL)
    {
      wg_read_context_take_error (context, error);
      return;
    }
  probe.entry_names = (const char *const *) entry_names;

  if (container != WG_CONTAINER_TEXT)
    reader = wg_detect_format (container, &probe).reader;
  if (reader != NULL)
    {
      context->file->format = reader->name;
      if (reader->convert != NULL)
        wg_read_converted (context, reader, wg_read_text);
      else if (!context->is_preview)
        reader->read (context);
      return;
    }
  if (container == WG_CONTAINER_ARCHIVE)
    {
      wg_read_context_take_error (
          context,
          g_error_new_literal (
              G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY,
              _ ("This archive may be a copy of other results, so it is read only if it is opened by name")));
      return;
    }
  if (container != WG_CONTAINER_SQLITE)
    context->line_reader = wg_line_reader_new (g_steal_pointer (&context->byte_stream),
                                               context->file->location, context->progress);
  if (context->line_reader == NULL || !wg_read_text (context, probe))
    wg_report_unknown_format (context, container, &probe);
}

WgFile *
wg_read_file (GFile *location, const char *const *column_overrides, WgProgress *progress, GError **error)
{
  g_autofree char *name = wg_location_get_name (location);
  g_autoptr (WgFile) file = wg_file_new (name, location);
  WgReadContext context = { .file = file,
                            .column_overrides = column_overrides,
                            .progress = progress,
                            .byte_stream = wg_byte_stream_open (location, progress, error) };
  gboolean is_ok;

  if (context.byte_stream == NULL)
    {
      g_prefix_error (error, "%s: ", name);
      return NULL;
    }
  file->header = wg_find_export_header (wg_byte_stream_get_prefix (context.byte_stream));
  read_container (&context);
  is_ok = wg_read_context_finish (&context, error);
  g_clear_pointer (&context.line_reader, wg_line_reader_free);
  g_clear_pointer (&context.byte_stream, wg_byte_stream_free);
  return is_ok ? g_steal_pointer (&file) : NULL;
}

WgLineReader *
wg_open_table_text (GFile *location, WgProgress *progress, GError **error)
{
  g_autofree char *name = wg_location_get_name (location);
  g_autoptr (WgFile) file = wg_file_new (name, location);
  WgReadContext context = { .file = file,
                            .progress = progress,
                            .byte_stream = wg_byte_stream_open (location, progress, error),
                            .is_preview = TRUE };

  if (context.byte_stream == NULL)
    return NULL;
  read_container (&context);
  if (context.line_reader == NULL)
    wg_read_context_set_error (&context, WG_ERROR_UNKNOWN_FORMAT, _ ("The file is not a table"));
  if (!wg_read_context_finish (&context, error))
    g_clear_pointer (&context.line_reader, wg_line_reader_free);
  g_clear_pointer (&context.byte_stream, wg_byte_stream_free);
  return context.line_reader;
}
