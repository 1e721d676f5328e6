/* Inference of the method by which a campaign sampled its injection sites. */
#pragma once

#include <glib.h>

typedef struct
{
  double executions, injections;
} WgStratum;

/* Likelihood ratio test: returns TRUE if uniform sampling of the @strata explains their injections better
 * than uniform sampling of executions. Ignores strata that lack either. */
gboolean wg_strata_are_sampled_uniformly (const WgStratum *strata, guint n_strata);
