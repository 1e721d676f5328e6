/* Infers parameters from what differs between the paths of runs. */
#pragma once

#include "model/study/study.h"

/* Appends the WgParameters of either the campaigns or the other runs of @study to @parameters. It sets only
 * their default_name and values, and the names need not be unique. */
void wg_infer_parameters (const WgStudy *study, gboolean for_campaigns, GArray *parameters);
