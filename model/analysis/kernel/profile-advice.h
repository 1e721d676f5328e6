/* Joins the profiler's advice to kernel profiles. */
#pragma once

#include "model/analysis/kernel/profile.h"

/* Sets the advice of @profiles, and those of their missing values that the text of the advice states. */
void wg_kernel_profiles_add_advice (WgKernelProfiles *profiles, const WgStudy *study,
                                    const WgSelection *where);
