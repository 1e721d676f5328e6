/* Rules for line statistics and Nsight's source page: scattered accesses, bank conflicts, divergence and hot
 * lines. */
#include <math.h>

#include "model/analysis/catalog.h"
#include "model/analysis/findings/minimum-cost.h"
#include "model/analysis/findings/recommendations.h"
#include "model/analysis/findings/rule-context.h"
#include "model/analysis/glossary.h"
#include "model/gpu/listing-builder.h"
#include "model/gpu/opcode.h"

#define RUN_KERNEL_PARTS (WG_TIMING_PARTS | WG_KERNEL_PARTS)
#define INSTRUCTION_PARTS (RUN_KERNEL_PARTS | WG_LINE_PARTS)
#define WARP_SIZE 32

/* An access is reported only if it exceeds its minimum cost by both limits, which excludes a misaligned row
 * and a two-way conflict. */
#define MIN_COST_RATIO 1.5
#define MIN_EXCESS_COST 2
/* Minimum fractions of the kernel total for a line to be reported. */
#define MIN_EXCESS_FRACTION 0.05
#define MIN_SPLITS_PER_INSTRUCTION 0.01
#define MIN_HOT_LINE_FRACTION 0.1

typedef WgMinimumCost (*MinimumCostFunc) (WgGpuConfig gpu, double n_threads, guint width);

typedef struct
{
  WgFindingKind kind;
  /* The cost, the number of warp accesses, and the minimum cost. If @compute_minimum_cost is set, the third
   * is the thread count to pass to it. */
  const char *metrics[4];
  MinimumCostFunc compute_minimum_cost;
} AccessRule;

static const AccessRule access_rules[] = {
  { WG_FINDING_SCATTERED_ACCESS,
    { "gmem_access_generated", "gmem_warp", "count" },
    wg_compute_min_transactions },
  { WG_FINDING_BANK_CONFLICTS, { "smem_bk_conflicts", "smem_warp", "count" }, wg_compute_min_shared_passes },
  { WG_FINDING_SCATTERED_ACCESS,
    { "L2 Theoretical Sectors Global", "Instructions Executed", "L2 Theoretical Sectors Global Ideal" } },
  { WG_FINDING_BANK_CONFLICTS,
    { "L1 Wavefronts Shared", "Instructions Executed", "L1 Wavefronts Shared Ideal" } },
  /* The labels in Nsight Compute 2020. */
  { WG_FINDING_SCATTERED_ACCESS,
    { "L2 Sectors Global", "Instructions Executed", "L2 Sectors Global Ideal" } },
  { WG_FINDING_BANK_CONFLICTS, { "L1 Sectors Shared", "Instructions Executed", "L1 Sectors Shared Ideal" } },
};

/* Indexes into the sums over the inefficient accesses of a line. */
enum
{
  SUM_COST,
  SUM_ACCESSES,
  SUM_MINIMUM_COST,
  SUM_INEXACT,
  SUM_STORES
};

static gboolean
has_metric (const WgRuleContext *context, const char *name)
{
  return wg_study_find_metric (context->study, name) != NULL;
}

/* A result per instruction. It can have a million groups, so they have only the parts in @part_mask. */
typedef struct
{
  WgResult *result;
  guint part_mask;
} Instructions;

/* Queries the instructions for which metrics[0] is positive; most metrics are zero on most lines. */
static Instructions
query_instructions (const WgRuleContext *context, guint part_mask, const char *const *metrics)
{
  g_autoptr (WgSelection) where = wg_selection_copy (context->where);
  WgPredicate *is_positive = wg_predicate_new ("findings", WG_NAMES (metrics[0]));
  const char *by[WG_N_LOCATION_PARTS + 1] = { NULL };

  part_mask &= ~context->pooled_mask;
  for (guint part = 0, width = 0; part < WG_N_LOCATION_PARTS; part++)
    if ((part_mask >> part & 1) != 0
        && wg_study_has_values (context->study, WG_TABLE_HAS_LINES, wg_finding_location_dimensions[part]))
      by[width++] = wg_finding_location_dimensions[part];
    else
      part_mask &= ~(1U << part);
  wg_predicate_add_term (is_positive, &WG_RANGE (G_MINDOUBLE, INFINITY));
  wg_selection_set_predicate (where, is_positive);
  return (Instructions){ wg_query_run (&(WgQuery){ by, metrics, where, .table_flags = WG_TABLE_HAS_LINES },
                                       context->study),
                         part_mask };
}

