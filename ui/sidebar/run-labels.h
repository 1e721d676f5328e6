#pragma once

#include "model/study/study.h"

/* Returns the interned names of the campaigns of @study, or else of its other runs. Long names lack the words
 * that all of their directories, or all of their file names, share. */
GPtrArray *wg_study_list_short_run_names (const WgStudy *study, gboolean is_campaign);
