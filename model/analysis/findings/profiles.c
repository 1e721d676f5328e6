/* Rules for kernel profiles: FP64 arithmetic, excess memory transactions, and saturated units. */
#include "model/analysis/findings/recommendations.h"
#include "model/analysis/findings/rule-context.h"
#include "model/analysis/kernel/diagnosis.h"

#define MIN_FP64_UTILIZATION 30
/* The minimum FP64 utilization as a fraction of that of the busiest unit. */
#define MIN_FP64_FRACTION 0.8
/* The smallest ratio of the FP32 peak to the FP64 peak on any GPU, which is assumed if it is unknown. */
#define MIN_FP64_SLOWDOWN 2
#define MIN_SECTOR_RATIO 1.5
/* Excludes two-way conflicts, as in the line rules. */
#define MIN_PASS_RATIO 2.05
/* The parts that identify the lines of a profile. Line records have no device. */
#define PROFILE_PARTS (WG_LOCATION_BIT (RUN) | WG_KERNEL_PARTS)

static void
add_candidate (WgRuleContext *context, const WgKernelProfile *profile, WgFindingCandidate candidate)
{
  candidate.location.parts[WG_LOCATION_RUN] = profile->keys[WG_KERNEL_KEY_RUN];
  candidate.location.parts[WG_LOCATION_DEVICE] = profile->keys[WG_KERNEL_KEY_DEVICE];
  candidate.location.parts[WG_LOCATION_FAMILY] = profile->keys[WG_KERNEL_KEY_FAMILY];
  candidate.location.parts[WG_LOCATION_KERNEL] = profile->keys[WG_KERNEL_KEY_KERNEL];
  wg_rule_context_add_candidate (context, candidate);
}

/* Returns, by line, the stall samples of the queues and pipelines through which FP64 arithmetic passes. */
static WgLocationSums *
sum_fp64_stalls (const WgRuleContext *context)
{
  g_autoptr (WgResult) result = wg_rule_context_run_query (
      context, PROFILE_PARTS | WG_LINE_PARTS,
      (WgQuery){ .metrics = WG_NAMES ("stall_tex", "stall_math"), .table_flags = WG_TABLE_HAS_LINES });
  WgLocationSums *lines = wg_location_sums_new ();

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      WgFindingLocation line =
          wg_finding_location_prefer_source (wg_finding_location_get_at (result->groups, row));

      if (wg_finding_location_has_line (&line))
        *wg_location_sums_get (lines, line) +=
            fmax (wg_result_get_value (result, 0, row), 0) + fmax (wg_result_get_value (result, 1, row), 0);
    }
  return lines;
}

/* Moves each candidate from the index @first on to the line of its kernel with the most FP64 stalls. */
static void
locate_fp64_candidates (WgRuleContext *context, guint first)
{
  g_autoptr (WgLocationSums) lines = sum_fp64_stalls (context);
  /* The sums of a kernel are its largest stall count and the index of that line. */
  g_autoptr (WgLocationSums) kernels = wg_location_sums_new ();

  for (guint i = 0; i < lines->locations->length; i++)
    {
      WgFindingLocation line = wg_finding_location_get_at (lines->locations, i);
      double stall_count = *wg_location_sums_get (lines, line);
      double *maximum = wg_location_sums_get (kernels, wg_finding_location_mask (line, PROFILE_PARTS));

      if (stall_count > maximum[0])
        {
          maximum[0] = stall_count;
          maximum[1] = i;
        }
    }
  for (guint i = first; i < context->candidates->len; i++)
    {
      WgFindingLocation *location = &g_array_index (context->candidates, WgFindingCandidate, i).location;
      WgValue device = location->parts[WG_LOCATION_DEVICE];
      const double *maximum =
          wg_location_sums_get (kernels, wg_finding_location_mask (*location, PROFILE_PARTS));

      if (maximum[0] > 0)
        *location = wg_finding_location_get_at (lines->locations, (guint) maximum[1]);
      location->parts[WG_LOCATION_DEVICE] = device;
    }
}

