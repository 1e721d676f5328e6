/* The trailing directories of the input files, from which run names and parameters are derived. */
#pragma once

#include "model/study/study.h"

/* Returns a table from each WgFile of @study that has records to its interned directory path, such as
 * "simulator/bfs/base". A path starts at the common directory of the files, or higher if the path pattern of
 * @study requires that. It never includes the home directory or a component with the user or host name. */
GHashTable *wg_study_list_directory_paths (const WgStudy *study);

/* Returns the set of the host aliases that are directory names of @files: see host-names.h. */
GHashTable *wg_list_host_aliases (const GPtrArray *files);
/* Replaces each directory name of @files for which another file has the host alias. */
void wg_propagate_host_aliases (GPtrArray *files);

/* Returns the directory path and the name of @file, which must have records. */
char *wg_study_build_file_path (const WgStudy *study, const WgFile *file);

/* Returns @name without its extension and compression suffix. */
char *wg_file_name_get_stem (const char *name);
