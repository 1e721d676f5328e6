/* Estimates the time that fixing a finding could save. docs/metrics.md describes the model. */
#pragma once

#include "model/analysis/findings/rule-context.h"
#include "model/analysis/kernel/profile.h"

/* Removes the performance @candidates of library kernels, those whose saving is negligible, and those of an
 * entire kernel that another candidate attributes to a line. Sets the saving and the score of the others. */
void wg_estimate_savings (GArray *candidates, const WgKernelProfiles *profiles);

/* Returns a sentence with the estimate of @saving, or NULL if it has none. */
char *wg_format_saving (WgSaving saving);
