#include "model/analysis/formula-completion.h"
#include "model/data/formula.h"
#include "model/query/field-reader.h"
#include "tests/support/study-factory.h"

/* n=10 has a summary of three launches and a launch without a duration; n=20 has two launches. */
static WgStudy *
create_sweep (const char *formula)
{
  g_autoptr (WgStudy) study = make_study_from_files (
      make_file_from_table ("gemm-n10",
                            make_table_from_text (&wg_kernels_schema,
                                                  "symbol;launches:sum;duration:sum:s;bytes:sum:B\n"
                                                  "a;3;6;12\nb;1;;4")),
      make_file_from_table (
          "gemm-n20",
          make_table_from_text (&wg_kernels_schema, "symbol;duration:sum:s;bytes:sum:B\na;4;1\na;6;1")),
      NULL);
  g_autoptr (WgStudy) with_work =
      wg_study_copy_with_setting (study, WG_SETTING_FORMULA, "work", "2 * pow (n, 3)");

  return wg_study_copy_with_setting (with_work, WG_SETTING_FORMULA, "f", formula);
}

static void
test_aggregation (void)
{
  static const struct
  {
    const char *formula, *group_by, *expected;
  } cases[] = {
    { "2 * n * n * n / duration", "n", "10,1000\n20,3200\n" },
    { "work / duration", "n", "10,1000\n20,3200\n" },
    { "duration / n / n", "n", "10,0.02\n20,0.0125\n" },
    { "launches * n", "n", "10,40\n20,40\n" },
    { "work", "n", "10,2000\n20,16000\n" },
    /* (3 × 2000 + 2 × 16000) / 16 */
    { "2 * n * n * n / duration", "", "2375\n" },
    { "duration / n / n", "", "\"\"\n" },
    { "min (n, 15) + max (bytes, 2)", "n", "10,14\n20,17\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgStudy) study = create_sweep (cases[i].formula);

      assert_query_result (study, cases[i].group_by, "f", "", cases[i].expected);
    }
}

static void
test_single_launches (void)
{
  g_autoptr (WgStudy) study = create_sweep ("12 * n / duration");
  g_autoptr (WgResult) result = wg_query_run (
      &(WgQuery){ .metrics = WG_NAMES ("f"), .aggregation_mode = WG_AGGREGATION_MODE_MIN }, study);
  g_autoptr (WgFieldReader) reader =
      wg_field_reader_new (study, wg_study_get_table (study, 1),
                           &(WgRecordField){ "f", &wg_study_find_metric (study, "f")->metric });

  g_assert_cmpfloat (wg_result_get_value (result, 0, 0), ==, 40);
  g_assert_cmpfloat (wg_field_reader_get_number (reader, 0), ==, 60);
}

static void
test_campaign_dimension (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("a.csv", "bit,masked,sdc,due\n1,5,3,0\n2,5,4,0\n2,5,6,0\n");
  g_autoptr (WgStudy) defined =
      wg_study_copy_with_setting (study, WG_SETTING_FORMULA, "f", "sdc * pow (2, bit)");
  g_autoptr (GError) error = NULL;

  assert_query_result (defined, "bit", "f", "", "1,6\n2,40\n");
  g_assert_false (wg_study_check_formula (study, "f", "sdc / run", &error));
  g_assert_nonnull (strstr (error->message, "no numeric values"));
}

static void
test_functions (void)
{
  static const struct
  {
    const char *text;
    double expected;
  } cases[] = {
    { "min (2, -3) + max (2, 7)", 4 },
    { "pow (2, 10)", 1024 },
    { "3 * 2^3 / 4", 6 },
    { "2 ** 3 ** 2", 512 },
    { "-2^2", -4 },
    { "(-2)^2", 4 },
    { "2^-1 * 4", 2 },
    { "log (1) + log2 (8) + log10 (100)", 5 },
    { "min (x, 1)", NAN },
    { "max (1, x)", NAN },
    { "pow (x, 0)", NAN },
    { "1 / log (0)", NAN },
    { "1 / pow (0, -1)", NAN },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgFormula) formula = wg_formula_parse (cases[i].text, NULL);
      double value = wg_formula_evaluate (formula, (const double *[]){ &(double){ NAN } }, 0);

      g_assert_true (isnan (cases[i].expected) ? isnan (value) : value == cases[i].expected);
    }
}

static void
test_units (void)
{
  static const char *const cases[][2] = {
    { "bytes / duration", "B/s" },
    { "2 * bytes / duration * duration", "B" },
    { "max (duration, 0) / n", "s" },
    { "sqrt (pow (duration, 2))", "s" },
    { "100 * duration / (duration + duration)", "%" },
    { "1000 * duration", "" },
    { "8 * bytes", "" },
    { "bytes + duration", "" },
    { "duration * duration", "" },
    { "log (duration)", "" },
    { "work / [duration] / 1e9 [GFLOP/s]", "GFLOP/s" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgStudy) study = create_sweep (cases[i][0]);

      g_assert_cmpstr (wg_study_find_metric (study, "f")->metric.unit, ==, cases[i][1]);
    }
}

static void
test_completion (void)
{
  static const char *const cases[][2] = {
    { "2 * Dur", "duration" }, { "(", "n" },        { "[byt", "bytes" },
    { "[a b] + po", "pow(" },  { "1/ork", "work" }, { "log", "log(" },
  };
  g_autoptr (WgStudy) study = create_sweep ("n");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GArray) completions = wg_study_list_formula_completions (
          study, wg_formula_find_incomplete_name (wg_span_from_text (cases[i][0])));

      g_assert_cmpstr (g_array_index (completions, WgCompletion, 0).text, ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/dimension-formulas/aggregation", test_aggregation);
  g_test_add_func ("/dimension-formulas/single-launches", test_single_launches);
  g_test_add_func ("/dimension-formulas/campaign-dimension", test_campaign_dimension);
  g_test_add_func ("/dimension-formulas/functions", test_functions);
  g_test_add_func ("/dimension-formulas/units", test_units);
  g_test_add_func ("/dimension-formulas/completion", test_completion);
  return g_test_run ();
}
