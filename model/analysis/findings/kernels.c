/* Rules for entire kernels: profiler metrics that cross a threshold, and the instantiations of a template. */
#include <math.h>

#include "model/analysis/findings/recommendations.h"
#include "model/analysis/findings/rule-context.h"
#include "model/analysis/glossary.h"

#define GROUPING_PARTS (WG_TIMING_PARTS | WG_KERNEL_PARTS)
#define FAMILY_PARTS (WG_TIMING_PARTS | WG_LOCATION_BIT (FAMILY))

#define MIN_SPEEDUP 1.1
#define MAX_COALESCED_TRANSACTIONS 4

typedef struct
{
  WgFindingKind kind;
  const char *title, *recommendation;
} Diagnosis;

static const Diagnosis scattered_loads = { WG_FINDING_SCATTERED_ACCESS, WG_TITLE_SCATTERED_LOADS,
                                           WG_RECOMMENDATION_COALESCE };
static const Diagnosis scattered_stores = { WG_FINDING_SCATTERED_ACCESS, WG_TITLE_SCATTERED_STORES,
                                            WG_RECOMMENDATION_COALESCE };
static const Diagnosis bank_conflicts = { WG_FINDING_BANK_CONFLICTS, WG_TITLE_BANK_CONFLICTS,
                                          WG_RECOMMENDATION_PAD };
static const Diagnosis divergence = { WG_FINDING_DIVERGENCE, N_ ("Divergent warps"),
                                      WG_RECOMMENDATION_CONVERGE };
static const Diagnosis low_occupancy = {
  WG_FINDING_OCCUPANCY, N_ ("Low occupancy"),
  N_ ("Launch more or larger blocks, or use fewer registers and less shared memory.")
};

/* A rule matches if @lower_bound < value < @upper_bound. Profilers write 0 for "not applicable". */
typedef struct
{
  const char *metric;
  double lower_bound, upper_bound;
  const Diagnosis *diagnosis;
  double ideal; /* the value without waste; 0 if the value is itself the waste in percent */
  const char *transactions_metric; /* transactions per request; the rule is skipped if this is at most
                                      MAX_COALESCED_TRANSACTIONS */
} ThresholdRule;

/* The per-request thresholds allow for the widest access, which needs at least 16 sectors or 4 passes. */
static const ThresholdRule threshold_rules[] = {
  { "gld_efficiency", 0, 35, &scattered_loads, 100, "gld_transactions_per_request" },
  { "gst_efficiency", 0, 35, &scattered_stores, 100, "gst_transactions_per_request" },
  { "gld_transactions_per_request", 20, INFINITY, &scattered_loads, 4 },
  { "gst_transactions_per_request", 20, INFINITY, &scattered_stores, 4 },
  { "l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_ld.ratio", 20, INFINITY, &scattered_loads,
    4 },
  { "l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_st.ratio", 20, INFINITY, &scattered_stores,
    4 },
  { "uncoalesced_load_share", 50, INFINITY, &scattered_loads, 0 },
  { "uncoalesced_store_share", 50, INFINITY, &scattered_stores, 0 },
  { "shared_load_transactions_per_request", 5, INFINITY, &bank_conflicts, 1 },
  { "shared_store_transactions_per_request", 5, INFINITY, &bank_conflicts, 1 },
  { "LDSBankConflict", 20, INFINITY, &bank_conflicts, 0 },
  { "divergent_branch_share", 25, INFINITY, &divergence, 0 },
  { "branch_efficiency", 0, 75, &divergence, 100 },
  { "Branch Efficiency", 0, 75, &divergence, 100 },
  { "warp_execution_efficiency", 0, 50, &divergence, 100 },
  { "Avg. Active Threads Per Warp", 0, 16, &divergence, 32 },
  { "VALUUtilization", 0, 50, &divergence, 100 },
  { "gpu_occupancy", 0, 25, &low_occupancy, 50 },
  { "Achieved Occupancy", 0, 25, &low_occupancy, 50 },
  { "sm__warps_active.avg.pct_of_peak_sustained_active", 0, 25, &low_occupancy, 50 },
  { "OccupancyPercent", 0, 25, &low_occupancy, 50 },
  { "achieved_occupancy", 0, 25, &low_occupancy, 50 },
  { "occupancy", 0, 25, &low_occupancy, 50 },
};

