/* The selection of a WgState, and its history. */
#include "charts/core/run-selection.h"
#include "charts/core/scope.h"
#include "ui/session/session-state-private.h"

#define MAX_HISTORY_LENGTH 200

WgSelection *
wg_state_get_selection (WgState *self)
{
  return self->history->pdata[self->history_index];
}

void
wg_state_set_selection (WgState *self, WgSelection *selection)
{
  WgSelection *resolved_selection = wg_selection_remap_runs (selection, self->study, self->study);

  if (wg_selection_equal (resolved_selection, wg_state_get_selection (self)))
    {
      wg_selection_unref (resolved_selection);
      return;
    }
  g_ptr_array_set_size (self->history, self->history_index + 1);
  if (self->history->len == MAX_HISTORY_LENGTH)
    g_ptr_array_remove_index (self->history, 0);
  self->history_index = self->history->len;
  g_ptr_array_add (self->history, resolved_selection);
  wg_state_notify_change (self, FALSE);
}

void
wg_state_apply_predicate (WgState *self, WgPredicate *predicate, gboolean should_toggle)
{
  g_autoptr (WgSelection) selection = wg_selection_copy (wg_state_get_selection (self));
  const WgPredicate *old_predicate = wg_selection_find_predicate (selection, predicate->source);
  g_autoptr (WgPredicate) new_predicate = should_toggle || wg_predicate_equal (old_predicate, predicate)
                                              ? wg_predicate_toggle_terms (old_predicate, predicate)
                                              : wg_predicate_ref (predicate);

  wg_selection_remove_conflicts (selection, predicate->source);
  if (new_predicate->n_terms == 0)
    wg_selection_remove_predicate (selection, predicate->source);
  else
    wg_selection_set_predicate (selection, g_steal_pointer (&new_predicate));
  wg_state_set_selection (self, selection);
}

void
wg_state_remove_predicate (WgState *self, const char *selection_source)
{
  g_autoptr (WgSelection) selection = wg_selection_copy (wg_state_get_selection (self));

  wg_selection_remove_predicate (selection, selection_source);
  wg_state_set_selection (self, selection);
}

void
wg_state_clear_selection (WgState *self)
{
  g_autoptr (WgSelection) selection = wg_selection_new ();
  WgPredicate *run_predicate =
      wg_selection_find_predicate (wg_state_get_selection (self), WG_SELECTION_SOURCE_RUNS);

  if (run_predicate != NULL)
    wg_selection_set_predicate (selection, wg_predicate_ref (run_predicate));
  wg_state_set_selection (self, selection);
}

gboolean
wg_state_can_navigate_history (WgState *self, int offset)
{
  return self->history_index + offset < self->history->len;
}

void
wg_state_navigate_history (WgState *self, int offset)
{
  if (!wg_state_can_navigate_history (self, offset))
    return;
  self->history_index += offset;
  wg_state_notify_change (self, FALSE);
}
