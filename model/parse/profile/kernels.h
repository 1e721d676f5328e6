/* Normalizes the kernel tables of all profilers to the same columns. */
#pragma once

#include "model/parse/profile/header.h"

void wg_normalize_kernel_table (WgTable *table, const WgHeaderMatch *match, WgValue device);

/* Returns TRUE if @table summarizes runtime API calls. Such a summary can have the same header as a kernel
 * summary. */
gboolean wg_table_has_api_calls (const WgTable *table);

/* Returns TRUE if @table has a symbol that is not a memory copy. */
gboolean wg_table_has_kernels (const WgTable *table);
