/* The false positive rate, power and scope of fault findings, on simulated campaigns. */
#include "model/analysis/findings.h"
#include "tests/support/support.h"

typedef struct
{
  guint line_count, injections_per_line;
  double sdc_rate, due_rate;
  double first_line_sdc_rate;
} CampaignSpec;

/* Each line has one opcode and one bit, so every fault rule has locations to compare. */
static WgStudy *
simulate_campaign (const CampaignSpec *spec, GRand *random)
{
  static const char *const opcodes[] = { "add", "mul", "ld", "mov", "fma", "shl", "xor" };
  g_autoptr (GString) text = g_string_new ("line,opcode,type,bit,Masked,SDC,DUE\n");

  for (guint line = 0; line < spec->line_count; line++)
    {
      double sdc_rate = line == 0 ? spec->first_line_sdc_rate : spec->sdc_rate;
      guint sdc_count = 0, due_count = 0;

      for (guint i = 0; i < spec->injections_per_line; i++)
        {
          double variate = g_rand_double (random);

          sdc_count += variate < sdc_rate;
          due_count += variate >= 1 - spec->due_rate;
        }
      g_string_append_printf (text, "%u,%s,f32,%u,%u,%u,%u\n", line + 1,
                              opcodes[line % G_N_ELEMENTS (opcodes)], 31 - line % 32,
                              spec->injections_per_line - sdc_count - due_count, sdc_count, due_count);
    }
  return load_study_from_text ("campaign.csv", text->str);
}

/* Returns how many of @trial_count campaigns have a finding of @kind, or of any kind for WG_N_FINDING_KINDS.
 */
static guint
count_campaigns_with_finding (const CampaignSpec *spec, guint trial_count, WgFindingKind kind)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint count = 0;

  for (guint trial = 0; trial < trial_count; trial++)
    {
      g_autoptr (WgStudy) study = simulate_campaign (spec, random);
      g_autoptr (GPtrArray) findings = wg_study_list_findings (study, NULL);
      gboolean has_finding = FALSE;

      for (guint i = 0; i < findings->len; i++)
        has_finding |= kind == WG_N_FINDING_KINDS || wg_findings_get_at (findings, i)->kind == kind;
      count += has_finding;
    }
  g_test_message ("%u lines x %u injections at %g: %u of %u", spec->line_count, spec->injections_per_line,
                  spec->sdc_rate, count, trial_count);
  return count;
}

static void
test_false_positive_rate_is_bounded (void)
{
  static const CampaignSpec specs[] = {
    { 200, 30, 0.02, 0, 0.02 }, { 200, 30, 0.02, 0.02, 0.02 }, { 500, 30, 0.005, 0.01, 0.005 },
    { 60, 40, 0.3, 0.1, 0.3 },  { 20, 100, 0.1, 0.3, 0.1 },    { 7, 200, 0.5, 0.25, 0.5 },
    { 2, 30, 0.5, 0.2, 0.5 },   { 50, 30, 0.85, 0.05, 0.85 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (specs); i++)
    g_assert_cmpuint (count_campaigns_with_finding (&specs[i], 100, WG_N_FINDING_KINDS), <=, 5);
}

static void
test_detects_real_differences (void)
{
  static const CampaignSpec specs[] = { { 200, 30, 0.02, 0.02, 0.4 },
                                        { 20, 100, 0.1, 0.1, 0.35 },
                                        { 7, 1000, 0.3, 0.1, 0.45 } };

  for (gsize i = 0; i < G_N_ELEMENTS (specs); i++)
    g_assert_cmpuint (count_campaigns_with_finding (&specs[i], 40, WG_FINDING_VULNERABLE_LINE), >=, 36);
  /* Here the first line is the only one with its opcode, and the only one with the sign bit. */
  g_assert_cmpuint (count_campaigns_with_finding (&specs[2], 20, WG_FINDING_VULNERABLE_OPCODE), >=, 18);
  g_assert_cmpuint (count_campaigns_with_finding (&specs[2], 20, WG_FINDING_VULNERABLE_BITS), >=, 18);
}

/* Only the rate of one model differs, so the rate of the finding is not that of the whole study. */
static void
test_finding_names_its_fault_model (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("campaign.csv", "model,opcode,Masked,SDC\n"
                                                                    "single,add,20,80\n"
                                                                    "single,mov,80,20\n"
                                                                    "random,add,90,10\n"
                                                                    "random,mov,90,10\n");
  g_autoptr (WgSelection) where = parse_selection ("model=single");
  g_autoptr (GPtrArray) findings = wg_study_list_findings (study, NULL);
  g_autoptr (GPtrArray) filtered_findings = wg_study_list_findings (study, where);

  g_assert_cmpuint (findings->len, ==, 1);
  g_assert_cmpuint (filtered_findings->len, ==, 1);
  g_assert_cmpstr (wg_findings_get_at (findings, 0)->scope, ==,
                   "200 of 400 injections · fault model: single");
  g_assert_cmpstr (wg_findings_get_at (filtered_findings, 0)->scope, ==,
                   "200 of 400 injections · fault model: single");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/fault-findings/false-positive-rate-is-bounded", test_false_positive_rate_is_bounded);
  g_test_add_func ("/fault-findings/detects-real-differences", test_detects_real_differences);
  g_test_add_func ("/fault-findings/finding-names-its-fault-model", test_finding_names_its_fault_model);
  return g_test_run ();
}
