#include "charts/types/table/cells.h"
#include "charts/types/table/types.h"
#include "model/analysis/records-fields.h"
#include "model/query/record-view.h"
#include "model/store/sql-suggestions.h"
#include "tests/support/chart-support.h"
#include "tests/support/study-factory.h"

#define KERNELS "kernel;t:sum:s;zero:sum;gone:sum\nb10;0.25;0;\nb9;;0;\n=a;0.0012345678;0;\nb9;0.25;0;"
#define HEADER "record,kernel,t,run,zero\n"

static WgPoint
locate_text (const WgScene *scene, const char *text)
{
  WgRect box = find_text_shape (scene, text)->box;

  return (WgPoint){ box.x + box.width / 2, box.y + box.height / 2 };
}

static void
click_text (WgChart *chart, const char *text)
{
  g_autoptr (WgScene) scene = lay_out_chart (chart, 800, 300);

  g_assert_null (simulate_click (chart, scene, locate_text (scene, text)));
}

static char *
send_command (WgChart *chart, const char *name, const char *text)
{
  WgGestureResponse response = { 0 };

  g_assert_true (chart->type->handle_gesture (
      chart, &(WgGesture){ WG_GESTURE_COMMAND, .command = name, .text = text }, &response));
  return response.clipboard_text;
}

static char *
list_record_numbers (WgChart *chart)
{
  WgCells *cells = (WgCells *) chart;
  GString *text = g_string_new (NULL);

  wg_chart_update (chart);
  for (guint row = 0; row < cells->n_rows; row++)
    {
      WgSqlCell cell = cells->get_cell (cells, row, 0);

      wg_sql_cell_append_text (text, &cell);
    }
  return g_string_free (text, FALSE);
}

static void
test_records_are_filtered_sorted_and_copied (void)
{
  g_autoptr (WgStudy) study = make_study_from_files (
      make_file_from_table ("f", make_table_from_text (&wg_kernels_schema, KERNELS)), NULL);
  g_autoptr (WgChart) chart = create_chart ("records", study, "", "");
  g_autoptr (WgChart) filtered = create_chart ("records", study, "", "kernel=b9");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 800, 300);

  assert_text (export_chart_csv (filtered), HEADER "2,b9,,f,0\n4,b9,0.25,f,0\n");
  g_assert_cmpstr (filtered->heading, ==, "2 of 4 records");
  assert_text (
      chart->type->get_tooltip (chart, wg_scene_find_region_at (scene, locate_text (scene, "1.23 ms"))),
      "0.0012345678 s\nt\nRow 3");

  click_text (chart, "t");
  assert_text (list_record_numbers (chart), "1432");
  click_text (chart, "t");
  assert_text (list_record_numbers (chart), "3142");
  click_text (chart, "t");
  assert_text (list_record_numbers (chart), "1234");
  click_text (chart, "kernel");
  assert_text (list_record_numbers (chart), "3241");
  click_text (chart, "=a");
  assert_text (send_command (chart, "copy", NULL), HEADER "3,'=a,0.0012345678,f,0\n");
}

static int
compare_cells (WgSqlCell a, WgSqlCell b, int sign)
{
  if (a.type == WG_SQL_CELL_NULL || b.type == WG_SQL_CELL_NULL)
    return (a.type == WG_SQL_CELL_NULL) - (b.type == WG_SQL_CELL_NULL);
  if (a.type == WG_SQL_CELL_TEXT)
    return sign * wg_value_compare (wg_value_from_text (a.text), wg_value_from_text (b.text));
  return sign
         * (a.type == WG_SQL_CELL_REAL ? (a.real > b.real) - (a.real < b.real)
                                       : (int) (a.integer - b.integer));
}

/* Returns a study with a low-cardinality dimension, a dimension with too many values to rank, and a metric.
 * Each has missing values. */
static WgStudy *
make_random_study (guint n_records)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new ("few;many;t:sum");

  for (guint i = 0; i < n_records; i++)
    if (i % 50 == 0)
      g_string_append (text, "\n;;");
    else
      g_string_append_printf (text, "\nk%u;x%u;%d", g_rand_int (random) % 12, g_rand_int (random) % 100000,
                              g_rand_int_range (random, -99, 99));
  return make_study_from_text (&wg_kernels_schema, text->str);
}

