/* Reads a DWARF line table of version 2 to 4, with NVIDIA's extension for inlined calls. */
#pragma once

#include "model/base/span.h"

#define WG_DWARF_NONE G_MAXUINT

typedef struct
{
  WgSpan directory, name;
  guint64 size; /* 0 if unknown */
} WgDwarfFile;

/* The source line of the addresses from @start up to, but excluding, @end. */
typedef struct
{
  guint64 start, end;
  guint64 base_address; /* the operand of the last DW_LNE_set_address */
  guint base_offset;    /* the section offset of that operand, to which a relocation refers */
  guint file;           /* index into files, or WG_DWARF_NONE */
  guint line;
  guint call_site; /* for inlined code, the index of an earlier row; otherwise WG_DWARF_NONE */
} WgDwarfRow;

typedef struct
{
  GArray *files; /* WgDwarfFile, of all units */
  GArray *rows;  /* WgDwarfRow */
} WgDwarfLines;

/* The result points into @section, which must outlive it. */
WgDwarfLines *wg_dwarf_lines_parse (WgSpan section, GError **error);
void wg_dwarf_lines_free (WgDwarfLines *lines);

#define wg_dwarf_lines_get_file(lines, i) (&g_array_index ((lines)->files, WgDwarfFile, i))
#define wg_dwarf_lines_get_row(lines, i) (&g_array_index ((lines)->rows, WgDwarfRow, i))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgDwarfLines, wg_dwarf_lines_free)
