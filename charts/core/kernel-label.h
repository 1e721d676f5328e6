/* Shortens long kernel names for labels. Short names are unchanged. */
#pragma once

#include <glib.h>

/* Returns @name if it is short, else an interned copy without namespace qualifiers. */
const char *wg_abbreviate_name (const char *name);
/* Replaces the common prefix and suffix of @names with ellipses. */
void wg_elide_common_affixes (const char **const *names, guint n_names);
