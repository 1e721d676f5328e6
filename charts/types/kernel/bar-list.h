/* A kernel chart that is a list of labeled horizontal bars. */
#pragma once

#include "charts/types/kernel/kernel-chart.h"

/* Strings are valid until the process exits. */
typedef struct
{
  const char *name; /* untranslated, for the data table */
  const char *label;
  const char *detail, *explanation, *line_metric; /* each may be NULL; @detail follows the label */
  double value;
  const char *unit;
  double maximum; /* the value at the full width */
  guint color;    /* an index of wg_get_series_color () */
  gboolean is_emphasized, starts_group;
} WgBarListRow;

typedef struct
{
  WgKernelChart base;
  GArray *rows;
  const char *caption; /* above the rows, or NULL */
  gboolean has_tracks; /* the maximum is a limit, which is drawn behind each bar */
  gboolean
      has_optional_details; /* the details are omitted if they would leave too little width for the bars */
} WgBarList;

#define WG_BAR_LIST_MEMBERS                                                                                  \
  WG_KERNEL_CHART_MEMBERS, .instance_size = sizeof (WgBarList), .clear_results = wg_bar_list_clear_results,  \
                           .lay_out = wg_bar_list_lay_out, .get_tooltip = wg_bar_list_get_tooltip,           \
                           .handle_gesture = wg_bar_list_handle_gesture,                                     \
                           .get_data_table = wg_bar_list_get_data_table

/* Like wg_kernel_chart_run_queries (). The message of a list without rows is @empty_message. */
gboolean wg_bar_list_run_queries (WgBarList *self, const char *title_format, const char *empty_message);
/* Ignores a row without a value. */
void wg_bar_list_add_row (WgBarList *self, WgBarListRow row);

void wg_bar_list_clear_results (WgChart *chart);
void wg_bar_list_lay_out (WgChart *chart, WgScene *scene);
char *wg_bar_list_get_tooltip (WgChart *chart, const WgRegion *region);
gboolean wg_bar_list_handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response);
WgDataTable *wg_bar_list_get_data_table (WgChart *chart);
