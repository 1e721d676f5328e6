#include "model/analysis/catalog.h"
#include "tests/model/analysis/input-fragments.h"
#include "tests/support/support.h"

#define LINES WG_TABLE_HAS_LINES

static void
assert_catalog_names (const GArray *catalog, WgHiddenReason hidden_reason, const char *expected)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < catalog->len; i++)
    if (wg_catalog_get_entry (catalog, i)->hidden_reason == hidden_reason)
      g_string_append_printf (names, "%s ", wg_catalog_get_entry (catalog, i)->name);
  g_assert_cmpstr (g_strchomp (names->str), ==, expected);
}

static void
test_metrics_are_ordered_and_hidden (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("lines.txt", LINE_STATISTICS_HEADER "a.ptx 1 : 32 10 0 0 0 4 1 0 0\n"
                                                                "a.ptx 2 : 32 90 0 0 0 0 0 0 0\n");
  g_autoptr (GArray) catalog = wg_study_list_metrics (study, LINES);

  assert_catalog_names (
      catalog, WG_HIDDEN_REASON_NONE,
      "latency cycles_per_instruction transactions_per_access gmem_access_generated gmem_warp threads_per_access records");
  assert_catalog_names (catalog, WG_HIDDEN_REASON_CONSTANT, "count");
  assert_catalog_names (
      catalog, WG_HIDDEN_REASON_ZERO,
      "exposed_latency warp_divergence splits_per_warp bank_conflict_ways extra_shared_passes smem_bk_conflicts smem_warp dram_traffic dram_bytes_per_access");
  g_assert_cmpstr (wg_catalog_get_entry (catalog, 0)->label, ==, "Latency");
  g_assert_cmpint (wg_catalog_get_entry (catalog, catalog->len - 1)->hidden_reason, !=,
                   WG_HIDDEN_REASON_NONE);
}

static void
test_suggests_default_metric (void)
{
  g_autoptr (WgStudy) sample = load_sample_study ();
  g_autoptr (WgStudy) untimed =
      load_study_from_text ("a.txt", LINE_STATISTICS_HEADER "a.ptx 1 : 32 0 0 0 0 0 0 0 0\n"
                                                            "a.ptx 2 : 64 0 0 0 0 0 0 0 0\n");
  g_autoptr (WgStudy) single =
      load_study_from_text ("b.txt", LINE_STATISTICS_HEADER "a.ptx 1 : 32 7 0 0 0 0 0 0 0\n");
  g_autoptr (WgStudy) no_sdc = load_study_from_text ("c.csv", "bit,outcome\n1,Masked\n2,DUE\n");

  g_assert_cmpstr (wg_study_suggest_metric (sample, LINES), ==, "latency");
  g_assert_cmpstr (wg_study_suggest_metric (sample, WG_TABLE_HAS_OUTCOMES), ==, "sdc_rate");
  g_assert_null (wg_study_suggest_metric (sample, WG_TABLE_HAS_SAMPLES));
  g_assert_cmpstr (wg_study_suggest_metric (sample, WG_TABLE_HAS_LAUNCHES), ==, "gpu_sim_cycle");
  g_assert_cmpstr (wg_study_suggest_metric (untimed, LINES), ==, "count");
  g_assert_cmpstr (wg_study_suggest_metric (single, LINES), ==, "latency");
  g_assert_cmpstr (wg_study_suggest_metric (no_sdc, WG_TABLE_ANY), ==, "failure_rate");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/catalog/metrics-are-ordered-and-hidden", test_metrics_are_ordered_and_hidden);
  g_test_add_func ("/catalog/suggests-default-metric", test_suggests_default_metric);
  return g_test_run ();
}
