/* Base of the table charts: rows and columns of cells, of which only the visible ones are read. */
#pragma once

#include "charts/core/chart.h"
#include "model/store/sql.h"

/* Region kinds. The region index is the column for a header, and the row for a cell. */
enum
{
  WG_CELLS_SCROLLBAR,
  WG_CELLS_HEADER,
  WG_CELLS_CELL /* the region kind is WG_CELLS_CELL + column */
};

typedef struct
{
  const char *name;
  const WgMetric *metric; /* may be NULL */
  int sort_direction;     /* 1 for ascending, -1 for descending, 0 if not the sort column */
  /* Accumulated over all cells measured so far, so that the column layout is stable during scrolling. */
  double width_ems;
  gboolean has_text;
} WgCellColumn;

typedef struct WgCells WgCells;

struct WgCells
{
  WgChart chart;

  /* Set by run_queries(). */
  WgSqlCell (*get_cell) (WgCells *self, guint row, guint column);
  WgCellColumn *columns;
  guint n_columns, n_rows;
  guint n_pinned_columns; /* leading columns that do not scroll horizontally */

  /* private */
  double column_offset; /* horizontal scroll position, in columns */
  guint top_row, n_visible_rows;
  guint first_selected_row, n_selected_rows;
  guint matched_column_number; /* 1-based number of the column that matches the search, or 0 */
  double em, max_column_offset;
  WgRect track, thumb; /* of the horizontal scrollbar */
  gboolean is_dragging;
  double column_offset_at_drag_start;
};

/* Call from run_queries(): allocates @n_columns zeroed columns and adds the column search option. */
void wg_cells_begin (WgCells *self, guint n_rows, guint n_columns);
/* Scrolls to the first row, and to the first column if @reset_horizontal is TRUE. */
void wg_cells_reset_scroll (WgCells *self, gboolean reset_horizontal);
/* Returns the display text of @cell, in @scene, with numbers rounded. */
char *wg_cells_format_cell (const WgCellColumn *column, WgSqlCell cell, const WgScene *scene);

/* WgChartType callbacks. */
void wg_cells_clear_results (WgChart *chart);
void wg_cells_copy_state (WgChart *copy, const WgChart *chart);
void wg_cells_lay_out (WgChart *chart, WgScene *scene);
char *wg_cells_get_tooltip (WgChart *chart, const WgRegion *region);
gboolean wg_cells_handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response);
WgDataTable *wg_cells_get_data_table (WgChart *chart);
