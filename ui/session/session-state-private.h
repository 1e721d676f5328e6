#pragma once

#include "ui/session/session-state.h"

typedef struct
{
  WgStudy *study;
  WgSelection *selection;
  WgSettings *figures;
  guint reload_count;
} WgUndoEntry;

struct _WgState
{
  GObject parent;
  WgStudy *study;
  GPtrArray *history; /* WgSelection */
  guint history_index;
  WgSettings *layout;
  char *title;
  GFile *location;
  gboolean is_unsaved;
  WgRevision revision;
  WgSettings *figures;
  GPtrArray *undo_stack, *redo_stack; /* WgUndoEntry */
  const char *merge_key;              /* of the last edit, or NULL */
  WgAutosave *autosave;
  gboolean has_autosave_data; /* an update was scheduled after the database was last cleared */
  guint autosave_source_id, n_pending_autosaves; /* pending: started but not finished */
  GCancellable *rebuild_cancellable;
};

/* Schedules an autosave, and emits "changed", after "study-changed" if @has_study_changed. */
void wg_state_notify_change (WgState *self, gboolean has_study_changed);
void wg_state_schedule_autosave (WgState *self);
void wg_state_clear_autosave (WgState *self);
void wg_undo_entry_free (gpointer data);