static WgFindingLocation
get_location (Instructions instructions, guint row)
{
  const WgValue *group = wg_result_get_group (instructions.result, row);
  WgFindingLocation location = { 0 };

  for (guint mask = instructions.part_mask; mask != 0; mask &= mask - 1)
    location.parts[__builtin_ctz (mask)] = *group++;
  return location;
}

/* Queries the sum of @metric per kernel, or per run if the kernels are unknown. */
static WgResult *
query_totals (const WgRuleContext *context, const char *metric)
{
  return wg_rule_context_run_query (
      context, RUN_KERNEL_PARTS,
      (WgQuery){ .metrics = WG_NAMES (metric), .table_flags = WG_TABLE_HAS_LINES });
}

static double
get_total (const WgResult *totals, WgFindingLocation location)
{
  WgFindingLocation kernel = wg_finding_location_mask (location, RUN_KERNEL_PARTS);
  guint row = wg_tuples_find (totals->groups, kernel.parts);

  return row != WG_NOT_FOUND ? wg_result_get_value (totals, 0, row) : NAN;
}

static WgGpuConfig
find_gpu_config (const WgResult *gpu_options, const WgFindingLocation *location)
{
  guint row = wg_tuples_find (gpu_options->groups, &location->parts[WG_LOCATION_RUN]);

  return row != WG_NOT_FOUND ? (WgGpuConfig){ wg_result_get_value (gpu_options, 0, row),
                                              wg_result_get_value (gpu_options, 1, row) }
                             : (WgGpuConfig){ NAN, NAN };
}

static double
get_store_indicator (WgValue opcode)
{
  const char *category = wg_value_to_text (wg_opcode_get_category (opcode, WG_VALUE_MISSING));

  return g_str_equal (category, "store") ? 1 : g_str_equal (category, "load") ? 0 : NAN;
}

/* Frees the result of @instructions. */
static WgLocationSums *
sum_inefficient_accesses (const WgRuleContext *context, const AccessRule *rule, Instructions instructions)
{
  g_autoptr (WgResult) result = instructions.result;
  g_autoptr (WgResult) gpu_options = wg_query_run (
      &(WgQuery){ WG_NAMES (WG_DIMENSION_RUN), WG_NAMES ("gpgpu_coalesce_arch", "gpgpu_shmem_warp_parts") },
      context->study);
  WgLocationSums *lines = wg_location_sums_new ();

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      WgFindingLocation location = get_location (instructions, row);
      double cost = wg_result_get_value (result, 0, row), accesses = wg_result_get_value (result, 1, row);
      WgMinimumCost minimum = { wg_result_get_value (result, 2, row) / accesses, TRUE };
      double *sums;

      if (!(accesses > 0))
        continue;
      if (rule->compute_minimum_cost != NULL)
        minimum = rule->compute_minimum_cost (find_gpu_config (gpu_options, &location),
                                              minimum.cost > 0 ? MIN (minimum.cost, WARP_SIZE) : WARP_SIZE,
                                              wg_get_access_width (context->study, &location));
      if (!(cost / accesses >= minimum.cost * MIN_COST_RATIO
            && cost / accesses >= minimum.cost + MIN_EXCESS_COST))
        continue;
      sums = wg_location_sums_get (
          lines, wg_finding_location_prefer_source (wg_finding_location_mask (location, INSTRUCTION_PARTS)));
      sums[SUM_COST] += cost;
      sums[SUM_ACCESSES] += accesses;
      sums[SUM_MINIMUM_COST] += minimum.cost * accesses;
      sums[SUM_INEXACT] += !minimum.is_exact;
      sums[SUM_STORES] += get_store_indicator (location.parts[WG_LOCATION_OPCODE]) * accesses;
    }
  return lines;
}

