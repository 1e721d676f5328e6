/* The base of the charts that follow the selected kernel. */
#pragma once

#include "charts/core/chart.h"
#include "charts/core/roofline.h"
#include "charts/core/statement.h"
#include "model/study/selection-source.h"

/* In em. */
#define WG_KERNEL_CHART_MARGIN 0.9

/* The members of WgChartType that these charts share. */
#define WG_KERNEL_CHART_MEMBERS                                                                              \
  .selection_source = WG_SELECTION_SOURCE_KERNELS, .depends_on_own_predicate = TRUE

typedef struct
{
  WgChart chart;
  WgSelection *scope; /* the selected runs and the command-line filters */
  WgKernelProfiles *profiles;
  GPtrArray *sorted_profiles;     /* by run, then by descending duration */
  const WgKernelProfile *profile; /* the first selected element of @sorted_profiles */
  gboolean has_multiple_runs;
} WgKernelChart;

/* Returns TRUE if @study has a metric that any of these charts displays. */
gboolean wg_kernel_chart_is_available (const WgStudy *study);

/* Queries the profiles, adds the option "kernel" at @location, and sets the title from @title_format, whose
 * argument is the kernel. Returns FALSE, with a message, if there is no kernel. */
gboolean wg_kernel_chart_run_queries (WgKernelChart *self, WgOptionLocation location,
                                      const char *title_format);
void wg_kernel_chart_clear_results (WgChart *chart);

/* Returns the interned name of the kernel of @profile, without namespaces if it is long. */
const char *wg_kernel_chart_get_label (const WgKernelChart *self, const WgKernelProfile *profile);
/* Like wg_kernel_chart_get_label (), for a sentence: a long name also loses its template arguments. */
const char *wg_kernel_chart_get_short_label (const WgKernelChart *self, const WgKernelProfile *profile);
/* Sets @response to select the kernel of @profile, unless exactly that kernel is selected. */
void wg_kernel_chart_select_kernel (const WgKernelChart *self, const WgKernelProfile *profile,
                                    WgGestureResponse *response);

/* Returns the first of @names that has values for lines, or NULL. */
const char *wg_kernel_chart_find_line_metric (const WgKernelChart *self, const char *const *names);
/* Sets @response to display @line_metric on the lines of the kernel. Returns FALSE if it is NULL. */
gboolean wg_kernel_chart_show_lines (const WgKernelChart *self, const char *line_metric,
                                     WgGestureResponse *response);
/* Joins the arguments that are not NULL with line breaks. A @line_metric adds how to see its lines. */
char *wg_format_kernel_tooltip (const char *heading, const char *details, const char *line_metric);
