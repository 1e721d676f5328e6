/* Loads files, directories and saved studies into a study. */
#pragma once

#include "model/import/load-request.h"
#include "model/study/study.h"

/* Returns a study with the files of @base, which may be NULL, and those of @request. A file that is already
 * in @base is reloaded with its previous column overrides, unless @request has overrides for it. An
 * unreadable file in a directory is listed as skipped, as is an explicit file without results whose directory
 * contains loaded results. Any other failure returns NULL. */
WgStudy *wg_study_load (const WgStudy *base, const WgLoadRequest *request, GError **error);

/* Returns the column overrides used to read the files of @study that have a location, with one section per
 * file. */
GStrv wg_study_list_column_overrides (const WgStudy *study);

/* Returns TRUE if @file is a CSV campaign that can be read again with different overrides. */
gboolean wg_file_is_mappable (const WgFile *file);

/* Returns the directory of the sample study, which is compiled in as a resource. */
GFile *wg_sample_get_location (void);
