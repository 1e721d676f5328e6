/* Tests the costs, sampling assumptions, options and layout of the protection plan. */
#include "charts/core/links.h"
#include "charts/types/protection/protection-private.h"
#include "tests/charts/types/outcomes/outcomes-support.h"

#define COUNTS_BY_OPCODE "opcode,masked,sdc\nld,100,900\nadd,1500,1500\nmov,5400,600\n"

/* Asserts the items in rank order, each with its cumulative cost and coverage in percent. */
static void
assert_plan (WgStudy *study, const char *options, const char *expected)
{
  g_autoptr (WgChart) chart = create_chart ("protection", study, options, "");
  const WgProtection *self = (WgProtection *) chart;
  g_autoptr (GString) text = g_string_new (NULL);

  g_assert_cmpstr (chart->message, ==, NULL);
  for (guint i = 0; i < self->plan->n_sampled_steps; i++)
    {
      const WgProtectionStep *step = &self->plan->steps[i];
      g_autofree char *name = wg_protection_format_item (self, step->item);

      g_string_append_printf (text, "%s%s %.0f %.0f", i > 0 ? ", " : "", name, 100 * step->cumulative_cost,
                              100 * step->coverage);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_sampling (WgStudy *study, const char *options, const char *expected_footnote)
{
  g_autoptr (WgChart) chart = create_chart ("protection", study, options, "");

  g_assert_cmpstr (chart->footnotes->pdata[0], ==, expected_footnote);
}

/* Lines 5 to 7 have 1000 injections each, and execute 10, 30 and 40 times. Line 8 executes 20 times and has
 * no injection, nor has the second kernel. */
static WgStudy *
load_program (void)
{
  g_autofree char *ptx = write_scratch_file (
      "k.ptx", ".version 7.0\n.target sm_70\n.entry k()\n{\n"
               "add.s32 %r5, %r0, 1;\nadd.s32 %r6, %r0, 1;\nadd.s32 %r7, %r0, 1;\nadd.s32 %r8, %r0, 1;\n}\n"
               ".entry spared()\n{\nadd.s32 %r1, %r0, 1;\n}\n");
  g_autofree char *costs =
      write_scratch_file ("costs.txt", "kernel line : count latency\nk.ptx 5 : 10 900\n"
                                       "k.ptx 6 : 30 10\nk.ptx 7 : 40 90\nk.ptx 8 : 20 0\n"
                                       "k.ptx 12 : 500 5000\n");
  g_autofree char *campaign =
      write_scratch_file ("faults.csv", "kernel,line,opcode,register,masked,sdc\n"
                                        "k,5,add,%r5,200,800\nk,6,add,%r6,600,400\nk,7,add,%r7,875,125\n");

  return try_load_study (WG_NAMES (ptx, costs, campaign), NULL);
}

static void
test_injections_estimate_cost (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("runs.csv", COUNTS_BY_OPCODE);

  assert_plan (study, "", "ld 10 30, add 40 80, mov 100 100");
  assert_plan (study, "metric=sites", "add 33 50, ld 67 80, mov 100 100");
  assert_plan (study, "sampling=fixed", "ld 33 60, add 67 93, mov 100 100");
  assert_sampling (study, "", "Assumes uniform sampling of dynamic instructions");
}

static void
test_line_statistics_give_weights_and_cost (void)
{
  g_autoptr (WgStudy) study = load_program ();

  assert_plan (study, "", "5 10 32, 6 40 80, 7 80 100");
  assert_plan (study, "metric=latency", "6 1 48, 7 10 68, 5 100 100");
  assert_plan (study, "sampling=dynamic", "5 10 60, 6 40 91, 7 80 100");
  assert_sampling (study, "",
                   "Assumes a fixed number of injections per site; sites are weighted by execution count");
}

static void
test_campaign_columns_give_weights_and_cost (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "runs.csv",
      "pc,Exec Count,area,masked,sdc\n0x10,100,9,200,800\n0x20,300,1,600,400\n0x30,600,10,900,100\n");

  assert_plan (study, "", "0x10 10 31, 0x20 40 77, 0x30 100 100");
  assert_plan (study, "metric=area", "0x20 5 46, 0x10 50 77, 0x30 100 100");
  assert_plan (study, "executions=none", "0x10 33 62, 0x20 67 92, 0x30 100 100");
  assert_sampling (study, "executions=none",
                   "Assumes a fixed number of injections per site, and that all sites execute equally often");
}

static void
test_iterations_estimate_executions (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "runs.csv", "line,iteration,masked,sdc\n5,0,0,3000\n6,1,900,100\n6,2,900,100\n6,3,900,100\n");

  assert_plan (study, "", "5 25 77, 6 100 100");
}