/* Total duration per kernel and per run. */
typedef struct
{
  WgLocationSums *kernels, *runs;
} TimeTotals;

static void
accumulate_times (const WgRuleContext *context, TimeTotals *times)
{
  g_autoptr (WgResult) result = wg_rule_context_run_query (
      context, GROUPING_PARTS,
      (WgQuery){ .metrics = WG_NAMES (WG_METRIC_DURATION), .table_flags = WG_TABLE_HAS_LAUNCHES });

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      WgFindingLocation location = wg_finding_location_get_at (result->groups, row);
      double time = fmax (wg_result_get_value (result, 0, row), 0);

      *wg_location_sums_get (times->kernels, location) += time;
      *wg_location_sums_get (times->runs, wg_finding_location_mask (location, WG_TIMING_PARTS)) += time;
    }
}

/* Returns 1 if the run has no durations, so that no kernel is excluded. */
static double
get_time_fraction (const TimeTotals *times, WgFindingLocation location)
{
  double total = *wg_location_sums_get (times->runs, wg_finding_location_mask (location, WG_TIMING_PARTS));

  return total > 0 ? *wg_location_sums_get (times->kernels, location) / total : 1;
}

static void
apply_threshold_rule (WgRuleContext *context, const ThresholdRule *rule, const TimeTotals *times)
{
  g_autoptr (WgResult) result =
      wg_rule_context_run_query (context, GROUPING_PARTS,
                                 (WgQuery){ .metrics = WG_NAMES (rule->metric, rule->transactions_metric),
                                            .table_flags = WG_TABLE_HAS_LAUNCHES });
  WgMetric metric = result->series[0].metric;
  /* One profiler writes occupancy as a fraction under the name that another uses for a percentage. */
  double scale = rule->diagnosis == &low_occupancy && !g_str_equal (metric.unit, "%") ? 100 : 1;

  if (scale != 1)
    metric.unit = "%";
  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      WgFindingLocation location = wg_finding_location_get_at (result->groups, row);
      double value = scale * wg_result_get_value (result, 0, row),
             time_fraction = get_time_fraction (times, location);
      double waste = rule->ideal == 0 ? value / 100 : 1 - fmin (value / rule->ideal, rule->ideal / value);

      if (rule->transactions_metric != NULL
          && wg_result_get_value (result, 1, row) <= MAX_COALESCED_TRANSACTIONS)
        continue;
      if (value > rule->lower_bound && value < rule->upper_bound
          && time_fraction >= WG_MIN_KERNEL_TIME_FRACTION
          && location.parts[WG_LOCATION_KERNEL] != WG_VALUE_MISSING)
        wg_rule_context_add_candidate (
            context, (WgFindingCandidate){ rule->diagnosis->kind,
                                           location,
                                           0,
                                           rule->diagnosis->title,
                                           rule->diagnosis->recommendation,
                                           /* Translators: a metric and its value. */
                                           N_ ("%1$s: %2$s"),
                                           { WG_EVIDENCE_TEXT (wg_metric_get_label (&metric)),
                                             WG_EVIDENCE_NUMBER (value, metric.unit) },
                                           .waste = waste });
    }
}

static void
compare_instantiations (WgRuleContext *context, const WgResult *result, guint best_row, guint worst_row)
{
  const WgSeries *time = &result->series[0];

  /* If the ranges of their launch times overlap, the difference may be caused by noise or by different
   * inputs. */
  if (time->values[worst_row] >= MIN_SPEEDUP * time->values[best_row]
      && time->minima[worst_row] > time->maxima[best_row])
    wg_rule_context_add_candidate (
        context,
        (WgFindingCandidate){ WG_FINDING_INSTANTIATION,
                              wg_finding_location_get_at (result->groups, best_row),
                              0,
                              N_ ("Best and worst instantiation"),
                              N_ ("If both do the same work, use the first one’s template arguments."),
                              N_ ("%1$s per launch: %2$s against %3$s"),
                              { WG_EVIDENCE_TEXT (wg_metric_get_label (&time->metric)),
                                WG_EVIDENCE_NUMBER (time->values[best_row], time->metric.unit),
                                WG_EVIDENCE_NUMBER (time->values[worst_row], time->metric.unit) },
                              wg_result_get_group (result, worst_row)[WG_LOCATION_KERNEL],
                              1 - time->values[best_row] / time->values[worst_row] });
}

