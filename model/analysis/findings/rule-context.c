#include "model/analysis/findings/rule-context.h"

WgResult *
wg_rule_context_run_query (const WgRuleContext *context, guint part_mask, WgQuery query)
{
  const char *by[WG_N_LOCATION_PARTS + 1] = { NULL };

  part_mask &= ~context->pooled_mask;
  /* No table has a dimension named "", so that part is missing in every group. */
  for (guint part = 0; part < WG_N_LOCATION_PARTS; part++)
    by[part] = (part_mask >> part & 1) != 0 ? wg_finding_location_dimensions[part] : "";
  query.group_by = by;
  query.where = context->where;
  return wg_query_run (&query, context->study);
}

void
wg_rule_context_add_candidate (WgRuleContext *context, WgFindingCandidate candidate)
{
  candidate.saving = (WgSaving){ NAN, NAN, NAN };
  g_array_append_val (context->candidates, candidate);
}