static void
test_separate_table_gives_cost (void)
{
  g_autofree char *campaign = write_scratch_file ("runs.csv", COUNTS_BY_OPCODE);
  g_autofree char *costs = write_scratch_file ("costs.csv", "opcode,cost\nld,9\nadd,1\n");
  g_autoptr (WgStudy) study = try_load_study (WG_NAMES (campaign, costs), NULL);

  assert_plan (study, "", "add 10 50, ld 100 80");
}

static void
test_conditions_are_not_pooled (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "runs.csv",
      "condition,opcode,masked,sdc\nplain,ld,100,900\nplain,add,2900,100\ndmr,ld,500,0\ndmr,add,0,500\n");

  assert_plan (study, "", "ld 25 90, add 100 100");
}

static void
test_row_order_does_not_matter (void)
{
  g_autoptr (GString) ascending = g_string_new ("line,outcome\n");
  g_autoptr (GString) descending = g_string_new (ascending->str);
  g_autoptr (GPtrArray) tables = g_ptr_array_new_with_free_func (g_free);

  for (int i = 0, j = 199; i < 200; i++, j--)
    {
      g_string_append_printf (ascending, "%d,%s\n", 1 + i * i % 37, i % 3 == 0 ? "SDC" : "Masked");
      g_string_append_printf (descending, "%d,%s\n", 1 + j * j % 37, j % 3 == 0 ? "SDC" : "Masked");
    }
  for (const char *const *text = WG_NAMES (ascending->str, descending->str); *text != NULL; text++)
    {
      g_autoptr (WgStudy) study = load_study_from_text ("runs.csv", *text);
      g_autoptr (WgChart) chart = create_chart ("protection", study, "", "");

      g_ptr_array_add (tables, export_chart_csv (chart));
    }
  g_assert_cmpstr (tables->pdata[0], ==, tables->pdata[1]);
}

static void
test_budget_reruns_no_query (void)
{
  g_autoptr (WgStudy) study = load_program ();
  g_autoptr (WgChart) chart = create_chart ("protection", study, "", "");
  g_autoptr (WgScene) scene = NULL;
  g_autofree char *csv = NULL;

  wg_chart_set_option (chart, "budget", "45%");
  g_assert_false (wg_chart_update (chart));
  scene = lay_out_chart (chart, 900, 400);
  g_assert_nonnull (find_text_shape (scene, "SDC coverage 80.0% at 40.0% of the cost"));
  csv = export_chart_csv (chart);
  g_assert_true (
      g_pattern_match_simple ("kernel,file,line,protect,cost,*\nk,k.ptx,5,yes,10,10,10,*,count,fixed\n"
                              "k,k.ptx,6,yes,30,30,40,*\nk,k.ptx,7,no,40,40,80,*",
                              csv));
  for (const char *const *budget = WG_NAMES ("101", "-1", "nan", "", "2x"); *budget != NULL; budget++)
    {
      wg_chart_set_option (chart, "budget", *budget);
      g_assert_false (wg_chart_check_options (chart, NULL));
      g_assert_cmpfloat (wg_protection_get_budget ((WgProtection *) chart), ==, 20);
    }
}

