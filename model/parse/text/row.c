#include "model/parse/text/row.h"

#include "model/parse/number/digits.h"

void
wg_row_split (WgRow *row, WgSpan line, char separator)
{
  WgSplitResult split = wg_split_line (line, 0, separator, row->cell_offsets);

  row->text = line.text;
  row->n_cells = split.n_cells;
  row->is_malformed = split.is_malformed;
}

char
wg_detect_separator (WgSpan line)
{
  guint max_cells = 0;
  char best_separator = ',';
  WgRow row;

  /* The comma is last, so that a tie caused by decimal commas selects the other separator. */
  for (const char *separator = "\t;,"; *separator != '\0'; separator++)
    {
      wg_row_split (&row, line, *separator);
      if (row.n_cells > MAX (max_cells, 1))
        {
          max_cells = row.n_cells;
          best_separator = *separator;
        }
    }
  return best_separator;
}

/* Removes padding eight bytes at a time, because a byte loop mispredicts its exit in a fixed-width table. */
static inline WgSpan
trim_padding (WgSpan cell)
{
  for (guint count = 8; count == 8 && cell.length >= 8;
       cell = (WgSpan){ cell.text + count, cell.length - count })
    {
      guint64 non_spaces = wg_load_word (cell.text) ^ WG_BROADCAST_BYTE (' ');

      count = non_spaces != 0 ? __builtin_ctzll (non_spaces) / 8 : 8;
    }
  for (guint count = 8; count == 8 && cell.length >= 8; cell.length -= count)
    {
      guint64 non_spaces = wg_load_word (wg_span_get_end (cell) - 8) ^ WG_BROADCAST_BYTE (' ');

      count = non_spaces != 0 ? __builtin_clzll (non_spaces) / 8 : 8;
    }
  return cell;
}

WgSpan
wg_cell_unquote (WgSpan cell)
{
  /* Most cells start and end with a character that is neither whitespace nor a quote. */
  if (cell.length == 0 || ((guchar) cell.text[0] > '"' && (guchar) cell.text[cell.length - 1] > '"'))
    return cell;
  cell = wg_span_trim (trim_padding (cell));
  if (cell.length >= 2 && cell.text[0] == '"' && cell.text[cell.length - 1] == '"')
    return wg_span_trim ((WgSpan){ cell.text + 1, cell.length - 2 });
  return cell;
}

static gboolean
is_word_separator (char c)
{
  return c == ' ' || c == '_' || c == '-';
}

/* Inline replacement for g_ascii_tolower(): this runs for every character of every candidate header line. */
static inline char
convert_to_lower (char c)
{
  return g_ascii_isupper (c) ? (char) (c | 0x20) : c;
}

static gboolean
matches_name (WgSpan cell, const char *name)
{
  for (gsize i = 0; i < cell.length; i++)
    {
      while (is_word_separator (*name))
        name++;
      if (!is_word_separator (cell.text[i])
          && (*name == '\0' || convert_to_lower (cell.text[i]) != convert_to_lower (*name++)))
        return FALSE;
    }
  return *name == '\0';
}

gboolean
wg_header_matches (WgSpan cell, const char *const *names)
{
  for (; *names != NULL; names++)
    if (matches_name (cell, *names))
      return TRUE;
  return FALSE;
}

int
wg_row_find_cell (const WgRow *row, const char *const *names)
{
  for (guint i = 0; i < row->n_cells; i++)
    if (wg_header_matches (wg_row_get_cell (row, i), names))
      return i;
  return -1;
}
