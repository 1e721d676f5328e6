#include "model/parse/elf.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/parse/byte-cursor.h"

#define ELF64_LITTLE_ENDIAN_MAGIC "\177ELF\2\1"
#define FILE_HEADER_SIZE 64
#define SECTION_HEADER_SIZE 64
#define SYMBOL_SIZE 24
#define SYMBOL_TYPE_FUNCTION 2
#define FIRST_RESERVED_SECTION_INDEX 0xff00
/* Names may share the bytes of a string table. This limit on their total length, as a multiple of the file
 * size, keeps the time to hash them linear. */
#define MAX_NAME_BYTES_PER_FILE_BYTE 8

enum
{
  SECTION_SYMTAB = 2,
  SECTION_RELA = 4,
  SECTION_NOBITS = 8,
  SECTION_REL = 9,
  SECTION_FIRST_PROCESSOR_SPECIFIC = 0x70000000
};

typedef struct
{
  WgElf *elf;
  WgSpan data;
  guint64 name_budget;
  const char *error_position;
} Parser;

static guint64
read_member (WgSpan structure, gsize offset, guint size)
{
  return wg_byte_cursor_read_integer (&(WgByteCursor){ wg_span_skip (structure, offset) }, size);
}

/* Stores the address of @structure as the error position if @is_valid is FALSE. Returns @is_valid. */
static gboolean
check_structure (Parser *parser, WgSpan structure, gboolean is_valid)
{
  if (!is_valid)
    parser->error_position = structure.text;
  return is_valid;
}

/* Reads the name of @structure, a section header or symbol, from the section at index @string_table. */
static gboolean
read_name (Parser *parser, WgSpan structure, guint string_table, const char **name)
{
  WgByteCursor cursor = { string_table < parser->elf->sections->len
                              ? wg_span_skip (wg_elf_get_section (parser->elf, string_table)->data,
                                              read_member (structure, 0, 4))
                              : WG_EMPTY_SPAN };
  WgSpan text = wg_byte_cursor_read_string (&cursor);

  if (!check_structure (parser, structure, !cursor.has_failed && text.length <= parser->name_budget))
    return FALSE;
  parser->name_budget -= text.length;
  *name = text.text;
  return TRUE;
}

static gboolean
read_section (Parser *parser, WgSpan header)
{
  WgElfSection section = { "", read_member (header, 4, 4), read_member (header, 40, 4), WG_EMPTY_SPAN };
  WgByteCursor cursor = { parser->data };

  /* Some processor-specific sections, such as those of shared memory, have a size but no bytes. */
  if (section.type != SECTION_NOBITS && section.type < SECTION_FIRST_PROCESSOR_SPECIFIC)
    {
      wg_byte_cursor_read_span (&cursor, read_member (header, 24, 8));
      section.data = wg_byte_cursor_read_span (&cursor, read_member (header, 32, 8));
    }
  g_array_append_val (parser->elf->sections, section);
  return check_structure (parser, header, !cursor.has_failed);
}

static gboolean
read_sections (Parser *parser)
{
  WgByteCursor cursor = { parser->data };
  guint n_sections = read_member (parser->data, 60, 2);
  WgSpan headers;

  wg_byte_cursor_read_span (&cursor, read_member (parser->data, 40, 8));
  headers = wg_byte_cursor_read_span (&cursor, (guint64) n_sections * SECTION_HEADER_SIZE);
  if (!check_structure (parser, wg_span_skip (parser->data, 40), !cursor.has_failed))
    return FALSE;
  for (gsize i = 0; i < n_sections; i++)
    if (!read_section (parser, wg_span_skip (headers, i * SECTION_HEADER_SIZE)))
      return FALSE;
  for (gsize i = 0; i < n_sections; i++)
    {
      WgElfSection *section = wg_elf_get_section (parser->elf, i);

      if (!read_name (parser, wg_span_skip (headers, i * SECTION_HEADER_SIZE),
                      read_member (parser->data, 62, 2), &section->name))
        return FALSE;
      g_hash_table_insert (parser->elf->sections_by_name, (gpointer) section->name, section);
    }
  return TRUE;
}

