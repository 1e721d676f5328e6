#include "model/analysis/findings/saving.h"

#include <glib/gi18n.h>

#include "model/analysis/kernel/diagnosis.h"
#include "model/analysis/kernel/library-kernels.h"
#include "model/base/number-format.h"

#define MIN_KERNEL_FRACTION 0.02
#define SECTOR_BYTES 32

/* Both loads are in percent of the kernel's duration. */
typedef struct
{
  double affected; /* of the busiest unit that the fix relieves */
  double floor;    /* of the busiest unit that remains; NAN if unknown */
} Loads;

/* The caches serve repeated sectors, so DRAM traffic can fall only to the ideal number of sectors. */
static Loads
get_global_access_loads (const double *values, double waste)
{
  double useful_fraction =
      SECTOR_BYTES * values[WG_KERNEL_IDEAL_GLOBAL_SECTORS] / values[WG_KERNEL_DRAM_BYTES];
  double remaining_dram = values[WG_KERNEL_DRAM] * fmin (fmax (useful_fraction, 1 - waste), 1);
  double cache_load = fmax (values[WG_KERNEL_L1] - fmax (values[WG_KERNEL_SHARED], 0), values[WG_KERNEL_L2]);

  return (Loads){ fmax (cache_load, values[WG_KERNEL_DRAM]),
                  fmax (fmax (remaining_dram, values[WG_KERNEL_SHARED]),
                        wg_get_total_utilization (values, WG_KERNEL_COMPUTE)) };
}

static Loads
get_loads (WgFindingKind kind, const double *values, double waste)
{
  double compute = wg_get_total_utilization (values, WG_KERNEL_COMPUTE);
  double memory = wg_get_total_utilization (values, WG_KERNEL_MEMORY);

  switch (kind)
    {
    case WG_FINDING_SCATTERED_ACCESS:
      return get_global_access_loads (values, waste);
    case WG_FINDING_BANK_CONFLICTS:
      return (Loads){ isnan (values[WG_KERNEL_SHARED]) ? values[WG_KERNEL_L1] : values[WG_KERNEL_SHARED],
                      fmax (compute, fmax (values[WG_KERNEL_DRAM], values[WG_KERNEL_L2])) };
    case WG_FINDING_DOUBLE_PRECISION:
      return (Loads){ values[WG_KERNEL_FP64],
                      fmax (memory, fmax (values[WG_KERNEL_ISSUE], values[WG_KERNEL_INTEGER])) };
    case WG_FINDING_DIVERGENCE:
      return (Loads){ compute, memory };
    case WG_FINDING_OCCUPANCY:
      return (Loads){ isnan (compute + memory) ? NAN : 100, fmax (compute, memory) };
    default:
      return (Loads){ 100, NAN };
    }
}

static WgSaving
estimate_saving (const WgFindingCandidate *candidate, const WgKernelProfile *profile)
{
  /* A divergent branch wastes at most the inactive threads of its kernel. */
  double waste = candidate->kind == WG_FINDING_DIVERGENCE && isnan (candidate->waste)
                     ? 1 - profile->values[WG_KERNEL_ACTIVE_THREADS] / 100
                     : candidate->waste;
  Loads loads = get_loads (candidate->kind, profile->values, waste);
  double fraction = waste * loads.affected / 100;

  if (!isnan (fraction))
    fraction = fmax (fmin (fraction, 1 - loads.floor / 100), 0);
  return (WgSaving){ fraction, fraction * profile->time_fraction,
                     fraction * profile->values[WG_KERNEL_DURATION] };
}

static const WgKernelProfile *
find_profile (const WgKernelProfiles *profiles, const WgFindingCandidate *candidate)
{
  const WgValue *parts = candidate->location.parts;

  return wg_kernel_profiles_find (
      profiles, (WgValue[]){ parts[WG_LOCATION_RUN], parts[WG_LOCATION_DEVICE], parts[WG_LOCATION_FAMILY],
                             candidate->compared_kernel != WG_VALUE_MISSING ? candidate->compared_kernel
                                                                            : parts[WG_LOCATION_KERNEL] });
}

