/* Cell formatting, tooltips, data table and gesture handling of the table charts. */
#include "charts/types/table/cells.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/glossary.h"
#include "model/base/number-format.h"
#include "model/gpu/dimension-registry.h"

#define DEFAULT_COLUMN_EMS 8
#define MAX_CELL_CHARACTERS 200
#define MAX_PRINTED_CHARACTERS 10000
#define MAX_TOOLTIP_CHARACTERS 2000

void
wg_cells_begin (WgCells *self, guint n_rows, guint n_columns)
{
  self->n_rows = n_rows;
  self->n_columns = n_columns;
  self->columns = g_new0 (WgCellColumn, n_columns);
  wg_chart_add_option (&self->chart, "find", _ ("Find a Column"), WG_CHART_OPTION_SEARCH,
                       WG_OPTION_LOCATION_HEADER);
}

void
wg_cells_reset_scroll (WgCells *self, gboolean reset_horizontal)
{
  self->chart.scroll_offset = self->top_row = 0;
  if (reset_horizontal)
    self->column_offset = self->matched_column_number = 0;
}

void
wg_cells_clear_results (WgChart *chart)
{
  WgCells *self = (WgCells *) chart;

  g_clear_pointer (&self->columns, g_free);
  self->n_columns = self->n_rows = self->n_selected_rows = 0;
}

void
wg_cells_copy_state (WgChart *copy, const WgChart *chart)
{
  ((WgCells *) copy)->column_offset = ((const WgCells *) chart)->column_offset;
  ((WgCells *) copy)->top_row = ((const WgCells *) chart)->top_row;
}

/* Truncates @text to @max_characters, because SQL can return text of any length. */
static char *
ellipsize_text (const char *text, guint max_characters)
{
  const char *end = text;

  for (guint i = 0; i < max_characters && *end != '\0'; i++)
    end = g_utf8_next_char (end);
  return g_strdup_printf ("%.*s%s", (int) (end - text), text, *end != '\0' ? "…" : "");
}

char *
wg_cells_format_cell (const WgCellColumn *column, WgSqlCell cell, const WgScene *scene)
{
  switch (cell.type)
    {
    case WG_SQL_CELL_INTEGER:
      return g_strdup_printf ("%" G_GINT64_FORMAT, cell.integer);
    case WG_SQL_CELL_REAL:
      return column->metric != NULL
                 ? wg_format_quantity (cell.real, wg_metric_get_display_unit (column->metric))
                 : wg_format_full (cell.real, "");
    case WG_SQL_CELL_TEXT:
      return g_strdelimit (
          ellipsize_text (cell.text, scene->has_physical_size ? MAX_PRINTED_CHARACTERS : MAX_CELL_CHARACTERS),
          "\t\n\v\f\r", ' ');
    default:
      return g_strdup ("–");
    }
}

static char *
get_cell_tooltip (const WgCellColumn *column, WgSqlCell cell)
{
  GString *text;

  if (cell.type == WG_SQL_CELL_NULL)
    return g_strdup_printf (_ ("No value\n%s"), column->name);
  if (cell.type == WG_SQL_CELL_TEXT)
    {
      g_autofree char *ellipsized = ellipsize_text (cell.text, MAX_TOOLTIP_CHARACTERS);

      return g_strdup_printf ("%s\n%s", ellipsized, column->name);
    }
  text = g_string_new (NULL);
  wg_sql_cell_append_text (text, &cell);
  if (column->metric != NULL && column->metric->unit[0] != '\0')
    g_string_append_printf (text, " %s", column->metric->unit);
  g_string_append_printf (text, "\n%s", column->name);
  return g_string_free (text, FALSE);
}

static void
append_line (GString *text, const char *line)
{
  if (line != NULL && !g_str_equal (line, text->str))
    g_string_append_printf (text, "\n%s", line);
}

static char *
get_column_tooltip (const WgCellColumn *column)
{
  GString *text = g_string_new (column->name);

  append_line (text, column->metric != NULL ? wg_metric_get_label (column->metric)
                                            : wg_dimension_get_label (column->name));
  if (column->metric != NULL)
    {
      append_line (text, wg_metric_get_explanation (column->metric));
      append_line (text, wg_metric_get_caveat (column->metric));
    }
  if (column->sort_direction != 0)
    append_line (text, column->sort_direction > 0 ? _ ("Sorted in ascending order")
                                                  : _ ("Sorted in descending order"));
  return g_string_free (text, FALSE);
}

