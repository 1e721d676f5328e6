#include "charts/types/registry.h"

#include "charts/types/bars/bars.h"
#include "charts/types/bars/metrics.h"
#include "charts/types/compare/types.h"
#include "charts/types/kernel/types.h"
#include "charts/types/listing/types.h"
#include "charts/types/outcomes/outcomes.h"
#include "charts/types/plot/plot-chart.h"
#include "charts/types/protection/protection.h"
#include "charts/types/table/types.h"
#include "charts/types/timeline/breakdown.h"
#include "charts/types/timeline/time.h"

static const WgChartType *const types[] = {
  &wg_source_chart,
  &wg_code_chart,
  &wg_bars_chart,
  &wg_metrics_chart,
  &wg_diagnosis_chart,
  &wg_utilization_chart,
  &wg_roofline_chart,
  &wg_stalls_chart,
  &wg_instructions_chart,
  &wg_occupancy_chart,
  &wg_advice_chart,
  &wg_pies_chart,
  &wg_bits_chart,
  &wg_matrix_chart,
  &wg_threads_chart,
  &wg_errors_chart,
  &wg_timeline_chart,
  &wg_ranges_chart,
  &wg_steps_chart,
  &wg_series_chart,
  &wg_cores_chart,
  &wg_protection_chart,
  &wg_compare_chart,
  &wg_compare_breakdown_chart,
  &wg_compare_metrics_chart,
  &wg_compare_roofline_chart,
  &wg_compare_lines_chart,
  &wg_records_chart,
  &wg_plot_chart,
  NULL,
};

const WgBuiltinFigure wg_builtin_figures[] = {
  { "heatmap", (const WgBuiltinPanel[]){ { &wg_source_chart }, { &wg_code_chart }, { NULL } } },
  { "pies", (const WgBuiltinPanel[]){ { &wg_pies_chart },
                                      { &wg_bits_chart, WG_NAMES (WG_DIMENSION_BIT, WG_DIMENSION_FIELD) },
                                      { NULL } } },
  { NULL },
};

const WgChartType *const *
wg_list_chart_types (void)
{
  return types;
}

const WgChartType *
wg_find_chart_type (const char *name)
{
  for (const WgChartType *const *type = types; *type != NULL; type++)
    if (g_str_equal ((*type)->name, name))
      return *type;
  return NULL;
}

gboolean
wg_find_redundant_chart_type (const WgChart *chart, const WgChartType **type)
{
  if (chart->type != &wg_compare_chart)
    return FALSE;
  *type = wg_compare_chart_find_redundant_type (chart);
  return TRUE;
}

const WgChartType *
wg_get_general_chart_type (void)
{
  return &wg_plot_chart;
}
