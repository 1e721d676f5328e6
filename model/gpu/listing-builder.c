#include "model/gpu/listing-builder.h"

#include "model/base/path-redaction.h"
#include "model/data/tuples.h"
#include "model/gpu/opcode.h"

typedef struct
{
  WgValue name;
  WgSourceLevel level;
  GPtrArray *lines; /* an element is NULL if the text of that line is unknown */
} SourceFile;

typedef struct
{
  guint index;          /* in order of first occurrence */
  guint function_index; /* index into the builder's functions */
  guint last_launch;    /* the last launch that listed this instruction */
  guint64 address;
  const char *text;
  WgSourceLevel level;
  WgValue source_file, source_line;
} Instruction;

/* The dimensions that a record inherits from its instruction. */
enum
{
  ATTRIBUTE_LINE,
  ATTRIBUTE_OPCODE,
  ATTRIBUTE_SOURCE_FILE,
  ATTRIBUTE_SOURCE_LINE,
  ATTRIBUTE_SOURCE_ORIGIN,
  N_ATTRIBUTES
};

struct WgListingBuilder
{
  GPtrArray *listings;
  const char *file_name;
  GStringChunk *string_pool;
  GPtrArray *sources;
  GHashTable *sources_by_path, *used_names;
  SourceFile *current_source;
  guint n_source_lines;

  WgTuples *functions;
  WgTuples *function_files;    /* (symbol, source file) pairs */
  GArray *launch_counts;       /* guint, indexed like function_files */
  WgTuples *addresses;         /* (function index, address) pairs */
  GArray *instructions;        /* Instruction, indexed like addresses */
  GArray *record_instructions; /* the Instruction index of each record */
  guint current_function, current_launch;
};

static void
free_source (gpointer data)
{
  g_ptr_array_unref (((SourceFile *) data)->lines);
  g_free (data);
}

WgListingBuilder *
wg_listing_builder_new (GPtrArray *listings, const char *file_name)
{
  WgListingBuilder builder = { .listings = listings,
                               .file_name = file_name,
                               .string_pool = g_string_chunk_new (4096),
                               .sources = g_ptr_array_new_with_free_func (free_source),
                               .sources_by_path = g_hash_table_new (g_str_hash, g_str_equal),
                               .used_names = g_hash_table_new (NULL, NULL),
                               .functions = wg_tuples_new (1),
                               .function_files = wg_tuples_new (2),
                               .launch_counts = g_array_new (FALSE, TRUE, sizeof (guint)),
                               .addresses = wg_tuples_new (2),
                               .instructions = g_array_new (FALSE, FALSE, sizeof (Instruction)),
                               .record_instructions = g_array_new (FALSE, FALSE, sizeof (guint32)) };

  for (guint i = 0; i < listings->len; i++)
    {
      const WgListing *listing = listings->pdata[i];

      wg_reserve_unique_name (builder.used_names, listing->name);
      builder.n_source_lines += listing->kind == WG_LISTING_SOURCE ? listing->n_lines : 0;
    }
  return g_memdup2 (&builder, sizeof builder);
}

void
wg_listing_builder_free (WgListingBuilder *builder)
{
  g_string_chunk_free (builder->string_pool);
  g_ptr_array_unref (builder->sources);
  g_hash_table_unref (builder->sources_by_path);
  g_hash_table_unref (builder->used_names);
  wg_tuples_free (builder->functions);
  wg_tuples_free (builder->function_files);
  g_array_unref (builder->launch_counts);
  wg_tuples_free (builder->addresses);
  g_array_unref (builder->instructions);
  g_array_unref (builder->record_instructions);
  g_free (builder);
}

static char *
store_text (WgListingBuilder *builder, WgSpan text)
{
  return g_string_chunk_insert_len (builder->string_pool, text.text, text.length);
}

