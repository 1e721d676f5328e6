#include "model/parse/text/text-table.h"

gboolean
wg_column_bounds_parse (WgSpan line, WgColumnBounds *bounds)
{
  WgSpan remaining = line;
  WgColumnBounds parsed;

  parsed.n_columns = 0;
  for (WgSpan dashes = wg_span_take_word (&remaining); dashes.length > 0;
       dashes = wg_span_take_word (&remaining))
    {
      for (gsize i = 0; i < dashes.length; i++)
        if (dashes.text[i] != '-')
          return FALSE;
      if (dashes.length < 2 || parsed.n_columns == WG_MAX_FIXED_WIDTH_COLUMNS)
        return FALSE;
      parsed.ends[parsed.n_columns++] = wg_span_get_end (dashes) - line.text;
    }
  if (parsed.n_columns >= 2)
    *bounds = parsed;
  return parsed.n_columns >= 2;
}

static void
init_row (WgRow *row, WgSpan line)
{
  row->text = line.text;
  row->is_malformed = FALSE;
  row->n_cells = 1;
  row->cell_offsets[0] = 0;
}

static gsize
skip_characters (WgSpan line, gsize offset, guint count)
{
  for (; count > 0 && offset < line.length; count--)
    do
      offset++;
    while (offset < line.length && (line.text[offset] & 0xc0) == 0x80);
  return offset;
}

static gboolean
is_ascii (WgSpan text)
{
  guchar bits = 0;

  for (gsize i = 0; i < text.length; i++)
    bits |= text.text[i];
  return bits < 0x80;
}

void
wg_row_split_by_bounds (WgRow *row, WgSpan line, const WgColumnBounds *bounds)
{
  const gboolean is_ascii_line = is_ascii (line);
  gsize offset = 0;

  init_row (row, line);
  for (guint i = 0; i + 1 < bounds->n_columns; i++)
    {
      guint width = bounds->ends[i] - (i > 0 ? bounds->ends[i - 1] : 0);

      offset = is_ascii_line ? MIN (offset + width, line.length) : skip_characters (line, offset, width);
      while (offset < line.length && line.text[offset] != ' ')
        offset++;
      if (offset == line.length)
        break;
      row->cell_offsets[row->n_cells++] = offset + 1;
    }
  row->cell_offsets[row->n_cells] = line.length + 1;
}

static void
split_by_whitespace (WgRow *row, WgSpan line, guint max_cells, guint min_gap)
{
  guint gap = 0;

  line = wg_span_trim (line);
  init_row (row, line);
  max_cells = MIN (max_cells, WG_MAX_COLUMNS);
  for (gsize offset = 0; offset < line.length && row->n_cells < max_cells; offset++)
    if (line.text[offset] == ' ' || line.text[offset] == '\t')
      gap += line.text[offset] == ' ' ? 1 : 2;
    else
      {
        if (gap >= min_gap)
          row->cell_offsets[row->n_cells++] = offset;
        gap = 0;
      }
  row->cell_offsets[row->n_cells] = line.length + 1;
}

void
wg_row_split_by_gaps (WgRow *row, WgSpan line, guint max_cells)
{
  split_by_whitespace (row, line, max_cells, 2);
}

void
wg_row_split_by_words (WgRow *row, WgSpan line, guint max_cells)
{
  split_by_whitespace (row, line, max_cells, 1);
}
