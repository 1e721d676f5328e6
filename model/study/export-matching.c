#include "model/study/export-matching.h"

#include <math.h>

#include "model/data/tuples.h"
#include "model/gpu/kernel-name.h"

/* An export has two decimals. */
#define ROUNDING_STEP 0.01
#define RELATIVE_TOLERANCE 1e-9

/* The records of a table, grouped by kernel template and, optionally, by launch ID. */
typedef struct
{
  const WgTable *table;
  guint *groups; /* per record; WG_NOT_FOUND for a group that is not compared */
} GroupedTable;

/* Returns the template name of each code of @symbols. Profilers print the other parts of a name differently.
 */
static WgValue *
list_template_names (const WgDimension *symbols)
{
  WgValue *names = g_new (WgValue, symbols->key.n_codes);

  for (guint code = 0; code < symbols->key.n_codes; code++)
    {
      WgKernelName name;

      wg_kernel_name_parse (wg_value_to_text (symbols->values[code]), &name);
      names[code] = name.template_name;
    }
  return names;
}

/* Returns the index in @keys of each record of @table, which must have symbols. */
static guint *
group_records (const WgTable *table, WgTuples *keys, gboolean by_id, gboolean adds_keys)
{
  const WgDimension *symbols = wg_table_find_dimension (table, WG_DIMENSION_SYMBOL);
  const WgDimension *ids = by_id ? wg_table_find_dimension (table, WG_DIMENSION_ID) : NULL;
  g_autofree WgValue *names = list_template_names (symbols);
  guint *groups = g_new (guint, table->n_records);

  for (guint i = 0; i < table->n_records; i++)
    {
      WgValue key[] = { names[wg_key_get_code (&symbols->key, i)], wg_dimension_get_value (ids, i) };

      groups[i] = adds_keys ? wg_tuples_add (keys, key) : wg_tuples_find (keys, key);
    }
  return groups;
}

/* Returns the largest difference that the rounding of @values explains. A time is printed with a unit prefix,
 * unless it is exact. */
static double
compute_rounding_error (const WgColumn *column, guint n_records)
{
  const double *values = column->values;
  double step = ROUNDING_STEP, max_value = 0;

  if (!g_str_equal (column->metric.unit, "s"))
    return step / 2;
  for (guint i = 0; i < n_records; i++)
    max_value = fmax (max_value, values[i]);
  step *= pow (1000, floor (log10 (max_value) / 3));
  /* Each value may have its own prefix. */
  for (guint i = 0; i < n_records; i++)
    if (values[i] > 0
        && fabs (remainder (values[i] / pow (1000, floor (log10 (values[i]) / 3)), ROUNDING_STEP)) > 1e-9)
      return 0;
  return step / 2;
}

static gboolean
have_equal_totals (const GroupedTable *export, const WgColumn *exported, const GroupedTable *report,
                   const double *reported, guint n_groups)
{
  g_autofree double *differences = g_new0 (double, n_groups);
  g_autofree double *tolerances = g_new0 (double, n_groups);
  const double *weights = wg_table_get_weights (export->table);
  /* The totals of a summary are multiples of rounded means. */
  double rounding_error = weights != NULL ? 0 : compute_rounding_error (exported, export->table->n_records);

  for (guint i = 0; i < export->table->n_records; i++)
    if (!isnan (exported->values[i]))
      {
        differences[export->groups[i]] += exported->values[i];
        tolerances[export->groups[i]] +=
            weights == NULL ? rounding_error + RELATIVE_TOLERANCE * fabs (exported->values[i])
            : g_str_equal (exported->metric.unit, "s") ? exported->values[i] * ROUNDING_STEP / 2
                                                       : weights[i] * ROUNDING_STEP;
      }
  for (guint i = 0; i < report->table->n_records; i++)
    if (report->groups[i] != WG_NOT_FOUND && !isnan (reported[i]))
      differences[report->groups[i]] -= reported[i];
  for (guint group = 0; group < n_groups; group++)
    if (fabs (differences[group]) > 1.01 * tolerances[group])
      return FALSE;
  return TRUE;
}