WgSourceLevel
wg_classify_source_path (const char *path)
{
  if (wg_text_matches_any_glob (path, WG_NAMES ("*/site-packages/*", "*/dist-packages/*",
                                                "*/.julia/packages/*", "*/share/julia/*")))
    return WG_SOURCE_LEVEL_LIBRARY;
  /* Julia records the absolute path of every file, except those of its module Base. */
  if (g_str_has_suffix (path, ".jl") && strchr ("/\\~", path[0]) == NULL && path[1] != ':')
    return WG_SOURCE_LEVEL_LIBRARY;
  if (!wg_text_matches_any_glob (path, WG_NAMES ("*.h", "*.hpp", "*.cuh", "*.inl", "*/include/*")))
    return WG_SOURCE_LEVEL_PROGRAM;
  return wg_text_matches_any_glob (path, WG_NAMES ("*cuda*/include/*", "*CUDA*include*", "/usr/*"))
             ? WG_SOURCE_LEVEL_LIBRARY
             : WG_SOURCE_LEVEL_HEADER;
}

WgValue
wg_listing_builder_begin_file (WgListingBuilder *builder, WgSpan path)
{
  char *key = store_text (builder, path);

  builder->current_source = g_hash_table_lookup (builder->sources_by_path, key);
  if (builder->current_source == NULL)
    {
      g_autofree char *base_name = wg_span_copy (wg_path_get_basename (path));

      builder->current_source = g_new (SourceFile, 1);
      *builder->current_source =
          (SourceFile){ wg_value_from_text (wg_reserve_unique_name (
                            builder->used_names, base_name[0] != '\0' ? base_name : "source")),
                        wg_classify_source_path (key), g_ptr_array_new () };
      g_ptr_array_add (builder->sources, builder->current_source);
      g_hash_table_insert (builder->sources_by_path, key, builder->current_source);
    }
  return builder->current_source->name;
}

gboolean
wg_listing_builder_add_line (WgListingBuilder *builder, guint64 line_number, WgSpan text)
{
  GPtrArray *lines = builder->current_source->lines;

  if (line_number == 0 || line_number > lines->len + (WG_MAX_SOURCE_LINES - builder->n_source_lines))
    return FALSE;
  if (line_number > lines->len)
    {
      builder->n_source_lines += line_number - lines->len;
      g_ptr_array_set_size (lines, line_number);
    }
  if (lines->pdata[line_number - 1] == NULL)
    lines->pdata[line_number - 1] = g_strdelimit (store_text (builder, text), "\r", ' ');
  return TRUE;
}

void
wg_listing_builder_begin_function (WgListingBuilder *builder, WgValue symbol)
{
  WgValue file = builder->current_source != NULL ? builder->current_source->name : WG_VALUE_MISSING;
  guint pair_index = wg_tuples_add (builder->function_files, (WgValue[]){ symbol, file });

  g_array_set_size (builder->launch_counts, builder->function_files->length);
  builder->current_function = wg_tuples_add (builder->functions, &symbol);
  builder->current_launch = ++g_array_index (builder->launch_counts, guint, pair_index);
}

/* Returns TRUE if a line at @level is more likely than an earlier line at @earlier_level to be the innermost
 * line outside the libraries. Within a file, a function precedes its callers. */
static gboolean
is_preferred_level (WgSourceLevel level, WgSourceLevel earlier_level)
{
  return earlier_level <= WG_SOURCE_LEVEL_LIBRARY ? level >= earlier_level
                                                  : level > WG_SOURCE_LEVEL_LIBRARY && level < earlier_level;
}

gboolean
wg_listing_builder_add_instruction (WgListingBuilder *builder, guint64 address, WgSpan text, WgValue line)
{
  guint32 index =
      wg_tuples_add (builder->addresses, (WgValue[]){ builder->current_function, (WgValue) address });
  Instruction *instruction;

  if (index == builder->instructions->len)
    g_array_append_vals (
        builder->instructions,
        &(Instruction){ index, builder->current_function, 0, address, store_text (builder, text) }, 1);
  instruction = &g_array_index (builder->instructions, Instruction, index);
  if (line != WG_VALUE_MISSING && is_preferred_level (builder->current_source->level, instruction->level))
    {
      instruction->level = builder->current_source->level;
      instruction->source_file = builder->current_source->name;
      instruction->source_line = line;
    }
  if (instruction->last_launch == builder->current_launch)
    return FALSE;
  instruction->last_launch = builder->current_launch;
  g_array_append_val (builder->record_instructions, index);
  return TRUE;
}

