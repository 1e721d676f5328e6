#include "model/data/metric.h"
#include "model/parse/number/unit.h"
#include "tests/support/support.h"

static void
test_parses_units (void)
{
  static const struct
  {
    const char *text;
    gboolean is_binary, is_known;
    WgUnit unit;
  } cases[] = {
    { "", FALSE, TRUE, { "", 0, 1 } },
    { "%", FALSE, TRUE, { "%", 0, 1 } },
    { "ns", FALSE, TRUE, { "s", -9, 1 } },
    { "µs", FALSE, TRUE, { "s", -6, 1 } },
    { "msecond", TRUE, TRUE, { "s", -3, 1 } },
    { "KB", FALSE, TRUE, { "B", 3, 1 } },
    { "KB", TRUE, TRUE, { "B", 0, 1024 } },
    { "GB/s", TRUE, TRUE, { "B/s", 0, 1 << 30 } },
    { "Gbyte/second", FALSE, TRUE, { "B/s", 9, 1 } },
    { "MBps", FALSE, TRUE, { "B/s", 6, 1 } },
    { "Ghz", TRUE, TRUE, { "Hz", 9, 1 } },
    { "cycle/nsecond", FALSE, TRUE, { "Hz", 9, 1 } },
    { "Kbyte/block", FALSE, TRUE, { "B/block", 3, 1 } },
    { "sector/ns", FALSE, TRUE, { "sector/s", 9, 1 } },
    { "inst/cycle", FALSE, TRUE, { "inst/cycle", 0, 1 } },
    { "MS", FALSE, TRUE, { "s", -3, 1 } },
    { "MBYTE/S", FALSE, TRUE, { "B/s", 6, 1 } },
    { "CYCLE", FALSE, TRUE, { "cycle", 0, 1 } },
    { "Mb", FALSE, FALSE, { "Mb", 0, 1 } },
    { "branches", FALSE, FALSE, { "branches", 0, 1 } },
    { "pass", FALSE, FALSE, { "pass", 0, 1 } },
    { "widget/us", FALSE, FALSE, { "widget/s", 6, 1 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      WgUnit unit;

      g_assert_cmpint (wg_unit_parse (wg_span_from_text (cases[i].text), cases[i].is_binary, &unit), ==,
                       cases[i].is_known);
      g_assert_cmpstr (unit.base, ==, cases[i].unit.base);
      g_assert_cmpint (unit.exponent, ==, cases[i].unit.exponent);
      g_assert_cmpfloat (unit.factor, ==, cases[i].unit.factor);
    }
}

static void
test_infers_aggregation_from_name_and_unit (void)
{
  static const char *const cases[][3] = {
    { "Duration", "s", "sum" },
    { "duration", "s", "sum" },
    { "Min", "s", "min" },
    { "operations", "inst", "sum" },
    { "traffic", "B", "sum" },
    { "traffic", "B/s", "time-mean" },
    { "instructions", "%", "time-mean" },
    { "instructions", "inst/cycle", "time-mean" },
    { "instruction_count", "", "mean" },
    { "dram_utilization", "level", "median" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (wg_aggregation_to_text (wg_infer_aggregation (cases[i][0], cases[i][1])), ==,
                     cases[i][2]);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/units/parses-units", test_parses_units);
  g_test_add_func ("/units/infers-aggregation-from-name-and-unit",
                   test_infers_aggregation_from_name_and_unit);
  return g_test_run ();
}
