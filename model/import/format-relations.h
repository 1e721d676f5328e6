/* The registry of relations between formats. They are listed by format, because one reader can produce both a
 * detailed format and its summary. */
#pragma once

#include "model/study/file.h"

/* Sets the relations of the elements of @files from index @first, which must not be in a study yet. */
void wg_set_format_relations (GPtrArray *files, guint first);

/* Returns the file whose content a reader would read in place of @location, or NULL. */
GFile *wg_find_substitute_file (GFile *location);
