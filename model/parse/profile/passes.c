#include "model/parse/profile/passes.h"

#include <glib/gi18n.h>

typedef struct
{
  guint index;
  WgBannerState banner_state; /* at the last table of the run */
  GHashTable *metric_names;   /* set of interned lowercase names */
  /* The table that contains the durations of the latest execution of the run. */
  const WgTableFormat *duration_format;
  guint duration_table_index, duration_header_line;
} Run;

struct WgPassTracker
{
  WgReadContext *context;
  GHashTable *runs_by_command; /* interned command → its latest Run */
};

static void
free_run (gpointer data)
{
  g_hash_table_unref (((Run *) data)->metric_names);
  g_free (data);
}

WgPassTracker *
wg_pass_tracker_new (WgReadContext *context)
{
  return g_memdup2 (&(WgPassTracker){ context, g_hash_table_new_full (NULL, NULL, NULL, free_run) },
                    sizeof (WgPassTracker));
}

void
wg_pass_tracker_free (WgPassTracker *tracker)
{
  g_hash_table_unref (tracker->runs_by_command);
  g_free (tracker);
}

/* Metric names that differ only in letter case are merged when the study is built, so they are compared in
 * lowercase. */
static gpointer
get_folded_metric_name (const WgTable *table, guint column)
{
  g_autofree char *folded = g_ascii_strdown (wg_table_get_column (table, column)->metric.name, -1);

  return (gpointer) wg_intern_text (folded);
}

static gboolean
has_duplicate_metric (const Run *run, const WgTable *table)
{
  for (guint i = 0; i < table->columns->len; i++)
    {
      const char *name = get_folded_metric_name (table, i);

      if (!g_str_equal (name, "launches") && g_hash_table_contains (run->metric_names, name))
        return TRUE;
    }
  return FALSE;
}

static Run *
begin_run (WgPassTracker *tracker, const char *command)
{
  Run *run = g_new0 (Run, 1);

  wg_read_context_begin_run (tracker->context, command != NULL ? wg_span_from_text (command) : WG_EMPTY_SPAN);
  run->index = tracker->context->run_index;
  run->metric_names = g_hash_table_new (NULL, NULL);
  g_hash_table_insert (tracker->runs_by_command, (gpointer) command, run);
  return run;
}

/* Two reports of one execution contain the same durations, so one is discarded. A trace replaces a summary,
 * because it has more detail. */
static void
discard_redundant_summary (WgPassTracker *tracker, Run *run, WgTable *table, const WgTableFormat *format,
                           guint header_line)
{
  WgFile *file = tracker->context->file;
  WgTable **stored_table = (WgTable **) &file->tables->pdata[run->duration_table_index];

  if (format->row_kind == WG_ROW_KIND_LAUNCH)
    {
      WgTable *summary = *stored_table;
      guint summary_line = run->duration_header_line;

      table->run = summary->run;
      table->is_replay = summary->is_replay;
      *stored_table = table;
      file->format = format->name;
      run->duration_format = format;
      run->duration_header_line = header_line;
      table = summary;
      header_line = summary_line;
    }
  wg_notes_add (file->notes, header_line,
                _ ("This summary is ignored, because the table at line %u contains the same launches"),
                run->duration_header_line);
  wg_table_unref (table);
}

void
wg_pass_tracker_add_table (WgPassTracker *tracker, WgTable *table, const WgTableFormat *format,
                           const WgBannerState *banner_state, guint header_line)
{
  WgReadContext *context = tracker->context;
  Run *run = g_hash_table_lookup (tracker->runs_by_command, banner_state->command);
  gboolean is_same_execution = run != NULL && run->banner_state.execution_id == banner_state->execution_id;
  gboolean has_durations = wg_table_find_column (table, WG_METRIC_DURATION) != NULL;

  if (is_same_execution && run->banner_state.device != banner_state->device)
    g_hash_table_remove_all (run->metric_names);
  else if (is_same_execution && has_durations && run->duration_format != NULL
           && run->duration_format != format
           && (format->row_kind == WG_ROW_KIND_SUMMARY
               || run->duration_format->row_kind == WG_ROW_KIND_SUMMARY))
    {
      discard_redundant_summary (tracker, run, table, format, header_line);
      return;
    }
  else if (run == NULL || has_duplicate_metric (run, table))
    run = begin_run (tracker, banner_state->command);

  table->is_replay = g_hash_table_size (run->metric_names) > 0;
  for (guint i = 0; i < table->columns->len; i++)
    g_hash_table_add (run->metric_names, get_folded_metric_name (table, i));
  if (has_durations || !is_same_execution)
    {
      run->duration_format = has_durations ? format : NULL;
      run->duration_table_index = context->file->tables->len;
      run->duration_header_line = header_line;
    }
  run->banner_state = *banner_state;
  if (context->file->tables->len == 0)
    context->file->format = format->name;
  context->run_index = run->index;
  wg_read_context_add_table (context, table);
}
