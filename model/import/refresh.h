/* Compares a saved study with its inputs that lie under its directory, and reads the changed ones again. */
#pragma once

#include "model/base/progress.h"
#include "model/study/study.h"

/* Each array holds GFiles. */
typedef struct
{
  GPtrArray *modified, *added, *deleted;
} WgInputChanges;

/* Returns NULL if nothing changed. A study whose inputs are all absent is unchanged, because it was moved
 * without them. This reads the unknown files of the input directories, so it blocks. @progress may be NULL.
 */
WgInputChanges *wg_study_find_input_changes (const WgStudy *study, WgProgress *progress);
void wg_input_changes_free (WgInputChanges *changes);
/* Returns a sentence such as "The inputs have changed: 1 modified (a.csv), 2 new (b.csv, …)". */
char *wg_input_changes_to_text (const WgInputChanges *changes);

/* Returns @study with the current state of its inputs, and with its settings. */
WgStudy *wg_study_refresh (WgStudy *study, WgProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgInputChanges, wg_input_changes_free)
