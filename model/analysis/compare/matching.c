/* Pairs the runs, table rows and kernels of the two sides. */
#include "model/analysis/compare/comparison-private.h"
#include "model/analysis/factors.h"
#include "model/gpu/dimension-registry.h"
#include "model/query/baseline.h"
#include "model/query/observations.h"

#define MAX_FACTORS WG_MAX_PREDICATE_WIDTH

/* The series of both results. */
enum
{
  SERIES_METRIC,
  SERIES_LAUNCHES
};

/* The columns of the kernel result that follow the key dimensions. */
enum
{
  COLUMN_TEMPLATE,
  COLUMN_KERNEL,
  N_KERNEL_COLUMNS
};

static void
add_key_dimension (WgComparison *self, const char *name, const char *const *pooled)
{
  if (!g_ptr_array_find (self->key_dimensions, wg_intern_text (name), NULL)
      && !g_strv_contains (pooled, name))
    g_ptr_array_add (self->key_dimensions, (gpointer) wg_intern_text (name));
}

static void
list_key_dimensions (WgComparison *self)
{
  g_autoptr (GArray) factors =
      wg_study_list_factors (self->study, self->table_flag, WG_NAMES (self->metric->name));
  g_auto (GStrv) pooled = wg_settings_list_pooled_dimensions (self->study->settings);

  self->key_dimensions = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  add_key_dimension (self, self->dimension, WG_NAMES (NULL));
  for (guint i = 0; i < MIN (factors->len, MAX_FACTORS); i++)
    add_key_dimension (self, g_array_index (factors, WgFactor, i).name, (const char *const *) pooled);
  add_key_dimension (self, WG_DIMENSION_RUN, (const char *const *) pooled);
  add_key_dimension (self, WG_DIMENSION_DEVICE, (const char *const *) pooled);
}

static void
run_queries (WgComparison *self)
{
  g_autoptr (WgSelection) where = wg_comparison_copy_filter (self, self->table_flag);
  g_autoptr (GPtrArray) group_by = g_ptr_array_copy (self->key_dimensions, NULL, NULL);
  WgPredicate *sides = wg_predicate_new (NULL, WG_NAMES (self->dimension));
  WgQuery query = { (const char *const *) group_by->pdata, WG_NAMES (self->metric->name, WG_METRIC_LAUNCHES),
                    where, .table_flags = self->table_flag };

  for (guint side = 0; side < WG_N_SIDES; side++)
    wg_predicate_add_term (sides, &WG_EQUAL (self->values[side]));
  g_ptr_array_add (where->predicates, sides);
  self->stratum_result = wg_query_run (&query, self->study);
  if (self->table_flag == WG_TABLE_HAS_MEASUREMENTS)
    {
      wg_result_add_intervals (self->stratum_result, &query, self->study);
      return;
    }
  g_ptr_array_add (group_by, (gpointer) WG_DIMENSION_FAMILY);
  g_ptr_array_add (group_by, (gpointer) WG_DIMENSION_KERNEL);
  query.group_by = (const char *const *) group_by->pdata;
  self->kernel_result = wg_query_run (&query, self->study);
}

static WgSide
get_side (const WgComparison *self, const WgValue *keys)
{
  return keys[0] == self->values[WG_SIDE_BASELINE] ? WG_SIDE_BASELINE : WG_SIDE_OTHER;
}

/* A key dimension is matched if it varies within a side. Runs and devices are matched only if the sides share
 * one, because the parameters usually identify them. */
static gboolean
is_matched_key (const WgComparison *self, guint column)
{
  g_autoptr (WgTuples) values = wg_tuples_new (1);
  g_autoptr (WgTuples) side_values = wg_tuples_new (2);

  for (guint row = 0; row < wg_result_get_row_count (self->stratum_result); row++)
    {
      const WgValue *keys = wg_result_get_group (self->stratum_result, row);

      wg_tuples_add (values, &keys[column]);
      wg_tuples_add (side_values, (WgValue[]){ keys[0], keys[column] });
    }
  return side_values->length > WG_N_SIDES
         && (values->length < side_values->length
             || !wg_dimension_get_info (self->key_dimensions->pdata[column])->is_partition);
}

static void
select_matched_keys (WgComparison *self)
{
  gboolean has_parameter = FALSE;

  self->matched_keys = 0;
  for (guint i = 1; i < self->key_dimensions->len; i++)
    {
      const char *dimension = self->key_dimensions->pdata[i];

      if (is_matched_key (self, i) && !(has_parameter && g_str_equal (dimension, WG_DIMENSION_RUN)))
        {
          self->matched_keys |= 1U << i;
          has_parameter |= wg_study_find_parameter (self->study, dimension) != NULL;
        }
    }
}

