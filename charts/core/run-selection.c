#include "charts/core/run-selection.h"

#include "charts/core/scope.h"
#include "model/query/partitions.h"
#include "model/study/selection-source.h"

static WgPredicate *
remap_run_predicate (const WgPredicate *predicate, const WgStudy *old_study, const WgStudy *new_study)
{
  g_autoptr (GHashTable) selected_keys = g_hash_table_new (NULL, NULL);
  WgPredicate *remapped = wg_predicate_new (predicate->source, predicate->dimensions);

  for (guint i = 0; i < old_study->runs->len; i++)
    if (wg_predicate_matches (predicate, &wg_study_get_run (old_study, i)->name))
      g_hash_table_add (selected_keys, (gpointer) wg_study_get_run (old_study, i)->key);
  for (guint i = 0; i < new_study->runs->len; i++)
    if (g_hash_table_contains (selected_keys, wg_study_get_run (new_study, i)->key))
      wg_predicate_add_term (remapped, &WG_EQUAL (wg_study_get_run (new_study, i)->name));
  return remapped;
}

/* Returns the first timing run if there are several and all have the same format and table kinds, else NULL.
 * Runs of different tools populate different views, so selecting one would empty the other views. */
static const WgRun *
find_default_run (const WgStudy *study)
{
  const WgRun *first_run = NULL;
  guint timing_run_count = 0;
  g_auto (GStrv) pooled = wg_settings_list_pooled_dimensions (study->settings);

  if (g_strv_contains ((const char *const *) pooled, WG_DIMENSION_RUN)
      || wg_study_shows_runs_side_by_side (study))
    return NULL;
  for (guint i = 0; i < study->runs->len; i++)
    {
      const WgRun *run = wg_study_get_run (study, i);

      if (wg_run_is_campaign (run))
        continue;
      if (timing_run_count++ == 0)
        first_run = run;
      if (run->table_flags != first_run->table_flags
          || g_strcmp0 (((WgFile *) run->files->pdata[0])->format,
                        ((WgFile *) first_run->files->pdata[0])->format)
                 != 0)
        return NULL;
    }
  return timing_run_count > 1 ? first_run : NULL;
}

/* Conditions are named after their runs, so they change when runs are added, removed or renamed. */
static gboolean
is_obsolete_condition (WgPredicate *predicate, const WgStudy *study)
{
  g_autoptr (WgSelection) selection = NULL;

  if (g_strcmp0 (predicate->source, WG_DIMENSION_CONDITION) != 0)
    return FALSE;
  selection = wg_selection_new ();
  wg_selection_set_predicate (selection, wg_predicate_ref (predicate));
  return wg_study_count_injections (study, selection) == 0;
}

WgSelection *
wg_selection_remap_runs (const WgSelection *selection, const WgStudy *old_study, const WgStudy *new_study)
{
  WgSelection *remapped = wg_selection_new ();
  const WgRun *first_run = find_default_run (new_study);

  for (guint i = 0; i < wg_selection_get_count (selection); i++)
    {
      WgPredicate *predicate = wg_selection_get_predicate (selection, i);
      g_autoptr (WgPredicate) retained = g_strv_equal (predicate->dimensions, WG_NAMES (WG_DIMENSION_RUN))
                                             ? remap_run_predicate (predicate, old_study, new_study)
                                             : wg_predicate_ref (predicate);

      if (wg_selection_source_is_parameter (predicate->source))
        {
          /* The parameter may have been renamed. If not, it selects the runs. */
          if (!wg_study_has_values (new_study, WG_TABLE_ANY, predicate->dimensions[0]))
            continue;
          first_run = NULL;
        }
      if (retained->n_terms > 0 && !is_obsolete_condition (retained, new_study))
        wg_selection_set_predicate (remapped, g_steal_pointer (&retained));
    }
  if (first_run != NULL && wg_selection_find_predicate (remapped, WG_SELECTION_SOURCE_RUNS) == NULL)
    g_ptr_array_insert (remapped->predicates, 0,
                        wg_predicate_new_equal (WG_SELECTION_SOURCE_RUNS, WG_DIMENSION_RUN, first_run->name));
  return remapped;
}

WgSelection *
wg_selection_select_non_baseline_run (const WgSelection *selection, const WgStudy *study,
                                      const WgRun *baseline)
{
  const WgPredicate *run_predicate = wg_selection_find_predicate (selection, WG_SELECTION_SOURCE_RUNS);
  WgSelection *result = wg_selection_copy (selection);

  if (wg_run_is_campaign (baseline)
      || (run_predicate != NULL
          && (run_predicate->n_terms > 1 || !wg_predicate_matches (run_predicate, &baseline->name))))
    return result;
  for (guint i = 0; i < study->runs->len; i++)
    {
      const WgRun *run = wg_study_get_run (study, i);

      if (run != baseline && (run->table_flags & baseline->table_flags) != 0)
        {
          wg_selection_remove_conflicts (result, WG_SELECTION_SOURCE_RUNS);
          wg_selection_set_predicate (
              result, wg_predicate_new_equal (WG_SELECTION_SOURCE_RUNS, WG_DIMENSION_RUN, run->name));
          break;
        }
    }
  return result;
}
