/* Locates the instructions of a report in its SASS, PTX and source code. */
#pragma once

#include "model/parse/read-context.h"
#include "model/readers/ncu/report/modules.h"

#define WG_NCU_N_ACCESS_MASKS 3

typedef struct
{
  const WgCubinFunction *function;
  guint offset;
  guint access_masks[WG_NCU_N_ACCESS_MASKS]; /* address space, operation and size of a memory access */
} WgNcuInstruction;

/* Adds the listings to the file, and the dimensions of @instructions (WgNcuInstruction) to @table. @key has
 * the instruction index of each record. */
void wg_ncu_locate_instructions (WgReadContext *context, const WgNcuModules *modules,
                                 const GArray *instructions, WgTable *table, WgKey key);
