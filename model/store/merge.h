/* Merges new files with the loaded ones when either was read from a saved study, and therefore has no path to
 * compare. */
#pragma once

#include "model/study/study.h"

/* The elements of @files from @first_new_index on are new and still mutable. A duplicate of a loaded file is
 * retained once, and a file that has grown replaces its older version. A file that has only the directory and
 * name of a loaded file, such as a repeated profile, becomes a separate run. @settings (nullable) belong to
 * the new files; their run keys are updated accordingly. */
void wg_merge_files (GPtrArray *files, guint first_new_index, WgSettings *settings);

/* Appends the entries of @added that are not yet in @settings. */
void wg_merge_settings (WgSettings *settings, const WgSettings *added);
