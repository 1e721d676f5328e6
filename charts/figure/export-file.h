/* Writes an export without overwriting the user's data. */
#pragma once

#include "charts/figure/figure.h"

/* The existing files that an export may replace, in addition to an empty file. */
typedef enum
{
  WG_OVERWRITE_OWN_FIGURES, /* only a figure that Warpglass wrote; for a target that a figure file names */
  WG_OVERWRITE_EXPORTS, /* an earlier export, or an image of the same format outside the input directories */
  WG_OVERWRITE_CONFIRMED, /* any file of the same format, because the user has agreed */
} WgOverwritePolicy;

/* Writes @contents, which have @format, to @target atomically. Fails with WG_ERROR_USAGE if @policy does not
 * allow replacing @target, or if it is an input file of @study. */
gboolean wg_write_export_file (const WgStudy *study, GFile *target, GBytes *contents, WgExportFormat format,
                               WgOverwritePolicy policy, GError **error);
/* Calls wg_replace_file_atomically () with a writer for @contents. */
gboolean wg_replace_file_contents (GFile *target, GBytes *contents, char **version, GError **error);

/* Returns @study without @target, if that is an unmodified earlier export that was found in an input
 * directory. It would otherwise be counted as data by the export that replaces it. */
WgStudy *wg_study_exclude_previous_export (WgStudy *study, GFile *target);