static void
add_source_listing (GPtrArray *listings, const SourceFile *source)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < source->lines->len; i++)
    {
      if (source->lines->pdata[i] != NULL)
        g_string_append (text, source->lines->pdata[i]);
      g_string_append_c (text, '\n');
    }
  g_ptr_array_add (listings, wg_listing_new (WG_LISTING_SOURCE, wg_value_to_text (source->name),
                                             (WgSpan){ text->str, text->len }));
}

static int
compare_instructions (gconstpointer a, gconstpointer b)
{
  const Instruction *first = a, *second = b;

  if (first->function_index != second->function_index)
    return first->function_index < second->function_index ? -1 : 1;
  return (first->address > second->address) - (first->address < second->address);
}

/* Appends each function to @text as a comment with its name, followed by its instructions, each prefixed with
 * its offset in the function. Fills @attributes. */
static void
write_sass (WgListingBuilder *builder, GString *text, WgValue **attributes)
{
  const Instruction *function_entry = NULL;
  guint line = 0;

  g_array_sort (builder->instructions, compare_instructions);
  for (guint i = 0; i < builder->instructions->len; i++)
    {
      const Instruction *instruction = &g_array_index (builder->instructions, Instruction, i);

      if (function_entry == NULL || function_entry->function_index != instruction->function_index)
        {
          g_string_append_printf (
              text, "%s// %s\n", function_entry != NULL ? "\n" : "",
              wg_value_to_text (*wg_tuples_get (builder->functions, instruction->function_index)));
          line += function_entry != NULL ? 2 : 1;
          function_entry = instruction;
        }
      g_string_append_printf (text, "/*%04" G_GINT64_MODIFIER "x*/ %s\n",
                              instruction->address - function_entry->address, instruction->text);
      attributes[ATTRIBUTE_LINE][instruction->index] = wg_value_from_integer (++line);
      attributes[ATTRIBUTE_OPCODE][instruction->index] =
          wg_opcode_parse (wg_span_from_text (instruction->text));
      attributes[ATTRIBUTE_SOURCE_FILE][instruction->index] = instruction->source_file;
      attributes[ATTRIBUTE_SOURCE_LINE][instruction->index] = instruction->source_line;
      attributes[ATTRIBUTE_SOURCE_ORIGIN][instruction->index] =
          instruction->level == WG_SOURCE_LEVEL_LIBRARY ? wg_value_from_text (WG_SOURCE_ORIGIN_LIBRARY)
                                                        : WG_VALUE_MISSING;
    }
}

static void
add_sass_listing (WgListingBuilder *builder, WgTable *table)
{
  static const char *const names[N_ATTRIBUTES] = { "line", "opcode", "source_file", "source_line",
                                                   WG_DIMENSION_SOURCE_ORIGIN };
  g_autofree char *base_name =
      g_strdup_printf ("%.*s.sass", (int) strcspn (builder->file_name, "."), builder->file_name);
  WgValue name = wg_value_from_text (wg_reserve_unique_name (builder->used_names, base_name));
  g_autoptr (GString) text = g_string_new (NULL);
  WgKey key = wg_table_pack_key (table, (const guint32 *) builder->record_instructions->data,
                                 builder->instructions->len);
  WgValue *attributes[N_ATTRIBUTES];

  for (int i = 0; i < N_ATTRIBUTES; i++)
    {
      attributes[i] = wg_table_take_block (table, g_new (WgValue, key.n_codes));
      wg_table_set_dimension (table, (WgDimension){ names[i], key, attributes[i] });
    }
  write_sass (builder, text, attributes);
  if (!wg_table_has_values (table, WG_DIMENSION_SOURCE_ORIGIN))
    wg_table_remove_field (table, WG_DIMENSION_SOURCE_ORIGIN);
  g_ptr_array_add (builder->listings, wg_listing_new (WG_LISTING_SASS, wg_value_to_text (name),
                                                      (WgSpan){ text->str, text->len }));
  wg_table_set_constant (table, WG_DIMENSION_FILE, name);
}

void
wg_listing_builder_finish (WgListingBuilder *builder, WgTable *instructions)
{
  if (instructions->n_records > 0)
    add_sass_listing (builder, instructions);
  for (guint i = 0; i < builder->sources->len; i++)
    if (((const SourceFile *) builder->sources->pdata[i])->lines->len > 0)
      add_source_listing (builder->listings, builder->sources->pdata[i]);
}
