#include "model/analysis/protection-plan.h"

#include <math.h>

/* The number of average injections that are added to each item, so that one failure in one
 * injection does not outrank a well-measured item. */
#define PRIOR_INJECTIONS 2
/* Small inputs repeat the cross-validation with other folds, which reduces the variance due to the split. */
#define MAX_REPEATS 10
#define MAX_REPEATED_SAMPLES 2000
/* The folds share their training data, which at most doubles the variance of the estimate. */
#define VARIANCE_INFLATION 2
/* A smaller estimate of the unsampled executions is treated as 0. */
#define MIN_UNSAMPLED_FRACTION 0.02
#define MAX_EXACT_BINOMIAL_TRIALS 500
#define RANDOM_SEED 1
#define COST_TOLERANCE 1e-9

typedef struct
{
  double injections;
  double weight, failure_weight; /* sums over all injections and over the failures */
} Tally;

typedef struct
{
  double priority;
  guint item;
} RankedItem;

typedef struct
{
  double cost, failure_weight;
} CurvePoint;

typedef struct
{
  const WgProtectionInput *input;
  WgProtectionPlan *plan;
  Tally *totals; /* by item */
  Tally total;
  RankedItem *ranking;
  /* By step: the held-out cost and failures of the fold's plan that has the step's cost, summed over folds.
   */
  CurvePoint *held_out_curve;
} Planner;

static void
add_to_tally (Tally *tally, double injections, double failures, double weight)
{
  tally->injections += injections;
  tally->weight += injections * weight;
  tally->failure_weight += failures * weight;
}

static double
get_cost (const Planner *planner, guint item)
{
  return planner->input->costs != NULL ? planner->input->costs[item] : planner->totals[item].weight;
}

static Tally
get_training_tally (const Tally *total, const Tally *held_out)
{
  double injections = total->injections - held_out->injections;

  return injections > 0 ? (Tally){ injections, total->weight - held_out->weight,
                                   MAX (total->failure_weight - held_out->failure_weight, 0) }
                        : (Tally){ 0 };
}

/* Returns a number that is proportional to the expected failures of @item per unit of cost. @total is the sum
 * of @training over all items. */
static double
compute_priority (const Planner *planner, guint item, const Tally *training, const Tally *total)
{
  const WgProtectionInput *input = planner->input;
  double cost = get_cost (planner, item), failures, rate;

  if (planner->totals[item].injections == 0 || total->injections == 0)
    return 0;
  if (cost == 0)
    return INFINITY;
  /* An item that only the held-out injections have sampled would be unknown to the plan. */
  if (!input->has_fixed_sample_sizes && training->injections == 0)
    return 0;
  /* The failure count reflects both the rate and the executions. */
  if (!input->has_fixed_sample_sizes && input->costs != NULL)
    return (training->failure_weight + PRIOR_INJECTIONS * total->failure_weight / total->injections)
           / (cost + PRIOR_INJECTIONS * planner->plan->total_cost / total->injections);
  failures =
      training->injections > 0 ? training->injections * training->failure_weight / training->weight : 0;
  rate = (failures + PRIOR_INJECTIONS * total->failure_weight / total->weight)
         / (training->injections + PRIOR_INJECTIONS);
  return rate * (planner->totals[item].weight / cost);
}

static int
compare_ranked_items (const void *a, const void *b)
{
  const RankedItem *first = a, *second = b;

  if (first->priority != second->priority)
    return first->priority < second->priority ? 1 : -1;
  return (first->item > second->item) - (first->item < second->item);
}

/* Sorts the ranking without the injections in @held_out, which is indexed by item and may be NULL. */
static void
rank_items (Planner *planner, const Tally *held_out, const Tally *held_out_total)
{
  Tally total = get_training_tally (&planner->total, held_out_total);

  for (guint i = 0; i < planner->plan->n_steps; i++)
    {
      guint item = planner->ranking[i].item;
      Tally training = held_out != NULL ? get_training_tally (&planner->totals[item], &held_out[item])
                                        : planner->totals[item];

      planner->ranking[i].priority = compute_priority (planner, item, &training, &total);
    }
  qsort (planner->ranking, planner->plan->n_steps, sizeof (RankedItem), compare_ranked_items);
}

