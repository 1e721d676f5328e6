/* The inputs of one load. */
#pragma once

#include "model/base/progress.h"

typedef struct
{
  GPtrArray *locations;                /* GFile: files, directories, archives or saved studies */
  const char *const *column_overrides; /* column overrides for CSV campaigns; may be NULL */
  WgProgress *progress;                /* may be NULL */
  GPtrArray *unmapped_files; /* if not NULL, receives each GFile that was not read because its columns are
                                unmapped */
} WgLoadRequest;
