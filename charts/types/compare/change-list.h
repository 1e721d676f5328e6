/* A chart that is a list of changes: a label, both values, a bar that diverges from zero, and the change. */
#pragma once

#include "charts/types/compare/compare-chart.h"
#include "model/analysis/polarity.h"

typedef struct WgChangeList WgChangeList;

/* The row owns its strings, each of which may be NULL except @label. */
typedef struct
{
  char *label, *values, *change, *note;
  double length;       /* of the bar; NAN for none */
  WgInterval interval; /* on the scale of @length; NAN for none */
  WgPolarity polarity;
  gboolean is_heading, is_dimmed;
  guint index; /* of the item that the row displays */
} WgChangeRow;

struct WgChangeList
{
  WgCompareChart base;
  GArray *rows;
  /* Returns the predicate that a click on @row selects, or NULL. The function may be NULL. */
  WgPredicate *(*create_predicate) (const WgChangeList *self, const WgChangeRow *row);
  /* private */
  guint export_row_count; /* per heading */
};

#define WG_CHANGE_LIST_MEMBERS                                                                               \
  WG_COMPARE_CHART_MEMBERS,                                                                                  \
      .lay_out = wg_change_list_lay_out, .handle_gesture = wg_change_list_handle_gesture,                    \
      .option_source = &wg_compare_chart, .shared_options = WG_NAMES (WG_COMPARE_SIDE_OPTIONS, "metric")

/* Like wg_compare_chart_run_queries (). An export has @default_row_count rows per heading by default. */
gboolean wg_change_list_run_queries (WgChangeList *self, const char *default_row_count);
void wg_change_list_clear_results (WgChart *chart);
void wg_change_list_lay_out (WgChart *chart, WgScene *scene);
gboolean wg_change_list_handle_gesture (WgChart *chart, const WgGesture *gesture,
                                        WgGestureResponse *response);

/* Returns the texts of @row as the first lines of a tooltip. */
GString *wg_change_row_describe (const WgChangeRow *row);
/* Returns the polarity of the glossary, or lower is better for a time. */
WgPolarity wg_get_change_polarity (const WgMetric *metric);

#define wg_change_list_get_row(self, i) (&g_array_index ((self)->rows, WgChangeRow, i))
#define wg_change_list_add_row(self, ...) g_array_append_vals ((self)->rows, &(WgChangeRow){ __VA_ARGS__ }, 1)
