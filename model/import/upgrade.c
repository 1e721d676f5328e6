#include "model/import/upgrade.h"

#include "model/data/standard-names.h"
#include "model/readers/campaigns/reclassify.h"
#include "model/readers/cuda-profiler/readers.h"
#include "model/readers/gpgpu-sim/readers.h"
#include "model/readers/ncu/metric-definitions.h"
#include "model/readers/nsys/readers.h"
#include "model/readers/nvprof/metric-definitions.h"
#include "model/readers/rocprof/metric-definitions.h"

/* The formats whose rules have changed since study format 1. The first match applies. */
static const struct
{
  const char *const *format_patterns;
  WgDefineMetricFunc define_metric;
  void (*upgrade_table) (WgTable *table);
} upgrades[] = {
  { WG_NAMES ("ncu-source*"), wg_ncu_define_line_metric },
  { WG_NAMES ("ncu*"), wg_ncu_define_metric },
  { WG_NAMES ("nsys*"), wg_nsys_define_metric },
  { WG_NAMES ("nvprof*"), wg_nvprof_define_metric },
  { WG_NAMES ("rocprof*"), wg_rocprof_define_metric },
  { WG_NAMES ("cuda-log*"), wg_cuda_profiler_define_metric },
  { WG_NAMES ("gpgpu-sim-visualizer"), NULL, wg_visualizer_upgrade_table },
  { WG_NAMES ("g-sepm*"), NULL, wg_gsepm_upgrade_table },
  { WG_NAMES ("sassifi-results", "nvbitfi-results"), NULL, wg_sass_results_upgrade_table },
};

/* A summary row holds the total of an additive metric, but the mean of any other. */
static void
convert_summary_values (const WgTable *table, const WgColumn *column, gboolean was_additive)
{
  const double *launches = wg_table_find_values (table, WG_METRIC_LAUNCHES);
  double *values = (double *) column->values;

  if (launches == NULL || values == NULL || values == launches
      || was_additive == (column->metric.aggregation == WG_AGGREGATION_SUM))
    return;
  for (guint i = 0; i < table->n_records; i++)
    values[i] = was_additive ? values[i] / launches[i] : values[i] * launches[i];
}

static void
redefine_metrics (WgTable *table, WgDefineMetricFunc define_metric)
{
  g_autofree gboolean *was_additive = g_new0 (gboolean, table->columns->len);

  for (guint i = 0; i < table->columns->len; i++)
    was_additive[i] = wg_table_get_column (table, i)->metric.aggregation == WG_AGGREGATION_SUM;
  wg_table_define_metrics (table, define_metric);
  for (guint i = 0; i < table->columns->len; i++)
    convert_summary_values (table, wg_table_get_column (table, i), was_additive[i]);
}

static void
upgrade_table (WgTable *table, const char *format)
{
  gsize i = 0;

  while (i < G_N_ELEMENTS (upgrades) && !wg_text_matches_any_glob (format, upgrades[i].format_patterns))
    i++;
  if (i < G_N_ELEMENTS (upgrades) && upgrades[i].define_metric != NULL)
    redefine_metrics (table, upgrades[i].define_metric);
  else if (i < G_N_ELEMENTS (upgrades))
    upgrades[i].upgrade_table (table);
  if (wg_table_has_flag (table, WG_TABLE_HAS_OUTCOMES))
    wg_injections_upgrade_table (table);
}

void
wg_upgrade_saved_files (GPtrArray *files, guint first, guint format_version,
                        const char *const *column_overrides)
{
  for (guint i = first; i < files->len; i++)
    {
      const WgFile *file = files->pdata[i];

      for (guint j = 0; j < file->tables->len; j++)
        {
          if (format_version == 1 && file->format != NULL)
            upgrade_table (file->tables->pdata[j], file->format);
          wg_injections_classify_unknown_outcomes (file->tables->pdata[j], column_overrides);
        }
    }
}
