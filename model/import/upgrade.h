/* Applies the current metric definitions and outcome classes to the files of a saved study. */
#pragma once

#include "model/study/file.h"

/* Updates @files from index @first on, which were read from a study of @format_version and are not shared
 * yet. @column_overrides, which may be NULL, classify unknown outcome labels. */
void wg_upgrade_saved_files (GPtrArray *files, guint first, guint format_version,
                             const char *const *column_overrides);
