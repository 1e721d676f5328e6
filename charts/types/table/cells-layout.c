/* Lays out the visible part of a table. The horizontal scroll position is in columns, so only visible columns
 * are measured. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/types/table/cells.h"
#include "model/base/number-format.h"

#define TEXT_SCALE 0.94
#define PADDING_EMS 0.7
#define INDICATOR_EMS 1.0 /* width of an outcome's colour swatch or of the sort arrow */
#define MAX_COLUMN_EMS 24
#define MAX_EXPORTED_ROWS 40

typedef struct
{
  guint column;
  double x, width;
} ColumnSlot;

typedef struct
{
  WgCells *cells;
  WgScene *scene;
  double em, padding, row_height;
  double left, right; /* of the scrollable columns */
  double top, bottom; /* of the rows */
  double first_y;     /* of the first visible row */
  guint n_pinned_columns;
  GArray *slots;
} TableLayout;

#define get_slot(layout, i) (&g_array_index ((layout)->slots, ColumnSlot, i))

static WgTextStyle
get_style (const TableLayout *layout, WgFace face)
{
  return wg_scene_get_text_style (layout->scene, face, TEXT_SCALE, layout->scene->theme.text, WG_ALIGN_START);
}

static gboolean
has_swatch (const WgCellColumn *column, WgSqlCell cell)
{
  return cell.type == WG_SQL_CELL_TEXT
         && g_strv_contains (WG_NAMES (WG_DIMENSION_CLASS, WG_DIMENSION_SEVERITY), column->name);
}

/* Widens column @index to fit the visible rows, and returns its width. */
static double
measure_column (const TableLayout *layout, guint index)
{
  WgCells *cells = layout->cells;
  WgCellColumn *column = &cells->columns[index];
  double width =
      wg_text_measure (get_style (layout, WG_FACE_BOLD).font, column->name) + INDICATOR_EMS * layout->em;

  for (guint row = cells->top_row; row < cells->top_row + cells->n_visible_rows; row++)
    {
      WgSqlCell cell = cells->get_cell (cells, row, index);
      g_autofree char *text = wg_cells_format_cell (column, cell, layout->scene);
      double cell_width = wg_text_measure (get_style (layout, WG_FACE_REGULAR).font, text)
                          + (has_swatch (column, cell) ? INDICATOR_EMS * layout->em : 0);

      width = MAX (width, cell_width);
      column->has_text |= cell.type == WG_SQL_CELL_TEXT;
    }
  column->width_ems = MAX (column->width_ems, (width + 1) / layout->em);
  return ceil (
      MIN (column->width_ems * layout->em, MIN (MAX_COLUMN_EMS * layout->em, 0.4 * layout->scene->width))
      + 2 * layout->padding);
}

static void
lay_out_rows (TableLayout *layout)
{
  WgCells *cells = layout->cells;
  WgScene *scene = layout->scene;
  double footer_height = round ((scene->is_export ? 2 : 1.4) * layout->em), offset = 0;

  layout->top = layout->row_height + 1;
  if (scene->height == 0)
    scene->height = layout->top + MIN (cells->n_rows, MAX_EXPORTED_ROWS) * layout->row_height + footer_height;
  layout->bottom = MAX (scene->height - footer_height, layout->top);
  if (scene->is_export)
    {
      cells->n_visible_rows =
          MIN (cells->n_rows, floor ((layout->bottom - layout->top) / layout->row_height));
      cells->top_row = MIN (cells->top_row, cells->n_rows - cells->n_visible_rows);
    }
  else
    {
      wg_chart_set_scroll_range (&cells->chart, cells->n_rows * layout->row_height,
                                 layout->bottom - layout->top);
      cells->top_row = cells->chart.scroll_offset / layout->row_height;
      offset = cells->chart.scroll_offset - cells->top_row * layout->row_height;
      cells->n_visible_rows = MIN (cells->n_rows - cells->top_row,
                                   ceil ((layout->bottom - layout->top + offset) / layout->row_height));
    }
  layout->first_y = layout->top - offset;
}

