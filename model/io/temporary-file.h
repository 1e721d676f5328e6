/* The hidden file to which a save or export is written before it is renamed to its target. A lock file next
 * to it distinguishes a file in use from one left by a killed process. */
#pragma once

#include "model/io/file-lock.h"

typedef struct
{
  char *path; /* the file is not created by wg_temporary_file_new () */
  /* private */
  WgFileLock *lock;
} WgTemporaryFile;

/* Also removes the abandoned temporary files in @directory. */
WgTemporaryFile *wg_temporary_file_new (const char *directory);
/* Deletes the temporary file, unless it was renamed. */
void wg_temporary_file_free (WgTemporaryFile *temporary_file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgTemporaryFile, wg_temporary_file_free)
