#include "model/readers/ncu/report/line-map.h"

typedef struct
{
  const WgCubinFunction *function;
  guint64 start, end; /* offsets in the function */
  guint row;
} Range;

static int
compare_ranges (gconstpointer a, gconstpointer b)
{
  const Range *first = a, *second = b;

  if (first->function != second->function)
    return first->function < second->function ? -1 : 1;
  return (first->start > second->start) - (first->start < second->start);
}

/* The relocation of the base address of a row names its function. */
static void
add_range (WgLineMap *map, const WgCubin *cubin, GArray *relocations, guint row_index)
{
  const WgDwarfRow *row = wg_dwarf_lines_get_row (map->lines, row_index);
  const WgElfRelocation *relocation = wg_elf_find_relocation (relocations, row->base_offset);
  const WgCubinFunction *function;
  guint64 base, start;

  if (relocation == NULL || row->end <= row->start)
    return;
  function = &cubin->functions[relocation->symbol->section];
  /* In a cubin with absolute addresses, the relocation has been applied. */
  if (function->link_address != 0 && row->base_address >= function->link_address)
    base = row->base_address - function->link_address;
  else
    base = wg_cubin_get_symbol_offset (cubin, relocation->symbol)
           + (relocation->has_addend ? relocation->addend : row->base_address);
  start = base + (row->start - row->base_address);
  g_array_append_vals (map->ranges, &(Range){ function, start, start + (row->end - row->start), row_index },
                       1);
}

WgLineMap *
wg_line_map_new (const WgCubin *cubin, const char *section_name, GError **error)
{
  const WgElfSection *section = wg_elf_find_section (cubin->elf, section_name);
  WgLineMap map = { wg_dwarf_lines_parse (section != NULL ? section->data : WG_EMPTY_SPAN, error) };
  g_autoptr (GArray) relocations = section != NULL ? wg_elf_list_relocations (cubin->elf, section) : NULL;

  if (map.lines == NULL)
    return NULL;
  map.ranges = g_array_new (FALSE, FALSE, sizeof (Range));
  for (guint i = 0; i < map.lines->rows->len; i++)
    add_range (&map, cubin, relocations, i);
  g_array_sort (map.ranges, compare_ranges);
  return g_memdup2 (&map, sizeof map);
}

void
wg_line_map_free (WgLineMap *map)
{
  wg_dwarf_lines_free (map->lines);
  g_array_unref (map->ranges);
  g_free (map);
}

static int
compare_range_with_instruction (gconstpointer range, gconstpointer instruction)
{
  const Range *first = range, *second = instruction;

  return first->function == second->function && first->start <= second->start && second->start < first->end
             ? 0
             : compare_ranges (first, second);
}

guint
wg_line_map_find_row (const WgLineMap *map, const WgCubinFunction *function, guint64 offset)
{
  guint index;

  return map != NULL
                 && g_array_binary_search (map->ranges, &(Range){ function, offset },
                                           compare_range_with_instruction, &index)
             ? g_array_index (map->ranges, Range, index).row
             : WG_DWARF_NONE;
}
