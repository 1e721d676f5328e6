/* Looks up the PTX and CUDA source files of result files, in their directory and its parent. */
#pragma once

#include "model/study/file.h"

/* Appends to @files the PTX and source files of the elements starting at index @first, which must be newly
 * read because notes are added to them. A source file replaces a skipped entry with the same location. */
void wg_add_associated_sources (GPtrArray *files, guint first, GCancellable *cancellable);

/* Reads @location as a source listing. No reader can detect source code by its content. */
WgFile *wg_read_source_file (GFile *location, GError **error);
gboolean wg_is_source_file_name (const char *name);
