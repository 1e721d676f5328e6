/* Runs the queries of the bar chart, and arranges the results into groups, rows and series. */
#include <glib/gi18n.h>

#include "charts/core/campaigns.h"
#include "charts/core/kernel-label.h"
#include "charts/core/scope.h"
#include "charts/types/bars/bars.h"
#include "model/query/partial-sort.h"
#include "model/query/scope-tables.h"

/* The scope and the query result of one metric. */
typedef struct
{
  WgSelection *scope;
  WgResult *row_result;
  gboolean defines_row_keys; /* row i of @row_result has index i in row_keys */
} MetricResult;

static WgQuery
build_query (const WgBarData *data, const WgBarMetric *metric, const char *const *by,
             const char *const *names)
{
  /* A rate is always computed over all its injections, regardless of the aggregation mode. */
  return (WgQuery){ by,
                    names,
                    NULL,
                    metric->is_rate ? WG_AGGREGATION_MODE_DEFAULT : data->aggregation_mode,
                    metric->table_flags,
                    data->has_spread };
}

void
wg_bars_exclude_copies (WgSelection *scope)
{
  WgPredicate *predicate = wg_predicate_new_equal (NULL, WG_DIMENSION_KIND, wg_value_from_text ("kernel"));

  wg_predicate_add_term (predicate, &WG_EQUAL (WG_VALUE_MISSING));
  wg_selection_set_predicate (scope, predicate);
}

static WgSelection *
build_scope (WgBars *self, const WgBarMetric *metric, WgSelection *selection)
{
  WgQuery query = build_query (&self->data, metric, self->data.dimensions, WG_NAMES (metric->metric.name));
  WgSelection *scope = wg_chart_build_scope_from (&self->chart, selection, &query);

  if (!self->data.has_copies)
    wg_bars_exclude_copies (scope);
  return scope;
}

/* Returns TRUE if adding the metric "launches" to the query adds no table of @scope that lacks @metric. */
static gboolean
can_count_launches (const WgStudy *study, const WgBarMetric *metric, const WgSelection *scope)
{
  g_autoptr (GPtrArray) metric_tables = wg_selection_list_tables (
      scope, &(WgQuery){ .metrics = WG_NAMES (metric->metric.name), .table_flags = metric->table_flags },
      study);
  g_autoptr (GPtrArray) all_tables =
      wg_selection_list_tables (scope, &(WgQuery){ .table_flags = metric->table_flags }, study);
  guint count = 0;

  /* A replay pass repeats launches that another table counts. */
  for (guint i = 0; i < all_tables->len; i++)
    count += !((const WgTable *) all_tables->pdata[i])->is_replay;
  for (guint i = 0; i < metric_tables->len; i++)
    count -= !((const WgTable *) metric_tables->pdata[i])->is_replay;
  return metric->table_flags == WG_TABLE_HAS_LAUNCHES && metric_tables->len > 0 && count == 0;
}

/* The result series are the value, the sample size if available, and the confidence bounds of a rate. */
static WgResult *
run_query (const WgBars *self, const WgBarMetric *metric, const char *const *by, const WgSelection *scope)
{
  const char *name = metric->metric.name;
  const char *sample_size_name =
      g_str_has_prefix (name, "weighted_") ? "effective_injections" : "rated_injections";
  g_autofree char *low_name = g_strconcat (name, "_low", NULL),
                  *high_name = g_strconcat (name, "_high", NULL);
  WgQuery query = build_query (&self->data, metric, by,
                               metric->is_rate ? WG_NAMES (name, sample_size_name, low_name, high_name)
                               : can_count_launches (self->chart.study, metric, scope)
                                   ? WG_NAMES (name, WG_METRIC_LAUNCHES)
                                   : WG_NAMES (name));

  query.where = scope;
  return wg_query_run (&query, self->chart.study);
}

