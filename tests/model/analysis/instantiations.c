/* Tests the finding that compares the instantiations of a template. */
#include "model/analysis/findings.h"
#include "tests/support/study-factory.h"

static void
test_cycles_are_not_compared_with_durations (void)
{
  g_autoptr (WgStudy) study = make_study_from_text (
      &wg_kernels_schema, "symbol;duration:sum:s;gpu_sim_cycle:sum\nk<1>;1;\nk<2>;2;500\nk<3>;4;");
  g_autoptr (GPtrArray) findings = wg_study_list_findings (study, NULL);

  g_assert_cmpuint (findings->len, ==, 1);
  g_assert_cmpstr (wg_findings_get_at (findings, 0)->location, ==, "k<1> against k<3>");
  g_assert_cmpstr (wg_findings_get_at (findings, 0)->evidence, ==, "Duration per launch: 1 s against 4 s");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/instantiations/cycles-are-not-compared-with-durations",
                   test_cycles_are_not_compared_with_durations);
  return g_test_run ();
}
