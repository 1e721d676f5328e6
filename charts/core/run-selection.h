/* Keeps the run selection valid when files are added or removed and runs are renamed. */
#pragma once

#include "model/data/selection.h"
#include "model/study/study.h"

/* Returns @selection remapped from @old_study to @new_study: renamed runs stay selected, and removed runs are
 * dropped. If no timing run is selected and all have the same format and table kinds, selects the first,
 * unless they are displayed side by side. */
WgSelection *wg_selection_remap_runs (const WgSelection *selection, const WgStudy *old_study,
                                      const WgStudy *new_study);

/* Returns a copy of @selection that selects another timing run if it displays only @baseline, so that there
 * is a run to compare. */
WgSelection *wg_selection_select_non_baseline_run (const WgSelection *selection, const WgStudy *study,
                                                   const WgRun *baseline);
