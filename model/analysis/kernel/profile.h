/* The profile of a kernel: its diagnostic metrics, aggregated over its launches in one run on one device. */
#pragma once

#include "model/gpu/kernel-metrics.h"
#include "model/query/query.h"

/* The dimensions that identify a profile, in the order of WgKernelKey. */
#define WG_KERNEL_KEY_DIMENSIONS                                                                             \
  WG_DIMENSION_RUN, WG_DIMENSION_DEVICE, WG_DIMENSION_FAMILY, WG_DIMENSION_KERNEL

typedef enum
{
  WG_KERNEL_KEY_RUN,
  WG_KERNEL_KEY_DEVICE,
  WG_KERNEL_KEY_FAMILY,
  WG_KERNEL_KEY_KERNEL,
  WG_N_KERNEL_KEYS
} WgKernelKey;

typedef struct
{
  WgValue keys[WG_N_KERNEL_KEYS];
  double values[WG_N_KERNEL_METRICS]; /* NAN where missing */
  double time_fraction;               /* of the kernel time of the entire run; NAN without durations */
  GPtrArray *advice;                  /* WgAdvice of the longest launch, owned by the study; may be NULL */
} WgKernelProfile;

typedef struct
{
  WgTuples *keys;
  WgKernelProfile *items; /* indexed like @keys */
} WgKernelProfiles;

/* Returns the profiles of the kernels that have launches in @where, which may be NULL. */
WgKernelProfiles *wg_study_query_kernel_profiles (const WgStudy *study, const WgSelection *where);
void wg_kernel_profiles_free (WgKernelProfiles *profiles);

/* Returns the profile with @keys, or NULL. A missing device matches any device, because line records may
 * have none. */
WgKernelProfile *wg_kernel_profiles_find (const WgKernelProfiles *profiles, const WgValue *keys);

/* Returns a copy of @where that is restricted to the run, device and kernel of @profile, for the tables of
 * @table_flags. */
WgSelection *wg_kernel_profile_to_selection (const WgKernelProfile *profile, const WgStudy *study,
                                             const WgSelection *where, WgTableFlags table_flags);

/* Returns TRUE if @study has the operands of any kernel metric from @first to @last. Reads no records. */
gboolean wg_study_has_kernel_metrics (const WgStudy *study, WgKernelMetric first, WgKernelMetric last);
gboolean wg_study_has_advice (const WgStudy *study);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgKernelProfiles, wg_kernel_profiles_free)