static void
test_sort_is_stable_for_every_column (void)
{
  g_autoptr (WgStudy) study = make_random_study (20000);
  g_autoptr (GArray) fields = wg_study_list_fields (study, &wg_kernels_schema);
  g_autoptr (WgRecordView) records = wg_record_view_new (study, &wg_kernels_schema, fields, NULL);

  g_assert_cmpuint (wg_record_view_get_row_count (records), ==, 20000);
  for (guint field = 0; field < fields->len; field++)
    for (int sign = -1; sign <= 1; sign += 2)
      {
        gint64 record_before_full_sort;

        wg_record_view_sort (records, field, sign < 0);
        record_before_full_sort = wg_record_view_get_cell (records, 12345, 0).integer;
        for (guint row = 1; row < 20000; row++)
          {
            int order = compare_cells (wg_record_view_get_cell (records, row - 1, field),
                                       wg_record_view_get_cell (records, row, field), sign);

            g_assert_true (order < 0
                           || (order == 0
                               && wg_record_view_get_cell (records, row - 1, 0).integer
                                      < wg_record_view_get_cell (records, row, 0).integer));
          }
        g_assert_cmpint (wg_record_view_get_cell (records, 12345, 0).integer, ==, record_before_full_sort);
      }
}

static void
test_find_scrolls_horizontally (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) chart = create_chart ("records", study, "table=injections", "");
  g_autoptr (WgScene) initial_scene = lay_out_chart (chart, 330, 110);
  g_autoptr (WgScene) scrolled_scene = NULL, export_scene = NULL;
  g_autoptr (WgChart) copy = NULL;

  g_assert_cmpstr (chart->heading, ==, "6,000 records");
  g_assert_null (find_text_shape (initial_scene, "thread_x"));
  g_assert_nonnull (wg_scene_find_region (initial_scene, WG_CELLS_SCROLLBAR, 0));
  g_assert_null (send_command (chart, "find", "THREAD_x"));
  chart->scroll_offset = 1e9;
  scrolled_scene = lay_out_chart (chart, 330, 110);
  copy = wg_chart_copy (chart);
  export_scene = lay_out_chart (copy, 900, 0);
  g_assert_nonnull (find_text_shape (scrolled_scene, "thread_x"));
  g_assert_nonnull (find_text_shape (export_scene, "thread_x"));
  g_assert_nonnull (wg_scene_find_region (export_scene, WG_CELLS_CELL, 5999));
}

static void
test_sql_result_is_shown_and_charted (void)
{
  g_autoptr (WgStudy) study =
      make_study_from_text (&wg_kernels_schema, "kernel;group;a b:sum\nx;g;1\ny;g;5\ny;g;3");
  g_autoptr (GFile) saved = save_scratch_study (study, "a.warpglass");
  g_autofree char *example = wg_sql_suggest_statement (study);
  g_auto (GStrv) columns = wg_sql_list_columns (study, &wg_kernels_schema);
  g_autoptr (WgSqlResult) result = wg_sql_execute (saved, example, 1, NULL, NULL);
  g_autoptr (WgStudy) result_study = wg_sql_plot_new_study (study, result);
  g_autoptr (WgChart) chart = wg_chart_new (&wg_sql_chart),
                      plot = create_chart ("plot", result_study, "", "");
  g_autoptr (WgChart) copy = NULL;

  assert_text (g_strjoinv (" ", columns), "record kernel \"a b\" run \"group\"");
  wg_chart_set_data (chart, study, NULL);
  wg_sql_chart_set_result (chart, result, NULL);
  copy = wg_chart_copy (chart);
  assert_text (export_chart_csv (copy), "kernel,highest\ny,5\n");
  g_assert_cmpstr (copy->heading, ==, "The first 1 row");
  wg_sql_plot_set_options (plot);
  g_assert_true (wg_chart_check_options (plot, NULL));
  g_assert_cmpstr (wg_chart_find_option (plot, "metric")->value, ==, "highest");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/table/records-are-filtered-sorted-and-copied",
                   test_records_are_filtered_sorted_and_copied);
  g_test_add_func ("/table/sort-is-stable-for-every-column", test_sort_is_stable_for_every_column);
  g_test_add_func ("/table/find-scrolls-horizontally", test_find_scrolls_horizontally);
  g_test_add_func ("/table/sql-result-is-shown-and-charted", test_sql_result_is_shown_and_charted);
  return g_test_run ();
}
