/* Runs an external program. */
#pragma once

#include "model/base/progress.h"

/* Returns the path of the program @name, or NULL if it is not on the PATH or @progress forbids running it. */
char *wg_subprocess_find_program (const char *name, const WgProgress *progress);

/* Runs @argv without a shell and with empty standard input, blocks until it exits, and returns its standard
 * output. Kills it after @timeout_ms (G_IO_ERROR_TIMED_OUT) or when @cancellable is cancelled
 * (G_IO_ERROR_CANCELLED). If it fails, the message of @error ends with the last line of its standard error.
 */
GBytes *wg_subprocess_run (const char *const *argv, guint timeout_ms, GCancellable *cancellable,
                           GError **error);
