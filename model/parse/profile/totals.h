/* Applies the rule of total-rows.h to a profiler's table. */
#pragma once

#include "model/parse/profile/header.h"

/* Takes ownership of @table and returns it without the total rows that a user has added. */
WgTable *wg_profile_remove_totals (WgReadContext *context, WgTable *table, const WgHeaderMatch *match);