/* Returns the column offset at which the last column ends at the right edge. */
static double
compute_max_column_offset (const TableLayout *layout)
{
  double available_width = layout->right - layout->left;

  for (guint column = layout->cells->n_columns; column-- > layout->n_pinned_columns;)
    {
      double width = measure_column (layout, column);

      if (width > available_width)
        return column - layout->n_pinned_columns + 1 - available_width / width;
      available_width -= width;
    }
  return 0;
}

/* An export omits partially visible columns. */
static void
lay_out_columns (TableLayout *layout)
{
  WgCells *cells = layout->cells;
  gboolean is_export = layout->scene->is_export;
  double x;

  for (; layout->n_pinned_columns < cells->n_pinned_columns; layout->n_pinned_columns++)
    {
      ColumnSlot slot = { layout->n_pinned_columns, layout->left,
                          measure_column (layout, layout->n_pinned_columns) };

      if (slot.x + slot.width > layout->scene->width / 2)
        break;
      g_array_append_val (layout->slots, slot);
      layout->left += slot.width;
    }
  cells->max_column_offset = compute_max_column_offset (layout);
  cells->column_offset = CLAMP (cells->column_offset, 0, cells->max_column_offset);
  if (is_export)
    cells->column_offset = ceil (cells->column_offset);

  x = layout->left;
  for (guint column = layout->n_pinned_columns + (guint) cells->column_offset;
       column < cells->n_columns && x < layout->right; column++)
    {
      ColumnSlot slot = { column, x, measure_column (layout, column) };

      if (layout->slots->len == layout->n_pinned_columns)
        slot.x -= round (fmod (cells->column_offset, 1) * slot.width);
      x = slot.x + slot.width;
      if (!is_export || x <= layout->right)
        g_array_append_val (layout->slots, slot);
    }
}

static void
add_region (const TableLayout *layout, guint kind, guint index, WgRect box, WgRect clip)
{
  double x = MAX (box.x, clip.x), y = MAX (box.y, clip.y);

  box = (WgRect){ x, y, MIN (box.x + box.width, clip.x + clip.width) - x,
                  MIN (box.y + box.height, clip.y + clip.height) - y };
  if (box.width > 0 && box.height > 0)
    wg_scene_add_region (layout->scene, (WgRegion){ kind, index, box });
}

/* Returns the clip rectangle of slot @index between @top and @bottom. */
static WgRect
get_clip_rect (const TableLayout *layout, guint index, double top, double bottom)
{
  return index < layout->n_pinned_columns
             ? (WgRect){ 0, top, layout->left, bottom - top }
             : (WgRect){ layout->left, top, layout->right - layout->left, bottom - top };
}

/* Aligns a text column at the start, after @indent, and a numeric column at the end. Returns the x coordinate
 * of the text's unaligned edge. */
static double
add_text (const TableLayout *layout, const ColumnSlot *slot, double y, const char *text, WgTextStyle style,
          double indent)
{
  style.max_width = slot->width - 2 * layout->padding - indent;
  style.ellipsize_middle = TRUE;
  if (layout->cells->columns[slot->column].has_text)
    return slot->x + layout->padding + indent
           + wg_scene_add_text (layout->scene, slot->x + layout->padding + indent, y, text, &style);
  style.align = WG_ALIGN_END;
  return slot->x + slot->width - layout->padding
         - wg_scene_add_text (layout->scene, slot->x + slot->width - layout->padding, y, text, &style);
}

