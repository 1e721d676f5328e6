/* Converts clicks on bars to predicates, and tests bars against a predicate. */
#include "charts/types/bars/bars.h"
#include "model/study/selection-source.h"

#define ANY_SERIES G_MAXUINT

/* Returns the row facet if no facet has a selectable dimension, else NULL. A click on such a row selects the
 * run or device of the other views, instead of setting the chart's own predicate. */
static const WgFacet *
find_partition_facet (const WgBarData *data)
{
  return data->groups.n_selectable + data->rows.n_selectable + data->series.n_selectable == 0 ? &data->rows
                                                                                              : NULL;
}

static void
cache_match (WgBarData *data, const WgPredicate *predicate, gboolean is_match)
{
  g_clear_pointer (&data->checked_predicate, wg_predicate_unref);
  data->checked_predicate = wg_predicate_ref ((WgPredicate *) predicate);
  data->matches_any_bar = is_match;
}

/* The result is cached, because each frame needs it. */
static gboolean
matches_any_bar (WgBarData *data, const WgPredicate *predicate)
{
  if (wg_predicate_equal (predicate, data->checked_predicate))
    return data->matches_any_bar;
  cache_match (data, predicate, FALSE);
  for (guint i = 0; i < data->bars->len && !data->matches_any_bar; i++)
    data->matches_any_bar = wg_bars_is_selected (data, predicate, wg_bars_get_bar (data, i)->row,
                                                 wg_bars_get_bar (data, i)->series);
  return data->matches_any_bar;
}

const WgPredicate *
wg_bars_get_highlight (WgBars *self)
{
  const WgFacet *partition = find_partition_facet (&self->data);
  const WgPredicate *predicate =
      partition != NULL ? wg_selection_find_predicate (self->chart.selection,
                                                       wg_bars_get_partition_source (&self->data, partition))
                        : wg_chart_get_own_predicate (&self->chart);

  /* A predicate from another grouping may test a dimension that these bars do not have. */
  for (guint i = 0; predicate != NULL && i < predicate->width; i++)
    if (wg_predicate_constrains_dimension (predicate, predicate->dimensions[i])
        && !g_strv_contains (self->data.dimensions, predicate->dimensions[i]))
      return NULL;
  /* A kernel of another run would dim all bars. */
  return predicate != NULL && matches_any_bar (&self->data, predicate) ? predicate : NULL;
}

static gboolean
predicate_matches_bar (const WgBarData *data, const WgPredicate *predicate, const WgBar *bar)
{
  guint width = data->row_keys->width;
  WgValue values[WG_MAX_PREDICATE_WIDTH] = { 0 };

  for (guint i = 0; i < predicate->width; i++)
    for (guint j = 0; data->dimensions[j] != NULL; j++)
      if (g_str_equal (data->dimensions[j], predicate->dimensions[i]))
        values[i] = j < width ? wg_bars_get_row (data, bar->row)->key[j]
                              : wg_tuples_get (data->series_keys, bar->series)[j - width];
  return wg_predicate_matches (predicate, values);
}

/* @row_index is not a row "other". */
static gboolean
predicate_matches_row (const WgBarData *data, const WgPredicate *highlight, guint row_index, guint series)
{
  const WgBarRow *row = wg_bars_get_row (data, row_index);

  if (row_index >= data->n_groups)
    return predicate_matches_bar (data, highlight, &(WgBar){ .row = row_index, .series = series });
  for (guint i = 0; i < row->n_members; i++)
    if (predicate_matches_bar (data, highlight,
                               &(WgBar){ .row = wg_bars_get_member (data, row, i), .series = series }))
      return TRUE;
  return FALSE;
}

gboolean
wg_bars_is_selected (const WgBarData *data, const WgPredicate *highlight, guint row_index, guint series)
{
  const WgBarRow *row = wg_bars_get_row (data, row_index);

  for (guint i = row->first_omitted; i < row->first_omitted + row->n_omitted; i++)
    if (predicate_matches_row (data, highlight, data->display_order[i], series))
      return TRUE;
  return row->n_omitted == 0 && predicate_matches_row (data, highlight, row_index, series);
}

/* A NULL @key matches any value of @facet. */
static void
add_conditions (const WgFacet *facet, const WgValue *key, WgCondition **condition)
{
  for (guint i = 0; i < facet->n_selectable; i++)
    *(*condition)++ = key != NULL ? WG_EQUAL (key[facet->offset + i]) : WG_ANY;
}

static void
add_term (const WgBarData *data, WgPredicate *predicate, const WgBarRow *row, guint series)
{
  WgCondition term[WG_MAX_PREDICATE_WIDTH], *condition = term;

  if (row != NULL && find_partition_facet (data) != NULL)
    *condition++ = WG_EQUAL (row->key[data->rows.offset]);
  add_conditions (&data->groups, row != NULL ? row->key : NULL, &condition);
  add_conditions (&data->rows, row != NULL && row->n_members == 0 ? row->key : NULL, &condition);
  add_conditions (&data->series, series != ANY_SERIES ? wg_tuples_get (data->series_keys, series) : NULL,
                  &condition);
  wg_predicate_add_term (predicate, term);
}

