#include "model/readers/ncu/report/code-files.h"

#include <glib/gi18n.h>

#include "model/base/input-limits.h"
#include "model/base/path-redaction.h"
#include "model/data/tuples.h"
#include "model/gpu/listing-builder.h"
#include "model/readers/ncu/report/line-map.h"

#define PTX_SECTION ".nv_debug_ptx_txt"
#define MAX_PATH_BYTES 4096

typedef struct
{
  char *path;
  gboolean is_library;
  guint64 size;
  WgValue name;        /* WG_VALUE_MISSING until an instruction refers to the file */
  guint missing_index; /* index into the missing sources of the WgFile, or WG_NOT_FOUND */
} SourceFile;

/* Row indexes in the chain of inlined calls that ends at a row. */
typedef struct
{
  guint outermost;
  guint user_code; /* the innermost row outside the libraries, or WG_DWARF_NONE */
} CallChain;

typedef struct
{
  WgLineMap *source_map, *ptx_map; /* NULL if the table is damaged */
  GPtrArray *sources;              /* the SourceFile of each file of source_map, or NULL */
  CallChain *chains;               /* per row of source_map */
} CubinLines;

struct WgNcuCodeFiles
{
  WgFile *file;
  const WgNcuModules *modules;
  GHashTable *used_names;
  GHashTable *cubin_lines;  /* WgCubin → CubinLines */
  GHashTable *sources;      /* path → SourceFile */
  GHashTable *ptx_listings; /* WgElfSection → WgListing */
  gsize listing_bytes;
  gboolean has_error_note;
};

static void
free_cubin_lines (gpointer data)
{
  CubinLines *lines = data;

  g_clear_pointer (&lines->source_map, wg_line_map_free);
  g_clear_pointer (&lines->ptx_map, wg_line_map_free);
  g_ptr_array_unref (lines->sources);
  g_free (lines->chains);
  g_free (lines);
}

WgNcuCodeFiles *
wg_ncu_code_files_new (WgFile *file, const WgNcuModules *modules)
{
  WgNcuCodeFiles files = { file,
                           modules,
                           g_hash_table_new (NULL, NULL),
                           g_hash_table_new_full (NULL, NULL, NULL, free_cubin_lines),
                           g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                           g_hash_table_new (NULL, NULL) };

  return g_memdup2 (&files, sizeof files);
}

void
wg_ncu_code_files_free (WgNcuCodeFiles *files)
{
  g_hash_table_unref (files->used_names);
  g_hash_table_unref (files->cubin_lines);
  g_hash_table_unref (files->sources);
  g_hash_table_unref (files->ptx_listings);
  g_free (files);
}

const char *
wg_ncu_code_files_reserve_name (WgNcuCodeFiles *files, const char *extension)
{
  g_autofree char *name =
      g_strdup_printf ("%.*s.%s", (int) strcspn (files->file->name, "."), files->file->name, extension);

  return wg_reserve_unique_name (files->used_names, name);
}

static void
add_error_note (WgNcuCodeFiles *files, const char *reason)
{
  if (!files->has_error_note)
    wg_notes_add (files->file->notes, 0, _ ("Some line information is omitted: %s"), reason);
  files->has_error_note = TRUE;
}

/* Returns NULL if the total size of the listings would exceed the limit. */
static const WgListing *
add_listing (WgNcuCodeFiles *files, WgListingKind kind, const char *name, WgSpan text)
{
  g_autofree char *terminated_lines = NULL;
  WgListing *listing;

  if (text.length > WG_MAX_LISTING_BYTES - files->listing_bytes)
    {
      g_autofree char *reason = g_strdup_printf (_ ("the source and PTX text exceeds the limit of %u MiB"),
                                                 (guint) (WG_MAX_LISTING_BYTES >> 20));

      add_error_note (files, reason);
      return NULL;
    }
  files->listing_bytes += text.length;
  if (kind == WG_LISTING_PTX)
    {
      /* The lines of embedded PTX end in NUL. */
      text.text = terminated_lines = g_memdup2 (text.text, text.length);
      for (gsize i = 0; i < text.length; i++)
        if (terminated_lines[i] == '\0')
          terminated_lines[i] = '\n';
    }
  listing = wg_listing_new (kind, name, text);
  g_ptr_array_add (files->file->listings, listing);
  return listing;
}

static SourceFile *
find_source_file (WgNcuCodeFiles *files, const WgDwarfFile *entry)
{
  gboolean is_relative = entry->directory.length > 0 && entry->name.text[0] != '/';
  g_autofree char *path = NULL;
  SourceFile *source;

  if (entry->directory.length + entry->name.length > MAX_PATH_BYTES)
    return NULL;
  path = is_relative ? g_strconcat (entry->directory.text, "/", entry->name.text, NULL)
                     : g_strdup (entry->name.text);
  source = g_hash_table_lookup (files->sources, path);
  if (source == NULL)
    {
      source = g_new (SourceFile, 1);
      *source = (SourceFile){ path, wg_classify_source_path (path) == WG_SOURCE_LEVEL_LIBRARY, entry->size,
                              WG_VALUE_MISSING, WG_NOT_FOUND };
      g_hash_table_insert (files->sources, g_steal_pointer (&path), source);
    }
  return source;
}

static SourceFile *
get_row_source (const CubinLines *lines, guint row_index)
{
  const WgDwarfRow *row = wg_dwarf_lines_get_row (lines->source_map->lines, row_index);

  return row->file < lines->sources->len && row->line > 0 ? lines->sources->pdata[row->file] : NULL;
}

