#include "charts/types/timeline/ranks.h"

#include <glib/gi18n.h>

#include "model/study/selection-source.h"

gboolean
wg_study_has_ranks (const WgStudy *study)
{
  return wg_study_has_multiple_values (study, WG_TABLE_HAS_LAUNCHES, WG_DIMENSION_RANK);
}

WgSelection *
wg_chart_copy_selection_for_all_ranks (const WgChart *chart)
{
  WgSelection *selection = wg_selection_copy (chart->selection);

  if (wg_study_has_ranks (chart->study))
    wg_selection_remove_predicate (selection, WG_SELECTION_SOURCE_RUNS);
  return selection;
}

void
wg_chart_add_run_to_heading (WgChart *chart, WgValue run)
{
  g_autofree char *heading = NULL;

  if (run == WG_VALUE_MISSING || !wg_study_has_ranks (chart->study))
    return;
  heading = g_strdup_printf ("%s · %s", _ (chart->type->heading),
                             wg_chart_get_value_label (chart, WG_DIMENSION_RUN, run));
  chart->heading = wg_intern_text (heading);
}
