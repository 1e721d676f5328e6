/* Keeps the working database of a WgState up to date, for crash recovery and SQL. */
#include "ui/session/session-state-private.h"

/* Autosave starts this long after a change, so that it does not delay the queries of a click. */
#define AUTOSAVE_DELAY_MS 400

static void
on_autosave_finished (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (WgState) self = data;
  g_autoptr (GError) error = NULL;
  gboolean is_written = wg_autosave_update_finish (result, &error);

  self->n_pending_autosaves--;
  if (self->autosave != NULL
      && (!is_written || (self->n_pending_autosaves == 0 && self->autosave_source_id == 0)))
    g_signal_emit_by_name (self, "autosaved", error);
}

static void
start_autosave (gpointer data)
{
  WgState *self = data;
  g_autoptr (WgSettings) settings = wg_state_collect_settings (self);

  g_clear_handle_id (&self->autosave_source_id, g_source_remove);
  self->has_autosave_data = TRUE;
  self->n_pending_autosaves++;
  wg_autosave_update_async (self->autosave, self->study, settings, self->title, self->is_unsaved,
                            on_autosave_finished, g_object_ref (self));
}

/* A study without unsaved changes has nothing to recover, so it is not written. */
void
wg_state_schedule_autosave (WgState *self)
{
  if (self->autosave_source_id != 0 || !self->is_unsaved || self->autosave == NULL)
    return;
  self->has_autosave_data = TRUE;
  self->autosave_source_id = g_timeout_add_once (AUTOSAVE_DELAY_MS, start_autosave, self);
}

void
wg_state_clear_autosave (WgState *self)
{
  g_clear_handle_id (&self->autosave_source_id, g_source_remove);
  if (!self->has_autosave_data || self->autosave == NULL)
    return;
  self->has_autosave_data = FALSE;
  self->n_pending_autosaves++;
  wg_autosave_clear_async (self->autosave, on_autosave_finished, g_object_ref (self));
}

void
wg_state_query_async (WgState *self, const char *sql, guint max_rows, GCancellable *cancellable,
                      GAsyncReadyCallback callback, gpointer data)
{
  start_autosave (self);
  wg_autosave_query_async (self->autosave, sql, max_rows, cancellable, callback, data);
}
