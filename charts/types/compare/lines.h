/* The code of both sides next to each other, with the heat of each line. */
#pragma once

#include "charts/types/compare/compare-chart.h"

typedef struct
{
  WgCompareChart base;
  WgLineChanges *changes;
  GArray *largest_rows;     /* see wg_line_changes_list_largest () */
  guint current_rank;       /* the index in @largest_rows of the marked row */
  gboolean needs_scrolling; /* to that row */
  double first_column;
  const char *default_metric; /* cached per study */
} WgLinesChart;

/* Adds a region for each row, with the index of the row. */
void wg_lines_chart_lay_out (WgChart *chart, WgScene *scene);
