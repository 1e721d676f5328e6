#include "model/parse/mapping/table-preview.h"

#include "model/gpu/outcome.h"
#include "model/parse/text/record.h"

#define MAX_ROWS 50
#define MAX_COMPARED_NAMES 64
#define MAX_BYTES_BEFORE_HEADER ((gsize) 1 << 20)
#define MAX_WORDS_IN_NAME 8
#define MAX_ABBREVIATION_BYTES 4

static gboolean
is_column_name_candidate (WgSpan cell)
{
  guint n_words = 0;
  double number;

  if (cell.length > 0 && g_ascii_isdigit (cell.text[0]) && wg_number_parse (cell, &(WgDialect){ 0 }, &number))
    return FALSE;
  for (gsize i = 0; i < cell.length; i++)
    if ((guchar) cell.text[i] < ' ' || strchr ("`{}=\"", cell.text[i]) != NULL)
      return FALSE;
  while (wg_span_take_word (&cell).length > 0)
    n_words++;
  return n_words <= MAX_WORDS_IN_NAME;
}

/* A header may also end with a period, as in "kernel, outcome, Run No.". */
static gboolean
is_sentence (WgSpan line)
{
  WgSpan last_word = WG_EMPTY_SPAN, remaining;
  WgRow row;

  if (!wg_span_ends_with (wg_span_trim (line), "."))
    return FALSE;
  wg_row_split_auto (&row, line);
  remaining = wg_row_get_cell (&row, (int) row.n_cells - 1);
  for (WgSpan word; (word = wg_span_take_word (&remaining)).length > 0;)
    last_word = word;
  return row.n_cells == 1 || (wg_span_find (line, ", ") != NULL && last_word.length > MAX_ABBREVIATION_BYTES);
}

gboolean
wg_line_is_header_candidate (WgSpan line)
{
  WgRow row;

  if (wg_line_is_blank (line) || is_sentence (line))
    return FALSE;
  wg_row_split_auto (&row, line);
  for (guint i = 0; i < row.n_cells; i++)
    if (!is_column_name_candidate (wg_row_get_cell (&row, i)))
      return FALSE;
  return !row.is_malformed;
}

static GStrv
copy_cells (const WgRow *row, guint count)
{
  GStrv cells = g_new0 (char *, count + 1);

  for (guint i = 0; i < count; i++)
    cells[i] = g_utf8_make_valid (wg_row_get_cell (row, i).text, wg_row_get_cell (row, i).length);
  return cells;
}

WgHeaderSimilarity
wg_table_preview_match_header (const WgTablePreview *preview, const WgRow *row)
{
  guint n_cells = g_strv_length (preview->header), n_equal = 0, n_shared = 0;

  for (guint i = 0; i < row->n_cells; i++)
    if (!is_column_name_candidate (wg_row_get_cell (row, (int) i)))
      return WG_HEADER_NONE;
  for (guint i = 0; i < MIN (n_cells, MAX_COMPARED_NAMES); i++)
    {
      n_equal += wg_span_equals_text (wg_row_get_cell (row, (int) i), preview->header[i]);
      n_shared += preview->header[i][0] != '\0' && wg_row_find_cell (row, WG_NAMES (preview->header[i])) >= 0;
    }
  if (n_equal == MIN (n_cells, MAX_COMPARED_NAMES) && wg_row_count_used_cells (row) == n_cells)
    return WG_HEADER_SAME;
  return n_shared >= 2 && 2 * n_shared >= MIN (MIN (n_cells, row->n_cells), MAX_COMPARED_NAMES)
             ? WG_HEADER_OTHER
             : WG_HEADER_NONE;
}

gboolean
wg_table_preview_fits_row (const WgTablePreview *preview, const WgRow *row)
{
  guint n_cells = g_strv_length (preview->header);
  gboolean has_data = FALSE;

  if (row->n_cells >= n_cells && wg_row_count_used_cells (row) <= n_cells)
    return TRUE;
  for (guint i = 0; i < row->n_cells; i++)
    {
      g_autofree char *cell = wg_span_copy (wg_row_get_cell (row, (int) i));
      gboolean is_data = (g_ascii_isdigit (cell[0]) && wg_cell_is_quantity (cell, &preview->dialect))
                         || wg_severity_from_outcome (cell) != WG_SEVERITY_OTHER;

      /* Data beyond the header means that an unquoted separator has shifted the cells. */
      if (is_data && i >= n_cells)
        return FALSE;
      has_data |= is_data;
    }
  return has_data && row->n_cells > 1 && row->n_cells + 1 >= n_cells;
}

