/* Lists the outcome labels of a CSV campaign, so that the user can classify them. */
#pragma once

#include "model/base/progress.h"
#include "model/data/value.h"

/* Returns the labels, interned and sorted. Reads the entire file, because a rare outcome may not occur in the
 * first rows. */
GPtrArray *wg_list_outcome_labels (GFile *location, const char *const *overrides, WgProgress *progress,
                                   GError **error);
