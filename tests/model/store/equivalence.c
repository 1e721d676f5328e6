/* Property test: for random tables and queries, the query engine returns the same results as SQL on the saved
 * study. */
#include <math.h>

#include "model/store/sql.h"
#include "tests/support/study-factory.h"

#define N_STUDIES 12
#define N_QUERIES 30

typedef struct
{
  const char *header;       /* header cell for make_table_from_text() */
  const char *const *cells; /* candidate values; NULL for random numbers */
} Column;

static const Column columns[] = {
  { "symbol", WG_NAMES ("k<1>(int)", "k<2>(int)", "plain", "") },
  { "bit", WG_NAMES ("0", "1", "2", "31", "-4", "") },
  { "mixed", WG_NAMES ("7", "007", "seven", "it's", "") },
  { "verdict", WG_NAMES ("masked", "sdc", "unacceptable", "due", "inactive", "other") },
  { "amount:sum" },
  { "ratio:mean" },
  { "rate:time-mean" },
  { "level:median" },
  { "least:min" },
  { "most:max" },
  { "duration:sum:s", WG_NAMES ("0.5", "2", "3.25", "8", "1", "4", "0.125", "") },
};

static const char *const dimensions[] = { "run", "record", "template", "kernel", "arg1",
                                          "bit", "mixed",  "verdict",  NULL };

/* SQL expressions over the records that have a value: @ is replaced by the metric, and w is the weight. */
#define MEAN_SQL "sum(@ * w) / sum(w)"

static const struct
{
  const char *metric;
  WgAggregationMode aggregation_mode;
  const char *sql;
} aggregations[] = {
  { "amount", WG_AGGREGATION_MODE_DEFAULT, "sum(@)" },
  { "amount", WG_AGGREGATION_MODE_PER_LAUNCH, "sum(@) / sum(w)" },
  { "amount", WG_AGGREGATION_MODE_MIN, "min(@ / w)" },
  { "amount", WG_AGGREGATION_MODE_MAX, "max(@ / w)" },
  { "ratio", WG_AGGREGATION_MODE_DEFAULT, MEAN_SQL },
  { "ratio", WG_AGGREGATION_MODE_TOTAL, "sum(@ * w)" },
  { "rate", WG_AGGREGATION_MODE_DEFAULT,
    "iif(count(duration) = count(*), sum(@ * duration) / sum(duration), " MEAN_SQL ")" },
  { "rate", WG_AGGREGATION_MODE_MEAN, MEAN_SQL },
  { "level", WG_AGGREGATION_MODE_DEFAULT, "min(iif(2 * w_so_far >= w_in_all, @, NULL))" },
  { "least", WG_AGGREGATION_MODE_DEFAULT, "min(@)" },
  { "most", WG_AGGREGATION_MODE_DEFAULT, "max(@)" },
  { "records", WG_AGGREGATION_MODE_DEFAULT, "count(*)" },
  { "launches", WG_AGGREGATION_MODE_DEFAULT, "sum(w)" },
  { "injections", WG_AGGREGATION_MODE_DEFAULT, "sum(w)" },
  { "sdc", WG_AGGREGATION_MODE_DEFAULT, "sum(w * (verdict IS 'sdc' OR verdict IS 'unacceptable'))" },
  { "due_rate", WG_AGGREGATION_MODE_DEFAULT,
    "100.0 * sum(w * (verdict IS 'due')) / sum(w * (class IN ('masked', 'sdc', 'due')))" },
  { "quotient", WG_AGGREGATION_MODE_DEFAULT,
    "sum(iif(duration IS NULL, NULL, amount)) / sum(iif(amount IS NULL, NULL, duration))" },
};

static guint
get_random_index (GRand *rand, guint end)
{
  return g_rand_int_range (rand, 0, end);
}

static const char *
pick_random_string (GRand *rand, const char *const *candidates)
{
  return candidates[get_random_index (rand, g_strv_length ((char **) candidates))];
}

static const char *
get_weight_column (const WgTableSchema *schema)
{
  return schema == &wg_kernels_schema ? "launches" : "injections";
}