/* Returns NULL if most of the lines after @header have a different cell count. The last line may be
 * truncated. */
static WgTablePreview *
read_preview (WgLineReader *line_reader, WgSpan header)
{
  g_autoptr (WgTablePreview) preview = g_new0 (WgTablePreview, 1);
  WgRow row;
  char separator = wg_row_split_auto (&row, header);
  guint n_cells = wg_row_count_used_cells (&row), n_mismatched_rows = 0, n_headers = 0;
  g_autoptr (GString) record = g_string_new (NULL);
  WgSpan lines, line;

  preview->header = copy_cells (&row, n_cells);
  preview->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  lines = wg_line_reader_peek (line_reader);
  preview->dialect = wg_dialect_detect (separator, lines);
  while (preview->rows->len + n_mismatched_rows + n_headers < MAX_ROWS
         && wg_block_read_record (&lines, record, &line) > 0)
    {
      WgHeaderSimilarity match;

      if (wg_line_is_blank (line))
        continue;
      wg_row_split (&row, line, separator);
      match = wg_table_preview_match_header (preview, &row);
      if (match == WG_HEADER_OTHER && preview->rows->len > 0)
        break;
      if (match == WG_HEADER_SAME)
        n_headers++;
      else if (wg_table_preview_fits_row (preview, &row))
        g_ptr_array_add (preview->rows, copy_cells (&row, n_cells));
      else
        n_mismatched_rows++;
    }
  return n_mismatched_rows <= preview->rows->len ? g_steal_pointer (&preview) : NULL;
}

WgTablePreview *
wg_table_preview_read (WgLineReader *line_reader, gboolean (*predicate) (WgSpan line))
{
  g_autoptr (GString) record = g_string_new (NULL);
  WgSpan text = wg_line_reader_peek (line_reader), remaining = text, header;
  guint n_lines = wg_block_read_record (&remaining, record, &header);

  if (n_lines == 0)
    return NULL;
  wg_line_reader_skip (line_reader, text.length - remaining.length, n_lines);
  return predicate (header) ? read_preview (line_reader, header) : NULL;
}

WgTablePreview *
wg_table_preview_find (WgLineReader *line_reader, gboolean (*predicate) (WgSpan line), guint max_lines)
{
  WgTablePreview *preview = NULL;
  gsize n_bytes = 0;
  WgSpan text, line;

  wg_line_reader_rewind (line_reader);
  while (preview == NULL && line_reader->line_number < max_lines && n_bytes < MAX_BYTES_BEFORE_HEADER
         && (text = wg_line_reader_peek (line_reader), wg_block_read_line (&text, &line)))
    {
      n_bytes += line.length;
      preview = wg_table_preview_read (line_reader, predicate);
    }
  return preview;
}

void
wg_table_preview_free (WgTablePreview *preview)
{
  g_strfreev (preview->header);
  g_ptr_array_unref (preview->rows);
  g_free (preview);
}

gboolean
wg_cell_is_quantity (const char *cell, const WgDialect *dialect)
{
  WgUnit unit = WG_NO_UNIT;
  double value;

  return wg_quantity_parse (wg_span_from_text (cell), dialect, &unit, &value);
}

gboolean
wg_table_preview_has_majority (const WgTablePreview *preview, guint column,
                               gboolean (*predicate) (const char *cell, const WgDialect *dialect))
{
  int match_balance = 0;

  for (guint row = 0; row < preview->rows->len; row++)
    if (wg_table_preview_get_cell (preview, row, column)[0] != '\0')
      match_balance +=
          predicate (wg_table_preview_get_cell (preview, row, column), &preview->dialect) ? 1 : -1;
  return match_balance > 0;
}
