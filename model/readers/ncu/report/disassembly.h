/* Obtains SASS text, which a report does not store, from NVIDIA's nvdisasm. */
#pragma once

#include <gio/gio.h>

#include "model/readers/ncu/report/cubin.h"

typedef struct WgNcuDisassembly WgNcuDisassembly;

/* Disassembles @functions (WgCubinFunction) with one process of @program per architecture. Sets @error for
 * the first process that fails, and returns the results of the others. */
WgNcuDisassembly *wg_ncu_disassemble (const char *program, const GPtrArray *functions,
                                      GCancellable *cancellable, GError **error);
void wg_ncu_disassembly_free (WgNcuDisassembly *disassembly);

/* Returns the instruction at @offset in @function, or NULL. Sets @address to the address that the targets of
 * branches use for it. */
const char *wg_ncu_disassembly_find (const WgNcuDisassembly *disassembly, const WgCubinFunction *function,
                                     guint offset, guint *address);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgNcuDisassembly, wg_ncu_disassembly_free)
