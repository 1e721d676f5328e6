/* Edits the figures of a WgState. Each edit is one undo step. The figures have no inputs: they use the study
 * of the window. */
#pragma once

#include "charts/figure/figure-spec.h"
#include "ui/session/session-state.h"

/* Returns a figure that is one column wide and consists of @chart, which it takes. It has a name and an
 * output path that no figure of @state has. */
WgFigureSpec *wg_state_create_figure (WgState *state, const char *stem, WgChartSpec *chart);

/* Replaces the figure @name with @spec. Appends @spec if there is no such figure, and removes the figure if
 * @spec is NULL. See wg_state_set_figures () for @merge_key. */
void wg_state_replace_figure (WgState *state, const char *name, const WgFigureSpec *spec,
                              const char *merge_key);
