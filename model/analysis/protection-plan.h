/* Selective protection: ranks items (lines, opcodes or kernels) by expected failures per unit of cost, and
 * estimates the coverage of each prefix of that ranking by cross-validation. */
#pragma once

#include "model/base/statistics.h"

#define WG_PROTECTION_N_FOLDS 10

/* Injections into one item that have equal weights. */
typedef struct
{
  guint item;
  double injections, failures;
  double weight; /* the executions that one injection represents, in any unit; positive */
} WgProtectionSample;

typedef struct
{
  const WgProtectionSample *samples; /* their order determines the folds */
  guint n_samples;
  guint n_items; /* of two items with equal priority, the lower index ranks first */
  /* By item; NAN if the item cannot be protected. If NULL, the cost is the weighted injection count. */
  const double *costs;
  /* TRUE if the experimenter chose the injection count of each item; FALSE if it is a random sample of the
   * item's executions. */
  gboolean has_fixed_sample_sizes;
} WgProtectionInput;

/* The plan that protects @item and the items of all earlier steps. */
typedef struct
{
  guint item;
  double cost; /* of the item */
  /* Fractions of the totals, for the whole plan. */
  double cumulative_cost;
  double coverage;          /* cross-validated */
  WgInterval interval;      /* 95%, of @coverage */
  double observed_coverage; /* of the injections that determined the ranking, which is optimistic */
} WgProtectionStep;

typedef struct
{
  WgProtectionStep *steps; /* one for each item that has a cost; items without injections are last */
  guint n_steps;
  guint n_sampled_steps; /* the number of steps whose item has injections */
  double total_cost;
  /* If the injections estimate the costs: the part of @total_cost in items that no injection has sampled. */
  double unsampled_fraction;
} WgProtectionPlan;

/* The result is deterministic. It has no steps if there is no failure or the total cost is 0. */
WgProtectionPlan *wg_protection_plan_new (const WgProtectionInput *input);
void wg_protection_plan_free (WgProtectionPlan *plan);

/* Returns the number of sampled steps whose cumulative cost is at most the fraction @budget. */
guint wg_protection_plan_count_steps (const WgProtectionPlan *plan, double budget);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgProtectionPlan, wg_protection_plan_free)
