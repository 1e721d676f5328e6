/* The dimensions "file" and "line" of an instruction are its position in the SASS if nvdisasm is available;
 * else in the PTX if the report has it; else in a list of offsets. */
#include "model/readers/ncu/report/locations.h"

#include <glib/gi18n.h>

#include "model/base/path-redaction.h"
#include "model/gpu/listing-builder.h"
#include "model/gpu/opcode.h"
#include "model/io/subprocess.h"
#include "model/readers/ncu/report/code-files.h"
#include "model/readers/ncu/report/disassembly.h"

#define DISASSEMBLER "nvdisasm"
#define N_ACCESS_BITS 9

/* Each file precedes its line. */
enum
{
  ATTRIBUTE_FILE,
  ATTRIBUTE_LINE,
  ATTRIBUTE_SOURCE_FILE,
  ATTRIBUTE_SOURCE_LINE,
  ATTRIBUTE_INLINED_FILE,
  ATTRIBUTE_INLINED_LINE,
  ATTRIBUTE_CALL_FILE,
  ATTRIBUTE_CALL_LINE,
  ATTRIBUTE_PTX_FILE,
  ATTRIBUTE_PTX_LINE,
  ATTRIBUTE_SOURCE_ORIGIN,
  ATTRIBUTE_OPCODE,
  ATTRIBUTE_TYPE,
  ATTRIBUTE_OFFSET,
  ATTRIBUTE_FIRST_ACCESS,
  N_ATTRIBUTES = ATTRIBUTE_FIRST_ACCESS + WG_NCU_N_ACCESS_MASKS
};

/* The last three are named as on the source page. */
static const char *const attribute_names[N_ATTRIBUTES] = {
  WG_DIMENSION_FILE,
  WG_DIMENSION_LINE,
  WG_DIMENSION_SOURCE_FILE,
  WG_DIMENSION_SOURCE_LINE,
  WG_DIMENSION_INLINED_FILE,
  WG_DIMENSION_INLINED_LINE,
  WG_DIMENSION_CALL_FILE,
  WG_DIMENSION_CALL_LINE,
  WG_DIMENSION_PTX_FILE,
  WG_DIMENSION_PTX_LINE,
  WG_DIMENSION_SOURCE_ORIGIN,
  WG_DIMENSION_OPCODE,
  WG_DIMENSION_TYPE,
  "offset",
  "Address Space",
  "Access Operation",
  "Access Size",
};

/* The name of each bit of each mask. Sizes below 32 bits have a signed and an unsigned bit. */
static const char *const access_names[WG_NCU_N_ACCESS_MASKS][N_ACCESS_BITS] = {
  { NULL, NULL, "Global", "Local", "Shared", "Texture", "Tmem", "TmemShared" },
  { NULL, "Load", "Store", "Atomic", "Shift" },
  { NULL, "8", "8", "16", "16", "32", "64", "128", "128" },
};

typedef struct
{
  WgNcuCodeFiles *files;
  WgNcuDisassembly *disassembly; /* NULL without nvdisasm */
  WgValue *attributes[N_ATTRIBUTES];
  GString *sass;
  const char *sass_name;
  guint n_sass_lines;
  const WgCubinFunction *sass_function; /* the last function in @sass */
} Locator;

static WgValue
format_access_mask (guint mask, const char *const *names)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint bit = 0; bit < N_ACCESS_BITS; bit++)
    if ((mask >> bit & 1) != 0 && names[bit] != NULL)
      g_string_append_printf (text, "%s%s", text->len > 0 ? "," : "", names[bit]);
  return wg_value_from_text (text->str);
}

static void
set_position (Locator *locator, guint file_attribute, guint index, WgSourcePosition position)
{
  if (position.line == 0)
    return;
  locator->attributes[file_attribute][index] = position.file;
  locator->attributes[file_attribute + 1][index] = wg_value_from_integer (position.line);
}