static WgBar
read_bar (const WgBarData *data, guint metric, const WgResult *result, guint index)
{
  const WgSeries *series = &result->series[0];
  WgBar bar = { .metric = metric,
                .value = series->values[index],
                NAN,
                NAN,
                result->n_series > 1 ? wg_result_get_value (result, 1, index) : NAN };
  gboolean is_mean = data->aggregation_mode == WG_AGGREGATION_MODE_PER_LAUNCH
                     || data->aggregation_mode == WG_AGGREGATION_MODE_MEAN;

  if (wg_bars_get_metric (data, metric)->is_rate)
    {
      bar.low = wg_result_get_value (result, 2, index);
      bar.high = wg_result_get_value (result, 3, index);
    }
  else if (data->has_spread && is_mean && series->minima != NULL
           && wg_bars_get_metric (data, metric)->table_flags == WG_TABLE_HAS_LAUNCHES)
    {
      bar.low = series->minima[index];
      bar.high = series->maxima[index];
    }
  return bar;
}

/* Index i in @keys is row @first_row + i. Each group of @result is one of @keys followed by a series key; if
 * @defines_keys, it is the one with the same index. */
static void
add_bars (WgBarData *data, guint metric, const WgResult *result, const char *const *by, const WgTuples *keys,
          guint first_row, gboolean defines_keys)
{
  g_autofree guint *baseline_rows = wg_result_find_baseline_rows (result, by, data->baseline);

  for (guint i = 0; i < wg_result_get_row_count (result); i++)
    {
      WgBar bar = read_bar (data, metric, result, i);

      bar.baseline_value = bar.baseline_sample_size = NAN;
      if (baseline_rows[i] != WG_NOT_FOUND && baseline_rows[i] != i)
        {
          WgBar baseline = read_bar (data, metric, result, baseline_rows[i]);

          bar.baseline_value = baseline.value;
          bar.baseline_sample_size = baseline.sample_size;
          data->has_baseline = TRUE;
        }
      bar.row = first_row + (defines_keys ? i : wg_tuples_find (keys, wg_result_get_group (result, i)));
      bar.series = wg_tuples_find (data->series_keys, wg_result_get_group (result, i) + keys->width);
      /* Variation between instantiations is not a spread over launches; expanding the group displays it. */
      if (keys == data->group_keys && !wg_bars_get_metric (data, metric)->is_rate)
        bar.low = bar.high = NAN;
      if (bar.series != WG_NOT_FOUND)
        g_array_append_val (data->bars, bar);
    }
}

static void
add_group_bars (WgBars *self, guint metric, const WgSelection *scope)
{
  WgBarData *data = &self->data;
  const char *by[WG_MAX_BAR_KEY_WIDTH + 1] = { NULL };
  g_autoptr (WgResult) result = NULL;

  memcpy (by, data->groups.dimensions, data->groups.width * sizeof *by);
  memcpy (by + data->groups.width, data->series.dimensions, data->series.width * sizeof *by);
  result = run_query (self, wg_bars_get_metric (data, metric), by, scope);
  add_bars (data, metric, result, by, data->group_keys, 0, FALSE);
}

/* The last predicate of @scope excludes the memory copies. */
static void
sum_copies (WgBars *self, const WgSelection *scope)
{
  WgBarData *data = &self->data;
  g_autoptr (WgSelection) copy_scope = wg_selection_copy (scope);
  g_autoptr (WgResult) result = NULL;

  g_ptr_array_remove_index (copy_scope->predicates, copy_scope->predicates->len - 1);
  wg_selection_set_predicate (copy_scope,
                              wg_predicate_new_equal (NULL, WG_DIMENSION_KIND, wg_value_from_text ("copy")));
  result = run_query (self, wg_bars_get_metric (data, 0), data->series.dimensions, copy_scope);
  for (guint i = 0; i < wg_result_get_row_count (result); i++)
    {
      guint series = wg_tuples_find (data->series_keys, wg_result_get_group (result, i));

      data->omits_copies |= !isnan (wg_result_get_value (result, 0, i));
      if (series != WG_NOT_FOUND && data->has_totals)
        data->copy_totals[series] = fmax (wg_result_get_value (result, 0, i), 0);
    }
}

