/* Reads a saved study. The file is untrusted, so only ordinary tables are read, and every value is
 * validated. */
#pragma once

#include "model/base/progress.h"
#include "model/study/study.h"

/* Appends the files of the study at @location to @files and its settings to @settings. On failure, both are
 * unchanged. Error messages start with the file name. */
gboolean wg_read_study (GFile *location, GPtrArray *files, WgSettings *settings, WgProgress *progress,
                        GError **error);
