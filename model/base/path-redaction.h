/* Redacts directory names from studies and charts, because users share them. */
#pragma once

#include "model/base/span.h"

/* Returns the part of @path after its last slash or backslash. */
WgSpan wg_path_get_basename (WgSpan path);

/* Returns @text as valid UTF-8, with every absolute path reduced to its last component and a home directory
 * to "~". */
char *wg_redact_paths (WgSpan text);
