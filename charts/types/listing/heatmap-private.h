/* Private declarations shared by the heatmap's source files. */
#pragma once

#include "charts/plot/syntax.h"
#include "charts/types/listing/listing-rows.h"

#define WG_MAX_HEATMAP_COLUMNS 40

typedef enum
{
  WG_HEATMAP_ROW,      /* the region index is a row of the WgListingRows */
  WG_HEATMAP_HEADER,   /* the region index is a column of the WgLines */
  WG_HEATMAP_OUTCOMES, /* the header of the outcome bars */
  WG_HEATMAP_LEGEND,   /* the region index is a WgSeverity */
  WG_HEATMAP_MINIMAP,
} WgHeatmapRegion;

/* Scroll state. It persists across selection changes. */
typedef struct
{
  WgValue file;
  gint64 first_line, last_line;                    /* the visible range */
  const char *saved_view;                          /* last value read from or written to the option "view" */
  guint other_predicates_hash, own_predicate_hash; /* as of the last viewport update */
  gboolean should_scroll_to_hottest;
  gboolean was_clicked;
  guint first_column; /* horizontal scroll offset of the text */
} WgHeatmapViewport;

typedef struct
{
  WgChart chart;
  WgHeatmapViewport viewport;
  WgLineAttributes *attributes; /* cached per study; NULL until a file without a listing requires them */

  /* Set by run_queries(). */
  const WgCodeLevel *level;
  WgLines *lines;
  const WgLineColumn *primary_column;
  gboolean shows_percentages;
  WgChartOption *export_range_option;

  /* Set by wg_heatmap_show_file(). */
  WgListingRows *listing_rows;
  guint hot_row;    /* current row of the previous/next hottest commands, or WG_NOT_FOUND */
  guint marked_row; /* target of the last previous/next or search command, or WG_NOT_FOUND */
  char *status;     /* result message of that command */

  /* Set by the on-screen layout. */
  double row_height; /* 0 until the rows are laid out */
  double character_width, pan_remainder;
  guint n_text_columns;
} WgHeatmap;

typedef struct
{
  const WgLineColumn *column;
  double x, width;
  gboolean is_neutral; /* drawn in grey: a default column for which a higher value is not worse */
} WgHeatmapCell;

/* Geometry of a row and of the header. */
typedef struct
{
  double row_height;
  double left, right; /* edges of a row's background */
  double line_numbers_right;
  WgHeatmapCell cells[WG_MAX_HEATMAP_COLUMNS];
  guint n_cells;
  double bars_x, bars_width; /* bars_width is 0 if there are no outcomes */
  WgCodeViewport text;
  double header_height;
} WgHeatmapLayout;

/* heatmap.c */
void wg_heatmap_show_file (WgHeatmap *self, WgValue file);
/* Sets @file to the file of the hottest line that @predicate selects; NULL selects all lines. Returns FALSE
 * if there is no such line. */
gboolean wg_heatmap_find_hottest_file (const WgHeatmap *self, const WgPredicate *predicate, WgValue *file);

/* heatmap-columns.c */
/* Returns the metric names of the default columns as a NULL-terminated array. */
GPtrArray *wg_heatmap_list_default_metrics (const WgHeatmap *self);

/* heatmap-viewport.c */
/* Returns the kernel label of the first instruction within MAX_ROWS_TO_INSTRUCTION rows from @row, or
 * NULL. */
const char *wg_heatmap_find_kernel (const WgHeatmap *self, guint row);
void wg_heatmap_add_viewport_options (WgHeatmap *self);
/* Scrolls to the selected or hottest line if the selection changed. Can replace self->listing_rows. */
void wg_heatmap_update_viewport (WgHeatmap *self, double row_height, double page_height);
/* Centers @row, unless it is visible and more than a margin away from both edges. */
void wg_heatmap_scroll_to_row (WgHeatmap *self, guint row);
/* Returns the row indexes (guint) to export. */
GArray *wg_heatmap_list_exported_rows (const WgHeatmap *self, guint max_rows);

/* heatmap-gestures.c */
gboolean wg_heatmap_handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response);
/* Returns the first case-insensitive occurrence of the search text in @text, or NULL. */
const char *wg_heatmap_find_search_text (const WgHeatmap *self, const char *text);

/* heatmap-header.c */

WgHeatmapLayout wg_heatmap_compute_layout (const WgHeatmap *self, const WgScene *scene);
void wg_heatmap_draw_header (const WgHeatmap *self, WgScene *scene, const WgHeatmapLayout *layout);
/* Draws the legend of an export that shows @n_visible of the lines with records. Returns its height. */
double wg_heatmap_draw_legend (const WgHeatmap *self, WgScene *scene, const WgHeatmapLayout *layout,
                               guint n_visible, double top);

/* heatmap-rows.c */
void wg_heatmap_lay_out (WgChart *chart, WgScene *scene);
