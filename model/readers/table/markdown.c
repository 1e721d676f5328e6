/* Converts the pipe tables of a Markdown file, including the report of nvbench. */
#include "model/base/intern.h"
#include "model/readers/table/readers.h"
#include "model/readers/table/si-suffix.h"

#define NVBENCH_RESULTS_HEADING "# Benchmark Results"

typedef struct
{
  GPtrArray *sections;
  WgCsvSection *section; /* of the last table */
  GString *header;       /* the names of that table */
  gboolean is_nvbench;   /* the headings name the benchmark and the device of each table */
  const char *heading, *benchmark;
  GString *cell;
} MarkdownParser;

static WgSpan
strip_outer_pipes (WgSpan line)
{
  line = wg_span_trim (line);
  line = wg_span_skip (line, wg_span_starts_with (line, "|"));
  line.length -= wg_span_ends_with (line, "|") && !wg_span_ends_with (line, "\\|");
  return line;
}

/* Detects the row below a header, such as "| --- | --: |". */
static gboolean
is_delimiter_row (WgSpan line)
{
  gboolean has_pipe = FALSE, has_dash = FALSE;

  for (gsize i = 0; i < line.length; i++)
    {
      if (line.text[i] == '\0' || strchr ("|-: \t", line.text[i]) == NULL)
        return FALSE;
      has_pipe |= line.text[i] == '|';
      has_dash |= line.text[i] == '-';
    }
  return has_pipe && has_dash;
}

static gboolean
is_row (WgSpan line)
{
  return memchr (line.text, '|', line.length) != NULL;
}

/* Moves the next cell of @row to @buffer, and returns it without the markup that encloses it. */
static WgSpan
take_cell (WgSpan *row, GString *buffer)
{
  gsize length = 0;
  WgSpan cell;

  g_string_truncate (buffer, 0);
  for (; length < row->length && row->text[length] != '|'; length++)
    {
      length +=
          row->text[length] == '\\' && length + 1 < row->length && g_ascii_ispunct (row->text[length + 1]);
      g_string_append_c (buffer, row->text[length]);
    }
  *row = wg_span_skip (*row, length + 1);
  cell = wg_span_trim ((WgSpan){ buffer->str, buffer->len });
  while (cell.length > 2 && (cell.text[0] == '*' || cell.text[0] == '`')
         && cell.text[cell.length - 1] == cell.text[0])
    cell = wg_span_trim ((WgSpan){ cell.text + 1, cell.length - 2 });
  return cell;
}

/* @labels are the first cells of a row of nvbench. */
static void
add_row (MarkdownParser *parser, WgSpan line, const char *const *labels)
{
  WgSpan row = strip_outer_pipes (line);
  guint index = 0;

  for (; parser->is_nvbench && labels[index] != NULL; index++)
    wg_csv_section_set_cell (parser->section, index, wg_span_from_text (labels[index]));
  while (row.length > 0)
    {
      WgSpan cell = take_cell (&row, parser->cell);
      g_autofree char *number = NULL;

      if (parser->is_nvbench)
        {
          if (wg_span_starts_with (cell, "2^"))
            wg_span_cut (&cell, " = ", NULL);
          cell = wg_span_from_text (number = wg_expand_si_suffix (cell));
        }
      wg_csv_section_set_cell (parser->section, index++, cell);
    }
  wg_csv_section_end_row (parser->section);
}

/* The tables of nvbench that have the same columns are one table, so that their benchmarks can be compared.
 */
static void
begin_table (MarkdownParser *parser, WgSpan header, guint line_number)
{
  g_autoptr (GString) names = g_string_new_len (header.text, (gssize) header.length);

  g_string_replace (names, " ", "", 0);
  if (parser->is_nvbench && parser->section != NULL && g_string_equal (names, parser->header))
    return;
  g_string_assign (parser->header, names->str);
  parser->section = wg_csv_sections_add (
      parser->sections, wg_span_from_text (parser->is_nvbench ? parser->benchmark : parser->heading),
      (int) line_number - 1);
  add_row (parser, header, WG_NAMES ("Benchmark", "Device"));
}

static void
read_heading (MarkdownParser *parser, WgSpan line)
{
  gboolean is_second_level = wg_span_starts_with (line, "## ");

  parser->is_nvbench |= wg_span_equals_text (line, NVBENCH_RESULTS_HEADING)
                        && g_strv_contains (WG_NAMES ("Log", "Devices"), parser->heading);
  while (wg_span_starts_with (line, "#"))
    line = wg_span_skip (line, 1);
  parser->heading = wg_intern_span (wg_span_trim (line));
  parser->benchmark = is_second_level ? parser->heading : parser->benchmark;
}

static void
convert_file (WgReadContext *context, GPtrArray *sections)
{
  WgLineReader *line_reader = context->line_reader;
  g_autoptr (GString) header = g_string_new (NULL), cell = g_string_new (NULL),
                      previous = g_string_new (NULL);
  MarkdownParser parser = { sections, NULL, header, .heading = "", .benchmark = "", .cell = cell };
  gboolean is_in_table = FALSE, has_paragraphs = FALSE;
  WgSpan line;

  while (wg_line_reader_read_line (line_reader, &line))
    {
      line = wg_span_trim (line);
      is_in_table = is_in_table && is_row (line);
      if (is_in_table && !is_delimiter_row (line))
        {
          while (parser.section->line_offset + parser.section->row_count + 1 < line_reader->line_number)
            wg_csv_section_end_row (parser.section);
          add_row (&parser, line, WG_NAMES (parser.benchmark, parser.heading));
        }
      else if (!is_in_table && previous->len > 0 && is_delimiter_row (line))
        {
          begin_table (&parser, (WgSpan){ previous->str, previous->len }, line_reader->line_number - 1);
          is_in_table = TRUE;
        }
      else if (wg_span_starts_with (line, "#") && !is_row (line))
        read_heading (&parser, line);
      else
        has_paragraphs |= line.length > 0 && !is_row (line);
      g_string_append_len (g_string_truncate (previous, 0), line.text,
                           !is_in_table && is_row (line) ? (gssize) line.length : 0);
    }
  if (parser.is_nvbench || has_paragraphs)
    context->file->format = parser.is_nvbench ? WG_NVBENCH_FORMAT : WG_MARKDOWN_DOCUMENT_FORMAT;
}

/* Only a file that is named or starts like Markdown is searched beyond its first block. */
static WgConfidence
detect_format (const WgProbe *probe)
{
  gboolean follows_row = FALSE, is_markdown;
  WgSpan text, line;

  if (probe->line_reader == NULL)
    return WG_CONFIDENCE_NONE;
  wg_line_reader_rewind (probe->line_reader);
  text = wg_line_reader_peek (probe->line_reader);
  is_markdown = g_str_has_suffix (probe->file_name, ".md") || wg_span_starts_with (text, "# Devices");
  while (is_markdown ? wg_line_reader_read_line (probe->line_reader, &line)
                     : wg_block_read_line (&text, &line))
    {
      if (follows_row && is_delimiter_row (line))
        return WG_CONFIDENCE_LOWEST;
      follows_row = is_row (line);
    }
  return WG_CONFIDENCE_NONE;
}

const WgReader wg_markdown_reader = { "markdown", WG_CONTAINER_TEXT, detect_format, .convert = convert_file };
