#include "model/parse/profile/header.h"

#include "model/parse/text/text-table.h"

#define MIN_HEADER_CELLS 3
#define MAX_HEADER_WORDS 8
#define MIN_KNOWN_COLUMNS 4

static gboolean
has_cell (const WgRow *row, const char *const *names)
{
  for (guint i = 0; i < row->n_cells; i++)
    {
      WgSpan cell = wg_row_get_cell (row, i);
      WgUnit unit;

      if (wg_header_matches (cell, names)
          || (wg_header_extract_unit (&cell, FALSE, &unit) && wg_header_matches (cell, names)))
        return TRUE;
    }
  return FALSE;
}

gboolean
wg_table_format_matches (const WgTableFormat *format, const WgRow *row)
{
  for (const char *const *name = format->required_columns; name != NULL && *name != NULL; name++)
    if (!has_cell (row, WG_NAMES (*name)))
      return FALSE;
  return format->required_columns != NULL
         && (format->excluded_columns == NULL || !has_cell (row, format->excluded_columns));
}

/* The first matching table format is used. */
static gboolean
find_table_format (WgSpan line, const WgRow *row, WgTableFormatFlags required_flags, WgHeaderMatch *match)
{
  for (const WgTableFormat *format = match->profiler->table_formats; format->name != NULL; format++)
    if (format->is_row != NULL ? format->is_row (line)
                               : (format->flags & required_flags) == required_flags && row->n_cells > 1
                                     && wg_table_format_matches (format, row))
      {
        match->format = format;
        return TRUE;
      }
  return FALSE;
}

gboolean
wg_match_table_header (const WgProfilerFormat *profiler, WgSpan line, WgHeaderMatch *match)
{
  WgRow row;

  match->profiler = profiler;
  match->separator = wg_span_starts_with (line, "|") ? '|' : wg_detect_separator (line);
  wg_row_split (&row, line, match->separator);
  if (find_table_format (line, &row, 0, match))
    return TRUE;

  match->separator = '\0';
  wg_row_split_by_gaps (&row, line, WG_MAX_COLUMNS);
  if (find_table_format (line, &row, 0, match))
    return TRUE;

  /* Text pasted from a web page is no longer aligned, so split it at every space. */
  wg_row_split_by_words (&row, line, MAX_HEADER_WORDS + 1);
  return row.n_cells <= MAX_HEADER_WORDS
         && find_table_format (line, &row, WG_TABLE_FORMAT_SPACE_DELIMITED, match);
}

static WgPartialMatch
compute_partial_match (const WgTableFormat *format, const WgRow *row)
{
  WgPartialMatch match = { 0 };

  for (const char *const *name = format->required_columns; name != NULL && *name != NULL; name++)
    if (!has_cell (row, WG_NAMES (*name)))
      {
        if (match.missing_column != NULL)
          return match;
        match.missing_column = *name;
      }
  for (const WgColumnSpec *spec = format->column_specs;
       match.missing_column != NULL && spec != NULL && spec->headers != NULL; spec++)
    match.n_known_columns += has_cell (row, spec->headers);
  return match;
}

/* A fast check that excludes most of the output of the profiled program. */
static gboolean
has_number (const WgRow *row)
{
  for (guint i = 0; i < row->n_cells; i++)
    for (WgSpan remaining = wg_row_get_cell (row, i); remaining.length > 0;)
      {
        WgSpan word = wg_span_take_word (&remaining);

        if (word.length > 0 && g_ascii_isdigit (word.text[0]))
          return TRUE;
      }
  return FALSE;
}

/* Implies has_number(), without splitting @line. */
static gboolean
has_digit_after_space (WgSpan line)
{
  for (gsize i = 1; i < line.length; i++)
    if (line.text[i - 1] == ' ' && g_ascii_isdigit (line.text[i]))
      return TRUE;
  return FALSE;
}

WgPartialMatch
wg_match_partial_header (const WgTableFormat *table_formats, WgSpan line)
{
  WgPartialMatch best_match = { 0 };
  WgRow row;

  if (has_digit_after_space (line))
    return best_match;
  wg_row_split_auto (&row, line);
  if (row.n_cells == 1)
    wg_row_split_by_gaps (&row, line, WG_MAX_COLUMNS);
  if (row.n_cells < MIN_KNOWN_COLUMNS || has_number (&row))
    return best_match;
  for (const WgTableFormat *format = table_formats; format->name != NULL; format++)
    {
      WgPartialMatch match = compute_partial_match (format, &row);

      if (match.n_known_columns >= MIN_KNOWN_COLUMNS && match.n_known_columns > best_match.n_known_columns)
        best_match = match;
    }
  return best_match;
}

gboolean
wg_parse_banner (const WgProfilerFormat *profiler, WgSpan line, WgBannerState *banner_state)
{
  /* A spreadsheet pads @line with empty cells, and may quote it. */
  while (line.length > 0 && strchr (",;\t ", line.text[line.length - 1]) != NULL)
    line.length--;
  return profiler->parse_banner != NULL && profiler->parse_banner (wg_cell_unquote (line), banner_state);
}

gboolean
wg_line_ends_table (const WgReadContext *context, WgSpan line, const WgRow *row)
{
  return context->detect_section (line) == WG_CONFIDENCE_HIGH
         || (row->n_cells >= MIN_HEADER_CELLS
             && has_cell (row, WG_NAMES ("Name", "Kernel Name", "Operation", "Count", "Time(%)", "Total Time",
                                         "Duration")));
}
