/* Profilers name files and directories after the host. An alias, "host-" and a 16-bit digest, replaces that
 * name, so that the files of two hosts stay distinct. Redacted names are interned. */
#pragma once

#include <glib.h>

/* Returns @file_name, with the alias if it is PyTorch's "HOST_PID.TIMESTAMP.pt.trace.json". */
const char *wg_redact_host_in_file_name (const char *file_name);
/* Returns @directory_name, or its alias if @file_name implies that it is a host name, as in rocprofv3's
 * "HOST/PID_results.db". @directory_name may be NULL. */
const char *wg_redact_host_in_directory_name (const char *directory_name, const char *file_name);
/* Returns the part of @file_name after its alias, or @file_name. */
const char *wg_skip_host_alias (const char *file_name);

gboolean wg_starts_with_host_alias (const char *name);
/* Returns the alias of @directory_name if it is in @aliases, otherwise @directory_name. */
const char *wg_find_host_alias (GHashTable *aliases, const char *directory_name);