static void
set_side (WgMatch *match, WgSide side, const WgResult *result, guint row)
{
  match->keys[side] = wg_result_get_group (result, row);
  match->values[side] = match->totals[side] = wg_result_get_value (result, SERIES_METRIC, row);
  match->launch_counts[side] = wg_result_get_value (result, SERIES_LAUNCHES, row);
}

static WgMatch
create_empty_match (gboolean is_kernel)
{
  return (WgMatch){ .is_kernel = is_kernel,
                    .label = "",
                    .values = { NAN, NAN },
                    .totals = { NAN, NAN },
                    .ratio_interval = { NAN, NAN } };
}

static const char *
format_stratum_label (const WgComparison *self, const WgValue *keys)
{
  g_autoptr (GString) label = g_string_new (NULL);
  guint columns = self->matched_keys;

  for (guint i = 1; i < self->key_dimensions->len; i++)
    {
      const char *dimension = self->key_dimensions->pdata[i];

      if (columns != 0 ? (columns >> i & 1) == 0
                       : !wg_dimension_get_info (dimension)->is_partition || keys[i] == WG_VALUE_MISSING)
        continue;
      g_string_append (label, label->len > 0 ? " · " : "");
      if (wg_value_is_number (keys[i]))
        g_string_append_printf (label, "%s = ", wg_dimension_get_label (dimension));
      g_string_append (label, wg_value_get_label (dimension, keys[i]));
    }
  return wg_intern_text (label->str);
}

static void
add_stratum (WgComparison *self, const guint rows[WG_N_SIDES])
{
  const WgSeries *series = &self->stratum_result->series[SERIES_METRIC];
  WgMatch match = create_empty_match (FALSE);

  for (guint side = 0; side < WG_N_SIDES; side++)
    set_side (&match, side, self->stratum_result, rows[side]);
  match.label = format_stratum_label (self, match.keys[WG_SIDE_BASELINE]);
  if (series->intervals != NULL)
    match.ratio_interval =
        wg_series_compute_ratio_interval (series, rows[WG_SIDE_OTHER], rows[WG_SIDE_BASELINE]);
  g_array_append_val (self->strata, match);
}

/* Rows with equal matched keys are paired in their sort order. */
static void
match_strata (WgComparison *self)
{
  const WgResult *result = self->stratum_result;
  guint row_count = wg_result_get_row_count (result), width = self->key_dimensions->len, valid_count = 0;
  g_autofree guint *order = wg_tuples_get_sorted_indices (result->groups);
  g_autofree guint *counts = g_new0 (guint, (gsize) WG_N_SIDES * row_count + 1);
  g_autofree guint *rows = g_new0 (guint, (gsize) WG_N_SIDES * row_count + 1); /* 1-based */
  g_autoptr (WgTuples) keys = wg_tuples_new (width);
  g_autoptr (WgTuples) pairs = wg_tuples_new (2);

  select_matched_keys (self);
  for (guint i = 0; i < row_count; i++)
    {
      const WgValue *group = wg_result_get_group (result, order[i]);
      WgSide side = get_side (self, group);
      WgValue key[WG_MAX_TUPLE_WIDTH];
      guint index;

      if (isnan (wg_result_get_value (result, SERIES_METRIC, order[i])))
        continue;
      for (guint j = 0; j < width; j++)
        key[j] = (self->matched_keys >> j & 1) != 0 ? group[j] : WG_VALUE_MISSING;
      index = wg_tuples_add (keys, key);
      index =
          wg_tuples_add (pairs, (WgValue[]){ wg_value_from_integer (index),
                                             wg_value_from_integer (counts[WG_N_SIDES * index + side]++) });
      rows[WG_N_SIDES * index + side] = order[i] + 1;
      valid_count++;
    }
  for (const guint *pair = rows; pair < rows + (gsize) WG_N_SIDES * pairs->length; pair += WG_N_SIDES)
    if (pair[WG_SIDE_BASELINE] > 0 && pair[WG_SIDE_OTHER] > 0)
      add_stratum (self, (guint[]){ pair[WG_SIDE_BASELINE] - 1, pair[WG_SIDE_OTHER] - 1 });
  self->unmatched_stratum_count = valid_count - WG_N_SIDES * self->strata->len;
}

/* Merges each two one-sided elements of @kernels that are the only ones with their value in @column. A
 * @column of N_KERNEL_COLUMNS merges the last two. */