static void
apply_fp64_rule (WgRuleContext *context, const WgKernelProfile *profile)
{
  const double *values = profile->values;
  double busiest = fmax (wg_get_total_utilization (values, WG_KERNEL_COMPUTE),
                         wg_get_total_utilization (values, WG_KERNEL_MEMORY));

  if (values[WG_KERNEL_FP64] >= fmax (MIN_FP64_UTILIZATION, MIN_FP64_FRACTION * busiest))
    add_candidate (
        context, profile,
        (WgFindingCandidate){
            WG_FINDING_DOUBLE_PRECISION,
            .title = N_ ("FP64 arithmetic"),
            N_ ("Use float where its precision suffices, including literals (1.0f) and functions (sqrtf)."),
            isnan (values[WG_KERNEL_FP64_SLOWDOWN])
                ? N_ ("The FP64 pipeline is at %1$s of its peak")
                : N_ ("The FP64 pipeline is at %1$s of its peak; FP32 is %2$s times as fast"),
            { WG_EVIDENCE_NUMBER (values[WG_KERNEL_FP64], "%"),
              WG_EVIDENCE_NUMBER (round (values[WG_KERNEL_FP64_SLOWDOWN]), "") },
            .waste = 1 - 1 / fmax (values[WG_KERNEL_FP64_SLOWDOWN], MIN_FP64_SLOWDOWN) });
}

static void
apply_access_rules (WgRuleContext *context, const WgKernelProfile *profile)
{
  const double *values = profile->values;
  double sector_ratio = values[WG_KERNEL_GLOBAL_SECTORS] / values[WG_KERNEL_IDEAL_GLOBAL_SECTORS];
  double pass_ratio = values[WG_KERNEL_SHARED_PASSES] / values[WG_KERNEL_IDEAL_SHARED_PASSES];

  if (isfinite (sector_ratio) && sector_ratio >= MIN_SECTOR_RATIO)
    add_candidate (context, profile,
                   (WgFindingCandidate){ WG_FINDING_SCATTERED_ACCESS,
                                         .title = WG_TITLE_SCATTERED_ACCESSES,
                                         WG_RECOMMENDATION_COALESCE,
                                         N_ ("Uncoalesced: %1$s times the ideal number of sectors"),
                                         { WG_EVIDENCE_NUMBER (sector_ratio, "") },
                                         .waste = 1 - 1 / sector_ratio });
  if (isfinite (pass_ratio) && pass_ratio >= MIN_PASS_RATIO)
    add_candidate (context, profile,
                   (WgFindingCandidate){ WG_FINDING_BANK_CONFLICTS,
                                         .title = WG_TITLE_BANK_CONFLICTS,
                                         WG_RECOMMENDATION_PAD,
                                         N_ ("%1$s times the ideal number of passes"),
                                         { WG_EVIDENCE_NUMBER (pass_ratio, "") },
                                         .waste = 1 - 1 / pass_ratio });
}

static void
apply_saturation_rule (WgRuleContext *context, const WgKernelProfile *profile)
{
  WgKernelMetric unit = wg_kernel_profile_find_saturated_unit (profile);

  if (unit == WG_N_KERNEL_UTILIZATIONS || profile->time_fraction < WG_MIN_KERNEL_TIME_FRACTION)
    return;
  add_candidate (
      context, profile,
      (WgFindingCandidate){
          WG_FINDING_NEAR_PEAK,
          .score = fmin (profile->time_fraction, 1),
          N_ ("Near the hardware’s peak"),
          unit >= WG_KERNEL_MEMORY
              ? N_ ("To go faster, it must move fewer bytes: reuse data, use smaller types, or fuse kernels.")
              : N_ ("To go faster, it must execute fewer or cheaper instructions."),
          N_ ("%1$s: %2$s of its peak"),
          { WG_EVIDENCE_TEXT (wg_describe_unit (unit).label),
            WG_EVIDENCE_NUMBER (profile->values[unit], "%") } });
}

void
wg_apply_profile_rules (WgRuleContext *context, const WgKernelProfiles *profiles)
{
  guint first_fp64_index = context->candidates->len;

  for (guint i = 0; i < profiles->keys->length; i++)
    apply_fp64_rule (context, &profiles->items[i]);
  if (context->candidates->len > first_fp64_index)
    locate_fp64_candidates (context, first_fp64_index);
  for (guint i = 0; i < profiles->keys->length; i++)
    {
      apply_access_rules (context, &profiles->items[i]);
      apply_saturation_rule (context, &profiles->items[i]);
    }
}
