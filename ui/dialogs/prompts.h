/* Prompts for the run names and kernel aliases that are stored in a study. */
#pragma once

#include "ui/session/session-state.h"

/* Prompts for an alias of the kernel that wg_selection_get_kernel () returns. */
void wg_prompt_for_alias (gpointer owner, WgState *state);
void wg_prompt_for_run_name (gpointer owner, WgState *state, const WgRun *run);

/* Returns the selected kernel or template, or WG_VALUE_MISSING unless exactly one is selected. */
WgValue wg_selection_get_kernel (const WgSelection *selection);
