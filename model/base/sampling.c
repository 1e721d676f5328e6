#include "model/base/sampling.h"

#include <math.h>

gboolean
wg_strata_are_sampled_uniformly (const WgStratum *strata, guint n_strata)
{
  double n_sampled = 0, executions = 0, log_ratio = 0;

  for (guint i = 0; i < n_strata; i++)
    if (strata[i].injections > 0 && strata[i].executions > 0)
      {
        n_sampled++;
        executions += strata[i].executions;
      }
  for (guint i = 0; i < n_strata; i++)
    if (strata[i].injections > 0 && strata[i].executions > 0)
      log_ratio += strata[i].injections * log (executions / (n_sampled * strata[i].executions));
  return log_ratio > 0;
}
