/* The source files and PTX texts to which the line tables of a report refer. */
#pragma once

#include "model/readers/ncu/report/modules.h"
#include "model/study/file.h"

typedef struct WgNcuCodeFiles WgNcuCodeFiles;

typedef struct
{
  WgSourcePosition source;    /* for inlined code, the innermost position outside the libraries */
  WgSourcePosition inlined;   /* the position inside the inlined library function */
  WgSourcePosition call_site; /* the outermost call of inlined code */
  const WgListing *ptx;       /* NULL if the instruction has no PTX line */
  guint ptx_line;
  gboolean is_library; /* @source is in a library, and its caller is unknown */
} WgNcuCodeLocation;

WgNcuCodeFiles *wg_ncu_code_files_new (WgFile *file, const WgNcuModules *modules);
void wg_ncu_code_files_free (WgNcuCodeFiles *files);

/* Returns the location of the instruction at @offset in @function. Adds the files that it refers to to the
 * listings of the WgFile or, if they were not imported, to its missing sources. */
WgNcuCodeLocation wg_ncu_code_files_locate (WgNcuCodeFiles *files, const WgCubinFunction *function,
                                            guint offset);

/* Returns an unused listing name that consists of the name of the report and @extension. */
const char *wg_ncu_code_files_reserve_name (WgNcuCodeFiles *files, const char *extension);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgNcuCodeFiles, wg_ncu_code_files_free)