/* Returns the number of metrics that were compared, or 0 if one differs. */
static guint
compare_tables (const WgTable *export_table, const WgTable *report_table)
{
  g_autoptr (WgTuples) keys = wg_tuples_new (2);
  gboolean by_id = wg_table_has_values (export_table, WG_DIMENSION_ID);
  g_autofree guint *export_groups = group_records (export_table, keys, by_id, TRUE);
  g_autofree guint *report_groups = group_records (report_table, keys, by_id, FALSE);
  guint n_compared = 0;

  for (guint i = 0; i < export_table->columns->len; i++)
    {
      const WgColumn *exported = wg_table_get_column (export_table, i);
      const WgColumn *reported = wg_table_find_column (report_table, exported->metric.name);

      /* Sizes are rounded in a unit that the file no longer tells. */
      if (reported == NULL || reported->values == NULL || exported->values == NULL
          || exported->metric.aggregation != WG_AGGREGATION_SUM
          || exported->metric.unit != reported->metric.unit || g_str_equal (exported->metric.unit, "B"))
        continue;
      if (!have_equal_totals (&(GroupedTable){ export_table, export_groups }, exported,
                              &(GroupedTable){ report_table, report_groups }, reported->values, keys->length))
        return 0;
      n_compared++;
    }
  return n_compared;
}

/* Returns the first table of @file that has @flags and kernel names, or NULL. */
static const WgTable *
find_table (const WgFile *file, WgTableFlags flags)
{
  for (guint i = 0; i < file->tables->len; i++)
    if (wg_table_has_flag (file->tables->pdata[i], flags)
        && wg_table_has_values (file->tables->pdata[i], WG_DIMENSION_SYMBOL))
      return file->tables->pdata[i];
  return NULL;
}

gboolean
wg_file_is_export_of (const WgFile *export, const WgFile *report)
{
  /* One rounded value can be equal by chance. */
  guint min_compared = export->directory_id == report->directory_id ? 1 : 2;

  if (report->relations == NULL || report->relations->exports == NULL || export->tables->len == 0
      || !g_strv_contains (report->relations->exports, export->format))
    return FALSE;
  for (guint i = 0; i < export->tables->len; i++)
    {
      const WgTable *table = export->tables->pdata[i];
      const WgTable *report_table = find_table (report, table->schema->flags);

      if (report_table == NULL || !wg_table_has_values (table, WG_DIMENSION_SYMBOL)
          || compare_tables (table, report_table) < min_compared)
        return FALSE;
    }
  return TRUE;
}

static gboolean
has_all_kernels (const WgTable *launches, const WgTable *lines)
{
  g_autoptr (WgTuples) keys = wg_tuples_new (2);
  guint n_kernels;

  g_free (group_records (launches, keys, FALSE, TRUE));
  n_kernels = keys->length;
  g_free (group_records (lines, keys, FALSE, TRUE));
  return keys->length == n_kernels;
}

/* Returns the similarity of the file names, which is at least 1. Returns 0 unless the files are of one run
 * each, of formats that complement each other, in one directory, and have the same kernels. */
static gsize
score_pair (const WgFile *line_file, const WgFile *launch_file)
{
  const char *a = line_file->name, *b = launch_file->name;
  gsize a_length = strlen (a), b_length = strlen (b), n_prefix = 0, n_suffix = 0;
  const WgTable *lines, *launches;

  if (line_file->relations == NULL || line_file->relations->launch_formats == NULL
      || line_file->commands->len != 1 || launch_file->commands->len != 1
      || line_file->directory_id != launch_file->directory_id
      || !g_strv_contains (line_file->relations->launch_formats, launch_file->format))
    return 0;
  lines = find_table (line_file, WG_TABLE_HAS_LINES);
  launches = find_table (launch_file, WG_TABLE_HAS_LAUNCHES);
  if (lines == NULL || launches == NULL || find_table (line_file, WG_TABLE_HAS_LAUNCHES) != NULL
      || find_table (launch_file, WG_TABLE_HAS_LINES) != NULL || !has_all_kernels (launches, lines))
    return 0;
  while (a[n_prefix] != '\0' && a[n_prefix] == b[n_prefix])
    n_prefix++;
  while (n_suffix < MIN (a_length, b_length) && a[a_length - 1 - n_suffix] == b[b_length - 1 - n_suffix])
    n_suffix++;
  return 1 + n_prefix + n_suffix;
}

/* Returns the element of @files with the only highest score for @file, or NULL. */
static WgFile *
find_best_partner (const GPtrArray *files, const WgFile *file, gboolean is_line_file)
{
  WgFile *best = NULL;
  gsize best_score = 0;

  for (guint i = 0; i < files->len; i++)
    {
      gsize score = is_line_file ? score_pair (file, files->pdata[i]) : score_pair (files->pdata[i], file);

      if (score >= best_score)
        best = score > best_score ? files->pdata[i] : NULL;
      best_score = MAX (score, best_score);
    }
  return best;
}

WgFile *
wg_find_launch_file (const GPtrArray *files, const WgFile *file)
{
  WgFile *launch_file = file->relations != NULL && file->relations->launch_formats != NULL
                            ? find_best_partner (files, file, TRUE)
                            : NULL;

  return launch_file != NULL && find_best_partner (files, launch_file, FALSE) == file ? launch_file : NULL;
}
