/* The partitions that the visible charts of one window display, for the sidebar and the status line. */
#pragma once

#include "ui/session/session-state.h"

/* Records the scopes of @chart as those of @view, or removes them if @chart is NULL. Emits "scopes-changed"
 * on
 * @state if they differ from the previous ones. */
void wg_state_set_displayed_scopes (WgState *state, gconstpointer view, const WgChart *chart);

/* Returns the WgChartScope elements of all visible charts that query tables of @table_flags. They are valid
 * until the scopes change. */
GPtrArray *wg_state_list_displayed_scopes (WgState *state, WgTableFlags table_flags);

/* Returns the values of @dimension that any visible chart displays, or NULL if none of them queries tables of
 * @table_flags. */
WgTuples *wg_state_list_displayed_values (WgState *state, const char *dimension, WgTableFlags table_flags);
