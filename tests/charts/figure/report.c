#include "charts/figure/report.h"

#include <math.h>

#include "tests/support/chart-support.h"

static guint
find_page_number (const GPtrArray *pages, const char *text)
{
  for (guint i = 0; i < pages->len; i++)
    if (find_text_shape (pages->pdata[i], text) != NULL)
      return i + 1;
  return 0;
}

static void
assert_pages_fit_a4 (const GPtrArray *pages)
{
  for (guint i = 0; i < pages->len; i++)
    {
      const WgScene *page = pages->pdata[i];

      g_assert_cmpint (lround (page->width * 0.75), ==, 595);
      g_assert_cmpint (lround (page->height * 0.75), ==, 842);
      for (guint j = 0; j < page->shapes->len; j++)
        g_assert_cmpfloat (wg_scene_get_shape (page, j)->box.y + wg_scene_get_shape (page, j)->box.height, <,
                           page->height - 20);
    }
}

static void
test_findings_precede_charts (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) pies = create_chart ("pies", study, "by=register", "");
  g_autoptr (WgChart) bits = create_chart ("bits", study, "", "");
  g_autoptr (GPtrArray) pages = wg_report_lay_out ((WgChart *[]){ pies, bits }, 2, "Lab <3>");

  assert_pages_fit_a4 (pages);
  g_assert_cmpuint (find_page_number (pages, "Lab <3>"), ==, 1);
  g_assert_cmpuint (find_page_number (pages, "1. Bank conflicts"), ==, 1);
  g_assert_cmpuint (find_page_number (pages, "Fault outcomes by register"), ==, 2);
  g_assert_cmpuint (find_page_number (pages, "Fault outcomes by bit: 32-bit float"), ==, pages->len);
}

static void
test_tall_chart_is_truncated_to_page (void)
{
  g_autoptr (GString) text = g_string_new ("opcode,bit,outcome\n");
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (WgChart) chart = NULL;
  g_autoptr (GPtrArray) pages = NULL;
  guint n_missing = 0;

  for (int i = 0; i < 100; i++)
    g_string_append_printf (text, "OP%c%c,3,SDC\n", 'A' + i / 10, 'A' + i % 10);
  study = load_study_from_text ("many.csv", text->str);
  chart = create_chart ("matrix", study, "", "");
  pages = wg_report_lay_out (&chart, 1, "Many");
  assert_pages_fit_a4 (pages);
  g_assert_cmpuint (find_page_number (pages, "Findings"), ==, 0);
  g_assert_cmpuint (find_page_number (pages, "Page 1 of 1"), ==, 1);
  for (guint i = 0; i < 100; i++)
    n_missing += find_page_number (pages, (char[]){ 'O', 'P', 'A' + i / 10, 'A' + i % 10, '\0' }) == 0;
  g_string_printf (text, "%u more rows do not fit", n_missing);
  g_assert_cmpuint (find_page_number (pages, text->str), ==, 1);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/report/findings-precede-charts", test_findings_precede_charts);
  g_test_add_func ("/report/tall-chart-is-truncated-to-page", test_tall_chart_is_truncated_to_page);
  return g_test_run ();
}
