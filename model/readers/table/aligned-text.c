/* Converts tables whose cells are separated by spaces: a printed pandas frame, as in the output of Triton's
 * perf_report, or a file that consists of a header and rows with equal word counts. */
#include "model/parse/mapping/table-preview.h"
#include "model/parse/text/text-table.h"
#include "model/readers/table/readers.h"

#define MAX_CHECKED_ROWS 20

static gboolean
ends_with_number (WgSpan line)
{
  WgRow row;
  double value;

  wg_row_split_by_words (&row, wg_span_trim (line), WG_MAX_FIXED_WIDTH_COLUMNS);
  return row.n_cells >= 2
         && wg_number_parse (wg_row_get_cell (&row, (int) row.n_cells - 1), &(WgDialect){ 0 }, &value);
}

/* pandas indents the header, numbers the rows from 0, and aligns all cells to the right. */
static gboolean
is_frame_start (WgSpan header, WgSpan first_row)
{
  return wg_span_starts_with (header, "  ") && wg_span_starts_with (first_row, "0 ")
         && g_utf8_strlen (header.text, (gssize) header.length)
                == g_utf8_strlen (first_row.text, (gssize) first_row.length)
         && ends_with_number (first_row) && !ends_with_number (header);
}

static gboolean
is_word_end (WgSpan line, gsize offset)
{
  return offset <= line.length && line.text[offset - 1] != ' '
         && (offset == line.length || line.text[offset] == ' ');
}

/* Returns the byte offset in @line of the character at @index, or the length of @line. */
static gsize
find_character (WgSpan line, gsize index)
{
  gsize offset = 0;

  for (; offset < line.length; offset++)
    if ((line.text[offset] & 0xc0) != 0x80 && index-- == 0)
      break;
  return offset;
}

/* A name or a cell may contain spaces, so a column ends where words of both lines end. */
static WgColumnBounds
find_frame_bounds (WgSpan header, WgSpan first_row)
{
  WgColumnBounds bounds = { 0 };

  for (guint end = 1; end <= MIN (header.length, 4096) && bounds.n_columns < WG_MAX_FIXED_WIDTH_COLUMNS;
       end++)
    {
      gsize offset = find_character (header, end);

      if (is_word_end (header, offset) && is_word_end (first_row, find_character (first_row, end)))
        bounds.ends[bounds.n_columns++] = end;
      if (offset == header.length)
        break;
    }
  return bounds;
}

static void
add_frame_row (WgCsvSection *section, WgSpan line, const WgColumnBounds *bounds)
{
  gsize start = 0;

  while (start < line.length && g_ascii_isdigit (line.text[start]))
    start++;
  for (guint i = 0; i < bounds->n_columns; i++)
    {
      gsize end =
          i + 1 < bounds->n_columns ? MAX (find_character (line, bounds->ends[i]), start) : line.length;

      wg_csv_section_set_cell (section, i, wg_span_trim ((WgSpan){ line.text + start, end - start }));
      start = end;
    }
  wg_csv_section_end_row (section);
}

static gboolean
has_row_index (WgSpan line, guint index)
{
  guint64 number;

  return wg_unsigned_parse (wg_span_take_word (&line), 10, &number) && number == index;
}

/* Triton prints the name of the plot and a colon above each frame. */
static void
convert_frames (WgReadContext *context, GPtrArray *sections)
{
  g_autoptr (GString) title = g_string_new (NULL), header = g_string_new (NULL);
  WgCsvSection *section = NULL;
  WgColumnBounds bounds;
  WgSpan line;

  while (wg_line_reader_read_line (context->line_reader, &line))
    {
      WgSpan names = { header->str, header->len };

      if (is_frame_start (names, line))
        {
          section = wg_csv_sections_add (
              sections, (WgSpan){ title->str, g_str_has_suffix (title->str, ":") ? title->len - 1 : 0 },
              (int) context->line_reader->line_number - 2);
          bounds = find_frame_bounds (names, line);
          add_frame_row (section, names, &bounds);
        }
      if (section != NULL && has_row_index (line, section->row_count - 1))
        add_frame_row (section, line, &bounds);
      else
        section = NULL;
      g_string_assign (title, header->str);
      g_string_append_len (g_string_truncate (header, 0), line.text, (gssize) line.length);
    }
}