static void
merge_unique_kernels (const WgComparison *self, GArray *kernels, guint column)
{
  g_autoptr (WgTuples) names = wg_tuples_new (1);
  g_autofree struct
  {
    guint counts[WG_N_SIDES];
    WgMatch *matches[WG_N_SIDES];
  } *groups = g_malloc0_n (kernels->len + 1, sizeof *groups);

  for (guint i = 0; i < kernels->len; i++)
    {
      WgMatch *match = wg_matches_get_at (kernels, i);
      WgSide side = match->keys[WG_SIDE_BASELINE] != NULL ? WG_SIDE_BASELINE : WG_SIDE_OTHER;
      guint index;

      if (wg_match_has_both_sides (match) || match->keys[side] == NULL)
        continue;
      index = wg_tuples_add (names, column < N_KERNEL_COLUMNS
                                        ? &match->keys[side][self->key_dimensions->len + column]
                                        : &(WgValue){ WG_VALUE_MISSING });
      groups[index].counts[side]++;
      groups[index].matches[side] = match;
    }
  for (guint i = 0; i < names->length; i++)
    if (groups[i].counts[WG_SIDE_BASELINE] == 1 && groups[i].counts[WG_SIDE_OTHER] == 1)
      set_side (groups[i].matches[WG_SIDE_BASELINE], WG_SIDE_OTHER, self->kernel_result,
                wg_tuples_find (self->kernel_result->groups,
                                g_steal_pointer (&groups[i].matches[WG_SIDE_OTHER]->keys[WG_SIDE_OTHER])));
}

static const char *
format_kernel_label (const WgComparison *self, const WgMatch *match)
{
  const char *names[WG_N_SIDES];
  g_autofree char *label = NULL;

  for (guint side = 0; side < WG_N_SIDES; side++)
    names[side] = wg_value_get_label (
        WG_DIMENSION_KERNEL,
        match->keys[match->keys[side] != NULL ? side : !side][self->key_dimensions->len + COLUMN_KERNEL]);
  label =
      g_str_equal (names[0], names[1]) ? g_strdup (names[0]) : g_strjoin (" → ", names[0], names[1], NULL);
  return wg_intern_text (label);
}

/* Matches by name, then by template, and then the only kernel that remains on each side. */
static void
match_kernels (const WgComparison *self, GArray *kernels)
{
  guint count = 0;

  merge_unique_kernels (self, kernels, COLUMN_KERNEL);
  merge_unique_kernels (self, kernels, COLUMN_TEMPLATE);
  merge_unique_kernels (self, kernels, N_KERNEL_COLUMNS);
  for (guint i = 0; i < kernels->len; i++)
    {
      WgMatch match = *wg_matches_get_at (kernels, i);

      if (match.keys[WG_SIDE_BASELINE] == NULL && match.keys[WG_SIDE_OTHER] == NULL)
        continue;
      match.label = format_kernel_label (self, &match);
      *wg_matches_get_at (kernels, count++) = match;
    }
  g_array_set_size (kernels, count);
}

/* Returns an array of WgMatch for each stratum. */
static GPtrArray *
list_kernels_by_stratum (const WgComparison *self)
{
  GPtrArray *lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (WgTuples) keys = wg_tuples_new (self->key_dimensions->len);
  const WgResult *result = self->kernel_result;

  for (guint i = 0; i < self->strata->len; i++)
    {
      g_ptr_array_add (lists, g_array_new (FALSE, FALSE, sizeof (WgMatch)));
      for (guint side = 0; side < WG_N_SIDES; side++)
        wg_tuples_add (keys, wg_matches_get_at (self->strata, i)->keys[side]);
    }
  for (guint row = 0; result != NULL && row < wg_result_get_row_count (result); row++)
    {
      guint index = wg_tuples_find (keys, wg_result_get_group (result, row));
      WgMatch match = create_empty_match (TRUE);

      if (index == WG_NOT_FOUND || isnan (wg_result_get_value (result, SERIES_METRIC, row))
          || (self->table_flag == WG_TABLE_HAS_LINES
              && wg_result_get_group (result, row)[keys->width + COLUMN_KERNEL] == WG_VALUE_MISSING))
        continue;
      set_side (&match, index % WG_N_SIDES, result, row);
      g_array_append_val (lists->pdata[index / WG_N_SIDES], match);
    }
  for (guint i = 0; result != NULL && i < lists->len; i++)
    match_kernels (self, lists->pdata[i]);
  return lists;
}