static void
add_access_candidate (WgRuleContext *context, WgFindingKind kind, WgFindingLocation location,
                      const double *sums, double waste)
{
  WgFindingCandidate candidate = { kind, location, .waste = waste,
                                   .values = { WG_EVIDENCE_NUMBER (sums[SUM_COST] / sums[SUM_ACCESSES], ""),
                                               WG_EVIDENCE_NUMBER (
                                                   sums[SUM_MINIMUM_COST] / sums[SUM_ACCESSES], "") } };

  if (kind == WG_FINDING_BANK_CONFLICTS)
    {
      candidate.title = WG_TITLE_BANK_CONFLICTS;
      candidate.recommendation = WG_RECOMMENDATION_PAD;
      candidate.evidence_format =
          sums[SUM_INEXACT] == 0 ? N_ ("%1$s ways, %2$s ideal") : N_ ("%1$s ways, at most %2$s ideal");
    }
  else
    {
      candidate.title = sums[SUM_STORES] == 0                    ? WG_TITLE_SCATTERED_LOADS
                        : sums[SUM_STORES] == sums[SUM_ACCESSES] ? WG_TITLE_SCATTERED_STORES
                                                                 : WG_TITLE_SCATTERED_ACCESSES;
      candidate.recommendation = WG_RECOMMENDATION_COALESCE;
      candidate.evidence_format = sums[SUM_INEXACT] == 0
                                      ? N_ ("%1$s transactions per warp, %2$s ideal")
                                      : N_ ("%1$s transactions per warp, at most %2$s ideal");
    }
  wg_rule_context_add_candidate (context, candidate);
}

static void
apply_access_rule (WgRuleContext *context, const AccessRule *rule)
{
  Instructions instructions =
      query_instructions (context, INSTRUCTION_PARTS | WG_LOCATION_BIT (OPCODE), rule->metrics);
  g_autoptr (WgResult) totals = query_totals (context, rule->metrics[0]);
  g_autoptr (WgLocationSums) lines = sum_inefficient_accesses (context, rule, instructions);
  g_autoptr (WgLocationSums) kernel_excesses = wg_location_sums_new ();

  for (guint i = 0; i < lines->locations->length; i++)
    {
      WgFindingLocation location = wg_finding_location_get_at (lines->locations, i);
      const double *sums = wg_location_sums_get (lines, location);

      *wg_location_sums_get (kernel_excesses, wg_finding_location_mask (location, RUN_KERNEL_PARTS)) +=
          sums[SUM_COST] - sums[SUM_MINIMUM_COST];
    }
  for (guint i = 0; i < lines->locations->length; i++)
    {
      WgFindingLocation location = wg_finding_location_get_at (lines->locations, i);
      const double *sums = wg_location_sums_get (lines, location);
      double excess = sums[SUM_COST] - sums[SUM_MINIMUM_COST], total = get_total (totals, location);

      if (!wg_finding_location_has_line (&location) || !(excess >= MIN_EXCESS_FRACTION * total))
        continue;
      /* Without source lines, one finding represents all instructions of its kernel. */
      if (location.parts[WG_LOCATION_SOURCE_LINE] == WG_VALUE_MISSING
          && location.parts[WG_LOCATION_FAMILY] != WG_VALUE_MISSING)
        excess =
            *wg_location_sums_get (kernel_excesses, wg_finding_location_mask (location, RUN_KERNEL_PARTS));
      add_access_candidate (context, rule->kind, location, sums, excess / total);
    }
}

/* @executions_metric counts each warp @counts_per_warp times. */
static void
apply_divergence_rule (WgRuleContext *context, const char *splits_metric, const char *executions_metric,
                       double counts_per_warp)
{
  Instructions instructions =
      query_instructions (context, INSTRUCTION_PARTS, WG_NAMES (splits_metric, executions_metric));
  g_autoptr (WgResult) result = instructions.result;
  g_autoptr (WgResult) totals = query_totals (context, executions_metric);
  g_autoptr (WgLocationSums) lines = wg_location_sums_new ();

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      double *sums =
          wg_location_sums_get (lines, wg_finding_location_prefer_source (get_location (instructions, row)));

      sums[0] += wg_result_get_value (result, 0, row);
      sums[1] += wg_result_get_value (result, 1, row) / counts_per_warp;
    }
  for (guint i = 0; i < lines->locations->length; i++)
    {
      WgFindingLocation location = wg_finding_location_get_at (lines->locations, i);
      const double *sums = wg_location_sums_get (lines, location);

      /* A warp diverges at the boundary of any index range, so a line is reported only if more than half of
       * its warps diverge. */
      if (wg_finding_location_has_line (&location) && sums[0] >= WARP_SIZE && sums[0] > sums[1] / 2
          && sums[0] >= MIN_SPLITS_PER_INSTRUCTION * get_total (totals, location) / counts_per_warp)
        wg_rule_context_add_candidate (context, (WgFindingCandidate){ WG_FINDING_DIVERGENCE,
                                                                      location,
                                                                      sums[0],
                                                                      N_ ("Divergent branch"),
                                                                      WG_RECOMMENDATION_CONVERGE,
                                                                      N_ ("%1$s warp splits"),
                                                                      { WG_EVIDENCE_NUMBER (sums[0], "") },
                                                                      .waste = NAN });
    }
}

