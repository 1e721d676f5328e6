/* Tests the ranking of the protection plan, and its coverage estimate on simulated campaigns. */
#include "model/analysis/protection-plan.h"
#include "tests/support/support.h"

#define N_SIMULATIONS 40

typedef struct
{
  const char *name;
  guint n_items, injections_per_item;
  gboolean is_fixed, has_costs;
} Design;

static const Design designs[] = {
  { "dynamic, few items", 6, 100 },
  { "dynamic, sparse", 200, 2 },
  { "dynamic, sparse, with costs", 200, 2, FALSE, TRUE },
  { "dynamic, with costs", 40, 20, FALSE, TRUE },
  { "fixed", 40, 20, TRUE },
  { "fixed, sparse, with costs", 200, 2, TRUE, TRUE },
};

/* Means over the simulations, for the plan within half of the total cost. */
typedef struct
{
  double cost, estimate, observed, truth;
  guint n_intervals_with_truth;
} Summary;

/* The items execute 1 to 4 times. Their true rates alternate between @even_rate and @odd_rate. */
static void
simulate_campaign (GRand *random, const Design *design, double even_rate, double odd_rate, Summary *summary)
{
  guint n_items = design->n_items, n_steps;
  g_autofree WgProtectionSample *samples = g_new0 (WgProtectionSample, n_items);
  g_autofree double *executions = g_new (double, n_items);
  g_autoptr (WgProtectionPlan) plan = NULL;
  const WgProtectionStep *step;
  double total = 0, covered = 0;

  for (guint i = 0; i < n_items; i++)
    {
      executions[i] = g_rand_int_range (random, 1, 5);
      samples[i] =
          (WgProtectionSample){ i, .weight =
                                       design->is_fixed ? executions[i] / design->injections_per_item : 1 };
      total += executions[i] * (i % 2 == 0 ? even_rate : odd_rate);
    }
  for (guint i = 0; i < n_items * design->injections_per_item; i++)
    {
      guint item = i % n_items;

      if (!design->is_fixed)
        do
          item = g_rand_int_range (random, 0, n_items);
        while (g_rand_double (random) * 4 > executions[item]);
      samples[item].injections++;
      samples[item].failures += g_rand_double (random) < (item % 2 == 0 ? even_rate : odd_rate);
    }
  plan = wg_protection_plan_new (&(WgProtectionInput){
      samples, n_items, n_items, design->has_costs ? executions : NULL, design->is_fixed });
  n_steps = wg_protection_plan_count_steps (plan, 0.5);
  step = &plan->steps[n_steps - 1];
  for (guint i = 0; i < n_steps; i++)
    covered += executions[plan->steps[i].item] * (plan->steps[i].item % 2 == 0 ? even_rate : odd_rate);
  summary->cost += step->cumulative_cost / N_SIMULATIONS;
  summary->estimate += step->coverage / N_SIMULATIONS;
  summary->observed += step->observed_coverage / N_SIMULATIONS;
  summary->truth += covered / total / N_SIMULATIONS;
  summary->n_intervals_with_truth +=
      step->interval.low <= covered / total && covered / total <= step->interval.high;
}

static Summary
simulate_campaigns (const Design *design, double even_rate, double odd_rate)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  Summary summary = { 0 };

  for (guint i = 0; i < N_SIMULATIONS; i++)
    simulate_campaign (random, design, even_rate, odd_rate, &summary);
  g_test_message ("%s: cost %.3f, estimate %.3f, observed %.3f, truth %.3f, %u intervals with the truth",
                  design->name, summary.cost, summary.estimate, summary.observed, summary.truth,
                  summary.n_intervals_with_truth);
  return summary;
}

static void
test_equal_rates_give_diagonal (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (designs); i++)
    {
      Summary summary = simulate_campaigns (&designs[i], 0.3, 0.3);

      g_assert_cmpfloat_with_epsilon (summary.estimate, summary.cost, 0.02);
      g_assert_cmpfloat_with_epsilon (summary.estimate, summary.truth,
                                      designs[i].injections_per_item > 2 ? 0.02 : 0.05);
      g_assert_cmpfloat (summary.observed, >, summary.cost + 0.025);
      g_assert_cmpuint (summary.n_intervals_with_truth, >=, 0.9 * N_SIMULATIONS);
    }
}

