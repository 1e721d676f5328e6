#include "model/readers/ncu/report/cubin.h"

#define CODE_SECTION_PREFIX ".text."

/* The section of a function is named after it. Its address cannot identify it: in a cubin with absolute
 * addresses, the symbols of the subroutines keep their offsets, which are lower. */
static gboolean
is_section_owner (const WgElfSection *section, const WgElfSymbol *symbol)
{
  return g_str_has_prefix (section->name, CODE_SECTION_PREFIX)
         && g_str_equal (section->name + strlen (CODE_SECTION_PREFIX), symbol->name);
}

static void
add_function_symbol (WgCubin *cubin, const WgElfSymbol *symbol)
{
  WgCubinFunction *function = &cubin->functions[symbol->section];
  const WgElfSection *section = wg_elf_get_section (cubin->elf, symbol->section);

  g_hash_table_insert (cubin->symbols_by_name, (gpointer) symbol->name, (gpointer) symbol);
  if (function->name == NULL || is_section_owner (section, symbol))
    *function = (WgCubinFunction){ cubin, symbol->name, section->data, symbol->value };
}

WgCubin *
wg_cubin_new (GBytes *bytes, guint architecture, GError **error)
{
  WgElf *elf = wg_elf_parse ((WgSpan){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) }, error);
  WgCubin *cubin;

  if (elf == NULL)
    return NULL;
  cubin = g_new (WgCubin, 1);
  *cubin = (WgCubin){ elf, architecture, g_new0 (WgCubinFunction, elf->sections->len), g_bytes_ref (bytes),
                      g_hash_table_new (g_str_hash, g_str_equal) };
  for (guint i = 0; i < elf->symbols->len; i++)
    if (wg_elf_get_symbol (elf, i)->is_function && wg_elf_get_symbol (elf, i)->section != 0)
      add_function_symbol (cubin, wg_elf_get_symbol (elf, i));
  return cubin;
}

void
wg_cubin_free (WgCubin *cubin)
{
  wg_elf_free (cubin->elf);
  g_free (cubin->functions);
  g_bytes_unref (cubin->bytes);
  g_hash_table_unref (cubin->symbols_by_name);
  g_free (cubin);
}

const WgElfSymbol *
wg_cubin_find_symbol (const WgCubin *cubin, WgSpan name)
{
  g_autofree char *key = wg_span_copy (name);

  return g_hash_table_lookup (cubin->symbols_by_name, key);
}

guint64
wg_cubin_get_symbol_offset (const WgCubin *cubin, const WgElfSymbol *symbol)
{
  guint64 link_address = cubin->functions[symbol->section].link_address;

  return symbol->value >= link_address ? symbol->value - link_address : symbol->value;
}
