/* Rules for fault injection campaigns: lines, opcodes and bit fields with a significantly higher failure rate
 * than their peers. */
#include <glib/gi18n.h>

#include "model/analysis/findings/rule-context.h"
#include "model/base/statistics.h"
#include "model/gpu/outcome.h"

/* The minimum effect size: a difference can be statistically significant and still too small to act on. */
#define MIN_RATE_DIFFERENCE 0.1

typedef struct
{
  WgSeverity severity;
  double score_weight; /* multiplies the score; lowest for a DUE, because it is detected */
  const char *recommendation;
} OutcomeRule;

#define RECOMMENDATION_DUPLICATE N_ ("Protect this first, for example by duplication with comparison.")

static const OutcomeRule outcome_rules[] = {
  { WG_SEVERITY_SDC, 1, RECOMMENDATION_DUPLICATE },
  { WG_SEVERITY_UNACCEPTABLE, 2, RECOMMENDATION_DUPLICATE },
  { WG_SEVERITY_DUE, 0.5,
    N_ ("These values often feed addresses or loop bounds. Check their range before use.") },
};

/* One count for each of outcome_rules, then the sample size at index N_OUTCOMES. */
static const char *const outcome_metrics[] = { "sdc", "unacceptable", "due", "rated_injections", NULL };
#define N_OUTCOMES G_N_ELEMENTS (outcome_rules)

typedef struct
{
  WgFindingKind kind;
  const char *title;
  guint part_mask;
  guint peer_mask; /* a location is compared with the other locations that are equal in these parts */
} FaultRule;

static const FaultRule fault_rules[] = {
  { WG_FINDING_VULNERABLE_LINE, N_ ("Vulnerable line"), WG_KERNEL_PARTS | WG_LINE_PARTS,
    WG_KERNEL_PARTS | WG_LOCATION_BIT (FILE) | WG_LOCATION_BIT (SOURCE_FILE) },
  { WG_FINDING_VULNERABLE_OPCODE, N_ ("Vulnerable instruction"), WG_LOCATION_BIT (OPCODE), 0 },
  { WG_FINDING_VULNERABLE_BITS, N_ ("Vulnerable bits"),
    WG_LOCATION_BIT (REGISTER_TYPE) | WG_LOCATION_BIT (FIELD), WG_LOCATION_BIT (REGISTER_TYPE) },
};

static gboolean
is_known_location (const WgFindingLocation *location)
{
  return wg_finding_location_has_line (location) || location->parts[WG_LOCATION_OPCODE] != WG_VALUE_MISSING
         || location->parts[WG_LOCATION_FIELD] != WG_VALUE_MISSING;
}

static void
accumulate_row (double *sums, const WgResult *result, guint row)
{
  for (guint i = 0; i <= N_OUTCOMES; i++)
    sums[i] += wg_result_get_value (result, i, row);
}

static void
compare_with_peers (WgRuleContext *context, const FaultRule *rule, WgFindingLocation location,
                    const double *location_sums, const double *peer_sums, guint n_comparisons)
{
  double sample_size = location_sums[N_OUTCOMES], other_sample_size = peer_sums[N_OUTCOMES] - sample_size;

  for (guint i = 0;
       i < N_OUTCOMES && !wg_sample_is_small (sample_size) && !wg_sample_is_small (other_sample_size); i++)
    {
      double hits = location_sums[i], other_hits = peer_sums[i] - hits;
      WgInterval interval = wg_compute_wilson_interval (hits, sample_size);

      if (hits / sample_size - other_hits / other_sample_size >= MIN_RATE_DIFFERENCE
          && wg_rate_is_significantly_higher (hits, sample_size, other_hits, other_sample_size,
                                              n_comparisons))
        wg_rule_context_add_candidate (
            context,
            (WgFindingCandidate){
                rule->kind,
                location,
                outcome_rules[i].score_weight
                    * wg_compute_difference_interval (hits, sample_size, other_hits, other_sample_size).low,
                rule->title,
                outcome_rules[i].recommendation,
                /* Translators: an outcome, its rate, the ends of its interval, the injections, and
                   the others' rate. */
                N_ ("%1$s: %2$s (%3$s to %4$s, n = %5$s), %6$s elsewhere"),
                { WG_EVIDENCE_TEXT (wg_severity_get_label (outcome_rules[i].severity)),
                  WG_EVIDENCE_NUMBER (100 * hits / sample_size, "%"),
                  WG_EVIDENCE_NUMBER (100 * interval.low, "%"), WG_EVIDENCE_NUMBER (100 * interval.high, "%"),
                  WG_EVIDENCE_NUMBER (sample_size, ""),
                  WG_EVIDENCE_NUMBER (100 * other_hits / other_sample_size, "%") } });
    }
}

static void
apply_fault_rule (WgRuleContext *context, const FaultRule *rule)
{
  g_autoptr (WgResult) result = wg_rule_context_run_query (
      context, WG_FAULT_PARTS | rule->part_mask,
      (WgQuery){ .metrics = outcome_metrics, .table_flags = WG_TABLE_HAS_OUTCOMES });
  g_autoptr (WgLocationSums) locations = wg_location_sums_new ();
  g_autoptr (WgLocationSums) peers = wg_location_sums_new ();
  guint peer_mask = WG_FAULT_PARTS | rule->peer_mask;
  guint n_comparisons = 0;

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      WgFindingLocation location =
          wg_finding_location_prefer_source (wg_finding_location_get_at (result->groups, row));

      if (!is_known_location (&location))
        continue;
      accumulate_row (wg_location_sums_get (locations, location), result, row);
      accumulate_row (wg_location_sums_get (peers, wg_finding_location_mask (location, peer_mask)), result,
                      row);
    }
  /* The family-wise error rate is 5% over all rules. Each rule has an equal share of it, so that a large
   * number of lines does not reduce the power of the tests for opcodes and bits. */
  for (guint i = 0; i < locations->locations->length; i++)
    if (!wg_sample_is_small (wg_location_sums_get (
            locations, wg_finding_location_get_at (locations->locations, i))[N_OUTCOMES]))
      n_comparisons += N_OUTCOMES * G_N_ELEMENTS (fault_rules);
  for (guint i = 0; i < locations->locations->length; i++)
    {
      WgFindingLocation location = wg_finding_location_get_at (locations->locations, i);

      compare_with_peers (context, rule, location, wg_location_sums_get (locations, location),
                          wg_location_sums_get (peers, wg_finding_location_mask (location, peer_mask)),
                          n_comparisons);
    }
}

void
wg_apply_fault_rules (WgRuleContext *context)
{
  for (gsize i = 0; i < G_N_ELEMENTS (fault_rules); i++)
    apply_fault_rule (context, &fault_rules[i]);
}