static void
create_steps (Planner *planner)
{
  WgProtectionPlan *plan = planner->plan;
  CurvePoint sum = { 0 };

  rank_items (planner, NULL, &(Tally){ 0 });
  plan->steps = g_new (WgProtectionStep, plan->n_steps);
  for (guint i = 0; i < plan->n_steps; i++)
    {
      guint item = planner->ranking[i].item;

      sum.cost += get_cost (planner, item);
      sum.failure_weight += planner->totals[item].failure_weight;
      plan->steps[i] = (WgProtectionStep){
        item, get_cost (planner, item),
        i + 1 < plan->n_steps ? MIN (sum.cost / plan->total_cost, 1) : 1 - plan->unsampled_fraction,
        .observed_coverage = MIN (sum.failure_weight / planner->total.failure_weight, 1)
      };
      plan->n_sampled_steps += planner->totals[item].injections > 0;
    }
}

/* Uses inversion for few @trials, and otherwise the normal approximation. */
static double
draw_binomial (GRand *random, double trials, double probability)
{
  double uniform, mass, successes = 0;

  if (trials == 0 || probability == 1)
    return trials;
  uniform = g_rand_double (random);
  if (trials > MAX_EXACT_BINOMIAL_TRIALS)
    {
      double normal = sqrt (-2 * log (1 - uniform)) * cos (2 * G_PI * g_rand_double (random));

      successes = round (trials * probability + normal * sqrt (trials * probability * (1 - probability)));
      return CLAMP (successes, 0, trials);
    }
  mass = pow (1 - probability, trials);
  while (uniform > mass && successes + 1 <= trials)
    {
      uniform -= mass;
      mass *= (trials - successes) / (successes + 1) * probability / (1 - probability);
      successes++;
    }
  return successes;
}

/* If the cost or the exposure of an item is derived from its injection count, a fold must be charged for
 * exactly the injections that it holds out. */
static CurvePoint
get_held_out_point (const Planner *planner, guint item, const Tally *held_out)
{
  gboolean is_proportional = planner->input->costs == NULL || planner->input->has_fixed_sample_sizes;
  double fraction = is_proportional && planner->totals[item].weight > 0
                        ? held_out[item].weight / planner->totals[item].weight
                        : 1.0 / WG_PROTECTION_N_FOLDS;

  return (CurvePoint){ fraction * get_cost (planner, item), held_out[item].failure_weight };
}

/* Adds the results of the current ranking on @held_out. An item that exceeds the cost of a step is protected
 * partially. */
static void
evaluate_fold (Planner *planner, const Tally *held_out)
{
  const WgProtectionPlan *plan = planner->plan;
  CurvePoint sum = { 0 };
  double spent = 0;
  guint rank = 0;

  for (guint step = 0; step < plan->n_steps; step++)
    {
      CurvePoint partial = { 0 };

      for (; rank < plan->n_steps; rank++)
        {
          guint item = planner->ranking[rank].item;
          CurvePoint point = get_held_out_point (planner, item, held_out);
          double cost = get_cost (planner, item) / plan->total_cost;
          double remaining = plan->steps[step].cumulative_cost - spent;

          if (cost > remaining + COST_TOLERANCE)
            {
              double fraction = remaining > COST_TOLERANCE ? remaining / cost : 0;

              partial = (CurvePoint){ fraction * point.cost, fraction * point.failure_weight };
              break;
            }
          spent += cost;
          sum.cost += point.cost;
          sum.failure_weight += point.failure_weight;
        }
      planner->held_out_curve[step].cost += sum.cost + partial.cost;
      planner->held_out_curve[step].failure_weight += sum.failure_weight + partial.failure_weight;
    }
}

/* Assigns each injection to a fold independently of all others. Folds of equal size would reveal the held-out
 * injection count of an item to the ranking. */
static void
cross_validate (Planner *planner, GRand *random)
{
  const WgProtectionInput *input = planner->input;
  g_autofree WgProtectionSample *unassigned =
      g_memdup2 (input->samples, input->n_samples * sizeof *unassigned);

  for (guint n_folds = WG_PROTECTION_N_FOLDS; n_folds > 0; n_folds--)
    {
      g_autofree Tally *held_out = g_new0 (Tally, input->n_items);
      Tally held_out_total = { 0 };

      for (guint i = 0; i < input->n_samples; i++)
        {
          WgProtectionSample *sample = &unassigned[i];
          double failures = draw_binomial (random, sample->failures, 1.0 / n_folds);
          double injections =
              failures + draw_binomial (random, sample->injections - sample->failures, 1.0 / n_folds);

          add_to_tally (&held_out[sample->item], injections, failures, sample->weight);
          add_to_tally (&held_out_total, injections, failures, sample->weight);
          sample->injections -= injections;
          sample->failures -= failures;
        }
      rank_items (planner, held_out, &held_out_total);
      evaluate_fold (planner, held_out);
    }
}