/* If @is_first is TRUE, the table has every column, so that all columns exist in the SQL view. */
static WgTable *
make_random_table (GRand *rand, const WgTableSchema *schema, gboolean is_first)
{
  guint n_records = is_first                          ? 60
                    : get_random_index (rand, 4) == 0 ? get_random_index (rand, 3)
                    : get_random_index (rand, 8) == 0 ? 1500
                                                      : get_random_index (rand, 80);
  guint32 omitted_columns = is_first ? 0 : g_rand_int (rand);
  gboolean has_weights = g_rand_boolean (rand);
  g_autoptr (GString) text = g_string_new (NULL);

  /* Never omits amount or duration: a formula reads each operand from every table that has it, whereas the
   * SQL expression does not. */
  omitted_columns &= ~(1U << 4 | 1U << 10);
  for (guint row = 0; row <= n_records; row++)
    {
      g_string_append (text, row > 0 ? "\n" : "");
      for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
        if ((omitted_columns >> i & 1) != 0)
          continue;
        else if (row == 0 || columns[i].cells != NULL)
          g_string_append_printf (text, "%s;",
                                  row == 0 ? columns[i].header : pick_random_string (rand, columns[i].cells));
        else if (get_random_index (rand, 5) == 0)
          g_string_append_c (text, ';');
        else
          g_string_append_printf (text, "%de-2;", g_rand_int_range (rand, -500, 2000));
      if (has_weights)
        g_string_append_printf (text, row == 0 ? "%s:sum" : "%s",
                                row == 0 ? get_weight_column (schema)
                                         : pick_random_string (rand, WG_NAMES ("1", "2", "7", "")));
    }
  return make_table_from_text (schema, text->str);
}

static WgStudy *
make_random_study (GRand *rand, const WgTableSchema *schema)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_file_unref);
  g_autoptr (WgSettings) settings = wg_settings_new ();

  for (guint i = 0, n_files = 1 + get_random_index (rand, 3); i < n_files; i++)
    {
      WgFile *file =
          make_file_from_table (WG_NAMES ("a", "b", "3")[i], make_random_table (rand, schema, i == 0));

      if (g_rand_boolean (rand))
        g_ptr_array_add (file->tables, make_random_table (rand, schema, FALSE));
      g_ptr_array_add (files, file);
    }
  wg_settings_set (settings, WG_SETTING_FORMULA, "quotient", "amount / duration");
  return wg_study_new (files, settings);
}

static WgCondition
make_random_condition (GRand *rand, const WgTable *table, const char *name, GString *sql)
{
  WgValue value = wg_dimension_get_value (wg_table_find_dimension (table, name),
                                          get_random_index (rand, table->n_records));
  int low = g_rand_int_range (rand, -5, 10), high = low + get_random_index (rand, 30);
  g_autoptr (GString) literal = g_string_new (wg_value_to_text (value));

  if (g_str_equal (name, "amount") || get_random_index (rand, 4) == 0)
    {
      g_string_append_printf (sql, " AND typeof(%s) != 'text' AND %s BETWEEN %d AND %d", name, name, low,
                              high);
      return WG_RANGE (low, high);
    }
  if (get_random_index (rand, 6) == 0)
    return WG_ANY;
  g_string_replace (literal, "'", "''", 0);
  g_string_append_printf (sql, wg_value_is_integer (value) ? " AND %s IS %s" : " AND %s IS nullif('%s', '')",
                          name, literal->str);
  return WG_EQUAL (value);
}

static WgPredicate *
make_random_predicate (GRand *rand, const WgTable *table, GString *sql)
{
  gboolean filters_metric = get_random_index (rand, 5) == 0;
  const char *names[] = { filters_metric ? "amount" : pick_random_string (rand, dimensions),
                          !filters_metric && g_rand_boolean (rand) ? pick_random_string (rand, dimensions)
                                                                   : NULL,
                          NULL };
  WgPredicate *predicate = wg_predicate_new (NULL, names);

  g_string_append (sql, " AND (0");
  for (guint n_terms = 1 + get_random_index (rand, 5); n_terms > 0; n_terms--)
    {
      WgCondition term[2];

      g_string_append (sql, " OR 1");
      for (guint i = 0; names[i] != NULL; i++)
        term[i] = make_random_condition (rand, table, names[i], sql);
      wg_predicate_add_term (predicate, term);
    }
  g_string_append_c (sql, ')');
  return predicate;
}

