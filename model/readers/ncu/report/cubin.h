/* The compiled code of a module. */
#pragma once

#include "model/parse/elf.h"

typedef struct WgCubin WgCubin;

/* A code section: a kernel or device function, with the subroutines that the compiler appended to it. */
typedef struct
{
  const WgCubin *cubin;
  const char *name; /* NULL if the section has no function */
  WgSpan code;
  guint64 link_address; /* 0, except in older reports, whose cubins have absolute addresses */
} WgCubinFunction;

struct WgCubin
{
  WgElf *elf;
  guint architecture;         /* 86 for compute capability 8.6 */
  WgCubinFunction *functions; /* indexed like the sections of @elf */
  /* private */
  GBytes *bytes;
  GHashTable *symbols_by_name;
};

WgCubin *wg_cubin_new (GBytes *bytes, guint architecture, GError **error);
void wg_cubin_free (WgCubin *cubin);

/* Returns the function symbol @name, or NULL. */
const WgElfSymbol *wg_cubin_find_symbol (const WgCubin *cubin, WgSpan name);
/* Returns the offset of @symbol in its section. */
guint64 wg_cubin_get_symbol_offset (const WgCubin *cubin, const WgElfSymbol *symbol);
