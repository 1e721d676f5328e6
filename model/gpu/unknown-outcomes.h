/* Decides whether the unclassified outcome labels of a campaign prevent its rates. */
#pragma once

#include "model/data/table.h"

/* The value of the dimension "verdict" for an outcome label that neither Warpglass nor the user has
 * classified. Its severity is WG_SEVERITY_OTHER. */
#define WG_VERDICT_UNKNOWN "unknown"

/* Returns a message that names the unclassified labels in the @tables of one file, or NULL if at most 0.1% of
 * its injections have one. */
char *wg_describe_unknown_outcomes (const GPtrArray *tables);

/* Returns TRUE if the metric @name is an outcome rate, one of its bounds, or its sample size. */
gboolean wg_is_outcome_rate_name (const char *name);
