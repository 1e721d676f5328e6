/* Maps the instructions of a cubin to the rows of one of its line tables. */
#pragma once

#include "model/parse/dwarf-lines.h"
#include "model/readers/ncu/report/cubin.h"

typedef struct
{
  WgDwarfLines *lines;
  /* private */
  GArray *ranges;
} WgLineMap;

/* Reads the line table @section_name of @cubin. The map is empty if there is no such section. */
WgLineMap *wg_line_map_new (const WgCubin *cubin, const char *section_name, GError **error);
void wg_line_map_free (WgLineMap *map);

/* Returns the index of the row of the instruction at @offset in @function, or WG_DWARF_NONE. @map may be
 * NULL. */
guint wg_line_map_find_row (const WgLineMap *map, const WgCubinFunction *function, guint64 offset);