char *
wg_cells_get_tooltip (WgChart *chart, const WgRegion *region)
{
  WgCells *self = (WgCells *) chart;
  guint column = region->kind - WG_CELLS_CELL;
  g_autofree char *cell_text = NULL, *row_number = NULL, *row_text = NULL;

  if (region->kind == WG_CELLS_SCROLLBAR)
    return g_strdup_printf (ngettext ("%u column", "%u columns", self->n_columns), self->n_columns);
  if (region->kind == WG_CELLS_HEADER)
    return get_column_tooltip (&self->columns[region->index]);
  cell_text = get_cell_tooltip (&self->columns[column], self->get_cell (self, region->index, column));
  row_number = wg_format_fixed (region->index + 1, 0);
  row_text = g_strdup_printf (region->index - self->first_selected_row < self->n_selected_rows
                                  ? _ ("Row %s, selected")
                                  : _ ("Row %s"),
                              row_number);
  return g_strjoin ("\n", cell_text, row_text, NULL);
}

static WgSqlCell
get_source_cell (gpointer cells, guint row, guint column)
{
  return ((WgCells *) cells)->get_cell (cells, row, column);
}

static WgDataTable *
create_data_table (WgCells *self, guint first_row, guint n_rows)
{
  WgDataTable *table = wg_data_table_new (NULL);

  for (guint column = 0; column < self->n_columns; column++)
    wg_data_table_add_column (table, "%s", self->columns[column].name);
  wg_data_table_set_source (table, get_source_cell, self, first_row, n_rows);
  return table;
}

WgDataTable *
wg_cells_get_data_table (WgChart *chart)
{
  return create_data_table ((WgCells *) chart, 0, ((WgCells *) chart)->n_rows);
}

static char *
copy_rows (WgCells *self)
{
  g_autoptr (WgDataTable) table =
      self->n_selected_rows > 0 ? create_data_table (self, self->first_selected_row, self->n_selected_rows)
                                : create_data_table (self, self->top_row, self->n_visible_rows);

  return g_string_free (wg_data_table_to_csv (table), FALSE);
}

/* Scrolls to the first column whose name contains @text. Repeating the same @text advances to the next
 * match. */
static void
find_column (WgCells *self, const char *text)
{
  g_autofree char *folded_text = g_utf8_casefold (text, -1);
  guint start = wg_chart_set_search_text (&self->chart, text) ? 0 : self->matched_column_number;

  self->matched_column_number = 0;
  for (guint i = 0; i < self->n_columns && self->matched_column_number == 0 && text[0] != '\0'; i++)
    {
      guint column = (start + i) % self->n_columns;
      g_autofree char *name = g_utf8_casefold (self->columns[column].name, -1);

      if (strstr (name, folded_text) != NULL)
        {
          self->matched_column_number = column + 1;
          self->column_offset = (double) column - self->n_pinned_columns;
        }
    }
}

static void
select_rows (WgCells *self, const WgGesture *click)
{
  guint row = click->region->index;
  gboolean is_range =
      click->anchor != NULL && click->anchor->kind >= WG_CELLS_CELL && click->anchor->index < self->n_rows;
  guint anchor = is_range ? click->anchor->index : row;
  gboolean should_deselect = !is_range && self->n_selected_rows == 1 && self->first_selected_row == row;

  self->first_selected_row = MIN (row, anchor);
  self->n_selected_rows = should_deselect ? 0 : MAX (row, anchor) - self->first_selected_row + 1;
}

/* Centers the thumb on the pointer unless the drag starts on the thumb, then moves it with the pointer. */
static void
move_thumb (WgCells *self, const WgGesture *gesture)
{
  double columns_per_pixel = self->max_column_offset / MAX (self->track.width - self->thumb.width, 1);
  gboolean is_on_thumb =
      gesture->start.x >= self->thumb.x && gesture->start.x < self->thumb.x + self->thumb.width;

  if (!self->is_dragging)
    self->column_offset_at_drag_start =
        is_on_thumb ? self->column_offset
                    : (gesture->start.x - self->track.x - self->thumb.width / 2) * columns_per_pixel;
  self->column_offset =
      self->column_offset_at_drag_start + (gesture->point.x - gesture->start.x) * columns_per_pixel;
  self->is_dragging = gesture->kind == WG_GESTURE_DRAG;
}

gboolean
wg_cells_handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  WgCells *self = (WgCells *) chart;

  if (gesture->kind == WG_GESTURE_PAN)
    self->column_offset += gesture->amount / (DEFAULT_COLUMN_EMS * self->em);
  else if (gesture->kind == WG_GESTURE_COMMAND && g_str_equal (gesture->command, "copy"))
    response->clipboard_text = copy_rows (self);
  else if (gesture->kind == WG_GESTURE_COMMAND && g_str_equal (gesture->command, "find"))
    find_column (self, gesture->text);
  else if (gesture->region != NULL && gesture->region->kind == WG_CELLS_SCROLLBAR)
    move_thumb (self, gesture);
  else if (gesture->kind == WG_GESTURE_CLICK && gesture->region != NULL
           && gesture->region->kind >= WG_CELLS_CELL)
    select_rows (self, gesture);
  else
    return FALSE;
  return TRUE;
}
