/* Base of the charts "matrix" and "threads": a grid of cells coloured by a rate. */
#pragma once

#include "charts/core/campaigns.h"

/* Dimension indexes in a grid's predicate, and region kinds. */
typedef enum
{
  WG_GRID_SECTION, /* dimension index only; for example, the kernel */
  WG_GRID_COLUMN,
  WG_GRID_ROW,
  WG_GRID_CELL, /* region kind only */
} WgGridElement;

#define WG_GRID_N_DIMENSIONS (WG_GRID_ROW + 1)

/* A column or row: one value, or an integer range. */
typedef struct
{
  WgValue first, last;
  WgValue section; /* rows only: the section value of all its cells. Sections are never aggregated. */
} WgGridBand;

typedef struct
{
  WgChart chart;
  const char *const *dimensions;
  GArray *columns, *rows; /* WgGridBand */
  WgOutcomes *cells;      /* in row-major order */
  gboolean is_binned;     /* TRUE if columns and rows are ranges; FALSE if the rows are categories */
  gboolean is_weighted;
  guint severities; /* mask of the severities that the rate counts */
  const char *rate_label;

  /* The plot area of the last layout, and the selection rectangle of the current drag. */
  WgRect plot, drag_rect;
  double row_height;
  guint first_row;
} WgGrid;

#define wg_grid_get_band(bands, i) (&g_array_index (bands, WgGridBand, i))

static inline WgOutcomes *
wg_grid_get_cell (const WgGrid *grid, guint column, guint row)
{
  return &grid->cells[(gsize) row * grid->columns->len + column];
}

static inline gboolean
wg_grid_has_sections (const WgGrid *grid)
{
  return wg_grid_get_band (grid->rows, 0)->section
         != wg_grid_get_band (grid->rows, grid->rows->len - 1)->section;
}

/* Returns TRUE if the threads vary only in x. */
static inline gboolean
wg_grid_is_one_dimensional (const WgGrid *grid)
{
  return grid->is_binned && grid->rows->len == 1
         && wg_grid_get_band (grid->rows, 0)->first == wg_grid_get_band (grid->rows, 0)->last;
}

/* Adds the option "metric", which selects the rate, and creates empty column and row arrays. */
void wg_grid_begin (WgGrid *grid, const char *const *dimensions);
/* Call after adding the columns and rows. */
void wg_grid_allocate_cells (WgGrid *grid);
/* Call after filling the cells. */
void wg_grid_finish (WgGrid *grid);

void wg_grid_clear_results (WgChart *chart);
void wg_grid_lay_out (WgChart *chart, WgScene *scene);
char *wg_grid_get_tooltip (WgChart *chart, const WgRegion *region);
gboolean wg_grid_handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response);
WgDataTable *wg_grid_get_data_table (WgChart *chart);
