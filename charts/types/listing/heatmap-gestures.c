/* Gesture and command handlers of the heatmap. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/types/listing/heatmap-private.h"
#include "charts/types/listing/lines-data-table.h"
#include "model/base/number-format.h"

/* Returns the predicate for @row, or for the range from @anchor to @row. Returns NULL for a single row
 * without records, because selecting it would empty the other charts. */
static WgPredicate *
select_rows (const WgHeatmap *self, guint row, const WgRegion *anchor)
{
  const WgListingRows *listing_rows = self->listing_rows;
  gboolean is_range = anchor != NULL && anchor->kind == WG_HEATMAP_ROW && anchor->index < listing_rows->n_rows
                      && anchor->index != row;
  WgValue key[2], anchor_key[2];
  WgPredicate *predicate;

  wg_listing_rows_get_key (listing_rows, row, key);
  if (!is_range || listing_rows->rows[row].line == 0 || listing_rows->rows[anchor->index].line == 0)
    return listing_rows->rows[row].index != WG_NOT_FOUND
               ? wg_code_level_select_line (self->level, self->chart.type->selection_source, key)
               : NULL;

  wg_listing_rows_get_key (listing_rows, anchor->index, anchor_key);
  predicate = wg_predicate_new (self->chart.type->selection_source, self->level->dimensions);
  wg_predicate_add_term (
      predicate,
      (WgCondition[]){ WG_EQUAL (key[0]), WG_RANGE (wg_value_to_integer (MIN (key[1], anchor_key[1])),
                                                    wg_value_to_integer (MAX (key[1], anchor_key[1]))) });
  return predicate;
}

static gboolean
scroll_to_minimap_position (WgHeatmap *self, const WgGesture *gesture)
{
  WgChart *chart = &self->chart;

  if (gesture->region == NULL || gesture->region->kind != WG_HEATMAP_MINIMAP)
    return FALSE;
  chart->scroll_offset =
      round ((gesture->point.y - gesture->region->box.y) / gesture->region->box.height * chart->scroll_extent
             - chart->scroll_page_size / 2);
  return TRUE;
}

static gboolean
handle_click (WgHeatmap *self, const WgGesture *gesture, WgGestureResponse *response)
{
  if (gesture->region->kind == WG_HEATMAP_ROW)
    {
      response->predicate = select_rows (self, gesture->region->index, gesture->anchor);
      self->viewport.was_clicked = response->predicate != NULL;
    }
  else if (gesture->region->kind == WG_HEATMAP_HEADER)
    {
      wg_chart_set_option (&self->chart, "lead",
                           wg_lines_get_column (self->lines, gesture->region->index)->metric->name);
      self->viewport.should_scroll_to_hottest = TRUE;
    }
  else
    return scroll_to_minimap_position (self, gesture);
  return TRUE;
}

/* Scrolls the text horizontally by @pixels, up to the end of the longest visible line. */
static void
pan_text (WgHeatmap *self, double pixels)
{
  const WgListingRows *listing_rows = self->listing_rows;
  double column = self->viewport.first_column + self->pan_remainder + pixels / self->character_width;
  double max_columns = 0;

  for (guint row = wg_listing_rows_find_line (listing_rows, self->viewport.first_line);
       row < listing_rows->n_rows && listing_rows->rows[row].line <= self->viewport.last_line; row++)
    {
      g_autofree char *text = wg_listing_rows_get_text (listing_rows, row);

      max_columns = MAX (max_columns, wg_advance_column (0, wg_span_from_text (text)));
    }
  column = MAX (MIN (column, max_columns - self->n_text_columns), 0);
  self->viewport.first_column = column;
  self->pan_remainder = column - floor (column);
}

static void
mark_row (WgHeatmap *self, guint row, const char *format, guint position, guint count)
{
  g_autofree char *position_text = wg_format_fixed (position, 0);
  g_autofree char *count_text = wg_format_fixed (count, 0);

  g_free (self->status);
  self->status = g_strdup_printf (format, position_text, count_text);
  self->marked_row = row;
  wg_heatmap_scroll_to_row (self, row);
}

static void
go_to_next_hottest (WgHeatmap *self, gboolean backwards)
{
  guint row = self->hot_row != WG_NOT_FOUND
                  ? wg_listing_rows_find_next_hottest (self->listing_rows, self->hot_row, backwards)
                  : wg_listing_rows_find_hottest (self->listing_rows, NULL);

  if (row != WG_NOT_FOUND)
    self->hot_row = row;
  /* Translators: the rank of a line and the number of lines, as in "Hottest: 2 of 140". */
  mark_row (self, self->hot_row, _ ("Hottest: %1$s of %2$s"),
            wg_listing_rows_count_hotter (self->listing_rows, self->hot_row) + 1,
            self->listing_rows->n_data_rows);
}

const char *
wg_heatmap_find_search_text (const WgHeatmap *self, const char *text)
{
  const char *search_text = self->chart.search_text;
  gsize length = search_text != NULL ? strlen (search_text) : 0;

  for (; length > 0 && *text != '\0'; text++)
    if (g_ascii_tolower (*text) == g_ascii_tolower (*search_text)
        && g_ascii_strncasecmp (text, search_text, length) == 0)
      return text;
  return NULL;
}

