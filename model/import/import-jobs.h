/* Reads the files and directories of one load request in parallel. */
#pragma once

#include "model/import/load-request.h"

/* Appends one WgFile per input file to @files. @request must contain no saved study. @previous_overrides,
 * which may be NULL, are the column overrides for files that have none in @request. */
gboolean wg_read_requested_files (const WgLoadRequest *request, const char *const *previous_overrides,
                                  GPtrArray *files, GError **error);