static void
add_header (const TableLayout *layout, const ColumnSlot *slot)
{
  const WgCellColumn *column = &layout->cells->columns[slot->column];
  const WgTheme *theme = &layout->scene->theme;
  WgTextStyle style = get_style (layout, WG_FACE_BOLD);
  g_autofree char *name =
      layout->scene->has_physical_size
          ? g_strdup (column->name)
          : wg_text_ellipsize (style.font, column->name,
                               slot->width - 2 * layout->padding - INDICATOR_EMS * layout->em, TRUE);
  double y = layout->row_height / 2, arrow_half_width = 0.28 * layout->em,
         arrow_half_height = column->sort_direction * arrow_half_width / 2, x;

  if (slot->column + 1 == layout->cells->matched_column_number)
    wg_scene_add_rect (layout->scene, (WgRect){ slot->x, 0, slot->width, layout->row_height }, 4,
                       WG_FILL (theme->selection));
  style.color = column->sort_direction != 0 ? theme->accent : theme->text;
  x = add_text (layout, slot, y, name, style, 0) + (column->has_text ? 0.6 : -0.6) * layout->em;
  if (column->sort_direction != 0)
    wg_scene_add_line (layout->scene,
                       (WgPoint[]){ { x - arrow_half_width, y + arrow_half_height },
                                    { x, y - arrow_half_height },
                                    { x + arrow_half_width, y + arrow_half_height } },
                       3, 1.6, theme->accent, WG_DASH_SOLID);
}

static void
add_cell (const TableLayout *layout, const ColumnSlot *slot, guint row, double y)
{
  const WgCellColumn *column = &layout->cells->columns[slot->column];
  WgSqlCell cell = layout->cells->get_cell (layout->cells, row, slot->column);
  g_autofree char *text = wg_cells_format_cell (column, cell, layout->scene);
  WgTextStyle style = get_style (layout, WG_FACE_REGULAR);
  double swatch_size = round (0.65 * layout->em);

  if (cell.type == WG_SQL_CELL_NULL)
    style.color = layout->scene->theme.dim_text;
  if (has_swatch (column, cell))
    wg_scene_add_rect (layout->scene,
                       (WgRect){ slot->x + layout->padding, y - swatch_size / 2, swatch_size, swatch_size },
                       2,
                       wg_scene_get_severity_fill (
                           layout->scene, wg_severity_from_value (wg_value_from_text (cell.text)), FALSE));
  add_text (layout, slot, y, text, style, has_swatch (column, cell) ? INDICATOR_EMS * layout->em : 0);
}

static void
add_column (const TableLayout *layout, guint index)
{
  const ColumnSlot *slot = get_slot (layout, index);
  WgRect header_clip = get_clip_rect (layout, index, 0, layout->row_height);

  wg_scene_begin_clip (layout->scene, header_clip);
  add_header (layout, slot);
  wg_scene_end_clip (layout->scene);
  add_region (layout, WG_CELLS_HEADER, slot->column, (WgRect){ slot->x, 0, slot->width, header_clip.height },
              header_clip);

  wg_scene_begin_clip (layout->scene, get_clip_rect (layout, index, layout->top, layout->bottom));
  for (guint i = 0; i < layout->cells->n_visible_rows; i++)
    add_cell (layout, slot, layout->cells->top_row + i, layout->first_y + (i + 0.5) * layout->row_height);
  wg_scene_end_clip (layout->scene);
}

/* Adds the background of each row, and its cell regions in reading order. */
static void
add_rows (const TableLayout *layout)
{
  const WgCells *cells = layout->cells;
  const WgTheme *theme = &layout->scene->theme;

  wg_scene_begin_clip (layout->scene,
                       (WgRect){ 0, layout->top, layout->scene->width, layout->bottom - layout->top });
  for (guint row = cells->top_row; row < cells->top_row + cells->n_visible_rows; row++)
    {
      WgRect row_rect = { 0, layout->first_y + (row - cells->top_row) * layout->row_height,
                          layout->scene->width, layout->row_height };
      gboolean is_selected = row - cells->first_selected_row < cells->n_selected_rows;

      if (is_selected || row % 2 == 1)
        wg_scene_add_rect (layout->scene, row_rect, 0,
                           WG_FILL (is_selected ? theme->selection : theme->band));
      for (guint i = 0; i < layout->slots->len; i++)
        add_region (
            layout, WG_CELLS_CELL + get_slot (layout, i)->column, row,
            (WgRect){ get_slot (layout, i)->x, row_rect.y, get_slot (layout, i)->width, row_rect.height },
            get_clip_rect (layout, i, layout->top, layout->bottom));
    }
  wg_scene_end_clip (layout->scene);
}

