/* Tests that query results do not depend on the order of the input columns. */
#include "model/parse/text/row.h"
#include "tests/support/support.h"

#define N_PERMUTATIONS 12

/* Appends @line as a spreadsheet saves it: padded to @column_count cells, with quotes only around cells that
 * contain a comma. */
static void
append_reordered_row (GString *text, const char *line, const guint *permutation, guint column_count)
{
  WgRow row;

  wg_row_split (&row, wg_span_from_text (line), ',');
  for (guint i = 0; i < column_count; i++)
    {
      WgSpan cell = permutation[i] < row.n_cells ? wg_row_get_raw_cells (&row, permutation[i], permutation[i])
                                                 : WG_EMPTY_SPAN;

      if (wg_span_starts_with (cell, "\"") && wg_span_find (cell, ",") == NULL)
        cell = (WgSpan){ cell.text + 1, cell.length - 2 };
      g_string_append_len (text, cell.text, (gssize) cell.length);
      g_string_append_c (text, i + 1 < column_count ? ',' : '\n');
    }
}

/* Returns @original with its columns permuted. A @seed of 0 reverses them; any other shuffles them. */
static char *
reorder_columns (const char *original, guint seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_auto (GStrv) lines = g_strsplit (original, "\n", -1);
  GString *text = g_string_new (NULL);
  g_autofree guint *permutation = NULL;
  guint column_count = 1;
  WgRow row;

  for (char **line = lines; *line != NULL; line++)
    {
      wg_row_split (&row, wg_span_from_text (*line), ',');
      column_count = MAX (column_count, row.n_cells);
    }
  permutation = g_new0 (guint, column_count);
  for (guint i = 0; i < column_count; i++)
    {
      guint position = seed > 0 ? g_rand_int_range (random, 0, (int) i + 1) : 0;

      memmove (permutation + position + 1, permutation + position, (i - position) * sizeof *permutation);
      permutation[position] = i;
    }
  for (char **line = lines; *line != NULL; line++)
    append_reordered_row (text, *line, permutation, column_count);
  return g_string_free (text, FALSE);
}

static void
assert_column_order_is_irrelevant (const char *text, const char *group_by, const char *metrics)
{
  g_autoptr (WgStudy) original_study = load_study_from_text ("table.csv", text);
  g_autofree char *expected = run_query_as_csv (original_study, group_by, metrics, "");

  for (guint seed = 0; seed < N_PERMUTATIONS; seed++)
    {
      g_autofree char *reordered = reorder_columns (text, seed);
      g_autoptr (WgStudy) study = load_study_from_text ("table.csv", reordered);

      assert_query_result (study, group_by, metrics, "", expected);
      g_assert_cmpuint (study->notes->len, ==, original_study->notes->len);
      g_assert_cmpuint (study->listings->len, ==, original_study->listings->len);
      for (guint i = 0; i < original_study->listings->len; i++)
        g_assert_cmpstr (wg_study_get_listing (study, i)->listing->text, ==,
                         wg_study_get_listing (original_study, i)->listing->text);
    }
}

static void
test_fixtures_load_in_any_column_order (void)
{
  static const char *const cases[][3] = {
    { "ncu/source.csv", "kernel,source_file,source_line,line,opcode", "Instructions Executed" },
    { "ncu/source-sass.csv", "kernel,line,opcode", "Instructions Executed" },
    { "ncu/window-source.csv", "kernel,source_file,source_line,opcode",
      "Live Registers,Live Registers (SASS)" },
    { "ncu/details.csv", "kernel,grid", "launches,duration" },
    { "ncu/raw.csv", "kernel,grid", "launches,duration" },
    { "ncu/summary.csv", "kernel", "launches,duration" },
    { "profilers/nsys-summary.csv", "kernel", "launches,duration" },
    { "profilers/nsys-trace.csv", "kernel,stream", "start,duration" },
    { "profilers/rocprof-results.csv", "kernel", "duration,FETCH_SIZE" },
    { "profilers/rocprofv3-counters.csv", "kernel", "launches,SQ_WAVES" },
    { "campaigns/counts.csv", "kernel,line", "masked,sdc,due" },
    { "campaigns/rows.csv", "kernel,line,bit,direction", "masked,sdc,due" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *bytes = NULL;
      g_autoptr (GString) text = NULL;

      g_assert_true (g_file_get_contents (get_fixture_path (cases[i][0]), &bytes, NULL, NULL));
      text = g_string_new (bytes);
      /* Removes the undoubled quotes, because a spreadsheet cannot split a row that contains them. */
      g_string_replace (text, "\"%d\",\"a\", ", "", 0);
      assert_column_order_is_irrelevant (text->str, cases[i][1], cases[i][2]);
    }
}

static void
test_totals_row_is_skipped_in_any_column_order (void)
{
  const char *text = "App,Kernel,Masked,SDC\nreduce,sum,3,1\nreduce,scan,4,2\nTotal,,7,3\nSum,all,7,3\n";
  g_autoptr (WgStudy) study = load_study_from_text ("counts.csv", text);

  assert_query_result (study, "kernel", "masked,sdc", "", "scan,4,2\nsum,3,1\n");
  assert_column_order_is_irrelevant (text, "kernel", "masked,sdc");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/readers/column-order/fixtures-load-in-any-column-order",
                   test_fixtures_load_in_any_column_order);
  g_test_add_func ("/readers/column-order/totals-row-is-skipped-in-any-column-order",
                   test_totals_row_is_skipped_in_any_column_order);
  return g_test_run ();
}
