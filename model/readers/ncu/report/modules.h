/* The modules of a report: their code, the addresses at which it is loaded, and the imported source files. */
#pragma once

#include "model/parse/protobuf.h"
#include "model/readers/ncu/report/cubin.h"

typedef struct WgNcuModules WgNcuModules;

/* The addresses of a loaded function. */
typedef struct
{
  guint32 process_id;
  guint64 start;
  const WgCubinFunction *function;
} WgNcuMapping;

WgNcuModules *wg_ncu_modules_new (void);
void wg_ncu_modules_free (WgNcuModules *modules);

/* Adds @module, or merges it with the earlier module of the same ID. Returns FALSE if its cubin is invalid.
 */
gboolean wg_ncu_modules_read (WgNcuModules *modules, guint32 process_id, WgProtobufMessage module,
                              GError **error);

/* Records that the function @symbol_name of @module, a message that has only an ID, is loaded at @address. */
void wg_ncu_modules_load_function (WgNcuModules *modules, guint32 process_id, WgProtobufMessage module,
                                   WgSpan symbol_name, guint64 address);

/* Returns the mapping that contains @address, or NULL. It is valid until @modules changes. */
const WgNcuMapping *wg_ncu_modules_find_mapping (const WgNcuModules *modules, guint32 process_id,
                                                 guint64 address);

/* Returns the imported text of the source file @path, or NULL. */
const GString *wg_ncu_modules_find_source (const WgNcuModules *modules, const char *path);

static inline gboolean
wg_ncu_mapping_contains (const WgNcuMapping *mapping, guint64 address)
{
  return address - mapping->start < mapping->function->code.length;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgNcuModules, wg_ncu_modules_free)
