/* Tests that a long table, which is parsed in blocks on several threads, gives the same result as sequential
 * parsing. */
#include "model/parse/batch/parallel-parse.h"

#include "model/parse/batch/column-schema.h"
#include "tests/support/support.h"

#define END_MARKER "end of table"

static const WgColumnSpec column_specs[] = {
  { WG_NAMES ("name"), "name", WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("few"), "few", WG_COLUMN_ROLE_INTEGER, .group = 1 },
  { WG_NAMES ("many"), "many", WG_COLUMN_ROLE_INTEGER, .group = 1 },
  { NULL, .role = WG_COLUMN_ROLE_NUMBER },
};

/* Fails for a row with an invalid cell, so that the test covers discarded records. */
static WgParseResult
read_valid_rows (const WgColumnSchema *schema, WgBatch *batch)
{
  return wg_parse_result_from_success (wg_column_schema_read_batch (schema, batch)
                                       && batch->builder->n_invalid_cells == 0);
}

static WgParseResult
read_line (WgBuilder *builder, WgSpan line, gconstpointer schema)
{
  WgBatch batch;
  WgRow row;

  if (wg_span_equals_text (line, END_MARKER))
    return WG_PARSE_END_OF_TABLE;
  wg_row_split (&row, line, ',');
  batch = wg_batch_from_row (builder, &row);
  return read_valid_rows (schema, &batch);
}

static WgParseResult
read_batch (WgBatch *batch, gconstpointer schema)
{
  return wg_span_equals_text (batch->lines[0], END_MARKER) ? WG_PARSE_END_OF_TABLE
                                                           : read_valid_rows (schema, batch);
}

static gboolean
is_invalid_line (guint line)
{
  return line % 9001 == 0;
}

static gboolean
is_blank_line (guint line)
{
  return line % 1000 == 7;
}

/* Appends the lines from @first_line to @end_line (exclusive), then END_MARKER. The last column has values
 * only after line 20000. */
static void
append_table (GString *text, guint first_line, guint end_line)
{
  for (guint line = first_line; line < end_line; line++)
    if (is_invalid_line (line))
      g_string_append (text, line % 2 == 0 ? "only in bad rows,1,oops,1\n" : "only in bad rows,1,oops,1,\n");
    else if (is_blank_line (line))
      g_string_append (text, ",,,\r\n");
    else
      g_string_append_printf (text, "k%u,%u,%u,%u.5,%s\n", line / 100, line % 3, line, line,
                              line > 20000 ? "2ms" : "");
  g_string_append (text, END_MARKER "\n");
}

static void
assert_table (const WgTable *table, guint first_line, guint end_line)
{
  const WgDimension *names = wg_table_find_dimension (table, "name");
  const double *late_values = wg_table_find_values (table, "late");
  guint record = 0;

  for (guint line = first_line; line < end_line; line++)
    {
      g_autofree char *name = g_strdup_printf ("k%u", line / 100);

      if (is_invalid_line (line) || is_blank_line (line))
        continue;
      g_assert_cmpuint (record, <, table->n_records);
      g_assert_cmpstr (wg_value_to_text (wg_dimension_get_value (names, record)), ==, name);
      g_assert_cmpint (wg_dimension_get_value (wg_table_find_dimension (table, "few"), record), ==,
                       wg_value_from_integer (line % 3));
      g_assert_cmpint (wg_dimension_get_value (wg_table_find_dimension (table, "many"), record), ==,
                       wg_value_from_integer (line));
      g_assert_cmpfloat (wg_table_find_values (table, "value")[record], ==, line + 0.5);
      g_assert_true (line > 20000 ? late_values[record] == 2e-3 : isnan (late_values[record]));
      record++;
    }
  g_assert_cmpuint (record, ==, table->n_records);
  g_assert_cmpstr (wg_table_find_column (table, "late")->metric.unit, ==, end_line > 20001 ? "s" : "");
  for (guint code = 0; code < names->key.n_codes; code++)
    g_assert_cmpstr (wg_value_to_text (names->values[code]), !=, "only in bad rows");
}

static WgTable *
read_rows (WgReadContext *context, gboolean in_batches)
{
  WgBuilder *builder = wg_builder_new (&wg_kernels_schema, (WgDialect){ ',' });
  g_autoptr (WgColumnSchema) schema = NULL;
  WgRow header;

  wg_row_split (&header, wg_span_from_text ("name,few,many,value,late"), ',');
  schema = wg_column_schema_new (builder, column_specs, &header, NULL);
  if (in_batches)
    wg_read_batches (context, builder, &(WgBatchReader){ read_batch, header.n_cells }, schema);
  else
    wg_read_records (context, builder, read_line, schema);
  return wg_builder_finish (builder);
}

static void
read_table (WgReadContext *context, guint first_line, guint end_line, gboolean in_batches)
{
  g_autoptr (WgTable) table = read_rows (context, in_batches);
  WgSpan line;

  assert_table (table, first_line, end_line);
  wg_read_context_add_table (context, wg_table_ref (table));

  g_assert_true (wg_line_reader_read_line (context->line_reader, &line));
  g_assert_true (wg_span_equals_text (line, END_MARKER));
  g_assert_cmpuint (context->line_reader->line_number, ==, end_line);
}

