#include "model/gpu/kernel-metrics.h"
#include "model/study/derive/derive.h"

static const double *
find_table_values (gconstpointer table, const char *name)
{
  return wg_table_find_values (table, name);
}

static void
add_bottleneck_dimension (WgTable *table, double *const *utilizations)
{
  g_autofree WgValue *bottlenecks = g_new (WgValue, table->n_records);

  for (guint record = 0; record < table->n_records; record++)
    {
      double values[WG_N_KERNEL_UTILIZATIONS];

      for (guint unit = 0; unit < WG_N_KERNEL_UTILIZATIONS; unit++)
        values[unit] = utilizations[unit] != NULL ? utilizations[unit][record] : NAN;
      bottlenecks[record] = wg_value_from_text (wg_bottleneck_to_text (wg_classify_bottleneck (values)));
    }
  wg_table_set_values (table, WG_DIMENSION_BOTTLENECK, bottlenecks);
  wg_table_get_dimension (table, table->dimensions->len - 1)->is_derived = TRUE;
}

static void
classify_launches (WgTable *table)
{
  double *utilizations[WG_N_KERNEL_UTILIZATIONS];
  gboolean has_utilization = FALSE;

  for (guint unit = 0; unit < WG_N_KERNEL_UTILIZATIONS; unit++)
    {
      utilizations[unit] = wg_kernel_metric_evaluate (unit, find_table_values, table, table->n_records);
      has_utilization |= utilizations[unit] != NULL;
    }
  if (has_utilization)
    add_bottleneck_dimension (table, utilizations);
  for (guint unit = 0; unit < WG_N_KERNEL_UTILIZATIONS; unit++)
    g_free (utilizations[unit]);
}

void
wg_derive_bottlenecks (WgStudy *study)
{
  for (guint i = 0; i < study->tables->len; i++)
    {
      WgTable *table = wg_study_get_table (study, i);

      if (wg_table_has_flag (table, WG_TABLE_HAS_LAUNCHES)
          && wg_table_find_dimension (table, WG_DIMENSION_BOTTLENECK) == NULL)
        classify_launches (table);
    }
}
