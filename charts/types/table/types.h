/* Chart types that are tables. */
#pragma once

#include "charts/core/chart.h"
#include "model/store/sql.h"

/* The records that match the selection. */
extern const WgChartType wg_records_chart;
/* The rows of an SQL result. It is not in the registry, because it requires a result in addition to a
 * study. */
extern const WgChartType wg_sql_chart;

/* If @result is NULL, @chart shows @message. */
void wg_sql_chart_set_result (WgChart *chart, WgSqlResult *result, const char *message);

/* Returns a study for a plot of @result. It lists the files of @origin, so that an export cannot
 * overwrite them. */
WgStudy *wg_sql_plot_new_study (const WgStudy *origin, const WgSqlResult *result);
/* Sets the options of @plot, a chart of a study from wg_sql_plot_new_study(). */
void wg_sql_plot_set_options (WgChart *plot);