/* Returns Kish's effective number of failures. */
static double
count_effective_failures (const Planner *planner)
{
  double sum_of_squares = 0;

  for (guint i = 0; i < planner->input->n_samples; i++)
    sum_of_squares += planner->input->samples[i].failures * pow (planner->input->samples[i].weight, 2);
  return pow (planner->total.failure_weight, 2) / sum_of_squares;
}

/* Interpolates the held-out curve at the cumulative cost of each step. */
static void
set_coverages (Planner *planner, guint n_repeats)
{
  const WgProtectionPlan *plan = planner->plan;
  const CurvePoint *curve = planner->held_out_curve;
  double sample_size = count_effective_failures (planner) / VARIANCE_INFLATION;
  double total_cost = curve[plan->n_steps - 1].cost;
  CurvePoint previous = { 0 };
  guint next = 0;

  for (guint i = 0; i < plan->n_steps; i++)
    {
      WgProtectionStep *step = &plan->steps[i];
      double cost = step->cumulative_cost * total_cost, failure_weight;

      while (next < plan->n_steps && curve[next].cost <= cost + COST_TOLERANCE * total_cost)
        previous = curve[next++];
      failure_weight = previous.failure_weight;
      if (next < plan->n_steps && cost > previous.cost + COST_TOLERANCE * total_cost)
        failure_weight += (curve[next].failure_weight - previous.failure_weight) * (cost - previous.cost)
                          / (curve[next].cost - previous.cost);
      step->coverage = MIN (failure_weight / (n_repeats * planner->total.failure_weight), 1);
      step->interval = wg_compute_wilson_interval (step->coverage * sample_size, sample_size);
      /* Protecting everything covers every failure, whatever the sample. */
      if (i + 1 == planner->input->n_items && plan->unsampled_fraction == 0)
        step->coverage = step->observed_coverage = step->interval.low = step->interval.high = 1;
    }
}

/* Good-Turing: the items without injections have about as many executions as those with exactly one. */
static double
estimate_unsampled_fraction (const Planner *planner)
{
  double weight = 0, fraction;

  if (planner->input->costs != NULL || planner->input->has_fixed_sample_sizes)
    return 0;
  for (guint item = 0; item < planner->input->n_items; item++)
    weight += planner->totals[item].injections == 1 ? planner->totals[item].weight : 0;
  fraction = weight / planner->total.weight * planner->total.injections / (planner->total.injections + 1);
  return fraction >= MIN_UNSAMPLED_FRACTION ? fraction : 0;
}

WgProtectionPlan *
wg_protection_plan_new (const WgProtectionInput *input)
{
  WgProtectionPlan *plan = g_new0 (WgProtectionPlan, 1);
  g_autofree Tally *totals = g_new0 (Tally, input->n_items);
  g_autofree RankedItem *ranking = g_new (RankedItem, input->n_items);
  g_autofree CurvePoint *held_out_curve = g_new0 (CurvePoint, input->n_items);
  g_autoptr (GRand) random = g_rand_new_with_seed (RANDOM_SEED);
  Planner planner = { input, plan, totals, .ranking = ranking, .held_out_curve = held_out_curve };
  guint n_repeats =
      CLAMP (MAX_REPEATED_SAMPLES / (MAX (input->n_samples, input->n_items) + 1), 1, MAX_REPEATS);

  for (guint i = 0; i < input->n_samples; i++)
    {
      const WgProtectionSample *sample = &input->samples[i];

      add_to_tally (&totals[sample->item], sample->injections, sample->failures, sample->weight);
      add_to_tally (&planner.total, sample->injections, sample->failures, sample->weight);
    }
  for (guint item = 0; item < input->n_items; item++)
    if (!isnan (get_cost (&planner, item)))
      {
        ranking[plan->n_steps++].item = item;
        plan->total_cost += get_cost (&planner, item);
      }
  if (planner.total.failure_weight == 0 || plan->total_cost == 0 || !isfinite (plan->total_cost))
    {
      plan->n_steps = 0;
      return plan;
    }

  plan->unsampled_fraction = estimate_unsampled_fraction (&planner);
  plan->total_cost /= 1 - plan->unsampled_fraction;
  create_steps (&planner);
  for (guint i = 0; i < n_repeats; i++)
    cross_validate (&planner, random);
  set_coverages (&planner, n_repeats);
  return plan;
}

void
wg_protection_plan_free (WgProtectionPlan *plan)
{
  g_free (plan->steps);
  g_free (plan);
}

guint
wg_protection_plan_count_steps (const WgProtectionPlan *plan, double budget)
{
  guint low = 0, high = plan->n_sampled_steps;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (plan->steps[middle].cumulative_cost <= budget + COST_TOLERANCE)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}
