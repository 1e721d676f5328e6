/* Classifies the outcomes in the tables of a saved study again. The upgrade functions apply to study
 * format 1; any field of their @table may be absent. */
#pragma once

#include "model/data/table.h"

/* Classifies each label whose verdict is unknown, with the user's @overrides, which may be NULL. */
void wg_injections_classify_unknown_outcomes (WgTable *table, const char *const *overrides);

/* Format 1 gave an unknown label the verdict "other", and did not mark unrecorded injections. */
void wg_injections_upgrade_table (WgTable *table);
/* Format 1 took crashes and IGSDC for SDCs. */
void wg_gsepm_upgrade_table (WgTable *table);
/* Format 1 took a fault that was never read for inactive. */
void wg_sass_results_upgrade_table (WgTable *table);
