/* Identifies, by their content, the files that describe one execution of a program. */
#pragma once

#include "model/study/file.h"

/* Returns TRUE if the format of @report has exports, @export has one of those formats, and all its additive
 * values equal those of @report within their rounding. */
gboolean wg_file_is_export_of (const WgFile *export, const WgFile *report);

/* If @file has only metrics of lines, returns the element of @files that has the launches of its kernels: the
 * only candidate in its directory, or else the one with the most similar name. Otherwise returns NULL. */
WgFile *wg_find_launch_file (const GPtrArray *files, const WgFile *file);