/* Returns FALSE if the template arguments are classes or lambdas, with which libraries run unrelated
 * operations through one template. */
static gboolean
is_tunable (const WgFindingLocation *location)
{
  const char *arguments = strchr (wg_value_to_text (location->parts[WG_LOCATION_KERNEL]), '<');

  return arguments != NULL && strpbrk (arguments + 1, "<:{[#") == NULL;
}

/* Compares instantiations by @metric. Skips the families in @compared_families, and adds those that it
 * compares. */
static void
apply_instantiation_rule (WgRuleContext *context, const char *metric, WgTuples *compared_families)
{
  enum
  {
    N_INSTANTIATIONS,
    BEST_ROW,
    WORST_ROW
  };
  g_autoptr (WgResult) result =
      wg_rule_context_run_query (context, GROUPING_PARTS,
                                 (WgQuery){ .metrics = WG_NAMES (metric),
                                            .aggregation_mode = WG_AGGREGATION_MODE_PER_LAUNCH,
                                            .table_flags = WG_TABLE_HAS_LAUNCHES });
  g_autoptr (WgLocationSums) families = wg_location_sums_new ();

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      WgFindingLocation location = wg_finding_location_get_at (result->groups, row);
      const double *times = result->series[0].values;
      double *family = wg_location_sums_get (families, wg_finding_location_mask (location, FAMILY_PARTS));

      if (!(times[row] > 0) || !is_tunable (&location))
        continue;
      if (family[N_INSTANTIATIONS] == 0 || times[row] < times[(guint) family[BEST_ROW]])
        family[BEST_ROW] = row;
      if (family[N_INSTANTIATIONS] == 0 || times[row] > times[(guint) family[WORST_ROW]])
        family[WORST_ROW] = row;
      family[N_INSTANTIATIONS]++;
    }
  for (guint i = 0; i < families->locations->length; i++)
    {
      const double *family =
          wg_location_sums_get (families, wg_finding_location_get_at (families->locations, i));
      guint n_compared = compared_families->length;

      if (family[N_INSTANTIATIONS] > 1
          && wg_tuples_add (compared_families, wg_tuples_get (families->locations, i)) == n_compared)
        compare_instantiations (context, result, family[BEST_ROW], family[WORST_ROW]);
    }
}

void
wg_apply_kernel_rules (WgRuleContext *context)
{
  g_autoptr (WgSelection) without_copies = wg_selection_copy (context->where);
  g_autoptr (WgLocationSums) kernels = wg_location_sums_new ();
  g_autoptr (WgLocationSums) runs = wg_location_sums_new ();
  g_autoptr (WgTuples) compared_families = wg_tuples_new (WG_N_LOCATION_PARTS);
  WgRuleContext kernel_context = { context->study, without_copies, context->candidates };
  TimeTotals times = { kernels, runs };

  wg_selection_set_predicate (
      without_copies, wg_predicate_new_equal ("findings", WG_DIMENSION_KIND, wg_value_from_text ("kernel")));
  accumulate_times (&kernel_context, &times);
  for (gsize i = 0; i < G_N_ELEMENTS (threshold_rules); i++)
    if (wg_study_find_metric (context->study, threshold_rules[i].metric) != NULL)
      apply_threshold_rule (&kernel_context, &threshold_rules[i], &times);
  apply_instantiation_rule (&kernel_context, "gpu_sim_cycle", compared_families);
  apply_instantiation_rule (&kernel_context, WG_METRIC_DURATION, compared_families);
}