static char *
build_sql (const WgTableSchema *schema, const char *const *group_by, guint aggregation_index,
           const char *where)
{
  g_autofree char *group_columns = g_strjoinv (", ", (char **) group_by);
  const char *groups = group_by[0] != NULL ? group_columns : "NULL";
  GString *sql = g_string_new (NULL);

  g_string_printf (
      sql,
      "SELECT %s, %s FROM (SELECT *, sum(w) OVER (PARTITION BY %s ORDER BY level) AS w_so_far,"
      " sum(w) OVER (PARTITION BY %s) AS w_in_all FROM (SELECT *, %s AS w FROM %s WHERE %s %s)) GROUP BY %s",
      aggregations[aggregation_index].sql, groups, groups, groups, get_weight_column (schema), schema->name,
      strchr (aggregations[aggregation_index].sql, '@') != NULL ? "@ IS NOT NULL" : "1", where, groups);
  g_string_replace (sql, "@", aggregations[aggregation_index].metric, 0);
  return g_string_free (sql, FALSE);
}

/* Asserts that @result equals @rows. Returns the number of values compared. */
static guint
compare_results (const WgResult *result, const WgSqlResult *rows)
{
  guint n_expected = 0, n_actual = 0;

  for (guint row = 0; row < rows->n_rows; row++)
    {
      const WgSqlCell *cell = wg_sql_result_get_cell (rows, row, 0);
      WgValue group[WG_MAX_TUPLE_WIDTH];
      guint group_index;

      if (cell->type == WG_SQL_CELL_NULL)
        continue;
      for (guint i = 0; i < result->groups->width; i++)
        {
          const WgSqlCell *name = wg_sql_result_get_cell (rows, row, i + 1);

          group[i] = name->type == WG_SQL_CELL_INTEGER
                         ? wg_value_from_integer (name->integer)
                         : wg_value_from_text (name->type == WG_SQL_CELL_TEXT ? name->text : NULL);
        }
      group_index = wg_tuples_find (result->groups, group);
      g_assert_cmpuint (group_index, !=, WG_NOT_FOUND);
      g_assert_cmpfloat_with_epsilon (wg_result_get_value (result, 0, group_index),
                                      cell->type == WG_SQL_CELL_REAL ? cell->real : cell->integer, 1e-8);
      n_expected++;
    }
  /* Without grouping, the query returns a count of 0 for an empty selection, whereas SQL returns no row. */
  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    n_actual +=
        !isnan (wg_result_get_value (result, 0, row))
        && (rows->n_rows > 0 || result->groups->width > 0 || wg_result_get_value (result, 0, row) != 0);
  g_assert_cmpuint (n_actual, ==, n_expected);
  return n_expected;
}

static guint
compare_random_query (GRand *rand, const WgStudy *study, GFile *saved)
{
  const WgTableSchema *schema = wg_study_get_table (study, 0)->schema;
  g_autoptr (WgSelection) selection = wg_selection_new ();
  g_autoptr (GString) where = g_string_new (NULL);
  g_autoptr (WgSqlResult) rows = NULL;
  g_autoptr (WgResult) result = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *sql = NULL;
  const char *group_by[4] = { NULL };
  guint aggregation_index;

  do
    aggregation_index = get_random_index (rand, G_N_ELEMENTS (aggregations));
  while (wg_study_find_metric (study, aggregations[aggregation_index].metric) == NULL);
  for (guint i = get_random_index (rand, 4); i-- > 0;)
    group_by[i] = pick_random_string (rand, dimensions);
  for (guint i = get_random_index (rand, 3); i > 0; i--)
    wg_selection_set_predicate (selection,
                                make_random_predicate (rand, wg_study_get_table (study, 0), where));

  sql = build_sql (schema, group_by, aggregation_index, where->str);
  rows = wg_sql_execute (saved, sql, G_MAXUINT, NULL, &error);
  g_assert_no_error (error);
  result = wg_query_run (&(WgQuery){ group_by, WG_NAMES (aggregations[aggregation_index].metric), selection,
                                     aggregations[aggregation_index].aggregation_mode },
                         study);
  return compare_results (result, rows);
}

static void
test_query_equals_sql (void)
{
  guint n_compared = 0;

  for (guint seed = 0; seed < N_STUDIES; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (WgStudy) study =
          make_random_study (rand, seed % 2 == 0 ? &wg_kernels_schema : &wg_injections_schema);
      g_autoptr (GFile) saved = save_scratch_study (study, "random.warpglass");
      g_autoptr (WgStudy) opened = load_study_from_path (g_file_peek_path (saved));

      for (guint i = 0; i < N_QUERIES; i++)
        n_compared += compare_random_query (rand, i % 2 == 0 ? study : opened, saved);
    }
  g_assert_cmpuint (n_compared, >, 10 * N_STUDIES * N_QUERIES);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/equivalence/query-equals-sql", test_query_equals_sql);
  return g_test_run ();
}