/* The baseline is the first series. */
static void
select_displayed_series (WgBars *self, const WgTuples *all_series)
{
  WgBarData *data = &self->data;
  gboolean is_baseline_series =
      data->baseline.dimension != NULL && wg_facet_has_name (&data->series, data->baseline.dimension);
  g_autofree guint *order = wg_tuples_get_sorted_indices (all_series);

  for (guint i = 0; is_baseline_series && i < all_series->length; i++)
    if (wg_tuples_get (all_series, i)[0] == data->baseline.value)
      wg_tuples_add (data->series_keys, wg_tuples_get (all_series, i));
  data->has_baseline = data->series_keys->length == 1 && all_series->length > 1;
  for (guint i = 0; i < all_series->length && data->series_keys->length < WG_MAX_SERIES; i++)
    wg_tuples_add (data->series_keys, wg_tuples_get (all_series, order[i]));
  if (all_series->length > data->series_keys->length)
    wg_chart_add_footnote (&self->chart, _ ("Only the first %1$u of %2$u series are shown"),
                           data->series_keys->length, all_series->length);
}

static void
collect_keys (WgBars *self, MetricResult *metric_results, guint n_metrics)
{
  WgBarData *data = &self->data;
  g_autoptr (WgTuples) series = wg_tuples_new (data->series.width);

  data->group_keys = wg_tuples_new (data->groups.width);
  data->row_keys = wg_tuples_new (data->groups.width + data->rows.width);
  data->series_keys = wg_tuples_new (data->series.width);
  for (guint metric = 0; metric < n_metrics; metric++)
    {
      MetricResult *metric_result = &metric_results[metric];
      guint row_count = wg_result_get_row_count (metric_result->row_result);

      /* Without series, the groups of a result are distinct row keys, which need no hashing. */
      metric_result->defines_row_keys = metric == 0 && data->series.width == 0;
      if (metric_result->defines_row_keys)
        memcpy (wg_tuples_append (data->row_keys, row_count), metric_result->row_result->groups->values,
                sizeof (WgValue) * row_count * data->row_keys->width);
      for (guint i = 0; i < row_count; i++)
        {
          const WgValue *key = wg_result_get_group (metric_result->row_result, i);

          wg_tuples_add (data->group_keys, key);
          if (!metric_result->defines_row_keys)
            wg_tuples_add (data->row_keys, key);
          wg_tuples_add (series, key + data->row_keys->width);
        }
    }
  data->n_groups = data->group_keys->length;
  wg_facet_detect_duplicate_names (&data->groups, data->row_keys);
  wg_facet_detect_duplicate_names (&data->rows, data->row_keys);
  /* From here on, series values are read from series_keys, in which their offset is 0. */
  data->series.offset = 0;
  wg_facet_detect_duplicate_names (&data->series, series);
  select_displayed_series (self, series);
}

static void
add_rows (WgBars *self)
{
  WgBarData *data = &self->data;

  g_array_set_size (data->all_rows, data->n_groups + data->row_keys->length);
  for (guint i = 0; i < data->all_rows->len; i++)
    {
      gboolean is_group = i < data->n_groups;
      WgBarRow *row = wg_bars_get_row (data, i);

      row->key =
          is_group ? wg_tuples_get (data->group_keys, i) : wg_tuples_get (data->row_keys, i - data->n_groups);
      row->group = is_group ? i : wg_tuples_find (data->group_keys, row->key);
      row->n_slots = 1;
      row->sort_value = NAN;
      wg_bars_get_row (data, row->group)->n_members += !is_group;
    }
}

int
wg_bar_compare (gconstpointer a, gconstpointer b)
{
  const WgBar *first = a, *second = b;

  if (first->row != second->row)
    return first->row < second->row ? -1 : 1;
  return (int) (first->metric * WG_MAX_SERIES + first->series)
         - (int) (second->metric * WG_MAX_SERIES + second->series);
}

