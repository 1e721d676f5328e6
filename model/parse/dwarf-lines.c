#include "model/parse/dwarf-lines.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/input-limits.h"
#include "model/parse/byte-cursor.h"

enum
{
  OPCODE_EXTENDED = 0,
  OPCODE_COPY = 1,
  OPCODE_ADVANCE_PC = 2,
  OPCODE_ADVANCE_LINE = 3,
  OPCODE_SET_FILE = 4,
  OPCODE_CONST_ADD_PC = 8,
  OPCODE_FIXED_ADVANCE_PC = 9
};

enum
{
  EXTENDED_END_SEQUENCE = 1,
  EXTENDED_SET_ADDRESS = 2,
  EXTENDED_NVIDIA_INLINED_CALL = 0x90
};

typedef struct
{
  WgDwarfLines *lines;
  WgSpan section;
  /* from the header of the current unit */
  guint instruction_size, line_range, opcode_base, first_file;
  int line_base;
  WgSpan operand_counts;
  /* the state of the current sequence */
  WgDwarfRow row;
  guint first_row;
} Parser;

static void
read_files (Parser *parser, WgByteCursor *header)
{
  g_autoptr (GArray) directories = g_array_new (FALSE, FALSE, sizeof (WgSpan));
  WgSpan name;

  while ((name = wg_byte_cursor_read_string (header)).length > 0)
    g_array_append_val (directories, name);
  parser->first_file = parser->lines->files->len;
  while ((name = wg_byte_cursor_read_string (header)).length > 0)
    {
      guint64 directory = wg_byte_cursor_read_uleb128 (header) - 1;
      WgDwarfFile file = { directory < directories->len ? g_array_index (directories, WgSpan, directory)
                                                        : WG_EMPTY_SPAN,
                           name };

      wg_byte_cursor_read_uleb128 (header); /* modification time */
      file.size = wg_byte_cursor_read_uleb128 (header);
      g_array_append_val (parser->lines->files, file);
    }
}

static gboolean
read_header (Parser *parser, WgByteCursor *unit)
{
  guint version = wg_byte_cursor_read_integer (unit, 2);
  WgByteCursor header = { wg_byte_cursor_read_span (unit, wg_byte_cursor_read_integer (unit, 4)) };

  parser->instruction_size = wg_byte_cursor_read_integer (&header, 1);
  wg_byte_cursor_read_span (&header, version >= 4 ? 2 : 1); /* operations per instruction, default_is_stmt */
  parser->line_base = (int) (wg_byte_cursor_read_integer (&header, 1) ^ 0x80) - 0x80;
  parser->line_range = wg_byte_cursor_read_integer (&header, 1);
  parser->opcode_base = wg_byte_cursor_read_integer (&header, 1);
  parser->operand_counts = wg_byte_cursor_read_span (&header, parser->opcode_base - 1);
  read_files (parser, &header);
  return version >= 2 && version <= 4 && !header.has_failed && parser->line_range > 0;
}

static void
set_file (Parser *parser, guint64 number)
{
  parser->row.file = number - 1 < parser->lines->files->len - parser->first_file
                         ? parser->first_file + (guint) number - 1
                         : WG_DWARF_NONE;
}

static void
begin_sequence (Parser *parser)
{
  parser->row = (WgDwarfRow){ .line = 1, .call_site = WG_DWARF_NONE };
  parser->first_row = parser->lines->rows->len;
  set_file (parser, 1);
}

static void
end_row (Parser *parser)
{
  if (parser->lines->rows->len > parser->first_row)
    wg_dwarf_lines_get_row (parser->lines, parser->lines->rows->len - 1)->end = parser->row.start;
}

static void
append_row (Parser *parser)
{
  end_row (parser);
  parser->row.end = parser->row.start;
  g_array_append_val (parser->lines->rows, parser->row);
}

