/* Assigns the tables of a file to runs. Passes of one command that measure different metrics form one run; a
 * repeated metric begins a new run. */
#pragma once

#include "model/parse/profile/profiler-format.h"

typedef struct WgPassTracker WgPassTracker;

WgPassTracker *wg_pass_tracker_new (WgReadContext *context);
void wg_pass_tracker_free (WgPassTracker *tracker);

/* Takes ownership of @table, which must not be empty, and adds it to the file. @header_line is the line
 * number of its header. */
void wg_pass_tracker_add_table (WgPassTracker *tracker, WgTable *table, const WgTableFormat *format,
                                const WgBannerState *banner_state, guint header_line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgPassTracker, wg_pass_tracker_free)
