/* Changes to the study and the figures of a WgState, with undo and redo. */
#include "charts/core/run-selection.h"
#include "ui/session/session-state-private.h"

#define LARGE_STUDY_THRESHOLD 100000
#define TABLE_OVERHEAD_RECORDS 500
#define METRIC_OVERHEAD_RECORDS 100
#define MAX_UNDO_LENGTH 100

void
wg_undo_entry_free (gpointer data)
{
  WgUndoEntry *entry = data;

  wg_study_unref (entry->study);
  wg_selection_unref (entry->selection);
  wg_settings_free (entry->figures);
  g_free (entry);
}

static void
replace_study (WgState *self, WgStudy *study, gboolean is_user_edit)
{
  g_autoptr (WgStudy) previous_study = self->study;

  self->study = wg_study_ref (study);
  self->is_unsaved |= is_user_edit || self->location != NULL;
  self->revision.edit_count += is_user_edit;
  self->revision.reload_count += !is_user_edit;
  for (guint i = 0; i < self->history->len; i++)
    {
      g_autoptr (WgSelection) previous_selection = self->history->pdata[i];

      self->history->pdata[i] = wg_selection_remap_runs (previous_selection, previous_study, study);
    }
  wg_state_notify_change (self, TRUE);
}

static void
push_snapshot (WgState *self, GPtrArray *stack)
{
  WgUndoEntry entry = { wg_study_ref (self->study), wg_selection_ref (wg_state_get_selection (self)),
                        wg_settings_copy (self->figures), self->revision.reload_count };

  g_ptr_array_add (stack, g_memdup2 (&entry, sizeof entry));
  if (stack->len > MAX_UNDO_LENGTH)
    g_ptr_array_remove_index (stack, 0);
}

static void
begin_edit (WgState *self, const char *merge_key)
{
  if (merge_key == NULL || merge_key != self->merge_key)
    push_snapshot (self, self->undo_stack);
  g_ptr_array_set_size (self->redo_stack, 0);
  self->merge_key = merge_key;
}

void
wg_state_update_study (WgState *self, WgStudy *study, gboolean is_user_edit)
{
  if (is_user_edit)
    begin_edit (self, NULL);
  replace_study (self, study, is_user_edit);
}

const WgSettings *
wg_state_get_figures (WgState *self)
{
  return self->figures;
}

static void
replace_figures (WgState *self, const WgSettings *figures)
{
  G_GNUC_UNUSED g_autoptr (WgSettings) previous_figures = self->figures;

  self->figures = wg_settings_copy (figures);
  self->is_unsaved = TRUE;
  self->revision.edit_count++;
  g_signal_emit_by_name (self, "figures-changed");
  wg_state_notify_change (self, FALSE);
}

void
wg_state_set_figures (WgState *self, const WgSettings *figures, const char *merge_key)
{
  begin_edit (self, merge_key);
  replace_figures (self, figures);
}

gboolean
wg_state_can_undo (WgState *self)
{
  return self->undo_stack->len > 0;
}

gboolean
wg_state_can_redo (WgState *self)
{
  return self->redo_stack->len > 0;
}

static gboolean
restore_snapshot (WgState *self, GPtrArray *source_stack, GPtrArray *opposite_stack)
{
  WgUndoEntry *entry = g_ptr_array_steal_index (source_stack, source_stack->len - 1);
  gboolean is_outdated = entry->reload_count != self->revision.reload_count;

  push_snapshot (self, opposite_stack);
  self->merge_key = NULL;
  if (entry->study != self->study)
    {
      replace_study (self, entry->study, TRUE);
      wg_state_set_selection (self, entry->selection);
    }
  replace_figures (self, entry->figures);
  wg_undo_entry_free (entry);
  return is_outdated;
}

gboolean
wg_state_undo (WgState *self)
{
  return restore_snapshot (self, self->undo_stack, self->redo_stack);
}

gboolean
wg_state_redo (WgState *self)
{
  return restore_snapshot (self, self->redo_stack, self->undo_stack);
}

gboolean
wg_study_is_large (const WgStudy *study)
{
  guint64 weighted_record_count = (guint64) study->metrics->len * METRIC_OVERHEAD_RECORDS;

  for (guint i = 0; i < study->tables->len; i++)
    weighted_record_count += wg_study_get_table (study, i)->n_records + TABLE_OVERHEAD_RECORDS;
  return weighted_record_count > LARGE_STUDY_THRESHOLD;
}

typedef struct
{
  WgStudy *base_study;
  WgSetting setting;
} RebuildTask;

static void
rebuild_study_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const RebuildTask *rebuild_task = data;

  g_task_return_pointer (task,
                         wg_study_copy_with_setting (rebuild_task->base_study, rebuild_task->setting.section,
                                                     rebuild_task->setting.name, rebuild_task->setting.value),
                         (GDestroyNotify) wg_study_unref);
}

static void
on_study_rebuilt (GObject *source, GAsyncResult *result, gpointer data)
{
  WgState *self = WG_STATE (source);
  g_autofree RebuildTask *rebuild_task = data;
  g_autoptr (WgStudy) base_study = rebuild_task->base_study;
  g_autoptr (WgStudy) study = g_task_propagate_pointer (G_TASK (result), NULL);

  /* The task was cancelled because another study was opened. */
  if (study == NULL)
    return;
  if (base_study == self->study)
    wg_state_update_study (self, study, TRUE);
  else
    wg_state_set_setting (self, rebuild_task->setting.section, rebuild_task->setting.name,
                          rebuild_task->setting.value);
}

void
wg_state_set_setting (WgState *self, const char *section, const char *name, const char *value)
{
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (GTask) task = NULL;
  RebuildTask *rebuild_task;

  if (!wg_study_is_large (self->study))
    {
      wg_state_update_study (self, study = wg_study_copy_with_setting (self->study, section, name, value),
                             TRUE);
      return;
    }
  rebuild_task = g_memdup2 (
      &(RebuildTask){ wg_study_ref (self->study),
                      { wg_intern_text (section), wg_intern_text (name), wg_intern_text (value) } },
      sizeof *rebuild_task);
  task = g_task_new (self, self->rebuild_cancellable, on_study_rebuilt, rebuild_task);
  g_task_set_task_data (task, rebuild_task, NULL);
  g_task_run_in_thread (task, rebuild_study_in_thread);
}
