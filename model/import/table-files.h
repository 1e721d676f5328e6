/* The column mapping of a table file in any supported syntax. These functions block. */
#pragma once

#include "model/parse/mapping/column-mapping.h"

/* Returns the mapping of the first table in @location. @overrides and @progress may be NULL. Fails with
 * WG_ERROR_UNKNOWN_FORMAT if the file has no table with a header. */
WgColumnMapping *wg_read_column_mapping (GFile *location, const char *const *overrides, WgProgress *progress,
                                         GError **error);

/* Adds the overrides of @mapping to @all_overrides for the first GFile in @locations, from which @mapping was
 * read, and for each other that has the same header. */
void wg_column_mapping_apply_to_files (const WgColumnMapping *mapping, const GPtrArray *locations,
                                       GStrvBuilder *all_overrides);