/* The search text ":72" matches line 72. Without a listing, "72" also does. */
static gboolean
matches_search (const WgHeatmap *self, guint row)
{
  const char *digits = self->chart.search_text + (self->chart.search_text[0] == ':');
  g_autofree char *text = NULL;

  if ((digits != self->chart.search_text || self->listing_rows->listing == NULL)
      && wg_span_is_digits (wg_span_from_text (digits)))
    return self->listing_rows->rows[row].line == g_ascii_strtoll (digits, NULL, 10);
  text = wg_listing_rows_get_text (self->listing_rows, row);
  return wg_heatmap_find_search_text (self, text) != NULL;
}

static void
pan_to_search_text (WgHeatmap *self, guint row)
{
  g_autofree char *text = wg_listing_rows_get_text (self->listing_rows, row);
  const char *match = wg_heatmap_find_search_text (self, text);
  guint start = match != NULL ? wg_advance_column (0, wg_span_from_range (text, match)) : 0;
  guint end = match != NULL
                  ? wg_advance_column (0, wg_span_from_range (text, match + strlen (self->chart.search_text)))
                  : 0;

  self->viewport.first_column =
      end < self->n_text_columns ? 0 : start - MIN (start, self->n_text_columns / 4);
}

/* Searches for @text. Repeating the same @text advances to the next match. */
static void
find_next_match (WgHeatmap *self, const char *text)
{
  gboolean is_repeated = !wg_chart_set_search_text (&self->chart, text);
  const char *search_text = self->chart.search_text;
  guint start_row = self->marked_row != WG_NOT_FOUND
                        ? self->marked_row + is_repeated
                        : wg_listing_rows_find_line (self->listing_rows, self->viewport.first_line);
  guint first_match = WG_NOT_FOUND, next_match = WG_NOT_FOUND, n_preceding_matches = 0, n_matches = 0;

  self->marked_row = WG_NOT_FOUND;
  g_free (self->status);
  self->status = search_text != NULL ? g_strdup (_ ("No match")) : NULL;
  for (guint row = 0; search_text != NULL && row < self->listing_rows->n_rows; row++)
    if (matches_search (self, row))
      {
        first_match = MIN (first_match, row);
        next_match = row >= start_row ? MIN (next_match, row) : next_match;
        n_preceding_matches += row < start_row;
        n_matches++;
      }
  if (n_matches == 0)
    return;
  mark_row (self, next_match != WG_NOT_FOUND ? next_match : first_match, _ ("Match %1$s of %2$s"),
            n_preceding_matches % n_matches + 1, n_matches);
  pan_to_search_text (self, self->marked_row);
}

/* Returns the text of the selected lines, or of the visible lines if none is selected. Without a listing,
 * returns their values as CSV. */
static char *
copy_lines (const WgHeatmap *self)
{
  const WgListingRows *listing_rows = self->listing_rows;
  const WgPredicate *predicate = wg_chart_get_own_predicate (&self->chart);
  g_autoptr (WgDataTable) table = wg_lines_create_data_table (self->lines);
  g_autoptr (GString) text = g_string_new (NULL);

  if (predicate != NULL && wg_listing_rows_find_hottest (listing_rows, predicate) == WG_NOT_FOUND)
    predicate = NULL;
  for (guint row = 0; row < listing_rows->n_rows; row++)
    {
      gint64 line = listing_rows->rows[row].line;

      if (predicate != NULL ? !wg_listing_rows_is_selected (listing_rows, predicate, row)
                            : line < self->viewport.first_line || line > self->viewport.last_line)
        continue;
      if (listing_rows->listing == NULL)
        wg_data_table_add_line (table, self->lines, listing_rows->rows[row].index);
      else if (line > 0)
        {
          WgSpan code = wg_listing_get_line (listing_rows->listing, line);

          g_string_append_c (g_string_append_len (text, code.text, code.length), '\n');
        }
    }
  return g_string_free (
      listing_rows->listing == NULL ? wg_data_table_to_csv (table) : g_steal_pointer (&text), FALSE);
}

static gboolean
run_command (WgHeatmap *self, const WgGesture *gesture, WgGestureResponse *response)
{
  if (g_str_equal (gesture->command, "next") || g_str_equal (gesture->command, "previous"))
    go_to_next_hottest (self, g_str_equal (gesture->command, "previous"));
  else if (g_str_equal (gesture->command, "find"))
    find_next_match (self, gesture->text);
  else if (g_str_equal (gesture->command, "copy"))
    response->clipboard_text = copy_lines (self);
  else if (g_str_equal (gesture->command, "locate"))
    response->requests_files = TRUE;
  else
    return FALSE;
  return TRUE;
}

gboolean
wg_heatmap_handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  WgHeatmap *self = (WgHeatmap *) chart;

  if (self->listing_rows == NULL || self->row_height == 0)
    return FALSE;
  switch (gesture->kind)
    {
    case WG_GESTURE_CLICK:
      return handle_click (self, gesture, response);
    case WG_GESTURE_DRAG:
    case WG_GESTURE_DROP:
      return scroll_to_minimap_position (self, gesture);
    case WG_GESTURE_PAN:
      pan_text (self, gesture->amount);
      return TRUE;
    case WG_GESTURE_COMMAND:
      return run_command (self, gesture, response);
    default:
      return FALSE;
    }
}
