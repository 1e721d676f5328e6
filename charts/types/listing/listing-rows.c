#include "charts/types/listing/listing-rows.h"

#include <math.h>

#include "charts/types/listing/lines-format.h"

#define RADIX_BITS 11
#define RADIX (1 << RADIX_BITS)

typedef struct
{
  double rank;
  guint row;
} RankedRow;

/* Uses a radix sort, because a file can have a million lines and is sorted on every selection change. Takes
 * ownership of @rows. */
static WgListingRow *
sort_by_line (WgListingRow *rows, guint count, gint64 max_line)
{
  for (guint shift = 0; shift < 63 && max_line >> shift > 0; shift += RADIX_BITS)
    {
      g_autofree WgListingRow *unsorted = rows;
      guint bucket_offsets[RADIX + 1] = { 0 };

      rows = g_new (WgListingRow, count);
      for (guint i = 0; i < count; i++)
        bucket_offsets[(unsorted[i].line >> shift) % RADIX + 1]++;
      for (guint digit = 1; digit < RADIX; digit++)
        bucket_offsets[digit] += bucket_offsets[digit - 1];
      for (guint i = 0; i < count; i++)
        rows[bucket_offsets[(unsorted[i].line >> shift) % RADIX]++] = unsorted[i];
    }
  return rows;
}

static void
add_data_rows (WgListingRows *listing_rows)
{
  const WgLines *lines = listing_rows->lines;
  WgListingRow *rows = g_new (WgListingRow, lines->keys->length);
  gint64 max_line = 0;

  for (guint i = 0; i < lines->keys->length; i++)
    {
      WgListingRow row = { wg_lines_get_line_number (lines, i), i };
      WgValue file = wg_lines_get_file (lines, i);

      if (file != listing_rows->file && (file != WG_VALUE_MISSING || row.line > 0))
        continue;
      rows[listing_rows->n_data_rows++] = row;
      max_line = MAX (max_line, row.line);
      listing_rows->has_outcomes =
          listing_rows->has_outcomes || (row.line > 0 && wg_lines_has_outcomes (lines, i));
    }
  listing_rows->rows = sort_by_line (rows, listing_rows->n_data_rows, max_line);
  listing_rows->n_rows = listing_rows->n_data_rows;
}

/* If the last row ends a multi-line instruction, assigns the instruction's preceding rows to it. */
static void
mark_instruction_prefix (WgListingRows *listing_rows)
{
  const WgListingRow *last = &listing_rows->rows[listing_rows->n_rows - 1];
  const WgInstruction *instruction = wg_listing_get_instruction (listing_rows->listing, last->line);

  for (guint i = listing_rows->n_rows - 1; instruction != NULL && i-- > 0
                                           && listing_rows->rows[i].line >= instruction->first_line
                                           && listing_rows->rows[i].index == WG_NOT_FOUND;)
    listing_rows->rows[i] = (WgListingRow){ listing_rows->rows[i].line, last->index, TRUE };
}

/* Returns TRUE if @line and both adjacent lines are empty. Long runs of empty lines occur because profilers
 * omit lines that generate no code, and PTX comments are stripped. */
static gboolean
is_interior_blank_line (const WgListing *listing, gint64 line)
{
  return wg_listing_get_line (listing, line).length == 0
         && wg_listing_get_line (listing, line - 1).length == 0
         && wg_listing_get_line (listing, line + 1).length == 0;
}

static void
add_listing_lines (WgListingRows *listing_rows)
{
  g_autofree WgListingRow *data_rows = listing_rows->rows;
  gint64 next_line = 1;

  listing_rows->rows = g_new (WgListingRow, listing_rows->n_data_rows + listing_rows->listing->n_lines);
  listing_rows->n_rows = 0;
  for (guint i = 0; i <= listing_rows->n_data_rows; i++)
    {
      for (; next_line <= listing_rows->listing->n_lines
             && (i == listing_rows->n_data_rows || next_line < data_rows[i].line);
           next_line++)
        if (!is_interior_blank_line (listing_rows->listing, next_line))
          listing_rows->rows[listing_rows->n_rows++] = (WgListingRow){ next_line, WG_NOT_FOUND };
      if (i == listing_rows->n_data_rows)
        break;
      listing_rows->rows[listing_rows->n_rows++] = data_rows[i];
      next_line = data_rows[i].line + 1;
      mark_instruction_prefix (listing_rows);
    }
}

static void
fill_bins (WgListingRows *listing_rows)
{
  listing_rows->n_bins = MIN (listing_rows->n_rows, WG_MAX_MINIMAP_BINS);
  for (guint bin = 0, row = 0; bin < listing_rows->n_bins; bin++)
    {
      guint end = (guint64) (bin + 1) * listing_rows->n_rows / listing_rows->n_bins;
      double extreme = NAN;

      for (; row < end; row++)
        if (listing_rows->rows[row].index != WG_NOT_FOUND)
          extreme =
              wg_select_max_magnitude (extreme, wg_line_column_get_value (listing_rows->primary_column,
                                                                          listing_rows->rows[row].index));
      listing_rows->bins[bin] = extreme;
    }
}

