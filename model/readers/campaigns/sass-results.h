/* Reads the results table that is common to NVBitFI and its predecessor SASSIFI. */
#pragma once

#include "model/readers/campaigns/injections.h"
#include "model/readers/campaigns/sass-names.h"

/* The text of the cells of one result row. Absent cells are empty. */
typedef struct
{
  WgSpan kernel, launch, pc, opcode, thread, seconds, code;
  int bit;               /* -1 if unknown */
  gboolean is_multi_bit; /* more than one bit was flipped */
  const char *direction; /* may be NULL */
} WgSassRun;

/* Parses @line into @run. Returns FALSE if it is not a result row. */
typedef gboolean (*WgSassParseFunc) (WgSpan line, WgSassRun *run);

void wg_read_sass_results (WgReadContext *context, WgSassTool tool, WgSassParseFunc parse_run);
