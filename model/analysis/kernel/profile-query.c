/* Evaluates the kernel metrics of a study, and builds its kernel profiles. */
#include "model/analysis/kernel/profile-advice.h"
#include "model/analysis/kernel/profile.h"

typedef struct
{
  GPtrArray *names;
  WgResult *result;
} Operands;

static const double *
find_operand_values (gconstpointer source, const char *name)
{
  const Operands *operands = source;
  guint index;

  return g_ptr_array_find (operands->names, name, &index) ? operands->result->series[index].values : NULL;
}

static gboolean
has_launch_metric (const WgStudy *study, const char *name)
{
  const WgStudyMetric *metric = wg_study_find_metric (study, name);

  return metric != NULL && (metric->table_flags & WG_TABLE_HAS_LAUNCHES) != 0;
}

static WgKernelProfiles *
query_values (const WgStudy *study, const WgSelection *where)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (WgResult) result = NULL;
  WgKernelProfiles profiles = { wg_tuples_new (WG_N_KERNEL_KEYS) };
  guint n_rows;

  for (const char *const *name = wg_list_kernel_metric_operands (); *name != NULL; name++)
    if (has_launch_metric (study, *name))
      g_ptr_array_add (names, (gpointer) *name);
  result = wg_query_run (&(WgQuery){ WG_NAMES (WG_KERNEL_KEY_DIMENSIONS), (const char *const *) names->pdata,
                                     where, .table_flags = WG_TABLE_HAS_LAUNCHES },
                         study);
  n_rows = wg_result_get_row_count (result);
  profiles.items = g_new0 (WgKernelProfile, n_rows);
  for (guint row = 0; row < n_rows; row++)
    {
      wg_tuples_add (profiles.keys, wg_result_get_group (result, row));
      memcpy (profiles.items[row].keys, wg_result_get_group (result, row), sizeof profiles.items[row].keys);
    }
  for (guint metric = 0; metric < WG_N_KERNEL_METRICS; metric++)
    {
      g_autofree double *values =
          wg_kernel_metric_evaluate (metric, find_operand_values, &(Operands){ names, result }, n_rows);

      for (guint row = 0; row < n_rows; row++)
        profiles.items[row].values[metric] = values != NULL && isfinite (values[row]) ? values[row] : NAN;
    }
  return g_memdup2 (&profiles, sizeof profiles);
}

static WgSelection *
exclude_copies (const WgSelection *where)
{
  WgSelection *selection = wg_selection_copy (where);

  g_ptr_array_add (selection->predicates,
                   wg_predicate_new_equal (NULL, WG_DIMENSION_KIND, wg_value_from_text ("kernel")));
  return selection;
}

static void
set_time_fractions (WgKernelProfiles *profiles, const WgKernelProfiles *all_profiles)
{
  g_autoptr (WgTuples) runs = wg_tuples_new (WG_KERNEL_KEY_DEVICE + 1);
  g_autofree double *totals = g_new0 (double, all_profiles->keys->length);

  for (guint i = 0; i < all_profiles->keys->length; i++)
    totals[wg_tuples_add (runs, all_profiles->items[i].keys)] +=
        fmax (all_profiles->items[i].values[WG_KERNEL_DURATION], 0);
  for (guint i = 0; i < profiles->keys->length; i++)
    profiles->items[i].time_fraction = profiles->items[i].values[WG_KERNEL_DURATION]
                                       / totals[wg_tuples_find (runs, profiles->items[i].keys)];
}

WgKernelProfiles *
wg_study_query_kernel_profiles (const WgStudy *study, const WgSelection *where)
{
  g_autoptr (WgSelection) selected_kernels = exclude_copies (where);
  g_autoptr (WgSelection) all_kernels = exclude_copies (NULL);
  g_autoptr (WgKernelProfiles) all_profiles =
      wg_selection_get_count (where) > 0 ? query_values (study, all_kernels) : NULL;
  WgKernelProfiles *profiles = query_values (study, selected_kernels);

  set_time_fractions (profiles, all_profiles != NULL ? all_profiles : profiles);
  if (wg_study_has_advice (study))
    wg_kernel_profiles_add_advice (profiles, study, selected_kernels);
  return profiles;
}

static const double *
find_placeholder_values (gconstpointer study, const char *name)
{
  static const double placeholder;

  return has_launch_metric (study, name) ? &placeholder : NULL;
}

gboolean
wg_study_has_kernel_metrics (const WgStudy *study, WgKernelMetric first, WgKernelMetric last)
{
  for (guint metric = first; metric <= last; metric++)
    {
      g_autofree double *values = wg_kernel_metric_evaluate (metric, find_placeholder_values, study, 0);

      if (values != NULL)
        return TRUE;
    }
  return FALSE;
}