/* The scrollbar is offset from the bottom edge, where a drag moves the pane divider. */
static void
add_scrollbar (const TableLayout *layout)
{
  WgCells *cells = layout->cells;
  const WgTheme *theme = &layout->scene->theme;
  double height = layout->scene->height - layout->bottom, thickness = round (0.55 * layout->em);
  WgRect track = { layout->padding, layout->bottom + round (0.15 * layout->em),
                   layout->scene->width - 2 * layout->padding, thickness };

  cells->track = cells->thumb = track;
  cells->thumb.width =
      MAX (track.width * (1 - cells->max_column_offset / (cells->n_columns - layout->n_pinned_columns)),
           3 * layout->em);
  cells->thumb.x += (track.width - cells->thumb.width) * cells->column_offset / cells->max_column_offset;
  wg_scene_add_rect (layout->scene, cells->thumb, thickness / 2,
                     WG_FILL (wg_color_mix (theme->background, theme->text, 0.28)));
  wg_scene_add_region (
      layout->scene,
      (WgRegion){ WG_CELLS_SCROLLBAR, 0, { 0, layout->bottom, layout->scene->width, height } });
}

/* In an export, states how many rows and columns are shown if some are omitted. */
static void
add_truncation_note (const TableLayout *layout)
{
  const WgCells *cells = layout->cells;
  WgTextStyle style = wg_scene_get_text_style (layout->scene, WG_FACE_REGULAR, 0.85,
                                               layout->scene->theme.dim_text, WG_ALIGN_START);
  g_autofree char *row_count_text = wg_format_fixed (cells->n_rows, 0);
  g_autofree char *text =
      g_strdup_printf (_ ("Rows shown: %1$u of %2$s. Columns shown: %3$u of %4$u"), cells->n_visible_rows,
                       row_count_text, layout->slots->len, cells->n_columns);

  style.max_width = layout->scene->width - 2 * layout->em;
  if (cells->n_visible_rows < cells->n_rows || layout->slots->len < cells->n_columns)
    wg_scene_add_text (layout->scene, layout->em, layout->scene->height - 0.8 * layout->em, text, &style);
}

void
wg_cells_lay_out (WgChart *chart, WgScene *scene)
{
  WgCells *cells = (WgCells *) chart;
  g_autoptr (GArray) slots = g_array_new (FALSE, FALSE, sizeof (ColumnSlot));
  double em = cells->em = scene->theme.font_size;
  TableLayout layout = {
    cells,        scene,         em, round (PADDING_EMS * em), round (1.7 * em), round (0.25 * em),
    scene->width, .slots = slots
  };

  lay_out_rows (&layout);
  lay_out_columns (&layout);
  add_rows (&layout);
  for (guint i = 0; i < slots->len; i++)
    add_column (&layout, i);
  wg_scene_add_rect (scene, (WgRect){ 0, layout.row_height, scene->width, 1 }, 0,
                     WG_FILL (scene->theme.grid));
  if (cells->column_offset > 0 && layout.n_pinned_columns > 0)
    wg_scene_add_rect (scene, (WgRect){ layout.left - 1, 0, 1, layout.bottom }, 0,
                       WG_FILL (scene->theme.grid));
  if (scene->is_export)
    add_truncation_note (&layout);
  else if (cells->max_column_offset > 0)
    add_scrollbar (&layout);
}
