#include "model/parse/read-context.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/input-limits.h"
#include "model/base/path-redaction.h"

#define MAX_SKIP_NOTES 10

WgSpan
wg_read_context_find_line (WgReadContext *context, gboolean (*predicate) (WgSpan line))
{
  WgSpan line;

  while (wg_line_reader_read_line (context->line_reader, &line))
    if (predicate (line))
      return line;
  return WG_EMPTY_SPAN;
}

void
wg_read_context_set_error (WgReadContext *context, int code, const char *format, ...)
{
  va_list arguments;

  if (context->error != NULL)
    return;
  va_start (arguments, format);
  context->error = g_error_new_valist (WG_ERROR, code, format, arguments);
  va_end (arguments);
  if (context->line_reader != NULL && (code == WG_ERROR_BAD_INPUT || code == WG_ERROR_LIMIT))
    context->error_line = context->line_reader->line_number;
}

void
wg_read_context_take_error (WgReadContext *context, GError *error)
{
  g_autofree char *message = error->message;

  /* The messages of libraries can quote arbitrary bytes of the file. */
  error->message = g_utf8_make_valid (message, -1);
  if (context->error == NULL)
    context->error = error;
  else
    g_error_free (error);
}

void
wg_read_context_skip_line (WgReadContext *context, guint line, const char *reason)
{
  g_autofree char *redacted = NULL;

  context->last_skipped_line = line;
  if (context->n_skipped++ >= MAX_SKIP_NOTES)
    return;
  redacted = wg_redact_paths (wg_span_from_text (reason));
  wg_notes_add (context->file->notes, line, _ ("Skipped, because %s"), redacted);
  if (context->n_skipped == 1)
    {
      context->first_skipped_line = line;
      context->first_skipped_reason = g_steal_pointer (&redacted);
    }
}

void
wg_read_context_skip_short_row (WgReadContext *context, guint n_cells, guint n_expected)
{
  g_autofree char *reason = g_strdup_printf (_ (WG_CELL_COUNT_ERROR), n_cells, n_expected);

  wg_read_context_skip_line (context, context->line_reader->line_number, reason);
}

void
wg_read_context_add_invalid_cells (WgReadContext *context, guint line, guint count, const char *reason)
{
  g_autofree char *redacted = NULL;

  context->n_invalid_cells += count;
  if (context->n_invalid_cell_notes == MAX_SKIP_NOTES)
    return;
  context->n_invalid_cell_notes++;
  redacted = wg_redact_paths (wg_span_from_text (reason));
  wg_notes_add (context->file->notes, line, _ ("A value is missing, because %s"), redacted);
}

void
wg_read_context_flush_invalid_cells (WgReadContext *context, WgBuilder *builder)
{
  if (builder->n_invalid_cells > 0)
    wg_read_context_add_invalid_cells (context, context->line_reader->line_number, builder->n_invalid_cells,
                                       builder->error_message);
  builder->n_invalid_cells = 0;
}

void
wg_read_context_skip_record (WgReadContext *context, WgBuilder *builder)
{
  builder->n_invalid_cells = 0;
  wg_builder_discard_record (builder);
  wg_read_context_skip_line (context, context->line_reader->line_number, builder->error_message);
}

void
wg_read_context_warn_if_truncated (WgReadContext *context)
{
  if (context->line_reader->is_truncated && context->last_skipped_line != context->line_reader->line_number)
    wg_notes_add (
        context->file->notes, context->line_reader->line_number,
        _ ("The last line has no line break. If the file is truncated, its last value is incomplete"));
}

static void
set_column_limit_error (WgReadContext *context)
{
  wg_read_context_set_error (context, WG_ERROR_LIMIT, _ ("A table has more than %u columns"), WG_MAX_COLUMNS);
}

