/* The utilization of compute and memory, and of their units, in percent of the peak. */
#include <glib/gi18n.h>

#include "charts/types/kernel/bar-list.h"
#include "charts/types/kernel/types.h"
#include "model/analysis/kernel/diagnosis.h"

/* An idle unit is omitted. */
#define MIN_UTILIZATION 0.05

static gboolean
is_available (const WgStudy *study)
{
  return wg_study_has_kernel_metrics (study, 0, WG_N_KERNEL_UTILIZATIONS - 1);
}

static void
run_queries (WgChart *chart)
{
  WgBarList *self = (WgBarList *) chart;

  self->has_tracks = TRUE;
  if (!wg_bar_list_run_queries (self, _ ("Share of the peak used by %s"),
                                _ ("The utilization of this kernel was not measured")))
    return;
  for (guint unit = 0; unit < WG_N_KERNEL_UTILIZATIONS; unit++)
    {
      const double *values = self->base.profile->values;
      gboolean is_total = unit == WG_KERNEL_COMPUTE || unit == WG_KERNEL_MEMORY;
      WgUnitDescription description = wg_describe_unit (unit);

      if (is_total || values[unit] >= MIN_UTILIZATION)
        wg_bar_list_add_row (
            self, (WgBarListRow){ description.name, description.label, NULL, description.explanation,
                                  wg_kernel_chart_find_line_metric (&self->base, description.line_metrics),
                                  is_total ? wg_get_total_utilization (values, unit) : values[unit], "%", 100,
                                  unit < WG_KERNEL_MEMORY ? WG_COMPUTE_COLOR : WG_MEMORY_COLOR, is_total,
                                  is_total });
    }
}

const WgChartType wg_utilization_chart = {
  .name = "utilization",
  .heading = N_ ("Share of peak"),
  .page_area = "kernel-limits",
  .is_available = is_available,
  .run_queries = run_queries,
  WG_BAR_LIST_MEMBERS,
};