static gboolean
read_symbols (Parser *parser)
{
  const WgElfSection *table = wg_elf_find_section (parser->elf, ".symtab");
  guint n_sections = MIN (parser->elf->sections->len, FIRST_RESERVED_SECTION_INDEX);

  if (table == NULL || table->type != SECTION_SYMTAB)
    return TRUE;
  for (WgSpan entry = table->data; entry.length >= SYMBOL_SIZE; entry = wg_span_skip (entry, SYMBOL_SIZE))
    {
      guint section = read_member (entry, 6, 2);
      WgElfSymbol symbol = { NULL, read_member (entry, 8, 8), section < n_sections ? section : 0,
                             (read_member (entry, 4, 1) & 0xf) == SYMBOL_TYPE_FUNCTION };

      if (!read_name (parser, entry, table->link, &symbol.name))
        return FALSE;
      g_array_append_val (parser->elf->symbols, symbol);
    }
  return TRUE;
}

WgElf *
wg_elf_parse (WgSpan data, GError **error)
{
  g_autoptr (WgElf) elf = g_new (WgElf, 1);
  Parser parser = { elf, data, (guint64) data.length * MAX_NAME_BYTES_PER_FILE_BYTE };

  *elf =
      (WgElf){ g_array_new (FALSE, FALSE, sizeof (WgElfSection)),
               g_array_new (FALSE, FALSE, sizeof (WgElfSymbol)), g_hash_table_new (g_str_hash, g_str_equal) };
  if (data.length < FILE_HEADER_SIZE || !wg_span_starts_with (data, ELF64_LITTLE_ENDIAN_MAGIC))
    wg_set_error (error, WG_ERROR_BAD_INPUT, _ ("it is not a 64-bit little-endian ELF file"));
  else if (!read_sections (&parser) || !read_symbols (&parser))
    wg_set_error (error, WG_ERROR_BAD_INPUT, _ ("the ELF structure at offset %u is invalid"),
                  (guint) (parser.error_position - data.text));
  else
    return g_steal_pointer (&elf);
  return NULL;
}

void
wg_elf_free (WgElf *elf)
{
  g_array_unref (elf->sections);
  g_array_unref (elf->symbols);
  g_hash_table_unref (elf->sections_by_name);
  g_free (elf);
}

const WgElfSection *
wg_elf_find_section (const WgElf *elf, const char *name)
{
  return g_hash_table_lookup (elf->sections_by_name, name);
}

static int
compare_relocations (gconstpointer a, gconstpointer b)
{
  const WgElfRelocation *first = a, *second = b;

  return (first->offset > second->offset) - (first->offset < second->offset);
}

static void
append_relocations (const WgElf *elf, const WgElfSection *table, GArray *relocations)
{
  gboolean has_addend = table->type == SECTION_RELA;
  gsize size = has_addend ? 24 : 16;

  for (WgSpan entry = table->data; entry.length >= size; entry = wg_span_skip (entry, size))
    {
      guint symbol = read_member (entry, 12, 4);

      if (symbol < elf->symbols->len)
        g_array_append_vals (relocations,
                             &(WgElfRelocation){ read_member (entry, 0, 8), wg_elf_get_symbol (elf, symbol),
                                                 has_addend, has_addend ? read_member (entry, 16, 8) : 0 },
                             1);
    }
}

GArray *
wg_elf_list_relocations (const WgElf *elf, const WgElfSection *section)
{
  GArray *relocations = g_array_new (FALSE, FALSE, sizeof (WgElfRelocation));

  for (const char *const *prefix = WG_NAMES (".rel", ".rela"); *prefix != NULL; prefix++)
    {
      g_autofree char *name = g_strconcat (*prefix, section->name, NULL);
      const WgElfSection *table = wg_elf_find_section (elf, name);

      if (table != NULL && (table->type == SECTION_REL || table->type == SECTION_RELA))
        append_relocations (elf, table, relocations);
    }
  g_array_sort (relocations, compare_relocations);
  return relocations;
}

const WgElfRelocation *
wg_elf_find_relocation (GArray *relocations, guint64 offset)
{
  guint index;

  return g_array_binary_search (relocations, &(WgElfRelocation){ offset }, compare_relocations, &index)
             ? &g_array_index (relocations, WgElfRelocation, index)
             : NULL;
}