gboolean
wg_read_context_check_counts (WgReadContext *context, guint64 n_records, guint n_metrics)
{
  if (n_records > WG_MAX_RECORDS)
    wg_read_context_set_error (context, WG_ERROR_LIMIT, _ ("A table has more than %u records"),
                               WG_MAX_RECORDS);
  else if (n_metrics > WG_MAX_COLUMNS)
    set_column_limit_error (context);
  else if (n_records * n_metrics > WG_MAX_VALUES)
    wg_read_context_set_error (context, WG_ERROR_LIMIT,
                               _ ("A table has more than %u values (records times metrics)"),
                               (guint) WG_MAX_VALUES);
  return context->error == NULL;
}

gboolean
wg_read_context_check_size (WgReadContext *context, const WgBuilder *builder)
{
  if (wg_builder_is_too_large (builder)
      && wg_read_context_check_counts (context, builder->n_records, builder->metrics->len))
    set_column_limit_error (context);
  return context->error == NULL;
}

gboolean
wg_read_context_check_header (WgReadContext *context, const WgRow *header)
{
  if (header->is_malformed && header->n_cells == WG_MAX_COLUMNS)
    set_column_limit_error (context);
  return context->error == NULL;
}

static void
remove_empty_run (WgReadContext *context)
{
  if (context->is_run_empty)
    g_ptr_array_set_size (context->file->commands, context->file->commands->len - 1);
}

void
wg_read_context_begin_run (WgReadContext *context, WgSpan command)
{
  GPtrArray *commands = context->file->commands;
  g_autofree char *redacted = wg_redact_paths (wg_span_trim (command));

  remove_empty_run (context);
  context->run_index = commands->len;
  context->is_run_empty = TRUE;
  g_ptr_array_add (commands, redacted[0] != '\0' ? (gpointer) wg_intern_text (redacted) : NULL);
}

void
wg_read_context_add_table (WgReadContext *context, WgTable *table)
{
  if (table->n_records == 0)
    {
      wg_table_unref (table);
      return;
    }
  if (context->file->commands->len == 0)
    wg_read_context_begin_run (context, WG_EMPTY_SPAN);
  table->run = context->run_index;
  context->is_run_empty &= context->run_index + 1 < context->file->commands->len;
  g_ptr_array_add (context->file->tables, table);
}

gboolean
wg_read_context_finish (WgReadContext *context, GError **error)
{
  g_autofree char *reason = context->first_skipped_reason;
  g_autoptr (GError) failure = context->error;
  WgFile *file = context->file;
  WgLineReader *line_reader = context->line_reader;
  GError *input_error = NULL;
  guint line = context->error_line;

  remove_empty_run (context);
  g_datalist_clear (&context->reader_data);
  /* An input error takes precedence, because it may have caused the error of the reader. */
  if (line_reader != NULL ? !wg_line_reader_finish (line_reader, &input_error)
                          : context->byte_stream != NULL
                                && !wg_byte_stream_check_unchanged (context->byte_stream, &input_error))
    {
      g_clear_error (&failure);
      failure = input_error;
      line = line_reader != NULL && line_reader->error != NULL ? line_reader->line_number + 1 : 0;
    }
  else if (failure == NULL && file->tables->len == 0 && context->n_skipped > 0)
    {
      wg_set_error (&failure, WG_ERROR_BAD_INPUT, _ ("No record can be read, because %s"), reason);
      line = context->first_skipped_line;
    }

  if (failure != NULL)
    {
      if (line > 0)
        g_propagate_prefixed_error (error, g_steal_pointer (&failure), "%s:%u: ", file->name, line);
      else
        g_propagate_prefixed_error (error, g_steal_pointer (&failure), "%s: ", file->name);
      return FALSE;
    }

  if (context->n_invalid_cells > context->n_invalid_cell_notes)
    wg_notes_add (file->notes, 0, _ ("In all, %u cells are not valid numbers, and their values are missing"),
                  context->n_invalid_cells);
  if (context->n_skipped > MAX_SKIP_NOTES)
    wg_notes_add (file->notes, 0, _ ("In all, %1$u records were skipped; the first %2$d are listed"),
                  context->n_skipped, MAX_SKIP_NOTES);
  if (file->tables->len == 0 && file->listings->len == 0 && file->notes->len == 0)
    wg_notes_add (file->notes, 0, _ ("The file contains no records"));
  return TRUE;
}