/* Totals are comparable only for equal launch counts, or if kernels were replaced by others, as by fusion. */
static WgBasis
select_basis (const WgComparison *self, const GPtrArray *kernel_lists, WgBasis requested_basis)
{
  gboolean has_single_kernels = TRUE, has_equal_counts = TRUE, has_unmatched = FALSE;

  if (self->metric->aggregation != WG_AGGREGATION_SUM || self->kernel_result == NULL)
    return WG_BASIS_DEFAULT;
  if (requested_basis == WG_BASIS_TOTAL || self->table_flag != WG_TABLE_HAS_LAUNCHES
      || g_str_equal (self->metric->name, WG_METRIC_LAUNCHES))
    return WG_BASIS_TOTAL;
  for (guint i = 0; i < kernel_lists->len; i++)
    {
      const GArray *kernels = kernel_lists->pdata[i];
      guint unmatched_counts[WG_N_SIDES] = { 0 }, matched_count = 0;

      for (guint j = 0; j < kernels->len; j++)
        {
          const WgMatch *match = wg_matches_get_at (kernels, j);

          matched_count += wg_match_has_both_sides (match);
          if (wg_match_has_both_sides (match))
            has_equal_counts &= match->launch_counts[WG_SIDE_BASELINE] == match->launch_counts[WG_SIDE_OTHER];
          else
            unmatched_counts[match->keys[WG_SIDE_OTHER] != NULL]++;
        }
      if (matched_count == 0
          || (requested_basis == WG_BASIS_DEFAULT && MIN (unmatched_counts[0], unmatched_counts[1]) > 0))
        return WG_BASIS_TOTAL;
      has_single_kernels &= matched_count == 1;
      has_unmatched |= matched_count < kernels->len;
    }
  if (requested_basis == WG_BASIS_PER_LAUNCH || has_single_kernels || !has_equal_counts)
    return WG_BASIS_PER_LAUNCH;
  return has_unmatched ? WG_BASIS_MATCHED_TOTAL : WG_BASIS_TOTAL;
}

static void
apply_basis (WgBasis basis, WgMatch *stratum, GArray *kernels)
{
  double sums[WG_N_SIDES] = { 0 }, weight_sum = 0;

  for (guint i = 0; i < kernels->len; i++)
    {
      WgMatch *match = wg_matches_get_at (kernels, i);
      double weight = basis == WG_BASIS_PER_LAUNCH ? match->launch_counts[WG_SIDE_BASELINE] : 1;

      for (guint side = 0; side < WG_N_SIDES; side++)
        {
          if (basis == WG_BASIS_PER_LAUNCH)
            match->values[side] /= match->launch_counts[side];
          sums[side] += wg_match_has_both_sides (match) ? weight * match->values[side] : 0;
        }
      weight_sum += wg_match_has_both_sides (match) ? weight : 0;
    }
  for (guint side = 0; side < WG_N_SIDES; side++)
    stratum->values[side] = basis == WG_BASIS_PER_LAUNCH ? sums[side] / weight_sum : sums[side];
}

static double
measure_effect (const WgComparison *self, const WgMatch *match)
{
  double baseline_value = match->keys[WG_SIDE_BASELINE] != NULL ? match->values[WG_SIDE_BASELINE] : 0;
  double value = match->keys[WG_SIDE_OTHER] != NULL ? match->values[WG_SIDE_OTHER] : 0;

  /* An unmatched kernel has no effect on a result of the matched kernels. */
  if (!wg_match_has_both_sides (match) && self->basis != WG_BASIS_TOTAL)
    return -1;
  return fabs (value - baseline_value)
         * (self->basis == WG_BASIS_PER_LAUNCH ? match->launch_counts[WG_SIDE_BASELINE] : 1);
}

static int
compare_kernels (gconstpointer a, gconstpointer b, gpointer self)
{
  double first = measure_effect (self, a), second = measure_effect (self, b);
  int order = (first < second) - (first > second);

  return order != 0 ? order : strcmp (((const WgMatch *) a)->label, ((const WgMatch *) b)->label);
}

void
wg_average_sides (const double (*values)[WG_N_SIDES], guint count, double means[WG_N_SIDES])
{
  for (guint side = 0; side < WG_N_SIDES; side++)
    {
      double sum = 0, log_sum = 0, valid_count = 0;
      gboolean are_positive = TRUE;

      for (guint i = 0; i < count; i++)
        if (!isnan (values[i][WG_SIDE_BASELINE] + values[i][WG_SIDE_OTHER]))
          {
            are_positive &= fmin (values[i][WG_SIDE_BASELINE], values[i][WG_SIDE_OTHER]) > 0;
            sum += values[i][side];
            log_sum += log (values[i][side]);
            valid_count++;
          }
      means[side] = valid_count == 0                  ? NAN
                    : are_positive && valid_count > 1 ? exp (log_sum / valid_count)
                                                      : sum / valid_count;
    }
}