static void
test_gestures_set_budget_and_select (void)
{
  g_autoptr (WgStudy) study = load_program ();
  g_autoptr (WgChart) chart = create_chart ("protection", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 900, 400);
  g_auto (WgGestureResponse) response = { 0 };

  assert_text (simulate_click (chart, scene,
                               wg_region_get_center (wg_scene_find_region (scene, WG_PROTECTION_STEP, 2))),
               "kernel|file|line=k|k.ptx|7");
  g_free (simulate_click (chart, scene,
                          wg_region_get_center (wg_scene_find_region (scene, WG_PROTECTION_CURVE, 0))));
  g_assert_cmpfloat (wg_protection_get_budget ((WgProtection *) chart), ==, 50);
  g_assert_true (chart->type->handle_gesture (chart, &(WgGesture){ WG_GESTURE_COMMAND, .command = "select" },
                                              &response));
  g_assert_cmpuint (response.predicate->n_terms, ==, 2);
  g_assert_cmpstr (response.option.section, ==, WG_ALL_LISTINGS);
}

static void
test_outcome_predicate_does_not_change_plan (void)
{
  g_autoptr (WgStudy) study = load_program ();
  g_autoptr (WgChart) chart = create_chart ("protection", study, "", "");
  g_autofree char *before = export_chart_csv (chart);

  set_predicate (chart, "pies", "opcode|severity=add|sdc");
  assert_text (export_chart_csv (chart), before);
}

static void
test_sample_shows_plan_or_message (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) zero_cost_chart = create_chart ("protection", study, "metric=exposed_latency", "");
  g_autoptr (WgChart) no_faults_chart = create_chart ("protection", study, "", "template=transposeNaive");

  g_assert_cmpstr (zero_cost_chart->message, ==,
                   "The cost “exposed_latency” is 0 or missing for every source line. Choose another cost");
  g_assert_cmpstr (no_faults_chart->message, ==, "The selection contains no injections for this chart");
  for (const char *const *options = WG_NAMES ("", "by=line;rate=due_rate;metric=count;show=both",
                                              "metric=dram_traffic;show=list", "by=kernel;budget=0");
       *options != NULL; options++)
    {
      g_autoptr (WgChart) chart = create_chart ("protection", study, *options, "");

      g_assert_null (chart->message);
      wg_scene_free (lay_out_chart (chart, 330, 110));
      wg_scene_free (lay_out_chart (chart, 330, 500));
      wg_scene_free (lay_out_chart (chart, 1900, 950));
      wg_scene_free (lay_out_chart (chart, 400, 0));
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/protection/injections-estimate-cost", test_injections_estimate_cost);
  g_test_add_func ("/protection/line-statistics-give-weights-and-cost",
                   test_line_statistics_give_weights_and_cost);
  g_test_add_func ("/protection/campaign-columns-give-weights-and-cost",
                   test_campaign_columns_give_weights_and_cost);
  g_test_add_func ("/protection/iterations-estimate-executions", test_iterations_estimate_executions);
  g_test_add_func ("/protection/separate-table-gives-cost", test_separate_table_gives_cost);
  g_test_add_func ("/protection/conditions-are-not-pooled", test_conditions_are_not_pooled);
  g_test_add_func ("/protection/row-order-does-not-matter", test_row_order_does_not_matter);
  g_test_add_func ("/protection/budget-reruns-no-query", test_budget_reruns_no_query);
  g_test_add_func ("/protection/gestures-set-budget-and-select", test_gestures_set_budget_and_select);
  g_test_add_func ("/protection/outcome-predicate-does-not-change-plan",
                   test_outcome_predicate_does_not_change_plan);
  g_test_add_func ("/protection/sample-shows-plan-or-message", test_sample_shows_plan_or_message);
  return g_test_run ();
}