static void
append_sass_line (Locator *locator, const WgNcuInstruction *instruction, guint index, guint address,
                  const char *text)
{
  if (locator->sass_function == NULL)
    locator->sass_name = wg_ncu_code_files_reserve_name (locator->files, "sass");
  if (locator->sass_function != instruction->function)
    {
      g_autofree char *name = g_strdelimit (g_strdup (instruction->function->name), "\n", ' ');

      g_string_append_printf (locator->sass, "%s// %s\n", locator->sass_function != NULL ? "\n" : "", name);
      locator->n_sass_lines += locator->sass_function != NULL ? 2 : 1;
      locator->sass_function = instruction->function;
    }
  g_string_append_printf (locator->sass, "/*%04x*/%s%s\n", address, text[0] != '\0' ? " " : "", text);
  set_position (locator, ATTRIBUTE_FILE, index,
                (WgSourcePosition){ wg_value_from_text (locator->sass_name), ++locator->n_sass_lines });
}

/* Returns text such as "Global Load 32". */
static char *
describe_access (const Locator *locator, guint index)
{
  GString *text = g_string_new (NULL);

  for (guint i = ATTRIBUTE_FIRST_ACCESS; i < N_ATTRIBUTES; i++)
    if (locator->attributes[i][index] != WG_VALUE_MISSING)
      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "",
                              wg_value_to_text (locator->attributes[i][index]));
  return g_string_free (text, FALSE);
}

static void
locate_instruction (Locator *locator, const WgNcuInstruction *instruction, guint index)
{
  WgNcuCodeLocation location =
      wg_ncu_code_files_locate (locator->files, instruction->function, instruction->offset);
  WgSourcePosition ptx_position = { location.ptx != NULL ? wg_value_from_text (location.ptx->name) : 0,
                                    location.ptx_line };
  guint address = 0;
  const char *sass = locator->disassembly != NULL ? wg_ncu_disassembly_find (
                         locator->disassembly, instruction->function, instruction->offset, &address)
                                                  : NULL;

  locator->attributes[ATTRIBUTE_OFFSET][index] = wg_value_from_integer (instruction->offset);
  for (guint i = 0; i < WG_NCU_N_ACCESS_MASKS; i++)
    locator->attributes[ATTRIBUTE_FIRST_ACCESS + i][index] =
        format_access_mask (instruction->access_masks[i], access_names[i]);
  set_position (locator, ATTRIBUTE_SOURCE_FILE, index, location.source);
  set_position (locator, ATTRIBUTE_INLINED_FILE, index, location.inlined);
  set_position (locator, ATTRIBUTE_CALL_FILE, index, location.call_site);
  set_position (locator, ATTRIBUTE_PTX_FILE, index, ptx_position);
  if (location.is_library)
    locator->attributes[ATTRIBUTE_SOURCE_ORIGIN][index] = wg_value_from_text (WG_SOURCE_ORIGIN_LIBRARY);

  if (sass != NULL)
    {
      append_sass_line (locator, instruction, index, address, sass);
      locator->attributes[ATTRIBUTE_OPCODE][index] = wg_opcode_parse (wg_span_from_text (sass));
    }
  else if (location.ptx != NULL)
    {
      const WgInstruction *ptx_instruction = wg_listing_get_instruction (location.ptx, location.ptx_line);

      set_position (locator, ATTRIBUTE_FILE, index, ptx_position);
      if (ptx_instruction != NULL)
        {
          locator->attributes[ATTRIBUTE_OPCODE][index] = ptx_instruction->opcode;
          locator->attributes[ATTRIBUTE_TYPE][index] = ptx_instruction->type;
        }
    }
  else
    {
      g_autofree char *description = describe_access (locator, index);

      append_sass_line (locator, instruction, index, instruction->offset, description);
    }
}

/* Returns the indexes of @instructions, sorted by function in order of first occurrence and then by offset.
 * Appends the functions to @functions. */