static void
summarize_strata (WgComparison *self)
{
  guint count = self->strata->len;
  g_autofree double (*values)[WG_N_SIDES] = g_malloc_n (count + 1, sizeof *values);
  g_autofree double (*totals)[WG_N_SIDES] = g_malloc_n (count + 1, sizeof *totals);

  self->overall = create_empty_match (FALSE);
  for (guint i = 0; i < count; i++)
    for (guint side = 0; side < WG_N_SIDES; side++)
      {
        values[i][side] = wg_matches_get_at (self->strata, i)->values[side];
        totals[i][side] = wg_matches_get_at (self->strata, i)->totals[side];
        self->overall.launch_counts[side] += wg_matches_get_at (self->strata, i)->launch_counts[side];
      }
  wg_average_sides ((const double (*)[WG_N_SIDES]) values, count, self->overall.values);
  wg_average_sides ((const double (*)[WG_N_SIDES]) totals, count, self->overall.totals);
  if (count == 1)
    self->overall.ratio_interval = wg_matches_get_at (self->strata, 0)->ratio_interval;
}

void
wg_comparison_match_records (WgComparison *self, WgBasis basis)
{
  g_autoptr (GPtrArray) kernel_lists = NULL;

  self->strata = g_array_new (FALSE, FALSE, sizeof (WgMatch));
  self->kernels = g_array_new (FALSE, FALSE, sizeof (WgMatch));
  list_key_dimensions (self);
  run_queries (self);
  match_strata (self);
  kernel_lists = list_kernels_by_stratum (self);
  self->basis = select_basis (self, kernel_lists, basis);
  for (guint i = 0; i < self->strata->len; i++)
    {
      GArray *kernels = kernel_lists->pdata[i];

      if (self->basis == WG_BASIS_PER_LAUNCH || self->basis == WG_BASIS_MATCHED_TOTAL)
        apply_basis (self->basis, wg_matches_get_at (self->strata, i), kernels);
      g_array_append_vals (self->kernels, kernels->data, kernels->len);
    }
  g_array_sort_with_data (self->kernels, compare_kernels, self);
  summarize_strata (self);
}

const WgMatch *
wg_comparison_get_main_match (const WgComparison *self)
{
  for (guint i = 0; i < self->kernels->len; i++)
    if (wg_match_has_both_sides (wg_matches_get_at (self->kernels, i)))
      return wg_matches_get_at (self->kernels, i);
  return wg_matches_get_at (self->strata, 0);
}

WgSelection *
wg_comparison_select_match (const WgComparison *self, const WgMatch *match, WgSide side,
                            WgTableFlags table_flag)
{
  WgSelection *where = wg_comparison_copy_filter (self, table_flag);
  guint width = self->key_dimensions->len;

  for (guint i = 0; i < width + match->is_kernel; i++)
    {
      const char *dimension = i < width ? self->key_dimensions->pdata[i] : WG_DIMENSION_KERNEL;

      /* Line records may have no device or kernel. */
      if (i == 0 || wg_study_has_values (self->study, table_flag, dimension))
        g_ptr_array_add (where->predicates,
                         wg_predicate_new_equal (NULL, dimension,
                                                 match->keys[side][i < width ? i : width + COLUMN_KERNEL]));
    }
  return where;
}

WgPredicate *
wg_comparison_create_predicate (const WgComparison *self, const WgMatch *match, const char *source)
{
  const char *dimensions[WG_MAX_PREDICATE_WIDTH + 1] = { NULL };
  guint columns[WG_MAX_PREDICATE_WIDTH], count = 0, width = self->key_dimensions->len;
  WgPredicate *predicate;

  for (guint i = 1; i < width && count < WG_MAX_PREDICATE_WIDTH - 1; i++)
    if (self->matched_keys != 0 ? (self->matched_keys >> i & 1) != 0 : !match->is_kernel)
      {
        dimensions[count] = self->key_dimensions->pdata[i];
        columns[count++] = i;
      }
  if (match->is_kernel)
    {
      dimensions[count] = WG_DIMENSION_KERNEL;
      columns[count++] = width + COLUMN_KERNEL;
    }
  predicate = wg_predicate_new (source, dimensions);
  for (guint side = 0; side < WG_N_SIDES; side++)
    {
      WgCondition term[WG_MAX_PREDICATE_WIDTH];
      WgValue values[WG_MAX_PREDICATE_WIDTH];

      for (guint i = 0; i < count; i++)
        term[i] = WG_EQUAL (values[i] = match->keys[side][columns[i]]);
      if (!wg_predicate_matches (predicate, values))
        wg_predicate_add_term (predicate, term);
    }
  return predicate;
}