/* The bars of a single metric without series are already sorted. */
static void
sort_bars (WgBarData *data)
{
  guint i = 1;

  while (i < data->bars->len && wg_bar_compare (wg_bars_get_bar (data, i - 1), wg_bars_get_bar (data, i)) < 0)
    i++;
  if (i < data->bars->len)
    g_array_sort (data->bars, wg_bar_compare);
}

static void
assign_bars_to_rows (WgBarData *data)
{
  sort_bars (data);
  for (guint i = 0; i < data->bars->len;)
    {
      guint row_index = wg_bars_get_bar (data, i)->row, n_slots[WG_MAX_PANELS] = { 0 };
      WgBarRow *row = wg_bars_get_row (data, row_index), *group = wg_bars_get_row (data, row->group);

      for (row->first_bar = i; i < data->bars->len && wg_bars_get_bar (data, i)->row == row_index;
           i++, row->n_bars++)
        {
          const WgBar *bar = wg_bars_get_bar (data, i);
          guint panel = wg_bars_get_metric (data, bar->metric)->panel;

          n_slots[panel] = data->is_stacked ? 1 : n_slots[panel] + 1;
          row->n_slots = MAX (row->n_slots, n_slots[panel]);
          data->has_multi_slot_rows |= row->n_slots > 1;
          if (data->is_stacked && panel == 0 && !isnan (bar->value))
            row->sort_value = bar->value + (isnan (row->sort_value) ? 0 : row->sort_value);
          else if (bar->metric == 0)
            row->sort_value = fmax (row->sort_value, bar->value);
        }
      /* Groups are processed first, so a group without bars gets the maximum sort value of its members. */
      if (group->n_bars == 0)
        group->sort_value = fmax (group->sort_value, row->sort_value);
    }
}

void
wg_bars_build_rows (WgBars *self, WgSelection *selection)
{
  WgBarData *data = &self->data;
  MetricResult metric_results[WG_MAX_SERIES] = { 0 };
  guint n_metrics = data->metrics->len;

  for (guint i = 0; i < n_metrics; i++)
    {
      WgBarMetric *metric = wg_bars_get_metric (data, i);

      metric_results[i].scope = build_scope (self, metric, selection);
      if (metric->is_rate)
        wg_campaigns_annotate_rates (&self->chart, metric_results[i].scope);
      metric_results[i].row_result = run_query (self, metric, data->dimensions, metric_results[i].scope);
      metric->is_time_weighted = metric_results[i].row_result->series[0].is_time_weighted;
      metric->is_ratio_of_sums = metric_results[i].row_result->series[0].is_ratio_of_sums;
    }
  collect_keys (self, metric_results, n_metrics);
  if (!data->has_copies)
    sum_copies (self, metric_results[0].scope);

  data->all_rows = g_array_new (FALSE, TRUE, sizeof (WgBarRow));
  data->bars = g_array_new (FALSE, FALSE, sizeof (WgBar));
  data->can_collapse &= data->row_keys->length > data->n_groups;
  add_rows (self);
  for (guint i = 0; i < n_metrics; i++)
    {
      g_autoptr (WgSelection) scope = metric_results[i].scope;
      g_autoptr (WgResult) row_result = metric_results[i].row_result;

      if (data->can_collapse)
        add_group_bars (self, i, scope);
      add_bars (data, i, row_result, data->dimensions, data->row_keys, data->n_groups,
                metric_results[i].defines_row_keys);
    }
  assign_bars_to_rows (data);
}

/* Returns the indices of the rows from @first to @end: if @by_value, in descending order of their sort
 * values, with NAN last. */
