#include "charts/types/bars/bars.h"

#include <glib/gi18n.h>

#include "model/study/selection-source.h"

static gboolean
is_available (const WgStudy *study)
{
  for (guint i = 0; i < study->tables->len; i++)
    if (wg_study_get_table (study, i)->n_records > 0)
      return TRUE;
  return FALSE;
}

static void
clear_results (WgChart *chart)
{
  WgBarData *data = &((WgBars *) chart)->data;

  g_clear_pointer (&data->metrics, g_array_unref);
  g_clear_pointer (&data->group_keys, wg_tuples_free);
  g_clear_pointer (&data->row_keys, wg_tuples_free);
  g_clear_pointer (&data->series_keys, wg_tuples_free);
  g_clear_pointer (&data->all_rows, g_array_unref);
  g_clear_pointer (&data->lines, g_array_unref);
  g_clear_pointer (&data->bars, g_array_unref);
  g_clear_pointer (&data->revealed_predicate, wg_predicate_unref);
  g_clear_pointer (&data->checked_predicate, wg_predicate_unref);
  g_free (data->display_order);
  *data = (WgBarData){ 0 };
}

const WgChartType wg_bars_chart = {
  .name = "bars",
  .heading = N_ ("Kernels"),
  .selection_source = WG_SELECTION_SOURCE_KERNELS,
  .page_area = "kernels",
  .supports_baseline = TRUE,
  .has_versioned_defaults = TRUE,
  .instance_size = sizeof (WgBars),
  .is_available = is_available,
  .run_queries = wg_bars_run_queries,
  .clear_results = clear_results,
  .lay_out = wg_bars_lay_out,
  .get_tooltip = wg_bars_get_tooltip,
  .handle_gesture = wg_bars_handle_gesture,
  .get_data_table = wg_bars_get_data_table,
};
