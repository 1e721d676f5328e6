/* Protects the file that a saved study replaces. */
#pragma once

#include "model/study/study.h"

/* Fails with WG_ERROR_USAGE unless @target is absent, empty, or a study of a known format version. A study
 * with WG_SETTING_SAVED_IN_WINDOW is replaced only by another such @study. */
gboolean wg_check_save_target (const WgStudy *study, GFile *target, GError **error);

/* Removes the rollback journal and the write-ahead log of the database @path, which SQLite would otherwise
 * apply to the file that replaces it. Fails if another program is using them. A WgWriteFileFunc. */
gboolean wg_remove_journal_files (const char *path, gpointer unused, GError **error);