static WgPredicate *
create_predicate (const WgBarData *data)
{
  const WgFacet *facets[] = { &data->groups, &data->rows, &data->series };
  const WgFacet *partition = find_partition_facet (data);
  const char *dimensions[WG_MAX_PREDICATE_WIDTH + 1] = { NULL }, **next_dimension = dimensions;

  if (partition != NULL)
    return wg_predicate_new (wg_bars_get_partition_source (data, partition), WG_NAMES (partition->name));
  for (gsize i = 0; i < G_N_ELEMENTS (facets); i++)
    for (guint j = 0; j < facets[i]->n_selectable; j++)
      *next_dimension++ = facets[i]->dimensions[j];
  return wg_predicate_new (wg_bars_chart.selection_source, dimensions);
}

/* Returns NULL if @region belongs to no row, or is stale because the queries were rerun. */
static const WgBarRow *
find_row (const WgBarData *data, const WgRegion *region)
{
  if (region != NULL && region->kind == WG_REGION_BAR && region->index < data->bars->len)
    return wg_bars_get_row (data, wg_bars_get_bar (data, region->index)->row);
  return region != NULL && region->kind == WG_REGION_ROW && region->index < data->all_rows->len
             ? wg_bars_get_row (data, region->index)
             : NULL;
}

/* Adds a term for each row between @first_row and @second_row inclusive, in display order. */
static void
add_range (const WgBarData *data, WgPredicate *predicate, const WgBarRow *first_row,
           const WgBarRow *second_row)
{
  guint remaining_count = MAX (first_row->n_members, 1) + MAX (second_row->n_members, 1);
  gboolean is_in_range = FALSE;

  for (guint i = data->n_groups; i < wg_bars_count_ordered_rows (data) && remaining_count > 0; i++)
    {
      const WgBarRow *row = wg_bars_get_row (data, data->display_order[i]),
                     *group = wg_bars_get_row (data, row->group);
      guint endpoint_count =
          (row == first_row || group == first_row) + (row == second_row || group == second_row);

      is_in_range |= endpoint_count > 0;
      remaining_count -= endpoint_count;
      if (is_in_range)
        add_term (data, predicate, row, ANY_SERIES);
    }
}

static WgPredicate *
select_series (const WgBarData *data, guint series)
{
  WgPredicate *predicate;

  if (wg_facet_is_partition (&data->series))
    return wg_predicate_new_equal (wg_bars_get_partition_source (data, &data->series), data->series.name,
                                   wg_tuples_get (data->series_keys, series)[0]);
  predicate = create_predicate (data);
  add_term (data, predicate, NULL, series);
  return predicate;
}

static gboolean
is_ambiguous (const WgBarData *data, const WgStudy *study)
{
  return g_strv_contains (data->dimensions, WG_DIMENSION_RECORD)
         && wg_study_get_ordinal_table_flag (study) != wg_bars_get_metric (data, 0)->table_flags;
}

gboolean
wg_bars_handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  WgBarData *data = &((WgBars *) chart)->data;
  const WgRegion *region = gesture->region;
  const WgBarRow *row, *anchor;

  if (gesture->kind != WG_GESTURE_CLICK)
    return FALSE;
  if (region->kind == WG_REGION_EXPANDER)
    {
      wg_bars_toggle_group ((WgBars *) chart, wg_bars_get_row (data, region->index));
      return TRUE;
    }
  if (is_ambiguous (data, chart->study))
    return FALSE;
  if (region->kind == WG_REGION_SERIES)
    {
      response->predicate = data->series.name != NULL ? select_series (data, region->index) : NULL;
      return response->predicate != NULL;
    }

  row = find_row (data, region);
  anchor = find_row (data, gesture->anchor);
  if (row != NULL && row->n_omitted > 0)
    {
      response->option = (WgSetting){ wg_bars_chart.name, "top", "all" };
      return TRUE;
    }
  if (row == NULL || (row->n_members > 0 && data->groups.n_selectable == 0))
    return FALSE;
  response->predicate = create_predicate (data);
  if (anchor != NULL && anchor->n_omitted == 0)
    add_range (data, response->predicate, anchor, row);
  else
    add_term (data, response->predicate, row,
              region->kind == WG_REGION_BAR ? wg_bars_get_bar (data, region->index)->series : ANY_SERIES);
  /* Avoids a search of all bars for the one that was clicked. */
  if (row->n_bars > 0)
    cache_match (data, response->predicate, TRUE);
  return TRUE;
}
