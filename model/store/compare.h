/* Data equality of files and studies, independent of their dictionary encoding. */
#pragma once

#include "model/study/study.h"

/* Compares formats, tables, listings and commands; ignores names, locations and notes. */
gboolean wg_file_has_same_data (const WgFile *a, const WgFile *b);

/* Returns TRUE if the records of @file are the leading records of @other, as in a copy or in an older version
 * of a file that has grown. The last record of an older version may have been incomplete. */
gboolean wg_file_is_prefix_of (const WgFile *file, const WgFile *other);
/* Returns TRUE if @a and @b have equal records, even if their formats differ. */
gboolean wg_file_has_same_records (const WgFile *a, const WgFile *b);
/* Returns a hash of the record counts and of a sample of the records of @file. */
guint64 wg_file_hash_records (const WgFile *file);

/* Returns TRUE if @a and @b have identical WgFile pointers and equal derived tables, so that only their
 * settings can differ. */
gboolean wg_study_has_same_data (const WgStudy *a, const WgStudy *b);
