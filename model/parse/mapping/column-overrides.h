/* Assigns the user's column overrides (see column-mapping.h) to files. Overrides after "file=PATH" apply only
 * to that file; those before the first such entry apply to all files. */
#pragma once

#include <gio/gio.h>

#define WG_COLUMN_OVERRIDE_FILE_PREFIX "file="

/* Returns the overrides for @location, or NULL if it has neither overrides nor a section. If it has several
 * sections, only the last applies. */
GStrv wg_column_overrides_get_for_file (const char *const *all_overrides, GFile *location);
/* Appends a section with @overrides for @location to @all_overrides. */
void wg_column_overrides_add_file (GStrvBuilder *all_overrides, GFile *location,
                                   const char *const *overrides);

/* Returns the file if @override is a "file=PATH" section header, or NULL. */
GFile *wg_column_override_get_file (const char *override);
