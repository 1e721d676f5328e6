/* The registry of chart types. */
#pragma once

#include "charts/core/chart.h"

/* Returns a NULL-terminated array, in report order. */
const WgChartType *const *wg_list_chart_types (void);
/* Returns NULL if no chart type has @name. */
const WgChartType *wg_find_chart_type (const char *name);

typedef struct
{
  const WgChartType *type;
  /* A figure that is grouped by one of these consists of this panel alone. Any other grouping omits it. */
  const char *const *dimensions;
} WgBuiltinPanel;

/* Several charts that the command line accepts under one name. It takes precedence over a chart type. */
typedef struct
{
  const char *name;
  const WgBuiltinPanel *panels; /* terminated by an element without a type */
} WgBuiltinFigure;

/* Terminated by an element without a name. */
extern const WgBuiltinFigure wg_builtin_figures[];

/* Returns TRUE if the updated @chart determines whether a chart of its page is redundant. Then it sets @type
 * to the redundant type, or to NULL. */
gboolean wg_find_redundant_chart_type (const WgChart *chart, const WgChartType **type);

/* Returns the chart type that can show any table. */
const WgChartType *wg_get_general_chart_type (void);