static guint *
list_rows (const WgBarData *data, guint first, guint end, gboolean by_value)
{
  guint count = end - first, *rows = g_new0 (guint, count + 1);
  WgSortKey *keys = g_new (WgSortKey, count);
  WgPartialSort *sort;

  for (guint i = 0; i < count; i++)
    {
      double value = wg_bars_get_row (data, first + i)->sort_value;

      keys[i] = (WgSortKey){ .number = !isnan (value) ? -value : INFINITY, first + i };
    }
  sort = wg_partial_sort_new (keys, count, WG_SORT_NUMBERS);
  for (guint i = 0; i < count; i++)
    rows[i] = by_value ? wg_partial_sort_get_id (sort, i) : first + i;
  wg_partial_sort_free (sort);
  return rows;
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const WgBarData *data = user_data;

  return wg_facet_compare_keys (*(const guint *) a < data->n_groups ? &data->groups : &data->rows,
                                wg_bars_get_row (data, *(const guint *) a)->key,
                                wg_bars_get_row (data, *(const guint *) b)->key);
}

void
wg_bars_sort_rows (WgBarData *data, gboolean by_value)
{
  g_autofree guint *member_counts = g_new0 (guint, data->n_groups);
  g_autofree guint *groups = list_rows (data, 0, data->n_groups, by_value);
  g_autofree guint *members = list_rows (data, data->n_groups, data->all_rows->len, by_value);
  guint next_member = data->n_groups;

  data->display_order = g_new (guint, data->all_rows->len);
  for (guint i = 0; i < data->n_groups; i++)
    data->display_order[i] = groups[i];
  /* Unless sorted by value, kernels stay in execution order. */
  if (!by_value && g_strcmp0 (data->groups.dimensions[0], WG_DIMENSION_FAMILY) != 0)
    g_qsort_with_data (data->display_order, data->n_groups, sizeof (guint), compare_keys, data);
  for (guint i = 0; i < data->n_groups; i++)
    {
      WgBarRow *group = wg_bars_get_row (data, data->display_order[i]);

      group->first_member = next_member;
      next_member += group->n_members;
    }
  for (guint i = 0; i < data->all_rows->len - data->n_groups; i++)
    {
      guint group = wg_bars_get_row (data, members[i])->group;

      wg_bars_get_member (data, wg_bars_get_row (data, group), member_counts[group]++) = members[i];
    }
  for (guint i = 0; i < data->n_groups && !by_value; i++)
    g_qsort_with_data (&wg_bars_get_member (data, wg_bars_get_row (data, i), 0),
                       wg_bars_get_row (data, i)->n_members, sizeof (guint), compare_keys, data);
}

const char *
wg_bars_get_label (const WgBars *self, guint row_index)
{
  const WgFacet *facet = row_index < self->data.n_groups ? &self->data.groups : &self->data.rows;
  WgBarRow *row = wg_bars_get_row (&self->data, row_index);

  if (row->label == NULL)
    row->label =
        facet->name != NULL ? wg_abbreviate_name (wg_facet_get_label (facet, &self->chart, row->key)) : "";
  return row->label;
}

const char *
wg_bars_get_full_label (const WgBars *self, guint row_index)
{
  const char *label = wg_bars_get_row (&self->data, row_index)->full_label;

  return label != NULL ? label : wg_bars_get_label (self, row_index);
}

void
wg_bars_shorten_labels (WgBars *self)
{
  WgBarData *data = &self->data;
  g_autofree const char ***labels = NULL;

  if (!data->rows.is_instantiation)
    return;
  labels = g_new (const char **, data->all_rows->len);
  for (guint i = data->n_groups; i < data->all_rows->len; i++)
    {
      wg_bars_get_row (data, data->display_order[i])->full_label =
          wg_bars_get_label (self, data->display_order[i]);
      labels[i] = &wg_bars_get_row (data, data->display_order[i])->label;
    }
  for (guint i = 0; i < data->n_groups; i++)
    wg_elide_common_affixes (labels + wg_bars_get_row (data, i)->first_member,
                             wg_bars_get_row (data, i)->n_members);
}
