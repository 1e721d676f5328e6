/* Describes what limits a kernel. All strings are translated plain text. */
#pragma once

#include "model/analysis/kernel/profile.h"

typedef struct
{
  const char *name; /* untranslated */
  const char *label, *explanation;
  const char *const *line_metrics; /* that attribute the load of the unit to lines, in order of preference */
} WgUnitDescription;

/* @unit is less than WG_N_KERNEL_UTILIZATIONS. */
WgUnitDescription wg_describe_unit (WgKernelMetric unit);

/* Returns the unit that limits @profile if it reaches WG_SATURATION_THRESHOLD, and otherwise
 * WG_N_KERNEL_UTILIZATIONS. */
WgKernelMetric wg_kernel_profile_find_saturated_unit (const WgKernelProfile *profile);

/* Returns one sentence with the bottleneck of @profile and its evidence. @kernel_label is its subject. */
char *wg_kernel_profile_format_diagnosis (const WgKernelProfile *profile, const char *kernel_label,
                                          const WgStudy *study, const WgSelection *where);

/* Returns the profiler options that add the data which the run of @profile lacks, or "". */
char *wg_kernel_profile_format_hints (const WgKernelProfile *profile, const WgStudy *study);
/* Returns the profiler options that add all data of a diagnosis. */
const char *wg_study_get_profile_hint (const WgStudy *study);
/* Returns TRUE if @study has floating-point operation counts, or executed instructions that may give them. */
gboolean wg_study_can_count_operations (const WgStudy *study);
/* Returns the profiler options that add the data of a roofline. */
const char *wg_study_get_roofline_hint (const WgStudy *study);