WgListingRows *
wg_listing_rows_new (const WgLines *lines, const WgLineColumn *primary_column, WgValue file)
{
  WgListingRows *listing_rows = g_new (WgListingRows, 1);

  *listing_rows = (WgListingRows){ lines, primary_column, file, wg_find_listing (lines->study, file) };
  add_data_rows (listing_rows);
  if (listing_rows->listing != NULL)
    add_listing_lines (listing_rows);
  fill_bins (listing_rows);
  return listing_rows;
}

void
wg_listing_rows_free (WgListingRows *listing_rows)
{
  g_free (listing_rows->rows);
  g_free (listing_rows);
}

guint
wg_listing_rows_find_line (const WgListingRows *listing_rows, gint64 line)
{
  guint low = 0, high = listing_rows->n_rows - 1;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (listing_rows->rows[middle].line < line)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

void
wg_listing_rows_get_key (const WgListingRows *listing_rows, guint row, WgValue key[2])
{
  guint index = listing_rows->rows[row].index;

  key[0] = index != WG_NOT_FOUND ? wg_lines_get_file (listing_rows->lines, index) : listing_rows->file;
  key[1] = index != WG_NOT_FOUND ? wg_tuples_get (listing_rows->lines->keys, index)[1]
                                 : wg_value_from_integer (listing_rows->rows[row].line);
}

gboolean
wg_listing_rows_is_selected (const WgListingRows *listing_rows, const WgPredicate *predicate, guint row)
{
  WgValue key[2];

  wg_listing_rows_get_key (listing_rows, row, key);
  return wg_code_level_is_line_selected (listing_rows->lines->level, predicate, key);
}

char *
wg_listing_rows_get_text (const WgListingRows *listing_rows, guint row)
{
  if (listing_rows->listing != NULL && listing_rows->rows[row].line > 0)
    return wg_span_copy (wg_listing_get_line (listing_rows->listing, listing_rows->rows[row].line));
  return wg_lines_get_text (listing_rows->lines, listing_rows->rows[row].index);
}

/* The rank is -INFINITY if @row has no values or no line number. */
static RankedRow
rank_row (const WgListingRows *listing_rows, guint row)
{
  const WgListingRow *listing_row = &listing_rows->rows[row];

  return (RankedRow){ wg_listing_row_has_values (listing_row) && listing_row->line > 0 ? wg_lines_get_rank (
                          listing_rows->lines, listing_rows->primary_column, listing_row->index)
                                                                                       : -INFINITY,
                      row };
}

static gboolean
is_hotter (RankedRow a, RankedRow b)
{
  return a.rank > b.rank || (a.rank == b.rank && a.row < b.row);
}

guint
wg_listing_rows_find_hottest (const WgListingRows *listing_rows, const WgPredicate *predicate)
{
  RankedRow best = { -INFINITY, WG_NOT_FOUND };

  for (guint row = 0; row < listing_rows->n_rows; row++)
    if (wg_listing_row_has_values (&listing_rows->rows[row]) && is_hotter (rank_row (listing_rows, row), best)
        && (predicate == NULL || wg_listing_rows_is_selected (listing_rows, predicate, row)))
      best = rank_row (listing_rows, row);
  return best.row;
}

typedef struct
{
  double sum;
  RankedRow hottest;
} SourceLine;

guint
wg_listing_rows_find_hottest_by_source (const WgListingRows *listing_rows)
{
  g_autoptr (WgTuples) positions = wg_tuples_new (2);
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (SourceLine));
  SourceLine best = { 0, { .row = WG_NOT_FOUND } };

  if (listing_rows->listing == NULL || !listing_rows->primary_column->is_additive
      || listing_rows->primary_column->baselines != NULL)
    return WG_NOT_FOUND;
  for (guint row = 0; row < listing_rows->n_rows; row++)
    {
      const WgInstruction *instruction =
          wg_listing_get_instruction (listing_rows->listing, listing_rows->rows[row].line);
      RankedRow current = rank_row (listing_rows, row);
      SourceLine *line;
      guint line_index;

      if (current.rank <= 0 || instruction == NULL || instruction->source.line == 0)
        continue;
      line_index = wg_tuples_add (positions, (WgValue[]){ instruction->source.file,
                                                          wg_value_from_integer (instruction->source.line) });
      if (line_index == lines->len)
        g_array_append_vals (lines, &(SourceLine){ 0, current }, 1);
      line = &g_array_index (lines, SourceLine, line_index);
      line->sum += current.rank;
      if (is_hotter (current, line->hottest))
        line->hottest = current;
      if (line->sum > best.sum)
        best = *line;
    }
  return best.hottest.row;
}