static void
test_estimate_tracks_true_coverage (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (designs); i++)
    {
      Summary summary = simulate_campaigns (&designs[i], 0.1, 0.5);

      g_assert_cmpfloat (summary.truth, >, summary.cost + 0.1);
      g_assert_cmpfloat (summary.estimate, <, summary.truth + 0.015);
      /* A fold has fewer injections than the plan, which matters if an item has few. */
      g_assert_cmpfloat (summary.estimate, >,
                         summary.truth - (designs[i].injections_per_item > 2 ? 0.02 : 0.07));
      g_assert_cmpuint (summary.n_intervals_with_truth, >=, 0.9 * N_SIMULATIONS);
    }
}

static void
test_clear_ranking_gives_exact_coverage (void)
{
  const WgProtectionSample samples[] = { { 0, 6e9, 6e8, 1 }, { 1, 1000, 900, 1e6 }, { 2, 3e9, 1.5e9, 1 } };
  g_autoptr (WgProtectionPlan) plan = wg_protection_plan_new (&(WgProtectionInput){ samples, 3, 3 });
  const double expected[][3] = { { 1, 0.1, 0.3 }, { 2, 0.4, 0.8 }, { 0, 1, 1 } };

  for (guint i = 0; i < 3; i++)
    {
      g_assert_cmpuint (plan->steps[i].item, ==, expected[i][0]);
      g_assert_cmpfloat_with_epsilon (plan->steps[i].cumulative_cost, expected[i][1], 1e-12);
      g_assert_cmpfloat_with_epsilon (plan->steps[i].coverage, expected[i][2], 1e-12);
    }
  g_assert_cmpuint (wg_protection_plan_count_steps (plan, 0.099), ==, 0);
  g_assert_cmpuint (wg_protection_plan_count_steps (plan, 0.4), ==, 2);
  g_assert_cmpuint (wg_protection_plan_count_steps (plan, 1), ==, 3);
}

static void
test_zero_and_missing_costs (void)
{
  const WgProtectionSample samples[] = { { 1, 100, 50, 1 }, { 2, 100, 10, 1 }, { 3, 100, 40, 1 } };
  g_autoptr (WgProtectionPlan) plan =
      wg_protection_plan_new (&(WgProtectionInput){ samples, 3, 4, (double[]){ 3, 1, 0, NAN } });
  g_autoptr (WgProtectionPlan) free_plan =
      wg_protection_plan_new (&(WgProtectionInput){ samples, 3, 4, (double[]){ 0, 0, 0, NAN } });

  g_assert_cmpuint (plan->n_steps, ==, 3);
  g_assert_cmpuint (plan->n_sampled_steps, ==, 2);
  g_assert_cmpuint (wg_protection_plan_count_steps (plan, 0), ==, 1);
  g_assert_cmpfloat_with_epsilon (plan->steps[0].coverage, 0.1, 1e-12);
  g_assert_cmpfloat_with_epsilon (plan->steps[1].cumulative_cost, 0.25, 1e-12);
  g_assert_cmpfloat_with_epsilon (plan->steps[2].coverage, 0.6, 1e-12);
  g_assert_cmpuint (free_plan->n_steps, ==, 0);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/protection-plan/equal-rates-give-diagonal", test_equal_rates_give_diagonal);
  g_test_add_func ("/protection-plan/estimate-tracks-true-coverage", test_estimate_tracks_true_coverage);
  g_test_add_func ("/protection-plan/clear-ranking-gives-exact-coverage",
                   test_clear_ranking_gives_exact_coverage);
  g_test_add_func ("/protection-plan/zero-and-missing-costs", test_zero_and_missing_costs);
  return g_test_run ();
}
