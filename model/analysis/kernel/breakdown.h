/* The parts of a kernel's warp cycles or instructions. */
#pragma once

#include "model/analysis/kernel/profile.h"

/* Strings are valid until the process exits; all except @name and @label may be NULL. */
typedef struct
{
  const char *name;                   /* untranslated */
  const char *label, *explanation;    /* translated */
  const char *category, *line_metric; /* @line_metric attributes the part to lines */
  double percentage;
} WgBreakdownPart;

/* These return an array of WgBreakdownPart in descending order, which is empty without data. */
GArray *wg_kernel_profile_list_stall_reasons (const WgKernelProfile *profile, const WgStudy *study,
                                              const WgSelection *where);
GArray *wg_kernel_profile_list_instructions (const WgKernelProfile *profile, const WgStudy *study,
                                             const WgSelection *where);

/* Returns the translated reason whose stalls @metric counts, or NULL. */
const char *wg_find_stall_reason_label (const char *metric);

/* These read no records. */
gboolean wg_study_has_stall_reasons (const WgStudy *study);
gboolean wg_study_has_instruction_mix (const WgStudy *study);

/* Sets the floating-point counts of simulated kernels from the execution counts of their PTX lines. */
void wg_kernel_profiles_count_ptx_operations (WgKernelProfiles *profiles, const WgStudy *study,
                                              const WgSelection *where);

/* Converts the counts in the field "percentage" of @parts to percentages, and sorts @parts. */
void wg_breakdown_normalize (GArray *parts);

#define wg_breakdown_get_part(parts, i) (&g_array_index (parts, WgBreakdownPart, i))
