/* Saved studies: one SQLite file each, as described in docs/studies.md. wg_study_load () opens them. */
#pragma once

#include "model/base/progress.h"
#include "model/study/study.h"

#define WG_STUDY_SUFFIX ".warpglass"
/* In the section WG_SETTING_STUDY. Marks a study that an import cannot recreate. */
#define WG_SETTING_SAVED_IN_WINDOW "saved-in-window"

/* Writes @study to @target atomically and durably: see atomic-write.h. This blocks, so the window calls it on
 * a worker thread. @progress may be NULL. See save-target.h for the files that it replaces. */
gboolean wg_study_save (const WgStudy *study, GFile *target, WgProgress *progress, GError **error);

/* Like wg_study_save (), with the @version check of wg_replace_file_atomically (). */
gboolean wg_study_save_if_unchanged (const WgStudy *study, GFile *target, char **version,
                                     WgProgress *progress, GError **error);

/* Checks only the file header, so it also returns TRUE for a study that is corrupt or has a newer format. */
gboolean wg_location_is_study (GFile *location);