static gboolean
run_extended_opcode (Parser *parser, WgSpan instruction)
{
  WgByteCursor operands = { instruction };
  guint64 opcode = wg_byte_cursor_read_integer (&operands, 1);

  if (opcode == EXTENDED_END_SEQUENCE)
    {
      end_row (parser);
      begin_sequence (parser);
    }
  else if (opcode == EXTENDED_SET_ADDRESS)
    {
      parser->row.base_offset = operands.remaining.text - parser->section.text;
      parser->row.start = parser->row.base_address =
          wg_byte_cursor_read_integer (&operands, MIN (operands.remaining.length, 8));
    }
  else if (opcode == EXTENDED_NVIDIA_INLINED_CALL)
    {
      /* The operand is the 1-based number of a row of this sequence, or 0 if the code is not inlined. */
      guint64 index = wg_byte_cursor_read_uleb128 (&operands) - 1;

      parser->row.call_site = index < parser->lines->rows->len - parser->first_row
                                  ? parser->first_row + (guint) index
                                  : WG_DWARF_NONE;
    }
  return !operands.has_failed;
}

static void
advance_address (Parser *parser, guint64 n_instructions)
{
  parser->row.start += n_instructions * parser->instruction_size;
}

static void
run_standard_opcode (Parser *parser, guint opcode, WgByteCursor *program)
{
  switch (opcode)
    {
    case OPCODE_EXTENDED:
      if (!run_extended_opcode (parser,
                                wg_byte_cursor_read_span (program, wg_byte_cursor_read_uleb128 (program))))
        wg_byte_cursor_fail (program);
      break;
    case OPCODE_COPY:
      append_row (parser);
      break;
    case OPCODE_ADVANCE_PC:
      advance_address (parser, wg_byte_cursor_read_uleb128 (program));
      break;
    case OPCODE_ADVANCE_LINE:
      parser->row.line += (guint) wg_byte_cursor_read_sleb128 (program);
      break;
    case OPCODE_SET_FILE:
      set_file (parser, wg_byte_cursor_read_uleb128 (program));
      break;
    case OPCODE_CONST_ADD_PC:
      advance_address (parser, (255 - parser->opcode_base) / parser->line_range);
      break;
    case OPCODE_FIXED_ADVANCE_PC:
      parser->row.start += wg_byte_cursor_read_integer (program, 2);
      break;
    default:
      for (guint i = 0; i < (guchar) parser->operand_counts.text[opcode - 1]; i++)
        wg_byte_cursor_read_uleb128 (program);
    }
}

static gboolean
read_unit (Parser *parser, WgByteCursor unit)
{
  if (!read_header (parser, &unit))
    return FALSE;
  begin_sequence (parser);
  while (unit.remaining.length > 0 && parser->lines->rows->len <= WG_MAX_LINE_TABLE_ROWS)
    {
      guint opcode = wg_byte_cursor_read_integer (&unit, 1);

      if (opcode < parser->opcode_base)
        run_standard_opcode (parser, opcode, &unit);
      else
        {
          advance_address (parser, (opcode - parser->opcode_base) / parser->line_range);
          parser->row.line += (guint) parser->line_base + (opcode - parser->opcode_base) % parser->line_range;
          append_row (parser);
        }
    }
  return !unit.has_failed;
}

static gboolean
read_units (Parser *parser, GError **error)
{
  WgByteCursor cursor = { parser->section };

  while (cursor.remaining.length > 0)
    {
      guint offset = cursor.remaining.text - parser->section.text;
      WgSpan unit = wg_byte_cursor_read_span (&cursor, wg_byte_cursor_read_integer (&cursor, 4));

      if (!read_unit (parser, (WgByteCursor){ unit }))
        return wg_set_error (error, WG_ERROR_BAD_INPUT,
                             _ ("the line table at offset %u is damaged, or is not DWARF 2, 3 or 4"), offset);
      if (parser->lines->rows->len > WG_MAX_LINE_TABLE_ROWS)
        return wg_set_error (error, WG_ERROR_LIMIT, _ ("the line table has more than %u rows"),
                             WG_MAX_LINE_TABLE_ROWS);
    }
  return TRUE;
}

WgDwarfLines *
wg_dwarf_lines_parse (WgSpan section, GError **error)
{
  g_autoptr (WgDwarfLines) lines = g_new (WgDwarfLines, 1);

  *lines = (WgDwarfLines){ g_array_new (FALSE, FALSE, sizeof (WgDwarfFile)),
                           g_array_new (FALSE, FALSE, sizeof (WgDwarfRow)) };
  return read_units (&(Parser){ lines, section }, error) ? g_steal_pointer (&lines) : NULL;
}

void
wg_dwarf_lines_free (WgDwarfLines *lines)
{
  g_array_unref (lines->files);
  g_array_unref (lines->rows);
  g_free (lines);
}