guint
wg_listing_rows_find_next_hottest (const WgListingRows *listing_rows, guint row, gboolean backwards)
{
  RankedRow reference = rank_row (listing_rows, row);
  RankedRow best = { .row = WG_NOT_FOUND };

  for (guint i = 0; i < listing_rows->n_rows; i++)
    {
      RankedRow candidate = rank_row (listing_rows, i);

      if (i != row && candidate.rank > -INFINITY && is_hotter (candidate, reference) == backwards
          && (best.row == WG_NOT_FOUND || is_hotter (best, candidate) == backwards))
        best = candidate;
    }
  return best.row;
}

guint
wg_listing_rows_count_hotter (const WgListingRows *listing_rows, guint row)
{
  RankedRow reference = rank_row (listing_rows, row);
  guint count = 0;

  for (guint i = 0; i < listing_rows->n_rows; i++)
    count += is_hotter (rank_row (listing_rows, i), reference);
  return count;
}

static int
compare_ranked_rows (gconstpointer a, gconstpointer b)
{
  return is_hotter (*(const RankedRow *) b, *(const RankedRow *) a)
         - is_hotter (*(const RankedRow *) a, *(const RankedRow *) b);
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  return (*(const guint *) a > *(const guint *) b) - (*(const guint *) a < *(const guint *) b);
}

/* Returns the first @count rows of @ranked with their context, in the format of
 * wg_listing_rows_get_excerpt(). Adds the number of gaps to @n_gaps. */
static GArray *
expand_with_context (const WgListingRows *listing_rows, const GArray *ranked, guint count,
                     guint n_context_rows, guint *n_gaps)
{
  g_autoptr (GArray) hot_rows = g_array_sized_new (FALSE, FALSE, sizeof (guint), count);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint));
  guint next_row = 0;

  for (guint i = 0; i < count; i++)
    g_array_append_val (hot_rows, g_array_index (ranked, RankedRow, i).row);
  g_array_sort (hot_rows, compare_rows);
  for (guint i = 0; i < count; i++)
    {
      guint row = g_array_index (hot_rows, guint, i);
      guint first = row - MIN (row, n_context_rows);

      while (first > 0 && listing_rows->rows[first - 1].is_instruction_prefix)
        first--;
      /* Fill a gap of one row, because its separator would take the same space. */
      *n_gaps += i > 0 && n_context_rows > 0 && first > next_row + 1;
      if (i == 0 || first > next_row + (n_context_rows > 0))
        next_row = first;
      for (; next_row <= row + n_context_rows && next_row < listing_rows->n_rows; next_row++)
        g_array_append_val (rows, next_row);
    }
  return rows;
}

/* Returns the @count hottest rows in descending rank order. Sorts only the rows above the current cutoff. */
static GArray *
list_hottest_rows (const WgListingRows *listing_rows, guint count)
{
  GArray *ranked = g_array_new (FALSE, FALSE, sizeof (RankedRow));
  RankedRow cutoff = { -INFINITY, G_MAXUINT };

  for (guint row = 0; row < listing_rows->n_rows && count > 0; row++)
    {
      if (wg_listing_row_has_values (&listing_rows->rows[row])
          && is_hotter (rank_row (listing_rows, row), cutoff))
        g_array_append_vals (ranked, (RankedRow[]){ rank_row (listing_rows, row) }, 1);
      if (ranked->len / 2 >= count || (row + 1 == listing_rows->n_rows && ranked->len > 0))
        {
          g_array_sort (ranked, compare_ranked_rows);
          g_array_set_size (ranked, MIN (ranked->len, count));
          cutoff = g_array_index (ranked, RankedRow, ranked->len - 1);
        }
    }
  return ranked;
}

GArray *
wg_listing_rows_get_excerpt (const WgListingRows *listing_rows, guint count, guint n_context_rows,
                             guint max_rows)
{
  g_autoptr (GArray) ranked = list_hottest_rows (listing_rows, MIN (count, max_rows));

  count = ranked->len;
  while (count > 1 && g_array_index (ranked, RankedRow, count - 1).rank == -INFINITY)
    count--;
  for (;; count--)
    {
      guint n_gaps = 0;
      GArray *rows = expand_with_context (listing_rows, ranked, count, n_context_rows, &n_gaps);

      if (rows->len + n_gaps <= max_rows || count <= 1)
        return rows;
      g_array_unref (rows);
    }
}

gboolean
wg_listing_rows_is_column_empty (const WgListingRows *listing_rows, const WgLineColumn *column)
{
  for (guint row = 0; row < listing_rows->n_rows; row++)
    if (wg_listing_row_has_values (&listing_rows->rows[row])
        && fabs (wg_line_column_get_value (column, listing_rows->rows[row].index)) > 0)
      return FALSE;
  return TRUE;
}