/* Queries the pairs of a source file and its origin. Returns NULL if no line is in a library. */
static WgResult *
query_source_origins (const WgRuleContext *context, const char *metric)
{
  return wg_study_has_values (context->study, WG_TABLE_HAS_LINES, WG_DIMENSION_SOURCE_ORIGIN) ? wg_query_run (
             &(WgQuery){ WG_NAMES (WG_DIMENSION_SOURCE_FILE, WG_DIMENSION_SOURCE_ORIGIN), WG_NAMES (metric),
                         context->where, .table_flags = WG_TABLE_HAS_LINES },
             context->study)
                                                                                              : NULL;
}

static gboolean
is_library_line (const WgResult *origins, const WgFindingLocation *location)
{
  WgValue key[] = { location->parts[WG_LOCATION_SOURCE_FILE], wg_value_from_text (WG_SOURCE_ORIGIN_LIBRARY) };

  return origins != NULL && wg_tuples_find (origins->groups, key) != WG_NOT_FOUND;
}

/* Omits the lines of libraries, which the user cannot edit. */
static void
apply_hot_line_rule (WgRuleContext *context, const char *metric)
{
  Instructions instructions = query_instructions (context, INSTRUCTION_PARTS, WG_NAMES (metric));
  g_autoptr (WgResult) result = instructions.result;
  g_autoptr (WgResult) totals = query_totals (context, metric);
  g_autoptr (WgLocationSums) lines = wg_location_sums_new ();
  g_autoptr (WgResult) origins = query_source_origins (context, metric);
  double min_total = INFINITY;

  for (guint row = 0; row < wg_result_get_row_count (totals); row++)
    min_total = fmin (min_total, wg_result_get_value (totals, 0, row));
  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      double cost = wg_result_get_value (result, 0, row);
      WgFindingLocation location;

      /* A value below the threshold is needed only for a CUDA line, whose instructions are summed. */
      if ((instructions.part_mask & WG_LOCATION_BIT (SOURCE_LINE)) == 0
          && cost < MIN_HOT_LINE_FRACTION * min_total)
        continue;
      location = wg_finding_location_prefer_source (get_location (instructions, row));
      if (location.parts[WG_LOCATION_SOURCE_LINE] != WG_VALUE_MISSING
          || cost >= MIN_HOT_LINE_FRACTION * get_total (totals, location))
        *wg_location_sums_get (lines, location) += cost;
    }
  for (guint i = 0; i < lines->locations->length; i++)
    {
      WgFindingLocation location = wg_finding_location_get_at (lines->locations, i);
      double cost = *wg_location_sums_get (lines, location), fraction = cost / get_total (totals, location);

      if (wg_finding_location_has_line (&location) && cost >= WARP_SIZE && fraction >= MIN_HOT_LINE_FRACTION
          && !is_library_line (origins, &location))
        wg_rule_context_add_candidate (
            context, (WgFindingCandidate){
                         WG_FINDING_HOT_LINE,
                         location,
                         cost,
                         N_ ("Hot line"),
                         N_ ("Execute this line less often, or keep its data in registers or shared memory."),
                         location.parts[WG_LOCATION_KERNEL] != WG_VALUE_MISSING
                             ? N_ ("%1$s: %2$s of the kernel’s total")
                             : N_ ("%1$s: %2$s of the total"),
                         { WG_EVIDENCE_TEXT (wg_metric_get_label (&result->series[0].metric)),
                           WG_EVIDENCE_NUMBER (100 * fraction, "%") } });
    }
}

void
wg_apply_line_rules (WgRuleContext *context)
{
  const char *cost_metric = wg_study_suggest_metric (context->study, WG_TABLE_HAS_LINES);

  for (gsize i = 0; i < G_N_ELEMENTS (access_rules); i++)
    if (has_metric (context, access_rules[i].metrics[0]))
      apply_access_rule (context, &access_rules[i]);
  if (has_metric (context, "warp_divergence"))
    apply_divergence_rule (context, "warp_divergence", "count", WARP_SIZE);
  if (has_metric (context, "Divergent Branches"))
    apply_divergence_rule (context, "Divergent Branches", "Instructions Executed", 1);
  if (cost_metric != NULL && wg_text_matches_any_glob (cost_metric, WG_NAMES ("latency", "*Sampl*")))
    apply_hot_line_rule (context, cost_metric);
}