/* Without an estimate, the score assumes that the wasted work limits the kernel. */
static void
set_saving (WgFindingCandidate *candidate, const WgKernelProfile *profile)
{
  double fraction;

  if (candidate->kind == WG_FINDING_HOT_LINE || candidate->kind == WG_FINDING_NEAR_PEAK)
    return;
  if (profile != NULL)
    candidate->saving = estimate_saving (candidate, profile);
  fraction = isnan (candidate->saving.kernel_fraction) ? candidate->waste : candidate->saving.kernel_fraction;
  candidate->score =
      fmax (fraction, MIN_KERNEL_FRACTION) * fmin (profile != NULL ? profile->time_fraction : 1, 1);
}

#define get_cause_key(candidate)                                                                             \
  ((WgValue[]){ (candidate)->kind, (candidate)->location.parts[WG_LOCATION_RUN],                             \
                (candidate)->location.parts[WG_LOCATION_KERNEL] })

/* In a saturated kernel, warps wait wherever they next need the saturated unit, so a hot line is no cause.
 * The saturation is itself a finding only if no cause explains it. */
static void
remove_symptoms (GArray *candidates, const WgKernelProfiles *profiles)
{
  g_autoptr (GHashTable) explained_profiles = g_hash_table_new (NULL, NULL);
  WgFindingCandidate *all = (WgFindingCandidate *) candidates->data;
  guint retained_count = 0;

  for (guint i = 0; i < candidates->len; i++)
    if (all[i].kind < WG_FINDING_INSTANTIATION)
      g_hash_table_add (explained_profiles, (gpointer) find_profile (profiles, &all[i]));
  for (guint i = 0; i < candidates->len; i++)
    {
      const WgKernelProfile *profile = find_profile (profiles, &all[i]);
      gboolean is_symptom =
          all[i].kind == WG_FINDING_HOT_LINE
              ? profile != NULL && wg_kernel_profile_find_saturated_unit (profile) != WG_N_KERNEL_UTILIZATIONS
              : all[i].kind == WG_FINDING_NEAR_PEAK && g_hash_table_contains (explained_profiles, profile);

      if (!is_symptom)
        all[retained_count++] = all[i];
    }
  g_array_set_size (candidates, retained_count);
}

void
wg_estimate_savings (GArray *candidates, const WgKernelProfiles *profiles)
{
  g_autoptr (WgTuples) located_causes = wg_tuples_new (3);
  WgFindingCandidate *all = (WgFindingCandidate *) candidates->data;
  guint retained_count = 0;

  for (guint i = 0; i < candidates->len; i++)
    if (wg_finding_location_has_line (&all[i].location))
      wg_tuples_add (located_causes, get_cause_key (&all[i]));
  for (guint i = 0; i < candidates->len; i++)
    {
      set_saving (&all[i], find_profile (profiles, &all[i]));
      if (!(all[i].saving.kernel_fraction < MIN_KERNEL_FRACTION)
          && !wg_kernel_is_from_library (all[i].location.parts[WG_LOCATION_KERNEL])
          && (wg_finding_location_has_line (&all[i].location)
              || wg_tuples_find (located_causes, get_cause_key (&all[i])) == WG_NOT_FOUND))
        all[retained_count++] = all[i];
    }
  g_array_set_size (candidates, retained_count);
  remove_symptoms (candidates, profiles);
}

char *
wg_format_saving (WgSaving saving)
{
  g_autofree char *kernel_percentage = wg_format_fixed (100 * saving.kernel_fraction, 0);
  g_autofree char *run_percentage = wg_format_quantity (100 * saving.run_fraction, "%");
  g_autofree char *time = wg_format_quantity (saving.seconds, "s");

  if (isnan (saving.kernel_fraction))
    return NULL;
  if (isnan (saving.seconds))
    return g_strdup_printf (_ ("Could save up to %s%% of the kernel’s time"), kernel_percentage);
  return saving.run_fraction < saving.kernel_fraction
             ? g_strdup_printf (_ ("Could save up to %1$s: %2$s%% of the kernel, %3$s of the run"), time,
                                kernel_percentage, run_percentage)
             : g_strdup_printf (_ ("Could save up to %1$s: %2$s%% of the kernel"), time, kernel_percentage);
}