/* A call site precedes the rows that refer to it. */
static void
resolve_call_sites (WgNcuCodeFiles *files, CubinLines *lines)
{
  const WgDwarfLines *table = lines->source_map->lines;

  for (guint i = 0; i < MIN (table->files->len, WG_MAX_FILES); i++)
    g_ptr_array_add (lines->sources, find_source_file (files, wg_dwarf_lines_get_file (table, i)));
  lines->chains = g_new (CallChain, table->rows->len);
  for (guint i = 0; i < table->rows->len; i++)
    {
      guint call_site = wg_dwarf_lines_get_row (table, i)->call_site;
      const SourceFile *source = get_row_source (lines, i);

      lines->chains[i] =
          call_site != WG_DWARF_NONE ? lines->chains[call_site] : (CallChain){ i, WG_DWARF_NONE };
      if (source != NULL && !source->is_library)
        lines->chains[i].user_code = i;
    }
}

static WgLineMap *
read_line_map (WgNcuCodeFiles *files, const WgCubin *cubin, const char *section_name)
{
  g_autoptr (GError) error = NULL;
  WgLineMap *map = wg_line_map_new (cubin, section_name, &error);

  if (map == NULL)
    {
      g_prefix_error (&error, "%s: ", section_name);
      add_error_note (files, error->message);
    }
  return map;
}

static const CubinLines *
get_cubin_lines (WgNcuCodeFiles *files, const WgCubin *cubin)
{
  CubinLines *lines = g_hash_table_lookup (files->cubin_lines, cubin);

  if (lines != NULL)
    return lines;
  lines = g_new (CubinLines, 1);
  *lines = (CubinLines){ read_line_map (files, cubin, ".debug_line"),
                         read_line_map (files, cubin, ".nv_debug_line_sass"), g_ptr_array_new () };
  if (lines->source_map != NULL)
    resolve_call_sites (files, lines);
  g_hash_table_insert (files->cubin_lines, (gpointer) cubin, lines);
  return lines;
}

static void
add_source_file (WgNcuCodeFiles *files, SourceFile *source)
{
  const GString *text = wg_ncu_modules_find_source (files->modules, source->path);
  const char *base_name = wg_path_get_basename (wg_span_from_text (source->path)).text;
  const char *name = wg_reserve_unique_name (files->used_names, base_name[0] != '\0' ? base_name : "source");

  source->name = wg_value_from_text (name);
  if (text != NULL && add_listing (files, WG_LISTING_SOURCE, name, (WgSpan){ text->str, text->len }) != NULL)
    return;
  source->missing_index = files->file->missing_sources->len;
  g_array_append_vals (files->file->missing_sources, &(WgSourceFile){ source->name, source->size }, 1);
}

static WgSourcePosition
get_source_position (WgNcuCodeFiles *files, const CubinLines *lines, guint row_index)
{
  SourceFile *source = get_row_source (lines, row_index);
  guint line = wg_dwarf_lines_get_row (lines->source_map->lines, row_index)->line;

  if (source == NULL)
    return (WgSourcePosition){ 0 };
  if (source->name == WG_VALUE_MISSING)
    add_source_file (files, source);
  if (source->missing_index != WG_NOT_FOUND)
    {
      WgSourceFile *missing =
          &g_array_index (files->file->missing_sources, WgSourceFile, source->missing_index);

      missing->last_line = MAX (missing->last_line, line);
    }
  return (WgSourcePosition){ source->name, line };
}

/* A linked cubin has one PTX section per object file, and its line table names them. */
static const WgListing *
get_ptx_listing (WgNcuCodeFiles *files, const WgCubin *cubin, const WgDwarfLines *table,
                 const WgDwarfRow *row)
{
  WgSpan name = row->file != WG_DWARF_NONE ? wg_dwarf_lines_get_file (table, row->file)->name : WG_EMPTY_SPAN;
  const WgElfSection *section = wg_elf_find_section (
      cubin->elf,
      wg_span_starts_with (name, PTX_SECTION) && name.length <= MAX_PATH_BYTES ? name.text : PTX_SECTION);
  gpointer listing = NULL;

  if (section != NULL && section->data.length > 0
      && !g_hash_table_lookup_extended (files->ptx_listings, section, NULL, &listing))
    {
      listing = (gpointer) add_listing (files, WG_LISTING_PTX, wg_ncu_code_files_reserve_name (files, "ptx"),
                                        section->data);
      g_hash_table_insert (files->ptx_listings, (gpointer) section, listing);
    }
  return listing;
}

WgNcuCodeLocation
wg_ncu_code_files_locate (WgNcuCodeFiles *files, const WgCubinFunction *function, guint offset)
{
  const CubinLines *lines = get_cubin_lines (files, function->cubin);
  guint source_row = wg_line_map_find_row (lines->source_map, function, offset);
  guint ptx_row = wg_line_map_find_row (lines->ptx_map, function, offset);
  WgNcuCodeLocation location = { 0 };

  if (source_row != WG_DWARF_NONE)
    {
      CallChain chain = lines->chains[source_row];
      guint shown_row = chain.user_code != WG_DWARF_NONE ? chain.user_code : source_row;

      location.source = get_source_position (files, lines, shown_row);
      location.is_library = chain.user_code == WG_DWARF_NONE && location.source.line > 0;
      if (shown_row != source_row)
        location.inlined = get_source_position (files, lines, source_row);
      if (chain.outermost != source_row)
        location.call_site = get_source_position (files, lines, chain.outermost);
    }
  if (ptx_row != WG_DWARF_NONE)
    {
      const WgDwarfRow *row = wg_dwarf_lines_get_row (lines->ptx_map->lines, ptx_row);
      const WgListing *ptx = get_ptx_listing (files, function->cubin, lines->ptx_map->lines, row);

      if (ptx != NULL && row->line > 0 && row->line <= ptx->n_lines)
        {
          location.ptx = ptx;
          location.ptx_line = row->line;
        }
    }
  return location;
}