static guint *
sort_instructions (const GArray *instructions, GPtrArray *functions)
{
  g_autoptr (WgTuples) function_indexes = wg_tuples_new (1);
  g_autoptr (WgTuples) keys = wg_tuples_new (2);

  for (guint i = 0; i < instructions->len; i++)
    {
      const WgNcuInstruction *instruction = &g_array_index (instructions, WgNcuInstruction, i);
      guint index =
          wg_tuples_add (function_indexes, (WgValue[]){ (WgValue) (gintptr) instruction->function });

      if (index == functions->len)
        g_ptr_array_add (functions, (gpointer) instruction->function);
      wg_tuples_add (
          keys, (WgValue[]){ wg_value_from_integer (index), wg_value_from_integer (instruction->offset) });
    }
  return wg_tuples_get_sorted_indices (keys);
}

static WgNcuDisassembly *
disassemble_functions (WgReadContext *context, const GPtrArray *functions)
{
  g_autofree char *program = wg_subprocess_find_program (DISASSEMBLER, context->progress);
  g_autoptr (GError) error = NULL;
  WgNcuDisassembly *disassembly =
      program != NULL
          ? wg_ncu_disassemble (program, functions, wg_progress_get_cancellable (context->progress), &error)
          : NULL;

  if (!wg_progress_allows_external_programs (context->progress))
    wg_notes_add (
        context->file->notes, 0,
        _ ("SASS text is omitted: a figure file runs nvdisasm only with --allow-external-programs"));
  else if (program == NULL)
    wg_notes_add (
        context->file->notes, 0,
        _ ("A report does not store SASS text. To see it, put the CUDA Toolkit’s nvdisasm on the PATH"));
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    wg_read_context_take_error (context, g_steal_pointer (&error));
  else if (error != NULL)
    {
      g_autofree char *reason = wg_redact_paths (wg_span_from_text (error->message));

      wg_notes_add (context->file->notes, 0, _ ("SASS text is omitted. %s"), reason);
    }
  return disassembly;
}

static void
add_dimensions (Locator *locator, WgTable *table, WgKey key)
{
  for (guint i = 0; i < N_ATTRIBUTES; i++)
    {
      wg_table_set_dimension (table, (WgDimension){ attribute_names[i], key, locator->attributes[i] });
      if (!wg_table_has_values (table, attribute_names[i]))
        wg_table_remove_field (table, attribute_names[i]);
    }
}

void
wg_ncu_locate_instructions (WgReadContext *context, const WgNcuModules *modules, const GArray *instructions,
                            WgTable *table, WgKey key)
{
  g_autoptr (GPtrArray) functions = g_ptr_array_new ();
  g_autofree guint *order = sort_instructions (instructions, functions);
  g_autoptr (WgNcuDisassembly) disassembly =
      wg_progress_needs_machine_code (context->progress) ? disassemble_functions (context, functions) : NULL;
  g_autoptr (WgNcuCodeFiles) files = wg_ncu_code_files_new (context->file, modules);
  g_autoptr (GString) sass = g_string_new (NULL);
  Locator locator = { files, disassembly, .sass = sass };

  for (guint i = 0; i < N_ATTRIBUTES; i++)
    locator.attributes[i] = wg_table_take_block (table, g_new0 (WgValue, instructions->len));
  for (guint i = 0; i < instructions->len; i++)
    locate_instruction (&locator, &g_array_index (instructions, WgNcuInstruction, order[i]), order[i]);
  if (sass->len > 0)
    g_ptr_array_add (context->file->listings,
                     wg_listing_new (WG_LISTING_SASS, locator.sass_name, (WgSpan){ sass->str, sass->len }));
  add_dimensions (&locator, table, key);
  if (!wg_table_has_values (table, WG_DIMENSION_SOURCE_LINE))
    wg_notes_add (
        context->file->notes, 0,
        _ ("This report has no line information. To see the source and PTX, compile with -lineinfo and "
           "profile with “--import-source yes”"));
}
