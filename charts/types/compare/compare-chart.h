/* The base of the charts of a comparison. */
#pragma once

#include "charts/core/statement.h"
#include "charts/types/compare/types.h"
#include "model/analysis/compare/comparison-text.h"

/* In em. */
#define WG_COMPARE_MARGIN 0.9

/* The options that select the two sides. */
#define WG_COMPARE_SIDE_OPTIONS "by", "baseline", "with", "combine"

/* The members of WgChartType that these charts share. */
#define WG_COMPARE_CHART_MEMBERS                                                                             \
  .selection_source = "compare", .supports_baseline = TRUE, .is_excluded_from_reports = TRUE

typedef struct
{
  WgChart chart;
  WgComparison *comparison;
} WgCompareChart;

gboolean wg_compare_chart_is_available (const WgStudy *study);

/* Runs the comparison and adds its options, which are in the header only for a chart without an option
 * source. Returns FALSE, with a message, if there is no result. */
gboolean wg_compare_chart_run_queries (WgCompareChart *self);
void wg_compare_chart_clear_results (WgChart *chart);

/* Sets the title to @subject, followed by the two sides. */
void wg_compare_chart_set_title (WgCompareChart *self, const char *subject);

/* Returns a table whose first columns name the dimension and the sides, followed by @column_names. */
WgDataTable *wg_compare_chart_create_table (const char *const *column_names);
/* Adds the cells of those first columns. */
void wg_compare_chart_begin_row (const WgCompareChart *self, WgDataTable *table);
/* Adds the cells of the columns WG_COMPARE_VALUE_COLUMNS. */
void wg_data_table_add_side_values (WgDataTable *table, const double values[WG_N_SIDES]);
/* Adds the cells of the columns WG_COMPARE_RATE_COLUMNS. */
void wg_data_table_add_rate_change (WgDataTable *table, const WgRateChange *change);

#define WG_COMPARE_VALUE_COLUMNS "baseline_value", "value", "ratio"
#define WG_COMPARE_RATE_COLUMNS                                                                              \
  WG_COMPARE_VALUE_COLUMNS, "baseline_injections", "injections", "difference", "difference_low",             \
      "difference_high", "reduction_factor", "reduction_factor_low", "reduction_factor_high", "p_value",     \
      "adjusted_p_value"