/* Writes and reads two tables, of which the first ends at @split_line. */
static void
assert_two_tables (guint split_line, gboolean in_batches)
{
  const guint end_line = 80000;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (WgFile) file = wg_file_new ("long.csv", NULL);
  g_autofree char *path = NULL;
  g_autoptr (GFile) location = NULL;
  g_autoptr (WgLineReader) line_reader = NULL;
  WgReadContext context;

  append_table (text, 1, split_line);
  append_table (text, split_line + 1, end_line);
  path = write_scratch_file ("long.csv", text->str);
  location = g_file_new_for_path (path);
  line_reader = wg_line_reader_open (location, NULL, NULL);
  context = (WgReadContext){ line_reader, file };

  read_table (&context, 1, split_line, in_batches);
  read_table (&context, split_line + 1, end_line, in_batches);
  g_assert_false (wg_line_reader_read_line (line_reader, &(WgSpan){ 0 }));
  g_assert_true (wg_read_context_finish (&context, NULL));
  g_assert_cmpuint (file->notes->len, ==, 8);
  for (guint i = 0; i < file->notes->len; i++)
    g_assert_cmpuint (g_array_index (file->notes, WgNote, i).line, ==, (i + 1) * 9001);
}

static void
test_reads_two_consecutive_tables (gconstpointer split_line)
{
  assert_two_tables (GPOINTER_TO_UINT (split_line), FALSE);
  assert_two_tables (GPOINTER_TO_UINT (split_line), TRUE);
}

/* Returns a table in which about one row and one cell in @mean_defect_interval are irregular: rows are short,
 * padded, malformed, blank, or have invalid cells. */
static char *
make_malformed_table (GRand *random, guint mean_defect_interval)
{
  static const char *const irregular_cells[] = { "",    "x",          "\"7\"", " 8 ", "\"",
                                                 "1.5", "1234567890", "n/a",   ",",   "\r" };
  GString *text = g_string_new (NULL);

  for (guint line = 0; line < 3000; line++)
    {
      guint n_cells = g_rand_int_range (random, 0, (gint32) mean_defect_interval) == 0
                          ? g_rand_int_range (random, 0, 8)
                          : 5;

      for (guint cell = 0; cell < n_cells; cell++)
        {
          if (g_rand_int_range (random, 0, (gint32) mean_defect_interval) == 0)
            g_string_append (text,
                             irregular_cells[g_rand_int_range (random, 0, G_N_ELEMENTS (irregular_cells))]);
          else
            g_string_append_printf (text, "%d", g_rand_int_range (random, 0, 2000));
          g_string_append (text, cell + 1 < n_cells ? "," : "");
        }
      g_string_append (text, line % 500 < 250 ? "\n" : "\r\n");
    }
  return g_string_free (text, FALSE);
}

/* Returns all records and notes of the file at @path as text. */
static char *
read_malformed_table (const char *path, gboolean in_batches)
{
  g_autoptr (WgFile) file = wg_file_new ("rough.csv", NULL);
  g_autoptr (GFile) location = g_file_new_for_path (path);
  g_autoptr (WgLineReader) line_reader = wg_line_reader_open (location, NULL, NULL);
  WgReadContext context = { line_reader, file };
  g_autoptr (WgTable) table = read_rows (&context, in_batches);
  GString *text = g_string_new (NULL);

  g_assert_cmpuint (table->n_records, >, 500);
  for (guint record = 0; record < table->n_records; record++)
    {
      for (guint i = 0; i < table->dimensions->len; i++)
        g_string_append_printf (
            text, "%s,",
            wg_value_to_text (wg_dimension_get_value (wg_table_get_dimension (table, i), record)));
      for (guint i = 0; i < table->columns->len; i++)
        g_string_append_printf (text, "%a,", wg_table_get_column (table, i)->values[record]);
    }
  g_string_append_printf (text, "%u skipped of %u", context.n_skipped, line_reader->line_number);
  wg_read_context_add_table (&context, wg_table_ref (table));
  wg_read_context_finish (&context, NULL);
  for (guint i = 0; i < file->notes->len; i++)
    g_string_append_printf (text, "%u: %s", g_array_index (file->notes, WgNote, i).line,
                            g_array_index (file->notes, WgNote, i).text);
  return g_string_free (text, FALSE);
}

static void
test_batch_parser_matches_row_parser (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);

  for (guint mean_defect_interval = 5; mean_defect_interval < 2000; mean_defect_interval *= 2)
    {
      g_autofree char *text = make_malformed_table (random, mean_defect_interval);
      g_autofree char *path = write_scratch_file ("rough.csv", text);
      g_autofree char *by_rows = read_malformed_table (path, FALSE);
      g_autofree char *by_batches = read_malformed_table (path, TRUE);

      g_assert_cmpstr (by_batches, ==, by_rows);
    }
}

int
main (int argc, char **argv)
{
  static const guint splits[] = { 100, 8192, 8193, 8194, 30000, 70001, 79990 };

  init_tests (&argc, &argv);
  g_test_add_func ("/parallel-parse/batch-parser-matches-row-parser", test_batch_parser_matches_row_parser);
  for (gsize i = 0; i < G_N_ELEMENTS (splits); i++)
    {
      g_autofree char *name =
          g_strdup_printf ("/parallel-parse/reads-two-consecutive-tables/split-at-%u", splits[i]);

      g_test_add_data_func (name, GUINT_TO_POINTER (splits[i]), test_reads_two_consecutive_tables);
    }
  return g_test_run ();
}