static gboolean
has_frame (WgSpan text)
{
  WgSpan previous = WG_EMPTY_SPAN, line;

  for (; wg_block_read_line (&text, &line); previous = line)
    if (is_frame_start (previous, line))
      return TRUE;
  return FALSE;
}

typedef void (*SplitFunc) (WgRow *row, WgSpan line, guint max_cells);

static gboolean
is_rule (WgSpan line)
{
  for (gsize i = 0; i < line.length; i++)
    if (strchr ("-= \t", line.text[i]) == NULL)
      return FALSE;
  return TRUE;
}

/* gnuplot and NumPy write the header as a comment. */
static void
split_line (WgRow *row, WgSpan line, SplitFunc split, gboolean is_header)
{
  split (row, wg_span_trim (wg_span_skip (line, is_header && wg_span_starts_with (line, "#"))),
         WG_MAX_FIXED_WIDTH_COLUMNS);
}

/* Returns TRUE if @split gives a header and at least two rows with its cell count and a number at the end. */
static gboolean
is_regular_table (WgSpan text, SplitFunc split)
{
  guint line_count = 0, column_count = 0;
  WgSpan line;
  WgRow row;

  while (line_count <= MAX_CHECKED_ROWS && wg_block_read_line (&text, &line))
    {
      g_autofree char *last_cell = NULL;

      if (is_rule (line))
        continue;
      split_line (&row, line, split, line_count == 0);
      column_count = line_count == 0 ? row.n_cells : column_count;
      last_cell = wg_span_copy (wg_row_get_cell (&row, (int) row.n_cells - 1));
      if (row.n_cells != MAX (column_count, 2)
          || wg_cell_is_quantity (last_cell, &(WgDialect){ 0 }) == (line_count == 0))
        return FALSE;
      if (line_count++ == 0
          && (wg_detect_separator (line) != ',' || wg_span_find (line, ",") != NULL
              || wg_span_find (line, ":") != NULL || wg_span_find (line, "=") != NULL))
        return FALSE;
    }
  return line_count > 2;
}

static SplitFunc
select_split_function (WgSpan text)
{
  return is_regular_table (text, wg_row_split_by_gaps)    ? wg_row_split_by_gaps
         : is_regular_table (text, wg_row_split_by_words) ? wg_row_split_by_words
                                                          : NULL;
}

static void
convert_file (WgReadContext *context, GPtrArray *sections)
{
  SplitFunc split = select_split_function (wg_line_reader_peek (context->line_reader));
  guint column_count = 0;
  WgCsvSection *section;
  WgSpan line;
  WgRow row;

  if (split == NULL)
    {
      convert_frames (context, sections);
      return;
    }
  section = wg_csv_sections_add (sections, WG_EMPTY_SPAN, 0);
  for (; wg_line_reader_read_line (context->line_reader, &line); wg_csv_section_end_row (section))
    {
      if (is_rule (line) || (column_count > 0 && line.text[0] == '#'))
        continue;
      split_line (&row, line, split, column_count == 0);
      column_count = column_count == 0 ? row.n_cells : column_count;
      if (row.n_cells != column_count)
        wg_read_context_skip_short_row (context, row.n_cells, column_count);
      for (guint i = 0; row.n_cells == column_count && i < row.n_cells; i++)
        wg_csv_section_set_cell (section, i, wg_row_get_cell (&row, (int) i));
    }
}

static WgConfidence
detect_format (const WgProbe *probe)
{
  WgSpan text;

  if (probe->line_reader == NULL)
    return WG_CONFIDENCE_NONE;
  wg_line_reader_rewind (probe->line_reader);
  text = wg_line_reader_peek (probe->line_reader);
  return select_split_function (text) != NULL || has_frame (text) ? WG_CONFIDENCE_LOWEST : WG_CONFIDENCE_NONE;
}

const WgReader wg_aligned_text_reader = { "aligned-text", WG_CONTAINER_TEXT, detect_format,
                                          .convert = convert_file };
