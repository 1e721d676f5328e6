/* Titles and helper functions for the GFile locations that the window opens. */
#pragma once

#include <gio/gio.h>

/* Returns the name of @location without WG_STUDY_SUFFIX. */
char *wg_location_get_title (GFile *location);
/* Returns the title of a study opened from @locations. */
char *wg_locations_get_title (const GPtrArray *locations);

/* Returns a new array of GFile that contains @first, or is empty if @first is NULL. */
GPtrArray *wg_locations_new (GFile *first);
gboolean wg_location_is_sample (GFile *location);

/* Appends @suffix to *@location if it is missing. Fails if the resulting file exists, because the user has
 * not confirmed overwriting it. */
gboolean wg_location_ensure_suffix (GFile **location, const char *suffix, GError **error);
