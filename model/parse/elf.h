/* Reads the sections, symbols and relocations of a 64-bit little-endian ELF file, such as a cubin. */
#pragma once

#include "model/base/span.h"

typedef struct
{
  const char *name;
  guint32 type, link;
  WgSpan data; /* empty if the section occupies no bytes in the file */
} WgElfSection;

typedef struct
{
  const char *name;
  guint64 value;
  guint section; /* a valid section index; 0 if the symbol is undefined or absolute */
  gboolean is_function;
} WgElfSymbol;

typedef struct
{
  guint64 offset; /* of the relocated word within its section */
  const WgElfSymbol *symbol;
  gboolean has_addend; /* if FALSE, the relocated word contains the addend */
  guint64 addend;
} WgElfRelocation;

typedef struct
{
  GArray *sections; /* WgElfSection */
  GArray *symbols;  /* WgElfSymbol */
  /* private */
  GHashTable *sections_by_name;
} WgElf;

/* The result points into @data, which must outlive it. */
WgElf *wg_elf_parse (WgSpan data, GError **error);
void wg_elf_free (WgElf *elf);

/* Returns the section @name, or NULL. */
const WgElfSection *wg_elf_find_section (const WgElf *elf, const char *name);

/* Returns the WgElfRelocation array of @section, sorted by offset. */
GArray *wg_elf_list_relocations (const WgElf *elf, const WgElfSection *section);
/* Returns the element of @relocations at @offset, or NULL. */
const WgElfRelocation *wg_elf_find_relocation (GArray *relocations, guint64 offset);

#define wg_elf_get_section(elf, i) (&g_array_index ((elf)->sections, WgElfSection, i))
#define wg_elf_get_symbol(elf, i) (&g_array_index ((elf)->symbols, WgElfSymbol, i))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgElf, wg_elf_free)
