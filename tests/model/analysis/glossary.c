#include "model/analysis/glossary.h"
#include "model/analysis/glossary-metrics.h"
#include "tests/support/study-factory.h"

#define METRIC(name) (&(WgMetric){ name, .unit = "" })

static void
test_known_metrics_have_glossary_entries (void)
{
  g_assert_cmpstr (wg_metric_get_label (METRIC ("gpu_sim_cycle")), ==, "Cycles");
  g_assert_cmpstr (wg_metric_get_label (METRIC ("occupancy")), ==, "Maximum occupancy (0 to 1)");
  g_assert_cmpstr (wg_metric_get_label (METRIC ("cycles_per_instruction")), ==, "Mean latency (cycles)");
  g_assert_cmpstr (wg_metric_get_group (METRIC ("gpu_sim_cycle")), ==, "Time");
  g_assert_cmpint (wg_metric_get_polarity (METRIC ("gpu_sim_cycle")), ==, WG_POLARITY_LOWER_IS_BETTER);
  g_assert_nonnull (strstr (wg_metric_get_caveat (METRIC ("exposed_latency")), "always 0"));
  g_assert_nonnull (strstr (wg_metric_get_caveat (METRIC ("gld_64b")), "one multiprocessor"));
  g_assert_null (wg_metric_get_caveat (METRIC ("duration")));
}

static void
test_metric_families_match_by_pattern (void)
{
  WgMetric unknown = { "frobs", .unit = "", .description = "Frobs done" };

  g_assert_cmpstr (wg_metric_get_label (METRIC ("L2 Hit Rate")), ==, "L2 Hit Rate");
  g_assert_cmpstr (wg_metric_get_explanation (METRIC ("L2 Hit Rate")), ==,
                   wg_metric_get_explanation (METRIC ("tex_cache_hit_rate")));
  g_assert_cmpint (wg_metric_get_polarity (METRIC ("L2 Hit Rate")), ==, WG_POLARITY_HIGHER_IS_BETTER);
  g_assert_cmpstr (wg_metric_get_group (METRIC ("dram__frobs.sum")), ==, "Memory");
  g_assert_cmpstr (wg_metric_get_explanation (&unknown), ==, "Frobs done");
  g_assert_cmpstr (wg_metric_get_group (&unknown), ==, "Other");
  g_assert_null (wg_metric_get_explanation (METRIC ("frobs")));
}

static void
test_labels_are_unique (void)
{
  g_autoptr (GHashTable) seen_labels = g_hash_table_new (g_str_hash, g_str_equal);

  for (const WgGlossaryGroup *group = wg_glossary_groups; group->label != NULL; group++)
    for (const WgGlossaryTerm *term = group->terms; term < group->terms + group->n_terms; term++)
      if (term->name != NULL)
        {
          g_assert_true (g_hash_table_add (seen_labels, (gpointer) term->label));
          g_assert_cmpstr (wg_metric_get_label (&(WgMetric){ term->name, .unit = "%" }), ==, term->label);
        }
}

static void
test_sample_metrics_and_opcodes_have_explanations (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgResult) opcodes = wg_query_run (&(WgQuery){ .group_by = WG_NAMES ("opcode") }, study);

  for (guint i = 0; i < study->metrics->len; i++)
    if (wg_metric_get_explanation (&wg_study_get_metric (study, i)->metric) == NULL)
      g_error ("%s has no explanation", wg_study_get_metric (study, i)->metric.name);
  for (guint i = 0; i < wg_result_get_row_count (opcodes); i++)
    {
      WgValue opcode = *wg_result_get_group (opcodes, i);

      g_assert_true ((wg_value_get_explanation ("opcode", opcode) == NULL) == (opcode == WG_VALUE_MISSING));
    }
}

static const char *
explain_value (const char *dimension, const char *value)
{
  return wg_value_get_explanation (dimension, wg_value_from_text (value));
}

static void
test_dimension_values_have_explanations (void)
{
  g_assert_cmpstr (explain_value ("outcome", "Crash"), ==, explain_value ("class", "due"));
  g_assert_cmpstr (explain_value ("opcode", "FFMA"), ==, "Multiplies two values and adds a third.");
  g_assert_cmpstr (explain_value ("field", "sign"), ==, "A bit flip here negates the number.");
  g_assert_null (explain_value ("field", "3"));
  g_assert_null (explain_value ("kernel", "add"));
}

static void
test_user_columns_retain_their_headers (void)
{
  g_autoptr (WgStudy) table = load_study_from_text ("table.csv", "size,time,error\n1,2.5,0.1\n2,4.5,0.2\n");
  g_autoptr (WgStudy) campaign = load_study_from_text ("campaign.csv", "outcome,time\nSDC,2.5\nMasked,4.5\n");

  for (const char *const *name = WG_NAMES ("time", "error"); *name != NULL; name++)
    {
      const WgMetric *metric = &wg_study_find_metric (table, *name)->metric;

      g_assert_cmpstr (wg_metric_get_label (metric), ==, *name);
      g_assert_null (wg_metric_get_explanation (metric));
      g_assert_null (wg_metric_get_caveat (metric));
    }
  g_assert_cmpstr (wg_metric_get_label (&wg_study_find_metric (campaign, "time")->metric), ==, "Run time");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/glossary/known-metrics-have-glossary-entries", test_known_metrics_have_glossary_entries);
  g_test_add_func ("/glossary/metric-families-match-by-pattern", test_metric_families_match_by_pattern);
  g_test_add_func ("/glossary/labels-are-unique", test_labels_are_unique);
  g_test_add_func ("/glossary/sample-metrics-and-opcodes-have-explanations",
                   test_sample_metrics_and_opcodes_have_explanations);
  g_test_add_func ("/glossary/dimension-values-have-explanations", test_dimension_values_have_explanations);
  g_test_add_func ("/glossary/user-columns-retain-their-headers", test_user_columns_retain_their_headers);
  return g_test_run ();
}
